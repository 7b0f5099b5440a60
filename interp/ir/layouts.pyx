# Whether a node that the parser did not make has the parts that the core reads without checking.

ctypedef bint (*NodeTest)(State* s, Id node) noexcept nogil


cdef void check_layout(State* s, Id node, u32 position) noexcept nogil:
    """Its children have been checked."""
    if not has_layout(s, node):
        name = definition_at(s, kind_of(s, node)).name
        refuse(s, position, "a malformed {text} was built by hand", name, 0)


cdef bint has_layout(State* s, Id node) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    cdef u32 count = count_of(s, node)
    cdef u32 size = size_of(s, node)
    cdef Id first = child_of(s, node, 0) if count else 0
    if kind >= FIRST_DIALECT_KIND:
        return True
    if kind == OPERATION_NAME:
        return count == 0
    if s.simple[kind]:
        return node == s.simple[kind]
    if kind == TYPE_opaque or kind == ATTR_opaque:
        return memchr(data_of(s, node), c'.', size) != NULL and (
            count == 0 or (kind == ATTR_opaque and count == 1 and is_type(s, first))
        )
    if is_type(s, node):
        return has_type_layout(s, node, first)
    if is_location(s, node):
        return has_location_layout(s, node, first)
    if is_elements_kind(kind):
        return is_shaped_kind(kind_of(s, first)) and has_elements_layout(s, node, first)
    if kind == ATTR_affine_map or kind == ATTR_integer_set:
        return size == 0 and has_affine_layout(s, node)
    if is_affine_kind(kind):
        return size == 0 and has_expression_layout(s, node, first)
    if kind == ATTR_integer:
        return count == 1 and size and size % 8 == 0 and (
            kind_of(s, first) == TYPE_integer or kind_of(s, first) == TYPE_index
        )
    if kind == ATTR_float:
        return count == 1 and is_float_kind(kind_of(s, first)) and size == bytes_of(s, first)
    if kind == ATTR_string:
        return count == 0 or (count == 1 and is_type(s, first))
    if kind == ATTR_symbol_ref:
        return count and size == 0 and are_plain_strings(s, node, 0, 1)
    if kind == ATTR_dictionary:
        return count % 2 == 0 and size == 0 and are_plain_strings(s, node, 0, 2)
    if kind == ATTR_dense_array:
        return count == 1 and is_scalar_kind(kind_of(s, first)) and size % bytes_of(s, first) == 0
    if kind == ATTR_strided_layout:
        return count == 0 and size and size % 8 == 0
    if kind == ATTR_distinct:
        return count == 1 and size == 8
    return kind == ATTR_array and size == 0


cdef bint all_are(State* s, const Id* nodes, u32 count, NodeTest test) noexcept nogil:
    for i in range(count):
        if not test(s, nodes[i]):
            return False
    return True


cdef bint is_array_of(State* s, Id node, NodeTest test) noexcept nogil:
    return kind_of(s, node) == ATTR_array and (
        all_are(s, children_of(s, node), count_of(s, node), test)
    )


cdef inline bint is_plain_string(State* s, Id node) noexcept nogil:
    return kind_of(s, node) == ATTR_string and count_of(s, node) == 0


cdef bint are_plain_strings(State* s, Id node, u32 index, u32 step) noexcept nogil:
    """Of the children from `index` on."""
    while index < count_of(s, node):
        if not is_plain_string(s, child_of(s, node, index)):
            return False
        index += step
    return True


cdef bint has_type_layout(State* s, Id node, Id first) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    cdef u32 count = count_of(s, node)
    cdef u32 size = size_of(s, node)
    if kind == TYPE_integer:
        return count == 0 and size == 8 and (
            width_of(s, node) <= MAX_INTEGER_WIDTH and signedness_of(s, node) <= UNSIGNED
        )
    if size % 8 or (size and not is_ranked_kind(kind)):
        return False
    if kind == TYPE_function:
        return count == 2 and is_type_list(s, first) and is_type_list(s, child_of(s, node, 1))
    if kind == TYPE_tuple:
        return all_are(s, children_of(s, node), count, is_type)
    if kind == TYPE_graph or not is_type(s, first):
        return False
    if kind == TYPE_memref or kind == TYPE_unranked_memref:
        return count == (3 if kind == TYPE_memref else 2)
    return count == 1 or (kind == TYPE_tensor and count == 2)


cdef bint has_location_layout(State* s, Id node, Id first) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    cdef u32 count = count_of(s, node)
    if kind == ATTR_file_line_range:
        return count == 1 and size_of(s, node) == 16 and is_plain_string(s, first)
    if size_of(s, node):
        return False
    if kind == ATTR_fused_loc:
        return count <= 2 and is_array_of(s, first, is_location)
    if count != 2 or not is_location(s, child_of(s, node, 1)):
        return False
    if kind == ATTR_name_loc:
        return is_plain_string(s, first)
    return kind == ATTR_call_site_loc and is_location(s, first)


cdef bint has_elements_layout(State* s, Id node, Id type_) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    cdef u32 count = count_of(s, node)
    cdef u32 size = size_of(s, node)
    element = child_of(s, type_, 0)
    if kind == ATTR_dense_resource_elements:
        return count == 1
    if kind_of(s, type_) != TYPE_vector and not has_static_shape(s, type_):
        return False
    if kind == ATTR_sparse_elements:
        return count == 3 and size == 0 and has_sparse_layout(s, node, type_)
    if kind == ATTR_dense_string_elements:
        return not scalar_in(s, element) and size == 0 and are_plain_strings(s, node, 1, 1) and (
            count == 2 or count - 1 == element_count(s, type_)
        )
    return count == 1 and scalar_in(s, element) and size % element_bytes(s, element) == 0 and (
        size == element_bytes(s, element)
        or size // element_bytes(s, element) == element_count(s, type_)
    )


cdef bint has_sparse_layout(State* s, Id node, Id type_) noexcept nogil:
    indices = child_of(s, node, 1)
    values = child_of(s, node, 2)
    if kind_of(s, indices) != ATTR_dense_int_or_fp_elements or not (
        ATTR_dense_int_or_fp_elements <= kind_of(s, values) <= ATTR_dense_string_elements
    ):
        return False
    index_type = child_of(s, indices, 0)
    if not size_of(s, index_type):
        return False
    cdef i64 rows = number_in(s, index_type, 0)
    cdef i64 rank = size_of(s, type_) // 8
    cdef i64 columns = DYNAMIC if rank == 1 and size_of(s, index_type) == 8 else rank
    return (
        index_type == make_tensor(s, s.i64, rows, columns)
        and make_tensor(s, child_of(s, type_, 0), rows, DYNAMIC) == child_of(s, values, 0)
    )
