"""How far apart two fighters are, for a blow and for a shot."""

from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.state import Fighter

_FOOT = 0.3048
_LEAST_REACH = 5 * _FOOT


def out_of_reach(fight: Fight, actor: Fighter, target: Fighter) -> str | None:
    board = fight.board
    steps = board.steps(actor, target)
    if steps > 1:
        return f"out of reach: {board.describe(steps)}"
    return board.out_of_height(actor, target, max(_LEAST_REACH, board.cell_metres))


def distance(fight: Fight, shooter: Fighter, target: Fighter) -> float:
    """In feet: the GM's figure, or the greater of the board's distance and the difference in height."""
    ruled: float | None = fight.situation.range
    if ruled is not None:
        return ruled
    board = fight.board
    return round(max(board.steps(shooter, target) * board.cell_metres, abs(board.above(shooter, target))) / _FOOT, 1)
