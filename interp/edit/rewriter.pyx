# Applying patterns until none matches. irdlvm/rewrite/driver.py plans each new kind of match.

cdef enum:
    FEW_USES = 16
    # How many users of changed values may be looked at again at once, for each operation and for
    # each rewrite. The others wait for the next sweep.
    REVISITS = 16


@cython.final
@cython.trashcan(True)
cdef class Chain:
    cdef readonly Py_ssize_t length
    cdef readonly object pattern
    cdef readonly Chain earlier


@cython.final
cdef class Worklist:
    """The operations at which the patterns of one priority have yet to be tried."""

    cdef list stack
    cdef set members
    cdef dict matchers  # By the name of the root.

    def __cinit__(self):
        self.stack, self.members, self.matchers = [], set(), {}


cdef class Rewriter:
    cdef readonly OperationNode current
    cdef readonly Py_ssize_t size, rewrites
    cdef readonly dict applied
    cdef public Py_ssize_t chain_limit, rewrite_limit
    cdef OperationNode top
    cdef DeadCode dead
    cdef Py_ssize_t depth, revisits
    cdef frozenset inner_names
    cdef list worklists  # The most urgent first.
    cdef dict worklists_by_name

    def __init__(
        self, OperationNode top not None, DeadCode dead not None, ranks, depth, inner_names
    ):
        self.top, self.dead, self.depth, self.inner_names = top, dead, depth, frozenset(inner_names)
        self.applied, self.worklists, self.worklists_by_name = {}, [], {}
        for _ in range(ranks):
            self.worklists.append(Worklist())
        self.size = 1
        for operation in nested_in(top):
            (<OperationNode>operation).chain = None
            self.size += 1

    def run(self):
        cdef Py_ssize_t before = -1
        # A match that goes through users can appear far from a change, so sweep until all is quiet.
        while before != self.rewrites:
            before, self.revisits = self.rewrites, REVISITS * self.size
            self.dead.drop(nested_in(self.top))
            self.enqueue(nested_in(self.top))
            while self.try_next():
                PyErr_CheckSignals()

    cdef enqueue(self, list operations):
        cdef OperationNode operation
        cdef Worklist worklist
        for operation in operations:
            worklists = self.worklists_by_name.get(operation.name)
            if worklists is None:
                worklists = self.worklists_by_name[operation.name] = []
                for rank, matchers in self.matchers(operation.name).items():
                    worklist = self.worklists[rank]
                    worklist.matchers[operation.name] = list(matchers)
                    worklists.append(worklist)
            for worklist in <list>worklists:
                if operation not in worklist.members:
                    worklist.members.add(operation)
                    worklist.stack.append(operation)

    cdef bint try_next(self) except -1:
        cdef Worklist worklist
        for worklist in self.worklists:
            if worklist.stack:
                self.current = worklist.stack.pop()
                worklist.members.discard(self.current)
                if self.current.siblings is not None:
                    self.try_matchers(worklist.matchers[self.current.name], self.current)
                return True
        return False

    cdef try_matchers(self, list matchers, OperationNode root):
        for matcher in matchers:
            match = (<Matcher?>matcher).at(root)
            while match.advance():
                if self.try_match(match, root):
                    return

    cdef bint try_match(self, Match match, OperationNode root) except -1:
        recipes, matched, values, created = match.matcher.recipes, [], [], []
        key = key_of_match(match, self.dead.surroundings.of(root), matched, values)
        recipe = NO_RECIPE if key is None else recipes.get(key, NO_RECIPE)
        if recipe is None:
            return False
        if recipe is not NO_RECIPE:
            removed = {root: (<Recipe>recipe).create(values, created)}
            self.apply(match.matcher.pattern, root, matched, created, removed)
            root.results = ()  # Without this cycle, it is freed at once.
            return True
        plan = self.plan(root, match.matcher.pattern, match.bindings())
        if plan is None:
            if key is not None:
                recipes[key] = None
            return False
        recipe = None if key is None else recipe_of(root, plan.created, plan.removed, values)
        if recipe is not None:
            recipes[key] = recipe
        self.apply(plan.pattern, root, plan.matched, plan.created, plan.removed)
        plan.check_applied()
        return True

    cdef apply(self, pattern, OperationNode root, list matched, list created, dict removed):
        cdef OperationNode operation
        chain = self.longer_chain(pattern, matched)
        self.applied[pattern] = self.applied.get(pattern, 0) + 1
        self.revisits += REVISITS
        users, suspects = [], created[:]
        for operation in removed:
            self.add_users(users, operation)
            add_producers(suspects, operation)
        for operation in created:
            operation.take_place_of(root)
            operation.loc, operation.chain = root.loc, chain
            root.siblings.put(operation, root)
        replace_all(removed)
        self.dead.drop_all(suspects)
        if root not in removed:
            root.chain = chain
            self.enqueue([root])
        self.enqueue(created)
        self.enqueue(users)
        for _ in range(self.depth - 2):
            inner, users = dict.fromkeys(users), []
            for operation in inner:
                if operation.name in self.inner_names or None in self.inner_names:
                    self.add_users(users, operation)
            self.enqueue(users)

    cdef add_users(self, list users, OperationNode operation):
        for result in operation.results:
            value = as_value(result)
            if value.use_count <= self.revisits:
                self.revisits -= value.use_count
                value.add_users(users)

    cdef Chain longer_chain(self, pattern, list matched):
        cdef Chain chain = Chain.__new__(Chain)
        cdef OperationNode operation
        chain.pattern = pattern
        for operation in matched:
            if operation.chain is not None and operation.chain.length > chain.length:
                chain.earlier, chain.length = operation.chain, operation.chain.length
        chain.length += 1
        self.rewrites += 1
        if chain.length > self.chain_limit or self.rewrites > self.rewrite_limit:
            self.give_up(chain)
        return chain


cdef object NO_RECIPE = object()


cdef replace_all(dict removed):
    """Give the uses of each operation to its replacement, if it has one, and erase it."""
    cdef OperationNode operation
    cdef tuple replacement
    successors = {}
    for operation, replacement in removed.items():
        for i in range(len(replacement or ())):
            old, new = as_value(operation.results[i]), as_value(replacement[i])
            while new in successors:
                new = successors[new]
            if len(removed) == 1 and len(replacement) == 1:
                hand_over(old, new)
            elif new is not old:
                successors[old] = new
                old.give_uses(new)
    for operation in removed:
        operation.dissolve()


cdef hand_over(ValueNode old, ValueNode new):
    """Give the uses of `old` to `new`, by moving whichever has fewer.

    Folding a chain would otherwise move the uses of its result once for every link. So the two
    objects may change places, and neither variable can be relied on afterwards.
    """
    if old.use_count <= new.use_count + FEW_USES:
        old.give_uses(new)
        return
    put_in_place(new, old)
    put_in_place(old, new)
    old.owner, new.owner, old.index, new.index = new.owner, old.owner, new.index, old.index
    old.name, new.name, old.loc, new.loc = new.name, old.name, new.loc, old.loc
    old.origin, new.origin = new.origin, old.origin
    new.give_uses(old)


cdef put_in_place(ValueNode value, ValueNode place):
    if isinstance(place.owner, OperationNode):
        results = list(place.owner.results)
        results[place.index] = value
        place.owner.results = tuple(results)
    else:
        place.owner.arguments[place.index] = value
