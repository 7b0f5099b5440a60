"""What `verify` and `lint` share: files from folders, and findings as text, JSON or SARIF."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable, Iterator, Sequence

from irdlvm.cli.common import print_diagnostics
from irdlvm.cli.output import write_output
from irdlvm.diagnostics import (
    EXIT_CANNOT_RUN,
    EXIT_INVALID,
    EXIT_OK,
    EXIT_UNDECIDED,
    Diagnostic,
    Location,
    error,
)

# The worst first: a run has the first status that any of its files has.
_VERDICTS = {
    EXIT_CANNOT_RUN: "unchecked",
    EXIT_INVALID: "invalid",
    EXIT_UNDECIDED: "undecided",
    EXIT_OK: "valid",
}


def whole_number(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < sys.maxsize // 2:
        raise argparse.ArgumentTypeError("expected a whole number, 1 or more")
    return int(text)


def add_format_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=("text", "json", "sarif"),
        default="text",
        help="text goes to standard error, the others to standard output",
    )


def unreadable(path: str, problem: OSError) -> Diagnostic:
    return error(f"cannot read it: {problem.strerror or problem}", Location(path))


class Findings:
    """The outcome of a run over files. Text is printed as it comes, the rest at the end."""

    def __init__(self, output_format: str) -> None:
        self._format = output_format
        self._files: list[tuple[str, int]] = []
        self._diagnostics: list[Diagnostic] = []

    def add(self, file: str, status: int, diagnostics: Sequence[Diagnostic]) -> None:
        self._files.append(("<stdin>" if file == "-" else file, status))
        if self._format != "text":
            self._diagnostics += diagnostics
        elif diagnostics:
            print_diagnostics(diagnostics)

    def expand(self, paths: Iterable[str], *suffixes: str) -> list[str]:
        """Each path once, with a folder replaced by the files under it that have a suffix."""
        files: dict[str, str] = {}
        for path in paths:
            is_folder = path != "-" and os.path.isdir(path)
            found = list(self._walk(path, suffixes)) if is_folder else [path]
            if not found:  # A mistyped folder in a CI job must not pass.
                problem = error(f"the folder holds no {suffixes[0]} file", Location(path))
                self.add(path, EXIT_CANNOT_RUN, [problem])
            for file in found:
                files.setdefault(file if file == "-" else os.path.abspath(file), file)
        return list(files.values())

    def _walk(self, root: str, suffixes: tuple[str, ...]) -> Iterator[str]:
        def refuse(problem: OSError) -> None:
            self.add(problem.filename, EXIT_CANNOT_RUN, [unreadable(problem.filename, problem)])

        seen = set()
        for folder, children, names in os.walk(root, onerror=refuse, followlinks=True):
            if (real := os.path.realpath(folder)) in seen:
                children.clear()
                continue
            seen.add(real)
            children[:] = sorted(child for child in children if not child.startswith("."))
            chosen = sorted(n for n in names if n.endswith(suffixes) and not n.startswith("."))
            for path in (os.path.join(folder, name) for name in chosen):
                if os.path.isfile(path) or not os.path.exists(path):
                    yield path
                else:  # Reading a pipe that nobody named could wait for ever.
                    problem = error("it is not a regular file", Location(path))
                    self.add(path, EXIT_CANNOT_RUN, [problem])

    def finish(self) -> int:
        statuses = {status for _, status in self._files}
        status = next((worst for worst in _VERDICTS if worst in statuses), EXIT_OK)
        if self._format != "text":
            import json

            write_output(None, json.dumps(self._document(status)) + "\n")
        return status

    def _document(self, status: int) -> dict[str, object]:
        if self._format == "sarif":
            from irdlvm.cli.sarif import to_sarif

            return to_sarif(self._diagnostics, ran=status != EXIT_CANNOT_RUN)
        return {
            "ok": status == EXIT_OK,
            "verdict": _VERDICTS[status],
            "diagnostics": [diagnostic.to_json() for diagnostic in self._diagnostics],
            "files": [{"file": file, "verdict": _VERDICTS[each]} for file, each in self._files],
        }
