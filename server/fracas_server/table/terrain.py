"""A scene's walls and zones as the rules see them. A door that opens or shuts leaves the rest as it was."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from fracas_schema.documents import Wall, Zone
from fracas_schema.exchanges import Barrier, Patch, Terrain
from fracas_server.table.keeping import kept, kept_each
from fracas_server.table.shelves import Shelves


def stands_open(wall: Wall) -> bool:
    return wall.build == "door" and wall.door == "open"


def is_see_through(wall: Wall) -> bool:
    return wall.build == "window" or wall.clear


def barrier_of(wall: Wall) -> Barrier:
    opens = wall.build == "door" and wall.door == "closed" and not wall.secret
    return Barrier(wall.a, wall.b, not is_see_through(wall), opens)


@kept_each(lambda state: state.on_scene(Wall))
def wall_plan(state: Shelves, wall_id: str, wall: Wall) -> Wall:
    """The walls as they were built, with every door shut."""
    return wall if wall.door == "closed" else replace(wall, door="closed")


@kept_each(wall_plan)
def _barriers(state: Shelves, wall_id: str, wall: Wall) -> Barrier:
    return barrier_of(wall)


class _Built(Struct, frozen=True):
    walls: tuple[str, ...]
    """With the windows, in the order of the terrain's barriers."""
    doors: tuple[str, ...]
    terrain: Terrain


class Doors(Struct, frozen=True):
    shut: tuple[Wall, ...]
    open: tuple[Wall, ...]


@kept
def _built(state: Shelves) -> _Built:
    plan = wall_plan(state)
    walls = tuple([wall.id for wall in plan.values() if wall.build != "door"])
    doorways = tuple([wall.id for wall in plan.values() if wall.build == "door"])
    return _Built(walls, doorways, _first_like(Terrain(tuple(map(_barriers(state).__getitem__, walls)))))


@kept
def doors(state: Shelves) -> Doors:
    every = list(map(state.on_scene(Wall).__getitem__, _built(state).doors))
    return Doors(tuple([d for d in every if d.door != "open"]), tuple([d for d in every if d.door == "open"]))


@kept
def terrain_of(state: Shelves) -> Terrain:
    return terrain_if_shut(state, doors(state).shut)


def terrain_if_shut(state: Shelves, doorways: Iterable[Wall]) -> Terrain:
    """With these doors shut, and all the others open."""
    base, plain = _built(state).terrain, _barriers(state)
    shut = tuple([barrier_of(door) if door.door == "locked" else plain[door.id] for door in doorways])
    patches = tuple(Patch(zone.effect, zone.value, zone.cells) for zone in state.on_scene(Zone).values())
    return _first_like(Terrain(base.barriers + shut, patches, base)) if shut or patches else base


def with_barriers(terrain: Terrain, more: tuple[Barrier, ...]) -> Terrain:
    return _first_like(Terrain(terrain.barriers + more, terrain.patches, terrain.base or terrain)) if more else terrain


def walls_of(state: Shelves, barriers: Iterable[int]) -> list[str]:
    """The ids of the walls that are the terrain's barriers of these indices."""
    walls, shut = _built(state).walls, doors(state).shut
    return [walls[index] if index < len(walls) else shut[index - len(walls)].id for index in barriers]


@lru_cache(maxsize=128)
def _first_like(terrain: Terrain) -> Terrain:
    """The rules file their work under a terrain. One that is only equal is compared wall by wall at each look-up."""
    return terrain
