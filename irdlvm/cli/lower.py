"""Apply PDL patterns to a program, proving each instance that is applied."""

from __future__ import annotations

import argparse
import gc

from irdlvm.cli.common import print_diagnostics
from irdlvm.cli.output import write_output
from irdlvm.cli.proving import (
    add_lowering_flags,
    add_target_flags,
    make_target,
    make_workspace,
    open_proofs,
    read_verified,
    report_refusal,
)
from irdlvm.diagnostics import EXIT_OK, LoadError, error
from irdlvm.rewrite.lowering import NotLowered, lower


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", default="-", help="the program (default: standard input)")
    add("-o", dest="output", metavar="FILE", help="where to print (default: standard output)")
    add("--expand", action="store_true", help="replace what is left by its definition")
    add("--mlir-print-op-generic", action="store_true", help="print the generic form")
    add("--mlir-print-debuginfo", action="store_true", help="print locations")
    add_target_flags(parser)
    add_lowering_flags(parser)


def run(arguments: argparse.Namespace) -> int:
    workspace = make_workspace(arguments)
    context = workspace.context
    target = make_target(arguments, context)
    if not (arguments.patterns or arguments.expand or target):
        raise LoadError(error("nothing to do: give --patterns, --expand or --target"))
    options = {
        "expand": arguments.expand,
        "generic": arguments.mlir_print_op_generic,
        "debug_info": arguments.mlir_print_debuginfo,
    }
    program = read_verified(context, arguments.file)
    if not target:  # Editable IR is many objects, and only a search for routes makes garbage of it.
        gc.disable()
    try:
        with open_proofs(arguments, workspace) as (proofs, patterns):
            if target:
                from irdlvm.targets.lowering import lower_to  # Only this needs networkx.

                lowered = lower_to(target, proofs, program, patterns, **options)
            else:
                lowered = lower(proofs, program, patterns, **options)
    except NotLowered as failure:
        return report_refusal(failure)
    finally:
        gc.freeze()
        gc.enable()
    print_diagnostics(lowered.warnings)
    write_output(arguments.output, lowered.text)
    return EXIT_OK
