# The verifier's bytecode machine. It only says yes or no; Python words the errors.
#
# irdlvm/bytecode/instructions.py says what each instruction does. Whatever a register holds is a
# node, so code that passed the validator cannot read outside the store.

cdef inline bint is_among(u32 word, const u32* words, u32 count) noexcept nogil:
    """Without an early exit, which would be mispredicted, and so that it is vectorised."""
    cdef u32 found = 0
    for i in range(count):
        found |= words[i] == word
    return found


cdef bint in_relation(State* s, Id left, u32 relation, Id right) noexcept nogil:
    if kind_of(s, left) != ATTR_integer or kind_of(s, right) != ATTR_integer:
        return False
    order = compare_integers(s, left, right)
    if order < 0:
        return relation == RELATION_ne or relation == RELATION_lt or relation == RELATION_le
    if order > 0:
        return relation == RELATION_ne or relation == RELATION_gt or relation == RELATION_ge
    return relation == RELATION_eq or relation == RELATION_le or relation == RELATION_ge


cdef bint has_only_flags(State* s, Id node, Id mask) noexcept nogil:
    return (
        kind_of(s, node) == ATTR_integer and kind_of(s, mask) == ATTR_integer
        and child_of(s, node, 0) == child_of(s, mask, 0) and size_of(s, node) == 8
        and not number_in(s, node, 0) & ~number_in(s, mask, 0)
    )


cdef bint predicate_holds(State* s, Id name, Id node, bint negated) noexcept nogil:
    answer = ask_predicate(s, name, node)
    if answer != UNKNOWN_ANSWER:
        return answer
    s.unknown_predicate = name
    return s.optimistic != negated


cdef u32 run_program(State* s, Code* code, u32 op, Id subject) noexcept nogil:
    """`subject` is 0 for an operation. A type has no operation, and sees the empty number 0."""
    cdef const u32* pc = code.words
    cdef const u32* pool = s.constants.data + code.constants
    cdef Cursor cursor = Cursor(0, 0, 0, 0)
    cdef u32 opcode, size, count
    cdef Id x
    cdef bint holds
    cdef Op* this = op_at(s, op)
    cdef u32[16] few_registers
    cdef u32* r = few_registers
    memset(r, 0, sizeof(few_registers))
    if code.registers > 16:
        r = <u32*>reserve(s, &s.registers, code.registers, 4)
        memset(r, 0, 4 * <size_t>code.registers)
    s.items.size = s.selected.size = 0
    start_search(s)

    while True:
        opcode = pc[0]
        holds = True
        # An instruction that has an `else` sets `size`, and the target is its last word.
        size = 0
        if opcode == OP_accept:
            return ACCEPTED
        elif opcode == OP_open:
            list_items(s, pc[1], op, subject)
            cursor.next = 0
            cursor.group = s.items.size - pc[2]
            holds = s.items.size >= pc[2] and cursor.group <= pc[3]
            pc += SIZE_open
        elif opcode == OP_check_no_links:
            holds = not this.links
            pc += SIZE_check_no_links
        elif opcode == OP_check_counts:
            holds = this.operand_count == pc[1] and this.result_count == pc[2]
            pc += SIZE_check_counts
        elif opcode == OP_get_operand:
            holds = pc[2] < this.operand_count
            if holds:
                r[pc[1]] = value_at(s, s.operands.data[this.operands + pc[2]]).type
            pc += SIZE_get_operand
        elif opcode == OP_get_result:
            holds = pc[2] < this.result_count
            if holds:
                r[pc[1]] = value_at(s, this.results + pc[2]).type
            pc += SIZE_get_result
        elif opcode == OP_open_segments:
            list_items(s, pc[1], op, subject)
            cursor.next = cursor.group = 0
            holds = open_segments(s, &cursor, attribute_of(s, this, pool[pc[2]]), pc[3])
            pc += SIZE_open_segments
        elif opcode == OP_next_segment:
            holds = cursor.segment < size_of(s, cursor.sizes) // 4
            if holds:
                cursor.group = (<u32*>data_of(s, cursor.sizes))[cursor.segment]
                cursor.segment += 1
                holds = pc[1] <= cursor.group <= pc[2]
            pc += SIZE_next_segment
        elif opcode == OP_take:
            holds = cursor.next < s.items.size
            if holds:
                write(s, r, pc[1], s.items.data[cursor.next])
                cursor.next += 1
            pc += SIZE_take
        elif opcode == OP_take_one_list:
            holds = cursor.next < s.items.size
            if holds:
                write(s, r, pc[1], make_one(s, ATTR_array, s.items.data[cursor.next]))
                cursor.next += 1
            pc += SIZE_take_one_list
        elif opcode == OP_take_all or opcode == OP_take_list:
            holds = <u64>cursor.next + cursor.group <= s.items.size
            if holds:
                items = s.items.data + cursor.next
                cursor.next += cursor.group
                if opcode == OP_take_list:
                    x = make_array(s, items, cursor.group)
                else:
                    x = items[0] if cursor.group else 0
                    for i in range(1, cursor.group):
                        holds &= items[i] == x
                write(s, r, pc[1], x)
            pc += SIZE_take_all
        elif opcode == OP_skip_group:
            cursor.next += cursor.group
            pc += SIZE_skip_group
        elif opcode == OP_get_attribute:
            write(s, r, pc[1], attribute_of(s, this, pool[pc[2]]))
            pc += SIZE_get_attribute
        elif opcode == OP_get_attribute_or:
            x = attribute_of(s, this, pool[pc[2]])
            write(s, r, pc[1], x if x else pool[pc[3]])
            pc += SIZE_get_attribute_or
        elif opcode == OP_select_self or opcode == OP_select_parent:
            s.selected.size = 0
            if op:
                append(s, &s.selected, op if opcode == OP_select_self else parent_of(s, op))
            pc += SIZE_select_self
        elif opcode == OP_select_symbol:
            holds = select_symbol(s, op, r[pc[1]] if op else 0)
            pc += SIZE_select_symbol
        elif opcode == OP_select_terminators:
            end = <i64>links_of(s, this).region_count - pc[3]
            select_terminators(s, this, max(<i64>pc[1], end - pc[2]), end)
            pc += SIZE_select_terminators
        elif opcode == OP_select_terminators_at:
            select_terminators(s, this, pc[1], <i64>pc[1] + 1)
            pc += SIZE_select_terminators_at
        elif opcode == OP_open_related:
            holds = open_related(s, pc[1], pool[pc[2]], pc[3])
            cursor.next = 0
            cursor.group = s.items.size
            pc += SIZE_open_related

        elif opcode == OP_get_constant:
            write(s, r, pc[1], pool[pc[2]])
            pc += SIZE_get_constant
        elif opcode == OP_get_parameter or opcode == OP_get_from_end:
            count = count_of(s, r[pc[2]])
            holds = pc[3] < count
            if holds:
                count = pc[3] if opcode == OP_get_parameter else count - 1 - pc[3]
                write(s, r, pc[1], child_of(s, r[pc[2]], count))
            size = SIZE_get_parameter
        elif opcode == OP_get_slice:
            count = count_of(s, r[pc[2]])
            holds = <u64>pc[3] + pc[4] <= count
            if holds:
                x = make_slice(s, ATTR_array, r[pc[2]], pc[3], count - pc[3] - pc[4])
                write(s, r, pc[1], x)
            size = SIZE_get_slice
        elif opcode == OP_get_part:
            x = part_of(s, r[pc[2]], pc[3])
            write(s, r, pc[1], x)
            holds = x
            size = SIZE_get_part
        elif opcode == OP_call_view:
            x = ask_view(s, pool[pc[3]], r[pc[2]])
            write(s, r, pc[1], x)
            holds = x
            size = SIZE_call_view

        elif opcode == OP_check_bound:
            holds = r[pc[1]]
            size = SIZE_check_bound
        elif opcode == OP_check_is:
            holds = r[pc[1]] == pool[pc[2]]
            size = SIZE_check_is
        elif opcode == OP_check_in:
            holds = is_among(r[pc[1]], pool + pc[2], pc[3])
            size = SIZE_check_in
        elif opcode == OP_check_kind:
            holds = kind_of(s, r[pc[1]]) == pool[pc[2]]
            size = SIZE_check_kind
        elif opcode == OP_check_kind_in:
            holds = is_among(kind_of(s, r[pc[1]]), pool + pc[2], pc[3])
            size = SIZE_check_kind_in
        elif opcode == OP_check_class:
            holds = in_class(s, r[pc[1]], pc[2])
            size = SIZE_check_class
        elif opcode == OP_check_equal:
            holds = r[pc[1]] == r[pc[2]]
            size = SIZE_check_equal
        elif opcode == OP_check_relation:
            holds = in_relation(s, r[pc[1]], pc[2], r[pc[3]])
            size = SIZE_check_relation
        elif opcode == OP_check_flags:
            holds = has_only_flags(s, r[pc[1]], pool[pc[2]])
            size = SIZE_check_flags
        elif opcode == OP_check_length:
            x = r[pc[1]]
            holds = kind_of(s, x) == ATTR_array and pc[2] <= count_of(s, x) <= pc[3]
            size = SIZE_check_length
        elif opcode == OP_call_predicate:
            holds = predicate_holds(s, pool[pc[2]], r[pc[1]], pc[3] != 0)
            size = SIZE_call_predicate
        elif opcode == OP_fail:
            holds = False
            size = SIZE_fail

        elif opcode == OP_jump:
            pc = code.words + pc[1]
        elif opcode == OP_jump_if_unbound:
            pc = pc + SIZE_jump_if_unbound if r[pc[1]] else code.words + pc[2]
        elif opcode == OP_unify:
            if r[pc[1]]:
                holds = r[pc[1]] == r[pc[2]]
            else:
                write(s, r, pc[1], r[pc[2]])
            pc += SIZE_unify
        elif opcode == OP_clear or opcode == OP_loop_start:
            write(s, r, pc[1], 0)
            pc += SIZE_clear
        elif opcode == OP_choice:
            holds = not seen_before(s, pc - code.words, r, code.variables)
            if holds:
                push_choice(s, pc[1], 0)
            pc += SIZE_choice
        elif opcode == OP_loop_next:
            count = r[pc[2]]
            if count < count_of(s, r[pc[3]]):
                write(s, r, pc[1], child_of(s, r[pc[3]], count))
                write(s, r, pc[2], count + 1)
                pc += SIZE_loop_next
            else:
                write(s, r, pc[2], 0)
                pc = code.words + pc[4]
        elif opcode == OP_loop_back:
            s.steps -= 1 + (pc - code.words - pc[1]) // 4
            if s.steps < 0:
                return out_of_steps(s)
            pc = code.words + pc[1]
        elif opcode == OP_negate:
            # A fresh mark keeps the states inside this negation apart from those of earlier ones.
            s.marks = s.marks + 1 if s.marks + 1 else 1
            push_choice(s, pc[2], s.marks)
            write(s, r, pc[1], s.marks)
            pc += SIZE_negate
        else:
            drop_choices(s, r[pc[1]])
            holds = False

        if holds:
            pc += size
        elif size and pc[size - 1]:
            pc = code.words + pc[size - 1]
        elif not s.choices.size:
            return REJECTED
        elif s.steps < 0:
            return out_of_steps(s)
        else:
            pc = code.words + backtrack(s, r)


cdef u32 out_of_steps(State* s) noexcept nogil:
    s.steps = 0
    check_signals(s)
    return SEARCH_LIMIT
