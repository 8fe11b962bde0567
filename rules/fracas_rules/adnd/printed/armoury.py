"""What a weapon does, from its name alone."""

import re

from fracas_rules.adnd.weapons import STOCK
from fracas_rules.kit import Data

# Those of the base game that the stock lacks: against man-sized foes, and against large ones.
_HAND_WEAPONS = {
    "bardiche": ("2D4", "2D6"),
    "bastard sword": ("1D8", "1D12"),
    "broad sword": ("2D4", "1D6+1"),
    "cutlass": ("1D6", "1D8"),
    "fauchard": ("1D6", "1D8"),
    "flail": ("1D6+1", "2D4"),
    "glaive": ("1D6", "1D10"),
    "guisarme": ("2D4", "1D8"),
    "harpoon": ("2D4", "2D6"),
    "heavy lance": ("1D8+1", "3D6"),
    "horseman's flail": ("1D4+1", "1D4+1"),
    "horseman's mace": ("1D6", "1D4"),
    "khopesh": ("2D4", "1D6"),
    "knife": ("1D3", "1D2"),
    "lance": ("1D6+1", "2D6"),
    "light lance": ("1D6", "1D8"),
    "military fork": ("1D8", "2D4"),
    "morning star": ("2D4", "1D6+1"),
    "partisan": ("1D6", "1D6+1"),
    "pick": ("1D6+1", "2D4"),
    "pike": ("1D6", "1D12"),
    "ranseur": ("2D4", "2D4"),
    "rapier": ("1D6+1", "1D8+1"),
    "sabre": ("1D6+1", "1D8+1"),
    "scimitar": ("1D8", "1D8"),
    "sickle": ("1D4+1", "1D4"),
    "trident": ("1D6+1", "3D4"),
    "voulge": ("2D4", "2D4"),
    "whip": ("1D2", "1"),
}
_OTHER_NAMES = {
    "staff": "quarterstaff",
    "cudgel": "club",
    "dirk": "dagger",
    "footman's mace": "mace",
    "footman's flail": "flail",
    "hatchet": "hand axe",
    "throwing axe": "hand axe",
    "2 handed sword": "two-handed sword",
    "2h sword": "two-handed sword",
    "great sword": "two-handed sword",
    "saber": "sabre",
}
_FAMILIES = {
    "sword": "long sword",
    "axe": "battle axe",
    "bow": "short bow",
    "arrow": "short bow",
    "quarrel": "light crossbow",
    "crossbow": "light crossbow",
    "hammer": "war hammer",
    "polearm": "halberd",
}
"""A word that could be any of several weapons, and the one that it is taken for."""
_NATURAL = re.compile(
    r"\b(?:bite|claw|talon|beak|horn|gore|tusk|hoof|hoove|kick|tail|sting|stinger|tentacle|slam|fist|punch|touch|butt"
    r"|pincer|pincher|mandible|paw|fang|jaw|trample|stomp|wing|constrict|constriction|squeeze|hug|crush|pseudopod"
    r"|rake|peck|tendril|tongue|antler|spine|head|arm|blow|teeth)(?:e?s)?\b",
    re.IGNORECASE,
)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower().replace("'", ""))


_WEAPONS: dict[str, Data] = {
    **{name: {"name": name, "damage": small, "large": large} for name, (small, large) in _HAND_WEAPONS.items()},
    "javelin": {"name": "javelin", "kind": "thrown", "damage": "1D6", "ranges": [60, 120, 180], "ammunition": 1},
    **{each["name"]: each for each in STOCK.weapons},
}
_BY_NAME = {"".join(_words(name)): _WEAPONS[_OTHER_NAMES.get(name, name)] for name in (*_WEAPONS, *_OTHER_NAMES)}


def look_up(name: str) -> tuple[Data, bool] | None:
    """The weapon that a name stands for, and whether it names just that one, as "Sword, long +1" does."""
    head, _, kind = re.sub(r"[+-][0-9]\b", "", name).partition(",")
    words = _words(f"{kind} {head}")
    runs = [words[start : start + length] for length in (3, 2, 1) for start in range(len(words) - length + 1)]
    for names in (_BY_NAME, {family: _WEAPONS[meant] for family, meant in _FAMILIES.items()}):
        for run in runs:
            if found := names.get(key := "".join(run)) or names.get(key.removesuffix("s")):
                return found, names is _BY_NAME and run == words
    return None


def is_natural(name: str) -> bool:
    """A "claw hammer" is not."""
    known = look_up(name)
    return known[0].get("kind") == "natural" if known else _NATURAL.search(name) is not None
