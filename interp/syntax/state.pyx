# The state of the formats and the printer.

cdef struct Syntax:
    Vector out
