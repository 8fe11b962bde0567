"""A monster table as it is copied from a PDF or typed, with nothing but spaces between its columns."""

import re

from fracas_server.importers.rows.cells import Row, Rows, require_few
from fracas_server.importers.rows.stat_labels import CORE, DAMAGE, label_of
from fracas_server.importers.sheet_fields import is_name_heading

_LINES_BEFORE_HEADINGS, _LONGEST_LINE = 50, 1000
_FIRST_FIGURE = re.compile(r"\s(?=[-−–]?[0-9½¼]|[-–—]\s)")
# "6 [14]", "1-4 / 1-4" and "1d4 hp" are each one cell.
_CELL = re.compile(r"\S+(?:\s(?:[(\[][^()\[\]]*[)\]]|(?:/|or|to)\s\S+|hp\b))*")


def spaced_rows(text: str, what: str) -> Rows | None:
    """None unless a line near the top is a heading for names and then some of a stat block's labels."""
    lines = [line.strip()[:_LONGEST_LINE] for line in text.split("\n")]
    top = next((place for place, line in enumerate(lines[:_LINES_BEFORE_HEADINGS]) if _headings(line)), None)
    if top is None:
        return None
    headings, rows = _headings(lines[top]), []
    for number, line in enumerate(lines[top + 1 :], top + 2):
        if any(map(str.isalnum, line)) and line != lines[top]:
            rows.append(_row(number, line, headings))
            require_few(rows, what)
    return Rows("A table", tuple(rows), rules="adnd")


def _headings(line: str) -> list[str]:
    for words in (re.split(r"\s{2,}", line), line.split()):
        labelled = len(set(map(label_of, words[1:30])) & set(CORE)) > 1
        if labelled and is_name_heading(words[0]) and not re.search(r"\b[0-9]|:", line):
            return words
    return []


def _row(number: int, line: str, headings: list[str]) -> Row:
    cells = re.split(r"\s{2,}", line)
    if len(cells) != len(headings):
        name, *rest = _FIRST_FIGURE.split(" ".join(line.split()), maxsplit=1)
        cells = [name, *_CELL.findall("".join(rest))]
        # Only the last column can be told to hold several words.
        if len(cells) > len(headings) and label_of(headings[-1]) in (None, DAMAGE, "SA", "SD"):
            cells[len(headings) - 1 :] = [" ".join(cells[len(headings) - 1 :])]
    cause = f"row {number} has {len(cells)} cells, but there are {len(headings)} headings."
    padded = zip(headings, [*cells, *[""] * len(headings)], strict=False)
    return Row(f"Row {number}", tuple(padded), fault="" if len(cells) == len(headings) else cause)
