"""The lit tests of an exported project, made of generated programs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from glob import escape
from random import Random

from irdlvm.export.target import Target, is_upstream
from irdlvm.export.text import one_line
from irdlvm.generate import Generator
from irdlvm.generate.filling import Step
from irdlvm.generate.generator import PER_FUNCTION, Program
from irdlvm.irdl.model import Dialect

_MARKER = "\n// -----\n\n"
_USES = 3  # Of one operation, in its valid program.
_FLAGS = "--allow-unregistered-dialect"


def lit_tests(tool: str, target: Target) -> dict[str, str]:
    """They have a valid and an invalid program for each operation that is exported in full."""
    tests = {
        "test/dialects.mlir": (
            f'// RUN: {tool} --show-dialects | FileCheck "%s"\n\n// CHECK: {target.dialect.name}\n'
        )
    }
    valid, generic = list[str](), list[str]()
    for name, program in _programs(target):
        if not program.breaks:
            # Without the upstream dialects, the tool does not know the syntax of a function.
            text = program.text(generic=is_upstream(target.dialect.name))
            (generic if needs_generic_form(target.dialect, program.text()) else valid).append(
                _inert(text)
            )
            continue
        tests[f"test/invalid/{target.classes[name]}.mlir"] = (
            f'// RUN: not {tool} "%s" {_FLAGS} 2>&1 | FileCheck "%s"\n// END.\n\n'
            f"// It breaks {_inert(one_line(program.breaks))}\n// CHECK: error:\n"
            + _inert(program.text().partition("\n")[2])
        )
    tests["test/valid.mlir"] = (
        "// These programs verify, and what is printed for them reads back the same.\n"
        f'// RUN: {tool} "%s" --split-input-file {_FLAGS} -o "%t.first"\n'
        f'// RUN: {tool} "%t.first" --split-input-file {_FLAGS} -o "%t.second"\n'
        '// RUN: diff "%t.first" "%t.second"\n// END.\n\n' + _MARKER.join(valid)
    )
    if generic:
        tests["test/generic.mlir"] = (
            "// These programs verify, but a format cannot express them.\n"
            f'// RUN: {tool} "%s" --split-input-file {_FLAGS} --mlir-print-op-generic\n'
            "// END.\n\n" + _MARKER.join(generic)
        )
    return tests


def needs_generic_form(dialect: Dialect, printed: str) -> bool:
    """Our printer falls back on that form, but one in C++ cannot."""
    return any(f'"{x.name}"(' in printed for x in dialect.operations if x.format is not None)


def _programs(target: Target) -> Iterator[tuple[str, Program]]:
    """None that holds what the project reads or checks differently."""
    lacking = {x.subject for x in target.omissions if x.alters_verdicts} & {*target.classes}
    try:
        without = [escape(x.name) for x in target.dialect.operations if x.name in lacking]
        generator = Generator(target.context, [target.dialect.name], without=without)
    except ValueError:  # No operation has an instance that can be found.
        return
    for name in generator.operations:
        draw = Random(name).random
        programs = [generator.program_of([Step(name, draw)] * _USES, None, draw, PER_FUNCTION)]
        with suppress(ValueError):  # It has no rule that can be broken alone.
            programs.append(generator.program_of([], f"{escape(name)}:*", draw, PER_FUNCTION))
        for program in programs:
            if not any(_mentions(program, each) for each in lacking):
                yield name, program


def _mentions(program: Program, name: str) -> bool:
    if name[0] not in "!#":
        return f'"{name}"' in program.generic
    dialect, _, own = map(re.escape, name.partition("."))
    return bool(re.search(rf"{dialect}[.<]{own}\b", program.generic))


def _inert(text: str) -> str:
    """FileCheck finds its words, and the tool its marker, even inside a string."""
    return re.sub(r"(?<=CHEC)K|(?<=// ----)-", lambda found: f"\\{ord(found[0]):02X}", text)
