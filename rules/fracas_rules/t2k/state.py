"""What can happen to a fighter, besides conditions and holds. Tables store this, so its names must stay."""

from msgspec import Struct, field

from fracas_rules.kit import BodyPart, in_words

LOCATIONS: tuple[BodyPart, ...] = ("head", "right-arm", "left-arm", "chest", "abdomen", "right-leg", "left-leg")
LOCATION_NAMES: dict[str, str] = {location: in_words(location) for location in LOCATIONS}
SPOKEN = {location: name.lower() for location, name in LOCATION_NAMES.items()}
"""Each location as it reads in a sentence."""


class State(Struct, omit_defaults=True):
    wounds: dict[BodyPart, int] = field(default_factory=dict)
    prone: bool = False
    phase_damage: int = 0
