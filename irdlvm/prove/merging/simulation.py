"""The values of terms on a few samples. They suggest what to prove, and never prove it."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from irdlvm.prove.samples import random_value, scalar_function, special_values
from irdlvm.terms.language import Term, in_order
from irdlvm.terms.primitives import BOOL, Sort

SAMPLES = 24
_COLUMNS = 101  # Of each sort. Further inputs use them again.

Column = tuple[int, ...]  # A value for each sample.


@lru_cache(maxsize=4096)
def _input_column(sort: Sort, number: int, seed: int) -> Column:
    random = Random(number + seed * _COLUMNS)
    if sort == BOOL:  # Most stand for poison, which would hide everything else.
        return tuple(int(i % 3 == 2 and random.random() < 0.4) for i in range(SAMPLES))

    def sample(i: int) -> int:
        if i % 3 == 0 and not sort.is_float:  # Nothing overflows where all inputs are small.
            return random.randrange(1, 2 + i) & sort.mask
        is_special = random.random() < 0.3
        return random.choice(special_values(sort)) if is_special else random_value(sort, random)

    return tuple(map(sample, range(SAMPLES)))


class Simulation:
    """Variables take sample values, and so do the terms in `inputs`."""

    def __init__(self, inputs: Iterable[Term] = (), seed: int = 0) -> None:
        self._seed = seed
        self.columns = {t: _input_column(t.sort, i % _COLUMNS, seed) for i, t in enumerate(inputs)}
        self._inputs = len(self.columns)

    def __call__(self, root: Term) -> Column:
        columns = self.columns
        if root not in columns:
            for term in in_order([root], columns):
                columns[term] = self._compute(term)
        return columns[root]

    def _compute(self, term: Term) -> Column:
        if term.value is not None:
            return (term.value,) * SAMPLES
        if not term.operands:
            self._inputs += 1
            return _input_column(term.sort, (self._inputs - 1) % _COLUMNS, self._seed)
        operands = [self.columns[operand] for operand in term.operands]
        if term.function:  # Any function will do, and the real one may be slow.
            own = _input_column(term.sort, len(term.function.operation), self._seed)
            return tuple(own[hash(row) % SAMPLES] for row in zip(*operands, strict=True))
        return tuple(map(scalar_function(term), *operands))

    def numbers(self, root: Term) -> Column:
        """The values, with all NaNs alike."""
        if not root.sort.is_float:
            return self(root)
        is_nan = root.sort.format.is_nan
        return tuple(-1 if is_nan(bits) else bits for bits in self(root))
