"""Exports dialects, builds them, and compares each tool and each import with `irdlvm verify`."""

import argparse
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import irdlvm
from irdlvm.export import export_dialect, write_project
from irdlvm.export.lit_tests import needs_generic_form
from irdlvm.generate import Generator
from irdlvm.ods import import_dialect, read_records
from irdlvm.printer import print_ir

MARKER = "// -----"
LLVM = Path("/usr/lib/llvm-22")


class Disagreement(NamedTuple):
    who: str
    program: str


def run(*command: object) -> str:
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, f"{command}\n{done.stdout[-6000:]}\n{done.stderr[-6000:]}"
    return done.stdout


def build(source: Path, folder: Path, *flags: str) -> Path:
    """Builds on one core without optimisation, runs the lit tests, and gives the tool."""
    run("cmake", "-GNinja", "-S", source, "-B", folder, f"-DMLIR_DIR={LLVM}/lib/cmake/mlir", *flags)
    [check] = re.findall(r"(?m)^(check-\w+):", run("ninja", "-C", folder, "-t", "targets", "all"))
    run("cmake", "-E", "env", "LIT_MAX_WORKERS=1", "ninja", "-j1", "-C", folder, check)
    [tool] = folder.glob("bin/*-opt")
    return tool


def programs(context: irdlvm.Context, dialect: str, count: int) -> list[str]:
    """Half break one rule. Of the others, half are in custom syntax."""
    generator = Generator(context, [dialect], seed=1)
    made = (generator.program(i, ops=4, breaks="*" if i % 2 else None) for i in range(count))
    return [program.text(generic=i % 4 == 2) for i, program in enumerate(made)]


def printed_by(tool: Path, texts: Sequence[str]) -> list[str]:
    """Nothing for a program that it refuses. A crash is a fault."""
    flags = ["--split-input-file", "--allow-unregistered-dialect", "--mlir-disable-threading"]
    given = f"\n{MARKER}\n".join(texts).encode()
    done = subprocess.run([tool, *flags], input=given, capture_output=True)
    assert done.returncode in (0, 1), done.stderr[-3000:].decode(errors="replace")
    return [chunk.strip() for chunk in re.split(f"(?m)^{MARKER}$", done.stdout.decode())]


def tool_disagreements(
    context: irdlvm.Context, dialect: str, tool: Path, texts: Sequence[str]
) -> Iterator[Disagreement]:
    """Where formats can express a program, the tool must also print it, and read that again."""

    def is_expressible(text: str) -> bool:
        ours = print_ir(context.parse(text).checked(), context)
        return not needs_generic_form(context.dialect(dialect), ours)

    def generic(text: str) -> str | None:
        module = context.parse(text)
        return print_ir(module.checked(), context, generic=True) if module.report.ok else None

    outputs = printed_by(tool, texts)
    for text, output, again in zip(texts, outputs, printed_by(tool, outputs), strict=True):
        verdict = context.verify(text).verdict
        if verdict != ("valid" if output else "invalid"):
            yield Disagreement("tool", text)
        elif (
            output
            and (generic(output) != generic(text) or again != output)
            and is_expressible(text)
        ):
            yield Disagreement("printer", f"{text}\n{output}")


def import_disagreements(
    context: irdlvm.Context, project: Path, texts: Sequence[str]
) -> Iterator[Disagreement]:
    """Without the overlay, what C++ checks is undecided, and what C++ parses cannot be read."""
    [source] = project.glob("include/*/*.td")
    imported = (import_dialect([read_records(str(source), [])]).text, "imported")
    overlays = [(x.read_text("utf-8"), str(x)) for x in source.parent.glob("*.overlay.mlir")]
    whole, bare = (irdlvm.Context(allow_unregistered=True) for _ in range(2))
    whole.load_sources([imported, *overlays])
    bare.load_sources([imported])
    for text in texts:
        verdict = context.verify(text).verdict
        if whole.verify(text).verdict != verdict:
            yield Disagreement("import", text)
        if verdict == "invalid" and bare.verify(text).verdict == "valid":
            yield Disagreement("import without the overlay", text)


def _time_of_children() -> float:
    return os.times().children_user + os.times().children_system


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="DIALECT.irdl.mlir")
    parser.add_argument("--count", type=int, default=2000)
    arguments = parser.parse_args()
    print("| Dialect | Build and lit, CPU s | Lit tests | Valid | Invalid | Tool differs ", end="")
    print("| Import differs |\n|---|--:|--:|--:|--:|--:|--:|")
    for path in arguments.files:
        context = irdlvm.Context(allow_unregistered=True)
        name = context.load(path).dialects[0].name
        texts = programs(context, name, arguments.count)
        verdicts = [context.verify(text).verdict for text in texts]
        with tempfile.TemporaryDirectory() as scratch:
            project = Path(scratch, "project")
            write_project(project, export_dialect(context, name).files)
            start = _time_of_children()
            tool = build(project, Path(scratch, "build"))
            cells = [
                name,
                round(_time_of_children() - start),
                len([*project.glob("test/**/*.mlir")]),
            ]
            cells += [verdicts.count("valid"), verdicts.count("invalid")]
            cells.append(len([*tool_disagreements(context, name, tool, texts)]))
            cells.append(len([*import_disagreements(context, project, texts)]))
        print(f"| {' | '.join(map(str, cells))} |", flush=True)


if __name__ == "__main__":
    main()
