"""Reads an uploaded file, and keeps what was read of it for as long as the file itself is kept."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from fracas_rules.interface import Rules, load_rules, rule_set_ids
from fracas_schema.commands import ImportChoices
from fracas_schema.pictures import Picture
from fracas_schema.stored import is_export
from fracas_schema.validation import quoted
from fracas_schema.values import Refusal
from fracas_server.breaks import with_breaks
from fracas_server.counting import counted, some_of
from fracas_server.importers.files import File, uploaded
from fracas_server.importers.maps.layout import lay_out, likely_size, same_shape, squares_in_name
from fracas_server.importers.maps.map import Map
from fracas_server.importers.names import same_name
from fracas_server.importers.own_files import envelope
from fracas_server.importers.own_files.character import Character, read_character_file
from fracas_server.importers.pictures import is_picture, read_map_picture, read_portrait
from fracas_server.importers.recognition import ACTORS, Contents, recognise
from fracas_server.importers.rosters.roster import AS_IT_IS, Roster, read_roster, require_sound
from fracas_server.importers.rows.cells import Rows
from fracas_server.importers.wording import as_name, last_part, name_from_file

LARGEST_FILE = 128 * 2**20
BARE_PICTURE = "Picture"
"""The format of a map that is nothing but a picture."""


@dataclass
class _Read:
    contents: Contents | None = None
    picture: tuple[Picture, tuple[int, int]] | None = None
    portrait: Picture | None = None
    roster: tuple[tuple[str, ImportChoices], Roster] | None = None
    """The latest, after the fingerprint of its rules and the choices that it was read by."""


_KEPT: WeakKeyDictionary[File, _Read] = WeakKeyDictionary()


def called(file: File) -> str:
    """The file, inside a sentence."""
    name = as_name(last_part(file.name), "")
    return quoted(name) if name else "the file"


def read_upload(
    file: File, picture: File | None, rules: Rules | None, choices: ImportChoices = AS_IT_IS
) -> Map | Roster:
    """All that an import brings in. `picture` goes under a map. Raises a Refusal that names the file and the cause."""
    contents, what = _contents(file), called(file)
    names = [quoted(name) for name in contents.parts]
    if choices.part is None and len(names) > 1 and contents.noun == "scene":
        holds = counted(len(names) - (ACTORS in contents.parts), "scene") + " and actors" * (ACTORS in contents.parts)
        fix = f"Choose one in the preview, or with --scene: {some_of(names)}"
        raise Refusal("invalid", f"Cannot import {what}: it holds {holds}. {fix}.")
    found = look_at(file, picture, rules, choices)
    if isinstance(found, Roster):
        require_sound(found, what)
        if choices.part is None and len(names) > 1:
            others = f"{counted(len(names) - 1, 'other sheet')}, since only {names[0]} is read: {some_of(names[1:])}"
            found = replace(found, leaves=(*found.leaves, others))
    return found


def look_at(file: File, picture: File | None, rules: Rules | None, choices: ImportChoices) -> Map | Roster:
    """As `read_upload`, for a preview: a roster may have bad rows, and of several parts the first is read."""
    kept, what = _KEPT.setdefault(file, _Read()), called(file)
    content = _contents(file).parts[part_of(file, choices)]()
    if isinstance(content, Map):
        return _with_picture(content, picture)
    if picture:
        raise Refusal("invalid", f"Cannot use {called(picture)}: {what} is a roster, and only a map takes a picture.")
    rules = rules or (load_rules(content.rules) if content.rules in rule_set_ids() else None)
    if rules is None:
        raise Refusal("invalid", f"Cannot read {what} without its rule set: it is a roster. Give --rules or --table.")
    key, latest = (rules.fingerprint, replace(choices, existing=None)), kept.roster
    if latest is None or latest[0] != key:
        latest = kept.roster = key, read_roster(content, rules, what, choices)
    return latest[1]


def parts_of(file: File) -> tuple[str, ...]:
    """The names of its sheets or scenes, if it has several."""
    names = tuple(_contents(file).parts)
    return names if len(names) > 1 else ()


def part_of(file: File, choices: ImportChoices) -> str:
    """The name of the part that is read: unless one is chosen, the first that can be."""
    contents = _contents(file)
    if choices.part is None:
        return next(islice(contents.parts, len(faulty_first_parts(file)), None), next(iter(contents.parts)))
    for same in (str, same_name):
        for name in contents.parts:
            if same(name) == same(choices.part):
                return name
    names = some_of([quoted(name) for name in contents.parts if name]) or "just one part"
    cause = f"it has no {contents.noun} {quoted(choices.part)} that can be imported. It has {names}"
    raise Refusal("not-found", f"Cannot import {called(file)}: {cause}.")


def faulty_first_parts(file: File) -> list[str]:
    """Why each part before the first sound one cannot be read."""
    causes = []
    for name, read in with_breaks(_contents(file).parts.items()):
        try:
            read()
        except Refusal as refusal:
            causes.append(f"{quoted(name)} is passed over. {refusal.message}")
        else:
            break
    return causes


def is_roster(file: File, choices: ImportChoices = AS_IT_IS) -> bool:
    return isinstance(_contents(file).parts[part_of(file, choices)](), Rows)


def map_picture(file: File) -> tuple[Picture, tuple[int, int]]:
    """As `read_map_picture`."""
    kept = _KEPT.setdefault(file, _Read())
    kept.picture = kept.picture or read_map_picture(file.data, called(file))
    return kept.picture


def portrait_in(file: File) -> Picture:
    kept = _KEPT.setdefault(file, _Read())
    kept.portrait = kept.portrait or read_portrait(file.data, called(file))
    return kept.portrait


def character_in(files: Mapping[str, File], upload: str, rules: Rules) -> Character:
    """From Fracas's own file, or from anything else that holds one fighter. Raises a Refusal."""
    file = uploaded(files, upload)
    if envelope.format_of(file):
        return read_character_file(file, rules, called(file))
    found = read_upload(file, None, rules)
    # A stat block may say that there are eight of them, which is still one sheet.
    rows = [row for row in found.entries if row.fighters] if isinstance(found, Roster) else []
    if len(rows) != 1 or not isinstance(found, Roster):
        holds = f"{len(rows)} different fighters. Keep only yours in it" if rows else "a map or a picture"
        raise Refusal("invalid", f"Cannot take a character from {called(file)}: it holds {holds}.")
    fighter, left_out = found.fighters[0], (f"Left out: {each}" for each in found.leaves)
    return Character(
        name=fighter.name,
        sheet=rules.read_sheet(fighter.sheet),
        state=fighter.state or {},
        size=rows[0].size,
        notes=fighter.notes,
        warnings=(*found.warnings, *left_out),
    )


def _contents(file: File) -> Contents:
    kept = _KEPT.setdefault(file, _Read())
    kept.contents = kept.contents or _recognise(file, called(file))
    return kept.contents


def _recognise(file: File, what: str) -> Contents:
    if is_export(file.data):
        fix = "Bring it in as a table of its own with the command `fracas import FILE`"
        raise Refusal("invalid", f"Cannot import {what} here: it is a whole exported table. {fix}.")
    if own := envelope.format_of(file):
        raise envelope.elsewhere(own, what)
    if len(file.data) > LARGEST_FILE:
        raise Refusal("limit", f"Cannot import {what}: a file may take up {LARGEST_FILE // 2**20} MiB at most.")
    if file.data.startswith(b"%PDF"):
        fix = "Copy its stat blocks and paste them here. For a map, export it as PNG, JPEG or WebP"
        raise Refusal("invalid", f"Cannot import {what}: it is a PDF document. {fix}.")
    return Contents.of(_bare_picture(file, what)) if is_picture(file.data) else recognise(file, what)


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
