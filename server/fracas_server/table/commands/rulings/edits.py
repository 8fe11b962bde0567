"""The GM's direct edits: harm, healing, conditions, holds, initiative and whose turn it is."""

from fracas_schema.cards import Ruling
from fracas_schema.commands import RulingEdit, RulingInitiative, RulingTurn
from fracas_schema.exchanges import Edit, Marshal
from fracas_schema.values import Refusal
from fracas_server.table import exchanges
from fracas_server.table.commands.combat import require_combatant
from fracas_server.table.guards import require_free
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import find_token


def edit(transaction: Transaction, do: RulingEdit) -> None:
    if not do.tokens:
        raise Refusal("invalid", "An edit needs at least one token.")
    for token_id in (*do.tokens, *([do.other] if do.other else [])):
        find_token(transaction.state, transaction.audience, token_id)
    require_free(transaction, order=True)
    cause = Edit(edit=do.edit, fighters=tuple(dict.fromkeys(do.tokens)), other=do.other, options=do.options)
    exchanges.begin(transaction, cause, ruling=Ruling(summary="By ruling", reason=do.reason), review=do.review)


def give_turn(transaction: Transaction, do: RulingTurn) -> None:
    _marshal(transaction, Marshal(change="turn", fighters=(do.token,)), do.reason)


def set_initiative(transaction: Transaction, do: RulingInitiative) -> None:
    _marshal(transaction, Marshal(change="initiative", fighters=(do.token,), value=do.value), do.reason)


def _marshal(transaction: Transaction, cause: Marshal, reason: str) -> None:
    require_combatant(transaction.state, find_token(transaction.state, transaction.audience, cause.fighters[0]))
    require_free(transaction, order=True)
    exchanges.begin(transaction, cause, ruling=Ruling(summary="By ruling", reason=reason))
