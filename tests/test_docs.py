"""The docs' examples give what they show, and their links lead somewhere."""

import re
import shutil

import pytest
from support import EXAMPLES, ROOT
from support.docs import Reader, code_blocks, is_available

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
