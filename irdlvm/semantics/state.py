"""All that an execution has done so far, on the paths that reach one point."""

from __future__ import annotations

from typing import NamedTuple

from irdlvm.terms.language import FALSE, TRUE, Term


class State(NamedTuple):
    """A branch copies it with `given`, and `join` merges the copies where paths meet.

    Something new that operations change, such as memory, is a field here and a line in `join`.
    """

    guard: Term = TRUE  # The condition for being here.
    undefined: Term = FALSE
    aborted: Term = FALSE  # Whether an assertion has stopped the program.

    def given(self, condition: Term) -> State:
        return self if condition is TRUE else self._replace(guard=self.guard & condition)

    def undefined_if(self, condition: Term) -> State:
        return self._replace(undefined=self.undefined | (self.guard & ~self.aborted & condition))

    def abort_if(self, condition: Term) -> State:
        return self._replace(aborted=self.aborted | (self.guard & condition))

    def join(self, other: State) -> State:
        # Each of these conditions includes the guard under which it arose.
        return State(
            self.guard | other.guard, self.undefined | other.undefined, self.aborted | other.aborted
        )
