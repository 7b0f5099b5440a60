"""MLIR's own dialects import, and the imports agree with mlir-opt."""

import re
import subprocess
from functools import cache

import pytest
from support import needs_tool
from support.mlir import mlir_chunks, needs_mlir
from support.mutants import TYPES, run_trials
from support.samples import SAMPLES

import irdlvm
from irdlvm.ods.upstream import FILES, GENERATED, INCLUDE, import_upstream, stock_path

pytestmark = [
    needs_tool("llvm-tblgen-22"),
    pytest.mark.skipif(not (INCLUDE / "mlir").is_dir(), reason="needs libmlir-22-dev"),
]


imported = cache(import_upstream)


def context_with(*names, **options):
    context = irdlvm.Context(**options)
    context.load_sources((imported(name).text, name) for name in names)
    return context


def test_every_dialect_imports_and_few_predicates_stay_cpp():
    declared = "".join(path.read_text() for path in INCLUDE.glob("mlir/Dialect/**/*.td"))
    assert len(FILES) == len(re.findall(r"(?m)^def \w+ *: *Dialect\b", declared))
    operations = {x.name for name in FILES for x in imported(name).dialect.operations}
    users = {
        x for name in FILES for each in imported(name).leftovers.predicates.values() for x in each
    }
    assert len(operations) > 2400 and len(operations & users) < len(operations) // 50


def test_the_generated_files_are_up_to_date():
    stale = [x for x in GENERATED if stock_path(x).read_text(encoding="utf-8") != imported(x).text]
    assert stale == [], "run python -m irdlvm.ods.upstream"


@needs_mlir
def test_imported_arithmetic_agrees_with_mlir_opt():
    names = ("arith", "math", "complex", "index")
    strict, lenient = context_with(*names), context_with(*names, skip_native_checks=True)
    theirs = [(x.text, x.theirs) for x in run_trials(150, seed=1) if x.theirs != "crash"]
    decided = 0
    for text, verdict in [*theirs, *((text, "valid") for text in SAMPLES.values())]:
        ours = strict.verify(text).verdict
        decided += ours == verdict
        assert ours != "valid" or verdict == "valid", text
        if verdict == "valid" and irdlvm.Context().verify(text).ok:
            assert lenient.verify(text).ok or "arith.select" in text or "#complex.number" in text, (
                text
            )
    assert decided > len(theirs) * 0.6


# An operation whose one constraint is a function of the table, around a type.
USES = {
    "llvm": ['"llvm.freeze"(%a) : (T) -> T', '"llvm.intr.stepvector"() : () -> T',
             '"llvm.fneg"(%a) : (T) -> T'],
    "emitc": ['"emitc.unary_minus"(%a) : (T) -> T', '"emitc.div"(%a, %a) : (T, T) -> T'],
}  # fmt: skip
MORE_TYPES = (
    "f80", "tf32", "f8E5M2", "i7", "vector<2x2xf32>", "vector<2xf128>", "vector<2xsi8>",
    "vector<2xtf32>", "tuple<i32, tuple<i7>>", "tuple<f32>", "tensor<2xi7>", "!llvm.ptr",
    "!llvm.void", "!llvm.token", "!llvm.ppc_fp128", "vector<2x!llvm.ptr>", "!emitc.size_t",
    "!emitc.ptr<i7>", "!emitc.ptr<f32>", '!emitc.opaque<"a">',
)  # fmt: skip


@needs_mlir
def test_library_functions_mean_what_they_do_in_mlir():
    context = context_with(*USES, skip_native_checks=True)
    programs = [
        f"func.func @f(%a: T) {{ %0 = {use}\n return }}".replace("T", type_)
        for uses in USES.values()
        for use in uses
        for type_ in TYPES + MORE_TYPES
    ]
    pairs = zip(programs, mlir_chunks(programs), strict=True)
    assert [
        x for x, output in pairs if output is not None and context.verify(x).ok != bool(output)
    ] == []


@needs_tool("tblgen-to-irdl-22")
def test_the_output_of_tblgen_to_irdl_loads_and_decides():
    path = INCLUDE / "mlir" / "Dialect" / FILES["math"][0]
    command = [
        "tblgen-to-irdl-22",
        "-I",
        INCLUDE,
        path,
        "--gen-dialect-irdl-defs",
        "--dialect=math",
    ]
    context = irdlvm.Context()
    context.load_text(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    program = 'func.func @f(%a: T) { %0 = "math.ctpop"(%a) : (T) -> T return }'
    verdicts = [context.verify(program.replace("T", x)).verdict for x in ("vector<2xi8>", "f32")]
    assert verdicts == ["valid", "invalid"]
