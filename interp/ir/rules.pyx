# The rules of builtin types and attributes that hold however they were made.

cdef void refuse_element(State* s, u32 container, Id element, u32 position) noexcept nogil:
    if container == TYPE_complex:
        refuse(s, position, "invalid element type for complex: '{a}'", element, 0)
    if container == TYPE_vector:
        refuse(s, position, "invalid vector element type '{a}'", element, 0)
    if container >= TYPE_memref:
        refuse(s, position, "invalid memref element type '{a}'", element, 0)
    refuse(s, position, "invalid tensor element type: '{a}'", element, 0)


cdef void check_array_element(State* s, Id element, u32 position) noexcept nogil:
    if not is_scalar_kind(kind_of(s, element)) or kind_of(s, element) == TYPE_index:
        refuse(s, position, "expected integer or float type, got: '{a}'", element, 0)
    if width_of(s, element) == 0 or (width_of(s, element) % 8 and width_of(s, element) != 1):
        refuse(s, position, "element type bitwidth must be a multiple of 8", 0, 0)


cdef void check_sparse_indices(State* s, Id type_, Id indices, u32 position) noexcept nogil:
    cdef u32 rank = size_of(s, type_) // 8
    cdef u32 stored = size_of(s, indices) // 8
    for i in range(max(stored, rank) if stored and rank else 0):
        size = number_in(s, type_, i % rank)
        if not 0 <= number_in(s, indices, i % stored) < max(size, -size):
            refuse(s, position, "sparse index is not contained within the value shape of '{a}'",
                   type_, 0)


cdef inline bint is_zero(State* s, Id node) noexcept nogil:
    return kind_of(s, node) == ATTR_integer and size_of(s, node) == 8 and not number_in(s, node, 0)


cdef inline Id scalar_in(State* s, Id element) noexcept nogil:
    """The type of the numbers in an element, or 0 when the elements are strings."""
    if kind_of(s, element) == TYPE_complex:
        element = child_of(s, element, 0)
    return element if is_scalar_kind(kind_of(s, element)) else 0


cdef inline u64 element_bytes(State* s, Id element) noexcept nogil:
    return bytes_of(s, scalar_in(s, element)) << (kind_of(s, element) == TYPE_complex)


cdef u64 element_count(State* s, Id type_) noexcept nogil:
    """Saturates, far above any count that a literal can have."""
    cdef u64 count = 1
    cdef u64 size
    for i in range(size_of(s, type_) // 8):
        size = max(number_in(s, type_, i), -number_in(s, type_, i))
        count = count * size if size == 0 or count <= (1ULL << 39) // size else 1ULL << 39
    return count


cdef inline bint repeats(Text data, u64 size, u64 period) noexcept nogil:
    return size > period and memcmp(data, data + period, size - period) == 0


cdef Id make_tensor(State* s, Id element, i64 rows, i64 columns) noexcept nogil:
    """A tensor of rank 2, or of rank 1 when `columns` is DYNAMIC."""
    cdef i64[2] sizes = [rows, columns]
    return make(s, TYPE_tensor, &element, 1, sizes, 8 if columns == DYNAMIC else 16)


cdef const char* memref_fault(State* s, u32 rank, Id layout, Id space) noexcept nogil:
    kind = kind_of(s, layout)
    if kind == ATTR_affine_map:
        if dimension_count(s, layout) != rank:
            return "memref layout mismatch between rank and affine map"
    elif kind == ATTR_strided_layout:
        if size_of(s, layout) // 8 - 1 != rank:
            return "expected the number of strides to match the rank"
    elif kind != ATTR_unit:
        return "expected a memref layout"
    kind = kind_of(s, space)
    if is_type(s, space) or not (
        kind == ATTR_unit or kind == ATTR_integer or kind == ATTR_string
        or kind == ATTR_dictionary or kind == ATTR_opaque or kind >= FIRST_DIALECT_KIND
    ):
        return "unsupported memory space Attribute"
    return NULL
