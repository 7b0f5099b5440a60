# What a session tells Python of its parts. irdlvm/interp.pyi documents the fields.

cdef class FindingRecord:
    cdef readonly u32 category, op, a, b, number
    cdef readonly bint note_is_mlirs
    cdef readonly size_t offset, note_offset
    cdef readonly str message, note, definition


cdef class OperationRecord:
    cdef readonly str name
    cdef readonly size_t offset
    cdef readonly u32 block
    cdef readonly list operands, successors, regions, properties
    cdef readonly object results
    cdef readonly dict attributes


cdef class RegionRecord:
    cdef readonly u32 op
    cdef readonly list blocks


cdef class BlockRecord:
    cdef readonly u32 region
    cdef readonly size_t offset
    cdef readonly object arguments
    cdef readonly list operations


cdef class ValueRecord:
    cdef readonly object type, offset, location
    cdef readonly u32 block, op
    cdef readonly str name


cdef class ResourceRecord:
    cdef readonly bint of_dialect
    cdef readonly object group, key, value
