"""How the commands that look at an IRDL file load it."""

from __future__ import annotations

import argparse
from collections.abc import Iterable
from functools import cached_property, partial

from irdlvm.cli.common import make_context, read_input
from irdlvm.context import Context
from irdlvm.context.neighbours import File, Neighbourhood, load_subject
from irdlvm.irdl.model import Library


def bare_context(arguments: argparse.Namespace) -> Context:
    """The context of the command line, without its `--irdl-file`s."""
    return make_context(argparse.Namespace(**{**vars(arguments), "irdl_file": []}))


class Definitions:
    """The IRDL files of one run. Each may refer to the others, and to those beside it."""

    def __init__(self, arguments: argparse.Namespace, paths: Iterable[str]) -> None:
        self._arguments = arguments
        self._near = Neighbourhood(paths)

    @cached_property
    def _chosen(self) -> list[File]:
        return [File(*read_input(path)) for path in self._arguments.irdl_file]

    def open(self, subject: File) -> tuple[Context, Library]:
        """Load a file in a context of its own."""
        context, find = bare_context(self._arguments), partial(self._near.find, subject.name)
        return context, load_subject(context, subject, self._chosen, find)
