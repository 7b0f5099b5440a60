"""Finds a program for a function: cheapest first, guided by counterexamples, and proved."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from irdlvm.ir import I1, Attribute, FloatType, IntegerType, Operation
from irdlvm.prove import Options, Outcome, check_refinement
from irdlvm.prove.query import behaviour
from irdlvm.semantics import Undecided
from irdlvm.semantics.definitions import signature_of
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.values import Scalar
from irdlvm.synth.arrays import Formula, canonical, storage
from irdlvm.synth.bank import Bank, Leaf, Meter, OutOfEffort, OutOfTime
from irdlvm.synth.components import Library, is_scalar
from irdlvm.synth.goals import Finder, Goal
from irdlvm.synth.programs import Kind, Node, as_function, constant_node, cost_of, operations_of
from irdlvm.synth.specification import TESTS, Sample, Specification
from irdlvm.terms.language import Rewriter, Term

FIRST_EFFORT = 1e8  # Array elements for one step: one vocabulary, one cost, one depth of peeling.
QUICK_EFFORT = 2e7
QUICK_TESTS = 130
EFFORT_GROWTH = 6
MAX_PEELS = 2
MAX_OPERATIONS = 9
PROOF_SECONDS = 20.0
_COUNTEREXAMPLES_A_ROUND = 4


class Result(NamedTuple):
    """`program` is None if nothing was found. `reason` then says how far the search got."""

    program: tuple[Node, ...] | None
    reason: str = ""
    timed_out: bool = False
    seconds: float = 0.0
    candidates: int = 0
    counterexamples: int = 0
    exhausted: int = 0  # Every expression over the customary constants was tried up to this cost.


class Vocabulary(NamedTuple):
    """What programs may be made of. With less, the same work reaches longer programs."""

    all_operations: bool
    many_constants: bool


_VOCABULARIES = (Vocabulary(False, False), Vocabulary(True, False), Vocabulary(True, True))


class _Restart(Exception):
    """There are new samples, which may tell apart programs that the banks took for one."""


class Search:
    def __init__(
        self,
        library: Library,
        function: Operation,
        options: Options,
        report: Callable[[int], None] | None = None,
        size: int | None = None,
    ) -> None:
        """With `size`, make one quick search, among programs of that many operations.

        All but the last of those must be among the target's cheapest.
        """
        self.library = library
        self.options = options
        self.report = report
        self.meter = Meter(time.monotonic() + options.timeout)
        self.spec = Specification(
            library.layout(), function, options.seed, QUICK_TESTS if size else TESTS
        )
        self.result_types = signature_of(function).results
        self.learnt: list[Sample] = []
        self.exhausted = 0
        self.reached = 0
        self._level = 0
        self.unproved: Outcome | None = None
        self._rejected: set[Node] = set()
        self._ceiling = math.inf
        self._size = size

    def run(self, below: float = math.inf) -> Result:
        """Look for a program that costs less than `below`."""
        start, self._ceiling = time.monotonic(), below
        program, timed_out = None, False
        try:
            program = self._program()
        except OutOfTime:
            timed_out = True
        reason = "" if program is not None else self._progress(timed_out)
        counts = (self.meter.candidates, len(self.learnt), self.exhausted)
        return Result(program, reason, timed_out, time.monotonic() - start, *counts)

    def _progress(self, timed_out: bool) -> str:
        lead = f"timeout after {self.options.timeout:g} s" if timed_out else "the search has ended"
        text = f"{lead}: it tried every expression up to cost {self.exhausted}"
        text += f", and some up to cost {self.reached}" if self.reached > self.exhausted else ""
        text += f" ({self.meter.candidates:,} candidates, {len(self.learnt)} counterexamples)"
        if self.unproved is not None:
            text += f"; one that passed every test was undecided: {self.unproved.reason}"
        return text

    def _program(self) -> tuple[Node, ...] | None:
        """Find each scalar of the results in turn. Later ones may use the earlier for free."""
        known = self._inputs()
        results, place = [], 0
        for type_ in self.result_types:
            builder = None if is_scalar(type_) else self._builder(type_)
            parts = []
            for part in builder.operands if builder else (type_,):
                found = self._scalar(place, part, known)
                if found is None:
                    return None
                for node, kind in operations_of([found]):
                    known |= {node._replace(place=i): t for i, t in enumerate(kind.results)}
                parts.append(found)
                place += 1
            results.append(Node(builder, tuple(parts)) if builder else parts[0])
        if place > 1 or not all(map(is_scalar, self.result_types)):
            outcome = self._prove(self.spec.function, results)
            if not outcome.proved:
                self.unproved = outcome
                return None
        return tuple(results)

    def _parts(self, type_: Attribute) -> tuple[Attribute, ...]:
        flat = self.library.semantics.representations.flatten([type_])
        parts = [
            p for t in flat for p in (t.parameters * 2 if t.kind == "!builtin.complex" else [t])
        ]
        if not all(map(is_scalar, parts)):
            raise Undecided.because(f"the search does not cover values of type '{type_}'")
        return tuple(parts)

    def _inputs(self) -> dict[Node, Attribute]:
        """The scalar inputs, and what one legal operation gets out of each other input."""
        found: dict[Node, Attribute] = {}
        for i, type_ in enumerate(self.spec.input_types):
            node = Node(None, (), i)
            if is_scalar(type_):
                found[node] = type_
                continue
            for kind in self.library.kinds(tuple(dict.fromkeys((type_, *self._parts(type_))))):
                meaning = self.library.meaning(kind) if kind.operands == (type_,) else None
                for place, datum in enumerate(meaning.results if meaning else ()):
                    if is_scalar(kind.results[place]) and datum[0].value.kind == "variable":
                        found[Node(kind, (node,), place)] = kind.results[place]
        for symbol in self.spec.layout.symbols:
            if self.library.constant(symbol.parameters[0], 1):
                found[constant_node(symbol)] = symbol.parameters[0]
        return found

    def _builder(self, type_: Attribute) -> Kind:
        """The legal operation that puts a value together from its scalars."""
        parts = self._parts(type_)
        for kind in self.library.kinds(tuple(dict.fromkeys((type_, *parts)))):
            fits = (kind.operands, kind.results) == (parts, (type_,))
            meaning = self.library.meaning(kind) if fits else None
            if meaning and meaning.results[0] == sum(meaning.arguments, ()):
                return kind
        raise Undecided.because(f"no legal operation builds a '{type_}' from its parts")

    def _terms(self, nodes: Sequence[Node]) -> tuple[list[Scalar], Term]:
        """The scalars of the nodes, and when computing them is undefined."""
        machine = Machine(self.spec.layout)
        seen = behaviour(machine, as_function(nodes, self.spec.input_types), self.spec.arguments)
        settle = Rewriter()
        for choice in seen.choices:
            settle.done[choice.variable] = settle(choice.default)
        scalars = [Scalar(settle(s.value), settle(s.poison)) for s in seen.results or ()]
        return scalars, settle(seen.undefined)

    def _scalar(self, place: int, type_: Attribute, known: dict[Node, Attribute]) -> Node | None:
        """Search with ever more effort. A find that may not be the cheapest gets one more round."""
        effort = QUICK_EFFORT if self._size else FIRST_EFFORT
        samples = self.spec.first_samples(place)
        best: Node | None = None
        limit, self.exhausted = self._ceiling - 1, 0
        while True:
            goals = list(self._goals(place, type_, known, [*samples, *self.learnt] or [{}]))
            try:
                found, is_complete = self._round(place, goals, limit, effort)
            except _Restart:
                continue
            except OutOfTime:
                if best is None:
                    raise
                return best
            if best:
                return min(best, found or best, key=lambda node: cost_of([node]))
            if is_complete or self._size:
                return found
            if found:
                best, limit = found, min(self._level, cost_of([found])) - 1
                if limit <= self.exhausted:
                    return best
            effort *= EFFORT_GROWTH

    def _round(
        self, place: int, goals: Sequence[tuple[Finder, Goal]], limit: float, effort: float
    ) -> tuple[Node | None, bool]:
        """A program of a weight up to `limit`, and whether more effort would be of no use."""
        banks = [finder.bank for finder, _ in goals]
        weights = {c.weight for bank in banks for c in bank.components} or {1}
        lightest, is_complete, is_exhaustive = min(weights), True, True
        limit = min(limit, MAX_OPERATIONS * max(weights))
        wanted = goals[0][1].type
        if all(c.result is not wanted for bank in banks for c in bank.components):
            limit = min(limit, max((w for bank in banks for w in bank.levels[wanted]), default=0))
        # What is said to be exhausted is all operations, with the customary constants.
        widest = banks[max(len(banks) - 2, 0)]
        level: int | None = 0
        while level is not None and level <= limit:
            if self.report:
                self.report(level)
            self._level, self.reached = level, max(self.reached, level)
            for depth, (finder, goal) in product(range(1 if self._size else MAX_PEELS + 1), goals):
                self._grow(finder.bank, level - lightest, lightest, effort)
                is_short = finder.bank.complete < level - lightest
                self.meter.allowance = effort
                try:
                    if is_short or not depth:
                        found = self._first_proved(place, finder.peeled(goal, level, depth))
                        if found:
                            return found, False
                except OutOfEffort:
                    is_short = True
                is_complete &= not is_short
                is_exhaustive &= not is_short or finder.bank is not widest
            self.exhausted = max(self.exhausted, level if is_exhaustive else 0)
            if level >= limit:
                break
            following: list[int | None] = [level + math.gcd(*weights)]
            if self._size or is_complete:
                for bank in banks:
                    self._grow(bank, level, lightest, effort)
                if self._size or all(bank.complete >= level for bank in banks):
                    following = [bank.next_weight(level) for bank in banks]
            level = min(filter(None, following), default=None)
        return None, is_complete

    def _grow(self, bank: Bank, weight: int, lightest: int, effort: float) -> None:
        self.meter.allowance = math.inf
        bank.grow(min(weight, (self._size - 1) * lightest) if self._size else weight, effort / 3)

    def _first_proved(self, place: int, candidates: Iterable[Node]) -> Node | None:
        before = len(self.learnt)
        try:
            for node in candidates:
                if self._accepts(place, node):
                    return node
                if len(self.learnt) >= before + _COUNTEREXAMPLES_A_ROUND:
                    break
        except OutOfEffort:
            if len(self.learnt) == before:
                raise
        if len(self.learnt) > before:
            raise _Restart
        return None

    def _goals(
        self, place: int, type_: Attribute, known: dict[Node, Attribute], samples: Sequence[Sample]
    ) -> Iterator[tuple[Finder, Goal]]:
        spec, library, count = self.spec, self.library, len(samples)
        columns = spec.columns(samples)
        wanted, matters, any_nan = spec.expected(place, columns, count)
        given = []
        known = {node: kind for node, kind in known.items() if is_scalar(kind)}
        for (node, kind), scalar in zip(known.items(), self._terms(list(known))[0], strict=True):
            values, poison = (
                np.broadcast_to(a, count) for a in Formula(scalar, spec.variables)(*columns)
            )
            given.append(Leaf(node, kind, 0, canonical(scalar.value.sort, values, any_nan), poison))
        own = tuple(dict.fromkeys((type_, *known.values())))
        seen = set()
        for vocabulary in _VOCABULARIES:
            types = tuple(dict.fromkeys((*own, *_helper_types(own, vocabulary))))
            components = library.components(types)
            if not vocabulary.all_operations:
                defines = library.semantics.defines
                components = [c for c in components if c.is_simple or defines(c.kind.name)]
            leaves = list(given)
            for kind in dict.fromkeys((type_, *(t for c in components for t in c.kind.operands))):
                sort = spec.layout.sorts(kind)[0]
                answer = wanted[matters][:1].tolist() if kind is type_ else []
                is_fixed = len(set(wanted[matters].tolist())) == 1
                for bits in (answer if is_fixed else []) + spec.constants(sort, vocabulary[1]):
                    if constant := library.constant(kind, bits):
                        values, poison = np.full(count, bits, storage(sort)), np.zeros(count, bool)
                        leaves.append(
                            Leaf(constant, kind, cost_of([constant]), values, poison, True)
                        )
            if (len(components), len(leaves)) not in seen:
                seen.add((len(components), len(leaves)))
                finder = Finder(
                    Bank(components, leaves, matters, any_nan, self.meter), library.constant
                )
                yield finder, finder.goal(type_, spec.results[place].sort, wanted)

    def _accepts(self, place: int, node: Node) -> bool:
        """Test a candidate, then prove it. What refutes it becomes a sample."""
        if node in self._rejected or cost_of([node]) >= self._ceiling:
            return False
        self.meter.spend(1e6)
        self._rejected.add(node)
        spec, count = self.spec, len(self.spec.tests)
        (scalar,), undefined = self._terms([node])
        formula = Formula([*scalar, undefined], spec.variables)
        values, poison, is_undefined = formula(*spec.test_columns)
        wanted, matters, any_nan = spec.expected(place, spec.test_columns, count)
        wrong = is_undefined | (
            matters & (poison | (canonical(scalar.value.sort, values, any_nan) != wanted))
        )
        failure = next((spec.tests[i] for i in np.flatnonzero(wrong)[:1]), None)
        if failure is None:
            outcome = self._prove(spec.function, [node], place)
            if outcome.proved:
                self._rejected.remove(node)
                return True
            if outcome.counterexample is None:
                self.meter.spend(0)  # The proof may only have met the deadline of the search.
                self.unproved = outcome
                return False
            bits = dict(outcome.counterexample.assignment)
            failure = {v: bits.get(v.name, 0) & v.sort.mask for v in spec.variables}
        if failure not in self.learnt:
            self.learnt.append(failure)
        return False

    def _prove(self, source: Operation, nodes: Sequence[Node], place: int | None = None) -> Outcome:
        left = self.meter.deadline - time.monotonic()
        options = self.options._replace(timeout=min(left, PROOF_SECONDS), reals=False)
        target = as_function(nodes, self.spec.input_types)
        return check_refinement(self.library.semantics, source, target, options, part=place)


def _helper_types(own: Sequence[Attribute], vocabulary: Vocabulary) -> list[Attribute]:
    """Types for intermediate values: truth values, and twice the width."""
    found: list[Attribute] = [I1] if vocabulary.all_operations else []
    if vocabulary.many_constants:
        widths = [t.width for t in own if isinstance(t, IntegerType) and 1 < t.width <= 32]
        found += [IntegerType.get(2 * width) for width in widths]
        found += [IntegerType.get(t.width) for t in own if isinstance(t, FloatType)]
    return found
