# Affine expressions of values, as in the subscripts of a load.

# The parser numbers dimensions and symbols by their first mention, and knows each value once.
cdef struct Subscripts:
    u32 values  # Where the dimensions, and then the symbols, start in `Syntax.items`.
    u32 dimension_count
    u32 mentioned[2]  # How many dimensions and symbols have been.
    bint is_in_order


cdef void read_affine(State* s, Frame* frame, const u32* pc) noexcept nogil:
    cdef Id keyword = pop(s) if pc[4] else 0
    start, base = s.uses.size, s.stack.size
    set_slot(s, frame, pc[1], parse_affine_of_values(s, pc[3], keyword))
    fill_slot(s, frame, pc[2], start, s.uses.size)
    if keyword:
        s.elements.size = 0
        append_bytes(s, &s.elements, s.stack.data + base, 4 * <u64>(s.stack.size - base))
        type_ = make_tensor(s, s.i32, s.stack.size - base, DYNAMIC)
        s.stack.size = base
        set_slot(s, frame, pc[4], make_elements(s, type_, 0))


cdef Id constant_map(State* s, i64 value) noexcept nogil:
    return make_affine(s, 0, 0, make_one(s, ATTR_array, make_constant(s, value)), 0)


cdef bint write_constant_map(State* s, Id map_) noexcept nogil:
    if kind_of(s, map_) != ATTR_affine_map or count_of(s, expressions_of(s, map_)) != 1:
        return False
    result = child_of(s, expressions_of(s, map_), 0)
    if not is_affine_constant(s, result):
        return False
    put_signed(s, leaf_value(s, result))
    return map_ == constant_map(s, leaf_value(s, result))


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


cdef bint write_affine(State* s, Printing* run, const u32* pc) noexcept nogil:
    cdef Subscripts subscripts
    cdef AffinePrinter printer = AffinePrinter(&s.syntax.out, write_subscript, &subscripts)
    map_ = take(s, run, pc[1])
    if kind_of(s, map_) != ATTR_affine_map:
        return False
    operands = cursor_at(s, run, pc[2])
    cdef u64 count = <u64>dimension_count(s, map_) + symbol_count(s, map_)
    if count > operands.end - operands.next or has_repeats(s, operands.next, count):
        return False
    subscripts.values, subscripts.dimension_count = operands.next, dimension_count(s, map_)
    subscripts.mentioned[0] = subscripts.mentioned[1] = 0
    subscripts.is_in_order = True
    operands.next += count
    start = begin_word(s, run)
    if not pc[3]:
        print_affine_results(s, &s.syntax.out, map_, write_subscript, &subscripts)
    elif not write_affine_groups(s, &printer, expressions_of(s, map_), take(s, run, pc[3]),
                                 constant_at(s, run.code.constants, pc[4])):
        return False
    end_word(s, run, start)
    return subscripts.is_in_order and subscripts.mentioned[0] + subscripts.mentioned[1] == count


cdef bint write_affine_groups(
    State* s, AffinePrinter* printer, Id results, Id groups, Id keyword
) noexcept nogil:
    cdef u32 size, done = 0
    if kind_of(s, groups) != ATTR_dense_int_or_fp_elements:
        return False
    cdef u64 count = element_count(s, child_of(s, groups, 0))
    if child_of(s, groups, 0) != make_tensor(s, s.i32, count, DYNAMIC):
        return False
    for i in range(count):
        size = (<u32*>data_of(s, groups))[i % (size_of(s, groups) // 4)]  # A splat stores one.
        if not 0 < size <= count_of(s, results) - done:
            return False
        put_either(s, i, ", ", "")
        if size > 1:
            put_data(s, keyword)
            put(s, c'(')
        for j in range(size):
            put_either(s, j, ", ", "")
            print_expression(s, printer, child_of(s, results, done + j))
        put_either(s, size > 1, ")", "")
        done += size
    return done == count_of(s, results)


cdef bint has_repeats(State* s, u32 start, u32 count) noexcept nogil:
    cdef bint found = False
    values = s.syntax.items.data + start
    for i in range(count):
        found |= name_of_value(s, values[i]).is_marked
        name_of_value(s, values[i]).is_marked = True
    for i in range(count):
        name_of_value(s, values[i]).is_marked = False
    return found
