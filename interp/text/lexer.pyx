# Tokens, read straight from the text. The zero padding after it ends every loop.

cdef enum:
    SPACE = 1
    DIGIT = 2
    HEX_DIGIT = 4
    WORD_START = 8
    WORD = 16  # Continues a keyword.
    SUFFIX = 32  # Continues a name after %, ^, # or !.
    ENDS_STRING = 64
    MAY_SKIP = 128

cdef u8[256] CHARACTERS
cdef u8[256] HEX_VALUES


cdef void classify(bytes characters, u8 classes):
    for character in characters:
        CHARACTERS[<u8>character] |= classes


classify(b" \t\r\n", SPACE | MAY_SKIP)
classify(b"/", MAY_SKIP)
classify(b"0123456789", DIGIT | HEX_DIGIT | WORD | SUFFIX)
classify(b"abcdefABCDEF", HEX_DIGIT)
classify(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", WORD_START | WORD | SUFFIX)
classify(b"$.", WORD | SUFFIX)
classify(b"-", SUFFIX)
classify(b'"\\\n\v\f\0', ENDS_STRING)
memset(HEX_VALUES, 0xFF, 256)
for _digit in "0123456789abcdefABCDEF":
    HEX_VALUES[ord(_digit)] = int(_digit, 16)


cdef inline Text skip_class(Text p, u8 classes) noexcept nogil:
    while CHARACTERS[p[0]] & classes:
        p += 1
    return p


cdef inline Text skip_suffix(Text p) noexcept nogil:
    """`skip_class` without a branch for each character, which would often be mispredicted."""
    cdef u32 size = 16
    while size == 16:
        size = trailing_zeros(~where_suffix(p))
        p += size
    return p


cdef inline bint same_text(State* s, Text p, Text known, u32 size) noexcept nogil:
    """For two places in the padded source."""
    if size > 32:
        return size <= s.end - p and memcmp(p, known, size) == 0
    cdef u64 same = where_same(p, known) | where_same(p + 16, known + 16) << 16
    return <u32>trailing_zeros(~same) >= size


cdef Text skip_comment(State* s, Text p) noexcept nogil:
    while p < s.end and p[0] != c'\n' and p[0] != c'\r':
        p += 1
    return p


cdef Text skip_blanks(State* s, Text p) noexcept nogil:
    if p[0] == c'\n':
        p += 1 + trailing_zeros(~where_is(p + 1, c' '))
    while True:
        p = skip_class(p, SPACE)
        if p[0] != c'/' or p[1] != c'/':
            return p
        p = skip_comment(s, p)


cdef inline void advance(State* s, Text token_end) noexcept nogil:
    """Move past a token and the blanks after it. Each caller's branches are well predicted."""
    cdef Text p = token_end
    if CHARACTERS[p[0]] & MAY_SKIP:
        if p[0] == c' ' and not CHARACTERS[p[1]] & MAY_SKIP:
            p += 1
        else:
            p = skip_blanks(s, p)
    s.token_end = token_end
    s.p = p


cdef inline bint accept(State* s, u8 character) noexcept nogil:
    if s.p[0] != character:
        return False
    advance(s, s.p + 1)
    return True


cdef inline void expect(State* s, u8 character) noexcept nogil:
    if s.p[0] != character:
        expected_with(s, "expected '{character}'", character)
    advance(s, s.p + 1)


cdef inline bint accept_arrow(State* s) noexcept nogil:
    if not has_prefix(s.p, "->"):
        return False
    advance(s, s.p + 2)
    return True


cdef inline bint more(State* s, u8 closer) noexcept nogil:
    """After an item of a list: whether another follows. Otherwise the list must close."""
    if accept(s, c','):
        check_signals_if_due(s)
        return True
    if s.p[0] != closer:
        expected_with(s, "expected ',' or '{character}'", closer)
    advance(s, s.p + 1)
    return False


cdef inline bint opens(State* s, u8 opener, u8 closer) noexcept nogil:
    """Open a list, and say whether it has items."""
    expect(s, opener)
    return not accept(s, closer)


cdef inline u32 word_size(Text p) noexcept nogil:
    return skip_class(p, WORD) - p if CHARACTERS[p[0]] & WORD_START else 0


cdef inline bint at_text(State* s, const u8* text, u32 size) noexcept nogil:
    """Whether the keyword or punctuation is next."""
    if s.p[0] != text[0] or size > s.end - s.p or (size > 1 and memcmp(s.p, text, size) != 0):
        return False
    return not CHARACTERS[text[0]] & WORD_START or not CHARACTERS[s.p[size]] & WORD


cdef inline bint accept_word(State* s, const char* word) noexcept nogil:
    if not at_text(s, <const u8*>word, strlen(word)):
        return False
    advance(s, s.p + strlen(word))
    return True


cdef void expect_word(State* s, const char* word) noexcept nogil:
    if not accept_word(s, word):
        expected_with(s, "expected '{text}'", make_string(s, word))


cdef inline Text suffix_end(State* s) noexcept nogil:
    """The end of the name that starts with the sigil at the cursor."""
    p = s.p + 1
    end = skip_class(p, DIGIT) if CHARACTERS[p[0]] & DIGIT else skip_suffix(p)
    if end == p:
        fail_with(s, s.p, "expected a name after '{character}'", s.p[0], 0)
    return end


cdef inline Text plain_end(Text p) noexcept nogil:
    """The first quote, backslash or control character that could end a string."""
    while True:
        suspects = where_within(p, 0, c'\r') | where_is(p, c'"') | where_is(p, c'\\')
        if not suspects:
            p += 16
            continue
        p += trailing_zeros(suspects)
        if CHARACTERS[p[0]] & ENDS_STRING:
            return p
        p += 1


cdef Text string_end(State* s, Text opening) noexcept nogil:
    """The closing quote of a string, whose escapes are checked."""
    p = opening + 1
    while True:
        p = plain_end(p)
        if p[0] == c'"':
            return p
        if p[0] == c'\\':
            if p[1] == c'"' or p[1] == c'\\' or p[1] == c'n' or p[1] == c't':
                p += 2
            elif CHARACTERS[p[1]] & CHARACTERS[p[2]] & HEX_DIGIT:
                p += 3
            else:
                fail_at(s, p, "unknown escape in string literal")
        elif p[0] == 0 and p < s.end:
            p += 1
        else:
            fail_at(s, opening, "expected '\"' in string literal")


cdef Id parse_escaped(State* s, u32 kind) noexcept nogil:
    cdef u8 byte
    end = string_end(s, s.p)
    p = s.p + 1
    s.bytes.size = 0
    start = out = <Text>reserve(s, &s.bytes, end - p, 1)
    while p < end:
        byte = p[0]
        p += 1
        if byte == c'\\':
            byte = p[0]
            p += 1
            if byte == c'n':
                byte = c'\n'
            elif byte == c't':
                byte = c'\t'
            elif CHARACTERS[byte] & HEX_DIGIT:
                byte = HEX_VALUES[byte] << 4 | HEX_VALUES[p[0]]
                p += 1
        out[0] = byte
        out += 1
    advance(s, end + 1)
    return make_text(s, kind, start, out - start)


cdef Id parse_quoted(State* s, u32 kind) noexcept nogil:
    if s.p[0] != c'"':
        expected(s, "expected a string")
    start = s.p + 1
    end = plain_end(start)
    if end[0] != c'"':
        return parse_escaped(s, kind)
    advance(s, end + 1)
    return make_token(s, kind, start, end - start)


cdef Id parse_keyword(State* s, const char* missing) noexcept nogil:
    start = s.p
    size = word_size(start)
    if size == 0:
        expected(s, missing)
    advance(s, start + size)
    return make_token(s, ATTR_string, start, size)


cdef inline Id parse_keyword_or_string(State* s, const char* missing) noexcept nogil:
    return parse_quoted(s, ATTR_string) if s.p[0] == c'"' else parse_keyword(s, missing)


cdef Id parse_symbol_name(State* s) noexcept nogil:
    if s.p[0] != c'@':
        expected(s, "expected valid '@'-identifier for symbol name")
    s.p += 1
    s.token_end = s.p
    return parse_keyword_or_string(s, "@ identifier expected to start with letter or '_'")


cdef Text bracketed_end(State* s, Text opening) noexcept nogil:
    """Just past the `>` that matches the `<`, for text that only its dialect can read."""
    base = s.stack.size
    p = opening
    while True:
        byte = p[0]
        if byte == c'<' or byte == c'[' or byte == c'{':
            push(s, byte + 2)
        elif byte == c'(':
            push(s, c')')
        elif byte == c'>' or byte == c']' or byte == c'}' or byte == c')':
            if pop(s) != byte:
                fail_with(s, p, "unbalanced '{character}' character in pretty dialect name",
                          byte, 0)
            if s.stack.size == base:
                return p + 1
        elif byte == c'-' and p[1] == c'>':
            p += 1
        elif byte == c'"':
            p = string_end(s, p)
        elif byte == 0:
            fail_at(s, opening, "unbalanced '<' character in pretty dialect name")
        p += 1
