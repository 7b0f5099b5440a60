"""From the obligation of an example to a job that proves it for the example's whole family."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from irdlvm.ir import (
    INDEX,
    NONE,
    Attribute,
    DenseElementsAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    ShapedType,
)
from irdlvm.prove import Options, Outcome
from irdlvm.prove.widths.arguments import check_every_width
from irdlvm.prove.widths.layout import GenericLayout
from irdlvm.prove.widths.shapes import Examples, run_both, run_examples
from irdlvm.prove.widths.unknown import WidthRange
from irdlvm.rewrite.instances.examples import Instance
from irdlvm.rewrite.instances.named import Reach
from irdlvm.rewrite.obligations import Body, Claim, Obligation, discharge, functions_of
from irdlvm.rewrite.workspace import Workspace
from irdlvm.semantics import Undecided
from irdlvm.semantics.instances import COMPUTED
from irdlvm.semantics.layout import ATTRIBUTE_INDEX_WIDTH
from irdlvm.semantics.operations import MEANINGS
from irdlvm.solve import Compound

BRIEF_SECONDS = 0.5  # For a check that is only there to refute.


class Job(NamedTuple):
    obligation: Obligation
    widths: tuple[WidthRange, ...] = ()

    @property
    def key(self) -> tuple[Claim, tuple[WidthRange, ...]]:
        return self.obligation.claim, self.widths

    def with_changes(self, changes: Mapping[Attribute, Attribute]) -> Job:
        claim = _changed(self.obligation.claim, lambda value: value.replace(changes))
        return self._replace(obligation=self.obligation._replace(claim=claim)) if changes else self


class _Open(NamedTuple):
    """What in an obligation stands for more than itself."""

    shaped: Sequence[ShapedType]
    shape_count: int  # Of the shapes among those that may differ.
    opaque: Sequence[Attribute] = ()
    widths: tuple[WidthRange, ...] = ()


class NotGeneral(Undecided):
    """The example may have a meaning, but it does not stand for other shapes or types."""


def settle(workspace: Workspace, item: tuple[Job, Options]) -> Outcome:
    """This is what a worker runs."""
    (obligation, widths), options = item
    claim, start = obligation.claim, time.monotonic()
    types = [part for attribute in _attributes(claim) for part in attribute.walk() if part.is_type]
    if claim.obstacle or (not widths and any(isinstance(type_, FloatType) for type_ in types)):
        return discharge(workspace, (obligation, options))
    brief = options._replace(timeout=min(options.timeout, BRIEF_SECONDS))
    example = discharge(workspace, (obligation, brief))
    if example.verdict == "refuted" or not (widths or example.timed_out):
        return example
    if widths:
        outcome = check_every_width(workspace.semantics, *functions_of(obligation), widths, options)
    else:
        outcome = _by_argument_first(workspace, obligation, types, options)
    return outcome._replace(
        name=obligation.name,
        location=outcome.location or obligation.location,
        seconds=time.monotonic() - start,
        is_vacuous=outcome.is_vacuous or (outcome.proved and example.is_vacuous),
    )


def _by_argument_first(
    workspace: Workspace, obligation: Obligation, types: Sequence[Attribute], options: Options
) -> Outcome:
    """At a known width too, an argument may see at once what is too hard bit by bit."""
    known = {type_.width for type_ in types if isinstance(type_, IntegerType) and type_.width > 1}
    known |= {*options.index_widths, ATTRIBUTE_INDEX_WIDTH} if INDEX in types else set()
    ranges = [WidthRange(width, width, width) for width in known]
    left: list[int] = []
    each = [(width,) for width in options.index_widths]
    for widths in each if INDEX in types else [options.index_widths]:
        alone = options._replace(index_widths=widths)
        outcome = check_every_width(workspace.semantics, *functions_of(obligation), ranges, alone)
        left += () if outcome.proved else widths
    if left:
        outcome = discharge(workspace, (obligation, options._replace(index_widths=tuple(left))))
    return outcome._replace(index_widths=()) if outcome.proved else outcome


class Generaliser:
    """Takes the open shapes and the opaque types out of obligations, where that is sound."""

    def __init__(self, reach: Reach, options: Options) -> None:
        self._reach = reach
        self._options = options
        self._known: dict[object, Claim | Undecided] = {}

    def job(self, instance: Instance, obligation: Obligation) -> Job:
        """Raises `NotGeneral`, or `Undecided` if the example has no meaning."""
        if not instance.is_generic:
            raise NotGeneral.because(
                "no example stands for all of its types; name some with --type"
            )
        shaped = instance.shaped
        forms = (instance.forms.get(type_) for type_ in shaped)
        sizes = {
            getattr(form.parameters[0], "unknown", type_.shape)
            if isinstance(form, Compound) and type_.shape is not None
            else type_.shape
            for type_, form in zip(shaped, forms, strict=True)
        }
        return self._job(obligation, _Open(shaped, len(sizes), instance.opaque, instance.widths))

    def at_one_element(self, obligation: Obligation) -> Job | None:
        """For a program's own types: a job whose proof serves for its vectors or tensors."""
        parts = (part for attribute in _attributes(obligation.claim) for part in attribute.walk())
        shaped = [p for p in parts if isinstance(p, ShapedType) and "memref" not in p.kind]
        shapes = {type_.with_element(NONE) for type_ in shaped}
        try:
            return self._job(obligation, _Open(shaped, len(shapes))) if shaped else None
        except Undecided:
            return None

    def _job(self, obligation: Obligation, open_: _Open) -> Job:
        shaped, opaque = open_.shaped, open_.opaque
        if obligation.claim.obstacle or not (shaped or opaque):
            return Job(obligation, open_.widths)
        claim = obligation.claim
        present = [part for attribute in _attributes(claim) for part in attribute.walk()]
        self._check_asides(present, open_)
        fresh = dict(zip(opaque, self._unused_integers(present), strict=False))
        claim = _changed(claim, lambda attribute: attribute.replace(fresh)) if fresh else claim
        examples = Examples(opaque=frozenset(fresh.values()))
        if shaped:
            old = self._common_shape(open_)
            # The parts of a represented scalar keep their shapes.
            flatten = self._reach.semantics.representations.flatten
            kept = flatten(p for p in present if p.is_type and not isinstance(p, ShapedType))
            if any(isinstance(part, ShapedType) and part.shape == old for part in kept):
                raise NotGeneral.because("a represented type has parts of the same shape")
            taken = {*self._reach.special_shapes, *map(_shape_of, (*present, *kept))} - {old}
            examples = examples._replace(
                shape=next(s for n in count(1) if (s := (1,) * n) not in taken)
            )
            claim = _reshaped(claim, old, lambda type_: _with_shape(type_, examples.shape or ()))
        key = claim, open_.widths, examples
        if key not in self._known:
            try:
                self._known[key] = self._simplest(obligation._replace(claim=claim), open_, examples)
            except Undecided as failure:
                self._known[key] = failure
        if isinstance(found := self._known[key], Undecided):
            raise type(found)(*found.diagnostics)
        return Job(obligation._replace(claim=found), open_.widths)

    def _check_asides(self, present: list[Attribute], open_: _Open) -> None:
        """Natives and invariants run beside the program, where their operations are not watched."""
        invariants = self._reach.semantics.invariants
        calls = [part for part in present if part.kind == COMPUTED or part.kind in invariants]
        if any(type_ in call.walk() for call in calls for type_ in open_.opaque):
            raise NotGeneral.because("a native or an invariant has no meaning at every type")
        for name in sorted(self._reach.operations & MEANINGS.keys()) if calls else ():
            if open_.shaped and not (MEANINGS[name].is_elementwise or MEANINGS[name].is_control):
                raise NotGeneral.because(f"'{name}' is not element-wise")

    def _unused_integers(self, present: list[Attribute]) -> Iterator[Attribute]:
        taken = {
            *self._reach.named.widths,
            *(p.width for p in present if isinstance(p, IntegerType)),
        }
        return (IntegerType.get(width) for width in count(2) if width not in taken)

    def _common_shape(self, open_: _Open) -> tuple[int, ...] | None:
        shaped = open_.shaped
        shape = shaped[0].shape
        if open_.shape_count > 1:
            raise NotGeneral.because("it has vectors or tensors of several shapes")
        if shape in self._reach.special_shapes:
            raise NotGeneral.because(f"the semantics single out the shape of '{shaped[0]}'")
        if self._reach.is_negated:  # "Not all elements" says nothing of each.
            raise NotGeneral.because("a negated constraint is about all elements at once")
        return shape

    def _simplest(self, obligation: Obligation, open_: _Open, examples: Examples) -> Claim:
        """The claim on scalars if it has the very same terms, so that one proof serves both."""
        semantics, claim = self._reach.semantics, obligation.claim
        scalar = (
            _reshaped(claim, examples.shape or (), lambda type_: type_.element)
            if examples.shape
            else claim
        )
        is_same = True
        for index_width in self._options.index_widths:
            layouts = [GenericLayout(semantics, index_width, open_.widths) for _ in range(2)]
            try:
                terms = run_examples(layouts[0], *functions_of(obligation), examples)
            except Undecided as failure:
                if not examples.opaque:  # This raises if the shapes are not to blame.
                    run_both(layouts[1], *functions_of(obligation))
                raise NotGeneral(*failure.diagnostics) from None
            try:
                others = run_both(layouts[1], *functions_of(obligation._replace(claim=scalar)))
            except Undecided:
                others = []
            is_same &= terms == others
            if not layouts[0].uses_index:
                break
        return scalar if is_same else claim


def _attributes(claim: Claim) -> Iterator[Attribute]:
    yield from claim.arguments
    for step in (*claim.source.steps, *claim.target.steps):
        yield from (*step.results, *(value for _, value in step.attributes))


def _shape_of(part: Attribute) -> tuple[int, ...] | None:
    return part.shape if isinstance(part, ShapedType) else ()


def _with_shape(type_: ShapedType, shape: tuple[int, ...]) -> Attribute:
    build = ShapedType.vector if type_.kind == "!builtin.vector" else ShapedType.tensor
    return build(shape, type_.element)


def _reshaped(
    claim: Claim, shape: tuple[int, ...] | None, change: Callable[[ShapedType], Attribute]
) -> Claim:
    def changed(part: Attribute) -> Attribute:
        is_wanted = (
            isinstance(part, ShapedType) and part.shape == shape and "memref" not in part.kind
        )
        return change(part) if is_wanted and isinstance(part, ShapedType) else part

    return _changed(claim, lambda attribute: attribute.map(changed))


def _changed(claim: Claim, change: Callable[[Attribute], Attribute]) -> Claim:
    """A number that is written out keeps its type, since its bytes depend on it."""
    changed = cache(lambda a: a if isinstance(a, IntegerAttr | DenseElementsAttr) else change(a))

    def body(old: Body) -> Body:
        steps = (
            step._replace(
                results=tuple(map(changed, step.results)),
                attributes=tuple((name, changed(value)) for name, value in step.attributes),
            )
            for step in old.steps
        )
        return old._replace(steps=tuple(steps))

    arguments = tuple(map(changed, claim.arguments))
    return claim._replace(arguments=arguments, source=body(claim.source), target=body(claim.target))
