"""`llvm.mlir.undef`, which may be another value at each use."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from weakref import WeakKeyDictionary

from irdlvm.ir import DenseArrayAttr, IntegerAttr, Operation, Value
from irdlvm.semantics.dialects.llvm.aggregates import leaves_at
from irdlvm.semantics.dialects.llvm.constants import zero_value
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.operations.site import Purpose
from irdlvm.semantics.shaped import poison_value
from irdlvm.semantics.values import Scalar
from irdlvm.semantics.visits import Result, Visit, meaning

_DOUBT = "'llvm.mlir.undef' may be another value at each use, which has no exact semantics"

Users = Mapping[Value, Sequence[Operation]]
# By the operation around them. The IR does not change while a layout is in use.
_users: WeakKeyDictionary[Layout, dict[Operation, Users]] = WeakKeyDictionary()


@meaning("llvm.mlir.undef")
def undef(op: Visit) -> list[Result]:
    """Mostly it is only a start that is overwritten, and then it does not matter what it is.

    Otherwise a proof may take the source to use one value throughout, and the target to have
    poison, which is worse. A difference that is found in that way may not be real.
    """
    layout, type_, machine = op.layout, op.step.result_types[0], op.machine
    if op.frame.instance is None and not _is_observed(layout, op.operation):
        return [poison_value(layout, type_)]
    layout.doubts[_DOUBT], layout.is_plain = None, False
    side = getattr(machine, "side", "")
    if side == "target":
        return [poison_value(layout, type_)]
    if layout.is_concrete:
        return [zero_value(layout, type_)]
    if side != "source" or not layout.is_flat(type_):
        raise op.unsupported("where its value is used")
    zeros = zero_value(layout, type_)
    return [tuple(Scalar(machine.choose(Purpose.FROZEN, zero.value, ())) for zero in zeros)]


def _users_in(layout: Layout, scope: Operation) -> Users:
    known = _users.setdefault(layout, {})
    if scope not in known:
        known[scope] = users = defaultdict[Value, list[Operation]](list)
        for operation in scope.walk():
            for operand in dict.fromkeys(operation.operands):
                users[operand].append(operation)
    return known[scope]


def _is_observed(layout: Layout, undefined: Operation) -> bool:
    """Whether any leaf of the value reaches an operation that does more than move it."""
    scope, result = undefined.parent_operation, undefined.result
    assert scope
    users = _users_in(layout, scope)
    pending = [(result, frozenset(range(layout.leaf_count(result.type))))]
    seen = set(pending)
    while pending:
        value, leaves = pending.pop()
        for user in users[value]:
            origins = _origins(layout, user)
            if origins is None:
                return True
            moved = (i for i, (v, leaf) in enumerate(origins) if v is value and leaf in leaves)
            entry = (user.result, frozenset(moved))
            if entry[1] and entry not in seen:
                seen.add(entry)
                pending.append(entry)
    return False


def _origins(layout: Layout, operation: Operation) -> list[tuple[Value | None, int]] | None:
    """For each leaf of the result, the operand and the leaf that it is. None if it computes."""

    def leaves(value: Value) -> list[tuple[Value | None, int]]:
        return [(value, leaf) for leaf in range(layout.leaf_count(value.type))]

    name, operands = operation.name, operation.operands
    stated = operation.attributes.get("position") or operation.attributes.get("mask")
    numbers = stated.values if isinstance(stated, DenseArrayAttr) else ()
    first = leaves(operands[0])
    if name == "llvm.extractvalue":
        return first[leaves_at(layout, operands[0].type, numbers)]
    if name == "llvm.insertvalue":
        first[leaves_at(layout, operands[0].type, numbers)] = leaves(operands[1])
        return first
    if not all(layout.is_flat(value.type) for value in (*operands, *operation.results)):
        return None
    if name == "llvm.shufflevector":
        both = first + leaves(operands[1])
        return [both[lane] if 0 <= lane < len(both) else (None, 0) for lane in numbers]
    if name == "llvm.insertelement":
        lane = _constant(layout, operands[2])
        if lane is not None and lane < len(first):
            first[lane] = (operands[1], 0)
            return first
    return None


def _constant(layout: Layout, value: Value) -> int | None:
    maker = value.owner
    if not isinstance(maker, Operation) or maker.name != "llvm.mlir.constant":
        return None
    stated = maker.attributes["value"]
    return (
        stated.value & layout.sorts(value.type)[0].mask if isinstance(stated, IntegerAttr) else None
    )
