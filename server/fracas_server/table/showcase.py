"""Furnishes a new table with a place and a fight in it, from the `showcase.toml` beside its rule set."""

import inspect
import tomllib
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Annotated, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from fracas_rules.interface import AnyRuleSet, creature_icon
from fracas_schema.answers import StockFighter
from fracas_schema.commands import CombatStart, FloorPaint, RulingTurn, Segment, TokenCreate, WallCreate
from fracas_schema.exchanges import GridKind
from fracas_schema.validation import parse, quoted
from fracas_schema.values import (
    FOES,
    PARTY,
    Cell,
    Data,
    DoorState,
    Floor,
    Hint,
    IconName,
    Name,
    Point,
    Refusal,
    Size,
    Text,
    WallKind,
)
from fracas_server.table.commands import combat
from fracas_server.table.commands.board import looks, tokens, walls
from fracas_server.table.commands.rulings import edits
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import GM_SEAT
from fracas_server.table.visibility.sight import new_memories

FILE = "showcase.toml"
_FOR_ANY_RULES = Path(__file__).with_name(FILE)

Lines = tuple[tuple[Point, ...], ...]


class Props(Struct, frozen=True, forbid_unknown_fields=True):
    """One of the stock's props on each of some cells."""

    stock: str
    at: tuple[Cell, ...]
    name: Name | None = None
    icon: IconName | None = None
    size: Size | None = None


class Fighter(Struct, frozen=True, forbid_unknown_fields=True):
    """The sheet is that of a `stock` or `demo` fighter, with `sheet` over it. Weapons and powers are the stock's."""

    name: Name
    at: Cell
    side: Name = FOES
    stock: str | None = None
    demo: int | None = None
    sheet: Data = {}
    weapons: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    icon: IconName | None = None
    hidden: bool = False
    notes: Text = ""


class Showcase(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Name
    story: Text
    """The log's first card."""
    first: Name
    """Who has the first turn, whatever the dice say, so that it is one with a foe in reach."""
    been: tuple[Cell, ...] = ()
    """The party remembers what can be seen from these."""
    kind: GridKind | None = None
    floor: Floor
    plan: Annotated[str, Meta(pattern=r"\S")]
    """A letter for each cell. One that is not in the `legend` shows `floor`."""
    legend: dict[str, Floor] = {}
    walls: Lines = ()
    windows: Lines = ()
    doors: Lines = ()
    open_doors: Lines = ()
    props: tuple[Props, ...] = ()
    fighters: tuple[Fighter, ...]


def showcase_of(ruleset: AnyRuleSet) -> Showcase:
    own = Path(inspect.getfile(type(ruleset))).with_name(FILE)
    try:
        data = tomllib.loads((own if own.is_file() else _FOR_ANY_RULES).read_text("utf-8-sig"))
    except tomllib.TOMLDecodeError as error:
        raise Refusal("invalid", f"The {FILE} of {ruleset.name} cannot be read: {error}.") from None
    if not own.is_file():
        stocked = {prop.name for prop in getattr(ruleset, "stock_props", ())}
        data["props"] = [each for each in data["props"] if each["stock"] in stocked]
    return parse(data, Showcase, "showcase")


def furnish(transaction: Transaction) -> None:
    """The party are the GM's own characters, who see by themselves until they are given to players."""
    show = showcase_of(transaction.state.rules.ruleset)
    _build(transaction, show)
    for props in show.props:
        _place_props(transaction, props)
    placed = {fighter.name: _place_fighter(transaction, fighter) for fighter in show.fighters}
    if show.first not in placed:
        raise Refusal("invalid", f"The showcase has no fighter {quoted(show.first)} to go first.")
    scout = transaction.state.tokens[placed[show.first]]
    for at in (*show.been, scout.at):
        transaction.put(replace(scout, at=at))
        transaction.put(*new_memories(transaction.state))
    transaction.announce("note", show.story, icon="flag")
    combat.start(transaction, CombatStart())
    if (begun := transaction.state.combat) and begun.tracker.current != placed[show.first]:
        edits.give_turn(transaction, RulingTurn(token=placed[show.first], reason="The first to move"))
    transaction.put(replace(transaction.state.controls, hints=get_args(Hint)))


def _build(transaction: Transaction, show: Showcase) -> None:
    scene, rows = transaction.state.scene, show.plan.split()
    grid = replace(scene.grid, kind=show.kind or scene.grid.kind, columns=max(map(len, rows)), rows=len(rows))
    transaction.put(replace(scene, name=show.name, grid=grid, floor=show.floor, sight="party"))
    for letter, floor in show.legend.items():
        cells = tuple((column, row) for row, line in enumerate(rows) for column, at in enumerate(line) if at == letter)
        looks.paint_floor(transaction, FloorPaint(floor=floor, cells=cells))
    built: list[tuple[Lines, WallKind, DoorState]] = [
        (show.walls, "wall", "closed"),
        (show.windows, "window", "closed"),
        (show.doors, "door", "closed"),
        (show.open_doors, "door", "open"),
    ]
    for lines, kind, door in built:
        if segments := tuple(Segment(a, b) for line in lines for a, b in pairwise(line)):
            walls.create(transaction, WallCreate(segments=segments, kind=kind, door=door))


def _place_props(transaction: Transaction, props: Props) -> None:
    full = transaction.state.rules.full
    stock = _from_stock(full.stock_props if full else (), props.stock)
    sheet = stock.sheet | {"prop": stock.sheet["prop"] | {"icon": props.icon}} if props.icon else stock.sheet
    for number, at in enumerate(props.at, 1):
        name = f"{props.name or stock.name}{f' {number}' if number > 1 else ''}"
        tokens.create(transaction, TokenCreate(name=name, at=at, sheet=sheet, size=props.size or stock.size))


def _place_fighter(transaction: Transaction, fighter: Fighter) -> str:
    ruleset, full = transaction.state.rules.ruleset, transaction.state.rules.full
    stock = _from_stock(ruleset.stock, fighter.stock) if fighter.stock else None
    sheet = (stock.sheet if stock else {} if fighter.demo is None else ruleset.demo[fighter.demo].sheet) | fighter.sheet
    if fighter.weapons:
        sheet["weapons"] = _gear(full.stock_weapons if full else (), fighter.weapons)
    if fighter.powers:
        sheet["powers"] = _gear(full.stock_powers if full else (), fighter.powers)
    create = TokenCreate(
        name=fighter.name,
        at=fighter.at,
        sheet=sheet,
        side=fighter.side,
        owner=GM_SEAT if fighter.side == PARTY else None,
        hidden=fighter.hidden,
        notes=fighter.notes,
        size=stock.size if stock else 1,
        icon=fighter.icon or (stock.icon or creature_icon(stock.name) if stock else None),
    )
    tokens.create(transaction, create)
    assert transaction.created is not None
    return transaction.created


def _from_stock(stock: Iterable[StockFighter], name: str) -> StockFighter:
    if found := next((each for each in stock if each.name == name), None):
        return found
    raise _unstocked(name)


def _gear(stock: Iterable[Data], names: Sequence[str]) -> list[Data]:
    named = {item["name"]: item for item in stock}
    if missing := [name for name in names if name not in named]:
        raise _unstocked(missing[0])
    return [named[name] for name in names]


def _unstocked(name: str) -> Refusal:
    return Refusal("invalid", f"The showcase asks for {quoted(name)}, which the rule set’s stock does not have.")
