import os
import subprocess
import sys

import pytest
from support import run_cli
from support.texts import write


def lit(folder):
    pytest.importorskip("lit")
    command = [sys.executable, "-c", "from lit.main import main; main()", "-v", "-j1", folder]
    # Neither irdlvm nor FileCheck is on this PATH.
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": ""})


def test_its_lit_tests_pass_and_can_fail(tmp_path):
    folder = tmp_path / "a space" / "my_dialect2"
    assert run_cli("new", folder).returncode == 0
    done = lit(folder / "test")
    assert (done.returncode, done.stdout.count("PASS: my_dialect2 ::")) == (0, 5), done.stdout
    patterns = folder / "lower.pdl.mlir"
    patterns.write_text(patterns.read_text().replace("maxui", "maxsi"))
    assert "FAIL: my_dialect2 :: prove.test" in lit(folder / "test" / "prove.test").stdout


@pytest.mark.parametrize("name", ["Upper", "a.b", "1st", "a__b", "arith", "taken", "."])
def test_refusals_change_nothing(tmp_path, name):
    write(tmp_path, {"taken/mine.txt": "kept"})
    done = run_cli("new", name, cwd=tmp_path)
    assert (done.returncode, "error" in done.stderr) == (2, True)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["mine.txt", "taken"]
