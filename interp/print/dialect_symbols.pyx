# The text of the types and attributes of dialects.

cdef bint is_pretty(Text name, Text end) noexcept nogil:
    """Whether `!dialect.name...` will do, or it takes `!dialect<name...>`."""
    p = name
    while p < end and CHARACTERS[p[0]] & WORD and p[0] != c'$':
        p += 1
    if p == name or not CHARACTERS[name[0]] & WORD_START or name[0] == c'_':
        return False
    return p == end or (p[0] == c'<' and end[-1] == c'>')


cdef bint is_one_group(Text name, Text end) noexcept nogil:
    """For a pretty text that ends in a zero: whether its first bracket closes last."""
    p = skip_class(name, WORD)
    return p == end or past_brackets(p, 0) == end


cdef void choose_form(State* s, u32 start, bint is_regular) noexcept nogil:
    """The text from `start` on is `!dialect.name...`. Make it the long form if it needs that."""
    memset(reserve(s, &s.syntax.out, 2, 1), 0, 2)
    end = text_at(s, s.syntax.out.size)
    dot = <Text>memchr(text_at(s, start), c'.', s.syntax.out.size - start)
    if dot and not (is_pretty(dot + 1, end) and (is_regular or is_one_group(dot + 1, end))):
        dot[0] = c'<'
        put(s, c'>')


cdef void note_raw_text(State* s, Id node) noexcept nogil:
    text, size = data_of(s, node), size_of(s, node)
    if s.syntax.is_program and (memchr(text, c'#', size) or memchr(text, c'!', size)):
        append(s, &s.syntax.raw_texts, node)


cdef void write_opaque(State* s, Id node) noexcept nogil:
    data = data_of(s, node)
    dot = <Text>memchr(data, c'.', size_of(s, node))
    put(s, c'!' if kind_of(s, node) == TYPE_opaque else c'#')
    start = s.syntax.out.size
    put_data(s, node)
    if size_of(s, node) <= s.syntax.limit or not is_pretty(dot + 1, data + size_of(s, node)):
        choose_form(s, start, False)
    note_raw_text(s, node)
    write_type_suffix(s, node)


cdef void write_dialect_attribute(State* s, Id node) noexcept nogil:
    cdef Id self_type = 0
    cdef Id spelling = map_get(s, &s.syntax.spellings, node) if s.syntax.is_program else 0
    if spelling:
        put_data(s, spelling)
        s.syntax.took_type = False
        return
    start = s.syntax.out.size
    put_data(s, definition_at(s, kind_of(s, node)).name)
    write_body(s, node, PRETTY_BODY, &self_type)
    choose_form(s, start, not definition_at(s, kind_of(s, node)).flags & HAS_SYNTAX)
    if self_type:
        put_text(s, " : ")
        write_attribute(s, self_type)
    s.syntax.took_type = self_type != 0


cdef bint write_body(State* s, Id node, Body body, Id* self_type) noexcept nogil:
    """What follows the name. Returns whether that is in the syntax that the parser expects."""
    cdef bint has_format = definition_at(s, described(s, kind_of(s, node))).flags & HAS_SYNTAX
    s.syntax.name_end = 0
    # A parameter at its default may have to show, so that the next is not taken for it.
    if has_format and (
        write_parameters(s, node, body, False, self_type)
        or write_parameters(s, node, body, True, self_type)
    ):
        return True
    if count_of(s, node):
        put(s, c'<')
        write_children(s, node)
        put(s, c'>')
    return not has_format


cdef bint write_stripped(State* s, Id node) noexcept nogil:
    """Where the format around it says which kind it is. Returns False if that takes its name."""
    cdef Id unused = 0
    start, mentions = s.syntax.out.size, s.syntax.mentions.size
    if write_body(s, node, STRIPPED_BODY, &unused) and s.syntax.out.size > start:
        first = text_at(s, start)[0]
        if first != c'#' and first != c'!' and (first == c'<' or not is_type(s, node)):
            return True
    forget_text(s, start, mentions)
    return False


cdef bint write_unqualified(State* s, Id node, Id owner) noexcept nogil:
    """A type of the owner's dialect without its `!dialect.`. Returns False for any other."""
    cdef Id unused = 0
    cdef u32 length = dialect_size(s, owner)
    name = definition_at(s, kind_of(s, node)).name
    dialect = dialect_of(s, owner)
    if kind_of(s, node) < FIRST_DIALECT_KIND or not is_type(s, node) or has_alias(s, node):
        return False
    if dialect_size(s, name) != length or memcmp(data_of(s, name) + 1, dialect, length):
        return False
    start, mentions = s.syntax.out.size, s.syntax.mentions.size
    append_bytes(s, &s.syntax.out, data_of(s, name) + length + 2, size_of(s, name) - length - 2)
    if write_body(s, node, PRETTY_BODY, &unused):
        if is_pretty(text_at(s, start), text_at(s, s.syntax.out.size)):
            return True
    forget_text(s, start, mentions)
    return False


cdef void forget_text(State* s, u32 size, u32 mentions) noexcept nogil:
    s.syntax.out.size = size
    s.syntax.mentions.size = mentions
    foresights = &s.syntax.foresights
    while foresights.size and foresight_at(s, foresights.size - 1).position > size:
        foresights.size -= 1
