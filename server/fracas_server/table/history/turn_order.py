"""What becomes of an action that is out of turn when it is run again.

It is still taken if its fighter has a turn to come in the same round and phase. Those who would go first keep their
turns if they took an action later in that phase, and otherwise pass. A fighter with no such turn loses the action.
"""

from collections.abc import Collection
from typing import NamedTuple

from msgspec.structs import replace

from fracas_rules.interface import PASS, mention
from fracas_schema.exchanges import Exchange, Intent, Marshal, Tracker
from fracas_schema.journal import Sent
from fracas_schema.values import Refusal
from fracas_server.table import exchanges
from fracas_server.table.history.dice import Again, round_of
from fracas_server.table.history.playing import run_on
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.acting import inputs_for

Clock = tuple[int, int]
"""A round, and a phase's place in it."""

_MOST_PASSES_EACH = 3


class Waited(NamedTuple):
    """What became of those whose turns came before an action."""

    passed: tuple[str, ...] = ()
    overtaken: str | None = None

    def sentences(self, before: Sent) -> list[str]:
        """But for what an earlier correction has already said."""
        new = (mention(other) for other in self.passed if other not in before.passed)
        said = [f"{other} has a turn before this with nothing played in it, and passes." for other in new]
        if self.overtaken and self.overtaken != before.overtaken:
            said.append(f"{mention(self.overtaken)} would now go first, but the order stays as it was played.")
        return said


def clock_of(state: TableState, tracker: Tracker) -> Clock:
    phases = state.rules.ruleset.phases
    return tracker.round, phases.index(tracker.phase) if tracker.phase in phases else 0


def wait_for_turn(
    transaction: Transaction, exchange: Exchange, actor: str, clock: Clock, to_come: Collection[str]
) -> Waited:
    """`to_come` act later at that `clock`. Raises a Refusal if the actor has no turn."""
    state, chance = transaction.state, transaction.chance
    assert isinstance(chance, Again)
    if state.combat is None or state.combat.tracker.current == actor:
        return Waited()
    if out := state.statuses[actor].out:
        raise Refusal("illegal", f"{mention(actor)} is out by then: {out.lower()}.")
    # Only the rules know who will lose a turn, so the passes are tried first.
    trial = Transaction(state, transaction.audience, chance.for_a_trial(), transaction.past)
    ahead: list[tuple[str, Clock]] = []
    while True:
        tracker = trial.state.combat.tracker if trial.state.combat else None
        if not tracker or clock_of(state, tracker) > clock or len(ahead) > _MOST_PASSES_EACH * len(tracker.places):
            raise Refusal("illegal", f"{mention(actor)} has no turn at that point of the fight.")
        if tracker.current == actor:
            break
        ahead.append((tracker.current or "", clock_of(state, tracker)))
        _play(trial, exchange, len(ahead), Intent(action=PASS.id, actor=ahead[-1][0]))
    passed: list[str] = []
    for number, (other, when) in enumerate(ahead, 1):
        if when == clock and other in to_come:
            _play(transaction, exchange, number, Marshal(change="turn", fighters=(actor,)))
            return Waited(tuple(passed), other)
        _play(transaction, exchange, number, Intent(action=PASS.id, actor=other))
        passed.append(other)
    return Waited(tuple(passed))


def _play(transaction: Transaction, before: Exchange, number: int, cause: Intent | Marshal) -> None:
    state, chance = transaction.state, transaction.chance
    assert isinstance(chance, Again)
    chance.part, chance.round = f"before {number} ", round_of(state.combat)
    exchange = Exchange(
        id=f"{before.id}/{number}", fingerprint=before.fingerprint, inputs=inputs_for(state, cause), cause=cause
    )
    stretch = run_on(transaction, exchange)
    # Keeping the order is no ruling of the GM's, so it has no card.
    told = tuple(card for card in stretch.cards if card.kind != "ruling")
    exchanges.publish(transaction, replace(stretch, cards=told))
    chance.part, chance.round, transaction.label = "", round_of(transaction.state.combat), ""
