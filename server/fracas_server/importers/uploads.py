"""Recognises a file by what it holds, and keeps what was read of it for as long as the file itself is kept."""

import re
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from fracas_rules.interface import Rules
from fracas_schema.documents import MOST_TOKENS, MOST_WALLS
from fracas_schema.pictures import Picture
from fracas_schema.stored import is_export
from fracas_schema.validation import quoted
from fracas_schema.values import Refusal
from fracas_server.importers.files import File
from fracas_server.importers.foundry import is_foundry_scene, read_foundry_scene
from fracas_server.importers.json_fields import Node
from fracas_server.importers.layout import lay_out, likely_size, same_shape, squares_in_name
from fracas_server.importers.maps import Map
from fracas_server.importers.pictures import is_picture, read_map_picture, read_portrait
from fracas_server.importers.roster_rows import Rows, json_rows, spreadsheet_rows
from fracas_server.importers.rosters import Roster, read_roster
from fracas_server.importers.universal_vtt import is_universal_vtt, read_universal_vtt
from fracas_server.importers.wording import as_name, counted, last_part, name_from_file
from fracas_server.text_files import decode_text, read_json

LARGEST_FILE = 128 * 2**20
LARGEST_ROSTER = 8 * 2**20
BARE_PICTURE = "Picture"
"""The format of a map that is nothing but a picture."""

_OTHER_FILES = (
    (b"PK\x03\x04", "a workbook or a zip archive. Save a spreadsheet as CSV, or unpack the archive"),
    (b"\xd0\xcf\x11\xe0", "an Office document. Save a spreadsheet as CSV"),
    (b"SQLite format 3\0", "a database. Open it with `fracas serve --db`"),
    (b"\x1f\x8b", "compressed. Unpack it first"),
)
_JSON_START = re.compile(r"(```\w*\s*)?(\{|\[\s*([{\[\]\"]|\Z))")


@dataclass
class _Read:
    content: Map | Rows | None = None
    picture: tuple[Picture, tuple[int, int]] | None = None
    portrait: Picture | None = None
    rosters: dict[str, Roster] = field(default_factory=dict)


_KEPT: WeakKeyDictionary[File, _Read] = WeakKeyDictionary()


def called(file: File) -> str:
    """The file, inside a sentence."""
    name = as_name(last_part(file.name), "")
    return quoted(name) if name else "the file"


def read_upload(file: File, picture: File | None, rules: Rules | None) -> Map | Roster:
    """`picture` goes under a map. A roster needs `rules`. Raises a Refusal that names the file and the cause."""
    kept, what = _KEPT.setdefault(file, _Read()), called(file)
    content = _content(file)
    if isinstance(content, Map):
        return _with_picture(content, picture)
    if picture:
        raise Refusal("invalid", f"Cannot use {called(picture)}: {what} is a roster, and only a map takes a picture.")
    if rules is None:
        raise Refusal("invalid", f"Cannot read {what} without its rule set: it is a roster. Give --rules or --table.")
    if rules.ruleset.id not in kept.rosters:
        kept.rosters[rules.ruleset.id] = read_roster(content, rules, what)
    return kept.rosters[rules.ruleset.id]


def is_roster(file: File) -> bool:
    return isinstance(_content(file), Rows)


def map_picture(file: File) -> tuple[Picture, tuple[int, int]]:
    """As `read_map_picture`."""
    kept = _KEPT.setdefault(file, _Read())
    kept.picture = kept.picture or read_map_picture(file.data, called(file))
    return kept.picture


def portrait_in(file: File) -> Picture:
    kept = _KEPT.setdefault(file, _Read())
    kept.portrait = kept.portrait or read_portrait(file.data, called(file))
    return kept.portrait


def _content(file: File) -> Map | Rows:
    kept = _KEPT.setdefault(file, _Read())
    kept.content = kept.content or _recognise(file, called(file))
    return kept.content


def _recognise(file: File, what: str) -> Map | Rows:
    data = file.data
    if is_export(data):
        fix = "Bring it in as a table of its own with the command `fracas import FILE`"
        raise Refusal("invalid", f"Cannot import {what} here: it is a whole exported table. {fix}.")
    if len(data) > LARGEST_FILE:
        raise Refusal("limit", f"Cannot import {what}: a file may take up {LARGEST_FILE // 2**20} MiB at most.")
    if is_picture(data):
        return _bare_picture(file, what)
    if other := next((words for mark, words in _OTHER_FILES if data.startswith(mark)), None):
        raise Refusal("invalid", f"Cannot import {what}: it is {other}.")
    try:
        text = decode_text(data, what)
    except Refusal:
        cause = "it is neither a picture nor readable text. A map or roster may be cut short or damaged"
        raise Refusal("invalid", f"Cannot import {what}: {cause}.") from None
    if not text.strip():
        raise Refusal("invalid", f"Cannot import {what}: it is empty.")
    if _JSON_START.match(text.lstrip()):
        return _from_json(read_json(text, what), file, what)
    if len(data) <= LARGEST_ROSTER and (rows := spreadsheet_rows(text, what)):
        return rows
    if text.lstrip().startswith(("//", "/*", "[")):
        return _from_json(read_json(text, what), file, what)
    cause = "it is not a map or a picture, and a roster needs a row of headings, one of them “name”"
    if len(data) > LARGEST_ROSTER:
        cause = f"it is not a map or a picture, and a roster may take up {LARGEST_ROSTER // 2**20} MiB at most"
    raise Refusal("invalid", f"Cannot import {what}: {cause}.")


def _from_json(value: object, file: File, what: str) -> Map | Rows:
    # A compendium or an adventure holds its scenes in a list.
    listed = value.get("scenes", [value]) if isinstance(value, dict) else value
    objects = [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
    maps = [each for each in objects if is_universal_vtt(each) or is_foundry_scene(each)]
    if len(maps) > 1:
        raise Refusal("invalid", f"Cannot import {what}: it holds {counted(len(maps), 'scene')}. Export one at a time.")
    if maps:
        read = read_universal_vtt if is_universal_vtt(maps[0]) else read_foundry_scene
        found = read(Node(maps[0], what), file.name, what)
        if (walls := sum(wall.kind is not None for wall in found.walls)) > MOST_WALLS:
            raise Refusal("limit", f"Cannot import {what}: it has {walls:,} walls, and a scene holds {MOST_WALLS:,}.")
        if (tokens := len(found.tokens)) > MOST_TOKENS:
            raise Refusal("limit", f"Cannot import {what}: it has {tokens:,} tokens, and a scene holds {MOST_TOKENS}.")
        return found
    if len(file.data) <= LARGEST_ROSTER and (rows := json_rows(value, what)):
        return rows
    cause = "its JSON is not a Universal VTT map, a Foundry scene or a list of fighters, each with a “name”"
    raise Refusal("invalid", f"Cannot import {what}: {cause}.")


def _bare_picture(file: File, what: str) -> Map:
    picture, pixels = map_picture(file)
    stated = squares_in_name(last_part(file.name), pixels)
    return Map(
        name=name_from_file(file.name),
        format=BARE_PICTURE,
        layout=lay_out("square", (0, 0), stated or likely_size(pixels), what),
        picture=picture,
        warnings=() if stated else ("The size of the squares is a guess. Line up the grid with the picture.",),
    )


def _with_picture(found: Map, file: File | None) -> Map:
    picture, place = map_picture(file)[0] if file else found.picture, found.layout.placement
    warnings = []
    if picture is None:
        warnings.append("The map comes in without a picture.")
    elif not same_shape(picture.pixels, (place.width, place.height)):
        shape = f"{place.width:.4g} × {place.height:.4g} cells"
        warnings.append(f"The picture is not the shape of the map, and is stretched to {shape}. Is it the right one?")
    return replace(found, picture=picture, warnings=(*found.warnings, *warnings))
