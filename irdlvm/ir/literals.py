"""The text of strings, names, numbers and the elements of dense constants."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from irdlvm.ir.attributes import (
    Attribute,
    ComplexType,
    DenseElementsAttr,
    FloatType,
    IntegerType,
    bit_width,
    byte_width,
)
from irdlvm.ir.float_text import float_text

MAX_LISTED_ELEMENTS = 100  # A dense constant with more is written in hex, as mlir-opt does.
MAX_DECIMAL_BYTES = 8192  # Decimal takes quadratic time, so a longer integer is written in hex.

_ESCAPES = {code: f"\\{code:02X}" for code in range(256) if code == 34 or not 32 <= code < 127}
_ESCAPES[ord("\\")] = "\\\\"
_KEYWORD = re.compile(rb"[A-Za-z_][A-Za-z0-9_$.]*")
_BIT_DIGITS = b"01" * 128


def quoted(data: bytes) -> str:
    return f'"{data.decode("latin-1").translate(_ESCAPES)}"'


def keyword_or_quoted(data: bytes) -> str:
    return data.decode("ascii") if _KEYWORD.fullmatch(data) else quoted(data)


def integer_text(data: bytes, signed: bool = True, limit: int | None = None) -> str:
    """A little-endian integer. Past `limit` characters the text may be cut or wrong."""
    if len(data) <= 256:
        return str(int.from_bytes(data, "little", signed=signed))
    if len(data) <= MAX_DECIMAL_BYTES:
        from decimal import Decimal  # `str` refuses long integers.

        return str(Decimal(int.from_bytes(data, "little", signed=signed)))
    if limit is not None and len(data) > limit + MAX_DECIMAL_BYTES:
        top = int.from_bytes(data[-limit - MAX_DECIMAL_BYTES :], "little", signed=signed)
        if top.bit_length() > 4 * limit:
            return _hex_integer(top)
    return _hex_integer(int.from_bytes(data, "little", signed=signed))


def _hex_integer(value: int) -> str:
    return f"{'-' if value < 0 else ''}0x{abs(value):X}"


def number_texts(data: bytes, type_: Attribute, limit: int | None = None) -> Iterator[str]:
    """The numbers that a dense attribute stores."""
    size, width = byte_width(type_), bit_width(type_)
    signed = not (isinstance(type_, IntegerType) and type_.signedness == "unsigned")
    for start in range(0, len(data), size):
        number = data[start : start + size]
        if isinstance(type_, FloatType):
            yield float_text(int.from_bytes(number, "little"), type_.name)
        elif width == 1:
            yield "true" if number[0] & 1 else "false"
        else:
            if signed and width % 8 and number[-1] >> (width % 8 - 1) & 1:
                number = number[:-1] + bytes([(number[-1] | 0xFF << width % 8) & 0xFF])
            yield integer_text(number, signed, limit)


def dense_text(
    attribute: DenseElementsAttr, allow_hex: bool = True, limit: int | None = None
) -> Iterator[str]:
    """What stands between the brackets of `dense<...>`."""
    data, scalar = attribute.data, attribute.scalar_type
    is_complex = isinstance(attribute.type.element, ComplexType)
    count = len(data) // byte_width(scalar) // (2 if is_complex else 1)
    if allow_hex and count > MAX_LISTED_ELEMENTS:
        data = data if limit is None else data[: 8 * limit + 8]
        if not is_complex and bit_width(scalar) == 1:
            bits = int(data[::-1].translate(_BIT_DIGITS), 2)
            data = bits.to_bytes((len(data) + 7) // 8, "little")
        return iter(('"0x', data.hex().upper(), '"'))
    texts = numbers = number_texts(data, scalar, limit)
    if is_complex:
        texts = (f"({real},{imaginary})" for real, imaginary in zip(numbers, numbers, strict=True))
    return nested(texts, count, attribute.type.shape or ())


def nested(texts: Iterator[str], count: int, shape: Sequence[int]) -> Iterator[str]:
    """`count` elements in the brackets of their shape. A single one is a splat and has none."""
    if count <= 1:
        yield from texts
        return
    yield "[" * len(shape)
    for position, text in enumerate(texts):
        if position:
            closed = 0
            while position % abs(shape[-1 - closed]) == 0:
                position //= abs(shape[-1 - closed])
                closed += 1
            yield f"{']' * closed}, {'[' * closed}"
        yield text
    yield "]" * len(shape)
