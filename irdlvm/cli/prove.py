"""Prove that PDL patterns, an @src/@tgt pair, or a file after a pass keep their meaning."""

from __future__ import annotations

import argparse
import json

from irdlvm.cli.common import print_diagnostics, progress
from irdlvm.cli.output import write_output
from irdlvm.cli.proving import (
    add_proof_flags,
    count,
    make_options,
    make_runner,
    make_workspace,
    read_verified,
)
from irdlvm.diagnostics import EXIT_UNDECIDED, DiagnosticError, LoadError, error
from irdlvm.rewrite.proving import PatternResult, Verdict, prove_all


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="patterns, a pair, or the file before a pass")
    add("after", metavar="AFTER", nargs="?", help="the file after the pass")
    add_proof_flags(parser)
    add("--type", action="append", default=[], help="claim patterns only at this type (repeatable)")
    add("--max-width", type=count, metavar="BITS", help="claim patterns only up to this width")
    add("--max-size", type=count, metavar="N", help="claim patterns only up to this length or size")
    add("--index-width", type=int, choices=(32, 64), help="the bits in an index (default: both)")
    add("--dump-smt", metavar="DIR", help="write each query there as SMT-LIB")
    add("--format", choices=("text", "json"), default="text")


def run(arguments: argparse.Namespace) -> int:
    try:
        verdict = _prove(arguments)
    except (DiagnosticError, OSError) as failure:
        refusal = _as_refusal(failure)
        if arguments.format != "json":
            raise refusal from None
        word = "undecided" if refusal.exit_status == EXIT_UNDECIDED else "error"
        diagnostics = [diagnostic.to_json() for diagnostic in refusal.diagnostics]
        _print_json({"ok": False, "verdict": word, "results": [], "diagnostics": diagnostics})
        return refusal.exit_status
    if arguments.format == "json":
        _print_json(verdict.to_json())
        return verdict.exit_status
    for result in verdict.results:
        if isinstance(result, PatternResult):
            print_diagnostics(result.diagnostics)
        write_output(None, f"{result.summary() if isinstance(result, PatternResult) else result}\n")
    return verdict.exit_status


def _as_refusal(failure: DiagnosticError | OSError) -> DiagnosticError:
    """Whatever stops the command, its status is not that of a refutation."""
    if isinstance(failure, DiagnosticError):
        return failure if failure.exit_status == EXIT_UNDECIDED else LoadError(*failure.diagnostics)
    if failure.filename is None:
        raise failure
    return LoadError(error(f"'{failure.filename}': {failure.strerror}"))


def _print_json(report: dict[str, object]) -> None:
    write_output(None, json.dumps(report, indent=2) + "\n")


def _prove(arguments: argparse.Namespace) -> Verdict:
    workspace = make_workspace(arguments)
    options = make_options(arguments)._replace(
        dump=arguments.dump_smt,
        types=tuple(arguments.type),
        max_width=arguments.max_width,
        max_size=arguments.max_size,
    )
    if arguments.index_width:
        options = options._replace(index_widths=(arguments.index_width,))
    first = read_verified(workspace.context, arguments.file).root
    second = (
        None if arguments.after is None else read_verified(workspace.context, arguments.after).root
    )
    with make_runner(arguments) as runner, progress(None, None, "proving") as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        verdict = prove_all(workspace, first, second, options, runner, advance)
    if not verdict.results:
        expected = "PDL patterns, the functions '@src' and '@tgt', or a second file"
        raise LoadError(error(f"nothing to prove in '{arguments.file}': expected {expected}"))
    return verdict
