"""How a rule set describes a fighter, in terms that the board can draw without knowing the rules."""

from typing import Literal

from msgspec import Struct

from fracas_schema.values import Posture

BodyPart = Literal["head", "chest", "abdomen", "left-arm", "right-arm", "left-leg", "right-leg"]


class Condition(Struct, frozen=True):
    """A state that anyone who sees the token can see. `detail` is only for those who may see the sheet."""

    id: str
    label: str
    icon: str
    detail: str = ""
    rounds: int | None = None
    """Of an effect that runs out, how many are left."""
    secret: bool = False
    """Only a GM is sent it."""
    helpless: bool = False
    """Of an effect that leaves its bearer unable to fight."""


class Hold(Struct, frozen=True):
    """This fighter's grip on another. `firm` is full control, as against a struggle."""

    on: str
    label: str
    firm: bool


class Wound(Struct, frozen=True):
    """An injury, drawn on `parts` of the body outline. `severity` runs from 1, a scratch, to 4, critical."""

    parts: tuple[BodyPart, ...]
    label: str
    detail: str
    severity: int


class Figure(Struct, frozen=True):
    """A number worked out from the sheet, such as base damage."""

    label: str
    value: str


class Status(Struct, frozen=True, kw_only=True):
    health: float
    """From 1, unhurt, down to 0."""
    health_detail: str
    out: str | None
    """Why the fighter cannot fight on, in a word or two: "Unconscious"."""
    posture: Posture
    conditions: tuple[Condition, ...] = ()
    holds: tuple[Hold, ...] = ()
    wounds: tuple[Wound, ...] = ()
    figures: tuple[Figure, ...] = ()
