"""A program before and after assembly."""

from __future__ import annotations

import struct
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from irdlvm.ir import Attribute
from irdlvm.vm.instructions import ENUMERATIONS, Opcode

LABEL = "label"  # The pseudo-instruction that a jump names.

# A name and its operands, of the kinds that its row in the table lists. Registers and labels are
# numbers; label 0 as an `else` means "backtrack".
Instruction = tuple[Any, ...]


class Listing(NamedTuple):
    """The `irdl_interp` form of a program."""

    instructions: list[Instruction]
    registers: int
    variables: int = 0  # The first registers, which make up the state of a search.


class Program(NamedTuple):
    code: bytes  # Little-endian 32-bit words.
    constants: Sequence[Attribute | str]  # A string is the name of a kind.
    registers: int
    variables: int = 0
    depends_on_context: bool = False  # On attached interfaces or on parameter views.

    @property
    def words(self) -> tuple[int, ...]:
        return struct.unpack(f"<{len(self.code) // 4}I", self.code)


@cache
def operand_kinds(opcode: Opcode) -> list[str]:
    return opcode.kinds


def assemble(listing: Listing, table: Mapping[str, Opcode]) -> Program:
    words: list[int] = []
    constants: list[Attribute | str] = []
    pooled: dict[Attribute | str, int] = {}
    addresses = {0: 0}
    jumps: list[int] = []
    for instruction in listing.instructions:
        if instruction[0] == LABEL:
            addresses[instruction[1]] = len(words)
            continue
        opcode = table[instruction[0]]
        words.append(opcode.number)
        for kind, operand in zip(operand_kinds(opcode), instruction[1:], strict=True):
            if kind in {"value", "number", "counter", "mark"}:
                words.append(operand)
            elif kind in {"else", "label", "loop"}:
                jumps.append(len(words))
                words.append(operand)
            elif kind in {"constant", "kind"}:
                if operand not in pooled:
                    pooled[operand] = len(constants)
                    constants.append(operand)
                words.append(pooled[operand])
            elif kind in {"constants", "kinds"}:
                words += (len(constants), len(operand))
                constants += operand
            else:
                words.append(ENUMERATIONS[kind].index(operand))
    for place in jumps:
        words[place] = addresses[words[place]]
    code = struct.pack(f"<{len(words)}I", *words)
    return Program(code, tuple(constants), listing.registers, listing.variables)
