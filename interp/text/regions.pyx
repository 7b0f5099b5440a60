# Regions and blocks.

cdef u32 parse_region(State* s, Frame* frame, u32 form) noexcept nogil:
    """In custom syntax, the frame's pending arguments become those of the entry block."""
    cdef Outside outside
    scope = s.scope.size
    start = s.p
    if not accept(s, c'{'):
        expected(s, "expected '{{' to begin a region")
    region = enter_region(s, frame.op, &outside)
    if s.arguments.size > frame.arguments:
        if s.p[0] == c'^':
            fail_at(s, s.p, "invalid block name in region with named arguments")
        begin_block(s, offset_of(s, start))
        define_arguments(s, frame.arguments)
    elif s.p[0] != c'^' and s.p[0] != c'}':
        begin_block(s, offset_of(s, start))
    while s.p[0] != c'}':
        if s.p[0] == c'^':
            parse_label(s)
        elif s.p >= s.end:
            unclosed_region(s, start)
        else:
            parse_operation(s)
    if form != REGION_explicit:
        complete_region(s, frame, start, form == REGION_inline)
    advance(s, s.p + 1)
    close_scope(s, scope)
    leave_region(s, &outside)
    return region


cdef u32 parse_wrapped_operation(State* s, Frame* frame) noexcept nogil:
    """A region without braces: one generic operation, whose results the terminator takes."""
    cdef Outside outside
    start = s.p
    if start[0] != c'"':
        expected(s, "expected operation name in quotes")
    region = enter_region(s, frame.op, &outside)
    begin_block(s, offset_of(s, start))
    parse_operation(s)
    complete_region(s, frame, start, True)
    leave_region(s, &outside)
    return region


cdef void unclosed_region(State* s, Text start) noexcept nogil:
    finding = record(s, SYNTAX_ERROR, offset_of(s, s.token_end),
                     "expected '}}' to end the region, but found the end of the input", 0, 0)
    add_note(finding, offset_of(s, start), "the region starts here")
    unwind(s.escape)


cdef void parse_label(State* s) noexcept nogil:
    check_signals_if_due(s)
    start = s.p
    block = parse_block_name(s)
    if block_at(s, block).defined:
        fail_at(s, start, "redefinition of block '{token}'")
    enter_block(s, block, offset_of(s, start))
    base = s.arguments.size
    cdef bint going = s.p[0] == c'(' and opens(s, c'(', c')')
    while going:
        index = parse_argument_name(s)
        expect(s, c':')
        parse_argument_type(s, index)
        location = parse_trailing_location(s)
        argument_at(s, index).location = location
        going = more(s, c')')
    if not accept(s, c':'):
        expected(s, "expected ':' after block name")
    define_arguments(s, base)


cdef inline Argument* argument_at(State* s, u32 index) noexcept nogil:
    return <Argument*>s.arguments.data + index


cdef u32 parse_argument_name(State* s) noexcept nogil:
    if s.p[0] != c'%':
        expected(s, "expected SSA operand")
    argument = <Argument*>append_zeros(s, &s.arguments, sizeof(Argument))
    argument.position = offset_of(s, s.p)
    argument.name = parse_name(s)
    return s.arguments.size - 1


cdef Id parse_argument_type(State* s, u32 index) noexcept nogil:
    start = offset_of(s, s.p)
    type_ = parse_type(s)
    argument_at(s, index).spelled = Spelled(type_, start, spelled_size(s, start))
    return type_


cdef void define_arguments(State* s, u32 base) noexcept nogil:
    for i in range(base, s.arguments.size):
        argument = argument_at(s, i)
        value = add_argument(s, argument.spelled.type, argument.position, argument.location)
        define(s, argument.name, value, 1, &argument.spelled)
    s.arguments.size = base


cdef void complete_region(State* s, Frame* frame, Text start, bint is_inline) noexcept nogil:
    """Add the block and the terminator that custom syntax may leave out."""
    definition = definition_at(s, frame.definition)
    terminator = definition.implicit_terminator
    if not region_at(s, s.region).block_count:
        if frame.needs_body:
            fail_at(s, start, "expected non-empty function body")
        if not terminator and not definition.flags & (SINGLE_BLOCK | SYMBOL_TABLE):
            return
        begin_block(s, offset_of(s, start))
    last = block_at(s, s.block).last_op
    if terminator and not (last and flags_of(s, last) & TERMINATOR):
        is_inline &= last == block_at(s, s.block).first_op
        add_terminator(s, described(s, terminator), last if is_inline else 0, s.p)


cdef void add_terminator(State* s, u32 definition, u32 source, Text place) noexcept nogil:
    """Its operands are the results of the source, if there is one."""
    cdef u32 operands = s.operands.size
    cdef Frame frame
    op = begin_operation(s, &frame, definition, offset_of(s, place))
    if not definition_at(s, definition).flags & DEFINED:
        report_if_unknown(s, definition, offset_of(s, place))
    if definition_at(s, definition).flags & HAS_REGION:
        region = add_region(s, op)
        add_empty_block(s, region, place)
        attach_region(s, &frame, region)
    for i in range(op_at(s, source).result_count if source else 0):
        append(s, &s.operands, op_at(s, source).results + i)
    finish_operation(s, &frame, operands, s.types.size, 0)


cdef void add_empty_block(State* s, u32 region, Text place) noexcept nogil:
    outer_region = s.region
    outer_block = s.block
    s.region = region
    begin_block(s, offset_of(s, place))
    s.region = outer_region
    s.block = outer_block
