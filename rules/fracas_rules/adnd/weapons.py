"""A weapon, as a sheet has it."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_rules.kit import DISTANCE, DiceText, Name, dice, headed, labelled

Kind = Literal["melee", "natural", "thrown", "missile"]
Rate = Annotated[int, Meta(ge=1, le=10)] | Annotated[str, Meta(max_length=10)]
"""So many a round: 2, or "3/2" for three in two rounds."""

RANGED = ("thrown", "missile")
_KINDS = {"melee": "Melee", "natural": "Natural", "thrown": "Thrown", "missile": "Missile"}
_IF_RANGED = Meta(extra_json_schema={"for": {"kind": list(RANGED)}})
_IF_HELD = Meta(extra_json_schema={"for": {"kind": ["melee", "thrown"]}})
# Exact odds follow every total of a weapon's dice.
_MOST_PIPS = 100
_MOST_HALVES = 20


class PlainWeapon(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    name: Name = "weapon"
    damage: Annotated[DiceText, headed("Dmg", "Dam", "Dice", "Damage S-M")] = "1D6"

    def __post_init__(self) -> None:
        _check_dice("damage", self.damage)


class Weapon(PlainWeapon, frozen=True):
    kind: Annotated[Kind, labelled("Kind", _KINDS, "A thrown weapon can be used in melee too")] = "melee"
    large: Annotated[
        DiceText | None, Meta(title="Against large", description="If empty, the same dice"), headed("Damage L")
    ] = None
    magic: Annotated[int, Meta(ge=-10, le=10, description="Added to hit and to damage")] = 0
    specialised: Annotated[bool, Meta(description="In melee: better rolls, and more attacks"), _IF_HELD] = False
    ranges: Annotated[
        Annotated[tuple[Annotated[int, Meta(ge=1, le=10_000)], ...], Meta(min_length=3, max_length=3)] | None,
        Meta(description="Short, medium and long"),
        DISTANCE,
        _IF_RANGED,
    ] = None
    rate: Annotated[Rate | None, Meta(description="Shots a round, such as 2 or 1/2. If empty, 1"), _IF_RANGED] = None
    ammunition: Annotated[
        Annotated[int, Meta(ge=0, le=999)] | None, Meta(description="If empty, it is not counted"), _IF_RANGED
    ] = None

    def __post_init__(self) -> None:
        _check_dice("damage", self.damage)
        if self.large is not None:
            _check_dice("large", self.large)
        if self.rate is not None:
            halves(self.rate, "rate")
        if self.ranges and list(self.ranges) != sorted(self.ranges):
            raise ValueError(f"the “ranges” of “{self.name}” must go from short to long")
        for field in () if self.kind in RANGED else ("ranges", "rate", "ammunition"):
            if getattr(self, field) is not None:
                raise ValueError(f"“{self.name}” has “{field}”, so its “kind” must be thrown or missile")


def halves(rate: Rate, field: str = "attacks") -> int:
    """How many in two rounds. Raises a ValueError that names the field."""
    if isinstance(rate, int):
        return rate * 2
    found = re.fullmatch(r"([0-9]{1,2})(?:/([12]))?", rate)
    count = int(found[1]) * 2 // int(found[2] or 1) if found else 0
    if not 1 <= count <= _MOST_HALVES:
        raise ValueError(f"“{field}” must be from 1/2 to 10 a round, written like 2 or 3/2, not “{rate}”")
    return count


def rate_in_words(count: int) -> str:
    """The reverse of `halves`."""
    return f"{count}/2" if count % 2 else str(count // 2)


def _check_dice(field: str, notation: str) -> None:
    try:
        rolled = dice(notation)
    except ValueError as error:
        raise ValueError(f"in “{field}”, {error}") from None
    if rolled.count * rolled.sides > _MOST_PIPS:
        raise ValueError(f"the dice of a weapon’s “{field}” may add up to {_MOST_PIPS} at most")
