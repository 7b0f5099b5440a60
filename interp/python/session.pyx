# Running the core from Python. irdlvm/interp.pyi documents it.

cdef enum:
    RECYCLED_BYTES = 1048576  # A session that read more is dropped, so that its memory is too.


cdef class FileMapping:
    cdef const u8[::1] memory
    cdef int slot

    def __cinit__(self, const u8[::1] memory, int file, size_t size):
        self.slot = -1
        if size <= <size_t>memory.shape[0]:
            self.memory = memory
            self.slot = map_file_over(<void*>&memory[0], size, file)

    def __dealloc__(self):
        if self.slot >= 0:
            release_mapping(self.slot)

    def __bool__(self):
        return self.slot >= 0

    @property
    def has_shrunk(self):
        return self.slot >= 0 and mapping_has_shrunk(self.slot)


cdef struct Interning:
    State* s
    u32 kind
    const Id* children
    u32 count
    const char* data
    u64 size
    u32 result


cdef void do_start(void* state) noexcept nogil:
    cdef u32 kind
    s = <State*>state
    start_store(s)
    reserve(s, &s.constants, 1, 4)
    for kind in range(<u32>FIRST_DIALECT_KIND):
        add_definition(s, make_text(s, KIND_NAME, KIND_NAMES[kind], strlen(KIND_NAMES[kind])))
    keep_store(s)


cdef void do_intern(void* request) noexcept nogil:
    job = <Interning*>request
    job.result = make(job.s, job.kind, job.children, job.count, job.data, job.size)
    check_layout(job.s, job.result, job.s.position)


cdef void do_print_affine(void* request) noexcept nogil:
    job = <Interning*>request
    job.s.bytes.size = 0
    print_affine(job.s, &job.s.bytes, job.result)


cdef void do_too_deep(void* state) noexcept nogil:
    too_deep(<State*>state)


cdef void do_add_alias(void* request) noexcept nogil:
    job = <Interning*>request
    add_alias(job.s, make_text(job.s, ATTR_string, job.data, job.size), job.result)


cdef void do_name(void* request) noexcept nogil:
    job = <Interning*>request
    job.result = definition_named(job.s, make_text(job.s, job.kind, job.data, job.size))


cdef void do_add_constant(void* request) noexcept nogil:
    job = <Interning*>request
    append(job.s, &job.s.constants, job.result)
    memset(reserve(job.s, &job.s.constants, WORDS_AT_ONCE, 4), 0, 4 * WORDS_AT_ONCE)


cdef void do_copy(void* request) noexcept nogil:
    job = <Interning*>request
    room = <Text>extend(job.s, &job.s.copy, job.size + PADDING, 1)
    memcpy(room, job.data, job.size)
    memset(room + job.size, 0, PADDING)


cdef void do_evaluate(void* request) noexcept nogil:
    job = <Interning*>request
    start_ir(job.s)
    base = job.s.stack.size
    for i in range(job.count):
        push(job.s, job.children[i])
    job.result = inferred_by(job.s, job.kind, base)


cdef void do_parse(void* state) noexcept nogil:
    s = <State*>state
    start_ir(s)
    if is_bytecode(s.text, s.end) and not s.options & ONE_ATTRIBUTE:
        read_bytecode(s)
        return
    start_text(s)
    if s.options & ONE_ATTRIBUTE:
        parse_lone_attribute(s)
    else:
        parse_file(s)


cdef void do_verify(void* state) noexcept nogil:
    verify_program(<State*>state)


cdef void do_request(void* state) noexcept nogil:
    do_parse(state)
    if (<State*>state).options & VERIFY:
        do_verify(state)


cdef void do_roll_back(void* state) noexcept nogil:
    s = <State*>state
    roll_back_store(s)
    empty_containers(s)
    s.depth = s.region = s.block = s.default_dialect = s.parsed = s.latest_array = 0
    s.root = s.position = s.bytecode.text_entry = 0
    s.bytecode.start = NULL


class Refused(ValueError):
    """The core gave up on what it was handed, and its last finding says why."""


cdef class Session(Reading):
    cdef object host
    cdef const u8[::1] source  # Keeps the text alive, when it is read in place.
    cdef list unkept  # What was linked during this request, to be linked again below the mark.
    cdef list programs  # Keeps their code alive.
    cdef dict interned  # The node of each attribute that Python gave in this request.
    cdef dict kept_nodes  # The same, for nodes that outlive it.
    cdef size_t input_size
    cdef bint has_run
    cdef bint broken

    def __cinit__(self, host, make_attribute):
        self.host = host
        self.make_attribute = make_attribute
        self.unkept = []
        self.programs = []
        self.interned = {}
        self.kept_nodes = {}
        self.exported = {}
        self.texts = {}
        self.s.session = <void*>self
        self.call(do_start, &self.s)

    def __dealloc__(self):
        if self.input_size > RECYCLED_BYTES:
            with nogil:  # Giving back much memory takes long enough to hold up other threads.
                free_containers(&self.s)
        else:
            free_containers(&self.s)
        free(self.s.table)

    cdef int call(self, void (*body)(void*) noexcept nogil, void* argument) except -1:
        if not protect(&self.s.escape, body, argument):
            self.raise_pending()
            self.broken = True
            raise Refused(self.refusal())
        return 0

    cdef int raise_pending(self) except -1:
        if PyErr_Occurred():
            self.broken = True
            return -1
        if self.s.out_of_memory:
            self.broken = True
            raise MemoryError()
        return 0

    cdef int run_without_gil(self, void (*body)(void*) noexcept nogil) except -1:
        cdef bint finished
        with nogil:
            finished = protect(&self.s.escape, body, &self.s)
        self.finished = finished
        return self.raise_pending()

    cdef i64 intern_node(self, u32 kind, list children, bytes data) except -1:
        cdef Interning job = Interning(&self.s, kind, NULL, len(children), data, len(data), 0)
        cdef bytearray words = bytearray(4 * len(children))
        cdef Id* ids = <Id*><char*>words
        for i in range(job.count):
            ids[i] = children[i]
        job.children = ids
        self.call(do_intern, &job)
        return job.result

    cdef i64 named(self, u32 name_kind, str name) except -1:
        cdef bytes text = encoded(name)
        cdef Interning job = Interning(&self.s, name_kind, NULL, 0, text, len(text), 0)
        self.call(do_name, &job)
        return job.result

    cdef i64 intern(self, attribute) except -1:
        """Only its layout is checked."""
        return self.intern_at(attribute, 0)

    cdef i64 intern_at(self, attribute, u32 depth) except -1:
        cdef Id node = self.kept_nodes.get(attribute) or self.interned.get(attribute, 0)
        if node:
            return node
        if not isinstance(attribute, self.make_attribute):
            raise TypeError(f"expected a type or an attribute, but got {type(attribute).__name__}")
        if depth > 2 * MAX_NESTING:
            self.call(do_too_deep, &self.s)
        children = []
        for child in attribute.parameters:
            children.append(self.intern_at(child, depth + 1))
        node = self.intern_node(self.named(KIND_NAME, attribute.kind), children, attribute.data)
        (self.kept_nodes if node < self.s.pool.kept else self.interned)[attribute] = node
        return node

    cdef int link(self, u32 index, Stage stage) except -1:
        cdef Code code
        cdef Id name_node = definition_at(&self.s, index).name
        cdef u32 name_kind = kind_of(&self.s, name_node)
        cdef u32 flags, default_dialect = 0, terminator = 0
        name = self.name_of(name_node)
        if stage == DESCRIPTION:
            flags, dialect, terminator_name = self.host.describe(name, name_kind == OPERATION_NAME)
            if index < FIRST_DIALECT_KIND:
                flags = DIALECT_KNOWN  # Builtin types have their own syntax, and no other.
            if dialect:
                default_dialect = self.intern_node(ATTR_string, [], dialect.encode())
            if terminator_name:
                terminator = self.named(OPERATION_NAME, terminator_name)
            definition = definition_at(&self.s, index)
            definition.flags = definition.flags & IS_TYPE | flags | DESCRIBED
            definition.default_dialect = default_dialect
            definition.implicit_terminator = terminator
            if not flags & (DEFINED | HAS_RULES | HAS_NATIVE_CHECKS):
                return 0
        else:
            if stage == RULES:
                program = self.host.rules(name)
            elif stage == ENCODING:
                program = self.host.encoding(name)
            elif stage == PRINTER:
                program = self.host.printer(name)
            else:
                program = self.host.syntax(name) if stage == SYNTAX else self.host.program(name)
            self.programs.append(program)
            words = <const u32*><const char*><bytes?>program.code
            code = Code(words, self.s.constants.size, program.registers, program.variables)
            self.add_constants(program.constants)
            if stage == SYNTAX:
                definition_at(&self.s, index).syntax = code
            elif stage == PRINTER:
                definition_at(&self.s, index).printer = code
            elif stage == ENCODING:
                definition_at(&self.s, index).encoding = code
            elif stage == RULES:
                definition_at(&self.s, index).rules = code
            else:
                definition_at(&self.s, index).program = code
        self.unkept.append((name_kind, name, <int>stage))
        return 0

    cdef int add_constants(self, constants) except -1:
        """Those of a pack come as a table of nodes, children first, and a pool of its rows."""
        cdef Interning job
        job.s = &self.s
        nodes, kinds = [], {}
        for kind, children, data in getattr(constants, "table", ()):
            if kind not in kinds:
                kinds[kind] = self.named(KIND_NAME, kind)
            nodes.append(self.intern_node(kinds[kind], picked(nodes, children), data))
        for constant in getattr(constants, "pool", constants):
            if type(constant) is str:
                job.result = self.named(KIND_NAME, constant)
            else:
                job.result = nodes[constant] if type(constant) is int else self.intern(constant)
            self.call(do_add_constant, &job)
        return 0

    cdef int begin_request(self, u32 options) except -1:
        if self.has_run:
            raise ValueError("a session holds one program at a time")
        self.has_run = True
        if self.unkept:
            self.keep_definitions()
        self.s.options = options
        self.s.depth = outer_depth
        return 0

    cdef int add_aliases(self, aliases) except -1:
        cdef Interning job
        for name, value in aliases.items():
            text = encoded(name)
            job = Interning(&self.s, 0, NULL, 0, text, len(text), self.intern(value))
            self.call(do_add_alias, &job)
        return 0

    cdef Text padded(self, const u8[::1] source, size_t start, size_t end) except NULL:
        """That part of the source, in place if zeros follow it, and otherwise as a copy."""
        cdef Interning job
        if not start <= end <= <size_t>source.shape[0]:
            raise ValueError("the range is not inside the text")
        if end - start > MAX_INPUT_BYTES:
            raise ValueError("the text is past the limit for size")
        if source.shape[0] - end >= PADDING and is_zeros(&source[end]):
            self.source = source
            return <Text>&source[start]
        job.s = &self.s
        job.data = <const char*>&source[start] if end > start else <const char*>b""
        job.size = end - start
        with nogil:
            copied = protect(&self.s.escape, do_copy, &job)
        if not copied:
            self.broken = True
            raise MemoryError()
        return <Text>self.s.copy.data

    def run(self, const u8[::1] source, size_t start, size_t end, u32 options, aliases=None):
        self.begin_request(options)
        if aliases:
            self.add_aliases(aliases)
        self.s.p = self.s.text = self.padded(source, start, end)
        self.s.end = self.s.text + (end - start)
        self.start = start
        self.input_size = end - start
        self.run_without_gil(do_request)
        return self.s.findings.size

    def build(self, operation, u32 options, list origins):
        return Builder(self, options, origins).build(operation)

    def build_alone(self, str name, operand_types, result_types, attributes, u32 options):
        return Builder(self, options, None).build_alone(
            name, operand_types, result_types, attributes
        )

    def build_attribute(self, attribute, u32 options):
        return Builder(self, options, None).build_attribute(attribute)

    def evaluate(self, str rule, inputs):
        cdef bytearray words = bytearray(4 * len(inputs))
        cdef Id* ids = <Id*><char*>words
        cdef Interning job = Interning(&self.s, 0, ids, len(inputs), NULL, 0, 0)
        self.begin_request(0)
        job.kind = self.named(KIND_NAME, rule)
        for i in range(job.count):
            ids[i] = 0 if inputs[i] is None else self.intern(inputs[i])
        self.call(do_evaluate, &job)
        return self.attribute(job.result) if job.result else None

    def combine_affine(self, str kind, left, right):
        return Builder(self, 0, None).combine_affine(kind, left, right)

    def affine_text(self, attribute):
        cdef Interning job
        job.s = &self.s
        job.result = self.intern(attribute)
        self.call(do_print_affine, &job)
        return decoded(<Text>self.s.bytes.data, self.s.bytes.size)

    def verify(self):
        if not self.finished or self.s.options & (VERIFY | ONE_ATTRIBUTE):
            raise ValueError("only a program that was just parsed can be verified")
        self.s.options |= VERIFY
        self.run_without_gil(do_verify)
        return self.s.findings.size

    def recycle(self):
        if self.broken or self.input_size > RECYCLED_BYTES:
            return False
        if self.s.ops.size * sizeof(Op) > 4 * RECYCLED_BYTES:
            return False
        if self.s.pool.size - self.s.pool.kept + self.s.visited.capacity > RECYCLED_BYTES:
            return False
        self.call(do_roll_back, &self.s)
        self.source = None
        self.has_run = self.finished = False
        self.s.text = self.s.end = self.s.p = NULL
        self.start = self.input_size = 0
        if self.interned:
            self.interned = {}
        if self.texts:
            self.exported = {}
            self.texts = {}
        return True

    cdef int keep_definitions(self) except -1:
        """Link again, below the mark, what the last request linked above it."""
        unkept, self.unkept = self.unkept, []
        self.broken = True
        for name_kind, name, stage in unkept:
            self.link(self.named(name_kind, name), stage)
        self.unkept = []
        keep_store(&self.s)
        self.broken = False
        return 0

    def resolve_symbol(self, u32 user, reference):
        self.check(user, self.s.ops.size, True)
        return resolve_symbol(&self.s, user, self.intern(reference))


cdef inline bint is_zeros(const u8* text) noexcept nogil:
    for i in range(PADDING):
        if text[i]:
            return False
    return True
