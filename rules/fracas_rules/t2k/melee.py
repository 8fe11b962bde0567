"""Blows with a melee weapon, or with teeth and claws."""

from typing import Annotated

from msgspec import Struct

from fracas_rules.kit import Arm, BodyPart, Mod, Ref, WeaponName, action, aftermath, capitalised, floored, labelled
from fracas_rules.t2k.arms import MELEE_WEAPONS, STRENGTH_SHARES, sort_of, wielding
from fracas_rules.t2k.attack import connects, doubled, is_surprised, without_a_sound
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.damage import batter, land_blow
from fracas_rules.t2k.position import cannot_be_aimed_at, out_of_reach, roll_anywhere, tell_aim
from fracas_rules.t2k.state import LOCATION_NAMES, spoken
from fracas_rules.t2k.weapons import Weapon
from fracas_rules.t2k.wounds import strength

_RULE = Ref("melee-weapons")


class MeleeOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    weapon: WeaponName = None
    aimed: Annotated[BodyPart | None, labelled("Aim at", LOCATION_NAMES, "Harder to hit, but it lands there")] = None


def _why_not(fight: Fight, attacker: Fighter, defender: Fighter, options: MeleeOptions) -> str | None:
    return MELEE_WEAPONS.why_not(fight.book, attacker, options) or cannot_be_aimed_at(defender, options.aimed)


def _label(attacker: Fighter, options: MeleeOptions) -> str:
    if (arm := MELEE_WEAPONS.meant(attacker, options)) is None:
        return "Strike"
    return capitalised(arm.name) if arm.ready == "natural" else f"Strike with the {arm.spoken}"


@action(
    "club",
    "strike",
    **MELEE_WEAPONS.buttons(MeleeOptions),
    choices=MELEE_WEAPONS.choices,
    reach=out_of_reach,
    why_not=_why_not,
    relabel=_label,
    on_objects=True,
    for_animals=True,
)
def strike(fight: Fight, attacker: Fighter, defender: Fighter, options: MeleeOptions) -> None:
    """A blow with a melee weapon, or with teeth or claws, that can land anywhere."""
    arm, aimed = MELEE_WEAPONS.meant(attacker, options), options.aimed
    assert arm is not None
    unawares = bool(aimed) and is_surprised(fight, defender)
    mark = f"’s {spoken(defender, aimed)}" if aimed else ""
    if nature := sort_of(arm):
        miss = f"{attacker} {nature.tries} {defender}{mark}, and misses"
    else:
        miss = f"{attacker} misses {defender}{mark} {wielding(attacker, arm)}"
    if connects(fight, attacker, defender, "strike", "aimed-strike" if aimed else "strike", miss, arm):
        _land(fight, attacker, defender, arm, aimed, unawares)


@aftermath
def _land(
    fight: Fight, attacker: Fighter, defender: Fighter, arm: Arm[Weapon], aimed: BodyPart | None, unawares: bool
) -> None:
    nature = sort_of(arm)
    did = f"{attacker} {nature.hits if nature else 'hits'} {defender}"
    how = "" if nature else f" {wielding(attacker, arm)}"
    if defender.prop:
        batter(fight, defender, _roll_damage(fight, attacker, arm.weapon), f"{did}{how}")
    else:
        location = tell_aim(fight, defender, aimed) if aimed else roll_anywhere(fight, attacker, defender)
        damage, was_out = _roll_damage(fight, attacker, arm.weapon), defender.out
        damage = doubled(fight, attacker, "Damage", damage) if unawares else damage
        dealt, _ = land_blow(
            fight, defender, location, damage, lambda: f"{did} in the {spoken(defender, location)}{how}"
        )
        fight.score(attacker, defender, hurt=dealt > 0)
        if unawares and not was_out:
            without_a_sound(fight, defender)
    if arm.weapon.breaks:
        attacker.gear = attacker.gear.ruin(arm)
        fight.say(f"The {arm.spoken} breaks")


def added_strength(fight: Fight, attacker: Fighter, weapon: Weapon) -> int:
    return int(strength(fight.book, attacker) * (weapon.strength or 0))


def _roll_damage(fight: Fight, attacker: Fighter, weapon: Weapon) -> int:
    mods = []
    if weapon.strength:
        share = STRENGTH_SHARES[weapon.strength]
        halved = ", halved by wounds" if strength(fight.book, attacker) < attacker.sheet.str else ""
        mods.append(Mod(capitalised(share) + halved, added_strength(fight, attacker, weapon), "base"))
    return fight.roll(attacker, "Damage", floored(str(weapon.damage), 0), "base", _RULE, mods, kind="damage")
