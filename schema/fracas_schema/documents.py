"""The documents that a table is made of. They are never changed, only replaced."""

from typing import Literal

from msgspec import Struct

from fracas_schema.cards import Card, Outcome, Ruling
from fracas_schema.exchanges import Exchange, Grid, Question, Tracker
from fracas_schema.pictures import MapPicture
from fracas_schema.values import (
    Camera,
    Cell,
    Colour,
    Data,
    Defend,
    DoorState,
    DrawingShape,
    Floor,
    Hint,
    Point,
    SideColour,
    Sight,
    Size,
    WallKind,
    ZoneKind,
)

# On one scene.
MOST_TOKENS = 500
MOST_WALLS = 10_000


class Document(Struct, frozen=True, kw_only=True, tag_field="kind", omit_defaults=True):
    id: str


class Settings(Document, frozen=True, kw_only=True, tag="settings"):
    """What is played, and where. One to a table."""

    rules: str
    scene: str
    values: Data = {}
    """The rule set's own settings."""
    house: dict[str, tuple[Data, ...]] = {}
    """By chart, the rows that differ from the rule set's."""


class Departure(Struct, frozen=True):
    """A token that has left a scene with the party, and where it stood."""

    token: str
    at: Cell
    elevation: float


class Scene(Document, frozen=True, kw_only=True, tag="scene"):
    name: str
    grid: Grid
    picture: MapPicture | None = None
    sight: Sight = "off"
    sight_range: int = 24
    departed: dict[str, Departure] = {}
    """By fighter."""
    floor: Floor = "stone"
    floors: dict[Floor, bytes] = {}
    """What is laid over `floor`. Cells are bits, as in `Fog`."""


class Wall(Document, frozen=True, kw_only=True, tag="wall"):
    scene: str
    a: Point
    b: Point
    build: WallKind = "wall"
    door: DoorState = "closed"
    secret: bool = False
    clear: bool = False
    """A door that can be seen through when it is shut, as bars can."""


class Zone(Document, frozen=True, kw_only=True, tag="zone"):
    """All the cells of a scene that are painted with one effect at one value."""

    scene: str
    effect: ZoneKind
    value: float
    cells: tuple[Cell, ...]


class Drawing(Document, frozen=True, kw_only=True, tag="drawing"):
    scene: str
    seat: str
    shape: DrawingShape
    points: tuple[Point, ...]
    colour: Colour
    text: str = ""
    hidden: bool = False


class Fog(Document, frozen=True, kw_only=True, tag="fog"):
    """What the GM has revealed or covered by hand, under the scene's id. Cells are bits, as in `Inputs.uncharted`."""

    revealed: bytes = b""
    covered: bytes = b""


class Explored(Document, frozen=True, kw_only=True, tag="explored"):
    """A page of what one seat has seen of one scene. Its memory is all its pages together."""

    scene: str
    seat: str
    cells: bytes
    walls: dict[str, bool]
    """Whether each stood open when it was last seen."""
    private: bool = False
    """Seen by a hidden token, and so not shared with the party."""


class Bearing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How a fighter's token stands, leaving aside where."""

    hidden: bool = False
    size: Size = 1
    elevation: float = 0.0


class FighterDocument(Document, frozen=True, kw_only=True, tag="fighter"):
    """A sheet and its wounds. A fighter with no owner is an NPC."""

    name: str
    side: str
    sheet: Data
    state: Data
    owner: str | None = None
    alias: str = ""
    notes: str = ""
    portrait: str | None = None
    icon: str | None = None
    bearing: Bearing | None = None
    """Of the token that was last taken off, or that an import left unplaced. The next one that is placed has it."""


class Token(Document, frozen=True, kw_only=True, tag="token"):
    """A fighter's place on a scene."""

    scene: str
    fighter: str
    at: Cell
    elevation: float = 0.0
    hidden: bool = False
    size: int = 1


class Combat(Document, frozen=True, kw_only=True, tag="combat"):
    """The combat under way. At most one to a table."""

    record: str
    turn: str
    """Made anew for every action, so that a second click is stale."""
    tracker: Tracker
    passes: int = 0
    """How many actions in a row have been a pass."""


class Prompt(Document, frozen=True, kw_only=True, tag="prompt"):
    """The open exchange and the question it waits on. At most one to a table."""

    ticket: str
    """The prompt's id on the wire."""
    exchange: Exchange
    question: Question
    first: int
    """The exchange's first entry."""
    cards: tuple[Card, ...]
    deadline: int | None = None


class CombatRecord(Document, frozen=True, kw_only=True, tag="record"):
    """Where in the journal a combat lies, for replay."""

    at: int
    first: int
    last: int | None = None
    winner: str | None = None
    rounds: int = 0
    off_air: bool = False
    """Spectators have been on the holding screen for all of it."""
    ended_off_air: bool = False
    winner_unseen: bool = False
    gave_up: dict[str, Literal["fled", "yielded"]] = {}
    """By token, as the combat ended."""
    before_bout: dict[str, Data] = {}
    """Each fighter's state as a bout began, until the GM has kept or wiped its wounds."""


class Display(Struct, frozen=True, omit_defaults=True):
    """What the GM has told the television at a real table."""

    camera: Camera = "action"
    scene: str | None = None
    """The one that a held camera is on."""
    invite: bool = False
    """It shows the player link."""


class Controls(Document, frozen=True, kw_only=True, tag="controls"):
    """How the GM runs the table. One to a table."""

    name: str
    review: bool = False
    paused: bool = False
    open_rolls: bool = False
    physical_dice: bool = False
    prompt_seconds: int | None = None
    spectators_see: Literal["party", "board"] = "party"
    holding: bool = False
    delay: int = 0
    """The seconds by which spectators are kept behind the table."""
    forecast: bool = False
    """Anyone may ask for each side's chance of victory."""
    npc_defence: Defend = "ask"
    """The standing order of every NPC who has none of their own."""
    side_colours: dict[str, SideColour] = {}
    archived: bool = False
    """Put away by the host, which changes only where it is listed."""
    approve_changes: bool = False
    """A player's change to their character waits for a GM."""
    display: Display | None = None
    """From when its link is first made."""
    hints: tuple[Hint, ...] = ()
    """Those that the GM of a showcase has yet to follow or dismiss."""


class Seat(Document, frozen=True, kw_only=True, tag="seat"):
    name: str
    role: Literal["gm", "player"]
    preparing: str | None = None
    """The scene that a GM is looking at in private."""
    merged: tuple[str, ...] = ()
    """The ids of the seats that have been merged into this one. Their links open it, and it reads their cards."""


class Claim(Document, frozen=True, kw_only=True, tag="claim"):
    """Someone on the player link says that a seat is theirs. Its id is a hash, in hex, of what only they know."""

    seat: str
    until: int
    admitted: bool = False
    resumable: bool = True
    """Whether another socket can take it up, by giving the same `join`."""
    doubted: bool = False
    """Someone else wants the seat. If the claim's socket is still open, its node takes this mark off."""

    @property
    def code(self) -> str:
        """Four digits, shown to both sides, by which a GM can check who is asking."""
        return f"{int(self.id, 16) % 10_000:04}"


class Orders(Document, frozen=True, kw_only=True, tag="orders"):
    """A fighter's standing orders, under the fighter's id."""

    defend: Defend | None = None
    physical: bool = False
    autoplay: str | None = None
    """The record of the combat for which the fighter is played automatically."""
    once: bool = False
    """Autoplay lasts for one turn."""
    turn_shown: bool = False
    """Those who cannot see the token are told its place in the turn order."""


class Draft(Document, frozen=True, kw_only=True, tag="draft"):
    """A stretch of an exchange that only the GM has seen. At most one to a table."""

    ticket: str
    exchange: Exchange
    cards: tuple[Card, ...]
    question: Question | None
    spent: str | None = None
    """The turn or prompt id that led to the draft."""
    public: tuple[str, ...] = ()
    """The questions whose answers have been published, and so cannot be changed in secret."""
    replaces: int | None = None
    """The first entry of the published exchange that accepting the draft rewinds."""
    undoes: tuple[str, ...] = ()
    keep: bool = False
    """Later play is run again, and not undone."""
    cannot_keep: str = ""
    veto: Ruling | None = None
    """The published exchange is struck out, and not changed."""
    dice: dict[str, tuple[int, ...]] = {}
    """Those that were rolled for new questions of later play, so that accepting gives what the GM was shown."""
    outcomes: tuple[Outcome, ...] = ()


class Request(Document, frozen=True, kw_only=True, tag="request"):
    """Something that a player wants to try and the rules lack."""

    seat: str
    at: int
    text: str
    roll: str | None = None
    note: str = ""
    private: bool = False
    """Only its seat and the GMs read it, its answer and its roll."""


class Written(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a player writes of their character."""

    name: str
    sheet: Data
    portrait: str | None = None
    icon: str | None = None


class Proposal(Document, frozen=True, kw_only=True, tag="proposal"):
    """A player's new character, or a change to one, that waits for a GM. Undoing its admission brings it back."""

    seat: str
    at: int
    wanted: Written
    fighter: str | None = None
    base: Written | None = None
    """For a change: the fighter as they then were."""
    state: Data = {}
    """For a new character, with `size`, `notes` and what their file's reader had to say."""
    size: Size = 1
    notes: str = ""
    warnings: tuple[str, ...] = ()
    returned: str | None = None
    """A GM has sent it back, for this reason, which may be empty."""


class Notebook(Document, frozen=True, kw_only=True, tag="notebook"):
    """The notes that a fighter's player and the GMs share, under the fighter's id. They are never undone."""

    text: str


class Bookmark(Document, frozen=True, kw_only=True, tag="bookmark"):
    name: str
    at: int
    top: int


class History(Document, frozen=True, kw_only=True, tag="history"):
    """The undo stack. Play entries point at the one below them, so only the top is kept. One to a table."""

    top: int = 0
    label: str = ""
    redo: tuple[int, ...] = ()
    """The tops that redo goes back to, the next one last."""
    redo_label: str = ""
    undone: tuple[str, ...] = ()
    """What each of the last of `redo` would bring back."""
    quiet: bool = False
    """Only preparation has been undone, so the table goes on acting by itself."""


PlayDocument = (
    Settings
    | Scene
    | Wall
    | Zone
    | Drawing
    | Fog
    | Explored
    | FighterDocument
    | Token
    | Combat
    | Prompt
    | CombatRecord
    | Proposal
)
"""What undo puts back."""

AnyDocument = PlayDocument | Controls | Seat | Claim | Orders | Notebook | Draft | Request | Bookmark | History

ONLY = "only"
"""The id of each document of which a table has one."""
