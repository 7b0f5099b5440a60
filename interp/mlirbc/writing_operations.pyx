# Writing the operations of a bytecode file.

cdef enum:
    SECTION_SIZE_BYTES = 5  # A varint of fixed size, so that it can be filled in afterwards.


cdef void emit_top(State* s, u32 op) noexcept nogil:
    w = &s.bytecode.writing
    fill_with_zeros(s, &w.values, s.values.size, 4)
    fill_with_zeros(s, &w.blocks, s.blocks.size, 4)
    w.scope = w.value_count = 0
    s.position = op_at(s, op).position
    if op_at(s, op).result_count or links_of(s, op_at(s, op)).successor_count:
        cannot_write(s, "the top operation of bytecode can have no results or successors", 0)
    emit_flagged(s, &w.ir, 1, False)
    emit_operation(s, op)


cdef u32 name_index(State* s, u32 definition, bint is_registered) noexcept nogil:
    w = &s.bytecode.writing
    name = definition_at(s, definition).name
    key = joined(IN_REGISTERED_NAMES if is_registered else IN_NAMES, name)
    if not map_get(s, &w.numbers, key):
        dialect = dialect_index(s, name, 0)
        start = min(size_of(s, w.dialects.data[dialect]) + 1, size_of(s, name))
        string = string_index(s, name, start, size_of(s, name) - start)
        if w.version >= NATIVE_PROPERTIES:
            string = string << 1 | is_registered
        append_pair(s, &w.names, dialect, string)
        map_slot(s, &w.numbers, key)[0] = w.names.size
    return map_get(s, &w.numbers, key) - 1


cdef void emit_operation(State* s, u32 index) noexcept nogil:
    w = &s.bytecode.writing
    out = &w.ir
    op = op_at(s, index)
    links = links_of(s, op)
    s.position = op.position
    if index % 0x10000 == 0:
        check_signals(s)
    cdef bint is_registered = flags_of(s, index) & DEFINED and not properties_as_read(s, op)
    emit_varint(s, out, name_index(s, op.definition, is_registered))
    cdef u32 parts_at = out.size
    emit_byte(s, out, 0)
    emit_attribute(s, out, place_of_operation(s, index))
    cdef u8 parts = emit_attributes_of(s, op, is_registered)
    if op.result_count:
        parts |= WITH_RESULTS
        emit_varint(s, out, op.result_count)
    for i in range(op.result_count):
        emit_type(s, out, value_at(s, op.results + i).type)
    if op.operand_count:
        parts |= WITH_OPERANDS
        emit_varint(s, out, op.operand_count)
    for i in range(op.operand_count):
        number = w.values.data[s.operands.data[op.operands + i]]
        if number <= w.scope:
            cannot_write(s, "operand #{m} is defined outside of what its operation can see", i)
        emit_varint(s, out, number - 1 - w.scope)
    if links.successor_count:
        parts |= WITH_SUCCESSORS
        emit_varint(s, out, links.successor_count)
    for i in range(links.successor_count):
        emit_varint(s, out, w.blocks.data[successors_of(links)[i]])
    (<Text>out.data)[parts_at] = parts | (WITH_REGIONS if links.region_count else 0)
    if links.region_count:
        emit_regions(s, links, flags_of(s, index) & ISOLATED_FROM_ABOVE)


cdef u8 emit_attributes_of(State* s, Op* op, bint is_registered) noexcept nogil:
    """Its dictionary and its properties. Returns which of them it has."""
    cdef u8 parts = 0
    w = &s.bytecode.writing
    base = s.pairs.size
    append_attributes(s, op)
    w.part.size = 0
    if is_registered:
        take_out_laid_out(s, op.definition, base)
    else:
        take_out_unregistered(s, op, base)
    if s.pairs.size > base:
        parts |= WITH_ATTRIBUTES
        emit_attribute(s, &w.ir, make_dictionary(s, base, op.position))
    if w.part.size:
        parts |= WITH_PROPERTIES
        blob = make_text(s, ATTR_string, w.part.data, w.part.size)
        emit_varint(s, &w.ir, number_in_list(s, IN_PROPERTIES, &w.properties, blob))
    return parts


cdef inline void append_attributes(State* s, Op* op) noexcept nogil:
    pairs = extend(s, &s.pairs, op.attribute_count, sizeof(Pair))
    memcpy(pairs, <Pair*>s.attributes.data + op.attributes, op.attribute_count * sizeof(Pair))


cdef Id take_out(State* s, u32 base, Id key) noexcept nogil:
    """Remove an entry from those in `pairs`, and return its value, or 0."""
    pairs = <Pair*>s.pairs.data
    for i in range(base, s.pairs.size):
        if pairs[i].key == key:
            value = pairs[i].value
            s.pairs.size -= 1
            pairs[i] = pairs[s.pairs.size]
            return value
    return 0


cdef void take_out_laid_out(State* s, u32 definition, u32 base) noexcept nogil:
    """Move its properties from `pairs` to `part`. Before there were any, they were attributes."""
    cdef bint fits
    w = &s.bytecode.writing
    code = encoding_of(s, definition)
    encoding = first_encoding(&code)
    for i in range(encoding.field_count if encoding.is_written else 0):
        field = fields_of(encoding) + i
        key = wire_constant(s, &code, field.name)
        filled = wire_constant(s, &code, field.filled)
        if w.version < NATIVE_PROPERTIES:
            if not is_attribute_field(field.wires) and (take_out(s, base, key) or filled) != filled:
                cannot_write(s, "the property '{text}' needs bytecode version 5 or later", key)
            continue
        if field.wires == WIRE_old_segments:  # The same sizes have a later field too.
            value = find_pair(<Pair*>s.pairs.data + base, s.pairs.size - base, key) or filled
        else:
            value = take_out(s, base, key) or filled
        if is_segments(field.wires):
            fits = emit_segments(s, &w.part, field.wires, value, filled)
        else:
            fits = emit_wired(s, &w.part, field.wires, value, wire_constant(s, &code, field.absent))
        if field.wires == WIRE_native:
            cannot_write(s, "the property '{text}' has an encoding that only C++ knows", key)
        if not fits:
            cannot_write(s, "the property '{text}' is missing, or is not of its kind", key)


cdef inline bint is_attribute_field(u32 wires) noexcept nogil:
    cdef u32 optional = WIRE_optional | WIRE_attribute << WIRE_BITS
    return wires == WIRE_attribute or wires == optional or is_segments(wires)


cdef void take_out_unregistered(State* s, Op* op, u32 base) noexcept nogil:
    """The properties of an operation that is not known are one attribute."""
    cdef Id properties = properties_as_read(s, op)
    cdef u32 count = links_of(s, op).properties
    pairs = <Pair*>s.pairs.data + base
    if properties:
        kept = base
        for i in range(op.attribute_count):
            if not value_of_keyword(s, properties, pairs[i].key):
                (<Pair*>s.pairs.data)[kept] = pairs[i]
                kept += 1
        s.pairs.size = kept
        if not count_of(s, properties):
            return
    elif count:
        count -= 1
        properties = pairs[0].value if count == 1 and not pairs[0].key else dictionary_of(
            s, &s.attributes, op.attributes, count, op.position
        )
        s.pairs.size = base
        for i in range(op.attributes + count, op.attributes + op.attribute_count):
            pair = (<Pair*>s.attributes.data)[i]
            append_pair(s, &s.pairs, pair.key, pair.value)
    else:
        return
    if s.bytecode.writing.version < NATIVE_PROPERTIES:
        cannot_write(s, "the properties of '{text}' need bytecode version 5 or later",
                     definition_at(s, op.definition).name)
    emit_attribute(s, &s.bytecode.writing.part, properties)


cdef void emit_regions(State* s, Links* links, bint is_isolated) noexcept nogil:
    cdef u64 size
    w = &s.bytecode.writing
    cdef u32 scope = w.scope
    cdef bint is_section = is_isolated and w.version >= LAZY_REGIONS
    emit_flagged(s, &w.ir, links.region_count, is_isolated)
    if is_isolated:
        w.scope = w.value_count
    if is_section:
        emit_byte(s, &w.ir, IR_SECTION)
        extend(s, &w.ir, SECTION_SIZE_BYTES, 1)
    cdef u32 start = w.ir.size
    for i in range(links.region_count):
        emit_region(s, region_at(s, regions_of(links)[i]))
    if is_section:
        size = (<u64>(w.ir.size - start) << 1 | 1) << (SECTION_SIZE_BYTES - 1)
        memcpy(<Text>w.ir.data + start - SECTION_SIZE_BYTES, &size, SECTION_SIZE_BYTES)
    w.scope = scope


cdef void number_region(State* s, Region* region, bint is_open) noexcept nogil:
    """Give numbers to its own values and blocks, or take those of the values back."""
    w = &s.bytecode.writing
    cdef u32 place = 0
    index = region.first_block
    while index:
        block = block_at(s, index)
        w.blocks.data[index] = place
        number_values(s, block.arguments, block.argument_count, is_open)
        op = block.first_op
        while op:
            number_values(s, op_at(s, op).results, op_at(s, op).result_count, is_open)
            op = next_operation(s, op)
        place += 1
        index = block.next


cdef inline void number_values(State* s, u32 first, u32 count, bint is_open) noexcept nogil:
    w = &s.bytecode.writing
    for i in range(first, first + count):
        w.value_count += 1 if is_open else -1
        w.values.data[i] = w.value_count if is_open else 0


cdef void emit_region(State* s, Region* region) noexcept nogil:
    w = &s.bytecode.writing
    emit_varint(s, &w.ir, region.block_count)
    if not region.block_count:
        return
    cdef u32 before = w.value_count
    number_region(s, region, True)
    emit_varint(s, &w.ir, w.value_count - before)
    index = region.first_block
    while index:
        emit_block_header(s, block_at(s, index))
        op = block_at(s, index).first_op
        while op:
            emit_operation(s, op)
            op = next_operation(s, op)
        index = block_at(s, index).next
    number_region(s, region, False)


cdef void emit_block_header(State* s, Block* block) noexcept nogil:
    cdef u32 count = 0
    cdef Id location
    w = &s.bytecode.writing
    op = block.first_op
    while op:
        count += 1
        op = next_operation(s, op)
    emit_flagged(s, &w.ir, count, block.argument_count)
    if not block.argument_count:
        return
    emit_varint(s, &w.ir, block.argument_count)
    for value in range(block.arguments, block.arguments + block.argument_count):
        location = place_of_argument(s, value)
        if w.version < OPTIONAL_ARGUMENT_LOCATIONS:
            emit_type(s, &w.ir, value_at(s, value).type)
        else:
            location *= location != simple(s, ATTR_unknown_loc)
            emit_flagged(s, &w.ir, type_index(s, value_at(s, value).type), location)
        if location:
            emit_attribute(s, &w.ir, location)
    if w.version >= USE_LIST_ORDERS:
        emit_byte(s, &w.ir, False)
