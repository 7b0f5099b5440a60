"""How `irdlvm synth` reads its flags."""

import pytest
from support import run_cli


@pytest.mark.parametrize("predicate", ["ne", "1 : i64"])
def test_an_enum_is_fixed_by_its_keyword_or_its_value(predicate):
    flags = ["--legal=arith.xori", "--type=i1", f"--attribute=predicate={predicate}"]
    done = run_cli("synth", *flags, "arith.cmpi")
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("pdl.pattern") == 1
    assert '"arith.xori"' in done.stdout
