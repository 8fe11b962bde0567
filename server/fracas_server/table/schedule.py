"""What a table does by itself: prompts that time out or have a standing order, and fighters on autoplay."""

from collections.abc import Iterable

from fracas_rules.interface import MOVE, autoplay
from fracas_schema.commands import CombatAct, DoorSet, PromptAnswer
from fracas_schema.exchanges import Barrier, Intent
from fracas_schema.journal import Entry
from fracas_server.table.exchanges import best_choice
from fracas_server.table.state import TableState
from fracas_server.table.terrain import barrier_of
from fracas_server.table.visibility.acting import end_of_move, inputs_for, inputs_of, may_be_surprised

AT_ONCE = 0
_PACES_FOR_A_BLOW = 2.5
_MOST_BLOWS_AWAITED = 2


class Timer:
    """Times prompts by a steady clock, since the one that their deadlines are on can be set back or forward."""

    def __init__(self) -> None:
        self._timing: tuple[str, int] | None = None
        self._ends = 0.0

    def left(self, state: TableState, now: int, steady: float) -> float:
        """The seconds until the open prompt's deadline."""
        assert state.prompt and state.prompt.deadline is not None
        if self._timing != (timing := (state.prompt.ticket, state.prompt.deadline)):
            left = (state.prompt.deadline - now) / 1000
            self._timing, self._ends = timing, steady + min(left, state.controls.prompt_seconds or left)
        return self._ends - steady


def paces_after(entries: Iterable[Entry]) -> float:
    """How many of its usual waits autoplay lets pass at least, so that a blow is seen out before the next begins."""
    cards = (card for entry in entries for card in entry.cards)
    blows = sum(1 for card in cards if (card.move or card.blows) and card.tone != "pending")
    return _PACES_FOR_A_BLOW * min(blows, _MOST_BLOWS_AWAITED)


def due_at(state: TableState) -> int | None:
    """When the table must act next, on the server's clock: `AT_ONCE`, a deadline, or None."""
    if state.draft or state.controls.paused:
        return None
    # Just after an undo, acting by itself would take back the GM's undo, and their redo with it.
    resting = bool(state.history.redo) and not state.history.quiet
    if prompt := state.prompt:
        token, kind = state.tokens[prompt.question.who], prompt.question.kind
        ordered = state.autoplays(token) or (kind == "defence" and state.defends(token) != "ask")
        return AT_ONCE if ordered and not resting else prompt.deadline
    current = state.combat and state.combat.tracker.current
    return AT_ONCE if current and state.autoplays(state.tokens[current]) and not resting else None


def due_command(state: TableState) -> tuple[str, CombatAct | DoorSet | PromptAnswer]:
    """The command that is due, with an id that is the same on every node, so that it is applied once."""
    if prompt := state.prompt:
        question = prompt.question
        stale_rules = prompt.exchange.fingerprint != state.rules.fingerprint
        plain = question.kind == "dice" or stale_rules
        choice = question.choices[0].id if plain else best_choice(state, prompt.exchange, question)
        return f"{prompt.ticket}@{state.seq}", PromptAnswer(prompt=prompt.ticket, choice=choice)
    assert state.combat is not None and state.combat.tracker.current is not None
    current, turn = state.combat.tracker.current, state.combat.turn
    # A player character's choice of attack must not tell their player what is on an NPC's sheet.
    npcs = {piece.id for piece in state.inputs.pieces if piece.npc}
    disguised = () if current in npcs else npcs
    intent = autoplay(state.rules, inputs_of(state, current), disguised)
    if may_be_surprised(state, current) and not (isinstance(intent, Intent) and end_of_move(state, intent)):
        # A move stops at a door that has been shut unseen. Anything else would be refused, and stall the table.
        intent = autoplay(state.rules, inputs_for(state, Intent(action=MOVE.id, actor=current)), disguised)
    if isinstance(intent, Barrier):
        door = next(wall for wall in state.walls.values() if barrier_of(wall) == intent)
        return f"{turn}@{state.seq}", DoorSet(wall=door.id, door="open")
    do = CombatAct(
        action=intent.action, turn=turn, token=intent.actor, target=intent.target, to=intent.to, options=intent.options
    )
    return f"{turn}@{state.seq}", do
