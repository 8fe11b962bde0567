"""A library as a file, and what makes an entry valid wherever it comes from."""

import hashlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from msgspec import to_builtins
from msgspec.structs import asdict, replace

from fracas_rules.interface import Effect, Rules, plain
from fracas_schema.library import MOST_ENTRIES, LibraryEntry
from fracas_schema.pictures import Picture
from fracas_schema.validation import parse, quoted
from fracas_schema.values import Refusal
from fracas_server.breaks import with_breaks
from fracas_server.importers.files import File
from fracas_server.importers.own_files import envelope
from fracas_server.importers.pictures import read_stored_portrait

LARGEST_MIB = 64


class _File(envelope.Heading, frozen=True, kw_only=True, forbid_unknown_fields=True):
    entries: list[Any]


class _Entry(LibraryEntry, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Its `portrait` is the picture itself, in base64."""


class Found(NamedTuple):
    entry: LibraryEntry
    picture: Picture | None
    exported_as: str | None
    """The id that the portrait had where it came from."""


_KEPT: WeakKeyDictionary[File, dict[str, list[Found]]] = WeakKeyDictionary()


def checked(rules: Rules, entry: LibraryEntry, what: str) -> LibraryEntry:
    """With its data as the rules read it. Raises an `invalid` Refusal that names the field."""
    entry = replace(entry, name=entry.name.strip(), summary=entry.summary.strip())
    if entry.kind == "fighter":
        return replace(entry, data=rules.read_sheet(entry.data, what))
    named = entry.data | {"name": entry.name}
    if entry.kind == "effect":
        data = plain(parse(named, Effect, what))
    elif rules.full is None:
        raise Refusal("invalid", f"{rules.ruleset.name} has no {entry.kind}s.")
    else:
        field = f"{entry.kind}s"
        (spelt,) = rules.ruleset.spell({field: [named]})[field]
        data = plain(parse(spelt, rules.full.weapon if entry.kind == "weapon" else rules.full.power, what))
    return LibraryEntry(kind=entry.kind, name=entry.name, summary=entry.summary, data=data)


def library_text(rules: Rules, entries: Iterable[LibraryEntry], picture: Callable[[str], bytes | None]) -> str:
    written = [_as_written(each, picture) for each in with_breaks(entries)]
    contents = _File(format=envelope.LIBRARY, version=envelope.VERSION, rules=rules.ruleset.id, entries=written)
    return envelope.as_text(contents)


def read_library(file: File, rules: Rules, what: str) -> list[Found]:
    """All of it or nothing. `what` names the file inside a sentence. Raises a Refusal that names the entry."""
    kept = _KEPT.setdefault(file, {})
    if rules.ruleset.id not in kept:
        value = envelope.read_own(file, envelope.LIBRARY, rules, what, LARGEST_MIB)
        listed = parse(value, _File, envelope.as_subject(what)).entries
        if len(listed) > MOST_ENTRIES:
            cause = f"it has {len(listed):,} entries, and a library holds {MOST_ENTRIES:,}"
            raise Refusal("limit", f"Cannot import {what}: {cause}.")
        if not listed:
            raise Refusal("invalid", f"Cannot import {what}: it has no entries.")
        # The pictures take longest, and so come after all that could be wrong with the rest.
        entries = [_entry(rules, number, each, what) for number, each in enumerate(with_breaks(listed), 1)]
        kept[rules.ruleset.id] = [_with_portrait(each, what) for each in with_breaks(entries)]
    return kept[rules.ruleset.id]


def _as_written(entry: LibraryEntry, picture: Callable[[str], bytes | None]) -> Any:
    """The name stands once, so that it can be changed by hand."""
    data = {field: value for field, value in entry.data.items() if entry.kind == "fighter" or field != "name"}
    portrait = envelope.portrait_as_text(picture(entry.portrait) if entry.portrait else None)
    return to_builtins(replace(entry, data=data, portrait=portrait))


def _entry(rules: Rules, number: int, value: object, what: str) -> LibraryEntry:
    name = value.get("name") if isinstance(value, dict) else None
    place = f"entry {number}{f', {quoted(name)},' if isinstance(name, str) else ''} of {what}"
    entry = LibraryEntry(**asdict(parse(value, _Entry, place)))
    if entry.kind != "fighter" and entry.data.get("name", entry.name) != entry.name:
        raise Refusal("invalid", f"Check the {place}: its “data” has another “name”. Make them the same.")
    return checked(rules, entry, place)


def _with_portrait(entry: LibraryEntry, what: str) -> Found:
    called = f"the portrait of {quoted(entry.name)} in {what}"
    data = envelope.portrait_bytes(entry.portrait, called)
    if data is None:
        return Found(replace(entry, portrait=None), None, None)
    picture = read_stored_portrait(data, called)
    return Found(replace(entry, portrait=picture.id), picture, hashlib.sha256(data).hexdigest())
