"""What is written down about a fighter."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from fracas_rules import kit
from fracas_rules.kit import DISTANCE, BodyKind, Form, between, headed, labelled, only_for, titled

STOCK = kit.package_stock("fracas_rules.d100")

Characteristic = Literal[
    "agility", "perception", "strength", "coordination", "right_hand", "left_hand", "stamina", "health"
]
Size = Literal[
    "passenger-liner", "airliner", "articulated-lorry", "jet-fighter", "house", "helicopter", "tank", "truck",
    "horse-and-rider", "car", "lion", "tiger", "doorway", "man", "dog", "child", "cat", "rodent",
]  # fmt: skip
WeaponKind = Literal["melee", "thrown", "ranged", "automatic", "artillery", "natural"]

Score = Annotated[int, between(0, 100)]
Skill = Annotated[int, between(0, 300)]
Points = Annotated[int, between(0, 500)]
Cells = Annotated[int, between(0, 100_000)]

CHARACTERISTICS: dict[Characteristic, str] = {name: kit.in_words(name) for name in get_args(Characteristic)}
CHARACTERISTICS["coordination"] = "Co-ordination"
OBJECT_COVER: dict[Size, int] = {
    "passenger-liner": 6, "airliner": 6, "articulated-lorry": 5, "jet-fighter": 4, "house": 6, "helicopter": 4,
    "tank": 6, "truck": 4, "car": 3, "doorway": 2,
}  # fmt: skip
"""The sizes that are objects unless the sheet says otherwise, and the cover that each gives if it has no `prop`."""
_SENT = ("thrown", "ranged", "automatic", "artillery")
_HELD = only_for("melee", *_SENT)
_BOTH = Meta(description="Both uses the mean of the two")
_EXTREME = titled("Extreme range", "If empty, twice the effective range")
_LOAD = between(0, 10_000, "Shots or bursts in one load, or how many there are to throw")
_ROLL = labelled("Roll", {"strike": "Strike", "hurl": "Hurl"}, "The user’s, if any")
_SAVES = {"dodge": "Dodge"} | {name: f"{label} × 3" for name, label in CHARACTERISTICS.items()}


class Weapon(Form):
    name: kit.Name = "weapon"
    kind: Annotated[WeaponKind, headed("Type")] = "melee"
    accuracy: Annotated[int, between(-100, 300), headed("Acc")] = 0
    skill: Skill = 0
    damage: Annotated[int, between(-100, 500, "Its damage rating"), headed("Dmg", "Rating")] = 0
    hand: Annotated[Literal["right", "left", "both"], _BOTH, _HELD] = "right"
    effective: Annotated[Cells, titled("Effective range"), DISTANCE, headed("Range"), _HELD] = 10
    extreme: Annotated[Cells | None, _EXTREME, DISTANCE, headed("Max range", "Maximum range"), _HELD] = None
    ammunition: Annotated[int, _LOAD, headed("Ammo", "Shots"), only_for(*_SENT)] | None = None
    stowed: Annotated[bool, Meta(description="It must be drawn, which takes an action"), _HELD] = False

    def __post_init__(self) -> None:
        if self.kind == "natural" and (self.stowed or self.ammunition is not None):
            field = "stowed" if self.stowed else "ammunition"
            raise ValueError(f"“{self.name}” is a natural weapon, and so “{field}” does not suit it")

    @property
    def furthest(self) -> int:
        return max(1, 2 * self.effective if self.extreme is None else self.extreme)


class Power(kit.Power, frozen=True, kw_only=True):
    roll: Annotated[Literal["strike", "hurl"] | None, _ROLL] = None
    save: Annotated[Literal["dodge", Characteristic] | None, labelled("Save", _SAVES, "Each target’s, if any")] = None
    skill: Annotated[Skill, Meta(description="Added to the user’s roll")] = 0


class Shield(Form):
    defence: Skill = 0
    skill: Skill = 0


class Armour(Form):
    head: Points = 0
    torso: Points = 0
    arms: Points = 0
    legs: Points = 0


class Sheet(Form):
    agility: Score = 15
    perception: Score = 15
    strength: Score = 15
    coordination: Annotated[Score, titled("Co-ordination")] = 15
    right_hand: Score = 15
    left_hand: Score = 15
    stamina: Score = 15
    health: Score = 15
    might: Annotated[Skill | None, Meta(description="If given, bear hugs use it and not Strength")] = None
    brawling: Skill = 0
    martial_arts: Skill = 0
    weapons: Annotated[tuple[Weapon, ...], *kit.WEAPONS] = ()
    shield: Shield | None = None
    armour: Armour = Armour()
    size: Size = "man"
    powers: Annotated[tuple[Power, ...], *kit.POWERS] = ()
    morale: kit.Morale = None
    body: kit.Body = None
    prop: kit.Prop[Weapon] | None = None
    extras: kit.Extras = None

    def __post_init__(self) -> None:
        if self.prop and self.prop.weapon and self.prop.weapon.kind == "natural":
            raise ValueError("the “weapon” of a “prop” is picked up, so its “kind” cannot be natural")


def body_of(sheet: Sheet) -> BodyKind:
    return sheet.body or ("object" if sheet.prop or sheet.size in OBJECT_COVER else "person")
