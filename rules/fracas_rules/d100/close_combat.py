"""Close combat, in one cell: throws, holds, bear hugs, bites and the way out."""

from fracas_rules.d100 import chances, conditions
from fracas_rules.d100.blows import Attack, contest, trade
from fracas_rules.d100.book import Fight
from fracas_rules.d100.conditions import ATTACK, GRASP, RESTRAINED, RESTRAINT, THROTTLE, enraged_elsewhere
from fracas_rules.d100.damage import Blow, land, muscle, roll_spot
from fracas_rules.d100.defences import Guard, choose_guard, helpless
from fracas_rules.d100.footwork import join, locked_with, shift, way_clear
from fracas_rules.d100.gear import has_jaws, why_not_bite
from fracas_rules.d100.modifiers import for_a_blow, in_melee
from fracas_rules.d100.options import AimOptions
from fracas_rules.d100.state import LOCATIONS, Fighter
from fracas_rules.kit import AnyFields, Mod, Ref, action, only_if, unless

_AN_ARM = unless(lambda actor, _: actor.state.armless, "both arms are useless")
_BOTH_ARMS = unless(lambda actor, _: any(map(actor.state.useless, ("left-arm", "right-arm"))), "an arm is useless")
_HOLDING = only_if(lambda actor, _: actor.holding, "not holding anyone")

_CLOSE = "close combat"


def pin(fight: Fight, holder: Fighter, held: Fighter) -> None:
    join(fight, holder, held)
    fight.seize(holder, held, RESTRAINT)
    fight.let_go(held)


def _separate(fight: Fight, leaver: Fighter, stayer: Fighter) -> None:
    """Every hold by or on the leaver ends, and the leaver goes to a free cell beside the other."""
    fight.break_holds(leaver)
    if not fight.board.overlap(leaver, stayer):
        return
    if way := way_clear(fight, leaver, stayer):
        shift(fight, leaver, *way)
    else:
        fight.say(f"With no room to get clear, {leaver} stays in close combat")


def _apart(fight: Fight, actor: Fighter, target: Fighter) -> str | None:
    if fight.board.overlap(actor, target):
        return conditions.too_high(fight, actor, target)
    wall = fight.board.barrier(actor, target) if fight.board.steps(actor, target) == 1 else None
    return wall or "not in close combat: close in first"


_IN_ONE_CELL = AnyFields(tags=ATTACK, applies=enraged_elsewhere, reach=_apart)


def _why_not_restrain(fight: Fight, actor: Fighter, target: Fighter) -> str | None:
    already = actor.grip_on(target, RESTRAINT)
    return f"already restraining {target}" if already else enraged_elsewhere(fight, actor, target)


def _why_not_rend(fight: Fight, actor: Fighter, target: Fighter) -> str | None:
    return enraged_elsewhere(fight, actor, target) if actor.grip_on(target, GRASP, THROTTLE) else "needs a grasp first"


def _why_not_withdraw(fight: Fight, actor: Fighter, target: Fighter) -> str | None:
    if not locked_with(fight, actor, target):
        return f"not in close combat with {target}"
    if RESTRAINED in actor.conditions:
        return None if target.grip_on(actor) else "must break away from whoever has the hold"
    return "berserk, and must attack" if conditions.berserk_at(actor) == target.id else None


@action("throw", _CLOSE, _IN_ONE_CELL, why_not=_AN_ARM)
def throw(fight: Fight, actor: Fighter, target: Fighter) -> None:
    """Throw the target to the ground, for damage. Close combat ends."""
    grade = contest(fight, actor, target, "Throw", chances.wrestle)
    if grade is None:
        fight.headline(f"{actor} tries to throw {target}, and fails", "stopped")
        return
    target.state.posture = "prone"
    fight.effect(target, "prone")
    _separate(fight, target, actor)
    blow = Blow((muscle(actor),), f"{actor} throws {target} to the ground", link=", with a blow to the")
    land(fight, actor, target, blow, grade)


@action("hold", _CLOSE, tags=ATTACK, applies=_why_not_restrain, reach=_apart, why_not=_AN_ARM)
def restrain(fight: Fight, actor: Fighter, target: Fighter) -> None:
    """Pin the target, who can then only try to withdraw."""
    if not contest(fight, actor, target, "Restrain", chances.wrestle):
        fight.headline(f"{actor} tries to restrain {target}, and fails", "stopped")
        return
    pin(fight, actor, target)
    fight.effect(target, "restrained")
    fight.headline(f"{actor} restrains {target}, who can now only withdraw", "hit")


@action("grab", _CLOSE, _IN_ONE_CELL, why_not=_AN_ARM)
def grasp(fight: Fight, actor: Fighter, target: Fighter, options: AimOptions) -> None:
    """Seize a part of the body, ready to rend it. The neck is a throttle."""
    if not contest(fight, actor, target, "Grasp", chances.grasp, options.aimed):
        fight.headline(f"{actor} grabs at {target}, and gets no grip", "stopped")
        return
    spot = roll_spot(fight, actor, target, options.aimed)
    join(fight, actor, target)
    conditions.take_grasp(fight, actor, target, spot.location, spot.part)
    fight.blow(target, spot.location, "none")
    fight.effect(target, "grasped")
    if spot.throttles:
        fight.effect(target, "throttled")
    fight.headline(f"{actor} throttles {target}" if spot.throttles else f"{actor} grasps {target}’s {spot}", "hit")


@action("limb", _CLOSE, tags=ATTACK, applies=_why_not_rend)
def rend(fight: Fight, actor: Fighter, target: Fighter) -> None:
    """Damage the grasped part, with no roll to hit."""
    grip = actor.grip_on(target, GRASP, THROTTLE)
    held = next((location for location in LOCATIONS if grip and grip.location == location), None)
    location = fight.situation.grasped or held
    part = grip.part if grip and location == held else None
    fight.note(None, "Rend", "Automatic after a grasp", "printed", Ref("grasp"))
    fight.lands()
    blow = Blow((muscle(actor),), f"{actor} rends {target}", "", location, part, "’s")
    land(fight, actor, target, blow, "hit")


@action("crush", _CLOSE, _IN_ONE_CELL, why_not=_BOTH_ARMS)
def bear_hug(fight: Fight, actor: Fighter, target: Fighter) -> None:
    """Crush the target’s torso."""
    might = chances.might(actor)
    rating = Mod(f"{might.label} / 5", might.value // 5, "house")
    blow = Blow((rating,), f"{actor} crushes {target}", " in a bear hug", "torso", link="’s")
    chance = chances.bear_hug(actor) + in_melee(fight, actor, target)
    guard = None if helpless(fight, target) else Guard("Resist", chances.bear_hug(target))
    trade(fight, actor, target, Attack("Bear hug", chance, blow, f"{actor} tries a bear hug on {target}"), guard)


@action(
    "bite",
    _CLOSE,
    _IN_ONE_CELL,
    why_not=lambda fight, actor, target, options: why_not_bite(actor),
    buttons=lambda fight, actor: () if has_jaws(actor) else (AimOptions(),),
    last_resort=has_jaws,
    relabel=lambda actor, options: "Bite in close combat" if has_jaws(actor) else "Bite",
    for_animals=True,
)
def bite(fight: Fight, actor: Fighter, target: Fighter, options: AimOptions) -> None:
    """Bite, at three times Agility. It is defended like a strike."""
    tries = f"{actor} bites at {target}"
    guard = choose_guard(fight, target, tries)
    chance = chances.bite(actor) + for_a_blow(fight, actor, target, options.aimed)
    blow = Blow((muscle(actor),), f"{actor} bites {target}", "", options.aimed, link=" on the")
    trade(fight, actor, target, Attack("Bite", chance, blow, tries), guard)


@action("escape", _CLOSE, ends_hold=True, applies=_why_not_withdraw, for_animals=True)
def withdraw(fight: Fight, actor: Fighter, target: Fighter) -> None:
    """Break any hold and leave close combat."""
    if not contest(fight, actor, target, "Withdraw", chances.withdraw, kind=None):
        fight.headline(f"{actor} tries to break away from {target}, and fails", "stopped")
        return
    fight.headline(f"{actor} breaks away from {target}", "hit")
    _separate(fight, actor, target)


@action("release", _CLOSE, applies=_HOLDING, offered=False, for_animals=True)
def release(fight: Fight, actor: Fighter) -> None:
    """Let go. It does not use up the turn."""
    held = " and ".join(str(other) for other in fight.fighters.values() if actor.grip_on(other))
    fight.let_go(actor)
    fight.headline(f"{actor} lets go of {held}")
    fight.keep_turn()


CLOSE_ACTIONS = (throw, restrain, grasp, rend, bear_hug, bite, withdraw, release)
