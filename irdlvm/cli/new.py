"""Start a dialect: its IRDL, semantics, a lowering and lit tests, in a new folder."""

from __future__ import annotations

import argparse
import re
import tempfile
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from irdlvm.cli.common import make_context
from irdlvm.cli.output import write_output
from irdlvm.diagnostics import EXIT_OK, LoadError, error, printable

# The template is a working dialect of this name.
_TEMPLATE = "starter"
_NAME = re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="NAME", type=Path, help="the dialect's name, or a path that ends in it"
    )


def run(arguments: argparse.Namespace) -> int:
    folder: Path = arguments.folder
    name = folder.name
    if not _NAME.fullmatch(name):
        rule = "use lowercase letters, digits and single underscores, and start with a letter"
        raise LoadError(error(f"'{name}' cannot name a dialect: {rule}"))
    if make_context(arguments).dialect(name):
        raise LoadError(error(f"'{name}' is the name of a dialect already; choose another"))
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise LoadError(error(f"'{folder}' already exists, and is left as it is"))
    folder.parent.mkdir(parents=True, exist_ok=True)
    # The folder appears whole or not at all.
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        made = Path(scratch, name)
        _copy(files("irdlvm") / "templates" / _TEMPLATE, made, name)
        (made / ".gitignore").write_text("/build/\n", encoding="utf-8")
        made.replace(folder)
    write_output(
        None, printable(f"Made {folder}. Run its tests with: lit {folder / 'test'}") + "\n"
    )
    return EXIT_OK


def _copy(template: Traversable, target: Path, name: str) -> None:
    if template.is_dir():
        target.mkdir()
        for entry in template.iterdir():
            _copy(entry, target / entry.name.replace(_TEMPLATE, name), name)
    else:
        text = template.read_text(encoding="utf-8")
        target.write_text(text.replace(_TEMPLATE, name), encoding="utf-8")
