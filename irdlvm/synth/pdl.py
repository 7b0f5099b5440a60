"""Writes a program as a PDL pattern."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from irdlvm import OpBuilder
from irdlvm.ir import I32, ArrayAttr, Attribute, IntegerAttr, IntegerType, StringAttr
from irdlvm.ir.editable import EditableValue
from irdlvm.printer import print_ir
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
    writer = _Writer(context, free)
    builder = writer.builder
    matcher, rewriter = builder.block(), builder.block()
    with builder.at(matcher):
        inputs = [writer.make("pdl.operand", [writer.type(t)], "value") for t in root.operands]
        matched = writer.operation(root, inputs)
        builder.create("pdl.rewrite", [matched, []], regions=[rewriter])
    values = {Node(None, (), place): value for place, value in enumerate(inputs)}
    with builder.at(rewriter):
        for node, kind in operations_of(program):
            created = writer.operation(kind, [values[operand] for operand in node.operands])
            for place in range(len(kind.results)):
                result = writer.make(
                    "pdl.result", [created], "value", index=IntegerAttr.get(place, I32)
                )
                values[node._replace(place=place)] = result
        if program:
            builder.create("pdl.replace", [matched, None, [values[result] for result in program]])
        else:
            builder.create("pdl.erase", [matched])
    header = {"sym_name": StringAttr.get(name), "benefit": IntegerAttr.get(1, IntegerType.get(16))}
    pattern = builder.create("pdl.pattern", attributes=header, regions=[matcher])
    return print_ir(pattern, context, local_scope=True).rstrip() + "\n"


class _Writer:
    """Makes the nodes of a pattern. Each type and attribute has one, where it is first needed."""

    def __init__(self, context: Context, free: Attribute | None) -> None:
        self.builder = OpBuilder(context, check=False)
        self._free = free
        self._types: dict[Attribute, EditableValue] = {}
        self._attributes: dict[Attribute, EditableValue] = {}

    def make(
        self,
        name: str,
        operands: Sequence[EditableValue | Sequence[EditableValue]],
        handle: str,
        **attributes: Attribute,
    ) -> EditableValue:
        return self.builder.create(name, operands, [Attribute(f"!pdl.{handle}")], attributes).result

    def type(self, type_: Attribute) -> EditableValue:
        if type_ not in self._types:
            fixed = {} if type_ is self._free else {"constantType": type_}
            self._types[type_] = self.make("pdl.type", [], "type", **fixed)
        return self._types[type_]

    def attribute(self, value: Attribute) -> EditableValue:
        if value not in self._attributes:
            is_matched = value.kind == SYMBOLIC
            types = [self.type(value.parameters[0])] if is_matched else []
            fixed = {} if is_matched else {"value": value}
            self._attributes[value] = self.make("pdl.attribute", types, "attribute", **fixed)
        return self._attributes[value]

    def operation(self, kind: Kind, operands: Sequence[EditableValue]) -> EditableValue:
        attributes = [self.attribute(value) for _, value in kind.attributes]
        return self.make(
            "pdl.operation",
            [operands, attributes, [self.type(type_) for type_ in kind.results]],
            "operation",
            opName=StringAttr.get(kind.name),
            attributeValueNames=ArrayAttr.get(StringAttr.get(key) for key, _ in kind.attributes),
        )
