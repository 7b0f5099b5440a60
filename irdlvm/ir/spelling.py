"""MLIR's text for types and attributes.

The text of an attribute is a stream of pieces: strings, attributes and further streams. One loop
unfolds them with its own stack, so nesting costs no recursion and a limit stops the work early.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeAlias, cast

from irdlvm.ir.attributes import (
    DYNAMIC,
    DYNAMIC_STRIDE,
    FLOAT_WIDTHS,
    I1,
    I64,
    NONE,
    UNIT,
    UNKNOWN_LOCATION,
    Attribute,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    FunctionType,
    IntegerAttr,
    IntegerType,
    ShapedType,
    builtin_session,
    decode,
)
from irdlvm.ir.float_text import float_text
from irdlvm.ir.literals import (
    dense_text,
    integer_text,
    keyword_or_quoted,
    nested,
    number_texts,
    quoted,
)

Piece: TypeAlias = "str | Attribute | Iterable[Piece]"
Pieces: TypeAlias = Iterator[Piece]

LOCATION_KINDS = frozenset(
    f"#builtin.{name}"
    for name in ("unknown_loc", "name_loc", "file_line_range", "call_site_loc", "fused_loc")
)
ELLIPSIS = "..."

_F64 = FloatType.get("f64")
_PRETTY_BODY = re.compile(r"[A-Za-z][A-Za-z0-9._]*(<.*>)?", re.DOTALL)


def spell(attribute: Attribute, limit: int | None = None) -> str:
    """The attribute's text. One longer than `limit` characters is cut to that, ending in "..."."""
    return Speller(limit).text(attribute)


def separated(pieces: Iterable[Piece], separator: str = ", ") -> Pieces:
    for position, piece in enumerate(pieces):
        if position:
            yield separator
        yield piece


def result_types(types: tuple[Attribute, ...]) -> Piece:
    """What follows an arrow: a lone type needs no parentheses, unless it has an arrow itself."""
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return types[0]
    return "(", separated(types), ")"


def function_type(inputs: Iterable[Attribute], results: tuple[Attribute, ...]) -> Piece:
    return "(", separated(inputs), ") -> ", result_types(results)


def qualified(kind: str, body: Piece, is_bracketed: bool = True) -> Piece:
    """A dialect's type or attribute, given what follows its name."""
    dialect, _, name = kind.partition(".")
    if is_bracketed and _PRETTY_BODY.fullmatch(name):
        return kind, body
    return f"{dialect}<{name}", body, ">"


class Speller:
    """Turns pieces into text. A subclass may give aliases and the syntax of dialects."""

    def __init__(self, limit: int | None = None) -> None:
        self.limit = limit

    def alias(self, attribute: Attribute) -> str | None:
        """The text that stands for the attribute, if it is not to be written out."""
        return None

    def dialect_attribute(self, attribute: Attribute) -> Piece:
        """A type or attribute that is not builtin."""
        parameters = attribute.parameters
        return qualified(attribute.kind, ("<", separated(parameters), ">") if parameters else "")

    def distinct_number(self, attribute: Attribute) -> int:
        return int.from_bytes(attribute.data, "little")

    def text(self, root: Piece) -> str:
        limit, length = self.limit, 0
        parts: list[str] = []
        stack = [iter((root,))]
        while stack:
            for piece in stack[-1]:
                if isinstance(piece, Attribute):
                    piece = self.alias(piece) or self.written_out(piece)
                if not isinstance(piece, str):
                    stack.append(iter((piece,) if isinstance(piece, Attribute) else piece))
                    break
                parts.append(piece)
                length += len(piece)
                if limit is not None and length > limit:
                    return "".join(parts)[: max(0, limit - len(ELLIPSIS))] + ELLIPSIS
            else:
                stack.pop()
        return "".join(parts)

    def written_out(self, attribute: Attribute) -> Piece:
        """The attribute itself, whether or not it has an alias."""
        write = _WRITERS.get(attribute.kind)
        return write(self, attribute) if write else self.dialect_attribute(attribute)

    def literal(self, attribute: Attribute) -> str:
        """A number or string without its type."""
        if isinstance(attribute, FloatAttr):
            return float_text(attribute.bits, cast("FloatType", attribute.type).name)
        if not isinstance(attribute, IntegerAttr):
            return quoted(self._clipped(attribute.data))
        if attribute.type is I1:
            return "true" if attribute.value else "false"
        return integer_text(attribute.data, limit=self.limit)

    def name(self, string: Attribute) -> str:
        """A string where a bare keyword will do."""
        return keyword_or_quoted(self._clipped(string.data))

    def numbers(self, dense_array: Attribute) -> Piece:
        return separated(number_texts(dense_array.data, dense_array.parameters[0], self.limit))

    def inner_location(self, location: Attribute) -> Pieces:
        """A location inside `loc(...)`."""
        yield self.alias(location) or self._location_body(location)

    def _clipped(self, data: bytes) -> bytes:
        """As much as can show, given that each byte takes a character or more."""
        return data if self.limit is None else data[: self.limit + 1]

    def _terse(self, attribute: Attribute) -> Piece:
        """The attribute where a number's type is left out if it is the default."""
        if isinstance(attribute, IntegerAttr | FloatAttr) and attribute.type in (I64, _F64):
            text = self.literal(attribute)
            if attribute.type is I64 or "." in text:
                return self.alias(attribute) or text
        return attribute

    def _integer_type(self, type_: IntegerType) -> Piece:
        return f"{('i', 'si', 'ui')[type_.data[4]]}{type_.width}"

    def _shaped_type(self, type_: ShapedType) -> Pieces:
        name = type_.kind.removeprefix("!builtin.")
        yield name.replace("unranked_", "") + ("<*x" if "unranked" in name else "<")
        for (size,) in struct.iter_unpack("<q", type_.data):
            if name == "vector" and size < 0:
                yield f"[{-size}]x"
            else:
                yield "?x" if size == DYNAMIC else f"{size}x"
        yield type_.element
        for extra in type_.parameters[1:]:
            if name == "tensor":
                yield ", ", extra
            elif extra is not UNIT:
                yield ", ", self._terse(extra)
        yield ">"

    def _opaque(self, attribute: Attribute) -> Piece:
        dialect, _, body = decode(self._clipped(attribute.data)).partition(".")
        is_cut = self.limit is not None and len(attribute.data) > self.limit + 1
        is_pretty = _PRETTY_BODY.fullmatch(body + ">" if is_cut and "<" in body else body)
        text = f"{dialect}.{body}" if is_pretty else f"{dialect}<{body}>"
        return attribute.kind[0] + text, _colon_type(attribute)

    def _typed_literal(self, attribute: Attribute) -> Piece:
        is_boolean = isinstance(attribute, IntegerAttr) and attribute.type is I1
        return self.literal(attribute), "" if is_boolean else _colon_type(attribute)

    def _dictionary(self, attribute: Attribute) -> Piece:
        parts = iter(attribute.parameters)
        entries = zip(parts, parts, strict=True)
        written = ((self.name(k), "" if v is UNIT else (" = ", v)) for k, v in entries)
        return "{", separated(written), "}"

    def _dense_array(self, attribute: Attribute) -> Piece:
        numbers = (": ", self.numbers(attribute)) if attribute.data else ""
        return "array<", attribute.parameters[0], numbers, ">"

    def _elements(self, attribute: Attribute, allow_hex: bool = True) -> Piece:
        if isinstance(attribute, DenseElementsAttr):
            return dense_text(attribute, allow_hex, self.limit)
        parameters = attribute.parameters
        shape = cast("ShapedType", parameters[0]).shape or ()
        return nested(map(self.literal, islice(parameters, 1, None)), len(parameters) - 1, shape)

    def _dense(self, attribute: Attribute) -> Piece:
        return "dense<", self._elements(attribute), "> : ", attribute.parameters[0]

    def _sparse(self, attribute: Attribute) -> Piece:
        type_, indices, values = attribute.parameters
        body = self._elements(indices, allow_hex=False), ", ", self._elements(values)
        return "sparse<", body if indices.data else "", "> : ", type_

    def _strided(self, attribute: Attribute) -> Piece:
        numbers = struct.iter_unpack("<q", attribute.data)
        texts = ("?" if number == DYNAMIC_STRIDE else str(number) for (number,) in numbers)
        offset = next(texts)
        return "strided<[", separated(texts), "]>" if offset == "0" else f"], offset: {offset}>"

    def _distinct(self, attribute: Attribute) -> Piece:
        (inner,) = attribute.parameters
        return f"distinct[{self.distinct_number(attribute)}]<", "" if inner is UNIT else inner, ">"

    def _location_body(self, location: Attribute) -> Piece:
        parts, inner = location.parameters, self.inner_location
        match location.kind.removeprefix("#builtin."):
            case "file_line_range":
                line, column, end_line, end_column = struct.unpack("<4I", location.data)
                text = f"{self.literal(parts[0])}:{line}:{column}"
                if end_line != line:
                    return f"{text} to {end_line}:{end_column}"
                return text if end_column == column else f"{text} to :{end_column}"
            case "name_loc":
                child = "" if parts[1] is UNKNOWN_LOCATION else ("(", inner(parts[1]), ")")
                return self.literal(parts[0]), child
            case "call_site_loc":
                return "callsite(", inner(parts[0]), " at ", inner(parts[1]), ")"
            case "fused_loc":
                metadata = ("<", parts[1], ">") if len(parts) > 1 else ""
                return "fused", metadata, "[", separated(map(inner, parts[0].parameters)), "]"
        return "unknown"


def _colon_type(attribute: Attribute) -> Piece:
    return [(" : ", type_) for type_ in attribute.parameters if type_ is not NONE]


_Writer: TypeAlias = Callable[[Speller, Any], Piece]


def _each(sigil: str, names: Iterable[str], write: _Writer) -> dict[str, _Writer]:
    return {f"{sigil}builtin.{name}": write for name in names}


def _own_name(_: Speller, attribute: Attribute) -> Piece:
    return attribute.kind.partition(".")[2]


def _bracketed(speller: Speller, attribute: Attribute) -> Piece:
    return _own_name(speller, attribute), "<", separated(attribute.parameters), ">"


_WRITERS: dict[str, _Writer] = {
    **_each("!", (*FLOAT_WIDTHS, "index", "none"), _own_name),
    **_each("!", ("complex", "tuple"), _bracketed),
    **dict.fromkeys(ShapedType.KINDS, Speller._shaped_type),
    "!builtin.integer": Speller._integer_type,
    "!builtin.function": lambda _, a: function_type(a.inputs, a.results),
    "!builtin.opaque": Speller._opaque,
    **_each("#", ("integer", "float", "string"), Speller._typed_literal),
    **_each("#", ("dense_int_or_fp_elements", "dense_string_elements"), Speller._dense),
    **dict.fromkeys(LOCATION_KINDS, lambda s, a: ("loc(", s._location_body(a), ")")),
    "#builtin.opaque": Speller._opaque,
    "#builtin.unit": _own_name,
    "#builtin.array": lambda s, a: ("[", separated(map(s._terse, a.parameters)), "]"),
    "#builtin.dictionary": Speller._dictionary,
    "#builtin.symbol_ref": lambda s, a: ("@", separated(map(s.name, a.parameters), "::@")),
    "#builtin.dense_array": Speller._dense_array,
    "#builtin.dense_resource_elements": (
        lambda s, a: ("dense_resource<", s.name(a), "> : ", a.parameters[0])
    ),
    "#builtin.sparse_elements": Speller._sparse,
    "#builtin.affine_map": lambda s, a: f"affine_map<{builtin_session().affine_text(a)}>",
    "#builtin.integer_set": lambda s, a: f"affine_set<{builtin_session().affine_text(a)}>",
    **_each(
        "#",
        (
            f"affine_{x}"
            for x in ("dim", "symbol", "constant", "add", "mul", "mod", "floordiv", "ceildiv")
        ),
        lambda s, a: builtin_session().affine_text(a),
    ),
    "#builtin.strided_layout": Speller._strided,
    "#builtin.distinct": Speller._distinct,
    "#irdlvm.operation": lambda s, a: decode(s._clipped(a.data)),
}
