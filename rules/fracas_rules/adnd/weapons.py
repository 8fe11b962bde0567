"""A weapon, as a sheet has it."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from fracas_rules import kit
from fracas_rules.kit import DISTANCE, DiceText, Form, Name, between, check_amount, headed, in_order, only_for, titled

Kind = Literal["melee", "natural", "thrown", "missile"]
Rate = Annotated[int, between(1, 10)] | Annotated[str, Meta(max_length=10)]
"""So many a round: 2, or "3/2" for three in two rounds."""

RANGED = ("thrown", "missile")
STOCK = kit.package_stock("fracas_rules.adnd")
_IF_RANGED, _IF_HELD = only_for(*RANGED), only_for("melee", "thrown")
_Ranges = Annotated[tuple[Annotated[int, between(1, 10_000)], ...], Meta(min_length=3, max_length=3)]
# Exact odds follow every total of a weapon's dice.
MOST_PIPS = 100
_MOST_HALVES = 20


class PlainWeapon(Form):
    name: Name = "weapon"
    damage: Annotated[DiceText, headed("Dmg", "Dam", "Dice", "Damage S-M")] = "1D6"

    def __post_init__(self) -> None:
        check_amount("damage", self.damage, MOST_PIPS)


class Weapon(PlainWeapon):
    kind: Annotated[Kind, in_order(Kind, "Kind", "A thrown weapon can be used in melee too")] = "melee"
    large: Annotated[DiceText | None, titled("Against large", "If empty, the same dice"), headed("Damage L")] = None
    magic: Annotated[int, between(-10, 10, "Added to hit and to damage")] = 0
    specialised: Annotated[bool, Meta(description="In melee: better rolls, and more attacks"), _IF_HELD] = False
    ranges: Annotated[_Ranges | None, Meta(description="Short, medium and long"), DISTANCE, _IF_RANGED] = None
    rate: Annotated[Rate | None, Meta(description="Shots a round, such as 2 or 1/2. If empty, 1"), _IF_RANGED] = None
    ammunition: Annotated[int, between(0, 999, "If empty, it is not counted"), _IF_RANGED] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        check_amount("large", self.large, MOST_PIPS)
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


Arm = kit.Arm[Weapon]
