"""A fighter's weapons: which they have, which one an action means, and what others can tell of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from msgspec import Struct

from fracas_rules.kit import Arm, Nature, Prop, counted, first_in_hand, nature_named, weapon_choices, weapon_icon
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.sheet import Sheet
from fracas_rules.t2k.weapons import Weapon
from fracas_rules.t2k.wounds import lacks_an_arm

KNIFE, _BITE = Weapon(name="knife"), Weapon(name="bite")
STRENGTH_SHARES = {0.5: "half of STR", 1.0: "STR"}

_ICONS = {"melee": "club", "firearm": "rifle", "knife": "dagger", "natural": "claw"}
_STAND_INS: dict[str, dict[str, Any]] = {
    "melee": {"damage": "1D6", "strength": 0.5},
    "natural": {"damage": "1D6"},
    "firearm": {"dice": 2, "penetration": "1-Nil", "range": 20, "burst": 5},
    "knife": {},
}


def arm(book: Book, weapon: Weapon) -> Arm[Weapon]:
    return Arm(
        name=weapon.name,
        weapon=weapon,
        icon=weapon.icon or weapon_icon(weapon.name) or _ICONS[weapon.kind],
        summary=_summary(book, weapon),
        ready="natural" if weapon.kind == "natural" else "stowed",
        load=weapon.magazine,
        reloads=weapon.magazine is not None,
    )


def arms(book: Book, sheet: Sheet) -> Sequence[Arm[Weapon]]:
    """The knife of `weapon` starts in hand, or else the first weapon. An animal with nothing listed bites."""
    if sheet.body == "animal":
        natural = [weapon for weapon in sheet.weapons if weapon.kind in ("melee", "natural")]
        return [replace(arm(book, weapon), ready="natural") for weapon in natural or [_BITE]]
    return first_in_hand([arm(book, weapon) for weapon in ((KNIFE, *sheet.weapons) if sheet.weapon else sheet.weapons)])


def disguise(sheet: Sheet) -> Sheet:
    seen = tuple(Weapon(name=w.name, kind=w.kind, icon=w.icon, **_STAND_INS[w.kind]) for w in sheet.weapons)
    prop: Prop[Weapon] | None = sheet.prop and Prop(icon=sheet.prop.icon, movement=sheet.prop.movement)
    return Sheet(weapon=sheet.weapon, weapons=seen, body=sheet.body, prop=prop)


def sort_of(arm: Arm[Weapon]) -> Nature | None:
    """Of teeth, claws and the like, which have verbs of their own."""
    return nature_named(arm.weapon.name) if arm.ready == "natural" else None


def wielding(fighter: Fighter, arm: Arm[Weapon]) -> str:
    return f"with {'its' if fighter.body == 'animal' else 'the'} {arm.name}"


class Rack:
    """The weapons that one action can be made with, such as a fighter's firearms."""

    def __init__(self, noun: str, suits: Callable[[Weapon], bool]) -> None:
        self._noun, self._suits = noun, suits

    def all(self, fighter: Fighter) -> list[Arm[Weapon]]:
        return [each for each in fighter.gear.arms if self._suits(each.weapon)]

    def in_hand(self, fighter: Fighter) -> Arm[Weapon] | None:
        return next((each for each in fighter.gear.in_hand if self._suits(each.weapon)), None)

    def meant(self, fighter: Fighter, options: Any) -> Arm[Weapon] | None:
        """The one that the options name, or else the one in hand, or else the first."""
        if (name := getattr(options, "weapon", None)) is None:
            return self.in_hand(fighter) or next(iter(self.all(fighter)), None)
        named = fighter.gear.find(name)
        return named if named and self._suits(named.weapon) else None

    def lacking(self, fight: Fight, fighter: Fighter, _: Fighter) -> str | None:
        return None if fighter.gear.arms and self.all(fighter) else f"has no {self._noun}"

    def why_not(self, book: Book, fighter: Fighter, options: Any, rounds: int = 0) -> str | None:
        if (found := self.meant(fighter, options)) is None:
            return f"“{options.weapon}” is no {self._noun} on the sheet"
        return fighter.gear.why_not(found, rounds) or (
            None if found.ready == "natural" else lacks_an_arm(book, fighter)
        )

    def buttons(self, options: Callable[..., Struct]) -> dict[str, Any]:
        """For `action`: one button for each of these weapons."""
        return {
            "options": options,
            "applies": self.lacking,
            "arm": self.meant,
            "variants": lambda fight, fighter: [options(weapon=each.name) for each in self.all(fighter)],
        }

    def choices(self, fight: Fight, fighter: Fighter) -> dict[str, dict[Any, str]]:
        return weapon_choices(self.all(fighter))


KNIVES = Rack("knife", lambda weapon: weapon.kind == "knife")
MELEE_WEAPONS = Rack("melee weapon", lambda weapon: weapon.kind in ("melee", "natural"))
FIREARMS = Rack("firearm", lambda weapon: weapon.kind == "firearm")
AUTOMATICS = Rack("firearm that fires bursts", lambda weapon: weapon.burst is not None)


def _summary(book: Book, weapon: Weapon) -> str:
    if weapon.kind == "knife":
        return f"{book.strikes['knife'].dice or 'Base'} damage"
    if weapon.kind == "firearm":
        parts = [
            f"{weapon.dice}D6 damage",
            f"penetration {'Nil' if weapon.penetration is None else weapon.penetration}",
            f"short range {weapon.range:g} m",
            f"recoil {weapon.recoil or 0}",
            f"{counted(weapon.rate or 1, 'shot')} an action",
            f"bursts of {weapon.burst}" if weapon.burst else "",
        ]
    else:
        share = f" + {STRENGTH_SHARES[weapon.strength]}" if weapon.strength else ""
        parts = [
            f"{str(weapon.damage).upper()}{share} damage",
            f"{weapon.hit:+} to hit".replace("-", "−") if weapon.hit else "",
            "breaks on its first hit" if weapon.breaks else "",
        ]
    return ", ".join(filter(None, parts))
