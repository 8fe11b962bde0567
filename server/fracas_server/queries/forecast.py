"""The combat as spectators know it, from which the simulator works out the chance of victory that they are shown."""

from msgspec.structs import replace

from fracas_rules.interface import state_without_secrets
from fracas_schema.answers import ForecastAnswer, Simulation
from fracas_schema.exchanges import Barrier, Ground, Inputs, Patch, Terrain, Tracker
from fracas_schema.values import Refusal
from fracas_schema.views import View
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import SPECTATORS
from fracas_server.views.view import view

NO_FORECAST = ForecastAnswer(wins={}, draws=0.0, fights=0)


def require_forecasts(state: TableState) -> None:
    if not state.controls.forecast:
        raise Refusal("illegal", "The GM is not showing the chance of victory.")


def public_inputs(state: TableState) -> Inputs | None:
    """All is as spectators see it, but for the sheets and wounds of those they see. None unless they see two sides."""
    seen = view(state, SPECTATORS)
    if state.combat is None or seen.combat is None:
        return None
    if len({seen.tokens[place.token].side for place in seen.combat.order}) < 2:
        return None
    pieces = tuple(
        replace(piece, state=state_without_secrets(piece.state, seen.tokens))
        for piece in state.inputs.pieces
        if piece.id in seen.tokens
    )
    tracker = _public_tracker(state.combat.tracker, seen)
    return Inputs(grid=state.scene.grid, pieces=pieces, tracker=tracker, terrain=_public_terrain(seen))


def forecast_of(simulation: Simulation) -> ForecastAnswer:
    wins = {side: share.rate for side, share in sorted(simulation.wins.items())}
    return ForecastAnswer(wins=wins, draws=simulation.draws.rate, fights=simulation.fights)


def _public_tracker(tracker: Tracker, seen: View) -> Tracker:
    assert seen.combat is not None
    tokens, acting = seen.tokens, seen.combat.current is not None
    return Tracker(
        places={token: place for token, place in tracker.places.items() if token in tokens},
        round=tracker.round,
        phase=tracker.phase,
        current=seen.combat.current,
        extra=[token for token in tracker.extra if token in tokens],
        in_extra=acting and tracker.in_extra,
        attacks=tracker.attacks if acting else [],
        grounds=[Ground(each.name, each.kind, each.value, each.cells, each.rounds) for each in seen.grounds],
        bout=tracker.bout,
        scores=seen.combat.scores,
    )


def _public_terrain(seen: View) -> Terrain:
    """A locked door looks as if anyone could open it, and ground that is unexplored has nothing on it."""
    walls = (wall for _, wall in sorted(seen.walls.items()) if wall.door != "open")
    return Terrain(
        tuple(Barrier(w.a, w.b, not (w.kind == "window" or w.clear), w.kind == "door") for w in walls),
        tuple(Patch(zone.kind, zone.value, zone.cells) for zone in seen.zones.values()),
    )
