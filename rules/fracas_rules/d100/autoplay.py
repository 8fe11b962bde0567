"""How a fighter who is left to the computer fights."""

from fracas_rules.d100.arms import GUNS, IN_MELEE
from fracas_rules.d100.book import Fight
from fracas_rules.d100.conditions import BERSERK, RESTRAINT, berserk_at
from fracas_rules.d100.footwork import in_close_combat, locked_with
from fracas_rules.d100.gear import carried, first_of, in_hand
from fracas_rules.d100.melee import out_of_reach
from fracas_rules.d100.options import ShotOptions, WeaponOptions
from fracas_rules.d100.ranged_uses import HURLING, SHOOTING, Use
from fracas_rules.d100.readying import to_pick_up, to_reload
from fracas_rules.d100.recovery import why_not_aid
from fracas_rules.d100.state import Fighter
from fracas_rules.kit import Plan

_HARMS = {"stun": 2, "injure": 3, "wound": 6, "maim": 7, "destroy": 8}
WORTHS = {**_HARMS, "out": 8, "disarmed": 1, "weapon-broken": 2, "grasped": 1.5, "restrained": 0.5, "prone": 0.25}
_SENSIBLE_THROW = 6
"""Cells. From further off, a thrown weapon is more likely to be lost than to hit."""


def tactic(fight: Fight, fighter: Fighter, foe: Fighter) -> Plan | None:
    state = fighter.state
    if holder := fight.holder_of(fighter, RESTRAINT):
        return Plan("withdraw", holder)
    if BERSERK in fighter.conditions:
        source = fight.fighters.get(berserk_at(fighter) or "", foe)
        return _attack(fight, fighter, source, out_of_reach(fight, fighter, source)) or Plan("strike", source)
    could_rearm = fighter.gear.dropped or len(fight.fighters) > 2
    if could_rearm and not first_of(fighter, "melee", *GUNS) and (plan := _rearm(fight, fighter)):
        return plan
    for grip in fighter.holding:
        if grip.rule is not RESTRAINT and not first_of(fighter, "melee"):
            return Plan("rend", fight.fighters[grip.on])
    too_far, down = out_of_reach(fight, fighter, foe), state.posture == "prone"
    if (too_far or down) and not in_close_combat(fight, fighter):
        if down and not state.lame and not SHOOTING.ready(fighter):
            return Plan("stand")
        if too_far and fighter.gear.spent and not SHOOTING.ready(fighter) and to_reload(fighter):
            return Plan("reload")
        if too_far and (friend := _in_need(fight, fighter)):
            return Plan("aid", friend)
    return _attack(fight, fighter, foe, too_far)


def _rearm(fight: Fight, fighter: Fighter) -> Plan | None:
    """Anything of the fighter's own will do. Of what others have left, only a weapon to strike or shoot with."""
    for found in to_pick_up(fight, fighter) if fighter.body == "person" else ():
        if found.owner is fighter:
            return Plan("pick-up")
        if found.arm.weapon.kind in ("melee", "ranged", "automatic"):
            return Plan("pick-up", options=WeaponOptions(weapon=found.arm.name))
    return None


def _attack(fight: Fight, fighter: Fighter, foe: Fighter, too_far: str | None) -> Plan | None:
    """The plain choices, among them never to throw away a weapon that is not made for it. None if it takes odds."""
    if not too_far:
        if not fighter.gear.arms or fighter.body == "animal":
            return None
        if first_of(fighter, *IN_MELEE):
            return None if first_of(fighter, *GUNS) and SHOOTING.ready(fighter) else Plan("strike", foe)
        # Odds rank a fighter's weapons and not the fist, which is all that is left to one who has lost them.
        lost = any(arm.weapon.kind == "melee" for arm in carried(fighter)) and not SHOOTING.ready(fighter)
        return Plan("strike", foe) if lost and not fight.board.overlap(fighter, foe) else None
    if in_close_combat(fight, fighter):
        other = next(other for other in fight.fighters.values() if locked_with(fight, fighter, other))
        return Plan("withdraw" if berserk_at(fighter) or other.side == fighter.side else "strike", other)
    if in_hand(fighter):
        if _can(SHOOTING, fight, fighter, foe):
            return Plan("shoot", foe)
        if fight.board.barrier(fighter, foe) and SHOOTING.ready(fighter):
            in_view = [other for other in fight.foes(fighter) if _can(SHOOTING, fight, fighter, other)]
            if in_view:
                return Plan("shoot", min(in_view, key=lambda other: fight.board.steps(fighter, other)))
        near = fight.board.steps(fighter, foe) <= _SENSIBLE_THROW
        if near and not HURLING.is_makeshift(fighter) and _can(HURLING, fight, fighter, foe):
            return Plan("hurl", foe)
    cells = fight.stride(fighter)
    way = fight.board.approach(fighter, foe, cells) if isinstance(cells, int) else None
    return Plan("move", to=way[-1]) if way else Plan("pass")


def _can(use: Use, fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
    return not (
        use.applies(fight, fighter, foe)
        or use.reach(fight, fighter, foe)
        or fight.board.barrier(fighter, foe, missile=use.missile)
        or use.why_not(fight, fighter, foe, ShotOptions())
    )


def _in_need(fight: Fight, fighter: Fighter) -> Fighter | None:
    for friend in fight.combatants:
        helpless = friend.side == fighter.side and friend.out
        if helpless and not why_not_aid(fight, fighter, friend) and not out_of_reach(fight, fighter, friend):
            return friend
    return None
