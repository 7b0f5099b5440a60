from importlib.util import find_spec

from support import ROOT
from tools_support import code_blocks


def test_the_examples_run_in_order(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {}
    for (language, *options), text in code_blocks(ROOT / "docs" / "embedding.md"):
        if language == "python" and all(find_spec(o.removeprefix("requires=")) for o in options):
            exec(compile(text, f"<{text.splitlines()[0]}>", "exec"), names)
    assert {"cmath", "stack", "late", "num", "ffi"} <= set(names["context"].dialect_names)
