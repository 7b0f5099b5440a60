"""IR that can be changed: values know their uses, and a block is a linked list of operations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

from irdlvm.diagnostics import Location, Origin
from irdlvm.interp import (
    OperationHandle,
    OperationList,
    OperationNode,
    ValueNode,
    set_editable_classes,
    thaw,
)
from irdlvm.ir.attributes import Attribute, as_attribute, as_location, as_type, as_types
from irdlvm.ir.builtin_attributes import StringAttr
from irdlvm.ir.builtin_types import NONE, FunctionType
from irdlvm.ir.structure import Block, Operation, Region, Value

_Expected = TypeVar("_Expected")


def expect(argument: object, class_: type[_Expected]) -> _Expected:
    if isinstance(argument, class_):
        return argument
    is_parsed = isinstance(argument, Value | Block | Region | Operation) and not isinstance(
        argument, EditableValue | EditableBlock | EditableRegion | EditableOperation
    )
    hint = "; parsed IR is read-only, so clone it first" if is_parsed else ""
    raise TypeError(f"expected {class_.__name__}, but got {type(argument).__name__}{hint}")


class EditableValue(ValueNode, Value):
    owner: EditableOperation | EditableBlock

    def __init__(
        self, type_: Attribute | str, owner: EditableOperation | EditableBlock, index: int
    ) -> None:
        self.type = as_type(type_)
        self.owner = owner
        self.index = index

    def set_type(self, type_: Attribute | str) -> None:
        self.type = as_type(type_)

    def replace_uses(
        self, new: EditableValue, where: Callable[[EditableOperation], object] | None = None
    ) -> None:
        """In every user, or in those that `where` picks."""
        expect(new, EditableValue)
        if where is None:
            self.give_uses(new)
        for user in filter(where, self.users) if where else ():
            user.set_operands(new if operand is self else operand for operand in user.operands)


class _Attributes(dict[str, Attribute]):
    """An operation's attributes, which are checked as they are set."""

    def __setitem__(self, name: str, value: Attribute | str) -> None:
        if not expect(name, str):
            raise ValueError("the name of an attribute cannot be empty")
        super().__setitem__(name, as_attribute(value))

    def update(self, *entries: Any, **named: Any) -> None:
        for name, value in dict(*entries, **named).items():
            self[name] = value


class _Operations(OperationList["EditableOperation"], Sequence["EditableOperation"]):
    """A block's operations. Iteration is over a snapshot, so a loop may edit the block."""


class EditableBlock(Block):
    arguments: list[EditableValue]
    operations: _Operations
    parent: EditableRegion | None

    def __init__(self, argument_types: Iterable[Attribute | str] = ()) -> None:
        self.arguments = [EditableValue(t, self, i) for i, t in enumerate(as_types(argument_types))]
        self.operations = _Operations(self)
        self.parent = None

    def add_argument(self, type_: Attribute | str) -> EditableValue:
        self.arguments.append(EditableValue(type_, self, len(self.arguments)))
        return self.arguments[-1]

    def erase_argument(self, index: int) -> None:
        if self.arguments[index].use_count:
            raise ValueError(f"argument #{index} is still used")
        del self.arguments[index]
        for place, argument in enumerate(self.arguments):
            argument.index = place

    def check_place(self, before: EditableOperation | None) -> None:
        if before is not None and expect(before, EditableOperation).parent is not self:
            raise ValueError(f"'{before.name}', which marks the place, is not in this block")

    def append(self, operation: EditableOperation) -> EditableOperation:
        return self.insert(operation, before=None)

    def insert(
        self, operation: EditableOperation, before: EditableOperation | None
    ) -> EditableOperation:
        """Put the operation here, taking it out of any other block."""
        self.check_place(before)
        if expect(operation, EditableOperation).regions and operation in _around(self.parent):
            raise ValueError(f"'{operation.name}' cannot be put inside itself")
        self.operations.put(operation, before)
        return operation

    def split_before(self, operation: EditableOperation) -> EditableBlock:
        """Move an operation, and those after it, to a new block that follows this one."""
        self.check_place(expect(operation, EditableOperation))
        new = EditableBlock()
        if self.parent:
            self.parent.insert(self.parent.blocks.index(self) + 1, new)
        moved: EditableOperation | None = operation
        while moved:
            following = moved.next
            new.append(moved)
            moved = following
        return new

    def inline_before(
        self, operation: EditableOperation, arguments: Iterable[EditableValue] = ()
    ) -> None:
        """Move all its operations before another, with these values for its arguments."""
        target = expect(operation, EditableOperation).placed_block()
        values = _one_for_each(self.arguments, arguments, "arguments")
        if target is self or any(x.parent is self for x in operation.ancestors()):
            raise ValueError("a block cannot be inlined into itself")
        for argument, value in zip(self.arguments, values, strict=True):
            argument.replace_uses(value)
        for moved in self.operations:
            target.insert(moved, operation)
        self.detach()

    def detach(self) -> None:
        if self.parent:
            self.parent.blocks.remove(self)
            self.parent = None

    def erase(self) -> None:
        """Remove this block and all in it. Nothing else may use its values or branch to it."""
        inside = [inner for operation in self.operations for inner in operation.walk()]
        for block in self.parent.blocks if self.parent else ():
            last = block.operations.last
            if block is not self and last and self in last.successors:
                raise ValueError(f"'{last.name}' still branches to the block")
        _refuse_if_used([*self.arguments, *(x for op in inside for x in op.results)], inside)
        for operation in self.operations:
            operation.erase(even_if_used=True)
        self.detach()


class EditableRegion(Region):
    blocks: list[EditableBlock]
    parent: EditableOperation | None

    def __init__(self, blocks: Iterable[EditableBlock] = ()) -> None:
        self.blocks = []
        self.parent = None
        for block in list(blocks):
            self.append(block)

    def append(self, block: EditableBlock) -> EditableBlock:
        return self.insert(len(self.blocks), block)

    def insert(self, index: int, block: EditableBlock) -> EditableBlock:
        """Put the block here, taking it out of any other region."""
        expect(index, int)
        expect(block, EditableBlock)
        if any(operation.parent is block for operation in _around(self)):
            raise ValueError("a block cannot be put inside itself")
        block.detach()
        block.parent = self
        self.blocks.insert(index, block)
        return block

    def take_blocks(self, other: EditableRegion) -> None:
        """Move the blocks of another region to the end of this one."""
        expect(other, EditableRegion)
        if any(x.parent and x.parent.parent is other for x in _around(self)):
            raise ValueError("a region cannot be put inside itself")
        blocks, other.blocks = other.blocks, []
        for block in blocks:
            block.parent = self
        self.blocks += blocks


class EditableOperation(OperationNode, Operation):
    operands: tuple[EditableValue, ...]
    results: tuple[EditableValue, ...]
    attributes: dict[str, Attribute]
    successors: tuple[EditableBlock, ...]
    regions: tuple[EditableRegion, ...]
    parent: EditableBlock | None
    previous: EditableOperation | None
    next: EditableOperation | None

    def __init__(
        self,
        name: str,
        operands: Iterable[EditableValue] = (),
        result_types: Iterable[Attribute | str] = (),
        attributes: Mapping[str, Attribute | str] | None = None,
        regions: Iterable[EditableRegion | EditableBlock] = (),
        successors: Iterable[EditableBlock] = (),
        *,
        origin: Origin | None = None,
        loc: Attribute | str | None = None,
        properties: Attribute | str | None = None,
    ) -> None:
        """Nothing that it is given changes unless all is accepted."""
        if not expect(name, str):
            raise ValueError("the name of an operation cannot be empty")
        self.name = name
        types = as_types(result_types)
        self.results = tuple([EditableValue(t, self, i) for i, t in enumerate(types)])
        if attributes is not None:
            self.attributes.update(expect(attributes, Mapping))  # type: ignore[type-abstract]
        self.properties = None if properties is None else as_attribute(properties)
        self.set_successors(successors)
        self.origin = None if origin is None else expect(origin, Origin)
        self.loc = None if loc is None else as_location(loc)
        bodies = _free_bodies(regions) if regions else []
        self.set_operands(operands)
        self.regions = tuple(
            [x if isinstance(x, EditableRegion) else EditableRegion([x]) for x in bodies]
        )
        for region in self.regions:
            region.parent = self

    @property
    def result(self) -> EditableValue:
        return cast("EditableValue", super().result)

    def walk(self) -> Iterator[EditableOperation]:
        return cast("Iterator[EditableOperation]", super().walk())

    def walk_post_order(self) -> Iterator[EditableOperation]:
        return cast("Iterator[EditableOperation]", super().walk_post_order())

    def placed_block(self) -> EditableBlock:
        if self.parent is None:
            raise ValueError(f"'{self.name}' is not in a block")
        return self.parent

    def set_operands(self, operands: Iterable[EditableValue]) -> None:
        self.link_operands([expect(operand, EditableValue) for operand in operands])

    def set_operand(self, index: int, value: EditableValue) -> None:
        operands = list(self.operands)
        operands[index] = value
        self.set_operands(operands)

    def set_successors(self, successors: Iterable[EditableBlock]) -> None:
        self.successors = tuple([expect(block, EditableBlock) for block in successors])

    def move_before(self, other: EditableOperation) -> None:
        expect(other, EditableOperation).placed_block().insert(self, other)

    def move_after(self, other: EditableOperation) -> None:
        expect(other, EditableOperation).placed_block().insert(self, other.next)

    def replace_with(self, new: EditableOperation | Iterable[EditableValue]) -> None:
        """Use other values for its results, and erase it.

        An operation that is in no block takes its place.
        """
        given = new.results if isinstance(new, EditableOperation) else new
        values = _one_for_each(self.results, given, "results")
        if new is self or any(self._defines(value) for value in values):
            raise ValueError(f"'{self.name}' cannot be replaced by a part of itself")
        if isinstance(new, EditableOperation):
            if any(self._defines(value) for value in new.operands):
                raise ValueError(f"'{new.name}' uses the '{self.name}' that it is to replace")
            if new.parent is None:
                new.move_before(self)
        for result, value in zip(self.results, values, strict=True):
            result.replace_uses(value)
        self.erase()

    def _defines(self, value: EditableValue) -> bool:
        block = value.owner if isinstance(value.owner, EditableBlock) else value.owner.parent
        return value.owner is self or (block is not None and self in _around(block.parent))

    def erase(self, even_if_used: bool = False) -> None:
        """Remove this operation and all inside it. Nothing else may use its results."""
        if self.is_used and not even_if_used:
            _refuse_if_used(self.results, self.walk())
        self.dissolve()

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle's own traversal would recurse once for every link and every use.
        return _unflatten, (_flatten(self),)


set_editable_classes(EditableOperation, EditableValue, EditableBlock, EditableRegion, _Attributes)


def _around(region: EditableRegion | None) -> Iterator[Operation]:
    if region and region.parent:
        yield region.parent
        yield from region.parent.ancestors()


def _free_bodies(
    regions: Iterable[EditableRegion | EditableBlock],
) -> list[EditableRegion | EditableBlock]:
    bodies = [x if isinstance(x, EditableBlock) else expect(x, EditableRegion) for x in regions]
    if len(set(bodies)) < len(bodies) or any(body.parent for body in bodies):
        raise ValueError("a region or block has one owner; use take_blocks or detach to move it")
    return bodies


def _one_for_each(
    old: Sequence[EditableValue], new: Iterable[EditableValue], what: str
) -> list[EditableValue]:
    values = [expect(value, EditableValue) for value in new]
    if len(values) != len(old):
        raise ValueError(f"expected a value for each of {len(old)} {what}, but got {len(values)}")
    return values


def _refuse_if_used(values: Iterable[EditableValue], leaving: Iterable[EditableOperation]) -> None:
    gone = set(leaving)
    for user in (user for value in values for user, _ in value.uses if user not in gone):
        raise ValueError(f"cannot erase a value that '{user.name}' still uses")


def _unchanged(attribute: Attribute) -> Attribute:
    return attribute


def clone(
    operation: Operation,
    values: dict[Value, EditableValue] | None = None,
    change: Callable[[Attribute], Attribute] = _unchanged,
) -> EditableOperation:
    """An editable copy, in which `change` has had its say on every type and attribute.

    `values` gives the copies of values from outside, and receives those of values inside. An
    editable value from outside that it does not name is used as it is.
    """
    is_whole = expect(operation, Operation).parent is None and not operation.operands
    if (
        isinstance(operation, OperationHandle)
        and is_whole
        and values is None
        and change is _unchanged
    ):
        return cast("EditableOperation", thaw(operation))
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
                blocks[block].origin = block.origin
                _pair(block.arguments, new_region.append(blocks[block]).arguments, values)
        if old.parent in blocks:
            blocks[old.parent].append(new)
    # Uses come last, because one may precede its definition.
    for old, new in copies.items():
        new.set_operands(values.get(value) or _editable(value) for value in old.operands)
        new.set_successors(blocks.get(b) or cast("EditableBlock", b) for b in old.successors)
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
            (op.name, dict(op.attributes), op.properties, op.loc, detached_origin(op.origin)),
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
        name, attributes, *rest = head
        op = EditableOperation(
            name, (), [NONE] * len(results), attributes, [EditableRegion() for _ in regions]
        )
        op.properties, op.loc, op.origin = rest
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
