"""The options of a check and its outcome. Both are plain data that can be pickled."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum
from typing import Literal, NamedTuple

from irdlvm.diagnostics import EXIT_INVALID, EXIT_OK, EXIT_UNDECIDED, Location, printable
from irdlvm.ir import Operation
from irdlvm.terms.primitives import Sort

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
    shrinks: bool = True  # Look for smaller inputs than those that first refute.


class Cause(Enum):
    """Why a verdict is what it is. JSON has the name in lower case, and a summary the value."""

    # Proved.
    REFINES = "for all inputs"
    UNCHANGED = "unchanged"
    CALLERS = "through its callers"
    BOUNDED = "up to --max-size"
    REALS = "over the reals"
    # Refuted.
    VALUE = "a different value"
    POISON = "new poison"
    UNDEFINED = "new undefined behaviour"
    MEMORY = "different memory"
    EFFECT = "different calls, effects or assertions"
    INVARIANT = "a broken invariant"
    # Undecided.
    SEMANTICS = "something has no semantics"
    INEXACT = "math functions or fast-math flags"
    ROUNDING = "it holds only over the reals"
    LOOPS = "loops or recursion"
    TIMEOUT = "time ran out"
    SOLVER = "the solver failed"
    VACUOUS = "the source is never defined"
    SIGNATURE = "a changed signature or visibility"
    UNPAIRED = "in one file only"
    OUTSIDE = "a change outside functions"
    CALLS = "a caller or callee is not proved"
    # Of other results than those of functions.
    PATTERN = "patterns"
    UNREADABLE = "a program cannot be read or verified"
    CRASH = "the tool crashed"
    HANG = "the tool did not finish"
    REFUSAL = "the tool refused"
    BAD_OUTPUT = "the tool printed no valid program"

    @property
    def label(self) -> str:
        return self.name.lower()


def place_of(operation: Operation) -> Location | None:
    return operation.origin.location if operation.origin else None


class Given(NamedTuple):
    """The bits of a variable, or with a key those of a cell of an array."""

    name: str
    sort: Sort
    bits: int
    key: tuple[tuple[Sort, int], ...] = ()


class Sample(NamedTuple):
    """All that it takes to make the same inputs again, in any process."""

    index_width: int = 64
    max_size: int | None = None
    may_overlap: bool = False
    values: tuple[Given, ...] = ()
    is_plain: bool = False  # There are only flat values, no memory and no effects.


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
    memory: tuple[Binding, ...] = ()  # The arguments that it leaves with other contents.

    def lines(self) -> list[str]:
        lines = [f"... {self.omitted} earlier values"] if self.omitted else []
        computed = [f"{step.name} = {step.operation}" for step in self.steps]
        width = max(map(len, computed), default=0)
        lines += [f"{c:{width}}  -> {s.value}" for c, s in zip(computed, self.steps, strict=True)]
        lines += [f"leaves {left.name} = {left.value}" for left in self.memory]
        return [*lines, self.stop or f"returns {', '.join(self.results) or 'nothing'}"]

    def to_json(self) -> dict[str, object]:
        steps = [step._asdict() for step in self.steps]
        memory = [{"name": left.name, "value": left.value} for left in self.memory]
        return {**self._asdict(), "steps": steps, "results": list(self.results), "memory": memory}


class Counterexample(NamedTuple):
    inputs: tuple[Binding, ...]
    source: Trace
    target: Trace
    assignment: tuple[tuple[str, int], ...] = ()  # The bits of each variable of the SMT-LIB query.
    cause: Cause = Cause.VALUE
    sample: Sample = Sample()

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
    known_cause: Cause | None = None  # Where the other fields do not tell it.

    @property
    def cause(self) -> Cause:
        if self.verdict == "refuted":
            return self.counterexample.cause if self.counterexample else Cause.VALUE
        if self.proved:
            return Cause.REALS if self.holds_over_reals else self.known_cause or Cause.REFINES
        if self.is_vacuous:
            return Cause.VACUOUS
        if self.holds_over_reals:
            return Cause.ROUNDING
        return self.known_cause or (Cause.TIMEOUT if self.timed_out else Cause.SEMANTICS)

    @property
    def proved(self) -> bool:
        return self.verdict == "proved"

    def __bool__(self) -> bool:
        return self.proved

    @property
    def exit_status(self) -> int:
        return {"proved": EXIT_OK, "refuted": EXIT_INVALID}.get(self.verdict, EXIT_UNDECIDED)

    def __str__(self) -> str:
        return self.describe()

    def describe(self, when: str = "") -> str:
        headline = (f"{self.name}: {self.verdict}" if self.name else self.verdict) + when
        if self.proved and self.holds_over_reals:
            headline += " over the reals"
        elif self.cause is Cause.UNCHANGED:
            headline += " (unchanged)"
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
        return {
            **{key: value for key, value in self._asdict().items() if key != "known_cause"},
            "cause": self.cause.label,
            "location": place_to_json(self.location),
            "counterexample": self.counterexample and self.counterexample.to_json(),
            "seconds": round(self.seconds, 4),
            "index_widths": list(self.index_widths),
            "notes": list(self.notes),
        }


def place_to_json(place: Location | None) -> dict[str, object] | None:
    return {"file": place.file, "line": place.line, "column": place.column} if place else None


def exit_status(outcomes: Iterable[Outcome]) -> int:
    statuses = {outcome.exit_status for outcome in outcomes}
    return EXIT_INVALID if EXIT_INVALID in statuses else max(statuses, default=EXIT_OK)
