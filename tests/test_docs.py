"""The docs' examples give what they show, and their links lead somewhere."""

import re
import shutil
from importlib import import_module

import pytest
from support import EXAMPLES, ROOT
from support.docs import Reader, code_blocks, is_available

import irdlvm
from irdlvm.analysis import checked

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_examples(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    Reader(tmp_path).follow(page)
    required = {options.get("requires") for _, options, _ in code_blocks(page)} - {None}
    if missing := sorted(name for name in required if not is_available(name)):
        pytest.skip(f"needs {', '.join(missing)}")


@pytest.mark.parametrize(
    "block",
    [
        "console\n$ echo a\nb",
        "console\n$ echo a",
        "console\n$ echo a\n...",
        "console\n$ false",
        "console\n$ true\n$ echo $?\n1",
        "python\nassert 1 == 2",
    ],
)
def test_a_wrong_example_fails(block, tmp_path):
    (tmp_path / "page.md").write_text(f"```{block}\n```\n")
    with pytest.raises(AssertionError):
        Reader(tmp_path).follow(tmp_path / "page.md")


def anchors(page):
    titles = re.findall(r"(?m)^#+ (.*)", re.sub(r"(?s)```.*?```", "", page.read_text()))
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_links(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text())
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_api_page_names_what_exists_and_all_that_the_guides_import():
    page = (ROOT / "docs" / "api.md").read_text()
    listed = {
        (module, name)
        for module, names in re.findall(r"(?m)^\| `(irdlvm[\w.]*)` \| (.*?) \|", page)
        for name in re.findall(r"`(\w+)`", names)
    }
    assert [x for x in listed if not hasattr(import_module(x[0]), x[1])] == []
    methods = re.findall(r"`(\w+)`", page.partition("## A context's methods")[2])
    assert [name for name in methods if not hasattr(irdlvm.Context, name)] == []
    guides = "".join(path.read_text() for path in (ROOT / "docs").glob("*.md"))
    imports = re.findall(r"(?m)^from (irdlvm[\w.]*) import (.*)", guides)
    assert {(module, x) for module, names in imports for x in names.split(", ")} - listed == set()


def test_the_table_of_dialects_is_up_to_date():
    assert checked.table() in (ROOT / "docs" / "dialects.md").read_text()


def test_the_recipes_name_files_that_exist():
    recipes = (ROOT / "docs" / "architecture.md").read_text().partition("## Adding things")[2]
    paths = re.findall(r"`((?:irdlvm|interp|tests)/[\w/.]*)`", recipes)
    assert paths and [x for x in paths if "NAME" not in x and not (ROOT / x).exists()] == []
