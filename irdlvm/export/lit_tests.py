"""The lit tests of an exported project."""

from __future__ import annotations

import re
from typing import NamedTuple

_MARKER = "\n// -----\n\n"


class Examples(NamedTuple):
    """Programs for the lit tests."""

    valid: list[str]
    invalid: list[str]


def _inert(program: str) -> str:
    """lit and FileCheck find their words anywhere in a line, even inside a string."""
    lines = (line for line in program.splitlines() if not line.lstrip().startswith("//"))
    text = "".join(f"{line}\n" for line in lines)
    return re.sub(
        r"\b(RUN|XFAIL|REQUIRES|UNSUPPORTED|DEFINE|REDEFINE|CHECK[\w-]*):", r"\1\\3A", text
    )


def lit_tests(tool: str, dialect: str, examples: Examples) -> dict[str, str]:
    valid = [_inert(program) for program in examples.valid]
    tests = {
        "test/dialects.mlir": f"// RUN: {tool} --show-dialects | FileCheck %s\n\n// CHECK: {dialect}\n",
        "test/valid.mlir": (
            "// These programs verify, and what is printed for them reads back the same.\n"
            f'// RUN: {tool} "%s" --split-input-file --allow-unregistered-dialect -o "%t.first"\n'
            f'// RUN: {tool} "%t.first" --split-input-file --allow-unregistered-dialect -o "%t.second"\n'
            '// RUN: diff "%t.first" "%t.second"\n\n' + _MARKER.join(valid)
        ),
    }
    for number, program in enumerate(examples.invalid, 1):
        title = program.partition("\n")[0] if program.startswith("//") else "// It is invalid."
        tests[f"test/invalid/{number}.mlir"] = (
            f"{title.replace(':', ';')}\n"
            f'// RUN: not {tool} "%s" --allow-unregistered-dialect 2>&1 | FileCheck "%s"\n\n'
            f"// CHECK: error:\n{_inert(program)}"
        )
    return tests
