"""The log, the play that can be rewound, and replays."""

from typing import Any

from fracas_schema.journal import Trail
from fracas_schema.views import CardView, Shape, View


class LogAnswer(Shape, frozen=True, kw_only=True):
    cards: tuple[CardView, ...]
    """Oldest first."""
    more: bool


class RulingsAnswer(LogAnswer, frozen=True, kw_only=True):
    undone: tuple[str, ...]
    """The ids of those cards that are not in the log."""


class Moment(Shape, frozen=True, kw_only=True):
    """One undo's worth of play."""

    entry: int
    at: int
    label: str


class HistoryAnswer(Shape, frozen=True, kw_only=True):
    moments: tuple[Moment, ...]
    more: bool


class RewindAnswer(HistoryAnswer, frozen=True, kw_only=True):
    returns: tuple[Moment, ...]
    """Undone play that would stand again, newest first."""
    stays: tuple[Moment, ...]
    """Later preparation that would be spared, newest first."""


class UndoAnswer(Shape, frozen=True, kw_only=True):
    label: str | None


class FightSummary(Shape, frozen=True, kw_only=True):
    fight: str
    at: int
    over: bool
    winner: str | None
    rounds: int


class FightsAnswer(Shape, frozen=True, kw_only=True):
    fights: tuple[FightSummary, ...]


class Frame(Shape, frozen=True, kw_only=True):
    """One step of a replay, applied like an update."""

    set: tuple[tuple[tuple[str, ...], Any], ...]
    unset: tuple[tuple[str, ...], ...]
    cards: tuple[CardView, ...]
    retract: tuple[str, ...]
    trails: tuple[Trail, ...]


class ReplayAnswer(Shape, frozen=True, kw_only=True):
    start: View
    frames: tuple[Frame, ...]
