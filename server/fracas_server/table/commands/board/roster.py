"""Commands on the fighters of the roster, whether or not they have a token."""

from msgspec.structs import asdict, replace

from fracas_schema.commands import FighterDelete, FighterEdit, FighterPlace
from fracas_schema.documents import Bearing, FighterDocument, Token
from fracas_schema.values import Cell, Refusal
from fracas_server.table.commands.board import tokens
from fracas_server.table.commands.board.bearings import bearing_of
from fracas_server.table.commands.board.placing import clear_the_hidden, free_cells
from fracas_server.table.guards import require_free, require_on_board
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction


def place(transaction: Transaction, do: FighterPlace) -> None:
    fighters = find_fighters(transaction.state, do.fighters)
    require_free(transaction)
    if do.at is not None:
        require_on_board(transaction.state, do.at)
    here = {token.fighter for token in transaction.state.tokens.values()}
    for fighter in fighters:
        if fighter.id in here:
            raise Refusal("illegal", f"{fighter.name} is already on this scene.")
    kept = {fighter.id: bearing_of(transaction.state, fighter) for fighter in fighters}
    if do.hidden is not None:
        kept = {fighter.id: replace(kept[fighter.id], hidden=do.hidden) for fighter in fighters}
    line_up(transaction, [(fighter, kept[fighter.id]) for fighter in fighters], do.at)
    transaction.play(f"Place {_named(fighters)}")


def line_up(
    transaction: Transaction, fighters: list[tuple[FighterDocument, Bearing]], near: Cell | None = None
) -> None:
    """A side stands together, from left to right, so that one box selects it. The hidden leave no gap."""
    made = []
    for hidden in (False, True):
        alike = [pair for pair in fighters if pair[1].hidden == hidden]
        sides = list(dict.fromkeys(fighter.side for fighter, _ in alike))
        alike.sort(key=lambda pair: sides.index(pair[0].side))
        for size in sorted({bearing.size for _, bearing in alike}, reverse=True):
            row = [pair for pair in alike if pair[1].size == size]
            cells = sorted(free_cells(transaction.state, near, len(row), size, past_hidden=not hidden))
            for (fighter, bearing), at in zip(row, cells, strict=True):
                made.append(tokens.place(transaction, fighter, at, **asdict(bearing)))
                transaction.created = made[-1].id
    clear_the_hidden(transaction, made)


def edit(transaction: Transaction, do: FighterEdit) -> None:
    (fighter,) = find_fighters(transaction.state, (do.fighter,))
    tokens.revise(
        transaction,
        fighter,
        do,
        [token for token in transaction.state.all(Token).values() if token.fighter == fighter.id],
    )


def delete(transaction: Transaction, do: FighterDelete) -> None:
    state = transaction.state
    fighters = find_fighters(state, do.fighters)
    require_free(transaction)
    named = set(do.fighters)
    placed = [token for token in state.all(Token).values() if token.fighter in named]
    if placed and not do.with_tokens:
        raise Refusal("illegal", f"{state.fighter(placed[0]).name} still has a token on a scene. Delete that first.")
    transaction.play(f"Delete {_named(fighters)}")
    if shown := [token for token in placed if token.id in state.tokens]:
        tokens.take_off(transaction, shown, keep_fighters=True)
    transaction.remove(*placed, *fighters)


def find_fighters(state: TableState, fighter_ids: tuple[str, ...]) -> list[FighterDocument]:
    roster = state.all(FighterDocument)
    if not fighter_ids or any(fighter_id not in roster for fighter_id in fighter_ids):
        raise Refusal("not-found", "There is no such fighter in the roster.")
    return [roster[fighter_id] for fighter_id in dict.fromkeys(fighter_ids)]


def _named(fighters: list[FighterDocument]) -> str:
    return fighters[0].name if len(fighters) == 1 else f"{len(fighters)} fighters"
