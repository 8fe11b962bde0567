"""An exchange as data: its inputs and the answers so far. Running the rules on these gives the same result again."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from fracas_schema.cards import Ruling
from fracas_schema.values import Cell, Data, GroundKind, Name, Point, ZoneKind

GridKind = Literal["square", "hex-rows-odd", "hex-rows-even", "hex-columns-odd", "hex-columns-even"]
"""Hexes in rows are pointy-topped, and in columns flat-topped. The odd or the even lines are offset by half a hex."""


class Grid(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    kind: GridKind
    columns: Annotated[int, Meta(ge=1, le=500)]
    rows: Annotated[int, Meta(ge=1, le=500)]
    scale: Annotated[float, Meta(ge=0.01, le=10_000)]
    """The width of a cell, in `units`."""
    units: Literal["m", "ft"]
    diagonal: Literal["one", "alternate", "two"] = "one"
    """What a diagonal step on squares costs: one cell, one and two by turns, or two."""


class Barrier(Struct, frozen=True, gc=False, cache_hash=True):
    """Nothing walks or strikes through it: a wall, a shut door or, if it is not opaque, a window."""

    a: Point
    b: Point
    opaque: bool
    door: bool = False
    """Anyone could open it: it is a door that is neither locked nor secret."""


class Patch(Struct, frozen=True, cache_hash=True):
    kind: ZoneKind
    value: float
    cells: tuple[Cell, ...]


class Terrain(Struct, frozen=True, cache_hash=True):
    barriers: tuple[Barrier, ...] = ()
    patches: tuple[Patch, ...] = ()
    base: "Terrain | None" = None
    """One whose barriers these begin with, such as the walls without the doors. Work on that is not done again."""


class Place(Struct, kw_only=True, omit_defaults=True):
    """One fighter's place in the turn order."""

    roll: int = 0
    ruled: int | None = None
    """An initiative that the GM has set, in place of the rules' own."""
    acted: bool = False
    delayed: bool = False
    yielded: bool = False
    fled: bool = False
    """Broke and ran, which counts as having yielded."""
    band: str | None = None
    """Those of one band share a roll for initiative."""
    tested: list[str] = []
    """The causes for which morale has been checked."""


class Ground(Struct, frozen=True):
    """A zone that a power has left."""

    name: str
    kind: GroundKind
    value: int
    cells: tuple[Cell, ...]
    left: int
    """The ends of a round that are still to pass."""
    rounds: int | None = None
    """Its length as its power gives it, which leaves out the round in which it began."""


class Bout(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """How a sporting combat is won. A side that is out has lost whatever this says."""

    ends: Literal["first-blood", "knock-out", "points", "rounds"]
    """`knock-out` is also won by a submission. `rounds` is won by the most points after them."""
    points: Annotated[int, Meta(ge=1, le=100)] = 3
    rounds: Annotated[int, Meta(ge=1, le=100)] = 3


class Tracker(Struct, kw_only=True, omit_defaults=True):
    """The turn order. The engine works on a copy, which is why this is not frozen."""

    places: dict[str, Place] = {}
    round: int = 0
    phase: int = 0
    current: str | None = None
    extra: list[str] = []
    """Fighters who act at once, before the order goes on."""
    in_extra: bool = False
    """The current turn is an extra one, and does not use up the fighter's own."""
    over: bool = False
    winner: str | None = None
    attacks: list[str] = []
    """The weapon of each attack so far in this turn, while more are to come."""
    grounds: list[Ground] = []
    bout: Bout | None = None
    scores: dict[str, int] = {}
    """In a bout, by side."""


class Piece(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A fighter and their token, as the rules see them. The id is the token's."""

    id: str
    side: str
    sheet: Data
    state: Data
    at: Cell
    npc: bool = True
    elevation: float = 0.0
    hidden: bool = False
    size: int = 1
    unseen: bool = False
    """Out of the acting player's sight. Like a hidden piece it blocks no move and is offered as no target."""


class Inputs(Struct, frozen=True, kw_only=True):
    grid: Grid
    pieces: tuple[Piece, ...]
    tracker: Tracker | None = None
    terrain: Terrain | None = None
    """Not stored with an exchange, since it cannot change while one is open."""
    uncharted: bytes = b""
    """The cells that the acting player has never seen, which no way may cross.

    A cell is bit `row × columns + column` of a little-endian number.
    """
    believed_shut: tuple[Barrier, ...] = ()
    """The open doors that the acting player last saw shut. They are among the barriers of `terrain`."""


class Adjustment(Struct, frozen=True, forbid_unknown_fields=True):
    """A modifier from the GM. It replaces the roll's modifier of the same label, if there is one."""

    label: Name
    value: Annotated[int, Meta(ge=-1000, le=1000)]


class Intent(Struct, frozen=True, kw_only=True, tag="act", omit_defaults=True):
    """A fighter's action."""

    action: str
    actor: str
    target: str | None = None
    to: Cell | None = None
    options: Data = {}
    situation: Data = {}
    by_ruling: bool = False
    power: Data | None = None
    """For the action `power`: one that is on no sheet, which the GM has allowed this once."""


class Edit(Struct, frozen=True, kw_only=True, tag="edit"):
    """One of the rule set's direct edits, made on each of some fighters."""

    edit: str
    fighters: tuple[str, ...]
    other: str | None
    options: Data


class Marshal(Struct, frozen=True, kw_only=True, tag="marshal", omit_defaults=True):
    """A change to who is fighting, to whose turn it is, or to where they stand."""

    change: Literal["begin", "join", "leave", "remove", "end", "turn", "initiative", "settle"]
    fighters: tuple[str, ...] = ()
    surprised: tuple[str, ...] = ()
    value: int | None = None
    bout: Bout | None = None
    bands: dict[str, str] = {}
    """By fighter, for those who begin or join."""


Cause = Intent | Edit | Marshal


class Answer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The dice that fell, or the choice that was made."""

    dice: str | None = None
    faces: tuple[int, ...] = ()
    choice: str | None = None
    physical: bool = False
    by: Literal["standing order", "timer", "autoplay", "default"] | None = None
    """What made the choice, if no person did."""


class Choice(Struct, frozen=True, gc=False):
    """One way to answer a question."""

    id: str
    label: str
    cost: str = ""
    icon: str = ""


QuestionKind = Literal["defence", "attack", "choice", "dice"]


class Question(Struct, frozen=True, kw_only=True):
    """What an exchange is waiting for."""

    key: str
    kind: QuestionKind
    who: str
    text: str
    choices: tuple[Choice, ...]
    dice: str | None = None
    sides: tuple[int, ...] = ()


class Exchange(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    fingerprint: str
    inputs: Inputs
    cause: Cause
    answers: dict[str, Answer] = {}
    adjustments: dict[str, tuple[Adjustment, ...]] = {}
    rulings: tuple[Ruling, ...] = ()
    review: bool = False
    """Each stretch of this exchange waits for the GM, whatever the table's review mode."""
