# The text of affine maps and integer sets.

cdef void print_affine(State* s, Vector* out, Id node) noexcept nogil:
    """Append what stands between the angle brackets."""
    append_bytes(s, out, data_of(s, node), size_of(s, node))
