"""Shorthand for the tests of these rules."""

from tests.rules.bout import Bout

HIT, MISS = 20, 1


def bout(attacker=None, defender=None, **more):
    """Both have hit points to spare, unless their sheets say otherwise."""
    return Bout("adnd", {"hp": 99} | (attacker or {}), {"hp": 99} | (defender or {}), **more)


def row(first, second=None, **more):
    """The rolls of a hit on a row of the hit chart."""
    rolls = {"attack": HIT, "hit chart": first} | ({"second d6": second} if second else {})
    return rolls | {label.replace("_", " "): faces for label, faces in more.items()}


def conditions(fight, who):
    return {condition.id for condition in fight.status(who).conditions}


def held(kind, attacker=None, defender=None, **more):
    """A bout in which the attacker holds the defender."""
    return bout(attacker, defender, **more).edit("hold", "defender", other="attacker", options={"hold": kind})


def needs(fight, action="attack", **more):
    """The least face of the d20 that hits."""
    return 21 - 20 * fight.odds(action, **more).lands


def figures(sheet, **more):
    return {figure.label: figure.value for figure in bout(sheet, **more).status("attacker").figures}
