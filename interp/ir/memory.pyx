# Growable vectors and a small hash map. A failed allocation unwinds to the entry point.

cdef enum:
    HUGE_BLOCK = 4194304
    PREPARED_BYTES = 131072  # How far ahead of a large vector its pages are asked for.
    SMALL_MAP = 64


cdef void out_of_memory(State* s) noexcept nogil:
    s.out_of_memory = True
    unwind(s.escape)


cdef void* allocate_zeros(State* s, size_t size) noexcept nogil:
    block = calloc(size, 1)
    if block == NULL:
        out_of_memory(s)
    if size >= HUGE_BLOCK:
        prefer_huge_pages(block, size)
    return block


cdef void grow(State* s, Vector* vector, u64 needed, size_t item) noexcept nogil:
    if needed > vector.capacity:
        reallocate(s, vector, needed, item)
    cdef u64 ready = min(needed + PREPARED_BYTES // item, <u64>vector.capacity)
    if ready * item > 4 * PREPARED_BYTES:
        prepare_pages(<char*>vector.data + vector.ready * item, (ready - vector.ready) * item)
    vector.ready = ready


cdef void reallocate(State* s, Vector* vector, u64 needed, size_t item) noexcept nogil:
    cdef u64 capacity = min(max(needed, 2 * <u64>vector.capacity, 32ULL), 0xFFFFFFFFULL)
    if needed > capacity:
        past_limit(s, "the program holds more than 2^32 items of one kind")
    block = realloc(vector.data, capacity * item)
    if block == NULL:
        out_of_memory(s)
    if vector.data == NULL:
        s.allocated[s.allocated_count] = vector
        s.allocated_count += 1
    vector.data = <u32*>block
    vector.capacity = capacity


cdef void empty_containers(State* s) noexcept nogil:
    for i in range(s.allocated_count):
        s.allocated[i].size = s.allocated[i].kept
    for i in range(s.map_count):
        clear_map(s.maps[i])


cdef void free_containers(State* s) noexcept nogil:
    for i in range(s.allocated_count):
        free(s.allocated[i].data)
    for i in range(s.map_count):
        free(s.maps[i].entries)


cdef inline void* reserve(State* s, Vector* vector, u64 count, size_t item) noexcept nogil:
    """Room for more items at the end. Pointers into the vector do not survive it."""
    if unlikely(vector.size + count >= vector.ready):
        grow(s, vector, vector.size + count + 1, item)
    return <char*>vector.data + vector.size * item


cdef inline void* extend(State* s, Vector* vector, u64 count, size_t item) noexcept nogil:
    room = reserve(s, vector, count, item)
    vector.size += count
    return room


cdef inline void* append_zeros(State* s, Vector* vector, size_t item) noexcept nogil:
    return memset(extend(s, vector, 1, item), 0, item)


cdef inline void append(State* s, Vector* vector, u32 word) noexcept nogil:
    (<u32*>extend(s, vector, 1, 4))[0] = word


cdef inline void append_pair(State* s, Vector* vector, u32 key, u32 value) noexcept nogil:
    pair = <Pair*>extend(s, vector, 1, sizeof(Pair))
    pair.key = key
    pair.value = value


cdef inline void append_bytes(State* s, Vector* vector, const void* data, u64 size) noexcept nogil:
    memcpy(extend(s, vector, size, 1), data, size)


cdef inline void push(State* s, u32 word) noexcept nogil:
    append(s, &s.stack, word)


cdef inline void push64(State* s, i64 number) noexcept nogil:
    memcpy(extend(s, &s.stack, 2, 4), &number, 8)


cdef inline u32 pop(State* s) noexcept nogil:
    s.stack.size -= 1
    return s.stack.data[s.stack.size]


cdef inline Entry* probe(State* s, Map* table, u64 key) noexcept nogil:
    cdef u32 mask = table.capacity - 1
    cdef u32 place = mix(key ^ s.seed) & mask
    while table.entries[place].key != key and table.entries[place].key != 0:
        place = (place + 1) & mask
    return table.entries + place


cdef void grow_map(State* s, Map* table) noexcept nogil:
    cdef Map old = table[0]
    cdef u32 capacity = max(2 * old.capacity, <u32>SMALL_MAP)
    if old.capacity >> 31:
        out_of_memory(s)
    table.entries = <Entry*>allocate_zeros(s, capacity * sizeof(Entry))
    table.capacity = capacity
    if not table.is_listed:
        table.is_listed = True
        s.maps[s.map_count] = table
        s.map_count += 1
    for i in range(old.capacity):
        if old.entries[i].key:
            probe(s, table, old.entries[i].key)[0] = old.entries[i]
    free(old.entries)


cdef inline u32* map_slot(State* s, Map* table, u64 key) noexcept nogil:
    """The value under a key that is not 0. A new key starts with 0."""
    if table.size >= table.capacity // 2:
        grow_map(s, table)
    entry = probe(s, table, key)
    if entry.key == 0:
        entry.key = key
        table.size += 1
    return &entry.value


cdef inline u32 map_get(State* s, Map* table, u64 key) noexcept nogil:
    return probe(s, table, key).value if table.size else 0


cdef void clear_map(Map* table) noexcept nogil:
    if table.capacity > 8 * SMALL_MAP:
        free(table.entries)
        table.entries = NULL
        table.capacity = 0
    elif table.size:
        memset(table.entries, 0, table.capacity * sizeof(Entry))
    table.size = 0


cdef inline u64 joined(u32 high, u32 low) noexcept nogil:
    return <u64>high << 32 | low
