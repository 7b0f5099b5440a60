"""Reading a format for export, and spelling it in ODS where ODS can say the same."""

from __future__ import annotations

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.export.declarative import Tie
from irdlvm.export.positions import Positions
from irdlvm.export.text import Untranslatable
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Definition, OperationDefinition, RegionSlot, Slot
from irdlvm.syntax import elements as s
from irdlvm.syntax.primitives import FormatReader
from irdlvm.syntax.reading import Value
from irdlvm.syntax.variables import PLAIN, Variable

# The stock sub-formats that have a counterpart in C++.
DIRECTIVES = ("Signature", "Argument", "Assignments", "ArrowTypes", "ArrowTypeList", "Visibility")
_SPACINGS = {"none": "``", "space": "` `", "line": "`\\n`"}
_DICTIONARIES = {"plain": "attr-dict", "keyword": "attr-dict-with-keyword"}


class Whole(NamedTuple):
    """A variable such as `operands` or `type(results)`, which stands for all the groups."""

    role: str
    groups: Sequence[Variable]


class Format(FormatReader):
    """The elements of a definition's syntax, in which those sub-formats stay calls."""

    def __init__(self, definition: Definition, context: Context) -> None:
        super().__init__(definition, context._linker)
        if definition.format is not None:
            self.elements = self.read(definition.format)
        else:
            self.elements = tuple(self._parameters_in_full())
        self.places: dict[Variable, tuple[str, Slot | RegionSlot]] = {}
        for role, groups in self.variables.groups.items():
            for variable, slot in zip(groups.each, groups.slots, strict=True):
                self.places[variable] = role, slot
                if role == "operand":
                    self.places[variable.with_types()] = role, slot
        self.wholes: dict[Variable, Whole] = {}
        for role, groups in self.variables.groups.items():
            self.wholes[groups.all] = Whole(role, groups.each)
            if role == "operand":
                types = [each.with_types() for each in groups.each]
                self.wholes[groups.all.with_types()] = Whole(role, types)
        is_operation = isinstance(definition, OperationDefinition)
        slots = (
            definition.attributes
            if isinstance(definition, OperationDefinition)
            else definition.parameters
        )
        for variable, slot in zip(self.variables.attributes, slots, strict=True):
            self.places[variable] = "attribute" if is_operation else "parameter", slot

    def _parameters_in_full(self) -> Iterator[s.Element]:
        for position, variable in enumerate(self.variables.attributes):
            style = variable.style if variable.style.name in ("enum", "flags") else PLAIN
            yield from (s.Token("," if position else "<"), s.Written(variable, "single", style))
        if self.variables.attributes:
            yield s.Token(">")

    def call(self, name: str, arguments: Sequence[Value], text: str, home: str) -> s.Elements:
        if home == "builtin" and name in DIRECTIVES:
            return (s.Call(name, tuple(arguments), "stock"),)
        return super().call(name, arguments, text, home)


class AssemblyFormat:
    """It keeps to what mlir-tblgen is known to accept, and to read as we do."""

    def __init__(self, format_: Format, positions: Positions, records: Set[str]) -> None:
        """`records` names the attributes and parameters that ODS knows the class of."""
        self.format = format_
        self.positions = positions
        self.records = records
        self.is_operation = isinstance(format_.definition, OperationDefinition)
        self.uses_keyword = False

    def text(self, ties: Sequence[Tie] = (), buildable: Set[str] = frozenset()) -> str:
        definition, elements = self.format.definition, self.format.elements
        if isinstance(definition, OperationDefinition):
            dictionaries = [x for x in s.flattened(elements) if isinstance(x, s.Dictionary)]
            # ODS adds the block to `{}` only for its own trait.
            lacks_block = definition.traits & {"symbol_table", "single_block"} == {"symbol_table"}
            if (
                definition.implicit_terminator
                or lacks_block
                or len(dictionaries) != 1
                or self.positions.undeclared
            ):
                raise Untranslatable
            self._check_types(definition, ties, buildable)
            self._check_neighbours([x for x in elements if not isinstance(x, s.Spacing)])
        return " ".join(self._words(elements))

    def _check_neighbours(self, elements: Sequence[s.Element]) -> None:
        """mlir-tblgen refuses what a longer attribute or another dictionary could start with."""
        for index, element in enumerate(elements):
            followers = list(_starts(elements[index + 1 :]))
            inner = element.then if isinstance(element, s.OptionalPart) else [element]
            if any(map(self._is_open_ended, inner)) and s.Token(":") in [*followers, *inner[1:]]:
                raise Untranslatable
            is_plain = isinstance(element, s.Dictionary) and element.form == "plain"
            if is_plain and any(x.sort == "region" for x in s.variables_in(followers)):
                raise Untranslatable

    def _is_open_ended(self, element: s.Element) -> bool:
        if not isinstance(element, s.Written) or element.variable.sort != "attribute":
            return False
        return element.variable.name not in self.records or self._is_qualified(element)

    def _is_qualified(self, element: s.Written) -> bool:
        """Whether ODS would leave out the name that the format has."""
        is_full = element.style.name == "plain" or element.style.is_lenient
        return is_full and (self._is_own(element.variable) or not self.is_operation)

    def _check_types(
        self, definition: OperationDefinition, ties: Sequence[Tie], buildable: Set[str]
    ) -> None:
        """ODS infers a type in one step, from one that is written."""
        written = set(s.variables_in(self.format.elements))
        places = self.format.places
        known = {places[x][1] for x in written if x.sort == "type" and x in places}
        wholes = {x: self.format.wholes[x] for x in written if x in self.format.wholes}
        given = {
            places[x][1] for k, whole in wholes.items() if k.sort == "type" for x in whole.groups
        }
        has_operands = any(x.sort == "operand" for x in wholes)
        for slot in (x for x in (*definition.operands, *definition.results) if x not in given):
            if slot.variadicity != "single" and (slot not in known or has_operands):
                raise Untranslatable
            equal = [t for t in ties if not t.getter]
            group = next((t.source for t in equal if t.target == slot), slot)
            peers = {group, *(t.target for t in equal if t.source == group)}
            sources = peers | {t.source for t in ties if t.target == slot}
            if sources.isdisjoint(known) and slot.name not in buildable:
                raise Untranslatable

    def _name(self, variable: Variable) -> str:
        if whole := self.format.wholes.get(variable):
            if whole.role not in ("operand", "result") or self.positions.is_divided(whole.role):
                raise Untranslatable
            return f"{whole.role}s"
        if variable not in self.format.places:
            raise Untranslatable
        role, slot = self.format.places[variable]
        if self.positions.is_merged(role) or (role == "region" and slot.variadicity != "single"):
            raise Untranslatable
        return f"${self.positions.name(role, slot)}"

    def _words(self, elements: s.Elements) -> Iterator[str]:
        for element in elements:
            match element:
                case s.Token(text) if text not in ("-", "/"):
                    yield f"`{text}`"
                case s.Spacing(name) if name in _SPACINGS and (self.is_operation or name != "line"):
                    yield _SPACINGS[name]
                case s.Spacing("before_directive" | "after_directive"):
                    pass
                case s.Dictionary(form) if form in _DICTIONARIES:
                    yield _DICTIONARIES[form]
                case s.FunctionalType(inputs, results):
                    yield f"functional-type({self._name(inputs)}, {self._name(results)})"
                case s.Written(variable, arity, _, None, None) if arity == variable.arity:
                    yield self._written(element)
                case s.OptionalPart(then, (), (anchor,)) if anchor.arity != "single":
                    yield self._optional(then, anchor)
                case _:
                    raise Untranslatable

    def _optional(self, then: s.Elements, anchor: Variable) -> str:
        inner = [x for x in then if not isinstance(x, s.Token | s.Spacing)]
        own = [
            x for x in inner if isinstance(x, s.Written) and x.variable in (anchor, anchor.types)
        ]
        if inner != own or not own or own[0].variable is not anchor:
            raise Untranslatable
        is_operand = anchor.sort == "operand" and anchor in self.format.places
        is_attribute = self.is_operation and anchor.sort == "attribute" and not anchor.default
        is_led = isinstance(then[0], s.Token)
        if not ((is_operand and (is_led or then[0] is own[0])) or (is_attribute and is_led)):
            raise Untranslatable
        words = [
            f"{self._written(x, is_anchor=True)}^" if x is own[0] else word
            for x in then
            for word in ([""] if x is own[0] else self._words((x,)))
        ]
        return f"({' '.join(words)})?"

    def _written(self, element: s.Written, is_anchor: bool = False) -> str:
        variable, style = element.variable, element.style
        name = self._name(variable)
        if variable.sort == "type":
            return (
                f"qualified(type({name}))"
                if style.name == "stripped" or self._is_own(variable)
                else f"type({name})"
            )
        if variable.sort != "attribute":
            if style.name != "plain" and style != variable.style:
                raise Untranslatable
            return name
        is_record = variable.name in self.records
        if is_anchor and style.name == "unit" and is_record:
            return name
        if variable.arity == "single" or is_anchor:
            if style.name == "enum" and isinstance(style.detail, c.Enum):
                if is_record and self.is_operation == (style.detail.type is not None):
                    return name
                if self.is_operation and style.detail.type is None and not is_anchor:
                    self.uses_keyword = True
                    return f"custom<Keyword>({name})"
            elif style.name == "plain" or (style.name == "stripped" and style.is_lenient):
                return f"qualified({name})" if is_record and self._is_qualified(element) else name
            elif self.is_operation and is_record and style.name in ("stripped", "number", "string"):
                return name
        raise Untranslatable

    def _is_own(self, variable: Variable) -> bool:
        reached = c.reachable([variable.constraint] if variable.constraint else [])
        return any(getattr(x, "kind", "") in self.positions.target.classes for x in reached)


def _starts(elements: Sequence[s.Element]) -> Iterator[s.Element]:
    """Those that the text may start with."""
    for element in elements:
        if isinstance(element, s.OptionalPart):
            yield from element.then
            continue
        yield element
        may_be_empty = isinstance(element, s.Written) and element.arity != "single"
        if not (may_be_empty or isinstance(element, s.Dictionary)):
            return
