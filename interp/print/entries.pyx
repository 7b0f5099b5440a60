# The attributes that a format does not name. Their slot holds keys and values in turn.

cdef void load_entries(State* s, Printing* run, u32 slot, u32 form, Id hidden) noexcept nogil:
    cdef Layout layout = layout_of(s, run.definition)
    only = layout.declared if form == DICTIONARY_properties else 0
    base = select_attributes(s, op_at(s, run.op), only, hidden, layout.defaults)
    cdef u32 start = s.syntax.items.size
    for i in range(2 * base, 2 * s.pairs.size):
        append(s, &s.syntax.items, s.pairs.data[i])
    s.pairs.size = base
    fill_cursor(s, run, slot, start)


cdef u32 take_entries(State* s, Printing* run, u32 slot) noexcept nogil:
    """Move them to `pairs`. Returns where they start."""
    base = s.pairs.size
    while cursor_at(s, run, slot).next < cursor_at(s, run, slot).end:
        key = take(s, run, slot)
        append_pair(s, &s.pairs, key, take(s, run, slot))
    return base


cdef bint remove_entries(State* s, Printing* run, u32 slot, Id dictionary) noexcept nogil:
    """Returns whether each of its entries was there, or is the operation's by default."""
    cdef u32 start = s.syntax.items.size
    cdef u32 found = 0
    base = take_entries(s, run, slot)
    for i in range(base, s.pairs.size):
        pair = (<Pair*>s.pairs.data)[i]
        if value_of_keyword(s, dictionary, pair.key) == pair.value:
            found += 1
        else:
            append(s, &s.syntax.items, pair.key)
            append(s, &s.syntax.items, pair.value)
    s.pairs.size = base
    fill_cursor(s, run, slot, start)
    defaults = layout_of(s, run.definition).defaults
    for i in range(count_of(s, defaults) // 2):
        pair = (<Pair*>children_of(s, defaults))[i]
        if value_of_keyword(s, dictionary, pair.key) == pair.value:
            found += (attribute_of(s, op_at(s, run.op), pair.key) or pair.value) == pair.value
    return found == count_of(s, dictionary) // 2


cdef bint match_default(State* s, Printing* run, const u32* pc, Id value) noexcept nogil:
    name = constant_at(s, run.code.constants, pc[3])
    given = attribute_of(s, op_at(s, run.op), name)
    if not given:
        return pc[4] or not value
    if given == value and pc[1]:
        cursor_at(s, run, pc[1]).is_default = True
    elif given == value and pc[2]:
        remove_entries(s, run, pc[2], make_two(s, ATTR_dictionary, name, value))
    return True


cdef inline void write_dictionary(State* s, Printing* run, u32 form, u32 slot) noexcept nogil:
    base = take_entries(s, run, slot)
    if form == DICTIONARY_entries:
        start = begin_word(s, run)
        write_entries(s, base)
        end_word(s, run, start)
        return
    run.now.after_punctuation = False
    if s.pairs.size == base:
        if form == DICTIONARY_keyword:
            lead = make_one(s, ATTR_array, make_string(s, "attributes"))
            foresee(s, make_one(s, ATTR_array, lead), 0, False, False)
        else:
            forbid(s, START_brace if form == DICTIONARY_plain else c'<', False)
        return
    put_either(s, form == DICTIONARY_keyword, " attributes ", " ")
    if form == DICTIONARY_properties:
        put(s, c'<')
    write_selected(s, base)
    if form == DICTIONARY_properties:
        put(s, c'>')
    run.now.wants_space = True
