"""mlir-opt, or a user's own tool that takes the same flags."""

from __future__ import annotations

import re
import shlex
import shutil
import signal
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from irdlvm.diagnostics import LoadError, error, note
from irdlvm.passes.commands import find_command, missing, run_command
from irdlvm.passes.pipeline import Pass
from irdlvm.processes.programs import Finished
from irdlvm.prove import Cause

OPT = "mlir-opt"
DEFAULT_SECONDS = 30.0
MAX_LINES_SHOWN = 8
_SIGNALLED = 128  # A script that wraps the tool adds this to the number of a signal.
_MISUSE = re.compile(
    r"Unknown command line argument|does not refer to a registered pass|no such option"
    r"|failed to add `|Can't add pass|unable to schedule pass|can't run '.*' pass manager on"
    r"|for the +--\S* option:"
)
_CRASH = re.compile(r"PLEASE submit a bug report|^Stack dump", re.MULTILINE)
_NOISE = re.compile(r"PLEASE submit|Stack dump|\s*#?\d+[. \t]")


class ToolFailed(Exception):
    def __init__(self, cause: Cause, reason: str, details: Sequence[str] = ()) -> None:
        super().__init__(cause, reason, details)
        self.cause, self.reason, self.details = cause, reason, tuple(details)


class NeedsNesting(LoadError):
    """The tool does not itself nest a pass that is for an interface, such as that of functions."""


class OptTool(NamedTuple):
    path: str
    arguments: tuple[str, ...] = ()  # For every run.
    seconds: float = DEFAULT_SECONDS  # For one pass on one program.

    @classmethod
    def find(
        cls,
        path: str | None = None,
        arguments: Sequence[str] = (),
        seconds: float = DEFAULT_SECONDS,
    ) -> OptTool:
        """The tool at `path`, or else mlir-opt. Raises `LoadError` if there is none."""
        if path is not None and not shutil.which(path):
            raise LoadError(error(f"cannot run '{path}': there is no such executable file"))
        found = path or find_command(OPT)
        if found is None:
            raise missing(OPT, ", or name your own tool with --opt-tool")
        return cls(found, tuple(arguments), seconds)

    def _words(self, step: Pass | None) -> list[str]:
        return [self.path, *self.arguments, *([step.flag] if step else [])]

    def command(self, step: Pass | None) -> str:
        """For a user to run, with a file after it."""
        return shlex.join(self._words(step))

    def run(self, step: Pass | None, text: bytes, name: str = "<stdin>") -> bytes:
        """The program after the pass, in generic form, which needs no knowledge of a dialect.

        Raises `ToolFailed`, or `LoadError` if the fault is in the pass's name or options.
        """
        done = run_command([*self._words(step), "--mlir-print-op-generic"], text, self.seconds)
        if done.status == 0 and done.output.strip():
            return done.output
        lines = done.errors.replace("<stdin>:", f"{name}:").splitlines()
        details = [line[:200] for line in lines if line and not _NOISE.match(line)]
        details = details[:MAX_LINES_SHOWN]
        cause, what = self._ending(done)
        if cause is Cause.REFUSAL and _MISUSE.search(done.errors):
            kind = NeedsNesting if "unable to schedule pass" in done.errors else LoadError
            raise kind(error(f"cannot run '{self.command(step)}'", None, *map(note, details)))
        raise ToolFailed(cause, f"'{self.path}' {what}", details)

    def may_know(self, dialect: str) -> bool:
        listed = _dialects(self)
        return listed is None or dialect in listed

    def _ending(self, done: Finished) -> tuple[Cause, str]:
        if done.status is None:
            return Cause.HANG, f"hangs: it did not finish in {self.seconds:g} s, and timed out"
        if done.status == 0:
            return Cause.BAD_OUTPUT, "printed nothing"
        number = -done.status if done.status < 0 else done.status - _SIGNALLED
        if 0 < number < signal.NSIG:
            return Cause.CRASH, f"crashed ({signal.strsignal(number)})"
        if _CRASH.search(done.errors):
            return Cause.CRASH, f"crashed (exit status {done.status})"
        return Cause.REFUSAL, f"refused the program (exit status {done.status})"


@cache
def _dialects(tool: OptTool) -> frozenset[str] | None:
    done = run_command([tool.path, *tool.arguments, "--show-dialects"], b"", tool.seconds)
    _, heading, names = done.output.decode(errors="replace").partition("Available Dialects:")
    return frozenset(re.findall(r"[\w$]+", names)) if heading else None
