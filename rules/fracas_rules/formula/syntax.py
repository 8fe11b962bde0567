"""A formula once it has been read. `at` is where a part starts in the text, for errors to point at."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeAlias, TypeVar

Operand = TypeVar("Operand")


class Effect(Enum):
    KEEP_HIGHEST = auto()
    KEEP_LOWEST = auto()
    DROP_HIGHEST = auto()
    DROP_LOWEST = auto()
    REROLL_ONCE = auto()
    REROLL = auto()
    EXPLODE_ONCE = auto()
    EXPLODE = auto()
    COUNT_SUCCESSES = auto()
    COUNT_FAILURES = auto()
    AT_LEAST = auto()
    AT_MOST = auto()


SELECTING = frozenset({Effect.KEEP_HIGHEST, Effect.KEEP_LOWEST, Effect.DROP_HIGHEST, Effect.DROP_LOWEST})
REROLLING = frozenset({Effect.REROLL_ONCE, Effect.REROLL})
EXPLODING = frozenset({Effect.EXPLODE_ONCE, Effect.EXPLODE})
COUNTING = frozenset({Effect.COUNT_SUCCESSES, Effect.COUNT_FAILURES})
CLAMPING = frozenset({Effect.AT_LEAST, Effect.AT_MOST})


@dataclass(frozen=True)
class Modifier(Generic[Operand]):
    """Such as `kh3` or `x2>4`. Its operands are nodes as it is read, and numbers as it is applied."""

    at: int
    effect: Effect
    operand: Operand | None = None
    comparison: str = "="
    times: Operand | None = None


@dataclass(frozen=True)
class Number:
    at: int
    digits: str
    named: bool = False
    """It was read from a sheet."""


@dataclass(frozen=True)
class Dice:
    """A group of dice. `sides` is None for Fate dice."""

    at: int
    count: Node
    sides: Node | None
    modifiers: tuple[Modifier[Node], ...]
    notation: str


@dataclass(frozen=True)
class Call:
    """A function of one value. A leading minus is the function `-`, and plain brackets are the one with no name."""

    at: int
    function: str
    argument: Node


@dataclass(frozen=True)
class Operation:
    at: int
    operator: str
    operand: Node


@dataclass(frozen=True)
class Chain:
    """Operations of one precedence, from left to right. It is flat so that a long sum is not a deep tree."""

    at: int
    first: Node
    operations: tuple[Operation, ...]


@dataclass(frozen=True)
class Labelled:
    at: int
    inner: Node
    label: str


@dataclass(frozen=True)
class Group:
    """`{a, b}kh`, `max(a, b)` or `min(a, b)`: the sum of the members that are kept. `shape` has a `%s` for them."""

    at: int
    members: tuple[Node, ...]
    effect: Effect | None
    number: int
    shape: str


@dataclass(frozen=True)
class Check:
    """A comparison of two totals, which counts 1 for a success and 0 for a failure."""

    at: int
    left: Node
    comparison: str
    right: Node


Node: TypeAlias = Number | Dice | Call | Chain | Labelled | Group | Check


@dataclass(frozen=True)
class Formula:
    root: Node
    text: str
    flavour: str
    times: int
    notes: tuple[str, ...]
    """How something in it was read, where another reading is likely."""
