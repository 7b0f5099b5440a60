"""The integer literals of `smt`, which have any number of bits."""

from __future__ import annotations

from irdlvm.interp import FormatParser, FormatPrinter
from irdlvm.ir import Attribute, IntegerAttr, IntegerType


def _literal(number: int) -> IntegerAttr:
    """As MLIR holds one: unsigned, with four bits for each digit and room for a sign."""
    width = max(4 * len(str(abs(number))), abs(number).bit_length() + 1) if number else 64
    return IntegerAttr.get(number % (1 << width), IntegerType.get(width, "unsigned"))


def _signed(literal: IntegerAttr) -> int:
    assert isinstance(literal.type, IntegerType)
    half = 1 << literal.type.width - 1
    return (literal.value + half) % (2 * half) - half


def parse_integer(parser: FormatParser) -> IntegerAttr:
    return _literal(parser.integer())


def print_integer(printer: FormatPrinter, literal: IntegerAttr) -> None:
    printer.write(str(_signed(literal)))


def fit_bits(parser: FormatParser, literal: IntegerAttr, type_: Attribute) -> IntegerAttr:
    """A bit vector's value may be written as signed or as unsigned."""
    if type_.kind != "!smt.bv":
        parser.fail("explicit bit-vector type required")
    [bits] = type_.parameters
    assert isinstance(bits, IntegerAttr)
    number, width = _signed(literal), bits.value
    if (~number).bit_length() >= width if number < 0 else number.bit_length() > width:
        parser.fail(f"integer value out of range for given bit-vector type '{type_}'")
    return IntegerAttr.get(number, IntegerType.get(width))


SYNTAX = {
    "smt.Integer": (parse_integer, print_integer),
    "smt.Bits": (fit_bits, lambda printer, *arguments: None),
}
