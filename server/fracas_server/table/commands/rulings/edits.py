"""The GM's direct edits: harm, healing, conditions, holds, initiative and whose turn it is."""

from msgspec.structs import replace

from fracas_schema.cards import Ruling
from fracas_schema.commands import RulingEdit, RulingInitiative, RulingTurn
from fracas_schema.documents import Token
from fracas_schema.exchanges import Edit, Exchange, Marshal
from fracas_schema.values import Refusal
from fracas_server.table import exchanges
from fracas_server.table.guards import require_combatant, require_free
from fracas_server.table.history.playing import run_on
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import EVERY_GM, find_token, looking


def edit(transaction: Transaction, do: RulingEdit) -> None:
    if not do.tokens:
        raise Refusal("invalid", "An edit needs at least one token.")
    named = _tokens_named(transaction, (*do.tokens, *([do.other] if do.other else [])))
    fighters = tuple(dict.fromkeys(named[token_id].id for token_id in do.tokens))
    cause = Edit(edit=do.edit, fighters=fighters, other=named[do.other].id if do.other else None, options=do.options)
    ruling = Ruling(summary="By ruling", reason=do.reason)
    if fighters[0] in transaction.state.tokens:
        require_free(transaction, order=True)
        exchanges.begin(transaction, cause, ruling=ruling, review=do.review)
    else:
        _edit_in_private(transaction, cause, ruling)


def give_turn(transaction: Transaction, do: RulingTurn) -> None:
    _marshal(transaction, Marshal(change="turn", fighters=(do.token,)), do.reason)


def set_initiative(transaction: Transaction, do: RulingInitiative) -> None:
    _marshal(transaction, Marshal(change="initiative", fighters=(do.token,), value=do.value), do.reason)


def _tokens_named(transaction: Transaction, token_ids: tuple[str, ...]) -> dict[str, Token]:
    """A fighter who is also on the scene that is shown is ruled on there, where the players can see the result."""
    state, here = transaction.state, looking(transaction.state, transaction.audience)
    in_play = {token.fighter: token for token in state.tokens.values()}
    found = [state.tokens.get(each) or find_token(here, transaction.audience, each) for each in token_ids]
    named = {token.id: in_play.get(token.fighter, token) for token in found}
    if len({token.scene for token in named.values()}) > 1:
        name = next(state.fighter(token).name for token in found if token.fighter in in_play)
        raise Refusal(
            "illegal", f"{name} is also on the scene that is shown, so cannot share a ruling with those who are not."
        )
    return named


def _edit_in_private(transaction: Transaction, cause: Edit, ruling: Ruling) -> None:
    """It is for GMs' eyes anyway, so it has no draft. Nor may it stop the table, so its questions answer themselves."""
    in_play = {token.fighter for token in transaction.state.tokens.values()}
    state = transaction.state = looking(transaction.state, transaction.audience)
    require_free(transaction)
    # The rules would take those who are in play elsewhere to be at peace, and end their holds and conditions.
    pieces = tuple(piece for piece in state.inputs.pieces if state.tokens[piece.id].fighter not in in_play)
    exchange = Exchange(
        id=transaction.chance.new_id("exchange"),
        fingerprint=state.rules.fingerprint,
        inputs=replace(state.inputs, pieces=pieces),
        cause=cause,
        rulings=(ruling,),
    )
    stretch = run_on(transaction, exchange, by="autoplay")
    cards = tuple(replace(card, readers=(EVERY_GM,)) for card in stretch.cards)
    exchanges.publish(transaction, replace(stretch, cards=cards))


def _marshal(transaction: Transaction, cause: Marshal, reason: str) -> None:
    require_combatant(transaction.state, find_token(transaction.state, transaction.audience, cause.fighters[0]))
    require_free(transaction, order=True)
    exchanges.begin(transaction, cause, ruling=Ruling(summary="By ruling", reason=reason))
