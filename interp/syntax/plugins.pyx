# The instructions that leave the core, for a plugin's Python parser, printer or inference.
# irdlvm/syntax/plugins.py calls the plugin, and docs/formats.md documents the methods that it gets.

cdef enum Request:
    AT_TOKEN, ACCEPT_TOKEN, EXPECT_TOKEN, READ_KEYWORD, READ_INTEGER, READ_TYPE, READ_ATTRIBUTE
    READ_DICTIONARY, READ_OPERAND, READ_SUCCESSOR, READ_ARGUMENT, READ_REGION, ADD_PENDING
    REFUSE_TEXT, COPY_OPERAND, COPY_BLOCK, COPY_ATTRIBUTE, ADD_ENTRIES
    WRITE_TEXT, WRITE_LINE, WRITE_ATTRIBUTE, WRITE_OPERAND, WRITE_SUCCESSOR, WRITE_ARGUMENT
    WRITE_REGION, SELECT_ENTRIES

cdef struct Errand:
    State* s
    Frame* frame
    Printing* run
    Request request
    u32 argument
    u32 result

ctypedef int (*UncheckedPlugin)(Errand*, Id, Id) noexcept nogil
ctypedef i64 (*UncheckedInference)(State*, u32, Id) noexcept nogil


cdef int run_plugin(Errand* errand, Id name, Id arguments) except -1 with gil:
    """Returns 1 if it did its work, 0 if there is no such plugin, and 2 if it gave up."""
    session = <Session>errand.s.session
    cdef PluginAccess access = FormatParser() if errand.frame else FormatPrinter()
    access.session, access.errand = session, errand[0]
    definition = errand.frame.definition if errand.frame else errand.run.definition
    owner = session.name_of(definition_at(errand.s, definition).name)
    try:
        given = (owner, session.name_of(name), session.attribute(arguments), access)
        found = call_users(errand.s, session.host.run_plugin, given)
    except PluginStopped:
        return 2
    finally:
        access.session = None
    return 2 if access.has_stopped else found


cdef bint call_parser(State* s, Frame* frame, Id name, Id arguments) noexcept nogil:
    """Returns whether there is such a plugin."""
    cdef Errand errand = Errand(s, frame, NULL, AT_TOKEN, 0, 0)
    outcome = (<UncheckedPlugin>run_plugin)(&errand, name, arguments)
    if outcome < 0 or outcome == 2:
        unwind(s.escape)
    return outcome


cdef i64 run_inference(State* s, u32 definition, Id inputs) except -1 with gil:
    session = <Session>s.session
    name = session.name_of(definition_at(s, definition).name)
    answer = session.host.infer_types(name, session.attribute(inputs))
    return 0 if answer is None else session.intern(answer)


cdef Id call_inference(State* s, u32 definition, Id inputs) noexcept nogil:
    answer = (<UncheckedInference>run_inference)(s, definition, inputs)
    if answer < 0:
        unwind(s.escape)
    return answer


cdef bint call_printer(State* s, Printing* run, Id name, Id arguments) noexcept nogil:
    cdef Errand errand = Errand(s, NULL, run, AT_TOKEN, 0, 0)
    before = s.syntax.out.size
    start = begin_word(s, run)
    outcome = (<UncheckedPlugin>run_plugin)(&errand, name, arguments)
    if outcome < 0:
        unwind(s.escape)
    if s.syntax.out.size == start:
        s.syntax.out.size = start = before
    elif start > before and text_at(s, start)[0] == c'<' and not run.op:
        remove_space(s, before)
        start = before
    end_word(s, run, start)
    return outcome == 1


cdef void remove_space(State* s, u32 position) noexcept nogil:
    s.syntax.out.size -= 1
    memmove(text_at(s, position), text_at(s, position + 1), s.syntax.out.size - position)


cdef Id read_any_integer(State* s) noexcept nogil:
    digits = skip_blanks(s, s.p + 1) if s.p[0] == c'-' else s.p
    if not CHARACTERS[digits[0]] & DIGIT:
        expected(s, "expected integer value")
    cdef u64 width = 4 * <u64>(skip_class(digits, WORD) - digits) + 1
    return parse_number(s, make_integer_type(s, min(width, <u64>MAX_INTEGER_WIDTH), SIGNED))


cdef void do_parser_errand(void* request) noexcept nogil:
    errand = <Errand*>request
    s, argument = errand.s, errand.argument
    cdef Request what = errand.request
    if what <= EXPECT_TOKEN:
        errand.result = size_of(s, argument) and is_token(s, s.p, argument)
        if errand.result and what != AT_TOKEN:
            advance(s, s.p + size_of(s, argument))
        elif what == EXPECT_TOKEN:
            expected_with(s, "expected '{text}'", argument)
    elif what == READ_KEYWORD:
        errand.result = parse_keyword(s, "expected a keyword")
    elif what == READ_INTEGER:
        errand.result = read_any_integer(s)
    elif what == READ_TYPE or what == READ_ATTRIBUTE:
        errand.result = parse_type(s) if what == READ_TYPE else parse_attribute(s)
    elif what == READ_DICTIONARY:
        errand.result = parse_dictionary(s) if is_brace(s.p) else 0
    elif what == READ_OPERAND:
        parse_use(s)
        errand.result = s.uses.size - 1
    elif what == READ_SUCCESSOR:
        errand.result = parse_block_name(s)
    elif what == READ_ARGUMENT:
        read_argument(s, 0, 0, 0)
    elif what == ADD_PENDING:
        append_zeros(s, &s.arguments, sizeof(Argument))
    elif what == READ_REGION:
        for i in range(min(count_of(s, argument), s.arguments.size - errand.frame.arguments)):
            if is_type(s, child_of(s, argument, i)):
                argument_at(s, errand.frame.arguments + i).spelled.type = child_of(s, argument, i)
        type_arguments(s, errand.frame)
        errand.result = parse_region(s, errand.frame, REGION_plain)
    elif what == REFUSE_TEXT:
        fail_with(s, s.p, "{text}", argument, 0)
    elif what == COPY_OPERAND:
        use = use_at(s, argument)[0]
        (<Use*>extend(s, &s.uses, 1, sizeof(Use)))[0] = use
    elif what == COPY_BLOCK:
        add_type(s, argument, 0, 0)
    else:
        check_node(s, argument, offset_of(s, s.p))
        if what == COPY_ATTRIBUTE:
            add_type(s, argument, 0, 0)
        for i in range(count_of(s, argument) // 2 if what == ADD_ENTRIES else 0):
            add_attribute(s, child_of(s, argument, 2 * i), child_of(s, argument, 2 * i + 1))


cdef void do_printer_errand(void* request) noexcept nogil:
    errand = <Errand*>request
    s, run, argument = errand.s, errand.run, errand.argument
    cdef Request what = errand.request
    errand.result = True
    if what == WRITE_TEXT:
        put_data(s, argument)
    elif what == WRITE_LINE:
        put(s, c'\n')
        put_repeated(s, c' ', run.indent)
    elif what == WRITE_ATTRIBUTE:
        write_attribute(s, argument)
    elif what == WRITE_OPERAND:
        write_value_name(s, argument, True)
    elif what == WRITE_SUCCESSOR:
        write_block_name(s, argument)
    elif what == WRITE_REGION:
        errand.result = leave_gap(s, run, argument, REGION_plain)
    elif what == WRITE_ARGUMENT:
        errand.result = name_argument(s, run, argument, 0, 0)
    else:
        errand.result = make_dictionary(s, take_entries(s, run, argument), 0)


class PluginStopped(BaseException):
    """The core has recorded why. It is no `Exception`, so that a plugin does not catch it."""


cdef class Handle:
    """An operand, a block or a region, as one call of a plugin knows it."""

    cdef readonly str sort
    cdef u32 index
    cdef Argument argument  # A copy, since a region takes the pending ones away.
    cdef object access


cdef class PluginAccess:
    cdef Session session
    cdef Errand errand
    cdef bint has_stopped

    cdef State* state(self) except NULL:
        if self.session is None:
            raise ValueError("a parser or printer serves only the call that it was given to")
        if self.has_stopped:
            raise PluginStopped()
        return &self.session.s

    cdef i64 ask(self, Request request, u32 argument) except -1:
        s = self.state()
        self.errand.request, self.errand.argument = request, argument
        body = do_parser_errand if self.errand.frame else do_printer_errand
        if not protect(&s.escape, body, &self.errand):
            self.has_stopped = True
            self.session.raise_pending()
            raise PluginStopped()
        return self.errand.result

    cdef i64 node(self, attribute) except -1:
        self.state()
        return self.session.intern(attribute)

    cdef i64 string(self, str text) except -1:
        self.state()
        return self.session.intern_node(ATTR_string, [], encoded(text))

    cdef Handle handle(self, str sort, u32 index):
        cdef Handle handle = Handle()
        handle.sort, handle.index, handle.access = sort, index, self
        return handle

    cdef i64 index_of(self, Handle handle, str sort) except -1:
        if handle is None or handle.access is not self or handle.sort != sort:
            raise TypeError(f"expected one of this call's {sort}s")
        return handle.index

    cdef item(self, str sort, u32 index):
        if sort == "type" or sort == "attribute":
            return self.session.attribute(index)
        return self.handle(sort, index)


cdef class FormatParser(PluginAccess):
    cdef readonly u32 region_count

    def at(self, str token):
        return bool(self.ask(AT_TOKEN, self.string(token)))

    def accept(self, str token):
        return bool(self.ask(ACCEPT_TOKEN, self.string(token)))

    def expect(self, str token):
        self.ask(EXPECT_TOKEN, self.string(token))

    def keyword(self):
        keyword = self.ask(READ_KEYWORD, 0)
        return self.session.name_of(keyword)

    def integer(self):
        return self.item("attribute", self.ask(READ_INTEGER, 0)).value

    def type(self):
        return self.item("type", self.ask(READ_TYPE, 0))

    def attribute(self):
        return self.item("attribute", self.ask(READ_ATTRIBUTE, 0))

    def dictionary(self):
        return self.item("attribute", self.ask(READ_DICTIONARY, 0))

    def operand(self):
        return self.handle("operand", self.ask(<Request>self.of_operation(READ_OPERAND), 0))

    def successor(self):
        return self.handle("successor", self.ask(<Request>self.of_operation(READ_SUCCESSOR), 0))

    def argument(self):
        self.ask(<Request>self.of_operation(READ_ARGUMENT), 0)
        s = self.state()
        cdef Handle handle = self.handle("argument", 0)
        handle.argument = argument_at(s, s.arguments.size - 1)[0]
        return handle

    def region(self, argument_types=(), arguments=None):
        s = self.state()
        if arguments is not None:
            s.arguments.size = self.errand.frame.arguments
            for handle in arguments:
                self.index_of(handle, "argument")
                self.ask(ADD_PENDING, 0)
                argument_at(s, s.arguments.size - 1)[0] = (<Handle>handle).argument
        children = []
        for type_ in argument_types:
            children.append(self.node(type_))
        self.state()
        types = self.session.intern_node(ATTR_array, children, b"")
        self.region_count += 1
        return self.handle("region", self.ask(<Request>self.of_operation(READ_REGION), types))

    def fail(self, str message):
        self.ask(REFUSE_TEXT, self.string(message))

    cdef i64 of_operation(self, Request request) except -1:
        self.state()
        if not self.errand.frame.op:
            raise ValueError("a type or an attribute has no operands, blocks or regions")
        return request

    def items(self, u32 slot, str sort):
        s = self.state()
        cdef Slot known = self.checked_slot(slot)[0]
        found = []
        for i in range(known.start, known.start + known.count):
            found.append(self.item(sort, i if sort == "operand" else type_at(s, i).type))
        return found

    def fill(self, u32 slot, str sort, list items):
        s = self.state()
        self.checked_slot(slot)
        cdef Vector* store = &s.uses if sort == "operand" else &s.types
        start = store.size
        for item in items:
            if sort == "operand":
                self.ask(COPY_OPERAND, self.index_of(item, sort))
            elif sort == "type" or sort == "attribute":
                node = self.node(item)
                if sort == "type" and not is_type(s, node):
                    raise TypeError(f"expected a type, but got {item}")
                self.ask(COPY_ATTRIBUTE, node)
            else:
                self.ask(COPY_BLOCK, self.index_of(item, sort))
        fill_slot(s, self.errand.frame, slot, start, store.size)

    def add_entries(self, dictionary):
        node = self.node(dictionary)
        if kind_of(self.state(), node) != ATTR_dictionary:
            raise TypeError(f"expected a dictionary, but got {dictionary}")
        self.ask(ADD_ENTRIES, node)

    cdef Slot* checked_slot(self, u32 slot) except NULL:
        s = self.state()
        self.session.check(self.errand.frame.slots + slot, s.slots.size, False)
        return slot_at(s, self.errand.frame, slot)


cdef class FormatPrinter(PluginAccess):
    def write(self, str text):
        for number, line in enumerate(text.split("\n")):
            if number:
                self.ask(WRITE_LINE, 0)
            self.ask(WRITE_TEXT, self.string(line))

    def attribute(self, attribute):
        self.ask(WRITE_ATTRIBUTE, self.node(attribute))

    def operand(self, operand):
        self.ask(WRITE_OPERAND, self.index_of(operand, "operand"))

    def successor(self, block):
        self.ask(WRITE_SUCCESSOR, self.index_of(block, "successor"))

    def argument_types(self, region):
        s = self.state()
        entry = block_at(s, region_at(s, self.index_of(region, "region")).first_block)
        found = []
        for value in range(entry.arguments, entry.arguments + entry.argument_count):
            found.append(self.session.attribute(value_at(s, value).type))
        return found

    def argument(self, region):
        if not self.ask(WRITE_ARGUMENT, self.index_of(region, "region")):
            self.fail()

    def arguments(self, region):
        s = self.state()
        entry = block_at(s, region_at(s, self.index_of(region, "region")).first_block)
        self.errand.run.now.named = entry.argument_count
        found = []
        for value in range(entry.arguments, entry.arguments + entry.argument_count):
            found.append(self.handle("operand", value))
        return found

    def region(self, region):
        if not self.ask(WRITE_REGION, self.index_of(region, "region")):
            self.fail()

    def fail(self):
        self.has_stopped = True
        raise PluginStopped()

    def items(self, u32 slot, str sort, bint is_read_only, bint is_single):
        s = self.state()
        run = self.errand.run
        self.session.check(run.cursors + slot, s.syntax.cursors.size, False)
        cdef Cursor cursor = cursor_at(s, run, slot)[0]
        cdef u32 end = min(cursor.next + 1, cursor.end) if is_single else cursor.end
        found = []
        for i in range(cursor.start if is_read_only else cursor.next, end):
            item = s.syntax.items.data[i] if is_read_only else take(s, run, slot)
            found.append(self.item(sort, item))
        return found

    def entries(self, u32 slot):
        self.session.check(self.errand.run.cursors + slot, self.state().syntax.cursors.size, False)
        return self.item("attribute", self.ask(SELECT_ENTRIES, slot))
