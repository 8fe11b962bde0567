"""What a client can ask a table to do. A command is journalled, or refused and without effect."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, UnsetType

from fracas_schema.board_commands import AnyBoardDo
from fracas_schema.character_commands import AnyCharacterDo
from fracas_schema.do import Do, Ids
from fracas_schema.exchanges import Adjustment, Bout
from fracas_schema.hosting import AnyHostDo
from fracas_schema.library import AnyLibraryDo
from fracas_schema.values import Camera, Cell, Data, Defend, Elevation, Hint, IconName, Id, Name, Reason, Size, Text

Faces = Annotated[tuple[int, ...], Meta(max_length=100)]


class TokenCreate(Do, frozen=True, kw_only=True, tag="token.create"):
    """Make a fighter and place their token. With no `side`, an owned one joins "Party" and an NPC "Foes"."""

    name: Name
    at: Cell
    sheet: Data | None = None
    hidden: bool = False
    owner: Id | None = None
    side: Name | None = None
    alias: Name | None = None
    notes: Text = ""
    elevation: Elevation = 0.0
    size: Size = 1
    icon: IconName | None = None
    """With none, it follows from the name that players know. "initials" shows those."""
    count: Annotated[int, Meta(ge=1, le=50)] | None = None
    """Make so many, with numbered names, on the free cells nearest to `at`."""
    roll_hit_points: bool = False
    """Each one rolls the sheet's hit dice, in place of the hit points that it gives."""


class TokenEdit(Do, frozen=True, kw_only=True, tag="token.edit"):
    """Change the given fields. Outside combat a player may change their name and sheet.

    `sheet` is replaced whole or, given the `base` that it was edited from, only where it differs from that.
    """

    token: Id
    name: Name | UnsetType = UNSET
    sheet: Data | UnsetType = UNSET
    base: Data | UnsetType = UNSET
    hidden: bool | UnsetType = UNSET
    owner: Id | UnsetType | None = UNSET
    side: Name | UnsetType = UNSET
    alias: Name | UnsetType | None = UNSET
    notes: Text | UnsetType = UNSET
    elevation: Elevation | UnsetType = UNSET
    size: Size | UnsetType = UNSET
    icon: IconName | UnsetType | None = UNSET


class TokenMove(Do, frozen=True, kw_only=True, tag="token.move"):
    """The GM places any token anywhere. For a player whose token is in a combat, this is the `move` action."""

    token: Id
    to: Cell


class TokenDelete(Do, frozen=True, kw_only=True, tag="token.delete"):
    """Remove a token, and its fighter too unless they stand on another scene or `keep_fighter` is set."""

    token: Id
    keep_fighter: bool = False


class TokenOrders(Do, frozen=True, kw_only=True, tag="token.orders"):
    """Set a token's standing order for defences (null for the table's), and whether its player types in dice.

    With the GM's `turn_shown`, those who cannot see the token are told when it acts, but not where it is.
    """

    token: Id
    defend: Defend | UnsetType | None = UNSET
    physical: bool | UnsetType = UNSET
    turn_shown: bool | UnsetType = UNSET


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


class ChatSay(Do, frozen=True, kw_only=True, tag="chat.say"):
    """Say something. The text may hold `[[rolls]]`, or be a slash command.

    `@name` in a roll is a number from the sheet of `token`, or by default of the speaker's one fighter.
    """

    text: Text
    token: Id | None = None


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


class RequestMake(Do, frozen=True, kw_only=True, tag="request.make"):
    """Describe something that the rules lack. It goes to the GM's queue.

    Everyone reads it once it is answered, unless it is `private`: then only the sender and the GMs ever do.
    """

    text: Text
    private: bool = False


class RequestAnswer(Do, frozen=True, kw_only=True, tag="request.answer"):
    """Answer with an outcome in `text`, or with one of `roll`, `power` and `effect`, which `text` may explain.

    The player makes the `roll`. The `power` is used once by `token`, on `target` or at `to`. The `effect` is given to
    `tokens`. Both default to the asker's one token. `private` keeps the words and the roll to the asker and the GMs.
    """

    request: Id
    text: Text = ""
    roll: Reason | None = None
    private: bool = False
    power: Data | None = None
    token: Id | None = None
    target: Id | None = None
    to: Cell | None = None
    effect: Data | None = None
    tokens: Ids = ()


class RequestRoll(Do, frozen=True, kw_only=True, tag="request.roll"):
    """Make the roll that the GM asked for. `@name` reads the sheet of `token`, or of the asker's one fighter."""

    request: Id
    token: Id | None = None


class RequestDrop(Do, frozen=True, kw_only=True, tag="request.drop"):
    """Withdraw or dismiss a request. Its player is told of a dismissal in private, with the `reason`."""

    request: Id
    reason: Reason = ""


class TableControl(Do, frozen=True, kw_only=True, tag="table.control"):
    """Change how the table is run. These are never undone."""

    name: Name | UnsetType = UNSET
    review: bool | UnsetType = UNSET
    paused: bool | UnsetType = UNSET
    open_rolls: bool | UnsetType = UNSET
    physical_dice: bool | UnsetType = UNSET
    prompt_seconds: Annotated[int, Meta(ge=1, le=3600)] | UnsetType | None = UNSET
    spectators_see: Literal["party", "board"] | UnsetType = UNSET
    holding: bool | UnsetType = UNSET
    delay: Annotated[int, Meta(ge=0, le=300)] | UnsetType = UNSET
    forecast: bool | UnsetType = UNSET
    npc_defence: Defend | UnsetType = UNSET
    approve_changes: bool | UnsetType = UNSET
    hints: Annotated[tuple[Hint, ...], Meta(max_length=3)] | UnsetType = UNSET


class DisplaySet(Do, frozen=True, kw_only=True, tag="display.set"):
    """Point the display's camera, or with `invite` have it show the player link. These are never undone."""

    camera: Camera | UnsetType = UNSET
    invite: bool | UnsetType = UNSET


class RulesSet(Do, frozen=True, kw_only=True, tag="rules.set"):
    """Change the given settings of the rule set."""

    settings: Data


class RulesChart(Do, frozen=True, kw_only=True, tag="rules.chart"):
    """Replace the given rows of a chart, matched by their `id`, or with null put the whole chart back."""

    chart: Id
    rows: Annotated[tuple[Data, ...], Meta(max_length=500)] | None


class RulesImport(Do, frozen=True, kw_only=True, tag="rules.import"):
    """Replace the settings and house rules with those of an exported file: its bytes, or its text."""

    file: Any


class SeatCreate(Do, frozen=True, kw_only=True, tag="seat.create"):
    """Make a seat with a link of its own, for a co-GM or a player."""

    name: Name
    role: Literal["gm", "player"]


class SeatEdit(Do, frozen=True, kw_only=True, tag="seat.edit"):
    """Rename a seat (a player may rename their own), or change its role."""

    seat: Id
    name: Name | UnsetType = UNSET
    role: Literal["gm", "player"] | UnsetType = UNSET


class SeatUndo(Do, frozen=True, kw_only=True, tag="seat.undo"):
    """Take back the sender's last act on the scene before them, or for a GM on the shown scene the last play."""


class SeatRemove(Do, frozen=True, kw_only=True, tag="seat.remove"):
    """Remove a seat and its link. Its fighters stay player characters, for the GM to play or assign.

    A co-GM may have copied others' links. `replace_links` replaces all but the sender's and the first GM's.
    """

    seat: Id
    replace_links: bool = False


class SeatAdmit(Do, frozen=True, kw_only=True, tag="seat.admit"):
    """Let in whoever is waiting to reclaim the seat of this name."""

    name: Name


class SeatDeny(Do, frozen=True, kw_only=True, tag="seat.deny"):
    """Turn away whoever is waiting to reclaim the seat of this name."""

    name: Name


class SeatMerge(Do, frozen=True, kw_only=True, tag="seat.merge"):
    """Make two players' seats one. All that `seat` had goes to `into`, and its link opens that from now on."""

    seat: Id
    into: Id


class LinkReplace(Do, frozen=True, kw_only=True, tag="link.replace"):
    """Give a link a new key and drop whoever is on the old one. `link` is an id from the `links` query.

    A table has no "display" link until this makes one.
    """

    link: Id


class TableCreate(Do, frozen=True, kw_only=True, tag="table.create"):
    """For the host link: make a table. `demo` gives it a plain duel, or `showcase` a furnished fight."""

    name: Name
    rules: Id
    demo: bool = False
    showcase: bool = False


AnyDo = (
    TokenCreate
    | TokenEdit
    | TokenMove
    | TokenDelete
    | TokenOrders
    | CombatStart
    | BoutSettle
    | CombatJoin
    | CombatLeave
    | CombatEnd
    | CombatAct
    | CombatAutoplay
    | PromptAnswer
    | PromptBack
    | PromptCancel
    | ChatSay
    | RulingUndo
    | RulingRedo
    | RulingRewind
    | RulingChange
    | RulingKeep
    | RulingAccept
    | RulingVeto
    | RulingDiscard
    | RulingEdit
    | RulingTurn
    | RulingInitiative
    | BookmarkCreate
    | BookmarkDelete
    | RequestMake
    | RequestAnswer
    | RequestRoll
    | RequestDrop
    | TableControl
    | DisplaySet
    | RulesSet
    | RulesChart
    | RulesImport
    | SeatCreate
    | SeatEdit
    | SeatUndo
    | SeatRemove
    | SeatAdmit
    | SeatDeny
    | SeatMerge
    | LinkReplace
    | TableCreate
    | AnyHostDo
    | AnyBoardDo
    | AnyCharacterDo
    | AnyLibraryDo
)
