"""Finds the fighters in JSON, as cells under headings."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from fracas_schema.validation import quoted
from fracas_schema.values import Refusal
from fracas_server.importers.rows.cells import MOST_ROWS, Row, Rows, require_few
from fracas_server.importers.sheet_fields import EXTRAS, SHEET, is_name_heading, squeezed

_LISTS = ("fighters", "roster", "characters", "npcs", "monsters", "creatures", "bestiary")
_VARIANTS = ("variants", "subtypes", "varieties", "statblock", "statblocks")
_SCORES = ("abilities", "abilityscores", "scores", "skills")
"""Under these keys, what is in words is a description and no figure."""
_WRAPPERS = ("stats", "statistics", "statblock", "combat", "combatstats", "monsterdata", "attributes", *_SCORES)
_MOST_FIELDS = 20_000


def json_rows(value: object, what: str) -> Rows | None:
    """From a list of fighters, an object that holds one or has them by name, or a single fighter. Otherwise None."""
    rules, lone, value = None, False, _unwrapped(value)
    if isinstance(value, dict):
        keys = {squeezed(key): item for key, item in value.items()}
        rules = keys.get("rules")
        named = [keys[key] for key in _LISTS if isinstance(keys.get(key), list | dict)]
        lists = named or [item for item in keys.values() if _has_names(item)]
        if (_has_a_name(value) or _variants_key(value)) and not named:
            value, lone = [value], True
        elif lists and all(isinstance(each, list) for each in lists):
            value, lone = [fighter for each in lists for fighter in each], len(lists) > 1
        else:
            value, lone = _by_name(named[0] if len(named) == 1 else value), True
    if not isinstance(value, list) or not (value == [] or _has_names(value)):
        return None
    require_few(value, what)
    value = list(islice((each for fighter in value for each in _variants(_unwrapped(fighter))), MOST_ROWS + 1))
    require_few(value, what)
    rows = []
    headings: set[str] = set()
    for number, fighter in enumerate(value, 1):
        if not isinstance(fighter, dict):
            raise Refusal("invalid", f"Cannot read {what}: fighter {number} is {quoted(fighter)}, not an object.")
        own = {key: item for key, item in fighter.items() if key != "rules" and (key != SHEET or item)}
        rows.append(Row(f"Fighter {number}", tuple(_flattened(own, ""))))
        headings.update(heading for heading, _ in rows[-1].cells)
        if len(headings) > _MOST_FIELDS:
            raise Refusal("limit", f"Cannot read {what}: its fighters have over {_MOST_FIELDS:,} different fields.")
    return Rows("JSON", tuple(rows), "field", rules if isinstance(rules, str) else None, lone=lone)


def _unwrapped(fighter: Any) -> Any:
    """What it keeps under a key such as "stats" moves up beside its name, unless that key is taken there."""
    if not isinstance(fighter, dict):
        return fighter
    found, taken = dict(fighter), set(map(squeezed, fighter))
    for key, inner in fighter.items():
        if isinstance(inner, dict) and squeezed(key) in _WRAPPERS and not _variants_key({key: inner}):
            inner = _unwrapped(inner)
            found[key] = {
                heading: item
                for heading, item in inner.items()
                if squeezed(heading) in taken or (squeezed(key) in _SCORES and not str(item)[:1].isdigit())
            }
            found |= {heading: item for heading, item in inner.items() if heading not in found[key]}
            taken.update(map(squeezed, inner))
            if not found[key]:
                del found[key]
    return found


def _has_a_name(value: object) -> bool:
    return isinstance(value, dict) and any(
        is_name_heading(key) and not isinstance(value[key], dict | list) for key in value
    )


def _has_names(value: object) -> bool:
    return isinstance(value, list) and any(_has_a_name(each) or _variants_key(each) for each in map(_unwrapped, value))


def _variants_key(value: object) -> str | None:
    """Where a creature lists its kinds, as a bear does the black bear and the cave bear."""
    for key, kinds in value.items() if isinstance(value, dict) else ():
        if squeezed(key) in _VARIANTS and kinds and isinstance(kinds, list | dict):
            listed = kinds.values() if isinstance(kinds, dict) else kinds
            return key if all(isinstance(each, dict) for each in listed) else None
    return None


def _variants(fighter: Any) -> Iterator[object]:
    """Each has what it does not change from the creature itself, which comes in too if it has figures for that."""
    if (key := _variants_key(fighter)) is None:
        yield fighter
        return
    family, shared = _name_and_rest({heading: item for heading, item in fighter.items() if heading != key})
    kinds = [
        _name_and_rest(_unwrapped(each), "type", "kind", "variant")
        for each in (_by_name(fighter[key]) or [] if isinstance(fighter[key], dict) else fighter[key])
    ]
    common = {squeezed(heading) for heading in shared}
    if family and all(name and common >= set(map(squeezed, own)) for name, own in kinds):
        yield {"name": family} | shared
    for name, own in kinds:
        changed = set(map(squeezed, own))
        whole = name if family.casefold() in name.casefold() else f"{family}, {name}" if name else family
        yield {"name": whole} | {each: item for each, item in shared.items() if squeezed(each) not in changed} | own


def _name_and_rest(fighter: Any, *others: str) -> tuple[str, dict[str, Any]]:
    named = [*filter(is_name_heading, fighter), *(key for key in fighter if squeezed(key) in ("title", *others))]
    key = next((each for each in named if isinstance(fighter[each], str)), None)
    return fighter.get(key, ""), {heading: item for heading, item in fighter.items() if heading != key}


def _by_name(value: dict[str, Any]) -> list[object] | None:
    if not value or not all(isinstance(item, dict) for item in value.values()):
        return None
    return [item if _has_a_name(item) else {"name": name} | item for name, item in value.items()]


def _flattened(value: object, heading: str) -> Iterator[tuple[str, str | None]]:
    if isinstance(value, dict) and squeezed(heading).removeprefix(SHEET) == EXTRAS:
        # As cells, the text "007" could not be told from a number.
        yield heading, json.dumps(value)
    elif isinstance(value, dict | list) and value:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flattened(item, f"{heading}.{key}" if heading else str(key))
    elif heading:
        yield heading, None if value is None else str(value)
