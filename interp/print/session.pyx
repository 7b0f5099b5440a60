# Printing from Python. irdlvm/interp.pyi documents it.

from cpython.bytes cimport PyBytes_FromStringAndSize

ctypedef void (*PrintJob)(void*) noexcept nogil

cdef struct Job:
    State* s
    u32 subject


cdef void reset_printer(State* s) noexcept nogil:
    syntax = &s.syntax
    syntax.out.size = syntax.notes.size = syntax.texts.size = syntax.mentions.size = 0
    syntax.aliased.size = syntax.kept_aliases.size = syntax.raw_texts.size = syntax.lines.size = 0
    syntax.cursors.size = syntax.items.size = syntax.choices.size = syntax.foresights.size = 0
    syntax.gaps.size = syntax.tails.size = syntax.name_end = 0
    syntax.is_rehearsal = syntax.is_cautious = syntax.was_hasty = syntax.forbids_quote = False
    syntax.is_program = syntax.is_generic = syntax.has_locations = False
    syntax.is_local = syntax.may_cache = True
    syntax.limit = 1ULL << 40
    clear_map(&syntax.distinct_numbers)


cdef void do_print(void* request) noexcept nogil:
    job = <Job*>request
    write_program(job.s, job.subject)


cdef void do_spell(void* request) noexcept nogil:
    job = <Job*>request
    reserve(job.s, &job.s.syntax.out, 1, 1)
    count_reference(job.s, job.subject)
    write_attribute(job.s, job.subject)


cdef void do_note_seen(void* request) noexcept nogil:
    job = <Job*>request
    note_seen(job.s, job.subject)


cdef void do_add_line(void* request) noexcept nogil:
    job = <Job*>request
    append(job.s, &job.s.syntax.lines, job.subject)


cdef void do_keep_alias(void* request) noexcept nogil:
    job = <Interning*>request
    name = make_text(job.s, ATTR_string, job.data, job.size)
    append_pair(job.s, &job.s.syntax.kept_aliases, name, job.result)


cdef bytes printed(Session session, PrintJob body, u32 subject, bytes ending):
    """The session may go on being read, so it is left as it was, but for what was interned."""
    s = &session.s
    cdef Job job = Job(s, subject)
    findings, stack, pairs = s.findings.size, s.stack.size, s.pairs.size
    cdef bint finished = protect(&s.escape, body, &job)
    s.findings.size, s.stack.size, s.pairs.size = findings, stack, pairs
    session.raise_pending()
    if not finished and s.syntax.out.size <= s.syntax.limit:
        raise Refused("the printed text is past the limit for size")
    # The text may be large, so it is copied only once.
    cdef size_t size = s.syntax.out.size
    cdef bytes text = PyBytes_FromStringAndSize(NULL, size + len(ending))
    memcpy(<char*>text, s.syntax.out.data, size)
    memcpy(<char*>text + size, <char*>ending, len(ending))
    return text


cdef int give_places(Session session, places) except -1:
    """They make the locations of what was given none."""
    s = &session.s
    cdef Job job = Job(s, 0)
    if s.text:
        file, s.syntax.first_line, s.syntax.first_column = places(session.start)
        s.syntax.file = session.intern(file)
    else:
        for place in places:
            job.subject = session.intern(place)
            session.call(do_add_line, &job)
    return 0


def print_operation(
    Session session, u32 op, bint generic, bint debug_info, bint local_scope, places, kept_aliases,
    bytes ending,
):
    s = &session.s
    cdef Interning alias
    session.check(op, s.ops.size, True)
    reset_printer(s)
    s.syntax.is_generic, s.syntax.is_local = generic, local_scope
    s.syntax.has_locations = debug_info
    if debug_info:
        give_places(session, places)
    for name, value in kept_aliases.items():
        text = encoded(name)
        alias = Interning(s, 0, NULL, 0, text, len(text), session.intern(value))
        session.call(do_keep_alias, &alias)
    text = printed(session, do_print, op, ending)
    raw_texts = []
    for node in set(listed(s.syntax.raw_texts.data, s.syntax.raw_texts.size)):
        raw_texts.append(session.attribute(node))
    return text, raw_texts


def spell_attribute(Session session, attribute, limit):
    session.begin_request(0)
    node = session.intern(attribute)
    reset_printer(&session.s)
    if limit is not None:
        session.s.syntax.limit = limit
    return printed(session, do_spell, node, b"")


def is_from_newer_mlir(Session session):
    return bool(has_seen(&session.s, SEEN_NEWER))


def print_for_newer_mlir(Session session):
    cdef Job job = Job(&session.s, SEEN_NEWER)
    session.call(do_note_seen, &job)
