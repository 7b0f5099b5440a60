"""Build a dialect in Python, for `Context.add` and `write_irdl`. See `docs/embedding.md`."""

from __future__ import annotations

import inspect
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple, Protocol, TypeVar

from irdlvm.diagnostics import Location, Origin
from irdlvm.ir import Attribute
from irdlvm.irdl import constraints
from irdlvm.irdl.constraints import Constraint
from irdlvm.irdl.model import (
    NO_FORMATS,
    Attachment,
    Definition,
    Dialect,
    Interface,
    Library,
    OperationDefinition,
    RegionSlot,
    Requirement,
    Rule,
    Slot,
    TypeDefinition,
    Variadicity,
    effects_of,
    with_sizing,
)

# An attribute, or its MLIR text, stands for exactly that attribute.
ConstraintLike = Constraint | Attribute | str
Positions = Mapping[str, ConstraintLike | Slot]
_NONE: Positions = MappingProxyType({})
_Defined = TypeVar("_Defined", OperationDefinition, TypeDefinition)


class AttributeParser(Protocol):
    def parse_attribute(self, text: str, /) -> Attribute: ...


class _PythonFile(NamedTuple):
    """Lets messages point at the Python line that made a definition. An offset is a line."""

    path: str

    def locate(self, offset: int) -> Location:
        return Location(self.path, offset, 1)


def _caller() -> Origin | None:
    frame = inspect.currentframe()
    while frame and frame.f_globals is globals():
        frame = frame.f_back
    return Origin(_PythonFile(frame.f_code.co_filename), frame.f_lineno) if frame else None


def _names(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


class DialectBuilder:
    """Collects the definitions of one dialect. `Context.add(builder.build())` checks them.

    Each constraint is one SSA value: using it twice in a definition demands equality. Any class of
    `irdlvm.irdl.constraints` may stand where the methods here have no short form. With a context,
    types and attributes may be given as MLIR text.
    """

    def __init__(
        self,
        name: str,
        context: AttributeParser | None = None,
        *,
        summary: str | None = None,
        uses_properties: bool = False,
        formats: Mapping[str, str] = NO_FORMATS,
    ) -> None:
        self._header = Dialect(
            name, {}, {}, uses_properties, summary, _caller(), formats=dict(formats)
        )
        self._context = context
        self._definitions: dict[str, Definition] = {}
        self._interfaces: dict[str, Interface] = {}
        self._attachments: list[Attachment] = []

    def build(self) -> Library:
        """All that was defined so far. Later calls on the builder do not change it."""
        dialect = self._header._replace(
            definitions=MappingProxyType(dict(self._definitions)),
            interfaces=MappingProxyType(dict(self._interfaces)),
        )
        return Library((dialect,), tuple(self._attachments))

    def any(self) -> Constraint:
        return self.constraint(constraints.Any())

    def any_of(self, *branches: ConstraintLike) -> Constraint:
        return self.constraint(constraints.AnyOf(self._branches(branches)))

    def all_of(self, *parts: ConstraintLike) -> Constraint:
        return self.constraint(constraints.AllOf(self._branches(parts)))

    def base(self, kind: TypeDefinition | str) -> Constraint:
        """Any instance of a definition, or of a name with its sigil: "!builtin.integer"."""
        return self.constraint(constraints.Base(self._kind(kind)))

    def parametric(self, kind: TypeDefinition | str, *parameters: ConstraintLike) -> Constraint:
        inputs = self._all(parameters)
        return self.constraint(constraints.Parametric(self._kind(kind), inputs))

    def predicate(self, text: str) -> Constraint:
        return self.constraint(constraints.Predicate(text))

    def holds(self, expression: str) -> Constraint:
        return self.constraint(constraints.Holds(expression, self._header.name))

    def each(self, element: ConstraintLike) -> Constraint:
        return self.constraint(constraints.Each(self.constraint(element)))

    def sequence(self, element: ConstraintLike) -> Constraint:
        return self.constraint(constraints.Sequence(self.constraint(element)))

    def constraint(self, given: ConstraintLike) -> Constraint:
        """The constraint itself, or `irdl.is` of an attribute."""
        made = given if isinstance(given, Constraint) else constraints.Is(self._attribute(given))
        made.origin = made.origin or _caller()
        return made

    def optional(self, given: ConstraintLike, default: Attribute | str | None = None) -> Slot:
        """A position that may be left out. Only an attribute may have a default."""
        value = None if default is None else self._attribute(default)
        return Slot("", self.constraint(given), "optional", value)

    def default(self, given: ConstraintLike, value: Attribute | str) -> Slot:
        """A parameter with the value that a format may leave out."""
        return Slot("", self.constraint(given), "single", self._attribute(value))

    def variadic(self, given: ConstraintLike) -> Slot:
        return Slot("", self.constraint(given), "variadic")

    def region(
        self,
        arguments: Iterable[ConstraintLike | Slot] | None = None,
        *,
        blocks: int | None = None,
        variadicity: Variadicity = "single",
    ) -> RegionSlot:
        """A region. Without `arguments`, those of its entry block are free."""
        named = {f"argument{i}": given for i, given in enumerate(arguments or ())}
        slots = None if arguments is None else self._slots(named)
        return RegionSlot("", slots, blocks, variadicity, _caller())

    def type(
        self,
        name: str,
        parameters: Positions = _NONE,
        *,
        traits: Iterable[str] = (),
        format: str | None = None,
        verifier: str | None = None,
        summary: str | None = None,
        formats: Mapping[str, str] = NO_FORMATS,
        rules: Iterable[Rule | str] = (),
    ) -> TypeDefinition:
        slots, chosen = self._slots(parameters), frozenset(_names(traits))
        made = TypeDefinition("!" + self._full(name), slots, chosen, format, verifier, summary)
        return self._define(made._replace(formats=dict(formats)), rules)

    def attribute(
        self,
        name: str,
        parameters: Positions = _NONE,
        *,
        format: str | None = None,
        verifier: str | None = None,
        summary: str | None = None,
        formats: Mapping[str, str] = NO_FORMATS,
        rules: Iterable[Rule | str] = (),
    ) -> TypeDefinition:
        slots = self._slots(parameters)
        made = TypeDefinition("#" + self._full(name), slots, frozenset(), format, verifier, summary)
        return self._define(made._replace(formats=dict(formats)), rules)

    def operation(
        self,
        name: str,
        *,
        operands: Positions = _NONE,
        results: Positions = _NONE,
        attributes: Positions = _NONE,
        regions: Mapping[str, RegionSlot] = MappingProxyType({}),
        successors: Positions = _NONE,
        requirements: Iterable[Requirement] = (),
        traits: Iterable[str] = (),
        parents: Iterable[str] = (),
        result_names: Iterable[str] = (),
        effects: Mapping[str, Iterable[str]] | None = None,
        format: str | None = None,
        implicit_terminator: str | None = None,
        default_dialect: str | None = None,
        verifier: str | None = None,
        summary: str | None = None,
        formats: Mapping[str, str] = NO_FORMATS,
        rules: Iterable[Rule | str] = (),
    ) -> OperationDefinition:
        made = OperationDefinition(
            self._full(name),
            operands=self._slots(operands),
            results=self._slots(results),
            attributes=self._slots(attributes),
            regions=tuple(region._replace(name=key) for key, region in regions.items()),
            successors=self._slots(successors),
            requirements=tuple(requirements),
            traits=frozenset(_names(traits)),
            parents=_names(parents),
            result_names=_names(result_names),
            effects=None
            if effects is None
            else effects_of({k: _names(v) for k, v in effects.items()}),
            format=format,
            implicit_terminator=implicit_terminator,
            default_dialect=default_dialect,
            verifier=verifier,
            summary=summary,
        )
        made = with_sizing(made)
        return self._define(made._replace(formats=dict(formats)), rules)

    def interface(
        self, name: str, values: Positions = _NONE, *, summary: str | None = None
    ) -> Interface:
        made = Interface(self._full(name), self._slots(values), summary, _caller())
        _refuse_duplicate(made.name, self._interfaces)
        self._interfaces[made.name] = made
        return made

    def attach(
        self,
        interface: Interface | str,
        target: Definition | Attribute | str,
        values: Mapping[str, Attribute | str] = MappingProxyType({}),
    ) -> None:
        """Give an interface to a definition, by its full name if need be, or to one exact type."""
        self._attachments.append(
            Attachment(
                interface if isinstance(interface, str) else interface.name,
                target if isinstance(target, str | Attribute) else target.name,
                MappingProxyType({key: self._attribute(value) for key, value in values.items()}),
                _caller(),
            )
        )

    def _all(self, given: Iterable[ConstraintLike]) -> list[Constraint]:
        return [self.constraint(each) for each in given]

    def _branches(self, given: Iterable[ConstraintLike]) -> list[Constraint]:
        if branches := self._all(given):
            return branches
        raise ValueError("any_of and all_of need at least one constraint")

    def _full(self, name: str) -> str:
        return f"{self._header.name}.{name}"

    def _define(self, definition: _Defined, rules: Iterable[Rule | str]) -> _Defined:
        _refuse_duplicate(definition.name, self._definitions)
        written = tuple(constraints.reachable(definition.roots))
        origin = _caller()
        given = (
            Rule(x) if isinstance(x, str) else x
            for x in ([rules] if isinstance(rules, str) else rules)
        )
        located = tuple(rule._replace(origin=rule.origin or origin) for rule in given)
        made = definition._replace(constraints=written, origin=origin, rules=located)
        self._definitions[made.name] = made
        return made

    def _slots(self, positions: Positions) -> tuple[Slot, ...]:
        if not isinstance(positions, Mapping):
            raise TypeError(f"expected names mapped to constraints, but got {positions!r}")
        origin = _caller()
        return tuple(
            given._replace(name=name, origin=origin)
            if isinstance(given, Slot)
            else Slot(name, self.constraint(given), origin=origin)
            for name, given in positions.items()
        )

    def _attribute(self, given: Attribute | str) -> Attribute:
        if isinstance(given, Attribute):
            return given
        if isinstance(given, TypeDefinition):
            raise TypeError(f"'{given.name}' is a definition; pass it to base() or parametric()")
        if not isinstance(given, str):
            raise TypeError(f"expected a constraint, a type or an attribute, but got {given!r}")
        if self._context is None:
            raise TypeError(f"give DialectBuilder a context, to read the text {given!r}")
        return self._context.parse_attribute(given)

    @staticmethod
    def _kind(kind: TypeDefinition | str) -> str:
        name = kind if isinstance(kind, str) else kind.name
        if not name.startswith(("!", "#")):
            raise ValueError(f"expected a name that starts with '!' or '#', but got {name!r}")
        return name


def _refuse_duplicate(name: str, taken: Mapping[str, object]) -> None:
    if name in taken:
        raise ValueError(f"'{name}' is already defined")
