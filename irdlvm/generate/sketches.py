"""An operation without its operands' values: all that decides whether it is valid."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple, TypeVar

from irdlvm.context import Context
from irdlvm.ir import Attribute
from irdlvm.irdl.model import OperationDefinition

_Item = TypeVar("_Item")
Types = tuple[Attribute, ...]
Definitions = Callable[[str], OperationDefinition]


class Wire(NamedTuple):
    """An operand that must be one certain value of a body around its operation."""

    operand: int
    up: int  # How many bodies lie between.
    number: int  # Among that body's arguments, followed by the results of its operations.


class Body(NamedTuple):
    """A block, with the operations that it cannot do without."""

    arguments: Types = ()
    operations: tuple[Sketch, ...] = ()


class Sketch(NamedTuple):
    name: str
    operands: tuple[Types, ...] = ()  # By group, so the attributes hold no segment sizes.
    results: tuple[Types, ...] = ()
    attributes: tuple[tuple[str, Attribute], ...] = ()
    regions: tuple[tuple[Body, ...], ...] = ()
    successors: tuple[Types, ...] = ()  # The arguments of each.
    symbols: tuple[tuple[str, Sketch], ...] = ()  # An attribute, and the operation that it names.
    wires: tuple[Wire, ...] = ()

    @property
    def operand_types(self) -> Types:
        return sum(self.operands, ())

    @property
    def result_types(self) -> Types:
        return sum(self.results, ())

    @property
    def bodies(self) -> list[Body]:
        return [body for region in self.regions for body in region]

    def walk(self) -> Iterator[Sketch]:
        """Itself, the operations inside it, and those that they name."""
        yield self
        for body in self.bodies if self.regions else ():
            for inner in body.operations:
                yield from inner.walk()
        for _, target in self.symbols:
            yield from target.walk()

    def holds(self, name: str) -> bool:
        return self.name == name or any(each.name == name for each in self.walk())

    def types(self) -> list[Attribute]:
        """Of every value in all that `walk` gives, with repeats."""
        found: list[Attribute] = []
        for each in self.walk():
            for group in (*each.operands, *each.results, *each.successors):
                found += group
            for body in each.bodies if each.regions else ():
                found += body.arguments
        return found

    def map(self, change: Callable[[Sketch], Sketch]) -> Sketch:
        """Rebuilt from the inside out."""
        if not (self.regions or self.symbols):
            return change(self)
        regions = tuple(
            tuple(Body(x.arguments, tuple(op.map(change) for op in x.operations)) for x in region)
            for region in self.regions
        )
        symbols = tuple((name, target.map(change)) for name, target in self.symbols)
        return change(self._replace(regions=regions, symbols=symbols))

    def replaced(self, old: Sketch, new: Sketch) -> Sketch:
        return new if old is self else self.map(lambda each: new if each == old else each)

    def with_attribute(self, name: str, value: Attribute | None) -> Sketch:
        others = [(key, old) for key, old in self.attributes if key != name]
        added = [] if value is None else [(name, value)]
        return self._replace(attributes=tuple(sorted([*others, *added])))

    def with_group(self, index: int, types: Types) -> Sketch:
        """The groups of results are numbered after those of operands."""
        groups, count = with_item(self.operands + self.results, index, types), len(self.operands)
        return self._replace(operands=groups[:count], results=groups[count:])

    def with_body(self, region: int, body: Body) -> Sketch:
        """With another entry block in the region of that number."""
        blocks = (body, *self.regions[region][1:])
        return self._replace(regions=with_item(self.regions, region, blocks))


def with_item(items: tuple[_Item, ...], index: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def definitions_of(context: Context) -> Definitions:
    @cache
    def definition(name: str) -> OperationDefinition:
        found = context.definition(name)
        return found if isinstance(found, OperationDefinition) else OperationDefinition(name)

    return definition
