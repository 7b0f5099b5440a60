# Calls from the core back into Python. An exception stays pending in the thread, since catching it
# needs memory. The core unwinds once the GIL is released again, so never over a Python frame.

cdef enum:
    UNKNOWN_ANSWER = 2
    CALLBACK_DEPTH = 16  # The stack that a call of users' Python takes, in levels of nesting.
    SIGNAL_CHECK_BYTES = 2097152  # A check may wait 5 ms for the GIL, so it must be rare.

cdef enum Question:
    ASK_DEFINITION, ASK_PREDICATE, ASK_VIEW, ASK_TRAIT, ASK_NO_SEGMENTS, ASK_SIGNALS

ctypedef i64 (*Unchecked)(State*, Question, u32, u32, u32) noexcept nogil


cdef object call_users(State* s, function, tuple arguments):
    """It may call the core again, on the same stack. All calls share the nesting limit."""
    global outer_depth
    cdef u32 before = outer_depth
    if before >= MAX_NESTING:
        raise RecursionError("a predicate or plugin calls the verifier again too deeply")
    outer_depth = max(s.depth, before) + CALLBACK_DEPTH
    try:
        return function(*arguments)
    finally:
        outer_depth = before


cdef i64 ask_with_gil(State* s, Question question, u32 a, u32 b, u32 c) except -1 with gil:
    session = <Session>s.session
    if question == ASK_DEFINITION:
        session.link(a, <Stage>b)
    elif question == ASK_PREDICATE:
        answer = call_users(s, session.host.predicate, (session.attribute(a), session.attribute(b)))
        return UNKNOWN_ANSWER if answer is None else bool(answer)
    elif question == ASK_TRAIT:
        name = session.name_of(definition_at(s, a).name)
        return bool(session.host.has_trait(name, session.name_of(b)))
    elif question == ASK_NO_SEGMENTS:
        return session.intern(session.host.no_segments(session.name_of(definition_at(s, a).name)))
    elif question == ASK_VIEW:
        answer = call_users(s, session.host.view, (session.attribute(a), session.attribute(b)))
        return 0 if answer is None else session.intern(answer)
    else:
        PyErr_CheckSignals()
    return 0


cdef u32 ask(State* s, Question question, u32 a, u32 b, u32 c) noexcept nogil:
    answer = (<Unchecked>ask_with_gil)(s, question, a, b, c)
    if answer < 0:
        unwind(s.escape)
    return answer


cdef void fetch(State* s, u32 definition, Stage stage) noexcept nogil:
    ask(s, ASK_DEFINITION, definition, stage, 0)


cdef u32 ask_predicate(State* s, Id name, Id node) noexcept nogil:
    if not node:
        return False
    cdef u32 known = map_get(s, &s.answers, joined(name, node))
    if not known:
        known = 1 + ask(s, ASK_PREDICATE, name, node, 0)
        map_slot(s, &s.answers, joined(name, node))[0] = known
    return known - 1


cdef Id ask_view(State* s, Id name, Id node) noexcept nogil:
    return ask(s, ASK_VIEW, name, node, 0) if node else 0


cdef void check_signals(State* s) noexcept nogil:
    s.next_signal_check = s.p + SIGNAL_CHECK_BYTES
    ask(s, ASK_SIGNALS, 0, 0, 0)


cdef inline void check_signals_if_due(State* s) noexcept nogil:
    if unlikely(s.p >= s.next_signal_check):
        check_signals(s)
