"""The walls that one audience knows of, each as it was when they last saw it."""

from collections.abc import Mapping
from itertools import chain
from math import ceil, dist
from typing import NamedTuple

from msgspec import Struct

from fracas_rules.interface import cell_at, contains
from fracas_schema.documents import Explored, Wall
from fracas_schema.exchanges import Barrier, Terrain
from fracas_schema.values import WallKind
from fracas_schema.views import WallView
from fracas_server.table import masks
from fracas_server.table.keeping import kept, kept_each, kept_revising
from fracas_server.table.revisions import differences, revision_of
from fracas_server.table.state import TableState
from fracas_server.table.terrain import barrier_of, doors, is_see_through, stands_open, terrain_if_shut, wall_plan
from fracas_server.table.visibility.audience import Audience, sight_of
from fracas_server.table.visibility.recall import Index, Pages, Whose, indices
from fracas_server.table.visibility.sight import by_hand, explored_by, vision

_BESIDE = 0.3


class _ByHand(Struct, frozen=True):
    """What the GM's revealing and covering does to the walls."""

    in_the_open: frozenset[str]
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


@kept
def terrain_known_to(state: TableState, viewer: str) -> Terrain:
    """With each door as the viewer last saw it, and shut if never. It is `state.terrain` itself if that is so."""
    real = doors(state)
    if vision(state, viewer) is None or not (real.shut or real.open):
        return state.terrain
    known = _knowledge(state, viewer)
    shut = tuple([door for door in real.shut if not known.believes_open(door.id)])
    unnoticed = [door for door in real.open if not known.believes_open(door.id)]
    if len(shut) == len(real.shut) and not unnoticed:
        return state.terrain
    return terrain_if_shut(state, sorted([*shut, *unnoticed], key=lambda door: door.id))


def opened_unseen(state: TableState, viewer: str) -> tuple[Barrier, ...]:
    """The open doors that the viewer last saw shut, as barriers that nobody can open."""
    known = _knowledge(state, viewer)
    return tuple(barrier_of(door) for door in doors(state).open if (v := known.view_of(door.id)) and v.door != "open")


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


class _Knowledge(NamedTuple):
    """All that decides which walls a viewer knows of, and how they look."""

    pages: Pages
    memories: tuple[Whose, ...]
    indices: dict[Whose, Index]
    looks: Mapping[str, tuple[WallView, WallView]]
    hand: _ByHand
    open_in_the_open: frozenset[str]
    unexplored_edges: frozenset[str]

    def view_of(self, wall_id: str) -> WallView | None:
        if wall_id in self.hand.in_the_open:
            return self.looks[wall_id][wall_id in self.open_in_the_open]
        if wall_id not in self.looks or wall_id in self.hand.under_cover or wall_id in self.unexplored_edges:
            return None
        for whose in reversed(self.memories):
            if page := self.indices[whose].walls.get(wall_id):
                return self.looks[wall_id][self.pages[page].walls[wall_id]]
        return None

    def believes_open(self, door_id: str) -> bool:
        view = self.view_of(door_id)
        return view is not None and view.door == "open"

    def walls_changed_since(self, old: "_Knowledge") -> set[str]:
        found = set(self.open_in_the_open ^ old.open_in_the_open | self.unexplored_edges ^ old.unexplored_edges)
        found.update(*differences(old.looks, self.looks))
        if self.hand is not old.hand:
            found |= self.hand.in_the_open ^ old.hand.in_the_open | self.hand.under_cover ^ old.hand.under_cover
        for whose in {*self.memories} ^ {*old.memories}:
            found.update((self if whose in self.memories else old).indices[whose].walls)
        for page_id in chain(*differences(old.pages, self.pages)):
            was, now = (each.pages[page_id].walls if page_id in each.pages else {} for each in (old, self))
            found.update([wall_id for wall_id, _ in was.items() ^ now.items()])
        return found


def _knowledge(state: TableState, viewer: str) -> _Knowledge:
    seen, hand = vision(state, viewer), _by_hand(state)
    return _Knowledge(
        state.on_scene(Explored),
        seen.memories if seen else (),
        indices(state),
        _shut_and_open(state),
        hand,
        hand.in_the_open and hand.in_the_open & {door.id for door in doors(state).open},
        _unexplored_edges(state, viewer),
    )


@kept_revising(_knowledge)
def _known(now: _Knowledge, last: tuple[_Knowledge, dict[str, WallView]] | None) -> dict[str, WallView]:
    """They come in the order in which they were learnt of."""
    if last is None:
        every = now.hand.in_the_open.union(*(now.indices[whose].walls for whose in now.memories))
        return revision_of({wall_id: view for wall_id in sorted(every) if (view := now.view_of(wall_id))})
    before, old = last
    views = {wall_id: now.view_of(wall_id) for wall_id in sorted(now.walls_changed_since(before))}
    if not (touched := [wall_id for wall_id, view in views.items() if view != old.get(wall_id)]):
        return old
    new = revision_of(old)
    new.touched = touched
    for wall_id in touched:
        if view := views[wall_id]:
            new[wall_id] = view
        else:
            del new[wall_id]
    return new


@kept
def _unexplored_edges(state: TableState, viewer: str) -> frozenset[str]:
    if not (edges := _by_hand(state).on_the_edge):
        return frozenset()
    explored = masks.lookup(state.grid, explored_by(state, viewer) or 0)
    return frozenset([wall_id for wall_id, places in edges.items() if not any(map(explored.__getitem__, places))])


@kept
def _by_hand(state: TableState) -> _ByHand:
    grid, (revealed, covered) = state.grid, by_hand(state)
    if not (revealed or covered):
        return _ByHand(frozenset(), frozenset(), {})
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
    return _ByHand(frozenset(in_the_open), frozenset(under_cover), on_the_edge)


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
