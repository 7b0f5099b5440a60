"""What holds for every math library that is accurate enough.

A call of a function has a few possible values, those near the true one. They are carried through
the formula as sets, each call by itself, so that one call's error reaches the operands of the next.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product

from irdlvm.prove.samples import scalar_function
from irdlvm.terms import library
from irdlvm.terms.kinds import Function, Kind
from irdlvm.terms.language import Rewriter, Term, number, rebuild, same, same_sort
from irdlvm.terms.primitives import BOOL, Sort

# Errors in units in the last place. OpenCL allows these, and C libraries are within them.
USUAL_ERROR = 4
ERRORS = {
    "math.atan": 5, "math.atanh": 5, "math.tan": 5, "math.tanh": 5, "math.atan2": 6,
    "math.erf": 16, "math.erfc": 16, "math.powf": 16, "math.fpowi": 16,
}  # fmt: skip
COMPLEX_ERROR = 64
MAX_POWER = 64  # Beyond it, a power by repeated products may be anything.
MAX_COMBINATIONS = 20_000  # Of the values of one term's operands.
MAX_CALLS = 400  # For the values of one call.

Values = frozenset[int] | None  # None stands for every value.


def correctly_rounded(call: Term) -> Term | None:
    """The best value for a call of a real function, where it is in its domain, if that is known."""
    if not (call.function and call.function.is_real):
        return None
    known = [operand.value for operand in call.operands if operand.value is not None]
    if len(known) == len(call.operands):
        return call.like(library.value_of(call, *known))
    x, y = call.operands[0], call.operands[-1]
    if call.function.operation not in ("math.powf", "math.fpowi") or y.value is None:
        return None
    power = y.sort.format.decode(y.value) if y.sort.is_float else y.sort.signed(y.value)
    by_power: dict[object, Term] = {
        1: x, 2: x * x, -1: number(x.sort, 1) / x, 0.5: same_sort(Kind.FSQRT, x),
    }  # fmt: skip
    return by_power.get(power)


def settle(formula: Term) -> Term:
    """Fold to a constant each part that has one value however the functions err."""
    possible: dict[Term, Values] = {}

    def fold(term: Term, operands: Sequence[Term]) -> Term:
        term = rebuild(term, operands)
        if term not in possible:
            possible[term] = _values(term, [possible.get(operand) for operand in term.operands])
        values = possible[term]
        if values is not None and len(values) == 1:
            term = term.like(*values)
            possible[term] = values
        return term

    return Rewriter(build=fold)(Rewriter(build=_compare_numbers)(formula))


def _compare_numbers(term: Term, operands: Sequence[Term]) -> Term:
    """Floats differ if their numbers do, which may be known where a NaN's bits are not."""
    built = rebuild(term, operands)
    return same(*operands) & built if term.kind is Kind.EQ and operands[0].sort.is_float else built


def _values(term: Term, operands: Sequence[Values]) -> Values:
    if term.value is not None:
        return frozenset([term.value])
    if term.kind is Kind.READ:
        return None
    if term.kind is Kind.ITE:
        _, yes, no = operands
        return None if yes is None or no is None else yes | no
    if term.kind is Kind.IDEAL:
        return operands[0]
    first = operands[0] if term.kind is Kind.ENCODED else None
    if first and not any(map(term.sort.format.has_other_encodings, first)):
        return first
    known = [values for values in operands if values is not None]
    limit = MAX_CALLS if term.function else MAX_COMBINATIONS
    if not known or len(known) < len(operands) or math.prod(map(len, known)) > limit:
        return frozenset([0, 1]) if term.sort == BOOL else None
    if not term.function:
        compute = scalar_function(term)
        return frozenset(compute(*values) for values in product(*known))
    found: set[int] = set()
    for values in product(*known):
        sorts = (operand.sort for operand in term.operands)
        near = _near(term.function, term.sort, list(zip(sorts, values, strict=True)))
        if near is None:
            return None
        found |= near
    return frozenset(found)


def _near(function: Function, sort: Sort, operands: Sequence[tuple[Sort, int]]) -> Values:
    if function.is_fast_math or not sort.is_float:
        return None
    form, bits = sort.format, library.call(function, sort, operands)
    error = ERRORS.get(function.operation, USUAL_ERROR)
    if not function.is_real:
        if not _is_well_behaved(function, sort, operands):
            return None
        error = USUAL_ERROR if function.operation == "complex.abs" else COMPLEX_ERROR
    elif function.operation == "math.fpowi":
        # LLVM multiplies repeatedly, and then inverts a power that may have overflowed.
        power_sort, power = operands[1]
        count = abs(power_sort.signed(power))
        if count > MAX_POWER or not form.least_normal * 4 < form.rank(bits) < form.largest // 8 * 7:
            return None
        error += count
    is_negative, rank = form.is_negative(bits), form.rank(bits)
    ranks = range(rank - error, rank + error + 1)
    beyond_zero = {form.pack(not is_negative, -other) for other in ranks if other <= 0}
    return frozenset(form.pack(is_negative, other) for other in ranks if other >= 0) | beyond_zero


def _is_well_behaved(function: Function, sort: Sort, operands: Sequence[tuple[Sort, int]]) -> bool:
    """Whether libraries agree on a complex function here. No standard says how well they must.

    They differ near branch cuts and the ends of the range, and in a part that cancels.
    """
    form = sort.format
    if not form.fits_double:
        return False
    sizes = [form.size(b) if own.is_float else abs(own.signed(b)) for own, b in operands]
    if function.operation == "complex.abs":
        return all(size == 0 or 1 / 64 <= size <= 64 for size in sizes)
    parts = [
        form.size(library.call(function._replace(part=part), sort, operands)) for part in (0, 1)
    ]
    is_moderate = all(1 / 4 <= size <= 4 for size in sizes) and all(part < 64 for part in parts)
    return is_moderate and parts[function.part] >= max(*parts, 1) / 4
