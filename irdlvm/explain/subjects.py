"""Explaining a rejected operation, type or attribute, position by position."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from irdlvm.diagnostics import Diagnostic, Origin, Position, note, suggestion
from irdlvm.explain.failures import Spell, notes_for, reason
from irdlvm.explain.matcher import Failure, GaveUp, Hooks, Matcher, Place
from irdlvm.explain.ods_wording import branch_fault, constraint_fault, count_fault
from irdlvm.ir import ArrayAttr, Attribute, Block, IntegerAttr, Operation, Region, Value
from irdlvm.ir.attributes import operation_name
from irdlvm.ir.views import OperationView
from irdlvm.irdl.graph import Graph, Root
from irdlvm.irdl.groups import GroupError, split
from irdlvm.irdl.model import (
    Definition,
    OperationDefinition,
    RegionSlot,
    Requirement,
    Slot,
    TypeDefinition,
)


class Explanation(NamedTuple):
    message: str  # What follows the subject's name.
    notes: list[Diagnostic]
    origin: Origin | None = None  # A block argument, when the fault is there.
    position: Position | None = None
    is_late: bool = False  # It is about a symbol or a terminator, which MLIR checks last.
    argument: int | None = None


class _Mismatch(Exception):
    """A fault in the shape of the operation, found before any constraint."""

    def __init__(
        self,
        message: str,
        declared: Origin | None,
        at: Origin | None = None,
        position: Position | None = None,
        is_late: bool = False,
    ) -> None:
        notes = [note("it is declared here", declared)] if declared else []
        self.explanation = Explanation(message, notes, at, position, is_late)


_Check = tuple[Root, Attribute, str]


def _types(values: Sequence[Value]) -> Attribute:
    return ArrayAttr.get(value.type for value in values)


def _first_failure(
    positions: Iterator[_Check],
    definition: Definition,
    hooks: Hooks,
    spell: Spell,
    ods_numbers: Mapping[str, int] | None = None,
) -> Explanation:
    matcher = Matcher(hooks)
    try:
        for root, value, name in positions:
            if failure := matcher.position(root.term, value, Place((name,), root)):
                return _explanation(failure, spell, ods_numbers)
        if failure := matcher.finish():
            return _explanation(failure, spell, ods_numbers)
    except _Mismatch as mismatch:
        return mismatch.explanation
    except GaveUp:
        pass
    where = [note("the definition is here", definition.origin)] if definition.origin else []
    return Explanation("does not satisfy its constraints under any choice of branches", where)


def _explanation(
    failure: Failure, spell: Spell, ods_numbers: Mapping[str, int] | None
) -> Explanation:
    root = failure.place.root
    roots = (root, failure.binding.place.root if failure.binding else None)
    required = [x.slot for x in roots if x and isinstance(x.slot, Requirement)]
    lead = failure.message or next((x.message for x in required if x.message), "")
    message = f"{lead}{': ' if lead else ''}{failure.place}: {reason(failure, spell)}"
    if ods_numbers is not None and not lead:
        if not failure.binding:
            message = constraint_fault(failure, ods_numbers, spell) or message
        elif fault := branch_fault(failure, ods_numbers):
            message = f"{fault}: {message}"
    if lead and failure.term.op == "not" and not failure.binding:
        message = lead
    assert root
    name = root.slot.path if isinstance(root.slot, Requirement) else root.slot.name
    is_late = any(x.owner in ("symbol", "terminator") for x in required)
    notes, position = notes_for(failure, spell), Position(root.role, name)
    return Explanation(message, notes, None, position, is_late, failure.place.argument)


def explain_attribute(
    attribute: Attribute, definition: TypeDefinition, graph: Graph, hooks: Hooks, spell: Spell
) -> Explanation:
    def positions() -> Iterator[_Check]:
        wanted, given = len(definition.parameters), len(attribute.parameters)
        if wanted != given:
            raise _Mismatch(f"expected {wanted} type arguments, but had {given}", definition.origin)
        for root, slot, value in zip(
            graph.roots, definition.parameters, attribute.parameters, strict=True
        ):
            yield root, value, f"parameter '{slot.name}'"

    return _first_failure(positions(), definition, hooks, spell)


def explain_operation(
    operation: Operation,
    definition: OperationDefinition,
    graph: Graph,
    hooks: Hooks,
    spell: Spell,
    is_ods: bool,
) -> Explanation:
    """With `is_ods`, the message holds what MLIR says of a compiled dialect's operation."""
    walker = _Positions(operation, definition, graph, is_ods)
    found = _first_failure(
        walker.all(), definition, hooks, spell, walker.numbers if is_ods else None
    )
    if found.position is None or found.argument is None:
        return found
    return found._replace(origin=walker.arguments.get((found.position.name, found.argument)))


class _Positions:
    def __init__(
        self, operation: Operation, definition: OperationDefinition, graph: Graph, is_ods: bool
    ) -> None:
        self.is_ods = is_ods
        self.numbers: dict[str, int] = {}  # By the name of a position: that of its first value.
        self.operation = operation
        self.definition = definition
        self.graph = graph
        self.arguments: dict[tuple[str, int], Origin | None] = {}  # By region and number.

    def roots(self, role: str) -> list[Root]:
        return [root for root in self.graph.roots if root.role == role]

    def groups(self, role: str, slots: Sequence[Slot | RegionSlot], count: int) -> list[range]:
        try:
            return split(slots, count, self.operation.attributes, role)
        except GroupError as failure:
            message = str(failure)
            if role == "region" and all(slot.variadicity == "single" for slot in slots):
                message = f"unexpected number of regions: expected {len(slots)} but got {count}"
            elif role == "successor" and not slots and "terminator" not in self.definition.traits:
                message = f"has successors in non-terminator; it {message}"
            if self.is_ods and (lead := count_fault(slots, count, self.operation.attributes, role)):
                message = (
                    f"{lead}: it {message}"
                    if message.startswith("expects")
                    else f"{lead}: {message}"
                )
            origin = (slots[0].origin if slots else None) or self.definition.origin
            raise _Mismatch(message, origin) from None

    def all(self) -> Iterator[_Check]:
        """What stands outside the operation comes first, because that is what it must fit."""
        operation, definition = self.operation, self.definition
        operands = self.groups("operand", definition.operands, len(operation.operands))
        results = self.groups("result", definition.results, len(operation.results))
        regions = self.groups("region", definition.regions, len(operation.regions))
        successors = self.groups("successor", definition.successors, len(operation.successors))
        yield from self.attributes()
        yield from self.requirements(("parent", "symbol"), regions)
        for root, group in zip(self.roots("successor"), successors, strict=True):
            lists = [_types(operation.successors[i].arguments) for i in group]
            name = f"the arguments of successor '{root.slot.name}'"  # type: ignore[union-attr]
            self.numbers[name] = group.start
            yield root, lists[0] if root.take == "one" else ArrayAttr.get(lists), name
        yield from self.values("operand", operation.operands, operands)
        yield from self.values("result", operation.results, results)
        for root, slot, group in zip(
            self.roots("region"), definition.regions, regions, strict=True
        ):
            items = [self.region(slot, i, operation.regions[i]) for i in group]
            yield (
                root,
                items[0] if root.take == "one" else ArrayAttr.get(items),
                f"region '{slot.name}'",
            )
        yield from self.requirements(("self", "terminator"), regions)

    def attributes(self) -> Iterator[_Check]:
        given, slots = self.operation.attributes, self.definition.attributes
        for slot in slots:
            if slot.name not in given and slot.variadicity == "single":
                undeclared = set(given).difference(x.name for x in slots)
                hint = suggestion(slot.name, undeclared).replace(
                    "did you mean", "is it misspelt as"
                )
                message = f'attribute "{slot.name}" is expected but not provided{hint}'
                message = f"requires attribute '{slot.name}': " * self.is_ods + message
                raise _Mismatch(message, slot.origin, position=Position("attribute", slot.name))
        for root, slot in zip(self.roots("attribute"), slots, strict=True):
            if slot.name in given:
                yield root, given[slot.name], f"attribute '{slot.name}'"

    def values(self, role: str, values: Sequence[Value], groups: list[range]) -> Iterator[_Check]:
        for root, group in zip(self.roots(role), groups, strict=True):
            assert isinstance(root.slot, Slot)
            name = f"{role} '{root.slot.name}'"
            if root.take == "list":
                self.numbers[name] = group.start
                yield root, _types([values[i] for i in group]), name
            else:
                for i in group:
                    label = f"{name} (#{i})" if len(group) > 1 else name
                    self.numbers[label] = i
                    yield root, values[i].type, label

    def region(self, slot: RegionSlot, number: int, region: Region) -> Attribute:
        blocks = region.blocks
        if slot.blocks is not None and len(blocks) != slot.blocks:
            message = (
                f"expected region {number} to have {slot.blocks} block(s) but got {len(blocks)}"
            )
            lead = f"region '{slot.name}'"
            if self.is_ods:
                lead = (
                    f"region #{number} ('{slot.name}') failed to verify constraint: "
                    f"region with {slot.blocks} blocks"
                )
            raise _Mismatch(f"{lead}: {message}", slot.origin)
        arguments = blocks[0].arguments if blocks else ()
        wanted = slot.arguments
        is_fixed = wanted is not None and all(x.variadicity == "single" for x in wanted)
        if wanted is not None and is_fixed and len(wanted) != len(arguments):
            message = (
                f"expected region {number} to have {len(wanted)} arguments but got {len(arguments)}"
            )
            at = arguments[0].origin if arguments else None
            raise _Mismatch(f"region '{slot.name}': {message}", slot.origin, at)
        for i, argument in enumerate(arguments if is_fixed else ()):
            self.arguments[slot.name, i] = argument.origin
        return ArrayAttr.get([IntegerAttr.get(len(blocks)), _types(arguments)])

    def requirements(self, owners: tuple[str, str], regions: list[range]) -> Iterator[_Check]:
        for root in self.roots("requirement"):
            requirement = root.slot
            if not isinstance(requirement, Requirement) or requirement.owner not in owners:
                continue
            related, owner = self.related(requirement, regions)
            items = [x for other in related if (x := self.part(requirement, other, owner))]
            part = {"operation": "", "attributes": f"attribute '{requirement.key}' of "}.get(
                requirement.part, f"the {requirement.part} of "
            )
            if requirement.part == "arguments":
                part += f"region {requirement.key} of "
            if root.take == "list":
                yield root, ArrayAttr.get(items), part + owner
            elif items:
                yield root, items[0], part + owner

    def related(
        self, requirement: Requirement, regions: list[range]
    ) -> tuple[list[Operation], str]:
        operation, via = self.operation, requirement.via
        if requirement.owner == "self":
            return [operation], "the operation"
        if requirement.owner == "parent":
            parent = operation.parent_operation
            allowed = self.definition.parents
            if allowed and (parent.name if parent else "builtin.module") not in allowed:
                names = (
                    f"'{allowed[0]}'"
                    if len(allowed) == 1
                    else f"to be one of '{', '.join(allowed)}'"
                )
                raise _Mismatch(f"expects parent op {names}", self.definition.origin)
            return [parent] if parent else [], "its parent"
        if requirement.owner == "terminator":
            slots = zip(self.definition.regions, regions, strict=True)
            numbers = next(group for slot, group in slots if slot.name == via)
            blocks: list[Block] = [b for i in numbers for b in operation.regions[i].blocks]
            lasts = [block.operations[-1] for block in blocks if block.operations]
            return [x for x in lasts if not x.successors], f"the terminators of region '{via}'"
        reference = operation.attributes.get(via)
        if reference is None:
            return [], ""
        assert isinstance(operation, OperationView)
        target = operation.resolve(reference)
        if target is None:
            raise _Mismatch(self.unresolved(requirement, reference), None, is_late=True)
        return [target], str(reference)[:200]

    def unresolved(self, requirement: Requirement, reference: Attribute) -> str:
        siblings: list[Operation] = []
        ancestor = self.operation.parent_operation
        while ancestor and len(siblings) < 200:
            siblings += [x for x, _ in zip(ancestor.children(), range(200), strict=False)]
            ancestor = ancestor.parent_operation
        names = [x.attributes["sym_name"].data for x in siblings if "sym_name" in x.attributes]
        text = str(reference)[:200]
        hint = suggestion(text, (f"@{name.decode(errors='replace')}" for name in names))
        what = requirement.message or "does not name a symbol"
        if self.is_ods:
            return f"'{text.removeprefix('@')}' {what}, in attribute '{requirement.via}'{hint}"
        return f"attribute '{requirement.via}': '{text.removeprefix('@')}' {what}{hint}"

    def part(self, requirement: Requirement, other: Operation, owner: str) -> Attribute | None:
        lead = f"{requirement.message}: " if requirement.message else ""
        if requirement.part == "operation":
            return operation_name(other.name)
        if requirement.part == "operands" and not all(value.type for value in other.operands):
            return None  # An operand without a value is reported already.
        if requirement.part in ("operands", "results"):
            return _types(getattr(other, requirement.part))
        if requirement.part == "arguments":
            if int(requirement.key) >= len(other.regions):
                raise _Mismatch(
                    f"{lead}{owner} has no region {requirement.key}", requirement.origin
                )
            blocks = other.regions[int(requirement.key)].blocks
            return _types(blocks[0].arguments) if blocks else None
        properties = getattr(other.properties, "entries", {})
        value: Attribute | None = properties.get(requirement.key) or other.attributes.get(
            requirement.key
        )
        if value is None:
            raise _Mismatch(
                f"{lead}{owner} has no attribute '{requirement.key}'", requirement.origin
            )
        return value
