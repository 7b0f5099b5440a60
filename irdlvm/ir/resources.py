"""The text of a file's resources."""

from __future__ import annotations

from collections.abc import Iterable

from irdlvm.interp import ResourceRecord
from irdlvm.ir.attributes import Attribute
from irdlvm.ir.builtin_attributes import SymbolRefAttr


def section_text(resources: Iterable[ResourceRecord[Attribute]]) -> str:
    """What stands between `{-#` and `#-}`, laid out as mlir-opt does."""
    sections: dict[str, dict[Attribute, list[str]]] = {}
    for resource in resources:
        value = resource.value
        text = f'"0x{value.hex().upper()}"' if isinstance(value, bytes) else str(value)
        title = "dialect_resources" if resource.of_dialect else "external_resources"
        entries = sections.setdefault(title, {}).setdefault(resource.group, [])
        entries.append(f"      {_key(resource.key)}: {text}")
    texts = [
        _braced(f"  {title}", (_braced(f"    {_key(x)}", groups[x], 4) for x in groups), 2)
        for title, groups in sorted(sections.items())
    ]
    return "\n" + ",\n".join(texts) + "\n" if texts else ""


def _key(string: Attribute) -> str:
    """A key is quoted where a symbol's name would be."""
    return str(Attribute(SymbolRefAttr.KINDS[0], (string,))).removeprefix("@")


def _braced(head: str, items: Iterable[str], indent: int) -> str:
    return f"{head}: {{\n" + ",\n".join(items) + "\n" + " " * indent + "}"
