"""Verify a program and print it, with mlir-opt's flags."""

from __future__ import annotations

import argparse
import gc
import re
from collections.abc import Iterator, Sequence

from irdlvm.cli.common import make_context, print_diagnostics, read_input, write_output
from irdlvm.context import Context, Module
from irdlvm.diagnostics import Diagnostic, Location, Report, error
from irdlvm.ir import Operation
from irdlvm.ir.attributes import encode
from irdlvm.ir.source import Source
from irdlvm.lit.expectations import Expectations
from irdlvm.lit.reach import Reach
from irdlvm.printer import print_ir
from irdlvm.printer.operations import is_implicit_module

SPLIT_MARKER = "// -----"
_NEAR_MISS = re.compile(rb"// ---")
# mlir-opt's flags that ask for what happens anyway, or for nothing that shows.
_HARMLESS = (
    "--mlir-disable-threading",
    "--mlir-print-assume-verified",
    "--mlir-print-op-on-diagnostic",
    "--verify-each",
    "--verify-roundtrip",
)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="-", help="the program (default: standard input)")
    add("-o", dest="output", metavar="FILE", help="where to print (default: standard output)")
    add("--mlir-print-op-generic", action="store_true", help="print the generic form")
    add("--mlir-print-debuginfo", action="store_true", help="print locations")
    add("--mlir-print-local-scope", action="store_true", help="print no aliases or resources")
    add(
        "--split-input-file",
        nargs="?",
        const=SPLIT_MARKER,
        metavar="MARKER",
        help=f"treat the chunks between '{SPLIT_MARKER}', or =MARKER, as separate programs",
    )
    add(
        "--output-split-marker",
        default=SPLIT_MARKER,
        metavar="MARKER",
        help="the line to print between chunks",
    )
    add(
        "--verify-diagnostics",
        nargs="?",
        const="all",
        choices=("all", "only-expected"),
        help="succeed when the diagnostics are those that the expected-* comments describe",
    )
    add("--no-implicit-module", action="store_true", help="put no module around the one operation")
    add("--show-dialects", action="store_true", help="list the dialects and stop")
    for flag in _HARMLESS:
        add(flag, nargs="?", help=argparse.SUPPRESS)
    parser.set_defaults(unknown_flags=_refusal)


def _refusal(flags: Sequence[str]) -> str:
    listed = ", ".join(f"'{flag}'" for flag in flags)
    return (
        f"unsupported: {listed}. 'irdlvm opt' only verifies and prints; it runs no passes. "
        "Run a pass with mlir-opt, or PDL patterns with 'irdlvm lower'"
    )


def run(arguments: argparse.Namespace) -> int:
    context = make_context(arguments)
    if arguments.show_dialects:
        write_output(None, f"Available Dialects: {','.join(sorted(context.dialect_names))}\n")
        return 0
    # Views live as long as their module, so frequent collections find nothing and double the time.
    gc.set_threshold(1_000_000)
    data, name = read_input(arguments.file)
    problems: list[Diagnostic] = []
    outputs = []
    for module, chunk, first_line in _chunks(context, data, name, arguments.split_input_file):
        diagnostics = list(module.report.diagnostics)
        top = module.root if module.report.ok else None
        if top and arguments.no_implicit_module:
            top = _explicit_top(top, name, diagnostics)
        if arguments.verify_diagnostics:
            only_expected = arguments.verify_diagnostics == "only-expected"
            expectations = Expectations(chunk, name, first_line)
            diagnostics = expectations.check(
                diagnostics, only_expected, Reach(module, context).hides
            )
        print_diagnostics(diagnostics)
        problems += diagnostics
        outputs.append(_printed(top, module, context, arguments) if top else "")
    status = Report(problems).exit_status
    if not status or arguments.output in (None, "-"):
        write_output(arguments.output, encode(f"{arguments.output_split_marker}\n".join(outputs)))
    return status


def _chunks(
    context: Context, data: bytes, name: str, marker: str | None
) -> Iterator[tuple[Module, bytes, int]]:
    """Each program, with its text and the number of its first line."""
    modules = (
        context.parse_chunks(data, name=name, split=marker)
        if marker
        else [context.parse(data, name)]
    )
    source = modules[0].source
    for module, (start, end) in zip(modules, source.chunks(marker), strict=True):
        print_diagnostics(_near_misses(source, data, start, end) if marker == SPLIT_MARKER else ())
        yield module, data[start:end], source.locate(start).line


def _near_misses(source: Source, data: bytes, start: int, end: int) -> Iterator[Diagnostic]:
    for match in _NEAR_MISS.finditer(data, start, end):
        yield Diagnostic(
            "warning", "near miss with file split marker", source.locate(match.start())
        )


def _explicit_top(root: Operation, name: str, diagnostics: list[Diagnostic]) -> Operation | None:
    operations = list(root.children()) if is_implicit_module(root) else [root]
    if len(operations) == 1:
        return operations[0]
    message = f"source must contain a single top-level operation, found: {len(operations)}"
    diagnostics.append(error(message, Location(name)))
    return None


def _printed(
    top: Operation, module: Module, context: Context, arguments: argparse.Namespace
) -> str:
    is_local = arguments.mlir_print_local_scope
    text = print_ir(
        top,
        context,
        generic=arguments.mlir_print_op_generic,
        debug_info=arguments.mlir_print_debuginfo,
        resources=None if is_local else module.resources,
        local_scope=is_local,
    )
    return text if is_local else text + "\n"
