"""The code that loads a definition's operands, results, attributes and the like by name."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.ir import StringAttr
from irdlvm.irdl.model import (
    SEGMENT_ATTRIBUTES,
    Definition,
    OperationDefinition,
    RegionSlot,
    Slot,
    needs_segments,
)
from irdlvm.vm.program import LABEL, Instruction


class Positions:
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.groups: dict[str, tuple[str, Sequence[Slot | RegionSlot], int]] = {}
        self.attributes: dict[str, Slot] = {}
        if isinstance(definition, OperationDefinition):
            self.attributes = {slot.name: slot for slot in definition.attributes}
            lists = ["operands", "results", "regions", "successors"]
        else:
            lists = ["parameters"]
        for which in lists:
            slots = getattr(definition, which)
            self.groups.update({slot.name: (which, slots, i) for i, slot in enumerate(slots)})

    @property
    def names(self) -> list[str]:
        return [*self.groups, *self.attributes]

    def __contains__(self, name: str) -> bool:
        return name in self.groups or name in self.attributes

    def list_of(self, name: str) -> str | None:
        return self.groups[name][0] if name in self.groups else None

    def load(self, name: str, label: int, as_values: bool = False) -> list[Instruction]:
        """`label` is a fresh one, for the code to use."""
        if name not in self.groups:
            code: list[Instruction] = [("load_attribute", StringAttr.get(name))]
            if default := self.attributes[name].default:
                code += [("repeat",), ("load_none",), ("relate", "ne"), ("go_if", 1, label)]
                code += [("discard",), ("load_constant", default), (LABEL, label)]
            return code
        which, slots, index = self.groups[name]
        if which == "parameters":
            kind = self.definition.name
            return [("load_self",), ("try_parameter", kind, index, label), (LABEL, label)]
        code = [("load_list", which, int(not as_values)), *_cut(which, slots, index)]
        return code if slots[index].variadicity == "variadic" else [*code, ("take_only",)]


def _cut(which: str, slots: Sequence[Slot | RegionSlot], index: int) -> list[Instruction]:
    if needs_segments(slots):
        sizes = StringAttr.get(SEGMENT_ATTRIBUTES[which.removesuffix("s")])
        return [("load_attribute", sizes), ("cut_segment", index)]
    is_open = [slot.variadicity != "single" for slot in slots]
    before, total = sum(is_open[:index]), sum(is_open)
    return [("cut_share", index - before, before, len(slots) - total, total, int(is_open[index]))]
