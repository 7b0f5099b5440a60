# The parts of operations and values that a walk reads, straight from the session.
# irdlvm/ir/views.py adds the rest.

cdef class Handles:
    cdef readonly object tree
    cdef Reading session
    cdef type view
    cdef list made  # By index. It grows as far as they are asked for.
    cdef dict plain_attributes  # By name, those of an operation that has only its defaults.
    cdef Handles operations, values

    def __init__(self, tree, Reading session, type view):
        if not issubclass(view, (OperationHandle, ValueHandle)):
            raise TypeError("expected a class of views")
        self.tree, self.session, self.view, self.made = tree, session, view, []
        self.plain_attributes = {}

    def link(self, Handles operations, Handles values):
        self.operations, self.values = operations, values

    def __getitem__(self, u32 index):
        self.session.check(index, max(self.session.s.ops.size, self.session.s.values.size), False)
        return self.at(index)

    def between(self, u32 first, u32 end):
        for index in range(first, end):
            yield self[index]

    cdef PartHandle at(self, u32 index):
        cdef PartHandle handle
        while len(self.made) <= index:
            self.made.append(None)
        if self.made[index] is None:
            handle = new_handle(self.view)
            handle.handles, handle.id = self, index
            if self.made[index] is None:  # Allocating may have let another thread in.
                self.made[index] = handle
        return <PartHandle>self.made[index]

    cdef tuple listed(self, const u32* indices, u32 first, u32 count):
        """Those at the indices, or without any the consecutive ones from `first`."""
        if count == 1:
            return (self.at(indices[0] if indices else first),)
        found = []
        for i in range(count):
            found.append(self.at(indices[i] if indices else first + i))
        return tuple(found)


cdef inline PartHandle new_handle(type view):
    if PyType_IsSubtype(view, OperationHandle):
        return OperationHandle.__new__(view)
    return ValueHandle.__new__(view)


cdef class PartHandle:
    cdef Handles handles
    cdef readonly u32 id

    @property
    def tree(self):
        return self.handles.tree


cdef class OperationHandle(PartHandle):
    cdef object attribute_view

    cdef Op* op(self) except NULL:
        cdef Reading session = self.handles.session
        session.check(self.id, session.s.ops.size, True)
        return op_at(&session.s, self.id)

    @property
    def name(self):
        cdef Reading session = self.handles.session
        return session.name_of(definition_at(&session.s, self.op().definition).name)

    @property
    def operands(self):
        op = self.op()
        indices = self.handles.session.s.operands.data + op.operands
        return self.handles.values.listed(indices, 0, op.operand_count)

    @property
    def results(self):
        op = self.op()
        return self.handles.values.listed(NULL, op.results, op.result_count)

    @property
    def attributes(self):
        if self.attribute_view is None:
            op, name = self.op(), self.name
            plain = self.handles.plain_attributes.get(name)
            if plain is None:
                plain = PyDictProxy_New(with_defaults({}, self.handles.tree.defaults(name)))
                self.handles.plain_attributes[name] = plain
            if op.attribute_count:
                entries = self.handles.session.attributes_of(op)
                plain = PyDictProxy_New(with_defaults(entries, plain))
            self.attribute_view = plain
        return self.attribute_view

    @property
    def regions(self):
        links = links_of(&self.handles.session.s, self.op())
        if not links.region_count:
            return ()
        regions = self.handles.tree.regions
        return tuple(map(regions.__getitem__, listed(regions_of(links), links.region_count)))

    def walk_in_text_order(self):
        s = &self.handles.session.s
        for index in range(self.id, self.op().end):
            links = links_of(s, op_at(s, index))
            regions = regions_of(links)
            for i in range(1, links.region_count):
                if regions[i] < regions[i - 1] and region_at(s, regions[i]).block_count:
                    return None
        return self.handles.between(self.id, self.op().end)


cdef dict with_defaults(dict entries, defaults):
    if defaults:
        entries = {**defaults, **entries}
    return dict(sorted(entries.items())) if len(entries) > 1 else entries


cdef class ValueHandle(PartHandle):
    cdef Value* value(self) except NULL:
        cdef Reading session = self.handles.session
        session.check(self.id, session.s.values.size, True)
        return value_at(&session.s, self.id)

    @property
    def type(self):
        return self.handles.session.attribute(self.value().type)

    @property
    def owner(self):
        value = self.value()
        if value.op:
            return self.handles.operations.at(value.op)
        return self.handles.tree.blocks[value.block]

    @property
    def index(self):
        value = self.value()
        s = &self.handles.session.s
        first = op_at(s, value.op).results if value.op else block_at(s, value.block).arguments
        return self.id - first
