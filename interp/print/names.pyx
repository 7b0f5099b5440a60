# Names for values and blocks, numbered as mlir-opt numbers them, and the places of both.
#
# A region's own values are named before those of the regions inside it. In custom form, sibling
# regions reuse names. In generic form every name is unique.

cdef enum:
    MAX_NAMED_BYTES = 32  # A longer constant does not lend its digits to a name.

cdef enum Naming:
    NOT_NAMED, NUMBERED, ARGUMENT, HINTED, OUTER

cdef struct ValueName:
    u32 number  # For a hinted name, its node.
    u8 naming
    u8 is_marked

cdef struct BlockName:
    Naming naming
    u32 number
    u32 predecessor_count
    u32 first_edge  # In `Syntax.edges`, which are pairs of a block's number and the next edge.
    u32 last_edge

cdef struct Numbering:
    u32 region
    u32 values
    u32 arguments
    u32 suffixes
    u32 hints


cdef inline ValueName* name_of_value(State* s, u32 value) noexcept nogil:
    return <ValueName*>s.syntax.value_names.data + value


cdef inline BlockName* name_of_block(State* s, u32 block) noexcept nogil:
    return <BlockName*>s.syntax.block_names.data + block


cdef void fill_with_zeros(State* s, Vector* vector, u64 count, size_t item) noexcept nogil:
    vector.size = 0
    memset(extend(s, vector, count, item), 0, count * item)


cdef void name_values(State* s, u32 root) noexcept nogil:
    cdef Numbering now = Numbering(0, 0, 0, 0, 0)
    cdef Numbering outer
    fill_with_zeros(s, &s.syntax.value_names, s.values.size, sizeof(ValueName))
    fill_with_zeros(s, &s.syntax.block_names, s.blocks.size, sizeof(BlockName))
    fill_with_zeros(s, &s.syntax.edges, 1, sizeof(Pair))
    s.syntax.outer_values = s.syntax.outer_blocks = s.syntax.hints.size = 0
    pending = &s.syntax.numberings
    pending.size = 0
    name_results(s, root, &now)
    queue_regions(s, root)
    start_regions_from(s, 0, &now)
    while pending.size:
        pending.size -= 1
        outer = (<Numbering*>pending.data)[pending.size]
        base = pending.size
        if not s.syntax.is_generic:
            now = outer
            while s.syntax.hints.size > now.hints:
                s.syntax.hints.size -= 1
                note_of(s, s.syntax.hints.data[s.syntax.hints.size]).is_taken = False
        name_region(s, outer.region, &now)
        start_regions_from(s, base, &now)


cdef inline void queue_regions(State* s, u32 op) noexcept nogil:
    links = links_of(s, op_at(s, op))
    for i in range(links.region_count):
        queued = <Numbering*>extend(s, &s.syntax.numberings, 1, sizeof(Numbering))
        queued.region = regions_of(links)[i]


cdef void start_regions_from(State* s, u32 base, Numbering* now) noexcept nogil:
    for i in range(base, s.syntax.numberings.size):
        queued = <Numbering*>s.syntax.numberings.data + i
        queued[0] = Numbering(
            queued.region, now.values, now.arguments, now.suffixes, s.syntax.hints.size
        )


cdef inline u32 next_operation(State* s, u32 op) noexcept nogil:
    """In its block, or 0."""
    return op_at(s, op).end if block_at(s, op_at(s, op).block).last_op != op else 0


cdef void name_region(State* s, u32 region, Numbering* now) noexcept nogil:
    cdef u32 number = 0
    index = region_at(s, region).first_block
    while index:
        block = block_at(s, index)
        name_of_block(s, index).naming = NUMBERED
        name_of_block(s, index).number = number
        for value in range(block.arguments, block.arguments + block.argument_count):
            if number:
                name_of_value(s, value)[0] = ValueName(now.values, NUMBERED, False)
                now.values += 1
            else:
                name_of_value(s, value)[0] = ValueName(now.arguments, ARGUMENT, False)
                now.arguments += 1
        op = block.first_op
        while op:
            name_results(s, op, now)
            queue_regions(s, op)
            op = next_operation(s, op)
        if block.last_op:
            add_edges(s, block.last_op, number)
        number += 1
        index = block.next


cdef void add_edges(State* s, u32 op, u32 number) noexcept nogil:
    links = links_of(s, op_at(s, op))
    for i in range(links.successor_count):
        target = name_of_block(s, successors_of(links)[i])
        edge = s.syntax.edges.size
        append_pair(s, &s.syntax.edges, number, 0)
        if target.last_edge:
            (<Pair*>s.syntax.edges.data)[target.last_edge].value = edge
        else:
            target.first_edge = edge
        target.last_edge = edge
        target.predecessor_count += 1


cdef inline void name_results(State* s, u32 index, Numbering* now) noexcept nogil:
    op = op_at(s, index)
    if not op.result_count:
        return
    if not s.syntax.is_generic and flags_of(s, index) & DEFINED:
        hints = layout_of(s, op.definition).hints
        if count_of(s, hints) == op.result_count and hint_results(s, op, hints, now):
            return
    for i in range(op.result_count):
        name_of_value(s, op.results + i)[0] = ValueName(now.values, NUMBERED, False)
    now.values += 1


cdef bint hint_results(State* s, Op* op, Id hints, Numbering* now) noexcept nogil:
    start = s.syntax.out.size
    for i in range(op.result_count):
        if not write_hint(s, op, child_of(s, hints, i)):
            return False
        end = s.syntax.out.size
        while True:
            name = make_text(s, ATTR_string, text_at(s, start), s.syntax.out.size - start)
            if not note_of(s, name).is_taken:
                break
            s.syntax.out.size = end
            put(s, c'_')
            put_unsigned(s, now.suffixes)
            now.suffixes += 1
        s.syntax.out.size = start
        note_of(s, name).is_taken = True
        append(s, &s.syntax.hints, name)
        name_of_value(s, op.results + i)[0] = ValueName(name, HINTED, False)
    return True


cdef bint write_hint(State* s, Op* op, Id alternatives) noexcept nogil:
    """The first alternative whose fields fit, made fit to be a name."""
    cdef bint fits
    start = s.syntax.out.size
    for i in range(count_of(s, alternatives)):
        pieces = child_of(s, alternatives, i)
        fits = True
        for j in range(count_of(s, pieces)):
            piece = child_of(s, pieces, j)
            if kind_of(s, piece) == ATTR_string:
                put_data(s, piece)
            else:
                value = attribute_of(s, op, child_of(s, piece, 0))
                fits = fits and write_field(s, value, number_in(s, child_of(s, piece, 1), 0))
        if fits and s.syntax.out.size > start:
            make_legal(s, start)
            return True
        s.syntax.out.size = start
    return False


cdef bint write_field(State* s, Id value, u32 field) noexcept nogil:
    if field == HINT_string:
        if kind_of(s, value) != ATTR_string or size_of(s, value) > 8 * MAX_NAMED_BYTES:
            return False
        put_data(s, value)
        return True
    if kind_of(s, value) != ATTR_integer or size_of(s, value) > MAX_NAMED_BYTES:
        return False
    type_ = child_of(s, value, 0)
    if (field == HINT_bool and type_ != s.i1) or (
        field == HINT_index and kind_of(s, type_) != TYPE_index
    ):
        return False
    if field == HINT_type:
        write_builtin_type(s, type_)
    else:
        put_number(s, value)
    return True


cdef void make_legal(State* s, u32 start) noexcept nogil:
    """No hint may look like a number that the printer gives."""
    put(s, 0)
    s.syntax.out.size -= 1
    text = text_at(s, start)
    for i in range(s.syntax.out.size - start):
        if not CHARACTERS[text[i]] & SUFFIX or (i == 0 and CHARACTERS[text[0]] & DIGIT):
            text[i] = c'_'
    if s.syntax.out.size - start > 3 and has_prefix(text, "arg"):
        if not skip_class(text + 3, DIGIT)[0]:
            put(s, c'_')


cdef void write_value_name(State* s, u32 value, bint with_index) noexcept nogil:
    """A value from outside what is printed gets a name when it is first used."""
    name = name_of_value(s, value)
    put(s, c'%')
    if name.naming == HINTED:
        put_data(s, name.number)
        return
    if name.naming == NOT_NAMED:
        name[0] = ValueName(s.syntax.outer_values, OUTER, False)
        s.syntax.outer_values += 1
    if name.naming != NUMBERED:
        put_either(s, name.naming == ARGUMENT, "arg", "outer")
    put_unsigned(s, name.number)
    op = value_at(s, value).op
    if with_index and name.naming == NUMBERED and op and op_at(s, op).result_count > 1:
        put(s, c'#')
        put_unsigned(s, value - op_at(s, op).results)


cdef inline void write_results(State* s, Op* op) noexcept nogil:
    write_value_name(s, op.results, False)
    if op.result_count > 1 and name_of_value(s, op.results).naming == NUMBERED:
        put(s, c':')
        put_unsigned(s, op.result_count)
    else:
        for i in range(1, op.result_count):
            put_text(s, ", ")
            write_value_name(s, op.results + i, False)
    put_text(s, " = ")


cdef void write_block_name(State* s, u32 block) noexcept nogil:
    name = name_of_block(s, block)
    if name.naming == NOT_NAMED:
        name.naming, name.number = OUTER, s.syntax.outer_blocks
        s.syntax.outer_blocks += 1
    put_either(s, name.naming == NUMBERED, "^bb", "^outer")
    put_unsigned(s, name.number)


cdef void start_places(State* s) noexcept nogil:
    fill_with_zeros(s, &s.syntax.places, <u64>s.ops.size + s.values.size, 4)
    if s.text:
        find_lines(s)


cdef void find_lines(State* s) noexcept nogil:
    cdef Text p = s.text
    append(s, &s.syntax.lines, 3 if has_prefix(p, b"\xef\xbb\xbf") else 0)
    while p:
        p = <Text>memchr(p, c'\n', s.end - p)
        if p:
            p += 1
            append(s, &s.syntax.lines, offset_of(s, p))


cdef Id place_at(State* s, u32 position) noexcept nogil:
    """The location of what was given none."""
    cdef u32[4] span
    lines = &s.syntax.lines
    if not s.text or position == UNNAMED:
        return lines.data[position] if position < lines.size else simple(s, ATTR_unknown_loc)
    cdef u32 low = 0
    cdef u32 high = lines.size
    while high - low > 1:
        middle = low + (high - low) // 2
        if lines.data[middle] <= position:
            low = middle
        else:
            high = middle
    span[0] = span[2] = s.syntax.first_line + low
    span[1] = span[3] = position - lines.data[low] + (1 if low else s.syntax.first_column)
    return make(s, ATTR_file_line_range, &s.syntax.file, 1, span, 16)


cdef inline Id kept_place(State* s, u32 index, u32 position) noexcept nogil:
    """Each is needed several times, and finding it in the store misses the processor's cache."""
    if not s.syntax.places.data[index]:
        s.syntax.places.data[index] = place_at(s, position)
    return s.syntax.places.data[index]


cdef Id place_of_operation(State* s, u32 op) noexcept nogil:
    cdef u32[4] nowhere = [0, 0, 0, 0]
    if op == 0 and s.text:
        return make(s, ATTR_file_line_range, &s.syntax.file, 1, nowhere, 16)
    return location_of(s, op) or kept_place(s, op, op_at(s, op).position)


cdef Id place_of_argument(State* s, u32 value) noexcept nogil:
    return argument_location(s, value) or kept_place(
        s, s.ops.size + value, value_at(s, value).position
    )
