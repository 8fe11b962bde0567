"""The turn order as one audience sees it."""

from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from fracas_rules.interface import AnyFighter, Glance, Rules, precedence
from fracas_schema.exchanges import Place, Tracker
from fracas_schema.views import AttacksView, CombatView, PlaceView, TokenView, UnseenPlaceView
from fracas_server.table.keeping import kept, kept_briefly, kept_each
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience, name_for
from fracas_server.views.combat import acting_token
from fracas_server.views.tokens import token_views


class _Standing(Struct, frozen=True):
    """One fighter's place, leaving aside whose turn it is."""

    token: str
    precedence: tuple[Any, ...]
    band: str | None
    to_the_gm: PlaceView
    with_the_sheet: PlaceView
    without_it: PlaceView


def combat_view(state: TableState, audience: Audience) -> CombatView | None:
    if state.combat is None:
        return None
    tracker, seen, is_gm = state.combat.tracker, token_views(state, audience), audience.is_gm
    order: list[PlaceView] = []
    unseen, current = [], None
    leaders: dict[str, str] = {}
    for standing in _in_order(state):
        token_id = standing.token
        if token := seen.get(token_id):
            place = standing.to_the_gm if is_gm else standing.with_the_sheet if token.sheet else standing.without_it
            if standing.band:
                place = replace(place, band=leaders.setdefault(standing.band, token_id))
            if token_id == tracker.current:
                current, place = (
                    token_id,
                    place if place.state in ("out", "yielded") else replace(place, state="acting"),
                )
            order.append(place)
        elif state.orders(state.tokens[token_id]).turn_shown:
            name = name_for(audience, state.fighter(state.tokens[token_id]))
            unseen.append(UnseenPlaceView(name=name, after=len(order), acting=token_id == tracker.current))
    scored = tracker.bout is not None and tracker.bout.ends in ("points", "rounds")
    sides = sorted({seen[place.token].side for place in order}) if scored else ()
    return CombatView(
        round=tracker.round,
        clock=state.rules.ruleset.clock(tracker.round, tracker.phase),
        order=tuple(order),
        unseen=tuple(unseen),
        current=current,
        turn=state.combat.turn if acting_token(state, audience) else None,
        attacks=_attacks(state, tracker, seen.get(tracker.current or "")),
        bout=tracker.bout,
        scores={side: tracker.scores.get(side, 0) for side in sides},
    )


def _attacks(state: TableState, tracker: Tracker, acting: TokenView | None) -> AttacksView | None:
    if not (acting and acting.sheet and tracker.current):
        return None
    attacks = state.rules.ruleset.attacks(Glance(state), state.playing(tracker.current))
    return AttacksView(left=max(1, attacks - len(tracker.attacks)), of=attacks) if attacks > 1 else None


@kept_briefly
def _in_order(state: TableState) -> list[_Standing]:
    return sorted(filter(None, _standings(state).values()), key=attrgetter("precedence"), reverse=True)


@kept
def _phase(state: TableState) -> int:
    return state.combat.tracker.phase if state.combat else 0


@kept_each(lambda state: state.combat.tracker.places)
def _standings(state: TableState, token_id: str, place: Place) -> _Standing | None:
    rules, fighter = state.rules, state.playing(token_id)
    if fighter.prop:
        return None
    initiative = _initiative(rules, fighter, place)
    known = Glance(state).as_known(fighter) if fighter.conditions else fighter
    view = PlaceView(
        token=token_id,
        initiative=initiative,
        state=_state(state, fighter, place, initiative),
        fled=place.fled,
        band=None,
    )
    return _Standing(
        token_id,
        precedence(rules.ruleset, fighter, place, initiative),
        place.band,
        view,
        view if known is fighter else replace(view, initiative=_initiative(rules, known, place)),
        replace(view, initiative=None),
    )


def _initiative(rules: Rules, fighter: AnyFighter, place: Place) -> int:
    return rules.initiative(fighter, place.roll) if place.ruled is None else place.ruled


def _state(
    state: TableState, fighter: AnyFighter, place: Place, initiative: int
) -> Literal["waiting", "delayed", "done", "idle", "out", "yielded"]:
    if state.rules.out(fighter):
        return "out"
    if place.yielded:
        return "yielded"
    if place.acted:
        return "done"
    if not state.rules.ruleset.acts_in(initiative, _phase(state)):
        return "idle"
    return "delayed" if place.delayed else "waiting"
