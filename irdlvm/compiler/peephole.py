"""Small clean-ups of `irdl_interp`, and the numbering of its registers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from irdlvm.bytecode.instructions import VERIFIER
from irdlvm.bytecode.program import LABEL, Instruction, Listing


def _places(*kinds: str) -> dict[str, list[int]]:
    """For each instruction, where its operands of these kinds stand."""
    places = {
        name: [i for i, kind in enumerate(opcode.kinds, 1) if kind in kinds]
        for name, opcode in VERIFIER.items()
    }
    return {LABEL: [], **places}


_REGISTERS = _places("value", "counter", "mark")
_TARGETS = _places("else", "label", "loop")
_HARMLESS = ("get_attribute", "get_attribute_or", "get_constant")
_SINGLE_MATCHES = ("match_result", "match_parameter")


def simplify(code: Sequence[Instruction]) -> list[Instruction]:
    """Drop jumps to the next instruction, values that nothing reads, and unused labels."""
    kept: list[Instruction] = []
    mentions = Counter(x[i] for x in code for i in _REGISTERS[x[0]])
    read: set[int] = set()
    labels_here: set[int] = set()
    for instruction in reversed(code):
        name = instruction[0]
        if name == LABEL:
            labels_here.add(instruction[1])
            kept.append(instruction)
            continue
        if name in ("jump", "jump_if_unbound") and instruction[-1] in labels_here:
            continue
        if name in _HARMLESS and instruction[1] not in read:
            continue
        if name in _SINGLE_MATCHES and mentions[instruction[1]] == 1:
            continue
        read.update(instruction[i] for i in _REGISTERS[instruction[0]])
        labels_here = set()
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
