"""A fighter, as a rule holds one."""

from collections.abc import Hashable, Iterable, Mapping
from copy import copy
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.msgpack import encode

from fracas_rules.engine.bodies import AnyProp
from fracas_rules.engine.conditions import ConditionRule, Grip, HoldRule, Lasting, RollKind
from fracas_rules.engine.gear import NO_GEAR, Gear
from fracas_schema.cards import NAME_END, NAME_START, THE_GM, Mod
from fracas_schema.values import BodyKind, Cell

S = TypeVar("S", bound=Struct)
T = TypeVar("T", bound=Struct)

Snapshot = tuple[Any, ...]


class Fighter(Generic[S, T]):
    """A working copy. A rule changes `state` in place, never changes the sheet, and leaves the rest to the fight.

    A fighter has no name here. Put the fighter in an f-string, and each viewer reads the name that they know.
    """

    __slots__ = (
        "at", "body", "conditions", "elevation", "gear", "held_by", "hidden", "holding", "id", "mention", "npc", "out",
        "prop", "sheet", "side", "size", "state", "tallies", "unseen",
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
        self.mention = mention(id)
        self.body: BodyKind = "person"
        self.prop: AnyProp | None = None
        """Every object has one, and nobody else."""
        # The rest are replaced and never changed in place, so a copy of the fighter can share them.
        self.gear: Gear = NO_GEAR
        self.tallies: Mapping[str, int] = {}
        """What the engine counts until the fighter rests, such as the uses of a power."""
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
        if not self.conditions:
            return []
        return [
            Mod(each.label, each.modifiers[kind], each.origin, THE_GM if each.secret else None)
            for each in self.conditions
            if kind in each.modifiers
        ]

    def bonus(self, kind: RollKind) -> int:
        return sum(each.modifiers.get(kind, 0) for each in self.conditions) if self.conditions else 0

    @property
    def helpless(self) -> bool:
        return bool(self.conditions) and any(each.helpless for each in self.conditions)

    def tally(self, name: str, count: int) -> None:
        self.tallies = {key: value for key, value in {**self.tallies, name: count}.items() if value}

    def snapshot(self) -> Snapshot:
        """All that a rule can change, but for `state`."""
        return (
            self.sheet,
            self.at,
            self.hidden,
            self.conditions,
            self.held_by,
            self.holding,
            self.out,
            self.gear,
            self.tallies,
        )

    def restore(self, snapshot: Snapshot) -> None:
        (
            self.sheet,
            self.at,
            self.hidden,
            self.conditions,
            self.held_by,
            self.holding,
            self.out,
            self.gear,
            self.tallies,
        ) = snapshot

    def likeness(self) -> Hashable:
        """Equal for as long as nothing has happened to the fighter."""
        return (
            self.id,
            self.at,
            encode(self.state),
            tuple(self.conditions.items()),
            self.held_by,
            self.holding,
            self.gear,
        )

    def if_at(self, cell: Cell) -> "Fighter[S, T]":
        """A stand-in at another place, for asking the board how things would be there."""
        moved = copy(self)
        moved.at = cell
        return moved

    def __copy__(self) -> "Fighter[S, T]":
        twin = Fighter(self.id, self.side, self.sheet, self.state, self.at, npc=self.npc, elevation=self.elevation)
        twin.size, twin.unseen, twin.body, twin.prop = self.size, self.unseen, self.body, self.prop
        twin.restore(self.snapshot())
        return twin

    def __format__(self, spec: str) -> str:
        return self.mention

    def __str__(self) -> str:
        return self.mention

    def __repr__(self) -> str:
        return f"Fighter({self.id!r}, at={self.at}, {self.state})"


AnyFighter = Fighter[Any, Any]


def mention(fighter_id: str) -> str:
    """What stands for a fighter's name in a sentence."""
    return f"{NAME_START}{fighter_id}{NAME_END}"


def total(mods: Iterable[Mod]) -> int:
    """What some modifiers add up to."""
    return sum([mod.value for mod in mods])
