# Locations.

cdef Id parse_location(State* s) noexcept nogil:
    cdef Id result = 0
    start = s.p
    descend(s)
    if s.p[0] == c'#':
        result = parse_dialect_symbol(s)
        if not is_location(s, result):
            fail_with(s, start, "expected location attribute, but got {a}", result, 0)
    elif s.p[0] == c'"':
        result = parse_named_location(s)
    elif accept_word(s, "callsite"):
        expect(s, c'(')
        callee = parse_location(s)
        expect_word(s, "at")
        result = make_two(s, ATTR_call_site_loc, callee, parse_location(s))
        expect(s, c')')
    elif accept_word(s, "fused"):
        result = parse_fused_location(s)
    elif accept_word(s, "unknown"):
        result = simple(s, ATTR_unknown_loc)
    else:
        expected(s, "expected location instance")
    s.depth -= 1
    return result


cdef Id parse_named_location(State* s) noexcept nogil:
    cdef u32[4] span = [0, 0, 0, 0]
    cdef Id name = parse_quoted(s, ATTR_string)
    if not accept(s, c':'):
        child = simple(s, ATTR_unknown_loc)
        if accept(s, c'('):
            child = parse_location(s)
            expect(s, c')')
        return make_two(s, ATTR_name_loc, name, child)
    span[0] = span[2] = parse_u32(s, "expected integer line number in FileLineColRange")
    if accept(s, c':'):
        span[1] = span[3] = parse_u32(s, "expected integer column number in FileLineColRange")
        if accept_word(s, "to"):
            if s.p[0] != c':':
                span[2] = parse_u32(s, "expected either integer or `:` after `to`")
            expect(s, c':')
            span[3] = parse_u32(s, "expected integer column number in FileLineColRange")
    return make(s, ATTR_file_line_range, &name, 1, span, 16)


cdef Id parse_fused_location(State* s) noexcept nogil:
    cdef Id metadata = 0
    if accept(s, c'<'):
        metadata = parse_attribute(s)
        expect(s, c'>')
    base = s.stack.size
    going = opens(s, c'[', c']')
    while going:
        push(s, parse_location(s))
        going = more(s, c']')
    return fuse(s, base, metadata)


cdef Id fuse(State* s, u32 base, Id metadata) noexcept nogil:
    """Flatten, drop what is unknown or repeated, and collapse, as MLIR does."""
    top = s.stack.size
    for i in range(base, top):
        member = s.stack.data[i]
        if kind_of(s, member) == ATTR_fused_loc and metadata == (
            child_of(s, member, 1) if count_of(s, member) == 2 else 0
        ):
            for j in range(count_of(s, child_of(s, member, 0))):
                push_once(s, child_of(s, child_of(s, member, 0), j))
        elif kind_of(s, member) != ATTR_unknown_loc:
            push_once(s, member)
    for i in range(top, s.stack.size):
        node_at(s, s.stack.data[i]).marked = False
    if s.stack.size == top:
        push(s, simple(s, ATTR_unknown_loc))
    if s.stack.size == top + 1 and not metadata:
        result = pop(s)
    elif metadata:
        result = make_two(s, ATTR_fused_loc, make_popped(s, ATTR_array, top), metadata)
    else:
        result = make_one(s, ATTR_fused_loc, make_popped(s, ATTR_array, top))
    s.stack.size = base
    return result


cdef inline void push_once(State* s, Id node) noexcept nogil:
    if not node_at(s, node).marked:
        push(s, node)
        node_at(s, node).marked = True


cdef inline u32 parse_trailing_location(State* s) noexcept nogil:
    if not has_prefix(s.p, "loc") or CHARACTERS[s.p[3]] & WORD:
        return 0
    advance(s, s.p + 3)
    return parse_deferrable_location(s)


cdef u32 parse_deferrable_location(State* s) noexcept nogil:
    """Only here may an alias be used before its definition."""
    cdef u32 result
    expect(s, c'(')
    start = s.p
    if start[0] == c'#' and is_alias(start, suffix_end(s)):
        result = parse_name(s)
        if not name_at(s, result).first_deferred:
            name_at(s, result).first_deferred = offset_of(s, start)
        result |= DEFERRED
    else:
        result = parse_location(s)
    expect(s, c')')
    return result


cdef void check_deferred_location(State* s, Name* alias) noexcept nogil:
    place = s.text + alias.first_deferred
    if not alias.target:
        fail_at(s, place, "operation location alias was never defined: '{token}'")
    if not is_location(s, alias.target):
        fail_with(s, place, "expected location, but found '{a}'", alias.target, 0)
