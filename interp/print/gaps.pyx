# Leaving room for a region in custom syntax, which must make the parser build that very region.

cdef bint write_argument(
    State* s, Printing* run, Cursor* regions, Id type_, Id order
) noexcept nogil:
    if regions.next == regions.end or not type_:
        return False
    start = begin_word(s, run)
    cdef bint fits = name_argument(s, run, s.syntax.items.data[regions.next], type_, order)
    end_word(s, run, start)
    return fits


cdef bint name_argument(State* s, Printing* run, u32 region, Id type_, Id order) noexcept nogil:
    """Write the region's next argument, if it has one, and of the type if that is given."""
    entry = block_at(s, region_at(s, region).first_block)
    place = place_in_order(s, order, run.now.named)
    cdef u32 value = entry.arguments + place
    if place >= entry.argument_count or (type_ and value_at(s, value).type != type_):
        return False
    run.now.named += 1
    run.now.taken += 1
    run.now.argument = value
    write_value_name(s, value, False)
    return True


cdef bint leave_gap(State* s, Printing* run, u32 index, u32 form) noexcept nogil:
    """Returns whether the parser will make this very region of what is to be printed."""
    cdef Gap gap = Gap(s.syntax.out.size, s.syntax.mentions.size, index, False, False, False, False)
    if form == REGION_wrapped:
        return False
    if form == REGION_labelled:
        form, run.now.named = REGION_explicit, 0
    region = region_at(s, index)
    entry, last = block_at(s, region.first_block), block_at(s, region.last_block)
    definition = definition_at(s, run.definition)
    cdef u32 terminator = definition.implicit_terminator if form != REGION_explicit else 0
    cdef bint is_implied = form != REGION_explicit and (
        terminator or form == REGION_block or definition.flags & (SINGLE_BLOCK | SYMBOL_TABLE)
    )
    cdef bint needs_body = run.now.needs_body and form != REGION_explicit
    cdef bint is_empty
    named = run.now.named
    gap.shadows = form == REGION_shadowing
    if run.now.sharing and not have_same_arguments(s, run.now.sharing, index, named):
        return False
    run.now.sharing = index if form == REGION_shared else 0
    run.now.named, run.now.needs_body = named if form == REGION_shared else 0, False
    if form == REGION_absent:
        return not named and is_one_empty_block(s, index)
    if not region.block_count:
        if is_implied or needs_body:
            return False
    elif named and named != entry.argument_count:
        return False
    elif terminator and not (last.last_op and flags_of(s, last.last_op) & TERMINATOR):
        return False
    else:
        gap.elides_terminator = (
            terminator and form != REGION_shown and region.block_count == 1
            and ends_implicitly(s, run, entry, terminator)
        )
        if form == REGION_inline and entry.first_op != entry.last_op:
            gap.is_inline = region.block_count == 1 and yields_only_operation(s, entry, terminator)
            gap.elides_terminator = gap.is_inline
        is_empty = not entry.first_op or (
            gap.elides_terminator and entry.first_op == entry.last_op
        )
        gap.labels_entry = not named and (entry.argument_count or (
            is_empty and (needs_body or not is_implied or region.block_count > 1)
        ))
        if named and is_empty and region.block_count > 1:
            return False
    (<Gap*>extend(s, &s.syntax.gaps, 1, sizeof(Gap)))[0] = gap
    put_text(s, "{}")
    return True


cdef bint may_shadow(State* s, Printing* run, Cursor* regions, Cursor* operands) noexcept nogil:
    """Whether the next region's arguments can take the names of these, which are all operands."""
    cdef u32 count = op_at(s, run.op).operand_count
    if regions.next == regions.end or operands.end - operands.start != count:
        return False
    entry = block_at(s, region_at(s, s.syntax.items.data[regions.next]).first_block)
    if entry.argument_count != count or has_repeats(s, operands.start, count):
        return False
    for i in range(count):
        value = value_at(s, s.syntax.items.data[operands.start + i])
        if value.type != value_at(s, entry.arguments + i).type:
            return False
        if value.op and (value.op > run.op or op_at(s, value.op).result_count > 1):
            return False
    run.now.named = count
    return flags_of(s, run.op) & ISOLATED_FROM_ABOVE


cdef bint have_same_arguments(State* s, u32 left, u32 right, u32 count) noexcept nogil:
    """Whether their first few have the same names, types and locations."""
    first = block_at(s, region_at(s, left).first_block).arguments
    other = block_at(s, region_at(s, right).first_block)
    for i in range(min(count, other.argument_count)):
        a, b = first + i, other.arguments + i
        if value_at(s, a).type != value_at(s, b).type:
            return False
        if name_of_value(s, a).number != name_of_value(s, b).number:
            return False
        if s.syntax.has_locations and place_of_argument(s, a) != place_of_argument(s, b):
            return False
    return count <= other.argument_count


cdef bint is_one_empty_block(State* s, u32 region) noexcept nogil:
    entry = block_at(s, region_at(s, region).first_block)
    return region_at(s, region).block_count == 1 and not (entry.first_op or entry.argument_count)


cdef bint is_plain_terminator(State* s, Op* op, u32 terminator) noexcept nogil:
    if op.definition != terminator or op.result_count or op.attribute_count:
        return False
    return not (links_of(s, op).successor_count or (s.syntax.has_locations and op.location))


cdef bint yields_only_operation(State* s, Block* block, u32 terminator) noexcept nogil:
    """Whether the block is one operation, and the terminator that the parser adds for it."""
    first, last = op_at(s, block.first_op), op_at(s, block.last_op)
    if first.end != block.last_op or flags_of(s, block.first_op) & TERMINATOR:
        return False
    if block.argument_count or links_of(s, last).region_count:
        return False
    for i in range(min(last.operand_count, first.result_count)):
        if s.operands.data[last.operands + i] != first.results + i:
            return False
    return last.operand_count == first.result_count and is_plain_terminator(s, last, terminator)


cdef bint ends_implicitly(State* s, Printing* run, Block* block, u32 terminator) noexcept nogil:
    """Whether the block's last operation is the one that the parser adds."""
    last = op_at(s, block.last_op)
    links = links_of(s, last)
    if last.operand_count or not is_plain_terminator(s, last, terminator):
        return False
    if links.region_count != (flags_of(s, block.last_op) & HAS_REGION != 0):
        return False
    if links.region_count:  # MLIR shows it where results are expected of it.
        if op_at(s, run.op).result_count or not is_one_empty_block(s, regions_of(links)[0]):
            return False
    before = block.first_op
    while before != block.last_op and op_at(s, before).end != block.last_op:
        before = op_at(s, before).end
    return before == block.last_op or not flags_of(s, before) & TERMINATOR
