"""Terms: the language in which every operation's meaning is written, once.

Building a term from constants computes it. So a function's terms over constant arguments are its
execution, and over variables they are its formula. Equal terms are the same object.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import reduce
from itertools import count

from irdlvm.interp import WeakTable
from irdlvm.ir.walks import post_order
from irdlvm.terms.floats import Number
from irdlvm.terms.kinds import COMPUTE_FLOATS, KEEP_BITS, SEE_BITS, Function, Kind, Rounding
from irdlvm.terms.primitives import BOOL, Sort, is_exact, primitive

Polynomial = dict[tuple["Term", ...], int]
_serials = count()


class Term:
    __slots__ = (
        "__weakref__", "_number", "function", "kind", "literal", "mode", "name", "operands",
        "polynomial", "serial", "sort", "value",
    )  # fmt: skip

    def __init__(
        self,
        kind: Kind,
        sort: Sort,
        operands: tuple[Term, ...] = (),
        value: int | None = None,
        name: str = "",
        mode: Rounding = Rounding.RNE,
        function: Function | None = None,
        literal: int = 0,
    ) -> None:
        self.kind = kind
        self.sort = sort
        self.operands = operands
        self.value = value  # Of a constant, and only of one.
        self.name = name  # Of a variable, or of the array that is read.
        self.serial = next(_serials)  # It orders the terms that are alive together.
        self.polynomial: Polynomial | tuple[()] | None = None  # Kept here by `indices`.
        self.mode = mode  # Of FROUND and FCONVERT.
        self.function = function  # Of APPLY, and only of it.
        self.literal = literal  # Of LITERAL.
        self._number: Term | None = None
        if kind is Kind.ENCODED:
            self._number = operands[0]
        elif kind in KEEP_BITS and any(operand._number is not None for operand in operands):
            self._number = make(kind, sort, *(operand.number for operand in operands))

    @property
    def number(self) -> Term:
        """A term for the same number, without the choices of how to encode it."""
        return self if self._number is None else self._number

    def like(self, value: int) -> Term:
        """The constant of this term's sort with those bits."""
        return constant(self.sort, value)

    def _binary(self, kind: Kind, other: Term | int) -> Term:
        return make(kind, self.sort, self, self.like(other) if isinstance(other, int) else other)

    def __add__(self, other: Term | int) -> Term:
        return self._binary(Kind.FADD if self.sort.is_float else Kind.ADD, other)

    def __sub__(self, other: Term | int) -> Term:
        if isinstance(other, Term) and self.sort.is_float:
            return self + -other
        return self._binary(Kind.SUB, other)

    def __mul__(self, other: Term | int) -> Term:
        return self._binary(Kind.FMUL if self.sort.is_float else Kind.MUL, other)

    def __truediv__(self, other: Term) -> Term:
        return self._binary(Kind.FDIV, other)

    def __neg__(self) -> Term:
        return same_sort(Kind.FNEG, self) if self.sort.is_float else self.like(0) - self

    def __abs__(self) -> Term:
        return (
            same_sort(Kind.FABS, self) if self.sort.is_float else ite(negative(self), -self, self)
        )

    def __and__(self, other: Term | int) -> Term:
        return self._binary(Kind.BITAND if self.sort.width else Kind.AND, other)

    def __or__(self, other: Term | int) -> Term:
        return self._binary(Kind.BITOR if self.sort.width else Kind.OR, other)

    def __xor__(self, other: Term | int) -> Term:
        if isinstance(other, Term) and not self.sort.width:
            return ~equal(self, other)
        return self._binary(Kind.BITXOR, other)

    def __invert__(self) -> Term:
        return self ^ -1 if self.sort.width else make(Kind.NOT, BOOL, self)

    def __lshift__(self, other: Term | int) -> Term:
        return self._binary(Kind.SHL, other)

    def __rshift__(self, other: Term | int) -> Term:
        """The logical shift."""
        return self._binary(Kind.LSHR, other)

    def __bool__(self) -> bool:
        raise TypeError("a term has no truth value; compare it with TRUE or FALSE")

    def __repr__(self) -> str:
        label = self.function or self.name if self.value is None else hex(self.value)
        return f"<{self.kind} {label} of {len(self.operands)}>"


_live: WeakTable[tuple[object, ...], Term] = WeakTable()
_may_round = ContextVar("may_round", default=True)


def _intern(
    kind: Kind,
    sort: Sort,
    operands: tuple[Term, ...] = (),
    value: int | None = None,
    name: str = "",
    mode: Rounding = Rounding.RNE,
    function: Function | None = None,
    literal: int = 0,
) -> Term:
    # The key must not hold the operands, or a chain would be freed by recursive callbacks.
    key = (kind, sort, value, name, mode, function, literal, *map(id, operands))
    term = _live.get(key)
    if term is None:
        term = _live.setdefault(
            key, Term(kind, sort, operands, value, name, mode, function, literal)
        )
    return term


def constant(sort: Sort, value: int) -> Term:
    if sort.is_generic:
        return _intern(Kind.LITERAL, sort, literal=value)
    return _intern(Kind.CONSTANT, sort, (), value & sort.mask)


def width_of(sort: Sort) -> Term:
    return _intern(Kind.WIDTH, sort) if sort.is_generic else constant(sort, sort.width)


def sign_bit(sort: Sort) -> Term:
    """The least signed integer."""
    if sort.is_generic:
        return _intern(Kind.SIGN_BIT, sort)
    return constant(sort, 1 << (sort.width - 1))


def number(sort: Sort, value: Number) -> Term:
    """The float nearest to `value`."""
    return constant(sort, sort.format.encode(value))


def variable(sort: Sort, name: str) -> Term:
    return _intern(Kind.VARIABLE, sort, name=name)


def read(array: str, sort: Sort, index: Sequence[Term]) -> Term:
    """A cell of an unknown array. The name is a plain word, and the index has no floats."""
    return _intern(Kind.READ, sort, tuple(index), name=array) if index else variable(sort, array)


def call(function: Function, sort: Sort, operands: Sequence[Term]) -> Term:
    return _intern(Kind.APPLY, sort, as_seen_by(Kind.APPLY, operands), function=function)


FALSE = constant(BOOL, 0)
TRUE = constant(BOOL, 1)


def as_seen_by(kind: Kind, operands: Sequence[Term]) -> tuple[Term, ...]:
    """The operands without what the kind ignores. So a chain of arithmetic holds no choices."""
    if kind in SEE_BITS:
        return tuple(operands)
    if kind is Kind.ENCODED:
        return operands[0].number, operands[1]
    return tuple([operand.number for operand in operands])


def make(kind: Kind, sort: Sort, *operands: Term, mode: Rounding = Rounding.RNE) -> Term:
    if operands[0].sort.float_format:
        operands = as_seen_by(kind, operands)
    shortcut = _SHORTCUTS.get(kind)
    simpler = shortcut(*operands) if shortcut else None
    if simpler is not None:
        return simpler
    values = [operand.value for operand in operands if operand.value is not None]
    if len(values) == len(operands) and not sort.is_generic:
        result = primitive(kind, sort, operands[0].sort, mode)(*values)
        if _may_round.get() or is_exact(kind, operands[0].sort, values, sort, result):
            return constant(sort, result)
    return _intern(kind, sort, operands, mode=mode)


@contextmanager
def without_rounding() -> Iterator[None]:
    """Here a float operation on constants stays a term, unless its result is exact."""
    token = _may_round.set(False)
    try:
        yield
    finally:
        _may_round.reset(token)


def _opposite(a: Term, b: Term) -> bool:
    return (a.kind is Kind.NOT and a.operands[0] is b) or (
        b.kind is Kind.NOT and b.operands[0] is a
    )


def _connect(a: Term, b: Term, neutral: Term, absorbing: Term) -> Term | None:
    if a is neutral or a is b:
        return b
    if b is neutral:
        return a
    return absorbing if a is absorbing or b is absorbing or _opposite(a, b) else None


def _either(a: Term, b: Term) -> Term | None:
    # Two arms of a branch that meet again run under the condition that held before it.
    if a.kind is b.kind is Kind.AND:
        (before, taken), (also_before, not_taken) = a.operands, b.operands
        if before is also_before and _opposite(taken, not_taken):
            return before
    return _connect(a, b, FALSE, TRUE)


def _select(condition: Term, a: Term, b: Term) -> Term | None:
    if condition is TRUE or a is b:
        return a
    if condition is FALSE:
        return b
    if a.sort == BOOL and a.value is not None and b.value is not None:
        return condition if a.value else ~condition
    return None


def _equal(a: Term, b: Term) -> Term | None:
    if a is b:
        return TRUE
    if a.kind is Kind.ITE and b.value is not None:
        condition, yes, no = a.operands
        if yes.value is not None and no.value is not None:
            return ite(condition, equal(yes, b), equal(no, b))
    for encoded, other in ((a, b), (b, a)):
        if encoded.kind is Kind.ENCODED and encoded.operands[1] is other:
            return same(encoded, other)
    return None


def _encoded(a: Term, wanted: Term) -> Term | None:
    if wanted.number is a:
        return wanted
    form = a.sort.format
    if not (form.has_many_nans if a.value is None else form.has_other_encodings(a.value)):
        return a
    return a if wanted.value == form.nan and a.kind in COMPUTE_FLOATS else None


def _negated(a: Term) -> Term | None:
    return a.operands[0] if a.kind is Kind.FNEG else None


def _magnitude(a: Term) -> Term | None:
    return abs(a.operands[0]) if a.kind in (Kind.FNEG, Kind.FABS) else None


_SHORTCUTS: dict[Kind, Callable[..., Term | None]] = {
    Kind.NOT: lambda a: a.operands[0] if a.kind is Kind.NOT else None,
    Kind.AND: lambda a, b: _connect(a, b, TRUE, FALSE),
    Kind.OR: _either,
    Kind.ITE: _select,
    Kind.EQ: _equal,
    Kind.SAME: lambda a, b: TRUE if a is b else None,
    Kind.ENCODED: _encoded,
    Kind.FNEG: _negated,
    Kind.FABS: _magnitude,
    Kind.TO_BITS: lambda a: a.operands[0] if a.kind is Kind.FROM_BITS else None,
}


def same_sort(kind: Kind, *operands: Term, mode: Rounding = Rounding.RNE) -> Term:
    return make(kind, operands[0].sort, *operands, mode=mode)


def holds(kind: Kind, *operands: Term) -> Term:
    return make(kind, BOOL, *operands)


def ite(condition: Term, a: Term, b: Term) -> Term:
    return make(Kind.ITE, a.sort, condition, a, b)


def equal(a: Term, b: Term | int) -> Term:
    """Bit for bit."""
    return holds(Kind.EQ, a, a.like(b) if isinstance(b, int) else b)


def same(a: Term, b: Term) -> Term:
    """Equal, but for the encoding of a float. The two zeros differ, and all NaNs are one."""
    return holds(Kind.SAME if a.sort.is_float else Kind.EQ, a, b)


def canonical(a: Term) -> Term:
    """The same float with the usual encoding, as arithmetic gives it."""
    return same_sort(Kind.ENCODED, a, a.like(a.sort.format.nan))


def to_bits(a: Term) -> Term:
    return make(Kind.TO_BITS, Sort(a.sort.width), a) if a.sort.is_float else a


def from_bits(sort: Sort, bits: Term) -> Term:
    if bits.kind is Kind.TO_BITS and bits.operands[0].sort == sort:
        return bits.operands[0]
    return make(Kind.FROM_BITS, sort, bits) if sort.is_float else bits


def convert(a: Term, sort: Sort, mode: Rounding = Rounding.RNE) -> Term:
    return a if a.sort == sort else make(Kind.FCONVERT, sort, a, mode=mode)


def negative(a: Term) -> Term:
    return holds(Kind.IS_NEGATIVE, a) if a.sort.is_float else holds(Kind.SLT, a, a.like(0))


def is_nan(a: Term) -> Term:
    return holds(Kind.IS_NAN, a)


def is_infinite(a: Term) -> Term:
    return holds(Kind.IS_INFINITE, a)


def is_zero(a: Term) -> Term:
    return holds(Kind.IS_ZERO, a)


def with_sign(a: Term, is_negative: Term) -> Term:
    return ite(is_negative, -abs(a), abs(a))


def resize(a: Term, width: int, signed: bool = False) -> Term:
    if width == a.sort.width:
        return a
    return make(
        Kind.TRUNC if width < a.sort.width else Kind.SEXT if signed else Kind.ZEXT, Sort(width), a
    )


def to_bit(condition: Term) -> Term:
    return ite(condition, constant(Sort(1), 1), constant(Sort(1), 0))


def any_of(conditions: Iterable[Term]) -> Term:
    return reduce(Term.__or__, conditions, FALSE)


def all_of(conditions: Iterable[Term]) -> Term:
    return reduce(Term.__and__, conditions, TRUE)


def in_order(roots: Iterable[Term], known: Container[Term] = ()) -> list[Term]:
    """The terms that `roots` reach without passing through `known`, operands first."""

    def unknown(terms: Iterable[Term]) -> list[Term]:
        return [term for term in terms if term not in known]

    return list(post_order(unknown(roots), lambda term: term.operands and unknown(term.operands)))


def variables_of(roots: Iterable[Term]) -> list[Term]:
    return [term for term in in_order(roots) if term.kind is Kind.VARIABLE]


def rebuild(term: Term, operands: Sequence[Term]) -> Term:
    if term.function:
        return call(term.function, term.sort, operands)
    if term.kind is Kind.READ:
        return read(term.name, term.sort, operands)
    return make(term.kind, term.sort, *operands, mode=term.mode) if operands else term


class Rewriter:
    """Rebuilds terms from the leaves up, and remembers. `done` starts as a substitution."""

    def __init__(
        self,
        substitution: Mapping[Term, Term] | None = None,
        build: Callable[[Term, Sequence[Term]], Term] = rebuild,
    ) -> None:
        self.done = dict(substitution or {})
        self._build = build

    def __call__(self, root: Term) -> Term:
        done = self.done
        for term in in_order([root], done):
            done[term] = self._build(term, [done[operand] for operand in term.operands])
        return done[root]
