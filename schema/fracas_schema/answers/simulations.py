"""How many fights of a simulation came out."""

from fracas_schema.answers.actions import Share
from fracas_schema.views import Shape


class Rate(Shape, frozen=True, kw_only=True):
    """How often something happened, with its 95% confidence interval."""

    count: int
    rate: float
    low: float
    high: float


class Fate(Shape, frozen=True, kw_only=True):
    """How one fighter tends to end the fight."""

    token: str
    out: Rate
    health: float
    """The mean, from 1 down to 0."""
    endings: tuple[Share, ...]
    injuries: tuple[Share, ...]
    """The commonest first."""


class Simulation(Shape, frozen=True, kw_only=True):
    fights: int
    seed: int
    wins: dict[str, Rate]
    """By side."""
    draws: Rate
    lengths: tuple[tuple[int, int], ...]
    """Rounds, and how many fights lasted that long."""
    round_name: str
    fates: tuple[Fate, ...]


class ForecastAnswer(Shape, frozen=True, kw_only=True):
    wins: dict[str, float]
    """By side. Empty unless spectators can see two sides of a combat."""
    draws: float
    fights: int
    """How many were played."""
