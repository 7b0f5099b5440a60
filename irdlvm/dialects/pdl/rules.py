"""The rules of `pdl` that IRDL cannot state."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from irdlvm.diagnostics import Diagnostic, note
from irdlvm.dialects.common import blame, operand_groups
from irdlvm.ir.structure import Operation, Value

Users = Mapping[Operation, Sequence[Operation]]

RESULTS = ("pdl.result", "pdl.results")
MATCHED = ("pdl.operand", "pdl.operands", "pdl.operation", *RESULTS)
# What a match must give a value, unless the attribute named here already does.
VARIABLES = {
    "pdl.operand": None,
    "pdl.operands": None,
    "pdl.operation": None,
    "pdl.attribute": "value",
    "pdl.type": "constantType",
    "pdl.types": "constantTypes",
}


def pattern(operation: Operation) -> Iterator[str | Diagnostic]:
    users: dict[Operation, list[Operation]] = defaultdict(list)
    for inner in _contents(operation):
        if not inner.name.startswith("pdl."):
            yield blame(
                operation,
                "expected only `pdl` operations within the pattern body",
                note("see non-`pdl` operation defined here", inner.origin),
            )
            return
        for source in _definitions(inner.operands):
            users[source].append(inner)

    matcher = list(operation.children())
    if not any(inner.name == "pdl.operation" for inner in matcher):
        yield "the pattern must contain at least one `pdl.operation`"
    for unbound in _unbound(matcher, users):
        message = "expected a bindable user when defined in the matcher body of a `pdl.pattern`"
        yield blame(unbound, message)
    if stray := _disconnected(matcher, users):
        yield blame(
            operation,
            "the operations must form a connected component",
            note("see a disconnected value / operation here", stray.origin),
        )


def _contents(pattern: Operation) -> Iterator[Operation]:
    """The matcher and its rewrite. Anything with a region of its own is an error already."""
    for operation in pattern.children():
        yield operation
        if operation.name == "pdl.rewrite":
            yield from operation.children()


def _definitions(values: Sequence[Value]) -> list[Operation]:
    return [value.owner for value in values if isinstance(value.owner, Operation)]


def _in_rewrite(operation: Operation) -> bool:
    parent = operation.parent_operation
    return parent is not None and parent.name == "pdl.rewrite"


def _unbound(matcher: Sequence[Operation], users: Users) -> list[Operation]:
    """The variables that nothing uses. Taking a result is a use only if the result is used."""
    return [
        operation
        for operation in matcher
        if operation.name in VARIABLES
        and VARIABLES[operation.name] not in operation.attributes
        and not any(user.name not in RESULTS or users[user] for user in users[operation])
    ]


def _disconnected(matcher: Sequence[Operation], users: Users) -> Operation | None:
    """Something that the rewrite needs, but that a match cannot reach from the first such thing."""
    needed = [
        operation
        for operation in matcher
        if operation.name in MATCHED
        and any(user.name == "pdl.rewrite" or _in_rewrite(user) for user in users[operation])
    ]
    unreached = {operation for operation in matcher if operation.name != "pdl.rewrite"}
    pending = needed[:1]
    while pending:
        operation = pending.pop()
        if operation in unreached:
            unreached.remove(operation)
            pending += users[operation]
            pending += _definitions(_matched_operands(operation))
    return next((operation for operation in needed if operation in unreached), None)


def _matched_operands(operation: Operation) -> Sequence[Value]:
    """A match walks from an operation to its operands, but not to its types or attributes."""
    if operation.name == "pdl.operation":
        return next(iter(operand_groups(operation)), [])
    return operation.operands if operation.name in RESULTS else ()


def rewrite(operation: Operation) -> Iterator[str]:
    blocks = len(operation.regions[0].blocks)
    if blocks > 1:
        yield f"expects region #0 to have 0 or 1 blocks, but got {blocks}"
    elif "name" in operation.attributes:
        if blocks:
            yield "expected rewrite region to be empty when rewrite is external"
    elif not blocks:
        yield "expected rewrite region to be non-empty if external name is not specified"
    elif operand_groups(operation)[1]:
        yield "expected no external arguments when the rewrite is specified inline"


def attribute(operation: Operation) -> Iterator[str]:
    if "value" not in operation.attributes:
        if _in_rewrite(operation):
            yield "expected constant value when specified within a `pdl.rewrite`"
    elif operation.operands:
        yield "expected only one of [`type`, `value`] to be set"


def operation_(operation: Operation) -> Iterator[str]:
    if "opName" not in operation.attributes and _in_rewrite(operation):
        yield "must have an operation name when nested within a `pdl.rewrite`"
    names = len(operation.attributes["attributeValueNames"].parameters)
    values = len(operand_groups(operation)[1])
    if names != values:
        yield (
            "expected the same number of attribute values and attribute names, "
            f"got {names} names and {values} values"
        )


def results(operation: Operation) -> Iterator[str]:
    if "index" not in operation.attributes and operation.results[0].type.kind == "!pdl.value":
        yield (
            "expected `pdl.range<value>` result type when no index is specified, "
            "but got: '!pdl.value'"
        )


def apply_native_rewrite(operation: Operation) -> Iterator[str]:
    if not operation.operands and not operation.results:
        yield "expected at least one argument or result"


def replace(operation: Operation) -> Iterator[str]:
    if all(operand_groups(operation)):
        yield (
            "expected no replacement values to be provided "
            "when the replacement operation is present"
        )


VERIFIERS = {
    "pdl.pattern": pattern,
    "pdl.rewrite": rewrite,
    "pdl.attribute": attribute,
    "pdl.operation": operation_,
    "pdl.results": results,
    "pdl.apply_native_rewrite": apply_native_rewrite,
    "pdl.replace": replace,
}
