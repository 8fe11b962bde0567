"""Rolling a number of a sheet."""

from functools import partial

from msgspec.structs import replace

from fracas_rules import formula
from fracas_rules.interface import Check
from fracas_schema.cards import Tone
from fracas_schema.commands import SheetRoll
from fracas_schema.values import Refusal
from fracas_server.table.sheets.layout import Layout, full_name, roll_id
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import EVERY_GM, has_player, own_token


def roll(transaction: Transaction, do: SheetRoll) -> None:
    """It is talk, like a roll in the chat: it changes nothing, and is never undone."""
    state = transaction.state
    token = own_token(state, transaction.audience, do.token)
    rolls = {
        roll_id(section, line, place): (full_name(section, line), part.check, part.plain)
        for section in Layout(state, token).sections()
        for line in section.lines
        for place, part in enumerate(line.parts)
        if part.check
    }
    if do.roll not in rolls:
        raise Refusal("stale", "That number is no longer on the sheet.")
    fighter, (label, check, plain) = state.fighter(token), rolls[do.roll]
    if do.way and do.way != check.way and not plain:
        raise Refusal("invalid", f"{label} is not a plain number, and so is rolled in only one “way”.")
    check, about = replace(check, way=do.way or check.way), f"{fighter.name} · {label[:1].upper()}{label[1:]}"
    # At or under, a bonus raises the number. Otherwise it is added to the dice.
    added = (check.number * (check.way == "plus"), do.modifier * (check.way != "under"))
    typed = check.dice + "".join(f"{number:+}" for number in added if number)
    rolled = replace(formula.roll(typed, partial(transaction.chance.die, "formula")), flavour=about)
    tone, verdict = _verdict(check, int(rolled.total), do.modifier)
    private = do.private or token.hidden or not (state.shown and has_player(state, fighter))
    transaction.label = "Chat"
    transaction.created = transaction.announce(
        "roll",
        f"{fighter.name} rolls {label}: {rolled.total}{f'. {verdict}' if verdict else ''}",
        lines=(verdict,) if verdict else (),
        icon="dice",
        tone=tone,
        rolls=(rolled,),
        speaker=transaction.speaker,
        privacy="gm" if private else "public",
        readers=(transaction.audience.seat or "", EVERY_GM) if private else None,
    )


def _verdict(check: Check, total: int, modifier: int) -> tuple[Tone, str]:
    if check.way == "plus":
        return "plain", check.reads(total) if check.reads else ""
    under = check.way == "under"
    needs, working = check.number + modifier * under, check.working
    if modifier and under:
        working = f"{working or check.number}, {modifier:+}"
    made = total <= needs if under else total >= needs
    words = f"needed {needs} or {'less' if under else 'more'}{f' ({working})' if working else ''}"
    return ("hit", f"Success: {words}") if made else ("miss", f"Failure: {words}")
