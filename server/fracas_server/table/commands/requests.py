"""The GM's queue of things that players want to try and the rules lack."""

from msgspec.structs import replace

from fracas_rules import formula
from fracas_schema.cards import Ruling
from fracas_schema.commands import RequestAnswer, RequestDrop, RequestMake, RequestRoll
from fracas_schema.documents import Request, Seat
from fracas_schema.values import Refusal
from fracas_server.table.commands.chat import post_roll
from fracas_server.table.sheet_numbers import SheetNumbers, fighters_of
from fracas_server.table.transaction import Transaction

MOST_REQUESTS_A_SEAT = 10
_ANY_NUMBER = 7


def make(transaction: Transaction, do: RequestMake) -> None:
    seat = transaction.audience.seat or ""
    if not do.text.strip():
        raise Refusal("invalid", "Describe what you want to try.")
    if sum(request.seat == seat for request in transaction.state.all(Request).values()) >= MOST_REQUESTS_A_SEAT:
        raise Refusal("limit", f"You have {MOST_REQUESTS_A_SEAT} requests waiting. Withdraw one first.")
    transaction.created = transaction.chance.new_id("request")
    transaction.put(Request(id=transaction.created, seat=seat, at=transaction.chance.now, text=do.text.strip()))
    transaction.label = "A request"


def answer(transaction: Transaction, do: RequestAnswer) -> None:
    request, text = _request(transaction, do.request), do.text.strip()
    transaction.label = "Answer a request"
    if do.roll is not None:
        # Of several fighters the player has yet to pick one, so any name may turn out right.
        several = len(fighters_of(transaction.state, request.seat)) > 1
        names = SheetNumbers(transaction.state, transaction.audience, None, request.seat)
        formula.check(do.roll, names=(lambda _: _ANY_NUMBER) if several else names)
        transaction.put(replace(request, roll=do.roll, note=text))
        return
    if not text:
        raise Refusal("invalid", "Answer with an outcome, or with a roll to make.")
    transaction.remove(request)
    asker = transaction.state.all(Seat)[request.seat].name
    ruling = Ruling(summary="The GM’s answer")
    transaction.announce("request", request.text, lines=(text,), icon="gavel", speaker=asker, rulings=(ruling,))


def roll(transaction: Transaction, do: RequestRoll) -> None:
    request = _request(transaction, do.request)
    if request.roll is None:
        raise Refusal("illegal", "The GM has not asked for a roll yet.")
    names = SheetNumbers(transaction.state, transaction.audience, do.token, request.seat)
    post_roll(transaction, request.roll, names, "public", tuple(line for line in (request.text, request.note) if line))
    transaction.remove(request)
    transaction.label = "Roll for a request"


def drop(transaction: Transaction, do: RequestDrop) -> None:
    transaction.remove(_request(transaction, do.request))
    transaction.label = "Drop a request"


def _request(transaction: Transaction, request_id: str) -> Request:
    request = transaction.state.get(Request, request_id)
    if request is None or not (transaction.audience.is_gm or request.seat == transaction.audience.seat):
        raise Refusal("not-found", "That request is no longer waiting.")
    return request
