"""How values pass between the signature of a source and that of its target."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from irdlvm.ir import INDEX, Attribute, IntegerAttr, IntegerType, Operation
from irdlvm.semantics.attributes import argument_attributes, interface_of, is_replaceable
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import has_body, signature_of, symbol_name
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.instances import CAST
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.type_conversion import TypeConversion, is_halved, paired_parts
from irdlvm.semantics.values import Datum, element_of

_LOWERED_INDEX_WIDTHS = (16, 32, 64)
_DEFAULT_INDEX_WIDTH = 64  # What MLIR's passes lower `index` to, unless they are told otherwise.


class Conversion:
    """Without conversions of types, values are passed on leaf by leaf."""

    def __init__(
        self, inputs: TypeConversion | None = None, results: TypeConversion | None = None
    ) -> None:
        self._inputs, self._results = inputs, results and results.reversed()

    def arguments(self, data: Sequence[Datum]) -> Sequence[Datum]:
        """The target's arguments for those of the source. They may be grouped in any way."""
        return [self._inputs(sum(data, ()))] if self._inputs else data

    def results(self, leaves: Datum) -> Datum:
        """The leaves of the source's results that those of the target stand for."""
        return self._results(leaves) if self._results else leaves


def conversion_between(layout: Layout, source: Operation, target: Operation) -> Conversion:
    """Raises `Undecided` if there is none."""
    for function in (source, target):
        if not has_body(function):
            raise Undecided.because(f"'@{symbol_name(function)}' has no body", function.origin)
    conversion = _between_signatures(layout, source, target)
    if layout.setting.has_surroundings:
        _compare_external_callees(layout, source, target)
    return conversion


def _between_signatures(layout: Layout, source: Operation, target: Operation) -> Conversion:
    old, new = signature_of(source), signature_of(target)
    found = []
    for before, after in ((old.inputs, new.inputs), (old.results, new.results)):
        is_same = layout.flatten(before) == layout.flatten(after)
        found.append(None if is_same else TypeConversion.between(layout, before, after))
        if not (is_same or found[-1]):
            spell = layout.semantics.context.spell
            reason = f"the signatures differ: '{spell(old)}' and '{spell(new)}'"
            raise Undecided.because(reason, target.origin)
    _compare_interfaces(source, target)
    return Conversion(*found)


def _compare_interfaces(source: Operation, target: Operation) -> None:
    old, new, name = interface_of(source), interface_of(target), f"'@{symbol_name(target)}'"
    for what in {**old, **new}:
        if old.get(what) is not new.get(what):
            raise Undecided.because(
                f"{what} of {name} is not the same on both sides", target.origin
            )
    count = len(signature_of(target).inputs)
    for number in range(count):
        is_paired = len(signature_of(source).inputs) == count
        if "llvm.noalias" in argument_attributes(target, number) and not (
            is_paired and "llvm.noalias" in argument_attributes(source, number)
        ):
            reason = f"only the target says that argument {number} of {name} overlaps no other"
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


def _compare_external_callees(layout: Layout, source: Operation, target: Operation) -> None:
    """Their calls are told apart by name only, so the declarations must agree."""
    old, new = (
        {
            symbol_name(callee): callee
            for callee in _functions_behind(layout.semantics, function)[1:]
            if not has_body(callee) or is_replaceable(callee)
        }
        for function in (source, target)
    )
    for name in (name for name in old if name in new):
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
