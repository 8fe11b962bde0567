"""The dice that rules roll, and the bands that they read a roll by."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

from fracas_schema.cards import Goal, Grade, Ref
from fracas_schema.values import Origin

V = TypeVar("V", bound=Hashable)

MOST_DICE, MOST_SIDES = 20, 100
_NOTATION = re.compile(r"(?:([0-9]{0,3})d([0-9]{1,4})([+-][0-9]{1,3})?|([0-9]{1,3}))")

DiceText = Annotated[str, Meta(max_length=20, description="Dice such as 1D6, 2D4+1, or a plain number")]
"""Dice in a sheet or a chart. Call `dice` on it in `__post_init__`, so that a mistake is refused."""


class Dice(Struct, frozen=True, gc=False):
    """`count` dice of `sides`, plus `bonus`, and never under `least`. With no dice it is a plain number."""

    count: int
    sides: int
    bonus: int = 0
    least: int | None = None

    def __str__(self) -> str:
        if not self.count:
            return str(self.total(0))
        floor = "" if self.least is None else f", at least {self.least}"
        return f"{self.plain}{self.bonus:+}{floor}" if self.bonus else f"{self.plain}{floor}"

    @property
    def plain(self) -> str:
        """The dice alone, as one would pick them up."""
        return f"{self.count}D{self.sides}"

    def total(self, pips: int) -> int:
        total = pips + self.bonus
        return total if self.least is None or total > self.least else self.least


@lru_cache(maxsize=1024)
def dice(notation: str, least: int | None = None) -> Dice:
    """Read `1D6`, `d20`, `2D6+1` or `3`. Raises ValueError with the cause."""
    found = _NOTATION.fullmatch(notation.lower().replace(" ", "").replace("−", "-"))
    if not found:
        raise ValueError(f"“{notation}” is not dice; write them like 1D6 or 2D4+1")
    if found[4]:
        return Dice(0, 1, int(found[4]), least)
    count, sides = int(found[1] or 1), int(found[2])
    if not (1 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES):
        raise ValueError(f"“{notation}” must be 1 to {MOST_DICE} dice of 1 to {MOST_SIDES} sides")
    return Dice(count, sides, int(found[3] or 0), least)


def floored(notation: str, least: int) -> Dice:
    """Dice that never total less than `least`, and mention it only if they otherwise could."""
    plain = dice(notation)
    return plain if plain.count + plain.bonus >= least else dice(notation, least)


@lru_cache(maxsize=1024)
def totals(rolled: Dice) -> tuple[tuple[int, int], ...]:
    """Each total that the dice can give, ascending, with the number of ways to roll it."""
    ways = [1]
    for _ in range(rolled.count):
        ways = [sum(ways[max(0, n - rolled.sides + 1) : n + 1]) for n in range(len(ways) + rolled.sides - 1)]
    merged: Counter[int] = Counter()
    for above_least, count in enumerate(ways):
        merged[rolled.total(rolled.count + above_least)] += count
    return tuple(merged.items())


class Band(Struct, Generic[V], frozen=True, gc=False):
    """The totals up to `upto` that no earlier band took. `origin` and `ref` replace those of the roll.

    `grade` tells a board whether to show the roll as a success. A `value` of True or False says so by itself.
    """

    upto: int | None
    value: V
    label: str
    origin: Origin | None = None
    ref: Ref | None = None
    grade: Grade | None = None

    @property
    def graded(self) -> Grade | None:
        return self.grade or ("success" if self.value is True else "failure" if self.value is False else None)


class _Values(dict[int, V]):
    def __init__(self, bands: tuple[Band[V], ...]) -> None:
        self._bands = bands

    def __missing__(self, total: int) -> V:
        return self.setdefault(total, _band(self._bands, total).value)


def _band(bands: tuple[Band[V], ...], total: int) -> Band[V]:
    for band in bands:
        if band.upto is None or total <= band.upto:
            return band
    return bands[-1]


class Scale(Generic[V]):
    """How to read a roll: ascending bands, of which the last takes all that is left. A band may be empty.

    Odds follow each distinct value once, not each face. Build a scale once and keep it: it remembers its weights.
    """

    __slots__ = ("_goals", "_labels", "_weights", "adds", "after_halving", "bands", "needs", "values")

    def __init__(
        self,
        bands: Iterable[Band[V]],
        needs: str | None = None,
        *,
        adds: bool = False,
        after_halving: int | None = None,
    ) -> None:
        """With `adds`, the bands are a chart read at the dice plus the modifiers, and the step shows that sum.

        With `after_halving` too, the sum is halved, rounding down, and then that is added.
        """
        self.adds, self.after_halving = adds, after_halving
        self.bands = tuple(bands)
        self.needs = needs
        self.values = _Values(self.bands)
        """By total."""
        self._weights: dict[Dice, tuple[tuple[V, int], ...]] = {}
        self._labels: dict[Dice, tuple[str, ...]] = {}
        self._goals: dict[Dice, Goal] = {}

    def band(self, total: int) -> Band[V]:
        return _band(self.bands, total)

    def weights(self, rolled: Dice) -> tuple[tuple[V, int], ...]:
        """Each value that the dice can give, with the number of ways to roll it."""
        if rolled not in self._weights:
            merged: Counter[V] = Counter()
            for total, ways in totals(rolled):
                merged[_band(self.bands, total).value] += ways
            self._weights[rolled] = tuple(merged.items())
        return self._weights[rolled]

    def labels(self, rolled: Dice) -> tuple[str, ...]:
        """The results that the dice can give, in words."""
        if rolled not in self._labels:
            self._labels[rolled] = tuple(dict.fromkeys(self.band(total).label for total, _ in totals(rolled)))
        return self._labels[rolled]

    def goal(self, rolled: Dice) -> Goal:
        if rolled not in self._goals:
            every = totals(rolled)
            good = {total: ways for total, ways in every if self.band(total).graded in ("critical", "success")}
            least, most = (min(good), max(good)) if good else (None, None)
            self._goals[rolled] = Goal(
                None if least == every[0][0] else least,
                None if most == every[-1][0] else most,
                sum(good.values()) / sum(ways for _, ways in every),
            )
        return self._goals[rolled]


@lru_cache(maxsize=1024)
def at_most(target: int, yes: str = "Success", no: str = "Failure") -> Scale[bool]:
    """A roll that succeeds at or under `target`."""
    return Scale((Band(target, True, yes), Band(None, False, no)), f"{target} or less")


@lru_cache(maxsize=1024)
def at_least(target: int, yes: str = "Success", no: str = "Failure") -> Scale[bool]:
    """A roll that succeeds at or over `target`."""
    return Scale((Band(target - 1, False, no), Band(None, True, yes)), f"{target} or more")
