# Operands that may come before their values. Whoever builds takes a `Name` for each value, and may
# use it and define it in either order.

cdef inline u32 add_name(State* s) noexcept nogil:
    append_zeros(s, &s.names, sizeof(Name))
    return s.names.size - 1


cdef inline u32 value_for(State* s, Use* use, Name* name) noexcept nogil:
    """The value that a use of a defined name means, or 0 after an error."""
    if use.index >= name.count:
        record(s, NAME_ERROR, use.position, "reference to invalid result number", 0, 0)
        return 0
    value = value_at(s, name.target + use.index)
    if use.type == value.type or not use.type:
        return name.target + use.index
    finding = record(
        s, NAME_ERROR, use.position,
        "use of value '{token}' expects different type than prior uses: '{a}' vs '{b}'",
        use.type, value.type,
    )
    add_note(finding, value.position, "defined here")
    return 0


cdef inline void add_operand(State* s, Use* use) noexcept nogil:
    name = name_at(s, use.name)
    if name.target:
        append(s, &s.operands, value_for(s, use, name))
        return
    forward = <ForwardUse*>extend(s, &s.forward_uses, 1, sizeof(ForwardUse))
    forward.use = use[0]
    forward.operand = s.operands.size
    forward.next = name.waiting
    name.waiting = s.forward_uses.size
    append(s, &s.operands, 0)


cdef inline void define(State* s, u32 index, u32 first, u32 count, Spelled* spelled) noexcept nogil:
    """Give a name to `count` values for the rest of the region."""
    name = name_at(s, index)
    if unlikely(name.target):
        finding = record(s, NAME_ERROR, value_at(s, first).position,
                         "redefinition of SSA value '{token}'", 0, 0)
        add_mlirs_note(finding, value_at(s, name.target).position, "previously defined here")
    else:
        append_pair(s, &s.scope, index, 0)
    name.target = first
    name.count = count
    name.spelled = spelled[0]
    if unlikely(name.waiting):
        resolve_forward_uses(s, name)


cdef void resolve_forward_uses(State* s, Name* name) noexcept nogil:
    while name.waiting:
        forward = <ForwardUse*>s.forward_uses.data + name.waiting - 1
        s.operands.data[forward.operand] = value_for(s, &forward.use, name)
        name.waiting = forward.next
