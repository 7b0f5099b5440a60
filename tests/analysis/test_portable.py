"""`lint --portable`, against what mlir-opt really does."""

import random
import re

import pytest
from support import ROOT, run_cli
from support.mlir import (
    mlir_opt,
    needs_mlir,
)
from support.random_dialects import instances, random_dialect, rejected_lines
from support.texts import CMATH

import irdlvm
from irdlvm.analysis.portable import differences
from irdlvm.analysis.refusals import refusals


def portability(text, other=""):
    context = irdlvm.Context()
    context.load_text(other)
    found = [*differences(context.load_text(text), context.definition)]
    found += refusals(context.parse(text, verify=False).root)
    return context, {"refuses" if "22 refuses" in f.message else "differs" for f in found}


def operation(body, head=""):
    types = "irdl.type @t { %p = irdl.any irdl.parameters(p: %p) }"
    common = '%any = irdl.any %i = irdl.is i32 %f = irdl.is f32 %int = irdl.base "!builtin.integer"'
    return f"irdl.dialect @d {{ {types} irdl.operation @o {head} {{ {common} {body} }} }}"


OTHER = "irdl.dialect @other { irdl.type @t }"
REFUSED = [
    "irdl.dialect @Upper {}",
    "irdl.dialect @d { irdl.operation @a.b }",
    "irdl.dialect @d { irdl.type @a__b }",
    "irdl.dialect @gpu { irdl.operation @o }",
    *map(
        operation,
        [
            "irdl.operands(%i)",
            "irdl.operands(Big: %i)",
            "%c = irdl.parametric @t<%i>",
            '%c = irdl.parametric "builtin.complex"<%f>',
            '%c = irdl.base "!d.t"',
            '%c = irdl.base "#arith.fastmath"',
            "%c = irdl.base @other::@t",
            "%c = irdl.is !d.t<i32>",
            "%c = irdlvm.each(%i)",
            'irdl.attributes {"a" = optional %i}',
            "%r = irdl.region(variadic %i) irdl.regions(r: %r)",
            "%r = irdl.region irdl.regions(r: variadic %r)",
            "%c = irdl.any_of(%i, %any)",
            "%a = irdl.all_of(%any, %i) %c = irdl.any_of(%a, %f)",
            "%a = irdl.parametric @d::@t<%i> %b = irdl.parametric @d::@t<%f> "
            "%c = irdl.any_of(%a, %b)",
        ],
    ),
]
PORTABLE = [
    CMATH.read_text(),
    operation('%k = irdl.is #arith.fastmath<none> %c = irdl.base "#arith.fastmath"'),
    operation("%a = irdl.all_of(%i, %any) %c = irdl.any_of(%a, %f) irdl.results(r: %c)"),
    operation('irdl.operands(a: variadic %i) irdl.attributes {"A.b" = %i}'),
    operation("%r = irdl.region(%i) irdl.regions(r: %r)"),
    operation("", 'attributes {irdlvm.traits = ["pure"], irdlvm.summary = "x"}'),
]
DIFFERENT = [
    (
        operation("%c = irdl.any_of(%int, %i) irdl.results(a: %c, b: %int)"),
        '"d.o"() : () -> (i32, i8)',
    ),
    (
        operation("%a = irdl.region(%i) %b = irdl.region() irdl.regions(b: %b, a: %a)"),
        '"d.o"() ({}, {^a(%x: i32): cf.br ^b ^b: cf.br ^b}) : () -> ()',
    ),
    (operation("%a = irdl.region"), '"d.o"() : () -> ()'),
    (operation('%p = irdl.c_pred "p" irdl.attributes {"a" = %p}'), '"d.o"() : () -> ()'),
    (operation("", 'attributes {irdlvm.parents = ["func.func"]}'), '"d.o"() : () -> ()'),
    (operation("", 'attributes {irdlvm.format = "attr-dict"}'), "d.o"),
    ('irdl.dialect @d { irdl.type @"!t" }', "func.func private @f(!d.t)"),
]


@pytest.fixture
def theirs(tmp_path):
    def run(text, program="", *flags):
        (tmp_path / "d.mlir").write_text(text)
        return mlir_opt(program, f"--irdl-file={tmp_path / 'd.mlir'}", *flags)

    return run


@needs_mlir
@pytest.mark.parametrize("text", REFUSED + PORTABLE, ids=lambda text: text[-50:])
def test_refusals_are_mlir_opts(theirs, text):
    is_refused = text in REFUSED
    assert portability(text, OTHER)[1] == ({"refuses"} if is_refused else set())
    assert (theirs(text).returncode != 0) == is_refused


@needs_mlir
@pytest.mark.parametrize(("text", "program"), DIFFERENT, ids=lambda text: text[-50:])
def test_differences_are_real(theirs, text, program):
    context, kinds = portability(text)
    assert (kinds, theirs(text).returncode) == ({"differs"}, 0)
    assert context.verify(program).ok != (theirs(text, program).returncode == 0)


@needs_mlir
def test_silence_means_the_same_verdicts_on_random_dialects(theirs):
    lines, generator, seen = instances(), random.Random(2), set()
    for _ in range(25):
        text = irdlvm.write_irdl(random_dialect(generator, irdlvm.Context()))
        context, kinds = portability(text)
        seen |= kinds or {"portable"}
        done = theirs(text, "\n// -----\n".join(lines), "--split-input-file")
        assert ("d.mlir:" in done.stderr) == ("refuses" in kinds), text
        if not kinds:
            starts = re.findall(r"^<stdin>:(\d+):\d+: error", done.stderr, re.MULTILINE)
            assert {int(start) // 2 + 1 for start in starts} == rejected_lines(context, lines), text
    assert seen == {"refuses", "differs", "portable"}


@needs_mlir
def test_refusals_of_the_conformance_dialects():
    for path in (ROOT / "tests/conformance").glob("*/dialect.irdl.mlir"):
        is_refused = mlir_opt("", f"--irdl-file={path}").returncode != 0
        assert ("refuses" in portability(path.read_bytes())[1]) == is_refused, path


def test_the_flag():
    text = operation("%c = irdlvm.each(%any) irdl.operands(a: variadic %c, b: %i, c: %f, d: %int)")
    assert run_cli("lint", "-", stdin=text).stderr == ""
    assert (
        "mlir-opt 22 refuses 'irdlvm.each'" in run_cli("lint", "--portable", "-", stdin=text).stderr
    )
