# The top level of a file: the implicit module, aliases and resource sections.

cdef void start_text(State* s) noexcept nogil:
    """The aliases that the caller has added may be used in it."""
    reserve(s, &s.uses, 1, sizeof(Use))
    reserve(s, &s.types, 1, sizeof(Spelled))
    reserve(s, &s.elements, 1, 1)
    if not s.name_index.capacity:
        grow_map(s, &s.name_index)
    for i in range(s.aliases.size):
        alias = (<Pair*>s.aliases.data)[i]
        index = name_spelled(s, alias.key)
        name_at(s, index).target = alias.value
    start_phrases(s)
    s.open_end = NULL
    s.next_signal_check = s.text + SIGNAL_CHECK_BYTES
    s.token_end = s.text
    s.p = skip_blanks(s, s.text + (3 if has_prefix(s.text, b"\xef\xbb\xbf") else 0))


cdef void parse_file(State* s) noexcept nogil:
    cdef Frame frame
    begin_module(s, &frame, offset_of(s, s.p))
    s.default_dialect = definition_at(s, frame.definition).default_dialect
    while s.p < s.end:
        if s.p[0] == c'#' or s.p[0] == c'!':
            parse_alias_definition(s)
        elif has_prefix(s.p, "{-#"):
            parse_section(s)
        else:
            parse_operation(s)
    close_scope(s, 0)
    finish_module(s, &frame)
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
    name = make_token(s, ATTR_string, start, s.token_end - start)
    if name_at(s, index).target:
        if start[0] == c'!':
            fail_at(s, start, "redefinition of type alias id '{name}'")
        fail_at(s, start, "redefinition of attribute alias id '{name}'")
    if not accept(s, c'='):
        expected(s, "expected '=' in alias definition")
    value = parse_type(s) if start[0] == c'!' else parse_attribute(s)
    name_at(s, index).target = value
    add_alias(s, name, value)


cdef void check_waiting_names(State* s) noexcept nogil:
    for i in range(1, s.names.size):
        name = name_at(s, i)
        if name.waiting:
            report_undeclared(s, name)
        if name.first_deferred:
            check_deferred_location(s, name)


cdef void parse_section(State* s) noexcept nogil:
    cdef bint of_dialects
    advance(s, s.p + 3)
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
    advance(s, s.p + 3)


cdef void parse_resource_group(State* s, bint of_dialect) noexcept nogil:
    start = s.p
    cdef bint holds_blobs = of_dialect and equals(start, word_size(start), "builtin")
    group = parse_keyword_or_string(s, "expected identifier key for 'resource' entry")
    if of_dialect and not holds_blobs and not s.options & ALLOW_UNREGISTERED:
        fail_at(s, start, "unexpected 'resource' section for dialect '{token}'")
    expect(s, c':')
    going = opens(s, c'{', c'}')
    while going:
        key = parse_keyword_or_string(s, "expected identifier key for 'resource' entry")
        expect(s, c':')
        parse_resource(s, add_resource(s, of_dialect, group, key), holds_blobs)
        going = more(s, c'}')


cdef void parse_resource(State* s, Resource* resource, bint is_blob) noexcept nogil:
    start = s.p
    if is_blob:
        skip_blob(s)
        resource.blob = start + 3
        resource.blob_size = (s.token_end - start - 4) // 2
        resource.is_hex = True
    elif start[0] == c'"':
        resource.value = parse_quoted(s, ATTR_string)
    elif accept_word(s, "true") or accept_word(s, "false"):
        resource.value = make_integer(s, s.i1, start[0] == c't')
    else:
        expected(s, "expected a string or a boolean as the resource")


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
