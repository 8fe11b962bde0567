"""Moving, standing up and lying down."""

from fracas_rules.kit import NoOptions, action
from fracas_rules.t2k.book import Fight, Fighter
from fracas_rules.t2k.charts import DISTANCES
from fracas_rules.t2k.conditions import AIMING
from fracas_rules.t2k.holds import get_up, let_go_of_everyone
from fracas_rules.t2k.wounds import lacks_a_leg, rise_if_able


def stride(fight: Fight, fighter: Fighter) -> int | str:
    return fight.board.cells(fight.book.metres["crawl" if fighter.state.prone else "run"])


def flight(fight: Fight, fighter: Fighter) -> int:
    """Someone who is only prone scrambles up and runs."""
    if not fighter.held_by:
        rise_if_able(fight.book, fighter)
    return fight.board.cells(fight.book.metres["crawl" if fighter.state.prone else "run"])


def moved(fight: Fight, fighter: Fighter, steps: int) -> None:
    book, board = fight.book, fight.board
    paces = ("crawl",) if fighter.state.prone else ("walk", "trot", "run")
    pace = book.distances[next((pace for pace in paces if steps <= board.cells(book.metres[pace])), paces[-1])]
    fight.headline(f"{fighter} {pace.id}s {board.describe(steps)}")
    fight.note(None, "Pace", f"A {pace.id} covers up to {pace.metres:g} m", pace.origin, DISTANCES.ref(pace))
    let_go_of_everyone(fight, fighter)
    fight.lift(fighter, AIMING)


@action(
    "stand",
    "posture",
    label="Stand up",
    aim="self",
    applies=lambda fight, fighter, _: None if fighter.state.prone else "already standing",
    why_not=lambda fight, fighter, _, options: lacks_a_leg(fight.book, fighter),
    chancy=False,
    for_animals=True,
)
def stand(fight: Fight, fighter: Fighter, _: Fighter, options: NoOptions) -> None:
    """Get up from the ground."""
    fight.headline(f"{fighter} stands up")
    get_up(fight, fighter)


def _already_prone(fight: Fight, fighter: Fighter, _: Fighter) -> str | None:
    return "already prone" if fighter.state.prone else None


@action("lie", "posture", aim="self", applies=_already_prone, chancy=False, offered=False, for_animals=True)
def lie_down(fight: Fight, fighter: Fighter, _: Fighter, options: NoOptions) -> None:
    """Drop prone."""
    fight.headline(f"{fighter} lies down")
    fighter.state.prone = True
