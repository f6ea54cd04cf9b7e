"""The documents' links and file names lead somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = ROOT / "protocol/cardscene/data/manual"
PAGES = sorted([ROOT / "README.md", *(ROOT / "docs").glob("*.md"), *MANUAL.glob("*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_and_source_file_that_a_page_names_exists(page):
    text = page.read_text("utf-8")
    assert text.startswith("# ")
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    for source in re.findall(r"`((?:card\w+|tests)/[\w/]+(?:\.py)?)`", text):
        homes = (ROOT, ROOT / "protocol", ROOT / "daemon", ROOT / "clients")
        assert any((home / source).exists() for home in homes), source


def test_every_page_can_be_reached_from_the_readme():
    indexes = "".join((ROOT / name).read_text("utf-8") for name in ("README.md", "docs/playing.md"))
    assert [page.name for page in PAGES if f"/{page.name})" not in indexes] == ["README.md"]
