# Reading the operations of a bytecode file, through the builder.
#
# The position of an operation or an argument is the byte at which the file names its location.
# The location itself is not stored: places.pyx reads it from there.

# The region that is being read.
cdef struct Filling:
    u32 first_block
    u32 block_count
    u32 next_value  # In `Bytecode.values`.
    u32 end_value


cdef void read_bytecode(State* s) noexcept nogil:
    """The input is the session's text, which is none from here on."""
    cdef Frame frame
    b = &s.bytecode
    start, end = s.text, s.end
    s.text = s.end = NULL
    open_bytecode(s, start, end)
    take_resources(s, b.sections[<int>RESOURCE_SIZE_SECTION], b.sections[<int>RESOURCE_SECTION])
    span = b.sections[<int>IR_SECTION]
    b.unclaimed = bytes_left(&span)
    reserve(s, &b.values, 1, sizeof(StoredValue))
    reserve(s, &s.elements, 1, 1)
    begin_module(s, &frame, 0)
    cdef Filling top = Filling(s.block, 1, 0, 0)
    take_block(s, &span, &top)
    expect_end(s, &span)
    finish_module(s, &frame)


cdef void take_block(State* s, Span* given, Filling* region) noexcept nogil:
    cdef Span span = given[0]
    cdef u64 header = take_varint(s, &span)
    if header & 1:
        take_arguments(s, &span, region)
    for _ in range(checked_count(s, &span, header >> 1)):
        take_operation(s, &span, region)
    given.p = span.p


cdef void take_arguments(State* s, Span* span, Filling* region) noexcept nogil:
    cdef bint has_flag = s.bytecode.version >= OPTIONAL_ARGUMENT_LOCATIONS
    cdef u32 count = take_count(s, span)
    cdef u32 position
    for _ in range(count):
        word = take_quickly(s, span)
        type_ = type_numbered(s, span, word >> has_flag)
        position = UNNAMED
        if word & 1 or not has_flag:
            position = span.p - s.bytecode.start
            skip_location(s, span)
        number = claim_values(s, span, region, 1)
        number_value(s, number, add_argument(s, type_, position, 0))
    if s.bytecode.version >= USE_LIST_ORDERS and take_bool(s, span):
        skip_use_list_orders(s, span, count)


cdef void skip_use_list_orders(State* s, Span* span, u32 values) noexcept nogil:
    """They order the uses of values, which changes no operation."""
    for _ in range(take_count(s, span) if values > 1 else 1):
        if values > 1:
            take_index(s, span, values, "a use-list order is for no value")
        for _ in range(checked_count(s, span, take_varint(s, span) >> 1)):
            take_varint(s, span)


cdef inline u32 claim_values(State* s, Span* span, Filling* region, u32 count) noexcept nogil:
    """Returns the first of their numbers."""
    if unlikely(count > region.end_value - region.next_value):
        damaged(s, span, "a region has more values than it declares")
    region.next_value += count
    return region.next_value - count


cdef inline void number_value(State* s, u32 number, u32 value) noexcept nogil:
    stored = <StoredValue*>s.bytecode.values.data + number
    stored.value = value
    while unlikely(stored.waiting):
        operand = s.operands.data + stored.waiting - 1
        stored.waiting = operand[0]
        operand[0] = value


cdef u32 definition_of_name(State* s, Span* span, StoredName* name) noexcept nogil:
    """MLIR stores a name without a dot as a dialect with an empty name in it."""
    dialect = s.bytecode.dialects.data[name.dialect]
    rest = string_numbered(s, span, name.string)
    cdef u64 prefix = size_of(s, dialect)
    cdef u64 size = size_of(s, rest)
    charge(s, (prefix + size) // 8)
    text = <Text>extend_bytes(s, prefix + 1 + size)
    memcpy(text, data_of(s, dialect), prefix)
    text[prefix] = c'.'
    memcpy(text + prefix + 1, data_of(s, rest), size)
    whole = make_text(s, OPERATION_NAME, text, prefix + (1 + size if size else 0))
    name.definition = checked_operation_name(s, whole, s.position)
    return name.definition


cdef inline void take_operation(State* s, Span* span, Filling* region) noexcept nogil:
    cdef Frame frame
    cdef Span results, operands
    b = &s.bytecode
    name = <StoredName*>b.names.data + take_index(s, span, b.names.size, "invalid operation name")
    cdef u8 parts = take_byte(s, span)
    cdef u32 position = span.p - b.start
    s.position = position
    cdef u32 definition = name.definition
    if unlikely(not definition):
        definition = definition_of_name(s, span, name)
    elif unlikely(not definition_at(s, definition).flags & DEFINED):
        report_if_unknown(s, definition, position)
    if unlikely(begin_operation(s, &frame, definition, position) % 0x10000 == 0):
        check_signals(s)
    skip_location(s, span)
    if parts & (WITH_ATTRIBUTES | WITH_PROPERTIES) or definition_at(s, definition).flags & EXTERNAL:
        take_attributes(s, span, &frame, parts, name.was_registered)

    # The builder takes the results and operands last, so they are read again after what follows.
    cdef u32 result_count = take_count(s, span) if parts & WITH_RESULTS else 0
    cdef u32 number = claim_values(s, span, region, result_count)
    results = span[0]
    for _ in range(result_count):
        take_quickly(s, span)
    cdef u32 count = take_count(s, span) if parts & WITH_OPERANDS else 0
    source = span
    if parts & ~(WITH_ATTRIBUTES | WITH_PROPERTIES | WITH_RESULTS | WITH_OPERANDS):
        operands = span[0]
        source = &operands
        take_links(s, span, region, &frame, parts, count, result_count)
        s.position = position
    if unlikely(definition_at(s, definition).flags & SEGMENTS_PROPERTY):
        if not (parts & WITH_PROPERTIES and name.was_registered):
            settle_segments(s, &frame, count)
    first = s.operands.size
    take_operands(s, source, count)
    store_operation(s, &frame, first, 0)
    for i in range(result_count):
        value = add_result(s, frame.op, take_type_quickly(s, &results), position)
        number_value(s, number + i, value)
    end_frame(s, &frame)


cdef inline void take_operands(State* s, Span* span, u32 count) noexcept nogil:
    b = &s.bytecode
    first = s.operands.size
    operands = <u32*>extend(s, &s.operands, count, 4)
    values = <StoredValue*>b.values.data + b.scope
    cdef u32 limit = b.values.size - b.scope
    for i in range(count):
        stored = values + take_index(s, span, limit, "invalid value index")
        operands[i] = stored.value
        if unlikely(not stored.value):
            operands[i] = stored.waiting
            stored.waiting = first + i + 1


cdef void take_attributes(
    State* s, Span* span, Frame* frame, u8 parts, bint was_registered
) noexcept nogil:
    cdef Id entries = 0
    b = &s.bytecode
    cdef u32 flags = definition_at(s, frame.definition).flags
    if parts & WITH_ATTRIBUTES:
        entries = take_kind(s, span, ATTR_dictionary, "expected a dictionary of attributes")
    if parts & WITH_PROPERTIES:
        if b.version < NATIVE_PROPERTIES:
            damaged(s, span, "this version has no properties")
        stored = (<Pair*>b.properties.data)[
            take_index(s, span, b.properties.size, "invalid index of properties")
        ]
        blob = Span(b.start + stored.key, b.start + stored.key + stored.value)
        charge(s, stored.value)
        if was_registered:
            take_properties(s, &blob, frame.definition)
        else:
            add_properties(s, frame, take_attribute(s, &blob), s.position)
            expect_end(s, &blob)
            if flags & NO_PROPERTIES and s.pairs.size > frame.pairs:
                refuse(s, s.position, "this operation does not support properties", 0, 0)
            end_properties(s, frame)
    if unlikely(flags & EXTERNAL) and not was_registered:
        keep_as_read(s, frame)
    cdef u32 count = count_of(s, entries) // 2
    pairs = <Pair*>extend(s, &s.pairs, count, sizeof(Pair))
    for i in range(count):
        pairs[i] = (<Pair*>children_of(s, entries))[i]
    charge(s, s.pairs.size - frame.pairs)
    if unlikely(s.pairs.size - frame.pairs > UNSORTED_ATTRIBUTES):
        for i in range(frame.pairs, s.pairs.size):
            charge_for_sorting(s, (<Pair*>s.pairs.data)[i].key)


cdef void take_links(
    State* s, Span* span, Filling* region, Frame* frame, u8 parts, u32 operands, u32 results
) noexcept nogil:
    """Skip the operands, and take all that follows them."""
    cdef Span section
    b = &s.bytecode
    if parts & 0x80 or (parts & WITH_USE_LIST_ORDERS and b.version < USE_LIST_ORDERS):
        damaged(s, span, "an operation has an unknown part")
    for _ in range(operands):
        take_varint(s, span)
    for _ in range(take_count(s, span) if parts & WITH_SUCCESSORS else 0):
        index = take_index(s, span, region.block_count, "invalid successor index")
        add_successor(s, frame, region.first_block + index)
    if parts & WITH_USE_LIST_ORDERS:
        skip_use_list_orders(s, span, results)
    if not parts & WITH_REGIONS:
        return
    cdef u64 header = take_varint(s, span)
    cdef u32 scope = b.scope
    if header & 1:  # The regions use no value from outside, and number theirs from 0.
        b.scope = b.values.size
        if header > 1 and b.version >= LAZY_REGIONS:
            if take_section(s, span, &section) != IR_SECTION:
                damaged(s, &section, "expected a section of operations")
            span = &section
    for _ in range(checked_count(s, span, header >> 1)):
        attach_region(s, frame, take_region(s, span, frame.op))
    if span == &section:
        expect_end(s, span)
    b.scope = scope


cdef u32 take_claim(State* s, Span* span) noexcept nogil:
    """A count of blocks or values. Regions inside each other must not claim the same bytes."""
    cdef u32 count = take_count(s, span)
    s.bytecode.unclaimed -= count
    if s.bytecode.unclaimed < 0:
        damaged(s, span, "a count is larger than its data")
    return count


cdef u32 take_region(State* s, Span* span, u32 op) noexcept nogil:
    cdef Outside outside
    cdef u32 position = op_at(s, op).position
    values = &s.bytecode.values
    s.position = position
    index = enter_region(s, op, &outside)
    cdef u32 base = values.size
    cdef Filling region = Filling(s.blocks.size, take_claim(s, span), base, base)
    if region.block_count:
        count = take_claim(s, span)
        memset(extend(s, values, count, sizeof(StoredValue)), 0, count * sizeof(StoredValue))
        region.end_value = values.size
    for _ in range(region.block_count):
        add_block(s, position)
    for i in range(region.block_count):
        s.position = position
        enter_block(s, region.first_block + i, position)
        take_block(s, span, &region)
    if region.next_value != region.end_value:
        damaged(s, span, "a region has fewer values than it declares")
    values.size = base
    leave_region(s, &outside)
    return index
