"""How a fighter who is left to the computer fights."""

from fracas_rules.kit import Outcome, Plan
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.conditions import CONTROLLING
from fracas_rules.t2k.wounds import has_both_legs

# In points of damage.
_WORTH = {"held": 1.0, "controlled": 5.0, "prone": 1.5, "stunned": 3.0, "beaten": 5.0, "unconscious": 5.0, "dead": 5.0}


def tactic(fight: Fight, fighter: Fighter, foe: Fighter) -> Plan | None:
    for grip in fighter.held_by:
        if grip.rule is CONTROLLING and grip.by in fight.fighters:
            return Plan("escape", fight.fighters[grip.by])
    if held := fighter.grip_on(foe):
        return Plan("crush" if held.rule is CONTROLLING else "grapple", foe)
    if fighter.state.prone and has_both_legs(fight.book, fighter):
        grounded_together = foe.state.prone and fight.board.touching(fighter, foe)
        return None if grounded_together else Plan("stand")
    return None


def worth(book: Book, target: Fighter, outcome: Outcome) -> float:
    damage = outcome.damage if isinstance(outcome.damage, int) else 0
    return damage + sum(_WORTH.get(effect, 0.0) for effect in sorted(outcome.effects))
