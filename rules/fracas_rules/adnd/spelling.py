"""The other ways in which people write a sheet."""

import re
from typing import Any
from unicodedata import normalize

from fracas_rules.adnd.ranges import as_dice
from fracas_rules.adnd.sheet import SIZES
from fracas_rules.kit import Data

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
_SIZE_OF = {spelling: size for size in SIZES for spelling in (size, size[0])}
_DAMAGE = r"([0-9]*d[0-9]+(?: ?[+−-] ?[0-9]+)?|[0-9]{1,2}[–-][0-9]{1,3})"
_WEAPON_IN_WORDS = re.compile(rf"(.*?)[\s,:(]*\b{_DAMAGE}(?: ?/ ?{_DAMAGE})?\)?", re.IGNORECASE)
_SIGNS = str.maketrans({"−": "-", "–": "-", "½": "1/2", "¼": "1/4", " ": None})
_LONGEST = 120


def spell(sheet: Data) -> Data:
    """Reads a class as its group, figures that were typed as text, and a weapon written as "long sword 1d8"."""
    spelt = {name: _READERS[name](value) if name in _READERS else value for name, value in sheet.items()}
    weapon, others = spelt.get("weapon"), spelt.get("weapons", [])
    # A plain weapon has one damage for foes of any size.
    if isinstance(sheet.get("weapon"), str) and isinstance(weapon, dict) and "large" in weapon:
        spelt |= {"weapon": None, "weapons": [weapon, *others] if isinstance(others, list) else others}
    return spelt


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


def _size(typed: Any) -> Any:
    return _SIZE_OF.get(typed.strip().lower(), typed) if isinstance(typed, str) else typed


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
    if isinstance(kind := spelt.get("kind"), str):
        spelt["kind"] = kind.strip().lower()
    if "rate" in spelt:
        spelt["rate"] = _rate(spelt["rate"])
    if isinstance(ranges := spelt.get("ranges"), str) and len(ranges) <= _LONGEST:
        spelt["ranges"] = [_figure(each) for each in ranges.split("/")]
    return spelt


def _weapons(weapons: Any) -> Any:
    return [_weapon(weapon) for weapon in weapons] if isinstance(weapons, list | tuple) else weapons


_READERS = {
    "class": _class,
    "level": _figure,
    "str": _strength,
    "weapon": _weapon,
    "weapons": _weapons,
    "size": _size,
    "hit_dice": _hit_dice,
    "attacks": _rate,
}
