"""A sheet's weapons and shield, in the terms in which the engine keeps track of them."""

from dataclasses import replace
from typing import Any

from fracas_rules.d100.book import Book
from fracas_rules.d100.sheet import Sheet, Weapon, WeaponKind, body_of
from fracas_rules.kit import Arm, Nature, counted, nature_named, weapon_icon

SHIELD = "shield"
GUNS: tuple[WeaponKind, ...] = ("ranged", "automatic", "artillery")
IN_MELEE: tuple[WeaponKind, ...] = ("melee", "natural")

Wielded = Arm[Weapon]


JAWS, CLAWS = nature_named("jaws"), nature_named("claws")
_ICONS = {"melee": "sword", "natural": "paw", "thrown": "hurl", "ranged": "shoot", "automatic": "rifle"}


def nature_of(weapon: Weapon) -> Nature | None:
    return nature_named(weapon.name) if weapon.kind == "natural" else None


def as_arm(book: Book, weapon: Weapon) -> Wielded:
    """A weapon that is not stowed starts in hand, however many others do. One for throwing stays at the belt."""
    natural, at_the_belt = weapon.kind == "natural", weapon.kind == "thrown" and not weapon.stowed
    return Arm(
        name=weapon.name,
        weapon=weapon,
        icon=weapon_icon(weapon.name) or _ICONS.get(weapon.kind, "blast"),
        summary=_summary(weapon),
        ready="natural" if natural else "always" if at_the_belt else "stowed" if weapon.stowed else "at-start",
        hands=() if natural else ("right", "left") if weapon.hand == "both" else (weapon.hand,),
        load=weapon.ammunition,
        reloads=weapon.kind in GUNS,
    )


def arms_of(book: Book, sheet: Sheet) -> list[Arm[Any]]:
    """The shield comes last, and keeps its name to itself."""
    arms: list[Arm[Any]] = [as_arm(book, weapon) for weapon in sheet.weapons]
    arms = [replace(arm, name=f"{SHIELD} 2") if arm.name == SHIELD else arm for arm in arms]
    if shield := sheet.shield:
        summary = f"Blocks at {shield.defence + shield.skill}%"
        arms.append(Arm(name=SHIELD, weapon=shield, icon="shield", summary=summary, ready="at-start", hands=("left",)))
    return arms


def disguise(sheet: Sheet) -> Sheet:
    """Each weapon is taken for a fair one in trained hands."""
    fair = (Weapon(name=w.name, kind=w.kind, hand=w.hand, stowed=w.stowed, skill=55, damage=6) for w in sheet.weapons)
    return Sheet(size=sheet.size, body=body_of(sheet), weapons=tuple(fair))


def _summary(weapon: Weapon) -> str:
    facts = f"Rating {weapon.damage}, accuracy {weapon.accuracy}, skill {weapon.skill}".replace("-", "−")
    reach = "" if weapon.kind in IN_MELEE else f", up to {counted(weapon.furthest, 'cell')}"
    return facts + reach + (", automatic" if weapon.kind == "automatic" else "")
