"""Whether the verifier's word on an operation alone is its word in every program."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from irdlvm.ir import Attribute, Operation, Value
from irdlvm.irdl.model import OperationDefinition
from irdlvm.rules.programs import needs_program
from irdlvm.solve import Solver

if TYPE_CHECKING:
    from irdlvm.context import Context


def fits_anywhere(solver: Solver, new: OperationDefinition, old: OperationDefinition) -> bool:
    """Whether what the IRDL of `new` asks of the program holds wherever `old` is valid."""
    has_rule_on_program = any(needs_program(rule, new) for rule in new.rules)
    return solver.fits_in_place_of(new, old) and not has_rule_on_program


def looks_around(
    context: Context,
    definition: OperationDefinition,
    operands: Sequence[Attribute],
    results: Sequence[Attribute],
    attributes: Mapping[str, Attribute],
) -> bool:
    """Whether a Python verifier asks about more than these, such as the parent or an operand."""
    asked: list[str] = []

    class Watched:
        def __getattr__(self, name: str) -> Any:
            asked.append(name)
            raise AttributeError(name)

    class LoneValue(Watched, Value):
        def __init__(self, type_: Attribute) -> None:
            self.type = type_

    class LoneOperation(Watched, Operation):
        def __init__(self) -> None:
            self.name, self.attributes = definition.name, attributes
            self.operands, self.results = ([*map(LoneValue, each)] for each in (operands, results))
            self.regions = self.successors = ()
            self.properties = self.origin = self.loc = None

    for verifier in context.python_verifiers(definition):
        with suppress(Exception):  # It has run on the operation before, so only the watch fails it.
            if isinstance(outcome := verifier(LoneOperation()), Iterator):
                list(outcome)
    return bool(asked)
