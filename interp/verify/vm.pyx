# The verifier's bytecode machine. It only says yes or no; Python words the errors.
#
# irdlvm/vm/instructions.py says what each instruction does. Whatever a register holds is a
# node, so code that passed the validator cannot read outside the store.
#
# Every handler gives the place of the next instruction. The frequent ones are in `run_program`,
# which is kept small so that its variables stay in the processor's registers.

cdef u32[2] FAILURE = [OP_fail, 0]  # Where code goes on to backtrack.

# One run of a program.
cdef struct Run:
    Code code
    u32 op  # For a type, the empty number 0.
    Id subject  # 0 for an operation.


cdef inline const u32* demand(const u32* pc, u32 size, bint holds) noexcept nogil:
    return pc + size if likely(holds) else FAILURE


cdef inline const u32* branch(Run* run, const u32* pc, u32 size, bint holds) noexcept nogil:
    """For an instruction whose last word is an `else`."""
    if likely(holds):
        return pc + size
    return run.code.words + pc[size - 1] if pc[size - 1] else FAILURE


cdef u32 run_program(State* s, Run* run) noexcept nogil:
    cdef const u32* pc = run.code.words
    cdef const u32* pool = s.constants.data + run.code.constants
    cdef Op* this = op_at(s, run.op)
    cdef u32 opcode
    cdef u32[16] few_registers
    cdef u32* r = few_registers
    memset(r, 0, sizeof(few_registers))
    if unlikely(run.code.registers > 16):
        r = <u32*>reserve(s, &s.registers, run.code.registers, 4)
        memset(r, 0, 4 * <size_t>run.code.registers)
    start_search(s)

    while True:
        opcode = pc[0]
        if opcode == OP_accept:
            return ACCEPTED
        elif opcode == OP_fail:
            if pc[1]:
                pc = run.code.words + pc[1]
            elif not s.choices.size:
                return REJECTED
            elif s.steps < 0:
                return out_of_steps(s)
            else:
                pc = run.code.words + backtrack(s, r)
        elif opcode == OP_loop_back:
            s.steps -= 1 + (pc - run.code.words - pc[1]) // 4
            if s.steps < 0:
                return out_of_steps(s)
            pc = run.code.words + pc[1]
        elif opcode == OP_jump:
            pc = run.code.words + pc[1]
        elif opcode == OP_jump_if_unbound:
            pc = pc + SIZE_jump_if_unbound if r[pc[1]] else run.code.words + pc[2]

        elif opcode == OP_check_counts:
            pc = demand(pc, SIZE_check_counts, has_counts(s, this, pc + 1))
        elif opcode == OP_check_parameter_count:
            pc = demand(pc, SIZE_check_parameter_count, count_of(s, run.subject) == pc[1])
        elif opcode == OP_match_operands:
            pc = demand(pc, SIZE_match_operands, match_operands(s, this, r + pc[1], pc[2], pc[3]))
        elif opcode == OP_match_result:
            pc = demand(pc, SIZE_match_result, pc[2] < this.result_count and match_item(
                r + pc[1], value_at(s, this.results + pc[2]).type
            ))
        elif opcode == OP_match_region:
            pc = demand(pc, SIZE_match_region, pc[2] < links_of(s, this).region_count and (
                match_item(r + pc[1], region_item(s, links_of(s, this), pc[2]))
            ))
        elif opcode == OP_match_successor:
            pc = demand(pc, SIZE_match_successor, pc[2] < links_of(s, this).successor_count and (
                match_item(r + pc[1], successor_item(s, links_of(s, this), pc[2]))
            ))
        elif opcode == OP_match_parameter:
            pc = demand(pc, SIZE_match_parameter, pc[2] < count_of(s, run.subject) and match_item(
                r + pc[1], child_of(s, run.subject, pc[2])
            ))
        elif opcode == OP_open:
            pc = run_open(s, run, pc, r)
        elif opcode == OP_open_segments:
            pc = run_open_segments(s, run, pc, r, attribute_of(s, this, pool[pc[2]]))
        elif opcode == OP_require_attribute:
            r[pc[1]] = x = attribute_of(s, this, pool[pc[2]])
            pc = demand(pc, SIZE_require_attribute, x)
        elif opcode == OP_get_attribute:
            r[pc[1]] = attribute_of(s, this, pool[pc[2]])
            pc += SIZE_get_attribute
        elif opcode == OP_get_attribute_or:
            x = attribute_of(s, this, pool[pc[2]])
            r[pc[1]] = x if x else pool[pc[3]]
            pc += SIZE_get_attribute_or

        elif opcode == OP_get_parameter:
            x = child_of(s, r[pc[2]], pc[3]) if pc[3] < count_of(s, r[pc[2]]) else 0
            write(s, r, pc[1], x)
            pc = branch(run, pc, SIZE_get_parameter, x)
        elif opcode == OP_get_part:
            x = part_of(s, r[pc[2]], pc[3])
            write(s, r, pc[1], x)
            pc = branch(run, pc, SIZE_get_part, x)
        elif opcode == OP_check_is:
            pc = branch(run, pc, SIZE_check_is, r[pc[1]] == pool[pc[2]])
        elif opcode == OP_check_in:
            pc = branch(run, pc, SIZE_check_in, is_among(r[pc[1]], pool + pc[2], pc[3]))
        elif opcode == OP_check_kind:
            pc = branch(run, pc, SIZE_check_kind, kind_of(s, r[pc[1]]) == pool[pc[2]])
        elif opcode == OP_check_class:
            pc = branch(run, pc, SIZE_check_class, in_class(s, r[pc[1]], pc[2]))
        elif opcode == OP_check_length:
            pc = branch(run, pc, SIZE_check_length, kind_of(s, r[pc[1]]) == ATTR_array and (
                pc[2] <= count_of(s, r[pc[1]]) <= pc[3]
            ))
        elif opcode == OP_check_equal:
            pc = branch(run, pc, SIZE_check_equal, r[pc[1]] == r[pc[2]])
        elif OP_select_self <= opcode <= OP_open_related:
            pc = run_related(s, run.op, pc, r, pool)
        elif opcode < OP_unify:
            pc = run_rare_test(s, run, pc, r, pool)
            pool = s.constants.data + run.code.constants  # Linking a rule may have moved it.
        else:
            pc = run_search(s, run, pc, r)


cdef const u32* run_rare_test(
    State* s, Run* run, const u32* pc, u32* r, const u32* pool
) noexcept nogil:
    cdef u32 opcode = pc[0]
    cdef Id x = 0
    cdef bint holds
    if opcode == OP_get_constant:
        write(s, r, pc[1], pool[pc[2]])
        return pc + SIZE_get_constant
    elif opcode == OP_get_from_end:
        count = count_of(s, r[pc[2]])
        if pc[3] < count:
            x = child_of(s, r[pc[2]], count - 1 - pc[3])
        write(s, r, pc[1], x)
        return branch(run, pc, SIZE_get_from_end, x)
    elif opcode == OP_get_slice:
        count = count_of(s, r[pc[2]])
        if <u64>pc[3] + pc[4] <= count:
            x = make_slice(s, ATTR_array, r[pc[2]], pc[3], count - pc[3] - pc[4])
        write(s, r, pc[1], x)
        return branch(run, pc, SIZE_get_slice, x)
    elif opcode == OP_call_view:
        x = ask_view(s, pool[pc[3]], r[pc[2]])
        write(s, r, pc[1], x)
        return branch(run, pc, SIZE_call_view, x)
    elif opcode == OP_check_kind_in:
        holds = is_among(kind_of(s, r[pc[1]]), pool + pc[2], pc[3])
        return branch(run, pc, SIZE_check_kind_in, holds)
    elif opcode == OP_check_relation:
        return branch(run, pc, SIZE_check_relation, in_relation(s, r[pc[1]], pc[2], r[pc[3]]))
    elif opcode == OP_check_flags:
        return branch(run, pc, SIZE_check_flags, has_only_flags(s, r[pc[1]], pool[pc[2]]))
    elif opcode == OP_call_predicate:
        holds = predicate_holds(s, pool[pc[2]], r[pc[1]], pc[3] != 0)
        return branch(run, pc, SIZE_call_predicate, holds)
    elif opcode == OP_check_rule:
        holds = rule_holds(s, pool[pc[2]], r[pc[1]])
        if s.rules.outcome == ACCEPTED or s.rules.outcome == BROKEN_RULE:
            return branch(run, pc, SIZE_check_rule, holds)
        s.unknown_predicate = GAVE_UP
        s.choices.size = 0
    return FAILURE  # Or a group that follows no `open`.


cdef const u32* run_search(State* s, Run* run, const u32* pc, u32* r) noexcept nogil:
    cdef u32 opcode = pc[0]
    if opcode == OP_unify:
        if not r[pc[1]]:
            write(s, r, pc[1], r[pc[2]])
        return demand(pc, SIZE_unify, r[pc[1]] == r[pc[2]])
    elif opcode == OP_clear or opcode == OP_loop_start:
        write(s, r, pc[1], 0)
        return pc + SIZE_clear
    elif opcode == OP_choice:
        if seen_before(s, pc - run.code.words, r, run.code.variables):
            return FAILURE
        push_choice(s, pc[1], 0)
        return pc + SIZE_choice
    elif opcode == OP_loop_next:
        index = r[pc[2]]
        if index >= count_of(s, r[pc[3]]):
            write(s, r, pc[2], 0)
            return run.code.words + pc[4]
        write(s, r, pc[1], child_of(s, r[pc[3]], index))
        write(s, r, pc[2], index + 1)
        return pc + SIZE_loop_next
    elif opcode == OP_negate:
        # A fresh mark keeps the states inside this negation apart from those of earlier ones.
        s.marks = s.marks + 1 if s.marks + 1 else 1
        push_choice(s, pc[2], s.marks)
        write(s, r, pc[1], s.marks)
        return pc + SIZE_negate
    drop_choices(s, r[pc[1]])
    return FAILURE


cdef inline bint is_among(u32 word, const u32* constants, u32 count) noexcept nogil:
    """The constants are padded for reading them in whole steps, which is well predicted."""
    cdef u32 start = 0
    if count == 2:
        return (constants[0] == word) | (constants[1] == word)
    while start < count:
        found = where_word(constants + start, word)
        if found:
            return start + trailing_zeros(found) < count
        start += WORDS_AT_ONCE
    return False


cdef bint in_relation(State* s, Id left, u32 relation, Id right) noexcept nogil:
    if kind_of(s, left) != ATTR_integer or kind_of(s, right) != ATTR_integer:
        return False
    return allows_order(relation, compare_integers(s, left, right))


cdef inline bint allows_order(u32 relation, int order) noexcept nogil:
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


cdef u32 out_of_steps(State* s) noexcept nogil:
    s.steps = 0
    check_signals(s)
    return SEARCH_LIMIT
