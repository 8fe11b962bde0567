"""The turn order, whom the table is waiting for, the open prompt and the offers, as one audience sees them."""

from typing import Literal, get_args

from msgspec.structs import replace

from fracas_rules.interface import PASS, Standstill, in_order, offers
from fracas_schema.commands import CombatAct, PromptAnswer, RulingAccept
from fracas_schema.documents import PlayDocument, Seat, Token
from fracas_schema.exchanges import Intent, Tracker
from fracas_schema.views import (
    AttacksView,
    ChoiceView,
    CombatView,
    Offer,
    PlaceView,
    PromptView,
    UnseenPlaceView,
    Waiting,
)
from fracas_server.table.commands.going_back import choice_before
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience, controls, knows_sheet, name_for, sees, spoken
from fracas_server.table.visibility.holds import unseen_in_hold
from fracas_server.table.visibility.sight import inputs_of


def acting_token(state: TableState, audience: Audience) -> Token | None:
    """The token whose turn it is, if the audience may act for it right now."""
    current = state.combat.tracker.current if state.combat else None
    if current is None or state.prompt or _held_up(state, audience):
        return None
    token = state.tokens[current]
    return token if controls(audience, state.fighter(token)) else None


def combat_view(state: TableState, audience: Audience) -> CombatView | None:
    if state.combat is None:
        return None
    tracker, fight = state.combat.tracker, state.reading
    seen: list[Token] = []
    unseen = []
    for token in (state.tokens[fighter.id] for fighter in in_order(fight)):
        if sees(state, audience, token):
            seen.append(token)
        elif state.orders(token).turn_shown:
            name = name_for(audience, state.fighter(token))
            unseen.append(UnseenPlaceView(name=name, after=len(seen), acting=token.id == tracker.current))
    leaders: dict[str | None, str] = {}
    for token in seen:
        leaders.setdefault(tracker.places[token.id].band, token.id)
    sides = dict.fromkeys(state.fighter(token).side for token in seen)
    scored = tracker.bout is not None and tracker.bout.ends in ("points", "rounds")
    return CombatView(
        round=tracker.round,
        clock=state.rules.ruleset.clock(tracker.round, tracker.phase),
        order=tuple(
            PlaceView(
                token=token.id,
                initiative=_initiative(state, audience, token),
                state=_place(fight, token.id),
                fled=tracker.places[token.id].fled,
                band=leaders[band] if (band := tracker.places[token.id].band) else None,
            )
            for token in seen
        ),
        unseen=tuple(unseen),
        current=next((token.id for token in seen if token.id == tracker.current), None),
        turn=state.combat.turn if acting_token(state, audience) else None,
        attacks=_attacks(state, audience, tracker),
        bout=tracker.bout,
        scores={side: tracker.scores.get(side, 0) for side in sorted(sides) if scored},
    )


def _initiative(state: TableState, audience: Audience, token: Token) -> int | None:
    if not knows_sheet(state, audience, state.fighter(token)):
        return None
    fight = state.reading
    return fight.initiative(fight.fighters[token.id] if audience.is_gm else fight.as_known(fight.fighters[token.id]))


def _attacks(state: TableState, audience: Audience, tracker: Tracker) -> AttacksView | None:
    token = state.tokens.get(tracker.current or "")
    if token is None or not (sees(state, audience, token) and knows_sheet(state, audience, state.fighter(token))):
        return None
    attacks = state.rules.ruleset.attacks(state.reading, state.reading.fighters[token.id])
    return AttacksView(left=max(1, attacks - len(tracker.attacks)), of=attacks) if attacks > 1 else None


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
    known = [
        (label, replace(intent, target=None) if felt else intent)
        for label, intent in _offers(state, token)
        if (felt := intent.target == unseen_in_hold(state, audience, token, intent.action))
        or intent.target is None
        or sees(state, audience, state.tokens[intent.target])
    ]
    return tuple(
        Offer(label=spoken(state, audience, label), do=command_for(state, intent))
        for label, intent in known or [(PASS.label, Intent(action=PASS.id, actor=token.id))]
    )


def command_for(state: TableState, intent: Intent) -> CombatAct:
    turn = state.combat.turn if state.combat else None
    return CombatAct(
        action=intent.action, turn=turn, token=intent.actor, target=intent.target, to=intent.to, options=intent.options
    )


def _offers(state: TableState, token: Token) -> list[tuple[str, Intent]]:
    def work_out() -> list[tuple[str, Intent]]:
        fight = Standstill(state.rules, inputs_of(state, token.id))
        return offers(fight, fight.fighters[token.id])

    return state.derived("offers", get_args(PlayDocument), work_out)


def _held_up(state: TableState, audience: Audience) -> bool:
    return state.draft is not None or (state.controls.paused and not audience.is_gm)


def _place(
    fight: Standstill, token_id: str
) -> Literal["acting", "waiting", "delayed", "done", "idle", "out", "yielded"]:
    fighter, tracker = fight.fighters[token_id], fight.tracker
    place = tracker.places[token_id]
    if fight.out(fighter):
        return "out"
    if place.yielded:
        return "yielded"
    if token_id == tracker.current:
        return "acting"
    if place.acted:
        return "done"
    if not fight.rules.ruleset.acts_in(fight.initiative(fighter), tracker.phase):
        return "idle"
    return "delayed" if place.delayed else "waiting"
