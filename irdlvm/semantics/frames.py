"""What the machine keeps for each activation of a function, and for each operation."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any, NamedTuple

from irdlvm.ir import Attribute, Operation, Value
from irdlvm.semantics.catalogue import Instance
from irdlvm.semantics.operations import Site
from irdlvm.semantics.values import Datum
from irdlvm.terms.primitives import Sort

# Work that nests is a generator. It yields the work that it needs, and is sent the answer.
Work = Generator[Any, Any, Any]


class Frame:
    """One activation of a function."""

    def __init__(self, instance: Instance | None) -> None:
        self.instance = instance
        self.values: dict[Value, Datum] = {}

    def type(self, value: Value) -> Attribute:
        return self.instance.type(value.type) if self.instance else value.type

    def bind(self, values: Sequence[Value], data: Sequence[Datum]) -> None:
        self.values.update(zip(values, data, strict=True))


class Step(NamedTuple):
    """What is worked out once for an operation."""

    attributes: Mapping[str, Attribute]
    sorts: list[tuple[Sort, ...]]
    evaluate: Callable[..., Sequence[Datum]] | None = None
    site: Site | None = None
    instance: Instance | None = None
    callee: Operation | None = None
