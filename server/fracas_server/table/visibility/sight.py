"""What the players' tokens can see of a scene, and what they remember of it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from fracas_rules.interface import footprint, sees_segment, visible_barriers, visible_cells
from fracas_schema.documents import Controls, Explored, FighterDocument, Fog, Scene, Token, Wall, Zone
from fracas_schema.exchanges import Cause, Inputs, Intent
from fracas_schema.values import Cell
from fracas_server.table import masks
from fracas_server.table.state import TableState, stands_open
from fracas_server.table.visibility.memory import blank_memory, remembering

PARTY, THE_SPECTATORS = "party", "spectators"
"""Viewers, beside seats' ids. The party sees with all its unhidden characters' eyes."""

SOURCES_OF_SIGHT = (Scene, Token, FighterDocument, Wall, Zone, Fog, Explored, Controls)


class Vision(Struct, frozen=True):
    visible: int
    explored: int
    memories: tuple[Explored, ...]


def vision(state: TableState, viewer: str) -> Vision | None:
    """None if the viewer has the whole board in view."""
    if state.in_plain_view:
        return None
    return state.derived(("vision", viewer), SOURCES_OF_SIGHT, lambda: _vision(state, viewer))


def in_view(state: TableState, viewer: str, token: Token) -> bool:
    """Leaves aside whether the token is hidden."""
    if state.in_plain_view:
        return True
    seen, grid = vision(state, viewer), state.scene.grid
    if seen is None or state.fighter(token).owner == viewer:
        return True
    return any(masks.holds(grid, seen.visible, cell) for cell in footprint(grid, token.at, token.size))


def cell_in_view(state: TableState, viewer: str, cell: Cell) -> bool:
    seen = vision(state, viewer)
    return seen is None or masks.holds(state.scene.grid, seen.visible, cell)


def inputs_of(state: TableState, actor: str) -> Inputs:
    """The scene for one fighter to act in: for a player character, with what their player cannot see marked."""
    inputs, owner = state.inputs, state.fighter(state.tokens[actor]).owner
    seen = vision(state, owner) if owner else None
    if owner is None or seen is None:
        return inputs
    pieces = tuple(
        piece if in_view(state, owner, state.tokens[piece.id]) else replace(piece, unseen=True)
        for piece in inputs.pieces
    )
    return replace(inputs, pieces=pieces, uncharted=masks.packed(masks.everywhere(inputs.grid) & ~seen.explored))


def inputs_for(state: TableState, cause: Cause) -> Inputs:
    return inputs_of(state, cause.actor) if isinstance(cause, Intent) and not cause.by_ruling else state.inputs


def new_memories(state: TableState) -> list[Explored]:
    """Each seat's memory of the scene, where what its tokens see now adds to it."""
    scene = state.scene
    if scene.sight == "off":
        return []
    looking: dict[tuple[str, bool], list[Token]] = {}
    for token in state.tokens.values():
        if owner := state.fighter(token).owner:
            looking.setdefault((owner, token.hidden), []).append(token)
    walls = {who: _walls_in_sight(state, tokens) for who, tokens in looking.items()}
    # In a party, what one sees of a door replaces what the others remember of it.
    shared: dict[str, bool] = {}
    for (_, private), seen in walls.items():
        if scene.sight == "party" and not private:
            shared |= seen
    known: dict[tuple[str, bool], list[Explored]] = {}
    for page in state.on_scene(Explored).values():
        known.setdefault((page.seat, page.private), []).append(page)
    changed = []
    for who in dict.fromkeys([*looking, *known]):
        cells = _cells_in_sight(state, looking.get(who, ())) & ~_by_hand(state)[1]
        changed += remembering(blank_memory(scene.id, *who), known.get(who, ()), cells, walls.get(who, {}), shared)
    return changed


def known_to_the_party(state: TableState, token: Token) -> bool:
    return not token.hidden and (state.fighter(token).owner is not None or in_view(state, PARTY, token))


def _vision(state: TableState, viewer: str) -> Vision | None:
    scene = state.scene
    revealed, covered = _by_hand(state)
    if (viewer == THE_SPECTATORS and state.controls.spectators_see == "board") or (
        scene.sight == "off" and not covered
    ):
        return None
    if scene.sight == "off":
        uncovered = masks.everywhere(scene.grid) & ~covered
        return Vision(uncovered, uncovered, ())
    together = scene.sight == "party" or viewer in (PARTY, THE_SPECTATORS)
    eyes = [
        token
        for token in state.tokens.values()
        if (owner := state.fighter(token).owner) and (owner == viewer or (together and not token.hidden))
    ]
    memories = tuple(
        memory
        for memory in state.on_scene(Explored).values()
        if memory.seat == viewer or (together and not memory.private)
    )
    explored = visible = (_cells_in_sight(state, eyes) | revealed) & ~covered
    for cells in [memory.cells for memory in memories if memory.cells]:
        explored |= masks.unpacked(cells)
    return Vision(visible, explored & ~covered, memories)


def _by_hand(state: TableState) -> tuple[int, int]:
    fog = state.get(Fog, state.scene.id)
    return (masks.unpacked(fog.revealed), masks.unpacked(fog.covered)) if fog else (0, 0)


def _eyes(state: TableState, token: Token) -> tuple[Cell, ...]:
    return footprint(state.scene.grid, token.at, token.size)


def _cells_in_sight(state: TableState, tokens: Iterable[Token]) -> int:
    scene, seen = state.scene, 0
    for token in tokens:
        seen |= visible_cells(scene.grid, state.terrain, _eyes(state, token), scene.sight_range)
    return seen


def _walls_in_sight(state: TableState, tokens: Iterable[Token]) -> dict[str, bool]:
    """Whether each stands open."""
    grid, terrain, reach = state.scene.grid, state.terrain, state.scene.sight_range
    barriers, doorways = state.derived("barriers", (Wall,), lambda: _sorted_out(state))
    seen: dict[str, bool] = {}
    for eyes in (_eyes(state, token) for token in tokens):
        seen |= {barriers[index]: False for index in sorted(visible_barriers(grid, terrain, eyes, reach))}
        seen |= {door.id: True for door in doorways if sees_segment(grid, terrain, eyes, reach, door.a, door.b)}
    return seen


def _sorted_out(state: TableState) -> tuple[list[str], list[Wall]]:
    """The ids of the walls that are the terrain's barriers, in its order, and the open doors."""
    walls = state.walls.values()
    return [wall.id for wall in walls if not stands_open(wall)], [wall for wall in walls if stands_open(wall)]
