"""Commands on several tokens at once."""

from msgspec.structs import replace

from fracas_schema.commands import TokenDuplicate, TokensDelete, TokensHide, TokensMove
from fracas_schema.documents import Token
from fracas_schema.values import Refusal
from fracas_server.table.commands.board import tokens
from fracas_server.table.commands.board.placing import clear_of_walls, clear_the_hidden, free_cells
from fracas_server.table.guards import require_free, require_on_board
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import find_token


def duplicate(transaction: Transaction, do: TokenDuplicate) -> None:
    originals = _tokens(transaction, do.tokens)
    require_free(transaction)
    made = []
    for token in sorted(originals, key=lambda token: token.hidden):
        was = transaction.state.fighter(token)
        copy = tokens.another(transaction, was, was.side, was.owner)
        (at,) = free_cells(transaction.state, token.at, 1, token.size, past_hidden=not token.hidden)
        made.append(
            tokens.place(transaction, copy, at, size=token.size, hidden=token.hidden, elevation=token.elevation)
        )
    transaction.created = made[-1].id
    clear_the_hidden(transaction, made)
    transaction.play(f"Duplicate {_named(transaction, originals)}")


def move(transaction: Transaction, do: TokensMove) -> None:
    moved = _tokens(transaction, tuple(do.to))
    require_free(transaction, *moved)
    for token in moved:
        require_on_board(transaction.state, do.to[token.id], token.size)
    transaction.put(*(replace(token, at=do.to[token.id]) for token in moved))
    for token in moved:
        transaction.put(replace(token, at=clear_of_walls(transaction.state, token, do.to[token.id])))
    transaction.play(f"Move {_named(transaction, moved)}")
    tokens.settle(transaction)


def hide(transaction: Transaction, do: TokensHide) -> None:
    chosen = _tokens(transaction, do.tokens)
    require_free(transaction, *chosen)
    transaction.put(*(replace(token, hidden=do.hidden) for token in chosen))
    transaction.play(f"{'Hide' if do.hidden else 'Reveal'} {_named(transaction, chosen)}")


def delete(transaction: Transaction, do: TokensDelete) -> None:
    chosen = _tokens(transaction, do.tokens)
    transaction.play(f"Delete {_named(transaction, chosen)}")
    tokens.take_off(transaction, chosen, keep_fighters=do.keep_fighters)


def _tokens(transaction: Transaction, token_ids: tuple[str, ...]) -> list[Token]:
    if not token_ids:
        raise Refusal("invalid", "Name at least one token.")
    return [find_token(transaction.state, transaction.audience, token_id) for token_id in dict.fromkeys(token_ids)]


def _named(transaction: Transaction, chosen: list[Token]) -> str:
    return transaction.state.fighter(chosen[0]).name if len(chosen) == 1 else f"{len(chosen)} tokens"
