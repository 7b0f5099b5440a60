# Reading one type or attribute in the style that its place in a format gives it.

cdef void read_styled(
    State* s, Frame* frame, const u32* pc, u32 pool, Parsing* parsing
) noexcept nogil:
    cdef u32 style = pc[2]
    cdef Id detail = constant_at(s, pool, pc[3])
    cdef Id value
    if style == STYLE_stripped:
        if definition_at(s, detail).flags & IS_TYPE and not at_stripped_type(s, detail):
            read_types(s, frame, pc[1], ARITY_single, 0)
            return
        value = read_stripped(s, detail)
    elif style == STYLE_unqualified:
        value = read_unqualified(s, frame)
    elif style == STYLE_plain:
        value = parse_attribute(s)
    elif style == STYLE_type:
        value = parse_type(s)
    elif style == STYLE_dictionary:
        descend(s)
        value = parse_dictionary(s)
        s.depth -= 1
    elif style == STYLE_verbatim:
        value = read_verbatim(s, parsing.body)
    else:
        value = read_literal(s, style, detail, pc[4])
    set_slot(s, frame, pc[1], value)


cdef Id read_literal(State* s, u32 style, Id detail, bint owns_comma) noexcept nogil:
    if style == STYLE_number:
        return parse_number(s, detail) if at_number(s) else parse_attribute(s)
    elif style == STYLE_string:
        return parse_attribute(s) if s.p[0] == c'#' else parse_quoted(s, ATTR_string)
    elif style == STYLE_keyword:
        return parse_keyword_or_string(s, "expected a keyword")
    elif style == STYLE_symbol:
        return parse_symbol_name(s)
    elif style == STYLE_unit:
        return simple(s, ATTR_unit)
    elif (style == STYLE_quoted_enum or style == STYLE_string_flags) and s.p[0] != c'"':
        expected(s, "expected string")
    elif style == STYLE_enum or style == STYLE_quoted_enum:
        return read_keyword_value(s, detail)
    elif style == STYLE_string_flags or (style == STYLE_quoted_flags and s.p[0] == c'"'):
        return read_quoted_flags(s, detail)
    elif style == STYLE_quoted_flags:
        return read_keyword_value(s, detail)
    elif style == STYLE_flags:
        return read_flags(s, detail, owns_comma)
    elif style == STYLE_bare_map:
        return parse_affine_body(s, ATTR_affine_map)
    elif style == STYLE_constant_map:
        return constant_map(s, number_in(s, parse_number(s, s.i64), 0))
    elif style == STYLE_dense_array:
        return parse_dense_array_values(s, detail, opens(s, c'[', c']'), c']')
    type_ = pop(s)
    if not is_type(s, type_):
        fail_at(s, s.p, "what was written before gives this value no type")
    return read_untyped(s, type_) if style == STYLE_untyped else read_wrapping(s, type_)


cdef inline Id value_of_keyword(State* s, Id table, Id keyword) noexcept nogil:
    """The table is an array of keywords and their values in turn."""
    return find_pair(<Pair*>children_of(s, table), count_of(s, table) // 2, keyword)


cdef Id read_keyword_value(State* s, Id table) noexcept nogil:
    place = s.p
    return known_keyword(s, table, parse_keyword_or_string(s, "expected a keyword"), place)


cdef Id known_keyword(State* s, Id table, Id keyword, Text place) noexcept nogil:
    value = value_of_keyword(s, table, keyword)
    if not value:
        base = s.stack.size
        for i in range(count_of(s, table) // 2):
            push(s, child_of(s, table, 2 * i))
        fail_with(s, place, "expected one of {choices}, but got '{text}'{nearest}", keyword,
                  make_popped(s, ATTR_array, base))
    return value


cdef Id read_flags(State* s, Id table, bint owns_comma) noexcept nogil:
    cdef u64 bits = 0
    while True:
        mask = read_keyword_value(s, table)
        bits |= number_in(s, mask, 0)
        if not (owns_comma and s.p[0] == c',') and not at_flag_separator(s, table):
            break
        advance(s, s.p + 1)
    return flags_value(s, child_of(s, mask, 0), bits)


cdef Id read_quoted_flags(State* s, Id table) noexcept nogil:
    """All in one string, with `|` or commas between."""
    cdef u64 bits = 0
    cdef u32 start, at = 0
    cdef u32 mask = 0
    place = s.p
    text = parse_quoted(s, ATTR_string)
    while at < size_of(s, text) or not mask:
        start = at
        while at < size_of(s, text) and not memchr(b"|, ", data_of(s, text)[at], 3):
            at += 1
        s.bytes.size = 0
        append_bytes(s, &s.bytes, data_of(s, text) + start, at - start)
        mask = known_keyword(s, table, make_text(s, ATTR_string, s.bytes.data, at - start), place)
        bits |= number_in(s, mask, 0)
        while at < size_of(s, text) and memchr(b"|, ", data_of(s, text)[at], 3):
            at += 1
    return flags_value(s, child_of(s, mask, 0), bits)


cdef Id flags_value(State* s, Id type_, u64 value) noexcept nogil:
    cdef u64[2] bits = [value, 0]
    if <i64>bits[0] < 0 and signedness_of(s, type_) == UNSIGNED:
        return make(s, ATTR_integer, &type_, 1, bits, 16)
    return make_integer(s, type_, bits[0])


cdef bint at_flag_separator(State* s, Id table) noexcept nogil:
    """A comma that no flag follows is left for what comes next."""
    if s.p[0] != c',':
        return s.p[0] == c'|'
    word = skip_blanks(s, s.p + 1)
    return value_of_keyword(s, table, make_text(s, ATTR_string, word, word_size(word)))


cdef Id read_untyped(State* s, Id type_) noexcept nogil:
    """An attribute without the `: type` that it would end in."""
    cdef Id result
    start = s.p
    if at_number(s):
        return parse_number(s, type_)
    if s.p[0] == c'"':
        return make_with_data_of(s, ATTR_string, type_, parse_quoted(s, ATTR_string))
    cdef bint is_dense = accept_word(s, "dense")
    cdef bint is_sparse = not is_dense and accept_word(s, "sparse")
    if not is_dense and not is_sparse and not accept_word(s, "dense_resource"):
        return parse_attribute(s)
    if kind_of(s, type_) != TYPE_vector and not has_static_shape(s, type_):
        fail_at(s, start, "elements literal type must have static shape")
    expect(s, c'<')
    if is_dense:
        result = parse_elements(s, type_)
    elif is_sparse:
        result = parse_sparse_elements(s, type_)
    else:
        name = parse_keyword_or_string(s, "expected identifier key for 'resource' entry")
        result = make_with_data_of(s, ATTR_dense_resource_elements, type_, name)
    expect(s, c'>')
    return result


cdef Id read_wrapping(State* s, Id type_) noexcept nogil:
    """An integer of 64 bits or more, cut to its type, as MLIR reads the case of a switch."""
    if kind_of(s, type_) != TYPE_integer:
        fail_with(s, s.p, "expected an integer type for this value, but got '{a}'", type_, 0)
    parse_number(s, make_integer_type(s, max(width_of(s, type_), 64u), SIGNLESS))
    s.elements.size = 0
    append_integer(s, &s.elements, type_)
    return number_from(s, type_, <Text>s.elements.data)


cdef inline bint at_stripped_type(State* s, u32 kind) noexcept nogil:
    if s.p[0] == c'!' or s.p[0] == c'<':
        return s.p[0] == c'<'
    return definition_at(s, described(s, kind)).flags & HAS_SYNTAX and not at_type(s)


cdef Id read_stripped(State* s, u32 kind) noexcept nogil:
    if s.p[0] == c'#' or s.p[0] == c'!':
        return parse_attribute(s)
    if not definition_at(s, described(s, kind)).flags & DEFINED:
        fail_with(s, s.p, "'{text}' is not defined", definition_at(s, kind).name, 0)
    descend(s)
    result = parse_body(s, kind, STRIPPED_BODY, s.p)
    s.depth -= 1
    return result


cdef inline Text dialect_of(State* s, Id name) noexcept nogil:
    """In the name of a definition, after any sigil."""
    return data_of(s, name) + <u32>(kind_of(s, name) == KIND_NAME)


cdef inline u32 dialect_size(State* s, Id name) noexcept nogil:
    text = dialect_of(s, name)
    dot = <Text>memchr(text, c'.', data_of(s, name) + size_of(s, name) - text)
    return dot - text if dot else 0


cdef Id read_unqualified(State* s, Frame* frame) noexcept nogil:
    """Any type, where one of the same dialect may leave out its `!dialect.`."""
    start = s.p
    size = word_size(start)
    if start[0] == c'!' or start[0] == c'(':
        return parse_type(s)
    if size == 0:
        expected(s, "expected the name of a type")
    owner = definition_at(s, frame.definition).name
    cdef u32 length = dialect_size(s, owner)
    s.elements.size = 0
    append_bytes(s, &s.elements, b"!", 1)
    append_bytes(s, &s.elements, dialect_of(s, owner), length)
    kind = look_up_joined(s, KIND_NAME, <Text>s.elements.data, length + 1, start, size)
    if not definition_at(s, kind).flags & DEFINED:
        if at_type(s):
            return parse_type(s)
        fail_with(s, start, "'{text}' is not defined", definition_at(s, kind).name, 0)
    advance(s, start + size)
    descend(s)
    result = parse_body(s, kind, PRETTY_BODY if s.p[0] == c'<' else NO_BODY, start)
    s.depth -= 1
    return result


cdef inline bint is_opening(u8 character) noexcept nogil:
    return character == c'(' or character == c'[' or character == c'{'


cdef Id read_verbatim(State* s, Body body) noexcept nogil:
    """The rest of a long body, or else what is in brackets or one token."""
    start = end = s.p
    if body == LONG_BODY:
        end = past_brackets(start, 1) - 1
        while end > start and CHARACTERS[end[-1]] & SPACE:
            end -= 1
    elif start[0] == c'<':
        end = bracketed_end(s, start)
    elif start[0] == c'"':
        end = string_end(s, start) + 1
    elif body == STRIPPED_BODY and is_opening(start[0]):
        end = past_brackets(start, 0)
    else:
        end = skip_class(start + <u32>(body == STRIPPED_BODY and start[0] == c'@'), WORD)
    if end > start:
        advance(s, end)
    return make_text(s, ATTR_string, start, max(end, start) - start)


cdef void read_dimensions(State* s, Frame* frame, u32 slot, bint is_trailing) noexcept nogil:
    """As in MLIR, the least i64 stands for `?`."""
    start = s.types.size
    while CHARACTERS[s.p[0]] & DIGIT or s.p[0] == c'?':
        add_type(s, make_integer(s, s.i64, INT64_MIN if accept(s, c'?') else parse_size(s)), 0, 0)
        if is_trailing:
            expect_times(s)
        elif s.p[0] == c'x' and at_dimension(skip_blanks(s, s.p + 1)):
            advance(s, s.p + 1)
        else:
            break
    fill_slot(s, frame, slot, start, s.types.size)


cdef inline bint at_dimension(Text p) noexcept nogil:
    return CHARACTERS[p[0]] & DIGIT or p[0] == c'?'


cdef void read_self_type(State* s, Frame* frame, u32 slot, Parsing* parsing) noexcept nogil:
    cdef bint is_stripped = parsing.body == STRIPPED_BODY
    cdef Id type_ = 0
    leave_body(s, parsing)
    if not is_stripped and s.p[0] == c':':
        type_ = parse_optional_type_suffix(s)
        s.syntax.typed_end = s.token_end
    set_slot(s, frame, slot, type_ or simple(s, TYPE_none))
