"""Named constraints, which definitions share. Each use is a fresh copy, so it ties nothing."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from irdlvm.diagnostics import Origin
from irdlvm.irdl import constraints as c


class NamedConstraint(NamedTuple):
    name: str  # In full: "dialect.name".
    result: c.Constraint
    parameters: tuple[tuple[str, c.Constraint], ...] = ()  # Each is an `Any`, with its name.
    summary: str | None = None  # What an error says is expected.
    origin: Origin | None = None

    def use(self, arguments: Sequence[c.Constraint] = ()) -> c.Constraint:
        """A copy in which the arguments take the places of the parameters."""
        if len(arguments) != len(self.parameters):
            counts = f"{len(self.parameters)} arguments, but is given {len(arguments)}"
            raise ValueError(f"the constraint '{self.name}' takes {counts}")
        given = {own: other for (_, own), other in zip(self.parameters, arguments, strict=True)}
        made = copies([self.result], given)[self.result]
        made = c.AllOf([made]) if self.result in given else made
        made.use, made.name = c.Use(self.name, tuple(arguments), self.summary), None
        return made


def copies(
    roots: Iterable[c.Constraint], replacements: Mapping[c.Constraint, c.Constraint]
) -> dict[c.Constraint, c.Constraint]:
    """A copy of each constraint that the roots name, or else its replacement."""
    made = dict(replacements)
    for old in c.in_definition_order(roots):
        if old in made:
            continue
        new = made[old] = object.__new__(type(old))
        vars(new).update(vars(old))
        if old.inputs:
            new.inputs = tuple(made[part] for part in old.inputs)
        if isinstance(new, c.Compare):
            new.other = made[new.other]
        if old.use and old.use.arguments:
            new.use = old.use._replace(arguments=tuple(made.get(x, x) for x in old.use.arguments))
    return made
