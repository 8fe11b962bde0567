"""The answers to queries. On the wire their fields stand beside `type: "answer"` and the query's `id`."""

from typing import Any, Literal

from fracas_schema.commands import CombatAct
from fracas_schema.hosting import AddressAnswer, BackupsView
from fracas_schema.journal import Trail
from fracas_schema.library import LibraryAnswer, LibraryListing, LibraryPreview
from fracas_schema.recaps import RecapAnswer
from fracas_schema.values import Aim, AreaShape, BodyKind, Cell, CreatureKind, Data, JsonSchema, Origin
from fracas_schema.views import CardView, ModView, PropView, Shape, TokenView, View


class EditView(Shape, frozen=True, kw_only=True):
    """A direct edit, for `ruling.edit`."""

    edit: str
    label: str
    icon: str
    summary: str
    options: JsonSchema
    other: str | None
    """If the edit needs a second token, what to call it: "Held by"."""
    tokens: tuple[str, ...]
    """In answer to `edits`: those of the tokens asked about that it suits."""


class EditsAnswer(Shape, frozen=True, kw_only=True):
    edits: tuple[EditView, ...]


class StockFighter(Shape, frozen=True, kw_only=True):
    """A ready-made NPC, for `token.create`."""

    name: str
    summary: str
    sheet: Data
    size: int = 1
    """For its token."""
    kind: CreatureKind = "person"
    """The shelf of the library that it stands on."""
    icon: str | None = None
    """For its token. A rule set may leave it out, and it then follows from the name."""


class StockProp(StockFighter, frozen=True, kw_only=True):
    prop: PropView


class StockItem(Shape, frozen=True, kw_only=True):
    """A ready-made weapon, power or effect."""

    name: str
    icon: str
    summary: str
    data: Data


class RulesAnswer(Shape, frozen=True, kw_only=True):
    """Each schema is an object with no `$ref`. A property has a `title`, and an `enum` may have `labels` by value."""

    name: str
    sheet: JsonSchema
    settings: JsonSchema
    values: Data
    """The settings in force."""
    situation: JsonSchema
    """What the GM can set or overrule for one action."""
    edits: tuple[EditView, ...]
    stock: tuple[StockFighter, ...]
    props: tuple[StockProp, ...]
    """Ready-made objects."""
    weapons: tuple[StockItem, ...]
    """For a sheet's `weapons`."""
    powers: tuple[StockItem, ...]
    """For a sheet's `powers`."""
    effects: tuple[StockItem, ...]
    """For the options of the edit `effect`, and for a power's `effect`."""
    unit: str
    """What the distances on a sheet are in: "m", "ft" or "cells"."""
    bouts: tuple[str, ...]
    """The ways in which a bout can end under these rules."""
    rolls_hit_points: bool
    """Whether `token.create` can roll them, for a sheet with `hit_dice`."""


class Description(Shape, frozen=True, kw_only=True):
    """A weapon, a power or an effect in words, or what is wrong with it."""

    icon: str
    text: str
    problem: str | None
    area: tuple[Cell, ...]
    """For a power: the cells that it would cover on this scene's grid, on open ground."""
    origin: Cell | None
    """The burst's middle, or where the user of a cone or a line stands."""
    body: BodyKind | None = None
    """For a sheet: what the rules take it to describe."""
    prop: Data | None = None
    """For the sheet of an object: its `prop`, or the one that the rules supply."""


class FighterAnswer(Shape, frozen=True, kw_only=True):
    name: str
    sheet: Data
    owner: str | None
    side: str
    alias: str
    notes: str


class SheetPart(Shape, frozen=True, kw_only=True):
    """A run of a line's text."""

    text: str
    roll: str | None
    """For a number or dice, if the viewer plays the token: the id for `sheet.roll`."""
    how: str
    """That roll in words: "1d20, 14 or less"."""
    way: Literal["under", "over", "plus"] | None
    """Of a plain number, which `sheet.roll` can roll in another way."""


class SheetLine(Shape, frozen=True, kw_only=True):
    label: str
    parts: tuple[SheetPart, ...]


class SheetSection(Shape, frozen=True, kw_only=True):
    """A line of `weapons` or `powers` has the name of one in the token's `sheet` for its label."""

    kind: Literal["traits", "scores", "figures", "extras", "weapons", "powers"]
    title: str
    lines: tuple[SheetLine, ...]


class SheetAnswer(Shape, frozen=True, kw_only=True):
    token: TokenView
    """For a proposal or bare data, the token that it would have."""
    sections: tuple[SheetSection, ...]
    notes: str | None
    """Those that its player and the GMs share. Null for anyone else."""


class CharacterPreview(Shape, frozen=True, kw_only=True):
    name: str
    sheet: Data
    size: int
    health: str
    """Empty if the character is unhurt."""
    icon: str | None
    portrait: bytes | None
    warnings: tuple[str, ...]


class Article(Shape, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A rule in words."""

    id: str
    section: str
    title: str
    text: str
    origin: Origin


class ChartView(Shape, frozen=True, kw_only=True):
    id: str
    section: str
    title: str
    note: str
    row: JsonSchema
    """Its properties are the columns. Every row has an `id` and an `origin`, which are not edited."""
    rows: tuple[Data, ...]
    edited: tuple[str, ...]


class ReferenceAnswer(Shape, frozen=True, kw_only=True):
    """A step's `ref.chart` is the id of a chart or of an article."""

    articles: tuple[Article, ...]
    charts: tuple[ChartView, ...]


class FileAnswer(Shape, frozen=True, kw_only=True):
    filename: str
    text: str


class Share(Shape, frozen=True, kw_only=True):
    """One bar of a chart."""

    label: str
    share: float


class RollPreview(Shape, frozen=True, kw_only=True):
    """Why the chance is what it is: one of the rolls that decide it."""

    question: str
    """The key under which `combat.act` takes the GM's `modifiers` for this roll."""
    label: str
    dice: str
    mods: tuple[ModView, ...]
    needs: str | None


class OddsView(Shape, frozen=True, kw_only=True):
    chance: float
    """That an action works or an attack lands; for a defence, that the attack does not."""
    against: str | None
    """The target's best defence, which `chance` allows for."""
    undefended: float | None
    """The chance if the target does not use it."""
    unknown: bool
    """The viewer may not know the other fighter's sheet: an average one stands in, and makes no defence."""
    rolls: tuple[RollPreview, ...]
    location: tuple[Share, ...]
    """Like `damage` and `effects`, given that the attack lands."""
    damage: tuple[Share, ...]
    effects: tuple[Share, ...]


class AreaView(Shape, frozen=True, kw_only=True):
    """An area as it is aimed, as far as the viewer knows the ground and can see who is on it."""

    shape: AreaShape
    range: int
    """In cells."""
    cells: tuple[Cell, ...]
    caught: tuple[str, ...]
    endangered: tuple[str, ...]
    """Those of them who are on the user's side, if it does harm."""
    aimable: bool
    """Nothing stands in its way but, perhaps, where it is aimed."""


class ActionView(Shape, frozen=True, kw_only=True):
    action: str
    label: str
    icon: str
    group: str
    """Actions of a group stand together. `move`, `pass`, `delay` and `yield` are in "turn"."""
    summary: str
    needs_target: bool
    needs_cell: bool
    """The user picks a cell for `do.to`. `do` already holds a sensible one if there is one."""
    why_not: str | None
    relevant: bool
    """False for an action that belongs to another situation (escaping when not held), which can be folded away."""
    options: JsonSchema | None
    do: CombatAct
    odds: OddsView | None
    aim: Aim
    variant: str | None
    """Where an action has a button for each weapon or power, its name."""
    weapon: str | None
    supply: str | None
    """The ammunition or the uses that are left: "12 of 15"."""
    promise: str
    """What it is likely to do, in a few words: "about 5 damage, 17% stunned". May be empty."""
    area: AreaView | None


class ActionsAnswer(Shape, frozen=True, kw_only=True):
    actions: tuple[ActionView, ...]


class PromptOddsAnswer(Shape, frozen=True, kw_only=True):
    choices: dict[str, OddsView]


class ReachAnswer(Shape, frozen=True, kw_only=True):
    cells: tuple[Cell, ...]


class PathAnswer(Shape, frozen=True, kw_only=True):
    cells: tuple[Cell, ...]
    """From where the token stands to the cell. Empty if there is no way."""
    costs: tuple[int, ...]
    """What it has cost to reach each of them, in cells."""
    allowance: int | None
    """What the token may move now, in cells. Null outside a combat."""
    label: str
    """In words: "8 m of 30 m"."""
    why_not: str | None


class ImportColumn(Shape, frozen=True, kw_only=True):
    heading: str
    sample: str
    field: str
    """The one that it feeds, or "" for none."""
    likely: str
    """A field that it may be meant for, or ""."""


class ImportField(Shape, frozen=True, kw_only=True):
    field: str
    label: str


class ImportFact(Shape, frozen=True, kw_only=True):
    """One field of a sheet, in words."""

    label: str
    value: str
    given: bool
    """The file gives it. Otherwise it is the default, or what the fighter has now."""
    was: str | None
    """What an update changes it from."""


class ImportCell(Shape, frozen=True, kw_only=True):
    heading: str
    text: str
    fault: str | None


class ImportRow(Shape, frozen=True, kw_only=True):
    place: str
    """Where it is in the file: "Row 3"."""
    name: str
    names: tuple[str, ...]
    """Of the fighters that it stands for."""
    known: int
    """How many of those the roster has."""
    facts: tuple[ImportFact, ...]
    cells: tuple[ImportCell, ...]
    remarks: tuple[str, ...]
    """What was guessed, worked out or passed over."""
    faults: tuple[str, ...]
    skipped: bool


class RosterPreview(Shape, frozen=True, kw_only=True):
    columns: tuple[ImportColumn, ...]
    fields: tuple[ImportField, ...]
    """What a column can feed."""
    rows: tuple[ImportRow, ...]
    existing: Literal["update", "add", "keep"]
    """What will become of the fighters that the roster has."""
    unmapped: bool
    """Only the name is read until the columns are mapped."""


class ImportPreview(Shape, frozen=True, kw_only=True):
    kind: Literal["map", "picture", "roster"]
    name: str
    format: str
    """In words: "Universal VTT", "Foundry scene (v12)"."""
    brings: tuple[str, ...]
    """What will come in, a phrase for each: "197 walls"."""
    leaves: tuple[str, ...]
    """What is left out, and why."""
    warnings: tuple[str, ...]
    wants_picture: str | None
    """The name of the picture file that a map only points to, if none has been given."""
    fighters: tuple[str, ...]
    parts: tuple[str, ...] = ()
    """A workbook's sheets or a compendium's scenes, if there are several."""
    part: str | None = None
    roster: RosterPreview | None = None
    """Row by row, if the query had `choices`."""


class Download(Shape, frozen=True, kw_only=True):
    """A file to fetch over HTTP. The relative `url` works once, within a minute."""

    filename: str
    url: str


class LogAnswer(Shape, frozen=True, kw_only=True):
    cards: tuple[CardView, ...]
    """Oldest first."""
    more: bool


class RulingsAnswer(LogAnswer, frozen=True, kw_only=True):
    undone: tuple[str, ...]
    """The ids of those cards that are not in the log."""


class Moment(Shape, frozen=True, kw_only=True):
    """One undo's worth of play."""

    entry: int
    at: int
    label: str


class HistoryAnswer(Shape, frozen=True, kw_only=True):
    moments: tuple[Moment, ...]
    more: bool


class RewindAnswer(HistoryAnswer, frozen=True, kw_only=True):
    returns: tuple[Moment, ...]
    """Undone play that would stand again, newest first."""
    stays: tuple[Moment, ...]
    """Later preparation that would be spared, newest first."""


class UndoAnswer(Shape, frozen=True, kw_only=True):
    label: str | None


class FightSummary(Shape, frozen=True, kw_only=True):
    fight: str
    at: int
    over: bool
    winner: str | None
    rounds: int


class FightsAnswer(Shape, frozen=True, kw_only=True):
    fights: tuple[FightSummary, ...]


class Frame(Shape, frozen=True, kw_only=True):
    """One step of a replay, applied like an update."""

    set: tuple[tuple[tuple[str, ...], Any], ...]
    unset: tuple[tuple[str, ...], ...]
    cards: tuple[CardView, ...]
    retract: tuple[str, ...]
    trails: tuple[Trail, ...]


class ReplayAnswer(Shape, frozen=True, kw_only=True):
    start: View
    frames: tuple[Frame, ...]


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


class ClockAnswer(Shape, frozen=True, kw_only=True):
    now: int


class LinkView(Shape, frozen=True, kw_only=True):
    """A link is the page's address, `#`, and the key."""

    link: str
    kind: Literal["gm", "player", "spectator", "seat", "display"]
    seat: str | None
    key: str


class LinksAnswer(Shape, frozen=True, kw_only=True):
    links: tuple[LinkView, ...]


class TableListing(Shape, frozen=True, kw_only=True):
    table: str
    name: str
    rules: str
    played: int
    """When anything last happened."""
    keys: dict[str, str]
    """Under "gm", "player" and "spectator"."""
    archived: bool = False
    imported: int | None = None
    """When it was brought in from a file, if it was."""


class RuleSetListing(Shape, frozen=True, kw_only=True):
    rules: str
    name: str
    summary: str


class TablesAnswer(Shape, frozen=True, kw_only=True):
    tables: tuple[TableListing, ...]
    rule_sets: tuple[RuleSetListing, ...]
    libraries: tuple[LibraryListing, ...]
    """Of the tables that keep anything, or are shared."""
    backups: BackupsView


AnyAnswer = (
    RulesAnswer
    | Description
    | ReferenceAnswer
    | EditsAnswer
    | FileAnswer
    | FighterAnswer
    | SheetAnswer
    | CharacterPreview
    | LibraryAnswer
    | LibraryPreview
    | ActionView
    | ActionsAnswer
    | PromptOddsAnswer
    | ReachAnswer
    | PathAnswer
    | ImportPreview
    | Download
    | LogAnswer
    | HistoryAnswer
    | RewindAnswer
    | UndoAnswer
    | RulingsAnswer
    | FightsAnswer
    | RecapAnswer
    | ReplayAnswer
    | Simulation
    | ForecastAnswer
    | ClockAnswer
    | LinksAnswer
    | TablesAnswer
    | AddressAnswer
)
