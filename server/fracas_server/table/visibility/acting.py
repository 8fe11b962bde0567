"""The scene for one fighter to act in. A player's character plans by what the player knows, and may be surprised."""

from copy import copy
from itertools import pairwise, takewhile

from msgspec.structs import replace

from fracas_rules.interface import MOVE, AnyFighter, Standstill, Tableau
from fracas_schema.exchanges import Cause, Inputs, Intent, Terrain
from fracas_schema.values import Cell
from fracas_server.table import masks
from fracas_server.table.state import TableState
from fracas_server.table.terrain import with_barriers
from fracas_server.table.visibility.sight import tokens_in_view, vision
from fracas_server.table.visibility.walls import opened_unseen, terrain_known_to


def inputs_of(state: TableState, actor: str) -> Inputs:
    """To plan by. For a player character, what the player cannot see is marked, and doors are as last seen."""
    inputs, owner = state.inputs, _owner(state, actor)
    seen = vision(state, owner) if owner else None
    if owner is None or seen is None:
        return inputs
    shown = tokens_in_view(state, owner)
    pieces = tuple([piece if piece.id in shown else replace(piece, unseen=True) for piece in inputs.pieces])
    uncharted = masks.packed(masks.everywhere(inputs.grid) & ~seen.explored)
    return replace(inputs, pieces=pieces, uncharted=uncharted, terrain=terrain_known_to(state, owner))


def standstill_of(state: TableState, actor: str) -> Standstill:
    """A fight of the fighter's `inputs_of`, on which the caller may set a situation or a destination."""
    inputs, fighters = inputs_of(state, actor), state.fighters
    if inputs is not state.inputs:
        fighters = dict(fighters)
        for piece in inputs.pieces:
            if piece.unseen:
                fighters[piece.id] = unseen = copy(fighters[piece.id])
                unseen.unseen = True
    return Tableau(state.rules, inputs, fighters)


def inputs_for(state: TableState, cause: Cause) -> Inputs:
    """To play by. A shut door stops anything, and only a power goes through one that the player believes shut."""
    if not isinstance(cause, Intent) or cause.by_ruling:
        return state.inputs
    inputs, owner = inputs_of(state, cause.actor), _owner(state, cause.actor)
    if owner is None or inputs.terrain is state.terrain:
        return inputs
    believed_shut = () if cause.action == "power" else opened_unseen(state, owner)
    return replace(inputs, terrain=with_barriers(state.terrain, believed_shut), believed_shut=believed_shut)


def may_be_surprised(state: TableState, actor: str) -> bool:
    """Whether any door is not as the fighter's player believes."""
    owner = _owner(state, actor)
    return owner is not None and terrain_known_to(state, owner) is not state.terrain


def end_of_move(state: TableState, intent: Intent) -> Cell | None:
    """How far a move gets along the way that its player is shown. None if it is no move, or gets nowhere."""
    if intent.action != MOVE.id or intent.to is None:
        return None
    fight = standstill_of(state, intent.actor)
    board, mover = fight.board, fight.fighters[intent.actor]
    way = board.way(mover, intent.to, stride) if isinstance(stride := fight.stride(mover), int) else None
    passable = as_far_as_it_goes(fight, mover, way or [], state.terrain)
    return next((cell for cell in reversed(passable) if not board.no_room(mover, cell)), None)


def as_far_as_it_goes(fight: Standstill, mover: AnyFighter, way: list[Cell], terrain: Terrain) -> list[Cell]:
    """The part of a planned way that comes before the first barrier on the real terrain."""
    board = fight.board.on(terrain)
    steps = takewhile(lambda step: board.can_step(mover.if_at(step[0]), step[1]), pairwise((mover.at, *way)))
    return [to for _, to in steps]


def _owner(state: TableState, actor: str) -> str | None:
    return state.fighter(state.tokens[actor]).owner
