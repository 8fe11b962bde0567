"""A fighter, as a rule holds one."""

from collections.abc import Hashable, Mapping
from copy import copy
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.msgpack import encode

from fracas_rules.engine.conditions import ConditionRule, Grip, HoldRule, Lasting, RollKind
from fracas_schema.cards import NAME_END, NAME_START, Mod
from fracas_schema.values import Cell

S = TypeVar("S", bound=Struct)
T = TypeVar("T", bound=Struct)

Snapshot = tuple[Any, ...]


class Fighter(Generic[S, T]):
    """A working copy. A rule changes `state` in place, never changes the sheet, and leaves the rest to the fight.

    A fighter has no name here. Put the fighter in an f-string, and each viewer reads the name that they know.
    """

    __slots__ = (
        "_mention", "at", "conditions", "elevation", "held_by", "hidden", "holding", "id", "npc", "out", "sheet",
        "side", "size", "state", "unseen",
    )  # fmt: skip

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
        # The fight replaces these four, and never changes one in place, so a copy of the fighter can share them.
        self.conditions: Mapping[ConditionRule, Lasting] = {}
        self.held_by: tuple[Grip, ...] = ()
        self.holding: tuple[Grip, ...] = ()
        self.out: str | None = None
        """The label of the condition that has put the fighter out, if one has."""

    def left(self, condition: ConditionRule) -> int:
        """The rounds or turns that a condition has yet to run, or 0."""
        lasting = self.conditions.get(condition)
        return lasting.left if lasting else 0

    def grip_on(self, other: "Fighter[S, T]", *kinds: HoldRule) -> Grip | None:
        """This fighter's hold on another: of these kinds, or of any."""
        for grip in self.holding:
            if grip.on == other.id and (not kinds or grip.rule in kinds):
                return grip
        return None

    def modifiers(self, kind: RollKind) -> list[Mod]:
        """What the fighter's conditions add to a kind of roll."""
        return [
            Mod(each.label, each.modifiers[kind], each.origin) for each in self.conditions if kind in each.modifiers
        ]

    def bonus(self, kind: RollKind) -> int:
        return sum(each.modifiers.get(kind, 0) for each in self.conditions) if self.conditions else 0

    def snapshot(self) -> Snapshot:
        """All that a rule can change, but for `state`."""
        return self.sheet, self.at, self.hidden, self.conditions, self.held_by, self.holding, self.out

    def restore(self, snapshot: Snapshot) -> None:
        self.sheet, self.at, self.hidden, self.conditions, self.held_by, self.holding, self.out = snapshot

    def likeness(self) -> Hashable:
        """Equal for as long as nothing has happened to the fighter."""
        return self.id, self.at, encode(self.state), tuple(self.conditions.items()), self.held_by, self.holding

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
