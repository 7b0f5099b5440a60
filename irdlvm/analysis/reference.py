"""The reference of a dialect, in Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from irdlvm.analysis.signature import Signature, Spell
from irdlvm.diagnostics import printable
from irdlvm.irdl.model import (
    Attachment,
    Definition,
    Dialect,
    Library,
    OperationDefinition,
    TypeDefinition,
)


def library_reference(library: Library, spell: Spell = str) -> str:
    blocks = [block for dialect in library.dialects for block in _dialect(dialect, spell)]
    if library.attachments:
        blocks += ["# Attached interfaces", _attachments(library.attachments, spell)]
    return "\n\n".join(blocks) + "\n"


def definition_reference(definition: Definition, spell: Spell = str) -> str:
    """The signature and the facts of one definition, without a heading."""
    blocks = [_prose(definition.summary)] if definition.summary else []
    blocks.append(_fenced(str(Signature(definition, spell))))
    facts: dict[str, Iterable[str | None]] = {"Traits": sorted(definition.traits)}
    if isinstance(definition, OperationDefinition):
        facts["Parents"] = definition.parents
        facts["Implicit terminator"] = [definition.implicit_terminator]
        facts["Default dialect"] = [definition.default_dialect]
    facts["Syntax"] = [definition.format and " ".join(definition.format.split())]
    facts["Python verifier"] = [definition.verifier]
    listed = {title: ", ".join(map(_code, filter(None, texts))) for title, texts in facts.items()}
    items = "\n".join(f"- {title}: {text}" for title, text in listed.items() if text)
    return "\n\n".join([*blocks, items] if items else blocks)


def _dialect(dialect: Dialect, spell: Spell) -> Iterator[str]:
    yield f"# The {_code(dialect.name)} dialect"
    if dialect.summary:
        yield _prose(dialect.summary)
    interfaces = [
        TypeDefinition(name, interface.values, summary=interface.summary)
        for name, interface in dialect.interfaces.items()
    ]
    sections: dict[str, Iterable[Definition]] = {
        "Types": dialect.types,
        "Attributes": dialect.attributes,
        "Operations": dialect.operations,
        "Interfaces": interfaces,
    }
    for title, definitions in sections.items():
        if definitions:
            yield f"## {title}"
        for definition in definitions:
            yield f"### {_code(definition.name)}"
            yield definition_reference(definition, spell)


def _attachments(attachments: Iterable[Attachment], spell: Spell) -> str:
    items = []
    for interface, target, values, _ in attachments:
        name = target if isinstance(target, str) else spell(target)
        given = "".join(f", {_code(f'{key} = {spell(value)}')}" for key, value in values.items())
        items.append(f"- {_code(name)} has {_code(interface)}{given}")
    return "\n".join(items)


def _prose(text: str) -> str:
    """The text on one line, with nothing in it that Markdown would act on."""
    line = re.sub(r"[\\`*_\[\]<>&|~$]", r"\\\g<0>", printable(" ".join(text.split())))
    return re.sub(r"^(\d*)([-+#=.)])", r"\1\\\2", line)


def _ticks(text: str, at_least: int) -> str:
    return "`" * max([at_least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    ticks, space = _ticks(text, 1), " " if "`" in text else ""
    return f"{ticks}{space}{printable(text)}{space}{ticks}"


def _fenced(text: str) -> str:
    ticks = _ticks(text, 3)
    return "\n".join([f"{ticks}text", *map(printable, text.split("\n")), ticks])
