"""The ways in which giving meaning to a program stops."""

from __future__ import annotations

from irdlvm.diagnostics import Diagnostic, DiagnosticError, Origin


class Undecided(DiagnosticError):
    """Something has no known meaning, or is past a limit."""

    @classmethod
    def because(cls, reason: str, origin: Origin | None = None) -> Undecided:
        return cls(Diagnostic("undecided", reason, origin.location if origin else None))

    def at(self, origin: Origin | None) -> Undecided:
        """The same, located at `origin` unless it has a place already."""
        first = self.diagnostics[0]
        return self if first.location or not origin else self.because(first.message, origin)


class TooLong(Undecided):
    """A function cannot be unrolled, or not in the time or the steps that it has."""


class UndefinedBehaviour(DiagnosticError):
    """A run did something undefined."""


class InvariantBroken(UndefinedBehaviour):
    """A definition gave a value that breaks the invariant of its type."""


class AssertionFailed(DiagnosticError):
    """A run stopped at a `cf.assert`."""


def too_deep() -> Undecided:
    """For a `RecursionError`. An element that is computed on demand asks for others in turn."""
    return TooLong.because("too many operations on large or dynamic tensors follow each other")
