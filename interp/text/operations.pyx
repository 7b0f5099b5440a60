# Operations: their results, their generic form, and putting them together from scratch space.

cdef inline u32 begin_operation(State* s, Frame* frame, u32 definition, Text place) noexcept nogil:
    index = s.ops.size
    op = <Op*>extend(s, &s.ops, 1, sizeof(Op))
    op.definition = definition
    op.position = offset_of(s, place)
    op.block = s.block
    block = block_at(s, s.block)
    if not block.first_op:
        block.first_op = index
    block.last_op = index
    begin_frame(s, frame, definition)
    frame.op = index
    return index


cdef inline void begin_frame(State* s, Frame* frame, u32 definition) noexcept nogil:
    frame.op = 0
    frame.definition = definition
    frame.result_names = frame.uses = s.uses.size
    frame.types = s.types.size
    frame.pairs = s.pairs.size
    frame.slots = s.slots.size
    frame.arguments = s.arguments.size
    frame.stack = s.stack.size
    frame.successor_count = frame.region_count = frame.properties = 0
    frame.has_packs = frame.needs_body = frame.is_explicit = False


cdef inline void end_frame(State* s, Frame* frame) noexcept nogil:
    s.uses.size = frame.result_names
    s.types.size = frame.types
    s.pairs.size = frame.pairs
    s.slots.size = frame.slots
    s.arguments.size = frame.arguments
    s.stack.size = frame.stack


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
    begin_operation(s, &frame, definition, start)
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
    start = s.p
    name = parse_quoted(s, OPERATION_NAME)
    definition = described(s, definition_named(s, name))
    if not definition_at(s, definition).flags & DEFINED:
        if size_of(s, name) == 0:
            fail_at(s, start, "empty operation name is invalid")
        if memchr(data_of(s, name), 0, size_of(s, name)):
            fail_at(s, start, "null character not allowed in operation name")
        report_if_unknown(s, definition, start)
    return definition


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
        push(s, parse_block_name(s))
        frame.successor_count += 1
        going = more(s, c']')
    if accept(s, c'<'):
        parse_properties(s, frame)
    going = accept(s, c'(')
    while going:
        push(s, parse_region(s, frame, False))
        frame.region_count += 1
        going = more(s, c')')
    if s.p[0] == c'{':
        parse_entries(s)
    if not accept(s, c':'):
        expected(s, "expected ':' followed by operation type")
    operands[0] = s.operands.size
    if unlikely(not accept_usual_inputs(s, frame)):
        return parse_operation_type(s, frame)
    parse_result_types(s, frame.uses)
    return frame.types


cdef void parse_properties(State* s, Frame* frame) noexcept nogil:
    """After the `<`. Properties that are not a dictionary are kept under the key 0."""
    cdef bint is_defined = definition_at(s, frame.definition).flags & DEFINED
    start = s.p
    if start[0] == c'{':
        parse_entries(s)
    else:
        value = parse_attribute(s)
        if kind_of(s, value) == ATTR_dictionary:
            for i in range(count_of(s, value) // 2):
                append_pair(s, &s.pairs, child_of(s, value, 2 * i), child_of(s, value, 2 * i + 1))
        elif is_defined:
            fail_at(s, start, "expected a dictionary of properties")
        else:
            append_pair(s, &s.pairs, 0, value)
    expect(s, c'>')
    if not is_defined:
        frame.properties = 1 + s.pairs.size - frame.pairs


cdef inline void finish_operation(
    State* s, Frame* frame, u32 operands, u32 results, u32 location
) noexcept nogil:
    """Its successors and then its regions are at the top of the stack."""
    op = op_at(s, frame.op)
    op.end = s.ops.size
    op.operands = operands
    op.operand_count = s.operands.size - operands
    op.location = location
    op.attributes = s.attributes.size
    op.attribute_count = s.pairs.size - frame.pairs
    if op.attribute_count:
        store_attributes(s, frame, op)
    op.links = 0
    if frame.successor_count | frame.region_count | frame.properties:
        store_links(s, frame, op)
    op.results = s.values.size
    op.result_count = s.types.size - results
    add_results(s, frame, op, type_at(s, results))
    end_frame(s, frame)


cdef inline void store_attributes(State* s, Frame* frame, Op* op) noexcept nogil:
    cdef u32 count = op.attribute_count
    pairs = <Pair*>extend(s, &s.attributes, count, sizeof(Pair))
    given = <Pair*>s.pairs.data + frame.pairs
    cdef bint has_name = False
    cdef u64 seen = 0  # A bit for each key, which clears most operations of repeating one.
    cdef u64 repeated = 0
    for i in range(count):
        pair = given[i]
        pairs[i] = pair
        has_name |= pair.key == s.sym_name
        bit = 1ULL << (pair.key * 0x9E3779B1u >> 26 & 63)
        repeated |= seen & bit
        seen |= bit
    if repeated or count > UNSORTED_ATTRIBUTES:
        properties = frame.properties - <u32>(frame.properties != 0)
        check_distinct(s, pairs, properties, s.text + op.position)
        check_distinct(s, pairs + properties, count - properties, s.text + op.position)
    if has_name:
        append(s, &s.symbols, frame.op)


cdef void store_links(State* s, Frame* frame, Op* op) noexcept nogil:
    cdef u32 count = frame.successor_count + frame.region_count
    op.links = s.links.size
    links = <Links*>extend(s, &s.links, sizeof(Links) // 4 + count, 4)
    links[0] = Links(frame.successor_count, frame.region_count, frame.properties)
    memcpy(links + 1, s.stack.data + s.stack.size - count, 4 * <size_t>count)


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
