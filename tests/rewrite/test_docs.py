"""The examples in the pages on lowering and targets run as shown."""

import re
import shlex

import pytest
from rewrite_support import semantics_of
from support import ROOT, run_cli

from irdlvm.targets import load_target_text

PAGES = ["lowering.md", "targets.md"]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", PAGES)
def test_python(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    (code,) = blocks(page, "python")
    exec(code, {})


@pytest.mark.parametrize("page", PAGES)
def test_commands(page):
    (session,) = blocks(page, "console")
    move, *commands = session.replace("\\\n", "").split("$ ")[1:]
    for command, _, shown in (text.partition("\n") for text in commands):
        done = run_cli(*shlex.split(command)[1:], cwd=ROOT / move.split()[1])
        assert (done.returncode, done.stdout) == (0, shown or done.stdout)


def test_target_file():
    target = load_target_text(semantics_of().context, *blocks("targets.md", "mlir"))
    assert [target.cost("arith.muli", [type_] * 2) for type_ in ("i32", "i64")] == [1, 20]
