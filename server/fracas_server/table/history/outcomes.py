"""Says what a correction comes to: all of it to the GM beforehand, and to everyone afterwards what they could see."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec.structs import replace

from fracas_rules.interface import mention
from fracas_schema.cards import Card, Outcome, Revision
from fracas_server.table import exchanges
from fracas_server.table.history.correction import Correction
from fracas_server.table.history.timeline import Act
from fracas_server.table.visibility.audience import THE_TABLE
from fracas_server.table.visibility.cards import card_views, details_of


def cards_by_act(acts: Iterable[Act]) -> dict[int, dict[str, Card]]:
    """The cards of each act or whole exchange as it ended, by its first entry and their ids."""
    told: dict[int, dict[str, Card]] = defaultdict(dict)
    for act in acts:
        cards = told[act.first]
        for card in act.entry.retracted:
            cards.pop(card.id, None)
        cards.update((card.id, card) for card in act.entry.cards)
    return {first: dict(sorted(cards.items(), key=lambda c: c[1].told or (0, 0))) for first, cards in told.items()}


def outcomes(correction: Correction) -> Iterator[Outcome]:
    """Oldest first. The corrected exchange has one only if something had to be decided in it."""
    old, new = cards_by_act(correction.acts), cards_by_act(correction.rewriting.new)
    for first, stretches in correction.stretches.items():
        label, why = stretches[-1].entry.label, tuple(correction.why[first])
        if not label or (first == correction.first and not why):
            continue
        before, after = _sentences(old[first].values()), _sentences(new.get(first, {}).values())
        was, now = _in_brief(before, after), _in_brief(after, before)
        fate: Literal["same", "changed", "dropped", "untouched"] = "same" if first in correction.play else "untouched"
        if first in correction.dropped:
            fate = "dropped"
        elif before != after:
            fate = "changed"
        else:
            was = now = ()
        yield Outcome(label=label, fate=fate, before=was, after=now, why=why)


def revisions(correction: Correction) -> Iterator[Revision]:
    """The cards whose words changed, but for the likes of "Round 2 begins"."""
    old, new = cards_by_act(correction.acts), cards_by_act(correction.rewriting.new)
    # A combat that ends on another act still ends.
    still_ends = _ends(new) >= _ends(old)
    for first, stretches in correction.stretches.items():
        if first == correction.first and (correction.draft.veto or not correction.draft.keep):
            continue  # It has a card of its own at the end of the log.
        was, now, exchange = old[first], new.get(first, {}), stretches[0].entry.exchange
        for card_id in was | now:
            before, after = _outline(was.get(card_id)), _outline(now.get(card_id))
            card = before or after
            if card and card.tone == "end" and after is None and still_ends:
                continue
            if card and before != after and any(map(_worth_a_note, filter(None, (before, after)))):
                attempt = _attempt(card)
                if exchange and card.kind == "action" and card.actor == getattr(exchange.cause, "actor", None):
                    attempt = exchanges.describe(correction.footing, exchange.cause)
                yield Revision(_bare(before), _bare(after), attempt)


def drop_stale_lines(correction: Correction) -> None:
    """The note of an earlier correction must not go on quoting a card that this one has changed again."""
    rewriting = correction.rewriting
    old, new = (
        {card.id: _outline(card) for cards in cards_by_act(acts).values() for card in cards.values()}
        for acts in (correction.acts, rewriting.new)
    )
    changed = {card_id for card_id, card in old.items() if card != new.get(card_id)}
    for place, act in enumerate(rewriting.new):
        cards = []
        for card in act.entry.cards:
            left = tuple(each for each in card.revisions if not (each.after and each.after.id in changed))
            if left or not card.revisions:
                cards.append(card if left == card.revisions else replace(card, revisions=left))
        if tuple(cards) != act.entry.cards:
            rewriting.new[place] = rewriting.own(replace(act.entry, cards=tuple(cards)))


def _worth_a_note(card: Card) -> bool:
    return bool(card.kind == "action" or card.tone == "end" or card.blows or card.rows or card.rulings)


def _ends(told: dict[int, dict[str, Card]]) -> int:
    return sum(card.tone == "end" for cards in told.values() for card in cards.values())


def _attempt(card: Card) -> str:
    if card.tone == "end":
        return "the end of the combat"
    if card.kind == "ruling":
        return f"a ruling on {mention(card.target)}" if card.target else "a ruling"
    subject = card.actor or card.target
    if subject is None:
        return "what happened between turns"
    return f"{mention(subject)}’s action" if card.kind == "action" else f"what happened to {mention(subject)}"


def _outline(card: Card | None) -> Card | None:
    return replace(card, steps=(), told=None, at=0) if card and not card.revisions else None


def _bare(card: Card | None) -> Card | None:
    return card and replace(card, rulings=())


def _sentences(cards: Iterable[Card]) -> list[tuple[str, ...]]:
    return [(card.text, *details_of(card)) for card in card_views(cards, THE_TABLE)]


def _in_brief(cards: list[tuple[str, ...]], others: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Each card's headline, and those of its other sentences that the other version does not have under it."""
    theirs = {headline: Counter(details) for headline, *details in others}
    return tuple(
        ". ".join(
            [headline, *(Counter(details) - theirs[headline]).elements()]
            if headline in theirs
            else [headline, *details]
        )
        for headline, *details in cards
    )
