# The names of values, blocks and aliases, and their scopes.

cdef inline u32 parse_name(State* s) noexcept nogil:
    """The index of the `Name` for the sigil and suffix at the cursor. Most are short and known."""
    start = s.p
    # As with phrases, the size is a guess that only a name which was seen before can confirm.
    cdef u32 size = 1 + size_before(where_within(start + 1, 0, c',') | where_is(start + 1, c':'))
    if likely(size <= 8 and start[size] != c'$'):
        index = probe(s, &s.name_index, short_key(start, size)).value
        if likely(index):
            advance(s, start + size)
            return index
    return parse_any_name(s)


cdef inline u64 short_key(Text start, u32 size) noexcept nogil:
    return load64(start) << (64 - 8 * size)


cdef u32 parse_any_name(State* s) noexcept nogil:
    cdef u64 key
    start = s.p
    end = suffix_end(s)
    if end - start <= 8:
        key = short_key(start, end - start)
    else:
        key = make_token(s, ATTR_string, start, end - start)  # Too small to be a short name's.
    advance(s, end)
    return name_under(s, key)


cdef inline u32 name_under(State* s, u64 key) noexcept nogil:
    index = map_slot(s, &s.name_index, key)
    if not index[0]:
        index[0] = add_name(s)
    return index[0]


cdef u32 name_spelled(State* s, Id string) noexcept nogil:
    """The `Name` that the text would mean by a string."""
    size = size_of(s, string)
    return name_under(s, short_key(data_of(s, string), size) if 0 < size <= 8 else string)


cdef inline Use* use_at(State* s, u32 index) noexcept nogil:
    return <Use*>s.uses.data + index


cdef inline Use* parse_value_name(State* s) noexcept nogil:
    if s.p[0] != c'%':
        expected(s, "expected SSA operand")
    position = offset_of(s, s.p)
    name = parse_name(s)
    use = <Use*>extend(s, &s.uses, 1, sizeof(Use))
    use[0] = Use(name, 0, position, 0)
    return use


cdef inline void parse_use(State* s) noexcept nogil:
    use = parse_value_name(s)
    if unlikely(s.p[0] == c'#') and CHARACTERS[s.p[1]] & DIGIT:
        s.p += 1
        use.index = min(parse_size(s), 0xFFFFFFFFLL)


cdef inline void parse_uses(State* s) noexcept nogil:
    """None or more. A comma that no value follows is left for what comes next."""
    if s.p[0] == c'%':
        parse_use(s)
        while s.p[0] == c',' and skip_blanks(s, s.p + 1)[0] == c'%':
            advance(s, s.p + 1)
            parse_use(s)


cdef void report_undeclared(State* s, Name* name) noexcept nogil:
    while name.waiting:
        forward = <ForwardUse*>s.forward_uses.data + name.waiting - 1
        record(s, NAME_ERROR, forward.use.position, "use of undeclared SSA value name '{token}'",
               0, 0)
        name.waiting = forward.next


cdef u32 parse_block_name(State* s) noexcept nogil:
    start = s.p
    if start[0] != c'^':
        expected(s, "expected block name")
    index = parse_name(s)
    block = name_at(s, index).target
    if not block or block_at(s, block).region != s.region:
        append_pair(s, &s.scope, index | BLOCK_NAME, block)
        block = add_block(s, offset_of(s, start))
        name_at(s, index).target = block
    return block


cdef void close_scope(State* s, u32 base) noexcept nogil:
    """Forget the names of a region."""
    while s.scope.size > base:
        s.scope.size -= 1
        entry = <Pair*>s.scope.data + s.scope.size
        name = name_at(s, entry.key & ~BLOCK_NAME)
        if entry.key & BLOCK_NAME and not block_at(s, name.target).defined:
            record(s, NAME_ERROR, block_at(s, name.target).position,
                   "reference to an undefined block '{token}'", 0, 0)
        name.target = entry.value
