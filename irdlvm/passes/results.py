"""What is found in a program. It is plain data that can be pickled."""

from __future__ import annotations

from typing import NamedTuple

from irdlvm.diagnostics import (
    EXIT_CANNOT_RUN,
    EXIT_UNDECIDED,
    Diagnostic,
    Location,
    Report,
    printable,
)
from irdlvm.passes.pipeline import Pass
from irdlvm.prove import Cause, Outcome
from irdlvm.prove.outcome import place_to_json
from irdlvm.rewrite.verdict import EXIT_TOOL_FAILED, WORDS

MAX_LINES_SHOWN = 40  # Of a reduced program.


class Step(NamedTuple):
    """A pass in its pipeline."""

    number: int  # From 1.
    what: Pass
    command: str  # That runs it alone.

    def __str__(self) -> str:
        return f"'{self.what}' (pass {self.number})"

    def to_json(self) -> dict[str, object]:
        return {"number": self.number, "name": self.what.name, "command": self.command}


class Reduced(NamedTuple):
    """A program on which a pass alone goes wrong, made as small as was possible in the time."""

    before: str
    after: str = ""  # What the pass makes of it.

    def lines(self, command: str) -> list[str]:
        lines = []
        for title, text in ((f"input of {command}", self.before), ("output", self.after)):
            own = text.strip().splitlines()
            lines += [f"{title}:"] * bool(own) + [f"  {line}" for line in own[:MAX_LINES_SHOWN]]
            lines += [f"  ... {len(own) - MAX_LINES_SHOWN} more"] * (len(own) > MAX_LINES_SHOWN)
        return lines


def _with_evidence(text: str, step: Step | None, reduced: Reduced | None) -> str:
    lines = reduced.lines(step.command) if step and reduced else []
    return "\n  ".join([text, *map(printable, lines)])


def _evidence_json(step: Step | None, reduced: Reduced | None) -> dict[str, object]:
    return {"pass": step and step.to_json(), "reduced": reduced and reduced._asdict()}


class Finding(NamedTuple):
    """The verdict on a function. With `reduced`, the counterexample is for that program."""

    outcome: Outcome
    place: Location  # In the user's file.
    step: Step | None = None  # The first pass that is refuted, or else the first not proved.
    reduced: Reduced | None = None
    reproducer: str = ""  # A program for mlir-runner.

    @property
    def name(self) -> str:
        return self.outcome.name

    @property
    def verdict(self) -> str:
        return self.outcome.verdict

    @property
    def cause(self) -> Cause:
        return self.outcome.cause

    @property
    def exit_status(self) -> int:
        return self.outcome.exit_status

    def __str__(self) -> str:
        text = self.outcome.describe(f" after {self.step}" if self.step else "")
        return _with_evidence(text, self.step, self.reduced)

    def to_json(self) -> dict[str, object]:
        return {
            **self.outcome.to_json(),
            "place": place_to_json(self.place),
            **_evidence_json(self.step, self.reduced),
            "reproducer": self.reproducer or None,
        }


class Failure(NamedTuple):
    """Why a program has no verdict, or none from some pass on."""

    cause: Cause
    reason: str
    place: Location
    step: Step | None = None
    details: tuple[str, ...] = ()  # What the tool said.
    diagnostics: tuple[Diagnostic, ...] = ()
    reduced: Reduced | None = None

    @property
    def exit_status(self) -> int:
        if self.cause is not Cause.UNREADABLE:
            return EXIT_TOOL_FAILED
        is_invalid = Report(self.diagnostics).verdict == "invalid"
        return EXIT_CANNOT_RUN if is_invalid else EXIT_UNDECIDED

    @property
    def verdict(self) -> str:
        return WORDS[self.exit_status]

    def __str__(self) -> str:
        headline = f"{self.verdict}{f' in {self.step}' if self.step else ''}: {self.reason}"
        quoted = [line for each in self.diagnostics for line in str(each).split("\n")]
        text = "\n  ".join(map(printable, (headline, *self.details, *quoted)))
        return _with_evidence(text, self.step, self.reduced)

    def to_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "cause": self.cause.label,
            "reason": self.reason,
            "place": place_to_json(self.place),
            "notes": list(self.details),
            "diagnostics": [diagnostic.to_json() for diagnostic in self.diagnostics],
            **_evidence_json(self.step, self.reduced),
        }
