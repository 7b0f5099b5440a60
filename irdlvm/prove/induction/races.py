"""That two trips of a parallel loop of the target race only if the source is undefined."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import product

from irdlvm.prove.induction.guesses import COUNTER, Slot
from irdlvm.prove.induction.memories import is_local
from irdlvm.prove.induction.sides import CutSide, Passage, names_within
from irdlvm.semantics.buffers import Grid, View
from irdlvm.semantics.executor import Access
from irdlvm.semantics.loops import collide
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, Rewriter, Term, equal, read, rebuild

Change = Callable[[Term], Term]


def _changed(access: Access, change: Change) -> Access:
    def all_changed(terms: Sequence[Term]) -> tuple[Term, ...]:
        return tuple(map(change, terms))

    def grid(old: Grid) -> Grid:
        return old._replace(
            pointer=change(old.pointer),
            offset=change(old.offset),
            shape=all_changed(old.shape),
            strides=all_changed(old.strides),
        )

    view, allocation = access.view, access.view.allocation
    axes = (a._replace(size=change(a.size), step=change(a.step)) for a in view.window.axes)
    view = View(
        allocation._replace(name=change(allocation.name), grid=grid(allocation.grid)),
        grid(view.grid),
        type(view.window)(all_changed(view.window.corner), tuple(axes)),
    )
    indices = None if access.indices is None else all_changed(access.indices)
    return Access(change(access.condition), view, indices, access.is_write)


def _race(side: CutSide, passage: Passage, one: Change, other: Change) -> Term:
    own = [a for a in passage.accesses if not is_local(a.view.allocation, passage.allocations)]
    own, found = list(dict.fromkeys(own)), FALSE
    writes = [_changed(access, one) for access in own if access.is_write]
    for a, b in product(writes, [_changed(access, other) for access in own]):
        side.check_time()
        found |= a.condition & b.condition & collide(side, a, b)
    counter = passage.head.values[Slot(side.side, COUNTER)][0].value
    return found & ~equal(one(counter), other(counter))


def unexcused_race(
    source: CutSide, old: Passage | None, target: CutSide, new: Passage, settle: Change
) -> Term:
    """`settle` makes the source's choices. The second trip has a copy of each of its variables."""
    names = names_within(target, new)
    given = new.end.known
    if old and old.loop:
        names |= names_within(source, old)
        given &= old.end.known & ~old.end.state.undefined

    def renamed(term: Term, operands: Sequence[Term]) -> Term:
        if term.kind in (Kind.VARIABLE, Kind.READ) and term.name in names:
            return read(f"other_{term.name}", term.sort, operands)
        return rebuild(term, operands)

    rename = Rewriter(build=renamed)

    def other(term: Term) -> Term:
        return rename(settle(term))

    race = _race(target, new, settle, other)
    if old and old.loop and old.loop.is_parallel and race is not FALSE:
        race &= ~_race(source, old, settle, other)
    return race & settle(given) & other(given)
