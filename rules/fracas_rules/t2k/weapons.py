"""A weapon as a sheet has it."""

import re
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from fracas_rules import kit
from fracas_rules.kit import DISTANCE, Amount, Form, Icon, Name, between, labelled, listed, only_for

Kind = Literal["melee", "firearm", "knife", "natural"]
_KINDS = {"melee": "Melee weapon", "firearm": "Firearm", "knife": "Knife", "natural": "Teeth or claws"}

_FOR_BLOWS = ("damage", "strength", "hit", "breaks")
_FOR_SHOTS = ("dice", "penetration", "range", "recoil", "rate", "magazine", "burst", "burst_recoil")
_FIGURES = {"melee": _FOR_BLOWS, "natural": _FOR_BLOWS[:-1], "firearm": _FOR_SHOTS, "knife": ()}
_PENETRATION = re.compile(r"(?:[0-9]{1,2}|nil)(?:-(?:[0-9]{1,2}|nil)){0,2}")
STOCK = kit.package_stock("fracas_rules.t2k")
STOCK_WEAPONS = {weapon["name"]: weapon for weapon in STOCK.weapons}
_BLOW, _SHOT = only_for("melee", "natural"), only_for("firearm")
_STOPS = Meta(description="Dice stopped by each point of armour, such as 2-3-Nil. If empty, Nil")
_Penetration = Annotated[str, Meta(max_length=20)] | Annotated[int, between(0, 99)] | None
_SHARE = between(0, 1, "Added to the damage: 0, 0.5 or 1", title="Share of STR")
_MOST_PIPS = 40
MOST_SHOTS = 10


class Weapon(Form):
    """With no `damage`, or for a firearm no `dice`, it is the stock weapon of its name, and is refused if none is."""

    name: Name = "club"
    kind: Annotated[Kind, labelled("Kind", _KINDS)] = "melee"
    icon: Icon = None
    damage: Annotated[Amount | None, Meta(description="Dice. If empty, the stock weapon’s"), _BLOW] = None
    strength: Annotated[float, _SHARE, Meta(multiple_of=0.5), _BLOW] | None = None
    hit: Annotated[int, between(-10, 10, "Added to the skill"), _BLOW] | None = None
    breaks: Annotated[bool | None, Meta(description="On its first hit"), only_for("melee")] = None
    dice: Annotated[int, between(1, 12, "How many D6 a hit does. If empty, the stock weapon’s"), _SHOT] | None = None
    penetration: Annotated[_Penetration, _STOPS, _SHOT] = None
    range: Annotated[float, between(1, 2000, "Its short range"), _SHOT, DISTANCE] | None = None
    recoil: Annotated[int, between(0, 30, "Of one shot"), _SHOT] | None = None
    rate: Annotated[int, between(1, MOST_SHOTS, "Shots in an action. If empty, 1"), _SHOT] | None = None
    magazine: Annotated[int, between(1, 999, "If empty, rounds are not counted"), _SHOT] | None = None
    burst: Annotated[int, between(2, 20, "Rounds in a burst, if it fires them"), _SHOT] | None = None
    burst_recoil: Annotated[int, between(0, 30, "Of one burst"), _SHOT] | None = None

    def __post_init__(self) -> None:
        if self.kind != "knife" and (self.dice if self.kind == "firearm" else self.damage) is None:
            self._take_from_stock()
        for field in (*_FOR_BLOWS, *_FOR_SHOTS):
            if getattr(self, field) and field not in _FIGURES[self.kind]:
                raise ValueError(f"“{field}” does not suit “{self.name}”, whose “kind” is {self.kind}")
        if self.kind != "firearm":
            kit.check_amount("damage", self.damage, _MOST_PIPS)
        elif self.range is None:
            raise ValueError(f"“{self.name}” needs a “range”, in metres")
        elif not _PENETRATION.fullmatch(self._penetrations()):
            raise ValueError("“penetration” is up to three numbers or Nil, written like 2-3-Nil")
        elif self.burst_recoil and not self.burst:
            raise ValueError(f"“{self.name}” has a “burst_recoil” but no “burst”")
        elif self.burst and self.magazine and self.burst > self.magazine:
            raise ValueError(f"the “burst” of “{self.name}” is more than its “magazine” holds")

    def stopped_by_each_point(self, band: int) -> int | None:
        """The dice that a point of armour stops in a range band, counted from 0. None is Nil."""
        entries = self._penetrations().split("-")
        entry = entries[min(max(0, band - 1), len(entries) - 1)]
        return None if entry == "nil" else int(entry)

    def _penetrations(self) -> str:
        return "nil" if self.penetration is None else str(self.penetration).lower().replace(" ", "")

    def _take_from_stock(self) -> None:
        shoots = self.kind == "firearm"
        suited = {name: each for name, each in STOCK_WEAPONS.items() if (each["kind"] == "firearm") == shoots}
        if (stock := suited.get(self.name.strip().casefold())) is None:
            raise ValueError(
                f"“{self.name}”, whose “kind” is {self.kind}, needs “{'dice' if shoots else 'damage'}”. "
                f"Only these come with their figures: {listed(suited)}"
            )
        for field, figure in stock.items():
            if getattr(self, field) is None or (field == "kind" and self.kind == "melee"):
                force_setattr(self, field, figure)
