"""What the results of a run add up to: a status, and a summary by cause."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from irdlvm.diagnostics import EXIT_CANNOT_RUN, EXIT_INVALID, EXIT_OK, EXIT_UNDECIDED
from irdlvm.prove import Cause

EXIT_TOOL_FAILED = 4
# The worst first: a run has the first status that any of its results has.
WORDS = {
    EXIT_CANNOT_RUN: "error",
    EXIT_INVALID: "refuted",
    EXIT_TOOL_FAILED: "failed",
    EXIT_UNDECIDED: "undecided",
    EXIT_OK: "proved",
}


class Result(Protocol):
    """Of a function, a pattern or a pass. All but the second have a `cause` too."""

    @property
    def exit_status(self) -> int: ...

    def to_json(self) -> dict[str, object]: ...


def cause_of(result: Result) -> Cause:
    return getattr(result, "cause", Cause.PATTERN)


class Tally(NamedTuple):
    verdict: str
    cause: Cause
    number: int


class Verdict(NamedTuple):
    """The results of all that there is to prove in a file, or in a pair of files."""

    results: Sequence[Result]

    @property
    def exit_status(self) -> int:
        statuses = {result.exit_status for result in self.results}
        return next((worst for worst in WORDS if worst in statuses), EXIT_UNDECIDED)

    @property
    def word(self) -> str:
        return WORDS[self.exit_status]

    @property
    def tallies(self) -> list[Tally]:
        """The best verdict first, and within it the most frequent cause."""
        counts = Counter((r.exit_status, cause_of(r)) for r in self.results)
        return [
            Tally(word, cause, number)
            for status, word in reversed(WORDS.items())
            for (own, cause), number in counts.most_common()
            if own == status
        ]

    def summary(self) -> str:
        tallies, totals = self.tallies, Counter[str]()
        for tally in tallies:
            totals[tally.verdict] += tally.number
        width = len(str(len(self.results)))
        lines = [f"  {t.number:{width}} {t.verdict}: {t.cause.value}" for t in tallies]
        return "\n".join([f"summary: {', '.join(f'{n} {w}' for w, n in totals.items())}", *lines])

    def summary_json(self) -> list[dict[str, object]]:
        return [
            {"verdict": verdict, "cause": cause.label, "count": number}
            for verdict, cause, number in self.tallies
        ]

    def to_json(self) -> dict[str, object]:
        return {
            "ok": self.exit_status == EXIT_OK,
            "verdict": self.word,
            "results": [result.to_json() for result in self.results],
            "summary": self.summary_json(),
        }
