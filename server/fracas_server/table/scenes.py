"""Scenes: making them, preparing them in private, and showing them."""

from itertools import product
from math import dist

from msgspec import UNSET
from msgspec.structs import replace

from fracas_rules.interface import contains, footprint
from fracas_schema.board_commands import SceneCreate, SceneDelete, SceneEdit, ScenePrepare, SceneRename, SceneShow
from fracas_schema.documents import Drawing, Explored, Fighter, Fog, Scene, Seat, Token, Wall, Zone
from fracas_schema.exchanges import Grid
from fracas_schema.values import Cell, Refusal
from fracas_server.table import masks, tokens
from fracas_server.table.guards import require_free, with_given
from fracas_server.table.placing import free_cells
from fracas_server.table.state import TableState
from fracas_server.table.work import Work

MOST_SCENES = 100


def add_scene(work: Work, scene: Scene) -> None:
    """The sender then looks at it in private, and the rest of the work is done on it."""
    require_free(work)
    work.require_room(Scene, MOST_SCENES, "scenes")
    work.put(scene)
    work.created = scene.id
    _look_at(work, scene.id)


def create(work: Work, do: SceneCreate) -> None:
    grid = do.grid or work.state.rules.ruleset.grid
    add_scene(work, Scene(id=work.chance.new_id("scene"), name=do.name.strip(), grid=grid))
    work.play(f"Create the scene {do.name.strip()}")


def edit(work: Work, do: SceneEdit) -> None:
    was = work.state.scene
    scene = with_given(was, do, "name", "grid", "sight", "sight_range")
    require_free(work, order=scene.grid != was.grid)
    if do.placement is not UNSET:
        if was.picture is None:
            raise Refusal("illegal", "This scene has no picture to line up.")
        scene = replace(scene, picture=replace(was.picture, placement=do.placement))
    work.put(replace(scene, name=scene.name.strip()))
    work.play(f"Edit the scene {scene.name.strip()}")
    if scene.grid != was.grid:
        _fit_to_grid(work, was.grid, scene.grid)
        tokens.settle(work)


def rename(work: Work, do: SceneRename) -> None:
    require_free(work)
    scene = _scene(work, do.scene)
    work.put(replace(scene, name=do.name.strip()))
    work.play(f"Rename the scene {scene.name} to {do.name.strip()}")


def prepare(work: Work, do: ScenePrepare) -> None:
    _look_at(work, _scene(work, do.scene).id if do.scene else None)
    work.label = "Look at a scene"


def show(work: Work, do: SceneShow) -> None:
    scene, before = _scene(work, do.scene), work.state
    if scene.id != before.settings.scene:
        if before.combat:
            raise Refusal("illegal", "End the combat before you show another scene.")
        require_free(work, order=True)
        work.put(replace(before.settings, scene=scene.id))
        if do.bring:
            _bring_the_party(work, party(before))
        work.announce("note", f"The scene changes to {scene.name}", icon="flag")
        work.play(f"Show the scene {scene.name}")
        tokens.settle(work)
    work.put(*(replace(seat, preparing=None) for seat in before.all(Seat).values() if seat.preparing == scene.id))
    _look_at(work, None)


def delete(work: Work, do: SceneDelete) -> None:
    scene, state = _scene(work, do.scene), work.state
    if scene.id == state.settings.scene:
        raise Refusal("illegal", "That scene is the one being shown. Show another first.")
    require_free(work)
    on_it: list[Token | Wall | Zone | Drawing | Explored] = [*state.all(Token).values(), *state.all(Wall).values()]
    on_it += [*state.all(Zone).values(), *state.all(Drawing).values(), *state.all(Explored).values()]
    work.remove(scene, state.get(Fog, scene.id), *(document for document in on_it if document.scene == scene.id))
    work.put(*(replace(seat, preparing=None) for seat in state.all(Seat).values() if seat.preparing == scene.id))
    work.play(f"Delete the scene {scene.name}")


def party(state: TableState) -> list[Token]:
    """Those who come along to the next scene: the players' fighters, and all of the Party's side."""
    return [t for t in state.tokens.values() if state.fighter(t).owner or state.fighter(t).side == tokens.PARTY]


def _scene(work: Work, scene_id: str) -> Scene:
    scene = work.state.get(Scene, scene_id)
    if scene is None:
        raise Refusal("not-found", "There is no such scene.")
    return scene


def _look_at(work: Work, scene_id: str | None) -> None:
    private = None if scene_id == work.state.settings.scene else scene_id
    if seat := work.state.get(Seat, work.audience.seat or ""):
        work.put(replace(seat, preparing=private))
    work.state = work.state.looking_at(private)


def _bring_the_party(work: Work, travelling: list[Token]) -> None:
    """They gather round the first of them who is there already, or else in the middle."""
    for old in travelling:
        state = work.state
        there = party(state)
        if all(token.fighter != old.fighter for token in there):
            near = next((token.at for token in there if not token.hidden), None)
            (at,) = free_cells(state, near, 1, old.size, past_hidden=True)
            tokens.place(work, state.all(Fighter)[old.fighter], at, size=old.size, hidden=old.hidden)


def _fit_to_grid(work: Work, old: Grid, new: Grid) -> None:
    state = work.state

    def refit(cells: bytes) -> bytes:
        return masks.packed(masks.regridded(masks.unpacked(cells), old, new))

    for token in state.tokens.values():
        work.put(replace(token, at=_onto(new, token)))
    for zone in state.on_scene(Zone).values():
        cells = tuple(cell for cell in zone.cells if contains(new, cell))
        work.replace({(Zone, zone.id): replace(zone, cells=cells) if cells else None})
    for memory in state.on_scene(Explored).values():
        work.put(replace(memory, cells=refit(memory.cells)))
    if fog := state.get(Fog, state.scene.id):
        work.put(replace(fog, revealed=refit(fog.revealed), covered=refit(fog.covered)))


def _onto(grid: Grid, token: Token) -> Cell:
    """The nearest place where all of the token is on the board, if the board is large enough for it."""
    column, row = nearest = min(token.at[0], grid.columns - 1), min(token.at[1], grid.rows - 1)
    around = [(column + across, row + down) for across, down in product(range(1 - token.size, token.size), repeat=2)]
    fitting = [at for at in around if all(contains(grid, cell) for cell in footprint(grid, at, token.size))]
    return min(fitting, key=lambda at: dist(at, nearest), default=nearest)
