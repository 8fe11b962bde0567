"""Moving, standing up and lying down."""

from fracas_rules.kit import action, only_if, unless
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.conditions import AIMING
from fracas_rules.t2k.holds import get_up, let_go_of_everyone
from fracas_rules.t2k.wounds import lacks_a_leg, rise_if_able

_STANDING = unless(lambda fighter, _: fighter.state.prone, "already prone")
_PRONE = only_if(lambda fighter, _: fighter.state.prone, "already standing")


def stride(fight: Fight, fighter: Fighter) -> int:
    return fight.board.cells(fight.book.metres["crawl" if fighter.state.prone else "run"])


def flight(fight: Fight, fighter: Fighter) -> int:
    """Someone who is only prone scrambles up and runs."""
    if not fighter.held_by:
        rise_if_able(fight.book, fighter)
    return stride(fight, fighter)


def moved(fight: Fight, fighter: Fighter, steps: int) -> None:
    book, board = fight.book, fight.board
    paces = ("crawl",) if fighter.state.prone else ("walk", "trot", "run")
    pace = book.distances[next((pace for pace in paces if steps <= board.cells(book.metres[pace])), paces[-1])]
    fight.headline(f"{fighter} {pace.id}s {board.describe(steps)}")
    fight.note(None, "Pace", f"A {pace.id} covers up to {pace.metres:g} m", pace.origin, pace.ref)
    let_go_of_everyone(fight, fighter)
    fight.lift(fighter, AIMING)


def _lame(fight: Fight, fighter: Fighter, _: Fighter, options: object) -> str | None:
    return lacks_a_leg(fight.book, fighter)


@action("stand", "posture", label="Stand up", applies=_PRONE, why_not=_lame, for_animals=True)
def stand(fight: Fight, fighter: Fighter) -> None:
    """Get up from the ground."""
    fight.headline(f"{fighter} stands up")
    get_up(fight, fighter)


@action("lie", "posture", applies=_STANDING, offered=False, for_animals=True)
def lie_down(fight: Fight, fighter: Fighter) -> None:
    """Drop prone."""
    fight.headline(f"{fighter} lies down")
    fighter.state.prone = True
