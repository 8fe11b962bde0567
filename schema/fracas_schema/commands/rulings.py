"""The GM's last word: rulings, undo, rewinds and bookmarks."""

from typing import Annotated

from msgspec import Meta

from fracas_schema.commands.base import Do, Faces, Ids
from fracas_schema.exchanges import Adjustment
from fracas_schema.values import Data, Id, Name, Reason


class RulingUndo(Do, frozen=True, kw_only=True, tag="ruling.undo"):
    """Undo the latest play, a whole exchange at a time."""


class RulingRedo(Do, frozen=True, kw_only=True, tag="ruling.redo"):
    """Put back what the latest undo or rewind took."""


class RulingRewind(Do, frozen=True, kw_only=True, tag="ruling.rewind"):
    """Go back to just before an `entry` of the history or a `card`, or to a `bookmark`.

    Later preparation stays if the point is a card, or with `spare`.
    """

    entry: int | None = None
    card: Id | None = None
    bookmark: Id | None = None
    spare: bool = False


class RulingChange(Do, frozen=True, kw_only=True, tag="ruling.change"):
    """Change one step of the `draft`, or of a published `card`, which opens a draft.

    Give exactly one of `faces`, `reroll`, `modifier` and `pick`. Only what has not been published can be `secret`.
    With `keep`, the play after a published card is run again, and not undone. A draft otherwise stays as it was opened.
    """

    question: str
    draft: Id | None = None
    card: Id | None = None
    faces: Faces | None = None
    reroll: bool = False
    modifier: Adjustment | None = None
    pick: Id | None = None
    reason: Reason = ""
    secret: bool = False
    keep: bool | None = None


class RulingKeep(Do, frozen=True, kw_only=True, tag="ruling.keep"):
    """Say whether the draft of a published card keeps the later play."""

    draft: Id
    keep: bool


class RulingAccept(Do, frozen=True, kw_only=True, tag="ruling.accept"):
    """Publish the draft."""

    draft: Id


class RulingVeto(Do, frozen=True, kw_only=True, tag="ruling.veto"):
    """Strike out the `draft` or a published `card`. A secret veto of a draft shows nothing.

    With `keep`, the play after a published card is run again, and not undone. With `preview`, its veto is a draft.
    """

    draft: Id | None = None
    card: Id | None = None
    reason: Reason = ""
    secret: bool = False
    keep: bool | None = None
    preview: bool = False


class RulingDiscard(Do, frozen=True, kw_only=True, tag="ruling.discard"):
    """Drop a draft that would have changed a published card. The card stands."""

    draft: Id


class RulingEdit(Do, frozen=True, kw_only=True, tag="ruling.edit"):
    """Make one of the rule set's direct edits (harm, healing, a condition, a hold) on each of `tokens`."""

    edit: Id
    tokens: Ids
    other: Id | None = None
    options: Data = {}
    reason: Reason = ""
    review: bool = False


class RulingTurn(Do, frozen=True, kw_only=True, tag="ruling.turn"):
    """Give the turn to a token."""

    token: Id
    reason: Reason = ""


class RulingInitiative(Do, frozen=True, kw_only=True, tag="ruling.initiative"):
    """Set a token's initiative, or with null give it back to the rules. No turn starts or ends."""

    token: Id
    value: Annotated[int, Meta(ge=-1000, le=1000)] | None
    reason: Reason = ""


class BookmarkCreate(Do, frozen=True, kw_only=True, tag="bookmark.create"):
    """Name the present moment, to rewind to later."""

    name: Name


class BookmarkDelete(Do, frozen=True, kw_only=True, tag="bookmark.delete"):
    """Forget a bookmark."""

    bookmark: Id
