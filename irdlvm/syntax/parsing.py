"""Compiling a format to parse, and refusing one that cannot work."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irdlvm.ir import I64, Attribute, StringAttr
from irdlvm.irdl.inference import Recipe
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, Definition, OperationDefinition, needs_segments
from irdlvm.syntax import elements as s
from irdlvm.syntax.compiler import ARITIES, Compiler, Label, style_number
from irdlvm.syntax.instructions import member
from irdlvm.syntax.lookahead import NUMBER, OPERAND, SUCCESSOR, Lead, as_constant, initials
from irdlvm.syntax.scanning import KEYWORD, Environment
from irdlvm.syntax.variables import FormatError, Groups, Role, Variable
from irdlvm.vm.program import Program

_MARKERS = {"needs-body": "need_body", "argument-location": "read_location", "times": "read_times"}
_SIGILS = {OPERAND: "%", SUCCESSOR: "^"}


def compile_parser(
    definition: Definition, environment: Environment, is_native: bool = False
) -> Program:
    compiler = _ParserCompiler(definition, environment, is_native)
    compiler.sequence(compiler.elements)
    if isinstance(definition, OperationDefinition):
        compiler.finish_operation(definition)
        return compiler.assemble()
    compiler.finish_type()
    may_be_empty = is_native or compiler.lookahead.may_be_empty(compiler.elements)
    return compiler.assemble(may_be_empty, compiler.is_text)


class _ParserCompiler(Compiler):
    def __init__(self, definition: Definition, environment: Environment, is_native: bool) -> None:
        super().__init__(definition, environment, is_native)
        self.maybe_read: set[Variable] = set()  # On some path to the current element.
        self.surely_read: set[Variable] = set()  # On every path.
        self.has_dictionary = False  # On some path to the current element.

    def element(self, element: s.Element) -> None:
        match element:
            case s.Token(text) if len(text) == 1 and not KEYWORD.fullmatch(text):
                self.emit("expect_char", ord(text))
            case s.Token(text):
                self.emit("expect_text", StringAttr.get(text))
            case s.Written():
                self.variable(element)
            case s.Dimensions(variable, is_trailing):
                self.emit("read_dimensions", variable, is_trailing)
                self.have_read(variable)
            case s.FunctionalType(inputs, results):
                self.emit("read_function_type", inputs, results, self.counted_by(inputs))
                self.have_read(inputs, results)
            case s.Dictionary("none"):
                pass
            case s.Dictionary(form):
                self.has_dictionary |= form != "properties"
                self.emit(
                    "read_dictionary", member("dictionary", form), self.may_have_properties(form)
                )
            case s.Reference():
                raise FormatError("'ref' can only be an argument of a custom directive")
            case s.OptionalPart():
                self.optional_part(element)
            case s.Clauses():
                self.clauses(element)
            case s.Repetition():
                self.repetition(element)
            case s.Choice(alternatives):
                self.choice(alternatives)
            case s.Assignment():
                self.assignment(element)
            case s.Default():
                self.default(element)
            case s.Check(value):
                self.compute(value)
                self.emit("drop")
            case s.Locals(variables, _, body):
                self.scoped(variables, body)
            case s.Enclosing(variable, message, body):
                self.emit(
                    "enter_name", self.consulted(variable), body is None, StringAttr.get(message)
                )
                if body is not None:
                    self.sequence(body)
                    self.emit("leave_name")
            case s.Parts():
                self.parts(element)
            case s.Segment():
                self.segment(element)
            case s.Argument(type_):
                given = type_.detail
                if isinstance(given, Variable):
                    counter = self.counters[-1] if type_.step == "turn" else 0
                    self.emit("read_argument", given, counter)
                elif isinstance(given, Attribute) and given.is_type:
                    self.emit("read_argument", 0, 0, given)
                else:
                    raise FormatError(f"an argument needs a type, not {given}")
            case s.Marker(name):
                self.emit(_MARKERS[name])
            case s.Affine(map_, operands, groups, keyword):
                if not isinstance(self.following, s.Token) or self.following.text not in ")]":
                    raise FormatError("a closing bracket must follow 'affine'")
                if groups:
                    self.emit("push_constant", StringAttr.get(keyword))
                self.emit("read_affine", map_, operands, ord(self.following.text), groups)
                self.have_read(*s.variables_in([element]))
            case s.SelfType(Variable() as variable):
                self.emit("read_self_type", variable)
                self.have_read(variable)
            case s.SelfType():
                self.emit("read_self_type", self.slot(object()))
            case s.Call():
                self.call(element)
                self.have_read(*(x for x in s.variables_in([element]) if x.sort != "dictionary"))

    def assignment(self, element: s.Assignment) -> None:
        variable, value, arity = element
        self.compute(value)
        if variable.sort == "dictionary":
            if self.has_dictionary:
                raise FormatError("'set(attr-dict, ...)' must come before 'attr-dict'")
            self.emit("emit_entries")
            return
        if variable.sort == "region":
            self.emit("set_body", variable)
        elif arity == "variadic":
            self.emit("set_types", variable)
        else:
            self.emit("set_item", variable, variable.sort == "type", arity == "optional")
        self.have_read(variable)

    def default(self, element: s.Default) -> None:
        if not self.variables.groups or not any(x is element for x in self.elements):
            raise FormatError("'default' and 'cached' stand in an operation, outside any part")
        end, name, variable = Label(), StringAttr.get(element.name), element.variable
        places = {self.variables.entries, variable, variable and variable.items}
        if places.intersection(s.variables_in(self.after(element))):
            raise FormatError(f"the default of '{element.name}' must follow all that may give it")
        slot = self.slot(object())
        self.compute(Recipe("item", variable) if variable else Recipe("attribute", element.name))
        self.emit("set_item", slot, False, True)
        self.emit("if_read", slot, None, end)
        self.compute(element.value)
        self.emit("set_item", slot, False, True)
        self.emit("emit_attribute", slot, name)
        self.place(end)

    def consulted(self, variable: Variable) -> Variable:
        if variable not in self.maybe_read and variable.items not in self.maybe_read:
            raise FormatError(f"an expression needs {variable.title} before that is written")
        return variable

    def have_read(self, *variables: Variable) -> None:
        """After an instruction has filled the slots of these variables."""
        for variable in variables:
            if variable.is_piecewise:
                self.emit("collect", variable, variable)
                if len(self.counters) - 1 <= variable.depth:
                    self.emit("gather", variable, variable.sort == "operand")
            elif variable in self.maybe_read:
                raise FormatError(f"{variable.title} is written twice")
            if variable.name and self.variables.groups and not variable.items:
                self.emit("emit_attribute", variable, StringAttr.get(variable.name))
            self.maybe_read.add(variable)
            self.surely_read.add(variable)

    def counted_by(self, types: Variable) -> Variable | None:
        return types.operands if types.operands in self.maybe_read else None

    def unless(self, leads: Sequence[Lead], label: Label) -> None:
        only = leads[0][0] if len(leads) == 1 and len(leads[0]) == 1 else None
        only = _SIGILS.get(only, only) if isinstance(only, int) else only
        if not isinstance(only, str):
            self.emit("unless_ahead", as_constant(leads), label, *initials(leads))
        elif len(only) == 1 and not KEYWORD.fullmatch(only):
            self.emit("unless_char", ord(only), label)
        else:
            self.emit("unless_text", StringAttr.get(only), label)

    def variable(self, element: s.Written) -> None:
        variable, style, arity = element.variable, self.style(element), ARITIES[element.arity]
        end = Label()
        if variable.sort == "region":
            self.order_arguments(element)
            shadowed = element.shadowed and self.consulted(element.shadowed)
            self.emit("read_regions", variable, arity, style_number(element, style), shadowed)
        elif variable.sort in ("operand", "successor"):
            self.emit(f"read_{variable.sort}s", variable, arity)
        elif style.name == "type" and (variable.sort == "type" or element.arity == "single"):
            operands = self.counted_by(variable) if self.may_be_counted(element) else None
            self.emit("read_types", variable, arity, operands)
        elif element.arity == "variadic":
            raise FormatError(f"{variable.title} has several items, so put it in a list(...)")
        else:
            is_optional_type = variable.sort == "type" and element.arity == "optional"
            if style.name != "unit" and (is_optional_type or self.is_guarded(element)):
                self.unless(self.lookahead.leads([element._replace(style=style)]), end)
            self.value(element._replace(style=style))
        self.have_read(variable)
        self.place(end)

    def value(self, element: s.Written) -> None:
        variable, style, end = element.variable, element.style, Label()
        if element.given:
            self.compute(element.given)
        if style.name == "number" and style.is_lenient:
            short = Label()
            self.unless([(NUMBER, ":")], short)
            self.emit("read_value", variable, member("style", "plain"))
            self.emit("goto", end)
            self.place(short)
        number = style_number(element, style)
        self.emit("read_value", variable, number, self.detail(style), self.owns(","))
        self.place(end)

    def branches(self, paths: Iterable[s.Elements]) -> None:
        """Compile paths of which one is taken. The caller emits the jumps between them."""
        before, sure = self.maybe_read, self.surely_read
        maybe, surely = set(), []
        for elements in paths:
            self.maybe_read, self.surely_read = set(before), set(sure)
            self.conditional(elements)
            maybe |= self.maybe_read
            surely.append(self.surely_read)
        self.maybe_read, self.surely_read = maybe, set.intersection(*surely)

    def optional_part(self, part: s.OptionalPart) -> None:
        absent, end = Label(), Label()
        first = s.first_visible(part.then)
        then = part.then
        if isinstance(first, s.Reference | s.Call):
            # What was read so far decides. A plugin may have read nothing.
            then, present = tuple(x for x in then if x is not first), Label()
            if isinstance(first, s.Call):
                self.element(first)
            tested = s.variables_in([first]) if isinstance(first, s.Call) else [first.variable]
            for variable in tested:
                self.pack(variable)
                self.emit("if_read", variable, variable.default, present)
            self.emit("goto", absent)
            self.place(present)
        else:
            self.unless(self.guard_leads(part), absent)

        def paths() -> Iterable[s.Elements]:
            yield then
            if part.otherwise:
                self.emit("goto", end)
            self.place(absent)
            yield part.otherwise

        outer, self.anchors = self.anchors, (*self.anchors, *part.anchor)
        self.branches(paths())
        self.anchors = outer
        self.place(end)

    def choice(self, alternatives: Sequence[s.Elements]) -> None:
        end = Label()

        def paths() -> Iterable[s.Elements]:
            *tested, (last, _) = self.lookahead.tests(alternatives)
            for index, leads in tested:
                other = Label()
                self.unless(leads, other)
                yield alternatives[index]
                self.emit("goto", end)
                self.place(other)
            yield alternatives[last]

        self.branches(paths())
        self.place(end)

    def clauses(self, element: s.Clauses) -> None:
        again, end = Label(), Label()
        sure = set(self.surely_read)
        keywords = [lead for clause in element.clauses for lead in self.lookahead.leads(clause)]
        if element.may_trail and isinstance(self.following, s.Token):
            keywords.append((self.following.text,))
        marks = [self.slot(object()) for _ in element.clauses]
        for mark in marks if len(self.counters) > 1 else ():
            self.emit("clear", mark)
        self.place(again)
        after = self.following
        self.following = s.Token(element.separator) if element.separator else None
        for clause, mark in zip(element.clauses, marks, strict=True):
            other = Label()
            self.unless(self.lookahead.leads(clause), other)
            if not isinstance(clause[0], s.Dictionary):
                self.emit("mark_clause", mark)
            self.conditional(clause, s.variables_in(clause))
            if element.separator:
                self.unless([(element.separator, *lead) for lead in keywords], end)
                self.element(s.Token(element.separator))
            self.emit("goto", again)
            self.place(other)
        self.place(end)
        self.following = after
        if element.may_trail or not element.separator:
            self.surely_read = sure

    def repetition(self, element: s.Repetition) -> None:
        again, end, separator = Label(), Label(), element.separator
        leads = self.lookahead.leads(element.body)
        if not leads:
            raise FormatError("the items of a list must have some text")
        counter, after = self.slot(object()), self.following
        further = [(separator, *lead) for lead in leads] if separator else leads
        if separator and self.owns(separator):
            further = [(separator,)]
        self.emit("clear", counter)
        if element.may_be_empty:
            self.unless(leads, end)
        self.place(again)
        self.counters.append(counter)
        self.following = s.Token(separator) if separator else None
        self.conditional(element.body)
        self.following = after
        self.counters.pop()
        self.emit("count_turn", counter)
        self.unless(further, end)
        if separator:
            self.element(s.Token(separator))
        self.emit("goto", again)
        self.place(end)
        for variable in s.variables_in(element.body):
            if variable.depth == len(self.counters) - 1 and variable.sort != "dictionary":
                self.emit("gather", variable, variable.sort == "operand")

    def scoped(self, variables: Sequence[Variable], body: s.Elements) -> None:
        """A body with variables of its own, which start empty in each turn of a list."""
        for variable in variables if len(self.counters) > 1 else ():
            for each in filter(None, (variable, variable.items)):
                self.emit("clear", each)
        self.maybe_read.difference_update(variables)
        self.sequence(body)

    def pack(self, variable: Variable) -> None:
        if variable.items in self.written:
            self.emit("pack", *self.packing(variable))

    def push_item(self, variable: Variable, counter: int) -> None:
        self.pack(variable)
        super().push_item(variable, counter)

    def parts(self, element: s.Parts) -> None:
        self.scoped(element.parts, element.body)
        for part in element.parts:
            if not self.is_written(part):
                raise FormatError(f"it leaves out the part {part.title}")
            self.push_item(part, 0)
        if element.kind:
            self.emit("build", element.kind, len(element.parts))
        whole = element.variable
        self.emit("set_item", whole, whole.sort == "type", element.parts[0].arity == "optional")
        self.have_read(whole)

    def segment(self, element: s.Segment) -> None:
        self.scoped(element.inner, element.body)
        if len(element.inner) == 2:
            self.emit("give_types", *element.inner)
        if isinstance(element.size, Variable):
            type_ = element.size.style.detail
            self.emit(
                "push_count", element.inner[0], type_ if isinstance(type_, Attribute) else I64
            )
            self.emit("set_item", element.size)
            self.have_read(element.size)
        else:
            self.compute(element.size)
            self.emit("check_count", element.inner[0])
        for outer, inner in zip(element.outer, element.inner, strict=True):
            self.emit("split", inner, outer, 1)
            self.have_read(outer)

    def finish_type(self) -> None:
        for variable in self.variables.attributes:
            if not self.is_written(variable) and not variable.default:
                raise FormatError(f"it leaves out the parameter {variable.title}")
            self.pack(variable)
        for variable in self.variables.attributes:
            self.emit("emit_parameter", variable, StringAttr.get(variable.name), variable.default)

    def finish_operation(self, definition: OperationDefinition) -> None:
        if self.variables.entries not in self.written:
            raise FormatError("it has no 'attr-dict'")
        groups = self.variables.groups
        for role, each in groups.items():
            self.check_groups(each, role != "result")
        operands = groups["operand"]
        types = [x.with_types() for x in operands.each]
        self.check_groups(operands._replace(each=types, all=operands.all.with_types()), False)
        for variable in self.variables.attributes:
            if variable.items:
                self.pack(variable)
                self.emit("emit_attribute", variable, StringAttr.get(variable.name))
        self.emit_segments("operand")
        self.maybe_read |= self.written
        for role, variable, value, is_list, may_lack in self.inferred(definition):
            if role == "result":
                self.compute(value)
                flags = (may_lack,) if is_list else (True,)
                self.emit("set_types" if is_list else "set_item", variable, *flags)
            else:
                present, end = Label(), Label()
                self.emit("if_read", self.counted(variable), None, present)
                self.emit("goto", end)
                self.place(present)
                self.compute(value)
                self.emit("type_operands", self.counted(variable))
                self.place(end)
        self.emit_segments("result")

        emitted = self.typed_operands(operands)
        self.emit("start_emitting")
        for variable in emitted:
            given = variable.types if variable.types in self.written else None
            self.emit("emit_operands", variable, given, given not in self.surely_read)
        for role in ("result", "successor", "region"):
            whole = groups[role].all
            for variable in [whole] if whole in self.written else groups[role].each:
                self.emit(f"emit_{role}s", variable, ARITIES[variable.arity])

    def emit_segments(self, role: Role) -> None:
        if self.has_implied_segments(role):
            each = self.variables.groups[role].each
            for variable in each:
                self.emit("push_size", variable)
            self.emit("emit_segments", StringAttr.get(SEGMENT_ATTRIBUTES[role]), len(each))

    def check_groups(self, groups: Groups, must_be_written: bool) -> None:
        for variable in groups.each:
            if variable in self.written and groups.all in self.written:
                raise FormatError(f"{variable.title} is written twice")
            if must_be_written and not {variable, groups.all} & self.written:
                raise FormatError(f"it leaves out {variable.title}")
        for variable in self.written.intersection([*groups.each, groups.all]) - self.surely_read:
            if variable.arity == "single" and variable.sort != "region":
                raise FormatError(
                    f"{variable.title} is always there, so it cannot be in an optional part"
                )

    def typed_operands(self, groups: Groups) -> list[Variable]:
        """The operands, regrouped if their types were written in other groups than they were."""
        whole, each = groups.all, groups.each
        if whole not in self.written and whole.types in self.written:
            for variable in each:
                self.emit("collect", variable, whole)
            self.emit("gather", whole, True)
            return [whole]
        if whole not in self.written:
            return each
        if not any(variable.types in self.written for variable in each):
            return [whole]
        if needs_segments(groups.slots):
            raise FormatError("'operands' cannot be split among several groups of open size")
        for position, variable in enumerate(each):
            takes_rest = variable.arity != "single" or variable is each[-1]
            self.emit("split", whole, variable, len(each) - position if takes_rest else 0)
        return each
