"""The options of `transform.apply_registered_pass`: a dictionary whose values may be operands."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.interp import FormatParser, FormatPrinter, Handle
from irdlvm.ir import ArrayAttr, Attribute, DictionaryAttr, IntegerAttr, StringAttr

_MARKER = "#transform.param_operand"  # It stands for the operand that has its index.


def parse_options(parser: FormatParser) -> tuple[Attribute, list[Handle]]:
    options: dict[str, Attribute] = {}
    operands: list[Handle] = []

    def scalar() -> Attribute:
        if parser.at("%"):
            operands.append(parser.operand())
            return Attribute(_MARKER, (IntegerAttr.get(len(operands) - 1),))
        found: Attribute = parser.attribute()
        if found.kind == _MARKER:
            parser.fail("the param_operand attribute is a marker reserved for generic form")
        return found

    def value() -> Attribute:
        if not parser.accept("["):
            return scalar()
        items: list[Attribute] = []
        while parser.accept(",") if items else not parser.at("]"):
            items.append(scalar())
        parser.expect("]")
        return ArrayAttr.get(items)

    parser.expect("{")
    while parser.accept(",") if options else not parser.at("}"):
        key = parser.attribute() if parser.at('"') else StringAttr.get(parser.keyword())
        if not isinstance(key, StringAttr) or not key.value:
            parser.fail("expected key to either be an identifier or a string")
        if key.value in options:
            parser.fail(f"duplicate keys found in options dictionary: '{key.value}'")
        parser.expect("=")
        options[key.value] = value()
    parser.expect("}")
    return DictionaryAttr.get(options), operands


def print_options(printer: FormatPrinter, options: Attribute, operands: Sequence[Handle]) -> None:
    if not isinstance(options, DictionaryAttr):
        printer.fail()
    written = 0

    def write_scalar(value: Attribute) -> None:
        nonlocal written
        if value.kind != _MARKER:
            printer.attribute(value)
        elif written < len(operands) and value.parameters == (IntegerAttr.get(written),):
            printer.operand(operands[written])
            written += 1
        else:
            printer.fail()  # The parser would number the operands in another order.

    printer.write("{")
    for position, (key, value) in enumerate(options.entries.items()):
        printer.write(f"{', ' if position else ''}{StringAttr.get(key)} = ")
        if not isinstance(value, ArrayAttr):
            write_scalar(value)
            continue
        printer.write("[")
        for place, item in enumerate(value.elements):
            printer.write(", " if place else "")
            write_scalar(item)
        printer.write("]")
    printer.write("}")
    if written < len(operands):
        printer.fail()


SYNTAX = {"transform.PassOptions": (parse_options, print_options)}
