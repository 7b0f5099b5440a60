# The sections of a bytecode file, and the tables that its operations refer to.

cdef void open_bytecode(State* s, Text start, Text end) noexcept nogil:
    """Find every part of the file, and read none of its types, attributes or operations."""
    b = &s.bytecode
    b.start = start
    b.size = end - start
    b.allowance = FREE_WORK + WORK_PER_BYTE * <i64>b.size
    b.scope = b.text_entry = b.distinct_count = 0
    b.builtin = make_string(s, "builtin")
    find_sections(s, Span(start + 4, end))
    list_strings(s, b.sections[<int>STRING_SECTION])
    list_dialects(s, b.sections[<int>DIALECT_SECTION])
    list_entries(s, b.sections[<int>ENTRY_SIZE_SECTION], b.sections[<int>ENTRY_SECTION])
    list_properties(s, b.sections[<int>PROPERTY_SECTION])


cdef void find_sections(State* s, Span file) noexcept nogil:
    cdef Span section
    cdef u32 which
    b = &s.bytecode
    memset(b.sections, 0, sizeof(b.sections))
    b.version = take_u32(s, &file)
    if b.version > LATEST_VERSION:
        give_up(s, "bytecode version {m} is newer than the current version {n}", b.version,
                LATEST_VERSION)
    while take_byte(s, &file):  # The name of the tool that wrote it.
        pass
    while file.p < file.end:
        which = take_section(s, &file, &section)
        if b.sections[which].p:
            damaged(s, &section, "a section is there twice")
        b.sections[which] = section
    cdef bint is_whole = b.version < NATIVE_PROPERTIES or b.sections[<int>PROPERTY_SECTION].p
    for which in range(<u32>IR_SECTION + 1):
        is_whole &= b.sections[which].p != NULL
    if not is_whole or (
        (not b.sections[<int>RESOURCE_SECTION].p) != (not b.sections[<int>RESOURCE_SIZE_SECTION].p)
    ):
        damaged(s, &file, "a section is missing; was the file cut short?")


cdef void list_strings(State* s, Span span) noexcept nogil:
    """The sizes come first, backwards, and each counts a final zero."""
    cdef u32 count = take_count(s, &span)
    strings = <StoredString*>extend(s, &s.bytecode.strings, count, sizeof(StoredString))
    for i in reversed(range(count)):
        size = take_count(s, &span)
        if not size:
            damaged(s, &span, "a string lacks its final zero")
        span.end -= size
        strings[i] = StoredString(span.end - s.bytecode.start, size - 1, 0)
    expect_end(s, &span)


cdef inline StoredString* stored_string(State* s, Span* span, u64 index) noexcept nogil:
    strings = &s.bytecode.strings
    return <StoredString*>strings.data + checked_index(
        s, span, index, strings.size, "invalid string index"
    )


cdef Id string_numbered(State* s, Span* span, u64 index) noexcept nogil:
    string = stored_string(s, span, index)
    if not string.node:
        string.node = make_text(s, ATTR_string, s.bytecode.start + string.start, string.size)
    return string.node


cdef inline Id take_string(State* s, Span* span) noexcept nogil:
    return string_numbered(s, span, take_varint(s, span))


cdef u32 take_dialect(State* s, Span* span) noexcept nogil:
    return take_index(s, span, s.bytecode.dialects.size, "invalid dialect index")


cdef void list_dialects(State* s, Span span) noexcept nogil:
    """And the names of their operations."""
    cdef u64 word
    b = &s.bytecode
    cdef bint has_flag = b.version >= DIALECT_VERSIONS
    for _ in range(take_count(s, &span)):
        word = take_varint(s, &span)
        name = string_numbered(s, &span, word >> has_flag)
        if word & has_flag:
            give_up(s, "the bytecode records a version of dialect '{text}', which only its C++ "
                    "can read", name, 0)
        append(s, &b.dialects, name)
    if b.dialects.size >> (32 - ORIGIN_BITS):
        damaged(s, &span, "there are too many dialects")
    if b.version >= OPTIONAL_ARGUMENT_LOCATIONS:
        take_varint(s, &span)  # How many names follow, as a hint.
    has_flag = b.version >= NATIVE_PROPERTIES
    while span.p < span.end:
        dialect = take_dialect(s, &span)
        for _ in range(take_count(s, &span)):
            word = take_varint(s, &span)
            stored_string(s, &span, word >> has_flag)
            (<StoredName*>extend(s, &b.names, 1, sizeof(StoredName)))[0] = StoredName(
                dialect, word >> has_flag, word & has_flag, 0
            )


cdef void list_entries(State* s, Span sizes, Span data) noexcept nogil:
    cdef u64 word
    cdef u32 done = 0
    b = &s.bytecode
    b.attribute_count = take_count(s, &sizes)
    b.type_count = take_count(s, &sizes)
    cdef u32 count = checked_count(s, &sizes, <u64>b.attribute_count + b.type_count)
    entries = <StoredEntry*>extend(s, &b.entries, count + 1, sizeof(StoredEntry))
    while done < count:
        dialect = take_dialect(s, &sizes)
        left = (b.attribute_count if done < b.attribute_count else count) - done
        for _ in range(take_index(s, &sizes, <u64>left + 1, "a group has too many entries")):
            word = take_quickly(s, &sizes)
            start = take_bytes(s, &data, word >> 1)
            entries[done] = StoredEntry(0, start - b.start, dialect << ORIGIN_BITS | word & 1)
            done += 1
    entries[count] = StoredEntry(0, data.p - b.start, 0)
    expect_end(s, &sizes)


cdef inline Span span_of(State* s, StoredEntry* entry) noexcept nogil:
    return Span(s.bytecode.start + entry.start, s.bytecode.start + entry[1].start)


cdef inline Id dialect_of_entry(State* s, StoredEntry* entry) noexcept nogil:
    return s.bytecode.dialects.data[entry.origin >> ORIGIN_BITS]


cdef void list_properties(State* s, Span span) noexcept nogil:
    if span.p == span.end:
        return
    for _ in range(take_count(s, &span)):
        blob = take_blob(s, &span)
        append_pair(s, &s.bytecode.properties, blob.p - s.bytecode.start, bytes_left(&blob))
    expect_end(s, &span)


cdef void take_resources(State* s, Span sizes, Span data) noexcept nogil:
    """Those of tools, and then those of dialects."""
    if not sizes.p:
        return
    for _ in range(take_count(s, &sizes)):
        take_resource_group(s, &sizes, &data, take_string(s, &sizes), False)
    while sizes.p < sizes.end:
        dialect = s.bytecode.dialects.data[take_dialect(s, &sizes)]
        take_resource_group(s, &sizes, &data, dialect, True)


cdef void take_resource_group(
    State* s, Span* sizes, Span* data, Id group, bint of_dialect
) noexcept nogil:
    cdef bint holds_blobs = of_dialect and group == s.bytecode.builtin
    if of_dialect and not holds_blobs and not s.options & ALLOW_UNREGISTERED:
        refuse(s, 0, "unexpected 'resource' section for dialect '{text}'", group, 0)
    for _ in range(take_count(s, sizes)):
        key = take_string(s, sizes)
        span = take_span(s, data, take_varint(s, sizes))
        kind = take_byte(s, sizes)
        if of_dialect:
            append_pair(s, &s.bytecode.handles, group, key)
            if span.p == span.end:
                continue  # It is named, and left out.
        if kind > (BLOB_RESOURCE if holds_blobs else STRING_RESOURCE):
            damaged(s, sizes, "a resource is of the wrong kind")
        take_resource(s, &span, kind, add_resource(s, of_dialect, group, key))


cdef void take_resource(State* s, Span* span, u32 kind, Resource* resource) noexcept nogil:
    if kind == BOOL_RESOURCE:
        resource.value = make_integer(s, s.i1, take_bool(s, span))
    elif kind == STRING_RESOURCE:
        resource.value = take_string(s, span)
    else:
        resource.alignment = take_u32(s, span)
        resource.blob_size = take_u32(s, span)
        skip_padding(s, span, resource.alignment)
        resource.blob = take_bytes(s, span, resource.blob_size)
    expect_end(s, span)
