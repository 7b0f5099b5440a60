"""The complex dialect. Each part of a complex number is poison or not by itself."""

from __future__ import annotations

from irdlvm.semantics.operations import floating
from irdlvm.semantics.operations.fast_math import fast
from irdlvm.semantics.operations.functions import in_a_library_format
from irdlvm.semantics.operations.site import Site, whole
from irdlvm.semantics.values import Datum
from irdlvm.terms.kinds import Function, Kind
from irdlvm.terms.language import Term, from_bits, holds, resize, same_sort, to_bit, to_bits

_keep = fast(lambda _, a: a, keeps_bits=True)

whole("complex.create")(lambda _, real, imaginary: [real + imaginary])
whole("complex.re", "fastmath")(lambda site, z: [site.lift(_keep, z[0])])
whole("complex.im", "fastmath")(lambda site, z: [site.lift(_keep, z[1])])
whole("complex.conj", "fastmath")(
    lambda site, z: [site.lift(_keep, z[0]) + site.lift(floating.negate, z[1])]
)
_BY_PART = {
    "complex.add": floating.add,
    "complex.sub": floating.subtract,
    "complex.neg": floating.negate,
}


@whole(" ".join(_BY_PART), "fastmath")
def by_part(site: Site, *operands: Datum) -> list[Datum]:
    real, imaginary = zip(*operands, strict=True)
    return [site.lift(_BY_PART[site.name], *real) + site.lift(_BY_PART[site.name], *imaginary)]


@whole("complex.mul", "fastmath")
def multiply(site: Site, p: Datum, q: Datum) -> list[Datum]:
    ac, ad, bc, bd = (site.lift(floating.multiply, x, y)[0] for x in p for y in q)
    return [site.lift(floating.subtract, ac, bd) + site.lift(floating.add, ad, bc)]


@whole("complex.eq complex.neq")
def compare(site: Site, p: Datum, q: Datum) -> list[Datum]:
    def answer(site: Site, a: Term, b: Term, c: Term, d: Term) -> Term:
        same = holds(Kind.FEQ, a, c) & holds(Kind.FEQ, b, d)
        return to_bit(same if site.name == "complex.eq" else ~same)

    return [site.lift(answer, *p, *q)]


def _reinterpret(site: Site, *parts: Term) -> tuple[Term, ...]:
    """The real part is the low half, as in memory on a little-endian machine."""
    sorts = site.result_sorts[0]
    if [part.sort for part in parts] == list(sorts):
        return parts
    width = sum(sort.width for sort in sorts)
    low, *high = (resize(to_bits(part), width) for part in parts)
    bits = low | (high[0] << width // 2) if high else low
    pieces = (resize(bits >> i * sort.width, sort.width) for i, sort in enumerate(sorts))
    return tuple(map(from_bits, sorts, pieces))


whole("complex.bitcast")(lambda site, z: [site.lift(_reinterpret, *z)])


def _uninterpreted(site: Site, *parts: Term) -> tuple[Term, ...]:
    functions = (Function(site.name, part) for part in range(len(site.result_sorts[0])))
    results = tuple(site.world.apply(function, parts[0].sort, parts) for function in functions)
    if site.name == "complex.abs":
        a, b = parts
        formulas = [same_sort(Kind.FSQRT, a * a + b * b)]
    elif site.name == "complex.div":
        a, b, c, d = parts
        formulas = [(a * c + b * d) / (c * c + d * d), (b * c - a * d) / (c * c + d * d)]
    else:
        return results
    return tuple(same_sort(Kind.IDEAL, *pair) for pair in zip(results, formulas, strict=True))


_INEXACT = "abs angle atan2 cos div exp expm1 log log1p pow powi rsqrt sign sin sqrt tan tanh"


@whole(" ".join(f"complex.{name}" for name in _INEXACT.split()), "fastmath")
def inexact(site: Site, *operands: Datum) -> list[Datum]:
    meaning = fast(in_a_library_format(_uninterpreted), site.name, signed_operands=True)
    return [site.lift(meaning, *(part for operand in operands for part in operand))]
