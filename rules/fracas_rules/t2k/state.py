"""What can happen to a fighter, besides conditions and holds. Tables store this, so its names must stay."""

from typing import Annotated

from msgspec import Struct

from fracas_rules.kit import ANIMAL_LIMBS, BodyPart, in_words, labelled

LOCATIONS: tuple[BodyPart, ...] = ("head", "right-arm", "left-arm", "chest", "abdomen", "right-leg", "left-leg")
LOCATION_NAMES: dict[str, str] = {location: in_words(location) for location in LOCATIONS}
NAMES = {"person": LOCATION_NAMES, "animal": LOCATION_NAMES | ANIMAL_LIMBS, "object": {}}
"""What the locations are called, by the kind of body."""
Aim = Annotated[BodyPart | None, labelled("Aim at", LOCATION_NAMES, "Harder to hit, but it lands there")]


class State(Struct, omit_defaults=True):
    wounds: dict[BodyPart, int] = {}
    prone: bool = False
    phase_damage: int = 0
    aimed_with: str = ""
    """The firearm with which the fighter last took aim."""
