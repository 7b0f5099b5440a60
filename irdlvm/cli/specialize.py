"""Give a dialect one operation for each type, with semantics and proved patterns."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from irdlvm.cli.common import print_diagnostics
from irdlvm.cli.output import write_output
from irdlvm.cli.proving import count, seconds
from irdlvm.cli.subject import add_subject, open_subject
from irdlvm.diagnostics import EXIT_OK, EXIT_UNDECIDED, DiagnosticError, LoadError
from irdlvm.export import write_project
from irdlvm.jobs import open_runner
from irdlvm.prove import Options
from irdlvm.semantics import Semantics
from irdlvm.specialize import specialize


def configure(parser: argparse.ArgumentParser) -> None:
    add_subject(parser)
    add = parser.add_argument
    add(
        "--type",
        action="append",
        required=True,
        metavar="TYPE",
        help="a type to specialise for (repeatable)",
    )
    add(
        "--semantics",
        action="append",
        default=[],
        metavar="FILE",
        help="what the dialect means (repeatable; default: NAME.semantics.mlir beside its file)",
    )
    add(
        "-o",
        dest="output",
        metavar="DIR",
        help="a folder, or a .mlir file for the dialect alone (default: print that)",
    )
    add(
        "--timeout",
        type=seconds,
        default=Options().timeout,
        metavar="SECONDS",
        help="the time limit (default: %(default)s)",
    )
    add("-j", "--jobs", type=count, metavar="N", help="processes (default: one a core, up to 8)")


def _semantics_beside(subject: str, name: str) -> list[Path]:
    path = Path(subject).parent / f"{name}.semantics.mlir"
    return [path] if Path(subject).is_file() and path.is_file() else []


def run(arguments: argparse.Namespace) -> int:
    context, name = open_subject(arguments)
    output = arguments.output
    is_alone = output in (None, "-") or output.endswith(".mlir")
    semantics = Semantics(context)
    semantics.load(*(arguments.semantics or _semantics_beside(arguments.subject, name)))
    try:
        types = [context.attribute(text) for text in arguments.type]
    except DiagnosticError as failure:
        raise LoadError(*failure.diagnostics) from None
    options = Options(arguments.timeout)
    with open_runner(arguments.jobs, None) as runner:
        made = specialize(semantics, name, types, options, runner, with_patterns=not is_alone)
    if is_alone:
        write_output(output, made.dialect)
        outcome = "-o DIR also writes their semantics and patterns"
    else:
        files = {
            f"{name}.irdl.mlir": made.dialect,
            f"{name}.semantics.mlir": made.semantics,
            f"{name}.pdl.mlir": made.patterns,
            f"{name}.unproved.pdl.mlir": made.unproved,
        }
        write_project(output, {k: text for k, text in files.items() if text}, f"specialize-{name}")
        proved = sum(result.verdict == "proved" for result in made.results)
        outcome = f"{proved} of {len(made.results)} patterns proved"
    print_diagnostics(made.left)
    added = sum(map(len, made.operations.values()))
    print(f"{name}: {added} new operation{'s' * (added != 1)}; {outcome}.", file=sys.stderr)
    return EXIT_UNDECIDED if made.left else EXIT_OK
