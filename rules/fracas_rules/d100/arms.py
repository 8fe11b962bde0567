"""A sheet's weapons and shield, in the terms in which the engine keeps track of them."""

from dataclasses import replace

from fracas_rules.d100.sheet import Sheet, Shield, Weapon, WeaponKind
from fracas_rules.kit import Arm, Nature, counted, nature_named, weapon_icon

SHIELD = "shield"
GUNS: tuple[WeaponKind, ...] = ("ranged", "automatic", "artillery")

Wielded = Arm[Weapon]


JAWS, CLAWS = nature_named("jaws"), nature_named("claws")
_ICONS = {
    "melee": "sword",
    "natural": "paw",
    "thrown": "hurl",
    "ranged": "shoot",
    "automatic": "rifle",
    "artillery": "blast",
}


def nature_of(weapon: Weapon) -> Nature | None:
    return nature_named(weapon.name) if weapon.kind == "natural" else None


def as_arm(weapon: Weapon) -> Wielded:
    """A weapon that is not stowed starts in hand, however many others do. One for throwing stays at the belt."""
    natural, at_the_belt = weapon.kind == "natural", weapon.kind == "thrown" and not weapon.stowed
    return Arm(
        name=weapon.name,
        weapon=weapon,
        icon=weapon_icon(weapon.name) or _ICONS[weapon.kind],
        summary=_summary(weapon),
        ready="natural" if natural else "always" if at_the_belt else "stowed" if weapon.stowed else "at-start",
        hands=() if natural else ("right", "left") if weapon.hand == "both" else (weapon.hand,),
        load=weapon.ammunition,
        reloads=weapon.kind in GUNS,
    )


def arms_of(sheet: Sheet) -> list[Wielded | Arm[Shield]]:
    """The shield comes last, and keeps its name to itself."""
    named = (replace(arm, name=f"{SHIELD} 2") if arm.name == SHIELD else arm for arm in map(as_arm, sheet.weapons))
    arms: list[Wielded | Arm[Shield]] = list(named)
    if shield := sheet.shield:
        summary = f"Blocks at {shield.defence + shield.skill}%"
        arms.append(Arm(name=SHIELD, weapon=shield, icon="shield", summary=summary, ready="at-start", hands=("left",)))
    return arms


def _summary(weapon: Weapon) -> str:
    facts = [f"Rating {weapon.damage}", f"accuracy {weapon.accuracy}", f"skill {weapon.skill}"]
    if weapon.kind not in ("melee", "natural"):
        facts.append(f"up to {counted(weapon.furthest, 'cell')}")
    if weapon.kind == "automatic":
        facts.append("automatic")
    return ", ".join(facts).replace("-", "−")
