# Backtracking: choice points, the trail that undoes writes, and the states already tried.
#
# Code runs forward, and a variable is cleared once it is checked. So what remains to be decided at
# a choice depends only on the variables then bound, and a state that comes up twice has failed.
# That makes shared branches polynomial, where trying every path is exponential.

cdef enum:
    ACCEPTED = 100  # Beside the members of `Category`.
    GAVE_UP = 1  # As the unknown predicate: an expression met a limit. No node has this id.
    FREE_BACKTRACKS = 16  # Most searches end sooner than remembering would pay.


cdef inline void write(State* s, u32* registers, u32 index, u32 value) noexcept nogil:
    if unlikely(s.choices.size):
        append_pair(s, &s.trail, index, registers[index])
    registers[index] = value


cdef void push_choice(State* s, u32 target, u32 mark) noexcept nogil:
    point = <ChoicePoint*>extend(s, &s.choices, 1, sizeof(ChoicePoint))
    point[0] = ChoicePoint(target, s.trail.size, mark)


cdef u32 backtrack(State* s, u32* registers) noexcept nogil:
    """Undo up to the latest choice, and return where to go on."""
    s.choices.size -= 1
    choice = <ChoicePoint*>s.choices.data + s.choices.size
    s.backtracks += 1
    s.steps -= 8 + s.trail.size - choice.trail
    while s.trail.size > choice.trail:
        s.trail.size -= 1
        entry = <Pair*>s.trail.data + s.trail.size
        registers[entry.key] = entry.value
    return choice.target


cdef void drop_choices(State* s, u32 mark) noexcept nogil:
    """Drop the choices back to the negation with this mark, and its own."""
    while s.choices.size:
        s.choices.size -= 1
        if (<ChoicePoint*>s.choices.data)[s.choices.size].mark == mark:
            return


cdef bint seen_before(State* s, u32 place, u32* registers, u32 variables) noexcept nogil:
    if s.backtracks < FREE_BACKTRACKS:
        return False
    cdef u64 digest = mix(place)
    cdef u32 size = 2
    state = <u32*>reserve(s, &s.visited, 2 + 2 * <u64>variables, 4)
    for i in range(variables):
        if registers[i]:
            state[size] = i
            state[size + 1] = registers[i]
            digest = mix(digest ^ load64(state + size))
            size += 2
    state[0] = size
    state[1] = place
    s.steps -= 8 + size + variables // 8
    known = map_slot(s, &s.visited_index, digest | 1)
    if not known[0]:
        known[0] = s.visited.size + 1
        s.visited.size += size
        return False
    earlier = s.visited.data + known[0] - 1
    return earlier[0] == size and memcmp(earlier, state, 4 * size) == 0


cdef inline bint decide(State* s, u32 definition, u32 op, Id subject, u32 position) noexcept nogil:
    """Run a definition on an operation, or else on the parameters of `subject`.

    Returns whether it counts as accepted, and records a finding if not.
    """
    cdef Run run = Run(program_of(s, definition), op, subject)
    s.steps += STEPS_PER_SUBJECT
    s.unknown_predicate = 0
    s.optimistic = False
    outcome = run_program(s, &run)
    return likely(outcome == ACCEPTED) or reconsider(s, &run, definition, outcome, position)


cdef bint reconsider(State* s, Run* run, u32 definition, u32 outcome, u32 position) noexcept nogil:
    # It fails if every unknown predicate is against it. It is undecided if they could save it.
    if outcome == REJECTED and s.unknown_predicate and s.unknown_predicate != GAVE_UP:
        s.optimistic = True
        outcome = run_program(s, run)
    if outcome == ACCEPTED:
        reason = s.unknown_predicate
        return not tally(s, UNKNOWN_PREDICATE, definition, reason, run.op, run.subject, position)
    cdef const char* message = ""
    if s.unknown_predicate == GAVE_UP:
        outcome = s.rules.outcome
        message = s.rules.fault if s.rules.fault else message
    record(s, outcome, position, message, run.subject, 0).op = run.op
    return False


cdef inline void start_search(State* s) noexcept nogil:
    s.choices.size = 0
    s.trail.size = 0
    if unlikely(s.backtracks):
        s.backtracks = 0
        s.visited.size = 0
        clear_map(&s.visited_index)
