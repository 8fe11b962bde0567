"""Writes fighters as a roster that imports again."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from fracas_rules.interface import AnyRuleSet, form_schema
from fracas_schema.values import JsonSchema
from fracas_server.importers.cell_values import guarded
from fracas_server.importers.rosters import RosterFighter
from fracas_server.importers.sheet_fields import OWN_COLUMNS, SHEET, Path, find_column, items, options, parts


def roster_json(fighters: Sequence[RosterFighter], ruleset: AnyRuleSet) -> str:
    return json.dumps({"rules": ruleset.id, "fighters": msgspec.to_builtins(fighters)}, indent=2, ensure_ascii=False)


def roster_csv(fighters: Sequence[RosterFighter], ruleset: AnyRuleSet) -> str:
    columns = [(("name",), "Name"), *_sheet_columns(ruleset.sheet, [fighter.sheet for fighter in fighters])]
    columns += [((key,), field["title"]) for key, field in OWN_COLUMNS.items() if key != "name"]
    whole = {"properties": OWN_COLUMNS | {SHEET: form_schema(ruleset.sheet)}}
    stream = io.StringIO()
    # All text is quoted, so that a spreadsheet that splits at semicolons finds no formula inside a name.
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(heading for _, heading in columns)
    for fighter in fighters:
        cells = dict(_cells(msgspec.to_builtins(fighter), whole, ()))
        writer.writerow(cells.get(path, "") for path, _ in columns)
    # Without the mark, Excel reads UTF-8 as Windows-1252.
    return "\ufeff" + stream.getvalue()


def _sheet_columns(sheet: type, sheets: list[Any]) -> Iterator[tuple[Path, str]]:
    for path, label in _columns(sheets, form_schema(sheet), (SHEET,), ""):
        found = find_column(sheet, label)
        yield path, label if found and found.path == path else ".".join(map(str, path))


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
        for place in range(max([1, *map(len, lists)])):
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
