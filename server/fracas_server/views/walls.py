"""The walls that one audience knows of, each as it was when they last saw it."""

from collections.abc import Iterable, Mapping
from math import ceil, dist

from msgspec import Struct

from fracas_rules.interface import cell_at, contains
from fracas_schema.documents import Wall
from fracas_schema.values import WallKind
from fracas_schema.views import WallView
from fracas_server.table import masks
from fracas_server.table.keeping import kept, kept_each
from fracas_server.table.state import TableState
from fracas_server.table.terrain import doors, is_see_through, stands_open, wall_plan
from fracas_server.table.visibility.audience import Audience, sight_of
from fracas_server.table.visibility.sight import by_hand, explored_by, vision

_BESIDE = 0.3


class _ByHand(Struct, frozen=True):
    """What the GM's revealing and covering does to the walls."""

    in_the_open: tuple[str, ...]
    """Known as they are now."""
    under_cover: frozenset[str]
    """Not known, whoever has seen them."""
    on_the_edge: dict[str, tuple[int, ...]]
    """Known only to those who have explored one of these cells."""


def wall_views(state: TableState, audience: Audience) -> dict[str, WallView]:
    if not state.walls:
        return {}
    if audience.is_gm:
        return _as_they_are(state)
    viewer = sight_of(state, audience)
    return _known(state, viewer) if viewer and vision(state, viewer) else _as_they_look(state)


@kept_each(lambda state: state.walls)
def _as_they_are(state: TableState, wall_id: str, wall: Wall) -> WallView:
    door = wall.door if wall.build == "door" else None
    return WallView(a=wall.a, b=wall.b, kind=wall.build, door=door, secret=wall.secret, clear=wall.clear)


@kept_each(lambda state: state.walls)
def _as_they_look(state: TableState, wall_id: str, wall: Wall) -> WallView:
    return _as_it_looks(wall, stands_open(wall))


@kept_each(wall_plan)
def _shut_and_open(state: TableState, wall_id: str, wall: Wall) -> tuple[WallView, WallView]:
    shut = _as_it_looks(wall, False)
    return shut, _as_it_looks(wall, True) if wall.build == "door" else shut


@kept
def _known(state: TableState, viewer: str) -> dict[str, WallView]:
    known: dict[str, WallView] = {}
    for page in _pages_seen(state, viewer).values():
        known |= page
    if any(by_hand(state)):
        hand = _by_hand(state)
        for wall_id in (*(known.keys() & hand.under_cover), *_unexplored_edges(state, viewer)):
            known.pop(wall_id, None)
        known |= _in_the_open(state)
    return known


def _pages(state: TableState, viewer: str) -> dict[str, Mapping[str, bool]]:
    seen = vision(state, viewer)
    return {page.id: page.walls for page in seen.memories} if seen else {}


@kept_each(_pages)
def _pages_seen(state: TableState, page_id: str, walls: Mapping[str, bool], viewer: str) -> dict[str, WallView]:
    return _looks(state, sorted(walls.items()))


@kept
def _in_the_open(state: TableState) -> dict[str, WallView]:
    walls = _by_hand(state).in_the_open
    open_doors = {door.id for door in doors(state).open} if walls else set()
    return _looks(state, [(wall_id, wall_id in open_doors) for wall_id in walls])


def _looks(state: TableState, walls: Iterable[tuple[str, bool]]) -> dict[str, WallView]:
    """Takes each wall's id and whether it stands open. Those that have been deleted are left out."""
    looks = _shut_and_open(state)
    return {wall_id: looks[wall_id][is_open] for wall_id, is_open in walls if wall_id in looks}


@kept
def _unexplored_edges(state: TableState, viewer: str) -> list[str]:
    if not (edges := _by_hand(state).on_the_edge):
        return []
    explored = masks.lookup(state.grid, explored_by(state, viewer) or 0)
    return [wall_id for wall_id, places in edges.items() if not any(map(explored.__getitem__, places))]


@kept
def _by_hand(state: TableState) -> _ByHand:
    grid, (revealed, covered) = state.grid, by_hand(state)
    shown = masks.lookup(
        grid, masks.everywhere(grid) & ~covered if state.scene.sight == "off" else revealed
    ).__getitem__
    hidden = masks.lookup(grid, covered).__getitem__
    in_the_open, under_cover, on_the_edge = [], [], {}
    for wall_id, places in _places_beside(state).items():
        if any(map(shown, places)):
            in_the_open.append(wall_id)
        elif covered and any(map(hidden, places)):
            if all(map(hidden, places)):
                under_cover.append(wall_id)
            else:
                on_the_edge[wall_id] = places
    return _ByHand(tuple(in_the_open), frozenset(under_cover), on_the_edge)


@kept_each(wall_plan)
def _places_beside(state: TableState, wall_id: str, wall: Wall) -> tuple[int, ...]:
    """The bits of the cells on both sides of a wall."""
    grid, a, b = state.grid, wall.a, wall.b
    length = dist(a, b) or 1.0
    samples, (dx, dy) = min(ceil(length), 100), (b[0] - a[0], b[1] - a[1])
    along = [(a[0] + dx * (n + 0.5) / samples, a[1] + dy * (n + 0.5) / samples) for n in range(samples)]
    sides = (_BESIDE / length, -_BESIDE / length)
    cells = {cell_at(grid, (x - dy * side, y + dx * side)) for x, y in along for side in sides}
    return tuple([row * grid.columns + column for column, row in cells if contains(grid, (column, row))])


def _as_it_looks(wall: Wall, is_open: bool) -> WallView:
    """A gap where a secret door stands would give it away, so it is drawn as the wall that it looks like."""
    if wall.build != "door" or (wall.secret and not is_open):
        kind: WallKind = "window" if is_see_through(wall) else "wall"
        return WallView(a=wall.a, b=wall.b, kind=kind, door=None, secret=False, clear=False)
    return WallView(
        a=wall.a, b=wall.b, kind="door", door="open" if is_open else "closed", secret=False, clear=wall.clear
    )
