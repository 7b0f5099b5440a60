"""Creating the operations of a rewrite, each checked against its definition."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from irdlvm.diagnostics import Diagnostic, DiagnosticError, Origin
from irdlvm.ir import Attribute, Opaque
from irdlvm.ir.editable import EditableOperation, EditableValue
from irdlvm.rewrite.reading import Pattern

if TYPE_CHECKING:
    from irdlvm.context import Context

# Answers that plans share: the result types of a valid operation, the types that were inferred for
# one, or what a native gave.
Checked = dict[tuple[object, ...], tuple[Attribute, ...] | None]


class Verified(NamedTuple):
    """What the verifier is shown of an operation."""

    operands: tuple[Attribute, ...]
    results: tuple[Attribute, ...]
    attributes: dict[str, Attribute]


class Creator:
    """`samples` gives the verifier a number for each attribute that is symbolic or computed."""

    def __init__(
        self,
        context: Context,
        pattern: Pattern,
        samples: Mapping[Attribute, Attribute],
        checked: Checked,
    ) -> None:
        self.context = context
        self.pattern = pattern
        self.created: list[EditableOperation] = []
        self.samples = dict(samples)
        self._checked = checked

    def create(
        self,
        name: str,
        operands: Sequence[EditableValue],
        results: Sequence[Attribute],
        attributes: Mapping[str, Attribute],
        origin: Origin | None,
    ) -> EditableOperation:
        inputs, outputs = self._sampled(v.type for v in operands), self._sampled(results)
        sampled = dict(zip(attributes, self._sampled(attributes.values()), strict=True))
        question = (name, inputs, outputs, *sampled.items())
        # A sample from a dialect that is not loaded shows nothing. The solver judges its family.
        samples = (self.samples[value] for value in attributes.values() if value in self.samples)
        if question not in self._checked and not any(isinstance(x, Opaque) for x in samples):
            report = self.context.check_operation(name, inputs, outputs, sampled)
            if not report.ok:
                raise DiagnosticError(*(self._blame(found, origin) for found in report.diagnostics))
            self._checked[question] = outputs
        self.created.append(EditableOperation(name, operands, results, attributes, origin=origin))
        return self.created[-1]

    def as_verified(self, operation: EditableOperation) -> Verified:
        attributes = operation.attributes
        return Verified(
            self._sampled(value.type for value in operation.operands),
            self._sampled(value.type for value in operation.results),
            dict(zip(attributes, self._sampled(attributes.values()), strict=True)),
        )

    def infer(
        self,
        name: str,
        operands: tuple[Attribute, ...],
        attributes: Mapping[str, Attribute],
        origin: Origin | None,
    ) -> tuple[Attribute, ...] | None:
        """The result types, if they follow from the definition."""
        inputs = self._sampled(operands)
        sampled = dict(zip(attributes, self._sampled(attributes.values()), strict=True))
        question = (name, inputs, None, *sampled.items())
        if question not in self._checked:
            self._checked[question] = self.context.infer_result_types(name, inputs, sampled)
        types = self._checked[question]
        if types is None or inputs == operands:
            return types
        # The verifier saw one value of each symbolic parameter. Put the symbols back.
        parts = [*dict.fromkeys(p for type_ in operands for p in type_.walk() if p.is_type)]
        symbolic = dict(zip(self._sampled(parts), parts, strict=True))
        if len(symbolic) < len(parts):
            message = f"leaves out the result types of '{name}', which may follow either operand"
            raise DiagnosticError(self.pattern.doubt(message, origin))
        return tuple(type_.replace(symbolic) for type_ in types)

    def _sampled(self, attributes: Iterable[Attribute]) -> tuple[Attribute, ...]:
        return tuple(a.replace(self.samples) if self.samples else a for a in attributes)

    def _blame(self, found: Diagnostic, origin: Origin | None) -> Diagnostic:
        outcome = "invalid IR" if found.severity == "error" else "IR that may be invalid"
        blamed = self.pattern.problem(f"builds {outcome}: {found.message}", origin)
        return blamed._replace(severity=found.severity, notes=found.notes)
