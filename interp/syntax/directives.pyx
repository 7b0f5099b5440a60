# The custom directives of docs/formats.md that plain format instructions cannot express.

cdef u32 run_directive(State* s, Frame* frame, const u32* pc) noexcept nogil:
    cdef u32 opcode = pc[0]
    if opcode == OP_read_signature:
        read_signature(s, frame)
        return SIZE_read_signature
    elif opcode == OP_read_argument:
        read_untyped_argument(s, pc[1], 0)
        return SIZE_read_argument
    elif opcode == OP_read_index_arguments:
        read_index_arguments(s)
        return SIZE_read_index_arguments
    elif opcode == OP_read_assignments:
        read_assignments(s, frame, pc[1], pc[2])
        return SIZE_read_assignments
    elif opcode == OP_read_select_type:
        read_select_type(s, frame, pc[1], pc[2])
        return SIZE_read_select_type
    elif opcode == OP_read_switch_cases:
        read_switch_cases(s, frame, pc + 1)
        return SIZE_read_switch_cases
    elif opcode == OP_read_loop_bounds:
        read_loop_bounds(s, frame, pc + 1)
        return SIZE_read_loop_bounds
    elif opcode == OP_read_named_values:
        read_value_list(s, frame, pc[1], pc[2], c'(', c')')
        return SIZE_read_named_values
    elif opcode == OP_read_named_operands:
        read_value_list(s, frame, pc[1], pc[2], c'{', c'}')
        return SIZE_read_named_operands
    elif opcode == OP_read_marked_values:
        read_marked_values(s, frame, pc[1])
        return SIZE_read_marked_values
    elif opcode == OP_read_range_type:
        read_range_type(s, frame, pc[1], pc[2])
        return SIZE_read_range_type
    elif opcode == OP_read_keywords:
        read_keywords(s)
        return SIZE_read_keywords
    read_complex_number(s)
    return SIZE_read_complex_number


cdef Id pop_column(State* s, u32 base, u32 column) noexcept nogil:
    """The array of the keys (0) or the values (1) of `pairs` from `base` on."""
    start = s.stack.size
    for i in range(base, s.pairs.size):
        push(s, s.pairs.data[2 * i + column])
    return make_popped(s, ATTR_array, start)


cdef Id read_type_attributes(State* s, u32 base, Id* attributes) noexcept nogil:
    """Split the pairs of a type and its dictionary into two arrays, the second 0 if all empty."""
    types = pop_column(s, base, 0)
    cdef bint any_given = False
    for i in range(base, s.pairs.size):
        pair = <Pair*>s.pairs.data + i
        any_given |= count_of(s, pair.value) != 0
    attributes[0] = 0
    if any_given:
        empty = make_text(s, ATTR_dictionary, NULL, 0)
        for i in range(base, s.pairs.size):
            if not s.pairs.data[2 * i + 1]:
                s.pairs.data[2 * i + 1] = empty
        attributes[0] = pop_column(s, base, 1)
    s.pairs.size = base
    return types


cdef void read_signature(State* s, Frame* frame) noexcept nogil:
    cdef Id argument_attributes, result_attributes, type_
    cdef u32 argument = 0
    base = s.pairs.size
    going = opens(s, c'(', c')')
    cdef bint named = s.p[0] == c'%'
    while going:
        if named != (s.p[0] == c'%'):
            fail_at(s, s.p, "expected all of a function's arguments to be named, or none")
        if named:
            argument = parse_argument_name(s)
            expect(s, c':')
            type_ = parse_argument_type(s, argument)
        else:
            type_ = parse_type(s)
        attributes = parse_dictionary(s) if s.p[0] == c'{' else 0
        append_pair(s, &s.pairs, type_, attributes)
        location = parse_trailing_location(s)
        if named:
            argument_at(s, argument).location = location
        going = more(s, c')')
    inputs = read_type_attributes(s, base, &argument_attributes)

    if accept_arrow(s):
        if s.p[0] != c'(':
            append_pair(s, &s.pairs, parse_type(s), 0)
        else:
            going = opens(s, c'(', c')')
            while going:
                type_ = parse_type(s)
                attributes = parse_dictionary(s) if s.p[0] == c'{' else 0
                append_pair(s, &s.pairs, type_, attributes)
                going = more(s, c')')
    results = read_type_attributes(s, base, &result_attributes)
    push(s, make_two(s, TYPE_function, inputs, results))
    push(s, argument_attributes)
    push(s, result_attributes)
    frame.needs_body = True


cdef void read_untyped_argument(State* s, u32 slot, u32 index) noexcept nogil:
    argument = parse_argument_name(s)
    location = parse_trailing_location(s)
    argument_at(s, argument).slot = slot
    argument_at(s, argument).index = index
    argument_at(s, argument).location = location


cdef void read_index_arguments(State* s) noexcept nogil:
    going = opens(s, c'(', c')')
    while going:
        read_untyped_argument(s, 0, 0)
        argument_at(s, s.arguments.size - 1).spelled.type = simple(s, TYPE_index)
        going = more(s, c')')


cdef void read_assignments(State* s, Frame* frame, u32 slot, u32 types) noexcept nogil:
    start = s.uses.size
    cdef bint going = s.p[0] == c'(' and opens(s, c'(', c')')
    while going:
        read_untyped_argument(s, types, s.uses.size - start)
        expect(s, c'=')
        parse_use(s)
        going = more(s, c')')
    fill_slot(s, frame, slot, start, s.uses.size)


cdef void read_select_type(State* s, Frame* frame, u32 condition, u32 result) noexcept nogil:
    first = s.types.size
    parse_spelled(s, s.uses.size - 1)
    if accept(s, c','):
        parse_spelled(s, s.uses.size - 1)
        type_slot(s, frame, condition, first, first + 1)
        type_slot(s, frame, result, first + 1, first + 2)
    else:
        add_type(s, s.i1, 0, 0)
        type_slot(s, frame, condition, first + 1, first + 2)
        type_slot(s, frame, result, first, first + 1)


cdef u32 read_passed_values(State* s) noexcept nogil:
    """`(%a, %b : i32, f32)` after a successor, if it is there. Returns how many."""
    start = s.uses.size
    if accept(s, c'('):
        parse_uses(s)
        if s.uses.size > start:
            expect(s, c':')
        for i in range(start, s.uses.size):
            if i > start:
                expect(s, c',')
            type_ = parse_type(s)
            use_at(s, i).type = type_
        expect(s, c')')
    return s.uses.size - start


cdef void read_switch_cases(State* s, Frame* frame, const u32* slots) noexcept nogil:
    """The slots: the flag, the default and its operands, the cases and their operands."""
    flag = slot_at(s, frame, slots[0])
    cdef Id type_ = type_at(s, flag.types).type if flag.type_count else 0
    if kind_of(s, type_) != TYPE_integer:
        fail_at(s, start_of(s, frame), "expected an integer type for the flag of a switch")
    expect_word(s, "default")
    expect(s, c':')
    read_successors(s, frame, slots[1], ARITY_single)
    count = read_passed_values(s)
    fill_slot(s, frame, slots[2], s.uses.size - count, s.uses.size)

    uses = s.uses.size
    blocks = s.stack.size
    cases = s.pairs.size
    while accept(s, c','):
        value = parse_number(s, make_integer_type(s, max(width_of(s, type_), 64u), SIGNLESS))
        expect(s, c':')
        push(s, parse_block_name(s))
        count = read_passed_values(s)
        append_pair(s, &s.pairs, value, count)
    fill_slot(s, frame, slots[3], blocks, s.stack.size)
    fill_slot(s, frame, slots[4], uses, s.uses.size)
    push(s, case_values(s, type_, cases))
    base = s.stack.size
    for i in range(cases, s.pairs.size):
        push(s, (<Pair*>s.pairs.data)[i].value)
    push(s, make_popped_data(s, ATTR_dense_array, s.i32, base))
    s.pairs.size = cases


cdef Id case_values(State* s, Id type_, u32 base) noexcept nogil:
    """The keys of `pairs` as a dense vector, each cut to the type as MLIR does."""
    cdef i64 count = s.pairs.size - base
    if count == 0:
        return 0
    s.elements.size = 0
    for i in range(base, s.pairs.size):
        value = (<Pair*>s.pairs.data)[i].key
        s.limbs.size = 0
        memcpy(extend(s, &s.limbs, size_of(s, value) // 4, 4), data_of(s, value), size_of(s, value))
        append_integer(s, &s.elements, type_)
    return make_elements(s, make(s, TYPE_vector, &type_, 1, &count, 8), 0)


cdef void read_region_cases(State* s, Frame* frame, u32 slot) noexcept nogil:
    cdef i64 value
    regions = s.stack.size
    cases = s.types.size  # Regions leave this vector as they found it.
    frame.is_explicit = True
    while accept_word(s, "case"):
        value = parse_int64(s)
        add_type(s, 0, <u32>value, <u64>value >> 32)
        push(s, parse_region(s, frame, True))
    frame.is_explicit = False
    fill_slot(s, frame, slot, regions, s.stack.size)
    base = s.stack.size
    for i in range(cases, s.types.size):
        push(s, type_at(s, i).start)
        push(s, type_at(s, i).size)
    s.types.size = cases
    push(s, make_popped_data(s, ATTR_dense_array, s.i64, base))


cdef Id read_mixed_list(State* s, Frame* frame, u32 slot) noexcept nogil:
    """`(%n, 4)`: the values fill the slot, and stand as INT64_MIN among the constants."""
    uses = s.uses.size
    base = s.stack.size
    going = opens(s, c'(', c')')
    while going:
        if s.p[0] == c'%':
            parse_use(s)
            push64(s, INT64_MIN)
        else:
            push64(s, parse_int64(s))
        going = more(s, c')')
    fill_slot(s, frame, slot, uses, s.uses.size)
    return make_popped_data(s, ATTR_dense_array, s.i64, base)


cdef Id repeated(State* s, i64 value, u32 count) noexcept nogil:
    base = s.stack.size
    for _ in range(count):
        push64(s, value)
    return make_popped_data(s, ATTR_dense_array, s.i64, base)


cdef void read_loop_bounds(State* s, Frame* frame, const u32* slots) noexcept nogil:
    if accept_word(s, "in"):
        upper = read_mixed_list(s, frame, slots[1])
        push(s, repeated(s, 0, size_of(s, upper) // 8))
        push(s, upper)
        push(s, repeated(s, 1, size_of(s, upper) // 8))
        return
    expect(s, c'=')
    push(s, read_mixed_list(s, frame, slots[0]))
    expect_word(s, "to")
    push(s, read_mixed_list(s, frame, slots[1]))
    expect_word(s, "step")
    push(s, read_mixed_list(s, frame, slots[2]))


cdef void read_optional_block(State* s, Frame* frame, u32 slot) noexcept nogil:
    region = parse_region(s, frame, True) if at_dictionary(s) else add_region(s, frame.op)
    if not region_at(s, region).block_count:
        add_empty_block(s, region, start_of(s, frame))
    push(s, region)
    fill_slot(s, frame, slot, s.stack.size - 1, s.stack.size)


cdef Id read_marked_use(State* s, bint may_mark) noexcept nogil:
    """`variadic %x`. Returns the keyword."""
    cdef Id mark = make_string(s, "single")
    start = s.p
    size = word_size(start)
    if may_mark and (
        equals(start, size, "single") or equals(start, size, "optional")
        or equals(start, size, "variadic")
    ):
        mark = parse_keyword(s, "")
    parse_use(s)
    return mark


cdef void read_value_list(
    State* s, Frame* frame, u32 slot, bint may_mark, u8 opener, u8 closer
) noexcept nogil:
    """`(a: variadic %x)`, where names may be left out, or an optional `{"a" = %x}`."""
    cdef Id name
    uses = s.uses.size
    base = s.pairs.size
    cdef bint going = (opener == c'(' or at_dictionary(s)) and opens(s, opener, closer)
    while going:
        if opener == c'{':
            name = parse_quoted(s, ATTR_string)
            expect(s, c'=')
        elif s.p[0] == c'%' or skip_blanks(s, s.p + word_size(s.p))[0] == c'%':
            name = make_string(s, "")
        else:
            name = parse_keyword_or_string(s, "expected a name or a value")
            expect(s, c':')
        mark = read_marked_use(s, may_mark)
        append_pair(s, &s.pairs, name, mark)
        going = more(s, closer)
    fill_slot(s, frame, slot, uses, s.uses.size)
    push(s, pop_column(s, base, 0))
    push(s, pop_column(s, base, 1))
    s.pairs.size = base


cdef void read_marked_values(State* s, Frame* frame, u32 slot) noexcept nogil:
    uses = s.uses.size
    base = s.stack.size
    cdef bint going = s.p[0] == c'%' or word_size(s.p)
    while going:
        push(s, read_marked_use(s, True))
        going = accept(s, c',')
    fill_slot(s, frame, slot, uses, s.uses.size)
    push(s, make_popped(s, ATTR_array, base))


cdef Id make_variadicities(State* s, Id marks, bint keep) noexcept nogil:
    single = make_string(s, "single")
    for i in range(count_of(s, marks)):
        keep |= child_of(s, marks, i) != single
    return make_one(s, look_up_kind(s, "#irdl.variadicity_array"), marks) if keep else 0


cdef void read_range_type(State* s, Frame* frame, u32 operands, u32 result) noexcept nogil:
    cdef Id type_
    slot = slot_at(s, frame, operands)
    if slot.type_count:
        type_ = type_at(s, slot.types).type
        kind = look_up_kind(s, "!pdl.range")
        if kind_of(s, type_) != kind:
            push(s, type_)
            type_ = build(s, frame, kind, s.stack.size - 1)
        if not type_:
            cannot_infer(s, frame)
    else:
        expect(s, c':')
        type_ = parse_type(s)
    add_type(s, type_, 0, 0)
    type_slot(s, frame, result, s.types.size - 1, s.types.size)


cdef Id read_own_type(State* s, Frame* frame) noexcept nogil:
    start = s.p
    size = word_size(start)
    if size == 0:
        expected(s, "expected the name of a type")
    owner = definition_at(s, frame.definition).name
    cdef bint has_sigil = kind_of(s, owner) == KIND_NAME
    dialect = data_of(s, owner) + has_sigil
    cdef u32 length = <Text>memchr(dialect, c'.', size_of(s, owner) - has_sigil) - dialect
    s.elements.size = 0
    append_bytes(s, &s.elements, b"!", 1)
    append_bytes(s, &s.elements, dialect, length)
    kind = look_up_joined(s, KIND_NAME, <Text>s.elements.data, length + 1, start, size)
    if not definition_at(s, kind).flags & DEFINED:
        fail_with(s, start, "'{text}' is not defined", definition_at(s, kind).name, 0)
    advance(s, start + size)
    descend(s)
    result = parse_body(s, kind, s.p[0] == c'<', start)
    s.depth -= 1
    return result


cdef void read_keywords(State* s) noexcept nogil:
    base = s.stack.size
    cdef bint going = word_size(s.p) != 0
    while going:
        push(s, parse_keyword(s, "expected a keyword"))
        going = accept(s, c',')
    push(s, make_popped(s, ATTR_array, base))


cdef void read_complex_number(State* s) noexcept nogil:
    expect(s, c':')
    start = s.p
    type_ = parse_type(s)
    if not is_float_kind(kind_of(s, type_)):
        fail_at(s, start, "element type of the complex attribute must be float like type")
    push(s, parse_number(s, type_))
    expect(s, c',')
    push(s, parse_number(s, type_))
