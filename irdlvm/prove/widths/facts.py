"""Uses what a formula says outright of a term: its value, or that it is a power of two."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

from irdlvm.prove.widths.unknown import signed_number
from irdlvm.terms.kinds import Function, Kind
from irdlvm.terms.language import (
    FALSE,
    TRUE,
    Rewriter,
    Term,
    call,
    equal,
    holds,
    in_order,
    ite,
    rebuild,
    resize,
    variable,
    variables_of,
    width_of,
)

_ONES, _TRAILING, _LEADING = (Function(f"math.{name}") for name in ("ctpop", "cttz", "ctlz"))


def substituted(formula: Term) -> Term:
    """A formula that can hold if this one can."""
    while (simpler := next(_substitutions(formula), None)) is not None:
        formula = simpler
    return formula


def _facts(formula: Term) -> dict[tuple[Term, bool], None]:
    """The terms that are true, or false, wherever the formula holds."""
    facts = {(formula, True): None}
    pending = list(facts)
    for term, is_true in pending:
        if term.kind in (Kind.NOT, Kind.AND if is_true else Kind.OR):
            inner = [(operand, is_true != (term.kind is Kind.NOT)) for operand in term.operands]
            pending += [fact for fact in inner if fact not in facts]
            facts |= dict.fromkeys(inner)
    return facts


def _substitutions(formula: Term) -> Iterator[Term]:
    facts = _facts(formula)
    # What is said of a value goes before what is said of its low bits, which it may explain.
    for term, is_true in sorted(facts, key=lambda fact: len(in_order([fact[0]]))):
        if term.kind is Kind.VARIABLE:
            yield Rewriter({term: TRUE if is_true else FALSE})(formula)
        if term.kind is not Kind.EQ or not is_true or term.operands[0].sort.is_float:
            continue
        for left, right in (term.operands, term.operands[::-1]):
            if left.kind is Kind.VARIABLE and left not in in_order([right]):
                yield Rewriter({left: right})(formula)
            if left.function == _ONES and signed_number(right) == 1:
                yield _as_power(formula, term, left.operands[0])
            if left.kind is Kind.BITAND and signed_number(right) == 0:
                for a, b in (left.operands, left.operands[::-1]):
                    nonzero = ((equal(a, 0), False), (equal(a.like(0), a), False))
                    if b in (a - 1, a + -1, a.like(-1) + a) and not facts.keys().isdisjoint(
                        nonzero
                    ):
                        yield _as_power(formula, term, a)


def _as_power(formula: Term, fact: Term, power: Term) -> Term:
    """The formula with 1 << k in the place of a term that has one bit set."""
    sort, width = power.sort, width_of(power.sort)
    names = {term.name for term in variables_of([formula])}
    place = variable(sort, next(name for n in count() if (name := f"log{n}") not in names))
    bit = power.like(1) << place
    known = {
        call(_ONES, sort, [bit]): bit.like(1),
        call(_TRAILING, sort, [bit]): place,
        call(_LEADING, sort, [bit]): width - 1 - place,
    }

    def build(old: Term, operands: Sequence[Term]) -> Term:
        term = rebuild(old, operands)
        if term.kind is Kind.UDIV and operands[1] is bit:
            return operands[0] >> place
        if term.kind is Kind.UDIV and operands[1].kind is Kind.TRUNC:
            dividend, divisor = operands
            if divisor.operands[0] is bit:  # As of an attribute, where `index` has 32 bits.
                shifted = dividend >> resize(place, term.sort.width)
                return ite(equal(divisor, 0), dividend.like(-1), shifted)
        if term.kind is Kind.UREM and operands[1] is bit:
            return operands[0] & bit - 1
        return known.get(term, term)

    rest = Rewriter({power: bit, fact: TRUE}, build)(formula)
    for low in (t for t in in_order([rest]) if t.kind is Kind.TRUNC and t.operands[0] is bit):
        rest &= equal(low, 0) ^ holds(Kind.ULT, place, resize(width_of(low.sort), sort.width))
    return holds(Kind.ULT, place, width) & ~equal(bit, 0) & rest
