"""Creating operations by their definitions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from irdlvm.context.context import Context
from irdlvm.diagnostics import DiagnosticError, Origin, Report, suggestion
from irdlvm.ir import I32, Attribute, DenseArrayAttr, Operation, Value
from irdlvm.ir.attributes import as_location, as_type
from irdlvm.ir.editable import (
    EditableBlock,
    EditableOperation,
    EditableRegion,
    EditableValue,
    clone,
    expect,
)
from irdlvm.ir.insertion import InsertionPoint
from irdlvm.irdl.groups import GroupError, split
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, Slot, needs_segments

Spelled: TypeAlias = Attribute | str
Operand: TypeAlias = EditableValue | EditableOperation
Group: TypeAlias = Operand | Sequence[Operand] | None


class OpBuilder:
    """Creates operations at an insertion point, and refuses what their definitions do not allow.

    With `check=False`, constraints are left to `Context.verify`. One thread uses it at a time.
    """

    def __init__(
        self,
        context: Context,
        point: InsertionPoint | EditableBlock | None = None,
        *,
        loc: Spelled | None = None,
        origin: Origin | None = None,
        check: bool = True,
    ) -> None:
        self.context = expect(context, Context)
        self.point = _as_point(point)
        self.loc = None if loc is None else as_location(self.attribute(loc))
        self.origin = origin
        self.check = check

    @contextmanager
    def at(self, point: InsertionPoint | EditableBlock | None) -> Iterator[OpBuilder]:
        """Insert elsewhere for a while. A block stands for its end, and None for nowhere."""
        earlier, self.point = self.point, _as_point(point)
        try:
            yield self
        finally:
            self.point = earlier

    def attribute(self, value: Spelled) -> Attribute:
        try:
            return self.context.attribute(value)
        except DiagnosticError as failure:
            reason = failure.diagnostics[0].message
            raise ValueError(f"{value!r} is not a valid type or attribute: {reason}") from None

    def type(self, value: Spelled) -> Attribute:
        return as_type(self.attribute(value))

    def _types(self, values: Iterable[Spelled]) -> list[Attribute]:
        if isinstance(values, str | Attribute):
            raise TypeError(f"expected a list of types, but got the one type {values}")
        return [self.type(value) for value in values]

    def block(self, argument_types: Iterable[Spelled] = ()) -> EditableBlock:
        """A block that is in no region yet."""
        return EditableBlock(self._types(argument_types))

    def insert(self, operation: EditableOperation) -> EditableOperation:
        expect(operation, EditableOperation)
        return self.point.insert(operation) if self.point else operation

    def clone(
        self, operation: Operation, values: dict[Value, EditableValue] | None = None
    ) -> EditableOperation:
        """Insert a copy. `values` maps values from outside it, and receives those inside."""
        return self.insert(clone(operation, values))

    def module(self) -> EditableOperation:
        return self.create("builtin.module", regions=[EditableBlock()])

    def create(
        self,
        name: str,
        operands: Iterable[Group] | Mapping[str, Group] = (),
        results: Iterable[Spelled] | None = None,
        attributes: Mapping[str, Spelled] | None = None,
        regions: Iterable[EditableRegion | EditableBlock] | None = None,
        successors: Iterable[EditableBlock] = (),
        *,
        loc: Spelled | None = None,
    ) -> EditableOperation:
        """Without `results` they are inferred, and without `regions` those it must have are empty.

        `operands` is a list of values, or has an entry for each group, in order or by name. An
        operation stands for its one result, and a block for a region that holds it.
        """
        definition = self._definition(name)
        entries = expect({} if attributes is None else attributes, Mapping)  # type: ignore[type-abstract]
        given = {expect(key, str): self.attribute(value) for key, value in entries.items()}
        values = _operands(definition, operands, given)
        operand_types = [value.type for value in values]
        if results is not None:
            types = self._types(results)
        else:
            types = self._inferred(definition, operand_types, given) if definition else []
        if regions is None:
            slots = definition.regions if definition else ()
            regions = [EditableRegion() for slot in slots if slot.variadicity == "single"]
        bodies, targets = list(regions), list(successors)
        if definition and self.check:
            _check_counts(definition, len(bodies), len(targets))
            _raise_if_invalid(self.context.check_operation(name, operand_types, types, given))
        if self.point:
            self.point.block.check_place(self.point.following)
        operation = EditableOperation(
            name,
            values,
            types,
            given,
            bodies,
            targets,
            origin=self.origin,
            loc=self.loc if loc is None else self.attribute(loc),
        )
        return self.insert(operation)

    def _definition(self, name: str) -> OperationDefinition | None:
        definition = self.context.definition(expect(name, str))
        if isinstance(definition, OperationDefinition):
            return definition
        _raise_if_invalid(self.context.check_operation(name))
        return None

    def _inferred(
        self,
        definition: OperationDefinition,
        operand_types: list[Attribute],
        attributes: dict[str, Attribute],
    ) -> list[Attribute]:
        try:
            split(definition.operands, len(operand_types), attributes, "operand")
        except GroupError as failure:
            raise ValueError(f"'{definition.name}' op {failure}") from None
        groups = self.context.infer_result_groups(definition.name, operand_types, attributes)
        if groups is None:
            raise ValueError(
                f"the result types of '{definition.name}' do not follow from these operands and "
                "attributes; pass results=[...]"
            )
        if needs_segments(definition.results):
            attributes[SEGMENT_ATTRIBUTES["result"]] = DenseArrayAttr.get(I32, map(len, groups))
        return [type_ for group in groups for type_ in group]


def _as_point(point: InsertionPoint | EditableBlock | None) -> InsertionPoint | None:
    if point is None or isinstance(point, InsertionPoint):
        return point
    return InsertionPoint.at_end(point)


def _raise_if_invalid(report: Report) -> None:
    if report.verdict == "invalid":
        raise ValueError(next(x.message for x in report.diagnostics if x.severity == "error"))


def _check_counts(definition: OperationDefinition, regions: int, successors: int) -> None:
    try:
        split(definition.regions, regions, {}, "region")
        split(definition.successors, successors, {}, "successor")
    except GroupError as failure:
        raise ValueError(f"'{definition.name}' op {failure}") from None


def _values(group: Group) -> list[EditableValue]:
    members = () if group is None else group if isinstance(group, list | tuple) else [group]
    return [
        x.result if isinstance(x, EditableOperation) else expect(x, EditableValue) for x in members
    ]


def _operands(
    definition: OperationDefinition | None,
    operands: Iterable[Group] | Mapping[str, Group],
    attributes: dict[str, Attribute],
) -> list[EditableValue]:
    """Also adds the sizes of the groups to the attributes, where they are needed."""
    slots = definition.operands if definition else ()
    if isinstance(operands, Value | Operation | str):
        raise TypeError("expected a list of operands; put a single one in brackets")
    entries = _in_order(slots, operands) if isinstance(operands, Mapping) else list(operands)
    groups = [_values(entry) for entry in entries]
    is_grouped = not all(isinstance(entry, Value | Operation) for entry in entries)
    needs_sizes = needs_segments(slots) and SEGMENT_ATTRIBUTES["operand"] not in attributes
    if definition and (is_grouped or needs_sizes):
        _check_groups(definition, groups)
    if needs_sizes:
        attributes[SEGMENT_ATTRIBUTES["operand"]] = DenseArrayAttr.get(I32, map(len, groups))
    return [value for group in groups for value in group]


def _in_order(slots: Sequence[Slot], named: Mapping[str, Group]) -> list[Group]:
    names = [slot.name for slot in slots]
    for name in named:
        if name not in names:
            raise ValueError(f"there is no operand {name!r}{suggestion(str(name), names)}")
    return [named.get(name) for name in names]


def _check_groups(definition: OperationDefinition, groups: list[list[EditableValue]]) -> None:
    slots = definition.operands
    if len(groups) != len(slots):
        names = ", ".join(slot.name for slot in slots)
        raise ValueError(
            f"'{definition.name}' takes an entry for each group of operands ({names}), "
            f"but got {len(groups)}"
        )
    for slot, group in zip(slots, groups, strict=True):
        allowed = {"single": (1,), "optional": (0, 1)}.get(slot.variadicity, (len(group),))
        if len(group) not in allowed:
            raise ValueError(
                f"operand '{slot.name}' of '{definition.name}' takes "
                f"{' or '.join(map(str, allowed))} value, but got {len(group)}"
            )
