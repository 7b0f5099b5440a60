# Writing custom syntax by running a compiled format.
#
# The text reads back the same by construction. Each slot is filled from the operation, and all of
# it must be written or be what the parser would supply. Wherever the parser looks ahead to pick its
# way, the printer notes a foresight, and runs the parser's test there once the text is complete.

cdef struct Cursor:
    u32 start  # In `Syntax.items`. For a counter, `next` is the count.
    u32 next
    u32 end
    Id filler  # What every further item is, in an attribute that is absent.
    bint is_default  # The parser supplies its one item if that is not written.

cdef struct Foresight:
    u32 position
    Id leads  # Or else `start` says what is looked for.
    u32 start
    bint after_comma
    bint wanted

# What a failure undoes, besides the cursors.
cdef struct Progress:
    bint wants_space
    bint after_punctuation
    bint may_touch  # The next word belongs right after the one before.
    bint needs_body
    u32 named  # How many arguments of the next region have been written.
    u32 argument  # The latest of them.
    u32 sharing  # The latest region, if the next has its arguments.
    u32 taken

# On `Syntax.choices`, after a copy of the cursors.
cdef struct Choice:
    u32 label
    u32 out
    u32 mentions
    u32 foresights
    u32 gaps
    u32 items
    u32 stack
    Progress progress

cdef struct Printing:
    u32 definition
    u32 op
    Id node
    Code code
    u32 cursors
    u32 choices
    u32 indent
    Body body
    bint shows_defaults
    Id self_type
    Progress now
    # The list that is being shared out among groups.
    u32 role
    u32 place
    u32 count
    u32 share  # The size of a group of open size, unless `sizes` has it.
    u32 group
    Id sizes


cdef inline Cursor* cursor_at(State* s, Printing* run, u32 slot) noexcept nogil:
    return <Cursor*>s.syntax.cursors.data + run.cursors + slot


cdef inline Foresight* foresight_at(State* s, u32 index) noexcept nogil:
    return <Foresight*>s.syntax.foresights.data + index


cdef inline void foresee(
    State* s, Id leads, u32 start, bint after_comma, bint wanted
) noexcept nogil:
    room = <Foresight*>extend(s, &s.syntax.foresights, 1, sizeof(Foresight))
    room[0] = Foresight(s.syntax.out.size, leads, start, after_comma, wanted)


cdef inline void forbid(State* s, u32 start, bint after_comma) noexcept nogil:
    foresee(s, 0, start, after_comma, False)


cdef bint holds_before(State* s, u32 base, const char* following) noexcept nogil:
    """Whether the foresights hold if that text follows. Without one, whether none fails yet."""
    cdef bint found
    cdef size_t size = strlen(following) if following else 0
    room = <Text>reserve(s, &s.syntax.out, size + PADDING, 1)
    memset(room + size, 0, PADDING)
    if size:
        memcpy(room, following, size)
    for i in range(base, s.syntax.foresights.size):
        foresight = foresight_at(s, i)
        p = skip_space(text_at(s, foresight.position))
        if foresight.leads:
            found = is_ahead(s, p, foresight.leads)
        elif foresight.after_comma:
            found = p[0] == c',' and is_start(s, skip_space(p + 1), foresight.start)
        else:
            found = is_start(s, p, foresight.start)
        if (found != 0) != foresight.wanted and (found or following):
            return False
    return True


cdef inline bint write_by_format(State* s, u32 op, u32 indent) noexcept nogil:
    cdef Printing run
    memset(&run, 0, sizeof(Printing))
    run.definition, run.op, run.indent = op_at(s, op).definition, op, indent
    run.now.wants_space = True
    return run_printer(s, &run) and not run.now.named


cdef bint write_parameters(
    State* s, Id node, Body body, bint shows_defaults, Id* self_type
) noexcept nogil:
    """A stripped body's foresights are left for the text around it."""
    cdef Printing run
    syntax = &s.syntax
    start, mentions, foresights = syntax.out.size, syntax.mentions.size, syntax.foresights.size
    memset(&run, 0, sizeof(Printing))
    run.definition, run.node, run.body = kind_of(s, node), node, body
    run.shows_defaults = shows_defaults
    run.now.wants_space = body != STRIPPED_BODY
    cdef bint fits = count_of(s, node) == printer_of(s, run.definition).words[0]
    fits = fits and run_printer(s, &run)
    if fits and body != STRIPPED_BODY:
        fits = holds_before(s, foresights, ">")
    if not fits or body != STRIPPED_BODY:
        syntax.foresights.size = foresights
    if not fits:
        syntax.out.size, syntax.mentions.size = start, mentions
    self_type[0] = run.self_type if fits else 0
    return fits


cdef bint run_printer(State* s, Printing* run) noexcept nogil:
    cdef u32 opcode
    cdef bint fits = True
    syntax = &s.syntax
    run.code = printer_of(s, run.definition)
    run.cursors, run.choices = syntax.cursors.size, syntax.choices.size
    items, stack = syntax.items.size, s.stack.size
    cdef size_t size = run.code.registers * sizeof(Cursor)
    memset(extend(s, &syntax.cursors, run.code.registers, sizeof(Cursor)), 0, size)
    cdef const u32* pc = run.code.words
    while True:
        pc += FORMAT_WORDS
        opcode = pc[0]
        if opcode == DO_done:
            break
        elif opcode == DO_goto:
            pc = jump(run.code.words, pc[1])
        elif opcode == DO_if_left:
            if is_left(s, run, cursor_at(s, run, pc[1]), pc[3]):
                pc = jump(run.code.words, pc[2])
        elif opcode == DO_if_counted:
            if cursor_at(s, run, pc[1]).next:
                pc = jump(run.code.words, pc[2])
        elif opcode == DO_keep_if_present:
            if s.stack.data[s.stack.size - 1]:
                pc = jump(run.code.words, pc[1])
            else:
                pop(s)
        elif opcode == DO_choose:
            add_choice(s, run, pc[1])
        elif opcode == DO_commit:
            fits = holds_before(s, latest_choice(s).foresights, NULL)
            if fits:
                drop_choice(s, run)
                pc = jump(run.code.words, pc[1])
        elif opcode >= DO_write_token or opcode == DO_call:
            fits = run_writing(s, run, pc)
        elif opcode >= DO_open_groups and opcode <= DO_slice:
            fits = run_loading(s, run, pc)
        else:
            fits = run_checking(s, run, pc)
        if not fits:
            if syntax.choices.size == run.choices:
                break
            pc = jump(run.code.words, go_back(s, run))
            fits = True
    syntax.cursors.size, syntax.items.size, s.stack.size = run.cursors, items, stack
    return fits


cdef inline Choice* latest_choice(State* s) noexcept nogil:
    return <Choice*>(<Text>s.syntax.choices.data + s.syntax.choices.size) - 1


cdef void add_choice(State* s, Printing* run, u32 label) noexcept nogil:
    syntax = &s.syntax
    append_bytes(s, &syntax.choices, cursor_at(s, run, 0), run.code.registers * sizeof(Cursor))
    choice = <Choice*>extend(s, &syntax.choices, sizeof(Choice), 1)
    choice.label, choice.out, choice.mentions = label, syntax.out.size, syntax.mentions.size
    choice.foresights, choice.gaps = syntax.foresights.size, syntax.gaps.size
    choice.items, choice.stack = syntax.items.size, s.stack.size
    choice.progress = run.now


cdef inline void drop_choice(State* s, Printing* run) noexcept nogil:
    s.syntax.choices.size -= sizeof(Choice) + run.code.registers * sizeof(Cursor)


cdef u32 go_back(State* s, Printing* run) noexcept nogil:
    """Undo all since the latest choice, and return its label."""
    syntax = &s.syntax
    cdef Choice choice = latest_choice(s)[0]
    drop_choice(s, run)
    saved = <Text>syntax.choices.data + syntax.choices.size
    memcpy(cursor_at(s, run, 0), saved, run.code.registers * sizeof(Cursor))
    syntax.out.size, syntax.mentions.size = choice.out, choice.mentions
    syntax.foresights.size, syntax.gaps.size = choice.foresights, choice.gaps
    syntax.items.size, s.stack.size = choice.items, choice.stack
    run.now = choice.progress
    return choice.label


cdef bint is_left(State* s, Printing* run, Cursor* cursor, u32 left) noexcept nogil:
    if left == LEFT_blocks:
        for i in range(cursor.next, cursor.end):
            if region_at(s, s.syntax.items.data[i]).block_count:
                return True
        return False
    if left == LEFT_ever:
        return cursor.end > cursor.start and not cursor.is_default
    if cursor.next == cursor.end:
        return False
    if left == LEFT_any or not cursor.is_default:
        return True
    return run.shows_defaults and s.syntax.items.data[cursor.next] != simple(s, ATTR_unit)


cdef inline u32 take(State* s, Printing* run, u32 slot) noexcept nogil:
    """The next item, or 0."""
    cursor = cursor_at(s, run, slot)
    if cursor.next == cursor.end:
        return cursor.filler
    cursor.next += 1
    run.now.taken += 1
    return s.syntax.items.data[cursor.next - 1]


cdef inline void fill_cursor(State* s, Printing* run, u32 slot, u32 start) noexcept nogil:
    """With the items from `start` on."""
    cursor_at(s, run, slot)[0] = Cursor(start, start, s.syntax.items.size, 0, False)


cdef inline void load_item(State* s, Printing* run, u32 slot, Id item, Id default) noexcept nogil:
    start = s.syntax.items.size
    if item or default:
        append(s, &s.syntax.items, item or default)
    fill_cursor(s, run, slot, start)
    cursor_at(s, run, slot).is_default = default and (item == default or not item)


cdef bint run_loading(State* s, Printing* run, const u32* pc) noexcept nogil:
    cdef u32 opcode = pc[0]
    cdef u32 pool = run.code.constants
    cdef u64 size
    if opcode == DO_open_groups:
        return open_groups(s, run, pc[1], pc[2], constant_at(s, pool, pc[3]), pc[4])
    elif opcode == DO_load_group:
        size = 1 if pc[3] == ARITY_single else run.share
        if run.sizes:
            if 4 * run.group >= size_of(s, run.sizes):
                return False
            size = (<u32*>data_of(s, run.sizes))[run.group]
        if size > run.count - run.place or (size > 1 and pc[3] != ARITY_variadic):
            return False
        load_members(s, run, pc[1], pc[2], run.place, size)
        run.place += size
        run.group += 1
        return size or pc[3] != ARITY_single
    elif opcode == DO_close_groups:
        load_members(s, run, pc[1], pc[2], 0, run.count)
        return run.place == run.count and (not run.sizes or 4 * run.group == size_of(s, run.sizes))
    elif opcode == DO_load_attribute:
        # Custom syntax has no place for the alias of an attribute that it takes apart.
        value = attribute_of(s, op_at(s, run.op), constant_at(s, pool, pc[2]))
        load_item(s, run, pc[1], value, constant_at(s, pool, pc[3]))
        return pc[4] or not is_bulky(s, value)
    elif opcode == DO_load_parameter:
        load_item(s, run, pc[1], child_of(s, run.node, pc[2]), constant_at(s, pool, pc[3]))
    elif opcode == DO_load_dictionary:
        if op_at(s, run.op).attribute_count:
            load_entries(s, run, pc[1], pc[2], constant_at(s, pool, pc[3]))
    elif opcode == DO_load_top:
        load_item(s, run, pc[1], pop(s), 0)
    elif opcode == DO_unpack:
        unpack(s, run, cursor_at(s, run, pc[1]), pc[2], constant_at(s, pool, pc[3]))
    else:
        return slice_items(s, run, cursor_at(s, run, pc[1]), pc[2], s.stack.data[s.stack.size - 1])
    return True


cdef inline bint open_groups(
    State* s, Printing* run, u32 role, u32 fixed, Id name, u32 open_count
) noexcept nogil:
    op = op_at(s, run.op)
    if role <= ROLE_result:
        run.count = op.operand_count if role == ROLE_operand else op.result_count
    else:
        links = links_of(s, op)
        run.count = links.region_count if role == ROLE_region else links.successor_count
    run.role, run.place, run.group = role, 0, 0
    run.share = (run.count - fixed) // open_count if open_count and run.count > fixed else 0
    run.sizes = attribute_of(s, op, name) if name else 0
    return not name or (
        kind_of(s, run.sizes) == ATTR_dense_array and child_of(s, run.sizes, 0) == s.i32
    )


cdef inline void load_members(
    State* s, Printing* run, u32 slot, u32 types, u32 first, u32 count
) noexcept nogil:
    cdef const u32* members
    op = op_at(s, run.op)
    items = &s.syntax.items
    if run.role <= ROLE_result:
        members = s.operands.data + op.operands
    else:
        members = regions_of(links_of(s, op))
        if run.role == ROLE_successor:
            members = successors_of(links_of(s, op))
    if slot:
        room = <u32*>extend(s, items, count, 4)
        for i in range(count):
            room[i] = members[first + i]
        fill_cursor(s, run, slot, items.size - count)
    if types:
        room = <u32*>extend(s, items, count, 4)
        for i in range(count):
            value = members[first + i] if run.role == ROLE_operand else op.results + first + i
            room[i] = value_at(s, value).type
        fill_cursor(s, run, types, items.size - count)


cdef void unpack(State* s, Printing* run, Cursor* whole, u32 slot, Id filler) noexcept nogil:
    """What has no elements gives none, and then fails the check that they make it again."""
    cdef Id node = s.syntax.items.data[whole.start] if whole.end > whole.start else 0
    cdef u32 kind = kind_of(s, node)
    cdef Id type_ = child_of(s, node, 0) if count_of(s, node) else 0
    cdef u64 count = 0
    start = s.syntax.items.size
    if kind == ATTR_array:
        for i in range(count_of(s, node)):
            append(s, &s.syntax.items, child_of(s, node, i))
    elif kind == ATTR_dense_array:
        count = size_of(s, node) // bytes_of(s, type_)
    elif kind == ATTR_dense_int_or_fp_elements and element_count(s, type_) <= SMALL_TEXT:
        count, type_ = element_count(s, type_), child_of(s, type_, 0)
    if count and is_scalar_kind(kind_of(s, type_)):
        for i in range(count):
            offset = i * bytes_of(s, type_) % size_of(s, node)  # A splat stores one.
            append(s, &s.syntax.items, number_from(s, type_, data_of(s, node) + offset))
    fill_cursor(s, run, slot, start)
    cursor_at(s, run, slot).filler = filler if kind == NOTHING or kind == ATTR_unit else 0


cdef bint slice_items(State* s, Printing* run, Cursor* source, u32 slot, Id size) noexcept nogil:
    if kind_of(s, size) != ATTR_integer or size_of(s, size) != 8:
        return False
    cdef u64 count = number_in(s, size, 0)
    if count > source.end - source.next:
        return False
    cursor_at(s, run, slot)[0] = Cursor(source.next, source.next, source.next + count, 0, False)
    source.next += count
    return True


cdef bint run_checking(State* s, Printing* run, const u32* pc) noexcept nogil:
    cdef u32 opcode = pc[0]
    cdef u32 pool = run.code.constants
    cdef Id top
    if opcode == DO_foresee:
        foresee(s, constant_at(s, pool, pc[1]), 0, False, pc[2])
    elif opcode == DO_check_spent:
        cursor = cursor_at(s, run, pc[1])
        if pc[2]:
            return not is_left(s, run, cursor, LEFT_blocks)
        return cursor.next == cursor.end or cursor.is_default
    elif opcode == DO_clear:
        memset(cursor_at(s, run, pc[1]), 0, sizeof(Cursor))
    elif opcode == DO_need_body:
        run.now.needs_body = True
    elif opcode == DO_end_turn:
        cursor_at(s, run, pc[1]).next += 1
        return not pc[2] or run.now.taken != latest_choice(s).progress.taken
    elif opcode == DO_push_item:
        cursor = cursor_at(s, run, pc[1])
        place = <u64>cursor.start + cursor_at(s, run, pc[2]).next
        if pc[2] and place < cursor.end:
            run.now.taken += 1  # A list goes on while it has items to use.
        push(s, s.syntax.items.data[place] if place < cursor.end else cursor.filler)
    elif opcode == DO_push_items:
        push(s, make_popped(s, ATTR_array, push_cursor(s, cursor_at(s, run, pc[1]))))
    elif opcode == DO_push_attribute:
        push(s, attribute_of(s, op_at(s, run.op), constant_at(s, pool, pc[1])))
    elif opcode == DO_take:
        push(s, take(s, run, pc[1]))
        return s.stack.data[s.stack.size - 1] or pc[2]
    elif opcode == DO_push_attributes:
        op = op_at(s, run.op)
        push(s, dictionary_of(s, &s.attributes, op.attributes, op.attribute_count, 0))
    elif opcode == DO_push_count or opcode == DO_repeat_top:
        cursor = cursor_at(s, run, pc[1])
        if opcode == DO_repeat_top:
            repeat_top(s, cursor.end - cursor.start, pc[2])
        else:
            push(s, make_integer(s, constant_at(s, pool, pc[2]), cursor.end - cursor.start))
    elif opcode in (DO_push_arguments, DO_push_body, DO_push_yielded):
        cursor = cursor_at(s, run, pc[1])
        region = s.syntax.items.data[cursor.start] if cursor.end > cursor.start else 0
        push(s, part_of_region(s, region, opcode))
    elif opcode == DO_order_arguments:
        return is_order(s, pop(s), run.now.named)
    elif opcode == DO_run_rule:
        return apply_rule(s, constant_at(s, pool, pc[1]), pc[2], UNNAMED) or not pc[3]
    elif opcode == DO_infer_types:
        return ask_for_types(s, run.definition, pc[1], UNNAMED)
    elif opcode == DO_check_counted:
        return cursor_at(s, run, pc[1]).next
    elif opcode == DO_match_item:
        top = pop(s)
        if not top:
            cursor = cursor_at(s, run, pc[1])
            return pc[2] and (cursor.next == cursor.end or cursor.is_default)
        return take(s, run, pc[1]) == top
    elif opcode == DO_match_items:
        top = as_type_list(s, pop(s), pc[2])
        cursor = cursor_at(s, run, pc[1])
        cursor.next = cursor.end
        return make_popped(s, ATTR_array, push_cursor(s, cursor)) == top
    elif opcode == DO_match_body:
        top = pop(s)
        return top and describe_body(s, take(s, run, pc[1])) == top
    elif opcode == DO_match_types:
        return has_types(s, cursor_at(s, run, pc[1]), pop(s))
    elif opcode == DO_match_entries:
        top = pop(s)
        return top and remove_entries(s, run, pc[1], top)
    elif opcode == DO_match_default:
        return match_default(s, run, pc, pop(s))
    elif opcode == DO_match_top:
        top = pop(s)
        return pop(s) == top
    elif opcode == DO_check_packed:
        return is_packed(s, run, pc)
    else:
        compute(s, pc, pool, UNNAMED)
    return True


cdef u32 push_cursor(State* s, Cursor* cursor) noexcept nogil:
    """All its items. Returns where they start on the stack."""
    base = s.stack.size
    for i in range(cursor.start, cursor.end):
        push(s, s.syntax.items.data[i])
    return base


cdef bint has_types(State* s, Cursor* cursor, Id types) noexcept nogil:
    if kind_of(s, types) == ATTR_array:
        return make_popped(s, ATTR_array, push_cursor(s, cursor)) == types
    for i in range(cursor.start, cursor.end):
        if types and s.syntax.items.data[i] != types:
            return False
    return True


cdef bint is_packed(State* s, Printing* run, const u32* pc) noexcept nogil:
    cdef Cursor whole = cursor_at(s, run, pc[1])[0]
    cdef Cursor items = cursor_at(s, run, pc[2])[0]
    cdef u32 pool = run.code.constants
    if whole.next > whole.start:
        return True
    if items.next < items.end:
        return False
    form, filler = constant_at(s, pool, pc[3]), constant_at(s, pool, pc[4])
    packed = pack(s, push_cursor(s, &items), form, filler)
    if whole.next == whole.end or (whole.is_default and not packed):
        return not packed
    return packed == s.syntax.items.data[whole.start]
