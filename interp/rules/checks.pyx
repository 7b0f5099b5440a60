# What is checked after the constraints: rules, the rules on discardable attributes, and the tally
# of what only C++ would check.

cdef void check_further(State* s, u32 definition, u32 op, Id subject, u32 position) noexcept nogil:
    flags = definition_at(s, definition).flags
    if flags & HAS_RULES:
        start_rule(s, op, subject)
        if not passes_rule(s, definition, position):
            return
    if flags & HAS_NATIVE_CHECKS:
        tally(s, NATIVE_CHECKS, definition, 0, op, subject, position)
    if flags & HAS_VERIFIER:
        record(s, NEEDS_VERIFIER, position, "", subject, 0).op = op


cdef bint passes_rule(State* s, u32 definition, u32 position) noexcept nogil:
    s.rules.definition = definition
    s.rules.position = position
    outcome = run_rule(s, definition)
    if outcome == ACCEPTED:
        return True
    op = s.rules.blamed or s.rules.op
    message = s.rules.fault if s.rules.fault else <const char*>""
    position = op_at(s, op).position if op else position
    finding = record(s, outcome, position, message, s.rules.subject, s.rules.about)
    finding.op = op
    finding.definition = definition_at(s, definition).name
    finding.number = s.rules.address
    return False


cdef bint tally(
    State* s, u32 category, u32 definition, Id reason, u32 op, Id subject, u32 position
) noexcept nogil:
    """One finding stands for all that are undecided for the same reason. False if it is skipped."""
    flags = definition_at(s, definition).flags
    if flags & SKIPS_NATIVE_CHECKS or (flags & IS_STOCK and s.options & ALLOW_UNREGISTERED):
        return False
    known = map_slot(s, &s.rules.tallies, joined(definition, reason))
    if not known[0]:
        known[0] = s.findings.size + 1
        finding = record(s, category, position, "", subject, reason)
        finding.op = op
        finding.definition = definition_at(s, definition).name
    (<Finding*>s.findings.data)[known[0] - 1].number += 1
    return True


cdef inline bint has_plain_keys(State* s, Op* op) noexcept nogil:
    """A key is `checked` once it is known that no dialect has a rule for it."""
    cdef bint are_plain = True
    pairs = <Pair*>s.attributes.data + op.attributes
    for i in range(op.attribute_count):
        are_plain &= node_at(s, pairs[i].key).checked
    return are_plain


cdef void check_discardable_attributes(State* s, u32 op) noexcept nogil:
    for i in range(op_at(s, op).attribute_count):
        pair = (<Pair*>s.attributes.data)[op_at(s, op).attributes + i]
        if not node_at(s, pair.key).checked and not ask_dialect(s, op, pair, HOOK_operation, 0):
            node_at(s, pair.key).checked = True


cdef void check_argument_attributes(State* s, u32 op, Id key, u32 hook) noexcept nogil:
    lists = attribute_of(s, op_at(s, op), key)
    for i in range(count_of(s, lists) if kind_of(s, lists) == ATTR_array else 0):
        entries = child_of(s, lists, i)
        for j in range(count_of(s, entries) // 2 if kind_of(s, entries) == ATTR_dictionary else 0):
            ask_dialect(s, op, (<Pair*>children_of(s, entries))[j], hook, i)


cdef bint ask_dialect(State* s, u32 op, Pair pair, u32 hook, u32 number) noexcept nogil:
    """Run the rule of the dialect that the key starts with. Returns whether it has one."""
    dot = <Text>memchr(data_of(s, pair.key), c'.', size_of(s, pair.key))
    if dot == NULL:
        return False
    cdef u32 size = dot - data_of(s, pair.key)
    room = <Text>begin_node(s, KIND_NAME, 0, size + 2)
    room[0] = c'?'
    room[1] = c'0' + hook
    memcpy(room + 2, data_of(s, pair.key), size)
    definition = described(s, definition_named(s, finish_node(s)))
    flags = definition_at(s, definition).flags
    if flags & HAS_RULES:
        start_rule(s, op, 0)
        pass_to_rule(s, cell(CELL_OPERATION, op))
        pass_to_rule(s, cell(CELL_NODE, pair.key))
        pass_to_rule(s, cell(CELL_NODE, pair.value))
        if hook != HOOK_operation:
            pass_to_rule(s, number_cell(number))
        s.steps += STEPS_PER_SUBJECT
        passes_rule(s, definition, 0)
    if flags & HAS_NATIVE_CHECKS:
        tally(s, NATIVE_CHECKS, definition, pair.key, op, 0, op_at(s, op).position)
    return flags & (HAS_RULES | HAS_NATIVE_CHECKS)
