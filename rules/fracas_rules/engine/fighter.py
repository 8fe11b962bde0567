"""A fighter, as a rule holds one."""

from copy import copy
from typing import Any, Generic, TypeVar

from msgspec import Struct

from fracas_schema.cards import NAME_END, NAME_START
from fracas_schema.values import Cell

S = TypeVar("S", bound=Struct)
T = TypeVar("T", bound=Struct)


class Fighter(Generic[S, T]):
    """A working copy. A rule changes `state` in place, moves one with `fight.go`, and never changes the sheet.

    A fighter has no name here. Put the fighter in an f-string, and each viewer reads the name that they know.
    """

    __slots__ = ("_mention", "at", "elevation", "hidden", "id", "npc", "sheet", "side", "size", "state", "unseen")

    def __init__(
        self,
        id: str,
        side: str,
        sheet: S,
        state: T,
        at: Cell,
        *,
        npc: bool = True,
        elevation: float = 0.0,
        hidden: bool = False,
        size: int = 1,
        unseen: bool = False,
    ) -> None:
        self.id = id
        self.side = side
        self.sheet = sheet
        self.state = state
        self.at = at
        self.npc = npc
        self.elevation = elevation
        self.hidden = hidden
        self.size = size
        self.unseen = unseen
        self._mention = mention(id)

    def if_at(self, cell: Cell) -> "Fighter[S, T]":
        """A stand-in at another place, for asking the board how things would be there."""
        moved = copy(self)
        moved.at = cell
        return moved

    def __format__(self, spec: str) -> str:
        return self._mention

    def __str__(self) -> str:
        return self._mention

    def __repr__(self) -> str:
        return f"Fighter({self.id!r}, at={self.at}, {self.state})"


AnyFighter = Fighter[Any, Any]


def mention(fighter_id: str) -> str:
    """What stands for a fighter's name in a sentence."""
    return f"{NAME_START}{fighter_id}{NAME_END}"
