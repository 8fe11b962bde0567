"""A weapon as a sheet has it."""

import re
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from fracas_rules.kit import DISTANCE, Amount, Icon, Name, dice, labelled, listed
from fracas_rules.t2k.stock import STOCK

Kind = Literal["melee", "firearm", "knife", "natural"]
_KINDS = {"melee": "Melee weapon", "firearm": "Firearm", "knife": "Knife", "natural": "Teeth or claws"}

_FOR_BLOWS = ("damage", "strength", "hit", "breaks")
_FOR_SHOTS = ("dice", "penetration", "range", "recoil", "rate", "magazine", "burst", "burst_recoil")
_FIGURES = {"melee": _FOR_BLOWS, "natural": _FOR_BLOWS[:-1], "firearm": _FOR_SHOTS, "knife": ()}
_PENETRATION = re.compile(r"(?:[0-9]{1,2}|nil)(?:-(?:[0-9]{1,2}|nil)){0,2}")
_STOCK_WEAPONS = {weapon["name"]: weapon for weapon in STOCK.weapons}
_MOST_PIPS = 40
MOST_SHOTS = 10


def _only(*kinds: Kind, title: str | None = None, says: str) -> Meta:
    return Meta(title=title, description=says, extra_json_schema={"for": {"kind": list(kinds)}})


_Recoil = Annotated[int, Meta(ge=0, le=30)] | None
_Penetration = Annotated[str, Meta(max_length=20)] | Annotated[int, Meta(ge=0, le=99)] | None


class Weapon(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    """With no `damage`, or for a firearm no `dice`, it is the stock weapon of its name, and is refused if none is."""

    name: Name = "club"
    kind: Annotated[Kind, labelled("Kind", _KINDS)] = "melee"
    icon: Icon = None

    damage: Annotated[Amount | None, _only("melee", "natural", says="Dice. If empty, the stock weapon’s")] = None
    strength: Annotated[
        Annotated[float, Meta(ge=0, le=1, multiple_of=0.5)] | None,
        _only("melee", "natural", title="Share of STR", says="Added to the damage: 0, 0.5 or 1"),
    ] = None
    hit: Annotated[Annotated[int, Meta(ge=-10, le=10)] | None, _only("melee", "natural", says="Added to the skill")] = (
        None
    )
    breaks: Annotated[bool | None, _only("melee", says="On its first hit")] = None

    dice: Annotated[
        Annotated[int, Meta(ge=1, le=12)] | None,
        _only("firearm", says="How many D6 a hit does. If empty, the stock weapon’s"),
    ] = None
    penetration: Annotated[
        _Penetration, _only("firearm", says="Dice stopped by each point of armour, such as 2-3-Nil. If empty, Nil")
    ] = None
    range: Annotated[
        Annotated[float, Meta(ge=1, le=2000)] | None, _only("firearm", says="Its short range"), DISTANCE
    ] = None
    recoil: Annotated[_Recoil, _only("firearm", says="Of one shot")] = None
    rate: Annotated[
        Annotated[int, Meta(ge=1, le=MOST_SHOTS)] | None, _only("firearm", says="Shots in an action. If empty, 1")
    ] = None
    magazine: Annotated[
        Annotated[int, Meta(ge=1, le=999)] | None, _only("firearm", says="If empty, rounds are not counted")
    ] = None
    burst: Annotated[
        Annotated[int, Meta(ge=2, le=20)] | None, _only("firearm", says="Rounds in a burst, if it fires them")
    ] = None
    burst_recoil: Annotated[_Recoil, _only("firearm", says="Of one burst")] = None

    def __post_init__(self) -> None:
        if self.kind != "knife" and (self.dice if self.kind == "firearm" else self.damage) is None:
            self._take_from_stock()
        for field in (*_FOR_BLOWS, *_FOR_SHOTS):
            if getattr(self, field) and field not in _FIGURES[self.kind]:
                raise ValueError(f"“{field}” does not suit “{self.name}”, whose “kind” is {self.kind}")
        if self.kind == "firearm":
            self._check_firearm()
        elif self.damage is not None:
            self._check_damage()

    def stopped_by_each_point(self, band: int) -> int | None:
        """The dice that a point of armour stops in a range band, counted from 0. None is Nil."""
        entries = self._penetrations().split("-")
        entry = entries[min(max(0, band - 1), len(entries) - 1)]
        return None if entry == "nil" else int(entry)

    def _penetrations(self) -> str:
        return "nil" if self.penetration is None else str(self.penetration).lower().replace(" ", "")

    def _take_from_stock(self) -> None:
        shoots = self.kind == "firearm"
        stock = _STOCK_WEAPONS.get(self.name.strip().casefold())
        if stock is None or (stock["kind"] == "firearm") != shoots:
            names = (name for name, each in _STOCK_WEAPONS.items() if (each["kind"] == "firearm") == shoots)
            raise ValueError(
                f"“{self.name}”, whose “kind” is {self.kind}, needs “{'dice' if shoots else 'damage'}”. "
                f"Only these come with their figures: {listed(names)}"
            )
        for field, figure in stock.items():
            if getattr(self, field) is None or (field == "kind" and self.kind == "melee"):
                force_setattr(self, field, figure)

    def _check_damage(self) -> None:
        try:
            rolled = dice(str(self.damage))
        except ValueError as error:
            raise ValueError(f"in “damage”, {error}") from None
        if rolled.count * rolled.sides > _MOST_PIPS:
            raise ValueError(f"the dice of “damage” may add up to {_MOST_PIPS} at most")

    def _check_firearm(self) -> None:
        if self.range is None:
            raise ValueError(f"“{self.name}” needs a “range”, in metres")
        if not _PENETRATION.fullmatch(self._penetrations()):
            raise ValueError("“penetration” is up to three numbers or Nil, written like 2-3-Nil")
        if self.burst_recoil and not self.burst:
            raise ValueError(f"“{self.name}” has a “burst_recoil” but no “burst”")
        if self.burst and self.magazine and self.burst > self.magazine:
            raise ValueError(f"the “burst” of “{self.name}” is more than its “magazine” holds")


def with_stock_kind(weapon: object) -> object:
    """A "pistol" that states no kind and no damage is the stock's firearm, and not a club of that name."""
    if not isinstance(weapon, dict) or "kind" in weapon or weapon.get("damage") is not None:
        return weapon
    stock = _STOCK_WEAPONS.get(str(weapon.get("name")).strip().casefold())
    return weapon | {"kind": "firearm"} if stock and stock["kind"] == "firearm" else weapon
