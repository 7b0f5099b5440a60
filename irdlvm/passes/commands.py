"""Finding MLIR's programs, and running them."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress

from irdlvm.diagnostics import LoadError, error
from irdlvm.interp import MAX_INPUT_BYTES
from irdlvm.processes.programs import Finished, run_program


def find_command(name: str) -> str | None:
    """Its name on the path: the plain one, or else the latest version, such as `mlir-opt-22`."""
    if shutil.which(name):
        return name
    versions = set()
    for folder in os.get_exec_path():
        with suppress(OSError):
            matches = (re.fullmatch(rf"{name}-(\d+)", entry) for entry in os.listdir(folder or "."))
            versions |= {match[1] for match in matches if match and shutil.which(match[0])}
    return f"{name}-{max(versions, key=int)}" if versions else None


def missing(name: str, remedy: str = "") -> LoadError:
    packages = "'mlir-22-tools' on Debian and Ubuntu, 'mlir' on conda-forge, 'llvm' in Homebrew"
    message = f"neither '{name}' nor '{name}-N' is on the path; install MLIR's tools ({packages})"
    return LoadError(error(message + remedy))


def run_command(words: Sequence[str], text: bytes, seconds: float) -> Finished:
    try:
        return run_program(words, text, seconds, MAX_INPUT_BYTES)
    except OSError as failure:
        raise LoadError(error(f"cannot run '{words[0]}': {failure.strerror}")) from None
