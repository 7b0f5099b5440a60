"""Show a dialect's reference in Markdown, or draw its constraints or dependencies."""

from __future__ import annotations

import argparse
import os
from functools import partial

from irdlvm.analysis.graphs import constraint_graph, dependency_graph, to_dot, to_mermaid
from irdlvm.analysis.reference import library_reference
from irdlvm.cli.authoring import bare_context
from irdlvm.cli.common import read_input
from irdlvm.cli.output import write_output
from irdlvm.context import Context
from irdlvm.context.neighbours import Catalog, File, Neighbourhood, defined_in
from irdlvm.diagnostics import EXIT_OK, LoadError, error, suggestion
from irdlvm.irdl.model import Definition, Dialect, Library

_PICTURES = {"dot": to_dot, "mermaid": to_mermaid}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "subjects",
        nargs="*",
        metavar="WHAT",
        help="IRDL files, and names of dialects, operations, !types or #attributes",
    )
    parser.add_argument(
        "--format",
        choices=("markdown", *_PICTURES),
        default="markdown",
        help="a picture is of one definition's constraints, or of the dialects' dependencies",
    )
    parser.add_argument("-o", dest="output", metavar="FILE", help="write there, not to stdout")


def run(arguments: argparse.Namespace) -> int:
    paths = [subject for subject in arguments.subjects if _is_path(subject)]
    names = [subject for subject in arguments.subjects if not _is_path(subject)]
    files = [File(*read_input(path)) for path in (*paths, *arguments.irdl_file)]
    if not files and not names:
        raise LoadError(error("name an IRDL file, a dialect or a definition to show"))
    context = bare_context(arguments)
    library = Catalog(context, files, partial(_find_beside, Neighbourhood(), files)).load()
    found = [_find(context, name) for name in names]
    if found:
        library = Library(tuple(_as_dialect(each) for each in found))
    else:
        library = defined_in(library, files[: len(paths) or None])
    if not any(library):
        raise LoadError(error("there is nothing to show: no file defines a dialect"))
    definitions = [each for each in found if not isinstance(each, Dialect)]
    if arguments.format == "markdown":
        text = library_reference(library, context.spell)
    elif not definitions:
        text = _PICTURES[arguments.format](dependency_graph(library.dialects, context.dialect))
    elif len(found) == 1:
        text = _PICTURES[arguments.format](constraint_graph(definitions[0], context.spell))
    else:
        raise LoadError(error("a picture of constraints is of one definition; name only that"))
    origins = (each.origin.location.file for each in found if each.origin)
    if arguments.output and os.path.realpath(arguments.output) in map(os.path.realpath, origins):
        raise LoadError(error(f"-o {arguments.output} would overwrite an input"))
    write_output(arguments.output, text)
    return EXIT_OK


def _find_beside(near: Neighbourhood, files: list[File], name: str) -> list[File]:
    return next(filter(None, (near.find(file.name, name) for file in files)), [])


def _is_path(subject: str) -> bool:
    looks_so = subject == "-" or subject.endswith((".mlir", ".irdl", ".irdlbc")) or "/" in subject
    return looks_so or os.path.isfile(subject)


def _find(context: Context, name: str) -> Dialect | Definition:
    dialect = context.dialect(name.lstrip("!#").partition(".")[0])
    if dialect and dialect.name == name:
        return dialect
    for sigil in ("", "!", "#") if dialect else ():
        if definition := context.definition(sigil + name):
            return definition
    hint = suggestion(name, dialect.definitions if dialect else context.dialect_names)
    raise LoadError(error(f"'{name}' is no file, dialect or definition{hint}"))


def _as_dialect(found: Dialect | Definition) -> Dialect:
    return found if isinstance(found, Dialect) else Dialect(found.dialect, {found.name: found})
