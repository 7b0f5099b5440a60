# Running the core from Python. irdlvm/interp.pyi documents it.

cdef enum:
    RECYCLED_BYTES = 1048576  # A session that read more is dropped, so that its memory is too.


def map_file(const u8[::1] memory, int file, size_t size):
    if size > <size_t>memory.shape[0]:
        raise ValueError("the file is larger than the memory")
    if not map_file_over(<void*>&memory[0], size, file):
        PyErr_SetFromErrno(OSError)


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


cdef void do_parse(void* state) noexcept nogil:
    s = <State*>state
    start_request(s)
    s.token_end = s.text
    s.p = skip_blanks(s, s.text + (3 if has_prefix(s.text, b"\xef\xbb\xbf") else 0))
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
    for i in range(s.allocated_count):
        s.allocated[i].size = s.allocated[i].kept
    clear_map(&s.name_index)
    clear_map(&s.remembered)
    clear_map(&s.argument_locations)
    clear_map(&s.symbol_table)
    s.depth = s.region = s.block = s.default_dialect = s.parsed = s.latest_array = 0


cdef class Session(Reading):
    cdef object host
    cdef const u8[::1] source  # Keeps the text alive, when it is read in place.
    cdef list unkept  # What was linked during this request, to be linked again below the mark.
    cdef list programs  # Keeps their code alive.
    cdef bint has_run
    cdef bint broken

    def __cinit__(self, host, make_attribute):
        self.host = host
        self.make_attribute = make_attribute
        self.unkept = []
        self.programs = []
        self.exported = {}
        self.texts = {}
        self.s.session = <void*>self
        self.call(do_start, &self.s)

    def __dealloc__(self):
        if self.s.end - self.s.text > RECYCLED_BYTES:
            with nogil:  # Giving back much memory takes long enough to hold up other threads.
                free_vectors(&self.s)
        else:
            free_vectors(&self.s)
        free(self.s.table)
        free_map(&self.s.name_index)
        free_map(&self.s.remembered)
        free_map(&self.s.argument_locations)
        free_map(&self.s.symbol_table)
        free_map(&self.s.visited_index)

    cdef int call(self, void (*body)(void*) noexcept nogil, void* argument) except -1:
        if not protect(&self.s.escape, body, argument):
            self.raise_pending()
            self.broken = True
            raise ValueError("a type or attribute is past the limit for nesting or size")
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
        cdef bytes text = name.encode("utf-8", "surrogateescape")
        cdef Interning job = Interning(&self.s, name_kind, NULL, 0, text, len(text), 0)
        self.call(do_name, &job)
        return job.result

    cdef i64 intern(self, attribute, dict known, u32 depth) except -1:
        if attribute in known:
            return known[attribute]
        if depth > 2 * MAX_NESTING:
            raise ValueError("a type or attribute is past the limit for nesting")
        children = []
        for child in attribute.parameters:
            children.append(self.intern(child, known, depth + 1))
        cdef u32 kind = self.named(KIND_NAME, attribute.kind)
        cdef bytes data = attribute.data
        if not is_well_formed(&self.s, kind, children, data):
            raise ValueError(f"a malformed {attribute.kind} was built by hand")
        known[attribute] = node = self.intern_node(kind, children, data)
        return node

    cdef int link(self, u32 index, Stage stage) except -1:
        cdef Code code
        cdef Interning job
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
            if not flags & DEFINED:
                return 0
        else:
            program = self.host.syntax(name) if stage == SYNTAX else self.host.program(name)
            self.programs.append(program)
            words = <const u32*><const char*><bytes?>program.code
            code = Code(words, self.s.constants.size, program.registers, program.variables)
            job.s = &self.s
            known = {}
            for constant in program.constants:
                if type(constant) is str:
                    job.result = self.named(KIND_NAME, constant)
                else:
                    job.result = self.intern(constant, known, 0)
                self.call(do_add_constant, &job)
            if stage == SYNTAX:
                definition_at(&self.s, index).syntax = code
            else:
                definition_at(&self.s, index).program = code
        self.unkept.append((name_kind, name, <int>stage))
        return 0

    def run(self, const u8[::1] source, size_t start, size_t end, u32 options):
        cdef Interning job
        if self.has_run or not start <= end <= <size_t>source.shape[0]:
            raise ValueError("a session reads one range of a text at a time")
        if end - start > MAX_INPUT_BYTES:
            raise ValueError("the text is past the limit for size")
        self.has_run = True
        if self.unkept:
            self.keep_definitions()
        self.start = start
        self.s.options = options
        if source.shape[0] - end >= PADDING and is_zeros(&source[end]):
            self.source = source
            self.s.text = <Text>&source[start]
        else:
            job.s = &self.s
            job.data = <const char*>&source[start] if end > start else <const char*>b""
            job.size = end - start
            with nogil:
                copied = protect(&self.s.escape, do_copy, &job)
            if not copied:
                self.broken = True
                raise MemoryError()
            self.s.text = <Text>self.s.copy.data
        self.s.p = self.s.text
        self.s.end = self.s.text + (end - start)
        self.run_without_gil(do_request)
        return self.s.findings.size

    def verify(self):
        if not self.finished or self.s.options & (VERIFY | ONE_ATTRIBUTE):
            raise ValueError("only a program that was just parsed can be verified")
        self.s.options |= VERIFY
        self.run_without_gil(do_verify)
        return self.s.findings.size

    def recycle(self):
        if self.broken or self.s.end - self.s.text > RECYCLED_BYTES:
            return False
        if self.s.pool.size - self.s.pool.kept + self.s.visited.capacity > RECYCLED_BYTES:
            return False
        self.call(do_roll_back, &self.s)
        self.source = None
        self.has_run = self.finished = False
        self.s.text = self.s.end = self.s.p = NULL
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
        return resolve_symbol(&self.s, user, self.intern(reference, {}, 0))


cdef inline bint is_zeros(const u8* text) noexcept nogil:
    for i in range(PADDING):
        if text[i]:
            return False
    return True


cdef bint is_well_formed(State* s, u32 kind, list children, bytes data) except -1:
    """Whether a node from Python has the layout that the core reads without checking."""
    cdef u32 count = len(children)
    cdef u64 size = len(data)
    cdef Id first = children[0] if count else 0
    if kind == TYPE_integer:
        return count == 0 and size == 8 and (
            load64(<char*>data) & 0xFFFFFFFFULL <= MAX_INTEGER_WIDTH
            and load64(<char*>data) >> 32 <= UNSIGNED
        )
    if kind == TYPE_function:
        return count == 2 and is_type_list(s, first) and is_type_list(s, children[1])
    if kind == TYPE_complex or is_shaped_kind(kind):
        return 1 <= count <= 3 and size % 8 == 0 and is_type(s, first)
    if kind == ATTR_integer:
        return count == 1 and size and size % 8 == 0 and is_scalar_kind(kind_of(s, first))
    if kind == ATTR_float or kind == ATTR_dense_array:
        return count == 1 and is_scalar_kind(kind_of(s, first))
    if kind == ATTR_affine_map:
        return size >= 8 and b")" in data
    if kind == ATTR_fused_loc or kind == ATTR_distinct or kind == ATTR_symbol_ref:
        return count >= 1
    return kind != NOTHING and kind != KIND_NAME
