"""The stock dialects. Each is parsed once for the whole process, when it is first named."""

from __future__ import annotations

from functools import cache, reduce
from typing import TYPE_CHECKING

from irdlvm.context.discovery import overlays_beside
from irdlvm.context.linker import ACCEPT_ALL, ConstantResolver, Description, Linker
from irdlvm.context.packs import PackedLinker
from irdlvm.context.registry import Registry
from irdlvm.diagnostics import LoadError
from irdlvm.dialects import stock_files
from irdlvm.interp import Flag, Option
from irdlvm.ir.attributes import SPELLER
from irdlvm.ir.source import Source
from irdlvm.irdl.model import Attachment, Definition, Dialect
from irdlvm.irdl.seed import seed_definition, seed_twin
from irdlvm.locks import ProcessLock
from irdlvm.vm import Program

if TYPE_CHECKING:
    from irdlvm.irdl.reader import Outline

SEEDED = ("builtin", "irdl", "irdlvm")
_lock = ProcessLock()
_known: dict[str, tuple[Dialect, list[Outline]]] = {}


@cache
def stock_names() -> frozenset[str]:
    return frozenset([*stock_files(), "irdl_interp"])


def stock_sources(name: str) -> list[Source]:
    """The dialect's file, and then its overlays."""
    if name != "irdl_interp":
        path = stock_files()[name]
        return [Source.read(each) for each in [path, *overlays_beside(path, name)]]
    from irdlvm.vm.text import interp_dialect

    return [Source(interp_dialect().encode(), "<irdl_interp>")]


def stock_dialect(name: str) -> Dialect | None:
    return _read(name)[0] if name in stock_names() else None


def stock_attachments(name: str) -> list[Attachment]:
    outlines = _read(name)[1] if name in stock_names() else ()
    return [attachment for outline in outlines for attachment in outline.attachments()]


def new_registry() -> Registry:
    registry = Registry(stock_dialect)
    registry.stock_attachments = stock_attachments
    return registry


class _SeedLinker(Linker):
    is_provisional = True

    def definition(self, name: str) -> Definition | None:
        return seed_definition(name)

    def program(self, name: str) -> Program:
        return ACCEPT_ALL

    def syntax(self, name: str) -> Program:
        return super().syntax(seed_twin(name))


class IrdlLinker(PackedLinker):
    """Reads IRDL files. The types and attributes of other dialects stay text.

    Even a stock dialect's do, because the context that loads the file may have replaced it.
    """

    def describe(self, name: str, is_operation: bool) -> Description:
        if name.startswith("?") and not is_operation:
            return 0, None, None
        dialect = name[1:].partition(".")[0]
        if is_operation or dialect in SEEDED:
            description = super().describe(name, is_operation)
            if is_operation or dialect == "builtin" or description[0] & Flag.DEFINED:
                return description
        return Flag.KEPT_OPAQUE, None, None


_REGISTRY = new_registry()
_SEED = _SeedLinker(Registry(lambda _: None))
READER = IrdlLinker(_REGISTRY)
SPELLER.fallback = READER


def _read(name: str) -> tuple[Dialect, list[Outline]]:
    from irdlvm.irdl.overlays import extended

    with _lock():
        if name not in _known:
            outlines = [_outline(name, source) for source in stock_sources(name)]
            _known[name] = reduce(extended, (x.dialects[0] for x in outlines)), outlines
        return _known[name]


def _outline(name: str, source: Source) -> Outline:
    """Stock files are not verified here, which would double the time to start. The tests do it."""
    from irdlvm.irdl.files import IrdlFile
    from irdlvm.irdl.reader import Outline

    linker = _SEED if name in SEEDED else READER
    session = linker.session()
    if session.run(source.text, 0, source.size, Option.ALLOW_UNREGISTERED):
        from irdlvm.context.findings import diagnose

        raise LoadError(*diagnose(linker, linker.registry, session, source))
    return Outline(IrdlFile(session, source, ConstantResolver(_REGISTRY)))
