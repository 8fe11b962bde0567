"""Chat, its slash commands and typed rolls."""

import re
from functools import partial

from fracas_rules import formula
from fracas_schema.cards import FormulaRoll, Privacy
from fracas_schema.commands import ChatSay
from fracas_schema.documents import Seat
from fracas_schema.validation import quoted, suggestion
from fracas_schema.values import Refusal
from fracas_server.table.sheets.numbers import SheetNumbers
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import EVERY_GM

_ROLLS: dict[str, Privacy] = {
    "/r": "public",
    "/roll": "public",
    "/pr": "public",
    "/publicroll": "public",
    "/gmr": "gm",
    "/gmroll": "gm",
    "/br": "blind",
    "/broll": "blind",
    "/blindroll": "blind",
    "/sr": "self",
    "/selfroll": "self",
}
_WHISPERS, _EMOTES = ("/w", "/whisper"), ("/me", "/em", "/emote")
# The nearest spelling may be a roll that other people see, so no one of them is suggested.
_WHO_SEES = " Roll with /roll for everyone, /gmr for you and the GM, /br for the GM alone, or /sr for yourself."
_COMMAND = re.compile(r"(/[a-z]+)\s*(.*)", re.DOTALL | re.IGNORECASE)


def say(transaction: Transaction, do: ChatSay) -> None:
    transaction.label = "Chat"
    found = _COMMAND.fullmatch(do.text.strip())
    command, rest = (found[1].lower(), found[2]) if found else ("", do.text.strip())
    names = SheetNumbers(transaction.state, transaction.audience, do.token, transaction.audience.seat)
    if command in _ROLLS:
        post_roll(transaction, rest, names, _ROLLS[command])
    elif command in _WHISPERS:
        _whisper(transaction, rest, names)
    elif command in _EMOTES or not command:
        text, rolls = _with_rolls(transaction, rest, names)
        transaction.announce("emote" if command else "chat", text, rolls=rolls, speaker=transaction.speaker)
    else:
        hint = _WHO_SEES if suggestion(command, _ROLLS) else suggestion(command, [*_WHISPERS, *_EMOTES])
        raise Refusal("invalid", f"There is no chat command {quoted(command)}.{hint}")


def post_roll(
    transaction: Transaction,
    typed: str,
    names: SheetNumbers,
    privacy: Privacy,
    lines: tuple[str, ...] = (),
    whose: Seat | None = None,
) -> None:
    """The roll is the sender's, unless it is made for another seat."""
    rolls = formula.roll_each(typed, partial(transaction.chance.die, "formula"), names=names)
    seat, speaker = (whose.id, whose.name) if whose else (transaction.audience.seat or "", transaction.speaker)
    readers = {"public": None, "self": (seat,)}.get(privacy, (seat, EVERY_GM))
    # The roller reads a blind roll's sentence too, so its total stands only in `rolls`, which they are not sent.
    outcome = " blind" if privacy == "blind" else f": {', '.join(roll.outcome for roll in rolls)}"
    times = f" {len(rolls)} times" if len(rolls) > 1 else ""
    transaction.announce(
        "roll",
        f"{speaker} rolls {rolls[0].formula}{times}{outcome}",
        lines=(*lines, *names.lines),
        icon="dice",
        rolls=rolls,
        speaker=speaker,
        privacy=privacy,
        readers=readers,
    )


def _with_rolls(transaction: Transaction, text: str, names: SheetNumbers) -> tuple[str, tuple[FormulaRoll, ...]]:
    if not text:
        raise Refusal("invalid", "There is nothing to say: the message is empty.")
    return formula.roll_inline(text, partial(transaction.chance.die, "formula"), names=names)


def _whisper(transaction: Transaction, rest: str, names: SheetNumbers) -> None:
    """Anyone can rename their seat, so a whisper that more than one name fits goes to nobody."""
    if not rest:
        raise Refusal("invalid", "Say whom to whisper to: /w name message.")
    seats = transaction.state.all(Seat).values()
    fitting = _addressed(rest, {EVERY_GM: "GM"}) or _addressed(rest, {seat.id: seat.name for seat in seats})
    if not fitting:
        asked, known = rest.split()[0], dict.fromkeys(["gm", *(seat.name.lower() for seat in seats)])
        raise Refusal("not-found", f"Nobody at the table is called {quoted(asked)}.{suggestion(asked, known)}")
    if len(fitting) > 1:
        both = " or ".join(quoted(name) for _, name, _ in fitting[:2])
        raise Refusal("invalid", f"That could mean {both}. Put the name in [brackets], or have one seat renamed.")
    ((hearer, name, message),) = fitting
    text, rolls = _with_rolls(transaction, message, names)
    readers = (transaction.audience.seat or "", hearer)
    transaction.announce(
        "chat", text, rolls=rolls, speaker=transaction.speaker, addressee=name, privacy="whisper", readers=readers
    )


def _addressed(text: str, names: dict[str, str]) -> list[tuple[str, str, str]]:
    """Each hearer whose name begins the text, bare or in brackets or quotes, with that name and the rest."""
    fitting = []
    for hearer, name in sorted(names.items()):
        bare = re.escape(name)
        if found := re.match(rf'(?:{bare}|\[{bare}\]|"{bare}")(?:\s+|\Z)', text, re.IGNORECASE):
            fitting.append((hearer, name, text[found.end() :]))
    return fitting
