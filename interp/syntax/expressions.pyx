# What formats compute, in the same way to parse and to print: types, and lists as attributes.
#
# A 0 on the stack is something that could not be found, and spreads until it is needed.

cdef inline Id constant_at(State* s, u32 pool, u32 index) noexcept nogil:
    return s.constants.data[pool + index] if index else 0


cdef void compute(State* s, const u32* pc, u32 pool, u32 position) noexcept nogil:
    """What is built gets verified at the position, unless that is UNNAMED."""
    cdef u32 opcode = pc[0]
    if opcode == DO_push_constant:
        push(s, constant_at(s, pool, pc[1]))
        return
    if opcode == DO_build:
        push(s, build(s, constant_at(s, pool, pc[1]), s.stack.size - pc[2], position))
        return
    top = pop(s)
    if opcode == DO_pick_parameter:
        kind = constant_at(s, pool, pc[1]) if pc[2] < count_of(s, top) else UNNAMED
        push(s, child_of(s, top, pc[2]) if kind_of(s, top) == kind else 0)
    elif opcode == DO_pick_part:
        push(s, part_of(s, top, pc[1]))
    elif opcode == DO_pick_kind:
        push(s, top if kind_of(s, top) == constant_at(s, pool, pc[1]) else 0)
    elif opcode == DO_convert:
        push(s, converted(s, top, constant_at(s, pool, pc[1])))
    elif opcode == DO_build_shaped:
        push(s, build_shaped(s, pop(s), top))


cdef Id build(State* s, u32 kind, u32 base, u32 position) noexcept nogil:
    cdef Id result = 0
    cdef bint complete = True
    for i in range(base, s.stack.size):
        complete &= s.stack.data[i] != 0
    if complete and kind < FIRST_DIALECT_KIND:
        result = build_builtin(s, kind, base)
    elif complete and definition_at(s, described(s, kind)).flags & DEFINED:
        result = make_popped(s, kind, base)
        if position != UNNAMED and not node_at(s, result).checked:
            check_parameters(s, result, position)
    s.stack.size = base
    return result


cdef Id build_shaped(State* s, Id shape, Id element) noexcept nogil:
    if shape == simple(s, TYPE_none):
        return element
    if is_shaped_kind(kind_of(s, shape)) and may_hold(s, kind_of(s, shape), element):
        return with_element(s, shape, element)
    return 0


cdef Id make_dictionary(State* s, u32 base, u32 position) noexcept nogil:
    """Of the entries that it takes off `pairs`."""
    pairs = <Pair*>s.pairs.data + base
    cdef u32 count = s.pairs.size - base
    sort_distinct(s, pairs, count, position)
    s.pairs.size = base
    return make(s, ATTR_dictionary, <Id*>pairs, 2 * count, NULL, 0)


cdef Id dictionary_of(State* s, Vector* source, u32 start, u32 count, u32 position) noexcept nogil:
    base = s.pairs.size
    for i in range(start, start + count):
        pair = (<Pair*>source.data)[i]
        append_pair(s, &s.pairs, pair.key, pair.value)
    return make_dictionary(s, base, position)


cdef Id converted(State* s, Id value, Id form) noexcept nogil:
    """Rules compute with i64. What is not such a number, or a list of them, stays as it is."""
    cdef u32 kind = kind_of(s, form)
    base = s.stack.size
    if kind == ATTR_dense_array and kind_of(s, value) == ATTR_array:
        for i in range(count_of(s, value)):
            push(s, converted(s, child_of(s, value, i), child_of(s, form, 0)))
        return pack(s, base, form, 0)
    if kind_of(s, value) != ATTR_integer or child_of(s, value, 0) != s.i64:
        return value
    if not is_scalar_kind(kind) or is_float_kind(kind):
        return value
    load_limbs(s, data_of(s, value), 8, 64, True)
    s.elements.size = 0
    append_integer(s, &s.elements, form)
    return number_from(s, form, <Text>s.elements.data)


cdef void repeat_top(State* s, u32 count, bint as_list) noexcept nogil:
    top = pop(s)
    base = s.stack.size
    if not (as_list and top):
        push(s, top if count else 0)
        return
    for _ in range(count):
        push(s, top)
    push(s, make_popped(s, ATTR_array, base))


cdef inline u64 place_in_order(State* s, Id order, u32 index) noexcept nogil:
    """Those past its end keep their places."""
    if kind_of(s, order) != ATTR_array or index >= count_of(s, order):
        return index
    place = child_of(s, order, index)
    return number_in(s, place, 0) if kind_of(s, place) == ATTR_integer else -1


cdef bint is_order(State* s, Id order, u32 limit) noexcept nogil:
    """Whether it is a permutation of no more than that many places."""
    if kind_of(s, order) != ATTR_array or count_of(s, order) > limit:
        return False
    clear_map(&s.syntax.keys)
    for i in range(count_of(s, order)):
        if place_in_order(s, order, i) >= count_of(s, order):
            return False
        map_slot(s, &s.syntax.keys, place_in_order(s, order, i) + 1)[0] = True
    return s.syntax.keys.size == count_of(s, order)


cdef inline u64 memo_key(State* s, u32 definition, u32 count) noexcept nogil:
    """For the inputs on the stack."""
    inputs = s.stack.data + s.stack.size - count
    if count == 1:
        return joined(definition, inputs[0])
    return joined(definition, make_text(s, ATTR_string, inputs, 4 * count))


cdef bint apply_rule(State* s, u32 rule, u32 count, u32 position) noexcept nogil:
    """Replace the inputs by the value, or by nothing. Returns False if the rule fails."""
    cdef u32 base = s.stack.size - count
    key = memo_key(s, rule, count)
    cdef Id known = map_get(s, &s.syntax.results, key)
    if not known:
        known = inferred_by(s, rule, base)
        if not known:
            push(s, 0)
            return False
        if s.rules.result.tag == CELL_NONE:
            known = UNNAMED
        elif position != UNNAMED:
            check_node(s, known, position)
        map_slot(s, &s.syntax.results, key)[0] = known
    s.stack.size = base
    push(s, known if known != UNNAMED else 0)
    return True


cdef bint ask_for_types(State* s, u32 definition, u32 count, u32 position) noexcept nogil:
    """Replace the inputs by what a plugin infers. Returns False if there is no plugin."""
    cdef u32 base = s.stack.size - count
    for i in range(base, s.stack.size):
        s.stack.data[i] = s.stack.data[i] or simple(s, ATTR_unit)
    inputs = make_popped(s, ATTR_array, base)
    cdef Id known = map_get(s, &s.syntax.results, joined(definition, inputs))
    if not known:
        known = call_inference(s, definition, inputs)
        if known and position != UNNAMED:
            check_node(s, known, position)
        map_slot(s, &s.syntax.results, joined(definition, inputs))[0] = known
    push(s, known)
    return known


cdef inline bint is_numeric(State* s, Id node) noexcept nogil:
    return kind_of(s, node) == ATTR_integer or kind_of(s, node) == ATTR_float


cdef void load_limbs(State* s, Text data, u32 size, u32 width, bint is_signed) noexcept nogil:
    """Put a stored number of this many bits in `limbs`, extended to whole words and a sign."""
    cdef u32 words = size // 8 * 2 + 2
    cdef bint negative = is_signed and width and data[(width - 1) // 8] >> (width - 1) % 8 & 1
    s.limbs.size = 0
    room = <Text>extend(s, &s.limbs, words, 4)
    memset(room, 0xFF if negative else 0, 4 * <size_t>words)
    memcpy(room, data, size)
    if negative and width % 8:
        room[size - 1] |= 0xFF << width % 8


cdef Id number_from(State* s, Id type_, Text data) noexcept nogil:
    """The attribute for an element as dense attributes store it."""
    cdef u32 size = bytes_of(s, type_)
    cdef bint is_signed = type_ != s.i1 and signedness_of(s, type_) != UNSIGNED
    if is_float_kind(kind_of(s, type_)):
        load_limbs(s, data, size, 0, False)
        return make(s, ATTR_float, &type_, 1, s.limbs.data, size)
    load_limbs(s, data, size, width_of(s, type_), is_signed)
    while s.limbs.size > 2:
        top = s.limbs.data + s.limbs.size - 2
        if <i64>load64(top) != <int32_t>top[-1] >> 31:
            break
        s.limbs.size -= 2
    return make(s, ATTR_integer, &type_, 1, s.limbs.data, 4 * s.limbs.size)


cdef Id pack(State* s, u32 base, Id form, Id filler) noexcept nogil:
    """The popped items as an attribute of the form's kind. 0 if all are filler, or do not fit."""
    cdef i64 count = s.stack.size - base
    cdef bint is_absent = filler != 0
    for i in range(base, s.stack.size):
        is_absent &= s.stack.data[i] == filler
    if kind_of(s, form) == ATTR_array and not is_absent:
        return make_popped(s, ATTR_array, base)
    s.stack.size = base
    cdef bint is_array = kind_of(s, form) == ATTR_dense_array
    if is_absent or not (is_array or (count and is_numeric(s, s.stack.data[base]))):
        return 0
    cdef Id type_ = child_of(s, form if is_array else s.stack.data[base], 0)
    s.elements.size = 0
    for i in range(base, base + count):
        item = s.stack.data[i]
        if not is_numeric(s, item) or child_of(s, item, 0) != type_:
            return 0
        load_limbs(s, data_of(s, item), size_of(s, item), 8 * size_of(s, item), True)
        append_integer(s, &s.elements, type_)
    if is_array:
        return make(s, ATTR_dense_array, &type_, 1, s.elements.data, s.elements.size)
    return make_elements(s, make(s, TYPE_vector, &type_, 1, &count, 8), 0)
