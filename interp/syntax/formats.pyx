# Reading custom syntax by running a compiled format.
#
# A format first reads into slots, and then emits the operation's parts in their defined order.
# Regions and types recurse through `run_format`, so its own frame is kept small.
#
# A slot's items stand together: operands in `State.uses`, and all else in `State.types`. Where a
# list reads several variables in turn, each item first gets a piece, which is an entry of
# `State.types` with its place and the piece before it. They are put together when the list ends.

cdef struct Parsing:
    u32 operands  # Where they start in `State.operands`.
    u32 results  # Where their types start in `State.types`.
    Body body
    Text resume  # Where the text goes on, while a format without a body is shown none of it.


# The instructions that often follow the last token of a format, and never look at the text.
cdef bint[256] IGNORES_TEXT
for _opcode in (
    DO_done, DO_goto, DO_if_read, DO_keep_if_present, DO_push_constant, DO_push_items,
    DO_push_item, DO_run_rule, DO_set_item, DO_gather, DO_pack, DO_emit_parameter,
    DO_start_emitting, DO_clear,
):
    IGNORES_TEXT[_opcode] = True


cdef inline Slot* slot_at(State* s, Frame* frame, u32 index) noexcept nogil:
    return <Slot*>s.slots.data + frame.slots + index


cdef inline void fill_slot(State* s, Frame* frame, u32 index, u32 start, u32 end) noexcept nogil:
    slot = slot_at(s, frame, index)
    slot.start = start
    slot.count = end - start


cdef inline void set_slot(State* s, Frame* frame, u32 index, u32 item) noexcept nogil:
    add_type(s, item, 0, 0)
    fill_slot(s, frame, index, s.types.size - 1, s.types.size)


cdef inline Id first_item(State* s, Slot* slot) noexcept nogil:
    return type_at(s, slot.start).type if slot.count else 0


cdef inline u32 likely_use(State* s, Frame* frame, u32 operands) noexcept nogil:
    slot = slot_at(s, frame, operands)
    return slot.start if slot.count else frame.uses


cdef inline Text start_of(State* s, Frame* frame) noexcept nogil:
    return s.text + op_at(s, frame.op).position if frame.op else s.p


cdef inline u32 parse_custom(State* s, Frame* frame, u32* operands) noexcept nogil:
    """Returns where the result types start."""
    cdef Parsing parsing
    parsing.body = PAST_BODY
    outer = s.default_dialect
    s.default_dialect = definition_at(s, frame.definition).default_dialect
    run_format(s, frame, &parsing)
    s.default_dialect = outer
    operands[0] = parsing.operands
    return parsing.results


cdef Id parse_formatted_parameters(State* s, u32 kind, Body body) noexcept nogil:
    cdef Frame frame
    cdef Parsing parsing = Parsing(0, 0, body, s.p)
    begin_frame(s, &frame, kind)
    if body == NO_BODY:
        s.p = s.end
    is_closed = run_format(s, &frame, &parsing)
    leave_body(s, &parsing)
    cdef bint is_bare_type = body == NO_BODY and definition_at(s, kind).flags & IS_TYPE
    if not (is_closed or is_bare_type):
        s.open_end = s.token_end
    result = make_popped(s, kind, frame.stack)
    end_frame(s, &frame)
    return result


cdef void leave_body(State* s, Parsing* parsing) noexcept nogil:
    if parsing.body == NO_BODY:
        s.p = parsing.resume
    elif parsing.body == LONG_BODY:
        expect(s, c'>')
    parsing.body = PAST_BODY


cdef bint run_format(State* s, Frame* frame, Parsing* parsing) noexcept nogil:
    """Returns whether the last that it did with the text was to read a `>`."""
    cdef u32 opcode
    cdef Code code = syntax_of(s, frame.definition)
    cdef const u32* pc = code.words
    cdef bint is_closed = False
    memset(extend(s, &s.slots, code.registers, sizeof(Slot)), 0, code.registers * sizeof(Slot))
    while True:
        pc += FORMAT_WORDS
        opcode = pc[0]
        is_closed &= IGNORES_TEXT[opcode]
        if opcode == DO_done:
            return is_closed
        elif opcode == DO_goto:
            pc = jump(code.words, pc[1])
        elif opcode == DO_unless_char:
            if s.p[0] != pc[1]:
                pc = jump(code.words, pc[2])
        elif opcode == DO_unless_text:
            if not is_token(s, s.p, s.constants.data[code.constants + pc[1]]):
                pc = jump(code.words, pc[2])
        elif opcode == DO_unless_ahead:
            if not (
                load64(pc + 3) >> initial_bit(s.p[0]) & 1
                and is_ahead(s, s.p, s.constants.data[code.constants + pc[1]])
            ):
                pc = jump(code.words, pc[2])
        elif opcode == DO_if_read:
            item = first_item(s, slot_at(s, frame, pc[1])) if pc[2] else 0
            if slot_at(s, frame, pc[1]).count and not (
                pc[2] and item == s.constants.data[code.constants + pc[2]]
            ):
                pc = jump(code.words, pc[3])
        elif opcode == DO_keep_if_present:
            if s.stack.data[s.stack.size - 1]:
                pc = jump(code.words, pc[1])
            else:
                pop(s)
        elif opcode == DO_expect_char:
            expect(s, pc[1])
            is_closed = pc[1] == c'>'
        elif opcode == DO_expect_text:
            expect_token(s, constant_at(s, code.constants, pc[1]))
        elif opcode == DO_clear:
            memset(slot_at(s, frame, pc[1]), 0, sizeof(Slot))
        elif opcode == DO_count_turn:
            count_turn(s, slot_at(s, frame, pc[1]))
        elif opcode == DO_read_successors:
            read_successors(s, frame, pc[1], pc[2])
        elif opcode == DO_read_operands:
            read_operands(s, frame, pc[1], pc[2])
        elif opcode == DO_read_types:
            read_types(s, frame, pc[1], pc[2], pc[3])
        elif opcode == DO_read_regions:
            read_regions(s, frame, pc[1], pc[2], pc[3], pc[4])
        elif opcode == DO_read_dictionary:
            read_dictionary(s, frame, pc[1], pc[2])
        elif opcode == DO_read_value:
            read_styled(s, frame, pc, code.constants, parsing)
        elif opcode == DO_push_size:
            push(s, slot_at(s, frame, pc[1]).count)
        elif opcode == DO_push_item:
            known = slot_item(s, slot_at(s, frame, pc[1]), slot_at(s, frame, pc[2]).count)
            push(s, known.type if known else 0)
        elif opcode == DO_set_item:
            set_item(s, frame, pc[1], pop(s), pc[2], pc[3])
        elif opcode == DO_collect:
            collect(s, slot_at(s, frame, pc[1])[0], slot_at(s, frame, pc[2]))
        elif opcode == DO_gather:
            gather(s, slot_at(s, frame, pc[1]), pc[2])
        elif opcode == DO_emit_attribute:
            if slot_at(s, frame, pc[1]).count:
                item = first_item(s, slot_at(s, frame, pc[1]))
                add_attribute(s, constant_at(s, code.constants, pc[2]), item)
        elif opcode == DO_emit_successors:
            emit_successors(s, frame, slot_at(s, frame, pc[1]))
        elif opcode == DO_start_emitting:
            parsing.operands = s.operands.size
            parsing.results = s.types.size
        elif opcode == DO_emit_operands:
            emit_operands(s, frame, pc)
        elif opcode == DO_emit_results:
            emit_results(s, slot_at(s, frame, pc[1]))
        elif opcode >= DO_collect:
            run_assembly(s, frame, pc, code.constants, parsing)
        elif opcode >= DO_unless_char or opcode <= DO_need_body:
            run_reading(s, frame, pc, code.constants, parsing)
        else:
            run_expression(s, frame, pc, code.constants)


cdef inline const u32* jump(const u32* words, u32 label) noexcept nogil:
    """The place from which a machine steps to the label."""
    return words + label - FORMAT_WORDS


cdef void run_reading(
    State* s, Frame* frame, const u32* pc, u32 pool, Parsing* parsing
) noexcept nogil:
    cdef u32 opcode = pc[0]
    if opcode == DO_mark_clause:
        if slot_at(s, frame, pc[1]).count:
            fail_at(s, s.p, "`{token}` clause can appear at most once")
        slot_at(s, frame, pc[1]).count = 1
    elif opcode == DO_read_function_type:
        start = s.types.size
        middle = parse_signature(s, likely_use(s, frame, pc[3]), frame.uses)
        fill_slot(s, frame, pc[1], start, middle)
        fill_slot(s, frame, pc[2], middle, s.types.size)
    elif opcode == DO_read_dimensions:
        read_dimensions(s, frame, pc[1], pc[2])
    elif opcode == DO_read_argument:
        read_argument(s, pc[1], slot_at(s, frame, pc[2]).count, constant_at(s, pool, pc[3]))
    elif opcode == DO_read_location:
        location = parse_trailing_location(s)
        if location and s.arguments.size > frame.arguments:
            argument_at(s, s.arguments.size - 1).location = location
    elif opcode == DO_read_times:
        expect_times(s)
    elif opcode == DO_need_body:
        frame.needs_body = True
    elif opcode == DO_read_affine:
        read_affine(s, frame, pc)
    elif opcode == DO_read_self_type:
        read_self_type(s, frame, pc[1], parsing)
    elif opcode == DO_enter_name:
        enter_name(s, first_item(s, slot_at(s, frame, pc[1])), pc[2], constant_at(s, pool, pc[3]))
    elif opcode == DO_leave_name:
        s.syntax.enclosing.size -= 1
    elif not call_parser(s, frame, constant_at(s, pool, pc[1]), constant_at(s, pool, pc[2])):
        fail_with(s, s.p, "{text}", constant_at(s, pool, pc[3]), 0)


cdef inline void expect_token(State* s, Id text) noexcept nogil:
    if not is_token(s, s.p, text):
        expected_with(s, "expected '{text}'", text)
    advance(s, s.p + size_of(s, text))


cdef inline void count_turn(State* s, Slot* counter) noexcept nogil:
    if counter.count and counter.start == offset_of(s, s.p):
        expected(s, "expected an item of the list")
    counter.start = offset_of(s, s.p)
    counter.count += 1
    check_signals_if_due(s)


cdef void enter_name(State* s, Id name, bint must_enclose, Id message) noexcept nogil:
    cdef bint encloses = False
    names = &s.syntax.enclosing
    s.syntax.enclosures += 1
    for i in range(names.size):
        encloses |= names.data[i] == name
    if encloses != must_enclose:
        fail_with(s, s.p, "{text}", message, 0)
    if not must_enclose:
        append(s, names, name)


cdef void run_expression(State* s, Frame* frame, const u32* pc, u32 pool) noexcept nogil:
    cdef u32 opcode = pc[0]
    cdef u32 position = offset_of(s, start_of(s, frame))
    if opcode == DO_push_items:
        push(s, make_popped(s, ATTR_array, push_items(s, slot_at(s, frame, pc[1]))))
    elif opcode == DO_push_attribute:
        pairs = <Pair*>s.pairs.data + frame.pairs
        push(s, find_pair(pairs, s.pairs.size - frame.pairs, constant_at(s, pool, pc[1])))
    elif opcode == DO_push_attributes:
        push(s, dictionary_of(s, &s.pairs, frame.pairs, s.pairs.size - frame.pairs, position))
    elif opcode == DO_push_count:
        push(s, make_integer(s, constant_at(s, pool, pc[2]), slot_at(s, frame, pc[1]).count))
    elif opcode in (DO_push_arguments, DO_push_body, DO_push_yielded):
        push(s, part_of_region(s, first_item(s, slot_at(s, frame, pc[1])), opcode))
    elif opcode == DO_order_arguments:
        order_arguments(s, frame, pop(s))
    elif opcode == DO_repeat_top:
        repeat_top(s, slot_at(s, frame, pc[1]).count, pc[2])
    elif opcode == DO_run_rule:
        if not apply_rule(s, constant_at(s, pool, pc[1]), pc[2], position) and pc[3]:
            report_rule(s, frame, constant_at(s, pool, pc[1]), position)
    elif opcode == DO_infer_types:
        if not ask_for_types(s, frame.definition, pc[1], position):
            fail_with(s, start_of(s, frame), "{text}", constant_at(s, pool, pc[2]), 0)
    else:
        compute(s, pc, pool, position)


cdef void report_rule(State* s, Frame* frame, u32 rule, u32 position) noexcept nogil:
    """The operation is not stored yet, so the finding has only its name."""
    message = s.rules.fault if s.rules.fault else <const char*>""
    name = retagged(s, definition_at(s, frame.definition).name, OPERATION_NAME)
    finding = record(s, s.rules.outcome, position, message, name, s.rules.about)
    finding.definition = definition_at(s, rule).name
    finding.number = s.rules.address
    unwind(s.escape)


cdef inline void read_operands(State* s, Frame* frame, u32 slot, u32 arity) noexcept nogil:
    start = s.uses.size
    if arity == ARITY_variadic:
        parse_uses(s)
    elif arity == ARITY_single or s.p[0] == c'%':
        parse_use(s)
    fill_slot(s, frame, slot, start, s.uses.size)


cdef void read_types(State* s, Frame* frame, u32 slot, u32 arity, u32 operands) noexcept nogil:
    start = s.types.size
    cdef u32 likely = likely_use(s, frame, operands)
    cdef u32 values = slot_at(s, frame, operands).count
    if arity == ARITY_single or values or at_type(s):
        parse_spelled(s, likely)
        # A comma after as many types as values belongs to what follows, as does one before no type.
        while arity == ARITY_variadic and s.p[0] == c',' and s.types.size - start != values:
            if not values and not is_start(s, skip_blanks(s, s.p + 1), START_type):
                break
            advance(s, s.p + 1)
            parse_spelled(s, likely + s.types.size - start)
    fill_slot(s, frame, slot, start, s.types.size)


cdef void type_arguments(State* s, Frame* frame) noexcept nogil:
    """Give the pending arguments the types that were written after their names."""
    for i in range(frame.arguments, s.arguments.size):
        argument = argument_at(s, i)
        if not argument.spelled.type:
            known = slot_item(s, slot_at(s, frame, argument.slot), argument.index)
            if not known or not is_type(s, known.type):
                fail_at(s, s.text + argument.position, "no type is given for '{token}'")
            argument.spelled = known[0]


cdef inline void read_regions(
    State* s, Frame* frame, u32 slot, u32 arity, u32 form, u32 operands
) noexcept nogil:
    start = s.types.size
    cdef bint going = arity == ARITY_single or is_brace(s.p)
    while going:
        type_arguments(s, frame)
        if form == REGION_shared:
            region = parse_sharing_region(s, frame)
        elif form == REGION_shadowing:
            region = parse_shadowing_region(s, frame, slot_at(s, frame, operands)[0])
        elif form == REGION_labelled:
            s.arguments.size = frame.arguments
            region = parse_region(s, frame, REGION_explicit)
        elif form == REGION_wrapped:
            region = parse_wrapped_operation(s, frame)
        elif form == REGION_absent:
            region = add_region(s, frame.op)
        else:
            region = parse_region(s, frame, form)
        if form >= REGION_block and not region_at(s, region).block_count:
            add_empty_block(s, region, start_of(s, frame))
        add_type(s, region, 0, 0)
        frame.needs_body = False
        going = arity == ARITY_variadic and accept_comma_before(s, c'{')
    fill_slot(s, frame, slot, start, s.types.size)


cdef u32 copy_arguments(State* s, Frame* frame) noexcept nogil:
    """Put the pending ones there twice. Returns how many there were."""
    cdef u32 count = s.arguments.size - frame.arguments
    room = extend(s, &s.arguments, count, sizeof(Argument))
    memcpy(room, argument_at(s, frame.arguments), count * sizeof(Argument))
    return count


cdef u32 parse_sharing_region(State* s, Frame* frame) noexcept nogil:
    """Its arguments stay pending for the next region."""
    count = copy_arguments(s, frame)
    frame.arguments += count
    region = parse_region(s, frame, REGION_plain)
    frame.arguments -= count
    return region


cdef u32 parse_shadowing_region(State* s, Frame* frame, Slot operands) noexcept nogil:
    """Its arguments have the names and types of the operands, which they hide."""
    base = s.stack.size
    for i in range(operands.start, operands.start + operands.count):
        use = use_at(s, i)
        name = name_at(s, use.name)
        if not name.target or name.count != 1:
            fail_at(s, s.text + use.position, "'{token}' cannot name an argument of the region")
        memcpy(extend(s, &s.stack, sizeof(Name) // 4, 4), name, sizeof(Name))
        argument = <Argument*>append_zeros(s, &s.arguments, sizeof(Argument))
        argument.name, argument.position = use.name, use.position
        argument.spelled.type = value_at(s, name.target).type
        name.target = 0
    region = parse_region(s, frame, REGION_plain)
    for i in range(operands.count):
        name = name_at(s, use_at(s, operands.start + i).name)
        memcpy(name, <Name*>(s.stack.data + base) + i, sizeof(Name))
    s.stack.size = base
    return region


cdef void order_arguments(State* s, Frame* frame, Id order) noexcept nogil:
    if not is_order(s, order, s.arguments.size - frame.arguments):
        fail_at(s, s.p, "the number of arguments before this region does not fit the operation")
    count = copy_arguments(s, frame)
    arguments = argument_at(s, frame.arguments)
    for i in range(count):
        arguments[place_in_order(s, order, i)] = arguments[count + i]
    s.arguments.size -= count


cdef inline bint accept_comma_before(State* s, u8 character) noexcept nogil:
    return s.p[0] == c',' and skip_blanks(s, s.p + 1)[0] == character and accept(s, c',')


cdef void read_successors(State* s, Frame* frame, u32 slot, u32 arity) noexcept nogil:
    start = s.types.size
    cdef bint going = arity == ARITY_single or s.p[0] == c'^'
    while going:
        add_type(s, parse_block_name(s), 0, 0)
        going = arity == ARITY_variadic and accept_comma_before(s, c'^')
    fill_slot(s, frame, slot, start, s.types.size)


cdef inline void read_dictionary(
    State* s, Frame* frame, u32 form, bint may_have_properties
) noexcept nogil:
    if unlikely(s.p[0] == c'<') and may_have_properties:
        if form != DICTIONARY_properties or skip_blanks(s, s.p + 1)[0] != c'{':
            read_properties(s, frame)
    if form == DICTIONARY_properties:
        if accept(s, c'<'):
            parse_properties(s, frame)
    elif form == DICTIONARY_entries:
        parse_entry(s)
    elif accept_word(s, "attributes") if form == DICTIONARY_keyword else is_brace(s.p):
        parse_entries(s)


cdef void read_argument(State* s, u32 slot, u32 index, Id type_) noexcept nogil:
    number = parse_argument_name(s)
    location = parse_trailing_location(s)
    argument = argument_at(s, number)
    argument.spelled.type = type_
    argument.slot = slot
    argument.index = index
    argument.location = location
