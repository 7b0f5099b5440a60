# Checking affine expressions, maps and sets that the parser did not make.

cdef bint is_i64(State* s, Id node) noexcept nogil:
    return (
        kind_of(s, node) == ATTR_integer and child_of(s, node, 0) == s.i64 and size_of(s, node) == 8
    )


cdef bint is_identifier_count(State* s, Id node) noexcept nogil:
    return is_i64(s, node) and 0 <= number_in(s, node, 0) <= MAX_AFFINE_IDENTIFIERS


cdef bint has_expression_layout(State* s, Id node, Id first) noexcept nogil:
    if is_affine_operator(kind_of(s, node)):
        return count_of(s, node) == 2 and is_affine_kind(kind_of(s, first)) and (
            is_affine_kind(kind_of(s, right_of(s, node)))
        )
    return count_of(s, node) == 1 and (
        is_i64(s, first) if is_affine_constant(s, node) else is_identifier_count(s, first)
    )


cdef bint has_affine_layout(State* s, Id node) noexcept nogil:
    cdef bint is_set = kind_of(s, node) == ATTR_integer_set
    if count_of(s, node) != (4 if is_set else 3):
        return False
    if not all_are(s, children_of(s, node), 2, is_identifier_count):
        return False
    expressions = expressions_of(s, node)
    if not is_array_of(s, expressions, is_expression):
        return False
    return not is_set or (
        is_array_of(s, child_of(s, node, 3), is_boolean)
        and 0 < count_of(s, expressions) == count_of(s, child_of(s, node, 3))
    )


cdef bint is_expression(State* s, Id node) noexcept nogil:
    return is_affine_kind(kind_of(s, node))


cdef bint is_boolean(State* s, Id node) noexcept nogil:
    return kind_of(s, node) == ATTR_integer and child_of(s, node, 0) == s.i1


cdef void check_affine(State* s, Id node, u32 position) noexcept nogil:
    expressions = expressions_of(s, node)
    for i in range(count_of(s, expressions)):
        check_expression(s, child_of(s, expressions, i), position)
        facts = facts_of(s, child_of(s, expressions, i))
        if facts.dimensions > dimension_count(s, node) or facts.symbols > symbol_count(s, node):
            refuse(s, position, "an affine expression uses a dimension or a symbol that its map "
                   "or set does not declare", 0, 0)
    if kind_of(s, node) == ATTR_integer_set:
        check_node(s, child_of(s, node, 3), position)


cdef void check_expression(State* s, Id node, u32 position) noexcept nogil:
    """An operator that has facts was made by `combine`, or has been checked."""
    cdef u32 kind = kind_of(s, node)
    if is_affine_operator(kind) and not map_get(s, &s.remembered, joined(MEMO_AFFINE, node)):
        check_expression(s, left_of(s, node), position)
        check_expression(s, right_of(s, node), position)
        if checked_affine(s, kind, left_of(s, node), right_of(s, node), position) != node:
            refuse(s, position, "an affine expression was built by hand, and not simplified", 0, 0)
