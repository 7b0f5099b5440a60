"""The one dialect that `export` and `specialize` work on."""

from __future__ import annotations

import argparse
import os

from irdlvm.cli.authoring import Definitions
from irdlvm.cli.common import make_context, read_input
from irdlvm.context import Context
from irdlvm.context.neighbours import File
from irdlvm.diagnostics import LoadError, error


def add_subject(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("subject", metavar="DIALECT", help="an IRDL file, or a dialect's name")
    parser.add_argument(
        "--dialect", metavar="NAME", help="the one to take, if the file has several"
    )


def open_subject(arguments: argparse.Namespace) -> tuple[Context, str]:
    """A context, and the name of the dialect in it."""
    subject = arguments.subject
    if subject.isidentifier() and not os.path.isfile(subject):
        return make_context(arguments), subject
    context, library = Definitions(arguments, [subject]).open(File(*read_input(subject)))
    names = list(dict.fromkeys(dialect.name for dialect in library.dialects))
    if arguments.dialect is None and len(names) != 1:
        advice = f"; choose one of {', '.join(names)} with --dialect" * bool(names)
        raise LoadError(error(f"'{subject}' defines {len(names)} dialects{advice}"))
    return context, arguments.dialect or names[0]
