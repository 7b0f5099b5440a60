# Writing types, attributes and properties. What has no encoding is written as its text.

cdef void emit_entries(State* s) noexcept nogil:
    """Writing one numbers its parts, which are then written in their turn."""
    w = &s.bytecode.writing
    while True:
        if w.attributes.sizes.size < w.attributes.nodes.size:
            emit_next_entry(s, &w.attributes, False)
        elif w.types.sizes.size < w.types.nodes.size:
            emit_next_entry(s, &w.types, True)
        else:
            return


cdef void emit_next_entry(State* s, EntryTable* table, bint of_type) noexcept nogil:
    cdef Id node = table.nodes.data[table.sizes.size]
    cdef u32 kind = kind_of(s, node)
    cdef u32 dialect = 0  # The builtin one.
    cdef bint is_binary = True
    out = &table.data
    cdef u32 start = out.size
    if is_type(s, node) and not of_type:
        emit_varint(s, out, CODE_type)
        emit_type(s, out, node)
    elif kind >= FIRST_DIALECT_KIND:
        dialect = dialect_index(s, definition_at(s, kind).name, 1)
        is_binary = emit_dialect_node(s, out, node)
    elif of_type:
        is_binary = emit_builtin_type(s, out, node)
    else:
        is_binary = emit_builtin_attribute(s, out, node)
    if not is_binary:
        emit_text(s, out, node)
    if (out.size - start) >> 31:
        cannot_write(s, "a type or an attribute is larger than the limit of 2 GiB", 0)
    append_pair(s, &table.sizes, dialect, (out.size - start) << 1 | is_binary)


cdef void emit_text(State* s, Vector* out, Id node) noexcept nogil:
    cdef Id spelling = map_get(s, &s.syntax.spellings, node)
    s.syntax.out.size = 0
    if spelling:
        put_data(s, spelling)
    else:
        count_reference(s, node)
        write_attribute(s, node)
    put(s, 0)
    append_bytes(s, out, s.syntax.out.data, s.syntax.out.size)


cdef bint emit_builtin_type(State* s, Vector* out, Id node) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    for i in range(7):
        if kind == SIMPLE_KINDS[i]:
            emit_varint(s, out, SIMPLE_CODES[i])
            return True
    if kind == TYPE_none:
        emit_varint(s, out, CODE_none)
    elif kind == TYPE_integer:
        emit_varint(s, out, CODE_integer_type)
        emit_varint(s, out, width_of(s, node) << 2 | signedness_of(s, node))
    elif kind == TYPE_function:
        emit_varint(s, out, CODE_function)
        emit_types(s, out, child_of(s, node, 0))
        emit_types(s, out, child_of(s, node, 1))
    elif kind == TYPE_tuple:
        emit_varint(s, out, CODE_tuple)
        emit_types(s, out, node)
    elif kind == TYPE_complex or is_shaped_kind(kind):
        emit_container(s, out, node, kind)
    else:
        return False
    return True


cdef void emit_container(State* s, Vector* out, Id node, u32 kind) noexcept nogil:
    cdef u32 rank = size_of(s, node) // 8
    cdef Id last = child_of(s, node, count_of(s, node) - 1)
    cdef bint has_more
    cdef u32 code
    if kind == TYPE_vector:
        has_more = not has_static_shape(s, node)
        emit_varint(s, out, CODE_vector + has_more)
        if has_more:
            emit_varint(s, out, rank)
            for i in range(rank):
                emit_byte(s, out, number_in(s, node, i) < 0)
    elif kind == TYPE_complex or kind == TYPE_unranked_tensor:
        emit_varint(s, out, CODE_complex if kind == TYPE_complex else CODE_unranked_tensor)
    else:
        if kind == TYPE_tensor:
            has_more = count_of(s, node) == 2
            emit_varint(s, out, CODE_tensor + has_more)
        else:
            has_more = last != simple(s, ATTR_unit)
            code = CODE_memref if kind == TYPE_memref else CODE_unranked_memref
            emit_varint(s, out, code + has_more)
        if has_more:
            emit_attribute(s, out, last)
    if is_ranked_kind(kind):
        emit_varint(s, out, rank)
    for i in range(rank):
        size = number_in(s, node, i)
        emit_signed(s, out, size if size >= 0 else -size if kind == TYPE_vector else INT64_MIN)
    emit_type(s, out, child_of(s, node, 0))
    if kind == TYPE_memref:
        layout = child_of(s, node, 1)
        emit_attribute(s, out, identity_map(s, rank) if layout == simple(s, ATTR_unit) else layout)


cdef Id identity_map(State* s, u32 rank) noexcept nogil:
    base = s.stack.size
    push(s, make_count(s, rank))
    push(s, make_count(s, 0))
    for i in range(rank):
        push(s, make_one(s, ATTR_affine_dim, make_count(s, i)))
    push(s, make_popped(s, ATTR_array, base + 2))
    return make_popped(s, ATTR_affine_map, base)


cdef bint emit_builtin_attribute(State* s, Vector* out, Id node) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    cdef u32 count = count_of(s, node)
    cdef Id first = child_of(s, node, 0) if count else 0
    if is_location(s, node):
        emit_location(s, out, node, first)
    elif is_elements_kind(kind):
        emit_elements(s, out, node, first)
    elif kind == ATTR_array:
        emit_varint(s, out, CODE_array)
        emit_attributes(s, out, node)
    elif kind == ATTR_dictionary:
        emit_varint(s, out, CODE_dictionary)
        emit_varint(s, out, count // 2)
        for i in range(count):
            emit_attribute(s, out, child_of(s, node, i))
    elif kind == ATTR_string:
        emit_varint(s, out, CODE_typed_string if count else CODE_string)
        emit_string(s, out, node)
        if count:
            emit_type(s, out, first)
    elif kind == ATTR_symbol_ref:
        emit_varint(s, out, CODE_symbol_ref if count > 1 else CODE_flat_symbol_ref)
        emit_attribute(s, out, first)
        if count > 1:
            emit_varint(s, out, count - 1)
        for i in range(1, count):
            emit_attribute(s, out, make_one(s, ATTR_symbol_ref, child_of(s, node, i)))
    elif kind == ATTR_unit:
        emit_varint(s, out, CODE_unit)
    elif kind == ATTR_integer or kind == ATTR_float:
        emit_varint(s, out, CODE_integer if kind == ATTR_integer else CODE_float)
        emit_type(s, out, first)
        emit_words(s, out, node, width_of(s, first))
    elif kind == ATTR_dense_array:
        emit_varint(s, out, CODE_dense_array)
        emit_type(s, out, first)
        emit_varint(s, out, size_of(s, node) // bytes_of(s, first))
        emit_blob(s, out, data_of(s, node), size_of(s, node))
    elif kind == ATTR_distinct:
        emit_varint(s, out, CODE_distinct)
        emit_attribute(s, out, first)
    else:
        return False
    return True


cdef void emit_words(State* s, Vector* out, Id number, u32 width) noexcept nogil:
    """The bits of an integer or a float, without the zero words at their top."""
    cdef u64 word
    cdef u32 size = size_of(s, number)
    cdef u32 count = words_in(width)
    cdef bint is_negative = kind_of(s, number) == ATTR_integer and data_of(s, number)[size - 1] >> 7
    if not is_negative:
        count = min(count, words_in(8 * size))
    if width > 64:
        emit_varint(s, out, count)
    for i in range(count):
        word = ~0ULL if is_negative else 0
        if 8 * i < size:
            memcpy(&word, data_of(s, number) + 8 * i, min(<u32>(size - 8 * i), 8u))
        if i == width // 64:
            word &= (1ULL << width % 64) - 1
        if width <= 8:
            emit_byte(s, out, word)
        else:
            emit_signed(s, out, <i64>word)


cdef void emit_location(State* s, Vector* out, Id node, Id first) noexcept nogil:
    cdef u32[4] lines
    cdef bint is_range
    cdef u32 kind = kind_of(s, node)
    if kind == ATTR_file_line_range:
        memcpy(lines, data_of(s, node), 16)
        is_range = lines[0] != lines[2] or lines[1] != lines[3]
        emit_varint(s, out, CODE_file_line_range if is_range else CODE_file_line_column)
        emit_attribute(s, out, first)
        if is_range:
            emit_varint(s, out, 4)
        for i in range(4 if is_range else 2):
            emit_varint(s, out, lines[i])
    elif kind == ATTR_fused_loc:
        emit_varint(s, out, CODE_fused_loc + count_of(s, node) - 1)
        emit_attributes(s, out, first)
        if count_of(s, node) == 2:
            emit_attribute(s, out, child_of(s, node, 1))
    elif first:
        emit_varint(s, out, CODE_name_loc if kind == ATTR_name_loc else CODE_call_site_loc)
        emit_attribute(s, out, first)
        emit_attribute(s, out, child_of(s, node, 1))
    else:
        emit_varint(s, out, CODE_unknown_loc)


cdef void emit_elements(State* s, Vector* out, Id node, Id type_) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    cdef u32 size = size_of(s, node)
    if kind == ATTR_dense_resource_elements:
        emit_varint(s, out, CODE_dense_resource)
        emit_type(s, out, type_)
        emit_varint(s, out, handle_index(s, string_within(s, node, 0, size)))
    elif kind == ATTR_sparse_elements:
        emit_varint(s, out, CODE_sparse_elements)
        emit_type(s, out, type_)
        emit_attribute(s, out, child_of(s, node, 1))
        emit_attribute(s, out, child_of(s, node, 2))
    elif kind == ATTR_dense_string_elements:
        emit_varint(s, out, CODE_dense_strings)
        emit_type(s, out, type_)
        emit_varint(s, out, count_of(s, node) == 2)
        for i in range(1, count_of(s, node)):
            emit_string(s, out, child_of(s, node, i))
    else:
        emit_varint(s, out, CODE_dense_numbers)
        emit_type(s, out, type_)
        element = child_of(s, type_, 0)
        width = width_of(s, scalar_in(s, element))
        if width == 1 and element_bytes(s, element) == 1:
            emit_booleans(s, out, data_of(s, node), size)
        else:
            emit_blob(s, out, data_of(s, node), size if width else 0)


cdef inline u32 handle_index(State* s, Id key) noexcept nogil:
    return number_in_list(s, IN_HANDLES, &s.bytecode.writing.handles, key)


cdef void emit_booleans(State* s, Vector* out, Text data, u64 count) noexcept nogil:
    """Eight to a byte. A splat fills its byte."""
    cdef u64 size = (count + 7) // 8
    emit_varint(s, out, size)
    packed = <Text>memset(extend(s, out, size, 1), 0, size)
    for i in range(count):
        packed[i // 8] |= data[i] << i % 8
    if count == 1 and data[0]:
        packed[0] = 0xFF


cdef bint emit_dialect_node(State* s, Vector* out, Id node) noexcept nogil:
    """Returns False, and leaves nothing, if no encoding of its kind can hold it."""
    cdef u32 kind = described(s, kind_of(s, node))
    cdef u32 start = out.size
    if not definition_at(s, kind).flags & DEFINED:
        return False
    code = encoding_of(s, kind)
    encoding = first_encoding(&code)
    for _ in range(code.words[0]):
        if encoding.is_written and emit_parameters(s, out, node, &code, encoding):
            return True
        out.size = start
        encoding = next_encoding(encoding)
    return False


cdef bint emit_parameters(
    State* s, Vector* out, Id node, Code* code, Encoding* encoding
) noexcept nogil:
    """A parameter without a field must have its default."""
    cdef u32 unusual = 0
    defaults = wire_constant(s, code, encoding.defaults)
    if count_of(s, node) != count_of(s, defaults):
        return False
    for i in range(count_of(s, node)):
        unusual += child_of(s, node, i) != child_of(s, defaults, i)
    emit_varint(s, out, encoding.code)
    for i in range(encoding.field_count):
        field = fields_of(encoding) + i
        value = child_of(s, node, field.parameter - 1)
        unusual -= value != child_of(s, defaults, field.parameter - 1)
        if not emit_wired(s, out, field.wires, value, wire_constant(s, code, field.absent)):
            return False
    return not unusual


cdef Id number_within(State* s, Id value) noexcept nogil:
    """The integer that a property's attribute stands for, or 0."""
    if value == simple(s, ATTR_unit):
        return make_integer(s, s.i1, 1)
    if kind_of(s, value) >= FIRST_DIALECT_KIND and count_of(s, value) == 1:
        value = child_of(s, value, 0)
    return value if kind_of(s, value) == ATTR_integer else 0


cdef bint emit_wired(State* s, Vector* out, u32 wires, Id value, Id absent) noexcept nogil:
    """Returns whether the wires can hold the value."""
    cdef u32 wire = first_wire(wires)
    cdef u32 rest = wires >> WIRE_BITS
    cdef u32 kind = kind_of(s, value)
    cdef bint is_absent = not value or value == absent
    if wire == WIRE_guarded:
        emit_byte(s, out, not is_absent)
        return is_absent or emit_wired(s, out, rest, value, 0)
    if is_absent and (wire == WIRE_optional or wire == WIRE_nonzero):
        emit_varint(s, out, 0)
    elif is_absent and wire == WIRE_unit:
        emit_byte(s, out, False)
    elif not value:
        return False
    elif wire == WIRE_attribute:
        emit_attribute(s, out, value)
    elif wire == WIRE_optional and rest == WIRE_attribute:
        emit_flagged(s, out, attribute_index(s, value), True)
    elif wire == WIRE_type and is_type(s, value):
        emit_type(s, out, value)
    elif wire == WIRE_string and is_plain_string(s, value):
        emit_string(s, out, value)
    elif wire == WIRE_double and kind == ATTR_float and size_of(s, value) == 8:
        emit_signed(s, out, number_in(s, value, 0))
    elif kind == ATTR_array and (wire == WIRE_list or wire == WIRE_one):
        if wire == WIRE_list:
            emit_varint(s, out, count_of(s, value))
        elif count_of(s, value) != 1:
            return False
        for i in range(count_of(s, value)):
            if not emit_wired(s, out, rest, child_of(s, value, i), 0):
                return False
    else:
        return emit_wired_number(s, out, wire, number_within(s, value))
    return True


cdef bint emit_wired_number(State* s, Vector* out, u32 wire, Id value) noexcept nogil:
    if not value:
        return False
    cdef i64 number = number_in(s, value, 0)
    if wire == WIRE_varint or (wire == WIRE_nonzero and number):
        emit_varint(s, out, number)
    elif wire == WIRE_signed:
        emit_signed(s, out, number)
    elif wire == WIRE_bool or wire == WIRE_unit:
        emit_byte(s, out, number != 0)
    elif wire == WIRE_optional and number >= 0:
        emit_flagged(s, out, number, True)
    else:
        return False
    return True


cdef bint emit_segments(State* s, Vector* out, u32 wire, Id sizes, Id zeros) noexcept nogil:
    if kind_of(s, sizes) != ATTR_dense_array or child_of(s, sizes, 0) != s.i32:
        return False
    cdef bint is_old = s.bytecode.writing.version < SPARSE_SEGMENTS
    if is_old and wire == WIRE_old_segments:
        emit_attribute(s, out, sizes)
    elif not is_old and wire == WIRE_segments:
        emit_flagged(s, out, size_of(s, sizes) // 4, False)
        for i in range(size_of(s, sizes) // 4):
            emit_varint(s, out, (<u32*>data_of(s, sizes))[i])
    return size_of(s, sizes) == size_of(s, zeros)
