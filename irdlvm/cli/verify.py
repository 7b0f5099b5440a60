"""Verify MLIR files against their dialects. Prints nothing when all are valid."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from functools import cached_property
from typing import TYPE_CHECKING

from irdlvm.cli.common import make_context, progress, read_input
from irdlvm.cli.reporting import Findings, add_format_flag, unreadable, whole_number
from irdlvm.context import Context
from irdlvm.context.discovery import IRDL_SUFFIXES
from irdlvm.diagnostics import (
    EXIT_CANNOT_RUN,
    Diagnostic,
    DiagnosticError,
    LoadError,
    Report,
)

if TYPE_CHECKING:
    from irdlvm.cli.authoring import Definitions

_Outcome = tuple[int, Sequence[Diagnostic]]


def _marker(text: str) -> str:
    return text or "// -----"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="FILE", help="a file, a folder of .mlir files, or - for stdin")
    add(
        "--split-input-file",
        nargs="?",
        const="",
        type=_marker,
        metavar="MARKER",
        help="verify each part between '// -----' lines by itself",
    )
    add("-j", "--jobs", type=whole_number, metavar="N", help="threads (default: one a core)")
    add_format_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    findings = Findings(arguments.format)
    paths = findings.expand(arguments.inputs, ".mlir")
    try:
        verifier = _Verifier(make_context(arguments), arguments, paths)
    except DiagnosticError as failure:
        verifier, problems = None, failure.diagnostics
    except OSError as problem:
        verifier, problems = None, (unreadable(str(problem.filename), problem),)
    if verifier is None:
        for number, path in enumerate(paths):
            findings.add(path, EXIT_CANNOT_RUN, () if number else problems)
    elif len(paths) == 1:
        findings.add(paths[0], *verifier.check(paths[0]))
    else:
        _check_all(verifier, paths, arguments.jobs or os.cpu_count() or 1, findings)
    return findings.finish()


def _check_all(verifier: _Verifier, paths: list[str], jobs: int, findings: Findings) -> None:
    """Verify on threads, as the core needs no GIL, and report in the order of the paths."""
    from multiprocessing.pool import ThreadPool

    # Its threads are daemons, so Ctrl-C does not wait for a large file.
    with ThreadPool(max(1, min(jobs, len(paths)))) as pool:
        bar = progress(None, len(paths), "verifying") if sys.stderr.isatty() else None
        with bar or nullcontext():
            for path, outcome in zip(paths, pool.imap(verifier.check, paths), strict=True):
                if bar and outcome[1]:
                    bar.clear()
                findings.add(path, *outcome)
                if bar:
                    bar.update()


class _Verifier:
    def __init__(self, context: Context, arguments: argparse.Namespace, paths: list[str]) -> None:
        self.context = context
        self.arguments = arguments
        self.paths = paths

    @cached_property
    def definitions(self) -> Definitions:
        from irdlvm.cli.authoring import Definitions

        return Definitions(self.arguments, [x for x in self.paths if x.endswith(IRDL_SUFFIXES)])

    def check(self, path: str) -> _Outcome:
        split = self.arguments.split_input_file
        try:
            if path.endswith(IRDL_SUFFIXES):
                return self._check_definitions(path)
            if path == "-":
                report = self.context.verify(*read_input(path), split=split)
            else:
                report = self.context.verify_file(path, split=split)
        except OSError as problem:
            return EXIT_CANNOT_RUN, [unreadable(path, problem)]
        except DiagnosticError as failure:
            return failure.exit_status, failure.diagnostics
        return report.exit_status, report.diagnostics

    def _check_definitions(self, path: str) -> _Outcome:
        """An IRDL file is valid when it loads. That changes nothing for the other files."""
        from irdlvm.context.neighbours import File

        text, name = read_input(path)
        marker = self.arguments.split_input_file
        problems: list[Diagnostic] = []
        lines_before = 0
        for part in text.split(os.fsencode(marker)) if marker else [text]:
            file = File(b"\n" * lines_before + part, name)
            try:
                context, _ = self.definitions.open(file)
                # Loading runs no Python verifier on other operations that the file may hold.
                if any(
                    op.name != "builtin.module" and not op.name.startswith(("irdl.", "irdlvm."))
                    for op in context.parse(*file, verify=False).root.walk()
                ):
                    problems += context.verify(*file).diagnostics
            except LoadError as failure:
                problems += failure.diagnostics
            lines_before += part.count(b"\n")
        return Report(problems).exit_status, problems
