"""Where mlir-opt would read a pattern in another way than it is matched and proved here."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from irdlvm.context.stock import stock_names
from irdlvm.diagnostics import Diagnostic
from irdlvm.irdl.model import Slot, needs_segments
from irdlvm.rewrite.matching import definition_of
from irdlvm.rewrite.reading import Node, OperationNode, Pattern, ResultNode

if TYPE_CHECKING:
    from irdlvm.context import Context


def misreadings(
    context: Context, pattern: Pattern, when_applying: bool = False
) -> list[Diagnostic]:
    """A doubt for each such place.

    MLIR finds a group by the segment sizes only in an operation that was compiled into it, and not
    in one that it loads from IRDL. A proof has to hold for both. When a pattern is applied here,
    the groups count, since the instance that is applied is proved.
    """
    found = [*_unnamed_root(pattern)]

    def has_groups(node: OperationNode, slots: Sequence[Slot]) -> bool:
        is_compiled = (node.name or "").partition(".")[0] in stock_names()
        return needs_segments(slots) and (is_compiled or when_applying)

    for node in pattern.matched:
        definition = definition_of(context, node.name)
        for what, nodes, slots in (
            ("operands", node.operands, definition.operands if definition else ()),
            ("results", node.types, definition.results if definition else ()),
        ):
            if why := _list_misread(nodes, slots, has_groups(node, slots), when_applying):
                message = f"lists the {what} of '{node.name}' {why}"
                found.append(pattern.doubt(message, node.origin))
    for result in (*pattern.matcher, *pattern.rewriter):
        if not isinstance(result, ResultNode) or not result.by_group or result.index is None:
            continue
        parent, index = result.parent, result.index
        if isinstance(parent, OperationNode) and (own := definition_of(context, parent.name)):
            is_rest = index == len(own.results) - 1 and _are_single(own.results[:index])
            if not is_rest and index < len(own.results) and not has_groups(parent, own.results):
                message = (
                    f"takes group {index} of the results of '{parent.name}', but mlir-opt would "
                    f"take all from result {index} on; use 'pdl.result'"
                )
                found.append(pattern.doubt(message, result.origin))
    return found


def _unnamed_root(pattern: Pattern) -> Iterator[Diagnostic]:
    """New operations go where the root is. MLIR chooses it among those that no other one uses."""
    makes_operations = pattern.created or any(not c.is_constraint for c in pattern.natives)
    if pattern.named_root or not makes_operations:
        return
    operands = (operand for node in pattern.matched for operand in node.operands)
    used = {operand.parent for operand in operands if isinstance(operand, ResultNode)}
    roots = [f"'{node.name}'" for node in pattern.matched if node not in used]
    if len(roots) > 1:
        yield pattern.doubt(
            f"names no root, so mlir-opt may create its operations at {' or '.join(roots)}; "
            "name one, as in 'pdl.rewrite %root'"
        )


def _list_misread(
    nodes: Sequence[Node], slots: Sequence[Slot], has_groups: bool, when_applying: bool
) -> str | None:
    ranges = [place for place, node in enumerate(nodes) if node.is_range]
    if not ranges or len(nodes) == 1:
        return None
    is_last = ranges[0] == len(nodes) - 1
    if not has_groups:
        return (
            None if is_last else "with a range that is not last, where mlir-opt takes all the rest"
        )
    if len(nodes) == len(slots) and _are_single(slots[: ranges[0]]):
        return None
    if when_applying and (is_last or len(nodes) == len(slots)):
        return None
    return "with a range, which mlir-opt takes for the group at its place; list every group"


def _are_single(slots: Sequence[Slot]) -> bool:
    return all(slot.variadicity == "single" for slot in slots)
