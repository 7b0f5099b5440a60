"""Bytecode: the instruction tables, and the assembler, disassembler and validator."""

from irdlvm.bytecode.instructions import FINGERPRINT
from irdlvm.bytecode.program import Program

__all__ = ["FINGERPRINT", "Program", "validate"]


def validate(program: Program) -> None:
    """Raise ValueError unless the VM can run the program safely."""
    from irdlvm.bytecode.validator import check_program

    check_program(program)
