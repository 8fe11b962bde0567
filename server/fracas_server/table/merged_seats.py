"""What belonged to a seat that has been merged belongs to the seat that took it in."""

from msgspec.structs import replace

from fracas_schema.documents import Drawing, Explored, FighterDocument, Request, Seat
from fracas_server.table import masks
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction


def heirs(state: TableState) -> dict[str, str]:
    """For each seat that has been merged, the seat that it is now part of."""
    return {former: seat.id for seat in state.all(Seat).values() for former in seat.merged}


def hand_over(transaction: Transaction) -> None:
    """It follows every command, since undo and corrections bring back documents from before a merge."""
    state, was = transaction.state, transaction.opening
    if all(state.all(kind) is was.all(kind) for kind in (Seat, FighterDocument, Drawing, Explored)):
        return
    if not (heir := heirs(state)):
        return
    transaction.put(
        *(replace(f, owner=heir[f.owner]) for f in state.all(FighterDocument).values() if f.owner and f.owner in heir),
        *(replace(each, seat=heir[each.seat]) for each in state.all(Drawing).values() if each.seat in heir),
        *(replace(each, seat=heir[each.seat]) for each in state.all(Request).values() if each.seat in heir),
    )
    for memory in state.all(Explored).values():
        if memory.seat in heir:
            _pool(transaction, memory, heir[memory.seat])


def _pool(transaction: Transaction, memory: Explored, seat: str) -> None:
    pooled = replace(memory, id=memory.id.replace(memory.seat, seat), seat=seat)
    if own := transaction.state.get(Explored, pooled.id):
        cells = masks.packed(masks.unpacked(own.cells) | masks.unpacked(memory.cells))
        pooled = replace(own, cells=cells, walls=memory.walls | own.walls)
    transaction.remove(memory)
    transaction.put(pooled)
