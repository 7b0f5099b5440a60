"""How the commands that look at an IRDL file load it."""

from __future__ import annotations

import argparse
from collections.abc import Iterable

from irdlvm.cli.common import make_context, read_input
from irdlvm.context import Context
from irdlvm.context.neighbours import File, beside, load_subject, nearest_first, read_files
from irdlvm.irdl.model import Library


def bare_context(arguments: argparse.Namespace) -> Context:
    """The context of the command line, without its `--irdl-file`s."""
    return make_context(argparse.Namespace(**{**vars(arguments), "irdl_file": []}))


def open_definitions(
    arguments: argparse.Namespace, subject: File, others: Iterable[str] = ()
) -> tuple[Context, Library]:
    """Load a file in a context of its own. It may refer to those beside it, and to `others`."""
    context = bare_context(arguments)
    chosen = [File(*read_input(path)) for path in arguments.irdl_file]
    files = [subject, *chosen]
    known = set(context.dialect_names).union(*(file.dialects for file in files))
    is_whole = all(file.mentions <= known for file in files)
    near = [] if is_whole else nearest_first([*beside(subject.name), *others], subject.name)
    return context, load_subject(context, subject, chosen, read_files(near))
