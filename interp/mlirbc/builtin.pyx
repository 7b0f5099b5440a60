# Reading the builtin dialect's types and attributes. Each becomes the node that its text would.

ctypedef Id (*Taker)(State* s, Span* span) noexcept nogil

cdef u32[7] SIMPLE_CODES = [
    CODE_index, CODE_bf16, CODE_f16, CODE_f32, CODE_f64, CODE_f80, CODE_f128
]
cdef u32[7] SIMPLE_KINDS = [
    TYPE_index, TYPE_bf16, TYPE_f16, TYPE_f32, TYPE_f64, TYPE_f80, TYPE_f128
]


cdef u32 push_list(State* s, Span* span, Taker take) noexcept nogil:
    """Returns where the items start on the stack."""
    base = s.stack.size
    for _ in range(take_count(s, span)):
        push(s, take(s, span))
    return base


cdef inline Id take_list(State* s, Span* span, u32 kind, Taker take) noexcept nogil:
    return make_popped(s, kind, push_list(s, span, take))


cdef Id take_builtin_type(State* s, Span* span, u64 code) noexcept nogil:
    """0 for a code that MLIR 22 does not have."""
    for i in range(7):
        if code == SIMPLE_CODES[i]:
            return simple(s, SIMPLE_KINDS[i])
    if code == CODE_none:
        return simple(s, TYPE_none)
    if code == CODE_integer_type:
        word = take_varint(s, span)
        if word >> 2 > MAX_INTEGER_WIDTH or word & 3 > UNSIGNED:
            damaged(s, span, "invalid integer type")
        return make_integer_type(s, word >> 2, word & 3)
    if code == CODE_function:
        inputs = take_list(s, span, ATTR_array, take_type)
        return make_two(s, TYPE_function, inputs, take_list(s, span, ATTR_array, take_type))
    if code == CODE_tuple:
        return take_list(s, span, TYPE_tuple, take_type)
    if code == CODE_complex or code == CODE_unranked_tensor:
        kind = TYPE_complex if code == CODE_complex else TYPE_unranked_tensor
        return checked_node(s, span, make_one(s, kind, take_type(s, span)))
    if code == CODE_unranked_memref or code == CODE_unranked_memref_with_space:
        space = take_memory_space(s, span, code == CODE_unranked_memref_with_space)
        return checked_node(s, span, make_two(s, TYPE_unranked_memref, take_type(s, span), space))
    return checked_node(s, span, take_ranked(s, span, code)) if code <= CODE_scalable_vector else 0


cdef Id take_memory_space(State* s, Span* span, bint is_stored) noexcept nogil:
    cdef Id space = take_attribute(s, span) if is_stored else 0
    if space == simple(s, ATTR_unit):
        refuse(s, s.position, "unsupported memory space Attribute", 0, 0)
    return space if space and not is_zero(s, space) else simple(s, ATTR_unit)


cdef Id take_ranked(State* s, Span* span, u64 code) noexcept nogil:
    cdef Id[3] parts
    cdef Span scalable = Span(NULL, NULL)
    cdef u32 count = 1
    cdef u32 kind = TYPE_vector if code >= CODE_vector else TYPE_tensor
    if code == CODE_memref or code == CODE_memref_with_space:
        kind, count = TYPE_memref, 3
        parts[2] = take_memory_space(s, span, code == CODE_memref_with_space)
    elif code == CODE_tensor_with_encoding:
        count = 2
        parts[1] = take_attribute(s, span)
    elif code == CODE_scalable_vector:
        scalable = take_blob(s, span)
    base = s.stack.size
    cdef u32 rank = take_count(s, span)
    if scalable.p and bytes_left(&scalable) != rank:
        damaged(s, span, "a vector does not say of each dimension whether it is scalable")
    for i in range(rank):
        size = take_signed(s, span)
        if size < 0 and (size != INT64_MIN or kind == TYPE_vector):
            refuse(s, s.position, "invalid dimension", 0, 0)
        push64(s, DYNAMIC if size < 0 else -size if scalable.p and scalable.p[i] else size)
    parts[0] = take_type(s, span)
    if kind == TYPE_memref:
        parts[1] = take_attribute(s, span)
        if parts[1] == simple(s, ATTR_unit):
            damaged(s, span, "expected a memref layout")
        if kind_of(s, parts[1]) == ATTR_affine_map:
            charge(s, count_of(s, expressions_of(s, parts[1])))
            if dimension_count(s, parts[1]) == rank and is_identity_map(s, parts[1]):
                parts[1] = simple(s, ATTR_unit)
    node = make(s, kind, parts, count, s.stack.data + base, 8 * <u64>rank)
    s.stack.size = base
    return node


cdef Id take_builtin_attribute(State* s, Span* span, u64 code) noexcept nogil:
    """0 for a code that MLIR 22 does not have."""
    if code == CODE_file_line_column or code == CODE_file_line_range:
        return take_file_location(s, span, code)
    if code == CODE_array:
        return take_list(s, span, ATTR_array, take_attribute)
    if code == CODE_dictionary:
        return take_dictionary(s, span)
    if code == CODE_string:
        return take_string(s, span)
    if code == CODE_typed_string:
        string = take_string(s, span)
        type_ = take_type(s, span)
        if type_ == simple(s, TYPE_none):
            return string
        return typed_copy(s, ATTR_string, type_, string)
    if code == CODE_flat_symbol_ref or code == CODE_symbol_ref:
        base = s.stack.size
        push(s, take_string_attribute(s, span))
        if code == CODE_symbol_ref:
            push_list(s, span, take_nested_symbol)
        return make_popped(s, ATTR_symbol_ref, base)
    if code == CODE_type:
        return take_type(s, span)
    if code == CODE_unit or code == CODE_unknown_loc:
        return simple(s, ATTR_unit if code == CODE_unit else ATTR_unknown_loc)
    if code == CODE_integer or code == CODE_float:
        return take_number(s, span, code == CODE_float)
    if code == CODE_call_site_loc:
        callee = take_location(s, span)
        return make_two(s, ATTR_call_site_loc, callee, take_location(s, span))
    if code == CODE_name_loc:
        name = take_string_attribute(s, span)
        return make_two(s, ATTR_name_loc, name, take_location(s, span))
    if code == CODE_fused_loc or code == CODE_fused_loc_with_metadata:
        return take_fused_location(s, span, code == CODE_fused_loc_with_metadata)
    if code == CODE_distinct:
        return take_distinct(s, span)
    if CODE_dense_resource <= code <= CODE_sparse_elements:
        return checked_node(s, span, take_elements(s, span, code, take_type(s, span)))
    return 0


cdef Id typed_copy(State* s, u32 kind, Id type_, Id string) noexcept nogil:
    charge(s, size_of(s, string) // 8)
    return make_with_data_of(s, kind, type_, string)


cdef Id take_nested_symbol(State* s, Span* span) noexcept nogil:
    node = take_attribute(s, span)
    if not in_class(s, node, CLASS_flat_symbol_ref):
        damaged(s, span, "expected a flat symbol reference")
    return child_of(s, node, 0)


cdef Id take_dictionary(State* s, Span* span) noexcept nogil:
    base = s.pairs.size
    for _ in range(take_count(s, span)):
        key = take_string_attribute(s, span)
        check_key(s, key, s.position)
        charge_for_sorting(s, key)
        append_pair(s, &s.pairs, key, take_attribute(s, span))
    return make_dictionary(s, base, s.position)


cdef inline void charge_for_sorting(State* s, Id key) noexcept nogil:
    charge(s, size_of(s, key) // 32)


cdef Id take_distinct(State* s, Span* span) noexcept nogil:
    cdef Id inner = take_attribute(s, span)
    cdef i64 number = s.bytecode.distinct_count
    s.bytecode.distinct_count += 1
    return make(s, ATTR_distinct, &inner, 1, &number, 8)


cdef inline u32 take_line(State* s, Span* span) noexcept nogil:
    return take_index(s, span, 1ULL << 32, "a line or a column has more than 32 bits")


cdef inline void take_lines(State* s, Span* span, u64 code, u32* lines) noexcept nogil:
    """The line and column of the start, and of the end. What is left out repeats the start."""
    cdef u32 count = 2
    if code == CODE_file_line_range:
        count = take_index(s, span, 5, "a location has too many numbers")
    lines[0] = take_line(s, span) if count > 0 else 0
    lines[1] = take_line(s, span) if count > 1 else 0
    lines[2] = take_line(s, span) if count > 3 else lines[0]
    lines[3] = take_line(s, span) if count > 2 else lines[1]


cdef Id take_file_location(State* s, Span* span, u64 code) noexcept nogil:
    file = take_string_attribute(s, span)
    room = begin_node(s, ATTR_file_line_range, 1, 16)
    room[0] = file
    take_lines(s, span, code, room + 1)
    return intern_built(s, ATTR_file_line_range, 1, 16)


cdef Id take_fused_location(State* s, Span* span, bint has_metadata) noexcept nogil:
    base = push_list(s, span, take_location)
    for i in range(base, s.stack.size):
        if kind_of(s, s.stack.data[i]) == ATTR_fused_loc:
            charge(s, count_of(s, child_of(s, s.stack.data[i], 0)))
    return fuse(s, base, take_attribute(s, span) if has_metadata else 0)


cdef inline u32 words_in(u32 width) noexcept nogil:
    return (width + 63) // 64 if width else 1


cdef u32 take_words(State* s, Span* span, u32 width) noexcept nogil:
    """Put a number's bits in `limbs`, with a zero word above them. Returns how many words."""
    cdef u64 word
    cdef u32 count = take_count(s, span) if width > 64 else 1
    cdef u32 most = words_in(width)
    if count > most:
        damaged(s, span, "a number has more words than its type")
    s.limbs.size = 0
    words = <u64*>extend(s, &s.limbs, 2 * <u64>count + 4, 4)
    for i in range(count):
        word = take_byte(s, span) if width <= 8 else <u64>take_signed(s, span)
        words[i] = word & (1ULL << width % 64) - 1 if i == width // 64 else word
    words[count] = words[count + 1] = 0
    return count


cdef Id make_of_words(State* s, Id type_, u32 count) noexcept nogil:
    """The integer whose bits `take_words` left."""
    cdef u32 width = width_of(s, type_)
    cdef u32 top = (width - 1) // 64
    words = <u64*>s.limbs.data
    if width and top < count and type_ != s.i1 and signedness_of(s, type_) != UNSIGNED:
        if words[top] >> (width - 1) % 64 & 1:
            words[top] |= ~0ULL << (width - 1) % 64
            words[count] = ~0ULL
    while count and <i64>words[count] == <i64>words[count - 1] >> 63:
        count -= 1
    if not count:
        return make_integer(s, type_, <i64>words[0])
    return make(s, ATTR_integer, &type_, 1, words, 8 * <u64>(count + 1))


cdef Id take_number(State* s, Span* span, bint is_float) noexcept nogil:
    cdef Id type_ = take_type(s, span)
    if not is_scalar_kind(kind_of(s, type_)) or is_float != is_float_kind(kind_of(s, type_)):
        damaged(s, span, "a number has the wrong kind of type")
    count = take_words(s, span, width_of(s, type_))
    if is_float:
        return make(s, ATTR_float, &type_, 1, s.limbs.data, bytes_of(s, type_))
    return make_of_words(s, type_, count)


cdef Id take_elements(State* s, Span* span, u64 code, Id type_) noexcept nogil:
    cdef Id[3] parts
    if code == CODE_dense_array:
        check_array_element(s, type_, s.position)
        count = take_count(s, span)
        blob = take_blob(s, span)
        if bytes_left(&blob) != <u64>count * bytes_of(s, type_):
            damaged(s, span, "the size of a dense array is not that of its data")
        return make(s, ATTR_dense_array, &type_, 1, blob.p, bytes_left(&blob))
    if not is_shaped_kind(kind_of(s, type_)):
        refuse(s, s.position, "elements literal must be a shaped type", 0, 0)
    charge(s, size_of(s, type_) // 8)
    if code == CODE_dense_resource:
        handles = &s.bytecode.handles
        handle = (<Pair*>handles.data)[take_index(s, span, handles.size, "invalid resource index")]
        if handle.key != s.bytecode.builtin:
            damaged(s, span, "expected a resource of the builtin dialect")
        return typed_copy(s, ATTR_dense_resource_elements, type_, handle.value)
    if kind_of(s, type_) != TYPE_vector and not has_static_shape(s, type_):
        refuse(s, s.position, "elements literal type must have static shape", 0, 0)
    if code == CODE_sparse_elements:
        parts[0] = type_
        parts[1] = take_attribute(s, span)
        parts[2] = take_attribute(s, span)
        charge(s, size_of(s, parts[1]) // 8)
        return make(s, ATTR_sparse_elements, parts, 3, NULL, 0)
    if (code == CODE_dense_numbers) != (scalar_in(s, child_of(s, type_, 0)) != 0):
        damaged(s, span, "dense elements have the wrong kind of type")
    if code == CODE_dense_numbers:
        return dense_numbers(s, take_blob(s, span), type_)
    base = s.stack.size
    for _ in range(checked_count(s, span, 1 if take_varint(s, span) else element_count(s, type_))):
        push(s, take_string(s, span))
    return make_elements(s, type_, base)


cdef Id dense_numbers(State* s, Span blob, Id type_) noexcept nogil:
    """The blob holds what the hex form of the text does."""
    cdef Id element = child_of(s, type_, 0)
    cdef u32 width = width_of(s, scalar_in(s, element))
    cdef u64 each = element_bytes(s, element)
    cdef u64 size = bytes_left(&blob)
    cdef u64 count = element_count(s, type_)
    s.elements.size = 0
    if width == 1 and each == 1:
        if not unpack_boolean_bytes(s, blob.p, size, count):
            damaged(s, &blob, "the size of dense elements is not that of their type")
    elif width == 0 and size == 0:
        memset(extend(s, &s.elements, each, 1), 0, each)
        s.elements.size *= count != 0
    elif size != each and (size % each or size // each != count):
        damaged(s, &blob, "the size of dense elements is not that of their type")
    elif top_byte_mask(width) == 0xFF:  # These are the large constants, so they are copied once.
        size = each if repeats(blob.p, size, each) else size
        return make(s, ATTR_dense_int_or_fp_elements, &type_, 1, blob.p, size)
    else:
        append_bytes(s, &s.elements, blob.p, size)
        clear_spare_bits(s, <Text>s.elements.data, size, scalar_in(s, element))
    return make_elements(s, type_, 0)
