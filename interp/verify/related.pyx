# What the VM reads of the operations related to one: its parent, a symbol, or its terminators.

cdef const u32* run_related(
    State* s, u32 op, const u32* pc, u32* r, const u32* pool
) noexcept nogil:
    """Selects operations, and then runs the `open_related` that follows."""
    cdef u32 opcode = pc[0]
    s.selected.size = 0
    if opcode == OP_select_self or opcode == OP_select_parent:
        if op:
            append(s, &s.selected, op if opcode == OP_select_self else parent_of(s, op))
        pc += SIZE_select_self
    elif opcode == OP_select_symbol:
        pc = demand(pc, SIZE_select_symbol, select_symbol(s, op, r[pc[1]] if op else 0))
    elif opcode == OP_select_terminators:
        end = <i64>links_of(s, op_at(s, op)).region_count - pc[3]
        select_terminators(s, op_at(s, op), max(<i64>pc[1], end - pc[2]), end)
        pc += SIZE_select_terminators
    elif opcode == OP_select_terminators_at:
        select_terminators(s, op_at(s, op), pc[1], <i64>pc[1] + 1)
        pc += SIZE_select_terminators_at
    if pc[0] != OP_open_related or not open_related(s, pc[1], pool[pc[2]], pc[3]):
        return FAILURE
    return run_groups(s, pc + SIZE_open_related, r, s.items.size, 0, 0)


cdef bint select_symbol(State* s, u32 user, Id reference) noexcept nogil:
    """An absent reference selects nothing; one that does not resolve fails."""
    if not reference:
        return True
    target = resolve_symbol(s, user, reference)
    if target:
        append(s, &s.selected, target)
    return target


cdef u32 resolve_symbol(State* s, u32 user, Id reference) noexcept nogil:
    """Looks in the nearest symbol table, and in each unregistered operation that may be one."""
    cdef u32 table = user
    cdef u32 found = 0
    if kind_of(s, reference) != ATTR_symbol_ref or count_of(s, reference) == 0:
        return 0
    while True:
        flags = flags_of(s, table)
        if flags & SYMBOL_TABLE or not flags & DEFINED:
            found = map_get(s, &s.symbol_table, joined(table, child_of(s, reference, 0)))
            if found or flags & SYMBOL_TABLE:
                break
        if table == 0:
            return 0
        table = parent_of(s, table)
    for i in range(1, count_of(s, reference)):
        if found:
            found = map_get(s, &s.symbol_table, joined(found, child_of(s, reference, i)))
    return found


cdef void select_terminators(State* s, Op* op, i64 start, i64 end) noexcept nogil:
    links = links_of(s, op)
    cdef i64 i
    for i in range(start, min(end, <i64>links.region_count)):
        index = region_at(s, regions_of(links)[i]).first_block
        while index:
            last = block_at(s, index).last_op
            if last and not links_of(s, op_at(s, last)).successor_count:
                append(s, &s.selected, last)
            index = block_at(s, index).next


cdef bint lacks_operand(State* s, Op* op) noexcept nogil:
    for i in range(op.operand_count):
        if not s.operands.data[op.operands + i]:
            return True
    return False


cdef bint open_related(State* s, u32 part, Id name, u32 region) noexcept nogil:
    """Fails if one of the selected operations lacks the part."""
    cdef Id item
    s.items.size = 0
    for i in range(s.selected.size):
        op = op_at(s, s.selected.data[i])
        base = s.stack.size
        if part == RELATED_operation:
            item = definition_at(s, op.definition).name
        elif part == RELATED_attributes:
            item = attribute_of(s, op, name)
        elif part == RELATED_arguments:
            links = links_of(s, op)
            if region >= links.region_count:
                return False
            first = region_at(s, regions_of(links)[region]).first_block
            if not first:
                continue
            item = argument_types(s, first)
        else:
            if part == RELATED_operands:
                if lacks_operand(s, op):
                    continue  # An operand without a value is reported already.
                list_operand_types(s, op, &s.stack)
            else:
                list_value_types(s, op.results, op.result_count, &s.stack)
            item = make_popped(s, ATTR_array, base)
        if not item:
            return False
        append(s, &s.items, item)
    return True
