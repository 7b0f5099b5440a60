# Regions that custom syntax leaves out. A format computes one as an attribute, its description:
#
#   [f32, f32, ["arith.addf", [0, 1], [f32], {}], ["linalg.yield", [2], [], {}]]
#
# That is one block: the types of its arguments, then each operation's name, operands, result types
# and attributes. An operand is a number, which counts the arguments and then the results.

cdef u32 build_body(State* s, Frame* frame, Id description) noexcept nogil:
    """Returns the region. All of it is located at its operation."""
    cdef Outside outside
    cdef u32 position = op_at(s, frame.op).position
    cdef u32 first_value = s.values.size
    if kind_of(s, description) != ATTR_array:
        refuse_description(s, position)
    region = enter_region(s, frame.op, &outside)
    begin_block(s, position)
    for i in range(count_of(s, description)):
        entry = child_of(s, description, i)
        if is_type(s, entry) and not block_at(s, s.block).first_op:
            add_argument(s, entry, UNNAMED, 0)
        elif describes_operation(s, entry, s.values.size - first_value):
            build_operation(s, entry, first_value, position)
        else:
            refuse_description(s, position)
    leave_region(s, &outside)
    return region


cdef void refuse_description(State* s, u32 position) noexcept nogil:
    refuse(s, position, "the format of this operation computes a body that cannot be", 0, 0)


cdef bint describes_operation(State* s, Id entry, u32 value_count) noexcept nogil:
    if kind_of(s, entry) != ATTR_array or count_of(s, entry) != 4:
        return False
    operands = child_of(s, entry, 1)
    if kind_of(s, operands) != ATTR_array or kind_of(s, child_of(s, entry, 3)) != ATTR_dictionary:
        return False
    for i in range(count_of(s, operands)):
        number = child_of(s, operands, i)
        if kind_of(s, number) != ATTR_integer or <u64>number_in(s, number, 0) >= value_count:
            return False
    return is_plain_string(s, child_of(s, entry, 0)) and is_type_list(s, child_of(s, entry, 2))


cdef void build_operation(State* s, Id entry, u32 first_value, u32 position) noexcept nogil:
    cdef Frame frame
    cdef u32 first_operand = s.operands.size
    name = retagged(s, child_of(s, entry, 0), OPERATION_NAME)
    operands, results = child_of(s, entry, 1), child_of(s, entry, 2)
    op = begin_operation(s, &frame, checked_operation_name(s, name, position), position)
    add_properties(s, &frame, child_of(s, entry, 3), position)
    for i in range(count_of(s, operands)):
        append(s, &s.operands, first_value + number_in(s, child_of(s, operands, i), 0))
    store_operation(s, &frame, first_operand, 0)
    for i in range(count_of(s, results)):
        add_result(s, op, child_of(s, results, i), UNNAMED)
    end_frame(s, &frame)


cdef Id retagged(State* s, Id text, u32 kind) noexcept nogil:
    room = begin_node(s, kind, 0, size_of(s, text))
    memcpy(room, data_of(s, text), size_of(s, text))
    return finish_node(s)


cdef Id part_of_region(State* s, u32 region, u32 opcode) noexcept nogil:
    if opcode == DO_push_body:
        return describe_body(s, region)
    if opcode == DO_push_yielded:
        last = op_at(s, block_at(s, region_at(s, region).last_block).last_op)
        base = s.stack.size
        for i in range(last.operand_count):
            push(s, value_at(s, s.operands.data[last.operands + i]).type)
        types = make_array(s, s.stack.data + base, last.operand_count)
        s.stack.size = base
        return types
    return argument_types(s, region_at(s, region).first_block)


cdef Id describe_body(State* s, u32 region) noexcept nogil:
    """0 if no description builds it. Attributes at their defaults are left out."""
    block = block_at(s, region_at(s, region).first_block)
    cdef u32 op = block.first_op
    cdef u32 value_count = block.argument_count
    cdef Id entry = region_at(s, region).block_count == 1
    base = s.stack.size
    for i in range(value_count):
        push(s, value_at(s, block.arguments + i).type)
    while op and entry:
        entry = describe_operation(s, op, block.arguments, value_count)
        push(s, entry)
        value_count += op_at(s, op).result_count
        op = 0 if op == block.last_op else op_at(s, op).end
    if entry:
        return make_popped(s, ATTR_array, base)
    s.stack.size = base
    return 0


cdef Id describe_operation(State* s, u32 index, u32 first_value, u32 value_count) noexcept nogil:
    cdef Id parts[4]
    op = op_at(s, index)
    if op.links or (op.result_count and op.results != first_value + value_count):
        return 0
    for i in range(op.operand_count):
        if s.operands.data[op.operands + i] - first_value >= value_count:
            return 0
    cdef bint is_defined = definition_at(s, op.definition).flags & DEFINED
    cdef Id defaults = layout_of(s, op.definition).defaults if is_defined else 0
    base = s.stack.size
    parts[0] = retagged(s, definition_at(s, op.definition).name, ATTR_string)
    for i in range(op.operand_count):
        push(s, make_integer(s, s.i64, s.operands.data[op.operands + i] - first_value))
    parts[1] = make_popped(s, ATTR_array, base)
    for i in range(op.result_count):
        push(s, value_at(s, op.results + i).type)
    parts[2] = make_popped(s, ATTR_array, base)
    parts[3] = make_dictionary(s, select_attributes(s, op, 0, 0, defaults), 0)
    return make(s, ATTR_array, parts, 4, NULL, 0)
