"""How two fighters stand to each other, and so where a blow can fall."""

from collections.abc import Callable
from typing import Annotated, Any, cast

from msgspec import Meta, Struct

from fracas_rules.kit import Band, BodyPart, Dice, Ref, Scale, dice, narration
from fracas_rules.t2k.book import Book, Fight, Fighter
from fracas_rules.t2k.charts import HIT_LOCATIONS, POSITIONS, PositionRow
from fracas_rules.t2k.settings import POSITION_NAMES, Position
from fracas_rules.t2k.state import location_names
from fracas_rules.t2k.tasks import style_modifier

OtherDice = Annotated[
    bool, Meta(title="Other location dice", description="Use the second dice, where the position gives a choice")
]

_FROM_THE_OTHER_SIDE: dict[Position, Position] = {
    "attacker-much-higher": "defender-much-higher",
    "attacker-higher": "defender-higher",
    "defender-higher": "attacker-higher",
    "defender-much-higher": "attacker-much-higher",
}
_IN_A_REASON = {
    "attacker-much-higher": "from so far above",
    "attacker-higher": "from above",
    "both-standing": "when both are standing",
    "both-prone": "when both are prone",
    "defender-higher": "from below",
    "defender-much-higher": "from so far below",
}
_SIDES = Scale((Band(1, "right", "Right"), Band(None, "left", "Left")))
_D2, _D10 = Dice(1, 2), Dice(1, 10)


def position(fight: Fight, attacker: Fighter, defender: Fighter) -> Position:
    ruled: Position | None = fight.situation.position
    if ruled:
        # Each free attack in a chain goes the opposite way to the one before.
        return _FROM_THE_OTHER_SIDE.get(ruled, ruled) if fight.depth % 2 else ruled
    if attacker.state.prone:
        return "both-prone" if defender.state.prone else "defender-much-higher"
    if defender.state.prone:
        return "attacker-much-higher"
    above = fight.board.above(attacker, defender)
    if not above:
        return "both-standing"
    if abs(above) >= fight.book.metres["much-higher"]:
        return "attacker-much-higher" if above > 0 else "defender-much-higher"
    if abs(above) >= fight.book.metres["higher"]:
        return "attacker-higher" if above > 0 else "defender-higher"
    return "both-standing"


def take_position(fight: Fight, attacker: Fighter, defender: Fighter, attack: str) -> PositionRow:
    """The chart's row for an attack that is starting. It holds even if the attack then changes someone's posture."""
    where = position(fight, attacker, defender)
    _tell_position(fight, attacker, defender, where)
    return fight.book.positions[f"{where}-{attack}"]


@narration
def _tell_position(fight: Fight, attacker: Fighter, defender: Fighter, where: Position) -> None:
    above = fight.board.above(attacker, defender)
    if above and not (fight.situation.position or attacker.state.prone or defender.state.prone):
        upper, lower = (attacker, defender) if above > 0 else (defender, attacker)
        rise = fight.board.describe_height(abs(above))
        fight.note(None, "Height", f"{upper} stands {rise} above {lower}", "house", Ref("position"))
    ruled = ", by the GM" if fight.situation.position else ""
    fight.note(None, "Position", POSITION_NAMES[where] + ruled, "house", Ref("position"))


def out_of_reach(fight: Fight, attacker: Fighter, defender: Fighter) -> str | None:
    steps = fight.board.steps(attacker, defender)
    if steps > 1 and steps > fight.board.cells(fight.book.metres["reach"]):
        return f"out of reach: {fight.board.describe(steps)}"
    return too_high_or_low(fight, attacker, defender) or fight.board.barrier(attacker, defender)


def too_high_or_low(fight: Fight, attacker: Fighter, defender: Fighter) -> str | None:
    return fight.board.out_of_height(attacker, defender, fight.book.metres["reach"])


def cannot_be_aimed_at(defender: Fighter, aimed: BodyPart | None) -> str | None:
    return f"{defender} is an object, with no location to aim at" if aimed and defender.prop else None


def _out_of_position(fight: Fight, attacker: Fighter, defender: Fighter, attack: str, other_dice: bool) -> str | None:
    where = position(fight, attacker, defender)
    row = fight.book.positions[f"{where}-{attack}"]
    if row.dice is None:
        return f"not possible {_IN_A_REASON[where]}"
    if other_dice and row.other_dice is None:
        return f"there is no choice of location dice {_IN_A_REASON[where]}"
    if other_dice and row.other_needs_skill is not None:
        sheet = attacker.sheet
        if sheet.unarmed + style_modifier(fight.book, sheet, attack) < row.other_needs_skill:
            return "not skilled enough for the other location dice"
    return None


def by_position(
    attack: str,
    options: type[Struct],
    unable: Callable[[Book, Fighter], str | None] = lambda book, attacker: None,
    reach: Callable[[Fight, Fighter, Fighter], str | None] = out_of_reach,
) -> dict[str, Any]:
    """For `action`: an attack that needs reach, an able attacker, and a position in which the chart gives it dice."""

    def why_not(fight: Fight, attacker: Fighter, defender: Fighter, chosen: Any) -> str | None:
        other_dice = chosen.other_dice and not getattr(chosen, "aimed", None)
        if defender.prop and (reason := cannot_be_aimed_at(defender, getattr(chosen, "aimed", None))):
            return reason
        return unable(fight.book, attacker) or _out_of_position(fight, attacker, defender, attack, other_dice)

    def choices(fight: Fight, attacker: Fighter) -> dict[str, dict[str, str]]:
        rows = (fight.book.positions[f"{where}-{attack}"] for where in POSITION_NAMES)
        return {} if any(row.other_dice for row in rows) else {"other_dice": {}}

    return {"options": options, "reach": reach, "why_not": why_not, "choices": choices}


def roll_location(fight: Fight, attacker: Fighter, defender: Fighter, row: PositionRow, other_dice: bool) -> BodyPart:
    notation, either = (row.other_dice, row.other_either) if other_dice and row.other_dice else (row.dice, row.either)
    rolled = dice(notation) if notation else _D10
    _tell_dice(fight, attacker, rolled, row)
    location = roll_anywhere(fight, attacker, defender, rolled)
    if either and location.endswith(either):
        side = fight.look_up(attacker, "Side", _D2, _SIDES, row.origin, POSITIONS.ref(row))
        return cast(BodyPart, f"{side}-{either}")
    return location


@narration
def _tell_dice(fight: Fight, attacker: Fighter, rolled: Dice, row: PositionRow) -> None:
    fight.note(attacker, "Location dice", str(rolled), row.origin, POSITIONS.ref(row))


def tell_aim(fight: Fight, target: Fighter, aimed: BodyPart) -> BodyPart:
    fight.note(None, "Location", f"{location_names(target)[aimed]}, as aimed", "base", Ref("aiming"))
    return aimed


def roll_anywhere(fight: Fight, who: Fighter, target: Fighter, rolled: Dice = _D10) -> BodyPart:
    scale = fight.book.animal_locations if target.body == "animal" else fight.book.locations
    location: BodyPart = fight.look_up(who, "Location", rolled, scale, "base", HIT_LOCATIONS.ref())
    return location
