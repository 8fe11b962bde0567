"""A fighter's weapons: which they have, which ones an action can use, and what others can tell of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fracas_rules.kit import Arm, Nature, Prop, Rack, counted, first_in_hand, nature_named, weapon_icon
from fracas_rules.t2k.book import Book, Fighter
from fracas_rules.t2k.sheet import Sheet
from fracas_rules.t2k.weapons import Weapon
from fracas_rules.t2k.wounds import lacks_an_arm

Wielded = Arm[Weapon]

KNIFE, _BITE = Weapon(name="knife"), Weapon(name="bite")
STRENGTH_SHARES = {0.5: "half of STR", 1.0: "STR"}

_ICONS = {"melee": "club", "firearm": "rifle", "knife": "dagger", "natural": "claw"}
_STAND_INS: dict[str, dict[str, Any]] = {
    "melee": {"damage": "1D6", "strength": 0.5},
    "natural": {"damage": "1D6"},
    "firearm": {"dice": 2, "penetration": "1-Nil", "range": 20, "burst": 5},
    "knife": {},
}


def arm(book: Book, weapon: Weapon) -> Wielded:
    return Arm(
        name=weapon.name,
        weapon=weapon,
        icon=weapon.icon or weapon_icon(weapon.name) or _ICONS[weapon.kind],
        summary=_summary(book, weapon),
        ready="natural" if weapon.kind == "natural" else "stowed",
        load=weapon.magazine,
        reloads=weapon.magazine is not None,
    )


def arms(book: Book, sheet: Sheet) -> Sequence[Wielded]:
    """The knife of `weapon` starts in hand, or else the first weapon. An animal with nothing listed bites."""
    if sheet.body == "animal":
        natural = [weapon for weapon in sheet.weapons if weapon.kind in ("melee", "natural")]
        return [replace(arm(book, weapon), ready="natural") for weapon in natural or [_BITE]]
    return first_in_hand([arm(book, weapon) for weapon in ((KNIFE, *sheet.weapons) if sheet.weapon else sheet.weapons)])


def disguise(sheet: Sheet) -> Sheet:
    seen = tuple(Weapon(name=w.name, kind=w.kind, icon=w.icon, **_STAND_INS[w.kind]) for w in sheet.weapons)
    prop: Prop[Weapon] | None = sheet.prop and Prop(icon=sheet.prop.icon, movement=sheet.prop.movement)
    return Sheet(weapon=sheet.weapon, weapons=seen, body=sheet.body, prop=prop)


def sort_of(arm: Wielded) -> Nature | None:
    """Of teeth, claws and the like, which have verbs of their own."""
    return nature_named(arm.weapon.name) if arm.ready == "natural" else None


def wielding(fighter: Fighter, arm: Wielded) -> str:
    return f"with {'its' if fighter.body == 'animal' else 'the'} {arm.name}"


KNIVES = Rack[Weapon]("knife", lambda weapon: weapon.kind == "knife")
MELEE_WEAPONS = Rack[Weapon]("melee weapon", lambda weapon: weapon.kind in ("melee", "natural"))
FIREARMS = Rack[Weapon]("firearm", lambda weapon: weapon.kind == "firearm")
AUTOMATICS = Rack[Weapon]("firearm that fires bursts", lambda weapon: weapon.burst is not None)


def cannot_wield(
    book: Book, fighter: Fighter, rack: Rack[Weapon], options: object = None, rounds: int = 0
) -> str | None:
    reason = rack.why_not(fighter, options, rounds)
    return reason or (None if rack.used(fighter, options).ready == "natural" else lacks_an_arm(book, fighter))


def _summary(book: Book, weapon: Weapon) -> str:
    if weapon.kind == "knife":
        return f"{book.strikes['knife'].dice or 'Base'} damage"
    if weapon.kind == "firearm":
        return (
            f"{weapon.dice}D6 damage, penetration {'Nil' if weapon.penetration is None else weapon.penetration}, "
            f"short range {weapon.range:g} m, recoil {weapon.recoil or 0}, {counted(weapon.rate or 1, 'shot')} "
            f"an action{f', bursts of {weapon.burst}' if weapon.burst else ''}"
        )
    share = f" + {STRENGTH_SHARES[weapon.strength]}" if weapon.strength else ""
    to_hit = f", {weapon.hit:+} to hit".replace("-", "−") if weapon.hit else ""
    return f"{str(weapon.damage).upper()}{share} damage{to_hit}{', breaks on its first hit' if weapon.breaks else ''}"
