# Builtin attributes, other than elements and locations.

cdef inline u32 builtin_attribute_named(Text p, u32 size) noexcept nogil:
    if equals(p, size, "array"):
        return ATTR_dense_array
    if equals(p, size, "dense"):
        return ATTR_dense_int_or_fp_elements
    if equals(p, size, "true") or equals(p, size, "false"):
        return ATTR_integer
    if equals(p, size, "loc"):
        return ATTR_unknown_loc
    if equals(p, size, "unit"):
        return ATTR_unit
    if equals(p, size, "affine_map"):
        return ATTR_affine_map
    if equals(p, size, "affine_set"):
        return ATTR_integer_set
    if equals(p, size, "strided"):
        return ATTR_strided_layout
    if equals(p, size, "dense_resource"):
        return ATTR_dense_resource_elements
    if equals(p, size, "sparse"):
        return ATTR_sparse_elements
    return ATTR_distinct if equals(p, size, "distinct") else NOTHING


cdef bint at_attribute(State* s) noexcept nogil:
    first = s.p[0]
    if first == c'"' or first == c'@' or first == c'#' or first == c'[' or first == c'{':
        return True
    return at_number(s) or at_type(s) or builtin_attribute_named(s.p, word_size(s.p))


cdef Id parse_attribute(State* s) noexcept nogil:
    cdef Id result
    first = s.p[0]
    if first == c'!' or first == c'(':
        return parse_type(s)
    if at_number(s):
        return accept_plain_integer(s) or parse_number(s, 0)
    if first == c'@':
        return parse_symbol_reference(s)
    if CHARACTERS[first] & WORD_START and builtin_type_named(s.p, word_size(s.p)):
        return parse_type(s)
    descend(s)
    if first == c'"':
        result = parse_quoted(s, ATTR_string)
        type_ = parse_optional_type_suffix(s)
        if type_:
            result = make_with_data_of(s, ATTR_string, type_, result)
    elif first == c'#':
        result = parse_dialect_symbol(s)
    elif first == c'[':
        result = parse_attribute_list(s, ATTR_array, c'[', c']')
    elif first == c'{':
        result = parse_dictionary(s)
    else:
        result = parse_keyword_attribute(s)
    s.depth -= 1
    return result


cdef inline Id parse_optional_type_suffix(State* s) noexcept nogil:
    """`: type`, where `none` is the same as no type."""
    if not accept(s, c':'):
        return 0
    type_ = parse_type(s)
    return type_ if type_ != simple(s, TYPE_none) else 0


cdef Id parse_keyword_attribute(State* s) noexcept nogil:
    start = s.p
    size = word_size(start)
    cdef u32 kind = builtin_attribute_named(start, size)
    if kind == NOTHING:
        expected(s, "expected attribute value")
    advance(s, start + size)
    if kind == ATTR_integer:
        return make_integer(s, s.i1, start[0] == c't')
    elif kind == ATTR_unit:
        return simple(s, ATTR_unit)
    elif kind == ATTR_dense_array:
        return parse_dense_array(s)
    elif kind == ATTR_dense_int_or_fp_elements or kind == ATTR_sparse_elements:
        return parse_typed_elements(s, kind == ATTR_sparse_elements)
    elif kind == ATTR_dense_resource_elements:
        return parse_dense_resource(s)
    elif kind == ATTR_strided_layout:
        return parse_strided_layout(s)
    elif kind == ATTR_distinct:
        return parse_distinct(s)
    elif kind != ATTR_unknown_loc:
        return parse_affine(s, kind)
    expect(s, c'(')
    location = parse_location(s)
    expect(s, c')')
    return location


cdef Id parse_number(State* s, Id type_) noexcept nogil:
    """An integer or a float of the given type, or else of the type written after it."""
    cdef Number number
    scan_number(s, &number)
    if not type_:
        if accept(s, c':'):
            descend(s)
            type_ = parse_type(s)
            s.depth -= 1
        else:
            type_ = simple(s, TYPE_f64) if number.is_float else s.i64
    kind = kind_of(s, type_)
    if is_float_kind(kind):
        convert_float(s, &number, type_)
        return make(s, ATTR_float, &type_, 1, s.limbs.data, bytes_of(s, type_))
    if not is_scalar_kind(kind):
        if number.is_float:
            not_a_float_type(s, &number, type_)
        fail_with(s, number.start, "integer literal not valid for specified type '{a}'", type_, 0)
    convert_integer(s, &number, type_)
    if s.limbs.size == 2:
        return make_integer(s, type_, <i64>load64(s.limbs.data))
    return make(s, ATTR_integer, &type_, 1, s.limbs.data, 4 * s.limbs.size)


cdef Id parse_symbol_reference(State* s) noexcept nogil:
    base = s.stack.size
    push(s, parse_symbol_name(s))
    while s.p[0] == c':' and skip_blanks(s, s.p + 1)[0] == c':':
        expect(s, c':')
        expect(s, c':')
        push(s, parse_symbol_name(s))
    return make_popped(s, ATTR_symbol_ref, base)


cdef Id parse_attribute_list(State* s, u32 kind, u8 opener, u8 closer) noexcept nogil:
    base = s.stack.size
    going = opens(s, opener, closer)
    while going:
        push(s, parse_attribute(s))
        going = more(s, closer)
    return make_popped(s, kind, base)


cdef void parse_entries(State* s) noexcept nogil:
    """Add the entries of `{...}` to `pairs`."""
    going = opens(s, c'{', c'}')
    while going:
        parse_entry(s)
        going = more(s, c'}')


cdef inline void parse_entry(State* s) noexcept nogil:
    key = parse_key(s)
    value = parse_value(s) if accept(s, c'=') else simple(s, ATTR_unit)
    append_pair(s, &s.pairs, key, value)


cdef inline Id parse_key(State* s) noexcept nogil:
    start = s.p
    size = guess_word_size(start)
    key = accept_phrase(s, size, AS_KEY)
    if not key:
        before = novelties(s)
        key = parse_keyword_or_string(s, "expected attribute name")
        if size_of(s, key) == 0:
            fail_at(s, start, "expected valid attribute name")
        remember(s, start, size, AS_KEY, key, before)
    return key


cdef inline Id parse_value(State* s) noexcept nogil:
    start = s.p
    size = guess_value_size(start)
    value = accept_phrase(s, size, AS_VALUE)
    if not value:
        before = novelties(s)
        value = parse_attribute(s)
        remember(s, start, size, AS_VALUE, value, before)
    return value


cdef Id parse_dictionary(State* s) noexcept nogil:
    base = s.pairs.size
    start = s.p
    parse_entries(s)
    return make_dictionary(s, base, offset_of(s, start))


cdef i64 parse_stride(State* s) noexcept nogil:
    if accept(s, c'?'):
        return INT64_MIN
    start = s.p
    negative = accept(s, c'-')
    if not CHARACTERS[s.p[0]] & DIGIT:
        fail_at(s, start, "expected a 64-bit signed integer or '?'")
    return -parse_int64(s) if negative else parse_int64(s)


cdef Id parse_strided_layout(State* s) noexcept nogil:
    cdef i64 offset
    base = s.stack.size
    push64(s, 0)
    expect(s, c'<')
    going = opens(s, c'[', c']')
    while going:
        push64(s, parse_stride(s))
        going = more(s, c']')
    if accept(s, c','):
        expect_word(s, "offset")
        expect(s, c':')
        offset = parse_stride(s)
        memcpy(s.stack.data + base, &offset, 8)
    expect(s, c'>')
    return make_popped_data(s, ATTR_strided_layout, 0, base)


cdef Id parse_distinct(State* s) noexcept nogil:
    start = s.p
    expect(s, c'[')
    if not CHARACTERS[s.p[0]] & DIGIT:
        expected(s, "expected distinct ID")
    number = parse_number(s, make_integer_type(s, 64, UNSIGNED))
    if s.bytecode.text_entry:
        number = distinct_in_entry(s, number)
    expect(s, c']')
    expect(s, c'<')
    cdef Id inner = simple(s, ATTR_unit) if s.p[0] == c'>' else parse_attribute(s)
    expect(s, c'>')
    cdef i64 data = number_in(s, number, 0)
    result = make(s, ATTR_distinct, &inner, 1, &data, 8)
    known = map_slot(s, &s.remembered, joined(MEMO_DISTINCT, number))
    if known[0] and known[0] != result:
        fail_with(s, start, "referenced attribute does not match previous definition: {a}",
                  child_of(s, known[0], 0), 0)
    known[0] = result
    return result
