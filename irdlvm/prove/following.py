"""The source's best choices of NaNs and zeros: those that make its results the target's."""

from __future__ import annotations

from collections.abc import Container, Iterable

from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term, from_bits, same, to_bits


def follow(results: Iterable[tuple[Term, Term]], choices: Container[Term]) -> dict[Term, Term]:
    """A term for each of the choices that reaches a result, from pairs of source and target."""
    strategy: dict[Term, Term] = {}
    seen: set[Term] = set()
    pending = list(results)[::-1]
    while pending:
        term, wanted = pending.pop()
        if term in seen or not term.operands:
            continue
        seen.add(term)
        first = term.operands[0]
        match term.kind:
            case Kind.ENCODED:
                strategy.setdefault(term.operands[1], wanted)
                pending.append((first, wanted))
            case Kind.ITE:
                if first in choices and term.operands[1].value is not None:
                    strategy.setdefault(first, same(wanted, term.operands[1]))
                pending += [(arm, wanted) for arm in term.operands[1:]]
            case Kind.FNEG:
                pending.append((first, -wanted))
            case Kind.FABS:
                pending.append((first, wanted))
            case Kind.TO_BITS:
                pending.append((first, from_bits(first.sort, wanted)))
            case Kind.FROM_BITS:
                pending.append((first, to_bits(wanted)))
    return {choice: made for choice, made in strategy.items() if choice in choices}
