"""Exported projects build, pass their lit tests, and give our verdicts. Run `make test-cpp`."""

from pathlib import Path
from random import Random

import pytest
from exporting import LLVM, build, import_disagreements, printed_by, programs, tool_disagreements
from support import EXAMPLES, ROOT, needs_tool, run_cli
from support.random_dialects import instances, random_dialect, rejected_lines

import irdlvm
from irdlvm.export import export_dialect, write_project

HERE = Path(__file__).parent
pytestmark = [
    pytest.mark.cpp,
    needs_tool("cmake", "ninja", "c++", "mlir-tblgen-22", "llvm-tblgen-22", "FileCheck-22"),
    pytest.mark.skipif(not (LLVM / "lib/cmake/mlir").is_dir(), reason="needs libmlir-22-dev"),
]


def exported(path, folder):
    done = run_cli("export", path, "-o", folder)
    assert (done.returncode, done.stderr) == (0, "")
    context = irdlvm.Context(allow_unregistered=True)
    return context, context.load(path).dialects[0].name


def assert_agreement(context, name, project, tool, texts):
    assert {context.verify(text).verdict for text in texts} == {"valid", "invalid"}
    assert list(tool_disagreements(context, name, tool, texts)) == []
    assert list(import_disagreements(context, project, texts)) == []


@pytest.mark.parametrize(
    ("path", "written"),
    [
        (EXAMPLES / "tiny/tiny.irdl.mlir", EXAMPLES / "tiny/collatz.mlir"),
        (HERE / "hard.irdl.mlir", HERE / "hard.mlir"),
        (
            ROOT / "irdlvm/templates/starter/starter.irdl.mlir",
            ROOT / "irdlvm/templates/starter/example.mlir",
        ),
    ],
    ids=lambda path: path.name,
)
def test_the_tool_and_the_import_agree_with_us(path, written, tmp_path):
    project = tmp_path / "a project"
    context, name = exported(path, project)
    texts = [*programs(context, name, 2000), *written.read_text().split("// -----")]
    assert_agreement(context, name, project, build(project, tmp_path / "build"), texts)


def test_cmath_as_an_external_project(tmp_path):
    """The folder `llvm` stands in for LLVM's own build, over the installed libraries."""
    project = tmp_path / "cmath"
    context, name = exported(EXAMPLES / "cmath/cmath.irdl.mlir", project)
    flags = ["-DLLVM_EXTERNAL_PROJECTS=cmath", f"-DLLVM_EXTERNAL_CMATH_SOURCE_DIR={project}"]
    tool = build(HERE / "llvm", tmp_path / "build", *flags)
    assert_agreement(context, name, project, tool, programs(context, name, 2000))


def check_random_constraints(folder, seed, count):
    """Each operation is tried on uses that it accepts, and on some that it refuses."""
    random, definitions, texts = Random(seed), {}, []
    while len(definitions) < count:
        is_extended = random.random() < 0.7
        context = irdlvm.Context()
        library = random_dialect(random, context, is_extended)
        try:
            [dialect] = context.add(library).dialects
        except irdlvm.LoadError:
            continue
        name, lines = f"d.op{len(definitions)}", instances(is_extended)
        definitions |= {x.name: x for x in dialect.types}
        definitions[name] = dialect.definitions["d.op"]._replace(name=name)
        refused = rejected_lines(context, lines)
        for is_refused in (False, True):
            chosen = [x for i, x in enumerate(lines, 1) if (i in refused) == is_refused]
            texts += [x.replace("d.op", name) for x in random.sample(chosen, min(len(chosen), 20))]
    context = irdlvm.Context()
    context.add(dialect._replace(definitions=definitions))
    project = export_dialect(context, "d")
    write_project(folder / "project", project.files)
    outputs = printed_by(build(folder / "project", folder / "build"), texts)
    lacking = {f'"{omission.subject}"' for omission in project.omissions}
    assert len(lacking) < count / 10
    for text, output in zip(texts, outputs, strict=True):
        is_valid = context.verify(text).ok
        # What is left out makes the tool accept more, and never less.
        assert bool(output) == is_valid or (output and text.partition("(")[0] in lacking), text


def test_random_constraints(tmp_path):
    check_random_constraints(tmp_path, seed=0, count=60)
