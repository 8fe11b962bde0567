"""The odds of an action or of a prompt's answers, from what the one who asks may know."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

import msgspec
from msgspec.structs import replace

from fracas_rules.interface import (
    ANIMAL_LIMBS,
    ActionOdds,
    AnyFighter,
    Odds,
    Rules,
    answer_odds,
)
from fracas_schema.answers import OddsView, PromptOddsAnswer, RollPreview, Share
from fracas_schema.exchanges import Adjustment, Inputs, Intent, Piece, Terrain
from fracas_schema.values import Refusal
from fracas_schema.views import ModView
from fracas_server.table.commands.combat import open_prompt
from fracas_server.table.exchanges import grounded
from fracas_server.table.state import TableState
from fracas_server.table.visibility.acting import inputs_for, inputs_of
from fracas_server.table.visibility.audience import Audience, knows_sheet, sees, spoken

# Exact odds put every fighter back after each way that an action can go, which in a crowd is most of the work.
_CROWD, _ELBOW_ROOM = 16, 2

_Question = tuple[Inputs, Intent, dict[str, tuple[Adjustment, ...]], tuple[str, ...], bool, bool]
_QUESTIONS: msgspec.msgpack.Decoder[_Question] = msgspec.msgpack.Decoder(_Question)


def prompt_odds(state: TableState, audience: Audience, ticket: str) -> PromptOddsAnswer:
    prompt = open_prompt(state, audience, ticket)
    exchange, question = prompt.exchange, prompt.question
    # A way of making an attack, such as a called shot, is the action's id, a colon and the way.
    attacks = {choice.id for choice in question.choices if choice.id.partition(":")[0] in state.rules.actions}
    if exchange.fingerprint != state.rules.fingerprint or not (attacks or question.kind == "defence"):
        return PromptOddsAnswer(choices={})
    unplayed = {token.id for token in state.tokens.values() if not knows_sheet(state, audience, state.fighter(token))}
    disguised = () if audience.is_gm else tuple(p.id for p in exchange.inputs.pieces if p.npc or p.id in unplayed)
    choices = {}
    for choice, odds in answer_odds(
        state.rules, grounded(state, exchange), question, disguised, secrets=audience.is_gm
    ).items():
        if question.kind == "defence" or choice in attacks:
            shown = _odds_view(state.rules, odds, odds.chance_for(question.who), disguised, _guessed(odds, disguised))
            if question.who not in (odds.actor, odds.target):
                # Odds follow the blow on the target alone, which tells a bystander nothing.
                shown = replace(shown, damage=(), effects=())
            choices[choice] = _named(state, audience, shown)
    return PromptOddsAnswer(choices=choices)


def _guessed(odds: Odds, disguised: tuple[str, ...]) -> bool:
    """Whether the chance rests on a stand-in's figures."""
    terms = (mod.about for check in odds.checks for mod in check.mods)
    return any(who in disguised for who in (odds.target, *(check.who for check in odds.checks), *terms))


def inputs_shown(state: TableState, audience: Audience, intent: Intent) -> Inputs:
    """A GM is shown what an action will do, and a player what it would do if each door were as they last saw it."""
    return inputs_for(state, intent) if audience.is_gm else inputs_of(state, intent.actor)


def action_odds(
    state: TableState,
    audience: Audience,
    intent: Intent,
    modifiers: Mapping[str, tuple[Adjustment, ...]],
    *,
    is_power: bool = False,
) -> OddsView | None:
    inputs = inputs_shown(state, audience, intent)
    terrain, inputs = inputs.terrain or state.terrain, replace(inputs, terrain=None)
    pieces = tuple(piece for piece in inputs.pieces if sees(state, audience, state.tokens[piece.id]))
    if len(pieces) > _CROWD:
        pieces = _concerned(state, intent, pieces, elbow_room=0 if is_power else _ELBOW_ROOM)
    disguised = tuple(p.id for p in pieces if not knows_sheet(state, audience, state.fighter(state.tokens[p.id])))
    if inputs.tracker and len(pieces) < len(inputs.pieces):
        seen = {piece.id for piece in pieces}
        places = {token_id: place for token_id, place in inputs.tracker.places.items() if token_id in seen}
        inputs = replace(inputs, pieces=pieces, tracker=replace(inputs.tracker, places=places, extra=[]))
    question = (
        inputs,
        intent,
        modifiers,
        disguised,
        _known_not_to_defend(state, audience, intent.target),
        audience.is_gm,
    )
    try:
        odds = _worked_out(state.rules, terrain, msgspec.msgpack.encode(question))
    except Refusal:
        return None
    return _named(state, audience, odds)


def _concerned(state: TableState, intent: Intent, pieces: tuple[Piece, ...], elbow_room: int) -> tuple[Piece, ...]:
    """Those in a crowd who can bear on an action: in a hold with either party, near one, or in the line between."""
    fight = state.reading
    board, parties = fight.board, [fight.fighters[each] for each in (intent.actor, intent.target or intent.actor)]
    held = {other.id for party in parties for other in fight.entangled(party)}
    line, aimed = set(board.line(*parties)), {intent.to}

    def bears(other: AnyFighter) -> bool:
        crossed = line | aimed if elbow_room or other.prop else aimed
        near = any(other is party or board.steps(party, other) <= elbow_room for party in parties)
        return near or other.id in held or not crossed.isdisjoint(board.footprint(other))

    return tuple(piece for piece in pieces if bears(fight.fighters[piece.id]))


def _known_not_to_defend(state: TableState, audience: Audience, target: str | None) -> bool:
    """Only those who play a token know its standing order, and autoplay overrides it."""
    token = state.tokens.get(target or "")
    if token is None or not (audience.is_gm or (audience.seat and state.fighter(token).owner == audience.seat)):
        return False
    return state.defends(token) == "never" and not state.autoplays(token)


@lru_cache(maxsize=512)
def _worked_out(rules: Rules, terrain: Terrain, question: bytes) -> OddsView:
    inputs, intent, modifiers, disguised, defenceless, secrets = _QUESTIONS.decode(question)
    inputs = replace(inputs, terrain=terrain)
    odds, unknown = ActionOdds(rules, inputs, intent, modifiers, disguised, secrets=secrets), intent.target in disguised
    plain = odds.against()
    best = None if unknown or defenceless else odds.best_defence()
    if best is None or odds.against(best.id).lands >= plain.lands:
        return _odds_view(rules, plain, plain.lands, disguised, unknown)
    defended = odds.against(best.id)
    shown = _odds_view(rules, defended, defended.lands, disguised, unknown)
    return replace(shown, against=best.label, undefended=float(plain.lands))


def _odds_view(rules: Rules, odds: Odds, chance: Fraction, disguised: tuple[str, ...], unknown: bool) -> OddsView:
    # A stand-in's blow says nothing of how hard the real one is.
    blow_unknown = odds.actor in disguised
    return OddsView(
        chance=float(chance),
        against=None,
        undefended=None,
        unknown=unknown,
        rolls=tuple(
            RollPreview(
                question=check.key,
                label=check.label,
                dice=str(check.dice),
                mods=tuple(
                    ModView(
                        label=f"{mod.label} (assumed)" if mod.about in disguised else mod.label,
                        value=mod.value,
                        origin=mod.origin,
                    )
                    for mod in check.mods
                    if mod.value or mod.about is None
                ),
                needs=check.needs,
            )
            for check in odds.checks
            if check.who not in disguised
        ),
        location=_shares(rules, odds.location.items(), ANIMAL_LIMBS if odds.on_animal else {}),
        damage=() if blow_unknown else _shares(rules, odds.damage.items()),
        # Whether a blow fells someone depends on the wounds that they carry, which a disguise does not cover.
        effects=() if blow_unknown or odds.target in disguised else _shares(rules, odds.effects.items()),
    )


def _shares(
    rules: Rules, parts: Iterable[tuple[int | str, Fraction]], names: Mapping[str, str] = {}
) -> tuple[Share, ...]:
    return tuple(
        Share(label=names.get(str(key)) or rules.ruleset.label(str(key)), share=float(share)) for key, share in parts
    )


def _named(state: TableState, audience: Audience, odds: OddsView) -> OddsView:
    rolls = tuple(
        replace(roll, mods=tuple(replace(mod, label=spoken(state, audience, mod.label)) for mod in roll.mods))
        for roll in odds.rolls
    )
    return replace(odds, rolls=rolls)
