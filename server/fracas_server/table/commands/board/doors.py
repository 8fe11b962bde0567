"""Opening, closing and locking doors."""

from msgspec.structs import replace

from fracas_rules.interface import mention, reaches_door
from fracas_schema.commands import DoorSet
from fracas_schema.documents import Wall
from fracas_schema.values import Refusal
from fracas_server.table.commands.board.placing import newly_split, step_aside
from fracas_server.table.commands.board.tokens import settle
from fracas_server.table.guards import require_free
from fracas_server.table.terrain import stands_open
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import sees

# One refusal for a far door, an unseen one, a secret one and a wall, so that trying tells nothing.
_OUT_OF_REACH = "That door is out of reach. Move your token beside it."


def set_door(transaction: Transaction, do: DoorSet) -> None:
    state, audience, door = transaction.state, transaction.audience, transaction.state.walls.get(do.wall)
    if door is None or door.build != "door" or (door.secret and not stands_open(door) and not audience.is_gm):
        raise Refusal("not-found", "There is no such door." if audience.is_gm else _OUT_OF_REACH)
    if audience.is_gm:
        require_free(transaction, order=True)
    else:
        _require_a_hand(transaction, door, do)
        if door.door == "locked" and do.door == "closed":
            return
        if door.door == "locked":
            raise Refusal("illegal", "The door is locked.")
    transaction.put(replace(door, door=do.door))
    in_the_way = newly_split(state, transaction.state)
    for token in in_the_way:
        if sees(state, audience, token):
            raise Refusal("illegal", f"The door cannot be shut while {mention(token.id)} stands in the doorway.")
    # A refusal would give these away.
    step_aside(transaction, in_the_way)
    transaction.play({"open": "Open a door", "closed": "Close a door", "locked": "Lock a door"}[do.door])
    settle(transaction)


def _require_a_hand(transaction: Transaction, door: Wall, do: DoorSet) -> None:
    state = transaction.state
    beside = [
        token.id
        for token in state.tokens.values()
        if state.fighter(token).owner == transaction.audience.seat
        and reaches_door(state.scene.grid, state.terrain, token.at, token.size, door.a, door.b)
    ]
    if not beside:
        raise Refusal("not-found", _OUT_OF_REACH)
    able = [token_id for token_id in beside if not state.status(token_id).out]
    if not able:
        raise Refusal("not-found", f"{mention(beside[0])} is out, and cannot use a door.")
    require_free(transaction, order=True)
    if do.door == "locked":
        raise Refusal("forbidden", "Only the GM can lock a door.")
    if state.combat and state.combat.tracker.current not in able:
        raise Refusal("illegal", "In a combat, you can open or close a door only on your turn.")
