"""What the commands share: their context, their input and their output."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from irdlvm.context import Context, Module
from irdlvm.diagnostics import Diagnostic, LoadError, Location, error
from irdlvm.ir.source import read_stream

if TYPE_CHECKING:
    from tqdm import tqdm

_Item = TypeVar("_Item")
STANDARD_INPUT = "<stdin>"


def make_context(arguments: argparse.Namespace) -> Context:
    for folder in arguments.search_paths:
        if not os.path.isdir(folder):
            raise LoadError(error(f"-I {folder}: there is no such folder"))
    context = Context(
        skip_native_checks=arguments.skip_native_checks,
        allow_unregistered=arguments.allow_unregistered_dialect,
        search_paths=arguments.search_paths,
        map_files=True,
        max_errors=None
        if getattr(arguments, "verify_diagnostics", None)
        else arguments.max_errors or None,
    )
    for plugin in arguments.plugin:
        _run_plugin(context, plugin)
    if arguments.irdl_file:
        context.load(*dict.fromkeys(map(os.path.normpath, arguments.irdl_file)))
    return context


def make_recipe(arguments: argparse.Namespace) -> Callable[[], Context]:
    """A picklable function that makes the context, here or where the files cannot be seen.

    Each file is read now and never again, since it may be a pipe.
    """
    plain = (str, list, int, type(None))
    flags = {name: value for name, value in vars(arguments).items() if isinstance(value, plain)}
    sources = []
    for path in dict.fromkeys(map(os.path.normpath, arguments.irdl_file)):
        with open(path, "rb") as file:
            sources.append((read_stream(file), path))
    return partial(_context_with, argparse.Namespace(**{**flags, "irdl_file": []}), sources)


def _context_with(arguments: argparse.Namespace, sources: list[tuple[bytes, str]]) -> Context:
    context = make_context(arguments)
    if sources:
        context.load_sources(sources)
    return context


def _run_plugin(context: Context, plugin: str) -> None:
    from runpy import run_path

    try:
        is_file = plugin.endswith(".py") or os.sep in plugin
        names = run_path(plugin) if is_file else vars(import_module(plugin))
        if "register" not in names:
            raise LoadError(error("a plugin must define register(context)", Location(plugin)))
        names["register"](context)
    except (LoadError, MemoryError):
        raise
    except Exception as failure:
        message = f"the plugin failed: {type(failure).__name__}: {failure}"
        raise LoadError(error(message, Location(plugin))) from failure


def read_input(path: str) -> tuple[bytes, str]:
    """The bytes of a file, or of standard input for "-", and the name for messages."""
    if path == "-":
        return read_stream(sys.stdin.buffer), STANDARD_INPUT
    with open(path, "rb") as file:
        return read_stream(file), path


def parse_input(context: Context, path: str, **options: Any) -> Module:
    if path == "-":
        return context.parse(*read_input(path), **options)
    return context.parse_file(path, **options)


def print_diagnostics(diagnostics: Iterable[Diagnostic]) -> None:
    sys.stderr.write("".join(f"{diagnostic}\n" for diagnostic in diagnostics))


def progress(items: Iterable[_Item] | None, total: int | None, description: str) -> tqdm[Any]:
    """A bar that shows on a terminal only, and only when the work is not over at once."""
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would keep us from forking.
    return tqdm(items, desc=description, total=total, disable=None, leave=False, delay=0.3)
