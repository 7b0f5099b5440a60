# The text of operations, regions and blocks.
#
# A format writes an operation's own text first, with a gap for each region. Only once that text is
# known to read back are the regions printed into it, so that no region is printed twice.

cdef enum:
    INDENT = 2

# The header of an operation's printing code.
cdef struct Layout:
    Id defaults  # A dictionary.
    Id declared  # The names of the attributes that its definition has.
    bint has_properties
    Id hints
    Id styles  # A dictionary, for the declared attributes that its format does not name.

cdef struct Gap:
    u32 position
    u32 mentions  # How many aliases the text before it mentions.
    u32 region
    bint labels_entry
    bint elides_terminator
    bint shadows  # Its arguments have the names of the operands.
    bint is_inline  # Its one operation stands between the braces, without its results.

# Where an operation stands.
cdef struct Surroundings:
    u32 indent
    Id dialect  # Whose operations leave out their prefix.
    u32 next_op  # 0 for the last one that its block prints.
    u8 closer  # What follows the last one.
    bint is_inline


cdef inline Layout layout_of(State* s, u32 definition) noexcept nogil:
    cdef Code code = printer_of(s, definition)
    pool = s.constants.data + code.constants
    words = code.words
    return Layout(pool[words[0]], pool[words[1]], words[2], pool[words[3]], pool[words[4]])


cdef void write_program(State* s, u32 root) noexcept nogil:
    """The operation and all inside it, with the aliases that it uses."""
    cdef Surroundings top = Surroundings(0, make_string(s, "builtin"), 0, 0, False)
    syntax = &s.syntax
    syntax.is_program = True
    if syntax.has_locations:
        start_places(s)
    write_kept_aliases(s)
    cdef bint has_aliases = survey(s, root)
    surveyed, start = syntax.notes.size, syntax.out.size
    for i in range(syntax.kept_aliases.size):
        note_of(s, (<Pair*>syntax.kept_aliases.data)[i].key).is_taken = True
    name_values(s, root)
    if has_aliases:
        syntax.is_rehearsal = True
        write_operation(s, root, &top)
        syntax.is_rehearsal = False
        syntax.is_cautious = syntax.was_hasty
        syntax.out.size = start
        number_aliases(s, surveyed)
        write_definitions(s, True)
    start = syntax.out.size
    write_operation(s, root, &top)
    if syntax.was_hasty and not syntax.is_cautious:
        syntax.is_cautious = True
        syntax.out.size = start
        write_operation(s, root, &top)
    write_definitions(s, False)


cdef void write_operation(State* s, u32 index, Surroundings* around) noexcept nogil:
    cdef Id location = 0
    syntax = &s.syntax
    start, mentions, gaps = syntax.out.size, syntax.mentions.size, syntax.gaps.size
    cdef bint forbids_quote = syntax.forbids_quote
    syntax.forbids_quote = False
    if syntax.has_locations:
        location = place_of_operation(s, index)
        if syntax.is_rehearsal:
            write_location(s, location)
            flush_mentions(s, mentions, False)
    if syntax.is_rehearsal and not may_mention_aliases(s, op_at(s, index)):
        syntax.out.size = start
        return
    put_repeated(s, c' ', 1 if around.is_inline else around.indent)
    if op_at(s, index).result_count and not around.is_inline:
        write_results(s, op_at(s, index))
    if may_be_custom(s, index) and write_custom(s, index, around):
        forbids_quote = syntax.forbids_quote
        fill_gaps(s, index, gaps, mentions, around.indent)
        syntax.forbids_quote = forbids_quote
    else:
        syntax.was_hasty |= forbids_quote
        write_generic(s, index, around.indent)
    if syntax.is_rehearsal:
        flush_mentions(s, mentions, True)
        syntax.out.size = start
        return
    if location:
        put_text(s, " loc(")
        write_location(s, location)
        put(s, c')')
    put(s, c' ' if around.is_inline else c'\n')


cdef inline bint may_be_custom(State* s, u32 op) noexcept nogil:
    if s.syntax.is_generic or not flags_of(s, op) & HAS_SYNTAX:
        return False
    return not properties_as_read(s, op_at(s, op))


cdef void put_operation_name(State* s, u32 op, Id dialect) noexcept nogil:
    name = definition_at(s, op_at(s, op).definition).name
    cdef u32 skip = size_of(s, dialect) + 1
    text, size = data_of(s, name), size_of(s, name)
    if not (
        dialect and size > skip and text[skip - 1] == c'.'
        and memcmp(text, data_of(s, dialect), skip - 1) == 0
        and CHARACTERS[text[skip]] & WORD_START
        and not memchr(text + skip, c'.', size - skip)
        and not equals(text + skip, size - skip, "loc")
    ):
        skip = 0
    append_bytes(s, &s.syntax.out, text + skip, size - skip)


cdef bint write_custom(State* s, u32 op, Surroundings* around) noexcept nogil:
    """Returns False, and leaves no text, if the format cannot spell the operation."""
    syntax = &s.syntax
    start, mentions, gaps = syntax.out.size, syntax.mentions.size, syntax.gaps.size
    put_operation_name(s, op, around.dialect)
    cdef bint fits = write_by_format(s, op, around.indent) and ends_clearly(s, around)
    syntax.foresights.size = 0
    if not fits:
        syntax.out.size, syntax.mentions.size, syntax.gaps.size = start, mentions, gaps
    return fits


cdef bint ends_clearly(State* s, Surroundings* around) noexcept nogil:
    """Whether the parser will take the way that the printer took, given what may follow."""
    cdef u32 following = around.next_op
    if not s.syntax.foresights.size:
        return True
    if s.syntax.has_locations:
        return holds_before(s, 0, " loc(")
    if following and op_at(s, following).result_count:
        return holds_before(s, 0, "\n%0 =")
    if not following:
        return holds_before(s, 0, "\n^bb" if around.closer == c'^' else "\n}")
    cdef bint allows_quote = holds_before(s, 0, '\n"a.b"(')
    if not may_be_custom(s, following) or (s.syntax.is_cautious and not allows_quote):
        return allows_quote
    end = s.syntax.out.size
    put(s, c'\n')
    put_operation_name(s, following, around.dialect)
    cdef bint allows_name = holds_before(s, 0, "")
    s.syntax.out.size = end
    s.syntax.forbids_quote = allows_name and not allows_quote
    return allows_name


cdef void fill_gaps(State* s, u32 op, u32 base, u32 mentions, u32 indent) noexcept nogil:
    syntax = &s.syntax
    cdef u32 count = syntax.gaps.size
    if count == base:
        return
    cdef u32 first = (<Gap*>syntax.gaps.data)[base].position
    cdef u32 end = syntax.out.size
    cdef u32 tail = syntax.tails.size
    cdef u32 done = first
    append_bytes(s, &syntax.tails, text_at(s, first), end - first)
    syntax.out.size = first
    for i in range(base, count):
        gap = (<Gap*>syntax.gaps.data)[i]
        put_tail(s, tail + done - first, gap.position - done)
        visit_mentions(s, mentions, gap.mentions, True)
        mentions = gap.mentions
        names = s.stack.size
        if gap.shadows:
            shadow_operands(s, op_at(s, op), gap.region)
        write_region(s, &gap, indent, definition_at(s, op_at(s, op).definition).default_dialect)
        if gap.shadows:
            first_name = name_of_value(s, entry_arguments(s, gap.region))
            memcpy(first_name, s.stack.data + names, 4 * <size_t>(s.stack.size - names))
            s.stack.size = names
        done = gap.position + strlen("{}")
    put_tail(s, tail + done - first, end - done)
    syntax.tails.size, syntax.gaps.size = tail, base


cdef inline u32 entry_arguments(State* s, u32 region) noexcept nogil:
    return block_at(s, region_at(s, region).first_block).arguments


cdef void shadow_operands(State* s, Op* op, u32 region) noexcept nogil:
    """The arguments' own names are left on the stack."""
    for i in range(op.operand_count):
        name = name_of_value(s, entry_arguments(s, region) + i)
        memcpy(extend(s, &s.stack, sizeof(ValueName) // 4, 4), name, sizeof(ValueName))
        name[0] = name_of_value(s, s.operands.data[op.operands + i])[0]


cdef inline void put_tail(State* s, u32 start, u32 size) noexcept nogil:
    append_bytes(s, &s.syntax.out, <Text>s.syntax.tails.data + start, size)


cdef void write_generic(State* s, u32 index, u32 indent) noexcept nogil:
    cdef Gap gap = Gap(0, 0, 0, False, False, False, False)
    op = op_at(s, index)
    links = links_of(s, op)
    put_quoted(s, definition_at(s, op.definition).name)
    put(s, c'(')
    for i in range(op.operand_count):
        if i:
            put_text(s, ", ")
        write_value_name(s, s.operands.data[op.operands + i], True)
    put(s, c')')
    for i in range(links.successor_count):
        put_either(s, i, ", ", "[")
        write_block_name(s, successors_of(links)[i])
    if links.successor_count:
        put(s, c']')
    # MLIR numbers the aliases of regions first, then those of types, and last those of attributes.
    if not s.syntax.is_rehearsal:
        write_properties(s, op)
    for i in range(links.region_count):
        put_either(s, i, ", ", " (")
        gap.region = regions_of(links)[i]
        entry = block_at(s, region_at(s, gap.region).first_block)
        gap.labels_entry = entry.argument_count or not entry.first_op
        write_region(s, &gap, indent, 0)
    if links.region_count:
        put(s, c')')
    if s.syntax.is_rehearsal:
        write_signature(s, op)
        write_properties(s, op)
    write_attributes(s, op)
    put_text(s, " : ")
    write_signature(s, op)


cdef void write_signature(State* s, Op* op) noexcept nogil:
    put(s, c'(')
    for i in range(op.operand_count):
        if i:
            put_text(s, ", ")
        write_attribute(s, value_at(s, s.operands.data[op.operands + i]).type)
    put_text(s, ") -> ")
    cdef bint is_lone = op.result_count == 1 and may_follow_arrow(s, value_at(s, op.results).type)
    if not is_lone:
        put(s, c'(')
    for i in range(op.result_count):
        if i:
            put_text(s, ", ")
        write_attribute(s, value_at(s, op.results + i).type)
    if not is_lone:
        put(s, c')')


cdef inline bint is_listed(State* s, Id names, Id name) noexcept nogil:
    for i in range(count_of(s, names)):
        if child_of(s, names, i) == name:
            return True
    return False


cdef u32 select_attributes(State* s, Op* op, Id only, Id hidden, Id defaults) noexcept nogil:
    """Add to `pairs` those that differ from their defaults. Returns where they start."""
    base = s.pairs.size
    cdef u32 properties = links_of(s, op).properties
    for i in range(properties - <u32>(properties != 0), op.attribute_count):
        pair = (<Pair*>s.attributes.data)[op.attributes + i]
        if (not only or is_listed(s, only, pair.key)) and not is_listed(s, hidden, pair.key):
            if pair.value != value_of_keyword(s, defaults, pair.key):
                append_pair(s, &s.pairs, pair.key, pair.value)
    return base


cdef void write_selected(State* s, u32 base) noexcept nogil:
    """The entries in `pairs` from `base` on, as a dictionary."""
    put(s, c'{')
    write_entries(s, base)
    put(s, c'}')


cdef void write_entries(State* s, u32 base) noexcept nogil:
    count = s.pairs.size - base
    if count > 1:
        sort_distinct(s, <Pair*>s.pairs.data + base, count, 0)
    for i in range(count):
        write_entry(s, (<Pair*>s.pairs.data)[base + i], i)
    s.pairs.size = base


cdef void write_properties(State* s, Op* op) noexcept nogil:
    """A definition's defaults are written too, as mlir-opt does."""
    cdef Layout layout
    cdef u32 properties = links_of(s, op).properties
    if properties_as_read(s, op):
        write_as_read(s, op, properties_as_read(s, op), True)
        return
    base = s.pairs.size
    pairs = <Pair*>s.attributes.data + op.attributes
    if properties == 2 and not pairs[0].key:
        put_text(s, " <")
        write_attribute(s, pairs[0].value)
        put(s, c'>')
        return
    for i in range(properties - <u32>(properties != 0)):
        append_pair(s, &s.pairs, pairs[i].key, pairs[i].value)
    if definition_at(s, op.definition).flags & DEFINED:
        layout = layout_of(s, op.definition)
        for i in range(count_of(s, layout.declared) if layout.has_properties else 0):
            name = child_of(s, layout.declared, i)
            value = attribute_of(s, op, name) or value_of_keyword(s, layout.defaults, name)
            if value:
                append_pair(s, &s.pairs, name, value)
    if properties or s.pairs.size > base:
        put_text(s, " <")
        write_selected(s, base)
        put(s, c'>')


cdef void write_attributes(State* s, Op* op) noexcept nogil:
    cdef Layout layout = Layout(0, 0, False, 0, 0)
    if not op.attribute_count:
        return
    if properties_as_read(s, op):
        write_as_read(s, op, properties_as_read(s, op), False)
        return
    if definition_at(s, op.definition).flags & DEFINED:
        layout = layout_of(s, op.definition)
    hidden = layout.declared if layout.has_properties else 0
    base = select_attributes(s, op, 0, hidden, layout.defaults)
    if s.pairs.size > base:
        put(s, c' ')
        write_selected(s, base)


cdef void write_region(State* s, Gap* gap, u32 indent, Id dialect) noexcept nogil:
    cdef Surroundings around = Surroundings(indent + INDENT, dialect, 0, 0, gap.is_inline)
    put_either(s, gap.is_inline, "{", "{\n")
    first = index = region_at(s, gap.region).first_block
    while index:
        block = block_at(s, index)
        if index != first or gap.labels_entry:
            write_label(s, index, indent, index == first)
        around.closer = c'^' if block.next else c'}'
        elided = block.last_op if gap.elides_terminator else 0
        s.syntax.forbids_quote = False
        op = block.first_op
        while op and op != elided:
            following = next_operation(s, op)
            around.next_op = following if following != elided else 0
            write_operation(s, op, &around)
            op = following
        index = block.next
    put_repeated(s, c' ', 0 if gap.is_inline else indent)
    put(s, c'}')


cdef void write_label(State* s, u32 index, u32 indent, bint is_entry) noexcept nogil:
    block = block_at(s, index)
    mentions = s.syntax.mentions.size
    put_repeated(s, c' ', indent)
    write_block_name(s, index)
    for i in range(block.argument_count):
        put_either(s, i, ", ", "(")
        write_value_name(s, block.arguments + i, False)
        put_text(s, ": ")
        write_attribute(s, value_at(s, block.arguments + i).type)
        write_argument_location(s, block.arguments + i)
    put_either(s, block.argument_count, "):", ":")
    flush_mentions(s, mentions, True)
    name = name_of_block(s, index)
    if name.predecessor_count > 1:
        put_text(s, "  // ")
        put_unsigned(s, name.predecessor_count)
        put_text(s, " preds: ")
    elif name.predecessor_count:
        put_text(s, "  // pred: ")
    elif not is_entry:
        put_text(s, "  // no predecessors")
    edge = name.first_edge
    while edge:
        put_either(s, edge == name.first_edge, "^bb", ", ^bb")
        put_unsigned(s, (<Pair*>s.syntax.edges.data)[edge].key)
        edge = (<Pair*>s.syntax.edges.data)[edge].value
    put(s, c'\n')


cdef void write_argument_location(State* s, u32 value) noexcept nogil:
    """It is written in place, though it gets an alias too."""
    if s.syntax.has_locations:
        put(s, c' ')
        location = place_of_argument(s, value)
        if s.syntax.is_rehearsal:
            write_attribute(s, location)
        else:
            write_out(s, location)
