# The instructions of a format that write text. Tokens are spaced as ODS spaces them, except that
# two words never touch.

from libc.string cimport memmove


cdef bint run_writing(State* s, Printing* run, const u32* pc) noexcept nogil:
    cdef u32 opcode = pc[0]
    cdef u32 pool = run.code.constants
    if opcode == DO_write_token:
        write_token(s, run, constant_at(s, pool, pc[1]))
    elif opcode == DO_write_spacing:
        write_spacing(s, run, pc[1])
    elif opcode == DO_write_dictionary:
        if pc[4] and has_seen(s, SEEN_NEWER) and not write_newer_properties(s, run, pc[2], pc[3]):
            return False
        write_dictionary(s, run, pc[1], pc[2])
    elif opcode == DO_write_operands:
        return write_list(s, run, pc[1], pc[2], START_operand, 0)
    elif opcode == DO_write_types:
        return write_list(s, run, pc[1], pc[2], START_type, pc[3])
    elif opcode == DO_write_successors:
        return write_list(s, run, pc[1], pc[2], START_successor, 0)
    elif opcode == DO_write_regions:
        if pc[4] and not may_shadow(s, run, cursor_at(s, run, pc[1]), cursor_at(s, run, pc[4])):
            return False
        return write_list(s, run, pc[1], pc[2], START_brace, pc[3])
    elif opcode == DO_write_function_type:
        write_function_type(s, run, pc[1], pc[2])
    elif opcode == DO_write_value:
        return write_value(s, run, pc)
    elif opcode == DO_write_dimensions:
        return write_dimensions(s, run, pc[1], pc[2])
    elif opcode == DO_write_argument:
        order = pop(s) if pc[2] else 0
        return write_argument(s, run, cursor_at(s, run, pc[1]), pop(s), order)
    elif opcode == DO_write_location:
        if run.now.named:
            write_argument_location(s, run.now.argument)
    elif opcode == DO_write_affine:
        return write_affine(s, run, pc)
    elif opcode == DO_write_self_type:
        type_ = pop(s)
        run.self_type = type_ if type_ != simple(s, TYPE_none) else 0
        if pc[1] and run.self_type and run.body == STRIPPED_BODY:
            return False
        return not pc[1] or is_type(s, type_)
    else:
        return call_printer(s, run, constant_at(s, pool, pc[1]), constant_at(s, pool, pc[2]))
    return True


cdef inline bint ends_in_word(State* s, u32 position) noexcept nogil:
    return position and CHARACTERS[text_at(s, position - 1)[0]] & WORD


cdef inline u32 begin_word(State* s, Printing* run) noexcept nogil:
    """Anything but a token is a word. Returns where it starts."""
    if run.now.wants_space:
        put(s, c' ')
    return s.syntax.out.size


cdef inline void end_word(State* s, Printing* run, u32 start) noexcept nogil:
    if unlikely(not run.now.wants_space) and not run.now.may_touch and s.syntax.out.size > start:
        if ends_in_word(s, start) and CHARACTERS[text_at(s, start)[0]] & SUFFIX:
            insert_character(s, start, c' ')
    run.now.wants_space = True
    run.now.after_punctuation = run.now.may_touch = False


cdef void insert_character(State* s, u32 position, u8 character) noexcept nogil:
    cdef u32 index = s.syntax.foresights.size
    put(s, c' ')
    memmove(text_at(s, position + 1), text_at(s, position), s.syntax.out.size - 1 - position)
    text_at(s, position)[0] = character
    s.syntax.name_end += s.syntax.name_end > position
    while index and foresight_at(s, index - 1).position > position:
        index -= 1
        foresight_at(s, index).position += 1


cdef inline void write_token(State* s, Printing* run, Id token) noexcept nogil:
    cdef u8 first = data_of(s, token)[0]
    cdef bint opens_ = first == c'<' or first == c'(' or first == c'{' or first == c'['
    cdef bint hugs = (
        first == c'>' or first == c')' or first == c'}' or first == c']' or first == c','
        or (opens_ and not run.now.after_punctuation)
    )
    if (
        (run.now.wants_space and not hugs)
        or (CHARACTERS[first] & SUFFIX and ends_in_word(s, s.syntax.out.size))
        or (first == c'<' and s.syntax.name_end == s.syntax.out.size and s.syntax.name_end)
    ):
        put(s, c' ')
    put_data(s, token)
    run.now.wants_space = not opens_
    run.now.after_punctuation = not CHARACTERS[first] & WORD_START
    run.now.may_touch = False


cdef void write_spacing(State* s, Printing* run, u32 spacing) noexcept nogil:
    """A directive is spaced like one word."""
    run.now.may_touch |= spacing == SPACING_times
    if spacing == SPACING_times:
        put(s, c'x')
    elif spacing == SPACING_space:
        put(s, c' ')
    elif spacing == SPACING_line:
        put(s, c'\n')
        put_repeated(s, c' ', run.indent)
    if spacing != SPACING_none:
        run.now.after_punctuation = spacing != SPACING_after_directive
    if spacing != SPACING_before_directive:
        run.now.wants_space = spacing == SPACING_after_directive


cdef bint write_list(
    State* s, Printing* run, u32 slot, u32 arity, u32 sort, u32 form
) noexcept nogil:
    """Values, types, blocks or regions. For types, `form` says that the values give their count."""
    cdef u32 start = s.syntax.out.size
    cursor = cursor_at(s, run, slot)
    cdef u32 count = cursor.end - cursor.next
    if arity != ARITY_variadic:
        count = 1 if arity == ARITY_single else min(count, 1u)
    if count and not (sort == START_brace and form == REGION_absent):
        start = begin_word(s, run)
    for i in range(count):
        if i:
            put_text(s, ", ")
        if cursor_at(s, run, slot).next == cursor_at(s, run, slot).end:
            return False
        item = take(s, run, slot)
        if sort == START_operand:
            write_value_name(s, item, True)
        elif sort == START_successor:
            write_block_name(s, item)
        elif not (write_type(s, item) if sort == START_type else leave_gap(s, run, item, form)):
            return False
    end_word(s, run, start)
    if arity != ARITY_single and not count:
        forbid(s, sort, False)
    elif arity == ARITY_variadic and not (sort == START_type and form):
        forbid(s, sort, True)
    return True


cdef inline bint write_type(State* s, Id type_) noexcept nogil:
    write_attribute(s, type_)
    note_end(s, type_)
    return is_type(s, type_)


cdef inline void note_end(State* s, Id node) noexcept nogil:
    cdef u32 kind = kind_of(s, node)
    if ends_in_word(s, s.syntax.out.size) and (
        kind >= FIRST_DIALECT_KIND or kind == TYPE_opaque or kind == ATTR_opaque
        or has_alias(s, node)
    ):
        s.syntax.name_end = s.syntax.out.size


cdef void write_function_type(State* s, Printing* run, u32 inputs, u32 results) noexcept nogil:
    begin_word(s, run)
    put(s, c'(')
    write_all_types(s, run, inputs)
    put_text(s, ") -> ")
    cursor = cursor_at(s, run, results)
    cdef bint is_lone = (
        cursor.end - cursor.next == 1 and may_follow_arrow(s, s.syntax.items.data[cursor.next])
    )
    if not is_lone:
        put(s, c'(')
    write_all_types(s, run, results)
    if not is_lone:
        put(s, c')')
    end_word(s, run, s.syntax.out.size)


cdef void write_all_types(State* s, Printing* run, u32 slot) noexcept nogil:
    for i in range(cursor_at(s, run, slot).end - cursor_at(s, run, slot).next):
        if i:
            put_text(s, ", ")
        write_type(s, take(s, run, slot))


cdef bint write_value(State* s, Printing* run, const u32* pc) noexcept nogil:
    cdef u32 style = pc[2]
    cdef Id detail = constant_at(s, run.code.constants, pc[3])
    if style == STYLE_untyped or style == STYLE_wrapping:
        detail = pop(s)
    value = take(s, run, pc[1])
    if not value or style == STYLE_unit:
        return value == simple(s, ATTR_unit)
    if style == STYLE_verbatim:
        return write_verbatim(s, run, value)
    start = begin_word(s, run)
    if style == STYLE_flags or style == STYLE_quoted_flags or style == STYLE_string_flags:
        if not write_flags(s, value, detail, constant_at(s, run.code.constants, pc[4])):
            return False
        size = s.syntax.out.size - start
        if style == STYLE_string_flags or not (
            style == STYLE_flags or is_bare(text_at(s, start), size)
        ):
            insert_character(s, start, c'"')
            put(s, c'"')
    elif not write_styled(s, run, value, style, detail):
        return False
    end_word(s, run, start)
    return True


cdef bint write_styled(State* s, Printing* run, Id value, u32 style, Id detail) noexcept nogil:
    cdef u32 kind = kind_of(s, value)
    cdef bint has_type = count_of(s, value) and child_of(s, value, 0) == detail
    if style == STYLE_string or style == STYLE_keyword or style == STYLE_symbol:
        if style == STYLE_symbol:
            put(s, c'@')
        if style == STYLE_string:
            put_quoted(s, value)
        else:
            put_name(s, value)
        return is_plain_string(s, value)
    elif style == STYLE_enum or style == STYLE_quoted_enum:
        for i in range(count_of(s, detail) // 2):
            if child_of(s, detail, 2 * i + 1) == value:
                style = STYLE_keyword if style == STYLE_enum else STYLE_string
                return write_styled(s, run, child_of(s, detail, 2 * i), style, 0)
        return False
    elif style == STYLE_bare_map:
        if kind == ATTR_affine_map:
            print_affine(s, &s.syntax.out, value)
        return kind == ATTR_affine_map
    elif style == STYLE_constant_map:
        return write_constant_map(s, value)
    elif style == STYLE_dense_array:
        if kind == ATTR_dense_array and has_type:
            put(s, c'[')
            write_numbers(s, value)
            put(s, c']')
        return kind == ATTR_dense_array and has_type
    elif style == STYLE_wrapping:
        if kind == ATTR_integer:
            put_signed(s, number_in(s, value, 0))
        return kind == ATTR_integer and has_type and size_of(s, value) == 8
    elif style == STYLE_dictionary:
        write_out(s, value)
        return kind == ATTR_dictionary
    elif (style == STYLE_number and is_numeric(s, value)) or (style == STYLE_untyped and (
        is_numeric(s, value) or kind == ATTR_string or is_elements_kind(kind)
    )):
        write_untyped(s, value)
        return has_type
    elif style == STYLE_untyped and kind == ATTR_unit:
        return False
    elif style == STYLE_stripped and kind == detail and not has_alias(s, value):
        if write_stripped(s, value):
            return True
    elif style == STYLE_unqualified:
        if write_unqualified(s, value, definition_at(s, run.definition).name):
            note_end(s, value)
            return True
    return write_in_full(s, value, style)


cdef bint write_in_full(State* s, Id value, u32 style) noexcept nogil:
    cdef u32 kind = kind_of(s, value)
    write_attribute(s, value)
    note_end(s, value)
    if is_type(s, value):
        return True
    if not has_alias(s, value) and (
        (kind >= FIRST_DIALECT_KIND and not s.syntax.took_type)
        or ((kind == ATTR_string or kind == ATTR_opaque) and not count_of(s, value))
    ):
        forbid(s, c':', False)  # The parser would read on, for its type.
    if style == STYLE_stripped:
        return kind >= FIRST_DIALECT_KIND or kind == ATTR_opaque or has_alias(s, value)
    return style != STYLE_type and style != STYLE_unqualified


cdef bint write_flags(State* s, Id value, Id table, Id separator) noexcept nogil:
    """The keywords for several flags at once come first."""
    cdef u64 mask
    if kind_of(s, value) != ATTR_integer:
        return False
    cdef u64 bits = number_in(s, value, 0)
    cdef u64 rest = bits
    cdef u32 width = min(width_of(s, child_of(s, value, 0)), 64u)
    cdef u64 ones = ~0ULL >> (64 - width) if width else 0
    start = s.syntax.out.size
    for turn in range(2):
        for i in range(count_of(s, table) // 2):
            entry = child_of(s, table, 2 * i + 1)
            if child_of(s, entry, 0) != child_of(s, value, 0):
                return False
            mask = number_in(s, entry, 0) & ones
            if not mask and not bits:
                put_name(s, child_of(s, table, 2 * i))
                return entry == value
            if mask and rest & mask == mask and (turn or mask & (mask - 1)):
                if s.syntax.out.size > start:
                    put_data(s, separator)
                put_name(s, child_of(s, table, 2 * i))
                rest &= ~mask
    return bits and not rest & ones and (width < 64 or size_of(s, value) <= 16)


cdef bint write_verbatim(State* s, Printing* run, Id value) noexcept nogil:
    cdef u32 size = size_of(s, value)
    if not is_plain_string(s, value):
        return False
    if size and data_of(s, value)[0] == c'<':
        run.now.wants_space = False
    start = begin_word(s, run) if size else s.syntax.out.size
    put_data(s, value)
    check_limit(s)
    end = s.syntax.out.size
    memset(extend(s, &s.syntax.out, PADDING, 1), 0, PADDING)
    text_at(s, end)[0] = c'>'
    cdef bint is_balanced = past_brackets(text_at(s, start), 1) == text_at(s, end + 1)
    s.syntax.out.size = end
    first = text_at(s, start)
    if run.body == STRIPPED_BODY and size and is_opening(first[0]):
        is_balanced &= past_brackets(first, 0) == first + size
    elif run.body == STRIPPED_BODY and size and first[0] == c'@':
        is_balanced &= is_bare(first + 1, size - 1)
    elif run.body != PRETTY_BODY and size and first[0] != c'<':
        is_balanced &= is_bare(first, size)
    note_raw_text(s, value)
    end_word(s, run, start)
    return is_balanced


cdef bint write_dimensions(State* s, Printing* run, u32 slot, bint is_trailing) noexcept nogil:
    cdef u32 count = cursor_at(s, run, slot).end - cursor_at(s, run, slot).next
    start = begin_word(s, run) if count else s.syntax.out.size
    for i in range(count):
        item = take(s, run, slot)
        if kind_of(s, item) != ATTR_integer or child_of(s, item, 0) != s.i64:
            return False
        if INT64_MIN < number_in(s, item, 0) < 0:
            return False
        put_stride(s, number_in(s, item, 0))
        if is_trailing or i + 1 < count:
            put(s, c'x')
    if count:
        end_word(s, run, start)
        run.now.wants_space, run.now.may_touch = not is_trailing, is_trailing
    if is_trailing or not count:
        forbid(s, START_number, False)
        forbid(s, c'?', False)
    return True
