# The state of one session, and reading the flat IR.

cdef struct State:
    Text p  # Always at the start of a token.
    Text token_end  # Of the token before.
    Text open_end  # Of the latest type or attribute that might have gone on, had more followed.
    Text next_signal_check
    Text text  # NULL when the IR is built without one.
    Text end
    u32 position  # Without a text, that of what is being built.
    u32 options
    u32 depth
    u32 region
    u32 block
    Id default_dialect
    u32 root  # The operation that was asked for. The others are only its surroundings.
    Id parsed  # The result under ONE_ATTRIBUTE.
    bint out_of_memory
    void* escape
    void* session

    # The store and the linked dialects, of which a part is kept between requests.
    Vector pool
    u64* table  # Of hash << 32 | id.
    u32 table_mask
    u32 table_size
    u64 seed
    Vector inserted  # Places in the table that this request filled.
    bint table_grew
    Vector definitions
    Vector constants
    Id simple[<int>FIRST_DIALECT_KIND]  # The kinds that have one member.
    Id integer_types[3][65]
    Id counts[65]  # As `i64` attributes.
    Id i1
    Id i32
    Id i64
    Id empty_array
    Id latest_array  # Of one element.
    Id sym_name
    Id sym_visibility
    Id arg_attrs
    Id res_attrs

    # The IR.
    Vector ops
    Vector values
    Vector operands
    Vector attributes
    Vector links
    Vector blocks
    Vector regions
    Vector symbols  # The operations that have a `sym_name`.
    Vector aliases  # Pairs of a name, with its sigil, and an attribute.
    Vector resources
    Vector findings
    Map argument_locations
    Map value_names  # Those that do not stand in the text.
    Map symbol_table

    # The scratch space of the builder and the parser.
    Vector copy  # Of a text that came without padding.
    Vector phrases
    Vector names
    Map name_index
    Map remembered  # Keyed by a `Memo` and a node.
    Vector scope  # Pairs of a name and its earlier target.
    Vector forward_uses
    Vector uses
    Vector types
    Vector pairs
    Vector slots
    Vector arguments
    Vector stack
    Vector bytes
    Vector limbs
    Vector elements

    # That of affine expressions.
    Vector affine_facts
    Vector affine_symbols  # The uses that are symbols, until the dimensions are all known.
    Map affine_names  # 1 + an index into `affine_meanings`.
    Vector affine_meanings  # Pairs of a scope and an expression.
    u32 affine_scope  # Counts the maps, so that a new one forgets all names at once.
    i64 affine_steps

    # The verifier's scratch space.
    Vector registers
    Vector items
    Vector selected
    Vector choices
    Vector trail
    Vector visited
    Map visited_index
    Map answers  # 1 + what a predicate said, by its name and the node.
    Vector graph
    i64 steps
    u32 marks
    u32 backtracks
    bint optimistic
    Id unknown_predicate

    Rules rules
    Syntax syntax
    Bytecode bytecode

    # Each vector and map that holds memory, to be emptied between requests and freed at the end.
    Vector* allocated[128]
    u32 allocated_count
    Map* maps[32]
    u32 map_count


cdef enum Memo:
    MEMO_DISTINCT = 1
    MEMO_CHECKED, MEMO_AFFINE


cdef inline Op* op_at(State* s, u32 index) noexcept nogil:
    return <Op*>s.ops.data + index


cdef inline Value* value_at(State* s, u32 index) noexcept nogil:
    return <Value*>s.values.data + index


cdef inline Block* block_at(State* s, u32 index) noexcept nogil:
    return <Block*>s.blocks.data + index


cdef inline Region* region_at(State* s, u32 index) noexcept nogil:
    return <Region*>s.regions.data + index


cdef inline Name* name_at(State* s, u32 index) noexcept nogil:
    return <Name*>s.names.data + index


cdef inline Definition* definition_at(State* s, u32 index) noexcept nogil:
    return <Definition*>s.definitions.data + index


cdef inline Links* links_of(State* s, Op* op) noexcept nogil:
    return <Links*>(s.links.data + op.links)


cdef inline u32* successors_of(Links* links) noexcept nogil:
    return <u32*>(links + 1)


cdef inline u32* regions_of(Links* links) noexcept nogil:
    return successors_of(links) + links.successor_count


cdef inline u32 flags_of(State* s, u32 op) noexcept nogil:
    return definition_at(s, op_at(s, op).definition).flags


cdef inline u32 parent_of(State* s, u32 op) noexcept nogil:
    return region_at(s, block_at(s, op_at(s, op).block).region).op


cdef inline Id resolved_location(State* s, u32 location) noexcept nogil:
    return name_at(s, location & ~DEFERRED).target if location & DEFERRED else location


cdef inline Id location_of(State* s, u32 op) noexcept nogil:
    """This and the next may intern, and so may unwind."""
    given = resolved_location(s, op_at(s, op).location)
    return given or recorded_location(s, op_at(s, op).position)


cdef inline Id argument_location(State* s, u32 value) noexcept nogil:
    if not value or value_at(s, value).op:
        return 0
    given = resolved_location(s, map_get(s, &s.argument_locations, value))
    return given or recorded_location(s, value_at(s, value).position)


cdef inline Id find_pair(Pair* pairs, u32 count, Id key) noexcept nogil:
    for i in range(count):
        if pairs[i].key == key:
            return pairs[i].value
    return 0


cdef inline Id attribute_of(State* s, Op* op, Id key) noexcept nogil:
    """Without an early exit, which would be mispredicted."""
    cdef Id found = 0
    pairs = <Pair*>s.attributes.data + op.attributes
    for i in reversed(range(op.attribute_count)):
        value = pairs[i].value
        found = value if pairs[i].key == key else found
    return found
