"""Small clean-ups of `irdl_interp`, and the numbering of its registers."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.vm.instructions import VERIFIER
from irdlvm.vm.program import LABEL, Instruction, Listing


def _places(*kinds: str) -> dict[str, list[int]]:
    """For each instruction, where its operands of these kinds stand."""
    places = {
        name: [i for i, kind in enumerate(opcode.kinds, 1) if kind in kinds]
        for name, opcode in VERIFIER.items()
    }
    return {LABEL: [], **places}


_REGISTERS = _places("value", "counter", "mark")
_TARGETS = _places("else", "label", "loop")
_JUMPS = {"jump", "jump_if_unbound"}
_HARMLESS = {
    *("get_attribute", "get_attribute_or", "get_constant"),
    *("match_result", "match_region", "match_successor", "match_parameter"),
}


def simplify(code: Sequence[Instruction]) -> list[Instruction]:
    """Drop jumps to the next instruction, values that nothing reads, and unused labels."""
    kept: list[Instruction] = []
    mentions: dict[int, int] = {}
    for instruction in code:
        for i in _REGISTERS[instruction[0]]:
            mentions[instruction[i]] = mentions.get(instruction[i], 0) + 1
    labels_here: set[int] = set()
    for instruction in reversed(code):
        name = instruction[0]
        if name == LABEL:
            labels_here.add(instruction[1])
        elif name in _JUMPS and instruction[-1] in labels_here:
            for i in _REGISTERS[name]:
                mentions[instruction[i]] -= 1
            continue
        elif name in _HARMLESS and mentions[instruction[1]] == 1:
            continue
        else:
            labels_here.clear()
        kept.append(instruction)
    targets = {instruction[i] for instruction in kept for i in _TARGETS[instruction[0]]}
    return [x for x in reversed(kept) if x[0] != LABEL or x[1] in targets]


def number_registers(code: Sequence[Instruction], state: Sequence[int]) -> Listing:
    """Number registers and labels densely, with the state of the search first."""
    registers = {register: i for i, register in enumerate(state)}
    labels = {0: 0}
    for instruction in code:
        if instruction[0] == LABEL:
            labels[instruction[1]] = len(labels)
    numbered: list[Instruction] = []
    for instruction in code:
        fields = list(instruction)
        for i in _REGISTERS[fields[0]]:
            fields[i] = registers.setdefault(fields[i], len(registers))
        for i in (1,) if fields[0] == LABEL else _TARGETS[fields[0]]:
            fields[i] = labels[fields[i]]
        numbered.append(tuple(fields))
    return Listing(numbered, len(registers), len(state))
