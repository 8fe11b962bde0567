"""The GM's last word on a result: changing, accepting and vetoing drafts, and reopening published cards."""

from itertools import takewhile

from msgspec.structs import replace

from fracas_schema.cards import Ruling
from fracas_schema.commands import RulingAccept, RulingChange, RulingDiscard, RulingVeto
from fracas_schema.documents import ONLY, Draft
from fracas_schema.exchanges import Exchange
from fracas_schema.values import Refusal
from fracas_server.table import exchanges, history
from fracas_server.table.commands.rulings.amend import amended
from fracas_server.table.guards import require_no_draft
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import EVERY_GM, MENTION, THE_TABLE, spoken
from fracas_server.table.visibility.casting import cast_cards, cast_of
from fracas_server.table.visibility.sight import inputs_for


def change(transaction: Transaction, do: RulingChange) -> None:
    _require_one(do.draft, do.card)
    draft = _draft(transaction, do.draft) if do.draft else _reopen(transaction, do.card or "")
    if do.secret and (draft.replaces is not None or do.question in draft.public):
        raise Refusal("illegal", "That result has been published, so a ruling on it cannot be secret.")
    trial = _at_base(transaction, draft)
    _require_same_rules(trial, draft.exchange)
    before = exchanges.advance(trial, draft.exchange)
    shown = cast_cards(trial.state, before, transaction.chance.now, None)
    stretch = exchanges.advance(trial, amended(before, shown, do, transaction.chance))
    cards = cast_cards(trial.state, stretch, transaction.chance.now, None)
    # A new ticket, so that a GM cannot accept a version that another has just changed.
    ticket = transaction.chance.new_id("draft")
    transaction.put(replace(draft, ticket=ticket, exchange=stretch.exchange, cards=cards, question=stretch.question))
    transaction.label = "Change the draft"


def accept(transaction: Transaction, do: RulingAccept) -> None:
    draft = _draft(transaction, do.draft)
    transaction.remove(draft)
    base = transaction.state.history.top
    if draft.replaces is not None:
        base = _base(transaction, draft.replaces)
        history.travel(transaction, history.Goal(base))
    _require_same_rules(transaction, draft.exchange)
    stretch = exchanges.advance(transaction, draft.exchange)
    if prompt := transaction.state.prompt:
        exchanges.publish(transaction, stretch, after=prompt)
    else:
        exchanges.publish(transaction, stretch, base=base)
    if draft.replaces is not None:
        transaction.label = f"Ruling: {transaction.label}"


def veto(transaction: Transaction, do: RulingVeto) -> None:
    _require_one(do.draft, do.card)
    draft = _draft(transaction, do.draft) if do.draft else _reopen(transaction, do.card or "")
    # Players never heard of a secret effect, so unless more is undone with it they hear nothing of its veto.
    unheard_of = bool(draft.cards) and all(card.readers for card in draft.cards) and not draft.undoes
    if do.secret and draft.replaces is not None and not unheard_of:
        raise Refusal("illegal", "That result has been published, so its veto cannot be secret.")
    transaction.remove(transaction.state.draft)
    if draft.replaces is not None:
        transaction.base = _base(transaction, draft.replaces)
        history.travel(transaction, history.Goal(transaction.base))
    state = transaction.state
    what = "the last answer" if state.prompt else exchanges.describe(state, draft.exchange.cause)
    sentence = f"The GM vetoes {what}"
    cast = cast_of(state, MENTION.findall(sentence))
    detail = spoken(state, THE_TABLE, " ".join(f"{card.text}." for card in draft.cards))
    transaction.announce(
        "ruling",
        sentence,
        icon="gavel",
        actor=next(iter(cast), None),
        cast=cast,
        rulings=(Ruling(summary="Vetoed", detail=detail, reason=do.reason, secret=do.secret),),
        readers=(EVERY_GM,) if do.secret or unheard_of else None,
    )
    exchanges.arm_timer(transaction)
    transaction.label = "Veto"
    if draft.replaces is not None:
        transaction.play(sentence)


def discard(transaction: Transaction, do: RulingDiscard) -> None:
    draft = _draft(transaction, do.draft)
    if draft.replaces is None:
        raise Refusal("illegal", "This draft has never been published: accept it or veto it.")
    transaction.remove(draft)
    exchanges.arm_timer(transaction)
    transaction.label = "Discard the draft"


def _require_one(draft: str | None, card: str | None) -> None:
    if (draft is None) == (card is None):
        raise Refusal("invalid", "A ruling names either a draft or a published card.")


def _require_same_rules(transaction: Transaction, exchange: Exchange) -> None:
    if exchange.fingerprint != transaction.state.rules.fingerprint:
        raise Refusal("illegal", "The rules have changed since then. Veto the result, or use a direct edit.")


def _draft(transaction: Transaction, ticket: str) -> Draft:
    draft = transaction.state.draft
    if draft is None or draft.ticket != ticket:
        raise Refusal("stale", "That draft has been changed, published or dropped.")
    return draft


def _base(transaction: Transaction, first: int) -> int:
    return transaction.past.entry(first).base or 0


def _at_base(transaction: Transaction, draft: Draft) -> Transaction:
    """A scratch transaction on the state that the draft's exchange runs from."""
    trial = Transaction(transaction.state, transaction.audience, transaction.chance, transaction.past)
    if draft.replaces is not None:
        history.travel(trial, history.Goal(_base(transaction, draft.replaces)))
    return trial


def _reopen(transaction: Transaction, card_id: str) -> Draft:
    """A draft of the published exchange that told a card, as it went."""
    require_no_draft(transaction.state)
    card = history.exchange_card(transaction.past, card_id)
    first = card.entry or 0
    since = list(
        takewhile(lambda entry: entry.seq >= first, history.stack(transaction.past, transaction.state.history.top))
    )
    own = [entry for entry in since if (entry.first or entry.seq) == first]
    if not own or own[0].exchange is None:
        raise Refusal("illegal", history.NO_EXCHANGE)
    undone = history.undone_by(transaction.past, transaction.state.history.top, history.Goal(_base(transaction, first)))
    draft = Draft(
        id=ONLY,
        ticket="",
        exchange=own[0].exchange,
        cards=(card,),
        question=None,
        replaces=first,
        undoes=tuple(moment.label for moment in reversed(undone) if moment.entry != first),
    )
    inputs = inputs_for(_at_base(transaction, draft).state, draft.exchange.cause)
    return replace(draft, exchange=replace(draft.exchange, id=transaction.chance.new_id("exchange"), inputs=inputs))
