"""The flags that `prove`, `lower`, `target` and `synth` share."""

from __future__ import annotations

import argparse
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path

from irdlvm.cli.common import make_recipe, parse_input, print_diagnostics, progress
from irdlvm.context import Context, Module
from irdlvm.diagnostics import LoadError, error
from irdlvm.jobs import Runner, open_runner
from irdlvm.prove import Options
from irdlvm.rewrite.lowering import NotLowered, Proofs
from irdlvm.rewrite.reading import Pattern, read_patterns
from irdlvm.rewrite.workspace import Workspace
from irdlvm.semantics import Semantics
from irdlvm.targets import Target, load_target_text


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("expected a number of seconds above 0")
    return float(text)


def count(text: str) -> int:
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
        type=seconds,
        default=Options().timeout,
        metavar="SECONDS",
        help="the time limit (default: %(default)s)",
    )
    add(
        "--max-memory",
        type=count,
        default=Options().max_memory,
        metavar="MB",
        help="the limit for all solvers on a machine together (default: %(default)s)",
    )
    add("--reals", action="store_true", help="accept a float rewrite that holds over the reals")
    add("-j", "--jobs", type=count, metavar="N", help="processes (default: one a core, up to 8)")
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
        return load_target_text(context, _target_text(arguments), arguments.target)
    if arguments.legal is None:
        return None
    names = (name.strip() for listed in arguments.legal for name in listed.split(","))
    return Target.of_names(context, filter(None, names))


def _target_text(arguments: argparse.Namespace) -> bytes:
    """It is read once, since it may be a pipe."""
    if "target_text" not in arguments:
        arguments.target_text = Path(arguments.target).read_bytes()
    return bytes(arguments.target_text)


def make_options(arguments: argparse.Namespace) -> Options:
    return Options(arguments.timeout, arguments.reals, max_memory=arguments.max_memory)


def make_workspace(arguments: argparse.Namespace) -> Workspace:
    recipe = make_recipe(arguments)
    semantics = Semantics(recipe())
    semantics.load(*arguments.semantics)
    if getattr(arguments, "target", None):
        recipe = partial(_with_target, recipe, _target_text(arguments), arguments.target)
    return Workspace(semantics, recipe)


def _with_target(recipe: Callable[[], Context], text: bytes, name: str) -> Context:
    context = recipe()
    load_target_text(context, text, name)
    return context


def read_verified(context: Context, path: str) -> Module:
    """An invalid file ends the command with status 2, since 1 says that something was refuted."""
    module = parse_input(context, path)
    if module.report.verdict == "invalid":
        raise LoadError(*module.report.diagnostics)
    module.checked()
    return module


def _read_patterns(context: Context, path: str) -> list[Pattern]:
    patterns = read_patterns(read_verified(context, path).root)
    if not patterns:
        raise LoadError(error(f"'{path}' holds no pdl.pattern"))
    return patterns


@contextmanager
def open_proofs(
    arguments: argparse.Namespace, workspace: Workspace
) -> Iterator[tuple[Proofs, list[Pattern]]]:
    """What the flags of `add_lowering_flags` ask for."""
    patterns = [p for path in arguments.patterns for p in _read_patterns(workspace.context, path)]
    options = make_options(arguments)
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
