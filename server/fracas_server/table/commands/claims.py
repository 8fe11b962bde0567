"""Claims: someone on the player link asks for a seat that is already there, and a GM says yes or no."""

from msgspec.structs import replace

from fracas_schema.commands import SeatAdmit, SeatDeny
from fracas_schema.documents import Claim, FighterDocument, Seat
from fracas_schema.validation import quoted, suggestion
from fracas_schema.values import Refusal
from fracas_server.table.seats.names import plain
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction

MOST_CLAIMS = 10


def make(transaction: Transaction, claim_id: str, name: str, seconds: float, *, resumable: bool = True) -> None:
    """A seat has one claim waiting at most, so that a GM who admits a name knows whom that lets in."""
    tidy(transaction)
    seat = _seat_called(transaction.state, name)
    if (earlier := transaction.state.get(Claim, claim_id)) and earlier.seat == seat.id:
        return
    others = [claim for claim in _waiting(transaction.state) if claim.id != claim_id]
    if any(claim.seat == seat.id for claim in others):
        raise Refusal(
            "limit", f"Someone is already waiting to be let in as {seat.name}. If it is not you, tell the GM."
        )
    if len(others) >= MOST_CLAIMS:
        raise Refusal("limit", f"{MOST_CLAIMS} people are already waiting for the GM to let them in. Try again soon.")
    until = transaction.chance.now + round(seconds * 1000)
    transaction.put(Claim(id=claim_id, seat=seat.id, until=until, resumable=resumable))
    transaction.label = "Claim a seat"


def tidy(transaction: Transaction, withdrawn: str | None = None) -> None:
    """Remove the claims that have expired, and the one that is withdrawn."""
    claims, now = transaction.state.all(Claim).values(), transaction.chance.now
    transaction.remove(*(claim for claim in claims if claim.until <= now or claim.id == withdrawn))
    transaction.label = "Drop a claim"


def doubt(transaction: Transaction, claim_id: str, *, doubted: bool) -> None:
    if (claim := transaction.state.get(Claim, claim_id)) and not claim.admitted:
        transaction.put(replace(claim, doubted=doubted))
    transaction.label = "Check a claim"


def waiting_for(state: TableState, name: str) -> Claim | None:
    seat = _seat_called(state, name)
    return next((claim for claim in _waiting(state) if claim.seat == seat.id), None)


def drop(transaction: Transaction, seat_id: str | None = None) -> None:
    """Remove the claims on a seat, or on all."""
    transaction.remove(*(claim for claim in transaction.state.all(Claim).values() if seat_id in (None, claim.seat)))


def admit(transaction: Transaction, do: SeatAdmit) -> None:
    transaction.put(replace(_claim_on(transaction, do.name), admitted=True))
    transaction.label = "Admit to a seat"


def deny(transaction: Transaction, do: SeatDeny) -> None:
    transaction.remove(_claim_on(transaction, do.name))
    transaction.label = "Deny a claim"


def _waiting(state: TableState) -> list[Claim]:
    return [claim for claim in state.all(Claim).values() if not claim.admitted]


def _claim_on(transaction: Transaction, name: str) -> Claim:
    tidy(transaction)
    seats = transaction.state.all(Seat)
    claims = [claim for claim in _waiting(transaction.state) if plain(seats[claim.seat].name) == plain(name)]
    if not claims:
        raise Refusal("not-found", f"Nobody is waiting to be let in as {quoted(name)}.")
    if len(claims) > 1:
        raise Refusal("illegal", f"Two seats are called {quoted(name)}. Merge them or rename one first.")
    return claims[0]


def _seat_called(state: TableState, name: str) -> Seat:
    """An older table may have namesakes. If only one of them plays anyone, the others were made by mistake."""
    called = [seat for seat in state.all(Seat).values() if plain(seat.name) == plain(name)]
    players = [seat for seat in called if seat.role == "player"]
    if called and not players:
        raise Refusal("forbidden", f"{called[0].name} is a GM's seat, which only its own link opens.")
    if not players:
        known = sorted(seat.name for seat in state.all(Seat).values() if seat.role == "player")
        raise Refusal("not-found", f"No seat at this table is called {quoted(name)}.{suggestion(name, known)}")
    owners = {fighter.owner for fighter in state.all(FighterDocument).values()}
    seat, *namesakes = [seat for seat in players if seat.id in owners] or players
    if namesakes:
        raise Refusal("illegal", f"Two seats are called {seat.name}. Ask the GM to merge them or to rename one.")
    return seat
