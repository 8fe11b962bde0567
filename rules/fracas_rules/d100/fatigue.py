"""Fatigue: the blows of one combat add up, until a fighter is beaten."""

from fracas_rules.d100.book import Fight
from fracas_rules.d100.conditions import BEATEN, take_stock
from fracas_rules.d100.state import Fighter, score
from fracas_rules.kit import counted


def fatigue_limit(fight: Fight, fighter: Fighter) -> int:
    """The points that beat a fighter."""
    return max(1, score(fighter, "stamina") // fight.book.fatigue_limit[0].divisor)


def tire(fight: Fight, fighter: Fighter, result: str) -> None:
    """Count a result of the damage chart."""
    row, state = fight.book.fatigue.get(result), fighter.state
    if row is None or not row.points or fight.at_peace(fighter):
        return
    state.fatigue += row.points
    most = fatigue_limit(fight, fighter)
    if not fighter.out:
        total = f"{counted(row.points, 'point')}, making {state.fatigue}; beaten at {most}"
        fight.note(fighter, "Fatigue", total, row.origin, row.ref)
    if state.fatigue >= most:
        if not fighter.out:
            fight.effect(fighter, "out")
            fight.say(f"{fighter} is beaten, and can fight no more")
        fight.impose(fighter, BEATEN)
        take_stock(fight, fighter)


def refresh(fight: Fight, fighter: Fighter, points: int) -> None:
    """Take so many points of fatigue away."""
    fighter.state.fatigue = max(0, fighter.state.fatigue - points)
    if fighter.state.fatigue < fatigue_limit(fight, fighter):
        fight.lift(fighter, BEATEN)
