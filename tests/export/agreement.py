"""Compares a built tool, and the import of its export, with `irdlvm verify`.

python tests/export/agreement.py DIALECT.irdl.mlir PROJECT TOOL COUNT
"""

import subprocess
import sys
from pathlib import Path

import irdlvm
from irdlvm.generate import Generator
from irdlvm.ods import import_dialect, read_records
from irdlvm.printer import print_ir

MARKER = "// -----\n"


def programs(context, dialect, count):
    """Half break one rule. Of the others, half are in custom syntax."""
    generator = Generator(context, [dialect], seed=1)
    for number in range(count):
        program = generator.program(number, ops=4, breaks="*" if number % 2 else None)
        yield program.text(generic=number % 4 == 2)


def tool_verdicts(tool, texts):
    """Whether the tool accepts each, and what it prints for all that it does."""
    done = subprocess.run(
        [tool, "--split-input-file", "--allow-unregistered-dialect", "--mlir-disable-threading"],
        input=MARKER.join(texts),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode in (0, 1), done.stderr[-2000:]
    printed = [chunk.strip() for chunk in done.stdout.split(MARKER.strip())]
    assert len(printed) == len(texts)
    return printed


def imported_context(project):
    [source] = Path(project).glob("include/*/*.td")
    text = import_dialect([read_records(str(source), [])]).text
    overlays = [(x.read_text(), str(x)) for x in source.parent.glob("*.overlay.mlir")]
    context = irdlvm.Context(allow_unregistered=True)
    context.load_sources([(text, "imported"), *overlays])
    return context


def disagreements(path, project, tool, count):
    """Yields who disagrees, and on which program."""
    context = irdlvm.Context(allow_unregistered=True)
    name = context.load(path).dialects[0].name
    texts = list(programs(context, name, count))
    imported = imported_context(project)
    outputs = tool_verdicts(tool, texts) if tool else [None] * count
    verdicts = [context.verify(text).verdict for text in texts]
    assert set(verdicts) == {"valid", "invalid"}
    for text, verdict, printed in zip(texts, verdicts, outputs, strict=True):
        if imported.verify(text).verdict != verdict:
            yield "import", text
        if tool and bool(printed) != (verdict == "valid"):
            yield "tool", text
        elif printed and _generic(context, printed) != _generic(context, text):
            yield "printer", f"{text}\n{printed}"


def _generic(context, text):
    module = context.parse(text)
    return module.report.verdict == "valid" and print_ir(module.checked(), context, generic=True)


if __name__ == "__main__":
    found = list(disagreements(*sys.argv[1:4], int(sys.argv[4])))
    for who, text in found[:3]:
        print(f"The {who} disagrees on:\n{text}")
    print(f"{len(found)} disagreements in {sys.argv[4]} programs", *{who for who, _ in found})
    sys.exit(bool(found))
