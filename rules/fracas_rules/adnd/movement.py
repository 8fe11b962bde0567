"""Reach, distance, and how far a fighter goes in a turn."""

from fracas_rules.adnd.book import Fight
from fracas_rules.adnd.conditions import DISABLED
from fracas_rules.adnd.sheet import ORDINARY_MOVE
from fracas_rules.adnd.state import Fighter
from fracas_rules.kit import overruled

_FOOT = 0.3048
_LEAST_REACH = 5 * _FOOT


def out_of_reach(fight: Fight, actor: Fighter, target: Fighter) -> str | None:
    board = fight.board
    if (steps := board.steps(actor, target)) > 1:
        return f"out of reach: {board.describe(steps)}"
    return board.out_of_height(actor, target, max(_LEAST_REACH, board.cell_metres))


def distance(fight: Fight, shooter: Fighter, target: Fighter) -> float:
    """In feet."""
    return overruled(fight.situation.range, round(fight.board.metres(shooter, target) / _FOOT, 1))


def stride(fight: Fight, fighter: Fighter) -> int | str:
    if fighter.state.prone:
        return "stand up first"
    attacked = fight.tracker.attacks and fight.tracker.current == fighter.id
    left = _cells(fight, fighter, "move" if attacked else "run") - fighter.state.moved
    return left if left > 0 else "no movement is left in this turn"


def moved(fight: Fight, fighter: Fighter, steps: int) -> None:
    """A short move leaves time for an action."""
    if fight.tracker.current == fighter.id:
        fighter.state.moved += steps
        if fighter.state.moved <= _cells(fight, fighter, "move"):
            fight.keep_turn()


def flight(fight: Fight, fighter: Fighter) -> int:
    """Someone who is on the ground scrambles up to run."""
    if not fighter.held_by:
        fighter.state.prone = False
    return max(1, _cells(fight, fighter, "run"))


def _cells(fight: Fight, fighter: Fighter, pace: str) -> int:
    """How far the fighter goes in a turn, at the pace `move` or `run`."""
    cells = fight.book.numbers[pace].value
    if fighter.sheet.move != ORDINARY_MOVE:
        cells = max(1, cells * fighter.sheet.move // ORDINARY_MOVE)
    return (cells // 2 if DISABLED in fighter.conditions else cells) + fighter.bonus("move")
