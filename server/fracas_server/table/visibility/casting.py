"""Records on each card who could see the fighters that it names, and under which names, when it happened."""

import hashlib
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from fracas_rules.interface import MOVE, Stretch, mention
from fracas_schema.cards import Card, CastMember, Ruling
from fracas_schema.exchanges import Cause, Intent, Tracker
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import EVERY_GM, MENTION, cell_seen_by, has_player, public_name, seen_by
from fracas_server.table.visibility.sight import known_to_the_party


def cast_of(state: TableState, token_ids: Iterable[str]) -> dict[str, CastMember]:
    cast = {}
    for token_id in token_ids:
        if token := state.tokens.get(token_id):
            fighter = state.fighter(token)
            cast[token_id] = CastMember(
                name=fighter.name,
                public_name=public_name(fighter),
                open=has_player(state, fighter) or state.controls.open_rolls,
                seen_by=seen_by(state, token),
            )
    return cast


def cast_cards(
    state: TableState, stretch: Stretch, now: int, entry: int | None, told: Mapping[str, Card] | None = None
) -> tuple[Card, ...]:
    """A stretch's cards, ready for the log. Those already `told` by an earlier stretch keep their time."""
    if not stretch.cards:
        return ()
    exchange = stretch.exchange
    moved = {
        (type(token), token.id): replace(token, at=piece.at, hidden=piece.hidden)
        for piece in stretch.pieces.values()
        if (token := state.tokens.get(piece.id)) and (token.at != piece.at or token.hidden != piece.hidden)
    }
    after = state.with_documents(dict(moved.items()), state.seq) if moved else state
    mover = _seen_throughout(state, after, exchange.cause)
    homes = {step.question: card.id for card in stretch.cards for step in card.steps if step.question}
    cards = []
    for card in stretch.cards:
        card_id = hashlib.blake2s(f"{exchange.id}/{card.id}".encode(), digest_size=8).hexdigest()
        earlier = told.get(card_id) if told else None
        rulings = tuple(
            ruling
            for ruling in exchange.rulings
            if homes.get(ruling.question or "", stretch.cards[0].id) == card.id
            or (ruling.question is None and card.kind == "ruling")
        )
        cast = cast_of(after, _named(card)) | (mover if card.actor in mover else {})
        for token_id in _kept_closed(card, earlier, rulings) & cast.keys():
            cast[token_id] = replace(cast[token_id], open=False)
        if (asking := stretch.question) and asking.kind == "dice" and card.text == asking.text:
            # The question names the dice, which can give an NPC's sheet away.
            card = replace(card, text=f"{mention(asking.who)} is rolling", move=None)
        if card.tone == "end" and stretch.tracker.winner:
            if won_unseen(after, stretch.tracker):
                card = replace(card, text="The bout is over" if stretch.tracker.bout else "The combat is over")
            else:
                card = replace(card, winner=stretch.tracker.winner)
        if card.move and (blast := card.move.blast):
            blast = replace(blast, seen_by=cell_seen_by(after, blast.at))
            card = replace(card, move=replace(card.move, blast=blast))
        cards.append(
            replace(
                card,
                id=card_id,
                at=earlier.at if earlier else now,
                cast=cast,
                rulings=rulings,
                off_air=_off_air(state, card, earlier) or any(ruling.off_air for ruling in rulings),
                entry=entry,
                readers=(EVERY_GM,) if card.readers else None,
            )
        )
    return tuple(cards)


def won_unseen(state: TableState, tracker: Tracker) -> bool:
    """Whether the party can see none of the winning side, which is then not named."""
    tokens = [state.tokens[token_id] for token_id in tracker.places]
    return not any(known_to_the_party(state, token) for token in tokens if state.fighter(token).side == tracker.winner)


def _off_air(state: TableState, card: Card, earlier: Card | None) -> bool:
    """Whether any of the card was told behind the holding screen."""
    if earlier is None:
        return state.controls.holding
    return earlier.off_air or (state.controls.holding and _words(earlier) != _words(card))


def _words(card: Card) -> tuple[object, ...]:
    return card.text, card.lines, card.steps, card.rows


def _kept_closed(card: Card, earlier: Card | None, rulings: tuple[Ruling, ...]) -> set[str]:
    """The fighters whose dice were rolled out of others' sight, whatever the GM has switched on since."""
    veiled = {ruling.question for ruling in rulings if ruling.veiled}
    closed = {token_id for token_id, member in earlier.cast.items() if not member.open} if earlier else set()
    return closed | {step.who for step in card.steps if step.who and step.question in veiled}


def _seen_throughout(before: TableState, after: TableState, cause: Cause) -> dict[str, CastMember]:
    """A move's card tells how far it went, which is only for those who saw it both start and end."""
    if not isinstance(cause, Intent) or cause.action != MOVE.id:
        return {}
    start, end = (cast_of(state, [cause.actor])[cause.actor] for state in (before, after))
    if start.seen_by is None or end.seen_by is None:
        return {cause.actor: end if start.seen_by is None else start}
    return {cause.actor: replace(end, seen_by=tuple(viewer for viewer in end.seen_by if viewer in start.seen_by))}


def _named(card: Card) -> list[str]:
    sentences = [card.text, *card.lines, *(line for row in card.rows for line in (row.text, *row.lines))]
    named = [card.actor, card.target, *(blow.token for blow in card.blows), *(row.token for row in card.rows)]
    for step in card.steps:
        sentences += [step.label, step.result, *(mod.label for mod in step.mods), *(pick.label for pick in step.picks)]
        named += [step.who, *(mod.about for mod in step.mods)]
    return [token_id for token_id in dict.fromkeys([*named, *MENTION.findall(" ".join(sentences))]) if token_id]
