# The top level of a file: the implicit module, aliases and resource sections.

cdef void start_request(State* s) noexcept nogil:
    """Fill the places that stand for "none", and open the implicit module."""
    append_zeros(s, &s.names, sizeof(Name))
    append_zeros(s, &s.values, sizeof(Value))
    append_zeros(s, &s.blocks, sizeof(Block))
    append_zeros(s, &s.regions, sizeof(Region))
    memset(extend(s, &s.links, sizeof(Links) // 4, 4), 0, sizeof(Links))
    # A type's program may look at operation 0 before the parser has finished it.
    memset(reserve(s, &s.ops, 1, sizeof(Op)), 0, sizeof(Op))
    reserve(s, &s.operands, 1, 4)
    reserve(s, &s.items, 1, 4)
    reserve(s, &s.uses, 1, sizeof(Use))
    reserve(s, &s.types, 1, sizeof(Spelled))
    reserve(s, &s.attributes, 1, sizeof(Pair))
    reserve(s, &s.pairs, 1, sizeof(Pair))
    reserve(s, &s.elements, 1, 1)
    if not s.name_index.capacity:
        grow_map(s, &s.name_index)
    start_phrases(s)
    s.open_end = NULL
    s.next_signal_check = s.text + SIGNAL_CHECK_BYTES
    s.steps = MAX_SEARCH_STEPS


cdef void parse_file(State* s) noexcept nogil:
    cdef Frame frame
    begin_operation(s, &frame, look_up(s, OPERATION_NAME, b"builtin.module", 14), s.p)
    s.region = add_region(s, 0)
    enter_block(s, add_block(s, s.p), s.p)
    s.default_dialect = definition_at(s, frame.definition).default_dialect
    while s.p < s.end:
        if s.p[0] == c'#' or s.p[0] == c'!':
            parse_alias_definition(s)
        elif has_prefix(s.p, "{-#"):
            parse_section(s)
        else:
            parse_operation(s)
    close_scope(s, 0)
    region_at(s, s.region).end = s.ops.size
    push(s, s.region)
    frame.region_count = 1
    finish_operation(s, &frame, s.operands.size, s.types.size, 0)
    check_waiting_names(s)


cdef void parse_lone_attribute(State* s) noexcept nogil:
    """One type or attribute, after the definitions of any aliases that it uses."""
    while (s.p[0] == c'#' or s.p[0] == c'!') and skip_blanks(s, suffix_end(s))[0] == c'=':
        parse_alias_definition(s)
    s.parsed = parse_attribute(s)
    if s.p < s.end:
        expected(s, "expected the end of the type or attribute")


cdef void parse_alias_definition(State* s) noexcept nogil:
    check_signals_if_due(s)
    start = s.p
    if memchr(start, c'.', suffix_end(s) - start):
        fail_at(s, start, "names with a '.' are reserved for dialect-defined names")
    index = parse_name(s)
    if name_at(s, index).target:
        if start[0] == c'!':
            fail_at(s, start, "redefinition of type alias id '{name}'")
        fail_at(s, start, "redefinition of attribute alias id '{name}'")
    if not accept(s, c'='):
        expected(s, "expected '=' in alias definition")
    value = parse_type(s) if start[0] == c'!' else parse_attribute(s)
    name_at(s, index).target = value
    append_pair(s, &s.aliases, offset_of(s, start), value)


cdef void check_waiting_names(State* s) noexcept nogil:
    for i in range(1, s.names.size):
        name = name_at(s, i)
        if name.waiting:
            report_undeclared(s, name)
        if name.first_deferred:
            check_deferred_location(s, name)


cdef void parse_section(State* s) noexcept nogil:
    cdef bint of_dialects
    start = s.p + 3
    advance(s, start)
    while not has_prefix(s.p, "#-}"):
        of_dialects = accept_word(s, "dialect_resources")
        if not of_dialects and not accept_word(s, "external_resources"):
            fail_at(s, s.p, "unknown key {found} in file metadata dictionary")
        expect(s, c':')
        going = opens(s, c'{', c'}')
        while going:
            parse_resource_group(s, of_dialects)
            going = more(s, c'}')
        if has_prefix(s.p, "#-}"):
            break
        expect(s, c',')
        if has_prefix(s.p, "#-}"):
            expected(s, "expected identifier key in file metadata dictionary")
    append_pair(s, &s.sections, offset_of(s, start), offset_of(s, s.p))
    advance(s, s.p + 3)


cdef void parse_resource_group(State* s, bint of_dialect) noexcept nogil:
    start = s.p
    cdef bint holds_blobs = of_dialect and equals(start, word_size(start), "builtin")
    parse_keyword_or_string(s, "expected identifier key for 'resource' entry")
    if of_dialect and not holds_blobs and not s.options & ALLOW_UNREGISTERED:
        fail_at(s, start, "unexpected 'resource' section for dialect '{token}'")
    expect(s, c':')
    going = opens(s, c'{', c'}')
    while going:
        parse_keyword_or_string(s, "expected identifier key for 'resource' entry")
        expect(s, c':')
        if holds_blobs:
            skip_blob(s)
        elif s.p[0] == c'"':
            advance(s, string_end(s, s.p) + 1)
        elif not accept_word(s, "true") and not accept_word(s, "false"):
            expected(s, "expected a string or a boolean as the resource")
        going = more(s, c'}')


cdef void skip_blob(State* s) noexcept nogil:
    """Hex digits, of which the first four bytes are the alignment."""
    cdef u32 alignment
    if s.p[0] != c'"':
        expected(s, "expected hex string blob")
    end = hex_end(s)
    if skip_class(s.p + 3, HEX_DIGIT) != end or end - s.p < 11:
        fail_at(s, s.p, "expected hex string blob, with its alignment in the first 4 bytes")
    decode_hex(s, s.p + 3, 4, <Text>&alignment)
    if alignment & (alignment - 1):
        fail_at(s, s.p, "expected the alignment of a blob to be a power of 2")
    advance(s, end + 1)
