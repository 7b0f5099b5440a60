# What the VM reads of an operation: its lists, and the groups in them.
#
# From one operation to the next these differ in every way, so the code seldom branches on them.

cdef inline bint has_count(u32 count, u32 wanted) noexcept nogil:
    """Equal, or all bits set, which stands for any."""
    return min(count ^ wanted, <u32>~wanted) == 0


cdef inline bint has_counts(State* s, Op* op, const u32* wanted) noexcept nogil:
    if op.links | wanted[2] | wanted[3]:
        links = links_of(s, op)
        if not has_count(links.region_count, wanted[2]):
            return False
        if not has_count(links.successor_count, wanted[3]):
            return False
    return has_count(op.operand_count, wanted[0]) & has_count(op.result_count, wanted[1])


cdef inline bint match_item(Id* bound, Id item) noexcept nogil:
    cdef Id earlier = bound[0]
    bound[0] = item
    return min(earlier, earlier ^ item) == 0


cdef inline bint match_operands(State* s, Op* op, Id* bound, u32 first, u32 last) noexcept nogil:
    if last >= op.operand_count:
        return False
    operands = s.operands.data + op.operands
    cdef Id type_ = value_at(s, operands[last]).type
    for i in range(first, last):
        if value_at(s, operands[i]).type != type_:
            return False
    return match_item(bound, type_)


cdef inline bint match_items(Id* bound, const Id* items, u32 count) noexcept nogil:
    """The list has room for one more item, which an empty group reads and ignores."""
    cdef u32 present = -<u32>(count != 0)
    cdef u32 last = count - 1 & present
    cdef Id first = items[0]
    # The ends and the middle are all of a short group.
    cdef u32 difference = items[last] ^ first | items[last // 2] ^ first | items[count // 2] ^ first
    if unlikely(count > 4):
        for i in range(count):
            difference |= items[i] ^ first
    return difference == 0 and match_item(bound, first & present | bound[0] & ~present)


cdef const u32* run_open(State* s, Run* run, const u32* pc, u32* r) noexcept nogil:
    list_items(s, pc[1], run.op, run.subject)
    if s.items.size < pc[2]:
        return FAILURE
    cdef u32 spare = s.items.size - pc[2]
    return run_groups(s, pc + SIZE_open, r, spare // pc[3] if unlikely(pc[3] > 1) else spare, 0, 0)


cdef const u32* run_open_segments(
    State* s, Run* run, const u32* pc, u32* r, Id sizes
) noexcept nogil:
    if kind_of(s, sizes) != ATTR_dense_array or child_of(s, sizes, 0) != s.i32:
        return FAILURE
    if size_of(s, sizes) != 4 * <u64>pc[3]:
        return FAILURE
    list_items(s, pc[1], run.op, run.subject)
    return run_groups(s, pc + SIZE_open_segments, r, 0, sizes, pc[3])


cdef inline const u32* run_groups(
    State* s, const u32* pc, u32* r, u32 spare, Id sizes, u32 size_count
) noexcept nogil:
    """Run the instructions that follow an `open`. Their groups must be all of `items`.

    Without `sizes`, a group has one item if it must, and otherwise the `spare` ones.
    """
    cdef const Id* items = s.items.data
    cdef u32 left = s.items.size
    cdef u32 group = 0
    cdef u32 size
    while pc[0] == OP_match_group or pc[0] == OP_take_list:
        if not size_count:
            size = pc[2] | spare & -<u32>(pc[2] == 0)
        elif group < size_count:
            size = children_of(s, sizes)[1 + group]  # A negative one reads as too large.
        else:
            return FAILURE
        if size < pc[2] or size > pc[3] or size > left:
            return FAILURE
        if likely(pc[0] == OP_match_group):
            if not match_items(r + pc[1], items, size):
                return FAILURE
        else:
            r[pc[1]] = make_array(s, items, size)
        items += size
        left -= size
        group += 1
        pc += SIZE_match_group
    return pc if left == 0 else FAILURE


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
    if which == LIST_successors:
        for i in range(links.successor_count):
            append(s, &s.items, successor_item(s, links, i))
    else:
        for i in range(links.region_count):
            append(s, &s.items, region_item(s, links, i))


cdef Id successor_item(State* s, Links* links, u32 index) noexcept nogil:
    return argument_types(s, successors_of(links)[index])


cdef Id region_item(State* s, Links* links, u32 index) noexcept nogil:
    region = region_at(s, regions_of(links)[index])
    blocks = make_count(s, region.block_count)
    return make_two(s, ATTR_array, blocks, argument_types(s, region.first_block))
