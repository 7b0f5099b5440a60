"""The flags that `prove`, `lower`, `target` and `synth` share."""

from __future__ import annotations

import argparse
import math
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

from irdlvm.cli.common import make_context, parse_input, print_diagnostics, progress
from irdlvm.context import Context
from irdlvm.diagnostics import LoadError, error
from irdlvm.jobs import Runner, open_runner
from irdlvm.prove import Options
from irdlvm.rewrite.lowering import NotLowered, Proofs
from irdlvm.rewrite.reading import Pattern, read_patterns
from irdlvm.rewrite.workspace import Workspace
from irdlvm.semantics import Semantics
from irdlvm.targets import Target, load_target, load_target_text


def _seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("expected a number of seconds above 0")
    return float(text)


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("expected a whole number, 1 or more")
    return int(text)


def add_proof_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--semantics",
        action="append",
        default=[],
        metavar="FILE",
        help="what types and operations mean (repeatable)",
    )
    add(
        "--timeout",
        type=_seconds,
        default=Options().timeout,
        metavar="SECONDS",
        help="the time limit (default: %(default)s)",
    )
    add("--reals", action="store_true", help="accept a float rewrite that holds over the reals")
    add("-j", "--jobs", type=_count, metavar="N", help="local processes (default: one a core)")
    add("--scheduler", metavar="ADDRESS", help="run the jobs on this Dask cluster")


def add_target_flags(parser: argparse.ArgumentParser, required: bool = False) -> None:
    group = parser.add_mutually_exclusive_group(required=required)
    group.add_argument("--target", metavar="FILE", help="the legal operations and their costs")
    group.add_argument(
        "--legal", action="append", metavar="OP,OP", help="the legal operations, each at cost 1"
    )


def add_lowering_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--patterns", action="append", default=[], metavar="FILE", help="PDL (repeatable)")
    add("--unchecked", action="store_true", help="use the patterns without proving them")
    add_proof_flags(parser)


def make_runner(arguments: argparse.Namespace) -> AbstractContextManager[Runner]:
    return open_runner(arguments.jobs, arguments.scheduler)


def make_target(arguments: argparse.Namespace, context: Context) -> Target | None:
    if arguments.target is not None:
        return load_target(context, arguments.target)
    if arguments.legal is None:
        return None
    names = (name.strip() for listed in arguments.legal for name in listed.split(","))
    return Target.of_names(context, filter(None, names))


def make_workspace(arguments: argparse.Namespace) -> Workspace:
    semantics = Semantics(make_context(arguments))
    semantics.load(*arguments.semantics)
    if not arguments.scheduler and sys.platform == "linux":
        return Workspace(semantics)
    plain = (str, list, bool, type(None))
    flags = {name: value for name, value in vars(arguments).items() if isinstance(value, plain)}
    paths = [*arguments.irdl_file, *filter(None, [getattr(arguments, "target", None)])]
    files = {path: Path(path).read_bytes() for path in paths}
    return Workspace(semantics, partial(_context_elsewhere, argparse.Namespace(**flags), files))


def _context_elsewhere(arguments: argparse.Namespace, files: dict[str, bytes]) -> Context:
    """The context of the command line, on a worker that may not see the command's files."""
    paths, arguments.irdl_file = arguments.irdl_file, []
    context = make_context(arguments)
    context.load_sources({files[path]: path for path in paths}.items())
    if target := getattr(arguments, "target", None):
        load_target_text(context, files[target], target)
    return context


def _read_patterns(context: Context, path: str) -> list[Pattern]:
    module = parse_input(context, path)
    patterns = read_patterns(module.checked())
    if not patterns:
        raise LoadError(error(f"'{path}' holds no pdl.pattern"))
    return patterns


@contextmanager
def open_proofs(
    arguments: argparse.Namespace, workspace: Workspace
) -> Iterator[tuple[Proofs, list[Pattern]]]:
    """What the flags of `add_lowering_flags` ask for."""
    patterns = [p for path in arguments.patterns for p in _read_patterns(workspace.context, path)]
    options = Options(arguments.timeout, arguments.reals)
    with make_runner(arguments) as runner, progress(None, None, "proving") as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(1)

        yield Proofs(workspace, not arguments.unchecked, options, runner, advance), patterns


def report_refusal(failure: NotLowered) -> int:
    """Print why a lowering was refused, with the counterexamples."""
    print_diagnostics(failure.diagnostics)
    for outcome in failure.outcomes:
        if outcome.counterexample:
            print(outcome, file=sys.stderr)
    return failure.exit_status
