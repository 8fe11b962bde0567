"""The scene under the tokens, as far as one audience has seen it: zones and fog."""

from msgspec.structs import replace

from fracas_schema.documents import Zone
from fracas_schema.views import FogView, SceneView, ZoneView
from fracas_server.table import masks
from fracas_server.table.keeping import kept, kept_each
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import Audience, sight_of
from fracas_server.table.visibility.sight import THE_PARTY, by_hand, explored_by, vision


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
    if viewer := sight_of(state, audience):
        return _fog(state, viewer)
    return None if state.in_plain_view else _fog_for_the_gm(state)


def zone_views(state: TableState, audience: Audience) -> dict[str, ZoneView]:
    return _zones(state, sight_of(state, audience)) if state.on_scene(Zone) else {}


@kept
def _fog(state: TableState, viewer: str) -> FogView | None:
    if (seen := vision(state, viewer)) is None:
        return None
    return FogView(visible=masks.runs(seen.visible), explored=masks.runs(seen.explored), revealed=(), covered=())


@kept
def _fog_for_the_gm(state: TableState) -> FogView | None:
    fog, (revealed, covered) = _fog(state, THE_PARTY), _runs_by_hand(state)
    return fog and replace(fog, revealed=revealed, covered=covered)


@kept
def _runs_by_hand(state: TableState) -> tuple[tuple[int, ...], ...]:
    return tuple(map(masks.runs, by_hand(state)))


@kept
def _zones(state: TableState, viewer: str | None) -> dict[str, ZoneView]:
    # Named by what it is: its own id could have been made by painting on unseen ground.
    views = {f"{zone.kind} {zone.value:g}": zone for zone in _zone_views(state, viewer).values() if zone.cells}
    return dict(sorted(views.items()))


@kept_each(lambda state: state.on_scene(Zone))
def _zone_masks(state: TableState, zone_id: str, zone: Zone) -> int:
    return masks.mask_of(state.grid, zone.cells)


def _zones_explored(state: TableState, viewer: str | None) -> dict[str, tuple[Zone, int | None]]:
    zones, explored = state.on_scene(Zone), explored_by(state, viewer)
    if explored is None:
        return {zone.id: (zone, None) for zone in zones.values()}
    return {zone_id: (zones[zone_id], mask & explored) for zone_id, mask in _zone_masks(state).items()}


@kept_each(_zones_explored)
def _zone_views(state: TableState, zone_id: str, explored: tuple[Zone, int | None], viewer: str | None) -> ZoneView:
    zone, mask = explored
    return ZoneView(
        kind=zone.effect, value=zone.value, cells=zone.cells if mask is None else masks.cells(state.grid, mask)
    )
