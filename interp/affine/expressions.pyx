# Affine expressions, maps and sets as nodes. Their parameters are:
#
#   dim, symbol     the position, as an i64 attribute
#   constant        the value, as an i64 attribute
#   the operators   the left and the right operand; `a - b` is `a + b * -1`
#   affine_map      the numbers of dimensions and of symbols, and an array of results
#   integer_set     the same with constraints, and an array that says whether each is `== 0`

cdef struct AffineFacts:
    i64 divisor  # The largest number known to divide it.
    u32 dimensions  # 1 + the last dimension in it, or 0 if it is symbolic.
    u32 symbols
    u32 depth
    u32 size  # Of its text, in operators.


cdef inline bint is_affine_kind(u32 kind) noexcept nogil:
    return ATTR_affine_dim <= kind <= ATTR_affine_ceildiv


cdef inline bint is_affine_operator(u32 kind) noexcept nogil:
    return ATTR_affine_add <= kind <= ATTR_affine_ceildiv


cdef inline bint is_affine_constant(State* s, Id node) noexcept nogil:
    return kind_of(s, node) == ATTR_affine_constant


cdef inline Id left_of(State* s, Id node) noexcept nogil:
    return child_of(s, node, 0)


cdef inline Id right_of(State* s, Id node) noexcept nogil:
    return child_of(s, node, 1)


cdef inline i64 leaf_value(State* s, Id leaf) noexcept nogil:
    return number_in(s, child_of(s, leaf, 0), 0)


cdef inline u32 dimension_count(State* s, Id map_or_set) noexcept nogil:
    return number_in(s, child_of(s, map_or_set, 0), 0)


cdef inline u32 symbol_count(State* s, Id map_or_set) noexcept nogil:
    return number_in(s, child_of(s, map_or_set, 1), 0)


cdef inline Id expressions_of(State* s, Id map_or_set) noexcept nogil:
    return child_of(s, map_or_set, 2)


cdef Id make_leaf(State* s, u32 kind, i64 value) noexcept nogil:
    return make_one(s, kind, make_integer(s, s.i64, value))


cdef inline Id make_constant(State* s, i64 value) noexcept nogil:
    return make_leaf(s, ATTR_affine_constant, value)


cdef Id make_affine(
    State* s, u32 dimensions, u32 symbols, Id expressions, Id equalities
) noexcept nogil:
    """A set, or without `equalities` a map."""
    cdef Id[4] parts
    parts[0] = make_count(s, dimensions)
    parts[1] = make_count(s, symbols)
    parts[2] = expressions
    parts[3] = equalities
    if equalities:
        return make(s, ATTR_integer_set, parts, 4, NULL, 0)
    return make(s, ATTR_affine_map, parts, 3, NULL, 0)


cdef bint is_identity_map(State* s, Id node) noexcept nogil:
    """It may have symbols, which it does not use."""
    if kind_of(s, node) != ATTR_affine_map:
        return False
    results = expressions_of(s, node)
    for i in range(count_of(s, results)):
        result = child_of(s, results, i)
        if kind_of(s, result) != ATTR_affine_dim or leaf_value(s, result) != i:
            return False
    return count_of(s, results) == dimension_count(s, node)


cdef inline bint divides(i64 divisor, i64 number) noexcept nogil:
    return divisor == -1 or number % divisor == 0  # The lowest number % -1 would trap.


cdef inline i64 wrapped_quotient(i64 number, i64 divisor) noexcept nogil:
    return <i64>(0 - <u64>number) if divisor == -1 else number // divisor


cdef inline i64 wrapped_magnitude(i64 number) noexcept nogil:
    return <i64>(0 - <u64>number) if number < 0 else number


cdef AffineFacts facts_of(State* s, Id node) noexcept nogil:
    """Whoever makes an operator asks for its facts, so this recurses only one level."""
    cdef AffineFacts facts = AffineFacts(1, 0, 0, 0, 0)
    cdef u32 kind = kind_of(s, node)
    if kind == ATTR_affine_constant:
        facts.divisor = wrapped_magnitude(leaf_value(s, node))
    elif kind == ATTR_affine_dim:
        facts.dimensions = leaf_value(s, node) + 1
    elif kind == ATTR_affine_symbol:
        facts.symbols = leaf_value(s, node) + 1
    else:
        known = map_get(s, &s.remembered, joined(MEMO_AFFINE, node))
        if known:
            return (<AffineFacts*>s.affine_facts.data)[known - 1]
        facts = operator_facts(s, node)
        (<AffineFacts*>extend(s, &s.affine_facts, 1, sizeof(AffineFacts)))[0] = facts
        map_slot(s, &s.remembered, joined(MEMO_AFFINE, node))[0] = s.affine_facts.size
    return facts


cdef AffineFacts operator_facts(State* s, Id node) noexcept nogil:
    cdef AffineFacts left = facts_of(s, left_of(s, node))
    cdef AffineFacts right = facts_of(s, right_of(s, node))
    cdef AffineFacts facts = AffineFacts(
        1, max(left.dimensions, right.dimensions), max(left.symbols, right.symbols),
        max(left.depth, right.depth) + 1, left.size + right.size + 1,
    )
    cdef u32 kind = kind_of(s, node)
    if facts.depth > MAX_AFFINE_DEPTH:
        past_limit_of(s, "an affine expression is deeper than the limit of {m} operators",
                      MAX_AFFINE_DEPTH)
    if facts.size > MAX_AFFINE_OPERATORS:
        past_limit_of(s, "an affine expression has more than the limit of {m} operators",
                      MAX_AFFINE_OPERATORS)
    if kind == ATTR_affine_mul:
        facts.divisor = <i64>(<u64>left.divisor * <u64>right.divisor)
    elif kind == ATTR_affine_add or kind == ATTR_affine_mod:
        facts.divisor = <i64>common_divisor(left.divisor, right.divisor)
    elif is_affine_constant(s, right_of(s, node)):
        by = leaf_value(s, right_of(s, node))
        if by and divides(by, left.divisor):
            facts.divisor = wrapped_magnitude(wrapped_quotient(left.divisor, by))
    return facts


cdef u64 common_divisor(u64 a, u64 b) noexcept nogil:
    while b:
        a, b = b, a % b
    return a


cdef inline bint is_symbolic(State* s, Id node) noexcept nogil:
    return facts_of(s, node).dimensions == 0


cdef inline bint is_multiple(State* s, Id node, i64 divisor) noexcept nogil:
    return divides(divisor, facts_of(s, node).divisor)
