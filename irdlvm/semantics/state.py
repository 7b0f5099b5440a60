"""All that an execution has done so far, on the paths that reach one point."""

from __future__ import annotations

from typing import NamedTuple

from irdlvm.semantics.memory import Memory
from irdlvm.terms.language import FALSE, TRUE, Term


class State(NamedTuple):
    """A branch copies it with `given`, and `join` merges the copies where paths meet."""

    guard: Term = TRUE  # The condition for being here.
    undefined: Term = FALSE
    aborted: Term = FALSE  # An assertion has failed, or an effect has not returned.
    beyond: Term = FALSE  # A loop has gone past the bound on its trips, so the rest means nothing.
    memory: Memory = Memory()  # Its epoch counts the effects so far.

    @property
    def is_running(self) -> Term:
        return self.guard & ~self.aborted & ~self.beyond

    def given(self, condition: Term) -> State:
        return self if condition is TRUE else self._replace(guard=self.guard & condition)

    def undefined_if(self, condition: Term) -> State:
        return self._replace(undefined=self.undefined | (self.is_running & condition))

    def abort_if(self, condition: Term) -> State:
        return self._replace(aborted=self.aborted | (self.guard & condition))

    def beyond_if(self, condition: Term) -> State:
        return self._replace(beyond=self.beyond | (self.guard & ~self.aborted & condition))

    def join(self, other: State, condition: Term) -> State:
        """The condition holds on the paths of this state, and on none of the other's."""
        # Each of the conditions includes the guard under which it arose.
        return State(
            self.guard | other.guard,
            self.undefined | other.undefined,
            self.aborted | other.aborted,
            self.beyond | other.beyond,
            self.memory.merged(condition, other.memory),
        )
