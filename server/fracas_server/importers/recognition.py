"""Recognises a file by what it holds, whatever its name."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from fracas_schema.documents import MOST_TOKENS, MOST_WALLS
from fracas_schema.values import Refusal
from fracas_server.breaks import others_may_wait, with_breaks
from fracas_server.importers.apart import packed, read_apart, unpacked
from fracas_server.importers.files import File
from fracas_server.importers.json_fields import Node
from fracas_server.importers.maps.foundry import is_foundry_scene, read_foundry_scene
from fracas_server.importers.maps.map import Map
from fracas_server.importers.maps.universal_vtt import is_universal_vtt, read_universal_vtt
from fracas_server.importers.rows.actors import actor_rows, is_actor, is_roll20_character, roll20_rows
from fracas_server.importers.rows.cells import Rows
from fracas_server.importers.rows.json_rows import json_rows
from fracas_server.importers.rows.spaced_tables import spaced_rows
from fracas_server.importers.rows.spreadsheets import grid_rows, nameless_rows, spreadsheet_rows
from fracas_server.importers.rows.stat_blocks import LONGEST_PROSE, stat_block_rows
from fracas_server.importers.rows.stat_columns import has_labels_down_the_side
from fracas_server.importers.rows.workbooks import may_be_workbook, read_workbook
from fracas_server.importers.wording import as_name
from fracas_server.text_files import decode_text, read_json

LARGEST_ROSTER = 8 * 2**20
ACTORS = "Actors"
"""The part of a compendium that is not a scene."""

_OTHER_FILES = (
    (b"SQLite format 3\0", "a database. Open it with `fracas serve --db`"),
    (b"\x1f\x8b", "compressed. Unpack it first"),
    (b"{\\rtf", "a rich-text document. Copy its text, and paste that"),
)
_JSON_START = re.compile(r"(```\w*\s*)?(\{|\[\s*([{\[\]\"]|\Z))")
_JSON_LINE = re.compile(r"\s*\{[^\n]*\}[ \t]*\n\s*\{")
_FEW_BYTES = 2 * 2**20
"""A server reads more than this in a child process."""
_KEYS_OF_LARGE_FILES = (
    '"portals"',
    '"resolution"',
    '"line_of_sight"',
    '"walls"',
    '"grid"',
    '"system"',
    '"data"',
    '"attribs"',
)
"""A map, a Foundry document or a Roll20 character has one of these, and only those may be larger than a roster."""
_MOST_DOCUMENTS = 20_000

Reader = Callable[[], Map | Rows]


@dataclass(frozen=True)
class Contents:
    """What a file holds. Each part is read when it is first asked for."""

    parts: dict[str, Reader]
    """A workbook's sheets, or a compendium's scenes and its actors. Most files have one."""
    noun: str = "sheet"

    @staticmethod
    def of(found: Map | Rows) -> "Contents":
        return Contents({"": lambda: found})


def recognise(file: File, what: str) -> Contents:
    """Any file but a picture. Raises a Refusal that names the cause."""
    data = file.data
    if may_be_workbook(data):
        return _from_workbook(read_workbook(data, what), what)
    if len(data) > _FEW_BYTES and others_may_wait():
        noun, outcomes = read_apart(_read_all, data, file.name, what)
        return Contents({name: cache(partial(unpacked, outcome)) for name, outcome in outcomes.items()}, noun)
    if other := next((words for mark, words in _OTHER_FILES if data.startswith(mark)), None):
        raise Refusal("invalid", f"Cannot import {what}: it is {other}.")
    if len(data) > LARGEST_ROSTER and not re.search(rb"[{\[]", data[:100]):
        raise _too_large(what)
    try:
        text = decode_text(data, what)
    except Refusal:
        cause = "it is neither a picture nor readable text. A map or roster may be cut short or damaged"
        raise Refusal("invalid", f"Cannot import {what}: {cause}.") from None
    if not text.strip():
        raise Refusal("invalid", f"Cannot import {what}: it is empty.")
    if len(data) > LARGEST_ROSTER and not any(key in text for key in _KEYS_OF_LARGE_FILES):
        raise _too_large(what)
    if _JSON_START.match(text.lstrip()):
        return _from_json(_documents(text, what) if _JSON_LINE.match(text) else read_json(text, what), file, what)
    if len(data) > LARGEST_ROSTER:
        raise _too_large(what)
    if rows := _from_text(text, what):
        return Contents.of(rows)
    if text.lstrip().startswith(("//", "/*", "[")):
        return _from_json(read_json(text, what), file, what)
    if rows := nameless_rows(text, what):
        return Contents.of(rows)
    if len(text) > LONGEST_PROSE:
        cause = f"it is no roster, and stat blocks are looked for in {LONGEST_PROSE:,} characters at most"
        raise Refusal("limit", f"Cannot import {what}: {cause}. Paste the part that you need.")
    cause = (
        "it is not a map or a picture, it has no stat block, and a roster needs a row of headings, one of them “name”"
    )
    raise Refusal("invalid", f"Cannot import {what}: {cause}.")


def _read_all(data: bytes, name: str, what: str) -> tuple[str, dict[str, bytes]]:
    contents = recognise(File(name, data), what)
    return contents.noun, {part: packed(read) for part, read in contents.parts.items()}


def _too_large(what: str) -> Refusal:
    cause = f"it is not a map or a picture, and a roster may take up {LARGEST_ROSTER // 2**20} MiB at most"
    return Refusal("limit", f"Cannot import {what}: {cause}.")


def _from_text(text: str, what: str) -> Rows | None:
    """A roster's notes may quote a stat block, and an adventure's text may have a table with a column "Monster"."""
    blocks = cache(lambda: stat_block_rows(text, what) if len(text) <= LONGEST_PROSE else None)
    lines = [re.split(r"[\t|]", line.lstrip("| ")) for line in text[:100_000].split("\n")]
    if has_labels_down_the_side(lines) and blocks():
        return blocks()
    try:
        rows = spreadsheet_rows(text, what)
    except Refusal:
        if blocks():
            return blocks()
        raise
    return rows if rows and rows.regular else blocks() or spaced_rows(text, what) or rows


def _from_workbook(sheets: dict[str, list[list[str]]], what: str) -> Contents:
    """Sheets with fighters come first, so that a cover sheet is passed over."""
    found: list[tuple[int, str, Reader]] = []
    for name, lines in with_breaks(sheets.items()):
        try:
            rows = _from_sheet(lines, what)
        except Refusal as refusal:
            found.append((1, name, partial(_raise, refusal)))
        else:
            if rows and rows.rows:
                found.append((2 * rows.nameless, name, partial(_same, rows)))
    if not found:
        cause = "no sheet of the workbook has stat blocks, or rows under headings of which one is “name”"
        raise Refusal("invalid", f"Cannot import {what}: {cause}.")
    return Contents(_named([each[1:] for each in sorted(found, key=lambda each: each[0])], "Sheet"))


def _from_sheet(lines: list[list[str]], what: str) -> Rows | None:
    rows = None if has_labels_down_the_side(lines) else grid_rows(lines, "Workbook", what)
    if rows and not rows.nameless and rows.regular:
        return rows
    text = "\n".join("\t".join(" ".join(cell.split()) for cell in line).rstrip() for line in lines)
    return (stat_block_rows(text, what) if len(text) <= LONGEST_PROSE else None) or rows


def _raise(refusal: Refusal) -> Rows:
    raise refusal


def _same(rows: Rows) -> Rows:
    return rows


def _named(parts: list[tuple[str, Reader]], otherwise: str) -> dict[str, Reader]:
    found: dict[str, Reader] = {}
    for number, (name, read) in enumerate(parts, 1):
        name = as_name(name, otherwise)
        found[f"{name[:70]} ({number})" if name in found else name] = read
    return found


def _documents(text: str, what: str) -> list[object]:
    """A compendium's `.db` is a log with a document on each line. A later line replaces or deletes an earlier one."""
    if text.count("\n") > _MOST_DOCUMENTS:
        raise Refusal("limit", f"Cannot import {what}: a compendium may have {_MOST_DOCUMENTS:,} lines at most.")
    documents: dict[object, object] = {}
    for number, line in enumerate(with_breaks(text.split("\n")), 1):
        if line.strip():
            document = read_json(line, f"line {number} of {what}")
            fields = document if isinstance(document, dict) else {}
            key = fields["_id"] if isinstance(fields.get("_id"), str) else number
            documents[key] = document
            if fields.keys() & {"$$deleted", "$$indexCreated"}:
                del documents[key]
    return list(documents.values())


def _from_json(value: object, file: File, what: str) -> Contents:
    documents = _objects(value)
    # An adventure holds its scenes and actors in lists, and may itself be in a compendium.
    documents += [inner for each in documents for key in ("scenes", "actors") for inner in _objects(each.get(key))]
    parts: list[tuple[str, Reader]] = [
        (str(each.get("name") or "Scene"), cache(partial(_read_map, each, file.name, what)))
        for each in documents
        if is_universal_vtt(each) or is_foundry_scene(each)
    ]
    if actors := [each for each in documents if is_actor(each)]:
        parts.append((ACTORS, cache(partial(actor_rows, actors, what))))
    elif characters := [each for each in documents if is_roll20_character(each)]:
        parts.append(("Characters", cache(partial(roll20_rows, characters, what))))
    if parts:
        return Contents(_named(parts, "Scene"), "scene")
    if any(isinstance(each.get("system"), dict) and "img" in each for each in documents):
        raise Refusal("invalid", f"Cannot import {what}: it holds Foundry items, and no actor or scene.")
    if len(file.data) > LARGEST_ROSTER:
        raise _too_large(what)
    if rows := json_rows(value, what):
        return Contents.of(rows)
    cause = "its JSON is not a Universal VTT map, a Foundry scene or a list of fighters, each with a “name”"
    raise Refusal("invalid", f"Cannot import {what}: {cause}.")


def _objects(value: object) -> list[dict[str, Any]]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def _read_map(document: dict[str, Any], filename: str, what: str) -> Map:
    read = read_universal_vtt if is_universal_vtt(document) else read_foundry_scene
    found = read(Node(document, what), filename, what)
    if (walls := sum(wall.kind is not None for wall in found.walls)) > MOST_WALLS:
        raise Refusal("limit", f"Cannot import {what}: it has {walls:,} walls, and a scene holds {MOST_WALLS:,}.")
    if (tokens := len(found.tokens)) > MOST_TOKENS:
        raise Refusal("limit", f"Cannot import {what}: it has {tokens:,} tokens, and a scene holds {MOST_TOKENS}.")
    return found
