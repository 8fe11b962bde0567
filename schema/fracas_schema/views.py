"""What one viewer knows of a table. Every field is always present; what a viewer may not know is null or empty."""

from typing import Literal

from msgspec import Struct

from fracas_schema.cards import CardKind, CardRow, FormulaRoll, Grade, Manner, Outcome, Pick, Privacy, Ref, Tone
from fracas_schema.commands import CombatAct, PromptAnswer, RulingAccept
from fracas_schema.exchanges import Bout, Grid, QuestionKind
from fracas_schema.pictures import MapPicture
from fracas_schema.status import BodyPart, Condition, Figure, Hold, Wound
from fracas_schema.values import (
    BodyKind,
    Camera,
    Cell,
    Colour,
    Data,
    Defend,
    DoorState,
    DrawingShape,
    Floor,
    GroundKind,
    Hint,
    Origin,
    Passage,
    Point,
    Posture,
    Role,
    SideColour,
    Sight,
    WallKind,
    ZoneKind,
)


class Shape(Struct, frozen=True, kw_only=True):
    """The base of all that is sent to a client."""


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


class WeaponView(Shape, frozen=True, kw_only=True):
    name: str
    icon: str
    summary: str
    state: Literal["in-hand", "stowed", "dropped", "broken", "taken"]
    """`taken` is in someone else's hands."""
    natural: bool
    """A part of the fighter, such as teeth."""
    left: int | None
    load: int | None
    """The ammunition when full. Null if it takes none."""


class PowerView(Shape, frozen=True, kw_only=True):
    name: str
    icon: str
    summary: str
    left: int | None
    uses: int | None


class PropView(Shape, frozen=True, kw_only=True):
    """An object, as anyone can tell it by looking."""

    icon: str
    movement: Passage
    cover: int
    weapon: str | None
    carried: bool
    """Someone has picked it up, so it is not on the floor."""


class ItemView(Shape, frozen=True, kw_only=True):
    """A weapon that lies on the board."""

    name: str
    icon: str
    at: Cell


class GroundView(Shape, frozen=True, kw_only=True):
    """What a power has left, as far as the viewer can see it."""

    name: str
    kind: GroundKind
    value: int
    cells: tuple[Cell, ...]
    rounds: int


class SheetView(Shape, frozen=True, kw_only=True):
    """The part of a token that others do not see of an NPC."""

    values: Data
    """The sheet, with every field, as the rule set's `sheet` schema describes it."""
    health: str
    wounds: tuple[Wound, ...]
    figures: tuple[Figure, ...]
    weapons: tuple[WeaponView, ...]
    powers: tuple[PowerView, ...]
    notes_mark: int
    """Changes with the notes that the query `sheet` gives. It is 0 for a viewer who may not read them."""


class OrdersView(Shape, frozen=True, kw_only=True):
    defend: Defend
    inherited: bool
    """The token has no standing order of its own, so `defend` is the table's."""
    physical: bool
    autoplay: Literal["turn", "fight", "off"]
    turn_shown: bool
    """For the GM."""


class TokenView(Shape, frozen=True, kw_only=True):
    name: str
    """The true name for the GM and of a player character, else the alias if there is one."""
    at: Cell
    size: int
    portrait: str | None
    icon: str | None
    """Shown if there is no portrait. With neither, a token shows its initials."""
    elevation: float
    side: str
    colour: SideColour | None
    """Its side's, if the GM has chosen one."""
    owner: str | None
    npc: bool
    yours: bool
    """This viewer may act for the token."""
    hidden: bool
    health: float
    """From 1 down to 0. Of an NPC, others see only the level that goes with the word."""
    health_word: str
    out: str | None
    posture: Posture
    body: BodyKind
    prop: PropView | None
    conditions: tuple[Condition, ...]
    holds: tuple[Hold, ...]
    sheet: SheetView | None
    orders: OrdersView | None
    alias: str | None
    """For the GM."""
    notes: str | None
    """For the GM."""


class SceneView(Shape, frozen=True, kw_only=True):
    id: str
    name: str
    grid: Grid
    picture: MapPicture | None
    floor: Floor
    sight: Sight
    sight_range: int
    shown: bool
    """False while a GM looks at it in private. The view then has no combat and no prompt."""


class WallView(Shape, frozen=True, kw_only=True):
    """To all but the GM, a secret door that is shut is a wall, and a locked door is a closed one."""

    a: Point
    b: Point
    kind: WallKind
    door: DoorState | None
    secret: bool
    clear: bool
    """A door that can be seen through."""


class ZoneView(Shape, frozen=True, kw_only=True):
    kind: ZoneKind
    value: float
    cells: tuple[Cell, ...]


class DrawingView(Shape, frozen=True, kw_only=True):
    shape: DrawingShape
    points: tuple[Point, ...]
    colour: Colour
    text: str
    hidden: bool
    yours: bool
    """This viewer may delete it."""


class FogView(Shape, frozen=True, kw_only=True):
    """Sets of cells, as run lengths along the rows from the top left: so many out, so many in, so many out…

    The GM is given the party's, to draw faintly.
    """

    visible: tuple[int, ...]
    explored: tuple[int, ...]
    """Includes the visible."""
    revealed: tuple[int, ...]
    """For the GM: by hand."""
    covered: tuple[int, ...]
    """For the GM: by hand."""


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


class SeatView(Shape, frozen=True, kw_only=True):
    name: str
    role: Role


class ClaimView(Shape, frozen=True, kw_only=True):
    """Someone is waiting for `seat.admit` with this `name`. Their own screen shows the same `code`."""

    name: str
    code: str
    until: int


class RequestView(Shape, frozen=True, kw_only=True):
    """In the GM's queue, or waiting for its player's `roll`."""

    seat: str
    at: int
    text: str
    roll: str | None
    note: str
    private: bool
    """Only its seat and the GMs will read it, its answer and its roll."""


class SheetChange(Shape, frozen=True, kw_only=True):
    label: str
    old: str
    new: str
    """Either is empty where there is none."""


class ProposalView(Shape, frozen=True, kw_only=True):
    """A new character, or a change to one, for its seat and the GMs."""

    seat: str
    at: int
    name: str
    portrait: str | None
    icon: str | None
    sheet: Data
    """As it would be."""
    fighter: str | None
    """Null for a new character."""
    token: str | None
    """The fighter's, on the scene that is shown."""
    changes: tuple[SheetChange, ...]
    warnings: tuple[str, ...]
    returned: str | None
    """Why a GM sent it back, which may be empty. Only its seat is then sent it."""


class DraftView(Shape, frozen=True, kw_only=True):
    """What the GM is about to publish."""

    id: str
    cards: tuple[CardView, ...]
    next: str | None
    """The prompt that would follow."""
    amends: bool
    """The draft changes a published card, so it can be discarded, and nothing in it can be secret."""
    undoes: tuple[str, ...]
    """The later play that publishing would rewind."""
    vetoes: bool
    """Publishing strikes the cards out."""
    keep: bool
    cannot_keep: str | None
    """Why the later play can only be undone."""
    outcomes: tuple[Outcome, ...]
    """What becomes of each later act, oldest first."""


class BookmarkView(Shape, frozen=True, kw_only=True):
    name: str
    at: int


class SceneListing(Shape, frozen=True, kw_only=True):
    name: str
    picture: str | None
    shown: bool


class FighterListing(Shape, frozen=True, kw_only=True):
    """One of the roster: every fighter of the table, on a scene or not."""

    name: str
    side: str
    owner: str | None
    portrait: str | None
    icon: str | None
    token: str | None
    """On the scene that the GM is looking at."""
    placed: bool
    """On any scene."""
    travels: bool
    """One of the party on the shown scene, whom `scene.show` would bring."""
    is_object: bool
    hidden: bool
    """`fighter.place` would hide the token."""


class GmView(Shape, frozen=True, kw_only=True):
    review: bool
    open_rolls: bool
    spectators_see: Literal["party", "board"]
    holding: bool
    npc_defence: Defend
    side_colours: dict[str, SideColour]
    hints: tuple[Hint, ...]
    undo: str | None
    """What undo would take back."""
    redo: str | None
    draft: DraftView | None
    bookmarks: dict[str, BookmarkView]
    scenes: dict[str, SceneListing]
    roster: dict[str, FighterListing]
    bout_ended: bool
    """A bout is over, and waits for `bout.settle`."""
    claims: dict[str, ClaimView]
    """By the seat that is claimed."""


class TableView(Shape, frozen=True, kw_only=True):
    name: str
    rules: str
    rules_name: str
    fingerprint: str
    """Changes with the settings and house rules: ask for `rules` and `reference` again."""
    paused: bool
    holding: bool
    """This viewer is cut to the holding screen, and the rest of the view is empty."""
    physical_dice: bool
    forecast: bool
    """The GM shows the chance of victory, which the query `forecast` gives."""
    approve_changes: bool
    prompt_seconds: int | None
    delay: int
    """The seconds by which spectators are kept behind the table."""


class DisplayView(Shape, frozen=True, kw_only=True):
    camera: Camera
    invite: bool
    """The `links` query gives the display the player link, to show as a QR code."""


class View(Shape, frozen=True, kw_only=True):
    table: TableView
    scene: SceneView | None
    tokens: dict[str, TokenView]
    walls: dict[str, WallView]
    zones: dict[str, ZoneView]
    floors: dict[Floor, tuple[int, ...]]
    """What is laid over the scene's floor, as run lengths like those of `fog`."""
    grounds: tuple[GroundView, ...]
    items: tuple[ItemView, ...]
    drawings: dict[str, DrawingView]
    fog: FogView | None
    """Null when the whole board is in view."""
    combat: CombatView | None
    waiting: Waiting | None
    prompt: PromptView | None
    offers: tuple[Offer, ...]
    seats: dict[str, SeatView]
    requests: dict[str, RequestView]
    proposals: dict[str, ProposalView]
    gm: GmView | None
    display: DisplayView | None
    """For the display and the GMs, once the table has one."""
    log: tuple[CardView, ...]
    """The latest 50 cards, oldest first."""
