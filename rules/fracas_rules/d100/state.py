"""All that can happen to a fighter, besides conditions, holds and gear."""

from typing import Literal, get_args

from msgspec import Struct

from fracas_rules import kit
from fracas_rules.d100.sheet import Characteristic, Sheet
from fracas_rules.kit import ANIMAL_LIMBS, Posture, in_words

Location = Literal["head", "torso", "left-arm", "right-arm", "left-leg", "right-leg"]
Severity = Literal["injure", "wound", "maim", "destroy"]

LOCATIONS: tuple[Location, ...] = get_args(Location)
LOCATION_NAMES = {str(location): in_words(location) for location in LOCATIONS}
INJURED: dict[Severity, str] = {"injure": "injured", "wound": "wounded", "maim": "maimed", "destroy": "destroyed"}
"""From the least to the worst."""
UNNAMED_MARK = "A lasting mark"


class Injury(Struct, omit_defaults=True):
    """A part of the body that is useless, or gone."""

    location: Location
    part: str
    severity: Severity
    vital: bool = False
    rounds: int = 0
    """For `injure`: the rounds until it passes."""
    waiting: bool = False
    """It came after the fighter's turn, so the round that is under way does not count."""
    days: int = 0
    """Of rest so far."""


class State(Struct, omit_defaults=True):
    posture: Posture = "standing"
    injuries: list[Injury] = []
    """Call `take_stock` after changing them."""
    felled_by: Injury | None = None
    """The passing injury that had the fighter out when the combat ended. It is shown until they come round."""
    rallied: bool = False
    """The GM has ruled that the injuries so far do not keep the fighter out."""
    lowered: dict[Characteristic, int] = {}
    marks: list[str] = []
    fatigue: int = 0
    """Points, in this combat."""
    moved: int = 0
    """Cells, in this round."""
    steadied: bool = False
    ranging_on: str | None = None
    ranging_rounds: int = 0

    def useless(self, location: Location) -> bool:
        for injury in self.injuries:  # noqa: SIM110 - a loop is quicker, and this is asked for every blow
            if injury.location == location:
                return True
        return False

    def worst_on(self, location: Location, part: str) -> Injury | None:
        """The gravest injury to a part, and of passing ones the longest."""
        found = (injury for injury in self.injuries if (injury.location, injury.part) == (location, part))
        return max(found, key=lambda injury: (list(INJURED).index(injury.severity), injury.rounds), default=None)

    @property
    def lame(self) -> bool:
        return self.useless("left-leg") or self.useless("right-leg")

    @property
    def armless(self) -> bool:
        return self.useless("left-arm") and self.useless("right-arm")

    @property
    def wounds(self) -> int:
        """How many injuries are a wound or worse."""
        return sum(injury.severity != "injure" for injury in self.injuries)


Fighter = kit.Fighter[Sheet, State]


def location_name(fighter: Fighter, location: Location) -> str:
    """As in a sentence: "left arm", or for an animal "left foreleg"."""
    return (LOCATION_NAMES | ANIMAL_LIMBS if fighter.body == "animal" else LOCATION_NAMES)[location].lower()


def score(fighter: Fighter, characteristic: Characteristic) -> int:
    """A characteristic, less what maiming and shock have taken from it."""
    full: int = getattr(fighter.sheet, characteristic)
    lowered = fighter.state.lowered
    return max(0, full - lowered.get(characteristic, 0)) if lowered else full


def lower(fighter: Fighter, characteristic: Characteristic, points: int) -> None:
    fighter.state.lowered[characteristic] = fighter.state.lowered.get(characteristic, 0) + points
