"""How values pass between the signature of a source and that of its target."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from irdlvm.ir import INDEX, Attribute, IntegerAttr, IntegerType, Operation, ShapedType
from irdlvm.semantics import accesses
from irdlvm.semantics.attributes import (
    NO_ALIAS,
    SIDES,
    Side,
    argument_attributes,
    entries_of,
    interface_of,
    is_replaceable,
    number_in,
)
from irdlvm.semantics.buffers import Buffer, Grid, Owner, View
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import has_body, signature_of, symbol_name
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.inputs import spread
from irdlvm.semantics.instances import CAST
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.shaped import from_tensor, to_tensor
from irdlvm.semantics.strides import is_row_major, stated_strides
from irdlvm.semantics.tensors import Tensor
from irdlvm.semantics.type_conversion import TypeConversion, is_halved, paired_parts
from irdlvm.semantics.values import Datum, element_of
from irdlvm.semantics.views import packed_allocation
from irdlvm.terms.language import FALSE, TRUE

_LOWERED_INDEX_WIDTHS = (16, 32, 64)
_DEFAULT_INDEX_WIDTH = 64  # What MLIR's passes lower `index` to, unless they are told otherwise.


class Conversion:
    """The target's side of a change of signature. By default, values pass leaf by leaf."""

    source: Operation | None = None  # If its results have other parts than the target's.

    def enter(self, machine: Executor, data: Sequence[Datum]) -> Sequence[Datum]:
        """The target's arguments for those of the source. They may be grouped in any way."""
        return data

    def leave(self, machine: Executor, leaves: Datum) -> Datum:
        """The leaves of the source's results that those of the target stand for."""
        return leaves


UNCHANGED = Conversion()


class _Lowering(Conversion):
    def __init__(self, source: Operation, inputs: TypeConversion, results: TypeConversion) -> None:
        self.source, self._inputs, self._results = source, inputs, results.reversed()

    def enter(self, machine: Executor, data: Sequence[Datum]) -> Sequence[Datum]:
        return [self._inputs(sum(data, ()))]

    def leave(self, machine: Executor, leaves: Datum) -> Datum:
        return self._results(leaves)


class _Bufferization(Conversion):
    """Each tensor comes in a buffer of its own, of any layout that its type allows.

    The target may overwrite it unless it says otherwise, but may not free it.
    """

    def __init__(self, source: Operation, target: Operation) -> None:
        self._old, self._new = signature_of(source), signature_of(target)
        self.source, self._functions = source, (source, target)

    def enter(self, machine: Executor, data: Sequence[Datum]) -> Sequence[Datum]:
        layout = machine.layout
        layout.require_setting("a buffer has no semantics here")
        rows = zip(
            self._old.inputs, self._new.inputs, layout.regroup(data, self._old.inputs), strict=True
        )
        return [
            datum if old is new else (self._buffer(machine, number, to_tensor(layout, old, datum)),)
            for number, (old, new, datum) in enumerate(rows)
        ]

    def _buffer(self, machine: Executor, number: int, tensor: Tensor) -> Buffer:
        type_ = self._new.inputs[number]
        assert isinstance(type_, ShapedType)
        stated = (
            argument_attributes(f, number).get("bufferization.writable") for f in self._functions
        )
        is_writable = all(flag is None or number_in(flag) for flag in stated)
        owner, fixed = (Owner.STACK, None) if is_writable else (Owner.CONSTANT, tensor)
        allocation = packed_allocation(machine, type_, tensor.shape, owner, (), fixed)
        grid = _with_any_strides(machine.layout, f"buffer{number}", type_, allocation.grid)
        buffer = Buffer.of(View.of(allocation._replace(grid=grid)))
        if is_writable:
            accesses.write_all(machine, buffer, tensor)
        return buffer

    def leave(self, machine: Executor, leaves: Datum) -> Datum:
        layout, results = machine.layout, list[Datum]()
        data = layout.regroup([leaves], self._new.results)
        for old, new, datum in zip(self._old.results, self._new.results, data, strict=True):
            if old is not new:
                tensor = accesses.read_all(machine, datum[0], layout.sorts(element_of(old)))
                datum = from_tensor(layout, old, tensor)
            results.append(datum)
        return sum(results, ())


def _with_any_strides(layout: Layout, stem: str, type_: ShapedType, packed: Grid) -> Grid:
    stated = stated_strides(type_)
    if not stated:
        return packed
    offset, *strides = (
        layout.unknown(f"{stem}_stride{i}", layout.index) if n is None else layout.number(n)
        for i, n in enumerate((stated.offset, *stated.strides))
    )
    grid = packed._replace(offset=offset, strides=tuple(strides), is_injective=True)
    if not layout.is_concrete or grid.is_nested:
        return grid
    # A sample may give strides under which elements overlap, which no caller may pass.
    grid = spread(layout, grid, stated.strides)
    layout.assumption &= TRUE if grid.is_nested else FALSE
    return grid


def _is_bufferized(old: Attribute, new: Attribute) -> bool:
    return (
        isinstance(old, ShapedType)
        and isinstance(new, ShapedType)
        and (old.kind, new.kind) == ("!builtin.tensor", "!builtin.memref")
        and (old.shape, old.element) == (new.shape, new.element)
        and (is_row_major(new) or stated_strides(new) is not None)
    )


def conversion_between(layout: Layout, source: Operation, target: Operation) -> Conversion:
    """Raises `Undecided` if there is none."""
    for function in (source, target):
        if not has_body(function):
            raise Undecided.because(f"'@{symbol_name(function)}' has no body", function.origin)
    conversion = _between_signatures(layout, source, target)
    _compare_interfaces(source, target)
    if layout.setting.has_surroundings:
        _compare_callees(layout, source, target)
    return conversion


def _between_signatures(layout: Layout, source: Operation, target: Operation) -> Conversion:
    old, new = signature_of(source), signature_of(target)
    lists = ((old.inputs, new.inputs), (old.results, new.results))
    if all(layout.flatten(before) == layout.flatten(after) for before, after in lists):
        return UNCHANGED
    inputs, results = (TypeConversion.between(layout, *pair) for pair in lists)
    if inputs and results:
        return _Lowering(source, inputs, results)
    if all(len(before) == len(after) for before, after in lists) and all(
        a is b or _is_bufferized(a, b) for pair in lists for a, b in zip(*pair, strict=True)
    ):
        return _Bufferization(source, target)
    spell = layout.semantics.context.spell
    reason = f"the signatures differ: '{spell(old)}' and '{spell(new)}'"
    raise Undecided.because(reason, target.origin)


def _compare_interfaces(source: Operation, target: Operation) -> None:
    old, new, name = interface_of(source), interface_of(target), f"'@{symbol_name(target)}'"
    for what in {**old, **new}:
        if old.get(what) is not new.get(what):
            raise Undecided.because(
                f"{what} of {name} is not the same on both sides", target.origin
            )
    _compare_exclusive(source, target)


def _compare_exclusive(source: Operation | None, target: Operation) -> None:
    def exclusive(function: Operation) -> set[tuple[Side, int]]:
        places = (
            (side, *entry) for side in SIDES for entry in enumerate(entries_of(function, side))
        )
        return {(side, number) for side, number, entries in places if NO_ALIAS in entries}

    is_paired = source and len(signature_of(source).inputs) == len(signature_of(target).inputs)
    for side, number in sorted(
        exclusive(target) - (exclusive(source) if source and is_paired else set())
    ):
        noun = "argument" if side == "arg_attrs" else "result"
        reason = f"only the target says that {noun} {number} overlaps no other"
        raise Undecided.because(reason, target.origin)


def _functions_behind(semantics: Catalogue, function: Operation) -> list[Operation]:
    """A call whose callee is not known is reported where it is run, if it is."""
    found = {function: None}
    pending = [function]
    while pending:
        for call in filter(semantics.is_direct_call, pending.pop().walk()):
            with suppress(Undecided):
                if (callee := semantics.callee(call)) not in found:
                    found[callee] = None
                    pending.append(callee)
    return list(found)


def _compare_callees(layout: Layout, source: Operation, target: Operation) -> None:
    """Calls of external functions are told apart by name only, so the declarations must agree."""
    old, new = (
        {symbol_name(callee): callee for callee in _functions_behind(layout.semantics, own)[1:]}
        for own in (source, target)
    )
    for name, callee in new.items():
        _compare_exclusive(old.get(name), callee)
        if name not in old or (has_body(callee) and not is_replaceable(callee)):
            continue
        _compare_interfaces(old[name], new[name])
        before, after = signature_of(old[name]), signature_of(new[name])
        for types in ((before.inputs, after.inputs), (before.results, after.results)):
            if not _has_same_leaves(layout, *types):
                reason = f"the signature of the external '@{name}' has changed"
                raise Undecided.because(reason, new[name].origin)


def _has_same_leaves(layout: Layout, old: Sequence[Attribute], new: Sequence[Attribute]) -> bool:
    if layout.flatten(old) == layout.flatten(new):
        return True
    if not all(map(layout.is_flat, (*old, *new))) or not TypeConversion.between(layout, old, new):
        return False
    before, after = ([s for type_ in types for s in layout.sorts(type_)] for types in (old, new))
    return before == after


def index_widths_for(
    semantics: Catalogue, source: Operation, target: Operation, widths: tuple[int, ...]
) -> tuple[int, ...]:
    """Those at which to compare. A pass that turns `index` into an integer has chosen one.

    If the user has named one width, that stands.
    """
    if len(widths) == 1 or source.parent is None:
        return widths
    layout = Layout(semantics)
    old, new = (_functions_behind(semantics, function) for function in (source, target))
    namesakes = {symbol_name(function): function for function in old[1:]} | {
        symbol_name(target): source
    }
    lists: list[tuple[Sequence[Attribute], Sequence[Attribute]]] = []
    for function in (f for f in new if symbol_name(f) in namesakes):
        before, after = signature_of(namesakes[symbol_name(function)]), signature_of(function)
        lists += [(before.inputs, after.inputs), (before.results, after.results)]
    operations = [[op for function in side for op in function.walk()] for side in (old, new)]
    for operation in (*operations[0], *operations[1]):
        results = [v.type for v in operation.results]
        if operation.name == CAST:
            operands = [v.type for v in operation.operands]
            lists += [(operands, results), (results, operands)]
    chosen = {width for pair in lists if pair[0] != pair[1] for width in _widths(layout, *pair)}
    chosen = chosen or {width for pair in lists for width in _halves(layout, *pair)}
    if chosen:
        return (*chosen,) if len(chosen) == 1 else widths
    if not _loses_index(*operations):
        return widths
    stated = {
        width
        for op in operations[1]
        if op.name == "llvm.mlir.constant"
        and isinstance(value := op.attributes["value"], IntegerAttr)
        for width in _widths(layout, [value.type], [op.result.type])
    }
    return (*stated,) if len(stated) == 1 else (_DEFAULT_INDEX_WIDTH,)


def _widths(layout: Layout, old: Sequence[Attribute], new: Sequence[Attribute]) -> Iterator[int]:
    """Of the integers that stand where the old types have `index`."""
    with suppress(Undecided):
        for pair in paired_parts(layout, old, new, by_rows=True) or ():
            before, after = map(element_of, pair)
            is_integer = isinstance(after, IntegerType) and after.width in _LOWERED_INDEX_WIDTHS
            if before is INDEX and is_integer and isinstance(after, IntegerType):
                yield after.width


def _halves(layout: Layout, old: Sequence[Attribute], new: Sequence[Attribute]) -> Iterator[int]:
    """A machine that needs i64 in two halves has no `index` of 64 bits."""
    with suppress(Undecided):
        for before, after in paired_parts(layout, old, new, by_rows=False) or ():
            if is_halved(before, after) and element_of(after) is IntegerType.get(32):
                yield 32


def _loses_index(old: Sequence[Operation], new: Sequence[Operation]) -> bool:
    """Whether the target has gone to the llvm dialect, and has left no `index` to show how."""

    def has_index(operations: Sequence[Operation]) -> bool:
        types = {value.type for op in operations for value in (*op.operands, *op.results)}
        return any(element_of(type_) is INDEX for type_ in types)

    def is_in_llvm(operation: Operation) -> bool:
        return operation.name.startswith("llvm.")

    is_lowered = sum(map(is_in_llvm, new)) > sum(map(is_in_llvm, old))
    return is_lowered and has_index(old) and not has_index(new)
