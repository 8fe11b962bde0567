"""Seats' names. No two are alike, so that a whisper or a claim can only mean one person."""

import itertools
import unicodedata

from fracas_schema.documents import Seat
from fracas_schema.values import LONGEST_NAME
from fracas_server.table.state import TableState

_THE_GM = "gm"
"""A whisper to this name goes to every GM, whatever their seats are called."""


def plain(name: str) -> str:
    """The same for names that a reader or a whisper would not tell apart."""
    seen = "".join(letter for letter in unicodedata.normalize("NFKC", name) if unicodedata.category(letter) != "Cf")
    return " ".join(seen.casefold().split()).strip('[]"')


def is_taken(state: TableState, seat: Seat) -> bool:
    """Whether the seat's name is another's, or is one that only a GM may have."""
    others = {plain(other.name) for other in state.all(Seat).values() if other.id != seat.id}
    return plain(seat.name) in others or _poses_as_gm(seat.name, seat.role)


def distinct(state: TableState, name: str, role: str) -> str:
    """The name, or else the first free one of Ana-2, Ana-3 and so on. With a space, `/w Ana 2` would fit both."""
    name = "Player" if _poses_as_gm(name, role) else name.strip()
    taken = {plain(seat.name) for seat in state.all(Seat).values()}
    numbered = (f"{name[: LONGEST_NAME - len(f'-{number}')]}-{number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if plain(each) not in taken)


def _poses_as_gm(name: str, role: str) -> bool:
    return role != "gm" and plain(name) == _THE_GM
