# Bytecode from Python. irdlvm/interp.pyi documents it.

cdef void do_open_bytecode(void* request) noexcept nogil:
    job = <Interning*>request
    open_bytecode(job.s, <Text>job.data, <Text>job.data + job.size)


cdef class BytecodePlaces:
    cdef Session session
    cdef bint is_open

    def __cinit__(self, const u8[::1] source, size_t start, size_t end):
        cdef Interning job
        self.session = Session(None, None)
        job.s = &self.session.s
        job.data = <const char*>self.session.padded(source, start, end)
        job.size = end - start
        self.is_open = is_bytecode(<Text>job.data, <Text>job.data + job.size) and protect(
            &job.s.escape, do_open_bytecode, &job
        )
        self.session.raise_pending()

    cdef Place find(self, u32 position) except *:
        cdef Place place
        memset(&place, 0, sizeof(Place))
        place.s = &self.session.s
        place.position = position
        if self.is_open and position < place.s.bytecode.size:
            protect(&place.s.escape, find_place, &place)
            self.session.raise_pending()
        return place

    def recorded(self, u32 position):
        place = self.find(position)
        if not place.file:
            return None
        return self.session.name_of(place.file), place.lines[0], place.lines[1]

    def text_start(self, u32 position):
        return self.find(position).text_start


cdef void do_write_bytecode(void* request) noexcept nogil:
    job = <Job*>request
    write_bytecode(job.s, job.subject)


cdef void do_add_resource(void* state) noexcept nogil:
    append_zeros(<State*>state, &(<State*>state).bytecode.writing.resources, sizeof(Resource))


cdef int give_resource(Session session, ResourceRecord given) except -1:
    """The record must outlive the writing."""
    s = &session.s
    cdef Resource made
    memset(&made, 0, sizeof(Resource))
    made.of_dialect = given.of_dialect
    made.group = session.intern(given.group)
    made.key = session.intern(given.key)
    if isinstance(given.value, bytes):
        made.alignment = max(int.from_bytes(given.value[:4], "little"), 1)
        made.blob = <const u8*><bytes>given.value + 4
        made.blob_size = len(given.value) - 4
    else:
        made.value = session.intern(given.value)
    session.call(do_add_resource, s)
    (<Resource*>s.bytecode.writing.resources.data)[s.bytecode.writing.resources.size - 1] = made
    return 0


def operation_bytecode(Session session, u32 op, u32 version, places, list resources):
    """The session is left as it was, but for what was interned."""
    s = &session.s
    cdef Job job = Job(s, op)
    session.check(op, s.ops.size, True)
    if version > LATEST_VERSION:
        raise ValueError(f"there is no bytecode version {version}")
    reset_printer(s)
    give_places(session, places)
    reset_writer(s, version)
    for resource in resources:
        give_resource(session, resource)
    findings, stack, pairs = s.findings.size, s.stack.size, s.pairs.size
    cdef bint finished = protect(&s.escape, do_write_bytecode, &job)
    s.stack.size, s.pairs.size = stack, pairs
    try:
        session.raise_pending()
        if not finished:
            raise Refused(session.refusal(), session.start + s.position)
    finally:
        s.findings.size = findings
    return (<char*>s.bytecode.writing.file.data)[:s.bytecode.writing.file.size]
