"""When a proof at one element is one for every shape, and a proof at one type for every type.

If every operation on the shaped values is element-wise, then a run on any shape is many runs on one
element that share their scalars. What is left to check is that nothing else passes between them.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from irdlvm.ir import Attribute, DenseElementsAttr, Operation, ShapedType
from irdlvm.prove.query import Behaviour, behaviour
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.frames import Frame, Work
from irdlvm.semantics.instances import Fit
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.operations import MEANINGS, Purpose
from irdlvm.semantics.values import Datum
from irdlvm.terms.language import Term, variables_of


class Examples(NamedTuple):
    """The types in two functions that stand for many."""

    shape: tuple[int, ...] | None = None  # Of one element. It stands for any, known or not.
    opaque: frozenset[Attribute] = frozenset()  # Each stands for any type.

    def is_shaped(self, type_: Attribute) -> bool:
        parts = type_.walk() if self.shape else ()
        return any(isinstance(part, ShapedType) and part.shape == self.shape for part in parts)


def run_both(layout: Layout, source: Operation, target: Operation) -> list[Term]:
    """All the terms that a proof about the two functions depends on."""
    inputs = _inputs(layout, source)
    runs = [behaviour(Machine(layout, side), f, inputs) for side, f in _sides(source, target)]
    return _terms(layout, runs)


def run_examples(
    layout: Layout, source: Operation, target: Operation, examples: Examples
) -> list[Term]:
    """Like `run_both`. Raises `Undecided` unless the examples may stand for all."""
    inputs = _inputs(layout, source)
    machines = [_Watcher(layout, side, examples) for side, _ in _sides(source, target)]
    runs = [behaviour(m, f, inputs) for m, f in zip(machines, (source, target), strict=True)]
    if examples.shape:
        for machine in machines:
            machine.check_scalar_operations()
        _check_results(layout, source, runs, examples)
        used = [
            datum
            for datum, argument in zip(inputs, target.regions[0].blocks[0].arguments, strict=True)
            if _may_differ_in_size(argument.type, examples)
            and any(argument in operation.operands for operation in target.walk())
        ]
        machines[0].check_sizes_agree(used, runs[0])
    return _terms(layout, runs)


def _sides(source: Operation, target: Operation) -> list[tuple[str, Operation]]:
    return [("source", source), ("target", target)]


def _inputs(layout: Layout, function: Operation) -> list[Datum]:
    arguments = function.regions[0].blocks[0].arguments
    return [layout.new_input(argument.name or "", argument.type) for argument in arguments]


def _terms(layout: Layout, runs: Sequence[Behaviour]) -> list[Term]:
    return [layout.assumption, layout.obligation, *(term for run in runs for term in run.terms)]


def _may_differ_in_size(type_: Attribute, examples: Examples) -> bool:
    return any("tensor" in part.kind and examples.is_shaped(part) for part in type_.walk())


def _check_results(
    layout: Layout, source: Operation, runs: Sequence[Behaviour], examples: Examples
) -> None:
    """A tensor may have no elements, and then none of them can excuse a change in a scalar."""
    returned = source.regions[0].blocks[0].operations[-1].operands
    parts = layout.semantics.representations.flatten(value.type for value in returned)
    is_shaped = [examples.is_shaped(part) for part in parts for _ in layout.sorts(part)]
    rows = zip(is_shaped, runs[0].results or (), runs[1].results or (), strict=False)
    if any(not shaped and old != new for shaped, old, new in rows):
        raise Undecided.because("it replaces a scalar along with vectors or tensors")


class _Watcher(Machine):
    def __init__(self, layout: Layout, side: str, examples: Examples) -> None:
        super().__init__(layout, side)
        self._examples = examples
        self._mapping = False  # Whether a definition on scalars is running for each element.
        self._with_effects: set[Operation | None] = set()
        self._on_elements: set[Operation | None] = set()
        self._on_scalars: set[Operation] = set()
        from networkx.utils import UnionFind  # It takes longer to import than most proofs.

        self._same_size: UnionFind[Term] = UnionFind()

    def undefined_if(self, condition: Term, reason: str) -> None:
        self._with_effects.add(self.operation)
        super().undefined_if(condition, reason)

    def abort_if(self, condition: Term, message: str) -> None:
        self._with_effects.add(self.operation)
        super().abort_if(condition, message)

    def choose(self, purpose: Purpose, default: Term, about: Sequence[Term]) -> Term:
        self._with_effects.add(self.operation)
        return super().choose(purpose, default, about)

    def literal(self, attribute: Attribute, type_: Attribute) -> Datum:
        is_list = isinstance(attribute, DenseElementsAttr) and not attribute.is_splat
        if is_list and self._examples.is_shaped(type_):
            raise Undecided.because("a constant lists its elements")
        return super().literal(attribute, type_)

    def run_fit(self, fit: Fit, types: Sequence[Attribute], operands: Sequence[Datum]) -> Work:
        was_mapping = self._mapping
        if fit.shape is not None and self._examples.is_shaped(fit.shape):
            self._mapping = True
            self._tie(operands)
        results = yield from super().run_fit(fit, types, operands)
        self._mapping = was_mapping
        return results

    def observe(
        self, operation: Operation, frame: Frame, operands: list[Datum], results: Sequence[Datum]
    ) -> None:
        name, semantics, examples = operation.name, self.layout.semantics, self._examples
        inputs = [frame.type(value) for value in operation.operands]
        types = [*inputs, *(frame.type(value) for value in operation.results)]
        is_opaque = any(not examples.opaque.isdisjoint(type_.walk()) for type_ in types)
        gives_elements = all(map(examples.is_shaped, types[len(inputs) :]))
        if gives_elements:  # Its own effects are those of an invariant, which each element keeps.
            self._on_elements.add(operation)
        if semantics.defines(name):
            # Which definition fits a type with several parts is not known.
            if is_opaque and len(semantics.definitions[name]) > 1:
                raise Undecided.because(f"'{name}' is defined by cases of its types")
            return
        meaning = MEANINGS[name]
        if meaning.is_control and not operation.regions:  # A call or a cast hands values on.
            return
        if is_opaque and not meaning.is_parametric:
            raise Undecided.because(f"'{name}' has no meaning at every type")
        if any(map(examples.is_shaped, types)):
            if not (meaning.is_elementwise and gives_elements):
                raise Undecided.because(f"'{name}' is not element-wise")
            self._tie(d for d, t in zip(operands, inputs, strict=True) if examples.is_shaped(t))
        elif self._mapping:
            self._on_elements.add(operation)
        else:
            self._on_scalars.add(operation)

    def _shaped_inputs(self, data: Iterable[Datum]) -> list[Term]:
        """The poison of each tensor that the data are computed from. No operation hides that."""
        reached = set(variables_of(scalar.poison for datum in data for scalar in datum))
        return [
            entry.datum[0].poison
            for entry in self.layout.inputs
            if _may_differ_in_size(entry.type, self._examples)
            and not reached.isdisjoint(scalar.poison for scalar in entry.datum)
        ]

    def _tie(self, data: Iterable[Datum]) -> None:
        self._same_size.union(*self._shaped_inputs(data))

    def check_scalar_operations(self) -> None:
        """They run once for all elements, even if there are none."""
        for operation in self._with_effects:
            if operation and (operation in self._on_scalars or operation not in self._on_elements):
                reason = f"'{operation.name}' acts on scalars, and may be undefined or choose"
                raise Undecided.because(reason)

    def check_sizes_agree(self, used: Collection[Datum], run: Behaviour) -> None:
        """Tensors of one type may differ in size, unless an operation here combines them."""
        needed = self._shaped_inputs([*used, tuple(run.results or ())])
        if len({self._same_size[poison] for poison in needed}) > 1:
            raise Undecided.because("it combines tensors that may differ in size")
