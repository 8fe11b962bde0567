"""Makes sheets of one row's cells, for any rule set."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from msgspec import Struct

from fracas_rules.interface import Rules, Transcript, form_schema
from fracas_schema.validation import quoted
from fracas_schema.values import Data, JsonSchema, Refusal
from fracas_server.importers.cell_values import BadCell, is_filler, read_value, takes_none
from fracas_server.importers.rosters.columns import key_of
from fracas_server.importers.rosters.counts import count_in, doubt_about
from fracas_server.importers.sheet_fields import (
    EXTRAS,
    OWN_COLUMNS,
    PRINTED,
    SHEET,
    Column,
    Path,
    items,
    options,
    parts,
    squeezed,
)
from fracas_server.text_files import read_json

_GLOSSED = re.compile(r"([^()]+)\(([^()]+)\)")
_SPREADSHEET_ERROR = re.compile(r"#(?:DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!|N/A)")
_A_NUMBER = re.compile(r"[\d\s.,+]+")
_NOTES = ("notes",)


class Cell(Struct, frozen=True):
    heading: str
    text: str | None
    column: Column


@dataclass
class Reading:
    """Of one row. It has sheets only if it has no faults."""

    transcript: Transcript
    own: Data = field(default_factory=dict)
    """What it says besides the sheet: the name, the side."""
    sheets: list[Data] = field(default_factory=list)
    """One for each creature."""
    fields: frozenset[str] = frozenset()
    """Those of the sheet that it fills, or that follow from those."""
    faults: list[tuple[str, str]] = field(default_factory=list)
    """Each cause, after the heading of its cell."""


class _Given(Struct, frozen=True):
    heading: str
    path: Path
    value: Any


class _Numbered(dict[int, Any]):
    """A list whose items are still arriving, under the numbers in their headings."""


def read_row(cells: Sequence[Cell], rules: Rules, *, foreign: bool) -> Reading:
    filled = [cell for cell in cells if _says_something(cell)]
    of_sheet = [cell for cell in filled if cell.column.path[0] in (SHEET, PRINTED)]
    first: dict[str, Cell] = {}
    for cell in of_sheet:
        first.setdefault(key_of(cell.column.path), cell)
    broken = {key: cell for key, cell in first.items() if _SPREADSHEET_ERROR.fullmatch(cell.text or "")}
    row = Transcript(
        cells={key: cell.text for key, cell in first.items() if cell.text and key not in broken},
        faults={key: f"{cell.text} is a spreadsheet’s error, and no value." for key, cell in broken.items()},
        headed=frozenset(key_of(cell.column.path) for cell in cells),
        foreign=foreign,
    )
    reading = Reading(row)
    own = [cell for cell in filled if cell.column.path[0] not in (SHEET, PRINTED)]
    # A monster list's column may say how many appear, as dice.
    for cell in [cell for cell in own if cell.column.path == ("count",) and not _A_NUMBER.fullmatch(cell.text or "")]:
        row.remarks.append(f"{quoted(cell.text)} is no number of creatures, so one comes in.")
        own.remove(cell)
    reading.own = {str(each.path[0]): each.value for each in _read_cells(_with_notes_joined(own, row), rules, reading)}
    if not foreign:
        _take_count_from_name(reading, cells)
    row.count, row.name = reading.own.get("count"), reading.own.get("name", "")
    rules.ruleset.transcribe(rules.book, row)

    def heading_of(key: str) -> str:
        return first[key].heading if key in first else of_sheet[0].heading

    reading.faults += [(heading_of(key), cause) for key, cause in row.faults.items()]
    left = [
        Cell(heading_of(key), text, first[key].column if key in first else _plain_field(rules, key))
        for key, text in row.cells.items()
        if not key.startswith(PRINTED)
    ]
    given = [_Given(heading_of(source), _path(key), value) for key, (value, source) in row.values.items()]
    nulls = [cell for cell in first.values() if cell.text is None and key_of(cell.column.path) not in row.values]
    given += _read_cells([*left, *nulls], rules, reading)
    for cell in of_sheet:
        if cell.text != (other := first[key_of(cell.column.path)]).text:
            _read_cells([other, cell], rules, reading)
    reading.faults = list(dict.fromkeys(reading.faults))
    if not reading.faults:
        # A whole weapon goes before its parts, so that they add to it.
        _make_sheets(sorted(given, key=lambda each: len(each.path)), rules, reading, heading_of)
    return reading


def _may_be_an_export(cells: Sequence[Cell]) -> bool:
    """An older release wrote no count, so there a name such as "Orcs (6)" is one fighter's."""
    given = {cell.column.path[0] for cell in cells}
    nested = any(cell.heading.startswith(f"{SHEET}.") for cell in cells)
    return "count" not in given and (nested or given >= OWN_COLUMNS.keys())


def _take_count_from_name(reading: Reading, cells: Sequence[Cell]) -> None:
    """A cell for the count has the last word, so that a fighter can be called anything."""
    own, remarks = reading.own, reading.transcript.remarks
    written = own.get("name", "").strip()
    if _may_be_an_export(cells):
        if count_in(written):
            remarks.append("One comes in. If the name says how many there are, put that number under “Count”.")
        return
    # A heading such as "Monster" is one for kinds.
    of_a_kind = any(cell.column.path == ("name",) and cell.column.weak for cell in filter(_says_something, cells))
    found = None if own.get("count") == 1 else count_in(written, of_a_kind=of_a_kind)
    if found and own.get("count", found[1]) == found[1]:
        own["name"], own["count"] = found
        remarks.append("Their number is taken from the name.")
    elif "count" not in own and (doubt := doubt_about(written)):
        remarks.append(doubt)


def _says_something(cell: Cell) -> bool:
    path, schema = cell.column.path, cell.column.schema
    if cell.text is None:
        return path[0] == SHEET and takes_none(schema)
    may_be_filler = (
        (len(path) > 2 and path[-1] != "name") or path[0] == PRINTED or (cell.column.weak and path == _NOTES)
    )
    return cell.text != "" and not (may_be_filler and is_filler(cell.text, schema))


def _with_notes_joined(cells: list[Cell], row: Transcript) -> list[Cell]:
    """Any number of columns can go to the notes, each after its heading."""
    notes = [cell for cell in cells if cell.column.path == _NOTES and cell.text != "[]"]
    others = [cell for cell in cells if cell.column.path != _NOTES]
    if not any(cell.column.weak for cell in notes):
        return others + notes
    text = "\n".join(f"{cell.heading}: {cell.text}" if cell.column.weak else str(cell.text) for cell in notes)
    if len(text) > (longest := notes[0].column.schema["maxLength"]):
        row.remarks.append(f"The notes are cut to {longest:,} characters.")
    return [*others, Cell(notes[0].heading, text[:longest], notes[0].column)]


def _path(key: str) -> Path:
    return SHEET, *(int(step) if step.isdecimal() else step for step in key.split("."))


def _plain_field(rules: Rules, key: str) -> Column:
    return Column((SHEET, key), parts(form_schema(rules.ruleset.sheet))[key])


def _read_cells(cells: Sequence[Cell], rules: Rules, reading: Reading) -> list[_Given]:
    given: dict[Path, _Given] = {}
    for cell in cells:
        path = cell.column.path
        try:
            value = None if cell.text is None else _value(cell.text, path, cell.column.schema, rules)
            if (first := given.setdefault(path, _Given(cell.heading, path, value))).value != value:
                raise BadCell(f"it gives the same field as {quoted(first.heading)}, with another value.")
        except BadCell as fault:
            reading.faults.append((cell.heading, str(fault)))
    return list(given.values())


def _value(text: str, path: Path, schema: JsonSchema, rules: Rules) -> Any:
    inner, item = parts(schema), items(schema)
    if text.startswith(("{", "[")) and any(each.get("type") in ("object", "array") for each in options(schema)):
        try:
            return read_json(text, "the cell")
        except Refusal as refusal:
            raise BadCell(refusal.message) from None
    if item:
        return [] if squeezed(text) in ("", "none") else [_value(text, (*path, 1), item, rules)]
    try:
        return read_value(text, schema)
    except BadCell:
        # The rule set may know the spelling, or how to read "long sword 1d8".
        if len(path) == 2 and path[0] == SHEET:
            field = str(path[1])
            spelt = rules.ruleset.spell({field: text}).get(field, text)
            if spelt != text and _holds(schema, spelt):
                return spelt
        if len(path) == 2 and not inner and len(readings := _either_part(text, path, schema, rules)) == 1:
            return readings[0]
        if path == (SHEET, EXTRAS):
            raise BadCell("give each extra its own heading, such as “Extra: Stealth”.") from None
        if "name" in inner:
            return {"name": read_value(text, inner["name"])}
        if inner:
            example = f"{schema.get('title', '')} {next(iter(inner.values()))['title'].lower()}".strip()
            raise BadCell(f"this field has parts. Give each its own heading, such as “{example}”.") from None
        raise


def _either_part(text: str, path: Path, schema: JsonSchema, rules: Rules) -> list[Any]:
    """A monster's entry gives a value beside a gloss, in either order: "Elite (14)", "L (9 ft)"."""
    readings = []
    if found := _GLOSSED.fullmatch(text):
        for part in found.groups():
            with suppress(BadCell):
                readings.append(_value(part.strip(), path, schema, rules))
    return readings


def _holds(schema: JsonSchema, value: object) -> bool:
    try:
        return not isinstance(value, str) or read_value(value, schema) == value
    except BadCell:
        return False


def _make_sheets(given: list[_Given], rules: Rules, reading: Reading, heading_of: Callable[[str], str]) -> None:
    row = reading.transcript
    for differences in row.each or [{}]:
        whole = given + [_Given(heading_of(key), (SHEET, key), value) for key, value in differences.items()]
        sheet = _checked(whole, rules)
        if isinstance(sheet, str):
            # The cell to blame is the first with which the sheet goes wrong in this way.
            blamed = (each for count, each in enumerate(whole, 1) if _checked(whole[:count], rules) == sheet)
            cause = sheet.removeprefix("Check the sheet: ")
            reading.faults, reading.sheets = [(next(blamed).heading, cause)], []
            return
        reading.sheets.append(sheet)
    reading.sheets *= 1 if row.each else row.count or 1
    usual = _usual_sheet(rules)
    derived = (name for name, value in reading.sheets[0].items() if value != usual[name])
    reading.fields = frozenset((*derived, *(str(each.path[1]) for each in given)))


@lru_cache(maxsize=16)
def _usual_sheet(rules: Rules) -> Data:
    return rules.read_sheet({})


def _checked(given: Sequence[_Given], rules: Rules) -> Data | str:
    """The sheet, or what is wrong with it."""
    tree: Any = {}
    for each in given:
        tree = _with(tree, each.path[1:], each.value)
    try:
        return rules.read_sheet(_finished(tree))
    except Refusal as refusal:
        return refusal.message


def _with(tree: Any, path: Path, value: Any) -> Any:
    if not path:
        return value
    step = path[0]
    if isinstance(step, str):
        fields = tree if isinstance(tree, dict) else {}
        return fields | {step: _with(fields.get(step), path[1:], value)}
    numbered = _Numbered(enumerate(tree, 1) if isinstance(tree, list) else tree if isinstance(tree, _Numbered) else ())
    numbered[step] = _with(numbered.get(step), path[1:], value)
    return numbered


def _finished(tree: Any) -> Any:
    if isinstance(tree, _Numbered):
        return [_finished(tree[number]) for number in sorted(tree)]
    return {key: _finished(value) for key, value in tree.items()} if isinstance(tree, dict) else tree
