"""The README and the pages under docs/ lead only to what is there, and to all of it."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))
PICTURES = sorted((ROOT / "docs/images").iterdir())
MOST_BYTES = 150_000


@cache
def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings: a repeated one gets a number."""
    tokens, seen = parsed(page), Counter()
    for opening, heading in pairwise(tokens):
        if opening.type == "heading_open":
            words = "".join(part.content for part in heading.children)
            anchor = re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def links(page):
    """The file and the anchor of each link and picture that stays in the repository."""
    for token in (part for block in parsed(page) for part in block.children or [block]):
        written = re.findall(r'(?:src|href)="(.*?)"', token.content) if token.type.startswith("html") else []
        for address in map(urlsplit, [*written, *(token.attrs[key] for key in ("href", "src") if key in token.attrs)]):
            if not address.scheme:
                yield (
                    (page.parent / unquote(address.path)).resolve() if address.path else page,
                    unquote(address.fragment),
                )


def broken(page):
    return [
        (file, anchor) for file, anchor in links(page) if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_anchor_and_picture_is_there(page):
    assert broken(page) == []


def test_a_missing_page_anchor_or_picture_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The GM's `t2k` table\n\n[Here](#the-gms-t2k-table), [not here](page.md#gone), `[code](no.md)` and\n"
        '[a page](gone.md) <img src="inline.webp">\n\n| A |\n|---|\n| ![In a table](cell.webp) |\n'
    )
    assert broken(page) == [
        (page, "gone"),
        *((tmp_path / name, "") for name in ("gone.md", "inline.webp", "cell.webp")),
    ]


def test_the_readme_lists_every_page():
    assert set(PAGES) - {file for file, _ in links(README)} == set()


def test_every_picture_is_small_and_on_some_page():
    assert set(PICTURES) - {file for page in [README, *PAGES] for file, _ in links(page)} == set()
    assert [picture.name for picture in PICTURES if picture.stat().st_size > MOST_BYTES] == []
