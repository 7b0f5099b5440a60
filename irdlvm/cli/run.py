"""Interpret a function and print its results, one a line."""

from __future__ import annotations

import argparse
import re

from irdlvm.cli.common import make_context, parse_input, print_diagnostics
from irdlvm.cli.output import write_output
from irdlvm.diagnostics import EXIT_OK, LoadError, error, suggestion
from irdlvm.semantics import Semantics, run_function
from irdlvm.semantics.definitions import functions_by_path
from irdlvm.semantics.interpreter import MAX_STEPS


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the program; - is standard input")
    parser.add_argument(
        "values", metavar="VALUE", nargs="*", help="an argument: 7, -0.5, true, poison, '(1, 2)'"
    )
    parser.add_argument("--entry", default="main", metavar="NAME", help="the function to run")
    parser.add_argument(
        "--arg", action="append", default=[], metavar="VALUE", help="an argument, as a flag"
    )
    parser.add_argument(
        "--semantics", action="append", default=[], metavar="FILE", help="a semantics file to load"
    )
    parser.add_argument("--index-width", type=int, choices=(32, 64), default=64)
    parser.add_argument("--max-steps", type=int, default=MAX_STEPS, metavar="N")
    # argparse would take -inf and -1e9 for flags.
    parser._negative_number_matcher = re.compile(r"-(\.?\d|inf|nan)")


def run(arguments: argparse.Namespace) -> int:
    context = make_context(arguments)
    semantics = Semantics(context)
    semantics.load(*arguments.semantics)
    functions = functions_by_path(parse_input(context, arguments.file).checked())[0]
    name = "::".join("@" + part.removeprefix("@") for part in arguments.entry.split("::"))
    if name not in functions:
        hint = suggestion(name, functions) or "; name one with --entry"
        raise LoadError(error(f"'{arguments.file}' has no function '{name}'{hint}"))
    function, values = functions[name], [*arguments.values, *arguments.arg]
    try:
        execution = run_function(
            semantics, function, values, arguments.index_width, arguments.max_steps
        )
    except ValueError as failure:
        raise LoadError(error(str(failure), function.origin)) from None
    print_diagnostics(execution.warnings)
    lines = [*execution.texts, *(f"{buffer.name} = {buffer.text}" for buffer in execution.buffers)]
    write_output(None, "".join(f"{line}\n" for line in lines))
    return EXIT_OK
