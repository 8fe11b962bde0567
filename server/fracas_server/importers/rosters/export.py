"""Writes fighters as a roster that imports again."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from fracas_rules.interface import AnyRuleSet, Rules, form_schema
from fracas_schema.values import Data, JsonSchema
from fracas_server.importers.cell_values import BadCell, guarded, is_filler, read_value
from fracas_server.importers.rosters.counts import count_in, doubt_about
from fracas_server.importers.rosters.roster import RosterFighter
from fracas_server.importers.rows.cells import MOST_COLUMNS
from fracas_server.importers.sheet_fields import (
    EXTRA,
    EXTRAS,
    GROUP_COLUMNS,
    OWN_COLUMNS,
    SHEET,
    Path,
    find_column,
    items,
    options,
    parts,
)

# Few fighters have these, so they are written only for those who do.
_OCCASIONAL = {"weapons", "powers", "immune", "morale", "body", "prop", EXTRAS}
_LISTS = ("weapons", "powers", EXTRAS)

Cells = dict[Path, str | float]


def examples(rules: Rules) -> list[RosterFighter]:
    """For a template: one who is unarmed, and one with a weapon, so that it has the headings for that."""
    armed = {"weapons": list(rules.full.stock_weapons[:1])} if rules.full else {}
    first, second = rules.ruleset.demo
    return [
        RosterFighter(name=first.name, side="Party", sheet=rules.read_sheet(first.sheet)),
        RosterFighter(name=second.name, side="Foes", sheet=rules.read_sheet(second.sheet | armed)),
    ]


def roster_json(fighters: Sequence[RosterFighter], ruleset: AnyRuleSet) -> str:
    return json.dumps({"rules": ruleset.id, "fighters": _plain(fighters, ruleset)}, indent=2, ensure_ascii=False)


def roster_csv(fighters: Sequence[RosterFighter], ruleset: AnyRuleSet) -> str:
    plain = _plain(fighters, ruleset)
    headings, rows = _laid_out(plain, ruleset.sheet, ())
    if len(headings) > MOST_COLUMNS:
        headings, rows = _laid_out(plain, ruleset.sheet, _LISTS)
    stream = io.StringIO()
    # All text is quoted, so that a spreadsheet that splits at semicolons finds no formula inside a name.
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(headings.values())
    writer.writerows([cells.get(path, "") for path in headings] for cells in rows)
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    return "\ufeff" + stream.getvalue()


def _plain(fighters: Sequence[RosterFighter], ruleset: AnyRuleSet) -> list[Data]:
    fields, plain = parts(form_schema(ruleset.sheet)), msgspec.to_builtins(list(fighters))
    for sheet in (fighter[SHEET] for fighter in plain):
        for name in fields.keys() & sheet.keys() & _OCCASIONAL:
            if _is_default(sheet[name], fields[name]):
                del sheet[name]
        for name in fields.keys() & sheet.keys() & {"powers", "prop"}:
            sheet[name] = _without_defaults(sheet[name], fields[name])
    # Without its count, a fighter who is called "Orcs (6)" would come back as six.
    return [each | {"count": 1} if count_in(each["name"]) or doubt_about(each["name"]) else each for each in plain]


def _is_default(value: Any, field: JsonSchema) -> bool:
    return "default" in field and msgspec.json.encode(value) == msgspec.json.encode(field["default"])


def _without_defaults(value: Any, schema: JsonSchema) -> Any:
    if (item := items(schema)) and isinstance(value, list | tuple):
        return [_without_defaults(each, item) for each in value]
    if not ((inner := parts(schema)) and isinstance(value, dict)):
        return value
    kept = {name: _without_defaults(v, inner[name]) for name, v in value.items() if not _is_default(v, inner[name])}
    # Something must stand for it, or it would not be there at all.
    return kept or dict([(name, each) for name, each in value.items() if each is not None][:1])


def _laid_out(fighters: list[Data], sheet: type, as_json: Sequence[str]) -> tuple[dict[Path, str], list[Cells]]:
    """The heading of each column, and each fighter's cells. The fields named in `as_json` take one cell each."""
    fields = parts(form_schema(sheet))
    fields |= {name: {"title": fields[name]["title"]} for name in as_json if name in fields}
    whole = {"properties": OWN_COLUMNS | GROUP_COLUMNS | {SHEET: {"properties": fields}}}
    rows = [dict(_cells(fighter, whole, ())) for fighter in fighters]
    headings: dict[Path, str] = {("name",): "Name"}
    filled = dict.fromkeys(path for cells in rows for path in cells)
    for path, label in _columns([fighter[SHEET] for fighter in fighters], {"properties": fields}, (SHEET,), ""):
        if path in filled or (len(path) == 2 and path[1] not in _OCCASIONAL):
            found = find_column(sheet, label)
            headings[path] = label if found and found.path == path else ".".join(map(str, path))
    if EXTRAS not in as_json:
        for cells, fighter in zip(rows, fighters, strict=True):
            if (extras := fighter[SHEET].get(EXTRAS)) and all(_fits_a_cell(sheet, *each) for each in extras.items()):
                del cells[SHEET, EXTRAS]
                for label, value in extras.items():
                    headings[SHEET, EXTRAS, label] = _heading_for(label)
                    cells[SHEET, EXTRAS, label] = guarded(value) if isinstance(value, str) else value
        if not any((SHEET, EXTRAS) in cells for cells in rows):
            headings.pop((SHEET, EXTRAS), None)
    own = OWN_COLUMNS | {key: field for key, field in GROUP_COLUMNS.items() if (key,) in filled}
    return headings | {(key,): field["title"] for key, field in own.items()}, rows


def _heading_for(extra: str) -> str:
    return f"Extra: {extra}"


def _fits_a_cell(sheet: type, label: str, value: str | float) -> bool:
    """Whether an extra would be read back as it is from a column of its own."""
    found = find_column(sheet, " ".join(_heading_for(label).split()))
    if found and found.path == (SHEET, EXTRAS, label) and value != "" and not is_filler(str(value), EXTRA):
        with suppress(BadCell):
            return bool(read_value(str(value), EXTRA) == value)
    return False


def _columns(values: list[Any], schema: JsonSchema, path: Path, label: str) -> Iterator[tuple[Path, str]]:
    """A column for every plain field, and for as many items of a list as anyone has."""
    inner, item = parts(schema), items(schema)
    if not (inner or item) or any(_whole_cell(value, schema) for value in values):
        yield path, label
    for name, field in inner.items():
        title = f"{label} {field['title'].lower()}" if label else field["title"]
        inside = [value[name] for value in values if isinstance(value, dict) and name in value]
        yield from _columns(inside, field, (*path, name), title)
    if item:
        lists = [value for value in values if isinstance(value, list | tuple)]
        for place in range(max(map(len, lists), default=0)):
            inside = [each[place] for each in lists if place < len(each)]
            yield from _columns(inside, item, (*path, place + 1), f"{label.removesuffix('s')} {place + 1}")


def _cells(value: Any, schema: JsonSchema, path: Path) -> Iterator[tuple[Path, str | float]]:
    inner, item = parts(schema), items(schema)
    if cell := _whole_cell(value, schema):
        yield path, cell
    elif inner and isinstance(value, dict):
        for name in inner.keys() & value.keys():
            yield from _cells(value[name], inner[name], (*path, name))
    elif item and isinstance(value, list | tuple):
        for number, each in enumerate(value, 1):
            yield from _cells(each, item, (*path, number))
    elif isinstance(value, bool):
        yield path, "yes" if value else "no"
    elif isinstance(value, str):
        labels = (each["labels"][value] for each in options(schema) if value in each.get("labels", ()))
        yield path, guarded(next(labels, value))
    elif isinstance(value, int | float):
        yield path, value
    elif value is not None:
        yield path, json.dumps(value, ensure_ascii=False)


def _whole_cell(value: Any, schema: JsonSchema) -> str | None:
    """An empty cell means the default, so where that is something, nothing has to be spelt out."""
    if schema.get("default") in (None, [], ()):
        return None
    return "none" if value is None else "[]" if value in ([], ()) else None
