"""The shape of IR: operations hold regions, which hold blocks, which hold operations.

These classes fix the vocabulary. `views` implements them lazily and read-only over what the core
parsed. Two references to one value, block or operation are the same object.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from irdlvm.diagnostics import Origin
from irdlvm.ir.attributes import Attribute
from irdlvm.ir.walks import post_order


class Value:
    """An operation's result or a block's argument."""

    type: Attribute
    owner: Operation | Block
    index: int  # Its place among the owner's results or arguments.
    name: str | None  # As written, such as "%x" or "%pack#1".
    loc: Attribute | None  # The `loc(...)` written after a block argument.
    origin: Origin | None = None  # Where its name stands in the text.

    def __repr__(self) -> str:
        return f"<Value {self.name or ''}: {self.type}>"


class Block:
    arguments: Sequence[Value]
    operations: Sequence[Operation]
    parent: Region | None
    origin: Origin | None = None  # Where it starts in the text.


class Region:
    blocks: Sequence[Block]
    parent: Operation | None


class Operation:
    name: str
    operands: Sequence[Value]
    results: Sequence[Value]
    # For a registered operation this includes its properties and the defaults of its definition.
    attributes: Mapping[str, Attribute]
    properties: Attribute | None  # The `<...>` of an unregistered operation.
    successors: Sequence[Block]
    regions: Sequence[Region]
    parent: Block | None
    origin: Origin | None  # Where its name stands in the text.
    loc: Attribute | None  # Its trailing `loc(...)`.

    @property
    def parent_operation(self) -> Operation | None:
        region = self.parent.parent if self.parent else None
        return region.parent if region else None

    @property
    def result(self) -> Value:
        """The only result."""
        if len(self.results) != 1:
            raise ValueError(f"'{self.name}' has {len(self.results)} results instead of one")
        return self.results[0]

    def ancestors(self) -> Iterator[Operation]:
        """The operations around this one, from the inside out."""
        ancestor = self.parent_operation
        while ancestor:
            yield ancestor
            ancestor = ancestor.parent_operation

    def children(self) -> Iterator[Operation]:
        """The operations directly inside this one."""
        for region in self.regions:
            for block in region.blocks:
                yield from block.operations

    def walk(self) -> Iterator[Operation]:
        """This operation and all inside it, in the order of the generic form."""
        yield self
        stack = [self.children()]
        while stack:
            operation = next(stack[-1], None)
            if operation is None:
                stack.pop()
            else:
                yield operation
                stack.append(operation.children())

    def walk_post_order(self) -> Iterator[Operation]:
        """The same, with each operation after those inside it."""
        return post_order([self], Operation.children)

    def __repr__(self) -> str:
        place = f" at {self.origin.location}" if self.origin else ""
        return f"<Operation {self.name}{place}>"
