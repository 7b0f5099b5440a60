"""The syntax of `#sparse_tensor.encoding`, whose map is a small language with its own variables."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from irdlvm.interp import FormatParser, FormatPrinter
from irdlvm.ir import (
    UNIT,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineMap,
    AffineSymbol,
    ArrayAttr,
    Attribute,
    IntegerAttr,
    StringAttr,
)

MAX_NESTING = 100
_FORMATS = ("dense", "batch", "compressed", "loose_compressed", "singleton", "structured")
_PROPERTIES = ("nonunique", "nonordered", "soa")
_WHOLE_DIMENSION = (IntegerAttr.get(0), IntegerAttr.get(-1), IntegerAttr.get(1))
_WIDTHS = {"posWidth": "position", "crdWidth": "coordinate"}
_DEFAULTS = {**dict.fromkeys(_WIDTHS, IntegerAttr.get(0)), "explicitVal": UNIT, "implicitVal": UNIT}
_OPERATORS: dict[str, Callable[[AffineExpr, AffineExpr], AffineExpr]] = {
    "*": AffineExpr.__mul__,
    "floordiv": AffineExpr.__floordiv__,
    "ceildiv": AffineExpr.ceildiv,
    "mod": AffineExpr.__mod__,
}

_Item = TypeVar("_Item")
_Scope = Mapping[str, AffineExpr]


class _Level(NamedTuple):
    coordinate: AffineExpr
    type: str  # As it is printed.


class _MapParser:
    """`[s] {l} (i = l : slice) -> (l = i floordiv s : dense)`, of which most parts are optional."""

    def __init__(self, parser: FormatParser) -> None:
        self.parser = parser
        self.names: set[str] = set()
        self.symbols = self.declarations("[", "]", AffineSymbol.get)
        self.levels = self.declarations("{", "}", AffineDim.get)
        self.dimensions: dict[str, AffineExpr] = {}
        self.level_count = self.depth = 0

    def listed(self, opener: str, item: Callable[[], _Item], closer: str) -> list[_Item]:
        self.parser.expect(opener)
        items: list[_Item] = []
        while self.parser.accept(",") if items else not self.parser.at(closer):
            items.append(item())
        self.parser.expect(closer)
        return items

    def new_name(self) -> str:
        name = self.parser.keyword()
        if name in self.names:
            self.parser.fail(f"redefinition of identifier '{name}'")
        self.names.add(name)
        return name

    def declarations(self, opener: str, closer: str, make: Callable[[int], AffineExpr]) -> _Scope:
        names = self.listed(opener, self.new_name, closer) if self.parser.at(opener) else []
        return {name: make(position) for position, name in enumerate(names)}

    def read(self) -> dict[str, Attribute]:
        slices = self.listed("(", self.dimension, ")")
        self.parser.expect("->")
        levels = self.listed("(", self.level, ")")
        if self.levels and len(self.levels) != len(levels):
            self.parser.fail(
                "Level-rank mismatch between forward-declarations and specifiers. Declared "
                f"{len(self.levels)} level-variables; but got {len(levels)} level-specifiers."
            )
        if any(slices):
            whole = Attribute("#sparse_tensor.slice", _WHOLE_DIMENSION)
            slices = [each or whole for each in slices]
        coordinates = (level.coordinate for level in levels)
        return {
            "lvlTypes": ArrayAttr.get(StringAttr.get(level.type) for level in levels),
            "dimToLvl": AffineMap.get(len(slices), len(self.symbols), coordinates),
            "dimSlices": ArrayAttr.get(filter(None, slices)),
        }

    def dimension(self) -> Attribute | None:
        self.dimensions[self.new_name()] = AffineDim.get(len(self.dimensions))
        if self.parser.accept("="):
            self.sum({**self.symbols, **self.levels})  # The inverse, which MLIR never prints.
        found = self.parser.attribute() if self.parser.accept(":") else None
        if found and found.kind != "#sparse_tensor.slice":
            self.parser.fail("expected SparseTensorDimSliceAttr")
        return found

    def level(self) -> _Level:
        if self.levels:
            name = self.parser.keyword()
            if name not in self.levels:
                self.parser.fail(f"use of undeclared identifier '{name}'")
            if self.levels[name] != AffineDim.get(self.level_count):
                self.parser.fail(f"Level-variable ordering mismatch for '{name}'")
            self.parser.expect("=")
        self.level_count += 1
        coordinate = self.sum({**self.symbols, **self.dimensions})
        self.parser.expect(":")
        return _Level(coordinate, self.level_type())

    def level_type(self) -> str:
        text = format_ = self.parser.keyword()
        if format_ not in _FORMATS:
            self.parser.fail(f"unknown level format: {format_}")
        if format_ == "structured":
            sizes = self.listed("[", self.parser.integer, "]")
            if len(sizes) != 2:
                self.parser.fail("expected exactly 2 structured sizes")
            if min(sizes) < 0:
                self.parser.fail("expected structured size to be >= 0")
            if sizes[0] > sizes[1]:
                self.parser.fail("expected n <= m in n_out_of_m")
            text += str(sizes)
        given = self.listed("(", self.parser.keyword, ")") if self.parser.at("(") else []
        for each in given:
            if each not in _PROPERTIES:
                self.parser.fail(f"unknown level property: {each}")
        if given and format_ in ("dense", "batch", "structured"):
            self.parser.fail("invalid level type: level format doesn't support the properties")
        return f"{text}({', '.join(x for x in _PROPERTIES if x in given)})" if given else text

    def sum(self, scope: _Scope) -> AffineExpr:
        total = self.product(scope)
        while sign := next((x for x in "+-" if self.parser.accept(x)), None):
            total = total + self.product(scope) if sign == "+" else total - self.product(scope)
        return total

    def product(self, scope: _Scope) -> AffineExpr:
        total = self.factor(scope)
        while operator := next((x for x in _OPERATORS if self.parser.accept(x)), None):
            total = _OPERATORS[operator](total, self.factor(scope))
        return total

    def factor(self, scope: _Scope) -> AffineExpr:
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.parser.fail(f"the expression nests deeper than the limit of {MAX_NESTING} levels")
        if self.parser.accept("-"):
            found = -self.factor(scope)
        elif self.parser.accept("("):
            found = self.sum(scope)
            self.parser.expect(")")
        elif any(self.parser.at(digit) for digit in "0123456789"):
            found = AffineConstant.get(self.parser.integer())
        elif (name := self.parser.keyword()) in scope:
            found = scope[name]
        else:
            self.parser.fail(f"use of undeclared identifier '{name}'")
        self.depth -= 1
        return found


def _read_map(parser: FormatParser) -> dict[str, Attribute]:
    try:
        return _MapParser(parser).read()
    except ValueError as failure:  # An expression is not affine, or is past a limit.
        parser.fail(str(failure))


def parse_encoding(parser: FormatParser) -> dict[str, Attribute]:
    found = dict(_DEFAULTS)
    parser.expect("<")
    parser.expect("{")
    while not parser.at("}"):
        key = parser.keyword()
        if key != "map" and key not in _DEFAULTS:
            parser.fail(f"unexpected key: {key}")
        parser.expect("=")
        found |= _read_map(parser) if key == "map" else {key: _read_entry(parser, key)}
        if not parser.accept(","):
            break
    if "lvlTypes" not in found:
        parser.fail("expected a non-empty array for lvlTypes")
    parser.expect("}")
    parser.expect(">")
    return found


def _read_entry(parser: FormatParser, key: str) -> Attribute:
    value: Attribute = parser.attribute()
    if key not in _WIDTHS:
        if value.kind not in ("#builtin.integer", "#builtin.float", "#complex.number"):
            parser.fail(f"expected a numeric value for {key}")
        return value
    if not isinstance(value, IntegerAttr) or value.value not in (0, 8, 16, 32, 64):
        problem = "unexpected" if isinstance(value, IntegerAttr) else "expected an integral"
        parser.fail(f"{problem} {_WIDTHS[key]} bitwidth: {value}")
    return IntegerAttr.get(value.value)


def print_encoding(printer: FormatPrinter, found: Mapping[str, Any]) -> None:
    map_, slices = found["dimToLvl"], found["dimSlices"].elements
    symbols = ", ".join(f"s{position}" for position in range(map_.symbol_count))
    printer.write(f"<{{ map = {f'[{symbols}]' if symbols else ''}(")
    for position in range(map_.dimension_count):
        printer.write(f"{', ' if position else ''}d{position}{' : ' if slices else ''}")
        if slices:
            printer.attribute(slices[position])
    levels = zip(map_.results, found["lvlTypes"].elements, strict=True)
    printer.write(f") -> ({', '.join(f'{e} : {type_.value}' for e, type_ in levels)})")
    for key, default in _DEFAULTS.items():
        if found[key] != default:
            printer.write(f", {key} = {found[key].value if key in _WIDTHS else ''}")
            if key not in _WIDTHS:
                printer.attribute(found[key])
    printer.write(" }>")
