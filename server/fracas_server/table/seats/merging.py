"""What belonged to a seat that has been merged belongs to the seat that took it in."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from fracas_schema.documents import Document, Drawing, FighterDocument, Proposal, Request, Seat
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction


def heirs(state: TableState) -> dict[str, str]:
    """For each seat that has been merged, the seat that it is now part of."""
    return {former: seat.id for seat in state.all(Seat).values() for former in seat.merged}


def hand_over(transaction: Transaction) -> None:
    """It follows a merge, and also every undo and correction, which may bring back documents from before one."""
    if heir := heirs(transaction.state):
        transaction.put(*_handed_over(transaction.state, heir, (Drawing, Request, Proposal)))


def after_merges(state: TableState) -> TableState:
    """The state with each fighter of a merged seat handed to its heir."""
    return _with(state, _handed_over(state, heirs(state), ()))


def as_if_merged(past: TableState, seat: Seat) -> TableState:
    """A state from before the seat took in others, in which it already has their eyes and their memories."""
    handed = _handed_over(past, dict.fromkeys(seat.merged, seat.id), (Drawing,))
    then = past.get(Seat, seat.id)
    if then is None or then.merged != seat.merged:
        handed.append(replace(then or seat, merged=seat.merged))
    return _with(past, handed)


def _with(state: TableState, documents: Sequence[Document]) -> TableState:
    return state.with_documents({(type(each), each.id): each for each in documents}, state.seq) if documents else state


def _handed_over(
    state: TableState, heir: Mapping[str, str], kinds: Iterable[type[Drawing | Proposal | Request]]
) -> list[Document]:
    """The fighters and the documents of these kinds that name a merged seat, as they are when they name its heir."""
    fighters = state.all(FighterDocument).values()
    return [
        *(replace(each, owner=heir[each.owner]) for each in fighters if each.owner and each.owner in heir),
        *(replace(each, seat=heir[each.seat]) for k in kinds for each in state.all(k).values() if each.seat in heir),
    ]
