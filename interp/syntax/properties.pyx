# The `<a = 1, flag>` in which MLIR after version 22 writes the attributes that an operation
# declares and its format does not name. It refuses those in the dictionary.

# An entry of `Layout.styles`.
cdef struct Property:
    u32 style
    Id detail


cdef inline void note_seen(State* s, u32 what) noexcept nogil:
    map_slot(s, &s.syntax.seen, what)[0] = True


cdef inline bint has_seen(State* s, u32 what) noexcept nogil:
    return map_get(s, &s.syntax.seen, what)


cdef bint find_property(State* s, u32 definition, Id name, Property* found) noexcept nogil:
    entry = value_of_keyword(s, layout_of(s, definition).styles, name)
    if entry:
        found.style = number_in(s, child_of(s, entry, 0), 0)
        found.detail = child_of(s, entry, 1)
        if found.style == STYLE_stripped:
            found.detail = look_up(s, KIND_NAME, data_of(s, found.detail), size_of(s, found.detail))
    return entry


cdef void read_properties(State* s, Frame* frame) noexcept nogil:
    cdef Property known
    cdef Id value
    note_seen(s, SEEN_NEWER)
    note_seen(s, SEEN_PROPERTIES + frame.definition)
    going = opens(s, c'<', c'>')
    if going and s.p[0] == c'{':
        parse_properties(s, frame)
        return
    while going:
        start = s.p
        name = parse_keyword(s, "expected the name of a property")
        if not find_property(s, frame.definition, name, &known):
            fail_with(s, start, "duplicate or unknown property in properties dictionary: {text}",
                      name, 0)
        if not accept(s, c'='):
            value = simple(s, ATTR_unit)
        elif known.style == STYLE_stripped:
            value = read_stripped(s, known.detail)
        elif known.style == STYLE_plain or (known.style == STYLE_dense_array and s.p[0] != c'['):
            value = parse_attribute(s)
        else:
            value = read_literal(s, known.style, known.detail, False)
        add_attribute(s, name, value)
        going = more(s, c'>')


cdef bint write_newer_properties(State* s, Printing* run, u32 slot, bint may) noexcept nogil:
    """Take them out of the slot. Returns False where only the generic form is sure to be read."""
    cdef Property known
    cdef u32 start = s.syntax.items.size
    cdef u32 count = 0
    may &= has_seen(s, SEEN_PROPERTIES + run.definition)
    if not may and s.text and s.text[op_at(s, run.op).position] != c'"':
        return True  # Its MLIR wrote them in the dictionary, or else has a syntax of its own.
    base = take_entries(s, run, slot)
    pairs = make_dictionary(s, base, 0)
    for i in range(count_of(s, pairs) // 2):
        pair = (<Pair*>children_of(s, pairs))[i]
        if not find_property(s, run.definition, pair.key, &known):
            append(s, &s.syntax.items, pair.key)
            append(s, &s.syntax.items, pair.value)
            continue
        if not may or known.style == STYLE_flags:
            return False
        put_either(s, count, ", ", " <")
        put_data(s, pair.key)
        count += 1
        if pair.value != simple(s, ATTR_unit):
            put_text(s, " = ")
            if not write_styled(s, run, pair.value, known.style, known.detail):
                return False
    if count:
        put(s, c'>')
        run.now.wants_space = True
    fill_cursor(s, run, slot, start)
    return True


cdef void keep_as_read(State* s, Frame* frame) noexcept nogil:
    """To a tool that does not know an operation, properties and attributes are not the same."""
    if s.options & ALLOW_UNREGISTERED:
        count = s.pairs.size - frame.pairs
        properties = dictionary_of(s, &s.pairs, frame.pairs, count, op_at(s, frame.op).position)
        map_slot(s, &s.syntax.as_read, frame.op)[0] = properties


cdef void write_as_read(State* s, Op* op, Id properties, bint of_properties) noexcept nogil:
    base = s.pairs.size
    for i in range(op.attribute_count):
        pair = (<Pair*>s.attributes.data)[op.attributes + i]
        if (value_of_keyword(s, properties, pair.key) != 0) == of_properties:
            append_pair(s, &s.pairs, pair.key, pair.value)
    if s.pairs.size > base:
        put_either(s, of_properties, " <", " ")
        write_selected(s, base)
        put_either(s, of_properties, ">", "")


cdef inline Id properties_as_read(State* s, Op* op) noexcept nogil:
    return map_get(s, &s.syntax.as_read, op - op_at(s, 0))


cdef void keep_spelling(State* s, Id node, Text start) noexcept nogil:
    """To such a tool a type or attribute is its text. One that may mention an alias is not kept."""
    cdef u32 size = s.token_end - start
    if not s.options & ALLOW_UNREGISTERED or s.token_end == s.syntax.typed_end:
        return
    if not memchr(start + 1, c'#', size - 1) and not memchr(start + 1, c'!', size - 1):
        if not map_get(s, &s.syntax.spellings, node) and not memchr(start, c'\r', size):
            text = make_text(s, ATTR_string, start, size)
            map_slot(s, &s.syntax.spellings, node)[0] = text
