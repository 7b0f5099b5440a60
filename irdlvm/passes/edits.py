"""The ways to make a program smaller. None needs to keep its meaning, or even to keep it valid."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice
from math import prod
from typing import NamedTuple, cast

from irdlvm.context import Context
from irdlvm.ir import (
    INDEX,
    AffineConstant,
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    FunctionType,
    IntegerAttr,
    Operation,
    ShapedType,
    SymbolRefAttr,
)
from irdlvm.ir.builtin_types import I64
from irdlvm.ir.editable import EditableOperation, EditableValue
from irdlvm.ir.symbols import SymbolTables
from irdlvm.ir.walks import post_order
from irdlvm.semantics.definitions import functions_by_path, has_body

SMALL_SIZES = (1, 2, 4)

Edit = Callable[[], None]


def symbols_behind(context: Context, function: Operation) -> list[Operation]:
    """The function and all symbols that it mentions, directly or through others."""
    tables = SymbolTables(context)

    def mentioned(symbol: Operation) -> list[Operation]:
        found = (
            tables.lookup(user, part)
            for user in symbol.walk()
            for attribute in user.attributes.values()
            for part in attribute.walk()
            if isinstance(part, SymbolRefAttr)
        )
        return [each for each in found if each]

    return list(post_order([function], mentioned))


class _Function:
    """One whose signature follows its arguments and what it returns."""

    def __init__(self, operation: Operation) -> None:
        self.operation = cast("EditableOperation", operation)
        blocks = self.operation.regions[0].blocks
        self.entry = blocks[0]
        ends = (block.operations.last for block in blocks)
        self.returns = [end for end in ends if end and not end.successors]
        self._signature = self.operation.attributes["function_type"]

    @property
    def has_open_signature(self) -> bool:
        return isinstance(self._signature, FunctionType)

    def bottom_up(self) -> list[EditableOperation]:
        """All inside but the last of each block. A user comes before what it uses."""
        return [op for op in self.operation.walk() if op.next and op is not self.operation][::-1]

    def update(self) -> None:
        attributes = self.operation.attributes
        if not isinstance(self._signature, FunctionType):
            return
        results = [v.type for v in self.returns[0].operands] if self.returns else None
        inputs = [argument.type for argument in self.entry.arguments]
        new = FunctionType.get(inputs, self._signature.results if results is None else results)
        if new is not attributes["function_type"]:
            attributes["function_type"] = new
            attributes.pop("arg_attrs", None)
            attributes.pop("res_attrs", None)

    def new_argument(self, like: EditableValue) -> EditableValue:
        argument = self.entry.add_argument(like.type)
        self.update()
        return argument


class Draft:
    """A copy of the program, for one trial."""

    def __init__(self, context: Context, root: EditableOperation, kept: str | None) -> None:
        self.context, self.root = context, root
        functions, self.others = functions_by_path(root)
        self.symbols = list(functions.values())
        self.kept = functions[kept] if kept else None
        self.functions = [_Function(function) for function in self.symbols if has_body(function)]


def _drop_members(draft: Draft) -> Iterator[Edit]:
    needed = set(symbols_behind(draft.context, draft.kept)) if draft.kept else set()
    for member in reversed([*draft.symbols, *draft.others]):
        if member not in needed:
            yield partial(_drop_if_unused, cast("EditableOperation", member))


def _drop_if_unused(operation: EditableOperation) -> None:
    if operation.parent and not operation.is_used:
        operation.erase()


def _drop_results(draft: Draft) -> Iterator[Edit]:
    def drop(function: _Function, number: int) -> None:
        for end in function.returns:
            end.set_operands([*end.operands[:number], *end.operands[number + 1 :]])
        function.update()

    for function in draft.functions:
        if function.has_open_signature and function.returns:
            numbers = reversed(range(len(function.returns[0].operands)))
            yield from (partial(drop, function, number) for number in numbers)


def _drop_unused(draft: Draft) -> Iterator[Edit]:
    """Also those that only others of these use."""
    for function in draft.functions:
        unused: set[Operation] = set()
        for operation in function.bottom_up():
            if all(user in unused for result in operation.results for user in result.users):
                unused.add(operation)
                yield partial(_drop_if_unused, operation)


def _make_arguments(draft: Draft) -> Iterator[Edit]:
    def replace(function: _Function, operation: EditableOperation) -> None:
        for result in operation.results:
            if result.use_count:
                result.replace_uses(function.new_argument(result))
        operation.erase()

    for function in draft.functions:
        for operation in function.bottom_up() if function.has_open_signature else ():
            if operation.is_used:
                yield partial(replace, function, operation)


def _skip_operations(draft: Draft) -> Iterator[Edit]:
    """An operand takes the place of the result, and if that is only returned, at any type."""

    def skip(function: _Function, operation: EditableOperation, operand: EditableValue) -> None:
        operation.replace_with([operand])
        function.update()

    for function in draft.functions:
        for operation in function.bottom_up():
            if len(operation.results) == 1 and operation.is_used:
                is_last = operation.result.users == function.returns
                for operand in dict.fromkeys(operation.operands):
                    if is_last or operand.type is operation.result.type:
                        yield partial(skip, function, operation, operand)


def _unwrap_regions(draft: Draft) -> Iterator[Edit]:
    def unwrap(function: _Function, operation: EditableOperation, number: int) -> None:
        (block,) = operation.regions[number].blocks
        end = block.operations.last
        assert end
        block.inline_before(operation, [function.new_argument(a) for a in block.arguments])
        yielded = list(end.operands)
        end.erase(even_if_used=True)
        if [value.type for value in yielded] != [result.type for result in operation.results]:
            yielded = [function.new_argument(result) for result in operation.results]
        operation.replace_with(yielded)

    for function in draft.functions:
        for operation in function.bottom_up() if function.has_open_signature else ():
            for number, region in enumerate(operation.regions):
                end = region.blocks[0].operations.last if len(region.blocks) == 1 else None
                if end and not end.results:
                    yield partial(unwrap, function, operation, number)


def _drop_arguments(draft: Draft) -> Iterator[Edit]:
    def drop(function: _Function, argument: EditableValue) -> None:
        function.entry.erase_argument(argument.index)
        function.update()

    for function in draft.functions:
        for argument in function.entry.arguments if function.has_open_signature else ():
            if not argument.use_count:
                yield partial(drop, function, argument)


def _values(operation: EditableOperation) -> list[EditableValue]:
    blocks = (block for region in operation.regions for block in region.blocks)
    return [*operation.results, *(argument for block in blocks for argument in block.arguments)]


def _shrink_sizes(draft: Draft) -> Iterator[Edit]:
    """A size of a type becomes a smaller one wherever it stands, in bounds and slices too."""

    def shrink(old: int, new: int) -> None:
        for operation in draft.root.walk():
            for value in _values(operation):
                value.set_type(_resized(value.type, old, new))
            resized = {key: _resized(a, old, new) for key, a in operation.attributes.items()}
            operation.attributes.update(resized)

    types = {value.type for operation in draft.root.walk() for value in _values(operation)}
    sizes = {size for t in types if isinstance(t, ShapedType) for size in t.shape or ()}
    for old in sorted(sizes, reverse=True):
        for new in sorted({*SMALL_SIZES, old // 8, old // 2}):
            if 0 < new < old:
                yield partial(shrink, old, new)


def _resized(whole: Attribute, old: int, new: int) -> Attribute:
    def numbers(given: Sequence[int]) -> list[int]:
        return [new if number == old else number for number in given]

    def change(part: Attribute) -> Attribute:
        if isinstance(part, ShapedType) and part.shape and old in part.shape:
            make = ShapedType.vector if part.kind == "!builtin.vector" else ShapedType.tensor
            return ShapedType(part.kind, part.parameters, make(numbers(part.shape), I64).data)
        if isinstance(part, IntegerAttr) and part.type is INDEX and part.value == old:
            return IntegerAttr.get(new, INDEX)
        if isinstance(part, AffineConstant) and part.value == old:
            return AffineConstant.get(new)
        if isinstance(part, DenseArrayAttr) and part.element is I64:
            return DenseArrayAttr.get(I64, numbers(part.values))
        return part

    def dense(part: DenseElementsAttr) -> Attribute:
        type_ = change(part.type)
        assert isinstance(type_, ShapedType)
        if type_ is part.type or part.scalar_type is not type_.element:
            return part
        count = 1 if part.is_splat else abs(prod(type_.shape or ()))
        return DenseElementsAttr.get(type_, islice(cycle(part.stored_values), count))

    return whole.replace(
        {
            part: dense(part) if isinstance(part, DenseElementsAttr) else change(part)
            for part in whole.walk()
            if isinstance(part, DenseElementsAttr) or change(part) is not part
        }
    )


class Kind(NamedTuple):
    edits: Callable[[Draft], Iterator[Edit]]
    combines: bool = True  # Whether several of its edits can be made together.


KINDS = (
    Kind(_drop_members),
    Kind(_shrink_sizes, combines=False),  # Early, since it makes all later trials cheaper.
    Kind(_drop_results),
    Kind(_drop_unused),
    Kind(_make_arguments),
    Kind(_skip_operations, combines=False),
    Kind(_unwrap_regions, combines=False),
    Kind(_drop_arguments),
)
