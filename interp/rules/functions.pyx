# The operators of rules, and those of their functions that are not written as rules themselves.

cdef extern from * nogil:
    bint sum_overflows "__builtin_add_overflow"(i64 x, i64 y, i64* result)
    bint difference_overflows "__builtin_sub_overflow"(i64 x, i64 y, i64* result)
    bint product_overflows "__builtin_mul_overflow"(i64 x, i64 y, i64* result)


cdef Cell calculate(State* s, u32 operator, Cell left, Cell right) noexcept nogil:
    cdef i64 result = 0
    cdef bint overflows = False
    if not left.tag == right.tag == CELL_NUMBER:
        if length_of(s, left) >= 0:
            return calculate_list(s, operator, left, right)
        if operator == OPERATOR_add and holds_string(s, left) and holds_string(s, right):
            return concatenated(s, left.bits, right.bits)
        if is_affine_kind(kind_in(s, left)) or is_affine_kind(kind_in(s, right)):
            return calculate_affine(s, operator, left, right)
    cdef i64 x = number_of(s, left)
    cdef i64 y = number_of(s, right)
    if operator == OPERATOR_add:
        overflows = sum_overflows(x, y, &result)
    elif operator == OPERATOR_subtract:
        overflows = difference_overflows(x, y, &result)
    elif operator == OPERATOR_multiply:
        overflows = product_overflows(x, y, &result)
    elif operator == OPERATOR_divide or operator == OPERATOR_modulo:
        if y == 0:
            return rule_fault(s, "it divides by zero")
        if y == -1:
            overflows = operator == OPERATOR_divide and difference_overflows(0, x, &result)
        elif operator == OPERATOR_divide:
            result = x // y - (x % y != 0 and (x < 0) != (y < 0))
        else:
            result = x % y + (y if x % y != 0 and (x < 0) != (y < 0) else 0)
    elif operator == OPERATOR_and:
        result = x & y
    elif operator == OPERATOR_or:
        result = x | y
    elif operator == OPERATOR_xor:
        result = x ^ y
    elif y < 0:
        return rule_fault(s, "it shifts by a negative number")
    elif operator == OPERATOR_shift_right:
        result = x >> min(y, 63)
    elif x:
        result = <u64>x << min(y, 63)
        overflows = y > 63 or result >> y != x
    return too_wide(s) if overflows else number_cell(result)


cdef Cell calculate_list(State* s, u32 operator, Cell left, Cell right) noexcept nogil:
    cdef i64 times = 1
    cdef i64 length = length_of(s, left)
    base = s.rules.building.size
    if operator == OPERATOR_multiply:
        times = number_of(s, right) if length else 0
    elif operator != OPERATOR_add:
        return rule_fault(s, "it computes with a list")
    while times > 0 and s.rules.outcome == ACCEPTED:
        append_items(s, left, 0, length)
        times -= 1
    if operator == OPERATOR_add:
        append_items(s, right, 0, list_length(s, right))
    return finished_list(s, base)


cdef inline bint are_related(State* s, u32 relation, Cell left, Cell right) noexcept nogil:
    if relation <= RELATION_ne and not left.tag == right.tag == CELL_NUMBER:
        if left.tag == right.tag and left.bits == right.bits and left.size == right.size:
            return relation == RELATION_eq
        return are_equal(s, left, right, 0) == (relation == RELATION_eq)
    cdef i64 x = number_of(s, left)
    cdef i64 y = number_of(s, right)
    return allows_order(relation, (x > y) - (x < y))


cdef Cell call_unary(State* s, u32 function, Cell x) noexcept nogil:
    if function == FUNCTION_len:
        if kind_in(s, x) == ATTR_string:
            return number_cell(size_of(s, x.bits))
        return number_cell(list_length(s, x))
    elif function == FUNCTION_int:
        return number_cell(number_of(s, x))
    elif function == FUNCTION_is_list:
        return number_cell(length_of(s, x) >= 0)
    elif function == FUNCTION_types:
        if x.tag == CELL_OPERANDS or x.tag == CELL_VALUES:
            return Cell(x.tag + 1, x.size, x.bits)
        return types_of_values(s, x)
    elif function == FUNCTION_distinct:
        return number_cell(are_distinct(s, x))
    elif function == FUNCTION_is_zero:
        return number_cell(is_all_zeros(s, x.bits) if x.tag == CELL_NODE else not number_of(s, x))
    elif function == FUNCTION_undecided:
        return leave_undecided(s, x)
    elif function == FUNCTION__key:
        return key_of(s, x)
    elif function == FUNCTION__recall:
        return recalled(s, x)
    return from_numbers(s, function, x)


cdef bint is_all_zeros(State* s, Id node) noexcept nogil:
    """Of a number or a constant with elements. A float's sign does not count."""
    cdef u32 kind = kind_of(s, node)
    if kind == ATTR_sparse_elements:
        return is_all_zeros(s, child_of(s, node, 2))
    if kind != ATTR_integer and kind != ATTR_float and kind != ATTR_dense_int_or_fp_elements:
        return False
    cdef Id scalar = child_of(s, node, 0)
    if kind == ATTR_dense_int_or_fp_elements:
        scalar = scalar_in(s, child_of(s, scalar, 0))
    cdef u32 size = bytes_of(s, scalar)
    cdef u8 sign = is_float_kind(kind_of(s, scalar)) << (width_of(s, scalar) - 1) % 8
    for i in range(size_of(s, node)):
        if data_of(s, node)[i] & ~(sign if i % size == size - 1 else 0):
            return False
    return spend(s, size_of(s, node) // 64)


cdef Cell leave_undecided(State* s, Cell reason) noexcept nogil:
    """The rule goes on, since it may still find an error."""
    if not holds_string(s, reason):
        return rule_fault(s, "it passes a function what that does not take")
    s.rules.left_undecided = True
    if not s.rules.definition:
        return stop_rule(s, RULE_LIMIT, "it depends on what only C++ checks")
    position = rule_position(s)
    tally(s, NATIVE_CHECKS, s.rules.definition, reason.bits, s.rules.op, s.rules.subject, position)
    return number_cell(True)


cdef Cell types_of_values(State* s, Cell values) noexcept nogil:
    cdef i64 i
    base = s.rules.building.size
    length = list_length(s, values)
    for i in range(length if has_room(s, length) else 0):
        append_cell(s, field_of(s, item_at(s, values, i), FIELD_type))
    return finished_list(s, base)


cdef bint are_distinct(State* s, Cell items) noexcept nogil:
    cdef i64 i
    clear_map(&s.rules.seen)
    length = list_length(s, items)
    for i in range(length if has_room(s, length) else 0):
        x = item_at(s, items, i)
        if is_number(s, x):
            x = number_cell(number_of(s, x))
        if x.tag == CELL_NUMBER or x.tag >= CELL_LIST:
            x = cell(CELL_NODE, node_of(s, x, 0))
        known = map_slot(s, &s.rules.seen, joined(x.tag + 1, x.bits))
        if known[0]:
            return False
        known[0] = True
    return True


cdef int number_order(const void* left, const void* right) noexcept nogil:
    cdef i64 x = load64(left)
    cdef i64 y = load64(right)
    return (x > y) - (x < y)


cdef Cell from_numbers(State* s, u32 function, Cell items) noexcept nogil:
    """`sorted`, and `sizes`, which makes an `array<i64>`."""
    cdef i64 i
    cdef i64 length = list_length(s, items)
    if not has_room(s, length):
        return cell(CELL_NONE, 0)
    numbers = <i64*>reserve(s, &s.rules.order, length, 8)
    for i in range(length):
        numbers[i] = number_of(s, item_at(s, items, i))
    if function == FUNCTION_sorted:
        qsort(numbers, length, 8, number_order)
    return cell(CELL_NODE, make(s, ATTR_dense_array, &s.i64, 1, numbers, 8 * length))


cdef Cell call_binary(State* s, u32 function, Cell x, Cell y) noexcept nogil:
    cdef i64 count = 0
    if function == FUNCTION_index:
        return number_cell(place_in(s, x, y))
    elif function == FUNCTION_first:
        return first_under(s, x, y)
    elif function == FUNCTION__cache:
        return cached(s, x, y)
    elif function == FUNCTION_range:
        if number_of(s, y) > number_of(s, x):
            if difference_overflows(number_of(s, y), number_of(s, x), &count) or count >> 32:
                return stop_rule(s, RULE_LIMIT, "its lists are too long")
        return Cell(CELL_RANGE, count, number_of(s, x))
    elif y.tag != CELL_NODE:
        return rule_fault(s, "it passes a function what is no type or attribute")
    elif function == FUNCTION_has_trait:
        return number_cell(has_trait(s, x, y.bits))
    elif function == FUNCTION_lookup and x.tag == CELL_OPERATION:
        return cell_or_none(CELL_OPERATION, resolve_symbol(s, x.bits, y.bits))
    elif function == FUNCTION_starts_with and kind_in(s, x) == kind_in(s, y) == ATTR_string:
        count = size_of(s, y.bits)
        return number_cell(
            count <= size_of(s, x.bits)
            and memcmp(data_of(s, x.bits), data_of(s, y.bits), count) == 0
        )
    elif function == FUNCTION_with_element and x.tag == CELL_NODE and is_type(s, y.bits):
        if not is_shaped_kind(kind_of(s, x.bits)):
            return y
        if may_hold(s, kind_of(s, x.bits), y.bits):
            return cell(CELL_NODE, with_element(s, x.bits, y.bits))
    return rule_fault(s, "it passes a function what that does not take")


cdef bint has_trait(State* s, Cell x, Id name) noexcept nogil:
    cdef u32 definition = op_at(s, x.bits).definition if x.tag == CELL_OPERATION else kind_in(s, x)
    if definition == TYPE_opaque or definition == ATTR_opaque:
        is_only_text(s)
    if not definition or kind_of(s, name) != ATTR_string:
        return False
    cdef u32 known = map_get(s, &s.rules.traits, joined(definition, name))
    if not known:
        known = 1 + ask(s, ASK_TRAIT, definition, name, 0)
        map_slot(s, &s.rules.traits, joined(definition, name))[0] = known
    return known == 2
