"""Give a dialect one operation for each type, with semantics and proved patterns."""

from __future__ import annotations

import argparse
import sys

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
        help="what the dialect means (repeatable)",
    )
    add(
        "-o",
        dest="output",
        metavar="DIR",
        help="write all files into this folder, or the dialect alone into a .mlir file",
    )
    add(
        "--timeout",
        type=seconds,
        default=Options().timeout,
        metavar="SECONDS",
        help="the time limit (default: %(default)s)",
    )
    add("-j", "--jobs", type=count, metavar="N", help="processes (default: one a core, up to 8)")


def run(arguments: argparse.Namespace) -> int:
    context, name = open_subject(arguments)
    semantics = Semantics(context)
    semantics.load(*arguments.semantics)
    try:
        types = [context.attribute(text) for text in arguments.type]
    except DiagnosticError as failure:
        raise LoadError(*failure.diagnostics) from None
    with open_runner(arguments.jobs, None) as runner:
        made = specialize(semantics, name, types, Options(arguments.timeout), runner)
    output = arguments.output
    if output in (None, "-") or output.endswith(".mlir"):
        write_output(output, made.dialect)
    else:
        files = {
            f"{name}.irdl.mlir": made.dialect,
            f"{name}.semantics.mlir": made.semantics,
            "specialize.pdl.mlir": made.patterns,
            "unproved.pdl.mlir": made.unproved,
        }
        write_project(output, {path: text for path, text in files.items() if text})
    print_diagnostics(made.left)
    proved = sum(result.verdict == "proved" for result in made.results)
    added = sum(map(len, made.operations.values()))
    print(
        f"{name}: {added} new operations; {proved} of {len(made.results)} patterns proved.",
        file=sys.stderr,
    )
    return EXIT_UNDECIDED if made.left else EXIT_OK
