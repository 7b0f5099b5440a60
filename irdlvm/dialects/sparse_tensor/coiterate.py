"""The syntax of `sparse_tensor.coiterate`, whose regions share some of their arguments.

Each block has the carried values, then the coordinates, then the iterators of its own case.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from irdlvm.interp import FormatParser, FormatPrinter, Handle
from irdlvm.ir import INDEX, ArrayAttr, Attribute, IntegerAttr

MAX_LEVELS = 63  # A set of them is the bits of an i64.
_SPACE = "!sparse_tensor.iter_space"

_Item = TypeVar("_Item")


def _iterator_of(space: Attribute) -> Attribute:
    return Attribute("!sparse_tensor.iterator", space.parameters)


def _separated(parser: FormatParser, item: Callable[[], _Item]) -> list[_Item]:
    items = [item()]
    while parser.accept(","):
        items.append(item())
    return items


def _enclosed(parser: FormatParser, item: Callable[[], _Item]) -> list[_Item]:
    parser.expect("(")
    items = [] if parser.at(")") else _separated(parser, item)
    parser.expect(")")
    return items


def _used(parser: FormatParser, names: Sequence[Handle | None]) -> dict[int, Handle]:
    if len(names) > MAX_LEVELS:
        parser.fail("parsed more value than expected.")
    return {position: name for position, name in enumerate(names) if name}


def _as_bits(positions: Iterable[int]) -> Attribute:
    return IntegerAttr.get(sum(1 << position for position in positions))


def parse_coiterate(parser: FormatParser) -> dict[str, object]:
    def name_or_blank() -> Handle | None:
        return None if parser.accept("_") else parser.argument()

    def assignment() -> Handle:
        carried.append(parser.argument())
        parser.expect("=")
        return parser.operand()

    carried: list[Handle] = []
    spaces = _enclosed(parser, parser.operand)
    coordinates = _used(parser, _enclosed(parser, name_or_blank) if parser.accept("at") else [])
    inits = _enclosed(parser, assignment) if parser.accept("iter_args") else []
    parser.expect(":")
    space_types = _enclosed(parser, parser.type)
    if len(space_types) != len(spaces) or any(each.kind != _SPACE for each in space_types):
        parser.fail("mismatch in number of iteration space operands and iteration space types")
    results = []
    if inits:
        parser.expect("->")
        results = _enclosed(parser, parser.type) if parser.at("(") else [parser.type()]
    if len(results) != len(inits):
        parser.fail("mismatch in number of iteration arguments and return values")
    cases, regions = [], []
    while parser.accept("case"):
        iterators = _used(parser, _separated(parser, name_or_blank))
        if max(iterators, default=-1) >= len(spaces):
            parser.fail("parsed more value than expected.")
        types = [INDEX] * len(coordinates) + [_iterator_of(space_types[i]) for i in iterators]
        cases.append(_as_bits(iterators))
        names = [*carried, *coordinates.values(), *iterators.values()]
        regions.append(parser.region(results + types, names))
    return {
        "iterSpaces": spaces,
        "type(iterSpaces)": space_types,
        "initArgs": inits,
        "type(initArgs)": results,
        "type(results)": results,
        "crdUsedLvls": _as_bits(coordinates),
        "cases": ArrayAttr.get(cases),
        "caseRegions": regions,
        "attr-dict": parser.dictionary(),
    }


def _write_each(
    printer: FormatPrinter, items: Iterable[_Item], write: Callable[[_Item], None]
) -> None:
    for position, item in enumerate(items):
        printer.write(", " if position else "")
        write(item)


def _write_used(printer: FormatPrinter, bits: int, count: int, names: Iterable[Handle]) -> None:
    rest = iter(names)
    _write_each(
        printer,
        range(max(count, bits.bit_length())),
        lambda position: (
            printer.operand(next(rest)) if bits >> position & 1 else printer.write("_")
        ),
    )


def _is_printable(printer: FormatPrinter, found: Mapping[str, Any]) -> bool:
    """Whether the parser would give each region the arguments that it has."""
    spaces, regions, cases = found["type(iterSpaces)"], found["caseRegions"], found["cases"]
    if found["type(initArgs)"] != found["type(results)"] or found["crdUsedLvls"].value < 0:
        return False
    if not (spaces and regions and len(regions) == len(cases.elements)):
        return False
    shared = found["type(results)"] + [INDEX] * found["crdUsedLvls"].value.bit_count()
    return all(
        0 <= case.value < 1 << len(spaces)
        and printer.argument_types(region)
        == shared + [_iterator_of(x) for i, x in enumerate(spaces) if case.value >> i & 1]
        for case, region in zip(cases.elements, regions, strict=True)
    )


def print_coiterate(printer: FormatPrinter, found: Mapping[str, Any]) -> None:
    if not _is_printable(printer, found):
        printer.fail()
    inits, levels, regions = found["initArgs"], found["crdUsedLvls"].value, found["caseRegions"]
    names = printer.arguments(regions[0])

    def write_assignment(position: int) -> None:
        printer.operand(names[position])
        printer.write(" = ")
        printer.operand(inits[position])

    printer.write("(")
    _write_each(printer, found["iterSpaces"], printer.operand)
    if levels:
        printer.write(") at(")
        _write_used(printer, levels, 0, names[len(inits) :])
    if inits:
        printer.write(") iter_args(")
        _write_each(printer, range(len(inits)), write_assignment)
    printer.write(") : (")
    _write_each(printer, found["type(iterSpaces)"], printer.attribute)
    printer.write(")")
    if inits:
        printer.write(" -> (" if len(inits) > 1 else " -> ")
        _write_each(printer, found["type(results)"], printer.attribute)
        printer.write(")" if len(inits) > 1 else "")
    for case, region in zip(found["cases"].elements, regions, strict=True):
        printer.write("\ncase ")
        iterators = printer.arguments(region)[len(inits) + levels.bit_count() :]
        _write_used(printer, case.value, len(found["iterSpaces"]), iterators)
        printer.write(" ")
        printer.region(region)
    if found["attr-dict"].entries:
        printer.write(" ")
        printer.attribute(found["attr-dict"])
