"""Decoding bytecode, and checking that the VM can run it without leaving its memory."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from irdlvm.ir import Attribute
from irdlvm.vm.instructions import ENUMERATIONS, VERIFIER, Opcode
from irdlvm.vm.program import Program, operand_kinds

MAX_REGISTERS = 1 << 22
_LOADING = ("open", "select", "match", "take", "require", "get_attribute")


def decode(
    program: Program, table: Mapping[str, Opcode] = VERIFIER
) -> Iterator[tuple[int, Opcode, list[Any]]]:
    """Each instruction's address, opcode and operands. A jump's operand is an address."""
    if len(program.code) % 4:
        raise ValueError("the code is not a whole number of words")
    words = program.words
    opcodes = list(table.values())
    address = 0
    while address < len(words):
        if words[address] >= len(opcodes):
            raise ValueError(f"unknown opcode at word {address}")
        opcode = opcodes[words[address]]
        if address + opcode.size > len(words):
            raise ValueError(f"the instruction at word {address} is cut short")
        rest = iter(words[address + 1 : address + opcode.size])
        yield address, opcode, [_operand(program, k, rest) for k in operand_kinds(opcode)]
        address += opcode.size


def _operand(program: Program, kind: str, words: Iterator[int]) -> object:
    word = next(words)
    if kind in ENUMERATIONS:
        if word >= len(ENUMERATIONS[kind]):
            raise ValueError(f"{word} is not a {kind}")
        return ENUMERATIONS[kind][word]
    if kind not in ("constant", "constants", "kind", "kinds"):
        return word
    is_run = kind.endswith("s")
    end = word + (next(words) if is_run else 1)
    run = program.constants[word:end]
    wanted = str if kind.startswith("kind") else Attribute
    if end > len(program.constants) or not all(isinstance(item, wanted) for item in run):
        raise ValueError(f"the pool has no {kind} at {word}")
    return run if is_run else run[0]


def check_program(program: Program) -> None:
    if not 0 <= program.variables <= program.registers <= MAX_REGISTERS:
        raise ValueError("the register counts are out of range")
    instructions = list(decode(program))
    if not instructions or instructions[-1][1].name != "accept":
        raise ValueError("the code does not end with 'accept'")
    names = {address: opcode.name for address, opcode, _ in instructions}
    # The VM follows what a value register holds, so a counter must never pass for one.
    uses: dict[int, str] = {}
    is_loading = True
    for address, opcode, operands in instructions:
        # Loading takes time that no step pays for, and writes what no backtracking undoes.
        is_loading &= opcode.name not in ("loop_next", "choice", "negate")
        if opcode.name.startswith(_LOADING) and not is_loading:
            raise ValueError(f"the list at word {address} is read after the search has begun")
        if opcode.name == "check_rule" and not operands[1].startswith("="):
            raise ValueError(f"the rule at word {address} is not an expression")
        if opcode.name == "loop_back" and names.get(operands[0]) != "loop_next":
            raise ValueError(f"the loop at word {address} has a bad target")
        for kind, operand in zip(operand_kinds(opcode), operands, strict=True):
            if kind in ("value", "counter", "mark") and (
                operand >= program.registers or uses.setdefault(operand, kind) != kind
            ):
                raise ValueError(f"register {operand} is misused at word {address}")
            is_jump = kind in ("label", "loop") or (kind == "else" and operand)
            # Only `loop_back` goes back, and it draws on the limit of search steps.
            if is_jump and (operand not in names or (operand <= address) != (kind == "loop")):
                raise ValueError(f"the jump at word {address} has a bad target")
