# The text of affine expressions, maps and sets.

# Reads the dimension or symbol at the cursor, or returns 0 if none is there.
ctypedef Id (*ReadIdentifier)(State* s, void* context) noexcept nogil

cdef struct Identifiers:
    ReadIdentifier read
    void* context


cdef Id parse_affine_expression(State* s, Identifiers* names) noexcept nogil:
    result = parse_affine_product(s, names, False)
    while s.p[0] == c'+' or (s.p[0] == c'-' and s.p[1] != c'>'):
        sign = s.p[0]
        advance(s, s.p + 1)
        term = parse_affine_product(s, names, True)
        if sign == c'-':
            term = negated(s, term)
        result = checked_affine(s, ATTR_affine_add, result, term, 0)
    return result


cdef Id parse_affine_product(State* s, Identifiers* names, bint follows_operator) noexcept nogil:
    cdef u32 kind
    result = parse_affine_operand(s, names, follows_operator)
    while True:
        check_signals_if_due(s)
        position = offset_of(s, s.p)
        for kind in range(<u32>ATTR_affine_mul, <u32>ATTR_affine_ceildiv + 1):
            if accept_word(s, operator_name(kind)):
                break
        else:
            return result
        result = checked_affine(s, kind, result, parse_affine_operand(s, names, True), position)


cdef Id parse_affine_operand(State* s, Identifiers* names, bint follows_operator) noexcept nogil:
    cdef Id result
    first = s.p[0]
    if first == c'(' or (first == c'-' and s.p[1] != c'>'):
        descend(s)
        advance(s, s.p + 1)
        if first == c'-':
            result = negated(s, parse_affine_operand(s, names, True))
        else:
            result = parse_affine_expression(s, names)
            expect(s, c')')
        s.depth -= 1
        return result
    if CHARACTERS[first] & DIGIT:
        return parse_affine_constant(s)
    result = names.read(s, names.context)
    if not result:
        if follows_operator:
            fail_at(s, s.p, "missing right operand of binary operator")
        if first == c'+' or first == c'*':
            fail_at(s, s.p, "missing left operand of binary operator")
        fail_at(s, s.p, "expected affine expression")
    return result


cdef Id parse_affine_constant(State* s) noexcept nogil:
    cdef Number number
    scan_number(s, &number)
    if number.is_float:
        fail_at(s, number.start, "expected affine expression")
    if number.is_small:
        return make_constant(s, number.small)
    if read_magnitude(s, &number) > 63:
        fail_at(s, number.start, "constant too large for index")
    return make_constant(s, <i64>load64(s.limbs.data))


cdef Id parse_affine_results(State* s, Identifiers* names, u8 closer) noexcept nogil:
    """An array of expressions, up to the closing bracket."""
    base = s.stack.size
    cdef bint going = s.p[0] != closer
    while going:
        push(s, parse_affine_expression(s, names))
        going = accept(s, c',')
    return make_popped(s, ATTR_array, base)


cdef Id parse_affine_groups(State* s, Identifiers* names, u8 closer, Id keyword) noexcept nogil:
    """As in `0, max(a, b)`. The size of each group is left on the stack."""
    base = s.pairs.size
    cdef bint going = s.p[0] != closer
    cdef u32 count
    while going:
        count = 0
        if is_token(s, s.p, keyword):
            advance(s, s.p + size_of(s, keyword))
            expect(s, c'(')
            while not count or more(s, c')'):
                append_pair(s, &s.pairs, parse_affine_expression(s, names), 0)
                count += 1
        else:
            append_pair(s, &s.pairs, parse_affine_expression(s, names), 0)
        push(s, max(count, 1u))
        going = accept(s, c',')
    top = s.stack.size
    for i in range(base, s.pairs.size):
        push(s, (<Pair*>s.pairs.data)[i].key)
    s.pairs.size = base
    return make_popped(s, ATTR_array, top)


cdef Id parse_affine(State* s, u32 kind) noexcept nogil:
    """A map or a set, from its `<` on."""
    expect(s, c'<')
    result = parse_affine_body(s, kind)
    if kind == ATTR_integer_set:
        demand_token(s, c'>', "expected '>' in integer set")
    else:
        demand_token(s, c'>', "expected '>' in affine map")
    return result


cdef Id parse_affine_body(State* s, u32 kind) noexcept nogil:
    cdef Identifiers names = Identifiers(read_declared, NULL)
    cdef Id expressions, equalities = 0
    cdef bint is_set = kind == ATTR_integer_set
    s.affine_scope += 1
    dimensions = declare_identifiers(s, ATTR_affine_dim)
    cdef u32 symbols = declare_identifiers(s, ATTR_affine_symbol) if s.p[0] == c'[' else 0
    if is_set and has_prefix(s.p, "->"):
        fail_at(s, s.p, "expected IntegerSet, but got AffineMap")
    if not is_set and s.p[0] == c':':
        fail_at(s, s.p, "expected AffineMap, but got IntegerSet")
    if not accept_arrow(s):
        demand_token(s, c':', "expected '->' or ':'")
    if is_set:
        expressions = parse_constraints(s, &names, &equalities)
    else:
        demand_token(s, c'(', "expected '(' in affine map range")
        expressions = parse_affine_results(s, &names, c')')
        demand_token(s, c')', "expected ')' in affine map range")
    return make_affine(s, dimensions, symbols, expressions, equalities)


cdef inline void demand_token(State* s, u8 character, const char* missing) noexcept nogil:
    if not accept(s, character):
        fail_at(s, s.p, missing)


cdef Pair* identifier_entry(State* s, u64 key) noexcept nogil:
    """Its `value` is what an identifier means, or 0, in the map that is being read."""
    index = map_slot(s, &s.affine_names, key)
    if not index[0]:
        append_pair(s, &s.affine_meanings, 0, 0)
        index[0] = s.affine_meanings.size
    entry = <Pair*>s.affine_meanings.data + index[0] - 1
    if entry.key != s.affine_scope:
        entry[0] = Pair(s.affine_scope, 0)
    return entry


cdef Id new_identifier(State* s, u32 kind, u32 position) noexcept nogil:
    if position >= MAX_AFFINE_IDENTIFIERS:
        past_limit_of(s, "an affine map or set has more than the limit of {m} dimensions or "
                      "symbols", MAX_AFFINE_IDENTIFIERS)
    return make_leaf(s, kind, position)


cdef u32 declare_identifiers(State* s, u32 kind) noexcept nogil:
    cdef u32 count = 0
    cdef bint are_symbols = kind == ATTR_affine_symbol
    cdef u8 closer = c']' if are_symbols else c')'
    demand_token(s, c'[' if are_symbols else c'(', "expected '(' in dimensional identifier list")
    cdef bint going = s.p[0] != closer
    while going:
        start = s.p
        if not word_size(start):
            fail_at(s, start, "expected bare identifier")
        name = parse_keyword(s, "")
        entry = identifier_entry(s, name)
        if entry.value:
            fail_with(s, start, "redefinition of identifier '{text}'", name, 0)
        entry.value = new_identifier(s, kind, count)
        count += 1
        going = accept(s, c',')
    if are_symbols:
        demand_token(s, closer, "expected ']' in symbol list")
    else:
        demand_token(s, closer, "expected ')' in dimensional identifier list")
    return count


cdef Id read_declared(State* s, void* unused) noexcept nogil:
    start = s.p
    if not word_size(start):
        return 0
    name = parse_keyword(s, "")
    if is_string(s, name, "symbol"):
        fail_at(s, start, "'symbol(...)' needs SSA values, which an attribute lacks")
    result = identifier_entry(s, name).value
    if not result:
        fail_with(s, start, "use of undeclared identifier '{text}'", name, 0)
    return result


cdef Id parse_constraints(State* s, Identifiers* names, Id* equalities) noexcept nogil:
    """Each becomes an expression that is `>= 0` or `== 0`."""
    cdef const char* missing = (
        "expected '== affine-expr' or '>= affine-expr' at end of affine constraint"
    )
    base = s.pairs.size
    demand_token(s, c'(', "expected '(' in integer set constraint list")
    cdef bint going = s.p[0] != c')'
    if not going:
        append_pair(s, &s.pairs, make_constant(s, 0), True)
    while going:
        left = parse_affine_expression(s, names)
        relation = s.p[0]
        if not (accept(s, c'<') or accept(s, c'>') or accept(s, c'=')):
            fail_at(s, s.p, missing)
        demand_token(s, c'=', missing)
        right = parse_affine_expression(s, names)
        if relation == c'<':
            left, right = right, left
        difference = checked_affine(s, ATTR_affine_add, left, negated(s, right), 0)
        append_pair(s, &s.pairs, difference, relation == c'=')
        going = accept(s, c',')
    demand_token(s, c')', "expected ')' in integer set constraint list")
    top = s.stack.size
    for i in range(base, s.pairs.size):
        push(s, make_integer(s, s.i1, (<Pair*>s.pairs.data)[i].value))
    equalities[0] = make_popped(s, ATTR_array, top)
    for i in range(base, s.pairs.size):
        push(s, (<Pair*>s.pairs.data)[i].key)
    s.pairs.size = base
    return make_popped(s, ATTR_array, top)


cdef Id parse_affine_of_values(State* s, u8 closer, Id keyword) noexcept nogil:
    """The map of `%i + 1, symbol(%n)`, up to the closing bracket.

    Its operands are added to `uses`: each once, the dimensions and then the symbols. With a keyword
    the results come in groups.
    """
    cdef u32 first_use = s.uses.size
    cdef Identifiers names = Identifiers(read_value, &first_use)
    s.affine_scope += 1
    s.affine_symbols.size = 0
    if keyword:
        results = parse_affine_groups(s, &names, closer, keyword)
    else:
        results = parse_affine_results(s, &names, closer)
    dimensions = s.uses.size - first_use
    symbols = s.affine_symbols.size
    for i in range(symbols):
        (<Use*>extend(s, &s.uses, 1, sizeof(Use)))[0] = (<Use*>s.affine_symbols.data)[i]
    return make_affine(s, dimensions, symbols, results, 0)


cdef Id read_value(State* s, void* first_use) noexcept nogil:
    """As in MLIR, a value stays what it first was, a dimension or a symbol."""
    cdef bint is_symbol = accept_word(s, "symbol")
    if is_symbol:
        demand_token(s, c'(', "expected '(' at start of SSA symbol")
    elif s.p[0] != c'%':
        return 0
    parse_use(s)
    if is_symbol:
        demand_token(s, c')', "expected ')' at end of SSA symbol")
    cdef Use use = use_at(s, s.uses.size - 1)[0]
    entry = identifier_entry(s, joined(use.name, use.index))
    if not entry.value and not is_symbol:
        entry.value = new_identifier(s, ATTR_affine_dim, s.uses.size - 1 - (<u32*>first_use)[0])
        return entry.value
    s.uses.size -= 1
    if not entry.value:
        entry.value = new_identifier(s, ATTR_affine_symbol, s.affine_symbols.size)
        (<Use*>extend(s, &s.affine_symbols, 1, sizeof(Use)))[0] = use
    return entry.value
