# Verifying a parsed program: its structure here, and each operation through the VM.

cdef void verify_program(State* s) noexcept nogil:
    """All of it, or only the root where that is nested in another of Python's operations."""
    cdef u32 index
    cdef u32 root = s.root if s.root > 1 else 0
    cdef u32 end = op_at(s, root).end
    if root:
        enter_surroundings(s, root)
    for index in range(s.symbols.size):
        if root < s.symbols.data[index] < end:
            declare_symbol(s, s.symbols.data[index])
    if not root:
        check_region(s, region_at(s, 1))
    for index in range(root or 1, end):
        if index % 0x10000 == 0:
            check_signals(s)
        # A region's check looks ahead, at the end of each of its blocks.
        prefetch(op_at(s, min(index + 128, s.ops.size)))
        verify_operation(s, index)


cdef void enter_surroundings(State* s, u32 op) noexcept nogil:
    """Learn the symbols and dominators around an operation, whatever is wrong with them."""
    earlier = s.findings.size
    for i in range(s.symbols.size):
        if not op < s.symbols.data[i] < op_at(s, op).end:
            declare_symbol(s, s.symbols.data[i])
    while op:
        block = block_at(s, op_at(s, op).block)
        region = region_at(s, block.region)
        check_region(s, region)
        region.current_block = op_at(s, op).block
        region.current_enter = block.enter
        op = region.op
    s.findings.size = earlier


cdef inline Finding* complain(State* s, u32 op, const char* message, u32 a) noexcept nogil:
    return record_op(s, STRUCTURE_ERROR, op, message, a, 0)


cdef inline Finding* complain_late(State* s, u32 op, const char* message, u32 a) noexcept nogil:
    return record_op(s, LATE_ERROR, op, message, a, 0)


cdef void declare_symbol(State* s, u32 op) noexcept nogil:
    name = attribute_of(s, op_at(s, op), s.sym_name)
    table = parent_of(s, op)
    flags = flags_of(s, table)
    if kind_of(s, name) != ATTR_string or flags & (DEFINED | SYMBOL_TABLE) == DEFINED:
        return
    known = map_slot(s, &s.symbol_table, joined(table, name))
    if known[0] and flags & SYMBOL_TABLE:
        # An operation is listed when it ends, so siblings are listed in order.
        finding = complain_late(s, op, "redefinition of symbol named '{text}'", name)
        add_mlirs_note(finding, op_at(s, known[0]).position, "see existing symbol definition here")
    elif not known[0]:
        known[0] = op


cdef void check_region(State* s, Region* region) noexcept nogil:
    if not region.block_count:
        return
    flags = flags_of(s, region.op)
    if region.block_count == 1:
        block_at(s, region.first_block).enter = 1
        block_at(s, region.first_block).leave = 2
        if flags & (DEFINED | NO_TERMINATOR) != DEFINED:
            return
    elif not number_in_text_order(s, region):
        number_dominator_tree(s, region.first_block)
    index = region.first_block
    while index:
        block = block_at(s, index)
        if not block.last_op:
            finding = complain_late(s, region.op, "empty block: expect at least a terminator", 0)
            add_note(finding, block.position, "the block starts here")
        elif flags_of(s, block.last_op) & (DEFINED | TERMINATOR) == DEFINED:
            last = block.last_op
            complain_late(s, last, "block with no terminator, has {operation} at its end", 0)
        index = block.next


cdef inline void verify_operation(State* s, u32 index) noexcept nogil:
    op = op_at(s, index)
    cdef u32 flags = definition_at(s, op.definition).flags
    cdef u32 earlier = s.findings.size
    cdef bint complete = check_operands(s, index, op)
    if op.links:
        check_links(s, index, links_of(s, op), flags)
    if unlikely(not has_plain_keys(s, op)):
        check_discardable_attributes(s, index)
    if not flags & DEFINED:
        return
    if flags & TERMINATOR and block_at(s, op.block).last_op != index:
        complain_late(s, index, "{operation} op must be the last operation in the parent block", 0)
    if not complete or not decide(s, op.definition, index, 0, op.position):
        return
    if not flags & (SYMBOL | PREFIXED_ATTRIBUTES | FUNCTION_LIKE | FURTHER_CHECKS):
        return
    if flags & SYMBOL:
        check_symbol(s, index, flags)
    if flags & PREFIXED_ATTRIBUTES:
        check_prefixes(s, index, op)
    if flags & FUNCTION_LIKE:
        check_argument_attributes(s, index, s.arg_attrs, HOOK_argument)
        check_argument_attributes(s, index, s.res_attrs, HOOK_result)
    if flags & FURTHER_CHECKS and not has_fault_since(s, earlier):
        check_further(s, op.definition, index, 0, op.position)


cdef inline bint has_fault_since(State* s, u32 earlier) noexcept nogil:
    for i in range(earlier, s.findings.size):
        if (<Finding*>s.findings.data)[i].category != NATIVE_CHECKS:
            return True
    return False


cdef inline bint check_operands(State* s, u32 index, Op* op) noexcept nogil:
    """Returns whether every operand has a value."""
    cdef bint are_plain = True
    block = block_at(s, op.block)
    region = region_at(s, block.region)
    region.current_block = op.block
    region.current_enter = block.enter
    cdef u32 isolated_in = region.isolated_in
    operands = s.operands.data + op.operands
    if region.block_count == 1 and region.op == isolated_in:  # Nothing outside it is visible.
        for i in range(op.operand_count):
            are_plain &= (value_at(s, operands[i]).block == op.block) & (operands[i] < op.results)
    else:
        for i in range(op.operand_count):
            are_plain &= is_plainly_visible(s, operands[i], index, op, isolated_in)
    return are_plain or report_operands(s, index, op, isolated_in)


cdef inline bint is_plainly_visible(
    State* s, u32 value, u32 user, Op* op, u32 isolated_in
) noexcept nogil:
    """The usual case of `is_visible`, without branches: an earlier value, in reachable blocks."""
    home = block_at(s, value_at(s, value).block)
    region = region_at(s, home.region)
    return (
        (value < op.results) & (user < region.end) & (region.isolated_in == isolated_in)
        & dominates(home, region.current_enter)
    )


cdef bint report_operands(State* s, u32 index, Op* op, u32 isolated_in) noexcept nogil:
    cdef bint complete = True
    cdef bint reported = False
    operands = s.operands.data + op.operands
    for i in range(op.operand_count):
        value = value_at(s, operands[i])
        if not operands[i]:
            complete = False
        elif reported or is_visible(s, operands[i], index, op, isolated_in):
            continue
        elif not is_in_graph(s, value, index, isolated_in):
            reported = report_use(s, index, i, value)
    return complete


cdef inline bint is_inside(Region* region, u32 user, u32 isolated_in) noexcept nogil:
    return region.start <= user < region.end and region.isolated_in == isolated_in


cdef bint is_visible(State* s, u32 value, u32 user, Op* op, u32 isolated_in) noexcept nogil:
    """Operations are verified in order, so each region around the user knows its way down to it.

    Results are numbered when their operation ends, so in a block on that way a lower number is an
    earlier value. Everything dominates a block that is never reached.
    """
    block = value_at(s, value).block
    home = block_at(s, block)
    region = region_at(s, home.region)
    if not is_inside(region, user, isolated_in):
        return False
    if region.current_block == block:
        return value < op.results
    return not region.current_enter or dominates(home, region.current_enter)


cdef bint is_in_graph(State* s, Value* value, u32 user, u32 isolated_in) noexcept nogil:
    region = region_at(s, block_at(s, value.block).region)
    return (
        is_inside(region, user, isolated_in) and region.block_count == 1
        and flags_of(s, region.op) & (DEFINED | GRAPH_REGION) != DEFINED
    )


cdef bint report_use(State* s, u32 user, u32 operand, Value* value) noexcept nogil:
    """Returns False where MLIR does not mind: in a block that is never reached."""
    home = block_at(s, value.block)
    block = block_at(s, op_at(s, user).block)
    cdef u32 isolated = region_at(s, block.region).isolated_in
    if not isolated <= region_at(s, home.region).op < op_at(s, isolated).end:
        finding = complain_late(s, user, "{operation} op using value defined outside the region", 0)
        position = op_at(s, isolated).position
        add_mlirs_note(finding, position, "required by region isolation constraints")
        return True
    if block.enter == 0:
        return False
    finding = complain_late(
        s, user, "{operation} op operand #{m} does not dominate this use", operand
    )
    add_note(finding, value.position, where_defined(s, value, user))
    finding.note_is_mlirs = value.op != 0
    return True


cdef const char* where_defined(State* s, Value* value, u32 user) noexcept nogil:
    region = block_at(s, value.block).region
    if not value.op:
        return "operand defined as a block argument"
    if value.block == op_at(s, user).block:
        return "operand defined here (op in the same block)"
    if region == block_at(s, op_at(s, user).block).region:
        return "operand defined here (op in the same region)"
    if region_at(s, region).start <= user < region_at(s, region).end:
        return "operand defined here (op in a parent region)"
    return "operand defined here (op is neither in a parent nor in the same region)"


cdef inline void check_links(State* s, u32 index, Links* links, u32 flags) noexcept nogil:
    block = block_at(s, op_at(s, index).block)
    if links.successor_count and block.last_op != index and not flags & TERMINATOR:
        complain_late(
            s, index, "operation with block successors must terminate its parent block", 0
        )
    region = region_at(s, block.region)
    for i in range(links.successor_count):
        if successors_of(links)[i] == region.first_block:
            finding = complain(s, region.op, "entry block of region may not have predecessors", 0)
            add_note(finding, op_at(s, index).position, "branch to the entry block here")
            break
    for i in range(links.region_count):
        region = region_at(s, regions_of(links)[i])
        check_region(s, region)
        count = region.block_count
        if count > 1 and flags & SINGLE_BLOCK:
            complain(s, index, "{operation} op expects region #{m} to have 0 or 1 blocks", i)
        elif count > 1 and flags & GRAPH_REGION:
            complain(s, index, "{operation} op expects graph region #{m} to have 0 or 1 blocks", i)
        elif count != 1 and flags & SYMBOL_TABLE:
            complain(s, index, "{operation} op is a symbol table, and must have one block", 0)


cdef void check_symbol(State* s, u32 index, u32 flags) noexcept nogil:
    op = op_at(s, index)
    name = attribute_of(s, op, s.sym_name)
    if not name and flags & OPTIONAL_SYMBOL:
        return
    if kind_of(s, name) != ATTR_string:
        complain(s, index, "{operation} op requires string attribute 'sym_name'", 0)
        return
    visibility = attribute_of(s, op, s.sym_visibility)
    cdef bint is_public = not visibility or is_string(s, visibility, "public")
    if not (is_public or is_string(s, visibility, "private") or is_string(s, visibility, "nested")):
        complain(s, index, '{operation} op visibility expected to be one of '
                 '["public", "private", "nested"], but got {a}', visibility)
    links = links_of(s, op)
    is_public &= not flags & PUBLIC_DECLARATIONS
    if is_public and links.region_count and not region_at(s, regions_of(links)[0]).block_count:
        complain(s, index, "{operation} op symbol declaration cannot have public visibility", 0)
    if flags_of(s, parent_of(s, index)) & (DEFINED | SYMBOL_TABLE) == DEFINED:
        complain(s, index, "{operation} op symbol's parent must have the SymbolTable trait", 0)


cdef void check_prefixes(State* s, u32 index, Op* op) noexcept nogil:
    for i in range(op.attribute_count):
        key = (<Pair*>s.attributes.data)[op.attributes + i].key
        if key != s.sym_name and key != s.sym_visibility and not is_string(s, key, "dlti"):
            if memchr(data_of(s, key), c'.', size_of(s, key)) == NULL:
                complain(s, index, "{operation} op can only contain attributes with "
                         "dialect-prefixed names, found: '{text}'", key)
                return


cdef inline bint is_string(State* s, Id node, const char* text) noexcept nogil:
    return (
        kind_of(s, node) == ATTR_string and size_of(s, node) == strlen(text)
        and memcmp(data_of(s, node), text, strlen(text)) == 0
    )
