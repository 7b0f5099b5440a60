"""Follows docs/tutorial.md. A block's `file=`, `append=` or `into=` says where its text goes."""

import doctest
import re
import shlex
import subprocess
import sys

import pytest
from support import ROOT
from tools_support import code_blocks

PROGRAMS = {
    "irdlvm": [sys.executable, "-m", "irdlvm"],
    "lit": [sys.executable, "-c", "from lit.main import main; main()", "-j1"],
}


def edit(path, how, text):
    old = "" if how == "file" else path.read_text()
    path.write_text(old.rstrip().removesuffix("}") + text + "}\n" if how == "into" else old + text)


def test_the_tutorial(tmp_path):
    pytest.importorskip("lit")
    folder, status, commands, output = tmp_path, 0, 0, ""
    for (language, *options), text in code_blocks(ROOT / "docs" / "tutorial.md"):
        if language != "console":
            how, name = options[0].split("=")
            edit(folder / name, how, text)
            continue
        for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
            program, *arguments = shlex.split(command)
            assert status == (int(expected) if command == "echo $?" else 0), output
            status = 0
            if program == "cd":
                folder /= arguments[0]
            elif program != "echo":
                line = PROGRAMS[program] + arguments
                done = subprocess.run(line, cwd=folder, capture_output=True, text=True)
                status, output = done.returncode, (done.stdout + done.stderr).strip()
                matches = doctest.OutputChecker().check_output
                assert matches(expected.strip(), output, doctest.ELLIPSIS), f"{command}\n{output}"
                commands += 1
    assert status == 0 and commands > 5
