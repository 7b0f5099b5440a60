"""Find a proved lowering of an operation as PDL, or cheaper operations for a file's functions."""

from __future__ import annotations

import argparse
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from irdlvm.cli.common import print_diagnostics, progress
from irdlvm.cli.output import write_output
from irdlvm.cli.proving import (
    add_proof_flags,
    add_target_flags,
    make_options,
    make_runner,
    make_target,
    make_workspace,
    read_verified,
)
from irdlvm.diagnostics import (
    EXIT_OK,
    EXIT_UNDECIDED,
    Diagnostic,
    DiagnosticError,
    LoadError,
    error,
)
from irdlvm.ir import Attribute
from irdlvm.irdl.constraints import Enum
from irdlvm.irdl.inference import conjuncts
from irdlvm.jobs import Runner
from irdlvm.printer import is_newer, print_ir
from irdlvm.rewrite.workspace import Workspace
from irdlvm.synth import find_lowering, improve
from irdlvm.synth.patterns import DEFAULT_OPTIONS
from irdlvm.targets import Target

Progress = Callable[[int, int, str], None]
_Answer = tuple[str, list[Diagnostic]]


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("subject", metavar="OP|FILE", help="the operation to lower, or the program to improve")
    add("-o", dest="output", metavar="FILE", help="where to print (default: standard output)")
    add("--type", action="append", default=[], help="search only at this type (repeatable)")
    add("--attribute", action="append", default=[], metavar="NAME=VALUE", help="fix an attribute")
    add_target_flags(parser, required=True)
    add_proof_flags(parser)
    parser.set_defaults(timeout=DEFAULT_OPTIONS.timeout)


def run(arguments: argparse.Namespace) -> int:
    if arguments.reals:
        raise LoadError(error("--reals does not apply: what synth finds holds in IEEE 754"))
    workspace = make_workspace(arguments)
    target = make_target(arguments, workspace.context)
    assert target
    subject = arguments.subject
    is_file = (
        subject == "-" or subject.endswith(".mlir") or "/" in subject or Path(subject).exists()
    )
    search = _improve if is_file and not workspace.semantics.has_meaning(subject) else _lower
    with make_runner(arguments) as runner, progress(None, None, "searching") as bar:

        def advance(done: int, total: int, text: str) -> None:
            bar.total = total
            bar.set_postfix_str(text, refresh=False)
            bar.update(done - bar.n)

        def tick() -> None:
            """Keep the clock moving, since one job may take minutes."""
            while not finished.wait(1):
                bar.refresh()

        finished = threading.Event()
        if sys.stderr.isatty():
            threading.Thread(target=tick, daemon=True).start()
        try:
            text, diagnostics = search(arguments, workspace, target, runner, advance)
        finally:
            finished.set()
    print_diagnostics(diagnostics)
    if text:
        write_output(arguments.output, text)
    return EXIT_UNDECIDED if any(d.severity == "undecided" for d in diagnostics) else EXIT_OK


def _lower(
    arguments: argparse.Namespace,
    workspace: Workspace,
    target: Target,
    runner: Runner,
    on: Progress,
) -> _Answer:
    def parsed(flag: str, text: str) -> Attribute:
        try:
            return workspace.context.parse_attribute(text)
        except DiagnosticError as failure:
            raise LoadError(error(f"{flag} '{text}': {failure.diagnostics[0].message}")) from None

    def attribute(name: str, text: str) -> Attribute:
        """The keyword of an enum's case, or MLIR text."""
        slot = workspace.semantics.attribute_slots(arguments.subject).get(name)
        for part in conjuncts(slot.constraint) if slot else ():
            if isinstance(part, Enum) and text in part.keywords:
                return part.cases[text]
        return parsed("--attribute", text or "unit")

    types = [parsed("--type", text) for text in arguments.type]
    entries = (entry.partition("=") for entry in arguments.attribute)
    attributes = {key.strip(): attribute(key.strip(), value) for key, _, value in entries}
    options = make_options(arguments)._replace(reals=False)
    found = find_lowering(
        workspace, target, arguments.subject, types, attributes, options, runner, on
    )
    failures = (attempt for attempt in found.attempts if attempt.result.program is None)
    return found.patterns, [Diagnostic("undecided", str(attempt)) for attempt in failures]


def _improve(
    arguments: argparse.Namespace,
    workspace: Workspace,
    target: Target,
    runner: Runner,
    on: Progress,
) -> _Answer:
    if arguments.type or arguments.attribute:
        raise LoadError(error("--type and --attribute are for an operation, not for a file"))
    context = workspace.context
    module = read_verified(context, arguments.subject)
    better = improve(
        workspace,
        target,
        module.root,
        make_options(arguments)._replace(reals=False),
        runner,
        on,
    )
    context.parse(better.root, name="<improved>").checked()
    text = print_ir(better.root, context, resources=module.resources, newer=is_newer(module))
    return text, [*better.remarks, *better.unfinished]
