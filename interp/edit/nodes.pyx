# The links of editable IR. irdlvm/ir/editable.py adds the checks, and all that is rarely done.

cdef type operation_class, value_class, block_class, region_class, entries_class


def set_editable_classes(operation, value, block, region, entries):
    global operation_class, value_class, block_class, region_class, entries_class
    if not (issubclass(operation, OperationNode) and issubclass(value, ValueNode)):
        raise TypeError("expected classes of nodes")
    operation_class, value_class, block_class, region_class = operation, value, block, region
    entries_class = entries


cdef class Placed:
    """Few origins are ever asked for, so until then one is a source and an offset."""

    cdef object source
    cdef size_t offset
    cdef object known_origin

    @property
    def origin(self):
        if self.source is not None:
            self.known_origin, self.source = self.source.origin(self.offset), None
        return self.known_origin

    @origin.setter
    def origin(self, origin):
        self.known_origin, self.source = origin, None

    cdef inline take_place_of(self, Placed other):
        self.source, self.offset, self.known_origin = other.source, other.offset, other.known_origin


@cython.final
@cython.trashcan(True)
cdef class Operand:
    """A link in the list of its value's uses, which are in the order that they were made."""

    cdef OperationNode user
    cdef ValueNode value
    cdef u32 index
    cdef Operand previous, next

    cdef inline void link(self, ValueNode value) noexcept:
        self.value, self.previous = value, value.last_use
        if value.last_use is None:
            value.first_use = self
        else:
            value.last_use.next = self
        value.last_use = self
        value.use_count += 1

    cdef inline void unlink(self) noexcept:
        if self.previous is None:
            self.value.first_use = self.next
        else:
            self.previous.next = self.next
        if self.next is None:
            self.value.last_use = self.previous
        else:
            self.next.previous = self.previous
        self.value.use_count -= 1
        self.previous = self.next = None


cdef class ValueNode(Placed):
    cdef public object type, owner, name, loc
    cdef public Py_ssize_t index
    cdef readonly Py_ssize_t use_count
    cdef Operand first_use, last_use

    @property
    def uses(self):
        found = []
        cdef Operand use = self.first_use
        while use is not None:
            found.append((use.user, use.index))
            use = use.next
        return found

    @property
    def users(self):
        return list(dict.fromkeys(self.add_users([])))

    cdef list add_users(self, list users):
        cdef Operand use = self.first_use
        while use is not None:
            users.append(use.user)
            use = use.next
        return users

    cpdef give_uses(self, ValueNode new):
        cdef Operand use
        if new is None:
            raise TypeError("expected a value")
        while self.first_use is not None and new is not self:
            use = self.first_use
            use.unlink()
            use.link(new)
            use.user.listed_operands = None


@cython.trashcan(True)
cdef class OperationNode(Placed):
    cdef public object name, properties, loc
    cdef public tuple results, successors, regions
    cdef readonly OperationNode previous, next
    cdef OperationList siblings
    cdef tuple links  # Of `Operand`.
    cdef tuple listed_operands  # None until they are asked for.
    cdef object entries  # A dict, which many may share until it is asked for.
    cdef bint owns_entries
    cdef Chain chain  # The rewrites that led to it.

    def __cinit__(self):
        self.results = self.successors = self.regions = self.links = ()
        self.entries = NO_ENTRIES

    @property
    def parent(self):
        return None if self.siblings is None else self.siblings.block

    @property
    def attributes(self):
        if not self.owns_entries:
            self.entries, self.owns_entries = entries_class(self.entries), True
        return self.entries

    @attributes.setter
    def attributes(self, entries):
        self.entries, self.owns_entries = entries_class(entries), True

    @property
    def operands(self):
        if self.listed_operands is None:
            self.listed_operands = tuple(self.add_operands([]))
        return self.listed_operands

    cdef inline list add_operands(self, list values):
        for link in self.links:
            values.append((<Operand>link).value)
        return values

    @property
    def is_used(self):
        return self.has_uses()

    cdef inline bint has_uses(self) except -1:
        for result in self.results:
            if as_value(result).use_count:
                return True
        return False

    cpdef link_operands(self, list values):
        cdef Operand link
        links = []
        for i in range(len(values)):
            link = Operand.__new__(Operand)
            link.user, link.index, link.value = self, i, as_value(values[i])
            links.append(link)
        self.unlink_operands()
        for link in links:
            link.link(link.value)
        self.links = tuple(links)

    cdef inline void unlink_operands(self) noexcept:
        for link in self.links:
            (<Operand>link).unlink()
        self.links, self.listed_operands = (), None

    cpdef detach(self):
        if self.siblings is not None:
            self.siblings.join(self.previous, self.next)
            self.siblings = self.previous = self.next = None

    cpdef dissolve(self):
        cdef OperationNode operation
        for operation in nested_in(self) if self.regions else ():
            operation.unlink_operands()
            operation.detach()
        self.unlink_operands()
        self.detach()


cdef class OperationList:
    cdef readonly object block
    cdef readonly OperationNode first, last
    cdef list snapshot

    def __init__(self, block):
        self.block = block

    @classmethod
    def __class_getitem__(cls, item):
        return cls

    cdef inline void join(self, OperationNode left, OperationNode right) noexcept:
        self.snapshot = None
        if left is None:
            self.first = right
        else:
            left.next = right
        if right is None:
            self.last = left
        else:
            right.previous = left

    cpdef put(self, OperationNode operation, OperationNode before):
        if operation is None or (before is not None and before.siblings is not self):
            raise ValueError("expected an operation, and a place in this block")
        if operation is not before:
            operation.detach()
            operation.siblings = self
            self.join(self.last if before is None else before.previous, operation)
            self.join(operation, before)

    cdef list listed(self):
        cdef OperationNode operation = self.first
        if self.snapshot is None:
            found = []
            while operation is not None:
                found.append(operation)
                operation = operation.next
            self.snapshot = found
        return self.snapshot

    def __getitem__(self, index):
        return self.listed()[index]

    def __iter__(self):
        return iter(self.listed())

    def __len__(self):
        return len(self.listed())


cdef dict NO_ENTRIES = {}


cdef inline ValueNode as_value(candidate):
    if not isinstance(candidate, ValueNode):
        raise TypeError(f"expected an editable value, but got {type(candidate).__name__}")
    return <ValueNode>candidate


cdef ValueNode new_value(type_, owner, Py_ssize_t index):
    cdef ValueNode value = ValueNode.__new__(value_class)
    value.type, value.owner, value.index = type_, owner, index
    return value


cdef OperationNode new_operation(name, tuple result_types, dict entries):
    cdef OperationNode operation = OperationNode.__new__(operation_class)
    operation.name, operation.entries = name, entries
    results = []
    for i in range(len(result_types)):
        results.append(new_value(result_types[i], operation, i))
    operation.results = tuple(results)
    return operation


cpdef list nested_in(OperationNode root):
    cdef OperationNode operation = root
    cdef OperationList inner
    found, pending = [], []  # The latter has the next operation of each open block.
    while operation is not None:
        if operation is not root:
            found.append(operation)
            if operation.next is not None:
                pending.append(operation.next)
        for region in reversed(operation.regions):
            for block in reversed(region.blocks):
                inner = block.operations
                if inner is not None and inner.first is not None:
                    pending.append(inner.first)
        operation = pending.pop() if pending else None
    return found
