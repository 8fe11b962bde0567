"""What is written down about a fighter."""

import re
from typing import Annotated, Literal
from unicodedata import normalize

from msgspec import Meta, Struct, field

from fracas_rules.kit import Data, DiceText, Name, dice, headed, labelled

CharacterClass = Literal["warrior", "priest", "rogue", "wizard"]

CLASSES = {"warrior": "Warrior", "priest": "Priest", "rogue": "Rogue", "wizard": "Wizard"}
_GROUPS = {
    "warrior": ("fighter", "paladin", "ranger", "barbarian"),
    "priest": ("cleric", "druid", "specialty priest", "speciality priest"),
    "rogue": ("thief", "bard", "assassin"),
    "wizard": (
        "mage", "magic user", "specialist wizard", "abjurer", "conjurer", "diviner", "enchanter", "illusionist",
        "invoker", "evoker", "necromancer", "transmuter",
    ),
}  # fmt: skip
_GROUP_OF = {name: group for group, names in _GROUPS.items() for name in (group, *names)}

# Exact odds follow every total of a weapon's dice.
_MOST_WEAPON_PIPS = 100
_EXCEPTIONAL = re.compile(r"18/[0-9]{2}")
_WEAPON_IN_WORDS = re.compile(r"(.*?)[\s,:(]*\b([0-9]*d[0-9]+(?: ?[+−-] ?[0-9]+)?)\)?", re.IGNORECASE)


class Weapon(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name = "weapon"
    damage: Annotated[DiceText, headed("Dmg", "Dice")] = "1D6"

    def __post_init__(self) -> None:
        rolled = dice(self.damage)
        if rolled.count * rolled.sides > _MOST_WEAPON_PIPS:
            raise ValueError(f"a weapon’s dice may add up to {_MOST_WEAPON_PIPS} at most")


class Sheet(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    character_class: Annotated[CharacterClass, labelled("Class", CLASSES)] = field(default="warrior", name="class")
    level: Annotated[int, Meta(ge=1, le=30), headed("Lvl", "Lv")] = 1
    thac0: Annotated[
        Annotated[int, Meta(ge=-20, le=30)] | None,
        Meta(title="THAC0", description="Leave it empty for the value of the class and level"),
    ] = None
    ac: Annotated[int, Meta(ge=-10, le=10, title="Armour class", description="With Dexterity included")] = 10
    hp: Annotated[int, Meta(ge=1, le=999, title="Hit points")] = 10
    strength: Annotated[
        Annotated[int, Meta(ge=1, le=25)] | Annotated[str, Meta(max_length=20)],
        Meta(title="Strength", description="1 to 25, or 18/01 to 18/00"),
    ] = field(default=10, name="str")
    dex: Annotated[int, Meta(ge=1, le=25, title="Dexterity")] = 10
    proficient: Annotated[bool, Meta(description="Trained in unarmed combat, so uses the charts and can counter")] = (
        True
    )
    weapon: Annotated[Weapon | None, Meta(description="It takes the place of the fist in high and low punches")] = None

    def __post_init__(self) -> None:
        if isinstance(self.strength, str) and not _EXCEPTIONAL.fullmatch(self.strength):
            raise ValueError(f"“str” must be 1 to 25, or 18/01 to 18/00, not “{self.strength}”")


def spell(sheet: Data) -> Data:
    """Reads a class as its group, a Strength that was typed as text, and a weapon written as "long sword 1d8"."""
    spelt = dict(sheet)
    if isinstance(named := sheet.get("class"), str):
        spelt["class"] = _GROUP_OF.get(" ".join(re.findall(r"\w+", normalize("NFKC", named).lower())), named)
    if isinstance(strength := sheet.get("str"), str):
        strength = re.sub(r"^18\(([0-9]+)\)$", r"18/\1", strength.replace(" ", ""))
        whole = re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)?", strength)
        spelt["str"] = int(whole[1]) if whole else "18/00" if strength == "18/100" else strength
    weapon = sheet.get("weapon")
    if isinstance(weapon, str) and len(weapon) <= 120:
        if weapon.strip().lower() in ("", "none"):
            spelt["weapon"] = None
        elif found := _WEAPON_IN_WORDS.fullmatch(weapon.strip()):
            spelt["weapon"] = {"name": found[1] or "weapon", "damage": found[2]}
    elif isinstance(weapon, dict) and "damage" not in weapon:
        spelt["weapon"] = {"damage" if key == "dice" else key: value for key, value in weapon.items()}
    return spelt
