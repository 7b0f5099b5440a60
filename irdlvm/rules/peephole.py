"""Joining the instructions that most often come together, since each step has a price."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.vm.program import Instruction


def joined(
    code: Sequence[Instruction], lines: Sequence[int]
) -> tuple[list[Instruction], list[int]]:
    """`lines` has the source line of each instruction. A label between two keeps them apart."""
    result: list[Instruction] = []
    places: list[int] = []
    for instruction, line in zip(code, lines, strict=True):
        result.append(instruction)
        places.append(line)
        while found := _joined_end(result[-3:]):
            count, replacement = found
            result[-count:], places[-count:] = [replacement], [line]
    return result, places


def _joined_end(last: Sequence[Instruction]) -> tuple[int, Instruction] | None:
    match last:
        case [*_, ("load", variable), ("take_field", field)]:
            return 2, ("load_field", variable, field)
        case [*_, ("load_number", index, 0), ("take_item",)]:
            return 2, ("take_at", index)
        case [*_, ("relate", relation), ("go_if", truth, label)]:
            return 2, ("go_if_related", relation, truth, label)
        case [*_, ("load_none",), ("go_if_related", "eq" | "ne" as relation, truth, label)]:
            return 2, ("go_if_none", int((relation == "eq") == bool(truth)), label)
        case [("repeat",), ("go_if", truth, label), ("discard",)]:
            return 3, ("go_keeping_if", truth, label)
        case [("load_list", which, as_types), ("cut_share", index, 0, _, _, 0), ("take_only",)]:
            return 3, ("load_single", which, as_types, index)
        case [*_, ("load_list", *_) as whole, ("cut_share", 0, 0, 0, 1, 1)]:
            return 2, whole
    return None
