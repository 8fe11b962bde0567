"""Tells the commands that are certain to be quick from those that may be heavy work."""

from fracas_schema import board_commands as b
from fracas_schema import commands as c
from fracas_schema.do import Do
from fracas_schema.documents import Document, Drawing, Orders, Token, Wall, Zone
from fracas_schema.journal import Entry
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
    b.TokensDelete,
    b.DoorSet,
)
_FEW: dict[type[Document], int] = {Token: 30, Wall: 200, Zone: 20, Drawing: 100}
_FEW_CELLS = 60 * 60
_FEW_PARTS = 50


def is_quick(state: TableState, do: Do) -> bool:
    if isinstance(do, _QUICK_ANYWHERE):
        return True
    return isinstance(do, _QUICK_AT_A_SMALL_TABLE) and is_small(state) and not _works_out_odds(state)


def is_small(state: TableState) -> bool:
    """Whether even a whole view of it is quick to build."""
    grid = state.scene.grid
    return grid.columns * grid.rows <= _FEW_CELLS and all(len(state.all(kind)) <= few for kind, few in _FEW.items())


def is_large(entry: Entry) -> bool:
    """Whether encoding it, or telling everyone of it, may be heavy work."""
    return entry.rewrite is not None or len(entry.changes) + len(entry.cards) + len(entry.retracted) > _FEW_PARTS


def _works_out_odds(state: TableState) -> bool:
    """A standing order or autoplay chooses a defence by its exact odds."""
    orders = state.all(Orders).values()
    return state.controls.npc_defence == "always" or any(each.defend == "always" or each.autoplay for each in orders)
