# Writing numbers and bytes, and numbering what the tables of a bytecode file will hold.

# The lists of `Writing`, as keys of its `numbers`.
cdef enum:
    IN_STRINGS = 1
    IN_DIALECTS, IN_NAMES, IN_REGISTERED_NAMES, IN_HANDLES, IN_ATTRIBUTES, IN_TYPES, IN_PROPERTIES


cdef inline void emit_byte(State* s, Vector* out, u8 byte) noexcept nogil:
    (<Text>extend(s, out, 1, 1))[0] = byte


cdef void emit_varint(State* s, Vector* out, u64 number) noexcept nogil:
    cdef u32 size = (70 - leading_zeros(number | 1)) // 7
    room = <Text>reserve(s, out, 9, 1)
    if size > 8:
        room[0] = 0
        memcpy(room + 1, &number, 8)
        out.size += 9
    else:
        number = (number << 1 | 1) << (size - 1)
        memcpy(room, &number, 8)
        out.size += size


cdef inline void emit_flagged(State* s, Vector* out, u64 number, bint flag) noexcept nogil:
    emit_varint(s, out, number << 1 | (flag != 0))


cdef inline void emit_signed(State* s, Vector* out, i64 number) noexcept nogil:
    emit_varint(s, out, <u64>number << 1 ^ <u64>(number >> 63))


cdef void emit_blob(State* s, Vector* out, const void* data, u64 size) noexcept nogil:
    emit_varint(s, out, size)
    if size:
        append_bytes(s, out, data, size)


cdef void emit_padding(State* s, Vector* out, u32 alignment) noexcept nogil:
    cdef u32 size = (0 - out.size) & (alignment - 1)
    memset(extend(s, out, size, 1), PADDING_BYTE, size)


cdef void cannot_write(State* s, const char* message, u32 a) noexcept nogil:
    refuse(s, s.position, message, a, 0)


cdef inline u32 number_in_list(State* s, u32 which, Vector* nodes, Id node) noexcept nogil:
    known = map_slot(s, &s.bytecode.writing.numbers, joined(which, node))
    if not known[0]:
        append(s, nodes, node)
        known[0] = nodes.size
    return known[0] - 1


cdef u32 string_index(State* s, Id node, u32 start, u32 size) noexcept nogil:
    """Of a part of a node's data."""
    string = string_within(s, node, start, size)
    return number_in_list(s, IN_STRINGS, &s.bytecode.writing.strings, string)


cdef Id string_within(State* s, Id node, u32 start, u32 size) noexcept nogil:
    room = begin_node(s, ATTR_string, 0, size)
    memcpy(room, data_of(s, node) + start, size)
    return finish_node(s)


cdef inline void emit_string(State* s, Vector* out, Id node) noexcept nogil:
    emit_varint(s, out, string_index(s, node, 0, size_of(s, node)))


cdef u32 dialect_index(State* s, Id name, u32 start) noexcept nogil:
    """The dialect's name goes from `start` up to a dot."""
    text = data_of(s, name) + start
    dot = <Text>memchr(text, c'.', size_of(s, name) - start)
    dialect = string_within(s, name, start, dot - text if dot else size_of(s, name) - start)
    return number_in_list(s, IN_DIALECTS, &s.bytecode.writing.dialects, dialect)


cdef u32 attribute_index(State* s, Id node) noexcept nogil:
    return number_in_list(s, IN_ATTRIBUTES, &s.bytecode.writing.attributes.nodes, node)


cdef u32 type_index(State* s, Id node) noexcept nogil:
    return number_in_list(s, IN_TYPES, &s.bytecode.writing.types.nodes, node)


cdef inline void emit_attribute(State* s, Vector* out, Id node) noexcept nogil:
    emit_varint(s, out, attribute_index(s, node))


cdef inline void emit_type(State* s, Vector* out, Id node) noexcept nogil:
    emit_varint(s, out, type_index(s, node))


cdef void emit_attributes(State* s, Vector* out, Id node) noexcept nogil:
    emit_varint(s, out, count_of(s, node))
    for i in range(count_of(s, node)):
        emit_attribute(s, out, child_of(s, node, i))


cdef void emit_types(State* s, Vector* out, Id node) noexcept nogil:
    emit_varint(s, out, count_of(s, node))
    for i in range(count_of(s, node)):
        emit_type(s, out, child_of(s, node, i))
