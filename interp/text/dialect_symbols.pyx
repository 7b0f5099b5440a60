# What starts with `!` or `#`: aliases, and the types and attributes of dialects.

cdef inline bint is_alias(Text start, Text end) noexcept nogil:
    if end[0] == c'<':
        return False
    while start < end and start[0] != c'.':
        start += 1
    return start == end


cdef Id parse_dialect_symbol(State* s) noexcept nogil:
    cdef Id result
    start = s.p
    end = suffix_end(s)
    kind = recall(s, end - start, AS_KIND)
    if not kind and memchr(start, c'.', end - start):
        kind = look_up_token(s, KIND_NAME, start, end - start)
        if end - start <= LONGEST_PHRASE:
            add_phrase(s, start, end - start, AS_KIND, kind)
    if kind:
        if not definition_at(s, kind).flags & DEFINED:
            return parse_opaque(s, kind, end)
        advance(s, end)
        result = parse_body(s, kind, PRETTY_BODY if end[0] == c'<' else NO_BODY, start)
        if unlikely(definition_at(s, kind).flags & EXTERNAL):
            keep_spelling(s, result, start)
    elif end[0] == c'<':
        result = parse_long_form(s, end)
    else:
        result = name_at(s, parse_name(s)).target
        if not result:
            fail_at(s, start, "undefined symbol alias id '{name}'")
        return result
    if start[0] == c'#' and kind_of(s, result) != ATTR_opaque and s.token_end != s.syntax.typed_end:
        parse_optional_type_suffix(s)
    return result


cdef u32 look_up_joined(
    State* s, u32 name_kind, Text prefix, u32 prefix_size, Text name, u32 size
) noexcept nogil:
    """The definition named "prefix.name"."""
    room = <Text>extend_bytes(s, <u64>prefix_size + 1 + size)
    memcpy(room, prefix, prefix_size)
    room[prefix_size] = c'.'
    memcpy(room + prefix_size + 1, name, size)
    return look_up(s, name_kind, room, s.bytes.size)


cdef inline void* extend_bytes(State* s, u64 size) noexcept nogil:
    s.bytes.size = 0
    return extend(s, &s.bytes, size, 1)


cdef Id parse_long_form(State* s, Text dialect_end) noexcept nogil:
    """`!dialect<name<...>>`."""
    start = s.p
    name = skip_blanks(s, dialect_end + 1)
    size = word_size(name)
    kind = look_up_joined(s, KIND_NAME, start, dialect_end - start, name, size)
    if not definition_at(s, kind).flags & DEFINED:
        return parse_opaque(s, kind, dialect_end)
    advance(s, name + size)
    return parse_body(s, kind, LONG_BODY, start)


cdef Id parse_opaque(State* s, u32 kind, Text name_end) noexcept nogil:
    """Both forms are stored as "dialect.body"."""
    cdef Id type_ = 0
    start = s.p
    cdef Text dot = <Text>memchr(start, c'.', name_end - start)
    cdef bint is_long = dot == NULL
    if start + 1 + word_size(start + 1) < (name_end if is_long else dot) or dot == start + 1:
        fail_at(s, start, "invalid dialect namespace in '{token}'")
    report_if_unknown(s, kind, offset_of(s, start))
    end = bracketed_end(s, name_end) if name_end[0] == c'<' else name_end
    advance(s, end)
    if start[0] == c'#':
        type_ = parse_optional_type_suffix(s)
    cdef u64 size = end - start - 1 - is_long
    room = begin_node(s, TYPE_opaque if start[0] == c'!' else ATTR_opaque, type_ != 0, size)
    if type_:
        room[0] = type_
    data = <Text>(room + (type_ != 0))
    memcpy(data, start + 1, size)
    if is_long:
        data[name_end - start - 1] = c'.'
    return finish_node(s)


cdef Id parse_body(State* s, u32 kind, Body body, Text start) noexcept nogil:
    """The parameters of a dialect's type or attribute, which is then verified."""
    cdef bint is_empty = body == NO_BODY or (body == LONG_BODY and s.p[0] == c'>')
    if definition_at(s, kind).flags & HAS_SYNTAX and (not is_empty or may_be_empty(s, kind)):
        result = parse_formatted_parameters(s, kind, body)
    else:
        result = make_text(s, kind, NULL, 0) if is_empty else parse_attribute_list(
            s, kind, c'<', c'>'
        )
        if body == LONG_BODY:
            expect(s, c'>')
    if not node_at(s, result).checked:
        check_parameters(s, result, offset_of(s, start))
    return result


cdef inline bint may_be_empty(State* s, u32 kind) noexcept nogil:
    """The header of its format says so."""
    return syntax_of(s, kind).words[0]


cdef inline bint lacks_syntax(State* s, u32 kind) noexcept nogil:
    """Its syntax is unknown, so its parameters are not what its definition describes."""
    return definition_at(s, kind).flags & HAS_SYNTAX and syntax_of(s, kind).words[1]


cdef void check_parameters(State* s, Id node, u32 position) noexcept nogil:
    """Each different type is verified once, and so is reported once."""
    kind = kind_of(s, node)
    cdef u32 flags = definition_at(s, kind).flags
    cdef u32 earlier = s.findings.size
    if lacks_syntax(s, kind):
        if flags & HAS_NATIVE_CHECKS:
            tally(s, NATIVE_CHECKS, kind, 0, 0, node, position)
        node_at(s, node).checked = node >= s.pool.kept
        return
    cdef bint is_plain = decide(s, kind, 0, node, position) and not s.unknown_predicate
    if flags & FURTHER_CHECKS and s.findings.size == earlier:
        check_further(s, kind, 0, node, position)
    is_plain &= s.findings.size == earlier and not flags & HAS_NATIVE_CHECKS
    # A kept node outlives this request, and so must be reported again in the next.
    node_at(s, node).checked = is_plain or node >= s.pool.kept
