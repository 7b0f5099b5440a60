"""`-o` acts as the shell does, and loses nothing."""

import os
import resource
import shutil

import pytest
from support import EXAMPLES, run_cli

from irdlvm.cli.output import write_output

needs_plain_user = pytest.mark.skipif(os.geteuid() != 0, reason="needs root, to act as nobody")
NOBODY = 65534


def as_nobody(folder, action):
    """The name of the exception that the action raises, if any."""
    reader, writer = os.pipe()
    if os.fork() == 0:
        try:
            os.chdir(folder)
            os.setuid(NOBODY)
            action()
        except OSError as failure:
            os.write(writer, type(failure).__name__.encode())
        finally:
            os._exit(0)
    os.close(writer)
    os.wait()
    with open(reader) as replies:
        return replies.read()


@pytest.fixture
def old(tmp_path):
    tmp_path.chmod(0o777)
    (tmp_path / "out").write_text("the old content")
    return tmp_path / "out"


def test_links_and_modes_are_kept(old):
    old.chmod(0o640)
    (old.parent / "soft").symlink_to(old)
    write_output(str(old.parent / "soft"), "one")
    (old.parent / "hard").hardlink_to(old)
    for text in ("a longer text than the old one", "short"):
        write_output(str(old), text)
        assert [path.read_text() for path in old.parent.iterdir()] == [text] * 3
    assert old.stat().st_mode & 0o777 == 0o640 and (old.parent / "soft").is_symlink()


@needs_plain_user
@pytest.mark.filterwarnings("ignore:.*fork")
def test_permissions_are_those_of_the_file(old):
    old.chmod(0o444)
    assert as_nobody(old.parent, lambda: write_output("out", "new")) == "PermissionError"
    old.chmod(0o666)
    for mode, text in ((0o777, "by another user"), (0o555, "in a read-only folder")):
        old.parent.chmod(mode)
        assert as_nobody(old.parent, lambda text=text: write_output("out", text)) == ""
        assert (old.read_text(), old.stat().st_uid) == (text, 0)


def test_a_folder_that_does_not_exist_is_not_made_a_file(tmp_path):
    with pytest.raises(IsADirectoryError):
        write_output(f"{tmp_path}/new/", "text")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", ["new", "plain", "linked"])
def test_a_full_disk_loses_nothing(old, kind, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would cut its caches short.
    if kind == "linked":
        (old.parent / "hard").hardlink_to(old)
    before = sorted(old.parent.iterdir())

    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))

    output = old.parent / "new" if kind == "new" else old
    done = run_cli("show", "scf", "-o", output, preexec_fn=fill)
    assert (done.returncode, old.read_text()) == (2, "the old content")
    assert done.stderr == f"irdlvm: error: '{output}': File too large\n"
    assert sorted(old.parent.iterdir()) == before


def test_only_a_program_is_rewritten_in_place(tmp_path):
    shutil.copytree(EXAMPLES / "cmath", tmp_path, dirs_exist_ok=True)
    dialect = "cmath.irdl.mlir"
    before = (tmp_path / dialect).read_text()
    commands = [["show", dialect], ["compile", dialect], ["show", "cmath", "-I", "."]]
    for command in [*commands, ["opt", "conorm.mlir", "--irdl-file", dialect]]:
        done = run_cli(*command, "-o", f"./{dialect}", cwd=tmp_path)
        assert (done.returncode, (tmp_path / dialect).read_text()) == (2, before)
    assert run_cli("opt", "conorm.mlir", "-I", ".", "-o", "conorm.mlir", cwd=tmp_path).stderr == ""
