# Checking a type or attribute that the parser did not make, as the parser would have.
#
# Equal things must be one node, so a form that the parser would have shortened is refused too.

cdef void check_node(State* s, Id node, u32 position) noexcept nogil:
    """With all that is inside it. Each node is checked once, and so is reported once."""
    cdef u32 kind = kind_of(s, node)
    if is_scalar_kind(kind) or is_plain_string(s, node):
        return
    seen = map_slot(s, &s.remembered, joined(MEMO_CHECKED, node))
    if seen[0]:
        return
    seen[0] = True
    if kind == ATTR_affine_map or kind == ATTR_integer_set:
        check_affine(s, node, position)
        return
    if is_affine_kind(kind):
        refuse(s, position, "an affine expression can only be a part of a map or a set", 0, 0)
    for i in range(count_of(s, node)):
        check_node(s, child_of(s, node, i), position)
    check_node_itself(s, node, position)


cdef void check_node_itself(State* s, Id node, u32 position) noexcept nogil:
    """Its children have been checked."""
    cdef u32 kind = kind_of(s, node)
    if kind >= FIRST_DIALECT_KIND:
        check_dialect_node(s, node, position)
    elif kind == TYPE_opaque or kind == ATTR_opaque:
        check_opaque(s, node, position)
    elif kind == TYPE_complex or is_shaped_kind(kind):
        check_container(s, node, position)
    elif kind == ATTR_integer:
        check_integer(s, node, position)
    elif kind == ATTR_float or kind == ATTR_dense_array or kind == ATTR_dense_int_or_fp_elements:
        check_numbers(s, node, position)
    elif kind == ATTR_dense_string_elements:
        if repeats(<Text>(children_of(s, node) + 1), 4 * <u64>(count_of(s, node) - 1), 4):
            refuse_form(s, node, position)
    elif kind == ATTR_sparse_elements:
        check_sparse_indices(s, child_of(s, node, 0), child_of(s, node, 1), position)
    elif kind == ATTR_dictionary:
        check_keys(s, node, position)
    elif kind == OPERATION_NAME:
        refuse(s, position, "the name of an operation, '{text}', is not an attribute", node, 0)
    if (kind == ATTR_string or kind == ATTR_opaque) and count_of(s, node):
        if child_of(s, node, 0) == simple(s, TYPE_none):
            refuse_form(s, node, position)


cdef void refuse_form(State* s, Id node, u32 position) noexcept nogil:
    refuse(s, position, "'{a}' was built by hand in another form than its text has", node, 0)


cdef void check_key(State* s, Id key, u32 position) noexcept nogil:
    if size_of(s, key) == 0:
        refuse(s, position, "expected valid attribute name", 0, 0)


cdef void check_keys(State* s, Id dictionary, u32 position) noexcept nogil:
    pairs = <Pair*>children_of(s, dictionary)
    for i in range(count_of(s, dictionary) // 2):
        check_key(s, pairs[i].key, position)
        if i and not sorts_before(s, pairs[i - 1].key, pairs[i].key):
            refuse_form(s, dictionary, position)


cdef u32 name_size(Text text, u32 size) noexcept nogil:
    """Of the "dialect.name" that the text starts with, or 0 if it starts with no dialect."""
    cdef u32 end = 0
    if not size or not CHARACTERS[text[0]] & WORD_START:
        return 0
    while end < size and text[end] != c'.' and CHARACTERS[text[end]] & WORD:
        end += 1
    if end == size or text[end] != c'.':
        return 0
    while end < size and CHARACTERS[text[end]] & SUFFIX:
        end += 1
    return end


cdef void check_dialect_node(State* s, Id node, u32 position) noexcept nogil:
    kind = described(s, kind_of(s, node))
    name = definition_at(s, kind).name
    cdef bint is_defined = definition_at(s, kind).flags & DEFINED
    cdef u32 size = size_of(s, name)
    text = data_of(s, name)
    if size_of(s, node) or not (is_defined or (
        size > 1 and (text[0] == c'!' or text[0] == c'#')
        and name_size(text + 1, size - 1) == size - 1
    )):
        refuse(s, position, "a malformed {text} was built by hand", name, 0)
    if not is_defined:
        report_if_unknown(s, kind, position)
    elif not node_at(s, node).checked:
        check_parameters(s, node, position)


cdef void check_opaque(State* s, Id node, u32 position) noexcept nogil:
    cdef u32 size = name_size(data_of(s, node), size_of(s, node))
    if not size or not is_balanced(s, data_of(s, node), size_of(s, node)):
        refuse(s, position, "'{text}' is not the text of a dialect's type or attribute", node, 0)
    name = <Text>extend_bytes(s, <u64>size + 1)
    name[0] = c'!' if kind_of(s, node) == TYPE_opaque else c'#'
    memcpy(name + 1, data_of(s, node), size)
    kind = look_up(s, KIND_NAME, name, <u64>size + 1)
    if definition_at(s, kind).flags & DEFINED:
        refuse(s, position, "'{a}' is opaque text, but its dialect is loaded; parse it again",
               node, 0)
    report_if_unknown(s, kind, position)


cdef bint is_balanced(State* s, Text text, u32 size) noexcept nogil:
    """Whether `bracketed_end` would take it as the whole of what is in brackets."""
    cdef bint in_string = False
    cdef u32 i = 0
    base = s.stack.size
    while i < size and text[i]:
        byte = text[i]
        if byte == c'"':
            in_string = not in_string
        elif in_string:
            if byte != c'\\' and CHARACTERS[byte] & ENDS_STRING:
                break
            i += byte == c'\\'
        elif byte == c'<' or byte == c'[' or byte == c'{' or byte == c'(':
            push(s, c')' if byte == c'(' else byte + 2)
        elif byte == c'>' or byte == c']' or byte == c'}' or byte == c')':
            if s.stack.size == base or pop(s) != byte:
                break
        elif byte == c'-' and i + 1 < size and text[i + 1] == c'>':
            i += 1
        i += 1
    cdef bint is_closed = s.stack.size == base
    s.stack.size = base
    return i == size and is_closed and not in_string


cdef void check_container(State* s, Id node, u32 position) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    cdef u32 rank = size_of(s, node) // 8
    cdef Id element = child_of(s, node, 0)
    cdef Id layout = child_of(s, node, 1) if kind == TYPE_memref else simple(s, ATTR_unit)
    cdef bint is_unregistered = (
        kind_of(s, element) >= FIRST_DIALECT_KIND
        and not definition_at(s, kind_of(s, element)).flags & DEFINED
    )
    if not is_unregistered and not may_hold(s, kind, element):
        refuse_element(s, kind, element, position)
    for i in range(rank):
        size = number_in(s, node, i)
        if kind == TYPE_vector and (size == 0 or size == INT64_MIN):
            refuse(s, position, "vector types must have positive constant sizes", 0, 0)
        if kind != TYPE_vector and size < DYNAMIC:
            refuse(s, position, "invalid dimension", 0, 0)
    if kind >= TYPE_memref:
        space = child_of(s, node, count_of(s, node) - 1)
        fault = memref_fault(s, rank, layout, space)
        if fault:
            refuse(s, position, fault, 0, 0)
        if is_zero(s, space) or is_identity_map(s, layout):
            refuse_form(s, node, position)


cdef void check_integer(State* s, Id node, u32 position) noexcept nogil:
    cdef Id type_ = child_of(s, node, 0)
    cdef u64 words = size_of(s, node) // 8
    cdef i64 top = number_in(s, node, words - 1)
    cdef u64 magnitude = max(top, ~top)
    cdef u64 bits = 64 * (words - 1) + (64 - leading_zeros(magnitude) if magnitude else 0)
    cdef bint fits = bits < width_of(s, type_)
    if type_ == s.i1 or signedness_of(s, type_) == UNSIGNED or not width_of(s, type_):
        fits = top >= 0 and bits <= width_of(s, type_)
    if words > 1 and top == number_in(s, node, words - 2) >> 63:
        refuse_form(s, node, position)
    if not fits:
        refuse(s, position, "integer constant out of range for attribute type '{a}'", type_, 0)


cdef void check_numbers(State* s, Id node, u32 position) noexcept nogil:
    cdef Id element = child_of(s, node, 0)
    cdef u64 i
    data = data_of(s, node)
    if kind_of(s, node) == ATTR_dense_array:
        check_array_element(s, element, position)
    elif kind_of(s, node) != ATTR_float:
        element = child_of(s, element, 0)
        if repeats(data, size_of(s, node), element_bytes(s, element)):
            refuse_form(s, node, position)
    scalar = scalar_in(s, element)
    cdef u64 step = bytes_of(s, scalar)
    cdef u8 spare_bits = ~top_byte_mask(width_of(s, scalar))
    for i in range(size_of(s, node) // step if spare_bits else 0):
        if data[i * step + step - 1] & spare_bits:
            refuse(s, position, "a number has more bits than its type '{a}'", scalar, 0)
