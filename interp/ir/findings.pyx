# What the core found wrong, as records that Python words afterwards.

cdef inline u32 offset_of(State* s, Text place) noexcept nogil:
    return place - s.text


cdef Finding* record(
    State* s, u32 category, u32 position, const char* message, u32 a, u32 b
) noexcept nogil:
    finding = <Finding*>append_zeros(s, &s.findings, sizeof(Finding))
    finding.category = category
    finding.position = position
    finding.message = message
    finding.a = a
    finding.b = b
    return finding


cdef Finding* record_op(
    State* s, u32 category, u32 op, const char* message, u32 a, u32 b
) noexcept nogil:
    finding = record(s, category, op_at(s, op).position, message, a, b)
    finding.op = op
    return finding


cdef void add_note(Finding* finding, u32 position, const char* note) noexcept nogil:
    if position != UNNAMED:
        finding.note = note
        finding.note_position = position


cdef void refuse(State* s, u32 position, const char* message, u32 a, u32 b) noexcept nogil:
    record(s, SYNTAX_ERROR, position, message, a, b)
    unwind(s.escape)


cdef void add_mlirs_note(Finding* finding, u32 position, const char* note) noexcept nogil:
    """One that mlir-opt gives too, so that a lit test has to expect it."""
    add_note(finding, position, note)
    finding.note_is_mlirs = True


cdef void fail_with(State* s, Text place, const char* message, u32 a, u32 b) noexcept nogil:
    refuse(s, offset_of(s, place), message, a, b)


cdef void fail_at(State* s, Text place, const char* message) noexcept nogil:
    fail_with(s, place, message, 0, 0)


cdef void expected_with(State* s, const char* message, u32 a) noexcept nogil:
    """Like MLIR, point just after the last good token, which may be on an earlier line."""
    place = s.token_end if s.text < s.token_end <= s.p else s.p
    finding = record(s, SYNTAX_ERROR, offset_of(s, place), message, a, 0)
    add_note(finding, offset_of(s, s.p), "")  # An empty note asks for what was found there.
    unwind(s.escape)


cdef void expected(State* s, const char* message) noexcept nogil:
    expected_with(s, message, 0)


cdef void past_limit_of(State* s, const char* message, u32 limit) noexcept nogil:
    record(s, PAST_LIMIT, offset_of(s, s.p) if s.text else s.position, message, limit, 0)
    unwind(s.escape)


cdef void past_limit(State* s, const char* message) noexcept nogil:
    past_limit_of(s, message, 0)


cdef void too_deep(State* s) noexcept nogil:
    past_limit_of(s, "nesting is deeper than the limit of {m} levels", MAX_NESTING)


cdef inline void descend(State* s) noexcept nogil:
    s.depth += 1
    if s.depth > MAX_NESTING:
        too_deep(s)
