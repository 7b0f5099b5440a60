"""Running mlir-opt on many cases at once."""

import re
import subprocess

from support import needs_tool

needs_mlir = needs_tool("mlir-opt-22")
MARKER = "// -----"


def mlir_opt(text, *flags):
    return subprocess.run(
        ["mlir-opt-22", "--allow-unregistered-dialect", "--mlir-disable-threading", *flags],
        input=text,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        timeout=300,
        check=False,
    )


def mlir_chunks(chunks, *flags):
    """What mlir-opt prints for each chunk: nothing for one that it refuses."""
    done = mlir_opt(f"\n{MARKER}\n".join(chunks), "--split-input-file", *flags)
    printed = [chunk.strip() for chunk in done.stdout.split(MARKER + "\n")]
    assert len(printed) == len(chunks), done.stderr[-2000:]
    return printed


def mlir_spellings(attributes):
    """How mlir-opt spells each of these valid attributes."""
    program = "".join(f'"t.t"() {{a = {attribute}}} : () -> ()\n' for attribute in attributes)
    done = mlir_opt(program, "--mlir-print-local-scope")
    assert done.returncode == 0, done.stderr[-2000:]
    return re.findall(r'"t\.t"\(\) \{a = (.*)\} : \(\) -> \(\)', done.stdout)
