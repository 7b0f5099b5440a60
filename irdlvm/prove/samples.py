"""Inputs worth trying, and a fast way to try them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import count
from random import Random

from irdlvm.semantics.effects import LAST_EFFECT
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.memory import COUNT
from irdlvm.terms import library
from irdlvm.terms.cells import SEED, cell_value
from irdlvm.terms.floats import Number
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term, in_order
from irdlvm.terms.language import variable as new_variable
from irdlvm.terms.primitives import BOOL, Compute, Sort, primitive


class Evaluator:
    """Computes terms many times. A variable without a value is zero."""

    def __init__(self, roots: Sequence[Term]) -> None:
        terms = in_order(roots)
        places = {term: i for i, term in enumerate(terms)}
        self._start = [term.value or 0 for term in terms]
        self._variables = [(places[term], term) for term in terms if term.kind is Kind.VARIABLE]
        self._code = [
            (places[term], self._function(term), [places[operand] for operand in term.operands])
            for term in terms
            if term.operands
        ]
        self._values: Mapping[Term, int] = {}
        self._roots = [places[root] for root in roots]

    def _function(self, term: Term) -> Compute:
        if term.kind is Kind.READ:
            return lambda *index: cell_value(self._values, term, index)
        return scalar_function(term)

    def __call__(self, values: Mapping[Term, int]) -> list[int]:
        self._values = values
        slots = self._start.copy()
        for place, variable in self._variables:
            slots[place] = values.get(variable, 0)
        for place, function, operands in self._code:
            if len(operands) == 2:
                slots[place] = function(slots[operands[0]], slots[operands[1]])
            else:
                slots[place] = function(*[slots[operand] for operand in operands])
        return [slots[root] for root in self._roots]


def scalar_function(term: Term) -> Compute:
    if term.kind is Kind.APPLY:
        return partial(library.value_of, term)
    return primitive(term.kind, term.sort, term.operands[0].sort, term.mode)


@cache
def plain_values(sort: Sort) -> tuple[int, ...]:
    """Those that read best in a counterexample, best first."""
    if sort.is_float:
        return tuple(dict.fromkeys(map(sort.format.encode, (1.0, 0.0, 2.0, -1.0, 3.0))))
    return tuple(dict.fromkeys(value & sort.mask for value in (0, 1, -1, 2, 3)))


@cache
def special_values(sort: Sort) -> tuple[int, ...]:
    """Those at which operations change their behaviour."""
    if not sort.is_float:
        width = sort.width or 1
        top, half = 1 << (width - 1), 1 << width // 2
        edges = (top, top - 1, top + 1, width, width - 1, width + 1, half, half - 1, -half, -2, 7)
        values = (*plain_values(sort), *edges, sort.mask // 3, 256)
        return tuple(dict.fromkeys(value & sort.mask for value in values))
    form = sort.format
    powers = (form.precision - 1, form.precision, form.bias // 2 + 1, -(form.bias // 2) - 2, 31, 63)
    numbers: list[Number] = [0.0, 1.0, 2.0, 3.0, 5.0, 0.5, 1.5, 2.5, 0.1, math.inf]
    numbers += [Fraction(2) ** power for power in powers]
    half, one = (form.rank(form.encode(value)) for value in (0.5, 1.0))
    ranks = (1, form.least_normal, form.largest, half - 1, one + 1, one - 1)
    sizes = [*map(form.encode, numbers), *(form.pack(False, rank) for rank in ranks), form.nan]
    if form.has_infinity:
        sizes += [form.nan | 1, form.encode(math.inf) | 1]  # A payload, and a signalling NaN.
    return tuple(dict.fromkeys(bits for size in sizes for bits in (size, form.negate(size))))


def random_value(sort: Sort, random: Random) -> int:
    bits, style = random.getrandbits(sort.width or 1), random.randrange(4)
    if style == 0 or sort == BOOL:
        return bits
    if sort.is_float:
        number = random.randint(-9, 9) if style == 1 else random.uniform(-4, 4)
        return sort.format.encode(float(number))
    if style == 1:
        return (bits >> random.randrange(sort.width)) ^ random.choice((0, sort.mask))
    if style == 2:
        return random.randrange(sort.width + 2) & sort.mask
    # A few ones, far apart, make the ties that rounding and carries turn on.
    return sum({1 << random.randrange(sort.width) for _ in range(random.randint(1, 3))})


def sample_inputs(
    variables: Sequence[Term], poison: Sequence[Term], constants: Sequence[Term], seed: int
) -> Iterator[dict[Term, int]]:
    """Endless assignments: plain ones, then special and random ones, some with poison."""
    random = Random(seed)
    pools = {}
    for sort in {variable.sort for variable in variables}:
        own = [c.value for c in constants if c.sort == sort and c.value is not None][:20]
        nearby = [(value + step) & sort.mask for value in own for step in (-1, 0, 1)]
        pools[sort] = list(dict.fromkeys((*special_values(sort), *nearby)))
    for turn in count():
        values: dict[Term, int] = {}
        latest: dict[Sort, int] = {}
        for variable in variables:
            sort, roll = variable.sort, random.random()
            if turn < 12:
                value = random.choice(plain_values(sort))
            elif len(variables) == 1 and turn - 12 < len(pools[sort]):
                value = pools[sort][turn - 12]
            elif roll < 0.1 and sort in latest:
                value = latest[sort] ^ random.choice((0, 0, 1, 1 << max(sort.width - 1, 0)))
            elif roll < (0.9, 0.6, 0.2)[turn % 3]:
                value = random.choice(pools[sort])
            else:
                value = random_value(sort, random)
            values[variable] = latest[sort] = value
        if poison and turn > 100 and turn % 5 == 0:
            values[random.choice(poison)] = 1
        yield values


def small_inputs(layout: Layout, constants: Sequence[Term], seed: int) -> Iterator[dict[Term, int]]:
    """The same for functions on tensors and buffers, where most indices and sizes must be small.

    Sizes must often agree too, so some assignments have just one.
    """
    random, last_effect = Random(seed), new_variable(COUNT, LAST_EFFECT)
    variables = [unknown for unknown in layout.unknowns if unknown.sort != BOOL]
    poison = [unknown for unknown in layout.unknowns if unknown.sort == BOOL]
    for turn, values in enumerate(sample_inputs(variables, poison, constants, seed)):
        common = (2, 3, 1, 4, 7, 16)[turn // 2 % 6]
        for unknown in variables:
            if unknown in layout.sizes:
                size = random.choice((0, 1, 2, 2, 3, 3, 4, 5)) if turn % 2 else common
                values[unknown] = size & unknown.sort.mask
            elif unknown.name.endswith("_name"):
                values[unknown] = int(random.random() < 0.2)
            elif unknown.sort == layout.index and (
                turn % 4 < 3 or unknown.name.endswith("_pointer")
            ):
                values[unknown] = random.choice((0, 1, 2, 3)[: 2 + turn % 3])
        values[last_effect] = random.choice(
            (0, 1, 2, 3, random.randrange(32), COUNT.mask, COUNT.mask)
        )
        values[SEED] = turn
        yield values
