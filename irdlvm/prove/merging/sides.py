"""Executions that leave some calls opaque, and the record of the target's."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from irdlvm.ir import Operation
from irdlvm.prove.behaviour import MESSAGE, Side
from irdlvm.semantics.frames import Frame, Work
from irdlvm.semantics.instances import Instance
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms.language import variable
from irdlvm.terms.primitives import BOOL


class Call(NamedTuple):
    """A call that is not inlined. It may do anything, and its variables start with `stem`."""

    callee: str
    arguments: tuple[Scalar, ...]
    stem: str


class Caller(Side):
    """It does not enter the functions in `opaque`, which gives their names."""

    def __init__(
        self, layout: Layout, side: str, deadline: float, opaque: Mapping[Operation, str]
    ) -> None:
        super().__init__(layout, side, deadline)
        self.opaque = opaque
        self.opaque_calls: list[Call] = []

    def call(
        self, caller: Operation, function: Operation, data: Sequence[Datum], of: Instance | None
    ) -> Work:
        if function not in self.opaque:
            return (yield from super().call(caller, function, data, of))
        own = f"{self.side}_call{len(self.opaque_calls)}"
        self.opaque_calls.append(Call(self.opaque[function], sum(data, ()), own))
        stem = self.stem_of(self.opaque_calls[-1])
        self.may_stop(stem)
        return [
            tuple(
                Scalar(variable(sort, f"{stem}_{i}_{j}"), variable(BOOL, f"{stem}_{i}_{j}_poison"))
                for j, sort in enumerate(sorts)
            )
            for i, sorts in enumerate(self.layout.sorts(r.type) for r in caller.results)
        ]

    def stem_of(self, call: Call) -> str:
        return call.stem

    def may_stop(self, stem: str) -> None:
        self.undefined_if(variable(BOOL, f"{stem}_undefined"), "the callee is undefined")
        self.fail_if(variable(BOOL, f"{stem}_fails"), variable(MESSAGE, f"{stem}_message"))


class Target(Caller):
    def __init__(self, layout: Layout, deadline: float, opaque: Mapping[Operation, str]) -> None:
        super().__init__(layout, "target", deadline, opaque)
        self.scalars = [scalar for entry in layout.inputs for scalar in entry.datum]

    def observe(
        self, operation: Operation, frame: Frame, operands: list[Datum], results: Sequence[Datum]
    ) -> None:
        self.scalars += (scalar for datum in results for scalar in datum)
