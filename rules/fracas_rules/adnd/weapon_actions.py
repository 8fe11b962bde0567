"""Attacking with a weapon, a claw or a bite, and shooting or throwing."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Struct

from fracas_rules.adnd import attack_rates, telling
from fracas_rules.adnd.actions import called_shot, rows_to_call, why_not_called
from fracas_rules.adnd.arms import Arm
from fracas_rules.adnd.attack_rates import MELEE, NATURAL, SHOT
from fracas_rules.adnd.attacking import open_with, plain_attack
from fracas_rules.adnd.attacks import HIGH_PUNCH, Chain, Strike, wielded
from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.reach import distance, out_of_reach
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.weapons import RANGED
from fracas_rules.kit import WeaponName, action, capitalised, weapon_choices

_CALLED = called_shot(HIGH_PUNCH)


class AttackOptions(Struct, frozen=True, forbid_unknown_fields=True):
    weapon: WeaponName = None
    called_shot: Annotated[Literal[1, 2, 3, 4, 5, 6] | None, _CALLED] = None


class ShotOptions(Struct, frozen=True, forbid_unknown_fields=True):
    weapon: WeaponName = None


def _for_melee(fighter: Fighter) -> list[Arm]:
    kinds = ("natural",) if fighter.body == "animal" else ("melee", "natural", "thrown")
    return [arm for arm in fighter.gear.arms if arm.weapon.kind in kinds]


def _for_shots(fighter: Fighter) -> list[Arm]:
    return [arm for arm in fighter.gear.arms if arm.weapon.kind in RANGED]


def _chosen(fighter: Fighter, named: str | int | None, suited: Sequence[Arm]) -> Arm | None:
    """The one named, else the one in hand, else the first."""
    if named is not None:
        return fighter.gear.find(named)
    in_hand = [arm for arm in suited if arm in fighter.gear.in_hand]
    # A weapon that has been drawn goes before claws. Until then, the sheet's order decides.
    drawn = [arm for arm in in_hand if arm.name in (fighter.gear.hand or ()) and arm.ready != "natural"]
    return next(iter(drawn or in_hand or suited), None)


def _melee_arm(fighter: Fighter, options: AttackOptions) -> Arm | None:
    return _chosen(fighter, options.weapon, _for_melee(fighter))


def _next_melee_arm(fight: Fight, fighter: Fighter, options: AttackOptions) -> Arm | None:
    """Natural weapons that are not named take turns."""
    arm = _melee_arm(fighter, options)
    natural = [each for each in fighter.gear.in_hand if each.ready == "natural"] if options.weapon is None else []
    used = [attack_rates.times_used(fight, fighter, each) for each in natural]
    return natural[used.index(min(used))] if arm in natural or any(used) else arm


def _shot_arm(fighter: Fighter, options: ShotOptions) -> Arm | None:
    return _chosen(fighter, options.weapon, _for_shots(fighter))


def _no_such(named: str | int | None) -> str:
    return f"there is no weapon “{named}” on the sheet"


def _why_not_attack(fight: Fight, attacker: Fighter, defender: Fighter, options: AttackOptions) -> str | None:
    arm = _next_melee_arm(fight, attacker, options)
    if arm is None:
        return _no_such(options.weapon)
    if arm not in _for_melee(attacker):
        return f"the {arm.spoken} is not for {'an animal' if attacker.body == 'animal' else 'melee'}"
    natural = arm.ready == "natural"
    if natural and options.called_shot:
        return "a natural weapon uses no chart, so there is no row to call"
    return (
        attacker.gear.why_not(arm, 1)
        or why_not_called(fight, HIGH_PUNCH, attacker, defender, options.called_shot)
        or attack_rates.why_no_more(fight, attacker, NATURAL if natural else MELEE, arm)
    )


def _attack_label(fighter: Fighter, options: AttackOptions) -> str:
    arm = _melee_arm(fighter, options)
    if arm and arm.ready != "natural":
        return f"Attack with the {arm.spoken}"
    return capitalised(arm.name) if arm and options.weapon else "Attack"


def _attack_choices(fight: Fight, fighter: Fighter) -> dict[str, Any]:
    rows = rows_to_call(fight, HIGH_PUNCH, fighter) if wielded(fighter) else {}
    return {**weapon_choices(_for_melee(fighter)), "called_shot": rows}


def _figures(arm: Arm | None) -> str:
    return f"The {arm.spoken}: {arm.summary}." if arm else ""


@action(
    "sword",
    "strike",
    options=AttackOptions,
    choices=_attack_choices,
    variants=lambda fight, fighter: [AttackOptions(arm.name) for arm in _for_melee(fighter)],
    arm=_melee_arm,
    applies=lambda fight, fighter, _: None if _for_melee(fighter) else "has no weapon for melee",
    reach=out_of_reach,
    why_not=_why_not_attack,
    relabel=_attack_label,
    particulars=lambda fight, fighter, _, options: _figures(_next_melee_arm(fight, fighter, options)),
    repeats=True,
    on_objects=True,
    for_animals=True,
)
def attack(fight: Fight, attacker: Fighter, defender: Fighter, options: AttackOptions) -> None:
    """A blow with a weapon, read on the high punch chart. A natural weapon uses no chart."""
    arm = _next_melee_arm(fight, attacker, options)
    if arm and arm.ready == "natural":
        plain_attack(fight, Strike(HIGH_PUNCH, attacker, defender, Chain(attacker, False), arm.weapon))
        attack_rates.count(fight, attacker, NATURAL, arm)
    else:
        open_with(fight, HIGH_PUNCH, attacker, defender, options.called_shot)


def _why_not_shoot(fight: Fight, shooter: Fighter, target: Fighter, options: ShotOptions) -> str | None:
    arm = _shot_arm(shooter, options)
    if arm is None:
        return _no_such(options.weapon)
    if arm.weapon.kind not in RANGED:
        return f"the {arm.spoken} is not a missile or a thrown weapon"
    if reason := shooter.gear.why_not(arm, 1):
        return reason
    feet, longest = distance(fight, shooter, target), fight.book.ranges(arm.weapon)[-1]
    if feet > longest:
        return f"out of range: {feet:g} ft, and the {arm.spoken} carries {longest} ft"
    return attack_rates.why_no_more(fight, shooter, SHOT, arm)


def _shot_label(fighter: Fighter, options: ShotOptions) -> str:
    arm = _shot_arm(fighter, options)
    return f"{'Throw' if arm.weapon.kind == 'thrown' else 'Shoot'} the {arm.spoken}" if arm else "Shoot"


@action(
    "shoot",
    "shoot",
    options=ShotOptions,
    choices=lambda fight, fighter: weapon_choices(_for_shots(fighter)),
    variants=lambda fight, fighter: [ShotOptions(arm.name) for arm in _for_shots(fighter)],
    arm=_shot_arm,
    applies=lambda fight, fighter, _: None if _for_shots(fighter) else "has no missile or thrown weapon",
    # Barriers stop it. How far it carries depends on the weapon, which `why_not` knows.
    reach=lambda fight, shooter, target: None,
    missile=True,
    why_not=_why_not_shoot,
    relabel=_shot_label,
    particulars=lambda fight, fighter, _, options: _figures(_shot_arm(fighter, options)),
    repeats=True,
    on_objects=True,
)
def shoot(fight: Fight, shooter: Fighter, target: Fighter, options: ShotOptions) -> None:
    """Shoot or throw. It uses no chart, and cannot be countered."""
    arm = _shot_arm(shooter, options)
    if arm is None:
        return
    feet = distance(fight, shooter, target)
    plain_attack(fight, Strike(HIGH_PUNCH, shooter, target, Chain(shooter, False), arm.weapon, feet=feet))
    if arm.weapon.kind == "thrown" and shooter.gear.left(arm) == 1:
        shooter.gear = shooter.gear.drop(arm, target.at)
        telling.thrown_away(fight, arm.weapon, target)
    else:
        shooter.gear = shooter.gear.spend(arm)
    attack_rates.count(fight, shooter, SHOT, arm)
