# The rule machine, a stack machine. irdlvm/vm/instructions.py says what each instruction does.
#
# Its code comes from our compiler alone, never from an image, so only the cells are checked.

cdef inline void start_rule(State* s, u32 op, Id subject) noexcept nogil:
    s.rules.op = op
    s.rules.subject = subject
    s.rules.outcome = ACCEPTED
    s.rules.left_undecided = False
    s.rules.blamed = s.rules.definition = 0
    s.rules.stack.size = s.rules.calls.size = s.rules.building.size = s.rules.lists.size = 0


cdef inline void pass_to_rule(State* s, Cell argument) noexcept nogil:
    (<Cell*>extend(s, &s.rules.stack, 1, sizeof(Cell)))[0] = argument


cdef u32 run_rule(State* s, u32 definition) noexcept nogil:
    """Gives ACCEPTED and `s.rules.result`, or the category of a finding."""
    if definition_at(s, definition).rules.words == NULL:
        fetch(s, definition, RULES)
    cdef Code code = definition_at(s, definition).rules
    cdef const u32* pc = code.words
    cdef const u32* last = pc
    cdef Cell* top = <Cell*>reserve(s, &s.rules.stack, 1, sizeof(Cell))  # Past the last cell.
    cdef Cell* frame = top
    cdef Cell x
    cdef u32 opcode
    if s.rules.stack.size != pc[1]:
        rule_fault(s, "it is given the wrong number of inputs")
    while likely(s.rules.outcome == ACCEPTED):
        last = pc
        opcode = pc[0]
        if opcode == OP_load:
            top[0] = frame[pc[1]]
            top += 1
            pc += SIZE_load
        elif opcode == OP_store:
            top -= 1
            frame[pc[1]] = top[0]
            pc += SIZE_store
        elif opcode == OP_load_number:
            top[0] = number_cell(load64(pc + 1))
            top += 1
            pc += SIZE_load_number
        elif opcode == OP_load_constant:
            top[0] = cell(CELL_NODE, s.constants.data[code.constants + pc[1]])
            top += 1
            pc += SIZE_load_constant
        elif opcode == OP_load_list:
            top[0] = list_of(s, s.rules.op, pc[1], pc[2])
            top += 1
            pc += SIZE_load_list
        elif opcode == OP_load_attribute:
            name = s.constants.data[code.constants + pc[1]]
            top[0] = cell_or_none(CELL_NODE, attribute_of(s, op_at(s, s.rules.op), name))
            top += 1
            pc += SIZE_load_attribute
        elif opcode == OP_cut_share:
            each = top[-1].size - pc[3]
            if pc[4] != 1:
                each = each // pc[4] if pc[4] else 0
            narrow(s, top - 1, pc[1] + <u64>pc[2] * each, each if pc[5] else 1)
            pc += SIZE_cut_share
        elif opcode == OP_cut_segment:
            top -= 1
            narrow_to_segment(s, top - 1, top[0].bits, pc[1])
            pc += SIZE_cut_segment
        elif opcode == OP_take_only:
            top[-1] = item_at(s, top[-1], 0) if top[-1].size else cell(CELL_NONE, 0)
            pc += SIZE_take_only
        elif opcode == OP_go:
            pc = code.words + pc[1]
        elif opcode == OP_go_if:
            top -= 1
            pc = code.words + pc[2] if is_true(s, top[0]) == <bint>pc[1] else pc + SIZE_go_if
        elif opcode == OP_go_if_related:
            top -= 2
            if are_related(s, pc[1], top[0], top[1]) == <bint>pc[2]:
                pc = code.words + pc[3]
            else:
                pc += SIZE_go_if_related
        elif opcode == OP_go_if_none:
            top -= 1
            pc = code.words + pc[2] if (top.tag == CELL_NONE) == pc[1] else pc + SIZE_go_if_none
        elif opcode == OP_go_keeping_if:
            if is_true(s, top[-1]) == <bint>pc[1]:
                pc = code.words + pc[2]
            else:
                top -= 1
                pc += SIZE_go_keeping_if
        elif opcode == OP_go_unless_dialects:
            if kind_in(s, top[-1]) < FIRST_DIALECT_KIND:
                pc = code.words + pc[1]
            else:
                pc += SIZE_go_unless_dialects
        elif opcode == OP_load_field:
            top[0] = field_of(s, frame[pc[1]], pc[2])
            top += 1
            pc += SIZE_load_field
        elif opcode == OP_load_single:
            x = list_of(s, s.rules.op, pc[1], pc[2])
            top[0] = item_at(s, x, pc[3]) if pc[3] < x.size else groups_misfit(s)
            top += 1
            pc += SIZE_load_single
        elif opcode == OP_load_has_twin:
            top[0] = number_cell(has_checked_twin(s, s.rules.op))
            top += 1
            pc += SIZE_load_has_twin
        elif opcode == OP_take_at:
            x = top[-1]
            if x.tag >= CELL_LIST and pc[1] < x.size:
                top[-1] = item_at(s, x, pc[1])
            else:
                top[-1] = subscript(s, x, number_cell(pc[1]))
            pc += SIZE_take_at
        elif opcode == OP_load_none:
            top[0] = cell(CELL_NONE, 0)
            top += 1
            pc += SIZE_load_none
        elif opcode == OP_load_self:
            top[0] = cell(CELL_OPERATION, s.rules.op)
            if s.rules.subject:
                top[0] = cell(CELL_NODE, s.rules.subject)
            top += 1
            pc += SIZE_load_self
        elif opcode == OP_repeat:
            top[0] = top[-1]
            top += 1
            pc += SIZE_repeat
        elif opcode == OP_discard:
            top -= 1
            pc += SIZE_discard
        elif opcode == OP_test_kinds:
            pool = s.constants.data + code.constants
            top[-1] = number_cell(is_among(kind_in(s, top[-1]), pool + pc[1], pc[2]))
            pc += SIZE_test_kinds
        elif opcode == OP_test_names:
            pool = s.constants.data + code.constants
            top[-1] = number_cell(is_among(operation_name_in(s, top[-1]), pool + pc[1], pc[2]))
            pc += SIZE_test_names
        elif opcode == OP_go_back:
            spend(s, 1 + (pc - code.words - pc[1]) // 8)
            pc = code.words + pc[1]
        elif opcode == OP_next_item:
            x = frame[pc[1]]
            if frame[pc[1] + 1].bits >= list_length(s, x):
                pc = code.words + pc[2]
                continue
            top[0] = item_at(s, x, frame[pc[1] + 1].bits)
            frame[pc[1] + 1].bits += 1
            top += 1
            pc += SIZE_next_item
        elif opcode == OP_relate:
            top -= 1
            top[-1] = number_cell(are_related(s, pc[1], top[-1], top[0]))
            pc += SIZE_relate
        elif opcode == OP_calculate:
            top -= 1
            top[-1] = calculate(s, pc[1], top[-1], top[0])
            pc += SIZE_calculate
        elif opcode == OP_take_field:
            top[-1] = field_of(s, top[-1], pc[1])
            pc += SIZE_take_field
        elif opcode == OP_take_item:
            top -= 1
            top[-1] = subscript(s, top[-1], top[0])
            pc += SIZE_take_item
        elif opcode == OP_call_unary:
            top[-1] = call_unary(s, pc[1], top[-1])
            pc += SIZE_call_unary
        elif opcode == OP_call_binary:
            top -= 1
            top[-1] = call_binary(s, pc[1], top[-1], top[0])
            pc += SIZE_call_binary
        elif opcode == OP_call:
            append_pair(s, &s.rules.calls, pc + SIZE_call - code.words, frame - stack_base(s))
            if s.rules.calls.size > MAX_RULE_CALLS:
                stop_rule(s, RULE_LIMIT, "its calls nest too deeply")
            pc = code.words + pc[1]
        elif opcode == OP_enter:
            s.rules.stack.size = top - stack_base(s)
            frame = <Cell*>reserve(s, &s.rules.stack, pc[2] + pc[3], sizeof(Cell)) - pc[1]
            memset(frame + pc[1], 0, (pc[2] - pc[1]) * sizeof(Cell))
            top = frame + pc[2]
            spend(s, 1 + pc[3] // 8)
            pc += SIZE_enter
        elif opcode == OP_leave:
            if not s.rules.calls.size:
                s.rules.result = top[-1]
                return ACCEPTED
            s.rules.calls.size -= 1
            caller = (<Pair*>s.rules.calls.data)[s.rules.calls.size]
            frame[0] = top[-1]
            top = frame + 1
            frame = stack_base(s) + caller.value
            pc = code.words + caller.key
        else:
            top = run_rare_step(s, &code, &pc, top)
    s.rules.address = last - code.words
    return s.rules.outcome


cdef inline Cell* stack_base(State* s) noexcept nogil:
    return <Cell*>s.rules.stack.data


cdef inline Id operation_name_in(State* s, Cell x) noexcept nogil:
    return definition_at(s, op_at(s, x.bits).definition).name if x.tag == CELL_OPERATION else 0


cdef Cell groups_misfit(State* s) noexcept nogil:
    """The constraints have checked the groups, unless their code came from a faulty image."""
    return rule_fault(s, "its groups do not fit")


cdef inline void narrow(State* s, Cell* items, u64 start, u64 size) noexcept nogil:
    if unlikely(start + size > items.size):
        groups_misfit(s)
    else:
        items.bits += start
        items.size = size


cdef inline void narrow_to_segment(State* s, Cell* items, Id sizes, u32 index) noexcept nogil:
    cdef u64 start = 0
    if index >= size_of(s, sizes) // 4:
        groups_misfit(s)
        return
    for i in range(index):
        start += (<u32*>data_of(s, sizes))[i]
    narrow(s, items, start, (<u32*>data_of(s, sizes))[index])


cdef Cell* run_rare_step(State* s, Code* code, const u32** place, Cell* top) noexcept nogil:
    cdef const u32* pc = place[0]
    cdef const u32* pool = s.constants.data + code.constants
    cdef u32 opcode = pc[0]
    cdef Cell x = top[-1] if top > stack_base(s) else cell(CELL_NONE, 0)
    place[0] = pc + 1
    if opcode == OP_note_checked:
        note_as_checked(s, s.rules.op)
        return top
    elif opcode == OP_start_list:
        top[0] = number_cell(s.rules.building.size)
        return top + 1
    elif opcode == OP_add_item:
        if has_room(s, 1):
            append_cell(s, x)
        return top - 1
    elif opcode == OP_finish_list:
        top[-1] = finished_list(s, x.bits)
        return top
    elif opcode == OP_take_slice:
        top[-3] = slice_of(s, top[-3], number_of(s, top[-2]), number_of(s, x))
        return top - 2
    elif opcode == OP_unpack:
        place[0] = pc + SIZE_unpack
        if list_length(s, x) != pc[1]:
            rule_fault(s, "it unpacks a list of another length")
            return top
        for i in range(pc[1]):
            top[<i64>i - 1] = item_at(s, x, pc[1] - 1 - i)
        return top + pc[1] - 1
    elif opcode == OP_try_parameter:
        place[0] = pc + SIZE_try_parameter
        if kind_in(s, x) == pool[pc[1]] and pc[2] < count_of(s, x.bits):
            top[-1] = unless_unit(s, child_of(s, x.bits, pc[2]))
            place[0] = code.words + pc[3]
    elif opcode == OP_test_class:
        place[0] = pc + SIZE_test_class
        top[-1] = number_cell(x.tag == CELL_NODE and in_class(s, x.bits, pc[1]))
    elif opcode == OP_make_node:
        place[0] = pc + SIZE_make_node
        top -= pc[2]
        top[0] = built_from(s, pool[pc[1]], top, pc[2])
        return top + 1
    else:
        pieces = node_of(s, x, 0)
        if s.rules.outcome == ACCEPTED:
            stop_rule(s, BROKEN_RULE, NULL)
            s.rules.about = pieces
            s.rules.blamed = top[-2].bits if top[-2].tag == CELL_OPERATION else 0
    return top


cdef bint rule_holds(State* s, u32 definition, Id node) noexcept nogil:
    """`irdlvm.holds`."""
    start_rule(s, 0, 0)
    pass_to_rule(s, cell(CELL_NODE, node))
    return node and run_rule(s, definition) == ACCEPTED and is_true(s, s.rules.result)


cdef Id inferred_by(State* s, u32 definition, u32 base) noexcept nogil:
    """Takes the expression's inputs off the stack. 0 if it has no value."""
    start_rule(s, 0, 0)
    for i in range(base, s.stack.size):
        pass_to_rule(s, cell_or_none(CELL_NODE, s.stack.data[i]))
    s.stack.size = base
    s.steps += STEPS_PER_SUBJECT
    if run_rule(s, definition) != ACCEPTED:
        return 0
    node = node_of(s, s.rules.result, 0)
    return node if s.rules.outcome == ACCEPTED else 0
