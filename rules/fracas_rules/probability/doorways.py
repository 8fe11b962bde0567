"""How a fighter whom nobody plays gets through doors.

As for a player, opening one takes a hand on it in the fighter's turn, and does not use the turn up.
"""

from math import dist

from fracas_rules.board.board import Board
from fracas_rules.board.doors import doors_of, nearest_on, reaches_door, with_doors_open
from fracas_rules.board.grid import token_centre
from fracas_rules.engine.attempts import Attempt, allowed
from fracas_rules.engine.common_actions import MOVE, PASS
from fracas_rules.engine.fighter import AnyFighter
from fracas_rules.engine.refereed import Refereed
from fracas_schema.exchanges import Barrier
from fracas_schema.values import Cell

_NO_WAY = 10**9


def through_doors(fight: Refereed, chosen: Attempt) -> Attempt | Barrier:
    """What was chosen, unless that was to advance or to wait and the nearest foe is nearer by a shut door.

    It is then a move to that door, or the door to open.
    """
    board, actor, destination = fight.board, chosen.actor, fight.destination
    if not (chosen.action is MOVE or chosen.action is PASS) or not doors_of(board.terrain):
        return chosen
    stride, foes = fight.stride(actor), fight.foes(actor)
    if not foes or not isinstance(stride, int):
        return chosen
    ajar, round_about = board.on(with_doors_open(board.terrain)), _nearest(board, actor, foes)[0]
    steps, foe = _nearest(ajar, actor, foes)
    if steps >= round_about:
        return chosen
    if chosen.action is MOVE and destination and _nearest(board, actor.if_at(destination), foes)[0] > round_about:
        return chosen
    way, door = _up_to_a_door(board, actor, ajar.way_round(actor, foe), foe)
    if door and reaches_door(board.grid, board.terrain, actor.at, actor.size, door.a, door.b):
        return door
    for to in reversed(way[:stride] if door else []):
        if attempt := allowed(fight, MOVE, actor, actor, to):
            return attempt
    fight.destination = destination
    return chosen


def _nearest(board: Board, actor: AnyFighter, foes: list[AnyFighter]) -> tuple[int, AnyFighter]:
    steps = ((board.steps_round(actor, foe), foe) for foe in foes)
    return min(((_NO_WAY if far is None else far, foe) for far, foe in steps), key=lambda pair: pair[0])


def _up_to_a_door(
    board: Board, actor: AnyFighter, way: list[Cell], foe: AnyFighter
) -> tuple[list[Cell], Barrier | None]:
    """The part of a way that is open, and the door that bars the next step, or the last blow."""
    grid, at, beyond = board.grid, actor.at, token_centre(board.grid, foe.at, foe.size)
    for count, cell in enumerate(way):
        if not board.can_step(actor.if_at(at), cell):
            way, beyond = way[:count], token_centre(grid, cell, actor.size)
            break
        at = cell
    x, y = token_centre(grid, at, actor.size)
    threshold = (x + beyond[0]) / 2, (y + beyond[1]) / 2
    door = min(doors_of(board.terrain), key=lambda door: dist(threshold, nearest_on(door.a, door.b, threshold)))
    return way, door if reaches_door(grid, board.terrain, at, actor.size, door.a, door.b) else None
