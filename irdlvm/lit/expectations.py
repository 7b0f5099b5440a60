"""Checks diagnostics against `expected-error` comments, by the rules of `--verify-diagnostics`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from irdlvm.diagnostics import Diagnostic, Location, error
from irdlvm.ir.attributes import decode

Excuse = Callable[[Diagnostic, Sequence[Diagnostic]], bool]

_DESIGNATOR = re.compile(
    rb"expected-(error|warning|note|remark)(-re)? *+(?:@([+-]\d{1,18}|above|below|unknown))? *+\{\{"
)
_POSIX_CLASSES = {
    "[:alpha:]": "A-Za-z",
    "[:alnum:]": "A-Za-z0-9",
    "[:digit:]": "0-9",
    "[:xdigit:]": "0-9A-Fa-f",
    "[:lower:]": "a-z",
    "[:upper:]": "A-Z",
    "[:space:]": r"\s",
    "[:blank:]": r" \t",
    "[:punct:]": r"!-/:-@\[-`{-~",
    "[:print:]": " -~",
    "[:graph:]": "!-~",
}


class Expectation:
    def __init__(self, severity: str, text: str, place: Location) -> None:
        self.severity = severity
        self.text = text
        self.place = place
        self.line: int | None = place.line  # None for a diagnostic without a location.
        self.pattern: re.Pattern[str] | None = None
        self.is_met = False

    def describes(self, message: str) -> bool:
        return bool(self.pattern.search(message)) if self.pattern else self.text in message


def _pattern(text: str) -> re.Pattern[str]:
    """Only what stands in double braces is a regular expression."""
    parts: list[str] = []
    while text:
        literal, has_regex, rest = text.partition("{{")
        regex, is_closed, text = rest.partition("}}")
        if has_regex and not is_closed:
            raise re.error("found start of regex with no end '}}'")
        for name, members in _POSIX_CLASSES.items():
            regex = regex.replace(name, members)
        parts += re.escape(literal), f"(?:{regex})"
    return re.compile("".join(parts))


class Expectations:
    """The expectations of one chunk, whose first line has the number `first_line`."""

    def __init__(self, chunk: bytes, name: str, first_line: int = 1) -> None:
        self._name = name
        self._all: list[Expectation] = []
        self._malformed: list[Diagnostic] = []
        if b"expected-" in chunk:
            self._read(enumerate(chunk.split(b"\n"), first_line))
        self._by_line: dict[int | None, list[Expectation]] = {}
        for expectation in self._all:
            self._by_line.setdefault(expectation.line, []).append(expectation)

    def _read(self, lines: Iterable[tuple[int, bytes]]) -> None:
        above = 0
        waiting: list[Expectation] = []
        for number, line in lines:
            line = line.rstrip()
            match = _DESIGNATOR.search(line) if line.endswith(b"}}") else None
            if match is None:
                above = number
                while waiting:
                    waiting.pop().line = number
                continue
            start = match.start()
            before, after = decode(line[:start][-200:]), decode(line[start : start + 200])
            place = Location(self._name, number, start + 1, before, after)
            expectation = Expectation(decode(match[1]), decode(line[match.end() : -2]), place)
            try:
                expectation.pattern = _pattern(expectation.text) if match[2] else None
            except (re.error, OverflowError, RecursionError) as problem:
                self._malformed.append(error(f"invalid regex: {problem}", place))
                continue
            self._all.append(expectation)
            if match[3] == b"above":
                expectation.line = above
            elif match[3] == b"below":
                waiting.append(expectation)
            elif match[3] == b"unknown":
                expectation.line = None
            elif match[3]:
                expectation.line = number + int(match[3])

    def check(
        self, diagnostics: Sequence[Diagnostic], only_expected: bool, excuse: Excuse
    ) -> list[Diagnostic]:
        """What went against the expectations.

        `excuse(error, expected_errors)` says whether an error may go unexpected.
        """
        complaints = [self._complaint(diagnostic) for diagnostic in diagnostics]
        pairs = list(zip(diagnostics, complaints, strict=True))
        expected = [each for each, complaint in pairs if not complaint and each.severity == "error"]
        problems = list(self._malformed)
        for diagnostic, complaint in pairs:
            notes = list(self._unexpected_notes(diagnostic))
            if only_expected and diagnostic.severity != "undecided":
                continue
            if complaint is None:
                problems += notes
            elif not (expected and diagnostic.severity == "error" and excuse(diagnostic, expected)):
                problems.append(complaint)
        return problems + [
            error(f'expected {each.severity} "{each.text}" was not produced', each.place)
            for each in self._all
            if not each.is_met
        ]

    def _unexpected_notes(self, diagnostic: Diagnostic) -> Iterator[Diagnostic]:
        for note in diagnostic.notes:
            complaint = self._complaint(note)
            if complaint and note.is_mlirs:  # Any other may go unexpected.
                yield complaint

    def _complaint(self, diagnostic: Diagnostic) -> Diagnostic | None:
        """Tick off the expectation that the diagnostic meets, or say that there is none."""
        severity, message, place = diagnostic.severity, diagnostic.message, diagnostic.location
        is_undecided = severity == "undecided"
        if is_undecided:
            severity, message = "error", f"undecided: {message}"
        if place is None:
            nearby = self._by_line.get(None, [])
        else:
            nearby = self._by_line.get(place.line, []) if place.file == self._name else []
        alike = [each for each in nearby if each.describes(message)]
        if is_undecided:  # It is not the error that the test is after, unless the test says so.
            alike = [each for each in alike if "undecided" in each.text]
        met = [each for each in alike if each.severity == severity]
        if met:
            min(met, key=lambda each: each.is_met).is_met = True
            return None
        if is_undecided:
            return diagnostic
        if alike:
            wanted = alike[-1]
            mismatch = f"'{severity}' diagnostic emitted when expecting a '{wanted.severity}'"
            return error(mismatch, wanted.place)
        return error(f"unexpected {severity}: {message}", place, *diagnostic.notes)
