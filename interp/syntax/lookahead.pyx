# Looking ahead without parsing. The parser picks its way by this, and the printer runs the same
# tests on its own text, to know that the parser will take the way that it took.

cdef inline Text skip_space(Text p) noexcept nogil:
    """`skip_blanks` for any text that ends in a zero."""
    while True:
        p = skip_class(p, SPACE)
        if p[0] != c'/' or p[1] != c'/':
            return p
        while p[0] and p[0] != c'\n' and p[0] != c'\r':
            p += 1


cdef inline bint is_token(State* s, Text p, Id token) noexcept nogil:
    cdef u32 size = size_of(s, token)
    text = data_of(s, token)
    for i in range(size):
        if p[i] != text[i]:
            return False
    return not CHARACTERS[text[0]] & WORD_START or not CHARACTERS[p[size]] & WORD


cdef inline bint is_brace(Text p) noexcept nogil:
    return p[0] == c'{' and not has_prefix(p, "{-#")


cdef bint is_start(State* s, Text p, u32 start) noexcept nogil:
    """`start` is a member of that enumeration, or a character."""
    cdef bint found
    if start == START_operand:
        return p[0] == c'%'
    elif start == START_successor:
        return p[0] == c'^'
    elif start == START_brace:
        return is_brace(p)
    elif start == START_string:
        return p[0] == c'"'
    elif start == START_keyword:
        return CHARACTERS[p[0]] & WORD_START
    elif start >= START_anything:
        return start == START_anything or p[0] == start
    cursor, s.p = s.p, p
    if start == START_attribute:
        found = at_attribute(s)
    else:
        found = at_type(s) if start == START_type else at_number(s)
    s.p = cursor
    return found


cdef Text past_string(Text p) noexcept nogil:
    p += 1
    while p[0] and p[0] != c'"':
        p += 1 + (p[0] == c'\\' and p[1] != 0)
    return p + (p[0] != 0)


cdef Text past_brackets(Text p, u32 depth) noexcept nogil:
    """Just past the bracket that closes the one at `p`, or the last of `depth` open ones."""
    while p[0]:
        byte = p[0]
        if byte == c'"':
            p = past_string(p)
            continue
        p += 1 + has_prefix(p, "->")
        if byte == c'<' or byte == c'(' or byte == c'[' or byte == c'{':
            depth += 1
        elif byte == c'>' and skip_space(p)[0] == c'=' and depth > 1:
            continue  # The `>=` of an integer set.
        elif byte == c'>' or byte == c')' or byte == c']' or byte == c'}':
            depth -= 1
            if depth == 0:
                break
    return p


cdef Text past_start(Text p, u32 start) noexcept nogil:
    """The end of what starts here. A lead goes on only after the starts that this knows."""
    if start == START_string:
        return past_string(p)
    if start != START_type:
        p = skip_class(p + 1, SUFFIX if start != START_keyword else WORD)
        return skip_class(p + 1, DIGIT) if p[0] == c'#' or p[0] == c'+' else p
    if p[0] == c'(':
        p = skip_space(past_brackets(p, 0))
        p = skip_space(p + 2) if has_prefix(p, "->") else p
        if p[0] == c'(' or not p[0]:
            return past_brackets(p, 0)
    p = skip_class(p + 1, WORD)
    return past_brackets(p, 0) if p[0] == c'<' else p


cdef inline u32 initial_bit(u8 character) noexcept nogil:
    """Its place in the set of initials that irdlvm/syntax/lookahead.py makes."""
    return (character - 32 * (character >= 96)) & 63


cdef bint is_ahead(State* s, Text first, Id leads) noexcept nogil:
    """Whether one of the leads, each an array of tokens and starts, stands here."""
    cdef u32 count, start
    for i in range(count_of(s, leads)):
        lead = child_of(s, leads, i)
        count = count_of(s, lead)
        p = first
        for j in range(count):
            pattern = child_of(s, lead, j)
            if kind_of(s, pattern) == ATTR_string:
                if not is_token(s, p, pattern):
                    break
                p += size_of(s, pattern)
            else:
                start = number_in(s, pattern, 0)
                if not is_start(s, p, start):
                    break
                if j + 1 < count:
                    p = past_start(p, start)
            if j + 1 == count:
                return True
            p = skip_space(p)
    return False
