"""Which of our errors mlir-opt would not reach, having stopped at another.

mlir-opt stops at the first error in parsing. In verifying, it stops at the first within each
operation that is isolated from above. A test written for it cannot expect the later ones.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from irdlvm.diagnostics import Diagnostic, DiagnosticError
from irdlvm.ir import Operation
from irdlvm.irdl.model import OperationDefinition

if TYPE_CHECKING:
    from irdlvm.context import Context, Module


class Reach:
    def __init__(self, module: Module, context: Context) -> None:
        self._module = module
        self._context = context

    def hides(self, error: Diagnostic, earlier: Sequence[Diagnostic]) -> bool:
        """Whether mlir-opt would stop at one of `earlier` before it found `error`."""
        return any(self._comes_first(other, error) for other in earlier)

    def _comes_first(self, first: Diagnostic, second: Diagnostic) -> bool:
        first_scopes, second_scopes = self._scopes(first), self._scopes(second)
        in_order = _position(first) <= _position(second)
        if first_scopes is None:
            return second_scopes is not None or in_order
        if second_scopes is None:
            return False
        is_afterwards = second.stage == "after_region"
        if first_scopes == second_scopes:
            return in_order or is_afterwards
        return first_scopes < second_scopes or (second_scopes < first_scopes and is_afterwards)

    def _scopes(self, error: Diagnostic) -> set[Operation] | None:
        """The isolated operations around a verifier's error. None for a parser's."""
        if error.stage == "parsing":
            return None
        is_at_argument = error.position is not None and error.position.role == "argument"
        operation = self._operations.get(_position(error.notes[0] if is_at_argument else error))
        if operation is None:
            return None
        scopes = set()
        while operation is not None:
            definition = self._context.definition(operation.name)
            if (
                isinstance(definition, OperationDefinition)
                and "isolated_from_above" in definition.traits
            ):
                scopes.add(operation)
            operation = operation.parent_operation
        return scopes

    @cached_property
    def _operations(self) -> dict[tuple[int, int], Operation]:
        try:
            located = [
                (each.origin.location, each) for each in self._module.root.walk() if each.origin
            ]
        except DiagnosticError:
            return {}
        return {(place.line, place.column): operation for place, operation in located}


def _position(diagnostic: Diagnostic) -> tuple[int, int]:
    place = diagnostic.location
    return (place.line, place.column) if place else (0, 0)
