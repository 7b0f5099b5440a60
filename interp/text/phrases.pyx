# A cache from short pieces of text to what they were parsed as. Programs repeat themselves.
#
# The size of the next piece is only guessed, from the first delimiter. A piece enters the cache if
# the parser then ends just there, so a wrong guess can miss, but cannot hit.

cdef enum:
    LONGEST_PHRASE = 32
    LONGEST_TYPE = 1024  # Of the longer texts, which only types have.
    MOST_PHRASES = 4096
    BYTES_PER_PHRASE = 32  # A short text gets a small cache, which is quick to clear.

cdef enum Role:
    AS_TYPE = 1
    AS_KIND, AS_KEY, AS_VALUE, AS_GENERIC_NAME
    AS_CUSTOM_NAME  # Plus the default dialect.

cdef struct Phrase:
    u64 words[4]  # The text, filled up with zeros.
    u64 role_and_size
    u32 meaning

cdef u8[2 * LONGEST_PHRASE] PREFIX_MASKS
memset(PREFIX_MASKS, 0xFF, LONGEST_PHRASE)


cdef void start_phrases(State* s) noexcept nogil:
    cdef u32 count = 2
    while count < MOST_PHRASES and count * BYTES_PER_PHRASE < s.end - s.text:
        count *= 2
    memset(extend(s, &s.phrases, count, sizeof(Phrase)), 0, count * sizeof(Phrase))
    memset(extend(s, &s.syntax.long_types, count, sizeof(Spelled)), 0, count * sizeof(Spelled))


cdef inline u32 read_phrase(State* s, Phrase* phrase, Text text, u32 size, u32 role) noexcept nogil:
    """Returns its place in the cache. It may also be in the neighbouring one."""
    cdef u64 digest = 0
    masks = &PREFIX_MASKS[LONGEST_PHRASE - size]
    phrase.role_and_size = joined(role, size)
    for i in range(4):
        phrase.words[i] = load64(text + 8 * i) & load64(masks + 8 * i)
        digest = (digest << 11 | digest >> 53) + phrase.words[i]
    return mix(digest) >> 32 & (s.phrases.size - 1)


cdef inline bint is_phrase(Phrase* known, Phrase* phrase) noexcept nogil:
    cdef u64 difference = known.role_and_size ^ phrase.role_and_size
    for i in range(4):
        difference |= known.words[i] ^ phrase.words[i]
    return difference == 0


cdef inline u32 recall(State* s, u32 size, u32 role) noexcept nogil:
    """What the next bytes meant when they were last parsed in this role, or 0."""
    cdef Phrase phrase
    if size > LONGEST_PHRASE:
        return 0
    place = read_phrase(s, &phrase, s.p, size, role)
    known = <Phrase*>s.phrases.data
    if likely(is_phrase(known + place, &phrase)):
        return known[place].meaning
    return known[place ^ 1].meaning if is_phrase(known + (place ^ 1), &phrase) else 0


cdef inline u32 accept_phrase(State* s, u32 size, u32 role) noexcept nogil:
    meaning = recall(s, size, role)
    if meaning:
        advance(s, s.p + size)
    return meaning


cdef inline u32 novelties(State* s) noexcept nogil:
    """Changes with every finding and every new node, and where a text depends on its place."""
    return s.findings.size + s.pool.size + s.syntax.enclosures


cdef inline bint would_recur(State* s, Text start, u32 size, u32 earlier_novelties) noexcept nogil:
    """After parsing a phrase. A finding must be made each time, and a new node may never recur."""
    return (
        s.token_end == start + size and s.token_end != s.open_end
        and novelties(s) == earlier_novelties
    )


cdef inline void remember(
    State* s, Text start, u32 size, u32 role, u32 meaning, u32 earlier_novelties
) noexcept nogil:
    if size <= LONGEST_PHRASE and would_recur(s, start, size, earlier_novelties):
        add_phrase(s, start, size, role, meaning)


cdef void add_phrase(State* s, Text start, u32 size, u32 role, u32 meaning) noexcept nogil:
    cdef Phrase phrase
    place = read_phrase(s, &phrase, start, size, role)
    phrase.meaning = meaning
    known = <Phrase*>s.phrases.data
    known[place ^ 1] = known[place]
    known[place] = phrase


cdef inline u32 size_before(u64 delimiters) noexcept nogil:
    """Without a delimiter, more than a phrase holds."""
    return trailing_zeros(delimiters | 2ULL << LONGEST_PHRASE)


cdef inline u32 where_in_phrase(Text p, u8 byte) noexcept nogil:
    return where_is(p, byte) | where_is(p + 16, byte) << 16


cdef inline u32 guess_word_size(Text p) noexcept nogil:
    return size_before(where_within(p, 0, c' ') | where_within(p + 16, 0, c' ') << 16)


cdef inline u32 guess_type_size(Text p) noexcept nogil:
    """A name, and its brackets if no others are in them."""
    cdef u32 name = size_before(~(where_suffix(p) | 1))
    if unlikely(name == 16):
        name = size_before(~(where_suffix(p + 16) << 16 | 0xFFFFu))
        if name > LONGEST_PHRASE:
            return name
    cdef u32 bracketed = size_before(where_in_phrase(p, c'>')) + 1
    return bracketed if p[name] == c'<' else name


cdef u32 guess_long_type_size(State* s, Text p) noexcept nogil:
    """Up to the `>` that closes the brackets after its name, or 0."""
    cdef u32 size = skip_class(p + 1, SUFFIX) - p
    cdef u32 depth = 0
    cdef u32 brackets, openers
    if p[size] != c'<':
        return 0
    while size < LONGEST_TYPE and p + size < s.end:
        openers = where_is(p + size, c'<')
        brackets = openers | where_is(p + size, c'>')
        while brackets:
            place = size + trailing_zeros(brackets)
            if openers & brackets & -brackets:
                depth += 1
            elif p[place - 1] != c'-':
                depth -= 1
                if not depth:
                    return place + 1
            brackets &= brackets - 1
        size += 16
    return 0


cdef inline Spelled* long_type_entry(State* s, Text text, u32 size) noexcept nogil:
    cdef u64 digest = size
    cdef u32 i = 8
    while i < size:
        digest = (digest << 11 | digest >> 53) + load64(text + size - i)
        i += 8
    return <Spelled*>s.syntax.long_types.data + (mix(digest) >> 32 & (s.phrases.size - 1))


cdef inline u32 guess_value_size(Text p) noexcept nogil:
    """Of an entry of a dictionary: up to a `,` or a `}`, but not one in the first brackets."""
    cdef u32 ends = where_in_phrase(p, c',') | where_in_phrase(p, c'}')
    cdef u32 opener = where_in_phrase(p, c'<')
    cdef u32 closer = where_in_phrase(p, c'>')
    return size_before(ends & ~((closer & -closer) - (opener & -opener)))
