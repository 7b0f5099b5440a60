# Putting a bytecode file together.

cdef enum:
    MOST_ALIGNMENT = 1048576


cdef void reset_writer(State* s, u32 version) noexcept nogil:
    w = &s.bytecode.writing
    w.version = version
    clear_map(&w.numbers)
    w.strings.size = w.dialects.size = w.names.size = w.handles.size = w.resources.size = 0
    w.attributes.nodes.size = w.attributes.sizes.size = w.attributes.data.size = 0
    w.types.nodes.size = w.types.sizes.size = w.types.data.size = 0
    w.properties.size = w.ir.size = w.part.size = w.resource_data.size = w.file.size = 0


cdef void write_bytecode(State* s, u32 op) noexcept nogil:
    """The operation and all inside it, with the writer's resources, into its `file`."""
    w = &s.bytecode.writing
    s.bytecode.builtin = make_string(s, "builtin")
    dialect_index(s, s.bytecode.builtin, 0)
    start_places(s)
    emit_top(s, op)
    emit_entries(s)
    append_bytes(s, &w.file, b"ML\xefR", 4)
    emit_varint(s, &w.file, w.version)
    append_bytes(s, &w.file, b"irdlvm", 7)
    w.part.size = 0
    emit_section(s, IR_SECTION, &w.ir, 1)
    emit_entry_sections(s)
    if w.resources.size or w.handles.size:
        emit_resource_sections(s)
    emit_dialect_section(s)
    emit_string_section(s)
    if w.version >= NATIVE_PROPERTIES:
        emit_varint(s, &w.part, w.properties.size)
        for i in range(w.properties.size):
            blob = w.properties.data[i]
            emit_blob(s, &w.part, data_of(s, blob), size_of(s, blob))
        emit_section(s, PROPERTY_SECTION, &w.part, 1)


cdef void emit_section(State* s, u8 which, Vector* data, u32 alignment) noexcept nogil:
    """It empties the data."""
    file = &s.bytecode.writing.file
    emit_byte(s, file, which | (IS_ALIGNED if alignment > 1 else 0))
    emit_varint(s, file, data.size)
    if alignment > 1:
        emit_varint(s, file, alignment)
        emit_padding(s, file, alignment)
    if data.size:
        append_bytes(s, file, data.data, data.size)
    data.size = 0


cdef void emit_groups(State* s, Vector* out, Vector* items) noexcept nogil:
    """Pairs of a dialect and a number, in runs that have the same dialect."""
    cdef u32 start = 0
    cdef u32 end = 0
    pairs = <Pair*>items.data
    while start < items.size:
        while end < items.size and pairs[end].key == pairs[start].key:
            end += 1
        emit_varint(s, out, pairs[start].key)
        emit_varint(s, out, end - start)
        for i in range(start, end):
            emit_varint(s, out, pairs[i].value)
        start = end


cdef void emit_entry_sections(State* s) noexcept nogil:
    w = &s.bytecode.writing
    emit_varint(s, &w.part, w.attributes.sizes.size)
    emit_varint(s, &w.part, w.types.sizes.size)
    emit_groups(s, &w.part, &w.attributes.sizes)
    emit_groups(s, &w.part, &w.types.sizes)
    emit_section(s, ENTRY_SIZE_SECTION, &w.part, 1)
    if w.types.data.size:
        append_bytes(s, &w.attributes.data, w.types.data.data, w.types.data.size)
    emit_section(s, ENTRY_SECTION, &w.attributes.data, 1)


cdef void emit_dialect_section(State* s) noexcept nogil:
    w = &s.bytecode.writing
    emit_varint(s, &w.part, w.dialects.size)
    for i in range(w.dialects.size):
        name = w.dialects.data[i]
        index = string_index(s, name, 0, size_of(s, name))
        emit_varint(s, &w.part, <u64>index << (w.version >= DIALECT_VERSIONS))
    if w.version >= OPTIONAL_ARGUMENT_LOCATIONS:
        emit_varint(s, &w.part, w.names.size)
    emit_groups(s, &w.part, &w.names)
    emit_section(s, DIALECT_SECTION, &w.part, 1)


cdef void emit_string_section(State* s) noexcept nogil:
    w = &s.bytecode.writing
    emit_varint(s, &w.part, w.strings.size)
    for i in reversed(range(w.strings.size)):
        emit_varint(s, &w.part, <u64>size_of(s, w.strings.data[i]) + 1)
    for i in range(w.strings.size):
        append_bytes(s, &w.part, data_of(s, w.strings.data[i]), size_of(s, w.strings.data[i]))
        emit_byte(s, &w.part, 0)
    emit_section(s, STRING_SECTION, &w.part, 1)


cdef inline bint is_builtin_resource(State* s, Resource* resource) noexcept nogil:
    return resource.of_dialect and resource.group == s.bytecode.builtin


cdef void emit_resource_sections(State* s) noexcept nogil:
    """A handle is a place among the resources of all dialects, so the builtin ones come first."""
    cdef u32 external = 0
    cdef u32 alignment = 1
    w = &s.bytecode.writing
    resources = <Resource*>w.resources.data
    for i in range(w.resources.size):
        external += not resources[i].of_dialect
        alignment = max(alignment, resources[i].alignment)
        if is_builtin_resource(s, resources + i):
            handle_index(s, resources[i].key)
    if alignment > MOST_ALIGNMENT:
        cannot_write(s, "a resource's alignment is larger than the limit of {m}", MOST_ALIGNMENT)
    emit_varint(s, &w.part, external)
    emit_lone_resources(s, False)
    if w.handles.size:
        emit_builtin_resources(s)
    emit_lone_resources(s, True)
    emit_section(s, RESOURCE_SIZE_SECTION, &w.part, 1)
    emit_section(s, RESOURCE_SECTION, &w.resource_data, alignment)


cdef void emit_lone_resources(State* s, bint of_dialects) noexcept nogil:
    """Each in a group of its own."""
    w = &s.bytecode.writing
    for i in range(w.resources.size):
        resource = <Resource*>w.resources.data + i
        if resource.of_dialect == of_dialects and not is_builtin_resource(s, resource):
            if of_dialects:
                emit_varint(s, &w.part, dialect_index(s, resource.group, 0))
            else:
                emit_string(s, &w.part, resource.group)
            emit_varint(s, &w.part, 1)
            emit_resource(s, resource.key, resource)


cdef void emit_builtin_resources(State* s) noexcept nogil:
    w = &s.bytecode.writing
    fill_with_zeros(s, &w.values, w.handles.size, 4)  # 1 + the resource of each handle.
    for i in range(w.resources.size):
        resource = <Resource*>w.resources.data + i
        if is_builtin_resource(s, resource):
            w.values.data[handle_index(s, resource.key)] = i + 1
    emit_varint(s, &w.part, 0)
    emit_varint(s, &w.part, w.handles.size)
    for i in range(w.handles.size):
        place = w.values.data[i]
        resource = <Resource*>w.resources.data + place - 1 if place else NULL
        emit_resource(s, w.handles.data[i], resource)


cdef void emit_resource(State* s, Id key, Resource* resource) noexcept nogil:
    """Without a resource, only its key."""
    cdef u8 kind = BLOB_RESOURCE
    w = &s.bytecode.writing
    data = &w.resource_data
    cdef u32 start = data.size
    if resource and not resource.value:
        emit_varint(s, data, resource.alignment)
        emit_varint(s, data, resource.blob_size)
        emit_padding(s, data, resource.alignment)
        append_bytes(s, data, resource.blob, resource.blob_size)
    elif resource and kind_of(s, resource.value) == ATTR_string:
        kind = STRING_RESOURCE
        emit_string(s, data, resource.value)
    elif resource:
        kind = BOOL_RESOURCE
        emit_byte(s, data, not is_zero(s, resource.value))
    emit_string(s, &w.part, key)
    emit_varint(s, &w.part, data.size - start)
    emit_byte(s, &w.part, kind)
