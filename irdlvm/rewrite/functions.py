"""Proves the functions of one file or two, as jobs."""

from __future__ import annotations

import pickle
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

from irdlvm.ir import Operation
from irdlvm.ir.editable import clone
from irdlvm.jobs import InlineRunner, Lost, Runner
from irdlvm.prove import Options, Outcome
from irdlvm.prove.modules import Attempt, Comparison, Rounds, Task
from irdlvm.prove.refinement import Pair, check_entry, find_pairs
from irdlvm.rewrite.workspace import Workspace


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


def prove_functions(
    workspace: Workspace,
    first: Operation,
    second: Operation | None,
    options: Options,
    runner: Runner | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> list[Outcome]:
    """Check `second` against `first`, or else each `@tgt` in `first` against its `@src`."""
    files = _Files(workspace, [first, second] if second else [first], options)
    done = total = 0

    def run(job: Callable[[_Files, Any], Any], items: Sequence[object]) -> list[Any]:
        nonlocal done, total
        total += len(items)
        answers = {}
        for index, answer in (runner or InlineRunner()).run(job, items, files):
            answers[index], done = answer, done + 1
            if progress:
                progress(done, total)
        return [answers[index] for index in range(len(items))]

    def attempt(tasks: Sequence[Task]) -> list[Attempt]:
        return [
            Attempt(Outcome(task.name, "undecided", got.reason)) if isinstance(got, Lost) else got
            for task, got in zip(tasks, run(_do, tasks), strict=True)
        ]

    if second:
        return Rounds(files.comparison, options, attempt).outcomes()
    return [
        Outcome(entry.name, "undecided", got.reason) if isinstance(got, Lost) else got
        for entry, got in zip(files.entries, run(_check, range(len(files.entries))), strict=True)
    ]
