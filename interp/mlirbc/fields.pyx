# Reading what a definition lays out: an operation's properties, and a dialect's types and
# attributes. irdlvm/mlirbc/encodings.py compiles the layouts.

cdef inline Code encoding_of(State* s, u32 index) noexcept nogil:
    if definition_at(s, index).encoding.words == NULL:
        fetch(s, index, ENCODING)
    return definition_at(s, index).encoding


cdef inline Encoding* first_encoding(Code* code) noexcept nogil:
    """The word before it says how many there are."""
    return <Encoding*>(code.words + 1)


cdef inline WireField* fields_of(Encoding* encoding) noexcept nogil:
    return <WireField*>(encoding + 1)


cdef inline Encoding* next_encoding(Encoding* encoding) noexcept nogil:
    return <Encoding*>(fields_of(encoding) + encoding.field_count)


cdef inline u32 wire_constant(State* s, Code* code, u32 number) noexcept nogil:
    return s.constants.data[code.constants + number - 1] if number else 0


cdef inline u32 first_wire(u32 wires) noexcept nogil:
    return wires & (1 << WIRE_BITS) - 1


cdef inline bint is_segments(u32 wires) noexcept nogil:
    """Each version stores only one of these two fields."""
    return wires == WIRE_old_segments or wires == WIRE_segments


cdef Id take_wired(State* s, Span* span, u32 wires, Id detail) noexcept nogil:
    """0 for a value that is left out."""
    cdef u64 word
    cdef u32 wire = first_wire(wires)
    cdef u32 rest = wires >> WIRE_BITS
    if wire == WIRE_attribute:
        return take_attribute(s, span)
    elif wire == WIRE_optional:
        word = take_quickly(s, span)
        if not word & 1:
            return 0
        if rest == WIRE_attribute:
            return attribute_numbered(s, span, word >> 1)
        return wrapped_integer(s, detail, word >> 1)
    elif wire == WIRE_type:
        return take_type(s, span)
    elif wire == WIRE_varint:
        return wrapped_integer(s, detail, take_varint(s, span))
    elif wire == WIRE_signed:
        return wrapped_integer(s, detail, take_signed(s, span))
    elif wire == WIRE_bool:
        return make_integer(s, s.i1, take_bool(s, span))
    elif wire == WIRE_unit:
        return simple(s, ATTR_unit) if take_bool(s, span) else 0
    elif wire == WIRE_string:
        return take_string(s, span)
    elif wire == WIRE_double:
        word = take_signed(s, span)
        detail = simple(s, TYPE_f64)
        return make(s, ATTR_float, &detail, 1, &word, 8)
    elif wire == WIRE_guarded:
        return take_wired(s, span, rest, detail) if take_bool(s, span) else 0
    elif wire == WIRE_nonzero:
        item = take_wired(s, span, rest, detail)
        return 0 if is_zero(s, item) else item
    elif wire == WIRE_old_segments:
        return take_old_segments(s, span, detail) if s.bytecode.version < SPARSE_SEGMENTS else 0
    elif wire == WIRE_segments:
        return take_segments(s, span, detail) if s.bytecode.version >= SPARSE_SEGMENTS else 0
    base = s.stack.size
    for _ in range(take_count(s, span) if wire == WIRE_list else 1):
        item = take_wired(s, span, rest, detail)
        if not item:
            damaged(s, span, "an item of a list is left out")
        push(s, item)
    return make_popped(s, ATTR_array, base)


cdef Id wrapped_integer(State* s, Id type_, u64 bits) noexcept nogil:
    """C++ narrows the number to a type of at most 64 bits."""
    s.limbs.size = 0
    words = <u64*>extend(s, &s.limbs, 4, 4)
    words[0] = bits & ~0ULL >> (64 - width_of(s, type_))
    words[1] = 0
    return make_of_words(s, type_, 1)


cdef u32* push_zero_segments(State* s, Id zeros) noexcept nogil:
    return <u32*>memset(extend(s, &s.stack, size_of(s, zeros) // 4, 4), 0, size_of(s, zeros))


cdef Id take_old_segments(State* s, Span* span, Id zeros) noexcept nogil:
    given = take_kind(s, span, ATTR_dense_array, "expected segment sizes")
    if child_of(s, given, 0) != s.i32 or size_of(s, given) > size_of(s, zeros):
        damaged(s, span, "size mismatch for operand/result_segment_size")
    base = s.stack.size
    memcpy(push_zero_segments(s, zeros), data_of(s, given), size_of(s, given))
    return make_popped_data(s, ATTR_dense_array, s.i32, base)


cdef Id take_segments(State* s, Span* span, Id zeros) noexcept nogil:
    """All the sizes, or those that are not 0, each with its place in its lowest bits."""
    cdef u64 header = take_varint(s, span)
    cdef u32 limit = size_of(s, zeros) // 4
    cdef u32 count = checked_count(s, span, header >> 1)
    cdef u32 bits = take_index(s, span, 9, "invalid segment sizes") if count and header & 1 else 0
    base = s.stack.size
    sizes = push_zero_segments(s, zeros)
    for i in range(count):
        word = take_varint(s, span)
        place = word & (1 << bits) - 1 if header & 1 else i
        sizes[checked_index(s, span, place, limit, "there are too many segments")] = word >> bits
    return make_popped_data(s, ATTR_dense_array, s.i32, base)


cdef void take_properties(State* s, Span* span, u32 definition) noexcept nogil:
    """Add those of an operation that its tool knew."""
    cdef Id name = definition_at(s, definition).name
    if not definition_at(s, definition).flags & DEFINED:
        give_up(s, "the properties of '{text}' are in a bytecode encoding that only its C++ knows; "
                "load its dialect, or convert the file to text with its tool", name, 0)
    code = encoding_of(s, definition)
    encoding = first_encoding(&code)
    for i in range(encoding.field_count):
        field = fields_of(encoding) + i
        key = wire_constant(s, &code, field.name)
        if field.wires == WIRE_native:
            give_up(s, "the property '{text}' is in a bytecode encoding that only its operation's "
                    "C++ knows; convert the file to text with its tool", key, 0)
        if span.p == span.end and not is_segments(field.wires):
            other_properties(s, name)
        value = take_wired(s, span, field.wires, wire_constant(s, &code, field.detail))
        if value:
            add_attribute(s, key, value)
    if span.p != span.end:
        other_properties(s, name)


cdef void other_properties(State* s, Id name) noexcept nogil:
    give_up(s, "the bytecode has other properties for '{text}' than its definition lays out; it is "
            "from another version of the dialect, or damaged", name, 0)


cdef u32 kind_with_code(State* s, Id dialect, u64 wanted, bint of_type) noexcept nogil:
    """The `encoding` of "!dialect." or "#dialect." has pairs of a code and a kind."""
    cdef u32 size = size_of(s, dialect)
    charge(s, size // 8)
    if not size or memchr(data_of(s, dialect), c'.', size):
        return 0
    name = <Text>extend_bytes(s, <u64>size + 2)
    name[0] = c'!' if of_type else c'#'
    memcpy(name + 1, data_of(s, dialect), size)
    name[size + 1] = c'.'
    code = encoding_of(s, definition_named(s, make_text(s, KIND_NAME, name, <u64>size + 2)))
    for i in range(code.words[0]):
        if code.words[1 + 2 * i] == wanted:
            return described(s, wire_constant(s, &code, code.words[2 + 2 * i]))
    return 0


cdef Id take_dialect_node(
    State* s, Span* span, Id dialect, u64 wanted, bint of_type
) noexcept nogil:
    """0 if no definition has the code."""
    cdef u32 kind = kind_with_code(s, dialect, wanted, of_type)
    if not kind or not definition_at(s, kind).flags & DEFINED:
        return 0
    code = encoding_of(s, kind)
    encoding = first_encoding(&code)
    while encoding.code != wanted:
        encoding = next_encoding(encoding)
    defaults = wire_constant(s, &code, encoding.defaults)
    base = s.stack.size
    for i in range(count_of(s, defaults)):
        push(s, child_of(s, defaults, i))
    taken = s.stack.size
    for i in range(encoding.field_count):
        field = fields_of(encoding) + i
        detail = wire_constant(s, &code, field.detail)
        if field.wires == WIRE_native:
            return 0
        if field.wires == WIRE_call:
            value = value_of_call(s, span, detail, taken)
        else:
            value = take_wired(s, span, field.wires, detail)
        value = value or wire_constant(s, &code, field.absent)
        push(s, value)
        if field.parameter:
            if not value:
                damaged(s, span, "a parameter is left out")
            s.stack.data[base + field.parameter - 1] = value
    s.stack.size = taken
    return checked_node(s, span, make_popped(s, kind, base))


cdef Id value_of_call(State* s, Span* span, u32 rule, u32 fields) noexcept nogil:
    """The rule takes all the fields so far, which are on the stack."""
    base = s.stack.size
    for i in range(fields, base):
        push(s, s.stack.data[i])
    value = inferred_by(s, rule, base)
    if not value:
        damaged(s, span, "the fields of a type or an attribute do not make its parameters")
    check_node(s, value, s.position)
    return value
