"""Calling a plugin's parser and printer with the variables of a format."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from irdlvm.interp import FormatParser, FormatPrinter
from irdlvm.ir import ArrayAttr, Attribute, DictionaryAttr, IntegerAttr, StringAttr
from irdlvm.ir.attributes import decode


class SyntaxPlugin(NamedTuple):
    parse: Callable[..., object]
    print: Callable[..., object] | None = None


class _Argument(NamedTuple):
    """One argument of a directive, from the record that the compiler made of it."""

    name: str
    sort: str  # That of a variable, or else "text" or "attr-dict".
    arity: str = "single"
    slot: int = 0
    is_read_only: bool = False
    constant: Attribute | None = None  # The text.

    @classmethod
    def read(cls, record: Attribute) -> _Argument:
        if isinstance(record, StringAttr):
            return cls("", "text", is_read_only=True, constant=record)
        if isinstance(record, IntegerAttr):
            return cls("attr-dict", "attr-dict", "optional", record.value)
        name, sort, arity, slot, is_read_only = (field.data for field in record.parameters)
        number = int.from_bytes(slot, "little")
        return cls(decode(name), decode(sort), decode(arity), number, any(is_read_only))

    def shaped(self, items: Sequence[object]) -> object:
        """A list for a variadic variable, and otherwise its item or None."""
        return list(items) if self.arity == "variadic" else next(iter(items), None)

    def listed(self, value: Any) -> list[Any]:
        return [] if value is None else list(value) if self.arity == "variadic" else [value]


def run_plugin(
    plugin: SyntaxPlugin, is_whole: bool, records: Attribute, access: FormatParser | FormatPrinter
) -> None:
    """A plugin for a whole definition gets its variables by name, and a directive's in order."""
    arguments = [_Argument.read(record) for record in records.parameters]
    if isinstance(access, FormatParser):
        _parse(plugin, is_whole, arguments, access)
    elif plugin.print is None:
        access.fail()
    else:
        values = [_printed_value(argument, access) for argument in arguments]
        if is_whole:
            plugin.print(access, {x.name: v for x, v in zip(arguments, values, strict=True)})
        else:
            plugin.print(access, *values)


def _printed_value(argument: _Argument, printer: FormatPrinter) -> object:
    if isinstance(argument.constant, StringAttr):
        return argument.constant.value
    if argument.sort == "attr-dict":
        return printer.entries(argument.slot)
    is_single = argument.arity != "variadic"
    items = printer.items(argument.slot, argument.sort, argument.is_read_only, is_single)
    if argument.arity == "single" and not items:
        printer.fail()
    return argument.shaped(items)


def _parse(
    plugin: SyntaxPlugin, is_whole: bool, arguments: Sequence[_Argument], parser: FormatParser
) -> None:
    given = [
        decode(x.constant.data) if x.constant else x.shaped(parser.items(x.slot, x.sort))
        for x in arguments
        if x.is_read_only
    ]
    written = [argument for argument in arguments if not argument.is_read_only]
    result: Any = plugin.parse(parser, *given)
    if is_whole:
        values = _by_name(result, written)
    else:
        values = [result] if len(written) == 1 else list(result or ())
    if len(values) != len(written):
        raise TypeError(f"the parser must return {len(written)} values, not {len(values)}")
    regions: list[object] = []
    for argument, value in zip(written, values, strict=True):
        items = argument.listed(value)
        if argument.sort != "attr-dict":
            parser.fill(argument.slot, argument.sort, items)
        elif items:
            parser.add_entries(value)
        regions += items if argument.sort == "region" else ()
    if not len(set(regions)) == len(regions) == parser.region_count:
        raise TypeError("the parser must return each region that it read, once")


def _by_name(result: object, written: Sequence[_Argument]) -> list[Any]:
    names = [argument.name for argument in written]
    if not isinstance(result, Mapping) or not set(result) <= set(names):
        raise TypeError(f"the parser must return a mapping whose keys are among {names}")
    return [result.get(name) for name in names]


def inferred_types(
    infer: Callable[..., Any], inputs: Attribute, constant: Callable[[str], Attribute]
) -> Attribute | None:
    """The inputs are each group of operands, or a string if it is unknown, and the attributes."""
    *groups, attributes = inputs.parameters
    assert isinstance(attributes, DictionaryAttr)
    types = [
        x for group in groups for x in (group.elements if isinstance(group, ArrayAttr) else [group])
    ]
    if any(isinstance(x, StringAttr) for x in types):
        return None
    found = infer(tuple(x for x in types if x.is_type), dict(attributes.entries))
    if found is None:
        return None
    lists = (x if isinstance(x, list | tuple) else [x] for x in found)
    return ArrayAttr.get(
        ArrayAttr.get(constant(x) if isinstance(x, str) else x for x in each) for each in lists
    )
