"""The turn order, the open prompt and the offers, as one viewer sees them."""

from typing import Literal

from fracas_schema.commands import CombatAct, PromptAnswer, RulingAccept
from fracas_schema.exchanges import Bout, QuestionKind
from fracas_schema.views.base import Shape


class PlaceView(Shape, frozen=True, kw_only=True):
    token: str
    initiative: int | None
    state: Literal["acting", "waiting", "delayed", "done", "idle", "out", "yielded"]
    """`idle` is a fighter who has no action in this phase."""
    fled: bool
    """Has `yielded` by running away."""
    band: str | None
    """For NPCs who share an initiative: the first of them that this viewer can see."""


class AttacksView(Shape, frozen=True, kw_only=True):
    left: int
    of: int


class UnseenPlaceView(Shape, frozen=True, kw_only=True):
    """The place in the turn order of a fighter whom the viewer cannot see, and whose turn the GM shows."""

    name: str
    after: int
    """How many places of `order` come before it."""
    acting: bool


class CombatView(Shape, frozen=True, kw_only=True):
    round: int
    clock: str
    """The time in the rule set's own words: "Turn 2 · Phase 4"."""
    order: tuple[PlaceView, ...]
    unseen: tuple[UnseenPlaceView, ...]
    current: str | None
    """The token whose turn it is; null if this viewer cannot see it."""
    turn: str | None
    """The id that an action must carry; null unless this viewer may act now."""
    attacks: AttacksView | None
    """For those who may see the sheet, if the fighter whose turn it is has more than one."""
    bout: Bout | None
    scores: dict[str, int]
    """In a bout that counts points, by side."""


class Waiting(Shape, frozen=True, kw_only=True):
    """Whom the table is waiting for."""

    text: str
    token: str | None
    yours: bool
    """It is this viewer's move. The GM may answer for a player, but then it is not theirs."""
    deadline: int | None
    """When the prompt's timer runs out, on the server's clock."""


class ChoiceView(Shape, frozen=True, kw_only=True):
    id: str
    label: str
    cost: str
    icon: str
    do: PromptAnswer


class PromptView(Shape, frozen=True, kw_only=True):
    """An open question, for those who may answer it."""

    id: str
    kind: QuestionKind
    token: str
    text: str
    choices: tuple[ChoiceView, ...]
    dice: str | None
    sides: tuple[int, ...]
    """For physical dice: the sides of each die to type in."""
    back: bool
    """Whether `prompt.back` leads to the choice before this one."""


class Offer(Shape, frozen=True, kw_only=True):
    label: str
    do: CombatAct | PromptAnswer | RulingAccept
