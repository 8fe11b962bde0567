"""The rule set's forms, stock and reference."""

from fracas_schema.values import BodyKind, Cell, CreatureKind, Data, JsonSchema, Origin
from fracas_schema.views import PropView, Shape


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
