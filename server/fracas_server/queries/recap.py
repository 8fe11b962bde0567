"""A combat summed up. It goes by the views and cards of the viewer's replay, so it can tell them nothing more."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Literal, NamedTuple

from msgspec.structs import replace

from fracas_schema.answers import RecapAnswer, RecapFighter, RecapMoment, RecapRoll, RecapSide
from fracas_schema.documents import Combat, CombatRecord
from fracas_schema.journal import Entry
from fracas_schema.views import CardView, TokenView, View
from fracas_server.queries.log import Archive
from fracas_server.queries.replay import as_watched, find_fight
from fracas_server.table.exchanges import who_gave_up
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience
from fracas_server.table.visibility.cards import card_views

_GaveUp = dict[str, Literal["fled", "yielded"]]


class _Step(NamedTuple):
    strengths: dict[str, float]
    """Of each fighter seen so far."""
    cause: str | None
    """The sentence of the blow, or of the giving up."""


class _Watched:
    def __init__(self, frames: Iterable[tuple[Entry, View]], audience: Audience) -> None:
        self.cards: dict[str, CardView] = {}
        self.fighters: dict[str, TokenView] = {}
        self.at_first: dict[str, float] = {}
        self.steps: list[_Step] = []
        self.felled: Counter[str] = Counter()
        self.gave_up: _GaveUp = {}
        self.rounds, self.rout = 0, False
        for entry, view in frames:
            cards = [card for card in card_views(entry.cards, audience) if card.kind not in ("chat", "emote", "roll")]
            self.cards.update((card.id, card) for card in cards)
            self._see(view, cards, _giving_up(entry))

    def _see(self, view: View, cards: Sequence[CardView], giving_up: _GaveUp) -> None:
        strengths_before = self._strengths()
        fighting = [place.token for place in view.combat.order] if view.combat else []
        self.rounds = view.combat.round if view.combat else self.rounds
        for place in view.combat.order if view.combat else ():
            self.gave_up.pop(place.token, None)
            if place.fled or place.state == "yielded":
                self.gave_up[place.token] = "fled" if place.fled else "yielded"
        # No turn order shows one who runs out of sight, or whose giving up ends the combat.
        self.gave_up |= {each: how for each, how in giving_up.items() if each in view.tokens or _cause(cards, [each])}
        for token_id in dict.fromkeys((*self.fighters, *fighting)):
            if (token := view.tokens.get(token_id)) is None:
                continue
            was, self.fighters[token_id] = self.fighters.get(token_id, token), token
            self.at_first.setdefault(token_id, _strength(token))
            if token.out and not was.out and (blow := _cause(cards, [token_id])) and blow.actor not in (None, token_id):
                self.felled[blow.actor or ""] += blow.kind == "action"
        strengths, before = self._strengths(), self.at_first | strengths_before
        if changed := [token_id for token_id, now in strengths.items() if now != before[token_id]]:
            weaker = [token_id for token_id in changed if strengths[token_id] < before[token_id]]
            self.steps.append(_Step(strengths, _sentence(cards, weaker)))
            self.rout = any(self.gave_up.get(token_id) == "fled" for token_id in weaker)

    def _strengths(self) -> dict[str, float]:
        return {each: 0.0 if each in self.gave_up else _strength(token) for each, token in self.fighters.items()}


def recap(state: TableState, archive: Archive, audience: Audience, fight: str | None) -> RecapAnswer:
    summary = find_fight(state, audience, fight)
    watched = _Watched(as_watched(state, archive, audience, summary.fight), audience)
    cards, sides = list(watched.cards.values()), _sides(watched)
    rolls = list(_rolls(cards))
    against_the_odds = [roll for roll, succeeded in rolls if succeeded and roll.chance < 0.5]
    thrown_away = [roll for roll, succeeded in rolls if not succeeded and roll.chance > 0.5]
    fighters = watched.fighters.items()
    standing = {token.side for each, token in fighters if not (_is_down(token) or each in watched.gave_up)}
    return RecapAnswer(
        fight=summary.fight,
        at=summary.at,
        over=summary.over,
        winner=summary.winner,
        left_standing=standing.pop() if len(standing) == 1 < len(sides) else None,
        rout=summary.over and watched.rout,
        verdict=next((card.text for card in reversed(cards) if card.tone == "end"), None),
        rounds=watched.rounds,
        round_name=state.rules.ruleset.round_name,
        fighters=tuple(_fighter(token_id, watched, cards) for token_id in watched.fighters),
        sides=sides,
        turning_point=_turning_point(sides, watched.steps, summary.winner),
        luckiest=min(against_the_odds, key=lambda roll: roll.chance, default=None),
        unluckiest=max(thrown_away, key=lambda roll: roll.chance, default=None),
    )


def _strength(token: TokenView) -> float:
    return 0.0 if _is_down(token) else token.health


def _is_down(token: TokenView) -> bool:
    return bool(token.out) or any(each.helpless for each in token.conditions)


def _giving_up(entry: Entry) -> _GaveUp:
    """All who have given up by the end of this entry, whether the viewer knows of it or not."""
    written = [change.after for change in entry.changes]
    if combat := next((each for each in written if isinstance(each, Combat)), None):
        return who_gave_up(combat.tracker)
    return {token: how for each in written if isinstance(each, CombatRecord) for token, how in each.gave_up.items()}


def _put_out(cards: Sequence[CardView], tokens: Sequence[str]) -> str | None:
    """The last sentence by which one of these fighters left the fight."""
    told = [(card.target or card.actor, card.tone, card.text) for card in cards]
    told += [(row.token, row.tone, row.text) for card in cards for row in card.rows]
    return next((text for token, tone, text in reversed(told) if token in tokens and tone == "out"), None)


def _sentence(cards: Sequence[CardView], tokens: Sequence[str]) -> str | None:
    """What left these fighters weaker."""
    card = _cause(cards, tokens)
    if card is None:
        return None
    return card.text if card.blows else _put_out(cards, tokens) or card.text


def _cause(cards: Sequence[CardView], tokens: Sequence[str]) -> CardView | None:
    """The card that hurt one of these fighters, or else one that is about them."""
    hurt = [card for card in cards if any(blow.token in tokens for blow in card.blows)]
    about = (card for card in cards if {card.target, card.actor, *(row.token for row in card.rows)} & {*tokens})
    return hurt[-1] if hurt else next(about, None)


def _fighter(token_id: str, watched: _Watched, cards: Sequence[CardView]) -> RecapFighter:
    own = [card for card in cards if card.actor == token_id and card.kind == "action" and card.tone != "pending"]
    attacks = [card for card in own if card.move and card.move.manner not in ("aid", "escape")]
    blows = [blow for card in own for blow in card.blows if blow.token != token_id]
    return RecapFighter(
        token=token_id,
        last_seen=replace(watched.fighters[token_id], sheet=None, orders=None, notes=None),
        gave_up=watched.gave_up.get(token_id),
        attacks=len(attacks),
        landed=sum(card.tone in ("hit", "out") for card in attacks),
        dealt=sum(blow.damage for blow in blows if isinstance(blow.damage, int) and not blow.harmless),
        felled=watched.felled[token_id],
        wounds=tuple(blow for card in cards for blow in card.blows if blow.token == token_id and not blow.harmless),
    )


def _sides(watched: _Watched) -> tuple[RecapSide, ...]:
    """A fighter who comes into view later counts until then as they first were, so that arriving is no swing."""
    members: dict[str, list[str]] = {}
    for token_id, token in watched.fighters.items():
        members.setdefault(token.side, []).append(token_id)
    course = [watched.at_first, *(watched.at_first | step.strengths for step in watched.steps)]
    return tuple(
        RecapSide(side=side, strength=tuple(round(fmean(then[each] for each in tokens), 3) for then in course))
        for side, tokens in members.items()
    )


def _turning_point(sides: Sequence[RecapSide], steps: Sequence[_Step], winner: str | None) -> RecapMoment | None:
    """Where the winners took the lead for good. If they were never behind, it is their greatest gain."""
    if len(sides) < 2:
        return None
    best = max(sides, key=lambda side: (side.side == winner, side.strength[-1]))
    others = zip(*(side.strength for side in sides if side is not best), strict=True)
    leads = [ours - max(theirs) for ours, theirs in zip(best.strength, others, strict=True)]
    gains = {at: after - before for at, (before, after) in enumerate(pairwise(leads)) if after > before}
    causes = {at: cause for at in gains if (cause := steps[at].cause)}
    last_behind = max((at for at, lead in enumerate(leads) if lead < 0), default=len(leads))
    # If healing gave them the lead, it is their next blow.
    since = [at for at in causes if at >= last_behind]
    at = since[0] if since else max(causes, key=gains.__getitem__, default=None)
    return None if at is None else RecapMoment(text=causes[at], step=at + 1)


def _rolls(cards: Iterable[CardView]) -> Iterator[tuple[RecapRoll, bool]]:
    """Those whose chance the viewer was told, each with whether it succeeded. A die that the GM set is no luck."""
    for card in cards:
        for step in card.steps:
            trial = step.trial
            if trial and trial.by and trial.chance and trial.chance < 1 and step.faces and not step.ruled:
                total = sum(step.faces) if step.total is None else step.total
                roll = RecapRoll(
                    by=trial.by,
                    label=step.label,
                    dice=step.dice or "",
                    total=total,
                    chance=trial.chance,
                    text=card.text,
                )
                yield roll, trial.grade in ("critical", "success")
