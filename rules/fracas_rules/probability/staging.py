"""Two fighters on an empty board: the setting of a scenario, and of the ranking of a match-up."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from fracas_rules.engine.attempts import Attempt, hindrance
from fracas_rules.engine.effects import Effect
from fracas_rules.engine.play import read_intent
from fracas_rules.engine.refereed import Refereed, Standstill
from fracas_rules.engine.rules import Rules
from fracas_rules.engine.stored_fighters import stored_state
from fracas_rules.engine.using_powers import give_effect
from fracas_schema.exchanges import Inputs, Intent, Piece, Place
from fracas_schema.values import Data, Refusal

ATTACKER, DEFENDER = "attacker", "defender"


def face_to_face(rules: Rules, attacker: Data, defender: Data, attackers_state: Data | None = None) -> Inputs:
    """Two valid sheets, unhurt and side by side, before any combat. Each one's id is also its side."""
    grid = replace(rules.ruleset.grid, columns=500, rows=500)
    return Inputs(
        grid=grid,
        pieces=(
            Piece(id=ATTACKER, side=ATTACKER, sheet=attacker, state=attackers_state or {}, at=(250, 250)),
            Piece(id=DEFENDER, side=DEFENDER, sheet=defender, state={}, at=(251, 250)),
        ),
    )


def with_effects(rules: Rules, inputs: Inputs, effects: Mapping[str, Sequence[Effect]]) -> Inputs:
    """The inputs, with effects on the pieces of these ids."""
    fight = Standstill(rules, inputs)
    for fighter_id, given in effects.items():
        for effect in given:
            give_effect(fight, fight.fighters[fighter_id], effect)
    return replace(
        inputs, pieces=tuple(replace(p, state=stored_state(fight, fight.fighters[p.id])) for p in inputs.pieces)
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
    attacker, defender = fight.fighters[ATTACKER], fight.fighters[DEFENDER]
    ruleset.stage(fight, attacker, defender, action.id)
    if action.arm and (arm := action.arm(attacker, attempt.options)):
        attacker.gear = attacker.gear.draw(arm)
    if action.id == "power" and action.at_peace:
        defender.side = attacker.side
    if action.destination and fight.destination is None:
        fight.destination = action.destination(fight, attempt.actor, attempt.target)
    if reason := hindrance(fight, attempt):
        raise Refusal("illegal", f"{action.label} is not open to the attacker: {reason}.")
    return attempt
