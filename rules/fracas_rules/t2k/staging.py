"""Sets up what a board and earlier play would have, for odds with no table."""

from msgspec.structs import replace

from fracas_rules.t2k.arms import FIREARMS, KNIVES
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.conditions import CONTROLLING, GRAPPLING, hits_needed
from fracas_rules.t2k.diving_blow import run_up
from fracas_rules.t2k.settings import Situation


def stage(fight: Fight, attacker: Fighter, defender: Fighter, action: str) -> None:
    situation: Situation = fight.situation
    both_prone = situation.prone == "both" or situation.position == "both-prone"
    attacker.state.prone = both_prone or situation.prone == "attacker" or action == "stand"
    defender.state.prone = both_prone or situation.prone == "defender"

    defender_controls = situation.controlled and action in ("escape", "headbutt")
    attacker_controls = action in ("crush", "drag") or (situation.controlled and not defender_controls)
    _hold(fight, attacker, defender, situation.attacker_hits, attacker_controls, action == "release")
    _hold(fight, defender, attacker, situation.defender_hits, defender_controls, action == "escape")

    if action == "knife" and not KNIVES.all(attacker):
        fight.equip(attacker, replace(attacker.sheet, weapon="knife"))
    if action in ("take-aim", "reload") and (gun := FIREARMS.meant(attacker)):
        attacker.gear = attacker.gear.draw(gun).spend(gun, int(action == "reload"))
    if action == "pick-up":
        for arm in attacker.gear.arms:
            attacker.gear = attacker.gear if arm.ready == "natural" else attacker.gear.drop(arm, attacker.at)
    if action == "first-aid":
        defender.side, defender.state.wounds = attacker.side, {"chest": 1}
    if action == "diving-blow":
        board, fewest = fight.board, run_up(fight)[0]
        starts = (cell for cell in board.within(attacker, fewest) if board.between(cell, defender.at) == fewest)
        attacker.at = next(starts, attacker.at)


def _hold(fight: Fight, holder: Fighter, held: Fighter, hits: int, control: bool, needed: bool) -> None:
    """`needed` gives a hold short of control, where the scenario states none."""
    enough = hits_needed(fight.book, held)
    if control or hits >= enough:
        fight.seize(holder, held, CONTROLLING, enough, fight.situation.last_crush)
    elif hits or needed:
        fight.seize(holder, held, GRAPPLING, hits or 1)
