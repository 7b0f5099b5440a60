# Dominator trees: in one pass where that is right, or else by Lengauer and Tarjan's algorithm.
#
# Each reachable block ends with an interval, and dominates the blocks whose intervals it holds.

cdef enum:
    FEW_BLOCKS = 32  # The short way may take quadratic time.

# A reachable block, by its number in a depth-first search. Numbers start at 1.
cdef struct Vertex:
    u32 block
    u32 parent
    u32 semi
    u32 dominator
    u32 ancestor  # These two are the forest that `lowest_on_path` compresses.
    u32 best
    u32 bucket  # The first vertex whose semidominator this is.
    u32 next_in_bucket
    u32 predecessors  # 1 + its latest edge in `State.trail`.
    u32 size  # Of its subtree; during the search, how many successors were followed.


cdef inline Links* exit_of(State* s, Block* block) noexcept nogil:
    last = block.last_op
    return links_of(s, op_at(s, last)) if last else <Links*>s.links.data


cdef inline u32 visit(State* s, u32 block, u32 parent) noexcept nogil:
    number = s.graph.size
    vertex = <Vertex*>append_zeros(s, &s.graph, sizeof(Vertex))
    vertex.block = block
    vertex.parent = parent
    vertex.semi = vertex.best = number
    block_at(s, block).enter = number
    return number


cdef inline void search_blocks(State* s, u32 entry) noexcept nogil:
    """Number the reachable blocks, and list the edges into each."""
    s.graph.size = s.trail.size = 0
    append_zeros(s, &s.graph, sizeof(Vertex))
    cdef u32 current = visit(s, entry, 0)
    while current:
        vertex = <Vertex*>s.graph.data + current
        links = exit_of(s, block_at(s, vertex.block))
        if vertex.size == links.successor_count:
            current = vertex.parent
            continue
        block = successors_of(links)[vertex.size]
        vertex.size += 1
        source = current
        if not block_at(s, block).enter:
            current = visit(s, block, source)
        vertex = <Vertex*>s.graph.data + block_at(s, block).enter
        append_pair(s, &s.trail, source, vertex.predecessors)
        vertex.predecessors = s.trail.size


cdef inline u32 lowest_on_path(State* s, Vertex* v, u32 start) noexcept nogil:
    base = s.stack.size
    cdef u32 current = start
    while v[v[current].ancestor].ancestor:
        push(s, current)
        current = v[current].ancestor
    while s.stack.size > base:
        current = pop(s)
        above = v + v[current].ancestor
        if v[above.best].semi < v[v[current].best].semi:
            v[current].best = above.best
        v[current].ancestor = above.ancestor
    return v[start].best


cdef bint number_in_text_order(State* s, Region* region) noexcept nogil:
    """The short way, for a few blocks that each follow a predecessor, and only loop to dominators.

    Such loops change nothing, and without them a block's dominator is where its predecessors meet.
    """
    cdef Block* blocks[FEW_BLOCKS + 1]
    cdef u32[FEW_BLOCKS + 1] dominator, size
    cdef u32 count = region.block_count
    cdef u32 index = region.first_block
    cdef u32 i
    if count > FEW_BLOCKS:
        return False
    for i in range(1, count + 1):
        blocks[i] = block_at(s, index)
        blocks[i].enter = i
        dominator[i] = 0
        size[i] = 1
        index = blocks[i].next
    for i in range(1, count + 1):
        if (i > 1 and not dominator[i]) or not follow_exit(s, blocks[i], dominator):
            for index in range(1, count + 1):
                blocks[index].enter = 0
            return False
    for i in reversed(range(2, count + 1)):
        size[dominator[i]] += size[i]
    blocks[1].leave = 2
    for i in range(2, count + 1):
        place_below(blocks[i], blocks[dominator[i]], size[i])
    return True


cdef inline bint follow_exit(State* s, Block* block, u32* dominator) noexcept nogil:
    """False for an edge back to a block that does not dominate this one, or is not defined."""
    cdef u32 target, meeting, other
    links = exit_of(s, block)
    for i in range(links.successor_count):
        target = block_at(s, successors_of(links)[i]).enter
        if not target:
            return False
        meeting = block.enter
        other = target if target <= meeting else dominator[target] or meeting
        while meeting != other:
            if meeting > other:
                meeting = dominator[meeting]
            else:
                other = dominator[other]
        if target > block.enter:
            dominator[target] = meeting
        elif meeting != target:
            return False
    return True


cdef inline void place_below(Block* block, Block* above, u32 size) noexcept nogil:
    """Give a subtree the next part of its dominator's interval, which grows to hold it."""
    block.enter = above.leave
    block.leave = block.enter + 1
    above.leave += size


cdef void number_dominator_tree(State* s, u32 entry) noexcept nogil:
    cdef u32 w, waiting
    search_blocks(s, entry)
    v = <Vertex*>s.graph.data
    cdef u32 count = s.graph.size
    for w in reversed(range(2, count)):
        edge = v[w].predecessors
        while edge:
            pair = <Pair*>s.trail.data + edge - 1
            v[w].semi = min(v[w].semi, v[lowest_on_path(s, v, pair.key)].semi)
            edge = pair.value
        v[w].next_in_bucket = v[v[w].semi].bucket
        v[v[w].semi].bucket = w
        parent = v[w].parent
        v[w].ancestor = parent
        waiting = v[parent].bucket
        v[parent].bucket = 0
        while waiting:
            lowest = lowest_on_path(s, v, waiting)
            v[waiting].dominator = lowest if v[lowest].semi < v[waiting].semi else parent
            waiting = v[waiting].next_in_bucket
    for w in range(1, count):
        v[w].size = 1
        if w > 1 and v[w].dominator != v[w].semi:
            v[w].dominator = v[v[w].dominator].dominator

    # A dominator is numbered before what it dominates, so two sweeps lay out the intervals.
    for w in reversed(range(2, count)):
        v[v[w].dominator].size += v[w].size
    block_at(s, entry).leave = 2
    for w in range(2, count):
        place_below(block_at(s, v[w].block), block_at(s, v[v[w].dominator].block), v[w].size)


cdef inline bint dominates(Block* block, u32 other_enter) noexcept nogil:
    """False if either is never reached."""
    return other_enter - block.enter < block.leave - block.enter
