# What Python reads of a session: its findings, its attributes and its IR.

cdef str kind_name(str member):
    prefix, _, name = member.partition("_")
    if prefix in ("TYPE", "ATTR"):
        return f"{'!' if prefix == 'TYPE' else '#'}builtin.{name}"
    return "#irdlvm.operation" if member == "OPERATION_NAME" else f"#irdlvm.{member.lower()}"


BUILTIN_KINDS = tuple([kind_name(kind.name) for kind in Kind.__members__.values()][:-1])
FLOAT_LAYOUTS = {
    BUILTIN_KINDS[kind]: float_format(kind)[0]
    for kind in range(<u32>TYPE_f16, <u32>TYPE_f8E5M3FNU + 1)
}
cdef object new_tuple = tuple.__new__
cdef list ENCODED_KINDS = [name.encode() for name in BUILTIN_KINDS]
for _index, _name in enumerate(ENCODED_KINDS):
    KIND_NAMES[_index] = <bytes>_name


cdef inline str decoded(const u8* text, size_t size):
    return (<const char*>text)[:size].decode("utf-8", "surrogateescape")


cdef inline bytes encoded(str text):
    return text.encode("utf-8", "surrogateescape")


cdef list listed(const u32* words, u32 count):
    found = []
    for i in range(count):
        found.append(words[i])
    return found


cdef struct Locating:
    State* s
    u32 index
    bint of_value
    Id result


cdef void do_locate(void* request) noexcept nogil:
    job = <Locating*>request
    if job.of_value:
        job.result = argument_location(job.s, job.index)
    else:
        job.result = location_of(job.s, job.index)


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
            finding = FindingRecord()
            finding.category = f.category
            finding.offset = self.start + f.position
            finding.message = f.message.decode()
            finding.op = f.op
            finding.a = f.a
            finding.b = f.b
            finding.definition = self.name_of(f.definition) if f.definition else ""
            finding.number = f.number
            finding.note_is_mlirs = f.note_is_mlirs
            finding.note = f.note.decode() if f.note else None
            finding.note_offset = self.start + f.note_position
            found.append(finding)
        return found

    def refusal(self):
        """The last finding, worded without the dialects that a diagnostic needs."""
        last = self.findings()[-1]
        text = self.name_of(last.a) if "{text}" in last.message else ""
        return last.message.format(m=last.a, text=text, a="...")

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

    @property
    def root(self):
        return self.s.root

    cdef dict attributes_of(self, Op* op):
        cdef u32 properties = links_of(&self.s, op).properties
        pairs = <Pair*>self.s.attributes.data + op.attributes
        return {
            self.name_of(pairs[i].key): self.attribute(pairs[i].value)
            for i in range(properties - (properties != 0), op.attribute_count)
        }

    def operation(self, u32 index):
        self.check(index, self.s.ops.size, True)
        s = &self.s
        op = op_at(s, index)
        links = links_of(s, op)
        record = OperationRecord()
        record.name = self.name_of(definition_at(s, op.definition).name)
        record.offset = self.start + op.position
        record.block = op.block
        record.operands = listed(s.operands.data + op.operands, op.operand_count)
        record.results = range(op.results, op.results + op.result_count)
        record.attributes = self.attributes_of(op)
        record.successors = listed(successors_of(links), links.successor_count)
        record.regions = listed(regions_of(links), links.region_count)
        if links.properties:
            record.properties = []
            for i in range(links.properties - 1):
                pair = (<Pair*>s.attributes.data)[op.attributes + i]
                record.properties.append((self.attribute(pair.key), self.attribute(pair.value)))
        return record

    def signature(self, u32 index):
        self.check(index, self.s.ops.size, True)
        s = &self.s
        op = op_at(s, index)
        found = [self.name_of(definition_at(s, op.definition).name), op.operand_count]
        for i in range(op.operand_count):
            found.append(self.attribute(value_at(s, s.operands.data[op.operands + i]).type))
        for i in range(op.result_count):
            found.append(self.attribute(value_at(s, op.results + i).type))
        if op.attribute_count:
            found.extend(self.attributes_of(op).items())
        return None if op.links else tuple(found)

    def location(self, u32 index):
        self.check(index, self.s.ops.size, True)
        return self.located(index, False)

    cdef located(self, u32 index, bint of_value):
        cdef Locating job = Locating(&self.s, index, of_value, 0)
        if not protect(&self.s.escape, do_locate, &job):
            raise MemoryError() if self.s.out_of_memory else OSError("the input has changed")
        return self.attribute(job.result)

    def children(self, u32 index, type record):
        self.check(index, self.s.ops.size, True)
        s = &self.s
        found = []
        cdef u32 child = index + 1
        while child < op_at(s, index).end:
            op = op_at(s, child)
            links = links_of(s, op)
            found.append(new_tuple(record, (
                self.name_of(definition_at(s, op.definition).name),
                self.start + op.position,
                listed(s.operands.data + op.operands, op.operand_count),
                op.results,
                op.result_count,
                self.attributes_of(op),
                listed(regions_of(links), links.region_count),
                child,
                self.value_name(op.results) if op.result_count else None,
            )))
            child = op.end
        return found

    def region(self, u32 index):
        self.check(index, self.s.regions.size, True)
        record = RegionRecord()
        record.op = region_at(&self.s, index).op
        record.blocks = []
        block = region_at(&self.s, index).first_block
        while block:
            record.blocks.append(block)
            block = block_at(&self.s, block).next
        return record

    def block(self, u32 index):
        self.check(index, self.s.blocks.size, True)
        block = block_at(&self.s, index)
        record = BlockRecord()
        record.region = block.region
        record.offset = self.start + block.position
        record.arguments = range(block.arguments, block.arguments + block.argument_count)
        record.operations = []
        op = block.first_op
        while op:
            record.operations.append(op)
            op = 0 if op == block.last_op else op_at(&self.s, op).end
        return record

    def value(self, u32 index):
        self.check(index, self.s.values.size, True)
        value = value_at(&self.s, index)
        record = ValueRecord()
        record.type = self.attribute(value.type)
        record.block = value.block
        record.op = value.op
        record.name = self.value_name(index)
        record.offset = self.start + value.position if index and value.position != UNNAMED else None
        record.location = self.located(index, True)
        return record

    cdef str value_name(self, u32 index):
        s = &self.s
        value = value_at(s, index)
        cdef Id given = map_get(s, &s.value_names, index) if index else 0
        if given:
            return self.name_of(given)
        if not (s.text and index and value.position != UNNAMED):
            return None
        start = s.text + value.position
        end = skip_class(start + 1, DIGIT if CHARACTERS[start[1]] & DIGIT else SUFFIX)
        cdef i64 place = place_in_pack(s, index)
        return decoded(start, end - start) + (f"#{place}" if place >= 0 else "")

    def aliases(self):
        pairs = <Pair*>self.s.aliases.data
        return {
            self.name_of(pairs[i].key): self.attribute(pairs[i].value)
            for i in range(self.s.aliases.size)
        }

    def resources(self):
        found = []
        for i in range(self.s.resources.size):
            resource = <Resource*>self.s.resources.data + i
            record = ResourceRecord()
            record.of_dialect = resource.of_dialect
            record.group = self.attribute(resource.group)
            record.key = self.attribute(resource.key)
            if resource.value:
                record.value = self.attribute(resource.value)
            elif resource.is_hex:
                record.value = bytes.fromhex(decoded(resource.blob, 2 * <size_t>resource.blob_size))
            else:
                record.value = (<Text>&resource.alignment)[:4] + resource.blob[:resource.blob_size]
            found.append(record)
        return found


cdef i64 place_in_pack(State* s, u32 index) noexcept nogil:
    """The N of `%x#N`, or -1. The results of one pack share the position of its name."""
    cdef u32 position = value_at(s, index).position
    op = op_at(s, value_at(s, index).op)
    cdef u32 low = op.results
    cdef u32 high = index
    if not value_at(s, index).op:
        return -1
    while low < high:
        middle = low + (high - low) // 2
        if value_at(s, middle).position < position:
            low = middle + 1
        else:
            high = middle
    cdef bint is_last = index + 1 == op.results + op.result_count
    if low == index and (is_last or value_at(s, index + 1).position != position):
        return -1
    return index - low
