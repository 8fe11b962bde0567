"""Which weapons a fighter can use, and how they are dropped and broken. The engine keeps track of where each is."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from fracas_rules.d100.arms import CLAWS, GUNS, JAWS, Wielded, nature_of
from fracas_rules.d100.book import Fight
from fracas_rules.d100.conditions import THROTTLED
from fracas_rules.d100.sheet import Shield, Weapon, WeaponKind
from fracas_rules.d100.state import Fighter, Location
from fracas_rules.kit import Arm, derived, weapon_choices

Held = Arm[Any]
"""A weapon or the shield."""
_HANDS: dict[Location, str] = {"right-arm": "right", "left-arm": "left"}


@derived
def as_missile(arm: Wielded) -> Wielded:
    """A gun's or a bow's skill, damage, range and load are those of its shots. Hurled, it is only an object."""
    weapon = arm.weapon
    if weapon.kind not in GUNS:
        return arm
    return replace(arm, weapon=Weapon(name=weapon.name, accuracy=weapon.accuracy, hand=weapon.hand), load=None)


def is_gun(fighter: Fighter, name: str) -> bool:
    return any(arm.name == name and arm.weapon.kind in GUNS for arm in carried(fighter))


def is_shield(arm: Held) -> bool:
    return isinstance(arm.weapon, Shield)


@derived
def _weapons_among(arms: tuple[Held, ...]) -> tuple[Wielded, ...]:
    return tuple(arm for arm in arms if not is_shield(arm))


def carried(fighter: Fighter) -> tuple[Wielded, ...]:
    """The fighter's weapons, whatever has become of them."""
    return _weapons_among(fighter.gear.arms)


def find(fighter: Fighter, wanted: str | int) -> Wielded | None:
    """A weapon by its name, its number on the sheet, or the start of its name."""
    arm = fighter.gear.find(wanted)
    return None if arm is None or is_shield(arm) else arm


def has_jaws(fighter: Fighter) -> bool:
    """As a weapon on the sheet. It is then the fighter's bite, in close combat too."""
    return any(nature_of(arm.weapon) is JAWS for arm in carried(fighter))


def why_not_bite(fighter: Fighter) -> str | None:
    if any(injury.part == "jaw" for injury in fighter.state.injuries):
        return "the jaw is useless"
    return "being throttled" if THROTTLED in fighter.conditions else None


def unfit_for(fighter: Fighter, arm: Held) -> str | None:
    """Why the fighter's body is not up to using a weapon or the shield."""
    state = fighter.state
    if arm.ready == "natural":
        nature = nature_of(arm.weapon)
        if nature is CLAWS and state.armless:
            return f"both {'forelegs' if fighter.body == 'animal' else 'arms'} are useless"
        return why_not_bite(fighter) if nature is JAWS else None
    if fighter.body == "animal":
        return f"an animal cannot wield the {arm.spoken}"
    for injury in state.injuries:
        if _HANDS.get(injury.location) in arm.hands:
            return f"the {arm.spoken} needs an arm that is useless"
    return None


def in_hand(fighter: Fighter) -> Sequence[Wielded]:
    held = fighter.gear.in_hand and _weapons_among(fighter.gear.in_hand)
    if held and (fighter.held_by or fighter.body == "animal" or fighter.state.injuries):
        return [arm for arm in held if not unfit_for(fighter, arm)]
    return held


def first_of(fighter: Fighter, *kinds: WeaponKind) -> Wielded | None:
    sound = not (fighter.state.injuries or fighter.held_by or fighter.body == "animal")
    for arm in fighter.gear.in_hand:
        weapon = arm.weapon
        if type(weapon) is Weapon and weapon.kind in kinds and (sound or not unfit_for(fighter, arm)):
            return arm
    return None


def ready_shield(fighter: Fighter) -> Held | None:
    arm = fighter.gear.own[-1] if fighter.sheet.shield else None
    return arm if arm and arm in fighter.gear.in_hand and not unfit_for(fighter, arm) else None


def why_not_with(fighter: Fighter, wanted: str | int, kinds: tuple[WeaponKind, ...], use: str) -> str | None:
    """Why a weapon that was asked for cannot be put to a use, such as "shoot with"."""
    arm = find(fighter, wanted)
    if arm is None:
        return f"there is no weapon “{wanted}” on the sheet"
    if arm.weapon.kind not in kinds:
        return f"the {arm.spoken} is not a weapon to {use}"
    return fighter.gear.why_not(arm) or unfit_for(fighter, arm)


def usable_choices(fighter: Fighter, kinds: tuple[WeaponKind, ...]) -> dict[str, dict[str, str]]:
    return weapon_choices(arm for arm in in_hand(fighter) if arm.weapon.kind in kinds)


def loosest(fighter: Fighter) -> Wielded | None:
    """What a fighter drops in a fumble that was not made with any one weapon."""
    return first_of(fighter, "melee") or first_of(fighter, "thrown", *GUNS)


def drop(fight: Fight, fighter: Fighter, arm: Held | None, cause: str = "") -> None:
    """The weapon or shield falls in the fighter's cell. With none, the fighter does. `cause`: "fumbles the parry"."""
    if arm is None:
        fall(fight, fighter, cause)
        return
    fight.effect(fighter, "disarmed")
    if not fighter.gear.lies_at(arm):
        fighter.gear = fighter.gear.drop(arm, fighter.at)
        fighter.state.steadied = False
        fight.say(f"{fighter} {cause and f'{cause}, and '}drops the {arm.spoken}")


def fall(fight: Fight, fighter: Fighter, cause: str = "") -> None:
    fight.effect(fighter, "prone")
    if fighter.state.posture != "prone":
        fighter.state.posture, fighter.state.steadied = "prone", False
        fight.say(f"{fighter} {cause and f'{cause}, and '}falls")


def ruin(fight: Fight, fighter: Fighter, arm: Held) -> None:
    fight.effect(fighter, "weapon-broken")
    fighter.gear = fighter.gear.ruin(arm)
    fight.say(f"{fighter}’s {arm.spoken} breaks")


def empty_arm(fight: Fight, fighter: Fighter, location: Location) -> None:
    """Whatever is held with this arm falls to the ground."""
    for arm in fighter.gear.in_hand:
        if _HANDS.get(location) in arm.hands:
            drop(fight, fighter, arm)
