"""Takes an exchange as far as it goes, and turns that stretch into documents and cards, or into a draft."""

import logging
from typing import Literal

from msgspec.structs import replace

from fracas_rules.interface import Stretch, answered, best_answer, mention, run
from fracas_schema.cards import Ruling
from fracas_schema.documents import ONLY, Combat, CombatRecord, Document, Draft, FighterDocument, Prompt, Token
from fracas_schema.exchanges import (
    Adjustment,
    Answer,
    Cause,
    Edit,
    Exchange,
    Inputs,
    Intent,
    Piece,
    Question,
    Terrain,
    Tracker,
)
from fracas_schema.journal import Trail
from fracas_schema.values import Refusal
from fracas_server.table.autoplay_limits import after_action, whose_turn
from fracas_server.table.shelves import DocumentKey
from fracas_server.table.state import TableState
from fracas_server.table.terrain import with_barriers
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.acting import inputs_for
from fracas_server.table.visibility.casting import cast_cards, won_unseen

log = logging.getLogger(__name__)

RULES_CHANGED = "The rules have changed, so the exchange is cancelled"


class RuleFault(Refusal):
    """A rule threw."""

    def __init__(self) -> None:
        super().__init__("unavailable", "A fault in the rules stopped this. Nothing has changed; the server logged it.")


def begin(
    transaction: Transaction,
    cause: Cause,
    *,
    adjustments: dict[str, tuple[Adjustment, ...]] | None = None,
    ruling: Ruling | None = None,
    review: bool = False,
    rerunnable: bool = True,
) -> None:
    """Pass `rerunnable=False` if the command goes on to change more."""
    state = transaction.state
    exchange = Exchange(
        id=transaction.chance.new_id("exchange"),
        fingerprint=state.rules.fingerprint,
        inputs=inputs_for(state, cause),
        cause=cause,
        adjustments=adjustments or {},
        rulings=(ruling,) if ruling else (),
        review=review,
    )
    # A ruling runs the cause alone again, which would lose whatever else the command changed.
    rerunnable = rerunnable and not transaction.has_played
    stretch = advance(transaction, exchange)
    if _needs_review(state, stretch):
        hold(transaction, stretch, spent=state.combat.turn if state.combat and isinstance(cause, Intent) else None)
    else:
        publish(transaction, stretch, base=state.history.top if rerunnable else None)


def resume(transaction: Transaction, prompt: Prompt, answer: Answer) -> None:
    if prompt.exchange.fingerprint != transaction.state.rules.fingerprint:
        cancel(transaction, prompt, RULES_CHANGED)
        return
    try:
        stretch = advance(transaction, answered(prompt.exchange, prompt.question.key, answer))
    except RuleFault:
        cancel(transaction, prompt, "A fault in the rules has cancelled the exchange")
        return
    if _needs_review(transaction.state, stretch):
        known_to_a_player = () if transaction.audience.is_gm else (prompt.question.key,)
        hold(transaction, stretch, spent=prompt.ticket, public=(*prompt.exchange.answers, *known_to_a_player))
    else:
        publish(transaction, stretch, after=prompt)


def advance(transaction: Transaction, exchange: Exchange) -> Stretch:
    """Run until the exchange ends, or reaches a question that no standing order answers."""
    state, transaction.ran_rules = transaction.state, True
    physical = [i for i in state.tokens if _types_dice(state, i)] if state.controls.physical_dice else []
    try:
        while True:
            stretch = run(state.rules, grounded(state, exchange), transaction.chance.faces, physical, state.models)
            stretch = replace(stretch, exchange=_with_terrain(stretch.exchange, None))
            answer = stretch.question and standing_answer(state, stretch.exchange, stretch.question)
            if not (stretch.question and answer):
                return stretch
            exchange = answered(stretch.exchange, stretch.question.key, answer)
    except Refusal:
        raise
    except Exception as error:
        log.exception("A rule of %s threw on %s", state.settings.rules, exchange.cause)
        raise RuleFault from error


def grounded(state: TableState, exchange: Exchange) -> Exchange:
    """An exchange is stored without the walls and zones, which cannot change while it is open."""
    return _with_terrain(exchange, with_barriers(state.terrain, exchange.inputs.believed_shut))


def _with_terrain(exchange: Exchange, terrain: Terrain | None) -> Exchange:
    return replace(exchange, inputs=replace(exchange.inputs, terrain=terrain))


def standing_answer(state: TableState, exchange: Exchange, question: Question) -> Answer | None:
    token = state.tokens.get(question.who)
    if token is None or question.kind == "dice":
        return None
    if state.autoplays(token):
        return Answer(choice=best_choice(state, exchange, question), by="autoplay")
    defend = state.defends(token)
    if question.kind != "defence" or defend == "ask":
        return None
    choice = best_choice(state, exchange, question) if defend == "always" else question.choices[-1].id
    return Answer(choice=choice, by="standing order")


def best_choice(state: TableState, exchange: Exchange, question: Question) -> str:
    """For a player character, the best by what the player may know."""
    npcs = [piece.id for piece in exchange.inputs.pieces if piece.npc]
    return best_answer(state.rules, grounded(state, exchange), question, () if question.who in npcs else npcs)


def hold(transaction: Transaction, stretch: Stretch, *, spent: str | None, public: tuple[str, ...] = ()) -> None:
    """Keep a stretch for the GM's eyes. No other document changes."""
    transaction.label = "A draft for review"
    transaction.put(
        Draft(
            id=ONLY,
            ticket=transaction.chance.new_id("draft"),
            exchange=stretch.exchange,
            cards=cast_cards(transaction.state, stretch, transaction.chance.now, None),
            question=stretch.question,
            spent=spent,
            public=public,
        )
    )


def publish(
    transaction: Transaction, stretch: Stretch, *, base: int | None = None, after: Prompt | None = None
) -> None:
    """Make a stretch the table's state: the first, run from the play entry `base`, or the one `after` a prompt."""
    exchange, named_from = stretch.exchange, transaction.state
    first = after.first if after else transaction.seq
    told = {card.id: card for card in after.cards} if after else {}
    rerunnable = after is not None or base is not None
    cards = cast_cards(named_from, stretch, transaction.chance.now, first if rerunnable else None, told)
    for card in told.values():
        transaction.retract(card)
    cards = tuple(transaction.post(card) for card in cards)
    if cards and not transaction.label:
        transaction.play(cards[0].text)
    transaction.kind, transaction.first, transaction.base = "play", after.first if after else None, base
    if rerunnable:
        transaction.exchange = replace(exchange, inputs=Inputs(grid=exchange.inputs.grid, pieces=()))

    for token_id, cells in stretch.trails.items():
        if named_from.tokens[token_id].at != cells[-1] and not stretch.pieces[token_id].hidden:
            transaction.trails.append(Trail(token_id, cells))
    for piece in stretch.removed.values():
        if token := named_from.tokens.get(piece.id):
            transaction.put(replace(named_from.fighter(token), state=piece.state))
    _write_pieces(transaction, exchange, stretch.pieces)
    _write_combat(transaction, exchange.inputs, stretch.tracker, new_turn=isinstance(exchange.cause, Intent))
    transaction.remove(after)
    if stretch.question:
        prompt = Prompt(
            id=ONLY,
            ticket=transaction.chance.new_id("prompt"),
            exchange=exchange,
            question=stretch.question,
            first=first,
            cards=cards,
        )
        transaction.put(prompt)
        arm_timer(transaction)
    elif isinstance(exchange.cause, Intent) and exchange.inputs.tracker:
        after_action(transaction, exchange.cause, exchange.inputs.tracker)


def cancel(transaction: Transaction, prompt: Prompt, sentence: str, ruling: Ruling | None = None) -> None:
    """Put the fighters and the turn order back as they were before the open exchange."""
    inputs = prompt.exchange.inputs
    _write_pieces(transaction, prompt.exchange, {piece.id: piece for piece in inputs.pieces})
    if inputs.tracker:
        _write_combat(transaction, inputs, inputs.tracker, new_turn=True)
    transaction.remove(prompt)
    for card in prompt.cards:
        transaction.retract(card)
    transaction.announce("ruling", sentence, icon="gavel", rulings=(ruling,) if ruling else ())
    transaction.play(sentence)


def arm_timer(transaction: Transaction) -> None:
    """Give the open prompt, if there is one, its full time from now. There is no deadline while the table is paused."""
    controls = transaction.state.controls
    if prompt := transaction.state.prompt:
        seconds = None if controls.paused else controls.prompt_seconds
        transaction.put(replace(prompt, deadline=transaction.chance.now + seconds * 1000 if seconds else None))


def describe(state: TableState, cause: Cause) -> str:
    """What was attempted, without how it went."""
    if isinstance(cause, Intent) and cause.action in state.rules.actions:
        return f"{mention(cause.actor)}’s action ({state.rules.actions[cause.action].label.lower()})"
    return "the last change"


def who_gave_up(tracker: Tracker) -> dict[str, Literal["fled", "yielded"]]:
    return {token: "fled" if place.fled else "yielded" for token, place in tracker.places.items() if place.yielded}


def _types_dice(state: TableState, token_id: str) -> bool:
    token = state.tokens[token_id]
    return state.controls.physical_dice and state.orders(token).physical and not state.autoplays(token)


def _needs_review(state: TableState, stretch: Stretch) -> bool:
    exchange = stretch.exchange
    uncertain = isinstance(exchange.cause, Intent) or (isinstance(exchange.cause, Edit) and bool(exchange.answers))
    return exchange.review or (state.controls.review and uncertain)


def _write_pieces(transaction: Transaction, exchange: Exchange, pieces: dict[str, Piece]) -> None:
    """A bystander who was moved, hidden or deleted since the exchange began stays so, unless a rule says otherwise."""
    state, tracker, cause = transaction.state, exchange.inputs.tracker, exchange.cause
    involved = {*(tracker.places if tracker else ()), *(cause.fighters if isinstance(cause, Edit) else ())}
    tokens, models = state.tokens, state.models
    written: dict[DocumentKey, Document | None] = {}
    for was in exchange.inputs.pieces:
        piece, token = pieces.get(was.id), tokens.get(was.id)
        if token is None or piece is models[was.id].piece:
            continue
        if piece is None:
            written[Token, token.id] = None
        elif piece.id in involved or piece != was:
            at = piece.at if piece.id in involved or piece.at != was.at else token.at
            hidden = piece.hidden if piece.id in involved or piece.hidden != was.hidden else token.hidden
            written[Token, token.id] = replace(token, at=at, hidden=hidden)
            written[FighterDocument, token.fighter] = replace(state.fighter(token), state=piece.state)
    transaction.replace(written)


def _write_combat(transaction: Transaction, inputs: Inputs, tracker: Tracker, *, new_turn: bool) -> None:
    combat, chance, holding = transaction.state.combat, transaction.chance, transaction.state.controls.holding
    if not tracker.round:
        return
    if combat is None:
        record = CombatRecord(id=chance.new_id("record"), at=chance.now, first=transaction.seq, off_air=holding)
        combat = Combat(id=ONLY, record=record.id, turn=chance.new_id("turn"), tracker=tracker)
        records = transaction.state.all(CombatRecord).values()
        # An earlier bout's wounds are kept, once another combat begins.
        transaction.put(*(replace(each, before_bout={}) for each in records if each.before_bout))
        transaction.put(record)
    elif new_turn or whose_turn(tracker) != whose_turn(combat.tracker):
        combat = replace(combat, turn=chance.new_id("turn"))
    state = transaction.state
    record = state.all(CombatRecord)[combat.record]
    record = replace(record, off_air=record.off_air and holding)
    if tracker.bout:
        entering = (p for p in inputs.pieces if p.id in tracker.places and p.id in state.tokens)
        before = {state.tokens[piece.id].fighter: piece.state for piece in entering}
        record = replace(record, before_bout=before | record.before_bout)
    if tracker.over:
        record = replace(record, last=transaction.seq, rounds=tracker.round, ended_off_air=holding)
        record = replace(record, gave_up=who_gave_up(tracker))
        transaction.put(replace(record, winner=tracker.winner, winner_unseen=won_unseen(state, tracker)))
        transaction.remove(combat)
    else:
        transaction.put(record, replace(combat, tracker=tracker))
