"""Opening, closing and locking doors."""

import math

from msgspec.structs import replace

from fracas_rules.interface import footprint, point, sees_segment
from fracas_schema.board_commands import DoorSet
from fracas_schema.documents import Token, Wall
from fracas_schema.values import Point, Refusal
from fracas_server.table.commands.board.tokens import settle
from fracas_server.table.guards import require_free
from fracas_server.table.state import TableState, stands_open
from fracas_server.table.transaction import Transaction

# From a cell's centre, in cell widths: far enough for a door that is drawn off the grid, or met at a corner.
_ARMS_LENGTH = 1.2
_NO_DOOR = "There is no such door beside a token of yours."


def set_door(transaction: Transaction, do: DoorSet) -> None:
    state, door = transaction.state, transaction.state.walls.get(do.wall)
    if transaction.audience.is_gm:
        if door is None or door.build != "door":
            raise Refusal("not-found", "There is no such door.")
        require_free(transaction, order=True)
    else:
        # One refusal for a far door, an unseen one, a secret one and a wall, so that trying tells nothing.
        hands = _beside(state, transaction.audience.seat, door) if door and door.build == "door" else []
        if door is None or not hands or (door.secret and not stands_open(door)):
            raise Refusal("not-found", _NO_DOOR)
        require_free(transaction, order=True)
        if do.door == "locked":
            raise Refusal("forbidden", "Only the GM can lock a door.")
        if state.combat and all(token.id != state.combat.tracker.current for token in hands):
            raise Refusal("illegal", "In a combat, you can open or close a door only on your turn.")
        if door.door == "locked" and do.door == "closed":
            return
        if door.door == "locked":
            raise Refusal("illegal", "The door is locked.")
    transaction.put(replace(door, door=do.door))
    transaction.play({"open": "Open a door", "closed": "Close a door", "locked": "Lock a door"}[do.door])
    settle(transaction)


def _beside(state: TableState, seat: str | None, door: Wall) -> list[Token]:
    """The seat's tokens that can lay a hand on the door: near it, not out, and with no wall in between."""
    grid = state.scene.grid
    found = []
    for token in state.tokens.values():
        if state.fighter(token).owner == seat and not state.statuses[token.id].out:
            cells = footprint(grid, token.at, token.size)
            near = tuple(cell for cell in cells if _distance(point(grid, cell), door) <= _ARMS_LENGTH)
            if near and sees_segment(grid, state.terrain, near, 2, door.a, door.b):
                found.append(token)
    return found


def _distance(place: Point, door: Wall) -> float:
    """To the nearest point of the door."""
    (x, y), (ax, ay), (bx, by) = place, door.a, door.b
    dx, dy = bx - ax, by - ay
    along = min(1, max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1)))
    return math.dist(place, (ax + along * dx, ay + along * dy))
