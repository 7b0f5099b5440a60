# The operations, types and attributes that a session knows. Each part of a definition is fetched
# from the host when it is first needed.

cdef enum Stage:
    DESCRIPTION, SYNTAX, PRINTER, PROGRAM, RULES, ENCODING


cdef inline u32 definition_named(State* s, Id name) noexcept nogil:
    # The link of a kept name may be left over from an earlier request.
    index = node_at(s, name).link
    if index < s.definitions.size and definition_at(s, index).name == name:
        return index
    return add_definition(s, name)


cdef u32 add_definition(State* s, Id name) noexcept nogil:
    definition = <Definition*>append_zeros(s, &s.definitions, sizeof(Definition))
    definition.name = name
    if kind_of(s, name) == KIND_NAME and size_of(s, name) and data_of(s, name)[0] == c'!':
        definition.flags = IS_TYPE
    node_at(s, name).link = s.definitions.size - 1
    return s.definitions.size - 1


cdef inline u32 described(State* s, u32 index) noexcept nogil:
    if not definition_at(s, index).flags & DESCRIBED:
        fetch(s, index, DESCRIPTION)
    return index


cdef inline u32 look_up(State* s, u32 name_kind, const void* text, u64 size) noexcept nogil:
    return described(s, definition_named(s, make_text(s, name_kind, text, size)))


cdef inline u32 look_up_token(State* s, u32 name_kind, Text text, u64 size) noexcept nogil:
    return described(s, definition_named(s, make_token(s, name_kind, text, size)))


cdef inline u32 look_up_kind(State* s, const char* name) noexcept nogil:
    return look_up(s, KIND_NAME, name, strlen(name))


cdef inline Code program_of(State* s, u32 index) noexcept nogil:
    if definition_at(s, index).program.words == NULL:
        fetch(s, index, PROGRAM)
    return definition_at(s, index).program


cdef inline Code syntax_of(State* s, u32 index) noexcept nogil:
    if definition_at(s, index).syntax.words == NULL:
        fetch(s, index, SYNTAX)
    return definition_at(s, index).syntax


cdef inline Code printer_of(State* s, u32 index) noexcept nogil:
    if definition_at(s, index).printer.words == NULL:
        fetch(s, index, PRINTER)
    return definition_at(s, index).printer


cdef inline bint is_type(State* s, Id node) noexcept nogil:
    return definition_at(s, kind_of(s, node)).flags & IS_TYPE


cdef bint report_if_unknown(State* s, u32 index, u32 position) noexcept nogil:
    """For a name without a definition: whether that is an error, which is then recorded."""
    definition = definition_at(s, index)
    if definition.flags & KEPT_OPAQUE:
        if definition.flags & HAS_NATIVE_CHECKS:
            tally(s, NATIVE_CHECKS, index, 0, 0, 0, position)
        return False
    if s.options & ALLOW_UNREGISTERED and not definition.flags & DIALECT_KNOWN:
        return False
    record(s, UNKNOWN_NAME, position, "", definition.name, 0)
    return True
