"""Small sorts, and every shape of term over them, for tests by exhaustion."""

from itertools import product

from irdlvm.prove.samples import Evaluator
from irdlvm.terms.floats import ROUNDING_MODES
from irdlvm.terms.language import make, variables_of
from irdlvm.terms.primitives import BOOL, Sort

TINY_FLOAT = Sort(5, 3)
SMALL_FLOAT = Sort(6, 3)
INTEGER_KINDS = (
    "add", "sub", "mul", "udiv", "sdiv", "urem", "srem",
    "bitand", "bitor", "bitxor", "shl", "lshr", "ashr",
)  # fmt: skip


def assignments(variables):
    for values in product(*(range(variable.sort.mask + 1) for variable in variables)):
        yield dict(zip(variables, values, strict=True))


def same(sort, a, b):
    return a == b or (sort.is_float and sort.format.is_nan(a) and sort.format.is_nan(b))


def assert_equivalent(a, b):
    if a is not b:
        both = Evaluator([a, b])
        for values in assignments(variables_of([a, b])):
            assert same(a.sort, *both(values)), (a, b, values)


def integer_terms(a, b):
    """Each primitive, once, on two integers of one sort."""
    wide = Sort(a.sort.width + 2)
    yield from (make(kind, a.sort, a, b) for kind in INTEGER_KINDS)
    yield from (make(kind, BOOL, a, b) for kind in ("eq", "ult", "slt"))
    yield from (make(kind, wide, a) for kind in ("zext", "sext"))
    if a.sort.width > 1:
        yield make("trunc", Sort(a.sort.width - 1), a)


def float_terms(a, b):
    sort = a.sort
    yield from (make(kind, sort, a, b) for kind in ("fadd", "fmul", "fdiv", "fmod"))
    yield from (make(kind, sort, a) for kind in ("fsqrt", "fneg", "fabs"))
    yield from (make("fround", sort, a, detail=mode) for mode in ROUNDING_MODES)
    yield from (make(kind, BOOL, a, b) for kind in ("eq", "flt", "feq"))
    tests = ("is_nan", "is_infinite", "is_zero", "is_normal", "is_negative")
    yield from (make(kind, BOOL, a) for kind in tests)
    yield make("fma", sort, a, b, a)
