# Making a whole parsed program editable, straight from the flat IR.

def thaw(OperationHandle top not None):
    return Thawing(top).operations_from(top.id, top.op().end)


@cython.final
cdef class Thawing:
    cdef Reading session
    cdef object tree, source
    cdef list values, blocks  # The copies, by index.
    cdef dict defaults  # By the name of an operation.

    def __init__(self, OperationHandle top):
        self.session, self.tree = top.handles.session, top.handles.tree
        self.source = self.tree.source
        self.values = [None] * self.session.s.values.size
        self.blocks = [None] * self.session.s.blocks.size
        self.defaults = {}

    cdef operations_from(self, u32 first, u32 end):
        cdef OperationNode operation
        cdef u32 index
        s = &self.session.s
        operations = []
        for index in range(first, end):
            if index % 0x10000 == 0:
                PyErr_CheckSignals()
            operation = self.operation(index)
            operations.append(operation)
            if index != first:
                (<OperationList?>self.blocks[op_at(s, index).block].operations).put(operation, None)
        for index in range(first, end):  # Uses come last, because one may precede its definition.
            operation, op = operations[index - first], op_at(s, index)
            operands, successors = [], []
            for i in range(op.operand_count):
                operands.append(self.values[s.operands.data[op.operands + i]])
            for i in range(links_of(s, op).successor_count):
                successors.append(self.blocks[successors_of(links_of(s, op))[i]])
            operation.link_operands(operands)
            operation.successors = tuple(successors)
        return operations[0]

    cdef OperationNode operation(self, u32 index):
        s = &self.session.s
        cdef Op op = op_at(s, index)[0]
        name = self.session.name_of(definition_at(s, op.definition).name)
        defaults = self.defaults.get(name)
        if defaults is None:
            defaults = self.defaults[name] = with_defaults({}, self.tree.defaults(name))
        entries = defaults
        if op.attribute_count:
            entries = with_defaults(self.session.attributes_of(&op), defaults)
        operation = new_operation(name, (), entries)
        operation.source, operation.offset = self.source, self.session.start + op.position
        operation.loc = self.session.located(index, False)
        operation.results = tuple(self.defined(op.results, op.result_count, operation))
        if links_of(s, &op).properties:
            operation.properties = self.tree.operations[index].properties
        regions = []
        for i in range(links_of(s, &op).region_count):
            regions.append(self.region(regions_of(links_of(s, &op))[i], operation))
        operation.regions = tuple(regions)
        return operation

    cdef region(self, u32 index, OperationNode parent):
        s = &self.session.s
        region = region_class()
        region.parent = parent
        index = region_at(s, index).first_block
        while index:
            block = self.blocks[index] = block_class()
            block.parent = region
            block.origin = self.source.origin(self.session.start + block_at(s, index).position)
            count = block_at(s, index).argument_count
            block.arguments = self.defined(block_at(s, index).arguments, count, block)
            region.blocks.append(block)
            index = block_at(s, index).next
        return region

    cdef list defined(self, u32 first, u32 count, owner):
        values = []
        for index in range(first, first + count):
            parsed = value_at(&self.session.s, index)[0]
            value = new_value(self.session.attribute(parsed.type), owner, index - first)
            value.name = self.session.value_name(index)
            if not parsed.op:
                value.loc = self.session.located(index, True)
            if parsed.position != UNNAMED:
                value.source, value.offset = self.source, self.session.start + parsed.position
            self.values[index] = value
            values.append(value)
        return values
