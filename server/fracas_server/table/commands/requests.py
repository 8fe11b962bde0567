"""The GM's queue of things that players want to try and the rules lack."""

from msgspec.structs import replace

from fracas_rules import formula
from fracas_schema.cards import Ruling
from fracas_schema.commands import CombatAct, RequestAnswer, RequestDrop, RequestMake, RequestRoll, RulingEdit
from fracas_schema.documents import Request, Seat
from fracas_schema.values import Refusal
from fracas_server.table import exchanges
from fracas_server.table.commands.chat import post_roll
from fracas_server.table.commands.combat import intent_of
from fracas_server.table.commands.rulings import edits
from fracas_server.table.guards import require_free
from fracas_server.table.sheets.numbers import SheetNumbers, fighters_of
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import EVERY_GM

MOST_REQUESTS_A_SEAT = 10
_ANY_NUMBER = 7


def make(transaction: Transaction, do: RequestMake) -> None:
    seat = transaction.audience.seat or ""
    if not do.text.strip():
        raise Refusal("invalid", "Describe what you want to try.")
    if sum(request.seat == seat for request in transaction.state.all(Request).values()) >= MOST_REQUESTS_A_SEAT:
        raise Refusal("limit", f"You have {MOST_REQUESTS_A_SEAT} requests waiting. Withdraw one first.")
    transaction.created = transaction.chance.new_id("request")
    transaction.put(
        Request(id=transaction.created, seat=seat, at=transaction.chance.now, text=do.text.strip(), private=do.private)
    )
    transaction.label = "A request"


def answer(transaction: Transaction, do: RequestAnswer) -> None:
    """What was asked in private is never made public, whatever the answer says."""
    request, text = _request(transaction, do.request), do.text.strip()
    request = replace(request, private=request.private or do.private)
    _require_one_kind(do)
    if do.roll is not None:
        # Of several fighters the player has yet to pick one, so any name may turn out right.
        several = len(fighters_of(transaction.state, request.seat)) > 1
        names = SheetNumbers(transaction.state, transaction.audience, None, request.seat)
        formula.check(do.roll, names=(lambda _: _ANY_NUMBER) if several else names)
        transaction.put(replace(request, roll=do.roll, note=text))
    else:
        # The words do not name the effect, which may be secret.
        _close(transaction, request, "The GM’s answer", text or "The GM allows it.")
        if do.power is not None:
            _use_power(transaction, request, do)
        elif do.effect is not None:
            tokens = do.tokens or (_askers_token(transaction, request, "tokens"),)
            edits.edit(transaction, RulingEdit(edit="effect", tokens=tokens, options=do.effect))
    transaction.label = transaction.label or "Answer a request"


def roll(transaction: Transaction, do: RequestRoll) -> None:
    request = _request(transaction, do.request)
    if request.roll is None:
        raise Refusal("illegal", "The GM has not asked for a roll yet.")
    names = SheetNumbers(transaction.state, transaction.audience, do.token, request.seat)
    asker = transaction.state.all(Seat)[request.seat]
    stand_in = "" if asker.id == transaction.audience.seat else f"{transaction.speaker} rolled this for {asker.name}."
    lines = tuple(line for line in (request.text, request.note, stand_in) if line)
    post_roll(transaction, request.roll, names, "gm" if request.private else "public", lines, asker)
    transaction.remove(request)
    transaction.label = "Roll for a request"


def drop(transaction: Transaction, do: RequestDrop) -> None:
    request = _request(transaction, do.request)
    if request.seat == transaction.audience.seat:
        transaction.remove(request)
    else:
        _close(transaction, replace(request, private=True), "Dismissed", do.reason.strip() or "The GM passes on this.")
    transaction.label = "Drop a request"


def _require_one_kind(do: RequestAnswer) -> None:
    kinds = sum(kind is not None for kind in (do.roll, do.power, do.effect))
    if kinds > 1:
        raise Refusal("invalid", "An answer has at most one of a roll, a power and an effect.")
    if not (kinds or do.text.strip()):
        raise Refusal("invalid", "Answer with an outcome, a roll to make, a power or an effect.")
    if do.power is None and (do.token or do.target or do.to):
        raise Refusal("invalid", "“token”, “target” and “to” go with a power.")
    if do.effect is None and do.tokens:
        raise Refusal("invalid", "“tokens” goes with an effect.")


def _close(transaction: Transaction, request: Request, verdict: str, words: str) -> None:
    transaction.remove(request)
    transaction.announce(
        "request",
        request.text,
        lines=(words,),
        icon="gavel",
        speaker=transaction.state.all(Seat)[request.seat].name,
        rulings=(Ruling(summary=verdict),),
        privacy="gm" if request.private else "public",
        readers=(request.seat, EVERY_GM) if request.private else None,
    )


def _use_power(transaction: Transaction, request: Request, do: RequestAnswer) -> None:
    """As any action allowed by ruling, it may be out of turn or out of range, and on its user's turn it takes that."""
    if "power" not in transaction.state.rules.added_actions:
        raise Refusal("invalid", f"{transaction.state.rules.ruleset.name} has no powers.")
    user = do.token or _askers_token(transaction, request, "token")
    act = CombatAct(action="power", token=user, target=do.target, to=do.to, ruling=True)
    intent = intent_of(transaction.state, transaction.audience, act)
    require_free(transaction, order=True)
    exchanges.begin(transaction, replace(intent, power=do.power), ruling=Ruling(summary="Allowed by ruling"))


def _askers_token(transaction: Transaction, request: Request, field: str) -> str:
    state = transaction.state
    owned = [token.id for token in state.tokens.values() if state.fighter(token).owner == request.seat]
    if len(owned) != 1:
        name = state.all(Seat)[request.seat].name
        raise Refusal("invalid", f"{name} has {len(owned) or 'no'} tokens on the board, so name the “{field}”.")
    return owned[0]


def _request(transaction: Transaction, request_id: str) -> Request:
    request = transaction.state.get(Request, request_id)
    if request is None or not (transaction.audience.is_gm or request.seat == transaction.audience.seat):
        raise Refusal("not-found", "That request is no longer waiting.")
    return request
