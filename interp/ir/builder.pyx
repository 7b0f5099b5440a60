# Building the flat IR. The parser calls this, and so do the reader of bytecode and Python.
#
# IR is built in the order of its text, between `begin_module` and `finish_module`. For each
# operation:
#
#   1. `begin_operation`
#   2. `add_successor` for each successor
#   3. `add_properties` and `end_properties`, if it has any, and `add_attribute` for each attribute
#   4. for each region: `enter_region`, its blocks, `leave_region` and `attach_region`
#   5. `add_operand` for each operand
#   6. `store_operation`, `add_result` for each result, and `end_frame`
#
# A block is `add_block`, perhaps at an earlier branch to it, then `enter_block`, `add_argument` for
# each argument, and its operations. A type or attribute that the parser did not make goes through
# `check_layout` and `check_node` first.

cdef void start_ir(State* s) noexcept nogil:
    """Fill the places that stand for "none"."""
    append_zeros(s, &s.names, sizeof(Name))
    append_zeros(s, &s.values, sizeof(Value))
    append_zeros(s, &s.blocks, sizeof(Block))
    append_zeros(s, &s.regions, sizeof(Region))
    memset(extend(s, &s.links, sizeof(Links) // 4, 4), 0, sizeof(Links))
    # A type's program may look at operation 0 before it is finished.
    memset(reserve(s, &s.ops, 1, sizeof(Op)), 0, sizeof(Op))
    reserve(s, &s.operands, 1, 4)
    reserve(s, &s.items, 1, 4)
    reserve(s, &s.attributes, 1, sizeof(Pair))
    reserve(s, &s.pairs, 1, sizeof(Pair))
    s.steps = MAX_SEARCH_STEPS
    s.affine_steps = MAX_AFFINE_STEPS
    s.affine_scope = 0


cdef void begin_module(State* s, Frame* frame, u32 position) noexcept nogil:
    """Open the implicit module, which is operation 0."""
    begin_operation(s, frame, look_up(s, OPERATION_NAME, b"builtin.module", 14), position)
    s.region = add_region(s, 0)
    begin_block(s, position)


cdef void finish_module(State* s, Frame* frame) noexcept nogil:
    region_at(s, s.region).end = s.ops.size
    attach_region(s, frame, s.region)
    store_operation(s, frame, s.operands.size, 0)
    end_frame(s, frame)


cdef u32 checked_operation_name(State* s, Id name, u32 position) noexcept nogil:
    """Returns its definition."""
    definition = described(s, definition_named(s, name))
    if not definition_at(s, definition).flags & DEFINED:
        if size_of(s, name) == 0:
            refuse(s, position, "empty operation name is invalid", 0, 0)
        if memchr(data_of(s, name), 0, size_of(s, name)):
            refuse(s, position, "null character not allowed in operation name", 0, 0)
        report_if_unknown(s, definition, position)
    return definition


cdef inline u32 begin_operation(
    State* s, Frame* frame, u32 definition, u32 position
) noexcept nogil:
    index = s.ops.size
    op = <Op*>extend(s, &s.ops, 1, sizeof(Op))
    op.definition = definition
    op.position = position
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
    frame.has_packs = frame.needs_body = False


cdef inline void end_frame(State* s, Frame* frame) noexcept nogil:
    s.uses.size = frame.result_names
    s.types.size = frame.types
    s.pairs.size = frame.pairs
    s.slots.size = frame.slots
    s.arguments.size = frame.arguments
    s.stack.size = frame.stack


cdef inline void add_successor(State* s, Frame* frame, u32 block) noexcept nogil:
    push(s, block)
    frame.successor_count += 1


cdef inline void attach_region(State* s, Frame* frame, u32 region) noexcept nogil:
    push(s, region)
    frame.region_count += 1


cdef inline void add_attribute(State* s, Id key, Id value) noexcept nogil:
    append_pair(s, &s.pairs, key, value)


cdef void add_properties(State* s, Frame* frame, Id value, u32 position) noexcept nogil:
    """Properties that are not a dictionary are kept under the key 0."""
    if kind_of(s, value) == ATTR_dictionary:
        for i in range(count_of(s, value) // 2):
            add_attribute(s, child_of(s, value, 2 * i), child_of(s, value, 2 * i + 1))
    elif definition_at(s, frame.definition).flags & DEFINED:
        refuse(s, position, "expected a dictionary of properties", 0, 0)
    else:
        add_attribute(s, 0, value)


cdef inline void end_properties(State* s, Frame* frame) noexcept nogil:
    """The attributes so far are properties. Only an unregistered operation keeps them apart."""
    if not definition_at(s, frame.definition).flags & DEFINED:
        frame.properties = 1 + s.pairs.size - frame.pairs


cdef void settle_segments(State* s, Frame* frame, bint has_operands) noexcept nogil:
    """MLIR takes the property under its old name too, and its default is all zeros."""
    cdef Id key = make_string(s, "operandSegmentSizes")
    pairs = <Pair*>s.pairs.data + frame.pairs
    if find_pair(pairs, s.pairs.size - frame.pairs, key):
        return
    for i in range(s.pairs.size - frame.pairs):
        if is_string(s, pairs[i].key, "operand_segment_sizes"):
            pairs[i].key = key
            return
    if not has_operands:
        add_attribute(s, key, ask(s, ASK_NO_SEGMENTS, frame.definition, 0, 0))


cdef inline Op* store_operation(State* s, Frame* frame, u32 operands, u32 location) noexcept nogil:
    """Its operands are those from `operands` on. Its results are to be the next values."""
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
    op.result_count = 0
    return op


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
        check_distinct(s, pairs, properties, op.position)
        check_distinct(s, pairs + properties, count - properties, op.position)
    if has_name:
        append(s, &s.symbols, frame.op)


cdef void store_links(State* s, Frame* frame, Op* op) noexcept nogil:
    cdef u32 count = frame.successor_count + frame.region_count
    op.links = s.links.size
    links = <Links*>extend(s, &s.links, sizeof(Links) // 4 + count, 4)
    links[0] = Links(frame.successor_count, frame.region_count, frame.properties)
    memcpy(links + 1, s.stack.data + s.stack.size - count, 4 * <size_t>count)


cdef inline u32 add_value(State* s, Value value) noexcept nogil:
    (<Value*>extend(s, &s.values, 1, sizeof(Value)))[0] = value
    return s.values.size - 1


cdef inline u32 add_result(State* s, u32 op, Id type_, u32 position) noexcept nogil:
    op_at(s, op).result_count += 1
    return add_value(s, Value(type_, s.block, op, position))


cdef inline u32 add_argument(State* s, Id type_, u32 position, u32 location) noexcept nogil:
    value = add_value(s, Value(type_, s.block, 0, position))
    block_at(s, s.block).argument_count += 1
    if location:
        map_slot(s, &s.argument_locations, value)[0] = location
    return value


cdef inline void name_value(State* s, u32 value, Id name) noexcept nogil:
    """The parser spares itself this: there the name is what stands at the value's position."""
    map_slot(s, &s.value_names, value)[0] = name


cdef inline u32 enter_region(State* s, u32 op, Outside* outside) noexcept nogil:
    outside[0] = Outside(s.region, s.block)
    descend(s)
    s.region = add_region(s, op)
    return s.region


cdef inline void leave_region(State* s, Outside* outside) noexcept nogil:
    region_at(s, s.region).end = s.ops.size
    s.depth -= 1
    s.region = outside.region
    s.block = outside.block


cdef u32 add_region(State* s, u32 op) noexcept nogil:
    outer = region_at(s, s.region).isolated_in
    region = <Region*>append_zeros(s, &s.regions, sizeof(Region))
    region.op = op
    region.start = s.ops.size
    region.isolated_in = op if flags_of(s, op) & ISOLATED_FROM_ABOVE else outer
    return s.regions.size - 1


cdef void enter_block(State* s, u32 index, u32 position) noexcept nogil:
    """Make the block the last of the current region, and the one that takes operations."""
    region = region_at(s, s.region)
    if region.last_block:
        block_at(s, region.last_block).next = index
    else:
        region.first_block = index
    region.last_block = index
    region.block_count += 1
    block = block_at(s, index)
    block.defined = True
    block.position = position
    block.arguments = s.values.size
    s.block = index


cdef u32 add_block(State* s, u32 position) noexcept nogil:
    """A block of the current region, which has no place in it until it is entered."""
    block = <Block*>append_zeros(s, &s.blocks, sizeof(Block))
    block.region = s.region
    block.position = position
    return s.blocks.size - 1


cdef inline void begin_block(State* s, u32 position) noexcept nogil:
    enter_block(s, add_block(s, position), position)


cdef inline void add_alias(State* s, Id name, Id value) noexcept nogil:
    append_pair(s, &s.aliases, name, value)


cdef inline Resource* add_resource(State* s, bint of_dialect, Id group, Id key) noexcept nogil:
    """The caller gives it a value or a blob."""
    resource = <Resource*>append_zeros(s, &s.resources, sizeof(Resource))
    resource.of_dialect = of_dialect
    resource.group = group
    resource.key = key
    return resource
