"""Write a dialect as an out-of-tree MLIR project: ODS, C++, a NAME-opt tool and lit tests."""

from __future__ import annotations

import argparse

from irdlvm.cli.common import print_diagnostics
from irdlvm.cli.subject import add_subject, open_subject
from irdlvm.diagnostics import EXIT_OK, EXIT_UNDECIDED
from irdlvm.export import export_dialect, write_project


def configure(parser: argparse.ArgumentParser) -> None:
    add_subject(parser)
    parser.add_argument(
        "-o", dest="output", required=True, metavar="DIR", help="the project's folder"
    )


def run(arguments: argparse.Namespace) -> int:
    context, name = open_subject(arguments)
    project = export_dialect(context, name)
    write_project(arguments.output, project.files)
    print_diagnostics(omission.diagnostic for omission in project.omissions)
    return EXIT_UNDECIDED if project.omissions else EXIT_OK
