# What rules remember while one program is verified: for `first`, and for `@cache`.

cdef Cell key_of(State* s, Cell x) noexcept nogil:
    """A node that is the same for cells that nothing can tell apart."""
    base = s.stack.size
    push_identity(s, x, 0)
    return cell(CELL_NODE, make_popped_data(s, ATTR_string, 0, base))


cdef void push_identity(State* s, Cell x, u32 depth) noexcept nogil:
    cdef i64 i
    if x.tag < CELL_LIST:
        push(s, x.tag)
        push64(s, x.bits)
    elif depth == MAX_LIST_DEPTH:
        stop_rule(s, RULE_LIMIT, "its lists nest too deeply")
    elif has_room(s, x.size):
        push(s, CELL_LIST)
        push(s, x.size)
        for i in range(x.size):
            push_identity(s, item_at(s, x, i), depth + 1)


cdef Cell kept(State* s, Cell x, u32 depth) noexcept nogil:
    """A copy that outlives the run."""
    cdef u32 start = s.rules.kept.size
    if x.tag != CELL_LIST:
        return x
    if depth == MAX_LIST_DEPTH:
        stop_rule(s, RULE_LIMIT, "its lists nest too deeply")
    if not has_room(s, x.size):
        return cell(CELL_NONE, 0)
    extend(s, &s.rules.kept, x.size, sizeof(Cell))
    for i in range(x.size):
        item = kept(s, item_at(s, x, i), depth + 1)
        (<Cell*>s.rules.kept.data)[start + i] = item
    return Cell(CELL_KEPT, x.size, start)


cdef Cell recalled(State* s, Cell key) noexcept nogil:
    """A list of the value that was remembered under the key, or an empty one."""
    known = map_get(s, &s.rules.kept_places, key.bits)
    return Cell(CELL_KEPT, 1, known - 1) if known else Cell(CELL_KEPT, 0, 0)


cdef Cell keep_under(State* s, Cell key, Cell value) noexcept nogil:
    value = kept(s, value, 0)
    if s.rules.outcome == ACCEPTED:
        (<Cell*>extend(s, &s.rules.kept, 1, sizeof(Cell)))[0] = value
        map_slot(s, &s.rules.kept_places, key.bits)[0] = s.rules.kept.size
    return value


cdef Cell first_under(State* s, Cell key, Cell value) noexcept nogil:
    key = key_of(s, key)
    known = recalled(s, key)
    return item_at(s, known, 0) if known.size else keep_under(s, key, value)


cdef Cell cached(State* s, Cell key, Cell value) noexcept nogil:
    """What was left undecided must be tallied for each definition that asks."""
    cdef bint is_full = s.rules.kept.size > MAX_RULE_CELLS
    return value if s.rules.left_undecided or is_full else keep_under(s, key, value)


cdef u64 signature_hash(State* s, Op* op) noexcept nogil:
    cdef u64 total = joined(op.definition, op.operand_count)
    for i in range(op.operand_count):
        total = total * 0x9E3779B1ULL + value_at(s, s.operands.data[op.operands + i]).type
    for i in range(op.result_count):
        total = total * 0x9E3779B1ULL + value_at(s, op.results + i).type
    for i in range(op.attribute_count):
        total = total * 0x9E3779B1ULL + (<Pair*>s.attributes.data)[op.attributes + i].value
    return total | 1


cdef bint has_checked_twin(State* s, u32 index) noexcept nogil:
    """Whether an operation of the same name, types and attributes has passed its rules."""
    op = op_at(s, index)
    twin = op_at(s, map_get(s, &s.rules.passed, signature_hash(s, op)))
    if twin == op_at(s, 0) or twin.definition != op.definition:
        return False
    if twin.operand_count != op.operand_count or twin.result_count != op.result_count:
        return False
    cdef u32 differences = twin.attribute_count ^ op.attribute_count
    for i in range(op.operand_count):
        differences |= (
            value_at(s, s.operands.data[op.operands + i]).type
            ^ value_at(s, s.operands.data[twin.operands + i]).type
        )
    for i in range(op.result_count):
        differences |= value_at(s, op.results + i).type ^ value_at(s, twin.results + i).type
    pairs = <Pair*>s.attributes.data
    return not differences and not (op.attribute_count and memcmp(
        pairs + op.attributes, pairs + twin.attributes, op.attribute_count * sizeof(Pair)
    ))


cdef void note_as_checked(State* s, u32 index) noexcept nogil:
    if not s.rules.left_undecided and s.rules.passed.size < MAX_TWINS:
        map_slot(s, &s.rules.passed, signature_hash(s, op_at(s, index)))[0] = index
