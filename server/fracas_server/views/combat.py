"""Whom the table is waiting for, the open prompt and the offers, as one audience sees them."""

from collections.abc import Mapping

from msgspec.structs import replace

from fracas_rules.interface import PASS, offers
from fracas_schema.commands import CombatAct, PromptAnswer, RulingAccept
from fracas_schema.documents import Seat, Token
from fracas_schema.exchanges import Intent
from fracas_schema.views import ChoiceView, Offer, PromptView, TokenView, Waiting
from fracas_server.table.commands.going_back import choice_before
from fracas_server.table.keeping import kept
from fracas_server.table.state import TableState
from fracas_server.table.visibility.acting import standstill_of
from fracas_server.table.visibility.audience import MENTION, UNSEEN, Audience, controls, name_for, sees, spoken
from fracas_server.table.visibility.holds import unseen_in_hold
from fracas_server.views.tokens import token_views


def acting_token(state: TableState, audience: Audience) -> Token | None:
    """The token whose turn it is, if the audience may act for it right now."""
    current = state.combat.tracker.current if state.combat else None
    if current is None or state.prompt or _held_up(state, audience):
        return None
    token = state.tokens[current]
    return token if controls(audience, state.fighter(token)) else None


def waiting_view(state: TableState, audience: Audience) -> Waiting | None:
    prompt = state.prompt
    token_id = prompt.question.who if prompt else state.combat.tracker.current if state.combat else None
    if token_id is None and state.draft is None:
        return None
    token = state.tokens.get(token_id or "")
    seen = token is not None and sees(state, audience, token)
    if state.draft or token is None or not (seen or state.orders(token).turn_shown):
        text = "Waiting for your ruling" if audience.is_gm else "Waiting for the GM"
        return Waiting(text=text, token=None, yours=audience.is_gm, deadline=None)
    fighter = state.fighter(token)
    name, seat = name_for(audience, fighter), state.get(Seat, fighter.owner or "")
    player = f" ({seat.name})" if seat and seat.id != audience.seat and seat.name != name else ""
    if prompt:
        verb = {"defence": "defend", "dice": "roll"}.get(prompt.question.kind, "choose")
        text = f"Waiting for {name}{player} to {verb}"
    else:
        text = f"{name}’s turn{player}"
    yours = (seat.id == audience.seat if seat else audience.is_gm) and not state.autoplays(token)
    return Waiting(
        text=text, token=token.id if seen else None, yours=yours, deadline=prompt.deadline if prompt else None
    )


def prompt_view(state: TableState, audience: Audience) -> PromptView | None:
    prompt = state.prompt
    if prompt is None or _held_up(state, audience):
        return None
    question = prompt.question
    if not controls(audience, state.fighter(state.tokens[question.who])):
        return None
    return PromptView(
        id=prompt.ticket,
        kind=question.kind,
        token=question.who,
        text=spoken(state, audience, question.text),
        choices=tuple(
            ChoiceView(
                id=choice.id,
                label=spoken(state, audience, choice.label),
                cost=spoken(state, audience, choice.cost),
                icon=choice.icon,
                do=PromptAnswer(prompt=prompt.ticket, choice=choice.id),
            )
            for choice in question.choices
        ),
        dice=question.dice,
        sides=question.sides,
        back=choice_before(prompt) is not None,
    )


def offers_view(state: TableState, audience: Audience, prompt: PromptView | None) -> tuple[Offer, ...]:
    if state.draft and audience.is_gm:
        return (Offer(label="Accept the result", do=RulingAccept(draft=state.draft.ticket)),)
    if prompt:
        return tuple(Offer(label=choice.label, do=choice.do) for choice in prompt.choices)
    token = acting_token(state, audience)
    if token is None:
        return ()
    playing, seen, known = state.playing(token.id), token_views(state, audience), []
    in_a_hold = playing.held_by or playing.holding
    for label, intent in _offers(state, token.id):
        if in_a_hold and intent.target == unseen_in_hold(state, audience, token, intent.action):
            known.append((label, replace(intent, target=None)))
        elif intent.target is None or intent.target in seen:
            known.append((label, intent))
    turn = state.combat.turn if state.combat else None
    return tuple(
        [
            Offer(label=_naming(label, seen), do=_command(turn, intent))
            for label, intent in known or [(PASS.label, Intent(action=PASS.id, actor=token.id))]
        ]
    )


def command_for(state: TableState, intent: Intent) -> CombatAct:
    return _command(state.combat.turn if state.combat else None, intent)


def _command(turn: str | None, intent: Intent) -> CombatAct:
    return CombatAct(
        action=intent.action, turn=turn, token=intent.actor, target=intent.target, to=intent.to, options=intent.options
    )


def _naming(label: str, seen: Mapping[str, TokenView]) -> str:
    """As `spoken`, by the names that the audience has already been given."""
    words = MENTION.split(label)
    for place in range(1, len(words), 2):
        words[place] = token.name if (token := seen.get(words[place])) else UNSEEN
    return "".join(words)


@kept
def _offers(state: TableState, token_id: str) -> list[tuple[str, Intent]]:
    fight = standstill_of(state, token_id)
    return offers(fight, fight.fighters[token_id])


def _held_up(state: TableState, audience: Audience) -> bool:
    return state.draft is not None or (state.controls.paused and not audience.is_gm)
