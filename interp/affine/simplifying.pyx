# Affine expressions are simplified as they are built, by the rules that decide equality in MLIR.
#
# A rule returns 0 if it does not apply. Constants that are gathered wrap around, as they do there.

cdef extern from * nogil:
    bint sum_overflows "__builtin_add_overflow"(i64 a, i64 b, i64* sum_)
    bint product_overflows "__builtin_mul_overflow"(i64 a, i64 b, i64* product)


cdef Id checked_affine(State* s, u32 kind, Id left, Id right, u32 position) noexcept nogil:
    """`combine` for what a user wrote, which need not be affine."""
    s.affine_steps += AFFINE_STEPS_PER_OPERATOR
    if kind == ATTR_affine_add or is_symbolic(s, right):
        return combine(s, kind, left, right)
    if kind != ATTR_affine_mul:
        refuse(s, position, "non-affine expression: right operand of {text} has to be either a "
               "constant or symbolic", make_string(s, operator_name(kind)), 0)
    if not is_symbolic(s, left):
        refuse(s, position, "non-affine expression: at least one of the multiply operands has to "
               "be either a constant or symbolic", 0, 0)
    return combine(s, kind, left, right)


cdef Id negated(State* s, Id node) noexcept nogil:
    return checked_affine(s, ATTR_affine_mul, node, make_constant(s, -1), 0)


cdef Id combine(State* s, u32 kind, Id left, Id right) noexcept nogil:
    cdef Id result
    s.affine_steps -= 1
    if s.affine_steps < 0:
        past_limit(s, "affine expression takes too many steps to simplify")
    descend(s)
    if kind == ATTR_affine_add:
        result = simpler_sum(s, left, right)
    elif kind == ATTR_affine_mul:
        result = simpler_product(s, left, right)
    elif kind == ATTR_affine_mod:
        result = simpler_remainder(s, left, right)
    else:
        result = simpler_quotient(s, kind, left, right)
    s.depth -= 1
    if not result:
        if kind <= ATTR_affine_mul and names_later(s, left, right):
            left, right = right, left
        result = make_two(s, kind, left, right)
        facts_of(s, result)
    return result


cdef bint names_later(State* s, Id left, Id right) noexcept nogil:
    """Two identifiers stand in the order of their declaration."""
    if max(kind_of(s, left), kind_of(s, right)) > ATTR_affine_symbol:
        return False
    if kind_of(s, left) != kind_of(s, right):
        return kind_of(s, left) == ATTR_affine_symbol
    return leaf_value(s, left) > leaf_value(s, right)


cdef inline bint ends_in_constant(State* s, Id node, u32 kind) noexcept nogil:
    return kind_of(s, node) == kind and is_affine_constant(s, right_of(s, node))


cdef inline i64 constant_in(State* s, Id node, u32 kind, i64 otherwise) noexcept nogil:
    return leaf_value(s, right_of(s, node)) if ends_in_constant(s, node, kind) else otherwise


cdef inline i64 factor_of(State* s, Id node) noexcept nogil:
    return constant_in(s, node, ATTR_affine_mul, 1)


cdef inline Id without_factor(State* s, Id node) noexcept nogil:
    return left_of(s, node) if ends_in_constant(s, node, ATTR_affine_mul) else node


cdef Id gathered(State* s, u32 kind, Id left, Id right) noexcept nogil:
    """For a `left` that ends in a constant: the constant goes last, or joins another."""
    if not is_affine_constant(s, right):
        right = combine(s, kind, left_of(s, left), right)
        return combine(s, kind, right, right_of(s, left))
    cdef u64 first = leaf_value(s, right_of(s, left))
    cdef u64 second = leaf_value(s, right)
    right = make_constant(s, first + second if kind == ATTR_affine_add else first * second)
    return combine(s, kind, left_of(s, left), right)


cdef Id simpler_sum(State* s, Id left, Id right) noexcept nogil:
    cdef i64 total
    cdef bint adds_constant = is_affine_constant(s, right)
    if is_affine_constant(s, left) and adds_constant:
        if sum_overflows(leaf_value(s, left), leaf_value(s, right), &total):
            return 0
        return make_constant(s, total)
    if is_affine_constant(s, left) or (is_symbolic(s, left) and not is_symbolic(s, right)):
        return combine(s, ATTR_affine_add, right, left)
    if adds_constant and leaf_value(s, right) == 0:
        return left
    cdef bint has_constant = ends_in_constant(s, left, ATTR_affine_add)
    if not (has_constant and adds_constant) and without_factor(s, left) == without_factor(s, right):
        factor = make_constant(s, <u64>factor_of(s, left) + <u64>factor_of(s, right))
        return combine(s, ATTR_affine_mul, without_factor(s, left), factor)
    if has_constant:
        return gathered(s, ATTR_affine_add, left, right)
    return sum_as_remainder(s, left, right)


cdef Id sum_as_remainder(State* s, Id left, Id right) noexcept nogil:
    """`e - (e floordiv q) * q` is `e mod q`."""
    if not is_affine_operator(kind_of(s, right)):
        return 0
    inner = left_of(s, right)
    if constant_in(s, right, kind_of(s, right), 0) == -1 and kind_of(s, inner) == ATTR_affine_mul:
        quotient = left_of(s, inner)
        if kind_of(s, quotient) == ATTR_affine_floordiv and left_of(s, quotient) == left:
            if right_of(s, quotient) == right_of(s, inner):
                return combine(s, ATTR_affine_mod, left, right_of(s, inner))
    if kind_of(s, right) != ATTR_affine_mul or kind_of(s, inner) != ATTR_affine_floordiv:
        return 0
    modulus = constant_in(s, inner, ATTR_affine_floordiv, 0)
    if modulus > 0 and left_of(s, inner) == left and factor_of(s, right) == -modulus:
        return combine(s, ATTR_affine_mod, left, right_of(s, inner))
    if kind_of(s, left) != ATTR_affine_add:
        return 0
    descend(s)
    last = simpler_sum(s, right_of(s, left), right)
    s.depth -= 1
    return combine(s, ATTR_affine_add, left_of(s, left), last) if last else 0


cdef Id simpler_product(State* s, Id left, Id right) noexcept nogil:
    cdef i64 product
    if is_affine_constant(s, left) and is_affine_constant(s, right):
        if product_overflows(leaf_value(s, left), leaf_value(s, right), &product):
            return 0
        return make_constant(s, product)
    if not is_symbolic(s, left) and not is_symbolic(s, right):
        return 0
    if is_affine_constant(s, left) or not is_symbolic(s, right):
        return combine(s, ATTR_affine_mul, right, left)
    if is_affine_constant(s, right) and 0 <= leaf_value(s, right) <= 1:
        return left if leaf_value(s, right) else right
    if ends_in_constant(s, left, ATTR_affine_mul):
        return gathered(s, ATTR_affine_mul, left, right)
    return 0


cdef Id simpler_quotient(State* s, u32 kind, Id left, Id right) noexcept nogil:
    if not is_affine_constant(s, right) or leaf_value(s, right) == 0:
        return 0
    by = leaf_value(s, right)
    if is_affine_constant(s, left):
        return rounded_quotient(s, leaf_value(s, left), by, kind == ATTR_affine_ceildiv)
    if by == 1:
        return left
    if ends_in_constant(s, left, ATTR_affine_mul) and divides(by, factor_of(s, left)):
        factor = make_constant(s, wrapped_quotient(factor_of(s, left), by))
        return combine(s, ATTR_affine_mul, left_of(s, left), factor)
    if kind != ATTR_affine_floordiv or kind_of(s, left) != ATTR_affine_add:
        return 0
    if not is_multiple(s, left_of(s, left), by) and not is_multiple(s, right_of(s, left), by):
        return 0
    first = combine(s, kind, left_of(s, left), right)
    second = combine(s, kind, right_of(s, left), right)
    return combine(s, ATTR_affine_add, first, second)


cdef Id rounded_quotient(State* s, i64 number, i64 by, bint upwards) noexcept nogil:
    if number == INT64_MIN and by == -1:
        return 0
    cdef i64 truncated = number // by
    if number % by and ((number < 0) == (by < 0)) == upwards:
        truncated += 1 if upwards else -1
    return make_constant(s, truncated)


cdef Id simpler_remainder(State* s, Id left, Id right) noexcept nogil:
    if not is_affine_constant(s, right) or leaf_value(s, right) < 1:
        return 0
    by = leaf_value(s, right)
    if is_affine_constant(s, left):
        rest = leaf_value(s, left) % by
        return make_constant(s, rest + by if rest < 0 else rest)
    if is_multiple(s, left, by):
        return make_constant(s, 0)
    if kind_of(s, left) == ATTR_affine_add:
        for side in range(2):
            if is_multiple(s, child_of(s, left, side), by):
                return combine(s, ATTR_affine_mod, child_of(s, left, 1 - side), right)
    modulus = constant_in(s, left, ATTR_affine_mod, 0)
    if modulus >= 1 and modulus % by == 0:
        return combine(s, ATTR_affine_mod, left_of(s, left), right)
    return 0
