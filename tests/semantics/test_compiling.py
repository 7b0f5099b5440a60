"""Long loops, which a run compiles."""

from itertools import product

import pytest
from support.functions import run

from irdlvm.semantics import POISON, AssertionFailed, Undecided, UndefinedBehaviour, compiling
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, make, rebuild, variable
from irdlvm.terms.primitives import BOOL, Sort

SMALL = Sort(3)
SORTS = {
    Kind.NOT: (BOOL, BOOL),
    **dict.fromkeys((Kind.AND, Kind.OR), (BOOL,) * 3),
    Kind.ITE: (SMALL, BOOL, SMALL, SMALL),
    **dict.fromkeys((Kind.EQ, Kind.ULT, Kind.SLT), (BOOL, SMALL, SMALL)),
    **dict.fromkeys((Kind.ZEXT, Kind.SEXT), (Sort(5), SMALL)),
    Kind.TRUNC: (Sort(2), SMALL),
}


@pytest.mark.parametrize("kind", [*compiling.INLINE, Kind.SDIV])
def test_code_computes_what_the_primitive_does(kind):
    sort, *sorts = SORTS.get(kind, (SMALL,) * 3)
    operands = [variable(own, f"x{i}") for i, own in enumerate(sorts)]
    term = make(kind, sort, *operands)
    inputs = [variable(SMALL, "counter"), variable(sort, "result"), *operands]
    code = compiling.compile_trip(inputs, [term, *operands], FALSE)
    for values in product(*(range(own.mask + 1) for own in sorts)):
        expected = rebuild(term, [a.like(n) for a, n in zip(operands, values, strict=True)])
        assert code([0], [0, *values])[1][0] == expected.value


def loop(body, start=0, end=300, step=1, **options):
    head = "%r:2 = scf.for %i = %a to %b step %c iter_args(%s = %c, %f = %x) -> (i16, f32) : i16 {"
    text = f"{head}; {body}; scf.yield %t, %g : i16, f32; }}; return %r#0, %r#1 : i16, f32"
    signature = "(%a: i16, %b: i16, %c: i16, %x: f32) -> (i16, f32)"
    return run(signature, text, start, end, step, 0.1, **options).values


GROW = "%g = arith.addf %f, %x : f32;"
MIXED = (
    "%n = arith.cmpi slt, %i, %s : i16; %t = scf.if %n -> i16 {; %m = arith.muli %i, %s : i16;"
    "scf.yield %m : i16; } else {; %d = arith.subi %i, %s : i16; scf.yield %d : i16; };"
    "%e = math.sin %f : f32; %g = arith.addf %e, %x : f32"
)
LATE = "%k = arith.constant 200 : i16; %d = arith.subi %i, %k : i16;"


@pytest.mark.parametrize("bounds", [(0, 300, 1), (-500, 401, 3), (32000, 32760, 7)])
def test_a_compiled_loop_gives_the_same(bounds, monkeypatch):
    compiled = loop(MIXED, *bounds)
    monkeypatch.setattr(compiling, "MIN_TRIPS", 1 << 20)
    assert compiled == loop(MIXED, *bounds)


def test_the_interpreter_takes_over_at_an_unusual_trip():
    assert loop(GROW + "%t = arith.addi %s, %i overflow<nsw> : i16")[0] is POISON
    with pytest.raises(UndefinedBehaviour, match="division by zero"):
        loop(GROW + LATE + "%t = arith.divui %s, %d : i16")
    with pytest.raises(AssertionFailed, match="late"):
        loop(
            GROW
            + LATE
            + '%n = arith.cmpi ne, %i, %k : i16; cf.assert %n, "late"; %t = arith.ori %s, %s : i16'
        )
    with pytest.raises(UndefinedBehaviour, match="overflows"):
        loop(MIXED, 0, 32767, 100)
    with pytest.raises(Undecided, match="more than 1000 steps"):
        loop(MIXED, max_steps=1000)
