# The classes and parts of builtin types and attributes, and building them from parts.
# irdlvm/irdl/parts.py says the same for Python; a test holds the two together.

cdef inline bint is_float_kind(u32 kind) noexcept nogil:
    return TYPE_f16 <= kind <= TYPE_f8E5M3FNU


cdef inline bint is_scalar_kind(u32 kind) noexcept nogil:
    return TYPE_integer <= kind <= TYPE_f8E5M3FNU


cdef inline bint is_shaped_kind(u32 kind) noexcept nogil:
    return TYPE_vector <= kind <= TYPE_unranked_memref


cdef inline bint is_ranked_kind(u32 kind) noexcept nogil:
    return kind == TYPE_vector or kind == TYPE_tensor or kind == TYPE_memref


cdef inline bint is_elements_kind(u32 kind) noexcept nogil:
    return ATTR_dense_int_or_fp_elements <= kind <= ATTR_sparse_elements


cdef inline bint is_location(State* s, Id node) noexcept nogil:
    return ATTR_unknown_loc <= kind_of(s, node) <= ATTR_opaque_loc


cdef inline u32 signedness_of(State* s, Id type_) noexcept nogil:
    """An index counts as signed, because its constants must fit as such."""
    return children_of(s, type_)[1] if kind_of(s, type_) == TYPE_integer else SIGNED


cdef inline u32 width_of(State* s, Id scalar) noexcept nogil:
    kind = kind_of(s, scalar)
    if kind == TYPE_integer:
        return children_of(s, scalar)[0]
    return float_format(kind).width if is_float_kind(kind) else 64


cdef inline u32 bytes_of(State* s, Id scalar) noexcept nogil:
    return max((<u64>width_of(s, scalar) + 7) // 8, 1ULL)


cdef bint has_static_shape(State* s, Id node) noexcept nogil:
    if not is_ranked_kind(kind_of(s, node)):
        return False
    for i in range(size_of(s, node) // 8):
        if number_in(s, node, i) < 0:
            return False
    return True


cdef inline bint in_class(State* s, Id node, u32 class_) noexcept nogil:
    kind = kind_of(s, node)
    if class_ == CLASS_float:
        return is_float_kind(kind)
    elif class_ == CLASS_signless_integer:
        return kind == TYPE_integer and signedness_of(s, node) == SIGNLESS
    elif class_ == CLASS_signed_integer:
        return kind == TYPE_integer and signedness_of(s, node) == SIGNED
    elif class_ == CLASS_unsigned_integer:
        return kind == TYPE_integer and signedness_of(s, node) == UNSIGNED
    elif class_ == CLASS_type:
        return is_type(s, node)
    elif class_ == CLASS_shaped:
        return is_shaped_kind(kind)
    elif class_ == CLASS_static_shape:
        return has_static_shape(s, node)
    elif class_ == CLASS_elements:
        return is_elements_kind(kind)
    elif class_ == CLASS_location:
        return is_location(s, node)
    return kind == ATTR_symbol_ref and count_of(s, node) == 1


cdef inline Id part_of(State* s, Id node, u32 part) noexcept nogil:
    """The part, or 0 if the node has none."""
    kind = kind_of(s, node)
    if part <= PART_shape and not is_shaped_kind(kind):
        if not is_type(s, node):
            return 0
        return simple(s, TYPE_none) if part == PART_shape else node
    return rarer_part_of(s, node, kind, part)


cdef Id rarer_part_of(State* s, Id node, u32 kind, u32 part) noexcept nogil:
    if part == PART_element:
        return child_of(s, node, 0)
    elif part == PART_elementwise:
        return child_of(s, node, 0) if kind < TYPE_memref else 0
    elif part == PART_shape:
        return with_element(s, node, simple(s, TYPE_none))
    elif part == PART_rank:
        return make_count(s, size_of(s, node) // 8) if is_ranked_kind(kind) else 0
    elif part == PART_width:
        if is_scalar_kind(kind) and kind != TYPE_index:
            return make_count(s, width_of(s, node))
    elif part == PART_length:
        if kind == ATTR_array or kind == TYPE_tuple:
            return make_count(s, count_of(s, node))
        if kind == ATTR_string:
            return make_count(s, size_of(s, node))
        if kind == ATTR_dense_array:
            return make_count(s, size_of(s, node) // bytes_of(s, child_of(s, node, 0)))
    elif part == PART_type_of:
        if ATTR_integer <= kind <= ATTR_string or is_elements_kind(kind) or kind == ATTR_opaque:
            return child_of(s, node, 0) if count_of(s, node) else 0
    elif part == PART_value:
        if kind == ATTR_integer and size_of(s, node) == 8:
            return make_integer(s, s.i64, number_in(s, node, 0))
        if kind == ATTR_integer:
            widest = make_integer_type(s, MAX_INTEGER_WIDTH, SIGNED)
            return make_with_data_of(s, ATTR_integer, widest, node)
    elif part == PART_sizes:
        return make_with_data_of(s, ATTR_dense_array, s.i64, node) if is_ranked_kind(kind) else 0
    elif part == PART_signedness:
        return signedness_name(s, signedness_of(s, node)) if kind == TYPE_integer else 0
    elif part == PART_members:
        return make_slice(s, ATTR_array, node, 0, count_of(s, node)) if kind == TYPE_tuple else 0
    elif part == PART_opaque_name:
        return opaque_name(s, node) if kind == TYPE_opaque or kind == ATTR_opaque else 0
    elif part == PART_encoding and kind == TYPE_tensor:
        return child_of(s, node, 1) if count_of(s, node) == 2 else simple(s, ATTR_unit)
    return 0


cdef Id opaque_name(State* s, Id node) noexcept nogil:
    """The name that it would have if its dialect were loaded, with the sigil."""
    cdef u32 size = 0
    while size < size_of(s, node) and CHARACTERS[data_of(s, node)[size]] & WORD:
        size += 1
    room = <Text>begin_node(s, ATTR_string, 0, size + 1)
    room[0] = c'!' if kind_of(s, node) == TYPE_opaque else c'#'
    memcpy(room + 1, data_of(s, node), size)
    return finish_node(s)


cdef Id signedness_name(State* s, u32 signedness) noexcept nogil:
    if signedness == SIGNLESS:
        return make_string(s, "signless")
    return make_string(s, "signed") if signedness == SIGNED else make_string(s, "unsigned")


cdef Id with_element(State* s, Id shaped, Id element) noexcept nogil:
    room = begin_node(s, kind_of(s, shaped), count_of(s, shaped), size_of(s, shaped))
    memcpy(room, children_of(s, shaped), 4 * count_of(s, shaped) + <size_t>size_of(s, shaped))
    room[0] = element
    return finish_node(s)


cdef bint may_hold(State* s, u32 container, Id element) noexcept nogil:
    kind = kind_of(s, element)
    flags = definition_at(s, kind).flags
    if kind == TYPE_opaque:
        return True  # Only its own dialect knows.
    if container == TYPE_complex:
        return is_scalar_kind(kind) and kind != TYPE_index
    if is_scalar_kind(kind):
        return True
    if container == TYPE_vector:
        return flags & VECTOR_ELEMENT
    if kind == TYPE_complex or kind == TYPE_vector:
        return True
    if container >= TYPE_memref:
        return kind == TYPE_memref or kind == TYPE_unranked_memref or flags & MEMREF_ELEMENT
    return kind >= FIRST_DIALECT_KIND and flags & IS_TYPE


cdef bint is_type_list(State* s, Id node) noexcept nogil:
    if kind_of(s, node) != ATTR_array:
        return False
    for i in range(count_of(s, node)):
        if not is_type(s, child_of(s, node, i)):
            return False
    return True


cdef Id build_builtin(State* s, u32 kind, u32 base) noexcept nogil:
    """The builtin type with all its documented parameters on the stack, or 0 if there is none."""
    cdef u32 count = s.stack.size - base
    cdef Id first = s.stack.data[base]
    cdef Id second = s.stack.data[base + 1] if count > 1 else 0
    cdef Id unit = simple(s, ATTR_unit)
    if kind == TYPE_complex or kind == TYPE_unranked_tensor:
        return make_one(s, kind, first) if may_hold(s, kind, first) else 0
    if kind == TYPE_tuple and is_type_list(s, first):
        return make_slice(s, kind, first, 0, count_of(s, first))
    if kind == TYPE_function and is_type_list(s, first) and is_type_list(s, second):
        return make_two(s, kind, first, second)
    if kind == TYPE_integer and kind_of(s, first) == ATTR_integer and size_of(s, first) == 8:
        for signedness in range(3):
            if count == 1 or second == signedness_name(s, signedness):
                if 0 <= number_in(s, first, 0) <= MAX_INTEGER_WIDTH:
                    return make_integer_type(s, number_in(s, first, 0), signedness)
    if not (is_ranked_kind(kind) and is_shape_of(s, first, kind) and may_hold(s, kind, second)):
        return 0
    if kind == TYPE_memref:
        while s.stack.size - base < 4:
            push(s, unit)
        if memref_fault(s, size_of(s, first) // 8, s.stack.data[base + 2], s.stack.data[base + 3]):
            return 0
    elif count == 3 and s.stack.data[base + 2] == unit:
        pop(s)
    count = s.stack.size - base - 1
    room = begin_node(s, kind, count, size_of(s, first))
    memcpy(room, s.stack.data + base + 1, 4 * count)
    memcpy(room + count, data_of(s, first), size_of(s, first))
    return finish_node(s)


cdef bint is_shape_of(State* s, Id sizes, u32 kind) noexcept nogil:
    if kind_of(s, sizes) != ATTR_dense_array or child_of(s, sizes, 0) != s.i64:
        return False
    for i in range(size_of(s, sizes) // 8):
        size = number_in(s, sizes, i)
        if (size == 0 or size == INT64_MIN) if kind == TYPE_vector else size < DYNAMIC:
            return False
    return True
