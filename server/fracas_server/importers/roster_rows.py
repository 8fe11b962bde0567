"""Finds the fighters' rows in spreadsheet text or in JSON, as cells under headings."""

import csv
import io
import json
import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from msgspec import Struct

from fracas_schema.validation import quoted
from fracas_schema.values import Refusal
from fracas_server.importers.cell_values import unguarded
from fracas_server.importers.sheet_fields import EXTRAS, SHEET, is_name_heading, squeezed

_SEPARATORS = {"\t": "Tab-separated cells", ",": "CSV", ";": "CSV", "|": "Cells between bars"}
_ROWS_BEFORE_HEADINGS = 50
MOST_COLUMNS = 1000
# A row put after the last, which comes back whole only if every quotation mark was closed.
_END = "\0"
# What Markdown puts under a table's headings, and round a block of text.
_RULED_LINE = re.compile(r":?-{2,}:?|```|")
_TOTAL = re.compile(r"(grand|sub)?totals?|sum|average")
_LISTS = ("fighters", "roster", "characters", "npcs")


class Row(Struct, frozen=True):
    place: str
    """As the user would look for it: "Row 3"."""
    cells: tuple[tuple[str, str | None], ...]
    """Each with its heading. None is JSON's null."""


class Rows(Struct, frozen=True):
    format: str
    rows: tuple[Row, ...]
    part: str = "column"
    rules: str | None = None
    """The rule set that the file says it is for."""
    leaves: tuple[str, ...] = ()
    lone: bool = False
    """It is one JSON object with a name, as a great many files are."""


def spreadsheet_rows(text: str, what: str) -> Rows | None:
    """None if no row near the top has a heading for names."""
    found = [(heading, separator) for separator in _SEPARATORS if (heading := _heading_row(text, separator))]
    if not found:
        return None
    (_, top), separator = max(found, key=lambda each: each[0][0])
    lines = _lines(text, separator, what)
    headings = [" ".join(unguarded(cell).split()) for cell in lines[top]]
    if len(headings) > MOST_COLUMNS:
        raise Refusal("limit", f"Cannot read {what}: a roster has at most {MOST_COLUMNS:,} columns.")
    named = [heading or f"column {place} (no heading)" for place, heading in enumerate(headings, 1)]
    rows, short = [], []
    for number, line in enumerate(lines[top + 1 :], top + 2):
        if all(_RULED_LINE.fullmatch(cell.strip()) for cell in line) or line == lines[top]:
            continue
        if any(cell.strip() for cell in line[len(headings) :]):
            cause = f"row {number} has {len(line)} cells, but there are {len(headings)} headings"
            fix = f"Put double quotes around a cell that holds {'a tab' if separator.isspace() else quoted(separator)}"
            raise Refusal("invalid", f"Cannot read {what}: {cause}. {fix}.")
        if any(headings[len(line) :]):
            short.append(number)
        cells = zip_longest(named, map(unguarded, line[: len(named)]), fillvalue="")
        rows.append(Row(f"Row {number}", tuple(cells)))
    # Pasted cells often lose their last tabs, but a saved file's rows are all of one length.
    if short == [len(lines)] and not text.endswith("\n") and separator != "\t":
        cause = f"it ends in the middle of row {len(lines)}, so it may have been cut short"
        raise Refusal("invalid", f"Cannot read {what}: {cause}. If not, end that row with a line break.")
    totals = [rows.pop()] if len(rows) > 1 and _is_total(rows[-1]) else []
    return Rows(_SEPARATORS[separator], tuple(rows), leaves=tuple(f"{row.place}, which is a total" for row in totals))


def json_rows(value: object, what: str) -> Rows | None:
    """From a list of fighters, an object that holds one, or a single fighter. None if it is none of those."""
    rules, lone = None, False
    if isinstance(value, dict):
        keys = {squeezed(key): item for key, item in value.items()}
        rules = keys.get("rules")
        lists = [keys[key] for key in _LISTS if key in keys] or [item for item in keys.values() if _has_names(item)]
        if any(map(is_name_heading, value)) and not any(key in keys for key in _LISTS):
            value, lone = [value], True
        elif len(lists) == 1:
            value = lists[0]
    if not (value == [] or _has_names(value)):
        return None
    assert isinstance(value, list)
    rows = []
    for number, fighter in enumerate(value, 1):
        if not isinstance(fighter, dict):
            raise Refusal("invalid", f"Cannot read {what}: fighter {number} is {quoted(fighter)}, not an object.")
        own = {key: item for key, item in fighter.items() if key != "rules" and (key != SHEET or item)}
        rows.append(Row(f"Fighter {number}", tuple(_flattened(own, ""))))
    return Rows("JSON", tuple(rows), "field", rules if isinstance(rules, str) else None, lone=lone)


def _is_total(row: Row) -> bool:
    words = [text for _, text in row.cells if text and any(map(str.isalpha, text))]
    return len(words) == 1 and _TOTAL.fullmatch(squeezed(words[0])) is not None


def _has_names(value: object) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) and any(map(is_name_heading, item)) for item in value)


def _flattened(value: object, heading: str) -> Iterator[tuple[str, str | None]]:
    if isinstance(value, dict) and squeezed(heading).removeprefix(SHEET) == EXTRAS:
        # As cells, the text "007" could not be told from a number.
        yield heading, json.dumps(value)
    elif isinstance(value, dict | list) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flattened(item, f"{heading}.{key}" if heading else str(key))
    elif heading:
        yield heading, None if value is None else str(value)


def _heading_row(text: str, separator: str) -> tuple[int, int] | None:
    """How many headings the likeliest row has, and which row it is."""
    found: list[tuple[int, int]] = []
    try:
        for place, line in enumerate(islice(_reader(text[:200_000], separator), _ROWS_BEFORE_HEADINGS)):
            if any(map(is_name_heading, line)):
                found.append((sum(bool(cell.strip()) for cell in line), place))
                if found[-1][0] > 2:
                    break
    except csv.Error:
        pass  # The rows above the damage still count.
    # A title may be "Name: Dock gang" or "NPC", and a fighter may be called "Fighter".
    return next((each for each in found if each[0] > 1 and each[0] >= found[-1][0]), found[0]) if found else None


def _lines(text: str, separator: str, what: str) -> list[list[str]]:
    whole = text.removesuffix("\n") + "\n" + _END
    try:
        try:
            lines = list(_reader(whole, separator, strict=True))
        except csv.Error:
            # Pasted cells keep the quotation marks of `"Mad" Max` as they were typed.
            pasted = separator == "\t" and all(line.count('"') % 2 == 0 for line in text.split("\n"))
            lines = list(_reader(whole, separator, plain=pasted))
    except csv.Error:
        raise Refusal("invalid", f"Cannot read {what}: a cell is far too long, or a quote is never closed.") from None
    if lines[-1] != [_END]:
        raise Refusal("invalid", f"Cannot read {what}: a quote in row {len(lines)} is never closed. Is it cut short?")
    return lines[:-1]


def _reader(text: str, separator: str, *, strict: bool = False, plain: bool = False) -> Iterator[list[str]]:
    quote = None if plain else '"'
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict, quotechar=quote)
