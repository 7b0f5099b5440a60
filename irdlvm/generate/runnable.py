"""Tells the functions that are worth proving from those that are undefined whatever they get."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from irdlvm.diagnostics import DiagnosticError
from irdlvm.ir import I1, Attribute, ComplexType, FloatType, Operation, ShapedType
from irdlvm.semantics import AssertionFailed, Semantics, Undecided, UndefinedBehaviour, run_function

_RUNS = 4
_MAX_STEPS = 2000


def runnable(semantics: Semantics) -> Callable[[str], bool]:
    """For a generator's `keep`: each function returns no poison for one of a few small inputs."""

    def keep(text: str) -> bool:
        random, top = Random(0), semantics.context.parse(text).root
        functions = (x for x in top.children() if x.name == "func.func" and x.regions[0].blocks)
        return all(any(_runs(semantics, x, random) for _ in range(_RUNS)) for x in functions)

    return keep


def _runs(semantics: Semantics, function: Operation, random: Random) -> bool:
    arguments = [_small(value.type, random) for value in function.regions[0].blocks[0].arguments]
    try:
        return not run_function(semantics, function, arguments, max_steps=_MAX_STEPS).warnings
    except (ValueError, DiagnosticError, UndefinedBehaviour, AssertionFailed, Undecided):
        return False


def _small(type_: Attribute, random: Random) -> object:
    def nested(shape: tuple[int, ...], element: Attribute) -> object:
        if not shape:
            return _small(element, random)
        return [nested(shape[1:], element) for _ in range(shape[0] if shape[0] >= 0 else 2)]

    if isinstance(type_, ShapedType):
        return nested(type_.shape or (), type_.element)
    if isinstance(type_, ComplexType):
        return _small(type_.element, random), _small(type_.element, random)
    number = random.choice((0, 1) if type_ is I1 else (0, 1, 1, 2, 3))
    return float(number) if isinstance(type_, FloatType) else number
