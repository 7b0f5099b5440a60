"""Prove that passes, PDL patterns or an @src/@tgt pair keep the meaning of programs."""

from __future__ import annotations

import argparse
import json
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from irdlvm.cli.common import print_diagnostics, progress, read_input
from irdlvm.cli.output import write_output
from irdlvm.cli.proving import (
    add_proof_flags,
    count,
    make_options,
    make_runner,
    make_workspace,
    seconds,
)
from irdlvm.cli.reporting import Findings, unreadable
from irdlvm.cli.sarif import proofs_to_sarif, to_sarif
from irdlvm.diagnostics import (
    EXIT_UNDECIDED,
    Diagnostic,
    DiagnosticError,
    LoadError,
    Location,
    error,
    printable,
)
from irdlvm.passes import Case, Checker, Failure, Finding, OptTool, Program, parse_pipeline
from irdlvm.passes.checking import Result
from irdlvm.prove import Cause
from irdlvm.rewrite.proving import PatternResult, Verdict

SPLIT_MARKER = "// -----"
LEAST_TOOL_SECONDS = 5.0  # A short limit for proofs must not make a slow start look like a hang.


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "inputs",
        nargs="+",
        metavar="FILE",
        help="patterns or a pair; a file before a pass and the file after it; or with --passes, "
        "any files. A folder stands for its .mlir files",
    )
    add(
        "--split-input-file",
        nargs="?",
        const=SPLIT_MARKER,
        metavar="MARKER",
        help=f"treat the chunks between '{SPLIT_MARKER}', or =MARKER, as separate programs",
    )
    add_proof_flags(parser)
    add("--type", action="append", default=[], help="claim patterns only at this type (repeatable)")
    add("--max-width", type=count, metavar="BITS", help="claim patterns only up to this width")
    add("--max-size", type=count, metavar="N", help="claim only sizes, arities and trips up to N")
    add("--index-width", type=int, choices=(32, 64), help="the bits in an index (default: both)")
    add("--dump-smt", metavar="DIR", help="write each query there as SMT-LIB")
    add("--reproducers", metavar="DIR", help="write each refutation there, for mlir-runner")
    add("--format", choices=("text", "json", "sarif"), default="text")
    add = parser.add_argument_group("running passes").add_argument
    add(
        "--passes",
        "--pass-pipeline",
        action="append",
        metavar="A,B",
        help="run these, or a pipeline as mlir-opt writes one, and check each pass",
    )
    add("--opt-tool", metavar="PATH", help="the tool that runs them (default: mlir-opt)")
    add("--opt-arg", action="append", default=[], metavar="=FLAG", help="for the tool; repeatable")
    add("--opt-timeout", type=seconds, metavar="SECONDS", help="for a pass (default: --timeout)")
    add("--no-reduce", action="store_true", help="do not look for a smaller program that fails")


def run(arguments: argparse.Namespace) -> int:
    try:
        verdict = _prove(arguments)
    except (DiagnosticError, OSError) as failure:
        refusal = _as_refusal(failure)
        if arguments.format == "text":
            raise refusal from None
        word = "undecided" if refusal.exit_status == EXIT_UNDECIDED else "error"
        diagnostics = [diagnostic.to_json() for diagnostic in refusal.diagnostics]
        report = {"ok": False, "verdict": word, "results": [], "diagnostics": diagnostics}
        _print_json(report if arguments.format == "json" else to_sarif(refusal.diagnostics, False))
        return refusal.exit_status
    if arguments.format != "text":
        _print_json(verdict.to_json() if arguments.format == "json" else proofs_to_sarif(verdict))
    elif arguments.passes or len(arguments.inputs) > 1 or _has_many(arguments):
        write_output(None, verdict.summary() + "\n")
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


def _has_many(arguments: argparse.Namespace) -> bool:
    """Whether there may be several programs, so that a result must say which it is about."""
    has_files = bool(arguments.passes) and len(arguments.inputs) > 1
    return has_files or bool(arguments.split_input_file) or os.path.isdir(arguments.inputs[0])


def _make_checker(arguments: argparse.Namespace) -> Checker:
    options = make_options(arguments)._replace(
        dump=arguments.dump_smt,
        types=tuple(arguments.type),
        max_width=arguments.max_width,
        max_size=arguments.max_size,
    )
    if arguments.index_width:
        options = options._replace(index_widths=(arguments.index_width,))
    reproduces = bool(arguments.reproducers)
    if not arguments.passes:
        if arguments.opt_tool or arguments.opt_arg or arguments.opt_timeout:
            raise LoadError(error("--opt-tool, --opt-arg and --opt-timeout need --passes"))
        return Checker(make_workspace(arguments), options, reproduces=reproduces)
    passes = [each for text in arguments.passes for each in parse_pipeline(text)]
    # A user's tool has the user's dialects. To mlir-opt they are unregistered.
    is_foreign = arguments.opt_tool is None and bool(arguments.irdl_file or arguments.search_paths)
    flags = ["--allow-unregistered-dialect"] * (is_foreign or arguments.allow_unregistered_dialect)
    # The tool verifies each program too, so what only it knows is left to it.
    arguments.skip_native_checks |= not is_foreign
    arguments.allow_unregistered_dialect |= arguments.opt_tool is not None
    limit = arguments.opt_timeout or max(options.timeout, LEAST_TOOL_SECONDS)
    tool = OptTool.find(arguments.opt_tool, list(dict.fromkeys(flags + arguments.opt_arg)), limit)
    workspace, reduces = make_workspace(arguments), not arguments.no_reduce
    return Checker(workspace, options, passes, tool, reduces, reproduces, is_foreign)


class _Inputs(Findings):
    """Reads the cases. A file that cannot be read does not keep the others from being checked."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        super().__init__(arguments.format)
        self._arguments = arguments
        self.failures: list[Failure] = []

    def add(self, file: str, status: int, diagnostics: Sequence[Diagnostic]) -> None:
        reason = "it cannot be checked"
        place, found = Location(file), tuple(diagnostics)
        self.failures.append(Failure(Cause.UNREADABLE, reason, place, diagnostics=found))

    def cases(self) -> Iterator[Case]:
        for paths in self._paths():
            try:
                yield from self._cases_in(*paths)
            except OSError as problem:
                if not _has_many(self._arguments):
                    raise
                self.add(paths[0], 0, [unreadable(str(problem.filename), problem)])
            except LoadError as problem:
                self.add(paths[0], 0, problem.diagnostics)

    def _paths(self) -> list[tuple[str, ...]]:
        given = self._arguments.inputs
        if self._arguments.passes or len(given) == 1:
            return [(path,) for path in self.expand(given, ".mlir")]
        if len(given) > 2:
            raise LoadError(error("expected one file, or one before a pass and one after it"))
        if not all(map(os.path.isdir, given)):
            return [tuple(given)]
        names = (os.path.relpath(p, top) for top in given for p in self.expand([top], ".mlir"))
        return [tuple(os.path.join(top, name) for top in given) for name in dict.fromkeys(names)]

    def _cases_in(self, *paths: str) -> list[Case]:
        marker = self._arguments.split_input_file
        before, *rest = (Program(*read_input(path)).chunks(marker) for path in paths)
        if rest and len(rest[0]) != len(before):
            message = f"it has {len(before)} chunks, but '{paths[1]}' has {len(rest[0])}"
            raise LoadError(error(message, Location(paths[0])))
        return [Case(*chunks) for chunks in zip(before, *rest, strict=True)]


def _prove(arguments: argparse.Namespace) -> Verdict:
    checker, inputs = _make_checker(arguments), _Inputs(arguments)
    cases, has_many = list(inputs.cases()), _has_many(arguments)
    folder = _Reproducers(arguments.reproducers) if arguments.reproducers else None
    results: list[Result] = []
    with make_runner(arguments) as runner, progress(None, None, "proving") as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        for group in (inputs.failures, checker.check_all(cases, runner, advance)):
            for result in group:
                is_unread = isinstance(result, Failure) and result.cause is Cause.UNREADABLE
                if isinstance(result, Failure) and is_unread and not (has_many or result.step):
                    raise DiagnosticError(*result.diagnostics)
                results.append(result)
                written = folder.write(result) if folder else []
                if arguments.format == "text":
                    bar.clear()
                    _print(result, has_many, written)
    if results:
        return Verdict(results)
    names = ", ".join(f"'{path}'" for path in arguments.inputs)
    if arguments.passes or len(arguments.inputs) > 1:
        raise LoadError(error(f"there is no function to compare in {names}"))
    expected = "PDL patterns, the functions '@src' and '@tgt', a second file, or --passes"
    raise LoadError(error(f"nothing to prove in {names}: expected {expected}"))


def _print(result: Result, with_place: bool, written: Sequence[Path]) -> None:
    if isinstance(result, PatternResult):
        print_diagnostics(result.diagnostics)
        write_output(None, f"{result.summary()}\n")
        return
    place = printable(f"{result.place}: ") if with_place or isinstance(result, Failure) else ""
    notes = "".join(f"  {printable(f'wrote {path}')}\n" for path in written)
    write_output(None, f"{place}{result}\n{notes}")


class _Reproducers:
    """Files for bug reports. None that is there already is replaced."""

    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)
        self._folder.mkdir(parents=True, exist_ok=True)
        self._taken = {name.partition(".")[0] for name in os.listdir(folder)}

    def write(self, result: Result) -> list[Path]:
        if isinstance(result, PatternResult):
            return []
        texts = {}
        if result.step and result.reduced:
            command = printable(result.step.command)
            texts["input.mlir"] = f"// RUN: {command} %s\n\n{result.reduced.before}"
        if isinstance(result, Finding) and result.reproducer:
            texts["run.mlir"] = result.reproducer
        if not texts:
            return []
        name = result.name if isinstance(result, Finding) else result.cause.label
        stem = plain = re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-")[:80] or "function"
        for number in range(2, len(self._taken) + 3):
            if stem not in self._taken:
                break
            stem = f"{plain}-{number}"
        self._taken.add(stem)
        paths = [self._folder / f"{stem}.{suffix}" for suffix in texts]
        for path, text in zip(paths, texts.values(), strict=True):
            write_output(str(path), text)
        return paths
