"""Seats and links. None of this is ever undone."""

from typing import Literal

from msgspec import UNSET
from msgspec.structs import replace

from fracas_schema.commands import LinkReplace, SeatCreate, SeatEdit, SeatMerge, SeatRemove
from fracas_schema.documents import Request, Seat
from fracas_schema.validation import quoted
from fracas_schema.values import Refusal
from fracas_server.table.commands import claims, display
from fracas_server.table.guards import with_given
from fracas_server.table.seats import names
from fracas_server.table.transaction import KeyChange, Transaction
from fracas_server.table.visibility.audience import DISPLAY_LINK, GM_SEAT, PLAYER_LINK, SPECTATOR_LINK

MOST_SEATS = 100


def take_seat(
    transaction: Transaction, name: str, role: Literal["gm", "player"], joined_with: str | None = None
) -> None:
    transaction.require_room(Seat, MOST_SEATS, "seats")
    transaction.created = transaction.chance.new_id("seat")
    transaction.put(Seat(id=transaction.created, name=names.distinct(transaction.state, name, role), role=role))
    transaction.give_key(transaction.created, joined_with)
    transaction.label = "A new seat"


def create(transaction: Transaction, do: SeatCreate) -> None:
    take_seat(transaction, do.name, do.role)


def edit(transaction: Transaction, do: SeatEdit) -> None:
    if not transaction.audience.is_gm and (do.seat != transaction.audience.seat or do.role is not UNSET):
        raise Refusal("forbidden", "A player can only rename their own seat.")
    was = _seat(transaction, do.seat)
    seat = with_given(was, do, "name", "role")
    if seat.id == GM_SEAT and seat.role != "gm":
        raise Refusal("illegal", "The table's first GM stays a GM.")
    renamed = names.plain(seat.name) != names.plain(was.name)
    if renamed and names.is_taken(transaction.state, seat):
        raise Refusal("illegal", f"The name {quoted(seat.name.strip())} is taken at this table. Choose another.")
    if seat.role != was.role:
        _shut_other_ways_in(transaction, seat)
    transaction.put(replace(seat, name=seat.name.strip(), preparing=seat.preparing if seat.role == "gm" else None))
    transaction.label = "Edit a seat"


def remove(transaction: Transaction, do: SeatRemove) -> None:
    seat = _seat(transaction, do.seat)
    if seat.id == GM_SEAT:
        raise Refusal("illegal", "The table's first GM cannot be removed. Replace the link instead.")
    transaction.remove(
        seat, *(request for request in transaction.state.all(Request).values() if request.seat == seat.id)
    )
    _shut_other_ways_in(transaction, seat)
    transaction.keys.append(KeyChange(seat.id, None))
    transaction.revoked.append(seat.id)
    if do.replace_links:
        others = transaction.state.all(Seat).keys() - {GM_SEAT, transaction.audience.seat}
        displays = [DISPLAY_LINK] if transaction.state.controls.display else []
        for link in (PLAYER_LINK, SPECTATOR_LINK, *displays, *sorted(others)):
            _new_key(transaction, link)
    transaction.label = "Remove a seat"


def merge(transaction: Transaction, do: SeatMerge) -> None:
    """The seat's key is kept, so that its devices come back by themselves. `hand_over` passes on what it had."""
    seat, into = _seat(transaction, do.seat), _seat(transaction, do.into)
    if seat.id == into.id:
        raise Refusal("illegal", "Choose two different seats to merge.")
    if "gm" in (seat.role, into.role):
        raise Refusal("illegal", "Only players' seats can be merged, since a GM's opens every secret.")
    claims.drop(transaction, seat.id)
    transaction.remove(seat)
    transaction.put(replace(into, merged=(*into.merged, seat.id, *seat.merged)))
    transaction.label = "Merge two seats"


def replace_link(transaction: Transaction, do: LinkReplace) -> None:
    if not transaction.audience.is_gm and do.link != transaction.audience.seat:
        raise Refusal("forbidden", "A player can only replace the link of their own seat.")
    if do.link == DISPLAY_LINK:
        display.set_up(transaction)
    elif do.link not in (PLAYER_LINK, SPECTATOR_LINK):
        _seat(transaction, do.link)
    _new_key(transaction, do.link)
    transaction.label = "Replace a link"


def _new_key(transaction: Transaction, link: str) -> None:
    transaction.give_key(link)
    transaction.revoked.append(link)
    if seat := transaction.state.get(Seat, link):
        _shut_other_ways_in(transaction, seat)
    elif link == PLAYER_LINK:
        claims.drop(transaction)
        display.stop_inviting(transaction)


def _shut_other_ways_in(transaction: Transaction, seat: Seat) -> None:
    claims.drop(transaction, seat.id)
    transaction.keys += (KeyChange(former, None) for former in seat.merged)


def _seat(transaction: Transaction, seat_id: str) -> Seat:
    seat = transaction.state.get(Seat, seat_id)
    if seat is None:
        raise Refusal("not-found", "There is no such seat.")
    return seat
