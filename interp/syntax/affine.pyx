# Affine expressions of values, as in the subscripts of a load.

# The parser numbers dimensions and symbols by their first mention, and knows each value once.
cdef struct Subscripts:
    u32 values  # Where the dimensions, and then the symbols, start in `Syntax.items`.
    u32 dimension_count
    u32 mentioned[2]  # How many dimensions and symbols have been.
    bint is_in_order


cdef void read_affine(State* s, Frame* frame, const u32* pc) noexcept nogil:
    start = s.uses.size
    set_slot(s, frame, pc[1], parse_affine_of_values(s, pc[3]))
    fill_slot(s, frame, pc[2], start, s.uses.size)


cdef void write_subscript(
    State* s, Vector* out, bint is_symbol, u32 position, void* context
) noexcept nogil:
    subscripts = <Subscripts*>context
    subscripts.is_in_order &= position <= subscripts.mentioned[is_symbol]
    subscripts.mentioned[is_symbol] = max(subscripts.mentioned[is_symbol], position + 1)
    if is_symbol:
        put_text(s, "symbol(")
        position += subscripts.dimension_count
    write_value_name(s, s.syntax.items.data[subscripts.values + position], True)
    if is_symbol:
        put(s, c')')


cdef bint write_affine(State* s, Printing* run, Id map_, u32 slot) noexcept nogil:
    cdef Subscripts subscripts
    if kind_of(s, map_) != ATTR_affine_map:
        return False
    operands = cursor_at(s, run, slot)
    cdef u64 count = <u64>dimension_count(s, map_) + symbol_count(s, map_)
    if count > operands.end - operands.next or has_repeats(s, operands.next, count):
        return False
    subscripts.values, subscripts.dimension_count = operands.next, dimension_count(s, map_)
    subscripts.mentioned[0] = subscripts.mentioned[1] = 0
    subscripts.is_in_order = True
    operands.next += count
    start = begin_word(s, run)
    print_affine_results(s, &s.syntax.out, map_, write_subscript, &subscripts)
    end_word(s, run, start)
    return subscripts.is_in_order and subscripts.mentioned[0] + subscripts.mentioned[1] == count


cdef bint has_repeats(State* s, u32 start, u32 count) noexcept nogil:
    cdef bint found = False
    values = s.syntax.items.data + start
    for i in range(count):
        found |= name_of_value(s, values[i]).is_marked
        name_of_value(s, values[i]).is_marked = True
    for i in range(count):
        name_of_value(s, values[i]).is_marked = False
    return found
