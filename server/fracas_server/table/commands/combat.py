"""Commands that start, join, play and end a combat, and answer its prompts."""

import re
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from fracas_rules.interface import dice, mention
from fracas_schema.cards import Ruling
from fracas_schema.commands import (
    CombatAct,
    CombatAutoplay,
    CombatEnd,
    CombatJoin,
    CombatLeave,
    CombatStart,
    PromptAnswer,
    PromptCancel,
)
from fracas_schema.documents import Prompt, Token
from fracas_schema.exchanges import Answer, Intent, Marshal
from fracas_schema.validation import quoted, suggestion
from fracas_schema.values import NEUTRAL, Refusal
from fracas_server.table import exchanges
from fracas_server.table.guards import require_combat, require_combatant, require_free, require_on_board
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.acting import end_of_move, may_be_surprised
from fracas_server.table.visibility.audience import (
    THE_TABLE,
    Audience,
    controls,
    find_token,
    own_token,
    public_name,
    sees,
)
from fracas_server.table.visibility.holds import unseen_in_hold
from fracas_server.table.visibility.sight import known_to_the_party

_NUMBERED = re.compile(r" ?[#(]?\d{1,4}\)?$")


def start(transaction: Transaction, do: CombatStart) -> None:
    if not transaction.state.shown:
        raise Refusal("illegal", "Show this scene to the players before you start a combat on it.")
    if transaction.state.combat:
        raise Refusal("illegal", "A combat is already under way. End it first, or bring tokens into it.")
    require_free(transaction, order=True)
    fighters = tuple(dict.fromkeys(_not_neutral(transaction.state, do.sides) if do.tokens is None else do.tokens))
    for token_id in (*fighters, *do.surprised, *do.sides):
        find_token(transaction.state, transaction.audience, token_id)
        if token_id in do.surprised and token_id not in fighters:
            raise Refusal("invalid", f"{mention(token_id)} cannot be surprised without being in the combat.")
    for token_id, side in do.sides.items():
        _change_side(transaction, transaction.state.tokens[token_id], side)
    state, bands = transaction.state, {}
    if do.share_initiative:
        # The first of a band rolls for it, and a roll that players missed would tell of one out of their sight.
        fighters = tuple(sorted(fighters, key=lambda each: not known_to_the_party(state, state.tokens[each])))
        bands = _bands(state, fighters)
    cause = Marshal(change="begin", fighters=fighters, surprised=do.surprised, bout=do.bout, bands=bands)
    exchanges.begin(transaction, cause)


def _not_neutral(state: TableState, sides: Mapping[str, str]) -> list[str]:
    return [each for each, token in state.tokens.items() if sides.get(each, state.fighter(token).side) != NEUTRAL]


def join(transaction: Transaction, do: CombatJoin) -> None:
    token = own_token(transaction.state, transaction.audience, do.token)
    if not transaction.audience.is_gm and (
        do.surprised or do.side not in (None, transaction.state.fighter(token).side)
    ):
        raise Refusal("forbidden", "Only the GM decides sides and surprise.")
    require_combat(transaction.state)
    if transaction.state.in_combat(token):
        raise Refusal("illegal", f"{mention(token.id)} is already in the combat.")
    require_free(transaction, order=True)
    if do.side:
        _change_side(transaction, token, do.side)
    places = require_combat(transaction.state).tracker.places.values()
    bands = _band_to_join(transaction.state, token) if any(place.band for place in places) else {}
    surprised = (token.id,) if do.surprised else ()
    exchanges.begin(transaction, Marshal(change="join", fighters=(token.id,), surprised=surprised, bands=bands))


def leave(transaction: Transaction, do: CombatLeave) -> None:
    token = own_token(transaction.state, transaction.audience, do.token)
    require_combatant(transaction.state, token)
    require_free(transaction, order=True)
    if not transaction.audience.is_gm:
        _require_turn(transaction.state, token)
        fight = transaction.state.reading
        if isinstance(stuck := fight.stride(fight.fighters[token.id]), str):
            raise Refusal("illegal", f"{mention(token.id)} cannot flee: {stuck}.")
    exchanges.begin(transaction, Marshal(change="leave", fighters=(token.id,)))


def end(transaction: Transaction, do: CombatEnd) -> None:
    require_combat(transaction.state)
    require_free(transaction, order=True)
    exchanges.begin(transaction, Marshal(change="end"))


def act(transaction: Transaction, do: CombatAct) -> None:
    state = transaction.state
    if do.token:
        own_token(state, transaction.audience, do.token)
    spent = state.draft.spent if state.draft else None
    if do.turn is not None and (state.combat is None or do.turn != state.combat.turn or do.turn == spent):
        raise Refusal("stale", "That turn has already been played.")
    intent = intent_of(state, transaction.audience, do)
    require_free(transaction, order=True)
    if state.combat and not do.ruling:
        _require_turn(state, state.tokens[intent.actor])
    if state.combat and not do.ruling and may_be_surprised(state, intent.actor):
        intent = replace(intent, to=end_of_move(state, intent) or intent.to)
    ruled = ["Allowed by ruling"] if do.ruling else []
    ruled += ["The GM set the situation"] if do.situation else []
    ruled += ["The GM set a modifier"] if any(do.modifiers.values()) else []
    ruling = Ruling(summary=". ".join(ruled), reason=do.reason) if ruled else None
    exchanges.begin(transaction, intent, adjustments=do.modifiers, ruling=ruling, review=do.review)


def intent_of(state: TableState, audience: Audience, do: CombatAct) -> Intent:
    """Checks the audience's rights and the tokens named, but not whose turn it is."""
    if not audience.is_gm and (do.situation or do.modifiers or do.review or do.ruling):
        raise Refusal("forbidden", "Only the GM can set a situation or a modifier, hold a review or make a ruling.")
    action = state.rules.actions.get(do.action)
    if state.combat is None and do.token and action and action.at_peace:
        actor = own_token(state, audience, do.token)
    else:
        current = state.tokens[require_combat(state).tracker.current or ""]
        if do.token is None and not (sees(state, audience, current) and controls(audience, state.fighter(current))):
            raise Refusal("forbidden", "It is not your turn.")
        actor = own_token(state, audience, do.token or current.id)
        require_combatant(state, actor)
    if do.target is not None:
        find_token(state, audience, do.target)
    if do.to is not None:
        require_on_board(state, do.to)
    return Intent(
        action=do.action,
        actor=actor.id,
        target=do.target or unseen_in_hold(state, audience, actor, do.action),
        to=do.to,
        options=do.options,
        situation=do.situation,
        by_ruling=do.ruling,
    )


def autoplay(transaction: Transaction, do: CombatAutoplay) -> None:
    record = None if do.span == "off" else require_combat(transaction.state).record
    for token_id in do.tokens:
        token = find_token(transaction.state, transaction.audience, token_id)
        if record:
            require_combatant(transaction.state, token)
        transaction.put(replace(transaction.state.orders(token), autoplay=record, once=do.span == "turn"))
    if record:
        # Autoplay rests while there is something to redo. Asking for it means playing on from here.
        transaction.put(replace(transaction.state.history, redo=()))
    transaction.label = "Autoplay"


def answer(transaction: Transaction, do: PromptAnswer) -> None:
    prompt = open_prompt(transaction.state, transaction.audience, do.prompt)
    require_free(transaction)
    question = prompt.question
    if (do.choice is None) == (do.faces is None):
        raise Refusal("invalid", "An answer gives either a choice or the faces of the dice.")
    choices = [choice.id for choice in question.choices]
    if do.choice is not None and do.choice not in choices:
        raise Refusal("illegal", f"{quoted(do.choice)} is not an answer to this.{suggestion(do.choice, choices)}")
    if question.dice is None:
        if do.faces is not None:
            raise Refusal("invalid", "This prompt asks for a choice, not for dice.")
        given = Answer(choice=do.choice, by="timer" if transaction.audience is THE_TABLE else None)
    elif do.faces is None:
        given = Answer(dice=question.dice, faces=transaction.chance.faces(question.key, dice(question.dice)))
    else:
        if not (transaction.state.controls.physical_dice or transaction.audience.is_gm):
            raise Refusal("forbidden", "The GM no longer allows physical dice. Let the server roll.")
        require_faces(question.dice, do.faces)
        given = Answer(dice=question.dice, faces=do.faces, physical=True)
    if transaction.audience is THE_TABLE:
        given = exchanges.standing_answer(transaction.state, prompt.exchange, question) or given
    exchanges.resume(transaction, prompt, given)


def cancel(transaction: Transaction, do: PromptCancel) -> None:
    prompt = open_prompt(transaction.state, transaction.audience, do.prompt)
    exchanges.cancel(transaction, prompt, "The GM cancels the exchange", Ruling(summary="Cancelled", reason=do.reason))


def open_prompt(state: TableState, audience: Audience, ticket: str) -> Prompt:
    prompt = state.prompt
    if prompt is None or prompt.ticket != ticket or state.draft:
        raise Refusal("stale", "That prompt has already been answered or withdrawn.")
    if not controls(audience, state.fighter(state.tokens[prompt.question.who])):
        raise Refusal("forbidden", "That prompt is not yours to answer.")
    return prompt


def require_faces(notation: str, faces: tuple[int, ...]) -> None:
    rolled = dice(notation)
    if len(faces) != rolled.count or not all(1 <= face <= rolled.sides for face in faces):
        count = "one number" if rolled.count == 1 else f"{rolled.count} numbers, each"
        raise Refusal("invalid", f"{notation} needs {count} from 1 to {rolled.sides}.")


def _require_turn(state: TableState, token: Token) -> None:
    if require_combat(state).tracker.current != token.id:
        raise Refusal("illegal", f"It is not {mention(token.id)}’s turn.")


def _bands(state: TableState, token_ids: Iterable[str]) -> dict[str, str]:
    """Those of one side whom players know as "Goblin 1" and "Goblin 2" are alike. A hidden NPC rolls alone."""
    fighters = (
        (token.id, state.fighter(token)) for token in map(state.tokens.__getitem__, token_ids) if not token.hidden
    )
    return {i: f"{f.side}/{_NUMBERED.sub('', public_name(f)).casefold()}" for i, f in fighters if f.owner is None}


def _band_to_join(state: TableState, token: Token) -> dict[str, str]:
    """One whom players see joins no band of the unseen, since the missing roll would tell of them."""
    bands, places = _bands(state, [token.id]), require_combat(state).tracker.places
    seen = {place.band for each, place in places.items() if known_to_the_party(state, state.tokens[each])}
    unseen = {place.band for place in places.values()} - seen
    while bands and bands[token.id] in unseen and known_to_the_party(state, token):
        bands[token.id] += "/"
    return bands


def _change_side(transaction: Transaction, token: Token, side: str) -> None:
    transaction.put(replace(transaction.state.fighter(token), side=side.strip()))
