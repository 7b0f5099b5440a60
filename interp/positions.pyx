# What the VM reads of an operation: its lists, and the parts of the operations related to it.

# The list that is being matched. Its items are in `State.items`.
cdef struct Cursor:
    u32 next
    u32 group  # The size of the open group.
    Id sizes
    u32 segment


cdef inline void list_operand_types(State* s, Op* op, Vector* out) noexcept nogil:
    room = <Id*>extend(s, out, op.operand_count, 4)
    operands = s.operands.data + op.operands
    for i in range(op.operand_count):
        room[i] = value_at(s, operands[i]).type


cdef inline void list_value_types(State* s, u32 first, u32 count, Vector* out) noexcept nogil:
    room = <Id*>extend(s, out, count, 4)
    for i in range(count):
        room[i] = value_at(s, first + i).type


cdef inline Id argument_types(State* s, u32 index) noexcept nogil:
    block = block_at(s, index)
    if not block.argument_types:
        base = s.stack.size
        list_value_types(s, block.arguments, block.argument_count, &s.stack)
        block.argument_types = make_array(s, s.stack.data + base, block.argument_count)
        s.stack.size = base
    return block.argument_types


cdef inline void list_items(State* s, u32 which, u32 index, Id subject) noexcept nogil:
    s.items.size = 0
    if which == LIST_parameters or subject:
        count = count_of(s, subject)
        room = <Id*>extend(s, &s.items, count, 4)
        for i in range(count):
            room[i] = child_of(s, subject, i)
    elif which == LIST_operands:
        list_operand_types(s, op_at(s, index), &s.items)
    elif which == LIST_results:
        list_value_types(s, op_at(s, index).results, op_at(s, index).result_count, &s.items)
    else:
        list_linked_items(s, which, links_of(s, op_at(s, index)))


cdef void list_linked_items(State* s, u32 which, Links* links) noexcept nogil:
    """A successor is the array of its argument types. A region is [block count, such an array]."""
    if which == LIST_successors:
        for i in range(links.successor_count):
            append(s, &s.items, argument_types(s, successors_of(links)[i]))
        return
    for i in range(links.region_count):
        region = region_at(s, regions_of(links)[i])
        blocks = make_count(s, region.block_count)
        append(s, &s.items, make_two(s, ATTR_array, blocks, argument_types(s, region.first_block)))


cdef bint open_segments(State* s, Cursor* cursor, Id sizes, u32 groups) noexcept nogil:
    cdef u64 total = 0
    if kind_of(s, sizes) != ATTR_dense_array or child_of(s, sizes, 0) != s.i32:
        return False
    if size_of(s, sizes) != 4 * <u64>groups:
        return False
    for i in range(groups):
        size = (<u32*>data_of(s, sizes))[i]
        if size >> 31:
            return False
        total += size
    cursor.sizes = sizes
    cursor.segment = 0
    return total == s.items.size


cdef bint select_symbol(State* s, u32 user, Id reference) noexcept nogil:
    """An absent reference selects nothing; one that does not resolve fails."""
    s.selected.size = 0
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
    s.selected.size = 0
    links = links_of(s, op)
    cdef i64 i
    for i in range(start, min(end, <i64>links.region_count)):
        index = region_at(s, regions_of(links)[i]).first_block
        while index:
            last = block_at(s, index).last_op
            if last and not links_of(s, op_at(s, last)).successor_count:
                append(s, &s.selected, last)
            index = block_at(s, index).next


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
                if is_among(0, s.operands.data + op.operands, op.operand_count):
                    continue  # An operand without a value is reported already.
                list_operand_types(s, op, &s.stack)
            else:
                list_value_types(s, op.results, op.result_count, &s.stack)
            item = make_popped(s, ATTR_array, base)
        if not item:
            return False
        append(s, &s.items, item)
    return True
