"""Floats of every format, with their bits, in the terms of SMT-LIB.

SMT-LIB has only the standard formats, and in each a single NaN. So a float becomes two terms: its
bits, and its number in a standard format, its carrier. The solver sees whichever is used. A narrow
format computes in a wider carrier and rounds the result with integer operations.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache

from irdlvm.ir.float_formats import Specials
from irdlvm.terms.floats import Format, standard_format
from irdlvm.terms.kinds import Kind, Rounding
from irdlvm.terms.language import (
    FALSE,
    Rewriter,
    Term,
    call,
    constant,
    convert,
    equal,
    from_bits,
    holds,
    in_order,
    is_infinite,
    is_nan,
    ite,
    make,
    negative,
    number,
    rebuild,
    resize,
    same,
    same_sort,
    to_bits,
    variable,
)
from irdlvm.terms.primitives import Sort


def as_bits(unknown: Term) -> Term:
    """The variable that the solver has in the place of this one."""
    return variable(Sort(unknown.sort.width), unknown.name) if unknown.sort.is_float else unknown


def standardise(formula: Term) -> Term:
    """The same formula with standard floats alone, in which nothing sees the bits of a NaN."""
    if not any(term.sort.is_float for term in in_order([formula])):
        return formula
    return _Standardiser()(formula)


def _standard(exponent_width: int, precision: int) -> Sort:
    # Z3 cannot add or divide where the exponent is the longer part.
    return Sort.of(standard_format(exponent_width, max(precision, exponent_width)))


def _is_native(form: Format) -> bool:
    """Whether Z3 has a format with just these numbers."""
    return form.has_infinity and form.exponent_width <= form.precision


@cache
def _carrier(form: Format) -> Sort:
    if _is_native(form):
        return _standard(form.exponent_width, form.precision)
    # With over twice the precision, rounding a second time does no harm (Figueroa, 1995).
    return _standard(form.exponent_width + 2, 2 * form.precision + 2)


class _Standardiser(Rewriter):
    """Gives the number of a float, and keeps its bits."""

    def __init__(self) -> None:
        super().__init__(build=self._standardise)
        self._bits: dict[Term, Term] = {}

    def _standardise(self, term: Term, operands: Sequence[Term]) -> Term:
        if term.sort.is_float:
            result, self._bits[term] = self._float(term, operands)
            return result
        if not (operands and term.operands[0].sort.is_float):
            return rebuild(term, operands)
        form, bits = term.operands[0].sort.format, [self._bits[a] for a in term.operands]
        match term.kind:
            case Kind.TO_BITS:
                return bits[0]
            case Kind.HAS_SIGN:
                return ~equal(bits[0] & form.sign, 0)
            case Kind.EQ if form.is_standard:  # The numbers mostly decide, and sooner.
                return same(*operands) & (~is_nan(operands[0]) | equal(*bits))
            case Kind.EQ:
                return equal(*bits)
            case Kind.IS_NORMAL if not _is_native(form):
                a = operands[0]
                least = number(a.sort, form.decode(form.pack(False, form.least_normal)))
                return ~(is_nan(a) | is_infinite(a) | holds(Kind.FLT, abs(a), least))
        return rebuild(term, operands)

    def _float(self, term: Term, operands: Sequence[Term]) -> tuple[Term, Term]:
        """The number and the bits."""
        form, own = term.sort.format, [self._bits.get(a, a) for a in term.operands]
        match term.kind:
            case Kind.CONSTANT:
                bits = to_bits(term)
            case Kind.VARIABLE:
                bits = as_bits(term)
            case Kind.FROM_BITS:
                bits = operands[0]
            case Kind.IDEAL:
                return operands[0], own[0]
            case Kind.ITE:
                return ite(*operands), ite(operands[0], own[1], own[2])
            case Kind.ENCODED:
                return operands[0], ite(same(*operands), own[1], _pack(form, operands[0]))
            case Kind.FNEG | Kind.FABS:
                bits = own[0] ^ form.sign if term.kind is Kind.FNEG else own[0] & ~form.sign
                if form.has_negative_zero:
                    return same_sort(term.kind, *operands), bits
                bits = ite(equal(own[0] & ~form.sign, 0), own[0], bits)
            case _:
                result = _compute(term, operands)
                bits = _pack(
                    form, result, term.mode if term.kind is Kind.FCONVERT else Rounding.RNE
                )
                if _is_native(form):
                    return result, bits
        return _unpack(form, bits), bits


def _compute(term: Term, operands: Sequence[Term]) -> Term:
    """The result, or for a narrow format one that rounds to it."""
    form = term.sort.format
    sort = _carrier(form)
    if term.function:
        sorts = (part.sort for part in (term, *term.operands))
        formats = tuple(own.format.definition for own in sorts if own.is_float)
        result = call(term.function._replace(formats=formats), sort, operands)
        return ite(is_nan(result), result.like(0), result) if term.function.is_real else result
    if not _is_native(form):
        wide = sort.format
        if term.kind is Kind.FCONVERT:
            given = operands[0].sort.format
            exponent_width = max(wide.exponent_width, given.exponent_width)
            return convert(
                operands[0], _standard(exponent_width, max(wide.precision, given.precision))
            )
        if term.kind in (Kind.FROM_SIGNED, Kind.FROM_UNSIGNED):
            width = operands[0].sort.width
            exponent_width = max(wide.exponent_width, width.bit_length() + 2)
            sort = _standard(exponent_width, max(wide.precision, width))
        if term.kind is Kind.FMA and not form.is_exponent_only:
            # The product may be a tie, which even the least addend must break.
            exponents = 1 << form.exponent_width
            sort = _standard(wide.exponent_width, exponents + 3 * form.precision + 2)
            a, b, c = (convert(operand, sort) for operand in operands)
            return a * b + c
    if term.kind is Kind.FCONVERT:
        return convert(operands[0], sort, term.mode)
    return make(term.kind, sort, *operands, mode=term.mode)


def _unpack(form: Format, bits: Term) -> Term:
    """The number that the bits encode, in the carrier."""
    sort = _carrier(form)
    if sort.format is form:
        return from_bits(sort, bits)
    wide, magnitude = sort.format, bits & ~form.sign
    if form.stores_leading_one:
        field, has_one = magnitude >> form.precision, ~equal(bits & form.least_normal, 0)
        scale = ite(equal(field, 0), field, field - 1) << (form.precision - 1)
        size = resize(scale + (bits & (2 * form.least_normal - 1)), sort.width)
        nan = ~has_one & ~equal(field, 0)
    else:
        rank = resize(magnitude, sort.width) + form.is_exponent_only
        bias = (_least_normal_field(form, wide) - 1) * wide.least_normal
        size = (rank << (wide.precision - form.precision)) + bias
        subnormal = () if form.is_exponent_only else range(form.least_normal)
        for special in (*subnormal, *([form.largest + 1] if form.has_infinity else [])):
            size = ite(equal(rank, special), size.like(wide.encode(form.decode(special))), size)
        nan = holds(Kind.ULT, rank.like(form.largest + form.has_infinity), rank)
        if form.specials is Specials.NAN_NEGATIVE_ZERO:
            nan = equal(bits, form.sign)
    signed = ite(equal(bits & form.sign, 0), size, size | wide.sign)
    return from_bits(sort, ite(nan, size.like(wide.nan), signed))


def _pack(form: Format, a: Term, mode: Rounding = Rounding.RNE) -> Term:
    """The usual bits of the format for a number, as `Format.encode` gives them."""
    sort, wide = Sort(form.width), a.sort.format
    bits = to_bits(a)
    if wide is not form:
        rank = bits & ~wide.sign
        if form.stores_leading_one:
            rank = resize(rank, form.width)
            field, fraction = rank >> (form.precision - 1), rank & (form.least_normal - 1)
            bits = field << form.precision | ite(
                equal(field, 0), fraction, fraction | form.least_normal
            )
            bits = ite(negative(a), bits | form.sign, bits)
        else:
            bits = _pack_narrow(form, a, _round(form, a, mode))
    return ite(is_nan(a), constant(sort, form.nan), bits)


def _pack_narrow(form: Format, a: Term, rank: Term) -> Term:
    overflows = is_infinite(a) | holds(Kind.ULT, rank.like(form.largest), rank)
    bits = resize(rank, form.width)
    if form.is_exponent_only:
        bits = ite(equal(bits, 0), bits, bits - 1)
    has_sign = negative(a) if form.has_negative_zero else negative(a) & ~equal(rank, 0)
    below, above = (bits.like(form.encode(end)) for end in (-math.inf, math.inf))
    return ite(overflows, ite(negative(a), below, above), ite(has_sign, bits | form.sign, bits))


def _least_normal_field(form: Format, wide: Format) -> int:
    """The exponent field that the format's least normal number has in a wider one."""
    return form.least_exponent + form.precision - 1 + wide.bias


def _round(form: Format, a: Term, mode: Rounding) -> Term:
    """The rank in the format of a finite number that has more precision and range."""
    wide, magnitude = a.sort.format, to_bits(a) & ~a.sort.format.sign
    field, fraction = magnitude >> (wide.precision - 1), magnitude & (wide.least_normal - 1)
    # What is subnormal in the wide format is far below the least step, so only being so counts.
    significand = ite(equal(field, 0), fraction, fraction | wide.least_normal)
    least = field.like(_least_normal_field(form, wide))
    is_subnormal, zero, one = holds(Kind.ULT, field, least), field.like(0), field.like(1)
    lost = ite(is_subnormal, least - field, zero)
    lost = ite(
        holds(Kind.ULT, lost, lost.like(form.precision + 1)), lost, lost.like(form.precision + 1)
    )
    shift = lost + (wide.precision - form.precision)
    whole, rest, half = significand >> shift, significand & ((one << shift) - 1), one << (shift - 1)
    away = {Rounding.RTN: negative(a), Rounding.RTP: ~negative(a)}.get(mode, FALSE)
    if mode is Rounding.RNE:
        goes_up = holds(Kind.ULT, half, rest + (whole & 1))
    else:
        goes_up = ~holds(Kind.ULT, rest, half) if mode is Rounding.RNA else away & ~equal(rest, 0)
    scale = ite(is_subnormal, zero, field - least) << (form.precision - 1)
    rank, largest = scale + whole + ite(goes_up, one, zero), field.like(form.largest)
    if mode in (Rounding.RNE, Rounding.RNA):
        return rank
    return ite(~away & holds(Kind.ULT, largest, rank), largest, rank)
