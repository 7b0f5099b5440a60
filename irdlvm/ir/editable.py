"""IR that can be changed: values know their uses, and a block is a linked list of operations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, cast, overload

from irdlvm.diagnostics import Location, Origin
from irdlvm.ir.attributes import NONE, Attribute, FunctionType, StringAttr
from irdlvm.ir.structure import Block, Operation, Region, Value


class EditableValue(Value):
    owner: EditableOperation | EditableBlock

    def __init__(self, type_: Attribute, owner: EditableOperation | EditableBlock, index: int):
        self.type = type_
        self.owner = owner
        self.index = index
        self.name = None
        self.loc = None
        self.origin = None
        # An ordered set, so that rewriting is reproducible.
        self.uses: dict[tuple[EditableOperation, int], None] = {}

    @property
    def users(self) -> list[EditableOperation]:
        return list(dict.fromkeys(user for user, _ in self.uses))

    def replace_uses(self, new: EditableValue) -> None:
        for user in self.users:
            user.set_operands(new if operand is self else operand for operand in user.operands)


class _Operations(Sequence["EditableOperation"]):
    """A block's operations. Iteration is over a snapshot, so a loop may edit the block."""

    def __init__(self) -> None:
        self.first: EditableOperation | None = None
        self.last: EditableOperation | None = None
        self._snapshot: list[EditableOperation] | None = None

    def link(self, left: EditableOperation | None, right: EditableOperation | None) -> None:
        self._snapshot = None
        if left:
            left.next = right
        else:
            self.first = right
        if right:
            right.previous = left
        else:
            self.last = left

    def _listed(self) -> list[EditableOperation]:
        if self._snapshot is None:
            self._snapshot = []
            operation = self.first
            while operation:
                self._snapshot.append(operation)
                operation = operation.next
        return self._snapshot

    @overload
    def __getitem__(self, index: int) -> EditableOperation: ...
    @overload
    def __getitem__(self, index: slice) -> list[EditableOperation]: ...
    def __getitem__(self, index: int | slice) -> EditableOperation | list[EditableOperation]:
        return self._listed()[index]

    def __iter__(self) -> Iterator[EditableOperation]:
        return iter(self._listed())

    def __len__(self) -> int:
        return len(self._listed())


class EditableBlock(Block):
    arguments: list[EditableValue]
    operations: _Operations
    parent: EditableRegion | None

    def __init__(self, argument_types: Iterable[Attribute] = ()) -> None:
        self.arguments = [EditableValue(t, self, i) for i, t in enumerate(argument_types)]
        self.operations = _Operations()
        self.parent = None

    def add_argument(self, type_: Attribute) -> EditableValue:
        self.arguments.append(EditableValue(type_, self, len(self.arguments)))
        return self.arguments[-1]

    def append(self, operation: EditableOperation) -> EditableOperation:
        return self.insert(operation, before=None)

    def insert(
        self, operation: EditableOperation, before: EditableOperation | None
    ) -> EditableOperation:
        """Put the operation here, taking it out of any other block."""
        operation.detach()
        operation.parent = self
        self.operations.link(before.previous if before else self.operations.last, operation)
        self.operations.link(operation, before)
        return operation


class EditableRegion(Region):
    blocks: list[EditableBlock]
    parent: EditableOperation | None

    def __init__(self, blocks: Iterable[EditableBlock] = ()) -> None:
        self.blocks = []
        self.parent = None
        for block in blocks:
            self.append(block)

    def append(self, block: EditableBlock) -> EditableBlock:
        block.parent = self
        self.blocks.append(block)
        return block


class EditableOperation(Operation):
    operands: tuple[EditableValue, ...]
    results: tuple[EditableValue, ...]
    attributes: dict[str, Attribute]
    successors: tuple[EditableBlock, ...]
    regions: tuple[EditableRegion, ...]
    parent: EditableBlock | None

    def __init__(
        self,
        name: str,
        operands: Iterable[EditableValue] = (),
        result_types: Iterable[Attribute] = (),
        attributes: Mapping[str, Attribute] | None = None,
        regions: Iterable[EditableRegion] = (),
        successors: Iterable[EditableBlock] = (),
        *,
        origin: Origin | None = None,
        loc: Attribute | None = None,
        properties: Attribute | None = None,
    ) -> None:
        self.name = name
        self.operands = ()
        self.set_operands(operands)
        self.results = tuple(EditableValue(t, self, i) for i, t in enumerate(result_types))
        self.attributes = dict(attributes or {})
        self.properties = properties
        self.regions = tuple(regions)
        for region in self.regions:
            region.parent = self
        self.successors = tuple(successors)
        self.origin = origin
        self.loc = loc
        self.parent = None
        self.previous: EditableOperation | None = None
        self.next: EditableOperation | None = None

    @property
    def is_used(self) -> bool:
        return any(result.uses for result in self.results)

    def walk(self) -> Iterator[EditableOperation]:
        return cast("Iterator[EditableOperation]", super().walk())

    def set_operands(self, operands: Iterable[EditableValue]) -> None:
        new = tuple(operands)
        for index, operand in enumerate(self.operands):
            del operand.uses[self, index]
        for index, operand in enumerate(new):
            operand.uses[self, index] = None
        self.operands = new

    def detach(self) -> None:
        """Take this operation out of its block. It still uses its operands."""
        if self.parent:
            self.parent.operations.link(self.previous, self.next)
            self.parent = self.previous = self.next = None

    def erase(self) -> None:
        """Remove this operation and all inside it. The caller has replaced its results."""
        for operation in list(self.walk()):
            operation.set_operands(())
            operation.detach()

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle's own traversal would recurse once for every link and every use.
        return _unflatten, (_flatten(self),)


def clone(
    operation: Operation,
    values: dict[Value, EditableValue] | None = None,
    change: Callable[[Attribute], Attribute] = lambda attribute: attribute,
) -> EditableOperation:
    """An editable copy, in which `change` has had its say on every type and attribute.

    `values` gives the copies of values from outside, and receives those of values inside. An
    editable value from outside that it does not name is used as it is.
    """
    values = {} if values is None else values
    blocks: dict[Block, EditableBlock] = {}
    copies = {}
    for old in operation.walk():
        new = copies[old] = EditableOperation(
            old.name,
            (),
            (change(result.type) for result in old.results),
            {name: change(attribute) for name, attribute in old.attributes.items()},
            (EditableRegion() for _ in old.regions),
            origin=old.origin,
            loc=old.loc,
            properties=old.properties and change(old.properties),
        )
        _pair(old.results, new.results, values)
        for region, new_region in zip(old.regions, new.regions, strict=True):
            for block in region.blocks:
                blocks[block] = EditableBlock(change(value.type) for value in block.arguments)
                _pair(block.arguments, new_region.append(blocks[block]).arguments, values)
        if old.parent in blocks:
            blocks[old.parent].append(new)
    # Uses come last, because one may precede its definition.
    for old, new in copies.items():
        new.set_operands(values.get(value) or _editable(value) for value in old.operands)
        new.successors = tuple(blocks.get(b) or cast("EditableBlock", b) for b in old.successors)
    return copies[operation]


def _editable(value: Value) -> EditableValue:
    if not isinstance(value, EditableValue):
        raise ValueError(f"no copy was given for the outside value {value.name}")
    return value


def _pair(
    originals: Iterable[Value], copies: Iterable[EditableValue], values: dict[Value, EditableValue]
) -> None:
    for original, copy in zip(originals, copies, strict=True):
        copy.name, copy.loc, copy.origin = original.name, original.loc, original.origin
        values[original] = copy


def new_function(
    name: str, argument_types: Iterable[Attribute] = ()
) -> tuple[EditableOperation, EditableBlock]:
    """A `func.func` and its one block. `finish_function` gives it its return and its type."""
    body = EditableBlock(argument_types)
    attributes = {"sym_name": StringAttr.get(name)}
    return EditableOperation("func.func", (), (), attributes, [EditableRegion([body])]), body


def finish_function(function: EditableOperation, returned: Sequence[EditableValue]) -> None:
    body = function.regions[0].blocks[0]
    body.append(EditableOperation("func.return", returned, origin=function.origin))
    function.attributes["function_type"] = FunctionType.get(
        (argument.type for argument in body.arguments), (value.type for value in returned)
    )


class _Place:
    """A location that stands in for the text that it was found in."""

    def __init__(self, location: Location) -> None:
        self.location = location

    def locate(self, offset: int) -> Location:
        return self.location


def detached_origin(origin: Origin | None) -> Origin | None:
    """The same origin, small enough to send to another process."""
    return origin and Origin(_Place(origin.location), 0)


def _flatten(root: EditableOperation) -> list[tuple[Any, ...]]:
    operations = list(root.walk())
    blocks: dict[Block | None, int] = {}
    values: dict[Value, int] = {}
    for operation in operations:
        defined = list(operation.results)
        for block in (block for region in operation.regions for block in region.blocks):
            blocks[block] = len(blocks)
            defined += block.arguments
        for value in defined:
            values[value] = len(values)

    def described(group: Iterable[Value]) -> list[tuple[Any, ...]]:
        return [(v.type, v.name, v.loc, detached_origin(v.origin)) for v in group]

    return [
        (
            (op.name, op.attributes, op.properties, op.loc, detached_origin(op.origin)),
            described(op.results),
            [[described(block.arguments) for block in region.blocks] for region in op.regions],
            blocks.get(op.parent),
            [values[value] for value in op.operands],
            [blocks[block] for block in op.successors],
        )
        for op in operations
    ]


def _unflatten(rows: list[tuple[Any, ...]]) -> EditableOperation:
    operations: list[EditableOperation] = []
    blocks: list[EditableBlock] = []
    values: list[EditableValue] = []

    def describe(group: Iterable[EditableValue], descriptions: list[tuple[Any, ...]]) -> None:
        for value, description in zip(group, descriptions, strict=True):
            value.type, value.name, value.loc, value.origin = description
            values.append(value)

    for head, results, regions, parent, _, _ in rows:
        op = EditableOperation(
            "", (), [NONE] * len(results), {}, [EditableRegion() for _ in regions]
        )
        op.name, op.attributes, op.properties, op.loc, op.origin = head
        describe(op.results, results)
        for region, signatures in zip(op.regions, regions, strict=True):
            for arguments in signatures:
                blocks.append(region.append(EditableBlock([NONE] * len(arguments))))
                describe(blocks[-1].arguments, arguments)
        operations.append(op if parent is None else blocks[parent].append(op))
    for op, (*_, operands, successors) in zip(operations, rows, strict=True):
        op.set_operands(values[index] for index in operands)
        op.successors = tuple(blocks[index] for index in successors)
    return operations[0]
