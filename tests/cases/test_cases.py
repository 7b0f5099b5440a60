"""Each folder's `cmd` has irdlvm's arguments, and its model-labelled outcome.

`expect:` lists the right statuses. The output must match `says:`, and must not match `never:`.
"""

import re
import shlex
from pathlib import Path

import pytest
from support import run_cli

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/*/cmd"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_case(folder):
    arguments, *lines = (folder / "cmd").read_text(encoding="utf-8").splitlines()
    wanted = dict(line.split(": ", 1) for line in lines)
    done = run_cli(*shlex.split(arguments), cwd=folder)
    output = done.stdout + done.stderr
    assert str(done.returncode) in wanted["expect"].split(), output
    assert re.search(wanted.get("says", ""), output)
    assert "never" not in wanted or not re.search(wanted["never"], output)
