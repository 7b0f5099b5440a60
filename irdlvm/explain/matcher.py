"""Finding out why the VM said no.

The matcher is greedy, and takes positions in the order that mlir-opt does. The VM has shown that no
choice of branches works, so the first failure that it meets is a true one.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import NamedTuple, Protocol

from irdlvm.ir import ArrayAttr, Attribute, IntegerAttr
from irdlvm.irdl import parts
from irdlvm.irdl.constraints import PROJECTIONS, Range
from irdlvm.irdl.graph import Root, Term

PART_NAMES = {**{name: name for name in PROJECTIONS}, "elementwise": "element", "type_of": "type"}
_MAX_STEPS = 2_000_000
_MAX_DEPTH = 150


class Hooks(Protocol):
    def predicate(self, name: Attribute, subject: Attribute) -> bool | None: ...
    def view(self, name: Attribute, subject: Attribute) -> Attribute | None: ...
    def holds(self, rule: str, subject: Attribute) -> bool: ...


class Place(NamedTuple):
    """A position, and the steps from it to a part."""

    steps: tuple[str, ...]
    root: Root | None = None
    argument: int | None = None  # Of a region's entry block, if the steps lead through one.
    item: int = 0  # Of the outermost list that the steps lead through.

    def inside(self, step: str) -> Place:
        return self._replace(steps=(step, *self.steps)) if step else self

    def __str__(self) -> str:
        return " of ".join(self.steps)


class Binding(NamedTuple):
    value: Attribute
    place: Place


class Failure(NamedTuple):
    term: Term
    value: Attribute
    place: Place
    binding: Binding | None = None  # What it had to equal, or was compared with.
    branches: tuple[Failure, ...] = ()
    is_conflict: bool = False  # The term itself was bound to something else.
    message: str | None = None  # That of the innermost constraint around it that has one.


class GaveUp(Exception):
    """The constraints are too tangled to single out one failure."""


class Matcher:
    def __init__(self, hooks: Hooks) -> None:
        self.hooks = hooks
        self.bindings: dict[Term, Binding] = {}
        self.postponed: list[tuple[Term, Attribute, Place]] = []
        self._failed: dict[tuple[Term, Attribute], Failure] = {}
        self._is_negated = False
        self._steps = 0
        self._depth = 0

    def position(self, term: Term, value: Attribute, place: Place) -> Failure | None:
        self._failed.clear()
        return self.match(term, value, place)

    def finish(self, start: int = 0) -> Failure | None:
        """Check what reads other values, now that those are bound."""
        while len(self.postponed) > start:
            term, value, place = self.postponed.pop(start)
            self._failed.clear()
            check = {"loop": self._loop, "not": self._negation, "compare": self._comparison}[
                term.op
            ]
            if failure := check(term, value, place):
                return _seen_from(term, value, place, failure)
        return None

    def match(self, term: Term, value: Attribute, place: Place) -> Failure | None:
        if binding := self.bindings.get(term):
            conflict = Failure(term, value, place, binding, (), True)
            return None if binding.value is value else _seen_from(term, value, place, conflict)
        if (term, value) in self._failed:
            return self._failed[term, value]._replace(branches=())
        self._steps += 1
        self._depth += 1
        if self._steps > _MAX_STEPS or self._depth > _MAX_DEPTH:
            raise GaveUp
        failure = self._check(term, value, place)
        self._depth -= 1
        if failure:
            failure = _seen_from(term, value, place, failure)
            self._failed[term, value] = failure
        else:
            self.bindings[term] = Binding(value, place)
        return failure

    def _check(self, term: Term, value: Attribute, place: Place) -> Failure | None:
        match term.op:
            case "all":
                found = (self.match(child, value, place) for child in term.children)
                return next(filter(None, found), None)
            case "any_of":
                return self._any_of(term, value, place)
            case "get":
                part = self._get(value, *term.detail)
                if part is None:
                    return Failure(term, value, place)
                if term.detail[1] == "opaque_name":
                    return None if part in term.children[0].detail else Failure(term, value, place)
                step = term.label or PART_NAMES.get(term.detail[1], "")
                is_same = part is value
                if term.label and term.source is None and term.detail[0] == "get_parameter":
                    place = place._replace(argument=term.detail[1])
                return self.match(term.children[0], part, place if is_same else place.inside(step))
            case "known":
                binding = self.bindings.get(term.reads) if term.reads else None
                if binding is None:
                    return self.match(term.children[0], value, place)
                return (
                    None
                    if binding.value is value
                    else Failure(term, value, place, binding, (), True)
                )
            case "loop" if not isinstance(value, ArrayAttr):
                return Failure(term, value, place)
            case "loop" | "not" | "compare":
                self.postponed.append((term, value, place))
                # In a branch, a verdict now lets the next branch have its turn.
                return self._probe(term, value, place)
        return None if self._holds(term, value) else Failure(term, value, place)

    def _probe(self, term: Term, value: Attribute, place: Place) -> Failure | None:
        """Bindings made later cannot save a list or a comparison that fails already."""
        if term.op == "compare":
            return self._comparison(term, value, place)
        return self._loop(term, value, place) if term.op == "loop" and _is_positive(term) else None

    def _holds(self, term: Term, value: Attribute) -> bool:
        detail = term.detail
        match term.op:
            case "values":
                return value in detail
            case "kinds":
                return value.kind in detail
            case "class":
                return parts.in_class(detail, value)
            case "range":
                if not isinstance(value, IntegerAttr):
                    return False
                nearest = min(max(value.value, Range.LOWEST), Range.HIGHEST)  # For open ends.
                return bool(detail[0] <= nearest <= detail[1])
            case "length":
                return isinstance(value, ArrayAttr) and bool(
                    detail[0] <= len(value.elements) <= detail[1]
                )
            case "flags":
                match value:
                    case IntegerAttr() if value.type is detail.type:
                        return not value.value & ~detail.value
                return False
            case "holds":
                return self.hooks.holds(detail, value)
            case "predicate":
                answer = self.hooks.predicate(detail, value)
                return not self._is_negated if answer is None else answer
        return True

    def _get(self, value: Attribute, how: str, *operands: object) -> Attribute | None:
        items = value.parameters
        match how, operands:
            case "call_view", [Attribute() as name]:
                return self.hooks.view(name, value)
            case "get_slice", [int() as skip, int() as drop]:
                return ArrayAttr.get(items[skip : len(items) - drop])
            case "get_from_end", [int() as index] if index < len(items):
                return items[-1 - index]
            case "get_parameter" | "get_part", [int() | str() as access]:
                return parts.access(value, access)
        return None

    def _undo(self, count: int) -> None:
        while len(self.bindings) > count:
            self.bindings.popitem()

    def _any_of(self, term: Term, value: Attribute, place: Place) -> Failure | None:
        failures = []
        bound, postponed = len(self.bindings), len(self.postponed)
        for branch in term.children:
            failure = self.match(branch, value, place)
            if failure is None:
                return None
            failures.append(failure)
            self._undo(bound)
            del self.postponed[postponed:]
        return Failure(term, value, place, None, tuple(failures))

    def _in_scope(self, term: Term, value: Attribute, place: Place) -> Failure | None:
        start, bound = len(self.postponed), len(self.bindings)
        failure = self.match(term.children[0], value, place) or self.finish(start)
        del self.postponed[start:]
        made = [self.bindings.popitem() for _ in range(len(self.bindings) - bound)]
        self.bindings.update(x for x in reversed(made) if x[0].scope is not term.inner)
        return failure

    def _loop(self, term: Term, value: Attribute, place: Place) -> Failure | None:
        noun = "element" if term.source else "item" if len(value.parameters) > 1 else ""
        for i, element in enumerate(value.parameters):
            step = f"{noun} #{i}" if noun else ""
            inner = place._replace(item=i) if len(place.steps) == 1 else place
            if failure := self._in_scope(term, element, inner.inside(step)):
                return failure
        return None

    def _negation(self, term: Term, value: Attribute, place: Place) -> Failure | None:
        self._is_negated = not self._is_negated
        inner = self._in_scope(term, value, place)
        self._is_negated = not self._is_negated
        known = term.children[0].reads
        return (
            None
            if inner
            else Failure(term, value, place, self.bindings.get(known) if known else None)
        )

    def _comparison(self, term: Term, value: Attribute, place: Place) -> Failure | None:
        relation, other = term.detail
        binding = self.bindings.get(term.reads) if term.reads else None
        other = binding.value if binding else other
        if other is None:
            return None
        compare: Callable[[int, int], bool] = getattr(operator, relation)
        match value, other:
            case IntegerAttr(), IntegerAttr() if compare(value.value, other.value):
                return None
        return Failure(term, value, place, binding)


def _seen_from(term: Term, value: Attribute, place: Place, failure: Failure) -> Failure:
    """A named constraint with a summary fails as a whole."""
    source = term.source
    if source is None:
        return failure
    if source.use and source.use.summary and not (failure.binding or failure.message):
        failure = Failure(term, value, place)
    tie_message = source.tie_message if failure.is_conflict and failure.term is term else None
    return failure._replace(message=failure.message or tie_message or source.message)


def _is_positive(loop: Term) -> bool:
    """Whether no negation is inside the loop, as far as a short look can tell."""
    pending, steps = list(loop.children), 0
    while pending and steps < 200:
        term = pending.pop()
        if term.op == "not":
            return False
        pending += term.children
        steps += 1
    return not pending
