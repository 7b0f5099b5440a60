"""Places in a block where operations go."""

from __future__ import annotations

from typing import NamedTuple

from irdlvm.ir.editable import EditableBlock, EditableOperation, expect


class InsertionPoint(NamedTuple):
    """Before an operation of a block, or at its end. What is inserted there keeps its order."""

    block: EditableBlock
    following: EditableOperation | None = None

    @classmethod
    def at_end(cls, block: EditableBlock) -> InsertionPoint:
        return cls(expect(block, EditableBlock))

    @classmethod
    def at_start(cls, block: EditableBlock) -> InsertionPoint:
        return cls(block, expect(block, EditableBlock).operations.first)

    @classmethod
    def before(cls, operation: EditableOperation) -> InsertionPoint:
        return cls(expect(operation, EditableOperation).placed_block(), operation)

    @classmethod
    def after(cls, operation: EditableOperation) -> InsertionPoint:
        return cls(expect(operation, EditableOperation).placed_block(), operation.next)

    def insert(self, operation: EditableOperation) -> EditableOperation:
        return self.block.insert(operation, self.following)
