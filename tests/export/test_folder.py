"""No file is lost that the export did not write."""

import os

import pytest

from irdlvm import LoadError
from irdlvm.export import write_project


def contents(folder):
    files = (x for x in folder.rglob("*") if x.is_file() and not x.name.startswith(".irdlvm"))
    return {str(x.relative_to(folder)): x.read_text() for x in files}


def test_its_own_files_are_replaced_or_removed(tmp_path):
    write_project(tmp_path, {"a": "1", "lib/b": "1", "same": "1"})
    (tmp_path / "mine").write_text("kept")
    os.utime(tmp_path / "same", (0, 0))
    write_project(tmp_path, {"a": "2", "same": "1"})
    assert contents(tmp_path) == {"a": "2", "mine": "kept", "same": "1"}
    assert (tmp_path / "same").stat().st_mtime == 0  # So nothing is built again.


def test_a_file_in_the_way_stops_everything(tmp_path):
    (tmp_path / "b").write_text("mine")
    with pytest.raises(LoadError, match="b' was not written by this command"):
        write_project(tmp_path, {"a": "1", "b": "1"})
    assert os.listdir(tmp_path) == ["b"] and contents(tmp_path) == {"b": "mine"}


def test_an_edited_file_is_neither_replaced_nor_removed(tmp_path):
    write_project(tmp_path, {"a": "1", "b": "1"})
    (tmp_path / "b").write_text("mine")
    with pytest.raises(LoadError, match="b' has been edited"):
        write_project(tmp_path, {"a": "2", "b": "1"})
    write_project(tmp_path, {"a": "2"})
    assert contents(tmp_path) == {"a": "2", "b": "mine"}


def test_commands_can_share_a_folder(tmp_path):
    write_project(tmp_path, {"d.irdl.mlir": "1"}, "specialize-d")
    write_project(tmp_path, {"CMakeLists.txt": "2"})
    assert contents(tmp_path) == {"d.irdl.mlir": "1", "CMakeLists.txt": "2"}


@pytest.mark.parametrize("make", [os.mkdir, lambda path: os.symlink("elsewhere", path)])
def test_a_folder_or_a_link_is_not_replaced(make, tmp_path):
    make(tmp_path / "a")
    with pytest.raises(LoadError, match="would be lost"):
        write_project(tmp_path, {"a": "1"})
    assert os.listdir(tmp_path) == ["a"]


def test_a_failure_on_the_way_is_undone(tmp_path):
    write_project(tmp_path, {"a": "1"})
    (tmp_path / "lib").write_text("a file")
    with pytest.raises(OSError):
        write_project(tmp_path, {"a": "2", "new/c": "2", "lib/b": "2"})
    assert contents(tmp_path) == {"a": "1", "lib": "a file"} and not (tmp_path / "new").exists()


@pytest.mark.parametrize("text", ["", "[]", '{"written_by_irdlvm": {"../a": ""}}'])
def test_a_damaged_list_is_refused(text, tmp_path):
    (tmp_path / ".irdlvm-export.json").write_text(text)
    with pytest.raises(LoadError, match="is not a list of the files"):
        write_project(tmp_path, {"a": "1"})


def test_the_output_must_be_a_folder_that_holds_the_files(tmp_path):
    with pytest.raises(LoadError, match="would not be inside"):
        write_project(tmp_path / "out", {"../a": "1"})
    (tmp_path / "out").write_text("mine")
    with pytest.raises(LoadError, match="is not a folder"):
        write_project(tmp_path / "out", {"a": "1"})
    assert contents(tmp_path) == {"out": "mine"}


def test_an_empty_name_is_not_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(LoadError, match="is not a folder"):
        write_project("", {"a": "1"})
