"""The draft of a published card: a change to it, what it would come to, and publishing it."""

from collections.abc import Sequence

from msgspec.structs import replace

from fracas_schema.cards import Card, Ruling
from fracas_schema.commands import RulingChange
from fracas_schema.documents import Draft
from fracas_schema.exchanges import Exchange
from fracas_schema.values import Refusal
from fracas_server.table import exchanges
from fracas_server.table.commands.rulings.amend import amended
from fracas_server.table.history.correction import Correction
from fracas_server.table.history.outcomes import cards_by_act, drop_stale_lines, outcomes, revisions
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import EVERY_GM, MENTION, THE_TABLE, spoken
from fracas_server.table.visibility.casting import cast_cards, cast_of


def changed(transaction: Transaction, draft: Draft, do: RulingChange) -> Draft:
    """The draft keeps the GM's answers alone. Those that running it finds are found again each time."""
    if draft.veto:
        raise Refusal("illegal", "This draft vetoes the card. Discard it first, to change the card instead.")
    correction = Correction(transaction, draft).run(whole=False)
    assert correction.result is not None
    again, before = correction.result
    ruled = amended(before, cast_cards(again.opening, before, transaction.chance.now, None), do, transaction.chance)
    answers = draft.exchange.answers
    if do.modifier is None:
        answers = answers | {do.question: ruled.answers[do.question]}
    rulings = (*draft.exchange.rulings, ruled.rulings[-1])
    exchange = replace(draft.exchange, answers=answers, adjustments=ruled.adjustments, rulings=rulings)
    return replace(draft, exchange=exchange, dice=correction.rewriting.spares.fresh)


def previewed(transaction: Transaction, draft: Draft) -> Draft:
    correction = _worked_out(transaction, draft)
    acts = correction.acts if draft.veto else correction.rewriting.new
    fates = tuple(outcomes(correction))
    return replace(
        draft,
        cards=tuple(replace(card, entry=None) for card in cards_by_act(acts).get(correction.first, {}).values()),
        question=correction.result[1].question if correction.result else None,
        undoes=tuple(outcome.label for outcome in fates if outcome.fate == "dropped"),
        cannot_keep=correction.cannot_keep,
        dice=correction.rewriting.spares.fresh,
        outcomes=fates,
    )


def publish(transaction: Transaction, draft: Draft) -> None:
    correction = _worked_out(transaction, draft)
    rewriting, told = correction.rewriting, []
    drop_stale_lines(correction)
    if revised := tuple(revisions(correction)):
        note = _note(transaction, correction)
        cast = {token: member for each in revised if each.before for token, member in each.before.cast.items()}
        told.append(replace(note, revisions=revised, cast=cast | cast_of(rewriting.state, cast)))
    if draft.veto:
        struck = tuple(cards_by_act(correction.acts)[correction.first].values())
        what = exchanges.describe(correction.footing, draft.exchange.cause)
        alone = correction.dropped == {correction.first}
        card = veto_card(transaction, correction.footing, what, struck, draft.veto, alone=alone)
        told.append(replace(card, off_air=card.off_air or any(each.off_air for each in struck[:1])))
        label = spoken(correction.footing, THE_TABLE, card.text)
    else:
        own = [act.entry.label for act in rewriting.new if act.first == correction.first]
        label = f"Ruling: {own[-1].removeprefix('Ruling: ')}" if own else "Ruling"
    cards = tuple(replace(card, told=(transaction.seq, place)) for place, card in enumerate(told))
    rewriting.new.append(rewriting.own(replace(rewriting.mark(), label=label if draft.veto else "", cards=cards)))
    rewriting.finish(correction.first)
    exchanges.arm_timer(transaction)
    transaction.kind, transaction.label = "play", label


def veto_card(
    transaction: Transaction, state: TableState, what: str, struck: Sequence[Card], ruling: Ruling, *, alone: bool
) -> Card:
    """`state` is the one that the vetoed exchange was run from. It goes `alone` if nothing is undone with it."""
    sentence = f"The GM vetoes {what}"
    cast = cast_of(state, MENTION.findall(sentence))
    detail = spoken(state, THE_TABLE, " ".join(f"{card.text}." for card in struck))
    return Card(
        id=transaction.chance.new_id("ruling card"),
        at=transaction.chance.now,
        kind="ruling",
        text=sentence,
        icon="gavel",
        actor=next(iter(cast), None),
        cast=cast,
        rulings=(replace(ruling, detail=detail),),
        readers=(EVERY_GM,) if ruling.secret or (alone and _unheard_of(struck)) else None,
        off_air=transaction.state.controls.holding,
    )


def _worked_out(transaction: Transaction, draft: Draft) -> Correction:
    """A kept card stays in its place, and bears no mark if nothing in it changed. Any other is told anew."""
    correction = Correction(transaction, draft)
    was = correction.stretches[correction.first][-1].entry.exchange
    assert was is not None
    if transaction.state.controls.holding:
        new = (replace(ruling, off_air=True) for ruling in draft.exchange.rulings[len(was.rulings) :])
        draft = replace(draft, exchange=replace(draft.exchange, rulings=(*was.rulings, *new)))
    if not draft.keep:
        exchange = replace(draft.exchange, id=transaction.chance.new_id("exchange"))
    else:
        exchange = was if _outcome_of(draft.exchange) == _outcome_of(was) else replace(draft.exchange, id=was.id)
    correction.draft = replace(draft, exchange=exchange)
    correction.run()
    if draft.veto and draft.veto.secret:
        struck = tuple(cards_by_act(correction.acts)[correction.first].values())
        if not _unheard_of(struck) or correction.dropped != {correction.first}:
            raise Refusal("illegal", "That result has been published, so its veto cannot be secret.")
    return correction


def _unheard_of(cards: Sequence[Card]) -> bool:
    """Players never heard of a secret effect, so they hear nothing of its veto."""
    return bool(cards) and all(card.readers for card in cards)


def _outcome_of(exchange: Exchange) -> object:
    answers = {key: (answer.dice, answer.faces, answer.choice) for key, answer in exchange.answers.items()}
    return answers, exchange.adjustments


def _note(transaction: Transaction, correction: Correction) -> Card:
    """The GM's reason stays on the corrected card, for those who can read that."""
    draft = correction.draft
    was = correction.stretches[correction.first][-1].entry.exchange
    new = draft.exchange.rulings[len(was.rulings) :] if was and draft.keep and not draft.veto else ()
    detail = spoken(correction.footing, THE_TABLE, "; ".join(ruling.detail for ruling in new))
    return Card(
        id=transaction.chance.new_id("note card"),
        at=transaction.chance.now,
        kind="note",
        text="The GM corrects earlier play",
        icon="gavel",
        rulings=(Ruling(summary="By ruling", detail=detail),) if new else (),
        off_air=transaction.state.controls.holding,
    )
