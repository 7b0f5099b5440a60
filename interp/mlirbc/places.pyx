# The locations of operations and arguments. Most are a file, a line and a column of their own, and
# interning those would take longer than verifying, so they are made only when they are asked for.

cdef enum:
    MOST_LOCATIONS = 1000  # That are searched for a file.

cdef struct Place:
    State* s
    u32 position
    Id file  # 0 if the location names none.
    u32 lines[4]
    u32 text_start  # Of the type or attribute that the position is in, or 0.


cdef inline void skip_location(State* s, Span* span) noexcept nogil:
    """It is checked all the same."""
    cdef Span start = span[0]
    entry = attribute_entry(s, span, take_quickly(s, span))
    if not entry.origin & IS_FILE_LOCATION and not is_file_location(s, entry):
        take_location(s, &start)


cdef bint is_file_location(State* s, StoredEntry* entry) noexcept nogil:
    cdef u32[4] lines
    span = span_of(s, entry)
    if not is_builtin_entry(s, entry):
        return False
    code = take_quickly(s, &span)
    if code != CODE_file_line_column and code != CODE_file_line_range:
        return False
    take_string_attribute(s, &span)
    take_lines(s, &span, code, lines)
    expect_end(s, &span)
    entry.origin |= IS_FILE_LOCATION
    return True


cdef Id recorded_location(State* s, u32 position) noexcept nogil:
    """0 unless bytecode has one there."""
    b = &s.bytecode
    if not b.start or not position or position == UNNAMED:
        return 0
    cdef Span span = Span(b.start + position, b.start + b.size)
    return take_location(s, &span)


cdef bint open_builtin_entry(State* s, Span* span, u64 index, Span* entry_span) noexcept nogil:
    entry = attribute_entry(s, span, index)
    entry_span[0] = span_of(s, entry)
    return is_builtin_entry(s, entry)


cdef void find_place(void* request) noexcept nogil:
    """The first file in a location. It reads no dialect's encoding, so it needs no host."""
    cdef Span name
    place = <Place*>request
    s = place.s
    b = &s.bytecode
    cdef Span span = b.sections[<int>IR_SECTION]
    if not span.p <= b.start + place.position < span.end:
        for i in range(b.entries.size - 1):
            entry = <StoredEntry*>b.entries.data + i
            if entry.start <= place.position < entry[1].start:
                place.text_start = entry.start
        return
    span.p = b.start + place.position
    s.stack.size = 0
    push(s, take_u32(s, &span))
    for _ in range(MOST_LOCATIONS):
        if not s.stack.size:
            return
        if not open_builtin_entry(s, &span, pop(s), &span):
            continue
        code = take_varint(s, &span)
        if code == CODE_file_line_column or code == CODE_file_line_range:
            if open_builtin_entry(s, &span, take_varint(s, &span), &name):
                if take_varint(s, &name) == CODE_string:
                    take_lines(s, &span, code, place.lines)
                    place.file = take_string(s, &name)
                    return
        elif code == CODE_name_loc:
            take_varint(s, &span)
            push_in_order(s, &span, 1)
        elif code == CODE_call_site_loc:
            push_in_order(s, &span, 2)
        elif code == CODE_fused_loc or code == CODE_fused_loc_with_metadata:
            push_in_order(s, &span, min(take_count(s, &span), 16u))


cdef void push_in_order(State* s, Span* span, u32 count) noexcept nogil:
    """So that the first is popped first."""
    room = <u32*>extend(s, &s.stack, count, 4)
    for i in reversed(range(count)):
        room[i] = take_u32(s, span)
