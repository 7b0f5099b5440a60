"""The README's examples give what it shows, and the docs' links lead somewhere."""

import re
import shlex
import subprocess
import sys

import pytest
from support import ROOT, run_cli

README = (ROOT / "README.md").read_text()


@pytest.mark.parametrize(
    "session", re.findall(r"(?s)```console\n(.*?)```", README), ids=lambda x: x.split("\n")[0][-24:]
)
def test_console_example(session):
    folder = ROOT
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", session):
        program, *arguments = shlex.split(command)
        if program == "cd":
            folder /= arguments[0]
        else:
            result = run_cli(*arguments, cwd=folder)
            assert result.stdout + result.stderr == shown


def test_python_example():
    [code] = re.findall(r"(?s)```python\n(.*?)```", README)
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=False).returncode == 0


def test_links():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text())
        for target in re.findall(r"\]\((?!http)([^)#]+)", prose):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
