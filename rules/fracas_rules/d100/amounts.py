"""The rounds, points and hits that a chart's row gives."""

from fracas_rules.d100.book import Fight
from fracas_rules.d100.state import Fighter
from fracas_rules.kit import Origin, Ref, dice


def roll_amount(fight: Fight, who: Fighter, label: str, notation: str, origin: Origin, ref: Ref) -> int:
    """At least 1, whatever dice a house rule gives."""
    return max(1, fight.amount(who, label, dice(notation), origin, ref))
