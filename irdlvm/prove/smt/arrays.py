"""Reads of unknown arrays as variables, so that no encoding needs a theory of arrays.

Each read is a new variable, unless its index equals that of an earlier read (Ackermann, 1954).
"""

from __future__ import annotations

import math
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from irdlvm.prove.samples import Evaluator
from irdlvm.terms.cells import cell
from irdlvm.terms.indices import same_index
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, Rewriter, Term, all_of, in_order, ite, rebuild, variable

MAX_COMPARISONS = 200_000


class TooManyReads(Exception):
    """For the limit on comparisons, or for the time that is left."""


class _Read(NamedTuple):
    term: Term
    indices: Sequence[Term]  # With the reads in it replaced.
    variable: Term


class Reads:
    def __init__(self) -> None:
        self.reads: list[_Read] = []
        self._fixed: defaultdict[object, list[_Read]] = defaultdict(list)  # At constant indices.
        self._moving: defaultdict[object, list[_Read]] = defaultdict(list)
        self._comparisons = 0
        self._deadline = math.inf

    @property
    def variables(self) -> list[Term]:
        return [read.variable for read in self.reads]

    def without(self, formula: Term, deadline: float = math.inf) -> Term:
        self._deadline = deadline
        reads = [term for term in in_order([formula]) if term.kind is Kind.READ]
        if not reads:
            return formula
        rewrite = Rewriter(build=self._build)
        for term in reads:  # These go first, since they need no comparing with each other.
            if all(operand.value is not None for operand in term.operands):
                rewrite(term)
        return rewrite(formula)

    def _build(self, term: Term, operands: Sequence[Term]) -> Term:
        if term.kind is not Kind.READ:
            return rebuild(term, operands)
        array = (term.name, term.sort, *(operand.sort for operand in operands))
        read = _Read(term, operands, variable(term.sort, f"cell{len(self.reads)}"))
        is_fixed = all(operand.value is not None for operand in term.operands)
        earlier = [] if is_fixed else [*self._fixed[array], *self._moving[array]]
        self._comparisons += len(earlier)
        if self._comparisons > MAX_COMPARISONS or time.monotonic() > self._deadline:
            raise TooManyReads
        value = read.variable
        for other in reversed(earlier):
            is_same = all_of(map(same_index, operands, other.indices))
            value = value if is_same is FALSE else ite(is_same, other.variable, value)
        self.reads.append(read)
        (self._fixed if is_fixed else self._moving)[array].append(read)
        return value

    def cells(self, model: Mapping[Term, int]) -> dict[Term, int]:
        """The model, with cells in the place of the variables that stood for them."""
        values = dict(model)
        numbers = iter(Evaluator([i for read in self.reads for i in read.indices])(model))
        for read in self.reads:
            place = cell(read.term, [next(numbers) for _ in read.indices])
            values.setdefault(place, values.pop(read.variable, 0))
        return values
