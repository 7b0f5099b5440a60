"""The rule for changing a program, which `lower` and `synth` both follow.

A change is proved on a few operations taken out of their program. For that proof to be one of the
whole program, as `prove BEFORE AFTER` would judge it, two things are needed. Every attribute around
the change must be one that the prover ignores. And if the rest of the program can see what an
operation chose, such as the sign of a zero, then the change must keep to that choice.
"""

from __future__ import annotations

from collections.abc import Container, Sequence

from irdlvm.interp import DeadCode
from irdlvm.ir import Operation
from irdlvm.ir.editable import EditableOperation, finish_function, new_function
from irdlvm.rewrite.dead import is_pure
from irdlvm.rewrite.obligations import Surroundings
from irdlvm.rewrite.planning import Plan, types_of
from irdlvm.semantics import Semantics, Undecided
from irdlvm.semantics.attributes import unknown_attribute, unknown_attribute_around
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.machine import Machine
from irdlvm.terms.language import variables_of


class Program(Surroundings):
    """Answers for one program. Without `checked`, attributes around a change do not stop it."""

    def __init__(self, semantics: Semantics, checked: bool = True) -> None:
        super().__init__(semantics.definitions)
        self.semantics = semantics
        self._checked = checked
        self._doubts: dict[Operation | None, Undecided | None] = {}
        self.dead_code = DeadCode(self.may_drop, self.doubt_around)

    def doubt_around(self, operation: Operation) -> Undecided | None:
        """Why nothing may be changed where the operation is."""
        scope = operation.parent_operation
        if self._checked and scope not in self._doubts:
            self._doubts[scope] = unknown_attribute_around(self.semantics, operation)
        return self._doubts.get(scope)

    def doubt_at(self, operation: Operation) -> Undecided | None:
        """The same, or why the operation itself may not be."""
        is_plain = not (operation.attributes and self._checked)
        own = None if is_plain else unknown_attribute(self.semantics, operation)
        return own or self.doubt_around(operation)

    def may_drop(self, operation: Operation) -> bool:
        """Whether it may go once its results are unused."""
        return is_pure(self.semantics, operation) and not any(map(self.doubt_at, operation.walk()))

    def seen_by_others(
        self,
        source: Sequence[EditableOperation],
        kept: Container[EditableOperation],
    ) -> set[EditableOperation]:
        """Those of `source` whose results or effects show even when the last of them is replaced.

        Each comes after those that it uses. The replacement goes on using those that are `kept`.
        """
        subject = source[-1]
        accounted = set() if subject in kept else {subject}
        found = set()
        for operation in reversed(source):
            operands = (value for user in accounted for value in user.operands)
            own_uses = sum(value.owner is operation for value in operands)
            has_others = sum(result.use_count for result in operation.results) > own_uses
            # The subject may be in a loop, every trip of which sees the same value.
            is_used = operation.parent is not subject.parent or has_others
            is_used &= operation is not subject
            if is_used or operation in kept or not is_pure(self.semantics, operation):
                found.add(operation)
            # It is now either unseen or kept as it is, so its operands need not be kept for it.
            accounted.add(operation)
        return found

    def observed(
        self, plan: Plan, subject: EditableOperation, source: Sequence[EditableOperation]
    ) -> set[EditableOperation]:
        replacements = (value for values in plan.removed.values() for value in values or ())
        kept = {*plan.slice(replacements, plan.created), *({subject} - plan.removed.keys())}
        return self.seen_by_others(source, kept)

    def obstacle(
        self, plan: Plan, subject: EditableOperation, added: Sequence[EditableOperation]
    ) -> str | None:
        if doubt := self.doubt_around(subject) or self.doubt_around(plan.root):
            return doubt.diagnostics[0].message
        for operation in added:
            place = plan.root if operation in plan.created else operation
            if place is subject or _precedes(place, subject):
                continue
            if not any(is_pure(self.semantics, op) for op in (subject, operation)):
                return (
                    f"'{subject.name}' may stop the program, and the '{operation.name}' that takes "
                    "over is not known to have run by then"
                )
            if place.parent is not subject.parent and may_choose(self.semantics, operation):
                return (
                    f"the '{operation.name}' that takes over from '{subject.name}' has a choice, "
                    "and may be in a loop that makes it again"
                )
        return None


def may_choose(semantics: Semantics, operation: EditableOperation) -> bool:
    """Whether it may give different results for the same operands."""
    operands, results = types_of(operation.operands), types_of(operation.results)
    function, body = new_function("choice", operands)
    alone = EditableOperation(operation.name, body.arguments, results, operation.attributes)
    finish_function(function, body.append(alone).results)
    layout = Layout(semantics)
    machine = Machine(layout)
    try:
        data = machine.execute(function, [layout.new_input("", type_) for type_ in operands])
    except Undecided:
        return True
    terms = [term for datum in data or () for scalar in datum for term in scalar]
    used = set(variables_of([*terms, machine.undefined, machine.aborted]))
    return any(choice.variable in used for choice in machine.choices)


def _precedes(first: EditableOperation, second: EditableOperation) -> bool:
    """Whether `first` is earlier in the block of `second`, or in a block around it."""
    inner: Operation | None = second
    while inner and inner.parent is not first.parent:
        inner = inner.parent_operation
    earlier = inner.previous if isinstance(inner, EditableOperation) else None
    while earlier and earlier is not first:
        earlier = earlier.previous
    return earlier is not None
