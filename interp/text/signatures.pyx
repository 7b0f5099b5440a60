# The types of an operation's operands and results. Most repeat the text of a value's definition.

cdef inline Spelled* type_at(State* s, u32 index) noexcept nogil:
    return <Spelled*>s.types.data + index


cdef inline void add_type(State* s, Id type_, u32 start, u32 size) noexcept nogil:
    (<Spelled*>extend(s, &s.types, 1, sizeof(Spelled)))[0] = Spelled(type_, start, size)


cdef inline u32 spelled_size(State* s, u32 start) noexcept nogil:
    """Of the type just parsed, or 0 if the same text might go on elsewhere."""
    return offset_of(s, s.token_end) - start if s.token_end != s.open_end else 0


cdef inline bint is_spelled(State* s, Text p, Spelled* known) noexcept nogil:
    return known.size and same_text(s, p, s.text + known.start, known.size)


cdef inline void parse_spelled(State* s, u32 likely_use) noexcept nogil:
    """Add a type to `types`. It is likely to be that of the use, if that is one of `uses`."""
    start = offset_of(s, s.p)
    if likely_use < s.uses.size:
        known = name_at(s, use_at(s, likely_use).name).spelled
        if is_spelled(s, s.p, &known):
            end = s.p + known.size
            if not CHARACTERS[end[0]] & SUFFIX and end[0] != c'<':
                advance(s, end)
                add_type(s, known.type, start, known.size)
                return
    type_ = parse_type(s)
    add_type(s, type_, start, spelled_size(s, start))


cdef void parse_parenthesised_types(State* s, u32 likely_use, u32 step) noexcept nogil:
    going = opens(s, c'(', c')')
    while going:
        parse_spelled(s, likely_use)
        likely_use += step
        going = more(s, c')')


cdef inline void parse_result_types(State* s, u32 likely_use) noexcept nogil:
    if s.p[0] == c'(':
        parse_parenthesised_types(s, likely_use, 0)
    else:
        parse_spelled(s, likely_use)


cdef u32 parse_signature(State* s, u32 first_input, u32 likely_result) noexcept nogil:
    """Add a function type's inputs and results to `types`, and return where the results start."""
    start = s.p
    if start[0] == c'(':
        parse_parenthesised_types(s, first_input, 1)
        results = s.types.size
        if not accept_arrow(s):
            expected(s, "expected '->' in function type")
        parse_result_types(s, likely_result)
        return results
    type_ = parse_type(s)
    if kind_of(s, type_) != TYPE_function:
        fail_at(s, start, "expected function type")
    add_types_of(s, child_of(s, type_, 0))
    results = s.types.size
    add_types_of(s, child_of(s, type_, 1))
    return results


cdef inline bint accept_usual_inputs(State* s, Frame* frame) noexcept nogil:
    """Add the operands, if `(a, b) ->` follows with each type spelled as its value's was."""
    cdef u32 count = s.uses.size - frame.uses
    operands = <u32*>reserve(s, &s.operands, count, 4)
    uses = use_at(s, frame.uses)
    if s.p[0] != c'(':
        return False
    p = s.p + 1
    for i in range(count):
        if i:
            if not has_prefix(p, ", "):
                return False
            p += 2
        name = name_at(s, uses[i].name)
        if uses[i].index or not name.target or not is_spelled(s, p, &name.spelled):
            return False
        operands[i] = name.target
        p += name.spelled.size
    if not has_prefix(p, ") ->"):
        return False
    s.operands.size += count
    advance(s, p + 4)
    return True


cdef u32 parse_operation_type(State* s, Frame* frame) noexcept nogil:
    """Add the operands, and return where the result types start."""
    start = s.p
    results = parse_signature(s, frame.uses, frame.uses)
    cdef u32 count = s.uses.size - frame.uses
    if results - frame.types != count:
        fail_with(s, start, "expected {m} operand types but had {n}", count, results - frame.types)
    for i in range(count):
        use = use_at(s, frame.uses + i)
        use.type = type_at(s, frame.types + i).type
        add_operand(s, use)
    return results


cdef void add_types_of(State* s, Id array) noexcept nogil:
    for i in range(count_of(s, array)):
        add_type(s, child_of(s, array, i), 0, 0)
