"""What the machine keeps for each activation of a function, and for each operation."""

from __future__ import annotations

from collections.abc import Generator, Mapping, Sequence
from typing import Any, NamedTuple

from irdlvm.ir import Attribute, Operation, Region, Value
from irdlvm.semantics.buffers import Allocation
from irdlvm.semantics.instances import Fit, Instance
from irdlvm.semantics.operations.site import Meaning, Site
from irdlvm.semantics.values import Datum
from irdlvm.terms.primitives import Sort

# Work that nests is a generator. It yields the work that it needs, and is sent the answer.
Work = Generator[Any, Any, Any]


class Frame:
    """One activation of a function. It has an instance when it runs for a definition."""

    def __init__(self, instance: Instance | None) -> None:
        self.instance = instance
        self.values: dict[Value, Datum] = {}
        self.stack: list[Allocation] = []  # Those that end with the function or the scope in hand.

    def type(self, value: Value) -> Attribute:
        return self.instance.type(value.type) if self.instance else value.type

    def bind(self, values: Sequence[Value], data: Sequence[Datum]) -> None:
        self.values.update(zip(values, data, strict=True))


class Step(NamedTuple):
    """What is worked out once for an operation. It has a built-in meaning, or else a fit."""

    operation: Operation
    attributes: Mapping[str, Attribute]
    operand_types: Sequence[Attribute]
    result_types: Sequence[Attribute]
    sorts: list[tuple[Sort, ...]]  # Of each result that is flat.
    meaning: Meaning | None = None
    site: Site | None = None  # For a meaning that only computes.
    is_terminator: bool = False
    fit: Fit | None = None
    is_flat: bool = True  # Whether all its operands and results are.
    groups: Mapping[str, range] = {}  # The positions of its operands, by their names.


def captured_by(region: Region) -> list[Value]:
    """The values from outside that the region uses."""
    operations = [inner for b in region.blocks for outer in b.operations for inner in outer.walk()]
    blocks = [*region.blocks, *(b for op in operations for r in op.regions for b in r.blocks)]
    own = {*operations, *blocks}
    used = (value for operation in operations for value in operation.operands)
    return [value for value in dict.fromkeys(used) if value.owner not in own]
