"""Two fighters on an empty board: the setting of a scenario, and of the ranking of a match-up."""

from msgspec.structs import replace

from fracas_rules.engine.attempts import Attempt, hindrance
from fracas_rules.engine.play import read_intent
from fracas_rules.engine.refereed import Refereed
from fracas_rules.engine.rules import Rules
from fracas_schema.exchanges import Inputs, Intent, Piece, Place
from fracas_schema.values import Data, Refusal

ATTACKER, DEFENDER = "attacker", "defender"


def face_to_face(rules: Rules, attacker: Data, defender: Data) -> Inputs:
    """Two valid sheets, unhurt and side by side, before any combat. Each one's id is also its side."""
    grid = replace(rules.ruleset.grid, columns=500, rows=500)
    return Inputs(
        grid=grid,
        pieces=(
            Piece(id=ATTACKER, side=ATTACKER, sheet=attacker, state={}, at=(250, 250)),
            Piece(id=DEFENDER, side=DEFENDER, sheet=defender, state={}, at=(251, 250)),
        ),
    )


def stage(fight: Refereed, intent: Intent) -> Attempt:
    """Open a duel on the attacker's turn, with what the intent needs. Raises a Refusal if it is still not allowed."""
    tracker, ruleset = fight.tracker, fight.rules.ruleset
    tracker.round, tracker.phase, tracker.current = 1, ruleset.phases[0], ATTACKER
    for fighter in fight.fighters.values():
        tracker.places[fighter.id] = Place(roll=1)
        ruleset.enter(fight, fighter, False)
    attempt = read_intent(fight, intent)
    action = attempt.action
    fight.destination = None
    ruleset.stage(fight, fight.fighters[ATTACKER], fight.fighters[DEFENDER], action.id)
    if action.destination and fight.destination is None:
        fight.destination = action.destination(fight, attempt.actor, attempt.target)
    if reason := hindrance(fight, attempt):
        raise Refusal("illegal", f"{action.label} is not open to the attacker: {reason}.")
    return attempt
