"""What the meaning of an operation is given, and the table of those meanings."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple, Protocol, TypeVar

from irdlvm.ir import Attribute, IntegerAttr, StringAttr
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms.kinds import Function
from irdlvm.terms.language import FALSE, Term, any_of
from irdlvm.terms.primitives import Sort

_Entry = TypeVar("_Entry")


class Purpose(StrEnum):
    """What a choice decides."""

    FAST_MATH = "fast-math"  # Whether to use the freedom that a flag such as `reassoc` gives.
    ZERO_SIGN = "sign of zero"
    ZERO_TIE = "tie of zeros"
    NAN = "bits of NaN"
    FOLDING = "folding of a math function"  # Whether it is correctly rounded.
    FROZEN = "value for poison"
    FUSION = "fusing of a product and a sum"


class World(Protocol):
    """The effects that an operation may have, and what it may ask."""

    def undefined_if(self, condition: Term, reason: str) -> None: ...

    def choose(self, purpose: Purpose, default: Term, about: Sequence[Term]) -> Term:
        """Any value of the sort of `default`. A run takes the default."""

    def apply(self, function: Function, sort: Sort, operands: Sequence[Term]) -> Term:
        """The value of an uninterpreted function."""

    def literal(self, attribute: Attribute, type_: Attribute) -> Datum: ...

    def check_time(self) -> None: ...


class Site:
    """One execution of an operation."""

    def __init__(
        self,
        world: World,
        name: str,
        attributes: Mapping[str, Attribute],
        result_types: Sequence[Attribute],
        result_sorts: Sequence[Sequence[Sort]],
    ) -> None:
        self.world = world
        self.name = name
        self.attributes = attributes
        self.result_types = result_types
        self.result_sorts = result_sorts
        self.operands: Sequence[Scalar] = ()  # Of the element in hand.
        self._poison = FALSE

    @property
    def sort(self) -> Sort:
        """Of an element of the first result."""
        return self.result_sorts[0][0]

    def number(self, name: str, limit: int) -> int:
        """The number that an enum or a set of flags holds. Absent means 0."""
        found = attribute = self.attributes.get(name)
        if found is None:
            return 0
        if not isinstance(found, IntegerAttr) and len(found.parameters) == 1:
            found = found.parameters[0]
        if not isinstance(found, IntegerAttr) or not 0 <= found.value < limit:
            raise Undecided.because(f"'{name} = {attribute}' of '{self.name}' has no semantics")
        return found.value

    def keyword(self, name: str, keywords: Sequence[str]) -> int:
        """The place among `keywords` of the one that an enum attribute holds."""
        held = self.attributes[name].parameters[:1]
        if held and isinstance(held[0], StringAttr) and held[0].value in keywords:
            return keywords.index(held[0].value)
        return self.number(name, len(keywords))

    def poison_if(self, condition: Term) -> None:
        self._poison |= condition

    def lift(self, function: ScalarMeaning, *operands: Scalar) -> Datum:
        """Apply a function of plain values. Poison in any operand spoils every result."""
        self.world.check_time()  # One operation on a vector of wide integers can take seconds.
        self.operands = operands
        self._poison = any_of(operand.poison for operand in operands)
        results = function(self, *(operand.value for operand in operands))
        values = results if isinstance(results, tuple) else (results,)
        return tuple(Scalar(value, self._poison) for value in values)


ScalarMeaning = Callable[..., Term | tuple[Term, ...]]  # Of a site and a term for each operand.
Evaluate = Callable[..., Sequence[Datum]]  # Of a site and a datum for each operand.


class Meaning(NamedTuple):
    evaluate: Callable[..., Any]  # An `Evaluate`, unless the operation is one of control.
    attributes: frozenset[str]  # All that it takes into account.
    scalar: ScalarMeaning | None = None
    # Each element of a result depends only on that element of the operands, and on scalar ones.
    is_elementwise: bool = False
    is_parametric: bool = False  # It only moves values, whatever their type.
    is_control: bool = False  # The machine runs it, since it has regions, successors or a callee.
    is_general: bool = False  # It is run as one of control is, since it needs more than a site.


class _ByDialect(dict[str, _Entry]):
    """A table that imports `irdlvm.semantics.dialects.NAME` when it is first asked about NAME."""

    def __missing__(self, name: str) -> _Entry:
        if name in self:
            return self[name]
        raise KeyError(name)

    def __contains__(self, name: object) -> bool:
        if not super().__contains__(name):
            _import_dialect(str(name).lstrip("!").partition(".")[0])
        return super().__contains__(name)


@cache
def _dialects() -> frozenset[str]:
    package = import_module("irdlvm.semantics.dialects")
    return frozenset(module.name for module in iter_modules(package.__path__))


def _import_dialect(name: str) -> None:
    if name in _dialects():
        import_module(f"irdlvm.semantics.dialects.{name}")


MEANINGS: dict[str, Meaning] = _ByDialect()
# By the kind of a type, such as a struct: the types of its parts, or None if it has no meaning.
AGGREGATES: dict[str, Callable[[Attribute], Sequence[Attribute] | None]] = _ByDialect()


def whole(
    names: str, *attributes: str, is_elementwise: bool = False, is_parametric: bool = False
) -> Callable[[Evaluate], Evaluate]:
    """Define operations by a function that handles poison and elements itself."""

    def register(function: Evaluate) -> Evaluate:
        meaning = Meaning(function, frozenset(attributes), None, is_elementwise, is_parametric)
        MEANINGS.update(dict.fromkeys(names.split(), meaning))
        return function

    return register


def elementwise(names: str, *attributes: str) -> Callable[[ScalarMeaning], ScalarMeaning]:
    """Define operations by what they do to one element that is not poison."""

    def register(function: ScalarMeaning) -> ScalarMeaning:
        def evaluate(site: Site, *operands: Datum) -> list[Datum]:
            lanes = [site.lift(function, *lane) for lane in zip(*operands, strict=True)]
            return [tuple(lane[i] for lane in lanes) for i in range(len(site.result_sorts))]

        meaning = Meaning(evaluate, frozenset(attributes), function, is_elementwise=True)
        MEANINGS.update(dict.fromkeys(names.split(), meaning))
        return function

    return register
