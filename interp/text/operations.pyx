# Operations: their names, their results and their generic form.

cdef void parse_operation(State* s) noexcept nogil:
    cdef Frame frame
    cdef u32 definition, operands, results
    result_names = s.uses.size
    cdef bint has_packs = s.p[0] == c'%' and parse_result_names(s)
    start = s.p
    if start[0] == c'"':
        definition = parse_generic_name(s)
    else:
        definition = parse_custom_name(s)
    begin_operation(s, &frame, definition, offset_of(s, start))
    check_signals_if_due(s)
    frame.result_names = result_names
    frame.has_packs = has_packs
    if start[0] == c'"':
        results = parse_generic(s, &frame, &operands)
    else:
        results = parse_custom(s, &frame, &operands)
    finish_operation(s, &frame, operands, results, parse_trailing_location(s))


cdef inline bint parse_result_names(State* s) noexcept nogil:
    """Returns whether one is a pack, as in `%x:2`."""
    cdef bint has_packs = False
    while True:
        name = parse_value_name(s)
        name.index = 1
        if accept(s, c':'):
            has_packs = True
            start = s.p
            name.index = parse_u32(s, "expected integer number of results")
            if name.index == 0:
                fail_at(s, start, "expected named operation to have at least 1 result")
        if not accept(s, c','):
            break
    if not accept(s, c'='):
        expected(s, "expected '=' after SSA name")
    return has_packs


cdef inline u32 parse_generic_name(State* s) noexcept nogil:
    start = s.p
    size = size_before(where_in_phrase(start, c'('))
    definition = accept_phrase(s, size, AS_GENERIC_NAME)
    if not definition:
        before = novelties(s)
        definition = parse_new_generic_name(s)
        remember(s, start, size, AS_GENERIC_NAME, definition, before)
    return definition


cdef u32 parse_new_generic_name(State* s) noexcept nogil:
    position = offset_of(s, s.p)
    return checked_operation_name(s, parse_quoted(s, OPERATION_NAME), position)


cdef inline u32 parse_custom_name(State* s) noexcept nogil:
    start = s.p
    size = guess_word_size(start)
    cdef u32 role = AS_CUSTOM_NAME + s.default_dialect
    definition = accept_phrase(s, size, role)
    if not definition:
        before = novelties(s)
        definition = parse_new_custom_name(s)
        remember(s, start, size, role, definition, before)
    return definition


cdef u32 parse_new_custom_name(State* s) noexcept nogil:
    start = s.p
    size = word_size(start)
    if size == 0:
        fail_at(s, start, "expected operation name in quotes, but found {found}")
    dialect = s.default_dialect
    if dialect and memchr(start, c'.', size) == NULL:
        definition = look_up_joined(
            s, OPERATION_NAME, data_of(s, dialect), size_of(s, dialect), start, size
        )
    else:
        definition = look_up_token(s, OPERATION_NAME, start, size)
    if not definition_at(s, definition).flags & HAS_SYNTAX:
        record(s, UNKNOWN_SYNTAX, offset_of(s, start), "", definition_at(s, definition).name, 0)
        unwind(s.escape)
    advance(s, start + size)
    return definition


cdef inline u32 parse_generic(State* s, Frame* frame, u32* operands) noexcept nogil:
    """Returns where the result types start. Successors and regions are left on the stack."""
    going = opens(s, c'(', c')')
    while going:
        parse_use(s)
        going = more(s, c')')
    going = accept(s, c'[')
    while going:
        add_successor(s, frame, parse_block_name(s))
        going = more(s, c']')
    if accept(s, c'<'):
        parse_properties(s, frame)
    if unlikely(definition_at(s, frame.definition).flags & EXTERNAL):
        keep_as_read(s, frame)
    going = accept(s, c'(')
    while going:
        attach_region(s, frame, parse_region(s, frame, REGION_explicit))
        going = more(s, c')')
    if s.p[0] == c'{':
        parse_entries(s)
    if unlikely(definition_at(s, frame.definition).flags & SEGMENTS_PROPERTY):
        settle_segments(s, frame, s.uses.size > frame.uses)
    if not accept(s, c':'):
        expected(s, "expected ':' followed by operation type")
    operands[0] = s.operands.size
    if unlikely(not accept_usual_inputs(s, frame)):
        return parse_operation_type(s, frame)
    parse_result_types(s, frame.uses)
    return frame.types


cdef void parse_properties(State* s, Frame* frame) noexcept nogil:
    """After the `<`."""
    position = offset_of(s, s.p)
    if s.p[0] == c'{':
        parse_entries(s)
    else:
        add_properties(s, frame, parse_attribute(s), position)
    expect(s, c'>')
    if definition_at(s, frame.definition).flags & NO_PROPERTIES and s.pairs.size > frame.pairs:
        refuse(s, position, "this operation does not support properties", 0, 0)
    end_properties(s, frame)


cdef inline void finish_operation(
    State* s, Frame* frame, u32 operands, u32 results, u32 location
) noexcept nogil:
    """Its result types are those from `results` on."""
    op = store_operation(s, frame, operands, location)
    op.result_count = s.types.size - results
    add_results(s, frame, op, type_at(s, results))
    end_frame(s, frame)


cdef inline void add_results(State* s, Frame* frame, Op* op, Spelled* types) noexcept nogil:
    cdef u32 count = op.result_count
    cdef u32 first = op.results
    cdef u32 names = frame.uses - frame.result_names
    values = <Value*>extend(s, &s.values, count, sizeof(Value))
    if names == count and not frame.has_packs:
        for i in range(count):
            name = use_at(s, frame.result_names) + i
            values[i] = Value(types[i].type, op.block, frame.op, name.position)
            define(s, name.name, first + i, 1, types + i)
        return
    for i in range(count):
        values[i] = Value(types[i].type, op.block, frame.op, UNNAMED)
    if names:
        name_packs(s, frame, op, types)


cdef void name_packs(State* s, Frame* frame, Op* op, Spelled* types) noexcept nogil:
    cdef u64 named = 0
    for i in range(frame.result_names, frame.uses):
        named += use_at(s, i).index
    if named != op.result_count:
        place = s.text + use_at(s, frame.result_names).position
        if op.result_count == 0:
            fail_at(s, place, "cannot name an operation with no results")
        fail_with(s, place, "operation defines {m} results but was provided {n} to bind",
                  op.result_count, min(named, 0xFFFFFFFFULL))
    named = 0
    for i in range(frame.result_names, frame.uses):
        name = use_at(s, i)
        for j in range(name.index):
            value_at(s, op.results + named + j).position = name.position
        define(s, name.name, op.results + named, name.index, types + named)
        named += name.index
