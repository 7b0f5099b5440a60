"""The instruction tables, `irdlvm compile`, and what Python and the core must agree on."""

import random
import struct
import subprocess
import sys

import hostile
import pytest
from support import EXAMPLES, ROOT, run_cli

from irdlvm import Context, interp, vm
from irdlvm.ir import StringAttr
from irdlvm.irdl import parts
from irdlvm.vm.instructions import ENUMERATIONS, VERIFIER
from irdlvm.vm.program import Listing, assemble
from irdlvm.vm.text import instruction_tables

CMATH = EXAMPLES / "cmath" / "cmath.irdl.mlir"
SAMPLES = """i1; si8; ui128; index; f32; f8E5M2; none; complex<f32>; tuple<i1, f32>; (i1) -> i8;
    vector<2x[4]xi8>; vector<f32>; tensor<?x2xf32, "e">; tensor<2xi1>; tensor<*xi1>;
    memref<2xf32, strided<[1]>, 1>; memref<*xf32>; !pdl.type; 3 : i8; true; 1.5 : f16; "ab";
    "a" : i8; 0x10000000000000000 : i128; [1, i8]; {a = 1}; array<i16: 1, 2>; @a; @a::@b; unit;
    dense<1> : tensor<2xi8>; sparse<> : tensor<2xi8>; loc("a"); #arith.fastmath<fast>"""


def test_the_core_was_built_from_these_tables():
    assert interp.FINGERPRINT == vm.FINGERPRINT, "run `make build`"


def test_the_documented_instructions_are_the_real_ones():
    assert instruction_tables() in (ROOT / "docs" / "instructions.md").read_text()


def run(code, subject, registers=3):
    """Whether hand-written code accepts an operation whose attribute is in register 0."""
    context = Context()
    context.load_text("irdl.dialect @d { irdl.operation @op }")
    start = ("get_attribute", 0, StringAttr.get("a"))
    program = assemble(Listing([start, *code, ("accept",)], registers), VERIFIER)
    vm.validate(program)
    context._linker.registry.precompiled["d.op"] = program
    return context._linker.is_plainly_valid(
        f'"d.op"() {{a = {subject}}} : () -> ()'.encode(), interp.Option.VERIFY
    )


@pytest.mark.parametrize("text", [text.strip() for text in SAMPLES.split(";")])
def test_the_core_and_python_agree_on_classes_and_parts(text):
    subject = Context().parse_attribute(text)
    for name in ENUMERATIONS["class"]:
        assert run([("check_class", 0, name, 0)], text) == parts.in_class(name, subject), name
    for name in ENUMERATIONS["part"]:
        part = parts.project(name, subject)
        code = [("get_part", 1, 0, name, 0), *([("check_is", 1, part, 0)] if part else [])]
        assert run(code, text) == (part is not None), name


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ([("check_class", 3, "type", 0)], "misused"),
        ([("loop_start", 0)], "misused"),
        ([("label", 1), ("jump", 1)], "bad target"),
        ([("label", 1), ("check_class", 0, "type", 0), ("loop_back", 1)], "bad target"),
        ([("choice", 1), ("label", 1), ("open", "operands", 0, 0)], "after the search"),
        ([("check_is", 0, "!a.kind", 0)], "no constant"),
    ],
)
def test_the_validator_refuses(code, message):
    with pytest.raises(ValueError, match=message):
        run(code, "1")


def test_an_endless_loop_runs_out_of_steps():
    loop = [("label", 1), ("loop_next", 1, 2, 0, 2), ("loop_start", 2), ("loop_back", 1)]
    assert not run([*loop, ("label", 2)], "[1]")


def test_whatever_passes_the_validator_runs_safely():
    rng = random.Random(0)
    program = (EXAMPLES / "cmath" / "conorm.mlir").read_text()
    program += "func.func @g() { cf.br ^b ^b: call @g() : () -> () return }"
    context = Context()
    context.load(CMATH)
    names = ["cmath.norm", "!cmath.complex", "func.func", "func.call", "cf.br", "arith.mulf"]
    ran = 0
    for _ in range(3000):
        name = rng.choice(names)
        original = context.program(name)
        words = list(original.words)
        for _ in range(rng.randint(1, 2)):
            words[rng.randrange(len(words))] = rng.choice([rng.randrange(45), 0, 1, 2**32 - 1])
        mutant = original._replace(code=struct.pack(f"<{len(words)}I", *words))
        try:
            vm.validate(mutant)
        except ValueError:
            continue
        linker = type(context._linker)(context._linker.registry.copy())
        linker._formats, linker.rulebook = context._linker._formats, context._linker.rulebook
        linker._programs = {**linker._programs, name: mutant}
        linker.is_plainly_valid(program.encode(), interp.Option.VERIFY)
        ran += 1
    assert ran > 300


@pytest.mark.parametrize("dialect", [CMATH, ROOT / "irdlvm" / "dialects" / "scf" / "scf.irdl.mlir"])
def test_compile_shows_both_forms_as_mlir_that_verifies(dialect):
    shown = run_cli("compile", dialect).stdout
    assert "irdl_interp.check_kind" in shown
    assert "// bytecode of" in shown
    assert run_cli("verify", "-", stdin=shown).stderr == ""


def test_a_union_needs_a_choice_only_where_branches_overlap():
    overlap = ROOT / "tests" / "conformance" / "any-of-overlap" / "dialect.irdl.mlir"
    programs = run_cli("compile", "--emit=interp", overlap).stdout.split("irdl_interp.program")
    searching = [text.split('"')[1] for text in programs if "irdl_interp.choice" in text]
    assert searching == []  # Each overlap there is settled by another position.
    shown = run_cli("compile", "/dev/stdin", stdin=hostile.pigeonhole(2, 3)[0]).stdout
    assert shown.count("irdl_interp.choice") == 4


def test_verifying_imports_neither_z3_nor_networkx():
    command = [sys.executable, "-X", "importtime", "-m", "irdlvm", "verify", "--irdl-file", CMATH]
    result = subprocess.run(
        [*command, CMATH.with_name("conorm.mlir")], capture_output=True, text=True, check=True
    )
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "irdlvm.interp" in imported
    assert not imported & {"z3", "networkx", "numpy", "tqdm"}
