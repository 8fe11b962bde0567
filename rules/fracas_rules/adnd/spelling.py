"""The other ways in which people write a sheet."""

import re
from typing import Any
from unicodedata import normalize

from fracas_rules.adnd.sheet import SIZES, Sheet
from fracas_rules.kit import Data, spell_choices

_NAMES = {
    "warrior": ("fighter", "paladin", "ranger", "barbarian", "cavalier", "gladiator"),
    "priest": ("cleric", "druid", "monk", "specialty priest", "speciality priest", "shaman", "crusader"),
    "rogue": ("thief", "bard", "assassin", "acrobat", "ninja"),
    "wizard": (
        "mage", "magic user", "specialist wizard", "abjurer", "conjurer", "diviner", "enchanter", "illusionist",
        "invoker", "evoker", "necromancer", "transmuter",
    ),
}  # fmt: skip
GROUP_OF = {name: group for group, names in _NAMES.items() for name in (group, *names)}
_DAMAGE = r"([0-9]*d[0-9]+(?: ?[+−-] ?[0-9]+)?|[0-9]{1,2}[–-][0-9]{1,3})"
_WEAPON_IN_WORDS = re.compile(rf"(.*?)[\s,:(]*\b{_DAMAGE}(?: ?/ ?{_DAMAGE})?\)?", re.IGNORECASE)
_SIGNS = str.maketrans({"−": "-", "–": "-", "½": "1/2", "¼": "1/4", " ": None})
_INITIALS = {size[0]: size for size in SIZES}
_LONGEST = 120

_RANGE = re.compile(r"([0-9]{1,3}) ?[–-] ?([0-9]{1,3})(?: ?([+-]) ?([0-9]{1,2}))?")
_REAL_DICE = (4, 6, 8, 10, 12, 20)


def spell(sheet: Data) -> Data:
    """Reads a class as its group, figures that were typed as text, and a weapon written as "long sword 1d8"."""
    readers = {"class": _class, "level": _figure, "str": _strength, "hit_dice": _hit_dice, "attacks": _rate}
    readers |= {"weapon": _weapon, "weapons": _weapons}
    spelt = {name: readers[name](value) if name in readers else value for name, value in sheet.items()}
    weapon, others = spelt.get("weapon"), spelt.get("weapons", [])
    # A plain weapon has one damage for foes of any size.
    if isinstance(sheet.get("weapon"), str) and isinstance(weapon, dict) and "large" in weapon:
        spelt |= {"weapon": None, "weapons": [weapon, *others] if isinstance(others, list) else others}
    return spell_choices(spelt, Sheet, _INITIALS)


def _class(named: Any) -> Any:
    if not isinstance(named, str):
        return named
    names = [" ".join(re.findall(r"\w+", each)) for each in normalize("NFKC", named).lower().split("/")]
    return "/".join(GROUP_OF[name] for name in names) if all(name in GROUP_OF for name in names) else named


def _figure(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    typed = typed.translate(_SIGNS)
    whole = re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)?", typed)
    return int(whole[1]) if whole else typed


def _strength(typed: Any) -> Any:
    if isinstance(typed := _figure(typed), str):
        typed = re.sub(r"^18\(([0-9]+)\)$", r"18/\1", typed)
    return "18/00" if typed == "18/100" else typed


def _rate(typed: Any) -> Any:
    if isinstance(typed, float) and (typed * 2).is_integer():
        return int(typed) if typed.is_integer() else f"{typed * 2:.0f}/2"
    return _figure(typed)


def _hit_dice(typed: Any) -> Any:
    typed = _rate(typed)
    return str(typed) if type(typed) is int else None if typed == "" else typed


def _weapon(weapon: Any) -> Any:
    if isinstance(weapon, str) and len(weapon) <= _LONGEST:
        if weapon.strip().lower() in ("", "none"):
            return None
        found = _WEAPON_IN_WORDS.fullmatch(weapon.strip())
        if not found or re.search(_DAMAGE, found[1], re.IGNORECASE):
            return weapon
        large = {"large": as_dice(found[3])} if found[3] else {}
        return {"name": found[1] or "weapon", "damage": as_dice(found[2])} | large
    if not isinstance(weapon, dict):
        return weapon
    spelt = {"damage" if key == "dice" and "damage" not in weapon else key: value for key, value in weapon.items()}
    if "rate" in spelt:
        spelt["rate"] = _rate(spelt["rate"])
    if isinstance(ranges := spelt.get("ranges"), str) and len(ranges) <= _LONGEST:
        spelt["ranges"] = [_figure(each) for each in ranges.split("/")]
    return spelt


def _weapons(weapons: Any) -> Any:
    return [_weapon(weapon) for weapon in weapons] if isinstance(weapons, list | tuple) else weapons


def as_dice(figure: str) -> str:
    """Older books print a roll as a range: 2-8 is 2d4, and 2-7 is 1d6+1. Other text is unchanged.

    The dice always have the range's least, most and mean. They have no bonus if they can, or are as few as will do.
    """
    found = _RANGE.fullmatch(figure)
    if not found or int(found[2]) <= int(found[1]):
        return figure
    least, spread = int(found[1]), int(found[2]) - int(found[1])
    counts = (count for count in range(1, least + 1) if spread / count + 1 in (3, *_REAL_DICE))
    count = least if least and spread / least + 1 in _REAL_DICE else next(counts, 1)
    bonus = least - count + (int(found[3] + found[4]) if found[3] else 0)
    return f"{count}d{spread // count + 1}" + (f"{bonus:+}" if bonus else "")
