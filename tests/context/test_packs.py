"""A pack gives what compiling would, and is not used once something that it rests on changes."""

import marshal

import pytest

import irdlvm
from irdlvm.context import packs
from irdlvm.context.linker import Linker
from irdlvm.context.packing import packed
from irdlvm.context.stock import new_registry

LOAD = "func.func @f(%m: memref<f32>) { %x = memref.load %m[] : memref<f32> return }"


@pytest.fixture(scope="module")
def memref_pack():
    return packs.Pack(*marshal.loads(packed("memref"))[1:])


@pytest.fixture
def asked(monkeypatch, memref_pack):
    """The names that were compiled afresh."""
    names, describe = [], Linker.describe
    monkeypatch.setattr(packs, "read_pack", {"memref": memref_pack}.get)
    monkeypatch.setattr(
        Linker, "describe", lambda self, *given: names.append(given[0]) or describe(self, *given)
    )
    return names


@pytest.mark.parametrize("question", ["program", "syntax", "printer", "rules"])
def test_a_pack_holds_the_compilers_code(memref_pack, question):
    linker = Linker(new_registry())
    entries = {name: x[question] for name, x in memref_pack.entries.items() if question in x}
    assert entries
    for name, content in entries.items():
        assert packs.unpack_program(content) == getattr(linker, question)(name), name


def test_a_program_needs_no_compiler(asked):
    assert irdlvm.Context().verify(LOAD).ok
    assert "memref.load" not in asked


def test_an_overlay_takes_the_place_of_the_pack(asked, tmp_path):
    overlay = """irdl.dialect @memref attributes {irdlvm.extends} {
      irdl.operation @load { irdlvm.rule "result.width == 64" } }"""
    context = irdlvm.Context()
    assert context.verify(LOAD).ok
    context.load_text(overlay)
    assert context.verify(LOAD).verdict == "invalid"
    (tmp_path / "memref.irdl.mlir").write_text("irdl.dialect @memref { irdl.operation @load }")
    assert irdlvm.Context(search_paths=[tmp_path]).verify(LOAD).verdict == "invalid"


def test_a_verifier_is_run_on_a_stock_operation(asked):
    context = irdlvm.Context()
    context.register_verifier("memref.load", lambda _: "is not wanted")
    assert "is not wanted" in str(context.verify(LOAD))


def test_a_stale_pack_is_not_read(monkeypatch, tmp_path):
    monkeypatch.setattr(packs, "FOLDER", str(tmp_path))
    for name, stamp in (("fresh", packs.stamp()), ("stale", packs.stamp() + 1)):
        (tmp_path / f"{name}.pack").write_bytes(marshal.dumps((stamp, (), {})))
    read = packs.read_pack.__wrapped__
    assert read("fresh") and not read("stale") and not read("absent")
