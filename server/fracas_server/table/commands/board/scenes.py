"""Scenes: making them, preparing them in private, and showing them."""

from copy import copy
from functools import partial
from itertools import product
from math import dist

from msgspec import UNSET
from msgspec.structs import replace

from fracas_rules.interface import as_stored, contains, entrance, footprint, with_gear_gathered
from fracas_schema.commands import SceneCreate, SceneDelete, SceneEdit, ScenePrepare, SceneRename, SceneShow
from fracas_schema.documents import Departure, Drawing, Explored, FighterDocument, Fog, Scene, Seat, Token, Wall, Zone
from fracas_schema.exchanges import Grid
from fracas_schema.values import NEUTRAL, PARTY, Cell, Refusal
from fracas_server.table import masks
from fracas_server.table.commands.board import bearings, tokens
from fracas_server.table.commands.board.placing import clear_the_hidden, free_cells
from fracas_server.table.guards import require_free, with_given
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction

MOST_SCENES = 100


def add_scene(transaction: Transaction, scene: Scene) -> None:
    """The sender then looks at it in private, and the rest of the work is done on it."""
    transaction.require_room(Scene, MOST_SCENES, "scenes")
    transaction.put(scene)
    transaction.created = scene.id
    _look_at(transaction, scene.id)


def create(transaction: Transaction, do: SceneCreate) -> None:
    grid = do.grid or transaction.state.rules.ruleset.grid
    add_scene(transaction, Scene(id=transaction.chance.new_id("scene"), name=do.name.strip(), grid=grid))
    transaction.play(f"Create the scene {do.name.strip()}")


def edit(transaction: Transaction, do: SceneEdit) -> None:
    was = transaction.state.scene
    scene = with_given(was, do, "name", "grid", "sight", "sight_range")
    require_free(transaction, order=scene.grid != was.grid)
    if do.placement is not UNSET:
        if was.picture is None:
            raise Refusal("illegal", "This scene has no picture to line up.")
        scene = replace(scene, picture=replace(was.picture, placement=do.placement))
    transaction.put(replace(scene, name=scene.name.strip()))
    transaction.play(f"Edit the scene {scene.name.strip()}")
    if scene.grid != was.grid:
        _fit_to_grid(transaction, was.grid, scene.grid)
        tokens.settle(transaction)


def rename(transaction: Transaction, do: SceneRename) -> None:
    require_free(transaction)
    scene = _scene(transaction, do.scene)
    transaction.put(replace(scene, name=do.name.strip()))
    transaction.play(f"Rename the scene {scene.name} to {do.name.strip()}")


def prepare(transaction: Transaction, do: ScenePrepare) -> None:
    _look_at(transaction, _scene(transaction, do.scene).id if do.scene else None)
    transaction.label = "Look at a scene"


def show(transaction: Transaction, do: SceneShow) -> None:
    scene, before = _scene(transaction, do.scene), transaction.state
    if scene.id != before.settings.scene:
        if before.combat:
            raise Refusal("illegal", "End the combat before you show another scene.")
        require_free(transaction, order=True)
        # A dropped weapon has a cell but no scene, and would lie on the next one too.
        leaving = map(before.fighter, before.tokens.values())
        transaction.put(*(replace(fighter, state=with_gear_gathered(fighter.state)) for fighter in leaving))
        transaction.put(replace(before.settings, scene=scene.id))
        transaction.announce("note", f"The scene changes to {scene.name}", icon="flag")
        if do.bring:
            _bring_the_party(transaction, before.scene, party(before))
        transaction.play(f"Show the scene {scene.name}")
        tokens.settle(transaction)
    transaction.put(
        *(replace(seat, preparing=None) for seat in before.all(Seat).values() if seat.preparing == scene.id)
    )
    _look_at(transaction, None)


def delete(transaction: Transaction, do: SceneDelete) -> None:
    scene, state = _scene(transaction, do.scene), transaction.state
    if scene.id == state.settings.scene:
        raise Refusal("illegal", "That scene is the one being shown. Show another first.")
    require_free(transaction)
    on_it: list[Token | Wall | Zone | Drawing | Explored] = [*state.all(Token).values(), *state.all(Wall).values()]
    on_it += [*state.all(Zone).values(), *state.all(Drawing).values(), *state.all(Explored).values()]
    bearings.remember(transaction, (token for token in state.all(Token).values() if token.scene == scene.id))
    transaction.remove(scene, state.get(Fog, scene.id), *(document for document in on_it if document.scene == scene.id))
    transaction.put(*(replace(seat, preparing=None) for seat in state.all(Seat).values() if seat.preparing == scene.id))
    transaction.play(f"Delete the scene {scene.name}")


def party(state: TableState) -> list[Token]:
    return [token for token in state.tokens.values() if travels(state, state.fighter(token))]


def meeting_place(state: TableState) -> Cell:
    """Where a newcomer comes in: by the party, or else clear of the foes. The hidden play no part in it."""
    shown = [(token, state.fighter(token)) for token in state.tokens.values() if not token.hidden]
    if friend := next((token for token, fighter in shown if travels(state, fighter)), None):
        return friend.at
    grid, foes = state.grid, [t for t, each in shown if each.side != NEUTRAL and not state.rules.is_object(each.sheet)]
    middle = grid.columns // 2, grid.rows // 2
    if not (foes and state.terrain.barriers):
        return middle
    cells = [cell for foe in foes for cell in footprint(grid, foe.at, foe.size) if contains(grid, cell)]
    return entrance(grid, state.terrain, cells, state.scene.sight_range, middle) or middle


def travels(state: TableState, fighter: FighterDocument) -> bool:
    """Whether they come along to the next scene, as the players' fighters and the Party's side do, but no object."""
    return bool(fighter.owner or fighter.side == PARTY) and not state.rules.is_object(fighter.sheet)


def _scene(transaction: Transaction, scene_id: str) -> Scene:
    scene = transaction.state.get(Scene, scene_id)
    if scene is None:
        raise Refusal("not-found", "There is no such scene.")
    return scene


def _look_at(transaction: Transaction, scene_id: str | None) -> None:
    private = None if scene_id == transaction.state.settings.scene else scene_id
    if seat := transaction.state.get(Seat, transaction.audience.seat or ""):
        transaction.put(replace(seat, preparing=private))
    transaction.state = transaction.state.looking_at(private)


def _bring_the_party(transaction: Transaction, left: Scene, travelling: list[Token]) -> None:
    """Each comes back to where they last stood there. Newcomers gather round the others."""
    scene, there = transaction.state.scene, {token.fighter for token in transaction.state.tokens.values()}
    departed = {token.fighter: Departure(token.id, token.at, token.elevation) for token in travelling}
    transaction.remove(*travelling)
    transaction.put(replace(left, departed=left.departed | departed))
    hiding = {token.fighter for token in travelling if token.hidden}
    transaction.put(*(replace(t, hidden=True) for t in transaction.state.tokens.values() if t.fighter in hiding))
    coming = [token for token in travelling if token.fighter not in there]
    arrivals = [_arrive(transaction, old) for old in sorted(coming, key=lambda t: t.fighter not in scene.departed)]
    transaction.put(replace(scene, departed={who: was for who, was in scene.departed.items() if who not in departed}))
    clear_the_hidden(transaction, arrivals, "the party")


def _arrive(transaction: Transaction, old: Token) -> Token:
    state = transaction.state
    was = state.scene.departed.get(old.fighter)
    near = was.at if was and contains(state.scene.grid, was.at) else meeting_place(state)
    (at,) = free_cells(state, near, 1, old.size, past_hidden=True)
    token = tokens.place(transaction, state.fighter(old), at, size=old.size, hidden=old.hidden)
    if was is None:
        return token
    transaction.remove(token)
    transaction.put(back := replace(token, id=was.token, elevation=was.elevation))
    return back


def _fit_to_grid(transaction: Transaction, old: Grid, new: Grid) -> None:
    state = transaction.state

    def refit(cells: bytes) -> bytes:
        return masks.packed(masks.regridded(masks.unpacked(cells), old, new))

    floors = {floor: kept for floor, cells in state.scene.floors.items() if (kept := refit(cells))}
    transaction.put(replace(state.scene, floors=floors))
    for token in state.tokens.values():
        transaction.put(replace(token, at=_onto(new, token.at, token.size)))
    for zone in state.on_scene(Zone).values():
        cells = tuple(cell for cell in zone.cells if contains(new, cell))
        transaction.replace({(Zone, zone.id): replace(zone, cells=cells) if cells else None})
    for memory in state.on_scene(Explored).values():
        transaction.put(replace(memory, cells=refit(memory.cells)))
    if fog := state.get(Fog, state.scene.id):
        transaction.put(replace(fog, revealed=refit(fog.revealed), covered=refit(fog.covered)))
    if state.shown:
        _fit_litter(transaction, new)


def _fit_litter(transaction: Transaction, grid: Grid) -> None:
    """Dropped weapons come onto the board as tokens do, and smoke and fire end at its edge as zones do."""
    state = transaction.state
    for fighter in state.fighters.values():
        dropped = tuple((name, _onto(grid, at)) for name, at in fighter.gear.dropped)
        if dropped != fighter.gear.dropped:
            owner = copy(fighter)
            owner.gear = fighter.gear.changed(dropped=dropped)
            stored = as_stored(state.rules.catalogue, owner)
            transaction.put(replace(state.fighter(state.tokens[owner.id]), state=stored))
    if combat := state.combat:
        on_board = partial(contains, grid)
        cut = (replace(each, cells=tuple(filter(on_board, each.cells))) for each in combat.tracker.grounds)
        transaction.put(replace(combat, tracker=replace(combat.tracker, grounds=[each for each in cut if each.cells])))


def _onto(grid: Grid, cell: Cell, size: int = 1) -> Cell:
    """The nearest place where all of a token of that size is on the board, if the board is large enough for it."""
    column, row = nearest = min(cell[0], grid.columns - 1), min(cell[1], grid.rows - 1)
    around = [(column + across, row + down) for across, down in product(range(1 - size, size), repeat=2)]
    fitting = [at for at in around if all(contains(grid, each) for each in footprint(grid, at, size))]
    return min(fitting, key=lambda at: dist(at, nearest), default=nearest)
