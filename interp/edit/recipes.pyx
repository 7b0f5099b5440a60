# Doing again what Python decided once, wherever nothing that it looked at differs.
#
# A key holds all that a plan and its claims may depend on: the matched operations' names, types and
# attributes, which of their values are one, which results others use, which are in the root's
# block, and what is known of the surroundings.

cdef enum:
    MAX_KEY_VALUES = 64  # Finding which are one is quadratic.


@cython.final
cdef class BlockAnswer:
    """Asks a function about an operation, unless it is in the same block as the one before."""

    cdef object function, answer
    cdef OperationList block

    def __init__(self, function):
        self.function = function

    cdef inline of(self, OperationNode operation):
        if operation.siblings is not self.block or self.block is None:
            self.answer = self.function(operation)
            self.block = operation.siblings
        return self.answer


cdef bint add_signature(list key, OperationNode operation) except -1:
    """False if that is not all there is to it."""
    key.append(operation.name)
    key.append(operation.properties)
    key.append(len(operation.links))
    for link in operation.links:
        key.append((<Operand>link).value.type)
    key.append(len(operation.results))
    for result in operation.results:
        key.append(as_value(result).type)
    for name, attribute in (<dict>operation.entries).items():
        key.append(name)
        key.append(attribute)
    key.append(None)
    return not operation.regions and not operation.successors


cdef tuple key_of_match(Match match, around, list operations, list values):
    """Fills the two lists. None if the match has no key."""
    cdef OperationNode operation
    cdef OperationNode root = match.registers[0]
    cdef Py_ssize_t own_uses
    if match.matcher.operations is None:
        return None
    key = [around]
    for register in match.matcher.operations:
        operation = as_operation(match.registers[register])
        is_repeated = first_place(operations, operation) < len(operations)
        if is_repeated or not add_signature(key, operation):
            return None
        operations.append(operation)
        operation.add_operands(values)
        key.append(operation.siblings is root.siblings)
    cdef Py_ssize_t operand_count = len(values)
    for operation in operations:
        values.extend(operation.results)
    if len(values) > MAX_KEY_VALUES:
        return None
    for value in values:
        key.append(first_place(values, value))
    for value in values[operand_count:]:
        own_uses = 0
        for i in range(operand_count):
            own_uses += values[i] is value
        key.append(as_value(value).owner is root or as_value(value).use_count == own_uses)
    return tuple(key)


cdef inline Py_ssize_t first_place(list items, item) noexcept:
    """The first, or else the length."""
    for i in range(len(items)):
        if items[i] is item:
            return i
    return len(items)


@cython.final
cdef class Recipe:
    """What replaces a root. A value is its place among those of the key, and then those created."""

    cdef list steps  # A name, operands, result types and attributes.
    cdef list replacement

    cdef tuple create(self, list values, list created):
        """Returns what takes over from the root's results."""
        cdef tuple step
        for step in self.steps:
            operation = new_operation(step[0], step[2], step[3])
            operation.link_operands(picked(values, step[1]))
            values.extend(operation.results)
            created.append(operation)
        return tuple(picked(values, self.replacement))


cdef inline list picked(list values, list places):
    found = []
    for place in places:
        found.append(values[<Py_ssize_t>place])
    return found


cdef Recipe recipe_of(OperationNode root, list created, dict removed, list values):
    """None unless it only replaces the root: other removals depend on the order of the text."""
    cdef Recipe recipe = Recipe.__new__(Recipe)
    cdef OperationNode operation
    if len(removed) != 1 or root not in removed or len(removed[root] or ()) != len(root.results):
        return None
    places, recipe.steps = {}, []
    for i in range(len(values)):
        places.setdefault(values[i], i)
    cdef Py_ssize_t count = len(values)
    for operation in created:
        operands, types = list(map(places.get, operation.add_operands([]))), []
        if None in operands:
            return None
        for result in operation.results:
            types.append(result.type)
            places[result] = count
            count += 1
        recipe.steps.append((operation.name, operands, tuple(types), dict(operation.entries)))
    recipe.replacement = list(map(places.get, removed[root] or ()))
    return None if None in recipe.replacement else recipe


@cython.final
cdef class DeadCode:
    cdef object may_drop
    cdef BlockAnswer surroundings
    cdef dict answers

    def __init__(self, may_drop, around):
        self.may_drop, self.surroundings, self.answers = may_drop, BlockAnswer(around), {}

    def drop(self, suspects):
        self.surroundings.block = None  # Blocks may have moved since.
        self.drop_all(list(suspects))

    cdef drop_all(self, list pending):
        while pending:
            operation = as_operation(pending.pop())
            if operation.siblings is not None and not operation.has_uses():
                if self.is_droppable(operation):
                    add_producers(pending, operation)
                    operation.dissolve()
                    operation.results = ()  # Without this cycle, it is freed at once.

    cdef bint is_droppable(self, OperationNode operation) except -1:
        key = [self.surroundings.of(operation)]
        if not add_signature(key, operation):
            return self.may_drop(operation)
        signature = tuple(key)
        answer = self.answers.get(signature)
        if answer is None:
            answer = self.answers[signature] = bool(self.may_drop(operation))
        return answer


cdef add_producers(list found, OperationNode operation):
    """The operations whose results it uses, in its regions too."""
    add_own_producers(found, operation)
    for inner in nested_in(operation) if operation.regions else ():
        add_own_producers(found, inner)


cdef inline add_own_producers(list found, OperationNode operation):
    for link in operation.links:
        owner = (<Operand>link).value.owner
        if isinstance(owner, OperationNode):
            found.append(owner)
