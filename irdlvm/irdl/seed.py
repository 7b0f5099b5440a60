"""Just enough syntax to read the files that define the builtin, irdl and irdlvm dialects."""

from __future__ import annotations

from irdlvm.ir import Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import (
    Definition,
    OperationDefinition,
    RegionSlot,
    Slot,
    TypeDefinition,
    Variadicity,
)

_VALUE = Attribute("!irdl.attribute")
_DEFINITION = "$sym_name attr-dict-with-keyword custom<OptionalBlock>($body)"
_LIST = "custom<NamedValues>($args, $names, $variadicity) attr-dict"

# The format of each operation, and its attributes, with `?` on the optional ones.
_OPERATIONS = {
    **dict.fromkeys(
        ("irdl.dialect", "irdl.type", "irdl.attribute", "irdl.operation"), (_DEFINITION, "sym_name")
    ),
    **dict.fromkeys(
        ("irdl.parameters", "irdl.operands", "irdl.results", "irdl.regions"),
        (_LIST, "names variadicity?"),
    ),
    **dict.fromkeys(
        ("irdl.any_of", "irdl.all_of", "irdlvm.each", "irdlvm.type_of"),
        ("`(` $args `)` attr-dict", ""),
    ),
    "irdl.attributes": (
        "custom<NamedOperands>($args, $attributeValueNames, $variadicity) attr-dict",
        "attributeValueNames variadicity?",
    ),
    "irdl.region": (
        "(`(` `)` $constrainedArguments^)? (`with` `size` $numberOfBlocks^)? attr-dict",
        "constrainedArguments? numberOfBlocks?",
    ),
    "irdl.is": ("$expected attr-dict", "expected"),
    "irdl.base": ("$base_name attr-dict", "base_name"),
    "irdl.any": ("attr-dict", ""),
    "irdl.c_pred": ("$pred attr-dict", "pred"),
    "irdlvm.class": ("$name attr-dict", "name"),
    "irdlvm.enum": ("$keywords attr-dict", "keywords"),
}
_TYPES = ("!irdl.attribute", "!irdl.region")


def seed_definition(name: str) -> Definition | None:
    if name == "#irdl.variadicity_array":
        return TypeDefinition(name, (Slot("value", c.Any()),))
    if name in _TYPES:
        return TypeDefinition(name)
    if name == "builtin.module":
        return OperationDefinition(name)
    if name not in _OPERATIONS:
        return None
    syntax, attributes = _OPERATIONS[name]
    has_result = syntax not in (_DEFINITION, _LIST) and name != "irdl.attributes"
    return OperationDefinition(
        name,
        operands=(Slot("args", c.Is(_VALUE), "variadic"),) if "$args" in syntax else (),
        results=(Slot("output", c.Is(_VALUE)),) if has_result else (),
        attributes=tuple(map(_attribute, attributes.split())),
        regions=(RegionSlot("body"),) if "$body" in syntax else (),
        format=syntax,
    )


def seed_twin(name: str) -> str:
    """The first operation with the same syntax, whose compiled format serves for this one too."""
    return next(x for x, row in _OPERATIONS.items() if row == _OPERATIONS[name])


def _attribute(name: str) -> Slot:
    variadicity: Variadicity = "optional" if name.endswith("?") else "single"
    is_unit = name.startswith("constrained")
    return Slot(
        name.rstrip("?"), c.Is(Attribute("#builtin.unit")) if is_unit else c.Any(), variadicity
    )
