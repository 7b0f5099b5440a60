"""Find mistakes in IRDL files: unsatisfiable definitions, dead branches, unused or tied values."""

from __future__ import annotations

import argparse

from irdlvm.analysis.lint import in_line_order, lint
from irdlvm.analysis.portable import differences
from irdlvm.analysis.refusals import refusals
from irdlvm.cli.authoring import Definitions
from irdlvm.cli.common import read_input
from irdlvm.cli.reporting import Findings, add_format_flag, unreadable
from irdlvm.context.discovery import IRDL_SUFFIXES
from irdlvm.context.neighbours import File, unpack
from irdlvm.diagnostics import (
    EXIT_CANNOT_RUN,
    EXIT_INVALID,
    Diagnostic,
    DiagnosticError,
    LoadError,
    Location,
    Report,
    error,
)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="D", help="IRDL files or folders (default: each --irdl-file)")
    add("--portable", action="store_true", help="add what mlir-opt 22 refuses or judges otherwise")
    add("--strict", action="store_true", help="exit with 1 on a warning too")
    add_format_flag(parser)


def run(arguments: argparse.Namespace) -> int:
    if not (inputs := arguments.inputs or arguments.irdl_file):
        raise LoadError(error("name an IRDL file to lint"))
    findings = Findings(arguments.format)
    paths = findings.expand(inputs, *IRDL_SUFFIXES)
    definitions = Definitions(arguments, paths)
    for path in paths:
        try:
            found = _lint_file(arguments, File(*read_input(path)), definitions)
        except OSError as problem:
            findings.add(path, EXIT_CANNOT_RUN, [unreadable(problem.filename or path, problem)])
        except DiagnosticError as failure:
            findings.add(path, EXIT_CANNOT_RUN, failure.diagnostics)
        else:
            is_failed = arguments.strict and any(each.severity == "warning" for each in found)
            findings.add(path, EXIT_INVALID if is_failed else Report(found).exit_status, found)
    return findings.finish()


def _lint_file(
    arguments: argparse.Namespace, file: File, definitions: Definitions
) -> list[Diagnostic]:
    context, library = definitions.open(file)
    if not any(library):
        raise LoadError(error("the file defines no dialect", Location(file.name)))
    found = lint(library, context.definition)
    if arguments.portable:
        found += differences(library, context.definition)
        for text, name in unpack(file):
            found += refusals(context.parse(text, name, allow_unregistered=True, verify=False).root)
    return in_line_order(found)
