"""What belonged to a seat that has been merged belongs to the seat that took it in."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from fracas_schema.documents import Document, Drawing, Explored, FighterDocument, Proposal, Request, Seat
from fracas_server.table import masks
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.memory import blank_memory, remembering


def heirs(state: TableState) -> dict[str, str]:
    """For each seat that has been merged, the seat that it is now part of."""
    return {former: seat.id for seat in state.all(Seat).values() for former in seat.merged}


def hand_over(transaction: Transaction) -> None:
    """It follows a merge, and also every undo and correction, which may bring back documents from before one."""
    state = transaction.state
    if not (heir := heirs(state)):
        return
    transaction.put(*_handed_over(state, heir, (Drawing, Request, Proposal)))
    for memory in state.all(Explored).values():
        if memory.seat in heir:
            _pool(transaction, memory, heir[memory.seat])


def as_if_merged(past: TableState, seat: Seat) -> TableState:
    """A state from before the seat took in others, in which it already has their eyes and their memories."""
    handed = _handed_over(past, dict.fromkeys(seat.merged, seat.id), (Drawing, Explored))
    if handed and seat.id not in past.all(Seat):
        handed.append(seat)
    return past.with_documents({(type(each), each.id): each for each in handed}, past.seq) if handed else past


def _handed_over(
    state: TableState, heir: Mapping[str, str], kinds: Iterable[type[Drawing | Explored | Proposal | Request]]
) -> list[Document]:
    """The fighters and the documents of these kinds that name a merged seat, as they are when they name its heir."""
    fighters = state.all(FighterDocument).values()
    return [
        *(replace(each, owner=heir[each.owner]) for each in fighters if each.owner and each.owner in heir),
        *(replace(each, seat=heir[each.seat]) for k in kinds for each in state.all(k).values() if each.seat in heir),
    ]


def _pool(transaction: Transaction, page: Explored, seat: str) -> None:
    """Where the two remember a door differently, the heir's memory stands."""
    blank, pages = blank_memory(page.scene, seat, page.private), transaction.state.all(Explored)
    own = [p for _, p in sorted(pages.items()) if (p.scene, p.seat, p.private) == (page.scene, seat, page.private)]
    new = {wall: is_open for wall, is_open in page.walls.items() if not any(wall in each.walls for each in own)}
    transaction.remove(page)
    transaction.put(*remembering(blank, own, masks.unpacked(page.cells), new, {}))
