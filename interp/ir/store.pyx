# Types and attributes, interned by value. An id is the node's offset in one pool of words.
#
# A node is built in place at the end of the pool, and kept only if it is new. Building may move
# the pool, so a pointer to a node must not be held across anything that interns.

cdef enum:
    HEADER_WORDS = 6
    MOST_HANGING = 4
    FIRST_TABLE = 1024
    NEIGHBOURS = 8  # Consecutive integers that stand together in the table.
    STRIDE = 9  # A probe steps over such a run, and still reaches every place.


cdef inline Node* node_at(State* s, Id node) noexcept nogil:
    return <Node*>(s.pool.data + node)


cdef inline u32 kind_of(State* s, Id node) noexcept nogil:
    return node_at(s, node).kind


cdef inline u32 count_of(State* s, Id node) noexcept nogil:
    return node_at(s, node).count


cdef inline u32 size_of(State* s, Id node) noexcept nogil:
    return node_at(s, node).size


cdef inline Id* children_of(State* s, Id node) noexcept nogil:
    return s.pool.data + node + HEADER_WORDS


cdef inline Id child_of(State* s, Id node, u32 index) noexcept nogil:
    return children_of(s, node)[index]


cdef inline Text data_of(State* s, Id node) noexcept nogil:
    return <Text>(children_of(s, node) + count_of(s, node))


cdef inline i64 number_in(State* s, Id node, size_t index) noexcept nogil:
    return <i64>load64(data_of(s, node) + 8 * index)


cdef inline Id* begin_node(State* s, u32 kind, u32 count, u64 size) noexcept nogil:
    """Room for the parameters and the data of a node that `finish_node` then interns."""
    cdef u64 words = HEADER_WORDS + <u64>count + (size + 3) // 4
    if s.pool.size + words > MAX_STORE_WORDS:
        past_limit(s, "the types and attributes take more than the limit of 4 GiB")
    room = <u32*>reserve(s, &s.pool, words + 2, 4)
    # Hashing and comparing read whole words, and one beyond.
    room[words - 1] = 0
    room[words] = 0
    node = <Node*>room
    node.kind = kind
    node.count = count
    node.size = size
    return room + HEADER_WORDS


cdef inline bint same_node(Node* a, Node* b, u32 words) noexcept nogil:
    if a.kind != b.kind or a.count != b.count or a.size != b.size:
        return False
    left = <u32*>(a + 1)
    right = <u32*>(b + 1)
    if words > 16:
        return memcmp(left, right, 4 * <size_t>words) == 0
    for i in range(words):
        if left[i] != right[i]:
            return False
    return True


cdef Id finish_node(State* s) noexcept nogil:
    node = node_at(s, s.pool.size)
    return intern_built(s, node.kind, node.count, node.size)


cdef inline Id intern_built(State* s, u32 kind, u32 count, u32 size) noexcept nogil:
    """`finish_node` for a caller that knows the header, so that its loops can be unrolled."""
    cdef Id new = s.pool.size
    cdef Id youngest = 0
    cdef u32 hanging = 0
    node = node_at(s, new)
    payload = <u32*>(node + 1)
    cdef u32 words = count + (<u64>size + 3) // 4

    # The first few nodes built on a child hang from it, which spares the table most new types.
    for i in range(count):
        youngest = max(youngest, payload[i])
    if youngest and kind != ATTR_integer and not is_name_kind(kind_of(s, youngest)):
        other = node_at(s, youngest).link
        while other:
            if same_node(node_at(s, other), node, words):
                return other
            other = node_at(s, other).sibling
            hanging += 1
        if hanging < MOST_HANGING and youngest >= s.pool.kept:
            keep_node(s, node, words)
            node.sibling = node_at(s, youngest).link
            node_at(s, youngest).link = new
            return new

    cdef u32 tag = tag_of(s, kind, size, payload, words)
    cdef u32 place = tag & s.table_mask
    while s.table[place]:
        if s.table[place] >> 32 == tag and same_node(node_at(s, <u32>s.table[place]), node, words):
            return <u32>s.table[place]
        place = (place + STRIDE) & s.table_mask
    return insert_node(s, words, tag, place)


cdef inline bint is_name_kind(u32 kind) noexcept nogil:
    return kind == OPERATION_NAME or kind == KIND_NAME


cdef inline u32 tag_of(State* s, u32 kind, u32 size, u32* payload, u32 words) noexcept nogil:
    # Neighbouring integers share a cache line of the table, because they tend to come together.
    cdef u64 near = payload[1] % NEIGHBOURS if kind == ATTR_integer and words > 1 else 0
    cdef u64 digest = mix(s.seed ^ joined(kind, size)) ^ near << 32
    cdef u32 i = 0
    while i < words:
        digest = mix(digest ^ load64(payload + i))
        i += 2
    return digest + near


cdef inline void keep_node(State* s, Node* node, u32 words) noexcept nogil:
    cdef u32 depth = 0
    for i in range(node.count):
        depth = max(depth, node_at(s, (<u32*>(node + 1))[i]).depth)
    # Aliases nest without the parser descending. A level of text is at most two of nodes.
    if depth > 2 * MAX_NESTING:
        too_deep(s)
    node.depth = depth + 1
    node.link = 0
    node.checked = False
    node.marked = False
    s.pool.size += HEADER_WORDS + words


cdef inline Id insert_node(State* s, u32 words, u32 tag, u32 place) noexcept nogil:
    cdef Id new = s.pool.size
    if not s.table_grew:
        append(s, &s.inserted, place)
    keep_node(s, node_at(s, new), words)
    s.table[place] = joined(tag, new)
    s.table_size += 1
    if s.table_size > s.table_mask // 2:
        rebuild_table(s, 2 * (<u64>s.table_mask + 1), s.pool.size)
        s.table_grew = True
    return new


cdef void rebuild_table(State* s, u64 capacity, Id limit) noexcept nogil:
    """Move the nodes below `limit` to a table of a new size."""
    cdef u32 place
    table = <u64*>allocate_zeros(s, capacity * 8)
    s.table_size = 0
    if s.table:
        for i in range(<u64>s.table_mask + 1):
            if s.table[i] and <u32>s.table[i] < limit:
                place = (s.table[i] >> 32) & (capacity - 1)
                while table[place]:
                    place = (place + STRIDE) & (capacity - 1)
                table[place] = s.table[i]
                s.table_size += 1
    free(s.table)
    s.table = table
    s.table_mask = capacity - 1


cdef void roll_back_store(State* s) noexcept nogil:
    """Forget the nodes of the last request. They were the last to enter the table."""
    if s.table_grew:
        rebuild_table(s, <u64>s.table_mask + 1, s.pool.kept)
    else:
        for i in range(s.inserted.size):
            if s.table[s.inserted.data[i]]:
                s.table[s.inserted.data[i]] = 0
                s.table_size -= 1
    s.table_grew = False


cdef void keep_store(State* s) noexcept nogil:
    s.pool.kept = s.pool.size
    s.definitions.kept = s.definitions.size
    s.constants.kept = s.constants.size
    s.inserted.size = 0
    s.table_grew = False


cdef Id make(
    State* s, u32 kind, const Id* children, u32 count, const void* data, u64 size
) noexcept nogil:
    """Neither pointer may be into the pool."""
    room = begin_node(s, kind, count, size)
    for i in range(count):
        room[i] = children[i]
    if size == 8:
        memcpy(room + count, data, 8)
    elif size:
        memcpy(room + count, data, size)
    return finish_node(s)


cdef inline Id make_text(State* s, u32 kind, const void* data, u64 size) noexcept nogil:
    return make(s, kind, NULL, 0, data, size)


cdef Id make_token(State* s, u32 kind, Text text, u64 size) noexcept nogil:
    """`make_text` for a part of the padded source. It finds a short one without copying it."""
    if size - 1 >= 16:
        return make_text(s, kind, text, size)
    cdef u64 tail = load64(text + (size - 1) // 8 * 8) & ~0ULL >> (-size % 8 * 8)
    cdef u64 head = load64(text) if size > 8 else tail
    cdef u64 digest = mix(mix(s.seed ^ joined(kind, size)) ^ head)
    cdef u32 tag = mix(digest ^ tail) if size > 8 else digest
    cdef u32 place = tag & s.table_mask
    while s.table[place]:
        node = node_at(s, <u32>s.table[place])
        if s.table[place] >> 32 == tag and node.kind == kind and node.size == size:
            data = <Text>(node + 1)
            last = load64(data + (size - 1) // 8 * 8) & ~0ULL >> (-size % 8 * 8)
            if node.count == 0 and last == tail and (size <= 8 or load64(data) == head):
                return <u32>s.table[place]
        place = (place + STRIDE) & s.table_mask
    return make_text(s, kind, text, size)


cdef inline Id make_string(State* s, const char* text) noexcept nogil:
    return make_text(s, ATTR_string, text, strlen(text))


cdef inline Id make_one(State* s, u32 kind, Id child) noexcept nogil:
    return make(s, kind, &child, 1, NULL, 0)


cdef Id make_two(State* s, u32 kind, Id first, Id second) noexcept nogil:
    room = begin_node(s, kind, 2, 0)
    room[0] = first
    room[1] = second
    return intern_built(s, kind, 2, 0)


cdef inline Id make_array(State* s, const Id* elements, u32 count) noexcept nogil:
    """Most lists of types that the VM asks for are short, and were asked for a moment ago."""
    if count != 1:
        return make(s, ATTR_array, elements, count, NULL, 0) if count else s.empty_array
    if not s.latest_array or child_of(s, s.latest_array, 0) != elements[0]:
        s.latest_array = make(s, ATTR_array, elements, 1, NULL, 0)
    return s.latest_array


cdef Id make_popped(State* s, u32 kind, u32 base) noexcept nogil:
    """A node whose parameters are what was pushed since the stack's size was `base`."""
    cdef u32 count = s.stack.size - base
    room = begin_node(s, kind, count, 0)
    for i in range(count):
        room[i] = s.stack.data[base + i]
    s.stack.size = base
    return intern_built(s, kind, count, 0)


cdef Id make_popped_data(State* s, u32 kind, Id child, u32 base) noexcept nogil:
    """A node with at most one parameter, whose data was pushed."""
    node = make(s, kind, &child, child != 0, s.stack.data + base, 4 * <u64>(s.stack.size - base))
    s.stack.size = base
    return node


cdef Id make_slice(State* s, u32 kind, Id source, u32 start, u32 count) noexcept nogil:
    room = begin_node(s, kind, count, 0)
    memcpy(room, children_of(s, source) + start, 4 * <size_t>count)
    return finish_node(s)


cdef Id make_with_data_of(State* s, u32 kind, Id child, Id source) noexcept nogil:
    room = begin_node(s, kind, 1, size_of(s, source))
    room[0] = child
    memcpy(room + 1, data_of(s, source), size_of(s, source))
    return finish_node(s)


cdef Id make_integer(State* s, Id type_, i64 value) noexcept nogil:
    cdef u64 following = <u64>value + NEIGHBOURS
    room = begin_node(s, ATTR_integer, 1, 8)
    room[0] = type_
    if following % NEIGHBOURS == 0:
        # In a large table, numbers that count up would wait for memory at each new line.
        memcpy(room + 1, &following, 8)
        tag = tag_of(s, ATTR_integer, 8, room, 3)
        prefetch(s.table + (tag & s.table_mask))
        prefetch(s.table + (tag + NEIGHBOURS & s.table_mask))
    memcpy(room + 1, &value, 8)
    return intern_built(s, ATTR_integer, 1, 8)


cdef inline Id make_count(State* s, u32 count) noexcept nogil:
    return s.counts[count] if count <= 64 else make_integer(s, s.i64, count)


cdef inline Id make_integer_type(State* s, u32 width, u32 signedness) noexcept nogil:
    cdef u32[2] data = [width, signedness]
    if width <= 64 and s.integer_types[signedness][width]:
        return s.integer_types[signedness][width]
    return make_text(s, TYPE_integer, data, 8)


cdef void start_store(State* s) noexcept nogil:
    """Intern what the parser needs all the time. Node 0 is a real one, of kind NOTHING."""
    cdef u32 kind
    s.seed = mix(<u64>s)
    rebuild_table(s, FIRST_TABLE, 0)
    memset(extend(s, &s.pool, HEADER_WORDS, 4), 0, sizeof(Node))
    reserve(s, &s.stack, 1, 4)
    for kind in range(<u32>TYPE_index, <u32>TYPE_none + 1):
        s.simple[kind] = make_text(s, kind, NULL, 0)
    s.simple[<int>ATTR_unit] = make_text(s, ATTR_unit, NULL, 0)
    s.simple[<int>ATTR_unknown_loc] = make_text(s, ATTR_unknown_loc, NULL, 0)
    for signedness in range(3):
        for power in range(7):
            s.integer_types[signedness][1 << power] = make_integer_type(s, 1 << power, signedness)
    s.i1 = make_integer_type(s, 1, SIGNLESS)
    s.i32 = make_integer_type(s, 32, SIGNLESS)
    s.i64 = make_integer_type(s, 64, SIGNLESS)
    for count in range(65):
        s.counts[count] = make_integer(s, s.i64, count)
    s.empty_array = make_text(s, ATTR_array, NULL, 0)
    s.sym_name = make_string(s, "sym_name")
    s.arg_attrs = make_string(s, "arg_attrs")
    s.res_attrs = make_string(s, "res_attrs")
    s.sym_visibility = make_string(s, "sym_visibility")


cdef inline Id simple(State* s, u32 kind) noexcept nogil:
    return s.simple[kind]
