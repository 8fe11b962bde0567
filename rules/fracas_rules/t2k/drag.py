"""Hauling a controlled fighter along."""

from typing import Annotated, Literal

from fracas_rules.kit import Cell, Form, action, labelled
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.grapple import IN_CONTROL
from fracas_rules.t2k.tasks import Result, skill_roll

Speed = Literal["half", "full"]
_SPEEDS = {"half": "Half walking speed", "full": "Full walking speed"}
_MOST_CELLS_TRIED = 30


class DragOptions(Form):
    speed: Annotated[Speed, labelled("Speed", _SPEEDS, "Full speed goes twice as far, on a harder roll")] = "half"


def _most_steps(fight: Fight, speed: Speed) -> int:
    return fight.board.cells(fight.book.metres["walk"] / (2 if speed == "half" else 1))


def _way(fight: Fight, holder: Fighter, held: Fighter, speed: Speed) -> list[Cell]:
    to = fight.destination
    return (to and fight.board.way(holder, to, _most_steps(fight, speed), held)) or []


def _way_behind(fight: Fight, holder: Fighter, held: Fighter, way: list[Cell]) -> list[Cell] | None:
    """The dragged fighter's way: in the holder's tracks, or else to the nearest place beside the holder."""
    board, tracks = fight.board, [holder.at, *way[:-1]]
    if holder.size == held.size == 1 and board.is_free(tracks[-1], holder, held):
        return tracks
    everyone, arrived = tuple(fight.fighters.values()), holder.if_at(way[-1])
    most = board.cost(holder, way) + board.steps(holder, held) + holder.size + held.size
    for cell in (held.at, *board.within(held, most, *everyone)):
        there = held.if_at(cell)
        beside = board.steps(arrived, there) == 1 and board.touching(arrived, there)
        if beside and not board.no_room(held, cell, holder):
            return board.way(held, cell, most, *everyone)
    return None


def _why_not(fight: Fight, holder: Fighter, held: Fighter, options: DragOptions) -> str | None:
    if fight.destination is None:
        return None
    if fight.destination == holder.at:
        return "already there"
    if not (way := _way(fight, holder, held, options.speed)):
        most = fight.board.describe(_most_steps(fight, options.speed))
        return f"no way to a free cell there within {most}, at {options.speed} speed"
    return f"no room there for {held}" if _way_behind(fight, holder, held, way) is None else None


def _backwards(fight: Fight, holder: Fighter, held: Fighter) -> Cell | None:
    """As far from the held fighter as half speed allows, and straight back if that is free."""
    board, most = fight.board, _most_steps(fight, "half")
    back_x, back_y = holder.at[0] - held.at[0], holder.at[1] - held.at[1]

    def preference(cell: Cell) -> tuple[int, int]:
        sideways = (cell[0] - holder.at[0]) * back_y - (cell[1] - holder.at[1]) * back_x
        return -board.steps(holder.if_at(cell), held), abs(sideways)

    for cell in sorted(board.within(holder, most, held), key=preference)[:_MOST_CELLS_TRIED]:
        if (way := board.way(holder, cell, most, held)) and _way_behind(fight, holder, held, way) is not None:
            return cell
    return None


@action("drag", "hold", applies=IN_CONTROL, why_not=_why_not, destination=_backwards)
def drag(fight: Fight, holder: Fighter, held: Fighter, options: DragOptions) -> None:
    """Haul a controlled fighter along. Failing badly loses the hold."""
    result = skill_roll(fight, holder, "Drag", "drag", f"drag-at-{options.speed}-speed")
    if not result.succeeded:
        fight.headline(f"{holder} fails to drag {held}", "miss")
        if result is Result.BAD_FAILURE:
            fight.let_go(holder, held)
            fight.say(f"{held} slips out of the hold")
        return
    fight.lands()
    fight.effect(held, "dragged")
    way = _way(fight, holder, held, options.speed)
    fight.headline(f"{holder} drags {held} {fight.board.describe(fight.board.cost(holder, way))}", "hit")
    if way and (behind := _way_behind(fight, holder, held, way)) is not None:
        fight.go(holder, way)
        fight.go(held, behind)
