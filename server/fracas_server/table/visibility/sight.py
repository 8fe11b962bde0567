"""What the players' tokens can see of a scene, and what they remember of it."""

from collections.abc import Iterable

from msgspec import Struct

from fracas_rules.interface import footprint, point, sees_segment, visible_barriers, visible_cells
from fracas_schema.documents import Explored, FighterDocument, Fog, Seat, Token
from fracas_schema.values import Cell
from fracas_server.table import masks
from fracas_server.table.keeping import kept, kept_each
from fracas_server.table.state import TableState
from fracas_server.table.terrain import doors, walls_of
from fracas_server.table.visibility.memory import blank_memory, remembering
from fracas_server.table.visibility.recall import Whose, indices

THE_PARTY, THE_SPECTATORS = "party", "spectators"
"""Viewers, beside seats' ids. The party sees with all its unhidden characters' eyes."""


class _Looker(Struct, frozen=True):
    """A token that a seat plays."""

    seat: str
    hidden: bool
    at: Cell
    size: int


class _Outlook(Struct, frozen=True):
    seat: str
    hidden: bool
    cells: int
    walls: dict[str, bool]
    """Whether each stands open."""


class Vision(Struct, frozen=True):
    visible: int
    explored: int
    memories: tuple[Whose, ...]
    """Where two differ about a door, the later one stands."""


def vision(state: TableState, viewer: str) -> Vision | None:
    """None if the viewer has the whole board in view."""
    return None if state.in_plain_view else _vision(state, viewer)


@kept
def explored_by(state: TableState, viewer: str | None) -> int | None:
    """None if that is the whole board, as it is for no viewer in particular."""
    seen = vision(state, viewer) if viewer else None
    return seen.explored if seen else None


@kept
def same_sight_as(state: TableState, viewer: str) -> str:
    """`THE_PARTY` for all who see just what the party does, so that their views of the board are worked out once."""
    if viewer == THE_SPECTATORS:
        return viewer if state.controls.spectators_see == "board" else THE_PARTY
    if state.scene.sight == "own":
        return viewer
    hiding = any(looker.hidden and looker.seat == viewer for looker in _lookers(state).values())
    hid = any((seat, True) in indices(state) for seat in _seats_of(state, viewer))
    return viewer if hiding or hid else THE_PARTY


def in_view(state: TableState, viewer: str, token: Token) -> bool:
    """Leaves aside whether the token is hidden."""
    if state.in_plain_view:
        return True
    seen, grid = _vision(state, viewer), state.scene.grid
    if seen is None:
        return True
    for cell in footprint(grid, token.at, token.size):
        if masks.holds(grid, seen.visible, cell):
            return True
    return state.fighter(token).owner == viewer


@kept
def tokens_in_view(state: TableState, viewer: str) -> frozenset[str]:
    return frozenset([token.id for token in state.tokens.values() if in_view(state, viewer, token)])


def cell_in_view(state: TableState, viewer: str, cell: Cell) -> bool:
    seen = vision(state, viewer)
    return seen is None or masks.holds(state.scene.grid, seen.visible, cell)


def new_memories(state: TableState) -> list[Explored]:
    """Each seat's memory of the scene, where what its tokens see now adds to it."""
    return [] if state.scene.sight == "off" else _new_memories(state)


def pages_of(state: TableState, seen: Vision) -> list[Explored]:
    return [page for page in state.on_scene(Explored).values() if (page.seat, page.private) in seen.memories]


def known_to_the_party(state: TableState, token: Token) -> bool:
    return not token.hidden and (state.fighter(token).owner is not None or in_view(state, THE_PARTY, token))


@kept
def by_hand(state: TableState) -> tuple[int, int]:
    """The cells that the GM has revealed, and those that they have covered."""
    fog = state.get(Fog, state.scene.id)
    return (masks.unpacked(fog.revealed), masks.unpacked(fog.covered)) if fog else (0, 0)


@kept
def _seats_of(state: TableState, viewer: str) -> tuple[str, ...]:
    """Last, after those that were merged into it. Their memories stay where they are, so that undo finds them."""
    seat = state.get(Seat, viewer)
    return (*(seat.merged if seat else ()), viewer)


@kept
def _new_memories(state: TableState) -> list[Explored]:
    scene, known, uncovered = state.scene, indices(state), ~by_hand(state)[1]
    looking: dict[Whose, list[_Outlook]] = {}
    for outlook in _outlooks(state).values():
        looking.setdefault((outlook.seat, outlook.hidden), []).append(outlook)
    walls = {who: _walls_in(outlooks) for who, outlooks in looking.items()}
    in_the_open = {seat: seen for (seat, private), seen in walls.items() if not private}
    shared: dict[str, bool] = {}
    for seen in in_the_open.values():
        shared |= seen
    # What one sees of a door replaces what is remembered of it: by the whole party, or else by that seat from hiding.
    told: dict[Whose, dict[str, bool]] = {}
    if scene.sight == "own":
        told = {(each, True): seen for seat, seen in in_the_open.items() for each in _seats_of(state, seat)}
        # The seats can then differ about a door that has been open, so the display keeps a memory of those.
        told[THE_PARTY, False] = shared
        if open_doors := {door.id: True for door in doors(state).open if door.id in shared}:
            walls[THE_PARTY, False] = open_doors
    changed = []
    for who in dict.fromkeys([*walls, *known]):
        cells = _cells_in(looking.get(who, ())) & uncovered
        seen, heard = walls.get(who, {}), told.get(who, {}) if scene.sight == "own" else shared
        pages = known[who].pages_for(state.on_scene(Explored), (*seen, *heard)) if who in known else ()
        changed += remembering(blank_memory(scene.id, *who), pages, cells, seen, heard)
    return changed


@kept
def _vision(state: TableState, viewer: str) -> Vision | None:
    if viewer != THE_PARTY and same_sight_as(state, viewer) == THE_PARTY:
        return _vision(state, THE_PARTY)
    scene, (revealed, covered) = state.scene, by_hand(state)
    if viewer == THE_SPECTATORS or (scene.sight == "off" and not covered):
        return None
    if scene.sight == "off":
        uncovered = masks.everywhere(scene.grid) & ~covered
        return Vision(uncovered, uncovered, ())
    together = scene.sight == "party" or viewer == THE_PARTY
    outlooks = [each for each in _outlooks(state).values() if each.seat == viewer or (together and not each.hidden)]
    known, seats = indices(state), _seats_of(state, viewer)
    own = [(seat, private) for private in (False, True) for seat in seats if (seat, private) in known]
    memories = (*[(seat, False) for seat, private in known if together and not private and seat not in seats], *own)
    explored = visible = (_cells_in(outlooks) | revealed) & ~covered
    for whose in memories:
        explored |= known[whose].cells
    return Vision(visible, explored & ~covered, memories)


@kept
def _lookers(state: TableState) -> dict[str, _Looker]:
    fighters = state.all(FighterDocument)
    return {
        token.id: _Looker(owner, token.hidden, token.at, token.size)
        for token in state.tokens.values()
        if (owner := fighters[token.fighter].owner)
    }


@kept_each(_lookers)
def _outlooks(state: TableState, token_id: str, looker: _Looker) -> _Outlook:
    grid, terrain, reach = state.scene.grid, state.terrain, state.scene.sight_range
    eyes = footprint(grid, looker.at, looker.size)
    walls = dict.fromkeys(walls_of(state, visible_barriers(grid, terrain, eyes, reach)), False)
    (x, y), far = point(grid, looker.at), reach + looker.size + 1
    for door in doors(state).open:
        (ax, ay), (bx, by) = door.a, door.b
        near = abs(ax - x) <= far + abs(bx - ax) and abs(ay - y) <= far + abs(by - ay)
        if near and sees_segment(grid, terrain, eyes, reach, door.a, door.b):
            walls[door.id] = True
    # By id, since the order of the barriers would tell a secret door from a wall.
    return _Outlook(looker.seat, looker.hidden, visible_cells(grid, terrain, eyes, reach), dict(sorted(walls.items())))


def _cells_in(outlooks: Iterable[_Outlook]) -> int:
    cells = 0
    for outlook in outlooks:
        cells |= outlook.cells
    return cells


def _walls_in(outlooks: Iterable[_Outlook]) -> dict[str, bool]:
    walls: dict[str, bool] = {}
    for outlook in outlooks:
        walls |= outlook.walls
    return walls
