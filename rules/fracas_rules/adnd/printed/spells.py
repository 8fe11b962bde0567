"""Finds, in a printed list of spells, those that the stock has a power for."""

import re
from collections import Counter

from fracas_rules.adnd.printed.text import is_nothing, quote, tidy
from fracas_rules.adnd.weapons import STOCK
from fracas_rules.kit import Data, Transcript

_STANDS_IN = {
    **{name.lower(): name for name in ("Bless", "Sleep", "Fireball", "Web", "Haste", "Slow")},
    "curse": "Bane",
    "cure light wounds": "Cure wounds",
    "cure serious wounds": "Greater cure",
    "hold person": "Hold",
    "protection from evil": "Warding",
    "protection from good": "Warding",
    "magic missile": "Force darts",
    "fire ball": "Fireball",
    "lightning bolt": "Lightning",
    "cone of cold": "Freezing blast",
    "shocking grasp": "Shocking touch",
    "blindness": "Blind",
    "fog cloud": "Fog",
    "wall of fog": "Fog",
}
"""By the name of a spell, the stock power that plays it."""
_POWERS = {each["name"]: each for each in STOCK.powers}
_LEVEL = re.compile(r"\b(?:[1-9](?:st|nd|rd|th)|first|second|third|fourth|fifth|level [1-9])(?:[ -]level)?\b ?[:)-]*")
_TIMES = re.compile(r"\(? ?\bx ?([1-9])\b ?\)?|\(([1-9])\)|^([1-9]) ?x?\s")
_MOST_SPELLS, _MOST_TOLD, _MOST_USES = 200, 6, 20
_AFTER_THE_OTHERS = 1000


def spells(row: Transcript) -> None:
    """Each is used as many times as it is listed."""
    listed = _listed(row.cells.pop("printed.spells", ""))
    known = [name for name in listed if name in _STANDS_IN]
    for place, name in enumerate(known):
        power = _at_level(_POWERS[_STANDS_IN[name]], row.cells.get("level", ""))
        own = {"name": name.capitalize(), "uses": min(listed[name], _MOST_USES)}
        row.give(f"powers.{_AFTER_THE_OTHERS + place}", power | own, "printed.spells")
    if known:
        row.remarks.append("Its spells have the ranges and durations of the stock powers, which are not the book’s.")
    if others := [quote(name) for name in listed if name not in _STANDS_IN]:
        more = f" and {len(others) - _MOST_TOLD} more" if len(others) > _MOST_TOLD else ""
        row.remarks.append(f"Spells that are left to the GM: {', '.join(others[:_MOST_TOLD])}{more}.")


def _listed(text: str) -> Counter[str]:
    found: Counter[str] = Counter()
    for item in re.split(r"[,;.\n](?![^()]*\))", text)[:_MOST_SPELLS]:
        name = _LEVEL.sub("", tidy(item).lower()).strip(" :-").removeprefix("and ")
        times = _TIMES.search(name)
        name = " ".join(_TIMES.sub(" ", name).split())
        if any(map(str.isalpha, name)) and not is_nothing(name):
            found[name] += int(next(filter(None, times.groups()))) if times else 1
    return found


def _at_level(power: Data, level: str) -> Data:
    """The damage of the spells that grow with their caster. A multi-class or a monster keeps the stock's."""
    if not re.fullmatch(r"[1-9][0-9]?", level):
        return power
    caster, missiles = int(level), min(5, (int(level) + 1) // 2)
    grown = {
        "Force darts": f"{missiles}D4+{missiles}",
        "Fireball": f"{min(caster, 10)}D6",
        "Lightning": f"{min(caster, 10)}D6",
        "Freezing blast": f"{min(caster, 20)}D4+{min(caster, 20)}",
        "Shocking touch": f"1D8+{caster}",
    }
    return power | {"damage": grown[power["name"]]} if power["name"] in grown else power
