"""Proves the functions of one file or two, as jobs."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from irdlvm.ir import Operation
from irdlvm.ir.editable import clone
from irdlvm.jobs import InlineRunner, Lost, Runner
from irdlvm.prove import Cause, Options, Outcome
from irdlvm.prove.modules import Attempt, Comparison, Rounds, Task
from irdlvm.prove.pairing import Pair, find_pairs
from irdlvm.prove.refinement import check_entry
from irdlvm.rewrite.workspace import Workspace

_Answer = TypeVar("_Answer")


class _Files:
    """What the jobs share. A worker that is sent it works out the rest again."""

    def __init__(self, workspace: Workspace, roots: Sequence[Operation], options: Options) -> None:
        self.workspace, self.roots, self.options = workspace, roots, options

    def __reduce__(self) -> tuple[Any, ...]:
        return _arrive, (self._packed,)

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps((self.workspace, [clone(root) for root in self.roots], self.options))

    @cached_property
    def comparison(self) -> Comparison:
        return Comparison(self.workspace.semantics, *self.roots)

    @cached_property
    def entries(self) -> list[Pair | Outcome]:
        return find_pairs(self.roots[0])


@lru_cache(maxsize=1)
def _arrive(packed: bytes) -> _Files:
    """On a cluster the files come with every job."""
    return _Files(*pickle.loads(packed))


def _do(files: _Files, task: Task) -> Attempt:
    return files.comparison.do(task, files.options)


def _check(files: _Files, index: int) -> Outcome:
    return check_entry(files.workspace.semantics, files.entries[index], files.options)


def in_order(answers: Iterable[tuple[int, _Answer]]) -> Iterator[_Answer]:
    """Each answer of a runner, as soon as those before it have come."""
    early, due = {}, 0
    for index, answer in answers:
        early[index] = answer
        while due in early:
            yield early.pop(due)
            due += 1


def lost(name: str, answer: Lost) -> Outcome:
    return Outcome(name, "undecided", answer.reason, known_cause=Cause.SOLVER)


def prove_functions(
    workspace: Workspace,
    first: Operation,
    second: Operation | None,
    options: Options,
    runner: Runner | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Iterator[Outcome]:
    """Check `second` against `first`, or else each `@tgt` in `first` against its `@src`.

    The outcomes come as they are found, in an order that does not depend on the runner.
    """
    files = _Files(workspace, [first, second] if second else [first], options)
    done = total = 0

    def run(job: Callable[[_Files, Any], Any], items: Sequence[object]) -> Iterator[Any]:
        nonlocal done, total
        total += len(items)
        for answer in in_order((runner or InlineRunner()).run(job, items, files)):
            done += 1
            if progress:
                progress(done, total)
            yield answer

    def attempt(tasks: Sequence[Task]) -> Iterator[Attempt]:
        for task, got in zip(tasks, run(_do, tasks), strict=True):
            yield Attempt(lost(task.name, got)) if isinstance(got, Lost) else got

    if second:
        yield from Rounds(files.comparison, options, attempt).verdicts()
        return
    for entry, got in zip(files.entries, run(_check, range(len(files.entries))), strict=True):
        yield lost(entry.name, got) if isinstance(got, Lost) else got
