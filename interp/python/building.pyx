# Putting Python's operations into a session, through the builder.
#
# The builder may unwind, which it must not do over a Python frame. So each call is a `Step`.

cdef enum Step:
    START_IR, BEGIN_MODULE, FINISH_MODULE
    CHECK_NODE, REFUSE_AS_TYPE, REFUSE_AS_LOCATION, NEW_NAME, NEW_BLOCK
    BEGIN_OPERATION, ADD_SUCCESSOR, ADD_PROPERTIES, ADD_ATTRIBUTE, ADD_OPERAND, STORE_OPERATION
    ENTER_REGION, LEAVE_REGION, ENTER_BLOCK
    ADD_RESULT, ADD_ARGUMENT, ADD_STRAY_VALUE, DEFINE_VALUE, REPORT_STRAY_BLOCK
    COMBINE_AFFINE

cdef struct Call:
    State* s
    Frame* frame  # Of the innermost operation.
    Outside* outside  # Of the innermost region.
    Step step
    u32 a
    u32 b
    u32 c
    u32 result


cdef void do_step(void* request) noexcept nogil:
    call = <Call*>request
    call.result = run_step(call.s, call, call.step, call.a, call.b, call.c)


cdef inline u32 run_step(State* s, Call* call, Step step, u32 a, u32 b, u32 c) noexcept nogil:
    cdef Use use = Use(a, 0, s.position, 0)
    cdef Spelled unspelled = Spelled(0, 0, 0)
    frame = call.frame
    if step == START_IR:
        start_ir(s)
    elif step == BEGIN_MODULE:
        begin_module(s, frame, s.position)
    elif step == FINISH_MODULE:
        finish_module(s, frame)
    elif step == CHECK_NODE:
        check_node(s, a, s.position)
    elif step == REFUSE_AS_TYPE:
        refuse(s, s.position, "expected a type, but got the attribute {a}", a, 0)
    elif step == REFUSE_AS_LOCATION:
        refuse(s, s.position, "expected location, but found '{a}'", a, 0)
    elif step == COMBINE_AFFINE:
        check_expression(s, b, s.position)
        check_expression(s, c, s.position)
        return checked_affine(s, a, b, c, s.position)
    elif step == NEW_NAME:
        return add_name(s)
    elif step == NEW_BLOCK:
        return add_block(s, s.position)
    elif step == BEGIN_OPERATION:
        if b:
            checked_operation_name(s, definition_at(s, a).name, s.position)
        return begin_operation(s, frame, described(s, a), s.position)
    elif step == ADD_SUCCESSOR:
        add_successor(s, frame, a)
    elif step == ADD_PROPERTIES:
        add_properties(s, frame, a, s.position)
        end_properties(s, frame)
    elif step == ADD_ATTRIBUTE:
        check_key(s, a, s.position)
        add_attribute(s, a, b)
    elif step == ADD_OPERAND:
        add_operand(s, &use)
    elif step == STORE_OPERATION:
        store_operation(s, frame, a, b)
        end_frame(s, frame)
    elif step == ENTER_REGION:
        return enter_region(s, frame.op, call.outside)
    elif step == LEAVE_REGION:
        leave_region(s, call.outside)
        attach_region(s, frame, a)
    elif step == ENTER_BLOCK:
        enter_block(s, a, s.position)
    elif step == ADD_RESULT:
        return add_result(s, frame.op, a, b)
    elif step == ADD_ARGUMENT:
        return add_argument(s, a, b, c)
    elif step == ADD_STRAY_VALUE:
        record(s, NAME_ERROR, s.position, "use of a value of type '{a}' that is defined nowhere in "
               "this program; was its operation erased, or never inserted?", a, 0)
        return add_value(s, Value(a, 0, 0, UNNAMED))
    elif step == DEFINE_VALUE:
        define(s, a, b, 1, &unspelled)
        if c:
            name_value(s, b, c)
    else:
        record(s, NAME_ERROR, s.position, "reference to a block that is not in this region", 0, 0)
    return 0


cdef class Builder:
    """One request. A position is an index into `origins`, whose items have an `origin`."""

    cdef Session session
    cdef State* s
    cdef Call call
    cdef list origins
    cdef dict names  # The `Name` of each value so far.
    cdef dict definitions, strings  # By their text.
    cdef object root
    cdef bint is_checking  # False in the surroundings of the root.

    def __cinit__(self, Session session, u32 options, list origins):
        self.session = session
        self.s = self.call.s = &session.s
        self.origins = origins
        self.is_checking = True
        self.strings = {}
        session.begin_request(options)
        self.step(START_IR)

    cdef i64 step(self, Step step, u32 a=0, u32 b=0, u32 c=0) except -1:
        self.call.step = step
        self.call.a = a
        self.call.b = b
        self.call.c = c
        self.session.call(do_step, &self.call)
        return self.call.result

    cdef i64 node(self, attribute) except -1:
        cdef Id node = self.session.intern(attribute)
        if self.is_checking:
            self.step(CHECK_NODE, node)
        return node

    cdef i64 type_node(self, type_) except -1:
        cdef Id node = self.node(type_)
        if not is_type(self.s, node):
            self.step(REFUSE_AS_TYPE, node)
        return node

    cdef i64 location_node(self, location) except -1:
        cdef Id node = 0 if location is None else self.node(location)
        if node and not is_location(self.s, node):
            self.step(REFUSE_AS_LOCATION, node)
        return node

    cdef i64 string_node(self, str text) except -1:
        node = self.strings.get(text)
        if node is None:
            node = self.session.intern_node(ATTR_string, NO_CHILDREN, encoded(text))
            self.strings[text] = node
        return node

    cdef i64 definition_of(self, str name) except -1:
        definition = self.definitions.get(name)
        if definition is None:
            definition = self.definitions[name] = self.session.named(OPERATION_NAME, name)
        return definition

    cdef i64 position_of(self, part) except -1:
        self.origins.append(part)
        return len(self.origins) - 1

    cdef i64 name_of(self, value) except -1:
        name = self.names.get(value)
        if name is None:
            name = self.names[value] = self.step(NEW_NAME)
        return name

    cdef build(self, root):
        cdef Frame module
        self.names, self.definitions = {}, {}
        self.root = top = root
        self.is_checking = False
        while top.parent_operation is not None:
            top = top.parent_operation
        try:
            self.s.position = self.position_of(root)
            self.call.frame = &module
            self.step(BEGIN_MODULE)
            self.add_operation(top, {})
            self.add_stray_values()
            return self.finish(&module)
        except Refused:
            return self.s.findings.size

    cdef build_alone(self, str name, operand_types, result_types, attributes):
        """The operands are arguments of the implicit module."""
        cdef Frame module, frame
        try:
            self.call.frame = &module
            self.step(BEGIN_MODULE)
            for type_ in operand_types:
                value = self.step(ADD_ARGUMENT, self.type_node(type_), UNNAMED)
                self.step(DEFINE_VALUE, self.step(NEW_NAME), value)
            self.call.frame = &frame
            self.step(BEGIN_OPERATION, self.session.named(OPERATION_NAME, name), True)
            self.add_attributes(attributes)
            for index in range(1, self.s.names.size):
                self.step(ADD_OPERAND, index)
            self.step(STORE_OPERATION)
            for type_ in result_types:
                self.step(ADD_RESULT, self.type_node(type_), UNNAMED)
            return self.finish(&module)
        except Refused:
            return self.s.findings.size

    cdef build_attribute(self, attribute):
        try:
            self.s.parsed = self.node(attribute)
        except Refused:
            pass
        return self.s.findings.size

    cdef combine_affine(self, str kind_name, left, right):
        cdef u32 kind = self.session.named(KIND_NAME, kind_name)
        cdef Id first = self.session.intern(left)
        cdef Id second = self.session.intern(right)
        s = self.s
        if not (is_affine_operator(kind) and is_expression(s, first) and is_expression(s, second)):
            raise TypeError("expected an affine operator and two affine expressions")
        return self.session.attribute(self.step(COMBINE_AFFINE, kind, first, second))

    cdef finish(self, Frame* module):
        self.call.frame = module
        self.step(FINISH_MODULE)
        self.session.finished = True
        if self.s.options & VERIFY:
            if self.s.ops.size > 2:
                self.session.run_without_gil(do_verify)
            else:
                self.session.call(do_verify, self.s)  # Giving up the GIL would take longer.
        return self.s.findings.size

    cdef int add_operation(self, operation, dict blocks) except -1:
        """`blocks` are those of its region."""
        cdef Frame frame
        cdef u32 position = self.position_of(operation)
        cdef bint is_root = operation is self.root
        PyErr_CheckSignals()
        self.is_checking |= is_root
        self.s.position = position
        self.call.frame = &frame
        self.step(BEGIN_OPERATION, self.definition_of(operation.name), self.is_checking)
        for successor in operation.successors:
            if successor not in blocks:
                self.step(REPORT_STRAY_BLOCK)
            self.step(ADD_SUCCESSOR, blocks.get(successor) or self.step(NEW_BLOCK))
        if operation.properties is not None:
            self.step(ADD_PROPERTIES, self.node(operation.properties))
        # Asking an editable one for its attributes and operands would make it keep copies.
        cdef OperationNode node = operation if isinstance(operation, OperationNode) else None
        self.add_attributes(operation.attributes if node is None else node.entries)
        for region in operation.regions:
            self.add_region(region, &frame)
        cdef u32 operands = self.s.operands.size
        for operand in operation.operands if node is None else node.add_operands([]):
            self.type_node(operand.type)
            self.step(ADD_OPERAND, self.name_of(operand))
        self.step(STORE_OPERATION, operands, self.location_node(operation.loc))
        for result in operation.results:
            self.add_value(result, ADD_RESULT)
        if is_root:
            self.s.root = frame.op
            self.is_checking = False
        return 0

    cdef int add_attributes(self, attributes) except -1:
        for key, value in attributes.items():
            self.step(ADD_ATTRIBUTE, self.string_node(key), self.node(value))
        return 0

    cdef int add_region(self, region, Frame* frame) except -1:
        cdef Outside outside
        cdef u32 position = self.s.position
        self.call.outside = &outside
        index = self.step(ENTER_REGION)
        blocks = {}
        for block in region.blocks:
            blocks[block] = self.step(NEW_BLOCK)
        for block, block_index in blocks.items():
            self.s.position = position if block.origin is None else self.position_of(block)
            self.step(ENTER_BLOCK, block_index)
            for argument in block.arguments:
                self.add_value(argument, ADD_ARGUMENT)
            for operation in block.operations:
                self.add_operation(operation, blocks)
        self.s.position = position
        self.call.frame = frame
        self.call.outside = &outside
        self.step(LEAVE_REGION, index)
        return 0

    cdef int add_value(self, value, Step step) except -1:
        cdef u32 position = self.position_of(value) if has_origin(value) else UNNAMED
        index = self.step(step, self.type_node(value.type), position, self.location_node(value.loc))
        name = self.string_node(value.name) if value.name else 0
        self.step(DEFINE_VALUE, self.name_of(value), index, name)
        return 0

    cdef int add_stray_values(self) except -1:
        """The verifier skips an operation that lacks an operand, but the printer needs its type."""
        cdef u32 name
        for value, name in self.names.items():
            waiting = name_at(self.s, name).waiting
            if waiting:
                self.s.position = (<ForwardUse*>self.s.forward_uses.data)[waiting - 1].use.position
                index = self.step(ADD_STRAY_VALUE, self.type_node(value.type))
                if not self.s.options & VERIFY:
                    self.step(DEFINE_VALUE, name, index)
        return 0


cdef inline bint has_origin(part) except -1:
    is_pending = isinstance(part, Placed) and (<Placed>part).source is not None
    return is_pending or part.origin is not None


cdef list NO_CHILDREN = []
