"""Prints IR as text, or as bytecode, that irdlvm and mlir-opt read back as the same program."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from irdlvm.context import Context, Module
from irdlvm.diagnostics import DiagnosticError, Origin, error
from irdlvm.interp import (
    Refused,
    ResourceRecord,
    Session,
    Version,
    is_from_newer_mlir,
    operation_bytecode,
    print_for_newer_mlir,
    print_operation,
)
from irdlvm.ir import Attribute, Opaque, Operation, StringAttr
from irdlvm.ir.attributes import UNKNOWN_LOCATION, decode, encode
from irdlvm.ir.source import Origins, Source
from irdlvm.ir.views import OperationView
from irdlvm.locks import ProcessLock

__all__ = ["emit_bytecode", "is_newer", "print_ir"]

_ALIAS_NAME = r"[#!][\w$.-]+"
_WITHOUT_ALIASES = ("#builtin.affine_map", "#builtin.integer_set")
_lock = ProcessLock()  # Threads may share a parsed module, and printing works in its session.


class Options(NamedTuple):
    generic: bool = False
    debug_info: bool = False
    local_scope: bool = False


def print_ir(
    operation: Operation,
    context: Context,
    generic: bool = False,
    debug_info: bool = False,
    resources: str | None = None,
    local_scope: bool = False,
    aliases: Mapping[str, Attribute] | None = None,
    newer: bool = False,
) -> str:
    """The text of the operation and all inside it, with the aliases that it uses.

    `resources` is the text of the resource section, as in `Module.resources`. With `local_scope`,
    maps, sets and locations are written in place instead of getting aliases. `aliases` are those of
    the input, as in `Module.aliases`, which the text of an unregistered type or attribute may
    mention. With `newer`, the text is for an MLIR after version 22; see `is_newer`. A parsed
    operation brings its own aliases, and knows the latter.
    """
    options = Options(generic, debug_info, local_scope)
    if isinstance(operation, OperationView):
        tree = operation.tree
        if newer:
            print_for_newer_mlir(tree.session)
        text = printed(tree.session, operation.id, tree.source, options, aliases)
    else:
        module = context.parse(operation, allow_unregistered=True, verify=False)
        if not module.session.operation_count:
            raise DiagnosticError(*module.report.diagnostics)
        if newer:
            print_for_newer_mlir(module.session)
        text = printed(module.session, module.session.root, module.source, options, aliases)
        module.discard()
    return decode(text + resource_section(resources))


def is_newer(module: Module) -> bool:
    """Whether its text has syntax that only an MLIR after version 22 writes."""
    return is_from_newer_mlir(module.session)


def resource_section(resources: str | None) -> bytes:
    if not resources or resources.isspace():
        return b""
    return encode("\n{-#" + resources.replace("\r\n", "\n") + "#-}\n")


def printed(
    session: Session[Attribute],
    operation: int,
    source: Source,
    options: Options,
    aliases: Mapping[str, Attribute] | None = None,
    ending: bytes = b"",
) -> bytes:
    places = _places(source) if options.debug_info else None
    with _lock():
        text, raw_texts = print_operation(session, operation, *options, places, {}, ending)
        if raw_texts:
            kept = _mentioned(raw_texts, session.aliases() if aliases is None else aliases)
            if kept:
                text, _ = print_operation(session, operation, *options, places, kept, ending)
    return text


def emit_bytecode(
    operation: Operation,
    context: Context,
    resources: str | None = None,
    version: int = Version.LATEST_VERSION,
) -> bytes:
    """MLIR's bytecode of the operation and all inside it. It is not verified.

    `resources` is as for `print_ir`, but a parsed operation brings its own. Raises DiagnosticError
    for what that version of the format cannot hold.
    """
    given = None
    if resources is not None:
        section = context.parse(resource_section(resources), "<resources>", allow_unregistered=True)
        section.checked()
        given = section.session.resources()
    if isinstance(operation, OperationView):
        return emitted(operation.tree.session, operation.id, operation.tree.source, version, given)
    module = context.parse(operation, allow_unregistered=True, verify=False)
    if not module.is_whole:
        raise DiagnosticError(*module.report.diagnostics)
    data = emitted(module.session, module.session.root, module.source, version, given)
    module.discard()
    return data


def emitted(
    session: Session[Attribute],
    operation: int,
    source: Source,
    version: int,
    resources: list[ResourceRecord[Attribute]] | None = None,
) -> bytes:
    if not 0 <= version <= Version.LATEST_VERSION:
        raise ValueError(f"a version is from 0 to {Version.LATEST_VERSION:d}, but got {version}")
    with _lock():
        resources = session.resources() if resources is None else resources
        try:
            return operation_bytecode(session, operation, version, _places(source), resources)
        except Refused as failure:
            reason, offset = failure.args
    raise DiagnosticError(error(f"cannot write bytecode: {reason}", source.locate(offset)))


def _places(source: Source) -> object:
    """From which the core makes the locations of what was given none."""
    if isinstance(source, Origins):
        return [_location(part.origin) for part in source.parts]
    return () if source.is_bytecode() else partial(_start, source)


def _start(source: Source, offset: int) -> tuple[Attribute, int, int]:
    place = source.locate(offset)
    return StringAttr.get(source.name), place.line, place.column


def _location(origin: Origin | None) -> Attribute:
    if origin is None:
        return UNKNOWN_LOCATION
    file, line, column, *_ = origin.location
    span = struct.pack("<4I", line, column, line, column)
    return Attribute("#builtin.file_line_range", (StringAttr.get(file),), span)


def _mentioned(
    raw_texts: Iterable[Attribute], written: Mapping[str, Attribute]
) -> dict[str, Attribute]:
    """The written aliases that text which only its dialect can read relies on.

    The aliases inside those keep their names too, so that the definitions stay short.
    """
    first_names = {attribute: name for name, attribute in reversed(list(written.items()))}
    names: set[str] = set()
    pending = list(raw_texts)
    texts, seen = set(pending), set(pending)
    while pending:
        attribute = pending.pop()
        is_whole = attribute in texts or attribute.kind in _WITHOUT_ALIASES
        inner = [] if is_whole else list(attribute.parameters)
        if attribute in texts or isinstance(attribute, Opaque):
            found = re.findall(_ALIAS_NAME, decode(attribute.data), re.ASCII)
            names.update(name for name in found if name in written)
            inner += [written[name] for name in found if name in written]
        names.update(first_names[part] for part in inner if part in first_names)
        pending += set(inner) - seen
        seen.update(inner)
    return {name: attribute for name, attribute in written.items() if name in names}
