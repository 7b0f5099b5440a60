"""Read-only views of parsed IR. A view asks the core for its parts when they are first used."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Generic, TypeVar

from irdlvm.diagnostics import Origin
from irdlvm.interp import Session
from irdlvm.ir.attributes import Attribute, DictionaryAttr, decode
from irdlvm.ir.source import Source
from irdlvm.ir.structure import Block, Operation, Region, Value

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
        self, session: Session, source: Source, defaults: Callable[[str], Mapping[str, Attribute]]
    ) -> None:
        self.session = session
        self.source = source
        self.defaults = defaults
        self.operations = _Views(self, OperationView)
        self.values = _Views(self, ValueView)
        self.blocks = _Views(self, BlockView)
        self.regions = _Views(self, RegionView)

    @cached_property
    def root_index(self) -> int:
        """The implicit module, unless all that it holds is one written module."""
        session = self.session
        [block] = session.region(session.operation(0)[6][0])[1]
        top = session.block(block)[3]
        return top[0] if len(top) == 1 and session.operation(top[0])[0] == "builtin.module" else 0


class _ReadOnly:
    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("parsed IR is read-only; irdlvm.ir.editable makes a copy to change")


class OperationView(_ReadOnly, Operation):
    tree: Tree
    id: int
    _operands: list[int]
    _results: range
    _attributes: dict[str, Attribute]
    _regions: list[int]

    def __init__(self, tree: Tree, index: int) -> None:
        name, offset, operands, first, count, attributes, regions = tree.session.operation(index)
        vars(self).update(
            tree=tree,
            id=index,
            name=name,
            origin=Origin(tree.source, offset),
            _operands=operands,
            _results=range(first, first + count),
            _attributes=attributes,
            _regions=regions,
        )

    @cached_property
    def operands(self) -> Sequence[Value]:  # type: ignore[override]
        return tuple(self.tree.values[i] for i in self._operands)

    @cached_property
    def results(self) -> Sequence[Value]:  # type: ignore[override]
        return tuple(self.tree.values[i] for i in self._results)

    @cached_property
    def attributes(self) -> Mapping[str, Attribute]:  # type: ignore[override]
        merged = {**self.tree.defaults(self.name), **self._attributes}
        return MappingProxyType({key: merged[key] for key in sorted(merged)})

    @cached_property
    def properties(self) -> Attribute | None:  # type: ignore[override]
        pairs = self.tree.session.details(self.id)[2]
        if pairs is None:
            return None
        named = {decode(key.data): value for key, value in pairs if key}
        return DictionaryAttr.get(named) if len(named) == len(pairs) else pairs[0][1]

    @cached_property
    def successors(self) -> Sequence[Block]:  # type: ignore[override]
        return tuple(self.tree.blocks[i] for i in self.tree.session.details(self.id)[1])

    @cached_property
    def regions(self) -> Sequence[Region]:  # type: ignore[override]
        return tuple(self.tree.regions[i] for i in self._regions)

    @cached_property
    def parent(self) -> Block | None:  # type: ignore[override]
        if self.id in (0, self.tree.root_index):
            return None
        return self.tree.blocks[self.tree.session.details(self.id)[0]]

    @cached_property
    def loc(self) -> Attribute | None:  # type: ignore[override]
        return self.tree.session.details(self.id)[3]

    def resolve(self, reference: Attribute) -> Operation | None:
        """The operation that a symbol reference names from here, once the IR is verified."""
        found = self.tree.session.resolve_symbol(self.id, reference)
        return self.tree.operations[found] if found else None


class ValueView(_ReadOnly, Value):
    def __init__(self, tree: Tree, index: int) -> None:
        type_, block, op, name, offset, loc = tree.session.value(index)
        owner = tree.operations[op] if op else tree.blocks[block]
        siblings = owner._results if isinstance(owner, OperationView) else owner._arguments
        if op and name and len(siblings) > 1:
            name += _place_in_pack(tree, index, siblings, offset)
        vars(self).update(
            type=type_,
            owner=owner,
            index=index - siblings.start,
            name=name,
            loc=loc,
            origin=None if offset is None else Origin(tree.source, offset),
        )

    def __repr__(self) -> str:
        return f"<Value {self.name or ''}: {self.type}>"


def _place_in_pack(tree: Tree, index: int, siblings: range, offset: int | None) -> str:
    """The results of one pack share the offset of its name."""
    from bisect import bisect_left

    def named_at(i: int) -> int:
        return tree.session.value(i)[4] or 0

    first = siblings.start + bisect_left(siblings, offset or 0, key=named_at)
    is_alone = first == index and (index + 1 not in siblings or named_at(index + 1) != offset)
    return "" if is_alone else f"#{index - first}"


class BlockView(_ReadOnly, Block):
    _tree: Tree
    _region: int
    _arguments: range
    _operations: list[int]

    def __init__(self, tree: Tree, index: int) -> None:
        region, first, count, operations = tree.session.block(index)
        arguments = range(first, first + count)
        vars(self).update(_tree=tree, _region=region, _arguments=arguments, _operations=operations)

    @cached_property
    def arguments(self) -> Sequence[Value]:  # type: ignore[override]
        return tuple(self._tree.values[i] for i in self._arguments)

    @cached_property
    def operations(self) -> Sequence[Operation]:  # type: ignore[override]
        return tuple(self._tree.operations[i] for i in self._operations)

    @cached_property
    def parent(self) -> Region | None:  # type: ignore[override]
        return self._tree.regions[self._region]


class RegionView(_ReadOnly, Region):
    _tree: Tree
    _blocks: list[int]

    def __init__(self, tree: Tree, index: int) -> None:
        op, blocks = tree.session.region(index)
        vars(self).update(_tree=tree, _blocks=blocks, parent=tree.operations[op])

    @cached_property
    def blocks(self) -> Sequence[Block]:  # type: ignore[override]
        return tuple(self._tree.blocks[i] for i in self._blocks)
