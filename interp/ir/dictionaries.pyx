# Sorting the entries of a dictionary, and finding a repeated key.

cdef inline bint sorts_before(State* s, Id left, Id right) noexcept nogil:
    order = memcmp(data_of(s, left), data_of(s, right), min(size_of(s, left), size_of(s, right)))
    return order < 0 or (order == 0 and size_of(s, left) < size_of(s, right))


cdef void sift_down(State* s, Pair* pairs, u64 root, u64 count) noexcept nogil:
    cdef u64 child = 2 * root + 1
    while child < count:
        child += child + 1 < count and sorts_before(s, pairs[child].key, pairs[child + 1].key)
        if not sorts_before(s, pairs[root].key, pairs[child].key):
            return
        pairs[root], pairs[child] = pairs[child], pairs[root]
        root = child
        child = 2 * root + 1


cdef void sort_distinct(State* s, Pair* pairs, u32 count, u32 position) noexcept nogil:
    """Heap sort by key, which must not repeat."""
    cdef u64 i
    for i in reversed(range(count // 2)):
        sift_down(s, pairs, i, count)
    for i in reversed(range(1, count)):
        pairs[0], pairs[i] = pairs[i], pairs[0]
        sift_down(s, pairs, 0, i)
    for i in range(1, count):
        if pairs[i].key == pairs[i - 1].key:
            refuse(s, position, "duplicate key '{text}' in dictionary attribute", pairs[i].key, 0)


cdef void check_distinct(State* s, Pair* pairs, u32 count, u32 position) noexcept nogil:
    cdef bint suspect = count > UNSORTED_ATTRIBUTES
    if not suspect:
        for i in range(1, count):
            suspect |= find_pair(pairs, i, pairs[i].key) != 0
    if suspect:
        sort_distinct(s, pairs, count, position)
