"""A card of the log, as one viewer reads it."""

from typing import Literal

from fracas_schema.cards import CardKind, CardRow, FormulaRoll, Grade, Manner, Pick, Privacy, Ref, Tone
from fracas_schema.status import BodyPart
from fracas_schema.values import Cell, Origin
from fracas_schema.views.base import Shape


class ModView(Shape, frozen=True, kw_only=True):
    label: str
    value: int
    origin: Origin


class TrialView(Shape, frozen=True, kw_only=True):
    """How a roll that succeeds or fails went. Whoever is not told what it `needs` gets no range and no chance."""

    by: str | None
    grade: Grade
    least: int | None
    most: int | None
    """The totals that succeed. An end is null if the dice cannot pass it."""
    chance: float | None
    late: bool
    """It was rolled after the blow had landed, as a save against being stunned is."""


class StepView(Shape, frozen=True, kw_only=True):
    """One roll, choice or look-up on a card."""

    label: str
    result: str
    origin: Origin
    ref: Ref | None
    dice: str | None
    faces: tuple[int, ...]
    total: int | None
    mods: tuple[ModView, ...]
    comes_to: int | None
    """Where `total` is the bare dice and a chart is read at their sum with the `mods`: that sum."""
    needs: str | None
    """What the roll was made against, in words: "Average: 7 or less"."""
    partial: bool
    """Some modifiers, and so `needs`, are kept from this viewer."""
    physical: bool
    ruled: bool
    question: str | None
    """For the GM: the key by which `ruling.change` names this step."""
    modifiable: bool
    picks: tuple[Pick, ...]
    row: str | None
    """The token in whose row of the card it stands."""
    trial: TrialView | None


class BlowView(Shape, frozen=True, kw_only=True):
    """Damage that reached a fighter."""

    token: str
    location: str | None
    damage: int | str
    words: str
    """What people call `damage`, where that is a row of a chart. Otherwise it is empty."""
    part: BodyPart | None
    """Where to draw it, under rules that have no locations."""
    harmless: bool
    critical: bool


class BlastView(Shape, frozen=True, kw_only=True):
    """A cone or a line runs from the card's actor towards `at`."""

    shape: Literal["burst", "cone", "line"]
    at: Cell
    size: int
    """In cells: a burst's radius, or the length of a cone or a line."""


class MoveView(Shape, frozen=True, kw_only=True):
    """What was tried, for the board to act out."""

    label: str
    """It can be empty for a follow-up, such as a free attack."""
    manner: Manner
    weapon: str | None
    """The icon of what it was made with."""
    blast: BlastView | None
    """Where an area fell, if this viewer could see that."""


class RulingView(Shape, frozen=True, kw_only=True):
    summary: str
    reason: str
    detail: str
    """For the GM: the original dice and the new ones."""
    secret: bool


class CardView(Shape, frozen=True, kw_only=True):
    id: str
    at: int
    """Milliseconds since 1970."""
    kind: CardKind
    text: str
    """The leading sentence, or what was said."""
    lines: tuple[str, ...]
    """What followed: "Viktor falls prone"."""
    icon: str
    tone: Tone
    actor: str | None
    target: str | None
    steps: tuple[StepView, ...]
    blows: tuple[BlowView, ...]
    move: MoveView | None
    winner: str | None
    """On the card that ends a combat: the side, if the sentence names it."""
    rows: tuple[CardRow, ...]
    """For a power or a check of morale: one for each fighter concerned whom this viewer could see."""
    rolls: tuple[FormulaRoll, ...]
    rulings: tuple[RulingView, ...]
    speaker: str | None
    addressee: str | None
    privacy: Privacy
    amendable: bool
    """For the GM: the card came from an exchange, so it can be changed, vetoed or rewound to."""
