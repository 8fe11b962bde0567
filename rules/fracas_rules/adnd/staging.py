"""Sets up what a board and earlier play would have, for odds with no table."""

from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.conditions import CLINCH, HOLDS, SUBMISSION
from fracas_rules.adnd.holds import take_hold
from fracas_rules.adnd.position import go_to_ground
from fracas_rules.adnd.settings import Situation
from fracas_rules.adnd.state import Fighter


def stage(fight: Fight, attacker: Fighter, defender: Fighter, action: str) -> None:
    situation: Situation = fight.situation
    attacker.state.prone = bool(situation.on_ground) or action == "stand"
    defender.state.prone = bool(situation.prone)
    if fight.book.settings.extra_attacks:
        # Half an attack a round is made in an even one.
        fight.tracker.round = 2
    if action == "first-aid":
        defender.state.lasting = max(1, defender.sheet.hp // 2)
    if action == "ground-grapple":
        go_to_ground(fight, attacker, defender)
    if action == "break-free":
        take_hold(fight, defender, attacker, HOLDS[situation.hold or "clinch"])
    elif action == "keep-hold":
        take_hold(fight, attacker, defender, SUBMISSION)
    elif situation.hold == "clinch" or action == "release":
        take_hold(fight, attacker, defender, CLINCH)
