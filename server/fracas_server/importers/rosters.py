"""Makes fighters of a roster's rows, for any rule set."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from fracas_rules.interface import Rules
from fracas_schema.validation import either, quoted
from fracas_schema.values import Data, JsonSchema, Refusal
from fracas_server.importers.cell_values import BadCell, is_filler, read_value, takes_none
from fracas_server.importers.roster_rows import Row, Rows
from fracas_server.importers.sheet_fields import (
    EXTRAS,
    SHEET,
    Column,
    Path,
    find_columns,
    items,
    likely_headings,
    options,
    parts,
    squeezed,
)
from fracas_server.importers.wording import counted, some_of
from fracas_server.text_files import read_json

MOST_ROWS = 1000
_FAULTS_TOLD = 5
_GLOSSED = re.compile(r"([^()]+)\(([^()]+)\)")


class RosterFighter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    side: str | None = None
    alias: str = ""
    notes: str = ""
    hidden: bool = False
    sheet: Data


class Roster(Struct, frozen=True, kw_only=True):
    format: str
    fighters: tuple[RosterFighter, ...]
    leaves: tuple[str, ...]
    warnings: tuple[str, ...]


class _Given(Struct, frozen=True):
    heading: str
    path: Path
    value: Any


class _Numbered(dict[int, Any]):
    """A list whose items are still arriving, under the numbers in their headings."""


def read_roster(found: Rows, rules: Rules, what: str) -> Roster:
    """Raises an `invalid` Refusal that names the first bad cells by row and column."""
    ruleset = rules.ruleset
    if found.rules not in (None, ruleset.id):
        raise Refusal(
            "invalid", f"Cannot import {what}: it is for the rules {quoted(found.rules)}, not “{ruleset.id}”."
        )
    if not found.rows:
        raise Refusal("invalid", f"Cannot import {what}: it lists no fighters.")
    if len(found.rows) > MOST_ROWS:
        raise Refusal("limit", f"Cannot import {what}: a roster lists at most {MOST_ROWS:,} fighters.")
    layouts = {headings: find_columns(ruleset.sheet, headings) for headings in set(map(_headings, found.rows))}
    filled = [
        (heading, column)
        for row in found.rows
        for (heading, text), column in zip(row.cells, layouts[_headings(row)], strict=True)
        if text != ""
    ]
    if found.lone and not any(column and column.path[0] == SHEET for _, column in filled):
        raise Refusal(
            "invalid", f"Cannot import {what}: it is not a map, and not a fighter with a {ruleset.name} sheet."
        )
    fighters, bare = [], []
    faults: list[str] = []
    for row in found.rows:
        before = len(faults)
        given = _read_cells(row, layouts[_headings(row)], rules, found.part, faults)
        if len(faults) == before and (fighter := _fighter(row, given, rules, found.part, faults)):
            fighters.append(fighter)
            if not any(each.path[0] == SHEET for each in given):
                bare.append(quoted(fighter.name))
    if faults:
        more = [f"And {counted(len(faults) - _FAULTS_TOLD, 'more fault')}."] if len(faults) > _FAULTS_TOLD else []
        raise Refusal("invalid", "\n".join([f"Nothing was imported from {what}.", *faults[:_FAULTS_TOLD], *more]))
    lacking = dict.fromkeys(heading for heading, column in filled if column is None)
    unknown = [_with_hint(heading, ruleset.sheet) for heading in lacking]
    leaves = f"{counted(len(unknown), found.part)} that the {ruleset.name} sheet lacks: {some_of(unknown, 40)}"
    return Roster(
        format=found.format,
        fighters=tuple(fighters),
        leaves=(*found.leaves, leaves) if unknown else found.leaves,
        warnings=(f"No field of the sheet is given for {some_of(bare)}: the default sheet stands in.",) if bare else (),
    )


def _headings(row: Row) -> tuple[str, ...]:
    return tuple(heading for heading, _ in row.cells)


def _with_hint(heading: str, sheet: type) -> str:
    likely = likely_headings(sheet, heading)
    return quoted(heading) + (f" (did you mean {either(likely)}?)" if likely else "")


def _read_cells(row: Row, columns: list[Column | None], rules: Rules, part: str, faults: list[str]) -> list[_Given]:
    given: dict[Path, _Given] = {}
    for (heading, text), column in zip(row.cells, columns, strict=True):
        if column is None or text == "" or (text is None and not takes_none(column.schema)):
            continue
        if text and len(column.path) > 2 and column.path[-1] != "name" and is_filler(text, column.schema):
            continue
        try:
            value = None if text is None else _value(text, column.path, column.schema, rules)
            if (first := given.setdefault(column.path, _Given(heading, column.path, value))).value != value:
                raise BadCell(f"it gives the same field as {quoted(first.heading)}, with another value.")
        except BadCell as fault:
            faults.append(f"{row.place}, {part} {quoted(heading)}: {fault}")
    # A whole weapon goes before its parts, so that they add to it.
    return sorted(given.values(), key=lambda each: len(each.path))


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


def _fighter(row: Row, given: list[_Given], rules: Rules, part: str, faults: list[str]) -> RosterFighter | None:
    own = {each.path[0]: each.value for each in given if each.path[0] != SHEET}
    name, side, alias = (own.get(key, "").strip() for key in ("name", "side", "alias"))
    if not name:
        faults.append(f"{row.place} has no name.")
        return None
    of_sheet = [each for each in given if each.path[0] == SHEET]
    sheet = _checked(of_sheet, rules)
    if isinstance(sheet, str):
        # The cell to blame is the first with which the sheet goes wrong in this way.
        blamed = (each for count, each in enumerate(of_sheet, 1) if _checked(of_sheet[:count], rules) == sheet)
        cause = sheet.removeprefix("Check the sheet: ")
        faults.append(f"{row.place}, {part} {quoted(next(blamed).heading)}: {cause}")
        return None
    notes, hidden = own.get("notes", ""), own.get("hidden", False)
    return RosterFighter(name=name, side=side or None, alias=alias, notes=notes, hidden=hidden, sheet=sheet)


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
