"""Tells what is certain to be quick from what may be heavy work. A thread costs too much to use for everything."""

from collections.abc import Sequence

from fracas_schema import commands as c
from fracas_schema.commands import Do
from fracas_schema.documents import (
    Combat,
    CombatRecord,
    Document,
    Drawing,
    FighterDocument,
    History,
    Orders,
    Prompt,
    Token,
    Wall,
    Zone,
)
from fracas_schema.journal import Entry
from fracas_server.table.keeping import kept
from fracas_server.table.shelves import key_of
from fracas_server.table.state import TableState

_QUICK_ANYWHERE = (c.ChatSay, c.RequestMake, c.RequestDrop, c.BookmarkCreate, c.BookmarkDelete)
_QUICK_AT_A_SMALL_TABLE = (
    c.CombatAct,
    c.PromptAnswer,
    c.CombatStart,
    c.CombatEnd,
    c.TokenCreate,
    c.TokenMove,
    c.TokenDelete,
    c.TokensDelete,
    c.DoorSet,
)
_FEW: dict[type[Document], int] = {Token: 30, Wall: 200, Zone: 20, Drawing: 100}
_FEW_CELLS = 60 * 60
_FEW_PARTS, _FEW_AUDIENCES, _FEW_TOKEN_VIEWS = 50, 10, 1000
_OF_A_BLOW = {Token, FighterDocument, Combat, CombatRecord, Prompt, History}


def is_quick(state: TableState, do: Do) -> bool:
    if isinstance(do, _QUICK_ANYWHERE):
        return True
    return isinstance(do, _QUICK_AT_A_SMALL_TABLE) and is_small(state) and not _works_out_odds(state)


@kept
def is_small(state: TableState) -> bool:
    """Whether even a whole view of it is quick to build."""
    grid = state.scene.grid
    return grid.columns * grid.rows <= _FEW_CELLS and all(state.count(kind) <= few for kind, few in _FEW.items())


def is_large(entry: Entry) -> bool:
    """Whether encoding it, or telling everyone of it, may be heavy work."""
    return entry.rewrite is not None or len(entry.changes) + len(entry.cards) + len(entry.retracted) > _FEW_PARTS


def is_heavy_to_show(state: TableState, entries: Sequence[Entry], audiences: int) -> bool:
    if len(entries) > _FEW_PARTS or any(map(is_large, entries)):
        return True
    if audiences <= _FEW_AUDIENCES and is_small(state):
        return False
    kinds = {key_of(change)[0] for entry in entries for change in entry.changes}
    return bool(kinds) and not (
        kinds <= _OF_A_BLOW and state.in_plain_view and audiences * len(state.tokens) <= _FEW_TOKEN_VIEWS
    )


@kept
def _works_out_odds(state: TableState) -> bool:
    """A standing order or autoplay chooses a defence by its exact odds."""
    orders = state.all(Orders).values()
    return state.controls.npc_defence == "always" or any(each.defend == "always" or each.autoplay for each in orders)
