"""Prove that PDL patterns, an @src/@tgt pair, or a file after a pass keep their meaning."""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable
from functools import partial
from typing import Any

from irdlvm.cli.common import parse_input, print_diagnostics, progress, write_output
from irdlvm.cli.proving import add_proof_flags, make_options, make_runner, make_workspace
from irdlvm.diagnostics import EXIT_INVALID, EXIT_OK, EXIT_UNDECIDED, LoadError, error
from irdlvm.prove import Outcome
from irdlvm.prove.refinement import find_pairs
from irdlvm.rewrite.functions import prove_functions
from irdlvm.rewrite.proving import PatternResult, prove_patterns
from irdlvm.rewrite.reading import has_patterns

_VERDICTS = {EXIT_OK: "proved", EXIT_INVALID: "refuted", EXIT_UNDECIDED: "undecided"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="patterns, a pair, or the file before a pass")
    parser.add_argument("after", metavar="AFTER", nargs="?", help="the file after the pass")
    add_proof_flags(parser)
    parser.add_argument(
        "--index-width", type=int, choices=(32, 64), help="the bits in an index (default: both)"
    )
    parser.add_argument("--dump-smt", metavar="DIR", help="write each query there as SMT-LIB")
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(arguments: argparse.Namespace) -> int:
    workspace = make_workspace(arguments)
    options = make_options(arguments)._replace(dump=arguments.dump_smt)
    if arguments.index_width:
        options = options._replace(index_widths=(arguments.index_width,))
    first = parse_input(workspace.context, arguments.file).checked()
    results: list[Outcome | PatternResult] = []
    if arguments.after is not None:
        second = parse_input(workspace.context, arguments.after).checked()
        results += _as_jobs(arguments, partial(prove_functions, workspace, first, second, options))
    else:
        if has_patterns(first):
            results += _as_jobs(arguments, partial(prove_patterns, workspace, first, options))
        if find_pairs(first):
            results += _as_jobs(
                arguments, partial(prove_functions, workspace, first, None, options)
            )
    if not results:
        expected = "PDL patterns, the functions '@src' and '@tgt', or a second file"
        raise LoadError(error(f"nothing to prove in '{arguments.file}': expected {expected}"))
    statuses = {result.exit_status for result in results}
    status = EXIT_INVALID if EXIT_INVALID in statuses else max(statuses)
    if arguments.format == "json":
        entries = [result.to_json() for result in results]
        report = {"ok": status == EXIT_OK, "verdict": _VERDICTS[status], "results": entries}
        write_output(None, json.dumps(report, indent=2) + "\n")
        return status
    for result in results:
        if isinstance(result, PatternResult):
            print_diagnostics(result.diagnostics)
        write_output(None, f"{result.summary() if isinstance(result, PatternResult) else result}\n")
    return status


def _as_jobs(arguments: argparse.Namespace, prove: Callable[..., list[Any]]) -> list[Any]:
    with make_runner(arguments) as runner, progress(None, None, "proving") as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(1)

        return prove(runner, advance)
