"""Running MLIR's tools."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from support import needs_tool

OPT, RUNNER, FILECHECK = "mlir-opt-22", "mlir-runner-22", "FileCheck-22"
MARKER = "// -----"
UNREGISTERED = "--allow-unregistered-dialect"
needs_mlir = needs_tool(OPT)
needs_runner = needs_tool(OPT, RUNNER)
needs_filecheck = needs_tool(OPT, FILECHECK)


def _run(tool, text, *flags):
    return subprocess.run(
        [tool, *map(str, flags)],
        input=text,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
        timeout=600,
        check=False,
    )


def _output(done):
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout


def mlir_opt(text, *flags):
    """The finished process, whatever its status."""
    return _run(OPT, text, "--mlir-disable-threading", *flags)


def mlir_output(text, *flags):
    """What mlir-opt prints for a program that it must accept."""
    return _output(mlir_opt(text, *flags))


def mlir_chunks(programs, *flags):
    """What mlir-opt prints for each program: "" if it refuses, None if it crashes."""
    programs = list(programs)
    done = mlir_opt(f"\n{MARKER}\n".join(programs), "--split-input-file", *flags)
    if done.returncode in (0, 1):
        outputs = [output.strip() for output in re.split(f"(?m)^{MARKER}$", done.stdout)]
        assert len(outputs) == len(programs), done.stderr[-2000:]
        return outputs
    if len(programs) == 1:
        return [None]
    half = len(programs) // 2
    return mlir_chunks(programs[:half], *flags) + mlir_chunks(programs[half:], *flags)


def mlir_generic(programs, *flags):
    return mlir_chunks(programs, "--mlir-print-op-generic", *flags)


def mlir_spellings(attributes):
    """How mlir-opt spells each of these valid attributes."""
    program = "".join(f'"t.t"() {{a = {attribute}}} : () -> ()\n' for attribute in attributes)
    printed = mlir_output(program, UNREGISTERED, "--mlir-print-local-scope")
    return re.findall(r'"t\.t"\(\) \{a = (.*)\} : \(\) -> \(\)', printed)


def mlir_run(program, passes, *flags):
    """What mlir-runner prints, once the passes have lowered the program to the llvm dialect."""
    libraries = Path(shutil.which(RUNNER)).resolve().parent.parent / "lib"
    utilities = min(libraries.glob("libmlir_c_runner_utils.so*"))
    lowered = mlir_output(program, *passes)
    return _output(_run(RUNNER, lowered, f"--shared-libs={utilities}", *flags))


def file_check(text, checks_path):
    return _run(FILECHECK, text, checks_path)
