"""Widths that are not known, and the constants of sorts that have one.

The meanings of operations run unchanged on such a sort. A `Width` answers only the questions that
have one answer for all its values, and raises otherwise. So the terms that come out are those of
every width, however the meaning was written.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import NamedTuple, NoReturn, cast

from irdlvm.semantics.errors import Undecided
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term
from irdlvm.terms.primitives import Sort


class WidthRange(NamedTuple):
    """An integer width that stands for all from `low` to `high`.

    The unknown widths of one problem all differ, and are in the order of their examples.
    """

    example: int
    low: int
    high: int | None = None


def _depends_on_width(*_: object) -> NoReturn:
    raise Undecided.because("a meaning depends on the exact width")


@dataclass(frozen=True, eq=False)
class Width:
    """`factor` times an unknown width, plus `offset`."""

    unknown: WidthRange
    factor: int = 1
    offset: int = 0

    @property
    def sort(self) -> Sort:
        return Sort(cast(int, self))

    def __add__(self, other: object) -> Width:
        if not isinstance(other, int):
            _depends_on_width()
        return replace(self, offset=self.offset + other)

    def __sub__(self, other: object) -> Width:
        return self + -other if isinstance(other, int) else _depends_on_width()

    def __mul__(self, other: object) -> Width:
        if not isinstance(other, int) or other < 1:
            _depends_on_width()
        return replace(self, factor=self.factor * other, offset=self.offset * other)

    def __lt__(self, other: Width | int) -> bool:
        return _either(least_gap(self, other) > 0, least_gap(other, self) >= 0)

    def __gt__(self, other: Width | int) -> bool:
        return _either(least_gap(other, self) > 0, least_gap(self, other) >= 0)

    def __le__(self, other: Width | int) -> bool:
        return not self > other

    def __ge__(self, other: Width | int) -> bool:
        return not self < other

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Width | int):
            return False
        up, down = least_gap(self, other), least_gap(other, self)
        return _either(up == down == 0, up > 0 or down > 0)

    def __hash__(self) -> int:
        return hash((self.unknown, self.factor, self.offset))

    def __bool__(self) -> bool:
        return self != 0

    __radd__, __rmul__ = __add__, __mul__
    __index__ = __neg__ = __rsub__ = __str__ = __floordiv__ = __mod__ = _depends_on_width
    __and__ = __lshift__ = __rshift__ = __rlshift__ = __rrshift__ = __rpow__ = _depends_on_width


def _either(always: bool, never: bool) -> bool:
    return always if always or never else _depends_on_width()


def least(width: Width | int) -> int:
    return width if isinstance(width, int) else width.factor * width.unknown.low + width.offset


def greatest(width: Width | int) -> float:
    if isinstance(width, int):
        return width
    return width.factor * (width.unknown.high or math.inf) + width.offset


def least_gap(below: Width | int, above: Width | int) -> float:
    """A lower bound of `above - below`."""
    gap = least(above) - greatest(below)
    if isinstance(below, int) or isinstance(above, int) or above.factor < below.factor:
        return gap
    if below.unknown != above.unknown and below.unknown.example >= above.unknown.example:
        return gap
    step = 0 if below.unknown == above.unknown else above.factor
    growth = (above.factor - below.factor) * below.unknown.low
    return max(gap, growth + step + above.offset - below.offset)


def signed_number(term: Term) -> int | None:
    """The number that an integer constant is congruent to at every width."""
    if term.kind is Kind.LITERAL:
        return term.literal
    is_integer = term.value is not None and term.sort.width and not term.sort.is_float
    return term.sort.signed(term.value) if is_integer and term.value is not None else None


def unsigned_number(term: Term) -> int | None:
    """The unsigned value of an integer constant, if that is the same at every width."""
    number = signed_number(term)
    if number is None or term.value is not None:
        return None if number is None else term.value
    return number if number >= 0 and number.bit_length() <= least(term.sort.width) else None
