"""Affine expressions, maps and integer sets. The core simplifies them as they are built."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Self, cast

from irdlvm.interp import MAX_AFFINE_IDENTIFIERS
from irdlvm.ir.attributes import Attribute, as_integer, builtin_session
from irdlvm.ir.builtin_attributes import ArrayAttr, IntegerAttr
from irdlvm.ir.builtin_types import I1

_OPERATORS = ("add", "mul", "mod", "floordiv", "ceildiv")


def _number(attribute: Attribute) -> int:
    return cast("IntegerAttr", attribute).value


def _count(number: int, limit: int) -> IntegerAttr:
    if not 0 <= as_integer(number) <= limit:
        raise ValueError(f"expected a number from 0 to {limit}, but got {number}")
    return IntegerAttr.get(number)


def _expression(argument: AffineExpr | int) -> AffineExpr:
    return argument if isinstance(argument, AffineExpr) else AffineConstant.get(argument)


class AffineExpr(Attribute):
    """A part of a map or a set. `//` is floordiv, and `a - b` is `a + b * -1`."""

    __slots__ = ()

    def _combine(self, operator: str, other: AffineExpr | int) -> AffineExpr:
        kind = f"#builtin.affine_{operator}"
        return cast("AffineExpr", builtin_session().combine_affine(kind, self, _expression(other)))

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine("add", other)

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine("mul", other)

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine("mod", other)

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine("floordiv", other)

    def ceildiv(self, other: AffineExpr | int) -> AffineExpr:
        return self._combine("ceildiv", other)

    def __neg__(self) -> AffineExpr:
        return self * -1

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -_expression(other)

    def __rsub__(self, other: int) -> AffineExpr:
        return _expression(other) - self

    __radd__ = __add__
    __rmul__ = __mul__


class _Identifier(AffineExpr):
    __slots__ = ()

    @classmethod
    def get(cls, position: int) -> Self:
        return cls(cls.KINDS[0], (_count(position, MAX_AFFINE_IDENTIFIERS - 1),))

    @property
    def position(self) -> int:
        return _number(self.parameters[0])


class AffineDim(_Identifier):
    __slots__ = ()
    KINDS = ("#builtin.affine_dim",)


class AffineSymbol(_Identifier):
    __slots__ = ()
    KINDS = ("#builtin.affine_symbol",)


class AffineConstant(AffineExpr):
    __slots__ = ()
    KINDS = ("#builtin.affine_constant",)

    @classmethod
    def get(cls, value: int) -> AffineConstant:
        number = IntegerAttr.get(value)
        if number.value != value:
            raise ValueError(f"{value} does not fit in 64 bits")
        return cls(cls.KINDS[0], (number,))

    @property
    def value(self) -> int:
        return _number(self.parameters[0])


class AffineBinary(AffineExpr):
    __slots__ = ()
    KINDS = tuple(f"#builtin.affine_{operator}" for operator in _OPERATORS)

    @property
    def operator(self) -> str:
        """One of add, mul, mod, floordiv and ceildiv."""
        return self.kind.removeprefix("#builtin.affine_")

    @property
    def left(self) -> AffineExpr:
        return cast("AffineExpr", self.parameters[0])

    @property
    def right(self) -> AffineExpr:
        return cast("AffineExpr", self.parameters[1])


class _OverIdentifiers(Attribute):
    __slots__ = ()

    @classmethod
    def _checked(cls, dimensions: int, symbols: int, *lists: Iterable[Attribute]) -> Self:
        counts = (_count(x, MAX_AFFINE_IDENTIFIERS) for x in (dimensions, symbols))
        made = cls(cls.KINDS[0], (*counts, *map(ArrayAttr.get, lists)))
        session = builtin_session()
        if session.build_attribute(made, 0):
            raise ValueError(session.refusal())
        return made

    @property
    def dimension_count(self) -> int:
        return _number(self.parameters[0])

    @property
    def symbol_count(self) -> int:
        return _number(self.parameters[1])


class AffineMap(_OverIdentifiers):
    __slots__ = ()
    KINDS = ("#builtin.affine_map",)

    @classmethod
    def get(cls, dimensions: int, symbols: int, results: Iterable[AffineExpr | int]) -> AffineMap:
        return cls._checked(dimensions, symbols, map(_expression, results))

    @classmethod
    def identity(cls, rank: int) -> AffineMap:
        return cls.get(rank, 0, map(AffineDim.get, range(rank)))

    @property
    def results(self) -> tuple[AffineExpr, ...]:
        return cast("tuple[AffineExpr, ...]", self.parameters[2].parameters)


class IntegerSet(_OverIdentifiers):
    """The points at which each constraint is at least 0, or is 0 if it is an equality."""

    __slots__ = ()
    KINDS = ("#builtin.integer_set",)

    @classmethod
    def get(
        cls,
        dimensions: int,
        symbols: int,
        constraints: Iterable[AffineExpr | int],
        equalities: Iterable[bool],
    ) -> IntegerSet:
        expressions = [_expression(constraint) for constraint in constraints]
        flags = [IntegerAttr.get(bool(flag), I1) for flag in equalities]
        if len(flags) != len(expressions):
            raise ValueError(f"expected {len(expressions)} equality flags, but got {len(flags)}")
        if not expressions:
            return cls.get(dimensions, symbols, [0], [True])
        return cls._checked(dimensions, symbols, expressions, flags)

    @property
    def constraints(self) -> tuple[AffineExpr, ...]:
        return cast("tuple[AffineExpr, ...]", self.parameters[2].parameters)

    @property
    def equalities(self) -> tuple[bool, ...]:
        return tuple(bool(_number(flag)) for flag in self.parameters[3].parameters)
