"""Moving, who is in close combat with whom, and how fighters step in, back and clear."""

from fracas_rules.d100.book import Fight
from fracas_rules.d100.conditions import get_up, together
from fracas_rules.d100.state import Fighter, score
from fracas_rules.kit import Cell


def locked_with(fight: Fight, fighter: Fighter, other: Fighter) -> bool:
    """In close combat: in one cell with a foe who fights on, or with anyone if there is a hold between them."""
    if other is fighter or not together(fight, fighter, other):
        return False
    known = not (other.hidden or other.unseen)
    hostile = other.side != fighter.side and known and fight.fighting(other) and fight.fighting(fighter)
    return hostile or bool(other.grip_on(fighter) or fighter.grip_on(other))


def in_close_combat(fight: Fight, fighter: Fighter) -> bool:
    for other in fight.sharing(fighter):  # noqa: SIM110
        if locked_with(fight, fighter, other):
            return True
    return False


def shift(fight: Fight, fighter: Fighter, *way: Cell) -> None:
    fight.go(fighter, way)
    fighter.state.steadied = False


def join(fight: Fight, fighter: Fighter, other: Fighter) -> None:
    """The fighter comes into one of the other's cells, if there is room."""
    shift(fight, fighter, fight.board.onto(fighter, other) or fighter.at)


def room_behind(fight: Fight, fighter: Fighter, seen_from: Fighter) -> Cell | None:
    """Where a push or a retreat takes a fighter. Neither leaves close combat."""
    return None if in_close_combat(fight, fighter) else fight.board.free_behind(fighter, seen_from)


def way_clear(fight: Fight, leaver: Fighter, stayer: Fighter) -> list[Cell] | None:
    """The way out of close combat to the nearest free place. Where either is large, it may take several steps."""
    board = fight.board
    for cell in board.neighbours(leaver.at):
        if board.free_step(leaver, cell):
            return [cell]
    most = leaver.size + stayer.size - 1
    places = (cell for cell in board.within(leaver, most, stayer) if not board.no_room(leaver, cell))
    place = next(places, None)
    return None if place is None else board.way(leaver, place, most, stayer)


def step_back(fight: Fight, fighter: Fighter, seen_from: Fighter) -> None:
    if cell := room_behind(fight, fighter, seen_from):
        shift(fight, fighter, cell)
        fight.say(f"{fighter} steps back")
    elif not in_close_combat(fight, fighter):
        fight.say(f"{fighter} has no room to give ground")


def pace(fighter: Fighter) -> int:
    """Cells in a round. An animal with a useless foreleg limps, at half its pace."""
    state = fighter.state
    cells = score(fighter, "agility") // 3 if state.posture == "standing" else 1
    if fighter.body == "animal" and (state.useless("left-arm") or state.useless("right-arm")):
        cells //= 2
    return max(1, max(1, cells) + fighter.bonus("move"))


def flight(fight: Fight, fighter: Fighter) -> int:
    """Whoever runs away has a whole round's move, and scrambles up for it if they can."""
    if not fighter.held_by:
        get_up(fight, fighter)
    return pace(fighter)


def stride(fight: Fight, fighter: Fighter) -> int | str:
    if in_close_combat(fight, fighter):
        return "in close combat: withdraw first"
    left = pace(fighter) - fighter.state.moved
    return left if left > 0 else "no movement is left in this round"


def moved(fight: Fight, fighter: Fighter, steps: int) -> None:
    fighter.state.moved += steps
    fighter.state.steadied, fighter.state.ranging_on = False, None
    fight.keep_turn()
