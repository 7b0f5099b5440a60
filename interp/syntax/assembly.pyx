# Putting what a format has read together, and giving it to the operation or the type.

cdef void run_assembly(
    State* s, Frame* frame, const u32* pc, u32 pool, Parsing* parsing
) noexcept nogil:
    cdef u32 opcode = pc[0]
    cdef Id item
    if opcode == DO_emit_segments:
        item = make_popped_data(s, ATTR_dense_array, s.i32, s.stack.size - pc[2])
        add_attribute(s, constant_at(s, pool, pc[1]), item)
        return
    slot = slot_at(s, frame, pc[1])
    if opcode == DO_emit_parameter:
        item = first_item(s, slot) or constant_at(s, pool, pc[3])
        if not item:
            expected_with(s, "expected the parameter '{text}'", constant_at(s, pool, pc[2]))
        push(s, item)
    elif opcode == DO_emit_regions:
        for i in range(slot.count):
            attach_region(s, frame, type_at(s, slot.start + i).type)
        if slot.count == 0 and pc[2] == ARITY_single:
            attach_region(s, frame, add_region(s, frame.op))
    elif opcode == DO_set_body:
        set_slot(s, frame, pc[1], build_body(s, frame, pop(s)))
    elif opcode == DO_set_types:
        item = as_type_list(s, pop(s), pc[2])
        if not is_type_list(s, item):
            cannot_infer(s, frame)
        add_types_of(s, item)
        fill_slot(s, frame, pc[1], s.types.size - count_of(s, item), s.types.size)
    elif opcode == DO_type_operands:
        type_operands(s, frame, slot, pop(s))
    elif opcode == DO_emit_entries:
        item = pop(s)
        if not item:
            fail_at(s, start_of(s, frame), "expected a dictionary of attributes")
        add_properties(s, frame, item, 0)
    elif opcode == DO_check_count:
        item = pop(s)
        if kind_of(s, item) != ATTR_integer or number_in(s, item, 0) != slot.count:
            fail_with(s, s.p, "expected {m} items in the list before this, but got {n}",
                      number_in(s, item, 0) if kind_of(s, item) == ATTR_integer else 0, slot.count)
    elif opcode == DO_give_types:
        give_types(s, frame, slot, slot_at(s, frame, pc[2]))
    elif opcode == DO_split:
        split(slot, slot_at(s, frame, pc[2]), pc[3])
    elif not slot.count:
        pack_slot(s, frame, pc, pool)


cdef inline void collect(State* s, Slot source, Slot* target) noexcept nogil:
    for i in range(source.count):
        add_type(s, 0, source.start + i, target.last_piece)
        target.last_piece = s.types.size - 1
        target.piece_count += 1


cdef void gather(State* s, Slot* slot, bint of_operands) noexcept nogil:
    cdef u64 i
    piece = slot.last_piece
    slot.count = slot.piece_count
    if of_operands:
        slot.start = s.uses.size
        extend(s, &s.uses, slot.count, sizeof(Use))
    else:
        slot.start = s.types.size
        extend(s, &s.types, slot.count, sizeof(Spelled))
    for i in reversed(range(slot.count)):
        place = type_at(s, piece).start
        piece = type_at(s, piece).size
        if of_operands:
            use_at(s, slot.start + i)[0] = use_at(s, place)[0]
        else:
            type_at(s, slot.start + i)[0] = type_at(s, place)[0]


cdef inline void split(Slot* source, Slot* target, u32 leave) noexcept nogil:
    target.start = source.start
    target.count = source.count - min(source.count, leave - 1) if leave else min(source.count, 1u)
    source.start += target.count
    source.count -= target.count


cdef Spelled* slot_item(State* s, Slot* slot, u32 index) noexcept nogil:
    """NULL if there is none. While a list is being read, its items are still in pieces."""
    if slot.piece_count <= slot.count:
        return type_at(s, slot.start + index) if index < slot.count else NULL
    if index >= slot.piece_count:
        return NULL
    piece = slot.last_piece
    for _ in range(slot.piece_count - 1 - index):
        piece = type_at(s, piece).size
    return type_at(s, type_at(s, piece).start)


cdef u32 push_items(State* s, Slot* slot) noexcept nogil:
    """Returns where they start on the stack."""
    base = s.stack.size
    for i in range(slot.count):
        push(s, type_at(s, slot.start + i).type)
    return base


cdef void pack_slot(State* s, Frame* frame, const u32* pc, u32 pool) noexcept nogil:
    cdef Slot items = slot_at(s, frame, pc[2])[0]
    form = constant_at(s, pool, pc[3])
    packed = pack(s, push_items(s, &items), form, constant_at(s, pool, pc[4]))
    if packed:
        set_slot(s, frame, pc[1], packed)
    elif items.count and kind_of(s, form) != ATTR_array and not pack_drops(s, &items, pc, pool):
        fail_at(s, start_of(s, frame), "expected a list of numbers that have one type")


cdef inline bint pack_drops(State* s, Slot* items, const u32* pc, u32 pool) noexcept nogil:
    for i in range(items.count):
        if type_at(s, items.start + i).type != constant_at(s, pool, pc[4]):
            return False
    return True


cdef inline void set_item(
    State* s, Frame* frame, u32 slot, Id item, bint must_be_type, bint may_lack
) noexcept nogil:
    if not item and may_lack:
        fill_slot(s, frame, slot, 0, 0)
        return
    if not item or (must_be_type and not is_type(s, item)):
        cannot_infer(s, frame)
    set_slot(s, frame, slot, item)
    # An inferred type that was also written lends its text to the uses of the result.
    last = type_at(s, s.types.size - 1)
    if must_be_type and s.types.size - 1 > frame.types and last[-1].type == item:
        last[0] = last[-1]


cdef void cannot_infer(State* s, Frame* frame) noexcept nogil:
    if not frame.op:
        fail_at(s, s.p, "the parameters before this do not make a valid type or attribute")
    fail_at(s, start_of(s, frame),
            "'{token}' op has an invalid kind of type or attribute, which gives it no result type")


cdef inline void check_type_count(State* s, Frame* frame, u32 values, u32 types) noexcept nogil:
    if types != values:
        fail_with(s, start_of(s, frame), "number of operands and types do not match: "
                  "got {m} operands and {n} types", values, types)


cdef inline void give_types(State* s, Frame* frame, Slot* values, Slot* types) noexcept nogil:
    check_type_count(s, frame, values.count, types.count)
    for i in range(values.count):
        use_at(s, values.start + i).type = type_at(s, types.start + i).type


cdef Id as_type_list(State* s, Id types, bint may_lack) noexcept nogil:
    """An optional group has one type or nothing."""
    if not may_lack or kind_of(s, types) == ATTR_array:
        return types
    return make(s, ATTR_array, &types, types != 0, NULL, 0)


cdef void type_operands(State* s, Frame* frame, Slot* values, Id types) noexcept nogil:
    cdef bint is_list = kind_of(s, types) == ATTR_array
    if types and not (is_type_list(s, types) if is_list else is_type(s, types)):
        cannot_infer(s, frame)
    if is_list:
        check_type_count(s, frame, values.count, count_of(s, types))
    for i in range(values.count):
        use_at(s, values.start + i).type = child_of(s, types, i) if is_list else types


cdef inline void emit_operands(State* s, Frame* frame, const u32* pc) noexcept nogil:
    """An operand whose type is not written takes its value's, which the verifier then checks."""
    values = slot_at(s, frame, pc[1])
    types = slot_at(s, frame, pc[2])
    if types.count or not pc[3]:
        give_types(s, frame, values, types)
    for i in range(values.count):
        add_operand(s, use_at(s, values.start + i))


cdef inline void emit_results(State* s, Slot* slot) noexcept nogil:
    for i in range(slot.count):
        known = type_at(s, slot.start + i)[0]
        add_type(s, known.type, known.start, known.size)


cdef inline void emit_successors(State* s, Frame* frame, Slot* slot) noexcept nogil:
    for i in range(slot.count):
        add_successor(s, frame, type_at(s, slot.start + i).type)
