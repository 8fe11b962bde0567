"""Foundry's actors and Roll20's characters, as rows of cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from fracas_schema.validation import quoted
from fracas_server.counting import counted, some_of
from fracas_server.importers.json_fields import dig
from fracas_server.importers.rows.ars import Document, ars_row, is_ars, system_id
from fracas_server.importers.rows.cells import MOST_COLUMNS, Row, Rows, require_few
from fracas_server.importers.wording import as_name

_KINDS = ("character", "npc")
_NO_FIGHTERS = ("lootable", "merchant", "loot", "vehicle", "group", "party")
_FOLDER = "#[CF_tempEntity]"
"""The name of the stand-in actors in which a common module keeps a compendium's folders."""
_LONGEST_TEXT = 4000


def is_actor(document: Document) -> bool:
    """An item has a `system` too, but no items and no token."""
    has_data = any(isinstance(document.get(key), dict) for key in ("system", "data"))
    is_one = bool(document.keys() & {"items", "prototypeToken", "token"}) or document.get("type") in _KINDS
    return has_data and is_one and bool(document.keys() & {"name", "type"})


def is_roll20_character(document: Document) -> bool:
    return isinstance(dig(document.get("character", document), "attribs"), list)


def actor_rows(actors: Sequence[Document], what: str) -> Rows:
    actors = [actor for actor in actors if actor.get("name") != _FOLDER]
    others = [quoted(actor.get("name")) for actor in actors if actor.get("type") in _NO_FIGHTERS]
    actors = [actor for actor in actors if actor.get("type") not in _NO_FIGHTERS]
    require_few(actors, what)
    leaves = [f"{counted(len(others), 'actor')} of a kind that does not fight: {some_of(others)}"] if others else []
    places = [(actor, f"Actor {number}") for number, actor in enumerate(actors, 1)]
    if not any(map(is_ars, actors)):
        system = as_name(next(filter(None, map(system_id, actors)), ""), "another system")
        rows = (
            _unmapped(place, actor.get("name"), _figures(actor.get("system") or actor.get("data")))
            for actor, place in places
        )
        return Rows(
            f"Foundry actors ({system})", tuple(rows), "field", leaves=tuple(leaves), foreign=True, unmapped=True
        )
    left_out: Counter[str] = Counter()
    read = tuple(ars_row(actor, place, left_out) for actor, place in places)
    if left_out:
        kinds = ", ".join(counted(count, kind).replace("ys", "ies") for kind, count in sorted(left_out.items()))
        leaves.append(f"{kinds}: only weapons, armour and spells are read, and powers can be added on the sheet")
    return Rows("Foundry actors (ARS)", read, "field", "adnd", tuple(leaves), foreign=True)


def roll20_rows(documents: Sequence[Document], what: str) -> Rows:
    require_few(documents, what)
    characters = [each.get("character", each) for each in documents]
    rows = (_unmapped(f"Character {n}", each.get("name"), _attributes(each)) for n, each in enumerate(characters, 1))
    return Rows("Roll20 characters", tuple(rows), "attribute", foreign=True, unmapped=True)


def _unmapped(place: str, name: object, cells: Iterator[tuple[str, object]]) -> Row:
    texts = ((as_name(heading, "?"), str(value)) for heading, value in cells if type(value) in (str, int, float))
    plain = ((heading, re.sub(r"<[^<>]*>", " ", text[:_LONGEST_TEXT]).strip()) for heading, text in texts)
    kept = dict(islice(((heading, text) for heading, text in plain if text and heading != "Name"), MOST_COLUMNS - 1))
    return Row(place, (("Name", as_name(name if isinstance(name, str) else "", "")), *kept.items()))


def _figures(value: object, path: str = "") -> Iterator[tuple[str, object]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _figures(item, f"{path}.{key}" if path else key)
    else:
        yield path, value


def _attributes(character: Document) -> Iterator[tuple[str, object]]:
    """The rows of a sheet's lists come last, since there can be thousands."""
    named = [each for each in character["attribs"] if isinstance(dig(each, "name"), str)]
    for each in sorted(named, key=lambda each: each["name"].startswith("repeating_")):
        yield each["name"], each.get("current")
        yield f"{each['name']} (max)", each.get("max")
