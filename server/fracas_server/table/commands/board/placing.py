"""Finds room on a scene for new tokens, and for those that must step aside."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import filterfalse, islice
from math import dist

from msgspec.structs import replace

from fracas_rules.interface import contains, footprint, neighbours, point, stands_clear, visible_cells
from fracas_schema.documents import Token
from fracas_schema.exchanges import Grid
from fracas_schema.values import Cell
from fracas_server.table import masks
from fracas_server.table.guards import require_free
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction
from fracas_server.table.visibility.audience import EVERY_GM

_SAME_ROOM = 8


def free_cells(
    state: TableState,
    near: Cell | None,
    count: int,
    size: int = 1,
    *,
    past_hidden: bool = False,
    mover: str | None = None,
) -> list[Cell]:
    """The free cells nearest to `near` or to the middle, those in the same room first. A full board repeats `near`.

    With `past_hidden`, hidden tokens take no room, so that a gap does not give them away. Nor does the token `mover`.
    """
    grid = state.scene.grid
    near = near or (grid.columns // 2, grid.rows // 2)
    standing = [token for token in state.tokens.values() if not (past_hidden and token.hidden) and token.id != mover]
    taken = {cell for token in standing for cell in footprint(grid, token.at, token.size)}
    found: list[Cell] = []
    for cell in _nearest_first(state, near, taken, len(taken) + 4 * count * size**2):
        covers = footprint(grid, cell, size)
        if all(contains(grid, each) and each not in taken for each in covers) and _whole(state, cell, size):
            found.append(cell)
            taken.update(covers)
            if len(found) == count:
                break
    return found[:count] + [near] * (count - len(found))


def newly_split(before: TableState, after: TableState) -> list[Token]:
    """The large tokens that a change has put a barrier through. They could not move."""
    return [
        token
        for token in after.tokens.values()
        if not _whole(after, token.at, token.size) and _whole(before, token.at, before.tokens[token.id].size)
    ]


def clear_of_walls(state: TableState, token: Token, to: Cell) -> Cell:
    """Where a token lands that the GM puts at a cell. A large one slips off a wall there, since it could not move.

    It takes the nearest free place but the one that it left, so that a step at a wall crosses it. With none, it stays.
    """
    if _whole(state, to, token.size) or to == token.at:
        return to
    grid = state.scene.grid
    others = (each for each in state.tokens.values() if each.id != token.id and (token.hidden or not each.hidden))
    taken = {cell for each in others for cell in footprint(grid, each.at, each.size)}
    places = (
        at
        for at in islice(_outwards(grid, to), (2 * token.size + 1) ** 2)
        if at != token.at
        and all(contains(grid, cell) and cell not in taken for cell in footprint(grid, at, token.size))
        and _whole(state, at, token.size)
    )
    ends = point(grid, to), point(grid, token.at)
    return min(places, key=lambda at: [round(dist(point(grid, at), end), 6) for end in ends], default=to)


def step_aside(transaction: Transaction, tokens: Iterable[Token]) -> None:
    """Each goes to the nearest free place. Where a token that players see goes gives no hidden one away."""
    for token in sorted(tokens, key=lambda token: token.hidden):
        (at,) = free_cells(transaction.state, token.at, 1, token.size, past_hidden=not token.hidden, mover=token.id)
        transaction.put(replace(token, at=at))


def clear_the_hidden(transaction: Transaction, arrivals: list[Token], whom: str = "a new token") -> None:
    """It is the hidden who make room, since a gap among new tokens would give them away."""
    state, grid = transaction.state, transaction.state.scene.grid
    holders = {cell: token.id for token in arrivals for cell in footprint(grid, token.at, token.size)}
    trodden_on = [
        token
        for token in state.tokens.values()
        if token.hidden
        and any(holders.get(cell, token.id) != token.id for cell in footprint(grid, token.at, token.size))
    ]
    if trodden_on:
        require_free(transaction, *trodden_on)
        step_aside(transaction, trodden_on)
        names = ", ".join(state.fighter(token).name for token in trodden_on)
        transaction.announce("note", f"Moved aside for {whom}, unseen: {names}", icon="info", readers=(EVERY_GM,))


def _nearest_first(state: TableState, near: Cell, taken: set[Cell], further: int) -> Iterator[Cell]:
    """The free cells of the room round one, then those near it that cannot be seen, and then those of some more."""
    grid, unseen = state.scene.grid, []
    room, around = visible_cells(grid, state.terrain, (near,), _SAME_ROOM), _outwards(grid, near)
    for cell in filterfalse(taken.__contains__, islice(around, (2 * _SAME_ROOM + 1) ** 2)):
        if masks.holds(grid, room, cell):
            yield cell
        else:
            unseen.append(cell)
    yield from unseen
    yield from filterfalse(taken.__contains__, islice(around, further + 1))


def _outwards(grid: Grid, start: Cell) -> Iterator[Cell]:
    around, seen, beside = [start], {start}, _neighbours_on(grid)
    for cell in around:
        yield cell
        for each in beside(cell):
            if each not in seen:
                seen.add(each)
                around.append(each)


@lru_cache(maxsize=4)
def _neighbours_on(grid: Grid) -> Callable[[Cell], list[Cell]]:
    return lru_cache(maxsize=2048)(partial(neighbours, grid))


def _whole(state: TableState, at: Cell, size: int) -> bool:
    return size == 1 or not state.terrain.barriers or stands_clear(state.scene.grid, state.terrain, at, size)
