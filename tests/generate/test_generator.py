"""Generated programs are valid, or break the rule that they name, and mlir-opt says the same."""

import os
from functools import cache

import pytest
from hypothesis import find
from support import EXAMPLES, ROOT, run_cli
from support.mlir import mlir_chunks, needs_mlir

import irdlvm
from irdlvm.generate import Generator, programs

TINY = EXAMPLES / "tiny/tiny.irdl.mlir"
FAMILIES = ["any-of-rollback", "base-attributes", "regions", "segments", "variadics"]


@cache
def generator_of(subject):
    context = irdlvm.Context()
    names = (
        [subject] if isinstance(subject, str) else [x.name for x in context.load(subject).dialects]
    )
    return context, Generator(context, names)


@needs_mlir
@pytest.mark.parametrize("dialect", ["arith", "scf", "memref", "tensor", "vector"])
def test_mlir_accepts_programs_of_nearly_all_operations(dialect):
    context, generator = generator_of(dialect)
    assert len(generator.missing) <= len(generator.operations) / 9
    program = generator.program(ops=3 * len(generator.operations))
    assert [x for x in generator.operations if f'"{x}"(' not in program.generic] == []
    assert context.verify(program.text()).ok
    assert all(mlir_chunks([program.text(), program.text(generic=True)]))


@needs_mlir
@pytest.mark.parametrize("family", FAMILIES)
def test_mlir_accepts_programs_of_an_irdl_dialect(family):
    path = ROOT / "tests/conformance" / family / "dialect.irdl.mlir"
    _, generator = generator_of(path)
    text = generator.program(ops=100).text(generic=True)
    assert all(mlir_chunks([text], f"--irdl-file={path}", "--allow-unregistered-dialect"))


def test_each_rule_can_be_broken():
    context, generator = generator_of(TINY)
    rules = generator.rules()
    assert {"tiny.return:parent", "tiny.call:unresolved.callee", "tiny.if:missing.relation"} < {
        *rules
    }
    for rule in rules:
        text = generator.program(ops=2, breaks=rule).text()
        assert text.startswith(f"// Breaks {rule}\n") and context.verify(text).verdict == "invalid"


@needs_mlir
def test_mlir_refuses_broken_programs():
    _, generator = generator_of("arith")
    texts = [generator.program(i, ops=1, breaks="arith.[ae]*i:*").text() for i in range(20)]
    assert not any(mlir_chunks(texts))


def test_a_seed_fixes_the_output_in_any_process():
    def output(seed, hashing):
        environment = {**os.environ, "PYTHONHASHSEED": hashing}
        return run_cli("generate", TINY, "--seed", seed, env=environment).stdout

    assert output(3, "1") == output(3, "2") != output(4, "1")


def test_operations_and_types_can_be_chosen():
    generator = Generator(irdlvm.Context(), ["arith"], operations=["arith.add[if]"], types=["i16"])
    assert (generator.operations, [*generator.missing]) == (["arith.addi"], ["arith.addf"])
    text = generator.program().text()
    assert "i16" in text and "i32" not in text


def test_the_strategy_shrinks():
    _, generator = generator_of(TINY)
    smallest = find(programs(generator), lambda program: '"tiny.widen"' in program.generic)
    assert smallest.operations == 3


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["arit"], "did you mean 'arith'"),
        (["ub", "--op", "ub.nothing"], "matches 'ub.nothing'"),
        (["ub", "--type", "3"], "not a type"),
        (["ub", "--break", "nothing"], "matches 'nothing'"),
        (["ub", "--ops", "10000001"], "past the limit"),
    ],
)
def test_bad_arguments(words, message):
    done = run_cli("generate", *words)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr
