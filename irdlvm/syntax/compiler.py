"""What compiling a format to parse and compiling it to print have in common."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator, Sequence

from irdlvm.ir import I64, UNIT, ArrayAttr, Attribute, IntegerAttr, StringAttr
from irdlvm.ir.attributes import operation_name
from irdlvm.irdl import constraints as c
from irdlvm.irdl.inference import Recipe
from irdlvm.irdl.model import Definition, OperationDefinition, needs_segments
from irdlvm.syntax import elements as s
from irdlvm.syntax.inference import Inference, Inferred
from irdlvm.syntax.instructions import ENUMERATIONS, NUMBERS, OPERANDS, member
from irdlvm.syntax.lookahead import Lead, Lookahead, keywords_of
from irdlvm.syntax.primitives import FormatReader
from irdlvm.syntax.scanning import Environment, lacks_syntax
from irdlvm.syntax.variables import PLAIN, FormatError, Role, Style, Variable
from irdlvm.vm.instructions import ENUMERATIONS as VERIFIER_ENUMERATIONS
from irdlvm.vm.program import Program

ARITIES = {name: number for number, name in enumerate(ENUMERATIONS["arity"])}
_NO_FILLER = operation_name("")  # No item equals it, so only an empty list is left out.


class Label:
    address = 0


Operand = int | Label | Variable | Attribute | str | None  # A string is the name of a kind.


class Compiler:
    """With `is_native`, a plugin parses and prints the whole of the definition."""

    def __init__(self, definition: Definition, environment: Environment, is_native: bool) -> None:
        reader = FormatReader(definition, environment)
        self.definition = definition
        self.environment = environment
        self.variables = reader.variables
        self.lookahead = Lookahead(environment)
        self.is_text = lacks_syntax(definition, environment.registry)
        if is_native:
            self.elements: s.Elements = self._native_call()
        elif self.is_text:
            self.elements = tuple(self._as_text(reader))
        elif definition.format is not None:
            self.elements = reader.read(definition.format)
            if not self.variables.groups and self.elements[:1] == (s.Spacing("before_directive"),):
                self.elements = self.elements[1:]  # A `<` then follows the name closely.
        else:
            self.elements = tuple(self._default_format())
        self.written = set(s.variables_in(self.elements))
        self.flat = list(s.flattened(self.elements))
        self.code: list[tuple[Operand, ...] | Label] = []
        self.slots: dict[object, int] = {None: 0}
        self.counters = [0]  # Of the lists around the current element.
        self.following: s.Element | None = None  # The next visible element, where that is known.
        self.conditions = 0  # How many optional parts, clauses or choices are around it.
        self.anchors: tuple[Variable, ...] = ()  # Known to be there, where the element stands.

    def _native_call(self) -> s.Elements:
        arguments: list[Variable | s.Dictionary] = [*self.variables.attributes]
        for role, groups in self.variables.groups.items():
            arguments += groups.each
            arguments += [x.with_types() for x in groups.each if role == "operand"]
        if self.variables.groups:
            arguments.append(s.Dictionary("plain", self.variables.entries))
        return s.Spacing("before_directive"), s.Call(self.definition.name, tuple(arguments))

    def _as_text(self, reader: FormatReader) -> Iterator[s.Element]:
        """The first parameter holds all of the text, and a self type stays what it is."""
        parameters = reader.parameters()
        if not parameters:
            parameters = [Variable("its text", "attribute", "single")]
            self.variables.attributes += parameters
        yield s.Written(parameters[0], "single", Style("verbatim"))
        yield from (s.Assignment(x, Recipe("constant", UNIT)) for x in parameters[1:])
        yield from (s.SelfType(x) for x in self.variables.attributes if x not in parameters)

    def _default_format(self) -> Iterator[s.Element]:
        parameters = [] if self.variables.groups else self.variables.attributes
        for position, variable in enumerate(parameters):
            style = variable.style if variable.style.name in ("enum", "flags") else PLAIN
            yield s.Token("," if position else "<")
            yield s.Written(variable, "single", style)
        if parameters:
            yield s.Token(">")

    def emit(self, name: str, *operands: Operand) -> None:
        self.code.append((NUMBERS[name], *operands))

    def place(self, label: Label) -> None:
        self.code.append(label)

    def slot(self, key: object) -> int:
        return self.slots.setdefault(key, len(self.slots))

    def assemble(self, *header: Operand) -> Program:
        """The header takes the place of a first instruction, which is not run."""
        self.emit("done")
        rows: list[tuple[Operand, ...]] = [header]
        for entry in self.code:
            if isinstance(entry, Label):
                entry.address = len(rows) * (1 + OPERANDS)
            else:
                rows.append(entry)
        constants: dict[Attribute | str | None, int] = {None: 0}
        words: list[int] = []
        for row in rows:
            for operand in row:
                if isinstance(operand, int):
                    words.append(operand)
                elif isinstance(operand, Label):
                    words.append(operand.address)
                elif isinstance(operand, Variable):
                    words.append(self.slot(operand))
                else:
                    words.append(constants.setdefault(operand, len(constants)))
            words += [0] * (1 + OPERANDS - len(row))
        pool = tuple(UNIT if constant is None else constant for constant in constants)
        return Program(struct.pack(f"<{len(words)}I", *words), pool, len(self.slots))

    def sequence(self, elements: Sequence[s.Element]) -> None:
        after = self.following
        for position, element in enumerate(elements):
            self.following = s.first_visible(elements[position + 1 : position + 6]) or after
            self.element(element)
        self.following = after

    def conditional(self, elements: Sequence[s.Element], anchors: Iterable[Variable] = ()) -> None:
        outer, self.anchors = self.anchors, (*self.anchors, *anchors)
        self.conditions += 1
        self.sequence(elements)
        self.conditions -= 1
        self.anchors = outer

    def element(self, element: s.Element) -> None:
        raise NotImplementedError

    def is_guarded(self, element: s.Written) -> bool:
        """Whether an optional attribute may be left out where it stands."""
        variable = element.variable
        if variable.sort != "attribute" or element.arity != "optional" or variable in self.anchors:
            return False
        return not self.conditions or not self.variables.groups

    def style(self, element: s.Written) -> Style:
        """The element's style, unless its place rules that out."""
        style = element.style
        if style.name == "unit" and not self.conditions:
            return PLAIN
        if style.name == "number" and style.is_lenient and self.following == s.Token(":"):
            return PLAIN
        return style

    def owns(self, separator: str) -> bool:
        """Whether a separator can only go on with a list. A bad item then gets the error."""
        return isinstance(self.following, s.Token) and self.following.text != separator

    def guard_leads(self, part: s.OptionalPart) -> list[Lead]:
        first = s.first_visible(part.then)
        leads = self.lookahead.leads([first] if first else [])
        if not leads:
            leads = self.lookahead.leads(part.then)
        if not leads:
            raise FormatError(
                "an optional part must start with a keyword, punctuation or a variable"
            )
        return leads

    def detail(self, style: Style) -> Attribute | str | None:
        """The constant that an instruction needs for a style."""
        if isinstance(style.detail, c.Enum | c.Flags):
            table = keywords_of(style.detail).items()
            return ArrayAttr.get(x for word, value in table for x in (StringAttr.get(word), value))
        return None if style.name == "plain" else style.detail  # type: ignore[return-value]

    def packing(self, variable: Variable) -> tuple[Operand, ...]:
        """The operands of `pack` and `check_packed`."""
        may_be_absent = variable.arity == "optional" and variable.default in (None, UNIT)
        filler = (variable.filler or _NO_FILLER) if may_be_absent else None
        return variable, variable.items, variable.packing, filler

    def call(self, call: s.Call) -> None:
        """Each argument is its text, or its name, sort, slot, arity and whether it is only read."""
        arguments: list[Attribute] = []
        names = {variable: name[1:] for name, variable in self.variables.named.items()}
        for argument in call.arguments:
            if isinstance(argument, s.Token):
                arguments.append(StringAttr.get(argument.text))
            elif isinstance(argument, s.Dictionary):
                arguments.append(IntegerAttr.get(self.slot(argument.variable)))
            else:
                variable = argument if isinstance(argument, Variable) else argument.variable
                name = names.get(variable.operands or variable, "")
                is_item = len(self.counters) - 1 > variable.depth and variable is argument
                words = (
                    f"type({name})" if variable.sort == "type" else name,
                    variable.sort,
                    "single" if is_item else variable.arity,
                )
                numbers = self.slot(variable), variable is not argument
                fields = *map(StringAttr.get, words), *map(IntegerAttr.get, numbers)
                arguments.append(ArrayAttr.get(fields))
        missing = (
            f"the custom directive '{call.name}' is not defined{call.remark}, so only the generic "
            "form can be read; define it in 'irdlvm.formats', or register a plugin for it with "
            "'Context.register_syntax'"
        )
        self.emit(
            "call", StringAttr.get(call.name), ArrayAttr.get(arguments), StringAttr.get(missing)
        )

    def compute(self, recipe: Recipe) -> None:
        """Push the value of an expression."""
        if recipe.step == "or":
            end = Label()
            for position, inner in enumerate(recipe.inputs):
                if position:
                    self.emit("keep_if_present", end)
                self.compute(inner)
            self.place(end)
            return
        for inner in recipe.inputs:
            self.compute(inner)
        match recipe.step, recipe.detail:
            case "constant", Attribute() as value:
                self.emit("push_constant", value)
            case "parameter", (str() as kind, int() as index):
                self.emit("pick_parameter", kind, index)
            case "part", str() as part:
                self.emit("pick_part", VERIFIER_ENUMERATIONS["part"].index(part))
            case "only", str() as kind:
                self.emit("pick_kind", kind)
            case "build", str() as kind:
                self.emit("build", kind, len(recipe.inputs))
            case "shaped", _:
                self.emit("build_shaped")
            case "attribute", str() as name:
                self.emit("push_attribute", StringAttr.get(name))
            case "attributes", _:
                self.emit("push_attributes")
            case "convert", Attribute() as form:
                self.emit("convert", form)
            case "rule" | "attempt", str() as name:
                self.emit("run_rule", name, len(recipe.inputs), recipe.step == "rule")
            case "plugin", str() as missing:
                self.emit("infer_types", len(recipe.inputs), StringAttr.get(missing))
            case "repeat", Variable() as variable:
                self.emit("repeat_top", self.counted(variable), variable.arity == "variadic")
            case "count", Variable() as variable:
                self.emit("push_count", self.consulted(variable), I64)
            case ("arguments" | "yielded") as step, Variable() as variable:
                self.emit(f"push_{step}", self.consulted(variable))
            case "body", Variable() as variable:
                self.emit("push_body", self.consulted(variable))
            case "items", Variable() as variable:
                self.emit("push_items", self.consulted(variable))
            case "item", Variable() as variable if variable.name and self.variables.groups:
                self.push_attribute(variable)
            case step, Variable() as variable:
                counter = self.counters[-1] if step == "turn" else 0
                self.push_item(self.consulted(variable), counter)
            case _:
                raise FormatError(f"it cannot compute '{recipe.step}'")

    def may_have_properties(self, form: str) -> bool:
        """Whether a `<` before this dictionary can only start those of a newer MLIR."""
        leads = self.lookahead.leads([self.following]) if self.following else []
        return form != "entries" and ("<",) not in leads

    def after(self, element: s.Element) -> list[s.Element]:
        return self.flat[next(i for i, each in enumerate(self.flat) if each is element) + 1 :]

    def may_be_counted(self, types: s.Written) -> bool:
        """Whether no further operands of these types follow them."""
        operands = types.variable.operands
        is_piecewise = operands is not None and operands.is_piecewise
        return not is_piecewise or operands not in s.variables_in(self.after(types))

    def order_arguments(self, region: s.Written) -> None:
        if region.given:
            self.compute(region.given)
            self.emit("order_arguments")

    def consulted(self, variable: Variable) -> Variable:
        """One that an expression reads."""
        return variable

    def counted(self, operands: Variable) -> Variable | None:
        """A group may have been written among `operands`, and then has no slot of its own."""
        groups = self.variables.groups["operand"]
        return groups.all if groups.all in self.written and len(groups.each) == 1 else operands

    def push_attribute(self, variable: Variable) -> None:
        """It may stand in the dictionary, even if the format has a place for it."""
        end = Label()
        if self.is_written(variable):
            self.push_item(variable, 0)
            self.emit("keep_if_present", end)
        self.emit("push_attribute", StringAttr.get(variable.name))
        if variable.default:
            self.emit("keep_if_present", end)
            self.emit("push_constant", variable.default)
        self.place(end)

    def push_item(self, variable: Variable, counter: int) -> None:
        self.emit("push_item", variable, counter)

    def is_written(self, variable: Variable | None) -> bool:
        return variable is not None and (variable in self.written or variable.items in self.written)

    def has_implied_segments(self, role: Role) -> bool:
        """Whether the text gives the sizes of the groups, so that their attribute is left out."""
        groups = self.variables.groups[role]
        return needs_segments(groups.slots) and groups.all not in self.written

    def inferred(self, definition: OperationDefinition) -> list[Inferred]:
        inference = Inference(definition, self.variables, self.written, self.environment)
        return list(inference.inferred())


def style_number(element: s.Written, style: Style) -> int:
    return member("region" if element.variable.sort == "region" else "style", style.name)
