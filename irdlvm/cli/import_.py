"""Turn a dialect's ODS into IRDL. Here -I is TableGen's include path."""

from __future__ import annotations

import argparse
import sys

from irdlvm.cli.common import make_context
from irdlvm.cli.output import write_output
from irdlvm.diagnostics import EXIT_OK
from irdlvm.ods import import_dialect, read_records


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a .td file of the dialect, or the output of llvm-tblgen --dump-json",
    )
    parser.add_argument("-o", dest="output", metavar="FILE", help="write the IRDL here")
    parser.add_argument("--dialect", metavar="NAME", help="the one to import, if there are several")
    parser.add_argument(
        "--facts-only", action="store_true", help="leave out summaries and all C++ text"
    )
    parser.add_argument(
        "--tblgen", metavar="PATH", help="the llvm-tblgen to run; by default the newest on the path"
    )


def run(arguments: argparse.Namespace) -> int:
    output = arguments.output
    context = make_context(arguments)
    sources = [read_records(x, arguments.search_paths, arguments.tblgen) for x in arguments.files]
    imported = import_dialect(
        sources, arguments.dialect, context=context, facts_only=arguments.facts_only
    )
    write_output(output, imported.text)
    print(*imported.leftovers.lines(), sep="\n", file=sys.stderr)
    return EXIT_OK
