"""What is written down about a fighter."""

import re
from itertools import permutations
from typing import TYPE_CHECKING, Annotated, Literal, get_args

from msgspec import Meta, field

from fracas_rules import kit
from fracas_rules.adnd.hit_dice import read_hit_dice
from fracas_rules.adnd.weapons import PlainWeapon, Rate, Weapon, halves
from fracas_rules.kit import Form, Name, between, headed, in_order, labelled, titled

GROUPS = ("warrior", "priest", "rogue", "wizard")
# A multi-class keeps the order in which it was written, since its levels follow that.
CLASSES = {"/".join(some): "/".join(some).capitalize() for count in (1, 2, 3) for some in permutations(GROUPS, count)}
if TYPE_CHECKING:
    CharacterClass = str
else:
    CharacterClass = Literal[tuple(CLASSES)]

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
SIZES: tuple[str, ...] = get_args(Size)
LARGE = ("large", "huge", "gargantuan")

Save = Literal["death", "wand", "petrification", "breath", "spell"]

_ROLLS = {"melee": "Melee attack", "missile": "Missile attack"}
_Text = Annotated[str, Meta(max_length=20)]

_BY_CLASS = "Leave it empty for the value of the class and level"
_RATE_HEADINGS = headed(
    "#AT", "Att", "Atk", "Atks", "No. of attacks", "No. attacks", "Number of attacks", "Attacks/round", "Num attacks",
    "No. att", "Attacks per round",
)  # fmt: skip
ORDINARY_MOVE = 12
_HIGHEST_LEVEL = 30
_Level = Annotated[int, between(1, _HIGHEST_LEVEL)] | _Text
_Names = Annotated[str, Meta(max_length=200)]
_REGENERATION = between(1, 99, "Hit points regained as each round ends, like a troll")
_CARRIERS = titled("With a hit", "Weapons that carry it, as a bite does venom: claw, bite")
_TRAINED = Meta(description="Trained in unarmed combat, so uses the charts and can counter")
_PLAIN = Meta(description="A plain melee weapon, which is in hand at the start")
_EXCEPTIONAL = re.compile(r"18/[0-9]{2}")
_SaveFigure = Annotated[int, between(1, 30)] | None


def names_in(text: str | None) -> tuple[str, ...]:
    """Of a list such as "Sleep, hold and poison", in lower case."""
    return tuple(filter(None, map(str.strip, re.split(r"[,;]| and ", text.casefold())))) if text else ()


class Saves(Form):
    death: Annotated[_SaveFigure, headed("Poison", "Paralyzation, poison, death", "PPD")] = None
    wand: Annotated[_SaveFigure, headed("Wands", "Rod, staff, wand", "RSW")] = None
    petrification: Annotated[_SaveFigure, headed("Petrification, polymorph")] = None
    breath: Annotated[_SaveFigure, headed("Breath weapon")] = None
    spell: Annotated[_SaveFigure, headed("Spells")] = None


class Power(kit.Power, frozen=True, kw_only=True):
    roll: Annotated[Literal["melee", "missile"] | None, labelled("Roll", _ROLLS)] = None
    save: Annotated[Save | None, in_order(Save, "Save")] = None
    on_hit: Annotated[Name | None, _CARRIERS] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("roll", "range", "area", "ground", "heal") if self.on_hit else ():
            if getattr(self, name) is not None:
                raise ValueError(f"“{self.name}” comes with a weapon’s hit, so it can have no “{name}”")

    @property
    def carriers(self) -> tuple[str, ...]:
        return names_in(self.on_hit)


class Sheet(Form):
    character_class: Annotated[
        CharacterClass, labelled("Class", CLASSES), headed("Class/level", "Class/lvl", "Class and level")
    ] = field(default="warrior", name="class")
    level: Annotated[_Level, Meta(description="1 to 30, or one for each class, such as 5/4"), headed("Lvl", "Lv")] = 1
    thac0: Annotated[int, between(-20, 30, _BY_CLASS, title="THAC0"), headed("THACO", "To hit AC 0")] | None = None
    ac: Annotated[int, between(-10, 10, "With Dexterity included", title="Armour class")] = 10
    hp: Annotated[int, between(1, 999, title="Hit points"), headed("HPs", "Hits")] = 10
    strength: Annotated[Annotated[int, between(1, 25)] | _Text, titled("Strength", "1 to 25, or 18/01 to 18/00")] = (
        field(default=10, name="str")
    )
    dex: Annotated[int, between(1, 25, title="Dexterity")] = 10
    proficient: Annotated[bool, _TRAINED] = True
    weapon: Annotated[PlainWeapon | None, _PLAIN] = None
    weapons: Annotated[tuple[Weapon, ...], *kit.WEAPONS] = ()
    powers: Annotated[tuple[Power, ...], *kit.POWERS] = ()
    size: Annotated[Size, in_order(Size, "Size", "Many weapons do other damage from large up"), headed("SZ")] = "medium"
    hit_dice: Annotated[
        _Text | None, Meta(description="For a monster, in place of class and level: 1/2, 1-1, 4 or 4+1"), headed("HD")
    ] = None
    attacks: Annotated[
        Rate | None, Meta(description="A round, such as 2 or 3/2. If empty, by class, level and weapon"), _RATE_HEADINGS
    ] = None
    move: Annotated[
        int, between(1, 99, "The movement rate. A human’s is 12"), headed("MV", "Movement", "Movement rate")
    ] = ORDINARY_MOVE
    saves: Annotated[
        Saves | None, Meta(description="Any that differ from those of the class and level"), headed("Saving throws")
    ] = None
    regeneration: Annotated[int, _REGENERATION, headed("Regen", "Regenerates")] | None = None
    immune: Annotated[_Names | None, titled("Immune to", "Powers or their effects, by name: sleep, poison")] = None
    morale: Annotated[kit.Morale, headed("ML")] = None
    body: kit.Body = None
    prop: kit.Prop[Weapon] | None = None
    extras: kit.Extras = None

    def __post_init__(self) -> None:
        if isinstance(self.strength, str) and not _EXCEPTIONAL.fullmatch(self.strength):
            raise ValueError(f"“str” must be 1 to 25, or 18/01 to 18/00, not “{self.strength}”")
        if isinstance(self.level, str):
            self.levels()
        if self.hit_dice is not None:
            read_hit_dice(self.hit_dice)
        if self.attacks is not None:
            halves(self.attacks)

    def levels(self) -> dict[str, int]:
        """By class. One level stands for all of a multi-class."""
        groups = self.character_class.split("/")
        if isinstance(self.level, int):
            return dict.fromkeys(groups, self.level)
        levels = [int(each) if re.fullmatch("[0-9]{1,2}", each) else 0 for each in self.level.split("/")]
        if not all(1 <= level <= _HIGHEST_LEVEL for level in levels):
            raise ValueError(f"“level” must be 1 to {_HIGHEST_LEVEL}, or like 5/4 for two classes, not “{self.level}”")
        if len(levels) != len(groups):
            raise ValueError(f"“level” is {self.level}, which is not one level for each of {self.character_class}")
        return dict(zip(groups, levels, strict=True))
