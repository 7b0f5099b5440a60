"""Located messages, the reports that collect them, and the exceptions that carry them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

Severity = Literal["error", "undecided", "warning", "remark", "note"]
Verdict = Literal["valid", "invalid", "undecided"]
Stage = Literal["parsing", "verifying", "after_region"]

EXIT_OK = 0
EXIT_INVALID = 1
EXIT_CANNOT_RUN = 2
EXIT_UNDECIDED = 3


def printable(text: str) -> str:
    """Escape what a terminal would act on, so that a user's text stays text."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\t" else ascii(c)[1:-1] for c in text)


class Location(NamedTuple):
    """A place in a file. Lines and columns count from 1; columns count bytes, as in MLIR."""

    file: str
    line: int = 0
    column: int = 0
    before: str = ""  # The source line up to the column, clipped.
    after: str = ""  # The source line from the column on, clipped.
    continuations: int = 0  # The bytes before the column that only continue a character.

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file


class Locator(Hashable, Protocol):
    """Anything that can turn a byte offset into a location."""

    def locate(self, offset: int) -> Location: ...


class Origin(NamedTuple):
    """A location that is worked out only when a message needs it."""

    source: Locator
    offset: int

    @property
    def location(self) -> Location:
        return self.source.locate(self.offset)


class Position(NamedTuple):
    """The part of an operation, type or attribute at which its constraints fail."""

    role: str  # Such as "operand", "attribute", "region" or "argument".
    name: str


class Diagnostic(NamedTuple):
    """One finding, with the notes that explain it."""

    severity: Severity
    message: str
    location: Location | None = None
    notes: tuple[Diagnostic, ...] = ()
    position: Position | None = None
    stage: Stage = "verifying"  # When mlir-opt would find it.
    is_mlirs: bool = False  # Of a note: mlir-opt gives it too.
    left_out: int = 0  # How many findings past the limit it stands for.

    def headline(self) -> str:
        label = "error: undecided" if self.severity == "undecided" else self.severity
        return printable(f"{self.location or 'irdlvm'}: {label}: {self.message}")

    def __str__(self) -> str:
        lines = [self.headline()]
        place = self.location
        if place and (place.before or place.after):
            before = printable(place.before)
            padding = "".join(c if c == "\t" else " " for c in before)
            lines += [before + printable(place.after), padding + "^"]
        lines += [note.headline() for note in self.notes]
        return "\n".join(lines)

    def to_json(self) -> dict[str, object]:
        place = self.location
        return {
            "severity": self.severity,
            "message": self.message,
            "file": place.file if place else None,
            "line": place.line if place else None,
            "column": place.column if place else None,
            "notes": [note.to_json() for note in self.notes],
        }


def error(message: str, where: Origin | Location | None = None, *notes: Diagnostic) -> Diagnostic:
    return Diagnostic("error", message, _location(where), notes)


def note(message: str, where: Origin | Location | None = None) -> Diagnostic:
    return Diagnostic("note", message, _location(where))


def leaving_out(count: int, has_error: bool, file: str) -> Diagnostic:
    """Stands for the findings past the limit, and keeps their verdict."""
    message = f"{count} more {'errors are' if count > 1 else 'error is'} not shown"
    severity: Severity = "error" if has_error else "undecided"
    return Diagnostic(severity, f"{message}; raise --max-errors", Location(file), left_out=count)


def limited(diagnostics: Iterable[Diagnostic], limit: int | None, file: str) -> list[Diagnostic]:
    shown: list[Diagnostic] = []
    count, has_error = 0, False
    for each in diagnostics:
        if not each.left_out and (limit is None or len(shown) < limit):
            shown.append(each)
        else:
            count, has_error = count + (each.left_out or 1), has_error or each.severity == "error"
    return [*shown, leaving_out(count, has_error, file)] if count else shown


def _location(where: Origin | Location | None) -> Location | None:
    return where.location if isinstance(where, Origin) else where


class Report:
    """The outcome of verifying a program. It is `ok` only when the program is known to be valid."""

    __slots__ = ("diagnostics", "verdict")

    def __init__(self, diagnostics: Iterable[Diagnostic] = ()) -> None:
        self.diagnostics: Sequence[Diagnostic] = tuple(diagnostics)
        severities = {diagnostic.severity for diagnostic in self.diagnostics}
        self.verdict: Verdict = "valid"
        if "error" in severities:
            self.verdict = "invalid"
        elif "undecided" in severities:
            self.verdict = "undecided"

    @property
    def ok(self) -> bool:
        return self.verdict == "valid"

    @property
    def exit_status(self) -> int:
        statuses = {"valid": EXIT_OK, "invalid": EXIT_INVALID, "undecided": EXIT_UNDECIDED}
        return statuses[self.verdict]

    def to_json(self) -> dict[str, object]:
        diagnostics = [diagnostic.to_json() for diagnostic in self.diagnostics]
        return {"ok": self.ok, "verdict": self.verdict, "diagnostics": diagnostics}

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))

    def __repr__(self) -> str:
        return f"<Report: {self.verdict}, {len(self.diagnostics)} diagnostics>"


class DiagnosticError(Exception):
    """Work stopped for located reasons. The command line prints them and exits with the status."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    @property
    def exit_status(self) -> int:
        return Report(self.diagnostics).exit_status or EXIT_INVALID

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class LoadError(DiagnosticError):
    """A dialect, or another file of definitions, is malformed and was not loaded."""

    @property
    def exit_status(self) -> int:
        return EXIT_CANNOT_RUN


def suggestion(name: str, candidates: Iterable[str], cutoff: float = 0.6) -> str:
    """A "did you mean" clause for the nearest candidate, or nothing."""
    from difflib import get_close_matches

    nearest = get_close_matches(name[:200], list(candidates), n=1, cutoff=cutoff)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""
