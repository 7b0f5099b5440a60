"""Every stock operation's custom syntax means what it means to mlir-opt."""

import re

import pytest
from support import PUBLIC, needs_public
from support.mlir import (
    mlir_chunks,
    mlir_generic,
    needs_mlir,
)
from support.samples import SAMPLE_FILES, SAMPLES, outline

import irdlvm
from irdlvm.printer import print_ir

each_sample = pytest.mark.parametrize("name", SAMPLES)

NEWER_OPERATIONS = {  # mlir-opt 22 cannot read these. tests/ods/test_arith.py has them.
    f"arith.{name}"
    for name in ("convertf", "flush_denormals", "subui_extended", "maximumnumf", "minimumnumf")
}
DIALECTS = [path.stem for path in SAMPLE_FILES]


@pytest.fixture(scope="module")
def context():
    return irdlvm.Context()


@pytest.fixture(scope="module")
def parsed(context):
    return {name: context.parse(text, name).checked() for name, text in SAMPLES.items()}


@pytest.fixture(scope="module")
def printed(context, parsed):
    return {name: print_ir(root, context) for name, root in parsed.items()}


def by_sample(outputs):
    named = dict(zip(SAMPLES, outputs, strict=True))
    assert not [name for name, output in named.items() if not output], "mlir-opt refuses these"
    return named


@pytest.fixture(scope="module")
def their_generic():
    return by_sample(mlir_generic(SAMPLES.values()))


@pytest.fixture(scope="module")
def their_custom():
    return by_sample(mlir_chunks(SAMPLES.values()))


@pytest.fixture(scope="module")
def their_reading_of_ours(printed):
    return by_sample(mlir_generic(printed.values()))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_operation_has_a_sample_and_a_format(context, parsed, dialect):
    operations = context.dialect(dialect).operations
    sampled = {op.name for root in parsed.values() for op in root.walk()}
    sampled |= NEWER_OPERATIONS
    assert [op.name for op in operations if op.name not in sampled or not op.format] == []


def test_common_operations_need_no_python_verifier(context):
    common = ["cf.br", "cf.cond_br", "scf.for", "scf.if", "scf.while", "scf.yield", "scf.condition"]
    common += [op.name for d in ("func", "arith", "math") for op in context.dialect(d).operations]
    assert [name for name in common if context.definition(name).verifier] == []


@each_sample
def test_we_read_our_custom_print(context, parsed, printed, name):
    assert not re.search(r'"\w+\.[\w.]+"\(.*\) ->', printed[name]), "fell back to generic form"
    assert outline(context.parse(printed[name]).checked()) == outline(parsed[name])


@needs_mlir
@each_sample
def test_custom_syntax_equals_their_generic_print(context, parsed, their_generic, name):
    assert outline(context.parse(their_generic[name]).checked()) == outline(parsed[name])


@needs_mlir
@each_sample
def test_we_read_their_custom_print(context, parsed, their_custom, name):
    assert outline(context.parse(their_custom[name]).checked()) == outline(parsed[name])


@needs_mlir
@each_sample
def test_they_read_our_custom_print(their_generic, their_reading_of_ours, name):
    assert their_reading_of_ours[name] == their_generic[name]


@needs_public
def test_the_xdsl_corpus_is_accepted():
    context = irdlvm.Context(allow_unregistered=True)
    paths = sorted((PUBLIC / "xdsl-generic").glob("*.mlir"))
    refused = [path.name for path in paths if not context.verify_file(path).ok]
    assert paths
    assert refused == [  # docs/dialects.md gives the reasons.
        "dialects__llvm__arith_vector_types.0.mlir",  # One name is a property and an attribute.
        "dialects__llvm__arithmetic.0.mlir",
        "dialects__scf__parallel_bounds.0.mlir",  # It has too few steps.
    ]
