# What Python reads of a session: its findings, its attributes and its IR.

cdef str kind_name(str member):
    prefix, _, name = member.partition("_")
    if prefix in ("TYPE", "ATTR"):
        return f"{'!' if prefix == 'TYPE' else '#'}builtin.{name}"
    return "#irdlvm.operation" if member == "OPERATION_NAME" else f"#irdlvm.{member.lower()}"


BUILTIN_KINDS = tuple([kind_name(kind.name) for kind in Kind.__members__.values()][:-1])
cdef object new_tuple = tuple.__new__
cdef list ENCODED_KINDS = [name.encode() for name in BUILTIN_KINDS]
for _index, _name in enumerate(ENCODED_KINDS):
    KIND_NAMES[_index] = <bytes>_name


cdef inline str decoded(const u8* text, size_t size):
    return (<const char*>text)[:size].decode("utf-8", "surrogateescape")


cdef list listed(const u32* words, u32 count):
    found = []
    for i in range(count):
        found.append(words[i])
    return found


cdef class Reading:
    cdef State s
    cdef size_t start  # Of the text, in the whole source.
    cdef bint finished
    cdef object make_attribute
    cdef dict exported
    cdef dict texts

    cdef str name_of(self, Id name):
        text = self.texts.get(name)
        if text is None:
            text = self.texts[name] = decoded(data_of(&self.s, name), size_of(&self.s, name))
        return text

    def findings(self):
        found = []
        for i in range(self.s.findings.size):
            f = <Finding*>self.s.findings.data + i
            note = f.note.decode() if f.note else None
            found.append((
                f.category, self.start + f.position, f.message.decode(), f.op, f.a, f.b,
                note, self.start + f.note_position,
            ))
        return found

    cpdef attribute(self, Id node):
        """Without recursion, because a predicate may ask from deep inside the parser."""
        cdef Id top
        if node == 0:
            return None
        known = self.exported.get(node)
        if known is not None:
            return known
        self.check(node, self.s.pool.size, False)
        s = &self.s
        pending = [node]
        while pending:
            top = pending[-1]
            if top in self.exported:
                pending.pop()
                continue
            children = []
            for child in listed(children_of(s, top), count_of(s, top)):
                if child in self.exported:
                    children.append(self.exported[child])
                else:
                    pending.append(child)
            if len(children) == count_of(s, top):
                self.exported[top] = self.make_attribute(
                    self.name_of(definition_at(s, kind_of(s, top)).name),
                    tuple(children),
                    data_of(s, top)[:size_of(s, top)],
                )
        return self.exported[node]

    cdef int check(self, u32 index, u32 size, bint of_ir) except -1:
        if index >= size or (of_ir and not self.finished):
            raise IndexError(index)
        return 0

    @property
    def parsed_attribute(self):
        return self.attribute(self.s.parsed)

    @property
    def operation_count(self):
        return self.s.ops.size if self.finished else 0

    cpdef tuple operation(self, u32 index):
        self.check(index, self.s.ops.size, True)
        s = &self.s
        op = op_at(s, index)
        links = links_of(s, op)
        pairs = <Pair*>s.attributes.data + op.attributes
        cdef u32 first = links.properties - (links.properties != 0)
        return (
            self.name_of(definition_at(s, op.definition).name),
            self.start + op.position,
            listed(s.operands.data + op.operands, op.operand_count),
            op.results,
            op.result_count,
            {
                self.name_of(pairs[i].key): self.attribute(pairs[i].value)
                for i in range(first, op.attribute_count)
            },
            listed(regions_of(links), links.region_count),
        )

    def children(self, u32 index, type record):
        self.check(index, self.s.ops.size, True)
        s = &self.s
        found = []
        cdef u32 child = index + 1
        while child < op_at(s, index).end:
            op = op_at(s, child)
            name = self.value_name(op.results) if op.result_count else None
            found.append(new_tuple(record, self.operation(child) + (child, name)))
            child = op.end
        return found

    def details(self, u32 index):
        self.check(index, self.s.ops.size, True)
        s = &self.s
        op = op_at(s, index)
        links = links_of(s, op)
        pairs = <Pair*>s.attributes.data + op.attributes
        properties = None
        if links.properties:
            properties = []
            for i in range(links.properties - 1):
                properties.append((self.attribute(pairs[i].key), self.attribute(pairs[i].value)))
        successors = listed(successors_of(links), links.successor_count)
        return op.block, successors, properties, self.attribute(resolved_location(s, op.location))

    def region(self, u32 index):
        self.check(index, self.s.regions.size, True)
        blocks = []
        block = region_at(&self.s, index).first_block
        while block:
            blocks.append(block)
            block = block_at(&self.s, block).next
        return region_at(&self.s, index).op, blocks

    def block(self, u32 index):
        self.check(index, self.s.blocks.size, True)
        block = block_at(&self.s, index)
        operations = []
        op = block.first_op
        while op:
            operations.append(op)
            op = 0 if op == block.last_op else op_at(&self.s, op).end
        return block.region, block.arguments, block.argument_count, operations

    def value(self, u32 index):
        self.check(index, self.s.values.size, True)
        s = &self.s
        value = value_at(s, index)
        name = self.value_name(index)
        location = resolved_location(s, map_get(s, &s.argument_locations, index) if index else 0)
        position = self.start + value.position if name else None
        return (
            self.attribute(value.type), value.block, value.op, name, position,
            self.attribute(location),
        )

    cdef str value_name(self, u32 index):
        position = value_at(&self.s, index).position
        return self.token_at(position) if position != UNNAMED and index else None

    cdef str token_at(self, u32 position):
        start = self.s.text + position
        end = skip_class(start + 1, DIGIT if CHARACTERS[start[1]] & DIGIT else SUFFIX)
        return decoded(start, end - start)

    def aliases(self):
        pairs = <Pair*>self.s.aliases.data
        return {
            self.token_at(pairs[i].key): self.attribute(pairs[i].value)
            for i in range(self.s.aliases.size)
        }

    def sections(self):
        pairs = <Pair*>self.s.sections.data
        found = []
        for i in range(self.s.sections.size):
            found.append(decoded(self.s.text + pairs[i].key, pairs[i].value - pairs[i].key))
        return found
