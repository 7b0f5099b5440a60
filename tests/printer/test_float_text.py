import random
import struct

import pytest
from support.mlir import mlir_spellings, needs_mlir

from irdlvm.ir.builtin_attributes import FloatAttr
from irdlvm.ir.builtin_types import FLOAT_WIDTHS, FloatType


def float_text(bits, name):
    return str(FloatAttr.from_bits(bits, FloatType.get(name))).partition(" ")[0]


def sample_bits(name, count):
    width, generator = FLOAT_WIDTHS[name], random.Random(0)
    if width <= 8:
        return range(2**width)
    edges = [(top << width - 10) + low for top in range(0, 1024, 31) for low in (0, 1)]
    samples = edges + [generator.getrandbits(width) for _ in range(count)]
    if code := {"f16": "<e", "f32": "<f", "f64": "<d"}.get(name):
        for _ in range(count):
            number = round(generator.uniform(-6, 6), generator.randrange(9))
            number *= 10 ** generator.randint(-8, 4 if name == "f16" else 20)
            samples.append(int.from_bytes(struct.pack(code, number), "little"))
    return samples


@needs_mlir
def test_floats_have_the_digits_of_mlir(count=300):
    names = [name for name, width in FLOAT_WIDTHS.items() if width <= 64]
    names.remove("f8E5M3FNU")  # MLIR 22 does not have it.
    cases = [(bits, name) for name in names for bits in sample_bits(name, count)]
    expected = mlir_spellings(f"0x{bits:X} : {name}" for bits, name in cases)
    for (bits, name), theirs in zip(cases, expected, strict=True):
        assert f"{float_text(bits, name)} : {name}" == theirs, hex(bits)


@pytest.mark.parametrize(
    ("bits", "name", "text"),
    [
        (0x3FFF8000000000000000, "f80", "1.000000e+00"),
        (0x3FFBCCCCCCCCCCCCD000, "f80", "0.100000000000000005551"),
        (0x3FFB999999999999A << 60, "f128", "0.100000000000000005551115123125782702"),
        # mlir-opt prints these in decimal, and reads them back rounded to a double.
        (0x3FFBCCCCCCCCCCCCCCCD, "f80", "0x3FFBCCCCCCCCCCCCCCCD"),
        (0x7FFE << 112, "f128", "0x7FFE" + "0" * 28),
        (1, "f128", "0x1"),
    ],
)
def test_wide_floats_are_decimal_only_if_they_survive_a_double(bits, name, text):
    assert float_text(bits, name) == text
