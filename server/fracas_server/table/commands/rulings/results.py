"""The GM's last word on a result: changing, accepting and vetoing drafts, and reopening published cards."""

from msgspec.structs import replace

from fracas_rules.interface import Stretch
from fracas_schema.cards import Card, Ruling
from fracas_schema.commands import RulingAccept, RulingChange, RulingDiscard, RulingKeep, RulingVeto
from fracas_schema.documents import ONLY, Draft
from fracas_schema.values import Refusal
from fracas_server.table import exchanges
from fracas_server.table.commands.rulings import corrections
from fracas_server.table.commands.rulings.amend import amended
from fracas_server.table.guards import require_no_draft
from fracas_server.table.history.correction import OTHER_RULES, published
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.casting import cast_cards


def change(transaction: Transaction, do: RulingChange) -> None:
    draft = _named(transaction, do.draft, do.card, do.keep)
    if do.secret and (draft.replaces is not None or do.question in draft.public):
        raise Refusal("illegal", "That result has been published, so a ruling on it cannot be secret.")
    if draft.replaces is not None:
        _show(transaction, corrections.previewed(transaction, corrections.changed(transaction, draft, do)))
        return
    _require_same_rules(transaction, draft)
    before = exchanges.advance(transaction, draft.exchange)
    stretch = exchanges.advance(transaction, amended(before, _cast(transaction, before), do, transaction.chance))
    cards = _cast(transaction, stretch)
    _show(transaction, replace(draft, exchange=stretch.exchange, cards=cards, question=stretch.question))


def keep(transaction: Transaction, do: RulingKeep) -> None:
    draft = _draft(transaction, do.draft)
    if draft.replaces is None:
        raise Refusal("illegal", "This draft has never been published, so no play has come after it.")
    _show(transaction, corrections.previewed(transaction, replace(draft, keep=do.keep)))


def accept(transaction: Transaction, do: RulingAccept) -> None:
    draft = _draft(transaction, do.draft)
    transaction.remove(draft)
    if draft.replaces is not None:
        corrections.publish(transaction, draft)
        return
    _require_same_rules(transaction, draft)
    stretch = exchanges.advance(transaction, draft.exchange)
    if prompt := transaction.state.prompt:
        exchanges.publish(transaction, stretch, after=prompt)
    else:
        exchanges.publish(transaction, stretch, base=transaction.state.history.top)


def veto(transaction: Transaction, do: RulingVeto) -> None:
    draft = _named(transaction, do.draft, do.card, do.keep)
    ruling = Ruling(summary="Vetoed", reason=do.reason, secret=do.secret)
    if draft.replaces is None:
        if do.preview:
            raise Refusal("invalid", "Only the veto of a published card has a preview.")
        transaction.remove(draft)
        state = transaction.state
        what = "the last answer" if state.prompt else exchanges.describe(state, draft.exchange.cause)
        transaction.post(corrections.veto_card(transaction, state, what, draft.cards, ruling, alone=True))
        exchanges.arm_timer(transaction)
        transaction.label = "Veto"
        return
    draft = replace(draft, veto=ruling)
    if do.preview:
        _show(transaction, corrections.previewed(transaction, draft))
    else:
        transaction.remove(transaction.state.draft)
        corrections.publish(transaction, draft)


def discard(transaction: Transaction, do: RulingDiscard) -> None:
    draft = _draft(transaction, do.draft)
    if draft.replaces is None:
        raise Refusal("illegal", "This draft has never been published: accept it or veto it.")
    transaction.remove(draft)
    exchanges.arm_timer(transaction)
    transaction.label = "Discard the draft"


def _cast(transaction: Transaction, stretch: Stretch) -> tuple[Card, ...]:
    return cast_cards(transaction.state, stretch, transaction.chance.now, None)


def _show(transaction: Transaction, draft: Draft) -> None:
    # A new ticket, so that a GM cannot accept a version that another has just changed.
    transaction.put(replace(draft, ticket=transaction.chance.new_id("draft")))
    transaction.label = "Change the draft"


def _require_same_rules(transaction: Transaction, draft: Draft) -> None:
    if draft.exchange.fingerprint != transaction.state.rules.fingerprint:
        raise Refusal("illegal", OTHER_RULES)


def _named(transaction: Transaction, ticket: str | None, card: str | None, keep: bool | None) -> Draft:
    if (ticket is None) == (card is None):
        raise Refusal("invalid", "A ruling names either a draft or a published card.")
    draft = _draft(transaction, ticket) if ticket else _reopen(transaction, card or "")
    return draft if keep is None or draft.replaces is None else replace(draft, keep=keep)


def _draft(transaction: Transaction, ticket: str) -> Draft:
    draft = transaction.state.draft
    if draft is None or draft.ticket != ticket:
        raise Refusal("stale", "That draft has been changed, published or dropped.")
    return draft


def _reopen(transaction: Transaction, card_id: str) -> Draft:
    """A draft of the published exchange that told a card, as it went."""
    require_no_draft(transaction.state)
    card, acts = published(transaction.past, transaction.state.history.top, card_id)
    exchange = next(act.entry.exchange for act in reversed(acts) if act.first == card.entry and act.entry.exchange)
    return Draft(id=ONLY, ticket="", exchange=exchange, cards=(card,), question=None, replaces=card.entry)
