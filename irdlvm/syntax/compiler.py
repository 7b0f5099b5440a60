"""What compiling a format to parse and compiling it to print have in common."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator, Sequence

from irdlvm.ir import UNIT, ArrayAttr, Attribute, IntegerAttr, StringAttr
from irdlvm.ir.attributes import operation_name
from irdlvm.irdl import constraints as c
from irdlvm.irdl.inference import Recipe, conjuncts, derive
from irdlvm.irdl.model import Definition, OperationDefinition, Slot, needs_segments
from irdlvm.syntax import elements as s
from irdlvm.syntax.instructions import ENUMERATIONS, NUMBERS, OPERANDS, member
from irdlvm.syntax.lookahead import Lead, Lookahead, keywords_of
from irdlvm.syntax.primitives import FormatReader
from irdlvm.syntax.scanning import Environment
from irdlvm.syntax.variables import PLAIN, VALUE_ROLES, FormatError, Role, Style, Variable
from irdlvm.vm.instructions import ENUMERATIONS as VERIFIER_ENUMERATIONS
from irdlvm.vm.program import Program

ARITIES = {name: number for number, name in enumerate(ENUMERATIONS["arity"])}
_NO_FILLER = operation_name("")  # No item equals it, so only an empty list is left out.


class Label:
    address = 0


Operand = int | Label | Variable | Attribute | str | None  # A string is the name of a kind.


def has_own_syntax(definition: Definition) -> bool:
    """Whether it needs a format. A type's default is built into the core."""
    if definition.format is not None or isinstance(definition, OperationDefinition):
        return definition.format is not None
    found = (part for slot in definition.parameters for part in conjuncts(slot.constraint))
    return any(isinstance(part, c.Enum | c.Flags) for part in found)


class Compiler:
    """With `is_native`, a plugin parses and prints the whole of the definition."""

    def __init__(self, definition: Definition, environment: Environment, is_native: bool) -> None:
        reader = FormatReader(definition, environment)
        self.definition = definition
        self.environment = environment
        self.variables = reader.variables
        self.lookahead = Lookahead(environment)
        if is_native:
            self.elements: s.Elements = self._native_call()
        elif definition.format is not None:
            self.elements = reader.read(definition.format)
        else:
            self.elements = tuple(self._default_format())
        self.written = set(s.variables_in(self.elements))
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
            arguments.append(s.Dictionary("plain"))
        return s.Spacing("before_directive"), s.Call(self.definition.name, tuple(arguments))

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
        rows: list[tuple[Operand, ...]] = [(0, *header)]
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
        if style.name in ("enum", "flags"):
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
                arguments.append(self.hidden_attributes())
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
        self.emit("call", StringAttr.get(call.name), ArrayAttr.get(arguments))

    def hidden_attributes(self) -> Attribute:
        """For a dictionary that a plugin handles: a tuple of the names that it does not hold."""
        raise NotImplementedError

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
            case "items", Variable() as variable:
                self.emit("push_items", variable)
            case step, Variable() as variable:
                self.push_item(variable, self.counters[-1] if step == "turn" else 0)
            case _:
                raise FormatError(f"it cannot compute '{recipe.step}'")

    def push_item(self, variable: Variable, counter: int) -> None:
        self.emit("push_item", variable, counter)

    def is_written(self, variable: Variable | None) -> bool:
        return variable is not None and (variable in self.written or variable.items in self.written)

    def types_of(self, role: Role, variable: Variable) -> Variable | None:
        return variable if role == "result" else variable.types

    def has_implied_segments(self, role: Role) -> bool:
        """Whether the text gives the sizes of the groups, so that their attribute is left out."""
        groups = self.variables.groups[role]
        return needs_segments(groups.slots) and groups.all not in self.written

    def sources(self, definition: OperationDefinition) -> dict[c.Constraint, Recipe]:
        """The constraints whose values are always written."""
        sources: dict[c.Constraint, Recipe] = {}
        for role in VALUE_ROLES:
            groups = self.variables.groups[role]
            for variable in groups.each:
                types = self.types_of(role, variable)
                if types not in self.written and len(groups.each) == 1:
                    types = self.types_of(role, groups.all)
                if types not in self.written or variable.constraint is None:
                    continue
                if c.is_list(variable.constraint):
                    sources.setdefault(variable.constraint, Recipe("items", types))
                elif variable.arity == "single":
                    sources.setdefault(variable.constraint, Recipe("item", types))
        for slot in definition.attributes:
            recipe = Recipe("attribute", slot.name)
            if slot.default:
                recipe = Recipe("or", None, (recipe, Recipe("constant", slot.default)))
            if slot.variadicity == "single" or slot.default:
                sources.setdefault(slot.constraint, recipe)
        return sources

    def untyped(self, role: Role) -> list[tuple[Variable, Slot]]:
        """The groups whose types the format does not write."""
        groups = self.variables.groups[role]
        if self.types_of(role, groups.all) in self.written:
            return []
        return [
            (variable, slot)
            for variable, slot in zip(groups.each, groups.slots, strict=True)
            if self.types_of(role, variable) not in self.written and isinstance(slot, Slot)
        ]

    def inferred_results(
        self, definition: OperationDefinition
    ) -> Iterator[tuple[Variable, Recipe, bool]]:
        """Each result group that is not written, its recipe, and whether that gives a list."""
        operands, results = self.untyped("operand"), self.untyped("result")
        if not operands and not results:
            return
        wanted = [slot.constraint for _, slot in (*operands, *results)]
        known = derive(wanted, self.sources(definition), self.environment.definition)
        for _, slot in operands:
            lists = (x for x in conjuncts(slot.constraint) if isinstance(x, c.Each | c.Sequence))
            if slot.constraint not in known and not any(x.inner in known for x in lists):
                raise FormatError(_undetermined("operand", slot))
        for variable, slot in results:
            is_list = c.is_list(slot.constraint)
            if slot.constraint not in known or not (is_list or slot.variadicity == "single"):
                raise FormatError(_undetermined("result", slot))
            yield variable, known[slot.constraint], is_list


def style_number(element: s.Written, style: Style) -> int:
    return member("region" if element.variable.sort == "region" else "style", style.name)


def _undetermined(role: str, slot: Slot) -> str:
    return f"it leaves the type of {role} '{slot.name}' undetermined; add type(${slot.name})"
