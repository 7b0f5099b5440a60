"""Constraints: the SSA values of a definition. Each stands for one attribute.

Constraints compare by identity, because using one value twice is what demands equality.
`docs/irdl.md` gives the meaning of each.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

from irdlvm.diagnostics import Origin
from irdlvm.ir import I32, Attribute, IntegerAttr, StringAttr
from irdlvm.ir.walks import post_order

CLASSES = (
    "type",
    "float",
    "signless_integer",
    "signed_integer",
    "unsigned_integer",
    "shaped",
    "static_shape",
    "elements",
    "location",
    "flat_symbol_ref",
)
PROJECTIONS = ("element", "elementwise", "shape", "rank", "width", "length", "type_of", "value")
RELATIONS = ("eq", "ne", "lt", "le", "gt", "ge")
_INPUTS = attrgetter("inputs")


class Use(NamedTuple):
    """`irdlvm.use`: what a constraint is a copy of."""

    name: str
    arguments: tuple[Constraint, ...]
    summary: str | None


class Constraint:
    inputs: tuple[Constraint, ...] = ()
    name: str | None = None  # As written, such as "%t".
    origin: Origin | None = None
    message: str | None = None  # Leads the error when it fails.
    tie_message: str | None = None  # Or this, when two of its uses have different values.
    use: Use | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name or hex(id(self))}>"


class Any(Constraint):
    """`irdl.any`."""


class Is(Constraint):
    """`irdl.is`, and `irdlvm.named`, whose value is an `operation_name`."""

    def __init__(self, value: Attribute) -> None:
        self.value = value


class Base(Constraint):
    """`irdl.base`. The kind has its sigil: "!builtin.integer", "#cmath.mode"."""

    def __init__(self, kind: str) -> None:
        self.kind = kind


class Parametric(Constraint):
    """`irdl.parametric`. The inputs constrain the parameters."""

    def __init__(self, kind: str, parameters: Iterable[Constraint]) -> None:
        self.kind = kind
        self.inputs = tuple(parameters)


class AnyOf(Constraint):
    def __init__(self, branches: Iterable[Constraint]) -> None:
        self.inputs = tuple(branches)


class AllOf(Constraint):
    def __init__(self, parts: Iterable[Constraint]) -> None:
        self.inputs = tuple(parts)


class Predicate(Constraint):
    """`irdl.c_pred`. The text names a Python callable registered on the context."""

    def __init__(self, text: str) -> None:
        self.text = text


class Holds(Constraint):
    """`irdlvm.holds`: the expression of a rule is true, with the attribute as `self`."""

    def __init__(self, text: str, dialect: str = "") -> None:
        self.text = text
        self.dialect = dialect  # The one whose functions and parameters it may name.

    @property
    def program_name(self) -> str:
        return f"={self.dialect}:{self.text}"


class Unary(Constraint):
    def __init__(self, inner: Constraint) -> None:
        self.inputs = (inner,)

    @property
    def inner(self) -> Constraint:
        return self.inputs[0]


class Not(Unary):
    """`irdlvm.not`."""


class Each(Unary):
    """`irdlvm.each`: a list whose elements meet `inner` afresh. It ties no two lists."""


class Sequence(Unary):
    """`irdlvm.sequence`: like `Each`, but the value stands for the whole list."""


class Projection(Unary):
    """`irdlvm.width` and the others of PROJECTIONS: a part of the attribute meets `inner`."""

    def __init__(self, function: str, inner: Constraint) -> None:
        super().__init__(inner)
        self.function = function


class Class(Constraint):
    """`irdlvm.class`, with a name from CLASSES."""

    def __init__(self, class_name: str) -> None:
        self.class_name = class_name


class Range(Constraint):
    """`irdlvm.range`: an integer attribute within inclusive bounds that fit in 64 bits."""

    LOWEST = -(2**63)
    HIGHEST = 2**63 - 1

    def __init__(self, low: int = LOWEST, high: int = HIGHEST) -> None:
        self.low = low
        self.high = high


class Compare(Constraint):
    """`irdlvm.compare`: an integer attribute in one of RELATIONS to the value of `other`.

    `other` is read and not reached, so it is not among the inputs.
    """

    def __init__(self, relation: str, other: Constraint) -> None:
        self.relation = relation
        self.other = other


class Enum(Constraint):
    """`irdlvm.enum`: one of the keywords, held as a string or, given a type, as its number."""

    def __init__(
        self,
        keywords: Iterable[str],
        type_: Attribute | None = None,
        values: Iterable[int] | None = None,
    ) -> None:
        self.keywords = tuple(keywords)
        self.type = type_
        self.values = tuple(range(len(self.keywords)) if values is None else values)

    @property
    def cases(self) -> dict[str, Attribute]:
        if self.type is None:
            return {keyword: StringAttr.get(keyword) for keyword in self.keywords}
        pairs = zip(self.keywords, self.values, strict=True)
        return {keyword: IntegerAttr.get(value, self.type) for keyword, value in pairs}


class Flags(Constraint):
    """`irdlvm.flags`: a set of keywords, held as an integer with a bit for each.

    `none` is the keyword for the empty set, and each of `groups` is one for several flags at once.
    """

    def __init__(
        self,
        keywords: Iterable[str],
        type_: Attribute = I32,
        groups: Mapping[str, Iterable[str]] | None = None,
        separator: str = ", ",
        values: Iterable[int] | None = None,
        none: str = "none",
    ) -> None:
        self.keywords = tuple(keywords)
        self.type = type_
        self.groups = {name: tuple(members) for name, members in (groups or {}).items()}
        self.separator = separator  # What the printer puts between flags.
        bits = (1 << i for i in range(len(self.keywords)))
        self.values = tuple(bits if values is None else values)
        self.none = none

    @property
    def mask(self) -> int:
        """All the bits that may be set."""
        return _union(self.values)

    @property
    def masks(self) -> dict[str, int]:
        """The bits of every keyword that may be written."""
        masks = dict(zip(self.keywords, self.values, strict=True))
        unions = {name: _union(masks[k] for k in members) for name, members in self.groups.items()}
        return {self.none: 0, **masks, **unions}


def _union(masks: Iterable[int]) -> int:
    union = 0
    for mask in masks:
        union |= mask
    return union


class Implements(Constraint):
    """`irdlvm.implements`. The interface is named in full: "dialect.name"."""

    def __init__(self, interface: str) -> None:
        self.interface = interface


def reachable(roots: Iterable[Constraint]) -> list[Constraint]:
    """The constraints that `roots` reach, each once, inputs before their users."""
    return list(post_order(roots, _INPUTS))


def operands_of(constraint: Constraint) -> tuple[Constraint, ...]:
    """Every value that a constraint names, whether it reaches or only reads it."""
    return (constraint.other,) if isinstance(constraint, Compare) else constraint.inputs


def in_definition_order(
    roots: Iterable[Constraint],
    operands_of: Callable[[Constraint], tuple[Constraint, ...]] = operands_of,
) -> list[Constraint]:
    """The roots and all that they name, each once and after its operands."""
    return list(post_order(roots, operands_of))


def is_list(constraint: Constraint) -> bool:
    """Whether a group meets the constraint as one list, instead of element by element."""
    seen = {constraint}
    pending = [constraint]
    while pending:
        current = pending.pop()
        if isinstance(current, (Each, Sequence)):
            return True
        if isinstance(current, (AllOf, AnyOf)):
            for part in current.inputs:
                if part.inputs and part not in seen:
                    seen.add(part)
                    pending.append(part)
    return False
