"""The verifier's bytecode: its instruction table, code generator, assembler and validator."""

from irdlvm.vm.instructions import FINGERPRINT
from irdlvm.vm.program import Program

__all__ = ["FINGERPRINT", "Program", "validate"]


def validate(program: Program) -> None:
    """Raise ValueError unless the VM can run the program safely."""
    from irdlvm.vm.validator import check_program

    check_program(program)
