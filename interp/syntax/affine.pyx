# Affine expressions of values, as in the subscripts of a load.

cdef void read_affine(State* s, Frame* frame, const u32* pc) noexcept nogil:
    fail_at(s, s.p, "affine expressions of values cannot be read")


cdef bint write_affine(State* s, Printing* run, Id map_, u32 operands) noexcept nogil:
    return False
