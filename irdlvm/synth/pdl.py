"""Prints a program as a PDL pattern, in custom syntax."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from irdlvm.ir import Attribute, StringAttr
from irdlvm.semantics.values import SYMBOLIC
from irdlvm.synth.programs import Kind, Node, operations_of

if TYPE_CHECKING:
    from irdlvm.context import Context


def pattern_name(*parts: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "_", "_".join(("lower", *parts))).strip("_")


def pattern_text(
    context: Context, name: str, root: Kind, program: Sequence[Node], free: Attribute | None = None
) -> str:
    """The pattern that replaces `root` by the program. The type `free` matches any type."""
    operations = operations_of(program)
    types: dict[Attribute, str] = {}
    attributes: dict[Attribute, str] = {}
    values = {Node(None, (), i): f"%x{i}" for i in range(len(root.operands))}
    lines: list[str] = []

    def type_name(type_: Attribute) -> str:
        if type_ not in types:
            types[type_] = f"%t{len(types)}"
            constraint = "" if type_ is free else f" : {context.spell(type_)}"
            lines.append(f"{types[type_]} = pdl.type{constraint}")
        return types[type_]

    def attribute_name(value: Attribute) -> str:
        if value not in attributes:
            attributes[value] = f"%a{len(attributes)}"
            is_matched = value.kind == SYMBOLIC
            rest = (
                f": {type_name(value.parameters[0])}" if is_matched else f"= {context.spell(value)}"
            )
            lines.append(f"{attributes[value]} = pdl.attribute {rest}")
        return attributes[value]

    def operation(kind: Kind, operands: Sequence[str]) -> str:
        text = f"pdl.operation {StringAttr.get(kind.name)}{_group(operands, 'value')}"
        entries = [f"{StringAttr.get(k)} = {attribute_name(v)}" for k, v in kind.attributes]
        text += f" {{{', '.join(entries)}}}" if entries else ""
        results = _group([type_name(type_) for type_ in kind.results], "type")
        return f"{text} -> {results}" if results else text

    for value, type_ in zip(values.values(), root.operands, strict=True):
        lines.append(f"{value} = pdl.operand : {type_name(type_)}")
    lines.append(f"%root = {operation(root, list(values.values()))}")
    matcher, lines = lines, []
    for i, (node, kind) in enumerate(operations):
        lines.append(f"%op{i} = {operation(kind, [values[operand] for operand in node.operands])}")
        for place in range(len(kind.results)):
            value = values[node._replace(place=place)] = f"%v{len(values) - len(root.operands)}"
            lines.append(f"{value} = pdl.result {place} of %op{i}")
    replacement = _group([values[result] for result in program], "value")
    lines.append(f"pdl.replace %root with {replacement}" if program else "pdl.erase %root")
    body = [*matcher, "pdl.rewrite %root {", *(f"  {line}" for line in lines), "}"]
    return "\n".join([f"pdl.pattern @{name} : benefit(1) {{", *(f"  {b}" for b in body), "}\n"])


def _group(names: Sequence[str], kind: str) -> str:
    return f"({', '.join(names)} : {', '.join([f'!pdl.{kind}'] * len(names))})" if names else ""
