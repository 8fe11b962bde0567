"""Lets two people's edits of one sheet both stand."""

from collections import Counter
from typing import Any

from fracas_schema.documents import FighterDocument, Written

_ABSENT: Any = object()


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """`theirs`, with the changes that led from `base` to `mine`. Where both changed one value, mine stands."""
    if mine in (base, theirs):
        return theirs
    if theirs == base:
        return mine
    versions = (base, mine, theirs)
    if all(each is None or isinstance(each, dict) for each in versions):
        # Empty extras are null, so taking away the last of them must not take those that another has added.
        if mine is None and (base is None or theirs is None or theirs.keys() <= base.keys()):
            return None
        return _merged_maps(*(each or {} for each in versions)) if theirs or base is None else _revived(base, mine)
    if all(isinstance(each, list) and all(map(_is_named, each)) for each in versions):
        return list(_merged_maps(*map(by_name, versions)).values())
    return mine


def merged_writing(base: Written, mine: Written, theirs: Written) -> Written:
    return Written(
        **{name: merged(*(getattr(w, name) for w in (base, mine, theirs))) for name in base.__struct_fields__}
    )


def written(fighter: FighterDocument) -> Written:
    return Written(name=fighter.name, sheet=fighter.sheet, portrait=fighter.portrait, icon=fighter.icon)


def by_name(items: list[dict[str, Any]]) -> dict[tuple[str, int], dict[str, Any]]:
    """Two claws are the first and the second of that name."""
    seen: Counter[str] = Counter()
    keyed = {}
    for item in items:
        seen[item["name"]] += 1
        keyed[item["name"], seen[item["name"]]] = item
    return keyed


def _is_named(item: object) -> bool:
    return isinstance(item, dict) and isinstance(item.get("name"), str)


def _merged_maps(base: dict[Any, Any], mine: dict[Any, Any], theirs: dict[Any, Any]) -> dict[Any, Any]:
    """In my order if I have changed the order, and otherwise in theirs."""
    reordered = [key for key in mine if key in base] != [key for key in base if key in mine]
    keys = (*mine, *theirs) if reordered else (*theirs, *mine)
    parts = {key: merged(*(each.get(key, _ABSENT) for each in (base, mine, theirs))) for key in keys}
    return {key: part for key, part in parts.items() if part is not _ABSENT}


def _revived(base: dict[Any, Any], mine: dict[Any, Any]) -> dict[Any, Any]:
    """They emptied what I changed. If I only added to it, what they took away stays away."""
    added = {key: value for key, value in mine.items() if key not in base}
    return added if added and all(base[key] == value for key, value in mine.items() if key in base) else mine
