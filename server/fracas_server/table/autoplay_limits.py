"""When autoplay stops by itself: after its one turn, or when a fight that nobody is playing goes nowhere."""

from msgspec.structs import replace

from fracas_rules.interface import PASS
from fracas_schema.exchanges import Intent, Tracker
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import EVERY_GM

# The same as a simulated fight, which is a draw by then.
_MOST_ROUNDS = 100
_MOST_PASSES_EACH = 2


def whose_turn(tracker: Tracker) -> tuple[str | None, int, int]:
    return tracker.current, tracker.round, tracker.phase


def after_action(transaction: Transaction, intent: Intent, before: Tracker) -> None:
    state, combat = transaction.state, transaction.state.combat
    if combat is None:
        return
    orders = state.orders(state.tokens[intent.actor])
    if orders.once and whose_turn(before) != whose_turn(combat.tracker):
        transaction.put(replace(orders, autoplay=None, once=False))
    passes = combat.passes + 1 if intent.action == PASS.id else 0
    transaction.put(replace(combat, passes=passes))
    endless = before.round != combat.tracker.round and before.round % _MOST_ROUNDS == 0
    if endless or passes >= _MOST_PASSES_EACH * len(combat.tracker.places):
        _stop_if_unattended(transaction)


def _stop_if_unattended(transaction: Transaction) -> None:
    state = transaction.state
    fight = state.reading
    fighting = [state.tokens[fighter.id] for fighter in fight.combatants if fight.fighting(fighter)]
    if all(state.autoplays(token) for token in fighting):
        transaction.put(*(replace(state.orders(token), autoplay=None, once=False) for token in fighting))
        transaction.announce("note", "The fight is going nowhere, so autoplay stops", icon="info", readers=(EVERY_GM,))
