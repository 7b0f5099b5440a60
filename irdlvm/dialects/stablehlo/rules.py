"""The one piece of StableHLO's syntax that holds two numbers in one keyword: `e5m2`."""

from __future__ import annotations

import re

from irdlvm.interp import FormatParser, FormatPrinter
from irdlvm.ir import IntegerAttr, IntegerType


def parse_bits(parser: FormatParser) -> tuple[IntegerAttr, ...]:
    keyword = parser.keyword()
    found = re.fullmatch(r"e([0-9]{1,9})m([0-9]{1,9})", keyword)
    if found is None:
        parser.fail(f"expected exponent mantissa in format e#m#, saw {keyword}")
    return tuple(IntegerAttr.get(int(x), IntegerType.get(32)) for x in found.groups())


def print_bits(printer: FormatPrinter, exponent: IntegerAttr, mantissa: IntegerAttr) -> None:
    if not all(0 <= bits.value < 10**9 for bits in (exponent, mantissa)):
        printer.fail()
    printer.write(f"e{exponent.value}m{mantissa.value}")


SYNTAX = {"stablehlo.Bits": (parse_bits, print_bits)}
