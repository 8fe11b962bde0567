"""Melee, between adjacent cells: striking, pushing and closing in."""

from fracas_rules.d100 import chances
from fracas_rules.d100.arms import IN_MELEE, JAWS, nature_of
from fracas_rules.d100.blows import Attack, blow_with, contest, roll_alone, trade
from fracas_rules.d100.book import Fight
from fracas_rules.d100.charts import SUCCESSES
from fracas_rules.d100.conditions import ATTACK, enraged_elsewhere, together, too_high
from fracas_rules.d100.defences import RETREAT, can_step_aside, choose_guard, retreat
from fracas_rules.d100.footwork import in_close_combat, join, room_behind, shift, step_back
from fracas_rules.d100.gear import carried, fall, find, first_of, usable_choices, why_not_with
from fracas_rules.d100.modifiers import for_a_blow
from fracas_rules.d100.options import StrikeOptions
from fracas_rules.d100.sheet import WeaponKind
from fracas_rules.d100.state import Fighter
from fracas_rules.kit import Ref, action

_HAND_WEAPONS: tuple[WeaponKind, ...] = (*IN_MELEE, "thrown")


def out_of_reach(fight: Fight, actor: Fighter, target: Fighter) -> str | None:
    steps = fight.board.steps(actor, target)
    if steps > 1:
        return f"out of reach: {fight.board.describe(steps)}"
    if (height := too_high(fight, actor, target)) or not steps:
        return height
    return "in close combat with someone else" if in_close_combat(fight, actor) else fight.board.barrier(actor, target)


def _cannot_step_in(fight: Fight, actor: Fighter, target: Fighter) -> str | None:
    if (reason := out_of_reach(fight, actor, target)) or actor.size == 1:
        return reason
    place = fight.board.onto(actor, target)
    return None if place and fight.board.can_step(actor, place) else "there is no room to close in"


def _why_not_strike(fight: Fight, attacker: Fighter, target: Fighter, options: StrikeOptions) -> str | None:
    if options.weapon is not None:
        both = "choose a weapon or an unarmed strike, not both"
        return both if options.unarmed else why_not_with(attacker, options.weapon, _HAND_WEAPONS, "strike with")
    if attacker.body == "animal":
        armed = first_of(attacker, "natural") and not options.unarmed
        return None if armed else "an animal strikes only with a natural weapon that it can use"
    state = attacker.state
    if not state.injuries or (means := chances.means_of(attacker, None, options.unarmed)).gear:
        return None
    if means.unarmed == "kick":
        return "both legs are useless" if state.useless("left-leg") and state.useless("right-leg") else None
    return "that arm is useless" if state.useless("left-arm" if means.unarmed == "left-fist" else "right-arm") else None


def _struck_with(fight: Fight, attacker: Fighter, target: Fighter, options: StrikeOptions) -> str:
    means = chances.means_of(attacker, options.weapon, options.unarmed)
    limb = "a kick" if means.unarmed == "kick" else f"the {means.unarmed.replace('-', ' ')}"
    return f"Uses the {means.gear.name}." if means.gear else f"Uses {limb}."


def _each_weapon(fight: Fight, attacker: Fighter) -> list[StrikeOptions]:
    """One for each melee or natural weapon, and with none of them in hand, one for a fist."""
    armed = [StrikeOptions(weapon=arm.name) for arm in carried(attacker) if arm.weapon.kind in IN_MELEE]
    return armed if attacker.body == "animal" or first_of(attacker, *IN_MELEE) else [*armed, StrikeOptions()]


def _strike_label(attacker: Fighter, options: StrikeOptions) -> str:
    arm = None if options.weapon is None else find(attacker, options.weapon)
    if arm and nature_of(arm.weapon) is JAWS:
        return "Bite"
    return f"Strike with the {arm.spoken}" if arm else "Strike"


def _why_not_from_melee(fight: Fight, actor: Fighter, target: Fighter) -> str | None:
    return "already in close combat" if together(fight, actor, target) else enraged_elsewhere(fight, actor, target)


@action(
    "sword",
    "melee",
    tags=ATTACK,
    choices=lambda fight, attacker: usable_choices(attacker, _HAND_WEAPONS),
    applies=enraged_elsewhere,
    reach=out_of_reach,
    why_not=_why_not_strike,
    particulars=_struck_with,
    variants=_each_weapon,
    arm=lambda attacker, options: chances.means_of(attacker, options.weapon, options.unarmed).gear,
    relabel=_strike_label,
    on_objects=True,
    for_animals=True,
)
def strike(fight: Fight, attacker: Fighter, target: Fighter, options: StrikeOptions) -> None:
    """Hit with a weapon, a fist or a foot, from the next cell or in close combat."""
    means = chances.means_of(attacker, options.weapon, options.unarmed)
    swings, _, using = means.wording
    tries = f"{attacker} {swings} {target}{using}"
    guard = choose_guard(fight, target, tries)
    chance = chances.strike(attacker, means) + for_a_blow(fight, attacker, target, options.aimed)
    blow = blow_with(means, attacker, target, options.aimed)
    trade(fight, attacker, target, Attack("Strike", chance, blow, tries, means.held), guard)


@action("push", "melee", tags=ATTACK, applies=_why_not_from_melee, reach=out_of_reach)
def push(fight: Fight, actor: Fighter, target: Fighter) -> None:
    """Drive the target back a step. On ×2 or ×4 the target also falls."""
    grade = contest(fight, actor, target, "Push", chances.push)
    if grade is None:
        fight.headline(f"{actor} shoves at {target}, who does not budge", "stopped")
        return
    if cell := room_behind(fight, target, actor):
        shift(fight, target, cell)
        fight.effect(target, "pushed")
        fight.headline(f"{actor} pushes {target} back a step", "hit")
    else:
        fight.headline(f"{actor} pushes {target}, who has no room to go back", "hit")
    if grade in ("x2", "x4"):
        fall(fight, target)


@action(
    "close",
    "melee",
    label="Close in",
    tags=ATTACK,
    applies=_why_not_from_melee,
    reach=_cannot_step_in,
    for_animals=True,
)
def close(fight: Fight, actor: Fighter, target: Fighter) -> None:
    """Step into the target’s cell for close combat, unless the target retreats."""
    tries = f"{actor} closes in on {target}"
    fight.headline(tries, "pending")
    question = f"{tries}. Does {target} retreat?"
    retreats = can_step_aside(fight, target) and fight.defend(target, question, (RETREAT,), "Stand firm")
    slip = "fumbles the retreat"
    if retreats and roll_alone(fight, target, "Retreat", retreat(target).chance, "defence", slip=slip) in SUCCESSES:
        fight.headline(f"{tries}, but {target} keeps clear", "stopped")
        step_back(fight, target, actor)
        return
    fight.note(None, "Close", "Automatic", "printed", Ref("close"))
    fight.lands()
    fight.effect(target, "close-combat")
    join(fight, actor, target)
    fight.headline(f"{actor} enters close combat with {target}" + (", who fails to retreat" if retreats else ""), "hit")


MELEE_ACTIONS = (strike, push, close)
