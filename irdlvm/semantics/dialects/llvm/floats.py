"""The float instructions and intrinsics, and `select`, which has their flags."""

from __future__ import annotations

from functools import partial
from typing import Any

from irdlvm.semantics.dialects.llvm.sharing import (
    FLAGS,
    as_in_arith,
    define,
    define_pair,
    each_element,
    same_as,
    scalar_meaning,
    unsupported,
)
from irdlvm.semantics.effects import UNKNOWN
from irdlvm.semantics.operations import general
from irdlvm.semantics.operations.conversions import to_integer
from irdlvm.semantics.operations.fast_math import fast
from irdlvm.semantics.operations.site import Purpose, Site, whole
from irdlvm.semantics.promises import FLOAT_CLASSES, is_in_classes
from irdlvm.semantics.values import Datum, Scalar, element_of
from irdlvm.semantics.visits import Visit, meaning
from irdlvm.terms.floats import standard_format
from irdlvm.terms.kinds import Kind, Rounding
from irdlvm.terms.language import (
    TRUE,
    Term,
    constant,
    convert,
    from_bits,
    holds,
    is_infinite,
    is_nan,
    is_zero,
    ite,
    negative,
    resize,
    same_sort,
    to_bit,
    to_bits,
    with_sign,
)
from irdlvm.terms.primitives import Sort

_SAME_NAME = """acos asin atan atan2 ceil copysign cos cosh exp exp2 floor fma log log10 log2 round
    roundeven sin sinh sqrt tan tanh trunc"""
_TO_NEAREST = 1

same_as(
    {f"f{name}": f"arith.{name}f" for name in ["add", "sub", "mul", "div", "rem", "neg"]}, FLAGS
)
same_as({f"intr.{name}": f"math.{name}" for name in _SAME_NAME.split()}, FLAGS)
same_as({f"intr.{n}": f"arith.{n}f" for n in ("maximum", "minimum", "maxnum", "minnum")}, FLAGS)
same_as({
    "intr.fabs": "math.absf", "intr.pow": "math.powf", "intr.powi": "math.fpowi",
    "intr.rint": "math.roundeven", "intr.nearbyint": "math.roundeven",
    "fpext": "arith.extf", "fptrunc": "arith.truncf",
}, FLAGS)  # fmt: skip
same_as({"fcmp": "arith.cmpf"}, "predicate", FLAGS)
same_as({name: f"arith.{name}" for name in ("sitofp", "fptosi", "fptoui")})
same_as({"uitofp": "arith.uitofp"}, "nonNeg")
define_pair("llvm.intr.sincos", scalar_meaning("math.sincos"), FLAGS)

_keep = fast(lambda _, a: a, keeps_bits=True)


@whole("llvm.select", FLAGS, is_elementwise=True, is_parametric=True)
def select(site: Site, conditions: Datum, a: Datum, b: Datum) -> list[Datum]:
    """The flags are about the arm that is taken."""
    (chosen,) = general.select(site, conditions, a, b)
    if not site.number(FLAGS, 1 << 7):
        return [chosen]
    return [sum(each_element(as_in_arith(site), _keep, [chosen]), ())]


def _has_class(site: Site, a: Term) -> Term:
    return to_bit(is_in_classes(a, site.number("bit", 1 << FLOAT_CLASSES)))


define("llvm.intr.is.fpclass", _has_class, "bit")


def _multiply_and_add(site: Site, a: Term, b: Term, c: Term) -> Term:
    is_fused = site.world.choose(Purpose.FUSION, TRUE, [a.number, b.number, c.number])
    return ite(is_fused, same_sort(Kind.FMA, a, b, c), a * b + c)


define("llvm.intr.fmuladd", fast(_multiply_and_add, "math.fma"), FLAGS)


def _round_to_integer(mode: Rounding, site: Site, a: Term) -> Term:
    """Any integer if the true one does not fit."""
    rounded = Scalar(same_sort(Kind.FROUND, a, mode=mode))
    ((value, is_lost),) = as_in_arith(site, "arith.fptosi").lift(to_integer, rounded)
    return ite(is_lost, site.world.choose(Purpose.FROZEN, value.like(0), [a.number]), value)


define("llvm.intr.lround llvm.intr.llround", partial(_round_to_integer, Rounding.RNA))
define("llvm.intr.lrint llvm.intr.llrint", partial(_round_to_integer, Rounding.RNE))


def _with_more_range(site: Site, a: Term) -> Term:
    """In a format where it is normal, and stays so however it is scaled within reason."""
    form = a.sort.format
    if not form.has_infinity or form.precision > 1 << form.exponent_width:
        raise unsupported(site, "at this format")
    return convert(a, Sort.of(standard_format(form.exponent_width + 4, form.precision)))


def _scale(site: Site, a: Term, power: Term) -> Term:
    wide = _with_more_range(site, a)
    form, width = wide.sort.format, max(power.sort.width, wide.sort.width)
    power = resize(power, width, signed=True)
    far = power.like(2 << a.sort.format.exponent_width)  # All beyond it is zero or infinite.
    power = ite(holds(Kind.SLT, far, power), far, ite(holds(Kind.SLT, power, -far), -far, power))
    factor = from_bits(wide.sort, resize(power + form.bias, form.width) << form.precision - 1)
    return convert(wide * factor, a.sort)


def _take_apart(site: Site, a: Term) -> tuple[Term, Term]:
    """A fraction from a half to one, and a power of two. That of infinity or NaN may be any."""
    wide, sort = _with_more_range(site, a), site.result_sorts[0][-1]
    form, bits = wide.sort.format, to_bits(abs(wide))
    shift, half = form.precision - 1, form.bias - 1
    fraction = from_bits(wide.sort, bits & ((1 << shift) - 1) | half << shift)
    power = resize((bits >> shift) - half, sort.width, signed=True)
    zero, is_special = constant(sort, 0), is_nan(a) | is_infinite(a)
    anything = site.world.choose(Purpose.FROZEN, zero, [a.number])
    return (
        ite(is_special | is_zero(a), a, with_sign(convert(fraction, a.sort), negative(a))),
        ite(is_special, anything, ite(is_zero(a), zero, power)),
    )


define("llvm.intr.ldexp", fast(_scale, "llvm.intr.ldexp"), FLAGS)
define_pair("llvm.intr.frexp", fast(_take_apart), FLAGS)


@meaning(
    "llvm.intr.experimental.constrained.fptrunc llvm.intr.experimental.constrained.fpext",
    "roundingmode",
    "fpExceptionBehavior",
)
def constrained_cast(op: Visit) -> Any:
    """Its mode is no order, but says what mode the processor is in. Ours rounds to nearest."""
    if any(op.numbers("fpExceptionBehavior")):
        raise op.unsupported("unless it ignores exceptions")
    if any(mode != _TO_NEAREST for mode in op.numbers("roundingmode")):
        if not op.layout.setting.has_surroundings:
            raise op.unsupported("unless it rounds to nearest")
        return UNKNOWN.evaluate(op.machine, op.step, op.frame, op.operands)
    operand, element = op.tensor(0), element_of(op.step.result_types[0])
    return [
        op.tabulate(operand.shape, lambda i: op.compute("arith.truncf", element, operand.at(i)))
    ]
