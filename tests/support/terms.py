"""Small sorts, and every shape of term over them, for tests by exhaustion."""

from itertools import product

from irdlvm.prove.samples import Evaluator
from irdlvm.terms.floats import standard_format
from irdlvm.terms.kinds import Kind, Rounding
from irdlvm.terms.language import equal, ite, make, variables_of
from irdlvm.terms.primitives import BOOL, Sort


def ieee(width, precision):
    return Sort.of(standard_format(width - precision, precision))


TINY_FLOAT = ieee(5, 3)
SMALL_FLOAT = ieee(6, 3)
INTEGER_KINDS = (
    Kind.ADD,
    Kind.SUB,
    Kind.MUL,
    Kind.UDIV,
    Kind.SDIV,
    Kind.UREM,
    Kind.SREM,
    Kind.BITAND,
    Kind.BITOR,
    Kind.BITXOR,
    Kind.SHL,
    Kind.LSHR,
    Kind.ASHR,
)


def assignments(variables):
    for values in product(*(range(variable.sort.mask + 1) for variable in variables)):
        yield dict(zip(variables, values, strict=True))


def assert_equivalent(a, b):
    if a is not b:
        both = Evaluator([a, b])
        for values in assignments(variables_of([a, b])):
            left, right = both(values)
            assert left == right, (a, b, values)


def graph_of(term):
    """The formula that holds exactly where the term differs from what the interpreter gives."""
    variables, evaluate = variables_of([term]), Evaluator([term])

    def table(fixed):
        if len(fixed) == len(variables):
            return term.like(evaluate(dict(zip(variables, fixed, strict=True)))[0])
        chosen = variables[len(fixed)]
        result = table((*fixed, 0))
        for value in range(1, chosen.sort.mask + 1):
            result = ite(equal(chosen, value), table((*fixed, value)), result)
        return result

    return ~equal(term, table(()))


def integer_terms(a, b):
    """Each primitive, once, on two integers of one sort."""
    wide = Sort(a.sort.width + 2)
    yield from (make(kind, a.sort, a, b) for kind in INTEGER_KINDS)
    yield from (make(kind, BOOL, a, b) for kind in (Kind.EQ, Kind.ULT, Kind.SLT))
    yield from (make(kind, wide, a) for kind in (Kind.ZEXT, Kind.SEXT))
    if a.sort.width > 1:
        yield make(Kind.TRUNC, Sort(a.sort.width - 1), a)


def float_terms(a, b):
    sort = a.sort
    yield from (
        make(kind, sort, a, b)
        for kind in (Kind.FADD, Kind.FMUL, Kind.FDIV, Kind.FMOD, Kind.ENCODED)
    )
    yield from (make(kind, sort, a) for kind in (Kind.FSQRT, Kind.FNEG, Kind.FABS))
    yield from (make(Kind.FROUND, sort, a, mode=mode) for mode in Rounding)
    yield from (make(kind, BOOL, a, b) for kind in (Kind.EQ, Kind.SAME, Kind.FLT, Kind.FEQ))
    tests = (
        Kind.IS_NAN,
        Kind.IS_INFINITE,
        Kind.IS_ZERO,
        Kind.IS_NORMAL,
        Kind.IS_NEGATIVE,
        Kind.HAS_SIGN,
    )
    yield from (make(kind, BOOL, a) for kind in tests)
    yield make(Kind.FMA, sort, a, b, a)
