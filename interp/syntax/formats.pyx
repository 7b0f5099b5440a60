# The syntax machine, which reads custom syntax by running a compiled assembly format.
#
# A format first reads into slots, and then emits the operation's parts in their defined order.
# Regions and types recurse through `run_format`, so its own frame is kept small.

cdef struct Emitted:
    u32 operands  # Where they start in `State.operands`.
    u32 results  # Where their types start in `State.types`.


cdef inline Slot* slot_at(State* s, Frame* frame, u32 index) noexcept nogil:
    return <Slot*>s.slots.data + frame.slots + index


cdef inline void fill_slot(State* s, Frame* frame, u32 index, u32 start, u32 end) noexcept nogil:
    slot = slot_at(s, frame, index)
    slot.start = start
    slot.count = end - start


cdef inline void type_slot(State* s, Frame* frame, u32 index, u32 start, u32 end) noexcept nogil:
    slot = slot_at(s, frame, index)
    slot.types = start
    slot.type_count = end - start
    slot.has_types = True


cdef inline u32 likely_use(State* s, Frame* frame, u32 index) noexcept nogil:
    slot = slot_at(s, frame, index)
    return slot.start if slot.count else frame.uses


cdef inline u32 parse_custom(State* s, Frame* frame, u32* operands) noexcept nogil:
    """Returns where the result types start."""
    cdef Emitted emitted
    outer = s.default_dialect
    s.default_dialect = definition_at(s, frame.definition).default_dialect
    run_format(s, frame, &emitted)
    s.default_dialect = outer
    operands[0] = emitted.operands
    return emitted.results


cdef Id parse_formatted_parameters(State* s, u32 kind) noexcept nogil:
    cdef Frame frame
    cdef Emitted unused
    begin_frame(s, &frame, kind)
    run_format(s, &frame, &unused)
    for i in range(frame.stack, s.stack.size):
        if not s.stack.data[i]:
            expected(s, "expected a further parameter")
    if definition_at(s, kind).flags & OPEN_ENDED:
        s.open_end = s.token_end
    result = make_popped(s, kind, frame.stack)
    end_frame(s, &frame)
    return result


cdef void run_format(State* s, Frame* frame, Emitted* emitted) noexcept nogil:
    cdef u32 opcode
    cdef Code code = syntax_of(s, frame.definition)
    cdef const u32* pc = code.words
    memset(extend(s, &s.slots, code.registers, sizeof(Slot)), 0, code.registers * sizeof(Slot))
    while True:
        opcode = pc[0]
        if opcode == OP_done:
            return
        elif opcode == OP_goto:
            pc = code.words + pc[1]
        elif opcode == OP_unless_char:
            pc = pc + SIZE_unless_char if s.p[0] == pc[1] else code.words + pc[2]
        elif opcode == OP_unless_text:
            found = at_string(s, s.constants.data[code.constants + pc[1]])
            pc = pc + SIZE_unless_text if found else code.words + pc[2]
        elif opcode == OP_unless_start:
            pc = pc + SIZE_unless_start if at_start(s, pc[1]) else code.words + pc[2]
        elif opcode == OP_keep_if_present:
            if s.stack.data[s.stack.size - 1]:
                pc = code.words + pc[1]
            else:
                pop(s)
                pc += SIZE_keep_if_present
        elif opcode == OP_expect_char:
            expect(s, pc[1])
            pc += SIZE_expect_char
        elif opcode == OP_read_operands:
            read_operands(s, frame, pc[1], pc[2])
            pc += SIZE_read_operands
        elif opcode == OP_read_types:
            read_types(s, frame, pc[1], pc[2])
            pc += SIZE_read_types
        elif opcode == OP_read_regions:
            read_regions(s, frame, pc[1], pc[2])
            pc += SIZE_read_regions
        elif opcode == OP_read_region_cases:
            read_region_cases(s, frame, pc[1])
            pc += SIZE_read_region_cases
        elif opcode == OP_read_optional_block:
            read_optional_block(s, frame, pc[1])
            pc += SIZE_read_optional_block
        elif opcode == OP_read_dictionary:
            read_dictionary(s, frame, pc[1])
            pc += SIZE_read_dictionary
        elif opcode == OP_read_attribute:
            push(s, parse_attribute(s))
            pc += SIZE_read_attribute
        elif opcode == OP_read_stripped:
            push(s, read_stripped(s, s.constants.data[code.constants + pc[1]]))
            pc += SIZE_read_stripped
        elif opcode == OP_read_own_type:
            push(s, read_own_type(s, frame))
            pc += SIZE_read_own_type
        else:
            pc += run_other(s, frame, pc, code.constants, emitted)


cdef inline u32 run_other(
    State* s, Frame* frame, const u32* pc, u32 pool, Emitted* emitted
) noexcept nogil:
    """This and the next three run one instruction, and return its size."""
    if pc[0] >= OP_emit_segments:
        return run_emission(s, frame, pc, pool, emitted)
    if pc[0] >= OP_push_constant:
        return run_inference(s, frame, pc, pool)
    return run_reading(s, frame, pc, pool)


cdef u32 run_reading(State* s, Frame* frame, const u32* pc, u32 pool) noexcept nogil:
    cdef u32 opcode = pc[0]
    if opcode == OP_expect_text:
        text = s.constants.data[pool + pc[1]]
        if not at_string(s, text):
            expected_with(s, "expected '{text}'", text)
        advance(s, s.p + size_of(s, text))
        return SIZE_expect_text
    elif opcode == OP_mark_clause:
        if slot_at(s, frame, pc[1]).count:
            fail_at(s, s.p, "`{token}` clause can appear at most once")
        slot_at(s, frame, pc[1]).count = 1
        return SIZE_mark_clause
    elif opcode == OP_read_function_type:
        read_function_type(s, frame, pc[1], pc[2])
        return SIZE_read_function_type
    elif opcode == OP_read_arrow_types:
        start = s.types.size
        if accept_arrow(s):
            parse_result_types(s, frame.uses)
        type_slot(s, frame, pc[1], start, s.types.size)
        return SIZE_read_arrow_types
    elif opcode == OP_read_successors:
        read_successors(s, frame, pc[1], pc[2])
        return SIZE_read_successors
    elif opcode == OP_read_number:
        push(s, read_number(s, s.constants.data[pool + pc[1]]))
        return SIZE_read_number
    elif opcode == OP_read_string:
        push(s, parse_attribute(s) if s.p[0] == c'#' else parse_quoted(s, ATTR_string))
        return SIZE_read_string
    elif opcode == OP_read_symbol_name:
        push(s, parse_symbol_name(s))
        return SIZE_read_symbol_name
    elif opcode == OP_read_enum:
        push(s, read_keyword_value(s, pool + pc[1], pc[2]))
        return SIZE_read_enum
    elif opcode == OP_read_flags:
        push(s, read_flags(s, pool + pc[1], pc[2], pc[3]))
        return SIZE_read_flags
    elif opcode == OP_read_dense_array:
        element = s.constants.data[pool + pc[1]]
        push(s, parse_dense_array_values(s, element, opens(s, c'[', c']'), c']'))
        return SIZE_read_dense_array
    return run_directive(s, frame, pc)


cdef u32 run_inference(State* s, Frame* frame, const u32* pc, u32 pool) noexcept nogil:
    """A 0 on the stack is something that could not be found, and spreads until it is needed."""
    cdef u32 opcode = pc[0]
    cdef Id top
    if opcode == OP_push_constant:
        push(s, s.constants.data[pool + pc[1]])
        return SIZE_push_constant
    elif opcode == OP_push_attribute:
        pairs = <Pair*>s.pairs.data + frame.pairs
        push(s, find_pair(pairs, s.pairs.size - frame.pairs, s.constants.data[pool + pc[1]]))
        return SIZE_push_attribute
    elif opcode == OP_push_type:
        slot = slot_at(s, frame, pc[1])
        push(s, type_at(s, slot.types).type if slot.type_count else 0)
        return SIZE_push_type
    elif opcode == OP_push_types:
        base = s.stack.size
        slot = slot_at(s, frame, pc[1])
        for i in range(slot.type_count):
            push(s, type_at(s, slot.types + i).type)
        push(s, make_popped(s, ATTR_array, base))
        return SIZE_push_types
    elif opcode == OP_build:
        push(s, build(s, frame, s.constants.data[pool + pc[1]], s.stack.size - pc[2]))
        return SIZE_build

    top = pop(s)
    if opcode == OP_set_attribute:
        if top:
            append_pair(s, &s.pairs, s.constants.data[pool + pc[1]], top)
        return SIZE_set_attribute
    elif opcode == OP_set_type:
        if not is_type(s, top):
            cannot_infer(s, frame)
        add_type(s, top, 0, 0)
        keep_spelling(s, frame)
        type_slot(s, frame, pc[1], s.types.size - 1, s.types.size)
        return SIZE_set_type
    elif opcode == OP_set_types:
        if not is_type_list(s, top):
            cannot_infer(s, frame)
        add_types_of(s, top)
        type_slot(s, frame, pc[1], s.types.size - count_of(s, top), s.types.size)
        return SIZE_set_types
    elif opcode == OP_pick_parameter:
        kind = s.constants.data[pool + pc[1]] if pc[2] < count_of(s, top) else UNNAMED
        push(s, child_of(s, top, pc[2]) if kind_of(s, top) == kind else 0)
        return SIZE_pick_parameter
    elif opcode == OP_pick_part:
        push(s, part_of(s, top, pc[1]))
        return SIZE_pick_part
    elif opcode == OP_build_shaped:
        push(s, build_shaped(s, pop(s), top))
        return SIZE_build_shaped
    elif opcode == OP_make_variadicities:
        push(s, make_variadicities(s, top, pc[1]))
        return SIZE_make_variadicities
    return SIZE_drop


cdef inline u32 run_emission(
    State* s, Frame* frame, const u32* pc, u32 pool, Emitted* emitted
) noexcept nogil:
    cdef u32 opcode = pc[0]
    cdef Slot* slot
    if opcode == OP_emit_segments:
        base = s.stack.size
        for i in range(pc[3]):
            slot = slot_at(s, frame, pc[2] + i)
            push(s, slot.type_count if pc[4] else slot.count)
        sizes = make_popped_data(s, ATTR_dense_array, s.i32, base)
        append_pair(s, &s.pairs, s.constants.data[pool + pc[1]], sizes)
        return SIZE_emit_segments
    elif opcode == OP_start_emitting:
        emitted.operands = s.operands.size
        emitted.results = s.types.size
        return SIZE_start_emitting

    slot = slot_at(s, frame, pc[1])
    if opcode == OP_emit_operands:
        give_types(s, frame, slot, slot, 0, slot.count)
        for i in range(slot.count):
            add_operand(s, use_at(s, slot.start + i))
        return SIZE_emit_operands
    elif opcode == OP_share_types:
        share_types(s, frame, slot, pc[1])
        return SIZE_share_types
    elif opcode == OP_emit_results:
        for i in range(slot.type_count):
            known = type_at(s, slot.types + i)[0]
            add_type(s, known.type, known.start, known.size)
        return SIZE_emit_results
    for i in range(slot.count):
        push(s, s.stack.data[slot.start + i])
    if opcode == OP_emit_successors:
        frame.successor_count += slot.count
        return SIZE_emit_successors
    frame.region_count += slot.count
    if slot.count == 0 and pc[2] == ARITY_single:
        push(s, add_region(s, frame.op))
        frame.region_count += 1
    return SIZE_emit_regions


cdef inline Text start_of(State* s, Frame* frame) noexcept nogil:
    return s.text + op_at(s, frame.op).position if frame.op else s.p


cdef inline void give_types(
    State* s, Frame* frame, Slot* values, Slot* types, u32 skip, u32 total
) noexcept nogil:
    """An operand whose type is not written takes its value's, which the verifier then checks."""
    if not types.has_types:
        return
    if types.type_count != total:
        fail_with(s, start_of(s, frame), "number of operands and types do not match: "
                  "got {m} operands and {n} types", total, types.type_count)
    for i in range(values.count):
        use_at(s, values.start + i).type = type_at(s, types.types + skip + i).type


cdef void share_types(State* s, Frame* frame, Slot* types, u32 groups) noexcept nogil:
    """Spread `type(operands)` over the slots before its own."""
    cdef u32 total = 0
    cdef u32 skip = 0
    for i in range(groups):
        total += slot_at(s, frame, i).count
    for i in range(groups):
        give_types(s, frame, slot_at(s, frame, i), types, skip, total)
        skip += slot_at(s, frame, i).count


cdef inline void keep_spelling(State* s, Frame* frame) noexcept nogil:
    """An inferred type that was also written lends its text to the uses of the result."""
    last = type_at(s, s.types.size - 1)
    if s.types.size - 1 > frame.types and last[-1].type == last.type:
        last[0] = last[-1]


cdef void cannot_infer(State* s, Frame* frame) noexcept nogil:
    fail_at(s, start_of(s, frame),
            "'{token}' op has an invalid kind of type or attribute, which gives it no result type")


cdef Id build(State* s, Frame* frame, u32 kind, u32 base) noexcept nogil:
    cdef Id result = 0
    cdef bint complete = True
    for i in range(base, s.stack.size):
        complete &= s.stack.data[i] != 0
    if complete and kind < FIRST_DIALECT_KIND:
        result = build_builtin(s, kind, base)
    elif complete and definition_at(s, described(s, kind)).flags & DEFINED:
        result = make_popped(s, kind, base)
        if not node_at(s, result).checked:
            check_parameters(s, result, offset_of(s, start_of(s, frame)))
    s.stack.size = base
    return result


cdef Id build_shaped(State* s, Id shape, Id element) noexcept nogil:
    if shape == simple(s, TYPE_none):
        return element
    if is_shaped_kind(kind_of(s, shape)) and may_hold(s, kind_of(s, shape), element):
        return with_element(s, shape, element)
    return 0


cdef inline bint at_string(State* s, Id text) noexcept nogil:
    return at_text(s, data_of(s, text), size_of(s, text))


cdef bint at_start(State* s, u32 what) noexcept nogil:
    if what == START_attribute:
        return at_attribute(s)
    return at_type(s) if what == START_type else at_number(s)


cdef inline void read_operands(State* s, Frame* frame, u32 slot, u32 arity) noexcept nogil:
    start = s.uses.size
    if arity == ARITY_variadic:
        parse_uses(s)
    elif arity == ARITY_single or s.p[0] == c'%':
        parse_use(s)
    fill_slot(s, frame, slot, start, s.uses.size)


cdef void read_types(State* s, Frame* frame, u32 slot, u32 arity) noexcept nogil:
    start = s.types.size
    cdef u32 likely = likely_use(s, frame, slot)
    cdef u32 values = slot_at(s, frame, slot).count
    if arity == ARITY_single or values or at_type(s):
        parse_spelled(s, likely)
        # A comma after as many types as values belongs to what follows.
        while arity == ARITY_variadic and s.p[0] == c',' and s.types.size - start != values:
            advance(s, s.p + 1)
            parse_spelled(s, likely + s.types.size - start)
    type_slot(s, frame, slot, start, s.types.size)


cdef void read_function_type(State* s, Frame* frame, u32 inputs, u32 results) noexcept nogil:
    start = s.types.size
    middle = parse_signature(s, likely_use(s, frame, inputs), frame.uses)
    type_slot(s, frame, inputs, start, middle)
    type_slot(s, frame, results, middle, s.types.size)


cdef inline void read_regions(State* s, Frame* frame, u32 slot, u32 arity) noexcept nogil:
    start = s.stack.size
    if arity == ARITY_single or s.p[0] == c'{':
        push(s, parse_region(s, frame, True))
        while arity == ARITY_variadic and accept(s, c','):
            push(s, parse_region(s, frame, True))
    fill_slot(s, frame, slot, start, s.stack.size)


cdef void read_successors(State* s, Frame* frame, u32 slot, u32 arity) noexcept nogil:
    start = s.stack.size
    if arity == ARITY_single or s.p[0] == c'^':
        push(s, parse_block_name(s))
        while arity == ARITY_variadic and accept(s, c','):
            push(s, parse_block_name(s))
    fill_slot(s, frame, slot, start, s.stack.size)


cdef inline void read_dictionary(State* s, Frame* frame, u32 style) noexcept nogil:
    if style == DICTIONARY_properties:
        if accept(s, c'<'):
            parse_properties(s, frame)
    elif accept_word(s, "attributes") if style == DICTIONARY_keyword else at_dictionary(s):
        parse_entries(s)


cdef inline bint at_dictionary(State* s) noexcept nogil:
    return s.p[0] == c'{' and not has_prefix(s.p, "{-#")


cdef Id read_number(State* s, Id type_) noexcept nogil:
    return parse_number(s, type_) if at_number(s) else parse_attribute(s)


cdef Id read_keyword_value(State* s, u32 start, u32 count) noexcept nogil:
    """The constants from `start` on are keywords and their values in turn."""
    place = s.p
    keyword = parse_keyword_or_string(s, "expected a keyword")
    value = find_pair(<Pair*>(s.constants.data + start), count // 2, keyword)
    if not value:
        base = s.stack.size
        for i in range(count // 2):
            push(s, s.constants.data[start + 2 * i])
        fail_with(s, place, "expected one of {choices}, but got '{text}'{nearest}", keyword,
                  make_popped(s, ATTR_array, base))
    return value


cdef Id read_flags(State* s, u32 start, u32 count, bint owns_comma) noexcept nogil:
    cdef i64 bits = 0
    while True:
        mask = read_keyword_value(s, start, count)
        bits |= number_in(s, mask, 0)
        if not (owns_comma and s.p[0] == c',') and not at_flag_separator(s, start, count):
            return make_integer(s, child_of(s, mask, 0), bits)
        advance(s, s.p + 1)


cdef bint at_flag_separator(State* s, u32 start, u32 count) noexcept nogil:
    """A comma that no flag follows is left for what comes next."""
    if s.p[0] != c',':
        return s.p[0] == c'|'
    word = skip_blanks(s, s.p + 1)
    keyword = make_text(s, ATTR_string, word, word_size(word))
    return find_pair(<Pair*>(s.constants.data + start), count // 2, keyword)


cdef Id read_stripped(State* s, u32 kind) noexcept nogil:
    if s.p[0] == c'#' or s.p[0] == c'!':
        return parse_attribute(s)
    if not definition_at(s, described(s, kind)).flags & DEFINED:
        fail_with(s, s.p, "'{text}' is not defined", definition_at(s, kind).name, 0)
    descend(s)
    result = parse_body(s, kind, True, s.p)
    s.depth -= 1
    return result
