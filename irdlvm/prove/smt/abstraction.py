"""The operations that are costly to bit-blast, and true facts that stand in for them.

A formula that is unsatisfiable for any functions with these properties is so for the real ones.
"""

from __future__ import annotations

from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import (
    Term,
    all_of,
    any_of,
    equal,
    holds,
    in_order,
    is_infinite,
    is_nan,
    is_zero,
    negative,
    number,
    same,
    same_sort,
    with_sign,
)

_FLOAT = (Kind.FADD, Kind.FMUL, Kind.FDIV, Kind.FSQRT, Kind.FMA, Kind.FMOD)
_DIVISIONS = (Kind.UDIV, Kind.SDIV, Kind.UREM, Kind.SREM)


def is_hard(term: Term) -> bool:
    if term.kind is Kind.MUL:
        return all(operand.value is None for operand in term.operands)
    return term.kind in _FLOAT or (term.kind in _DIVISIONS and term.operands[1].value is None)


def lemmas(term: Term) -> list[Term]:
    """Facts about one hard term."""
    kind, a, b = term.kind, term.operands[0], term.operands[-1]
    if kind is Kind.MUL:
        by_one = (~equal(x, 1) | equal(term, y) for x, y in ((a, b), (b, a)))
        return [equal(term, b * a), ~(equal(a, 0) | equal(b, 0)) | equal(term, 0), *by_one]
    if kind in (Kind.UREM, Kind.SREM):
        product = same_sort(Kind.UDIV if kind is Kind.UREM else Kind.SDIV, a, b) * b
        facts = [equal(term, a - product), *lemmas(product)]
        return facts + ([equal(b, 0) | holds(Kind.ULT, term, b)] if kind is Kind.UREM else [])
    if kind in (Kind.UDIV, Kind.SDIV):
        facts = [~equal(b, 1) | equal(term, a), ~equal(a, 0) | equal(b, 0) | equal(term, 0)]
        if kind is Kind.UDIV:
            facts += [
                equal(b, 0) | ~holds(Kind.ULT, a, term),
                ~holds(Kind.ULT, a, b) | equal(term, 0),
            ]
        return facts
    facts = [~any_of(map(is_nan, term.operands)) | is_nan(term)]
    if kind is Kind.FADD:
        for zero, other in ((a, b), (b, a)):
            facts.append(~holds(Kind.IS_ZERO, zero) | is_nan(other) | holds(Kind.FEQ, term, other))
        mirrored = -a + -b
        facts += [same(term, b + a), same(mirrored, -b + -a)]
        facts.append(holds(Kind.FEQ, term, -mirrored) | (is_nan(term) & is_nan(mirrored)))
    if kind in (Kind.FMUL, Kind.FDIV):
        facts += _at_the_ends(term, a, b)
        size = same_sort(kind, abs(a), abs(b))
        facts.append(same(term, with_sign(size, negative(a) ^ negative(b))))
        facts += [same(size, abs(b) * abs(a))] if kind is Kind.FMUL else []
    return facts


def _at_the_ends(term: Term, a: Term, b: Term) -> list[Term]:
    """A product or a quotient of zeros and infinities, or by one."""
    shrinks, grows = (is_zero, is_infinite) if term.kind is Kind.FMUL else (is_infinite, is_zero)
    is_small, is_large = is_zero(a) | shrinks(b), is_infinite(a) | grows(b)
    is_invalid = is_nan(a) | is_nan(b) | (is_small & is_large)
    one = number(term.sort, 1)
    return [
        ~same(abs(b), one) | same(abs(term), abs(a)),
        equal(is_nan(term), is_invalid),
        is_invalid | ~is_small | is_zero(term),
        is_invalid | ~is_large | is_infinite(term),
    ]


def with_lemmas(formula: Term) -> Term:
    hard = filter(is_hard, in_order([formula]))
    return formula & all_of(fact for term in hard for fact in lemmas(term))
