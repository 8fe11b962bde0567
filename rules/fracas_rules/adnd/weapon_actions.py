"""Attacking with a weapon, a claw or a bite, and shooting or throwing."""

from typing import Annotated

from fracas_rules.adnd import attack_rates
from fracas_rules.adnd.actions import Face, called_shot, rows_to_call, why_not_called
from fracas_rules.adnd.arms import FOR_MELEE, FOR_SHOTS
from fracas_rules.adnd.attack_rates import MELEE, NATURAL, SHOT
from fracas_rules.adnd.attacking import open_with, plain_attack
from fracas_rules.adnd.attacks import HIGH_PUNCH, Chain, Strike, wielded
from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.movement import distance, out_of_reach
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.weapons import Arm
from fracas_rules.kit import Form, WeaponName, WeaponOptions, action, capitalised

_CALLED = called_shot(HIGH_PUNCH)


class AttackOptions(Form):
    weapon: WeaponName = None
    called_shot: Annotated[Face | None, _CALLED] = None


def _next_arm(fight: Fight, fighter: Fighter, options: AttackOptions) -> Arm | None:
    """Natural weapons that are not named take turns."""
    arm = FOR_MELEE.meant(fighter, options)
    natural = [each for each in fighter.gear.in_hand if each.ready == "natural"] if options.weapon is None else []
    used = [attack_rates.times_used(fight, fighter, each) for each in natural]
    return natural[used.index(min(used))] if arm in natural or any(used) else arm


def _why_not_attack(fight: Fight, attacker: Fighter, defender: Fighter, options: AttackOptions) -> str | None:
    if (arm := _next_arm(fight, attacker, options)) is None:
        return FOR_MELEE.why_not(attacker, options)
    if arm.ready == "natural" and options.called_shot:
        return "a natural weapon uses no chart, so there is no row to call"
    return (
        attacker.gear.why_not(arm, 1)
        or why_not_called(fight, HIGH_PUNCH, attacker, defender, options.called_shot)
        or attack_rates.why_no_more(fight, attacker, NATURAL if arm.ready == "natural" else MELEE, arm)
    )


def _attack_label(fighter: Fighter, options: AttackOptions) -> str:
    if (arm := FOR_MELEE.meant(fighter, options)) and arm.ready != "natural":
        return f"Attack with the {arm.spoken}"
    return capitalised(arm.name) if arm and options.weapon else "Attack"


def _rows(fight: Fight, fighter: Fighter) -> dict[str, dict[int, str]]:
    return {"called_shot": rows_to_call(fight, HIGH_PUNCH, fighter) if wielded(fighter) else {}}


def _figures(arm: Arm | None) -> str:
    return f"The {arm.spoken}: {arm.summary}." if arm else ""


@action(
    "sword",
    "strike",
    FOR_MELEE.buttons(AttackOptions, _rows),
    reach=out_of_reach,
    why_not=_why_not_attack,
    relabel=_attack_label,
    particulars=lambda fight, fighter, _, options: _figures(_next_arm(fight, fighter, options)),
    repeats=True,
    for_animals=True,
)
def attack(fight: Fight, attacker: Fighter, defender: Fighter, options: AttackOptions) -> None:
    """A blow with a weapon, read on the high punch chart. A natural weapon uses no chart."""
    if (arm := _next_arm(fight, attacker, options)) and arm.ready == "natural":
        plain_attack(fight, Strike(HIGH_PUNCH, attacker, defender, Chain(attacker, False), arm.weapon))
        attack_rates.count(fight, attacker, NATURAL, arm)
    else:
        open_with(fight, HIGH_PUNCH, attacker, defender, options.called_shot)


def _why_not_shoot(fight: Fight, shooter: Fighter, target: Fighter, options: WeaponOptions) -> str | None:
    if reason := FOR_SHOTS.why_not(shooter, options, 1):
        return reason
    arm, feet = FOR_SHOTS.used(shooter, options), distance(fight, shooter, target)
    if feet > (longest := fight.book.ranges(arm.weapon)[-1]):
        return f"out of range: {feet:g} ft, and the {arm.spoken} carries {longest} ft"
    return attack_rates.why_no_more(fight, shooter, SHOT, arm)


def _shot_label(fighter: Fighter, options: WeaponOptions) -> str:
    arm = FOR_SHOTS.meant(fighter, options)
    return f"{'Throw' if arm.weapon.kind == 'thrown' else 'Shoot'} the {arm.spoken}" if arm else "Shoot"


@action(
    "shoot",
    "shoot",
    FOR_SHOTS.buttons(),
    # Barriers stop it. How far it carries depends on the weapon, which `why_not` knows.
    reach=lambda fight, shooter, target: None,
    missile=True,
    why_not=_why_not_shoot,
    relabel=_shot_label,
    particulars=lambda fight, fighter, _, options: _figures(FOR_SHOTS.meant(fighter, options)),
    repeats=True,
)
def shoot(fight: Fight, shooter: Fighter, target: Fighter, options: WeaponOptions) -> None:
    """Shoot or throw. It uses no chart, and cannot be countered."""
    arm, feet = FOR_SHOTS.used(shooter, options), distance(fight, shooter, target)
    plain_attack(fight, Strike(HIGH_PUNCH, shooter, target, Chain(shooter, False), arm.weapon, feet=feet))
    if arm.weapon.kind == "thrown" and shooter.gear.left(arm) == 1:
        shooter.gear = shooter.gear.drop(arm, target.at)
        fight.say(f"The {arm.weapon.name} falls beside {target}")
    else:
        shooter.gear = shooter.gear.spend(arm)
    attack_rates.count(fight, shooter, SHOT, arm)
