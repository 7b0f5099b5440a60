"""Terms computed on whole arrays of values, which broadcast against each other."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from irdlvm.prove.samples import scalar_function
from irdlvm.semantics.values import FLOAT_SORTS
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term, in_order
from irdlvm.terms.primitives import BOOL, Sort

Array = NDArray[Any]
MAX_WIDTH = 64
_FLOATS = {
    FLOAT_SORTS["f16"]: np.float16,
    FLOAT_SORTS["f32"]: np.float32,
    FLOAT_SORTS["f64"]: np.float64,
}
_PLAIN: dict[Kind, Callable[..., Array]] = {
    Kind.NOT: np.logical_not,
    Kind.AND: np.logical_and,
    Kind.OR: np.logical_or,
    Kind.ITE: np.where,
    Kind.BITAND: np.bitwise_and,
    Kind.BITOR: np.bitwise_or,
    Kind.BITXOR: np.bitwise_xor,
    Kind.EQ: np.equal,
    Kind.ULT: np.less,
    Kind.TO_BITS: lambda a: a,
    Kind.FROM_BITS: lambda a: a,
    Kind.IDEAL: lambda actual, _: actual,
}
_ON_FLOATS: dict[Kind, Callable[..., Array]] = {
    Kind.FADD: np.add,
    Kind.FMUL: np.multiply,
    Kind.FDIV: np.divide,
    Kind.FSQRT: np.sqrt,
    Kind.FLT: np.less,
    Kind.FEQ: np.equal,
    Kind.IS_NAN: np.isnan,
    Kind.IS_INFINITE: np.isinf,
    Kind.IS_ZERO: lambda a: a == 0,
    Kind.IS_NEGATIVE: lambda a: np.signbit(a) & ~np.isnan(a),
}


def storage(sort: Sort) -> np.dtype[Any]:
    if sort == BOOL or sort.width > MAX_WIDTH:
        return np.dtype(object if sort.width else bool)
    return np.dtype(f"u{next(size for size in (1, 2, 4, 8) if 8 * size >= sort.width)}")


def is_nan(sort: Sort, values: Array) -> Array:
    form = sort.format
    if form.is_standard:
        return values & (form.sign - 1) > form.largest + 1
    return np.asarray(np.vectorize(form.is_nan, [bool])(values.astype(object)))


def canonical(sort: Sort, values: Array, where: Array | bool = True) -> Array:
    """With one NaN, so that equal floats have equal bits. `where` says in which places."""
    if not sort.is_float or not np.any(where):
        return values
    return np.where(where & is_nan(sort, values), np.array(sort.format.nan, values.dtype), values)


class Formula:
    """Computes `roots` from an array for each of `variables`."""

    def __init__(self, roots: Sequence[Term], variables: Sequence[Term]) -> None:
        terms = list(dict.fromkeys([*variables, *in_order(roots)]))
        places = {term: i for i, term in enumerate(terms)}
        self._start = [np.array([term.value or 0], storage(term.sort)) for term in terms]
        self._code = [
            (places[term], _function(term), [places[operand] for operand in term.operands])
            for term in terms
            if term.operands
        ]
        self._roots = [places[root] for root in roots]
        self.size = len(self._code)

    def __call__(self, *arrays: Array) -> list[Array]:
        slots = self._start.copy()
        for i, array in enumerate(arrays):
            slots[i] = array.astype(slots[i].dtype, copy=False)
        with np.errstate(all="ignore"):
            for place, function, operands in self._code:
                slots[place] = function(*[slots[operand] for operand in operands])
        return [slots[root] for root in self._roots]


def _function(term: Term) -> Callable[..., Array]:
    kind, operand = term.kind, term.operands[0].sort
    if max(part.sort.width for part in (term, *term.operands)) <= MAX_WIDTH:
        if kind in _PLAIN:
            return _PLAIN[kind]
        if operand in _FLOATS and kind in _ON_FLOATS:
            return partial(_on_floats, kind, operand, term.sort)
        table = _on_bits(operand) if operand.is_float else _on_integers(operand, term.sort)
        if kind in table:
            return table[kind]
    slow = np.frompyfunc(scalar_function(term), len(term.operands), 1)
    return lambda *arrays: slow(*(a.astype(object) for a in arrays)).astype(storage(term.sort))


def _on_floats(kind: Kind, sort: Sort, result: Sort, *arrays: Array) -> Array:
    computed = _ON_FLOATS[kind](*(array.view(_FLOATS[sort]) for array in arrays))
    return canonical(result, computed.view(storage(result)))


def _on_bits(sort: Sort) -> dict[Kind, Callable[..., Array]]:
    form = sort.format

    def same(a: Array, b: Array) -> Array:
        return np.asarray(canonical(sort, a) == canonical(sort, b))

    if not form.is_standard:
        return {}
    return {
        Kind.FNEG: lambda a: a ^ form.sign,
        Kind.FABS: lambda a: a & (form.sign - 1),
        Kind.HAS_SIGN: lambda a: a >= form.sign,
        Kind.SAME: same,
        Kind.ENCODED: lambda a, wanted: np.where(same(a, wanted), wanted, canonical(sort, a)),
    }


def _on_integers(sort: Sort, result: Sort) -> dict[Kind, Callable[..., Array]]:
    dtype, width = storage(sort), sort.width
    spare, signed_dtype = 8 * dtype.itemsize - width, np.dtype(f"i{dtype.itemsize}")
    mask = np.array([result.mask], storage(result))

    def wrap(a: Array) -> Array:
        return a & mask if spare else a

    def signed(a: Array) -> Array:
        return (a << spare).view(signed_dtype) >> spare if spare else a.view(signed_dtype)

    def size(a: Array) -> Array:
        return wrap(np.abs(signed(a)).view(dtype))

    def divide(a: Array, b: Array) -> Array:
        return np.where(b == 0, mask, a // np.maximum(b, 1))

    def divide_signed(a: Array, b: Array) -> Array:
        whole = divide(size(a), size(b))
        return wrap(np.where(signed(a ^ b) < 0, -whole, whole))

    def shift_signed(a: Array, b: Array) -> Array:
        return wrap((signed(a) >> np.minimum(b, width - 1).view(signed_dtype)).view(dtype))

    # NumPy defines a shift by the width or more: it gives zero.
    return {
        Kind.ADD: lambda a, b: wrap(a + b),
        Kind.SUB: lambda a, b: wrap(a - b),
        Kind.MUL: lambda a, b: wrap(a * b),
        Kind.UDIV: divide,
        Kind.SDIV: divide_signed,
        Kind.UREM: lambda a, b: wrap(a - divide(a, b) * b),
        Kind.SREM: lambda a, b: wrap(a - divide_signed(a, b) * b),
        Kind.SHL: lambda a, b: wrap(a << b),
        Kind.LSHR: np.right_shift,
        Kind.ASHR: shift_signed,
        Kind.SLT: lambda a, b: signed(a) < signed(b),
        Kind.ZEXT: lambda a: a.astype(mask.dtype),
        Kind.SEXT: lambda a: signed(a).astype(mask.dtype) & mask,
        Kind.TRUNC: lambda a: a.astype(mask.dtype) & mask,
    }
