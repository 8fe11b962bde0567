"""The story of one combat, as far as one viewer saw it."""

from typing import Literal

from fracas_schema.views import BlowView, Shape, TokenView


class RecapFighter(Shape, frozen=True, kw_only=True):
    token: str
    last_seen: TokenView
    """Without the sheet."""
    gave_up: Literal["fled", "yielded"] | None
    attacks: int
    landed: int
    dealt: int
    """The damage of their blows, where the rules give it as a number."""
    felled: int
    wounds: tuple[BlowView, ...]


class RecapMoment(Shape, frozen=True, kw_only=True):
    text: str
    """The sentence of its card."""
    step: int
    """Its place in each side's `strength`."""


class RecapRoll(Shape, frozen=True, kw_only=True):
    by: str
    label: str
    dice: str
    total: int
    chance: float
    """That it would succeed."""
    text: str
    """The sentence of its card."""


class RecapSide(Shape, frozen=True, kw_only=True):
    side: str
    strength: tuple[float, ...]
    """The mean health of its fighters, with 0 for one who is out or gave up: at the start, and after each change."""


class RecapAnswer(Shape, frozen=True, kw_only=True):
    fight: str
    at: int
    over: bool
    winner: str | None
    left_standing: str | None
    """The only side with anyone still fighting, of those whom the viewer saw."""
    rout: bool
    """It ended with someone running away."""
    verdict: str | None
    """The sentence that ended the combat."""
    rounds: int
    round_name: str
    fighters: tuple[RecapFighter, ...]
    sides: tuple[RecapSide, ...]
    turning_point: RecapMoment | None
    luckiest: RecapRoll | None
    """The success that was least likely, if the odds were against it."""
    unluckiest: RecapRoll | None
    """The failure that was least likely, likewise."""
