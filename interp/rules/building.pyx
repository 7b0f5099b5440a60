# The types and attributes that rules make.

cdef Cell built_from(State* s, u32 kind, Cell* parameters, u32 count) noexcept nogil:
    cdef Id node
    base = s.stack.size
    if ATTR_integer <= kind < FIRST_DIALECT_KIND:
        node = build_attribute(s, kind, parameters)
    else:
        for i in range(count):
            push(s, node_of(s, parameters[i], 0))
        if kind >= FIRST_DIALECT_KIND:
            return cell(CELL_NODE, make_popped(s, kind, base))
        node = build_builtin(s, kind, base)
    s.stack.size = base
    return cell(CELL_NODE, node) if node else rule_fault(s, "it builds what cannot be")


cdef Id build_attribute(State* s, u32 kind, Cell* parameters) noexcept nogil:
    """0 if there is none. The compiler has checked the number of parameters."""
    cdef i64 number
    if kind == ATTR_affine_map:
        return build_map(s, number_of(s, parameters[0]), number_of(s, parameters[1]), parameters[2])
    if kind == ATTR_strided_layout:
        base = s.stack.size
        push64(s, number_of(s, parameters[1]))
        length = list_length(s, parameters[0])
        for i in range(length if has_room(s, length) else 0):
            push64(s, number_of(s, item_at(s, parameters[0], i)))
        return make_popped_data(s, kind, 0, base)
    if kind == ATTR_dense_array:
        return build_dense_array(s, parameters[0], node_of(s, parameters[1], 0))
    if kind == ATTR_dense_int_or_fp_elements:
        return build_elements(s, parameters[0], node_of(s, parameters[1], 0))
    if kind == ATTR_dictionary:
        return build_dictionary(s, parameters[0])
    number = number_of(s, parameters[0])
    if kind == ATTR_float:
        return build_float(s, number, node_of(s, parameters[1], 0))
    if kind == ATTR_integer:
        type_ = node_of(s, parameters[1], 0)
        return make_integer(s, type_, number) if can_hold_number(s, type_, number) else 0
    if kind == ATTR_affine_constant or 0 <= number < MAX_AFFINE_IDENTIFIERS:
        return make_leaf(s, kind, number)
    return 0


cdef bint can_hold_number(State* s, Id type_, i64 number) noexcept nogil:
    if kind_of(s, type_) != TYPE_integer:
        return kind_of(s, type_) == TYPE_index
    cdef u32 width = width_of(s, type_)
    if type_ == s.i1 or signedness_of(s, type_) == UNSIGNED or not width:
        return number >= 0 and (width >= 64 or number >> width == 0)
    return width >= 64 or -1 <= number >> (width - 1) <= 0


cdef Id build_float(State* s, i64 number, Id type_) noexcept nogil:
    cdef u64[2] bits = [0, 0]
    cdef double magnitude = -<double>number if number < 0 else <double>number
    if not is_float_kind(kind_of(s, type_)):
        return 0
    form = float_format(kind_of(s, type_))
    if form.width == 64:
        bits[0] = load64(&magnitude) | <u64>(number < 0) << 63
    elif form.width > 64:
        widened(load64(&magnitude), number < 0, form, bits)
    else:
        bits[0] = narrowed(load64(&magnitude), number < 0, form)
    return make(s, ATTR_float, &type_, 1, bits, bytes_of(s, type_))


cdef i64 pack_integers(State* s, Cell items, Id element) noexcept nogil:
    """Into `Rules.order`. Gives their size in bytes, or -1."""
    cdef i64 number
    cdef i64 length = list_length(s, items)
    if not can_hold_number(s, element, 0) or width_of(s, element) not in (1, 8, 16, 32, 64):
        return -1
    if not has_room(s, length):
        return -1
    size = bytes_of(s, element)
    data = <char*>reserve(s, &s.rules.order, length + 1, 8)
    for i in range(length):
        number = number_of(s, item_at(s, items, i))
        if not can_hold_number(s, element, number):
            return -1
        memcpy(data + i * size, &number, size)
    return size * length


cdef Id build_dense_array(State* s, Cell items, Id element) noexcept nogil:
    size = pack_integers(s, items, element)
    if size < 0 or kind_of(s, element) != TYPE_integer:
        return 0
    return make(s, ATTR_dense_array, &element, 1, s.rules.order.data, size)


cdef Id build_elements(State* s, Cell items, Id type_) noexcept nogil:
    if kind_of(s, type_) == TYPE_memref or not has_static_shape(s, type_):
        return 0
    element = child_of(s, type_, 0)
    size = pack_integers(s, items, element)
    if size < 0 or <u64>length_of(s, items) != element_count(s, type_):
        return 0
    if repeats(<Text>s.rules.order.data, size, bytes_of(s, element)):
        size = bytes_of(s, element)
    return make(s, ATTR_dense_int_or_fp_elements, &type_, 1, s.rules.order.data, size)


cdef Id build_dictionary(State* s, Cell entries) noexcept nogil:
    base = s.stack.size
    length = list_length(s, entries)
    for i in range(length if has_room(s, length) else 0):
        entry = item_at(s, entries, i)
        if length_of(s, entry) != 2 or not is_plain_string(s, node_of(s, item_at(s, entry, 0), 0)):
            return 0
        if item_at(s, entry, 1).tag != CELL_NONE:
            push(s, item_at(s, entry, 0).bits)
            push(s, node_of(s, item_at(s, entry, 1), 0))
    pairs = <Pair*>(s.stack.data + base)
    sort_distinct(s, pairs, (s.stack.size - base) // 2, rule_position(s))
    return make_popped(s, ATTR_dictionary, base)


cdef Id expression_in(State* s, Cell x) noexcept nogil:
    """An affine expression, or a number as one."""
    return x.bits if is_affine_kind(kind_in(s, x)) else make_constant(s, number_of(s, x))


cdef Id build_map(State* s, i64 dimensions, i64 symbols, Cell results) noexcept nogil:
    if not (0 <= dimensions <= MAX_AFFINE_IDENTIFIERS and 0 <= symbols <= MAX_AFFINE_IDENTIFIERS):
        return 0
    base = s.stack.size
    length = list_length(s, results)
    for i in range(length if has_room(s, length) else 0):
        expression = expression_in(s, item_at(s, results, i))
        facts = facts_of(s, expression)
        if facts.dimensions > dimensions or facts.symbols > symbols:
            return 0
        push(s, expression)
    return make_affine(s, dimensions, symbols, make_popped(s, ATTR_array, base), 0)


cdef Cell calculate_affine(State* s, u32 operator, Cell x, Cell y) noexcept nogil:
    cdef Id left = expression_in(s, x)
    cdef Id right = expression_in(s, y)
    cdef u32 kind = ATTR_affine_add
    if operator == OPERATOR_subtract:
        right = negated(s, right)
    elif operator == OPERATOR_multiply:
        kind = ATTR_affine_mul
    elif operator == OPERATOR_divide:
        kind = ATTR_affine_floordiv
    elif operator == OPERATOR_modulo:
        kind = ATTR_affine_mod
    elif operator != OPERATOR_add:
        return rule_fault(s, "it computes with the bits of an affine expression")
    if kind != ATTR_affine_add and not is_symbolic(s, right):
        if kind != ATTR_affine_mul or not is_symbolic(s, left):
            return rule_fault(s, "it builds an expression that is not affine")
    return cell(CELL_NODE, checked_affine(s, kind, left, right, rule_position(s)))
