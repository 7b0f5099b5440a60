# Dense arrays, and dense and sparse elements.
#
# A literal's type comes after it, so the parser skips the literal, reads the type, and comes back.
# Numbers go to `elements` in their stored form, strings on the stack, and sizes to `items`.

cdef struct Literal:
    Id element
    u32 rank  # The level that holds the elements; UNNAMED until one is seen.


cdef inline void append_scalar(State* s, Id type_) noexcept nogil:
    cdef Number number
    start = s.p
    if not at_number(s):
        value = accept_word(s, "true")
        if not value and not accept_word(s, "false"):
            expected(s, "expected element literal of primitive type")
        if kind_of(s, type_) != TYPE_integer or width_of(s, type_) != 1:
            fail_at(s, start, "expected i1 type for 'true' or 'false' values")
        (<Text>extend(s, &s.elements, 1, 1))[0] = value
        return
    scan_number(s, &number)
    if is_float_kind(kind_of(s, type_)):
        convert_float(s, &number, type_)
    else:
        convert_integer(s, &number, type_)
    append_integer(s, &s.elements, type_)


cdef Id parse_dense_array_values(State* s, Id element, bint going, u8 closer) noexcept nogil:
    s.elements.size = 0
    while going:
        if width_of(s, element) == 1 and at_number(s):
            fail_at(s, s.p, "expected 'true' or 'false' values for i1 type")
        append_scalar(s, element)
        going = more(s, closer)
    return make(s, ATTR_dense_array, &element, 1, s.elements.data, s.elements.size)


cdef Id parse_dense_array(State* s) noexcept nogil:
    expect(s, c'<')
    start = s.p
    element = parse_type(s)
    check_array_element(s, element, offset_of(s, start))
    going = not accept(s, c'>')
    if going:
        expect(s, c':')
    return parse_dense_array_values(s, element, going, c'>')


cdef void parse_element(State* s, Id element) noexcept nogil:
    scalar = scalar_in(s, element)
    if not scalar:
        push(s, parse_quoted(s, ATTR_string))
    elif scalar == element:
        append_scalar(s, scalar)
    else:
        expect(s, c'(')
        append_scalar(s, scalar)
        expect(s, c',')
        append_scalar(s, scalar)
        expect(s, c')')


cdef void parse_level(State* s, Literal* literal, u32 level) noexcept nogil:
    cdef u32 count = 0
    start = s.p
    if s.p[0] != c'[':
        if level != literal.rank and (literal.rank != UNNAMED or level != s.items.size):
            ragged(s, start)
        literal.rank = level
        parse_element(s, literal.element)
        return
    descend(s)
    if level >= literal.rank:
        ragged(s, start)
    if level == s.items.size:
        append(s, &s.items, UNNAMED)
    going = opens(s, c'[', c']')
    while going:
        parse_level(s, literal, level + 1)
        count += 1
        going = more(s, c']')
    if s.items.data[level] != UNNAMED and s.items.data[level] != count:
        ragged(s, start)
    s.items.data[level] = count
    s.depth -= 1


cdef void ragged(State* s, Text place) noexcept nogil:
    fail_at(s, place, "tensor literal is invalid; ranks are not consistent between elements")


cdef Id parse_literal(State* s, Id element) noexcept nogil:
    """Read nested lists or one element, and return the sizes as an `array<i64>`."""
    cdef Literal literal = Literal(element, UNNAMED)
    s.items.size = 0
    s.elements.size = 0
    parse_level(s, &literal, 0)
    base = s.stack.size
    for i in range(s.items.size):
        push64(s, s.items.data[i])
    return make_popped_data(s, ATTR_dense_array, s.i64, base)


cdef Id make_elements(State* s, Id type_, u32 base) noexcept nogil:
    """The attribute for the elements just read, with strings on the stack from `base` on."""
    element = child_of(s, type_, 0)
    if scalar_in(s, element):
        size = s.elements.size
        if repeats(<Text>s.elements.data, size, element_bytes(s, element)):
            size = element_bytes(s, element)
        return make(s, ATTR_dense_int_or_fp_elements, &type_, 1, s.elements.data, size)
    count = s.stack.size - base
    if repeats(<Text>(s.stack.data + base), 4 * <u64>count, 4):
        count = 1
    room = begin_node(s, ATTR_dense_string_elements, count + 1, 0)
    room[0] = type_
    memcpy(room + 1, s.stack.data + base, 4 * <size_t>count)
    s.stack.size = base
    return finish_node(s)


cdef Text hex_end(State* s) noexcept nogil:
    """The closing quote of the "0x..." at the cursor."""
    end = <Text>memchr(s.p + 1, c'"', s.end - s.p - 1)
    if end == NULL or not has_prefix(s.p, '"0x') or (end - s.p) % 2 == 0:
        fail_at(s, s.p, "expected string containing hex digits starting with `0x`")
    return end


cdef void decode_hex(State* s, Text digits, u64 size, Text out) noexcept nogil:
    cdef u8 high, low
    cdef u8 seen = 0
    for i in range(size):
        high = HEX_VALUES[digits[2 * i]]
        low = HEX_VALUES[digits[2 * i + 1]]
        seen |= high | low
        out[i] = high << 4 | low
    if seen > 15:
        fail_at(s, digits - 3, "expected string containing hex digits starting with `0x`")


cdef void bad_hex_size(State* s, Id type_) noexcept nogil:
    fail_with(s, s.p, "elements hex data size is invalid for provided type: '{a}'", type_, 0)


cdef Id parse_hex_elements(State* s, Id type_) noexcept nogil:
    """Decodes straight into the store, because these are the large constants."""
    element = child_of(s, type_, 0)
    end = hex_end(s)
    cdef u64 size = (end - s.p - 3) // 2
    cdef u64 each = element_bytes(s, element)
    cdef u32 width = width_of(s, scalar_in(s, element))
    if width == 1 and each == 1:
        unpack_booleans(s, type_, size)
        advance(s, end + 1)
        return make_elements(s, type_, 0)
    if size != each and size != each * element_count(s, type_):
        bad_hex_size(s, type_)
    room = begin_node(s, ATTR_dense_int_or_fp_elements, 1, size)
    room[0] = type_
    data = <Text>(room + 1)
    decode_hex(s, s.p + 3, size, data)
    clear_spare_bits(s, data, size, scalar_in(s, element))
    if repeats(data, size, each):
        node_at(s, s.pool.size).size = each
        memset(data + each, 0, min(size - each, 8ULL))
    advance(s, end + 1)
    return finish_node(s)


cdef void clear_spare_bits(State* s, Text data, u64 size, Id scalar) noexcept nogil:
    cdef u64 step = bytes_of(s, scalar)
    cdef u8 mask = top_byte_mask(width_of(s, scalar))
    for i in range(size // step if mask != 0xFF else 0):
        data[i * step + step - 1] &= mask


cdef void unpack_booleans(State* s, Id type_, u64 size) noexcept nogil:
    s.bytes.size = 0
    raw = <Text>reserve(s, &s.bytes, size, 1)
    decode_hex(s, s.p + 3, size, raw)
    if not unpack_boolean_bytes(s, raw, size, element_count(s, type_)):
        bad_hex_size(s, type_)


cdef bint unpack_boolean_bytes(State* s, Text raw, u64 size, u64 count) noexcept nogil:
    """MLIR 22 packs eight to a byte, and later versions give each its own. Or it fails."""
    cdef u64 i
    cdef bint packed = size == (count + 7) // 8
    if not packed and size != count and not (size == 1 and (raw[0] <= 1 or raw[0] == 0xFF)):
        return False
    if size > 1:
        note_seen(s, SEEN_PACKED if packed else SEEN_NEWER)
    s.elements.size = 0
    out = <Text>extend(s, &s.elements, count if packed else size, 1)
    for i in range(s.elements.size):
        out[i] = raw[i // 8] >> i % 8 & 1 if packed else raw[i] != 0
    return True


cdef void skip_literal(State* s) noexcept nogil:
    """Move past the `>` that ends a literal."""
    p = s.p
    while p[0] != c'>':
        if has_prefix(p, '"0x') and p == s.p:
            # Skipping at full speed is right unless the string has an escape at its end.
            end = <Text>memchr(p + 1, c'"', s.end - p - 1)
            p = end if end and end[-1] != c'\\' else string_end(s, p)
        elif p[0] == c'"':
            p = string_end(s, p)
        elif has_prefix(p, "//"):
            p = skip_comment(s, p) - 1
        elif p[0] == 0 or p[0] == c':':
            fail_at(s, p, "expected '>' after the elements")
        p += 1
    advance(s, p + 1)


cdef Id parse_elements_type(State* s) noexcept nogil:
    expect(s, c':')
    start = s.p
    type_ = parse_type(s)
    if not is_shaped_kind(kind_of(s, type_)):
        fail_at(s, start, "elements literal must be a shaped type")
    if kind_of(s, type_) != TYPE_vector and not has_static_shape(s, type_):
        fail_at(s, start, "elements literal type must have static shape")
    return type_


cdef Id parse_elements(State* s, Id type_) noexcept nogil:
    start = s.p
    base = s.stack.size
    element = child_of(s, type_, 0)
    if s.p[0] == c'"' and scalar_in(s, element):
        return parse_hex_elements(s, type_)
    if s.p[0] == c'>':
        if element_count(s, type_):
            fail_with(s, start, "parsed zero elements, but type ('{a}') expected at least 1",
                      type_, 0)
        s.elements.size = 0
        return make_elements(s, type_, base)
    sizes = parse_literal(s, element)
    cdef bint fits = size_of(s, sizes) == 0 or size_of(s, sizes) == size_of(s, type_)
    if fits:
        for i in range(size_of(s, sizes) // 8):
            size = number_in(s, type_, i)
            fits &= number_in(s, sizes, i) == max(size, -size)
    if not fits:
        fail_with(s, start, "inferred shape of elements literal ({a}) does not match type '{b}'",
                  sizes, type_)
    return make_elements(s, type_, base)


cdef Id parse_typed_elements(State* s, bint is_sparse) noexcept nogil:
    expect(s, c'<')
    start = s.p
    skip_literal(s)
    type_ = parse_elements_type(s)
    end = s.token_end
    advance(s, start)
    result = parse_sparse_elements(s, type_) if is_sparse else parse_elements(s, type_)
    expect(s, c'>')
    advance(s, end)
    return result


cdef Id parse_dense_resource(State* s) noexcept nogil:
    expect(s, c'<')
    name = parse_keyword_or_string(s, "expected identifier key for 'resource' entry")
    expect(s, c'>')
    expect(s, c':')
    start = s.p
    type_ = parse_type(s)
    if not is_shaped_kind(kind_of(s, type_)):
        fail_at(s, start, "`dense_resource` expected a shaped type")
    return make_with_data_of(s, ATTR_dense_resource_elements, type_, name)


cdef Id parse_sparse_elements(State* s, Id type_) noexcept nogil:
    cdef Id[3] parts
    cdef i64 rows = 0
    start = s.p
    parts[0] = type_
    cdef i64 rank = size_of(s, parts[0]) // 8
    cdef i64 columns = rank
    s.elements.size = 0
    if s.p[0] != c'>':
        sizes = parse_literal(s, s.i64)
        rows = number_in(s, sizes, 0) if size_of(s, sizes) else 1
        if size_of(s, sizes) == 8 and rank == 1:
            columns = DYNAMIC
        elif size_of(s, sizes) and (size_of(s, sizes) != 16 or number_in(s, sizes, 1) != rank):
            fail_with(s, start, "the indices of a sparse literal do not fit '{a}'", parts[0], 0)
        expect(s, c',')
    parts[1] = make_elements(s, make_tensor(s, s.i64, rows, columns), 0)
    check_sparse_indices(s, parts[0], parts[1], offset_of(s, start))
    parts[2] = parse_elements(s, make_tensor(s, child_of(s, parts[0], 0), rows, DYNAMIC))
    return make(s, ATTR_sparse_elements, parts, 3, NULL, 0)
