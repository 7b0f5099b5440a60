# What the printer notes of each type and attribute, and choosing aliases: those that mlir-opt
# gives, and those that keep the text from exploding.
#
# An alias is numbered by its first mention. So a program that needs any is printed twice, the first
# time as a rehearsal in which each is a placeholder.

# Repeated types and attributes are written out, as mlir-opt does, until the text would pass
# SMALL_TEXT characters and MAX_GROWTH times its size with aliases.
cdef enum:
    SMALL_TEXT = 1048576
    MAX_GROWTH = 16
    WORTH_AN_ALIAS = 200  # Characters.
    ALIAS_SIZE = 8  # A guess at the characters of an alias.
    NODE_SIZE = 24  # The same for an attribute without its parts and its data.

# In the order in which their definitions are printed.
cdef enum Prefix:
    NO_PREFIX, PREFIX_TYPE, PREFIX_ATTR
    PREFIX_OWN  # The one that its definition gives.
    PREFIX_DISTINCT, PREFIX_LOC, PREFIX_MAP, PREFIX_SET
    PREFIX_KEPT  # The number is the node of its name.

cdef const char* PREFIXES[8]
PREFIXES[:] = ["", "!type", "#attr", "", "#distinct", "#loc", "#map", "#set"]

cdef struct Note:
    Id node
    u32 references
    float size  # A guess at its characters.
    u32 text  # 1 + where its text starts in `Syntax.texts`.
    u32 text_size
    u32 number  # Of its alias.
    unsigned short depth  # Of the aliases in it and itself, as MLIR counts.
    u8 prefix
    u8 is_changeable  # Its text depends on aliases or on numbers that are yet to be given.
    u8 took_type
    u8 may_refer  # To a type around it, so that it cannot stand alone as an alias.
    u8 is_mentioned
    u8 is_early  # Its alias is needed by more than the trailing locations.
    u8 is_taken  # As a name.


cdef inline Note* note_at(State* s, u32 index) noexcept nogil:
    return <Note*>s.syntax.notes.data + index


cdef inline Note* find_note(State* s, Id node) noexcept nogil:
    cdef u32 place = node // HEADER_WORDS
    if place < s.syntax.note_index.size:
        index = s.syntax.note_index.data[place]
        if index < s.syntax.notes.size and note_at(s, index).node == node:
            return note_at(s, index)
    return NULL


cdef Note* add_note_for(State* s, Id node) noexcept nogil:
    cdef u32 place = node // HEADER_WORDS
    index = &s.syntax.note_index
    if place >= index.size:
        extend(s, index, s.pool.size // HEADER_WORDS + 1 - index.size, 4)
    index.data[place] = s.syntax.notes.size
    note = <Note*>append_zeros(s, &s.syntax.notes, sizeof(Note))
    note.node = node
    return note


cdef inline Note* note_of(State* s, Id node) noexcept nogil:
    note = find_note(s, node)
    return note if note else add_note_for(s, node)


cdef inline u32 part_count(State* s, Id node) noexcept nogil:
    """No alias stands inside a map or a set."""
    cdef u32 kind = kind_of(s, node)
    return 0 if kind == ATTR_affine_map or kind == ATTR_integer_set else count_of(s, node)


cdef inline Note* count_reference(State* s, Id node) noexcept nogil:
    note = find_note(s, node)
    if not note:
        note = survey_node(s, node)
    note.references += 1
    return note


cdef Note* survey_node(State* s, Id node) noexcept nogil:
    """Its note comes after those of its parts."""
    cdef u32 kind = kind_of(s, node)
    cdef float size = NODE_SIZE + size_of(s, node)
    cdef bint is_changeable = kind == ATTR_distinct
    cdef bint is_recursive = has_printer(s, kind) and printer_of(s, kind).words[2]
    cdef bint may_refer = False
    for i in range(part_count(s, node)):
        part = count_reference(s, child_of(s, node, i))
        size += part.size
        if part.may_refer or (is_recursive and kind_of(s, part.node) == ATTR_string):
            may_refer = True
        is_changeable |= part.is_changeable
    cdef Prefix prefix = NO_PREFIX if may_refer else usual_prefix(s, node)
    note = add_note_for(s, node)
    note.size, note.prefix, note.may_refer = size, prefix, may_refer
    note.is_changeable = is_changeable or note.prefix
    return note


cdef inline bint has_printer(State* s, u32 kind) noexcept nogil:
    return kind >= FIRST_DIALECT_KIND and definition_at(s, described(s, kind)).flags & DEFINED


cdef inline Id own_prefix(State* s, u32 kind) noexcept nogil:
    cdef Code code = printer_of(s, kind)
    return constant_at(s, code.constants, code.words[1])


cdef inline Prefix usual_prefix(State* s, Id node) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    if s.syntax.is_local:
        return NO_PREFIX
    if kind == ATTR_affine_map or kind == ATTR_integer_set:
        return PREFIX_MAP if kind == ATTR_affine_map else PREFIX_SET
    if has_printer(s, kind) and own_prefix(s, kind):
        return PREFIX_OWN
    if kind == ATTR_distinct and child_of(s, node, 0) != simple(s, ATTR_unit):
        return PREFIX_DISTINCT
    return PREFIX_LOC if is_location(s, node) else NO_PREFIX


cdef bint survey(State* s, u32 root) noexcept nogil:
    """Note all that the operation holds. Returns whether any of it may get an alias."""
    cdef double total = 0
    cdef double least = 0
    cdef bint has_aliases = False
    for index in range(root, op_at(s, root).end):
        op = op_at(s, index)
        for i in range(op.operand_count):
            total += count_reference(s, value_at(s, s.operands.data[op.operands + i]).type).size
        for i in range(op.result_count):
            total += count_reference(s, value_at(s, op.results + i).type).size
        for i in range(op.attribute_count):
            total += count_reference(s, (<Pair*>s.attributes.data)[op.attributes + i].value).size
        if s.syntax.has_locations:
            total += count_reference(s, place_of_operation(s, index)).size
        for i in range(links_of(s, op).region_count):
            total += survey_arguments(s, regions_of(links_of(s, op))[i])
    for index in range(s.syntax.notes.size):
        note = note_at(s, index)
        least += NODE_SIZE + size_of(s, note.node) + ALIAS_SIZE * <double>note.references
        has_aliases |= note.prefix != NO_PREFIX
    if total > max(<double>SMALL_TEXT, MAX_GROWTH * least):
        alias_bulky_nodes(s)
        return True
    return has_aliases


cdef inline bint may_change(State* s, Id node) noexcept nogil:
    return find_note(s, node).is_changeable


cdef bint may_mention_aliases(State* s, Op* op) noexcept nogil:
    """Apart from its location. The rehearsal can skip one that does not."""
    cdef bint found = op.links != 0
    for i in range(op.operand_count):
        found |= may_change(s, value_at(s, s.operands.data[op.operands + i]).type)
    for i in range(op.result_count):
        found |= may_change(s, value_at(s, op.results + i).type)
    for i in range(op.attribute_count):
        found |= may_change(s, (<Pair*>s.attributes.data)[op.attributes + i].value)
    return found


cdef double survey_arguments(State* s, u32 region) noexcept nogil:
    cdef double total = 0
    index = region_at(s, region).first_block
    while index:
        block = block_at(s, index)
        for value in range(block.arguments, block.arguments + block.argument_count):
            total += count_reference(s, value_at(s, value).type).size
            if s.syntax.has_locations:
                total += count_reference(s, place_of_argument(s, value)).size
        index = block.next
    return total


cdef void alias_bulky_nodes(State* s) noexcept nogil:
    for index in range(s.syntax.notes.size):
        note = note_at(s, index)
        note.size = NODE_SIZE + size_of(s, note.node)
        for i in range(part_count(s, note.node)):
            part = find_note(s, child_of(s, note.node, i))
            note.size += part.size
            note.is_changeable |= part.is_changeable
        if note.size > WORTH_AN_ALIAS and note.references > 1 and may_take_alias(note):
            note.prefix = PREFIX_TYPE if is_type(s, note.node) else PREFIX_ATTR
            note.is_changeable = True
        if note.prefix:
            note.size = ALIAS_SIZE


cdef inline bint may_take_alias(Note* note) noexcept nogil:
    return not note.prefix and not note.may_refer


cdef inline bint is_bulky(State* s, Id node) noexcept nogil:
    note = find_note(s, node)
    return note and (note.prefix == PREFIX_TYPE or note.prefix == PREFIX_ATTR)


cdef inline bint has_alias(State* s, Id node) noexcept nogil:
    note = find_note(s, node)
    return note and note.prefix


cdef void put_alias(State* s, Note* note) noexcept nogil:
    if s.syntax.is_rehearsal:
        append(s, &s.syntax.mentions, note.node)
    if note.prefix == PREFIX_KEPT:
        put_data(s, note.number)
        return
    if note.prefix == PREFIX_OWN:
        put_data(s, own_prefix(s, kind_of(s, note.node)))
    put_text(s, PREFIXES[note.prefix])
    if note.number:
        put_unsigned(s, note.number)


cdef void visit_mentions(State* s, u32 start, u32 end, bint is_early) noexcept nogil:
    """Take down the aliases that some text mentions, and those that their definitions do."""
    for i in range(start, end):
        node = s.syntax.mentions.data[i]
        note = find_note(s, node)
        if note.is_mentioned and note.is_early >= is_early:
            continue
        if not note.is_mentioned:
            append(s, &s.syntax.aliased, node)
        note.is_mentioned = True
        note.is_early = is_early
        if kind_of(s, node) != ATTR_file_line_range:
            size, base = s.syntax.out.size, s.syntax.mentions.size
            write_out(s, node)
            s.syntax.out.size = size
            flush_mentions(s, base, is_early)


cdef inline void flush_mentions(State* s, u32 base, bint is_early) noexcept nogil:
    if s.syntax.mentions.size > base:
        visit_mentions(s, base, s.syntax.mentions.size, is_early)
        s.syntax.mentions.size = base


cdef u32 deepest_part(State* s, Id node) noexcept nogil:
    cdef u32 deepest = 0
    cdef u32 kind = kind_of(s, node)
    for i in range(part_count(s, node)):
        part = child_of(s, node, i)
        if kind == TYPE_function or (kind == ATTR_fused_loc and i == 0):
            deepest = max(deepest, deepest_part(s, part))  # MLIR has no array there.
        elif not (kind == ATTR_name_loc and kind_of(s, part) == ATTR_unknown_loc):
            deepest = max(deepest, <u32>find_note(s, part).depth)
    return deepest


cdef void number_aliases(State* s, u32 surveyed) noexcept nogil:
    """Sort the mentioned aliases by depth, by prefix and by first mention, and number them."""
    cdef u32 deepest = 0
    for index in range(surveyed):
        note = note_at(s, index)
        if note.is_changeable:
            if not note.is_mentioned:
                note.prefix = NO_PREFIX
            depth = deepest_part(s, note.node)
            note.depth = depth + 1 if depth or note.prefix else 0
            deepest = max(deepest, <u32>note.depth)
    aliased = &s.syntax.aliased
    count = aliased.size
    base = s.stack.size
    starts = <u32*>extend(s, &s.stack, 8 * deepest + 9, 4)
    memset(starts, 0, 4 * (8 * deepest + 9))
    extend(s, aliased, count, 4)
    for i in range(count):
        note = find_note(s, aliased.data[i])
        starts[8 * note.depth + note.prefix + 1] += 1
        aliased.data[count + i] = note.node
    for i in range(8 * deepest + 8):
        starts[i + 1] += starts[i]
    for i in range(count):
        note = find_note(s, aliased.data[count + i])
        aliased.data[starts[8 * note.depth + note.prefix]] = note.node
        starts[8 * note.depth + note.prefix] += 1
    aliased.size = count
    s.stack.size = base
    clear_map(&s.syntax.keys)
    for i in range(count):
        note = find_note(s, aliased.data[i])
        stem = own_prefix(s, kind_of(s, note.node)) if note.prefix == PREFIX_OWN else 0
        taken = map_slot(s, &s.syntax.keys, joined(stem, note.prefix))
        note.number = taken[0]
        while s.syntax.kept_aliases.size and is_kept_name(s, note):
            note.number += 1
        taken[0] = note.number + 1


cdef bint is_kept_name(State* s, Note* note) noexcept nogil:
    start = s.syntax.out.size
    put_alias(s, note)
    name = make_text(s, ATTR_string, text_at(s, start), s.syntax.out.size - start)
    s.syntax.out.size = start
    found = find_note(s, name)
    return found and found.is_taken


cdef void write_kept_aliases(State* s) noexcept nogil:
    """The aliases that raw text mentions keep their names. They come first, and use each other."""
    s.syntax.may_cache = False
    for i in range(s.syntax.kept_aliases.size):
        pair = (<Pair*>s.syntax.kept_aliases.data)[i]
        put_data(s, pair.key)
        put_text(s, " = ")
        write_attribute(s, pair.value)
        put(s, c'\n')
        note = note_of(s, pair.value)
        # `#a = i32` cannot stand for a type.
        if not note.prefix and (data_of(s, pair.key)[0] == c'!') == <bint>is_type(s, pair.value):
            note.prefix = PREFIX_KEPT
            note.number = pair.key
    s.syntax.notes.size = 0
    s.syntax.may_cache = True


cdef void write_definitions(State* s, bint are_early) noexcept nogil:
    for i in range(s.syntax.aliased.size):
        note = find_note(s, s.syntax.aliased.data[i])
        if note.is_early == are_early:
            put_alias(s, note)
            put_text(s, " = ")
            write_out(s, note.node)
            put(s, c'\n')
