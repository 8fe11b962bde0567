"""Keeping or wiping the wounds of a bout."""

from msgspec.structs import replace

from fracas_rules.interface import with_gear_gathered
from fracas_schema.cards import Ruling
from fracas_schema.commands import BoutSettle
from fracas_schema.documents import CombatRecord, FighterDocument
from fracas_schema.values import Refusal
from fracas_server.table.commands.board import tokens
from fracas_server.table.guards import require_free
from fracas_server.table.keeping import kept
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction


@kept
def unsettled_bout(state: TableState) -> CombatRecord | None:
    """The latest combat, if it was a bout whose wounds the GM has yet to decide on."""
    return next((each for each in state.all(CombatRecord).values() if each.before_bout and each.last), None)


def settle(transaction: Transaction, do: BoutSettle) -> None:
    record = unsettled_bout(transaction.state)
    if record is None:
        raise Refusal("illegal", "No bout has just ended.")
    require_free(transaction, order=True)
    transaction.put(replace(record, before_bout={}))
    if do.wounds == "keep":
        transaction.play("Keep the bout’s wounds")
        return
    for fighter_id, before in record.before_bout.items():
        if fighter := transaction.state.get(FighterDocument, fighter_id):
            transaction.put(replace(fighter, state=with_gear_gathered(before)))
    sentence = "The bout’s wounds are wiped"
    transaction.announce("ruling", sentence, icon="heal", rulings=(Ruling(summary="By ruling"),))
    transaction.play(sentence)
    tokens.settle(transaction)
