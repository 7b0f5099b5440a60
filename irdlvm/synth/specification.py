"""What a program must do: a function's results on sample inputs, and constants worth trying."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from irdlvm.ir import Operation
from irdlvm.prove.normalise import Normaliser
from irdlvm.prove.query import Behaviour, behaviour
from irdlvm.prove.samples import Evaluator, sample_inputs
from irdlvm.semantics import Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.operations import Purpose
from irdlvm.synth.arrays import Array, Formula, canonical, storage
from irdlvm.terms.language import FALSE, Rewriter, Term, constant, equal, in_order, same
from irdlvm.terms.primitives import BOOL, Sort

FIRST_SAMPLES = 28
TESTS = 600
_DENSE_SAMPLES = 6  # Uniformly random inputs come first, because they tell the most apart.
Sample = Mapping[Term, int]


class Expectation(NamedTuple):
    """For one scalar of the result, on some samples."""

    values: Array
    matters: Array  # False where the result is poison, or one of several.
    any_nan: Array  # True where it is a NaN whose bits are not fixed.


class Specification:
    def __init__(
        self, layout: Layout, function: Operation, seed: int = 0, tests: int = TESTS
    ) -> None:
        self.layout = layout
        self.function = function
        self.input_types = [value.type for value in function.regions[0].blocks[0].arguments]
        self.arguments = [layout.new_input("", type_) for type_ in self.input_types]
        machine = _Watcher(layout)
        seen = behaviour(machine, function, self.arguments)
        if seen.aborted is not FALSE or seen.results is None:
            raise Undecided.because("it may fail an assertion, or never returns")
        scalars = [scalar for entry in layout.inputs for scalar in entry.datum]
        values = [scalar.value for scalar in scalars]
        poison = [scalar.poison for scalar in scalars if scalar.poison is not FALSE]
        self.variables = [*values, *poison]
        usual, unusual = _settle(seen, other=False), _settle(seen, other=True)
        self.results = [usual(scalar.value) for scalar in seen.results]
        # Nothing but the result can show which NaN the last operation gives.
        last = list(function.regions[0].blocks[0].operations)[-2:-1]
        self.is_deterministic = set(in_order(seen.terms)).isdisjoint(
            choice.variable
            for choice in seen.choices
            if choice.purpose is not Purpose.FAST_MATH
            and not (choice.purpose is Purpose.NAN and machine.choosers[choice.variable] in last)
        )
        self._formulas = []
        for value, scalar in zip(self.results, seen.results, strict=True):
            other = unusual(scalar.value)
            matters = ~usual(scalar.poison) & same(value, other)
            any_nan = matters & ~equal(value, other)
            self._formulas.append(Formula([value, matters, any_nan], self.variables))
        self._terms = in_order([*self.results, usual(seen.undefined)])
        random = Random(seed)
        dense = [{v: _dense(v.sort, random) for v in values} for _ in range(_DENSE_SAMPLES)]
        constants = [term for term in self._terms if term.value is not None]
        varied = list(islice(sample_inputs(values, poison, constants, seed), tests))
        # Where the function is undefined, anything will do.
        defined = Formula([~usual(seen.undefined) & layout.assumption], self.variables)
        drawn = [*dense, *varied]
        keep = np.broadcast_to(defined(*self.columns(drawn))[0], len(drawn))
        self.tests: list[Sample] = [test for test, kept in zip(drawn, keep, strict=True) if kept]
        self.test_columns = self.columns(self.tests)

    def columns(self, samples: Sequence[Sample]) -> list[Array]:
        return [np.array([s.get(v, 0) for s in samples], storage(v.sort)) for v in self.variables]

    def expected(self, place: int, columns: Sequence[Array], count: int) -> Expectation:
        values, matters, any_nan = (
            np.broadcast_to(a, count) for a in self._formulas[place](*columns)
        )
        return Expectation(canonical(self.results[place].sort, values, any_nan), matters, any_nan)

    def first_samples(self, place: int) -> list[Sample]:
        """A few tests with results that matter and, as far as possible, differ."""
        values, matters, _ = self.expected(place, self.test_columns, len(self.tests))
        times_seen: dict[int, int] = {}
        ranked = []
        for i in np.flatnonzero(matters).tolist():
            if not any(v.sort == BOOL and bit for v, bit in self.tests[i].items()):
                rank = times_seen[values[i]] = times_seen.get(values[i], -1) + 1
                ranked.append((rank // 4, i))
        return [self.tests[i] for _, i in sorted(ranked)[:FIRST_SAMPLES]]

    def constants(self, sort: Sort, many: bool) -> list[int]:
        """The customary constants of a sort, then those that the function suggests."""
        own = [t.value for t in self._terms if t.value is not None and t.sort == sort]
        if sort.is_float:
            usual = (0.0, 1.0, *((-0.0, -1.0, 2.0, 0.5) if many else ()))
            return list(dict.fromkeys([*map(sort.format.encode, usual), *own[: 12 if many else 2]]))
        width = sort.width
        found = [0, 1, -1, width - 1, *own[:3]]
        if many:
            others = (t for t in self._terms if not t.sort.is_float and t.sort.width > 1)
            own += [term.sort.signed(term.value) for term in others if term.value is not None]
            results = Evaluator([result for result in self.results if result.sort == sort])
            for fill in (0, 1, -1):
                own += results({v: fill & v.sort.mask for v in self.variables if v.sort != BOOL})
            found += [2, width, 1 << (width - 1), (1 << (width - 1)) - 1]
            for c in list(dict.fromkeys(own))[:10]:
                found += [c, -c, ~c, c - 1, c + 1, c.bit_length() - 1, (c & -c).bit_length() - 1]
                found += [width - c, 1 << c, (1 << c) - 1, sort.mask >> c] if 0 < c < width else []
            found += range(min(width, 9))
            found += [width // 2, width - 8] if width > 8 else []
        return list(dict.fromkeys(value & sort.mask for value in found))


class _Watcher(Machine):
    """Knows which operation made each choice."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self.choosers: dict[Term, Operation | None] = {}

    def choose(self, purpose: Purpose, default: Term, about: Sequence[Term]) -> Term:
        chosen = super().choose(purpose, default, about)
        self.choosers[chosen] = self.operation
        return chosen


def _settle(seen: Behaviour, other: bool) -> Rewriter:
    """Fix each choice at its default, or at another value."""
    settle = Normaliser()
    for choice in seen.choices:
        default = settle(choice.default)
        if other and choice.purpose is not Purpose.FAST_MATH:
            default = _other_nan(default.sort) if choice.purpose is Purpose.NAN else ~default
        settle.done[choice.variable] = default
    return settle


def _other_nan(sort: Sort) -> Term:
    """One that differs from the usual NaN in its sign, and in its payload if it has one."""
    form = sort.format
    return constant(sort, form.negate(form.nan) | form.has_infinity)


def _dense(sort: Sort, random: Random) -> int:
    if sort.is_float:
        return sort.format.encode(random.uniform(-9, 9))
    return random.getrandbits(sort.width)
