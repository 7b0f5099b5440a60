"""Write a dialect as an out-of-tree MLIR project: ODS, C++, a NAME-opt tool and lit tests."""

from __future__ import annotations

import argparse
from contextlib import suppress
from functools import partial

from irdlvm.cli.common import print_diagnostics
from irdlvm.cli.subject import add_subject, open_subject
from irdlvm.context import Context
from irdlvm.diagnostics import EXIT_OK, EXIT_UNDECIDED
from irdlvm.export import Examples, export_dialect, write_project
from irdlvm.generate import Generator

_VALID, _INVALID = 8, 12


def configure(parser: argparse.ArgumentParser) -> None:
    add_subject(parser)
    parser.add_argument(
        "-o", dest="output", required=True, metavar="DIR", help="the project's folder"
    )


def run(arguments: argparse.Namespace) -> int:
    context, name = open_subject(arguments)
    project = export_dialect(context, name, partial(_examples, context, name))
    write_project(arguments.output, project.files)
    print_diagnostics(omission.diagnostic for omission in project.omissions)
    return EXIT_UNDECIDED if project.omissions else EXIT_OK


def _examples(context: Context, name: str, is_complete: bool) -> Examples:
    """A project that lacks some syntax or checks is given only what it is sure to accept."""
    examples = Examples([], [])
    with suppress(ValueError):  # No operation has an instance that can be found.
        generator = Generator(context, [name])
        examples.valid.extend(
            generator.program(i, ops=10).text(generic=not is_complete) for i in range(_VALID)
        )
        for number in range(_INVALID if is_complete else 0):
            examples.invalid.append(generator.program(number, ops=2, breaks="*").text())
    return examples
