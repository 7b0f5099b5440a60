# Strings in rules. They count bytes.

cdef inline bint holds_string(State* s, Cell x) noexcept nogil:
    return kind_in(s, x) == ATTR_string


cdef Cell substring(State* s, Id text, u32 start, u32 end) noexcept nogil:
    if not spend(s, (end - start) // 8):
        return cell(CELL_NONE, 0)
    room = begin_node(s, ATTR_string, 0, end - start)
    memcpy(room, data_of(s, text) + start, end - start)
    return cell(CELL_NODE, finish_node(s))


cdef inline Cell text_of(State* s, Id name) noexcept nogil:
    return substring(s, name, 0, size_of(s, name))


cdef Cell concatenated(State* s, Id left, Id right) noexcept nogil:
    cdef u64 size = <u64>size_of(s, left) + size_of(s, right)
    if not has_room(s, size):
        return cell(CELL_NONE, 0)
    room = <Text>begin_node(s, ATTR_string, 0, size)
    memcpy(room, data_of(s, left), size_of(s, left))
    memcpy(room + size_of(s, left), data_of(s, right), size_of(s, right))
    return cell(CELL_NODE, finish_node(s))


cdef i64 place_in_string(State* s, Id text, Id part) noexcept nogil:
    cdef i64 i
    cdef i64 size = size_of(s, part)
    for i in range(size_of(s, text) - size + 1):
        if not spend(s, 1 + size // 64) or not memcmp(data_of(s, text) + i, data_of(s, part), size):
            return i
    return -1
