import json
import random
import re
from pathlib import Path

import pytest
from support import EXAMPLES, run_cli
from support.random_dialects import instances, random_dialect, rejected_lines
from support.texts import CMATH, maker, write

import irdlvm
from irdlvm.analysis import survey
from irdlvm.analysis.lint import lint
from irdlvm.diagnostics import LoadError
from irdlvm.irdl.constraints import AnyOf
from irdlvm.irdl.model import Library
from irdlvm.irdl.writer import value_names

CASES = (Path(__file__).parent / "lint_cases.mlir").read_text().split("// -----\n")


def findings(text):
    context = irdlvm.Context()
    return lint(context.load_text(text), context.definition)


@pytest.mark.parametrize("text", CASES, ids=lambda text: text.partition("\n")[0][3:])
def test_each_finding_is_at_its_line(text):
    marks = [re.search(r"// (error|warning): (.*)", line) for line in text.split("\n")]
    expected = [(number, *mark.groups()) for number, mark in enumerate(marks, 1) if mark]
    found = sorted(findings(text), key=lambda each: each.location.line)
    assert [(f.location.line, f.severity) for f in found] == [mark[:2] for mark in expected], found
    for each, (_, _, words) in zip(found, expected, strict=True):
        assert words in str(each)


def test_the_stock_dialects_and_the_examples_are_clean():
    context = irdlvm.Context()
    dialects = tuple(map(context.dialect, context.dialect_names))
    found = lint(Library(dialects), context.definition)
    # The index casts tie their sides on purpose.
    assert [
        str(each) for each in found if not re.search("index.cast.* are tied", each.message)
    ] == []
    assert run_cli("lint", "--strict", EXAMPLES).stderr == ""


@pytest.mark.parametrize("extended", [False, True])
def test_no_finding_is_wrong_on_random_dialects(extended):
    """The VM accepts no instance of what is unsatisfiable, and the same without a dead branch."""
    lines, generator, seen = instances(extended), random.Random(5), set()
    for _ in range(80):
        context = irdlvm.Context()
        library = random_dialect(generator, context, extended)
        try:
            context.add(library)
        except LoadError:
            continue
        for found in lint(library, context.definition):
            dead = re.match(r"branch '(%\w+)' of any_of '(%\w+)'.*dead: (?!it is)", found.message)
            if found.severity == "error":
                seen.add("unsatisfiable")
                assert len(rejected_lines(context, lines)) == len(lines), irdlvm.write_irdl(library)
            elif dead:
                seen.add("dead")
                before = rejected_lines(context, lines)
                assert rejected_without(library, *dead.groups(), lines) == before, found.message
    assert seen == {"unsatisfiable", "dead"}


def rejected_without(library, branch, choice, lines):
    names = value_names(library.dialects[0].definitions["d.op"].constraints)
    [any_of] = [each for each in names if names[each] == choice and isinstance(each, AnyOf)]
    whole, context = any_of.inputs, irdlvm.Context()
    any_of.inputs = tuple(each for each in whole if names[each] != branch)
    try:
        context.add(library)
        return rejected_lines(context, lines)
    finally:
        any_of.inputs = whole


def pigeons(count):
    """One attribute more than there are values, and no two equal."""
    lines = [f"%v{i} = irdl.is {i}" for i in range(count - 1)]
    values = ", ".join(f"%v{i}" for i in range(count - 1))
    for i in range(count):
        lines.append(f"%p{i} = irdl.any_of({values})")
        lines += (f"%n{i}_{j} = irdlvm.not(%p{j})" for j in range(i))
        others = "".join(f", %n{i}_{j}" for j in range(i))
        lines.append(f"%a{i} = irdl.all_of(%p{i}{others})")
    entries = ", ".join(f'"a{i}" = %a{i}' for i in range(count))
    body = "\n".join([*lines, f"irdl.attributes {{{entries}}}"])
    return f"irdl.dialect @d {{ irdl.operation @o {{\n{body}\n}} }}"


def test_both_sides_of_the_step_limit(monkeypatch):
    monkeypatch.setattr(survey, "MAX_STEPS", 5000)
    assert findings(pigeons(4))[0].severity == "error"
    assert findings(pigeons(12))[0].severity == "undecided"


def test_shared_branches_do_not_multiply():
    lines = ["%a0 = irdl.is i32", "%b0 = irdl.is i64"]
    for i in range(1, 61):
        lines += [f"%{name}{i} = irdl.any_of(%a{i - 1}, %b{i - 1})" for name in "ab"]
    lines += ["%f = irdl.is f32", "%c = irdl.all_of(%a60, %b60, %f)", "irdl.results(r: %c)"]
    found = findings("irdl.dialect @d { irdl.operation @o {\n" + "\n".join(lines) + "} }")
    assert [each.severity for each in found] == ["error"]


def test_exit_statuses_and_formats(tmp_path):
    unused = maker("b").replace("%t =", "%u = irdl.any %t =")
    files = {"error.irdl.mlir": maker("a", "1"), "warning.irdl.mlir": unused, "broken.mlir": "{"}
    write(tmp_path, files)

    def status(*arguments):
        return run_cli("lint", *arguments, cwd=tmp_path).returncode

    assert [status(CMATH), status("warning.irdl.mlir"), status("broken.mlir")] == [0, 0, 2]
    assert status("-") == 2
    assert status("--strict", "warning.irdl.mlir") == 1
    done = run_cli("lint", "--format=json", ".", cwd=tmp_path)
    severities = [found["severity"] for found in json.loads(done.stdout)["diagnostics"]]
    assert (done.returncode, severities) == (1, ["error", "warning"])
