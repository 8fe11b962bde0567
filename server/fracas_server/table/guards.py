"""The checks that many commands share."""

from typing import TypeVar

from msgspec import UNSET, Struct
from msgspec.structs import asdict, replace

from fracas_rules.interface import contains, footprint, mention
from fracas_schema.documents import Combat, FighterDocument, Token
from fracas_schema.exchanges import Edit
from fracas_schema.values import Cell, Refusal
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import Audience, knows_sheet, name_for

S = TypeVar("S", bound=Struct)


def require_free(transaction: Transaction, *tokens: Token, order: bool = False) -> None:
    """Refuse a change to these tokens, or to the turn order or the ground, that an open exchange would not survive."""
    state, order = transaction.state.live, order and transaction.state.shown
    if state.controls.paused and not transaction.audience.is_gm:
        raise Refusal("busy", "The GM has paused the table.")
    waiting = state.draft or state.prompt
    if waiting is None:
        return
    cause = waiting.exchange.cause
    involved = (*cause.fighters, cause.other) if isinstance(cause, Edit) else ()
    corrects = state.draft is not None and state.draft.replaces is not None
    # By fighter, since one may also have a token on a scene that is being prepared.
    locked = {t.fighter for t in state.tokens.values() if corrects or state.in_combat(t) or t.id in involved}
    if order or (corrects and transaction.state.shown) or any(token.fighter in locked for token in tokens):
        if not transaction.audience.is_gm:
            raise Refusal("busy", "An exchange is under way. Wait until it ends.")
        require_no_draft(state)
        raise Refusal("busy", "A prompt is open: answer or cancel it first.")


def require_no_draft(state: TableState) -> None:
    if state.draft:
        raise Refusal("busy", "A draft is open: accept or veto it first.")


def require_combat(state: TableState) -> Combat:
    if state.combat is None:
        raise Refusal("illegal", "There is no combat under way.")
    return state.combat


def require_on_board(state: TableState, cell: Cell, size: int = 1) -> None:
    grid = state.scene.grid
    if not contains(grid, cell):
        extent = f"{grid.columns} by {grid.rows} cells"
        raise Refusal("illegal", f"Column {cell[0]}, row {cell[1]} is off the board, which is {extent}.")
    if not all(contains(grid, covered) for covered in footprint(grid, cell, size)):
        raise Refusal("illegal", f"A token {size} cells across would reach off the board there.")


def require_sheet_known(state: TableState, audience: Audience, fighter: FighterDocument) -> None:
    if not knows_sheet(state, audience, fighter):
        raise Refusal("forbidden", f"You cannot see the sheet of {name_for(audience, fighter)}.")


def with_given(document: S, command: Struct, *names: str) -> S:
    """The document with those of the named fields that the command gives."""
    given = asdict(command)
    return replace(document, **{name: given[name] for name in names if given[name] is not UNSET})


def require_combatant(state: TableState, token: Token) -> None:
    require_combat(state)
    if not state.in_combat(token):
        raise Refusal("illegal", f"{mention(token.id)} is not in the combat under way, and must join it first.")
