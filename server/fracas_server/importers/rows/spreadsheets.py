"""Finds the fighters' rows in a spreadsheet, as cells under headings."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from msgspec.structs import replace

from fracas_schema.validation import quoted
from fracas_schema.values import Refusal
from fracas_server.counting import counted, some_of
from fracas_server.importers.cell_values import unguarded
from fracas_server.importers.rows.cells import MOST_COLUMNS, MOST_ROWS, Row, Rows, require_few
from fracas_server.importers.sheet_fields import is_name_heading, squeezed

_SEPARATORS = {"\t": "Tab-separated cells", ",": "CSV", ";": "CSV", "|": "Cells between bars"}
_ROWS_BEFORE_HEADINGS = 50
_LONGEST_HEADING = 40
# A row put after the last, which comes back whole only if every quotation mark was closed.
_END = "\0"
_EMPTY: list[str] = []
# What Markdown puts under a table's headings, and round a block of text.
_RULED_LINE = re.compile(r":?-{2,}:?|```|")
_SUBTITLE = re.compile(r"(?:level|room|area|floor|encounter|chapter|part) [0-9]+[a-z]?\s*(?:$|[:.–—-])", re.IGNORECASE)
_TOTAL = re.compile(r"(grand|sub)?totals?|sum|average")


def spreadsheet_rows(text: str, what: str) -> Rows | None:
    """None if no row near the top has a heading for names."""
    found = [(heading, each) for each in _SEPARATORS if (heading := _heading_row(_first_lines(text, each)))]
    if not found:
        return None
    (_, top), separator = max(found, key=lambda each: each[0][0])
    lines = _lines(text, separator, what)
    # Pasted cells often lose their last tabs, but a saved file's rows are all of one length.
    short = (
        number for number, line in enumerate(lines[top:], top + 1) if _is_row(line) and any(lines[top][len(line) :])
    )
    if not text.endswith("\n") and separator != "\t" and next(short, None) == len(lines):
        cause = f"it ends in the middle of row {len(lines)}, so it may have been cut short"
        raise Refusal("invalid", f"Cannot read {what}: {cause}. If not, end that row with a line break.")
    return _under_headings(lines, top, _SEPARATORS[separator], separator, what)


def nameless_rows(text: str, what: str) -> Rows | None:
    """A table with no heading for names, so that the GM can say which column has them. None if it is no table."""
    for separator, format in _SEPARATORS.items():
        lines = [line for line in _first_lines(text, separator) if _is_row(line)]
        if len(lines) > 1 and len({len(line) for line in lines[1:]} | {len(lines[0])}) == 1 and _could_head(lines[0]):
            return grid_rows(_lines(text, separator, what), format, what)
    return None


def grid_rows(lines: Sequence[Sequence[str]], format: str, what: str) -> Rows | None:
    """From cells that are already apart."""
    first = lines[:_ROWS_BEFORE_HEADINGS]
    if heading := _heading_row(first):
        return _under_headings(lines, heading[1], format, "", what)
    top = next((place for place, line in enumerate(first) if _could_head(line)), None)
    return None if top is None else replace(_under_headings(lines, top, format, "", what), nameless=True)


def _could_head(line: Sequence[str]) -> bool:
    filled = [cell for cell in line if cell.strip()]
    return len(filled) > 1 and all(len(cell) <= _LONGEST_HEADING and any(map(str.isalpha, cell)) for cell in filled)


def _is_row(line: Sequence[str]) -> bool:
    return any(line) and not all(_RULED_LINE.fullmatch(cell.strip()) for cell in line)


def _under_headings(lines: Sequence[Sequence[str]], top: int, format: str, separator: str, what: str) -> Rows:
    headings = [" ".join(unguarded(cell).split()) for cell in lines[top]]
    if len(headings) > MOST_COLUMNS:
        raise Refusal("limit", f"Cannot read {what}: a roster has at most {MOST_COLUMNS:,} columns.")
    named = [heading or f"column {place} (no heading)" for place, heading in enumerate(headings, 1)]
    rows: list[Row] = []
    for number, line in enumerate(lines[top + 1 :], top + 2):
        if not _is_row(line) or line == lines[top]:
            continue
        require_few(rows, what)
        fault = ""
        if any(cell.strip() for cell in line[len(headings) :]):
            fix = f"Put double quotes around a cell that holds {'a tab' if separator.isspace() else quoted(separator)}"
            fault = f"row {number} has {len(line)} cells, but there are {len(headings)} headings. {fix}."
        cells = zip_longest(named, map(unguarded, line[: len(named)]), fillvalue="")
        rows.append(Row(f"Row {number}", tuple(cells), fault=fault))
    totals = [rows.pop()] if len(rows) > 1 and _is_total(rows[-1]) else []
    leaves = [f"{row.place}, which is a total" for row in totals]
    if len(headings) > 2 and (titles := {row.place: title for row in rows if (title := _subtitle(row))}):
        rows = [row for row in rows if row.place not in titles]
        leaves.append(f"{counted(len(titles), 'title')} between the rows: {some_of([*map(quoted, titles.values())])}")
    return Rows(format, tuple(rows), leaves=tuple(leaves))


def _subtitle(row: Row) -> str:
    filled = [text for _, text in row.cells if text]
    return filled[0] if len(filled) == 1 and _SUBTITLE.match(filled[0]) else ""


def _is_total(row: Row) -> bool:
    words = [text for _, text in row.cells if text and any(map(str.isalpha, text))]
    return len(words) == 1 and _TOTAL.fullmatch(squeezed(words[0])) is not None


def _first_lines(text: str, separator: str) -> list[list[str]]:
    lines = []
    try:
        for line in islice(_reader(text[:200_000], separator), _ROWS_BEFORE_HEADINGS):
            lines.append(line)
    except csv.Error:
        pass  # The rows above the damage still count.
    return lines


def _heading_row(lines: Iterable[Sequence[str]]) -> tuple[int, int] | None:
    """How many headings the likeliest row has, and which row it is."""
    found: list[tuple[int, int]] = []
    for place, line in enumerate(lines):
        if any(map(is_name_heading, line)):
            found.append((sum(bool(cell.strip()) for cell in line), place))
            if found[-1][0] > 2:
                break
    # A title may be "Name: Dock gang" or "NPC", and a fighter may be called "Fighter".
    return next((each for each in found if each[0] > 1 and each[0] >= found[-1][0]), found[0]) if found else None


def _lines(text: str, separator: str, what: str) -> list[list[str]]:
    whole = text.removesuffix("\n") + "\n" + _END
    try:
        try:
            lines = _not_too_many(_reader(whole, separator, strict=True), what)
        except csv.Error:
            # Pasted cells keep the quotation marks of `"Mad" Max` as they were typed.
            pasted = separator == "\t" and all(line.count('"') % 2 == 0 for line in text.split("\n"))
            lines = _not_too_many(_reader(whole, separator, plain=pasted), what)
    except csv.Error:
        raise Refusal("invalid", f"Cannot read {what}: a cell is far too long, or a quote is never closed.") from None
    if lines[-1] != [_END]:
        raise Refusal("invalid", f"Cannot read {what}: a quote in row {len(lines)} is never closed. Is it cut short?")
    return lines[:-1]


def _not_too_many(lines: Iterator[list[str]], what: str) -> list[list[str]]:
    """Stops early in a file that is far too long. A spreadsheet may end in a million empty rows, which do not count."""
    kept, filled = [], 0
    for line in lines:
        kept.append(line if any(line) else _EMPTY)
        if (filled := filled + (kept[-1] is line and _is_row(line))) > 3 * MOST_ROWS:
            require_few(kept, what)
    return kept


def _reader(text: str, separator: str, *, strict: bool = False, plain: bool = False) -> Iterator[list[str]]:
    quote = None if plain else '"'
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict, quotechar=quote)
