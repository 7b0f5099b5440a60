"""Prove that PDL patterns, an @src/@tgt pair, or a file after a pass keep their meaning."""

from __future__ import annotations

import argparse
import json
from functools import lru_cache

from irdlvm.cli.common import parse_input, print_diagnostics, progress, write_output
from irdlvm.cli.proving import add_proof_flags, make_options, make_runner, make_workspace
from irdlvm.diagnostics import EXIT_INVALID, EXIT_OK, EXIT_UNDECIDED, LoadError, error
from irdlvm.ir import Operation
from irdlvm.ir.editable import clone
from irdlvm.jobs import Lost
from irdlvm.prove import Options, Outcome
from irdlvm.prove.refinement import Pair, check_entry, find_pairs, pair_functions
from irdlvm.rewrite.proving import PatternResult, prove_patterns
from irdlvm.rewrite.reading import has_patterns
from irdlvm.rewrite.workspace import Workspace

_VERDICTS = {EXIT_OK: "proved", EXIT_INVALID: "refuted", EXIT_UNDECIDED: "undecided"}
_Files = tuple[Workspace, Operation, Operation | None, Options]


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
        results += _prove_functions(arguments, (workspace, clone(first), clone(second), options))
    else:
        if has_patterns(first):
            results += _prove_patterns(arguments, workspace, first, options)
        if find_pairs(first):
            results += _prove_functions(arguments, (workspace, clone(first), None, options))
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


def _prove_patterns(
    arguments: argparse.Namespace, workspace: Workspace, root: Operation, options: Options
) -> list[PatternResult]:
    with make_runner(arguments) as runner, progress(None, None, "proving") as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(1)

        return prove_patterns(workspace, root, options, runner, advance)


@lru_cache(maxsize=1)
def _entries(first: Operation, second: Operation | None) -> list[Pair | Outcome]:
    return pair_functions(first, second) if second else find_pairs(first)


def _check(files: _Files, index: int) -> Outcome:
    workspace, first, second, options = files
    return check_entry(workspace.semantics, _entries(first, second)[index], options)


def _prove_functions(arguments: argparse.Namespace, files: _Files) -> list[Outcome]:
    entries = _entries(files[1], files[2])
    outcomes = {}
    with make_runner(arguments) as runner, progress(None, len(entries), "proving") as bar:
        for index, answer in runner.run(_check, range(len(entries)), files):
            if isinstance(answer, Lost):
                answer = Outcome(entries[index].name, "undecided", answer.reason)
            outcomes[index] = answer
            bar.update(1)
    return [outcomes[index] for index in range(len(entries))]
