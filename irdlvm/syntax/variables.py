"""The variables of a format, and how a constraint decides the way that each is written."""

# Annotations are not postponed here: NamedTuple would compile each one at every start.
from collections.abc import Sequence
from typing import Literal, NamedTuple

from irdlvm.ir import UNIT, Attribute, FloatType, IntegerType
from irdlvm.irdl import constraints as c
from irdlvm.irdl.inference import conjuncts
from irdlvm.irdl.model import Definition, OperationDefinition, RegionSlot, Slot, Variadicity

Role = Literal["operand", "result", "region", "successor"]
Sort = Literal["operand", "type", "attribute", "region", "successor", "dictionary"]
VALUE_ROLES: tuple[Role, ...] = ("operand", "result")


class FormatError(ValueError):
    """A format is malformed, or does not fit its definition."""


class Style(NamedTuple):
    """How one type or attribute is written. The names are those of `instructions.py`."""

    name: str
    # enum, flags: the constraint. number: its type. dense_array: the element type.
    # stripped: the kind. plain: the kind, if that is known.
    detail: c.Constraint | Attribute | str | None = None
    is_lenient: bool = False  # The full form is read too, and for a type it is what is printed.


PLAIN = Style("plain")


class Variable:
    """A sequence of items that a format reads or writes. An attribute has at most one."""

    def __init__(
        self,
        title: str,
        sort: Sort,
        arity: Variadicity,
        constraint: c.Constraint | None = None,
        default: Attribute | None = None,
        depth: int = 0,
    ) -> None:
        self.title = title  # For messages.
        self.sort = sort
        self.arity = arity
        self.constraint = constraint
        self.default = default
        self.depth = depth  # How many lists are around its declaration.
        self.name = ""  # Of an operation's attribute, or of a parameter.
        self.types: Variable | None = None  # Of operands, or the one type of an attribute.
        self.operands: Variable | None = None  # Whose types these are.
        self.items: Variable | None = None  # The elements of an attribute that a list takes apart.
        self.filler: Attribute | None = None  # What each item of an absent attribute is.
        self.is_piecewise = False  # Some element stands for only its next item.

    @property
    def style(self) -> Style:
        if self.name == "sym_name":
            return Style("symbol")
        if self.constraint is None:
            return Style("type") if self.sort == "type" else PLAIN
        if self.sort == "type":
            kind = _facts(self.constraint, None).kind
            is_named = self.arity != "variadic" and kind and not kind.startswith("!builtin.")
            return Style("stripped", kind, True) if is_named else Style("type")
        return _style_of(self.constraint, self.default, self.arity != "single")

    def with_types(self) -> "Variable":
        """The variable for its types."""
        if self.types is None:
            self.types = Variable(f"the type of {self.title}", "type", self.arity, depth=self.depth)
            if self.sort == "operand":
                self.types.operands, self.types.constraint = self, self.constraint
        return self.types

    def with_items(self) -> "Variable":
        """The variable for the elements of an attribute."""
        if self.items is None:
            element = _facts(self.constraint, self.default).element
            self.items = Variable(self.title, "attribute", "variadic", element, depth=self.depth)
        return self.items

    @property
    def packing(self) -> Attribute:
        """An empty attribute of the kind that its items make; `unit` for dense elements."""
        facts = _facts(self.constraint, self.default)
        if facts.kind == "#builtin.dense_array" and facts.type:
            return Attribute(facts.kind, (facts.type,))
        is_dense = facts.kind == "#builtin.dense_int_or_fp_elements"
        return UNIT if is_dense else Attribute("#builtin.array")


class _Facts(NamedTuple):
    """What a constraint fixes."""

    kind: str | None = None
    type: Attribute | None = None
    keywords: c.Enum | c.Flags | None = None
    element: c.Constraint | None = None
    is_unit: bool = False


def _facts(constraint: c.Constraint | None, default: Attribute | None) -> _Facts:
    kind = type_ = keywords = element = None
    is_unit = False
    for part in _demands(constraint, default) if constraint else ():
        if isinstance(part, c.Enum | c.Flags):
            keywords = keywords or part
        elif isinstance(part, c.Is):
            is_unit |= part.value is UNIT
        elif isinstance(part, c.Base | c.Parametric):
            kind = part.kind
        elif isinstance(part, c.Class) and part.class_name == "flat_symbol_ref":
            kind = "#builtin.symbol_ref"
        elif isinstance(part, c.Range):
            kind = "#builtin.integer"
        elif isinstance(part, c.Each | c.Sequence):
            element = part.inner
        is_typed = isinstance(part, c.Parametric) and part.kind.startswith("#builtin.")
        if part.inputs and (
            is_typed or (isinstance(part, c.Projection) and part.function == "type_of")
        ):
            constants = (x.value for x in conjuncts(part.inputs[-1]) if isinstance(x, c.Is))
            type_ = next(constants, type_)
    if kind == "#builtin.dense_array" and type_:
        number = "#builtin.float" if isinstance(type_, FloatType) else "#builtin.integer"
        element = c.Parametric(number, [c.Is(type_)])
    return _Facts(kind, type_, keywords, element, is_unit)


def _demands(constraint: c.Constraint, default: Attribute | None) -> list[c.Constraint]:
    """What holds of every value, apart from a `unit` that stands for an absent one."""
    found = conjuncts(constraint)
    for part in found[:] if default is UNIT else ():
        if isinstance(part, c.AnyOf):
            others = [x for x in part.inputs if not (isinstance(x, c.Is) and x.value is UNIT)]
            found += conjuncts(others[0]) if len(others) == 1 else ()
    return found


def _style_of(constraint: c.Constraint, default: Attribute | None, is_optional: bool) -> Style:
    kind, type_, keywords, element, is_unit = _facts(constraint, default)
    if keywords:
        return Style("enum" if isinstance(keywords, c.Enum) else "flags", keywords)
    if is_unit and is_optional:
        return Style("unit")
    if kind == "#builtin.string" and type_ is None:
        return Style("string")
    if kind == "#builtin.dense_array" and isinstance(type_, IntegerType | FloatType):
        return Style("dense_array", type_)
    if kind in ("#builtin.integer", "#builtin.float") and type_ is not None and type_.is_type:
        return Style("number", type_)
    if kind is None and type_ is not None and _is_scalar(type_):
        return Style("number", type_, True)
    if kind and not kind[1:].startswith("builtin."):
        return Style("stripped", kind, kind[0] == "!")
    return Style("plain", kind or ("#builtin.array" if element else None))


def _is_scalar(type_: Attribute) -> bool:
    return isinstance(type_, IntegerType | FloatType) or type_.kind == "!builtin.index"


class Groups(NamedTuple):
    """The variables of one list of an operation. Those of results are their types."""

    slots: Sequence[Slot | RegionSlot]
    each: list[Variable]
    all: Variable


class Variables:
    """The variables that a definition gives its format."""

    def __init__(self, definition: Definition) -> None:
        self.named: dict[str, Variable] = {}
        self.groups: dict[Role, Groups] = {}
        self.attributes: list[Variable] = []
        self.dropped: list[Variable] = []  # One for each `_`, which is absent when printing.
        self.entries = Variable("'attr-dict'", "dictionary", "variadic")
        self.properties = Variable("'prop-dict'", "dictionary", "variadic")
        if isinstance(definition, OperationDefinition):
            self._add_groups("operand", definition.operands)
            self._add_groups("result", definition.results)
            self._add_groups("region", definition.regions)
            self._add_groups("successor", definition.successors)
            slots = definition.attributes
        else:
            slots = definition.parameters
        for slot in slots:
            arity = "optional" if slot.default else slot.variadicity
            variable = Variable(
                f"'${slot.name}'", "attribute", arity, slot.constraint, slot.default
            )
            variable.name = slot.name
            self.named[f"${slot.name}"] = variable
            self.attributes.append(variable)

    def _add_groups(self, role: Role, slots: Sequence[Slot | RegionSlot]) -> None:
        sort: Sort = "type" if role == "result" else role
        lead = "the type of " if role == "result" else ""
        each = []
        for slot in slots:
            constraint = slot.constraint if isinstance(slot, Slot) else None
            title = f"{lead}{role} '{slot.name}'"
            each.append(Variable(title, sort, slot.variadicity, constraint))
            self.named[f"${slot.name}"] = each[-1]
        arity = slots[0].variadicity if len(slots) == 1 else "variadic"
        self.named[f"{role}s"] = whole = Variable(f"{lead}{role}s", sort, arity)
        self.groups[role] = Groups(slots, each, whole)

    def is_result(self, variable: Variable) -> bool:
        results = self.groups.get("result")
        return results is not None and (variable is results.all or variable in results.each)
