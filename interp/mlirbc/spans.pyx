# Taking numbers and bytes from a span of bytecode. Nothing that is read is trusted.
#
# The input ends in padding, so a load may reach a little past the end of a span.

cdef enum:
    WORK_PER_BYTE = 16
    FREE_WORK = 1048576


cdef inline bint is_bytecode(Text start, Text end) noexcept nogil:
    return end - start >= 4 and has_prefix(start, b"ML\xefR")


cdef void damaged(State* s, Span* span, const char* what) noexcept nogil:
    refuse(s, 0, "the MLIR bytecode is damaged at byte {n}: {text}", make_string(s, what),
           span.p - s.bytecode.start)


cdef void give_up(State* s, const char* message, u32 a, u32 b) noexcept nogil:
    """The file may be valid, but the rest of it cannot be read."""
    record(s, PAST_LIMIT, s.position, message, a, b)
    unwind(s.escape)


cdef inline void charge(State* s, u64 work) noexcept nogil:
    s.bytecode.allowance -= work
    if unlikely(s.bytecode.allowance < 0):
        past_limit_of(s, "the shared parts of the bytecode expand past the limit of {m} items for "
                      "each byte", WORK_PER_BYTE)


cdef inline u64 bytes_left(Span* span) noexcept nogil:
    return span.end - span.p


cdef inline Text take_bytes(State* s, Span* span, u64 size) noexcept nogil:
    if unlikely(size > bytes_left(span)):
        damaged(s, span, "its data ends too early")
    span.p += size
    return span.p - size


cdef inline u8 take_byte(State* s, Span* span) noexcept nogil:
    return take_bytes(s, span, 1)[0]


cdef inline bint take_bool(State* s, Span* span) noexcept nogil:
    return take_byte(s, span) != 0


cdef inline u64 take_quickly(State* s, Span* span) noexcept nogil:
    """A varint has one more byte than it has zero bits at its start."""
    cdef u64 word = load64(span.p)
    cdef u32 size = trailing_zeros(word | 0x100) + 1
    start = take_bytes(s, span, size)
    return load64(start + 1) if unlikely(size == 9) else word << (64 - 8 * size) >> (64 - 7 * size)


cdef u64 take_varint(State* s, Span* span) noexcept nogil:
    return take_quickly(s, span)


cdef i64 take_signed(State* s, Span* span) noexcept nogil:
    cdef u64 zigzag = take_quickly(s, span)
    return <i64>(zigzag >> 1 ^ (0 - (zigzag & 1)))


cdef inline u32 checked_index(
    State* s, Span* span, u64 index, u64 limit, const char* what
) noexcept nogil:
    if unlikely(index >= limit):
        damaged(s, span, what)
    return index


cdef inline u32 take_index(State* s, Span* span, u64 limit, const char* what) noexcept nogil:
    return checked_index(s, span, take_quickly(s, span), limit, what)


cdef inline u32 checked_count(State* s, Span* span, u64 count) noexcept nogil:
    """Of things that follow in the span, each of which takes a byte or more."""
    return checked_index(s, span, count, bytes_left(span) + 1, "a count is larger than its data")


cdef inline u32 take_count(State* s, Span* span) noexcept nogil:
    return checked_count(s, span, take_quickly(s, span))


cdef u32 take_u32(State* s, Span* span) noexcept nogil:
    return take_index(s, span, 1ULL << 32, "a number has more than 32 bits")


cdef Span take_span(State* s, Span* span, u64 size) noexcept nogil:
    start = take_bytes(s, span, size)
    return Span(start, start + size)


cdef inline Span take_blob(State* s, Span* span) noexcept nogil:
    return take_span(s, span, take_varint(s, span))


cdef void skip_padding(State* s, Span* span, u64 alignment) noexcept nogil:
    if not alignment or alignment & (alignment - 1) or alignment >> 32:
        damaged(s, span, "an alignment is not a power of 2")
    while (span.p - s.bytecode.start) & (alignment - 1):
        if take_byte(s, span) != PADDING_BYTE:
            damaged(s, span, "expected padding")


cdef inline void expect_end(State* s, Span* span) noexcept nogil:
    if unlikely(span.p != span.end):
        damaged(s, span, "there are bytes left over")


cdef u32 take_section(State* s, Span* span, Span* section) noexcept nogil:
    """Returns which one it is."""
    cdef u8 header = take_byte(s, span)
    cdef u32 which = checked_index(s, span, header & ~IS_ALIGNED, SECTION_COUNT, "unknown section")
    cdef u64 size = take_varint(s, span)
    if header & IS_ALIGNED:
        skip_padding(s, span, take_varint(s, span))
    if size > bytes_left(span):
        damaged(s, span, "a section goes past the end; was the file cut short?")
    section[0] = take_span(s, span, size)
    return which
