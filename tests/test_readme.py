"""The docs' examples give what they show, and their links lead somewhere."""

import re
import shlex
import subprocess
import sys

import pytest
from support import ROOT, run_cli

README = (ROOT / "README.md").read_text()


def test_console_examples_in_order():
    folder = ROOT
    session = "".join(re.findall(r"(?s)```console\n(.*?)```", README))
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", session):
        program, *arguments = shlex.split(command)
        if program == "cd":
            folder /= arguments[0]
        else:
            result = run_cli(*arguments, cwd=folder)
            assert result.stdout + result.stderr == shown


@pytest.mark.parametrize(
    "page",
    ["README", *(f"docs/{x}" for x in ("lowering", "opt", "semantics", "synthesis", "targets"))],
)
def test_python_example(page):
    code = re.search(r"(?s)```python\n(.*?)```", (ROOT / f"{page}.md").read_text())[1]
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_links():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text())
        for target in re.findall(r"\]\((?!http)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
