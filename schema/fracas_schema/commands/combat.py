"""Commands that start, play and end a combat, and answer its prompts."""

from typing import Annotated, Literal

from msgspec import Meta

from fracas_schema.commands.base import Do, Faces, Ids
from fracas_schema.exchanges import Adjustment, Bout
from fracas_schema.values import Cell, Data, Id, Name, Reason


class CombatStart(Do, frozen=True, kw_only=True, tag="combat.start"):
    """Begin a combat between `tokens`, or all on the scene. `sides` moves tokens to other sides first.

    Objects take no part. With `share_initiative`, NPCs of one side whose names differ only by a number roll once.
    """

    tokens: Ids | None = None
    sides: dict[Id, Name] = {}
    surprised: Ids = ()
    bout: Bout | None = None
    share_initiative: bool = False


class BoutSettle(Do, frozen=True, kw_only=True, tag="bout.settle"):
    """After a bout, keep its wounds, or put its fighters back as they were before it."""

    wounds: Literal["keep", "wipe"]


class CombatJoin(Do, frozen=True, kw_only=True, tag="combat.join"):
    """Bring a token into the combat. A player may join with their own, on its own side."""

    token: Id
    side: Name | None = None
    surprised: bool = False


class CombatLeave(Do, frozen=True, kw_only=True, tag="combat.leave"):
    """Take a token out of the combat. A player may flee with their own, on its turn."""

    token: Id


class CombatEnd(Do, frozen=True, kw_only=True, tag="combat.end"):
    """End the combat with no winner."""


class CombatAct(Do, frozen=True, kw_only=True, tag="combat.act"):
    """Take one of the rule set's actions, or `move`, `pass`, `delay` or `yield`.

    `token` defaults to the one whose turn it is. The GM alone may give `situation`, `modifiers` (by question, as the
    odds name them), `review`, and `ruling`, which allows acting out of turn or out of reach. While there is no combat,
    a `token` can still give first aid, ready a weapon or use a power that does no harm.
    """

    action: Id
    turn: Id | None = None
    token: Id | None = None
    target: Id | None = None
    to: Cell | None = None
    options: Data = {}
    situation: Data = {}
    modifiers: dict[str, Annotated[tuple[Adjustment, ...], Meta(max_length=30)]] = {}
    review: bool = False
    ruling: bool = False
    reason: Reason = ""


class CombatAutoplay(Do, frozen=True, kw_only=True, tag="combat.autoplay"):
    """Hand tokens to the simulator's policy for their next turn or for the fight, or take them back."""

    tokens: Ids
    span: Literal["turn", "fight", "off"]


class PromptAnswer(Do, frozen=True, kw_only=True, tag="prompt.answer"):
    """Answer with one of the prompt's choices or, for physical dice, with the faces that came up."""

    prompt: Id
    choice: Id | None = None
    faces: Faces | None = None


class PromptBack(Do, frozen=True, kw_only=True, tag="prompt.back"):
    """Take back the choice that led straight to this prompt, and be asked it again."""

    prompt: Id


class PromptCancel(Do, frozen=True, kw_only=True, tag="prompt.cancel"):
    """Call off the open exchange. All is as it was before the action."""

    prompt: Id
    reason: Reason = ""
