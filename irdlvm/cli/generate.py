"""Print random programs of some dialects: valid ones, or ones that break exactly one rule."""

from __future__ import annotations

import argparse

from irdlvm.cli.common import make_context, print_diagnostics
from irdlvm.cli.opt import SPLIT_MARKER
from irdlvm.cli.output import write_output
from irdlvm.context import Context
from irdlvm.diagnostics import Diagnostic, LoadError, error
from irdlvm.generate.generator import ANY_RULE, OPERATIONS, PER_FUNCTION, Generator

MAX_OPERATIONS = 10_000_000  # In all programs together, since they are held until printed.


def _count(text: str) -> int:
    if not (text.isascii() and text.isdecimal()) or len(text) > 20:
        raise argparse.ArgumentTypeError("expected a whole number")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("dialects", nargs="+", metavar="DIALECT", help="a dialect's name, or an IRDL file")
    add("--seed", type=_count, default=0, metavar="N", help="fixes the output (default: 0)")
    add(
        "--ops",
        type=_count,
        default=OPERATIONS,
        metavar="N",
        help="in each program, beside the constants and terminators (default: %(default)s)",
    )
    add("--count", type=_count, default=1, metavar="N", help=f"programs, between '{SPLIT_MARKER}'")
    add(
        "--ops-per-function",
        type=_count,
        default=PER_FUNCTION,
        metavar="N",
        help="the most in one function (default: %(default)s)",
    )
    for flag, metavar, summary in (
        ("--op", "NAME", "use only this operation; '*' matches anything"),
        ("--without", "NAME", "leave this operation out"),
        ("--type", "TYPE", "use only this type, where operations leave a choice"),
        ("--examples", "FILE", "valid programs that the search starts from"),
    ):
        add(flag, action="append", default=[], metavar=metavar, help=f"{summary} (repeatable)")
    add("--beyond-mlir", action="store_true", help="also use what mlir-opt 22 would refuse")
    add("--runnable", action="store_true", help="prefer functions that are defined for some input")
    add("--semantics", action="append", default=[], metavar="FILE", help="meanings, for --runnable")
    add(
        "--break",
        dest="breaks",
        metavar="RULE",
        help=f"break this rule and no other; '{ANY_RULE}' matches anything",
    )
    add("--list-rules", action="store_true", help="list the rules that --break can break, and stop")
    add("-o", dest="output", metavar="FILE", help="where to print (default: standard output)")
    add("--mlir-print-op-generic", action="store_true", help="print the generic form")
    add("--mlir-print-debuginfo", action="store_true", help="print locations")
    add("--mlir-print-local-scope", action="store_true", help="print no aliases")


def _dialect_names(context: Context, words: list[str]) -> list[str]:
    paths = [word for word in dict.fromkeys(words) if word.endswith((".mlir", ".irdlbc"))]
    loaded = [x.name for x in context.load(*paths).dialects] if paths else []
    return [word for word in words if word not in paths] + loaded


def _generator(arguments: argparse.Namespace) -> Generator:
    context = make_context(arguments)
    names, keep = _dialect_names(context, arguments.dialects), None
    if arguments.runnable:
        from irdlvm.generate.runnable import runnable
        from irdlvm.semantics import Semantics

        semantics = Semantics(context)
        for path in arguments.semantics:
            semantics.load(path)
        keep = runnable(semantics)
    elif arguments.semantics:
        raise ValueError("--semantics needs --runnable")
    return Generator(
        context,
        names,
        operations=arguments.op,
        without=arguments.without,
        types=arguments.type,
        examples=arguments.examples,
        seed=arguments.seed,
        portable=not arguments.beyond_mlir,
        keep=keep,
    )


def _report_gaps(generator: Generator) -> None:
    by_reason: dict[str, list[str]] = {}
    for name, reason in generator.missing.items():
        by_reason.setdefault(reason, []).append(name)
    gaps = [
        Diagnostic("warning", f"no instance of {', '.join(names)}: {reason}", None)
        for reason, names in by_reason.items()
    ]
    if generator.newer:
        names = ", ".join(generator.newer)
        gaps.append(Diagnostic("note", f"MLIR 22 lacks {names}; --beyond-mlir uses them", None))
    print_diagnostics(gaps)


def _output(generator: Generator, arguments: argparse.Namespace) -> str:
    if arguments.list_rules:
        return "".join(f"{name}\n" for name in generator.rules(arguments.breaks or ANY_RULE))
    programs = (
        generator.program(number, arguments.ops, arguments.breaks, arguments.ops_per_function)
        for number in range(arguments.count)
    )
    flags = (
        arguments.mlir_print_op_generic,
        arguments.mlir_print_debuginfo,
        arguments.mlir_print_local_scope,
    )
    return f"{SPLIT_MARKER}\n".join(program.text(*flags) for program in programs)


def run(arguments: argparse.Namespace) -> int:
    if max(arguments.ops, 1) * arguments.count > MAX_OPERATIONS:
        raise LoadError(error(f"--ops times --count is past the limit of {MAX_OPERATIONS}"))
    if not arguments.ops_per_function:
        raise LoadError(error("--ops-per-function must be positive"))
    try:
        generator = _generator(arguments)
        _report_gaps(generator)
        text = _output(generator, arguments)
    except ValueError as failure:
        raise LoadError(error(str(failure))) from None
    write_output(arguments.output, text)
    return 0
