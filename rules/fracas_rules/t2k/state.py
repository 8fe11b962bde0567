"""What can happen to a fighter, besides conditions and holds. Tables store this, so its names must stay."""

from typing import Any

from msgspec import Struct, field

from fracas_rules.kit import ANIMAL_LIMBS, BodyPart, Fighter, in_words

LOCATIONS: tuple[BodyPart, ...] = ("head", "right-arm", "left-arm", "chest", "abdomen", "right-leg", "left-leg")
LOCATION_NAMES: dict[str, str] = {location: in_words(location) for location in LOCATIONS}
ANIMAL_NAMES = LOCATION_NAMES | ANIMAL_LIMBS


class State(Struct, omit_defaults=True):
    wounds: dict[BodyPart, int] = field(default_factory=dict)
    prone: bool = False
    phase_damage: int = 0
    aimed_with: str = ""
    """The firearm with which the fighter last took aim."""


def location_names(fighter: Fighter[Any, State]) -> dict[str, str]:
    return ANIMAL_NAMES if fighter.body == "animal" else LOCATION_NAMES


def spoken(fighter: Fighter[Any, State], location: str) -> str:
    """A part of this fighter, as it reads in a sentence."""
    return location_names(fighter)[location].lower()
