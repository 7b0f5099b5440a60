"""Programs as text: `irdl_interp`, which is MLIR, and the disassembly of bytecode."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from irdlvm.ir import Attribute, StringAttr
from irdlvm.vm.instructions import ENUMERATIONS, RULES, VERIFIER, Opcode
from irdlvm.vm.program import LABEL, Listing, Program, operand_kinds
from irdlvm.vm.validator import decode

Spell = Callable[[Attribute], str]
_REGISTERS = ("value", "counter", "mark")


def _quoted(text: str) -> str:
    return str(StringAttr.get(text))


def _operand(kind: str, operand: Any, spell: Spell) -> str:
    if kind in _REGISTERS:
        return f"%r{operand}"
    if kind == "constant":
        return spell(operand)
    if kind == "kind":
        return _quoted(operand)
    if kind in ("constants", "kinds"):
        return "[" + ", ".join(_operand(kind[:-1], item, spell) for item in operand) + "]"
    return str(operand)


def _operands(opcode: Opcode, operands: list[Any], spell: Spell) -> str:
    pairs = list(zip(operand_kinds(opcode), operands, strict=True))
    text = ", ".join(_operand(kind, x, spell) for kind, x in pairs if kind != "else")
    return text + "".join(f" else {x}" for kind, x in pairs if kind == "else" and x)


def interp_text(name: str, listing: Listing, spell: Spell) -> str:
    lines = [f"irdl_interp.program {_quoted(name)} variables {listing.variables} {{"]
    lines += [f"  %r{i} = irdl_interp.register" for i in range(listing.registers)]
    for instruction, *operands in listing.instructions:
        if instruction == LABEL:
            lines.append(f"  irdl_interp.label {operands[0]}")
        else:
            text = _operands(VERIFIER[instruction], operands, spell)
            lines.append(f"  irdl_interp.{instruction} {text}".replace("  else", " else").rstrip())
    return "\n".join([*lines, "}"])


def disassemble(program: Program, spell: Spell, table: Mapping[str, Opcode] = VERIFIER) -> str:
    lines = (
        f"{address:5}  {opcode.name:<18} {_operands(opcode, operands, spell)}".rstrip()
        for address, opcode, operands in decode(program, table)
    )
    return "\n".join(lines)


_CONSTRAINTS = {
    "constant": "irdl.any",
    "constants": 'irdl.base "#builtin.array"',
    "kind": 'irdl.base "#builtin.string"',
    "kinds": 'irdl.base "#builtin.array"',
    **{
        name: "irdlvm.enum [" + ", ".join(map(_quoted, members)) + "]"
        for name, members in ENUMERATIONS.items()
    },
}

_FRAME = """\
irdl.dialect @irdl_interp attributes {irdlvm.summary = "The verifier's code before assembly"} {
  irdl.type @"!register"
  irdl.operation @program attributes {
      irdlvm.traits = ["no_terminator", "single_block", "isolated_from_above"],
      irdlvm.format = "$name `variables` $variables attr-dict-with-keyword $body"} {
    %name = irdl.base "#builtin.string"
    %variables = irdl.base "#builtin.integer"
    %body = irdl.region() with size 1
    irdl.attributes {"name" = %name, "variables" = %variables}
    irdl.regions(body: %body)
  }
  irdl.operation @register attributes {irdlvm.format = "attr-dict"} {
    %register = irdl.is !irdl_interp.register
    irdl.results(register: %register)
  }
"""


def _definition(opcode: Opcode) -> Iterator[str]:
    pairs = list(zip(opcode.roles, opcode.kinds, strict=True))
    parts = " `,` ".join(f"${role}" for role, kind in pairs if kind != "else")
    syntax = parts + (" (`else` $else^)?" if "else" in opcode.kinds else "") + " attr-dict"
    yield f"  irdl.operation @{opcode.name} attributes {{"
    yield f'      irdlvm.summary = {_quoted(opcode.summary)}, irdlvm.format = "{syntax}",'
    yield '      irdlvm.parents = ["irdl_interp.program"]} {'
    operands, attributes = [], []
    for role, kind in pairs:
        if kind in _REGISTERS:
            yield f"    %{role} = irdl.is !irdl_interp.register"
            operands.append(f"{role}: %{role}")
        else:
            yield f"    %{role} = " + _CONSTRAINTS.get(kind, 'irdl.base "#builtin.integer"')
            attributes.append(f'"{role}" = {"optional " * (kind == "else")}%{role}')
    yield f"    irdl.operands({', '.join(operands)})"
    yield f"    irdl.attributes {{{', '.join(attributes)}}}"
    yield "  }"


def interp_dialect() -> str:
    """The IRDL that defines `irdl_interp`."""
    label = Opcode(LABEL, 0, "number:number", "What a jump names.")
    lines = (line for opcode in (label, *VERIFIER.values()) for line in _definition(opcode))
    return _FRAME + "\n".join(lines) + "\n}\n"


def instruction_tables() -> str:
    """The tables of docs/instructions.md."""
    sections = []
    for title, table in (
        ("The verifier", VERIFIER),
        ("The rule machine", RULES),
    ):
        rows = (f"| `{o.name}` | {o.signature} | {o.summary} |" for o in table.values())
        header = f"## {title}\n\n| Instruction | Operands | Does |\n|---|---|---|\n"
        sections.append(header + "\n".join(rows) + "\n")
    return "\n".join(sections)
