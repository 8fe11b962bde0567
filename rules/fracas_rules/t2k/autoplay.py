"""How a fighter who is left to the computer fights."""

from fracas_rules.kit import TENDED, Outcome, Plan
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.conditions import CONTROLLING, DEAD, SURPRISED, hits_needed
from fracas_rules.t2k.damage import base_damage
from fracas_rules.t2k.grapple import THROAT
from fracas_rules.t2k.gunplay import gunplay
from fracas_rules.t2k.position import out_of_reach
from fracas_rules.t2k.wounds import has_both_legs, most_damage_borne, strength

# In points of damage.
_WORTH = {"held": 1.0, "controlled": 5.0, "prone": 1.5, "stunned": 3.0, "beaten": 5.0, "unconscious": 5.0, "dead": 5.0}
_MOST_HEALED = 6


def tactic(fight: Fight, fighter: Fighter, foe: Fighter) -> Plan | None:
    for grip in fighter.held_by:
        if grip.rule is CONTROLLING and grip.by in fight.fighters:
            return Plan("escape", fight.fighters[grip.by])
    if held := fighter.grip_on(foe):
        return Plan("crush" if held.rule is CONTROLLING else "strangle" if held.part == THROAT else "grapple", foe)
    if fighter.sheet.medical and (plan := _first_aid(fight, fighter, foe)):
        return plan
    if fighter.gear.in_hand:
        if plan := gunplay(fight, fighter):
            return plan
    elif SURPRISED in foe.conditions and _can_strangle_at_once(fight, fighter, foe):
        return Plan("strangle", foe)
    if fighter.state.prone and has_both_legs(fight.book, fighter):
        grounded_together = foe.state.prone and fight.board.touching(fighter, foe)
        return None if grounded_together else Plan("stand")
    return None


def _can_strangle_at_once(fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
    """Whether an average roll, doubled for surprise, is enough."""
    rolled = base_damage(fight.book, strength(fight.book, fighter), fighter.sheet.unarmed)[0]
    enough = rolled.count * (rolled.sides + 1) + 2 * rolled.bonus >= hits_needed(fight.book, foe)
    return enough and not out_of_reach(fight, fighter, foe)


def _first_aid(fight: Fight, medic: Fighter, nearest_foe: Fighter) -> Plan | None:
    """With no foe within a walk, go to a fallen friend who is no further than that, and whom first aid could revive."""
    board, book = fight.board, fight.book
    walk = board.cells(book.metres["walk"])
    if medic.body == "animal" or board.steps(medic, nearest_foe) <= walk:
        return None
    for friend in fight.combatants:
        if friend.side != medic.side or not friend.out or friend.unseen or board.steps(medic, friend) > walk:
            continue
        most = most_damage_borne(book, friend)
        too_hurt = most is not None and sum(friend.state.wounds.values()) - _MOST_HEALED > most
        if too_hurt or DEAD in friend.conditions or TENDED in friend.conditions:
            continue
        if not out_of_reach(fight, medic, friend):
            return Plan("first-aid", friend)
        way = [] if medic.state.prone else board.approach(medic, friend, walk)
        if way and not out_of_reach(fight, medic.if_at(way[-1]), friend):
            return Plan("move", to=way[-1])
    return None


def worth(book: Book, target: Fighter, outcome: Outcome) -> float:
    damage = outcome.damage if isinstance(outcome.damage, int) else 0
    return damage + sum(_WORTH.get(effect, 0.0) for effect in sorted(outcome.effects))
