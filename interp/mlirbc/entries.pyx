# Reading a type or an attribute when it is first used: as text, or in its dialect's encoding.

cdef inline StoredEntry* attribute_entry(State* s, Span* span, u64 index) noexcept nogil:
    return <StoredEntry*>s.bytecode.entries.data + checked_index(
        s, span, index, s.bytecode.attribute_count, "invalid attribute index"
    )


cdef inline Id attribute_numbered(State* s, Span* span, u64 index) noexcept nogil:
    entry = attribute_entry(s, span, index)
    return entry.node or resolve_entry(s, entry, False)


cdef inline bint is_builtin_entry(State* s, StoredEntry* entry) noexcept nogil:
    return entry.origin & IS_BINARY and dialect_of_entry(s, entry) == s.bytecode.builtin


cdef inline Id take_type_quickly(State* s, Span* span) noexcept nogil:
    return type_numbered(s, span, take_quickly(s, span))


cdef inline Id type_numbered(State* s, Span* span, u64 index) noexcept nogil:
    b = &s.bytecode
    entry = <StoredEntry*>b.entries.data + b.attribute_count + checked_index(
        s, span, index, b.type_count, "invalid type index"
    )
    return entry.node or resolve_entry(s, entry, True)


cdef Id take_attribute(State* s, Span* span) noexcept nogil:
    return attribute_numbered(s, span, take_quickly(s, span))


cdef Id take_type(State* s, Span* span) noexcept nogil:
    return take_type_quickly(s, span)


cdef inline Id take_kind(State* s, Span* span, u32 kind, const char* what) noexcept nogil:
    node = take_attribute(s, span)
    if kind_of(s, node) != kind:
        damaged(s, span, what)
    return node


cdef Id take_string_attribute(State* s, Span* span) noexcept nogil:
    node = take_attribute(s, span)
    if not is_plain_string(s, node):
        damaged(s, span, "expected a string attribute")
    return node


cdef Id take_location(State* s, Span* span) noexcept nogil:
    node = take_attribute(s, span)
    if not is_location(s, node):
        damaged(s, span, "expected a location")
    return node


cdef Id resolve_entry(State* s, StoredEntry* entry, bint of_type) noexcept nogil:
    cdef Id node
    span = span_of(s, entry)
    if entry.origin & IS_BEING_READ:
        damaged(s, &span, "a type or an attribute is a part of itself")
    entry.origin |= IS_BEING_READ
    descend(s)
    if not entry.origin & IS_BINARY:
        node = take_text(s, &span, of_type)
    else:
        dialect = dialect_of_entry(s, entry)
        code = take_quickly(s, &span)
        if dialect != s.bytecode.builtin:
            node = take_dialect_node(s, &span, dialect, code, of_type)
        elif of_type:
            node = take_builtin_type(s, &span, code)
        else:
            node = take_builtin_attribute(s, &span, code)
        if not node:
            unknown_encoding(s, dialect, code, of_type)
    s.depth -= 1
    expect_end(s, &span)
    entry.node = node
    return node


cdef void unknown_encoding(State* s, Id dialect, u64 code, bint of_type) noexcept nogil:
    cdef u32 number = min(code, 0xFFFFFFFFULL)
    if of_type:
        give_up(s, "a type of dialect '{text}' is in a bytecode encoding, number {n}, that only "
                "its C++ knows; convert the file to text with its tool", dialect, number)
    give_up(s, "an attribute of dialect '{text}' is in a bytecode encoding, number {n}, that only "
            "its C++ knows; convert the file to text with its tool", dialect, number)


cdef Id checked_node(State* s, Span* span, Id node) noexcept nogil:
    """One that was just made of parts that have been checked."""
    if not has_layout(s, node):
        damaged(s, span, "a type or an attribute has the wrong parts")
    check_node_itself(s, node, s.position)
    return node


cdef Id take_text(State* s, Span* span, bint of_type) noexcept nogil:
    """The parser reads it in place, up to its zero. A syntax error stays at its byte."""
    b = &s.bytecode
    end = <Text>memchr(span.p, 0, bytes_left(span))
    if not end:
        damaged(s, span, "a text lacks its final zero")
    s.text = b.start
    if not s.phrases.size:
        s.end = b.start + b.size
        start_text(s)
    s.end = end
    s.next_signal_check = end
    b.text_entry = 1 + span.p - b.start
    earlier = s.findings.size
    advance(s, span.p)
    node = parse_type(s) if of_type else parse_attribute(s)
    if s.p < s.end:
        expected(s, "expected the end of the type or attribute")
    if of_type and not is_type(s, node):
        damaged(s, span, "expected a type")
    for i in range(earlier, s.findings.size):
        (<Finding*>s.findings.data)[i].position = s.position
    s.text = s.end = NULL
    b.text_entry = 0
    span.p = end + 1
    return node


cdef Id distinct_in_entry(State* s, Id number) noexcept nogil:
    """Each text has its own numbers for distinct attributes. Returns that of the whole file."""
    b = &s.bytecode
    s.syntax.enclosures += 1
    known = map_slot(s, &b.distinct_numbers, joined(b.text_entry, number))
    if not known[0]:
        b.distinct_count += 1
        known[0] = b.distinct_count
    return make_integer(s, child_of(s, number, 0), known[0] - 1)
