"""What the tests of every area share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
PUBLIC = ROOT.parent / "shared" / "public"

needs_public = pytest.mark.skipif(not PUBLIC.is_dir(), reason="needs ../shared/public")
plain_build = pytest.mark.skipif(
    "asan" in os.environ.get("LD_PRELOAD", ""), reason="the sanitizers take more stack and memory"
)


def needs_tool(*names):
    missing = [name for name in names if shutil.which(name) is None]
    return pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")


def run_cli(*arguments, stdin=None, **options):
    return subprocess.run(
        [sys.executable, "-m", "irdlvm", *map(str, arguments)],
        input=stdin or "",
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
        timeout=300,
        check=False,
        **options,
    )
