# Builtin types.

cdef u32 builtin_type_named(Text p, u32 size) noexcept nogil:
    """The kind that a keyword starts, or NOTHING. Unranked types count as ranked here."""
    first = p[0]
    if first == c'i' or first == c's' or first == c'u':
        if equals(p, size, "index"):
            return TYPE_index
        digits = p + (1 if first == c'i' else 2)
        if digits[-1] == c'i' and digits < p + size and skip_class(digits, DIGIT) == p + size:
            return TYPE_integer
    elif first == c'f':
        return float_type_named(p, size)
    elif first == c't':
        if equals(p, size, "tensor"):
            return TYPE_tensor
        if equals(p, size, "tuple"):
            return TYPE_tuple
        if p[1] == c'f' or size == strlen("token"):
            return simple_type_named(p, size)
    elif equals(p, size, "vector"):
        return TYPE_vector
    elif equals(p, size, "memref"):
        return TYPE_memref
    elif equals(p, size, "bf16"):
        return TYPE_bf16
    elif equals(p, size, "complex"):
        return TYPE_complex
    elif equals(p, size, "none"):
        return TYPE_none
    return NOTHING


cdef inline u32 float_type_named(Text p, u32 size) noexcept nogil:
    if equals(p, size, "f32"):
        return TYPE_f32
    if equals(p, size, "f64"):
        return TYPE_f64
    return simple_type_named(p, size) if CHARACTERS[p[1]] & DIGIT else NOTHING


cdef u32 simple_type_named(Text p, u32 size) noexcept nogil:
    cdef u32 kind = TYPE_f16
    while kind < TYPE_none:
        name = KIND_NAMES[kind] + strlen("!builtin.")
        if strlen(name) == size and memcmp(name, p, size) == 0:
            return kind
        kind += 1
    return NOTHING


cdef inline bint at_type(State* s) noexcept nogil:
    return s.p[0] == c'!' or s.p[0] == c'(' or builtin_type_named(s.p, word_size(s.p))


cdef Id parse_type(State* s) noexcept nogil:
    start = s.p
    size = guess_type_size(start)
    result = accept_phrase(s, size, AS_TYPE)
    if result:
        return result
    cdef u32 whole = guess_long_type_size(s, start)
    cdef Spelled* known = NULL
    if whole > min(size, <u32>LONGEST_PHRASE):
        known = long_type_entry(s, start, whole)
    if known and known.size == whole and same_text(s, start, s.text + known.start, whole):
        advance(s, start + whole)
        return known.type
    before = novelties(s)
    result = parse_new_type(s)
    if not known:
        remember(s, start, size, AS_TYPE, result, before)
    elif would_recur(s, start, whole, before):
        known[0] = Spelled(result, offset_of(s, start), whole)
    return result


cdef inline Id parse_new_type(State* s) noexcept nogil:
    cdef Id result
    start = s.p
    cdef u32 size = word_size(start)
    cdef u32 kind = builtin_type_named(start, size) if size else NOTHING
    if kind == TYPE_integer:
        return parse_integer_type(s, size)
    if kind != NOTHING:
        advance(s, start + size)
        if TYPE_f8E8M0FNU < kind < TYPE_none:
            note_seen(s, SEEN_NEWER)
        if kind <= TYPE_none:
            return simple(s, kind)
    descend(s)
    if start[0] == c'!':
        result = parse_dialect_symbol(s)
    elif start[0] == c'(':
        result = parse_function_type(s)
    elif kind == TYPE_tuple:
        result = parse_type_list(s, TYPE_tuple, c'<', c'>')
    elif kind == TYPE_complex:
        expect(s, c'<')
        result = make_one(s, kind, parse_element_type(s, kind))
        expect(s, c'>')
    elif kind != NOTHING:
        result = parse_shaped_type(s, kind)
    else:
        expected(s, "expected non-function type")
        result = 0
    s.depth -= 1
    return result


cdef inline Id parse_integer_type(State* s, u32 size) noexcept nogil:
    cdef u32 width = 0
    cdef u32 signedness = SIGNLESS if s.p[0] == c'i' else SIGNED if s.p[0] == c's' else UNSIGNED
    cdef u32 first = 1 if signedness == SIGNLESS else 2
    for i in range(first, size):
        width = width * 10 + (s.p[i] - c'0')
        if width > MAX_INTEGER_WIDTH:
            fail_with(s, s.p, "integer bitwidth is limited to {m} bits", MAX_INTEGER_WIDTH, 0)
    advance(s, s.p + size)
    return make_integer_type(s, width, signedness)


cdef Id parse_type_list(State* s, u32 kind, u8 opener, u8 closer) noexcept nogil:
    base = s.stack.size
    going = opens(s, opener, closer)
    while going:
        push(s, parse_type(s))
        going = more(s, closer)
    return make_popped(s, kind, base)


cdef Id parse_function_type(State* s) noexcept nogil:
    inputs = parse_type_list(s, ATTR_array, c'(', c')')
    if not accept_arrow(s):
        expected(s, "expected '->' in function type")
    if s.p[0] == c'(':
        results = parse_type_list(s, ATTR_array, c'(', c')')
    else:
        results = make_one(s, ATTR_array, parse_type(s))
    return make_two(s, TYPE_function, inputs, results)


cdef inline Id parse_element_type(State* s, u32 container) noexcept nogil:
    start = s.p
    element = parse_type(s)
    if not may_hold(s, container, element):
        refuse_element(s, container, element, offset_of(s, start))
    return element


cdef inline i64 parse_size(State* s) noexcept nogil:
    """A dimension, in decimal: `0xf32` is a size and a type."""
    cdef i64 size = 0
    p = s.p
    while CHARACTERS[p[0]] & DIGIT:
        if size >= INT64_MAX // 10 and size > (INT64_MAX - (p[0] - c'0')) // 10:
            fail_at(s, s.p, "invalid dimension")
        size = size * 10 + (p[0] - c'0')
        p += 1
    advance(s, p)
    return size


cdef inline void expect_times(State* s) noexcept nogil:
    if not accept(s, c'x'):
        expected(s, "expected 'x' in dimension list")


cdef void push_sizes(State* s, bint is_vector) noexcept nogil:
    cdef i64 size
    while True:
        start = s.p
        scalable = is_vector and accept(s, c'[')
        if CHARACTERS[s.p[0]] & DIGIT:
            size = parse_size(s)
        elif not is_vector and accept(s, c'?'):
            size = DYNAMIC
        elif scalable:
            expected(s, "expected the size of a scalable dimension")
            return
        else:
            return
        if is_vector and size == 0:
            fail_at(s, start, "vector types must have positive constant sizes")
        if scalable:
            expect(s, c']')
        push64(s, -size if scalable else size)
        expect_times(s)


cdef Id parse_shaped_type(State* s, u32 kind) noexcept nogil:
    cdef Id[3] children
    cdef u32 count = 1
    base = s.stack.size
    start = s.p
    expect(s, c'<')
    if kind != TYPE_vector and accept(s, c'*'):
        expect_times(s)
        kind += 1
    else:
        push_sizes(s, kind == TYPE_vector)
    children[0] = parse_element_type(s, kind)
    if kind >= TYPE_memref:
        count += parse_memref_options(s, kind, (s.stack.size - base) // 2, children + 1)
    elif kind != TYPE_vector and accept(s, c','):
        if kind == TYPE_unranked_tensor:
            fail_at(s, start, "cannot apply encoding to unranked tensor")
        if s.p[0] != c'>':
            children[1] = parse_attribute(s)
            count = 2
    expect(s, c'>')
    result = make(s, kind, children, count, s.stack.data + base, 4 * <u64>(s.stack.size - base))
    s.stack.size = base
    return result


cdef u32 parse_memref_options(State* s, u32 kind, u32 rank, Id* out) noexcept nogil:
    """The layout, if ranked, and the memory space, with `unit` for a default. Returns how many."""
    cdef Id unit = simple(s, ATTR_unit)
    cdef Id layout = unit
    cdef Id space = 0
    start = s.p
    while accept(s, c','):
        start = s.p
        option = parse_attribute(s)
        if space:
            fail_at(s, start, "expected memory space to be last attribute in memref type")
        if kind_of(s, option) == ATTR_affine_map or kind_of(s, option) == ATTR_strided_layout:
            if kind == TYPE_unranked_memref:
                fail_at(s, start, "cannot have affine map for unranked memref type")
            layout = option
        elif option == unit:
            fail_at(s, start, "unsupported memory space Attribute")
        else:
            space = option
    if not space or is_zero(s, space):
        space = unit
    fault = memref_fault(s, rank, layout, space)
    if fault:
        fail_at(s, start, fault)
    if kind == TYPE_unranked_memref:
        out[0] = space
        return 1
    out[0] = unit if is_identity_map(s, layout) else layout
    out[1] = space
    return 2
