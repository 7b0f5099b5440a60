"""Only the logic and the equalities of a formula. All else is an unknown function.

It suffices where two sides test the same conditions in another order, as a lowering of masks and
bounds to branches does, and then costs next to nothing.
"""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.prove.smt.exact import Encoding
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term
from irdlvm.terms.primitives import BOOL

_LOGIC = (Kind.NOT, Kind.AND, Kind.OR, Kind.ITE, Kind.EQ)


def _sort(term: Term) -> str:
    return "Bool" if term.sort == BOOL else "Int"


class SkeletonEncoding(Encoding):
    has_models = False

    def prepare(self, formula: Term) -> Term:
        return formula

    def encode(self, term: Term, operands: Sequence[str]) -> str:
        if term.kind in _LOGIC or (term.sort == BOOL and not operands):
            return super().encode(term, operands)
        if term.value is not None:
            return str(term.value)
        if not operands:
            text = self.declare("Int", term.name)
        else:
            sorts = " ".join(str(own.sort) for own in (term, *term.operands))
            typed = list(zip(operands, map(_sort, term.operands), strict=True))
            label = f"{term.function or term.kind} {term.mode} {sorts}"
            text = self.bind(self.call(label, _sort(term), typed))
        if term.sort.width == 1:
            self.facts.append(f"(or (= {text} 0) (= {text} 1))")
        return text
