# Numbers, lists and equality for the rule machine. Every function is safe on any cell.

cdef inline Cell cell(u32 tag, i64 bits) noexcept nogil:
    return Cell(tag, 0, bits)


cdef inline Cell number_cell(i64 number) noexcept nogil:
    return Cell(CELL_NUMBER, 0, number)


cdef inline Cell cell_or_none(u32 tag, u32 index) noexcept nogil:
    return Cell(tag if index else CELL_NONE, 0, index)


cdef inline Cell unless_unit(State* s, Id node) noexcept nogil:
    """`unit` is how the store says that a part is left out."""
    return cell_or_none(CELL_NODE, 0 if kind_of(s, node) == ATTR_unit else node)


cdef inline u32 kind_in(State* s, Cell x) noexcept nogil:
    return kind_of(s, x.bits) if x.tag == CELL_NODE else NOTHING


cdef Cell stop_rule(State* s, u32 outcome, const char* fault) noexcept nogil:
    if s.rules.outcome == ACCEPTED:
        s.rules.outcome = outcome
        s.rules.fault = fault
        s.rules.about = 0
    return cell(CELL_NONE, 0)


cdef u32 rule_position(State* s) noexcept nogil:
    """A rule may run where there is no IR at all."""
    if s.rules.op:
        return op_at(s, s.rules.op).position
    return s.rules.position if s.rules.definition else 0


cdef Cell rule_fault(State* s, const char* fault) noexcept nogil:
    return stop_rule(s, BROKEN_RULE, fault)


cdef Cell too_wide(State* s) noexcept nogil:
    return stop_rule(s, RULE_LIMIT, "a number does not fit in 64 bits")


cdef inline bint spend(State* s, u64 steps) noexcept nogil:
    s.steps -= steps
    if unlikely(s.steps < 0):
        stop_rule(s, out_of_steps(s), NULL)
    return s.rules.outcome == ACCEPTED


cdef inline bint is_number(State* s, Cell x) noexcept nogil:
    return x.tag == CELL_NUMBER or kind_in(s, x) == ATTR_integer


cdef inline i64 number_of(State* s, Cell x) noexcept nogil:
    return x.bits if likely(x.tag == CELL_NUMBER) else stored_number(s, x)


cdef i64 stored_number(State* s, Cell x) noexcept nogil:
    if kind_in(s, x) != ATTR_integer:
        return rule_fault(s, "it computes with what is not a number").bits
    return number_in(s, x.bits, 0) if size_of(s, x.bits) == 8 else too_wide(s).bits


cdef inline i64 length_of(State* s, Cell x) noexcept nogil:
    """-1 for what is not a list."""
    return x.size if likely(x.tag >= CELL_LIST) else stored_length(s, x)


cdef i64 stored_length(State* s, Cell x) noexcept nogil:
    kind = kind_in(s, x)
    if kind == ATTR_array:
        return count_of(s, x.bits)
    if kind == ATTR_dense_array:
        return size_of(s, x.bits) // bytes_of(s, child_of(s, x.bits, 0))
    if kind == ATTR_dense_int_or_fp_elements and has_static_shape(s, child_of(s, x.bits, 0)):
        return min(element_count(s, child_of(s, x.bits, 0)), <u64>INT64_MAX)
    return -1


cdef inline i64 list_length(State* s, Cell x) noexcept nogil:
    length = length_of(s, x)
    return length if likely(length >= 0) else rule_fault(s, "it takes apart what is no list").bits


cdef inline Cell item_at(State* s, Cell x, i64 index) noexcept nogil:
    """The index must be below the length."""
    cdef u32 tag = x.tag
    if tag == CELL_LIST:
        return (<Cell*>s.rules.lists.data)[x.bits + index]
    elif tag == CELL_KEPT:
        return (<Cell*>s.rules.kept.data)[x.bits + index]
    elif tag == CELL_WORDS:
        return number_cell(load64(s.pool.data + x.bits + 2 * index))
    elif tag == CELL_RANGE:
        return number_cell(x.bits + index)
    elif tag == CELL_OPERAND_TYPES:
        return cell_or_none(CELL_NODE, value_at(s, s.operands.data[x.bits + index]).type)
    elif tag == CELL_VALUE_TYPES:
        return cell_or_none(CELL_NODE, value_at(s, x.bits + index).type)
    return rarer_item_at(s, x, index)


cdef Cell rarer_item_at(State* s, Cell x, i64 index) noexcept nogil:
    if x.tag == CELL_OPERANDS:
        return cell_or_none(CELL_VALUE, s.operands.data[x.bits + index])
    if x.tag == CELL_VALUES:
        return cell(CELL_VALUE, x.bits + index)
    if x.tag != CELL_NODE:
        tag = CELL_REGION if x.tag == CELL_REGIONS else CELL_BLOCK
        return cell(tag, s.links.data[x.bits + index])
    if kind_of(s, x.bits) == ATTR_array:
        return cell(CELL_NODE, child_of(s, x.bits, index))
    element = child_of(s, x.bits, 0)
    if kind_of(s, x.bits) != ATTR_dense_array:
        element = child_of(s, element, 0)
        index = index if size_of(s, x.bits) > element_bytes(s, element) else 0
    return packed_integer(s, data_of(s, x.bits) + index * bytes_of(s, element), element)


cdef Cell packed_integer(State* s, Text data, Id type_) noexcept nogil:
    cdef u64 bits = 0
    if kind_of(s, type_) != TYPE_integer and kind_of(s, type_) != TYPE_index:
        return rule_fault(s, "it reads elements that are not integers")
    cdef u32 width = width_of(s, type_)
    if width > 64:
        return too_wide(s)
    memcpy(&bits, data, bytes_of(s, type_))
    if type_ == s.i1 or signedness_of(s, type_) == UNSIGNED or not width:
        return number_cell(bits) if bits >> 63 == 0 else too_wide(s)
    return number_cell(<i64>(bits << 64 - width) >> 64 - width)


cdef inline void append_cell(State* s, Cell x) noexcept nogil:
    (<Cell*>extend(s, &s.rules.building, 1, sizeof(Cell)))[0] = x


cdef bint has_room(State* s, u64 count) noexcept nogil:
    if count + s.rules.building.size + s.rules.lists.size > MAX_RULE_CELLS:
        stop_rule(s, RULE_LIMIT, "its lists are too long")
    return s.rules.outcome == ACCEPTED and spend(s, count)


cdef void append_items(State* s, Cell x, i64 start, i64 end) noexcept nogil:
    cdef i64 i
    if has_room(s, end - start):
        for i in range(start, end):
            append_cell(s, item_at(s, x, i))


cdef Cell finished_list(State* s, u32 base) noexcept nogil:
    """Of the cells that were appended since there were `base`."""
    cdef u32 count = s.rules.building.size - base
    cdef u32 start = s.rules.lists.size
    s.rules.building.size = base
    if not count or not has_room(s, count):
        return Cell(CELL_LIST, 0, 0)
    room = extend(s, &s.rules.lists, count, sizeof(Cell))
    memcpy(room, <Cell*>s.rules.building.data + base, count * sizeof(Cell))
    return Cell(CELL_LIST, count, start)


cdef Cell slice_of(State* s, Cell x, i64 start, i64 end) noexcept nogil:
    cdef i64 length = size_of(s, x.bits) if holds_string(s, x) else list_length(s, x)
    start = min(start, length) if start >= 0 else max(start + length, 0)
    end = max(start, min(end, length) if end >= 0 else end + length)
    if holds_string(s, x):
        return substring(s, x.bits, start, end)
    if x.tag >= CELL_LIST:
        return Cell(x.tag, end - start, x.bits + (2 * start if x.tag == CELL_WORDS else start))
    base = s.rules.building.size
    append_items(s, x, start, end)
    return finished_list(s, base)


cdef Cell subscript(State* s, Cell x, Cell key) noexcept nogil:
    cdef Id name = key.bits if key.tag == CELL_NODE else 0
    if x.tag == CELL_ATTRIBUTES:
        return cell_or_none(CELL_NODE, attribute_of(s, op_at(s, x.bits), name))
    if kind_in(s, x) == ATTR_dictionary:
        pairs = <Pair*>children_of(s, x.bits)
        return cell_or_none(CELL_NODE, find_pair(pairs, count_of(s, x.bits) // 2, name))
    length = list_length(s, x)
    index = number_of(s, key)
    if not -length <= index < length:
        return rule_fault(s, "it reads past the end of a list")
    return item_at(s, x, index if index >= 0 else index + length)


cdef inline bint is_true(State* s, Cell x) noexcept nogil:
    return x.bits != 0 if likely(x.tag <= CELL_NUMBER) else is_filled(s, x)


cdef bint is_filled(State* s, Cell x) noexcept nogil:
    if kind_in(s, x) == ATTR_integer:
        return size_of(s, x.bits) > 8 or number_in(s, x.bits, 0) != 0
    return size_of(s, x.bits) != 0 if kind_in(s, x) == ATTR_string else length_of(s, x) != 0


cdef bint are_equal(State* s, Cell x, Cell y, u32 depth) noexcept nogil:
    cdef i64 i
    if x.tag == y.tag and x.bits == y.bits and x.size == y.size:
        return True
    if is_number(s, x) and is_number(s, y):
        if x.tag == y.tag == CELL_NODE:
            return compare_integers(s, x.bits, y.bits) == 0
        return number_of(s, x) == number_of(s, y)
    length = length_of(s, x)
    if length < 0 or length != length_of(s, y):
        return False
    if depth == MAX_LIST_DEPTH:
        stop_rule(s, RULE_LIMIT, "its lists nest too deeply")
    for i in range(length):
        if not spend(s, 1) or not are_equal(s, item_at(s, x, i), item_at(s, y, i), depth + 1):
            return False
    return True


cdef i64 place_in(State* s, Cell items, Cell x) noexcept nogil:
    cdef i64 i
    if holds_string(s, items) and holds_string(s, x):
        return place_in_string(s, items.bits, x.bits)
    for i in range(list_length(s, items)):
        if not spend(s, 1) or are_equal(s, item_at(s, items, i), x, 0):
            return i
    return -1


cdef Id node_of(State* s, Cell x, u32 depth) noexcept nogil:
    """As an attribute, for a message or to be a part of a type. `None` is `unit`."""
    cdef i64 i
    if x.tag == CELL_NODE:
        return x.bits
    if x.tag == CELL_NUMBER:
        return make_integer(s, s.i64, x.bits)
    if x.tag == CELL_OPERATION:
        return definition_at(s, op_at(s, x.bits).definition).name
    if x.tag == CELL_VALUE and value_at(s, x.bits).type:
        return value_at(s, x.bits).type
    if depth == MAX_LIST_DEPTH:
        stop_rule(s, RULE_LIMIT, "its lists nest too deeply")
    if x.tag < CELL_LIST or not has_room(s, x.size):
        return simple(s, ATTR_unit)
    base = s.stack.size
    for i in range(x.size):
        push(s, node_of(s, item_at(s, x, i), depth + 1))
    return make_popped(s, ATTR_array, base)
