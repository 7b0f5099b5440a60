# The text of types and attributes.

cdef enum:
    MAX_LISTED_ELEMENTS = 100  # A dense constant with more is written in hex, as mlir-opt does.
    SHALLOW = 3  # A format may try to write a node several times, so deeper ones keep their text.


cdef void write_attribute(State* s, Id node) noexcept nogil:
    """Its alias, or its text."""
    note = find_note(s, node)
    if not note:
        write_out(s, node)
    elif note.prefix:
        put_alias(s, note)
    elif note.text:
        append_bytes(s, &s.syntax.out, <Text>s.syntax.texts.data + note.text - 1, note.text_size)
        s.syntax.took_type = note.took_type
    else:
        start = s.syntax.out.size
        write_out(s, node)
        note = find_note(s, node)
        if note.references > 1 or (s.syntax.choices.size and node_at(s, node).depth > SHALLOW):
            keep_text(s, note, start)


cdef void keep_text(State* s, Note* note, u32 start) noexcept nogil:
    size = s.syntax.out.size - start
    if s.syntax.may_cache and size < SMALL_TEXT and s.syntax.texts.size < 64 * SMALL_TEXT:
        if not (note.is_changeable and s.syntax.is_rehearsal):
            note.text = s.syntax.texts.size + 1
            note.text_size = size
            note.took_type = s.syntax.took_type
            append_bytes(s, &s.syntax.texts, text_at(s, start), size)


cdef void write_out(State* s, Id node) noexcept nogil:
    """The attribute itself, whether or not it has an alias."""
    cdef u32 kind = kind_of(s, node)
    check_limit(s)
    if kind >= FIRST_DIALECT_KIND:
        write_dialect_attribute(s, node)
    elif kind == TYPE_opaque or kind == ATTR_opaque:
        write_opaque(s, node)
    elif is_type(s, node):
        write_builtin_type(s, node)
    elif is_location(s, node):
        put_text(s, "loc(")
        write_location_body(s, node)
        put(s, c')')
    elif is_elements_kind(kind) or is_numeric(s, node) or kind == ATTR_string:
        write_untyped(s, node)
        if not (kind == ATTR_integer and child_of(s, node, 0) == s.i1):
            write_type_suffix(s, node)
    else:
        write_builtin_attribute(s, node)


cdef inline void put_own_name(State* s, u32 kind) noexcept nogil:
    put_text(s, KIND_NAMES[kind] + strlen("!builtin."))


cdef void write_children(State* s, Id node) noexcept nogil:
    for i in range(count_of(s, node)):
        if i:
            put_text(s, ", ")
        write_attribute(s, child_of(s, node, i))


cdef void write_type_suffix(State* s, Id node) noexcept nogil:
    if count_of(s, node) and child_of(s, node, 0) != simple(s, TYPE_none):
        put_text(s, " : ")
        write_attribute(s, child_of(s, node, 0))


cdef void write_builtin_type(State* s, Id node) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    cdef bint is_lone
    if kind == TYPE_integer:
        if signedness_of(s, node) != SIGNLESS:
            put(s, c's' if signedness_of(s, node) == SIGNED else c'u')
        put(s, c'i')
        put_unsigned(s, width_of(s, node))
    elif is_shaped_kind(kind):
        write_shaped_type(s, node)
    elif kind == TYPE_function:
        results = child_of(s, node, 1)
        put(s, c'(')
        write_children(s, child_of(s, node, 0))
        put_text(s, ") -> ")
        is_lone = count_of(s, results) == 1 and may_follow_arrow(s, child_of(s, results, 0))
        if not is_lone:
            put(s, c'(')
        write_children(s, results)
        if not is_lone:
            put(s, c')')
    else:
        put_own_name(s, kind)
        if kind == TYPE_complex or kind == TYPE_tuple:
            put(s, c'<')
            write_children(s, node)
            put(s, c'>')


cdef inline bint may_follow_arrow(State* s, Id type_) noexcept nogil:
    """A lone result needs no parentheses, unless it has an arrow itself."""
    return kind_of(s, type_) != TYPE_function


cdef void write_shaped_type(State* s, Id node) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    put_own_name(s, kind if is_ranked_kind(kind) else kind - 1)
    put_either(s, is_ranked_kind(kind), "<", "<*x")
    for i in range(within_limit(s, size_of(s, node) // 8)):
        size = number_in(s, node, i)
        if kind == TYPE_vector and size < 0:
            put(s, c'[')
            put_unsigned(s, 0 - <u64>size)
            put(s, c']')
        elif size == DYNAMIC:
            put(s, c'?')
        else:
            put_signed(s, size)
        put(s, c'x')
    write_attribute(s, child_of(s, node, 0))
    for i in range(1, count_of(s, node)):
        extra = child_of(s, node, i)
        if kind == TYPE_tensor or extra != simple(s, ATTR_unit):
            put_text(s, ", ")
            if kind == TYPE_tensor:
                write_attribute(s, extra)
            else:
                write_terse(s, extra)
    put(s, c'>')


cdef void write_terse(State* s, Id node) noexcept nogil:
    """Where a number's type is left out if it is the default."""
    if is_numeric(s, node) and not has_alias(s, node):
        start = s.syntax.out.size
        if child_of(s, node, 0) == s.i64:
            put_number(s, node)
            return
        if child_of(s, node, 0) == simple(s, TYPE_f64):
            put_number(s, node)
            if memchr(text_at(s, start), c'.', s.syntax.out.size - start):
                return
            s.syntax.out.size = start
    write_attribute(s, node)


cdef void write_builtin_attribute(State* s, Id node) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    if kind == ATTR_array:
        put(s, c'[')
        for i in range(count_of(s, node)):
            if i:
                put_text(s, ", ")
            check_limit(s)
            write_terse(s, child_of(s, node, i))
        put(s, c']')
    elif kind == ATTR_dictionary:
        put(s, c'{')
        for i in range(count_of(s, node) // 2):
            write_entry(s, (<Pair*>children_of(s, node))[i], i)
        put(s, c'}')
    elif kind == ATTR_symbol_ref:
        for i in range(count_of(s, node)):
            put_either(s, i, "::@", "@")
            put_name(s, child_of(s, node, i))
    elif kind == ATTR_dense_array:
        put_text(s, "array<")
        write_attribute(s, child_of(s, node, 0))
        if size_of(s, node):
            put_text(s, ": ")
        write_numbers(s, node)
        put(s, c'>')
    elif kind == ATTR_affine_map or kind == ATTR_integer_set:
        put_either(s, kind == ATTR_affine_map, "affine_map<", "affine_set<")
        print_affine(s, &s.syntax.out, node)
        put(s, c'>')
    elif kind == ATTR_strided_layout:
        write_strided_layout(s, node)
    elif kind == ATTR_distinct:
        write_distinct(s, node)
    elif kind == ATTR_unit:
        put_own_name(s, kind)
    elif is_name_kind(kind):
        put_data(s, node)
    else:
        print_affine(s, &s.syntax.out, node)


cdef void write_entry(State* s, Pair entry, bint follows) noexcept nogil:
    if follows:
        put_text(s, ", ")
    check_limit(s)
    put_name(s, entry.key)
    if entry.value != simple(s, ATTR_unit):
        put_text(s, " = ")
        write_attribute(s, entry.value)


cdef void write_numbers(State* s, Id dense_array) noexcept nogil:
    element = child_of(s, dense_array, 0)
    cdef u64 each = bytes_of(s, element)
    for i in range(within_limit(s, size_of(s, dense_array) // each)):
        if i:
            put_text(s, ", ")
        put_element(s, element, data_of(s, dense_array) + i * each)


cdef inline void put_stride(State* s, i64 number) noexcept nogil:
    if number == INT64_MIN:
        put(s, c'?')
    else:
        put_signed(s, number)


cdef void write_strided_layout(State* s, Id node) noexcept nogil:
    put_text(s, "strided<[")
    for i in range(1, size_of(s, node) // 8):
        if i > 1:
            put_text(s, ", ")
        put_stride(s, number_in(s, node, i))
    put(s, c']')
    if number_in(s, node, 0):
        put_text(s, ", offset: ")
        put_stride(s, number_in(s, node, 0))
    put(s, c'>')


cdef void write_distinct(State* s, Id node) noexcept nogil:
    cdef u64 number = number_in(s, node, 0)
    if s.syntax.is_program and not s.syntax.is_rehearsal:
        key = map_slot(s, &s.syntax.distinct_numbers, node)
        if not key[0]:
            key[0] = s.syntax.distinct_numbers.size
        number = key[0] - 1
    put_text(s, "distinct[")
    put_unsigned(s, number)
    put_text(s, "]<")
    if child_of(s, node, 0) != simple(s, ATTR_unit):
        write_attribute(s, child_of(s, node, 0))
    put(s, c'>')


cdef void write_untyped(State* s, Id node) noexcept nogil:
    """A number, a string or elements, without the type."""
    cdef u32 kind = kind_of(s, node)
    if is_numeric(s, node):
        put_number(s, node)
        return
    if kind == ATTR_string:
        put_quoted(s, node)
        return
    if kind == ATTR_dense_resource_elements:
        put_text(s, "dense_resource<")
        put_name(s, node)
    elif kind != ATTR_sparse_elements:
        put_text(s, "dense<")
        write_elements(s, node, True)
    else:
        put_text(s, "sparse<")
        if size_of(s, child_of(s, node, 1)):
            write_elements(s, child_of(s, node, 1), False)
            put_text(s, ", ")
            write_elements(s, child_of(s, node, 2), True)
    put(s, c'>')


cdef void write_elements(State* s, Id node, bint may_be_hex) noexcept nogil:
    """In the brackets of their shape. A single one is a splat and has none."""
    type_ = child_of(s, node, 0)
    element = child_of(s, type_, 0)
    cdef bint of_strings = kind_of(s, node) == ATTR_dense_string_elements
    cdef u64 each = 0 if of_strings else element_bytes(s, element)
    cdef u64 count = count_of(s, node) - 1 if of_strings else size_of(s, node) // each
    cdef u32 rank = size_of(s, type_) // 8 if count > 1 else 0
    cdef u32 closed
    cdef u64 position, size
    # Versions of MLIR disagree on the hex form of booleans, so it is used only if the input was.
    cdef bint of_booleans = each == 1 and width_of(s, scalar_in(s, element)) == 1
    cdef bint are_packed = has_seen(s, SEEN_PACKED) or not s.syntax.is_program
    may_be_hex &= not of_booleans or are_packed or has_seen(s, SEEN_NEWER)
    if may_be_hex and not of_strings and count > MAX_LISTED_ELEMENTS:
        write_hex_elements(s, node, of_booleans and are_packed)
        return
    put_repeated(s, c'[', rank)
    for i in range(count):
        if i:
            check_limit(s)
            closed, position = 0, i
            while closed < rank:
                size = max(number_in(s, type_, rank - 1 - closed),
                           -number_in(s, type_, rank - 1 - closed))
                if position % size:
                    break
                position //= size
                closed += 1
            put_repeated(s, c']', closed)
            put_text(s, ", ")
            put_repeated(s, c'[', closed)
        if of_strings:
            put_quoted(s, child_of(s, node, 1 + i))
        elif kind_of(s, element) == TYPE_complex:
            put(s, c'(')
            put_element(s, scalar_in(s, element), data_of(s, node) + i * each)
            put(s, c',')
            put_element(s, scalar_in(s, element), data_of(s, node) + i * each + each // 2)
            put(s, c')')
        else:
            put_element(s, element, data_of(s, node) + i * each)
    put_repeated(s, c']', rank)


cdef void write_hex_elements(State* s, Id node, bint are_packed) noexcept nogil:
    cdef u8 packed = 0
    cdef u64 size = size_of(s, node)
    data = data_of(s, node)
    put_text(s, '"0x')
    if not are_packed:
        put_hex(s, data, size)
    for i in range(size if are_packed else 0):
        packed |= (data[i] & 1) << i % 8
        if i % 8 == 7 or i == size - 1:
            check_limit(s)
            put_hex(s, &packed, 1)
            packed = 0
    put(s, c'"')


cdef void write_location(State* s, Id node) noexcept nogil:
    """A location inside `loc(...)`."""
    if has_alias(s, node):
        put_alias(s, find_note(s, node))
    else:
        write_location_body(s, node)


cdef void write_location_body(State* s, Id node) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    cdef u32[4] span
    check_limit(s)
    if kind == ATTR_file_line_range:
        memcpy(span, data_of(s, node), 16)
        put_quoted(s, child_of(s, node, 0))
        put(s, c':')
        put_unsigned(s, span[0])
        put(s, c':')
        put_unsigned(s, span[1])
        if span[2] != span[0] or span[3] != span[1]:
            put_text(s, " to ")
            if span[2] != span[0]:
                put_unsigned(s, span[2])
            put(s, c':')
            put_unsigned(s, span[3])
    elif kind == ATTR_name_loc:
        put_quoted(s, child_of(s, node, 0))
        if kind_of(s, child_of(s, node, 1)) != ATTR_unknown_loc:
            put(s, c'(')
            write_location(s, child_of(s, node, 1))
            put(s, c')')
    elif kind == ATTR_call_site_loc:
        put_text(s, "callsite(")
        write_location(s, child_of(s, node, 0))
        put_text(s, " at ")
        write_location(s, child_of(s, node, 1))
        put(s, c')')
    elif kind == ATTR_fused_loc:
        put_text(s, "fused")
        if count_of(s, node) > 1:
            put(s, c'<')
            write_attribute(s, child_of(s, node, 1))
            put(s, c'>')
        put(s, c'[')
        for i in range(count_of(s, child_of(s, node, 0))):
            if i:
                put_text(s, ", ")
            write_location(s, child_of(s, child_of(s, node, 0), i))
        put(s, c']')
    else:
        put_text(s, "unknown")
