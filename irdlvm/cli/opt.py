"""Verify a program and print it, with mlir-opt's flags."""

from __future__ import annotations

import argparse
import re
from collections.abc import Sequence

from irdlvm.cli.common import make_context, print_diagnostics, read_input
from irdlvm.cli.output import write_output
from irdlvm.context import Context, Module
from irdlvm.diagnostics import Diagnostic, DiagnosticError, LoadError, Location, Report, error
from irdlvm.interp import Version
from irdlvm.ir.attributes import encode
from irdlvm.ir.source import Source
from irdlvm.ir.views import IMPLICIT_MODULE, Tree
from irdlvm.printer import Options, emitted, printed, resource_section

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
    add("--emit-bytecode", action="store_true", help="write MLIR's bytecode instead of text")
    add(
        "--emit-bytecode-version",
        type=int,
        choices=range(Version.LATEST_VERSION + 1),
        metavar="N",
        help=f"the version of that format (default: {Version.LATEST_VERSION:d})",
    )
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
    version = arguments.emit_bytecode_version
    if version is not None and not arguments.emit_bytecode:
        raise LoadError(error("--emit-bytecode-version needs --emit-bytecode"))
    if arguments.emit_bytecode and version is None:
        version = Version.LATEST_VERSION
    context = make_context(arguments)
    if arguments.show_dialects:
        write_output(None, f"Available Dialects: {','.join(sorted(context.dialect_names))}\n")
        return 0
    source = (
        Source(*read_input(arguments.file))
        if arguments.file == "-"
        else Source.read(arguments.file)
    )
    options = Options(
        arguments.mlir_print_op_generic,
        arguments.mlir_print_debuginfo,
        arguments.mlir_print_local_scope,
    )
    marker = arguments.split_input_file
    problems: list[Diagnostic] = []
    outputs = []
    for start, end in source.chunks(marker):
        if marker == SPLIT_MARKER and not source.is_bytecode(start):
            _warn_of_near_misses(source, start, end)
        module = context.parse_range(source, start, end)
        diagnostics = list(module.report.diagnostics)
        top = _top(module, arguments.no_implicit_module, diagnostics) if module.report.ok else None
        try:
            outputs.append(b"" if top is None else _written(top, module, options, version))
        except DiagnosticError as failure:
            outputs.append(b"")
            diagnostics += failure.diagnostics
        if arguments.verify_diagnostics:
            diagnostics = _unexpected(diagnostics, module, (start, end), context, arguments)
        if diagnostics:
            print_diagnostics(diagnostics)
            problems += diagnostics
        module.discard()
    status = Report(problems).exit_status
    if not status or arguments.output in (None, "-"):
        write_output(arguments.output, encode(f"{arguments.output_split_marker}\n").join(outputs))
    return status


def _warn_of_near_misses(source: Source, start: int, end: int) -> None:
    for match in _NEAR_MISS.finditer(source.text, start, end):
        place = source.locate(match.start())
        print_diagnostics([Diagnostic("warning", "near miss with file split marker", place)])


def _top(module: Module, must_be_written: bool, diagnostics: list[Diagnostic]) -> int | None:
    """The number of the operation to print."""
    # Not `module.tree`, whose views would keep the session from the next chunk.
    root = Tree(module.session, module.source, module.linker.defaults).root_index
    if root != IMPLICIT_MODULE or not must_be_written:
        return root
    count = sum(1 for _ in module.root.children())
    if count == 1:
        return root + 1
    message = f"source must contain a single top-level operation, found: {count}"
    diagnostics.append(error(message, Location(module.source.name)))
    return None


def _unexpected(
    diagnostics: list[Diagnostic],
    module: Module,
    span: tuple[int, int],
    context: Context,
    arguments: argparse.Namespace,
) -> list[Diagnostic]:
    from irdlvm.lit.expectations import Expectations
    from irdlvm.lit.reach import Reach

    source, (start, end) = module.source, span
    expectations = Expectations(source.text[start:end], source.name, source.locate(start).line)
    only_expected = arguments.verify_diagnostics == "only-expected"
    return expectations.check(diagnostics, only_expected, Reach(module, context).hides)


def _written(top: int, module: Module, options: Options, version: int | None) -> bytes:
    """As that version of bytecode, or as text."""
    if version is not None:
        return emitted(module.session, top, module.source, version)
    ending = b"" if options.local_scope else resource_section(module.resources) + b"\n"
    return printed(module.session, top, module.source, options, ending=ending)
