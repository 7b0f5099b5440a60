"""The options of a check and its outcome. Both are plain data that can be pickled."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from irdlvm.diagnostics import EXIT_INVALID, EXIT_OK, EXIT_UNDECIDED, Location, printable

MAX_MEMORY = 1800  # Megabytes. With our own processes, a run then stays under 2.5 GB.


class Options(NamedTuple):
    timeout: float = 30.0  # Seconds for one check.
    reals: bool = False  # Accept what holds over the reals.
    index_widths: tuple[int, ...] = (64, 32)
    dump: str | None = None  # A folder for the SMT-LIB queries.
    seed: int = 0
    max_memory: int = MAX_MEMORY  # Megabytes for the solvers of all jobs on a machine together.
    # Bounds on what is claimed of a pattern.
    types: tuple[str, ...] = ()
    max_width: int | None = None
    max_size: int | None = None


class Binding(NamedTuple):
    """A named value in a counterexample, and the operation that gave it."""

    name: str
    type: str
    value: str
    operation: str = ""


class Trace(NamedTuple):
    """One side's run in the interpreter."""

    steps: tuple[Binding, ...]
    results: tuple[str, ...]
    stop: str = ""  # Why it gave no results.
    omitted: int = 0  # Steps before those that are kept.

    def lines(self) -> list[str]:
        lines = [f"... {self.omitted} earlier values"] if self.omitted else []
        computed = [f"{step.name} = {step.operation}" for step in self.steps]
        width = max(map(len, computed), default=0)
        lines += [f"{c:{width}}  -> {s.value}" for c, s in zip(computed, self.steps, strict=True)]
        return [*lines, self.stop or f"returns {', '.join(self.results) or 'nothing'}"]

    def to_json(self) -> dict[str, object]:
        steps = [step._asdict() for step in self.steps]
        return {**self._asdict(), "steps": steps, "results": list(self.results)}


class Counterexample(NamedTuple):
    inputs: tuple[Binding, ...]
    source: Trace
    target: Trace
    assignment: tuple[tuple[str, int], ...] = ()  # The bits of each variable of the SMT-LIB query.

    def lines(self) -> list[str]:
        inputs = [f"{entry.name} = {entry.value} : {entry.type}" for entry in self.inputs]
        sections = {"inputs": inputs, "source": self.source.lines(), "target": self.target.lines()}
        return [
            line
            for title, body in sections.items()
            if body
            for line in (f"{title}:", *(f"  {text}" for text in body))
        ]

    def to_json(self) -> dict[str, object]:
        return {
            "inputs": [{"name": i.name, "type": i.type, "value": i.value} for i in self.inputs],
            "source": self.source.to_json(),
            "target": self.target.to_json(),
        }


class Outcome(NamedTuple):
    name: str
    verdict: Literal["proved", "refuted", "undecided"]
    reason: str = ""
    location: Location | None = None
    counterexample: Counterexample | None = None
    holds_over_reals: bool = False  # When proved, that is all that was shown.
    stage: str = ""  # The stage that decided.
    seconds: float = 0.0
    index_widths: tuple[int, ...] = ()  # Those that the verdict is for, if index is used.
    notes: tuple[str, ...] = ()
    is_vacuous: bool = False  # Undecided, though it holds: the source is defined for no input.
    timed_out: bool = False  # Undecided for lack of time.

    @property
    def proved(self) -> bool:
        return self.verdict == "proved"

    def __bool__(self) -> bool:
        return self.proved

    @property
    def exit_status(self) -> int:
        return {"proved": EXIT_OK, "refuted": EXIT_INVALID}.get(self.verdict, EXIT_UNDECIDED)

    def __str__(self) -> str:
        headline = f"{self.name}: {self.verdict}" if self.name else self.verdict
        if self.proved and self.holds_over_reals:
            headline += " over the reals"
        if self.index_widths:
            headline += f" with index of {' and '.join(map(str, self.index_widths))} bits"
        lines = [f"at {self.location}"] if self.location and self.verdict == "undecided" else []
        lines += self.counterexample.lines() if self.counterexample else []
        lines += [f"note: {text}" for text in self.notes]
        if self.holds_over_reals and not self.proved:
            lines.append("note: it holds over the reals, but not as such in IEEE 754; see --reals")
        headline += f": {self.reason}" if self.reason else ""
        return "\n  ".join(map(printable, (headline, *lines)))

    def to_json(self) -> dict[str, object]:
        place = self.location
        return {
            **self._asdict(),
            "location": place and {"file": place.file, "line": place.line, "column": place.column},
            "counterexample": self.counterexample and self.counterexample.to_json(),
            "seconds": round(self.seconds, 4),
            "index_widths": list(self.index_widths),
            "notes": list(self.notes),
        }


def exit_status(outcomes: Iterable[Outcome]) -> int:
    statuses = {outcome.exit_status for outcome in outcomes}
    return EXIT_INVALID if EXIT_INVALID in statuses else max(statuses, default=EXIT_OK)
