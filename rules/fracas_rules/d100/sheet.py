"""What is written down about a fighter."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_rules import kit
from fracas_rules.kit import (
    DISTANCE,
    POWERS,
    WEAPONS,
    Body,
    BodyKind,
    Data,
    Extras,
    Morale,
    Name,
    Prop,
    headed,
    labelled,
)

Characteristic = Literal[
    "agility", "perception", "strength", "coordination", "right_hand", "left_hand", "stamina", "health"
]
Size = Literal[
    "passenger-liner",
    "airliner",
    "articulated-lorry",
    "jet-fighter",
    "house",
    "helicopter",
    "tank",
    "truck",
    "horse-and-rider",
    "car",
    "lion",
    "tiger",
    "doorway",
    "man",
    "dog",
    "child",
    "cat",
    "rodent",
]
WeaponKind = Literal["melee", "thrown", "ranged", "automatic", "artillery", "natural"]

Score = Annotated[int, Meta(ge=0, le=100)]
Skill = Annotated[int, Meta(ge=0, le=300)]
Points = Annotated[int, Meta(ge=0, le=500)]
Cells = Annotated[int, Meta(ge=0, le=100_000)]

CHARACTERISTICS: dict[Characteristic, str] = {
    "agility": "Agility",
    "perception": "Perception",
    "strength": "Strength",
    "coordination": "Co-ordination",
    "right_hand": "Right hand",
    "left_hand": "Left hand",
    "stamina": "Stamina",
    "health": "Health",
}
OBJECT_COVER: dict[Size, int] = {
    "passenger-liner": 6,
    "airliner": 6,
    "articulated-lorry": 5,
    "jet-fighter": 4,
    "house": 6,
    "helicopter": 4,
    "tank": 6,
    "truck": 4,
    "car": 3,
    "doorway": 2,
}
"""The sizes that are objects unless the sheet says otherwise, and the cover that each gives if it has no `prop`."""
_SAVES = {"dodge": "Dodge"} | {name: f"{label} × 3" for name, label in CHARACTERISTICS.items()}
_SPELLINGS = {"co_ordination": "coordination", "armor": "armour", "defense": "defence"}


def _only_for(*kinds: WeaponKind) -> Meta:
    return Meta(extra_json_schema={"for": {"kind": list(kinds)}})


_HELD = _only_for("melee", "thrown", "ranged", "automatic", "artillery")


class Form(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Something that a user fills in."""


class Weapon(Form, frozen=True, kw_only=True, cache_hash=True):
    name: Name = "weapon"
    kind: Annotated[WeaponKind, headed("Type")] = "melee"
    accuracy: Annotated[int, Meta(ge=-100, le=300), headed("Acc")] = 0
    skill: Skill = 0
    damage: Annotated[int, Meta(ge=-100, le=500, description="Its damage rating"), headed("Dmg", "Rating")] = 0
    hand: Annotated[Literal["right", "left", "both"], Meta(description="Both uses the mean of the two"), _HELD] = (
        "right"
    )
    effective: Annotated[Cells, Meta(title="Effective range"), DISTANCE, headed("Range"), _HELD] = 10
    extreme: Annotated[
        Cells | None,
        Meta(title="Extreme range", description="If empty, twice the effective range"),
        DISTANCE,
        headed("Max range", "Maximum range"),
        _HELD,
    ] = None
    ammunition: Annotated[
        Annotated[int, Meta(ge=0, le=10_000)] | None,
        Meta(description="Shots or bursts in one load, or how many there are to throw"),
        headed("Ammo", "Shots"),
        _only_for("thrown", "ranged", "automatic", "artillery"),
    ] = None
    stowed: Annotated[bool, Meta(description="It must be drawn, which takes an action"), _HELD] = False

    def __post_init__(self) -> None:
        if self.kind == "natural" and (self.stowed or self.ammunition is not None):
            field = "stowed" if self.stowed else "ammunition"
            raise ValueError(f"“{self.name}” is a natural weapon, and so “{field}” does not suit it")

    @property
    def furthest(self) -> int:
        return max(1, 2 * self.effective if self.extreme is None else self.extreme)


class Power(kit.Power, frozen=True, kw_only=True, cache_hash=True):
    roll: Annotated[
        Literal["strike", "hurl"] | None, labelled("Roll", {"strike": "Strike", "hurl": "Hurl"}, "The user’s, if any")
    ] = None
    save: Annotated[Literal["dodge", Characteristic] | None, labelled("Save", _SAVES, "Each target’s, if any")] = None
    skill: Annotated[Skill, Meta(description="Added to the user’s roll")] = 0


class Shield(Form, frozen=True, kw_only=True):
    defence: Skill = 0
    skill: Skill = 0


class Armour(Form, frozen=True, kw_only=True):
    head: Points = 0
    torso: Points = 0
    arms: Points = 0
    legs: Points = 0


class Sheet(Form, frozen=True, kw_only=True):
    agility: Score = 15
    perception: Score = 15
    strength: Score = 15
    coordination: Annotated[Score, Meta(title="Co-ordination")] = 15
    right_hand: Score = 15
    left_hand: Score = 15
    stamina: Score = 15
    health: Score = 15
    might: Annotated[Skill | None, Meta(description="If given, bear hugs use it and not Strength")] = None
    brawling: Skill = 0
    martial_arts: Skill = 0
    weapons: Annotated[tuple[Weapon, ...], *WEAPONS] = ()
    shield: Shield | None = None
    armour: Armour = Armour()
    size: Size = "man"
    powers: Annotated[tuple[Power, ...], *POWERS] = ()
    morale: Morale = None
    body: Body = None
    prop: Prop[Weapon] | None = None
    extras: Extras = None

    def __post_init__(self) -> None:
        if self.prop and self.prop.weapon and self.prop.weapon.kind == "natural":
            raise ValueError("the “weapon” of a “prop” is picked up, so its “kind” cannot be natural")


def body_of(sheet: Sheet) -> BodyKind:
    return sheet.body or ("object" if sheet.prop or sheet.size in OBJECT_COVER else "person")


def spell(sheet: Data) -> Data:
    """A sheet with American and hyphenated field names put right, and its choices in lower case.

    A field that is given twice is left to be refused.
    """
    spelt: Data = {}
    for field, value in sheet.items():
        name = field.replace("-", "_") if isinstance(field, str) else field
        name = _SPELLINGS.get(name, name)
        spelt[field if name in sheet or name in spelt else name] = _spell_value(field, value)
    return spelt


def _spell_value(field: str, value: object) -> object:
    if field in ("size", "body", "kind", "hand") and isinstance(value, str):
        return "-".join(value.lower().split())
    if field == "weapons" and isinstance(value, list | tuple):
        return [spell(weapon) if isinstance(weapon, dict) else weapon for weapon in value]
    return spell(value) if field in ("shield", "prop", "weapon") and isinstance(value, dict) else value
