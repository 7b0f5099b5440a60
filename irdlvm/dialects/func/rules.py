"""The rules of `func` that IRDL cannot state."""

from __future__ import annotations

from irdlvm.ir.attributes import Attribute, DictionaryAttr


def only_dialect_attributes(attribute: Attribute) -> bool:
    """The attributes of an argument or a result all have a dialect's prefix."""
    return isinstance(attribute, DictionaryAttr) and all("." in key for key in attribute.entries)


PREDICATES = {"func.only_dialect_attributes": only_dialect_attributes}
