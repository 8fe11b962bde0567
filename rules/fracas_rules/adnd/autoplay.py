"""How a fighter who is left to the computer fights."""

from fracas_rules.adnd.book import Book, Fight
from fracas_rules.adnd.conditions import CLINCH, HOLDING_SUBMISSION, STRUGGLED, SUBMISSION, UNCONSCIOUS
from fracas_rules.adnd.position import on_top
from fracas_rules.adnd.state import Fighter
from fracas_rules.kit import Outcome, Plan

_NEAR = 2
_WITHIN_HELP = 3


def tactic(fight: Fight, fighter: Fighter, foe: Fighter) -> Plan | None:
    if fighter.held_by and (holder := fight.holder_of(fighter, SUBMISSION)):
        return Plan("pass") if STRUGGLED in fighter.conditions else Plan("break-free", holder)
    if HOLDING_SUBMISSION in fighter.conditions:
        victim = fight.fighters[fighter.holding[0].on]
        return Plan("keep-hold", victim) if victim in fight.foes(fighter) else Plan("release")
    if on_top(fighter, foe):
        return Plan("ground-grapple", foe)
    # A clinch keeps a fighter from closing.
    if (fighter.holding or fighter.held_by) and not fight.board.touching(fighter, foe):
        return Plan("release") if fighter.holding else Plan("break-free", fight.holder_of(fighter, CLINCH))
    if fighter.state.prone and not (foe.state.prone and fight.board.touching(fighter, foe)):
        return Plan("stand")
    return _tend_a_friend(fight, fighter, foe) if len(fight.fighters) > 2 else None


def _tend_a_friend(fight: Fight, fighter: Fighter, foe: Fighter) -> Plan | None:
    """With no foe near, for someone at hand whom first aid might bring round."""
    for friend in fight.fighters.values():
        if UNCONSCIOUS in friend.conditions and friend.side == fighter.side:
            at_hand = fight.board.touching(fighter, friend) and fight.board.steps(fighter, foe) > _NEAR
            if at_hand and friend.state.damage - friend.sheet.hp < _WITHIN_HELP:
                return Plan("first-aid", friend)
    return None


def worth(book: Book, target: Fighter, outcome: Outcome) -> float:
    """Damage, where a knock-out is worth all the target's hit points and a submission hold nearly all."""
    hp, effects = target.sheet.hp, outcome.effects
    if "ko" in effects:
        return hp
    damage = outcome.damage if isinstance(outcome.damage, int) else 0
    return min(hp, damage + 0.8 * hp * ("hold" in effects) + 0.2 * hp * ("disabled" in effects))
