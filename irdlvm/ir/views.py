"""Read-only views of parsed IR. A view asks the core for its parts when they are first used."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from irdlvm.diagnostics import Origin
from irdlvm.interp import (
    BlockRecord,
    Handles,
    OperationHandle,
    OperationRecord,
    Session,
    ValueHandle,
    ValueRecord,
)
from irdlvm.ir.attributes import Attribute, decode
from irdlvm.ir.builtin_attributes import DictionaryAttr
from irdlvm.ir.source import Source
from irdlvm.ir.structure import Block, Operation, Region, Value

IMPLICIT_MODULE = 0
_View = TypeVar("_View")


class _Views(dict[int, _View], Generic[_View]):
    def __init__(self, tree: Tree, make: Callable[[Tree, int], _View]) -> None:
        self._tree = tree
        self._make = make

    def __missing__(self, index: int) -> _View:
        return self.setdefault(index, self._make(self._tree, index))


class Tree:
    """The IR in one session, with one view for each of its parts."""

    def __init__(
        self,
        session: Session[Attribute],
        source: Source,
        defaults: Callable[[str], Mapping[str, Attribute]],
    ) -> None:
        self.session = session
        self.source = source
        self.defaults = defaults
        self.operations = Handles(self, session, OperationView)
        self.values = Handles(self, session, ValueView)
        for handles in (self.operations, self.values):
            handles.link(self.operations, self.values)
        self.blocks = _Views(self, BlockView)
        self.regions = _Views(self, RegionView)

    @cached_property
    def root_index(self) -> int:
        """What Python gave, or the implicit module unless it holds only one written module."""
        session = self.session
        if session.root:
            return session.root
        [block] = session.region(session.operation(IMPLICIT_MODULE).regions[0]).blocks
        top = session.block(block).operations
        is_written = len(top) == 1 and session.operation(top[0]).name == "builtin.module"
        return top[0] if is_written else IMPLICIT_MODULE

    @cached_property
    def top_index(self) -> int:
        """The operation that has no parent. Python's is the first inside the implicit module."""
        return 1 if self.session.root else self.root_index


class _ReadOnly:
    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("parsed IR is read-only; irdlvm.ir.editable makes a copy to change")


class OperationView(_ReadOnly, OperationHandle, Operation):
    tree: Tree

    @cached_property
    def _record(self) -> OperationRecord[Attribute]:
        return self.tree.session.operation(self.id)

    @cached_property
    def origin(self) -> Origin | None:  # type: ignore[override]
        return self.tree.source.origin(self._record.offset)

    @cached_property
    def properties(self) -> Attribute | None:  # type: ignore[override]
        pairs = self._record.properties
        if pairs is None:
            return None
        named = {decode(key.data): value for key, value in pairs if key}
        return DictionaryAttr.get(named) if len(named) == len(pairs) else pairs[0][1]

    @cached_property
    def successors(self) -> Sequence[Block]:  # type: ignore[override]
        return tuple(self.tree.blocks[i] for i in self._record.successors)

    @cached_property
    def parent(self) -> Block | None:  # type: ignore[override]
        if self.id in (IMPLICIT_MODULE, self.tree.top_index):
            return None
        return self.tree.blocks[self._record.block]

    @cached_property
    def loc(self) -> Attribute | None:  # type: ignore[override]
        return self.tree.session.location(self.id)

    def walk(self) -> Iterator[Operation]:
        return self.walk_in_text_order() or super().walk()

    def resolve(self, reference: Attribute) -> Operation | None:
        """The operation that a symbol reference names from here, once the IR is verified."""
        found = self.tree.session.resolve_symbol(self.id, reference)
        return self.tree.operations[found] if found else None


class ValueView(_ReadOnly, ValueHandle, Value):
    tree: Tree

    @cached_property
    def _record(self) -> ValueRecord[Attribute]:
        return self.tree.session.value(self.id)

    @property
    def name(self) -> str | None:  # type: ignore[override]
        return self._record.name

    @property
    def loc(self) -> Attribute | None:  # type: ignore[override]
        return self._record.location

    @property
    def origin(self) -> Origin | None:  # type: ignore[override]
        offset = self._record.offset
        return None if offset is None else self.tree.source.origin(offset)


class BlockView(_ReadOnly, Block):
    _tree: Tree
    _record: BlockRecord

    def __init__(self, tree: Tree, index: int) -> None:
        record = tree.session.block(index)
        vars(self).update(_tree=tree, _record=record, origin=tree.source.origin(record.offset))

    @cached_property
    def arguments(self) -> Sequence[Value]:  # type: ignore[override]
        return tuple(self._tree.values[i] for i in self._record.arguments)

    @cached_property
    def operations(self) -> Sequence[Operation]:  # type: ignore[override]
        return tuple(self._tree.operations[i] for i in self._record.operations)

    @cached_property
    def parent(self) -> Region | None:  # type: ignore[override]
        return self._tree.regions[self._record.region]


class RegionView(_ReadOnly, Region):
    _tree: Tree
    _blocks: list[int]

    def __init__(self, tree: Tree, index: int) -> None:
        record = tree.session.region(index)
        vars(self).update(_tree=tree, _blocks=record.blocks, parent=tree.operations[record.op])

    @cached_property
    def blocks(self) -> Sequence[Block]:  # type: ignore[override]
        return tuple(self._tree.blocks[i] for i in self._blocks)
