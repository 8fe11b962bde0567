"""The scene under the tokens, as far as one audience has seen it: walls, zones and fog."""

from functools import lru_cache
from math import ceil, dist

from fracas_rules.interface import cell_at
from fracas_schema.documents import Controls, Explored, Fog, Scene, Wall, Zone
from fracas_schema.exchanges import Grid
from fracas_schema.values import Cell, Point, WallKind
from fracas_schema.views import FogView, SceneView, WallView, ZoneView
from fracas_server.table import masks
from fracas_server.table.state import TableState, is_see_through, stands_open
from fracas_server.table.visibility.audience import Audience
from fracas_server.table.visibility.sight import PARTY, Vision, vision

_BESIDE = 0.3


def scene_view(state: TableState) -> SceneView:
    scene = state.scene
    return SceneView(
        id=scene.id,
        name=scene.name,
        grid=scene.grid,
        picture=scene.picture,
        floor=scene.floor,
        sight=scene.sight,
        sight_range=scene.sight_range,
        shown=state.shown,
    )


def fog_view(state: TableState, audience: Audience) -> FogView | None:
    seen = vision(state, PARTY if audience.is_gm else audience.viewer)
    if seen is None:
        return None
    by_hand = state.get(Fog, state.scene.id) if audience.is_gm else None
    return FogView(
        visible=masks.runs(seen.visible),
        explored=masks.runs(seen.explored),
        revealed=masks.runs(masks.unpacked(by_hand.revealed)) if by_hand else (),
        covered=masks.runs(masks.unpacked(by_hand.covered)) if by_hand else (),
    )


def wall_views(state: TableState, audience: Audience) -> dict[str, WallView]:
    if audience.is_gm:
        return state.derived("true walls", (Wall,), lambda: {w.id: _as_it_is(w) for w in state.walls.values()})
    sources = (Wall, Scene, Fog, Explored, Controls)
    return state.derived(("walls", audience.viewer), sources, lambda: _known(state, vision(state, audience.viewer)))


def zone_views(state: TableState, audience: Audience) -> dict[str, ZoneView]:
    if not state.all(Zone):
        return {}
    seen, grid = None if audience.is_gm else vision(state, audience.viewer), state.scene.grid
    views = {}
    for zone in state.on_scene(Zone).values():
        cells = zone.cells if seen is None else tuple(c for c in zone.cells if masks.holds(grid, seen.explored, c))
        if cells:
            # Named by what it is: its own id could have been made by painting on unseen ground.
            views[f"{zone.effect} {zone.value:g}"] = ZoneView(kind=zone.effect, value=zone.value, cells=cells)
    return dict(sorted(views.items()))


def _known(state: TableState, seen: Vision | None) -> dict[str, WallView]:
    walls, grid = state.walls, state.scene.grid
    if seen is None:
        return {wall.id: _as_it_looks(wall, stands_open(wall)) for wall in walls.values()}
    known = {wall: is_open for memory in seen.memories for wall, is_open in memory.walls.items() if wall in walls}
    if fog := state.get(Fog, state.scene.id):
        covered = masks.unpacked(fog.covered)
        in_the_open = seen.visible if state.scene.sight == "off" else masks.unpacked(fog.revealed)
        for wall in walls.values():
            beside = _cells_beside(grid, wall.a, wall.b)
            if _any_in(grid, in_the_open, beside):
                known[wall.id] = stands_open(wall)
            elif _any_in(grid, covered, beside) and not _any_in(grid, seen.explored, beside):
                known.pop(wall.id, None)
    return {wall_id: _as_it_looks(walls[wall_id], known[wall_id]) for wall_id in sorted(known)}


def _any_in(grid: Grid, mask: int, cells: frozenset[Cell]) -> bool:
    return any(masks.holds(grid, mask, cell) for cell in cells)


def _as_it_is(wall: Wall) -> WallView:
    door = wall.door if wall.build == "door" else None
    return WallView(a=wall.a, b=wall.b, kind=wall.build, door=door, secret=wall.secret, clear=wall.clear)


def _as_it_looks(wall: Wall, is_open: bool) -> WallView:
    """A gap where a secret door stands would give it away, so it is drawn as the wall that it looks like."""
    if wall.build != "door" or (wall.secret and not is_open):
        kind: WallKind = "window" if is_see_through(wall) else "wall"
        return WallView(a=wall.a, b=wall.b, kind=kind, door=None, secret=False, clear=False)
    return WallView(
        a=wall.a, b=wall.b, kind="door", door="open" if is_open else "closed", secret=False, clear=wall.clear
    )


@lru_cache(maxsize=20_000)
def _cells_beside(grid: Grid, a: Point, b: Point) -> frozenset[Cell]:
    length = dist(a, b) or 1.0
    samples, (dx, dy) = min(ceil(length), 100), (b[0] - a[0], b[1] - a[1])
    along = [(a[0] + dx * (n + 0.5) / samples, a[1] + dy * (n + 0.5) / samples) for n in range(samples)]
    sides = (_BESIDE / length, -_BESIDE / length)
    return frozenset(cell_at(grid, (x - dy * side, y + dx * side)) for x, y in along for side in sides)
