"""How two fighters stand to each other, and so where a blow can fall."""

from collections.abc import Callable
from typing import Annotated, Any, cast

from fracas_rules.kit import AnyFields, Band, BodyPart, Dice, Ref, Scale, dice, in_words, narration, titled
from fracas_rules.t2k.book import Book, Fight, Fighter, PositionRow
from fracas_rules.t2k.settings import Position
from fracas_rules.t2k.tasks import style_modifier

OtherDice = Annotated[bool, titled("Other location dice", "Use the second dice, where the position gives a choice")]
_IN_A_REASON = {
    "attacker-much-higher": "from so far above",
    "attacker-higher": "from above",
    "both-standing": "when both are standing",
    "both-prone": "when both are prone",
    "defender-higher": "from below",
    "defender-much-higher": "from so far below",
}
_SIDES = Scale((Band(1, "right", "Right"), Band(None, "left", "Left")))
_FROM_THE_OTHER_SIDE: dict[Position, Position] = {
    "attacker-much-higher": "defender-much-higher",
    "attacker-higher": "defender-higher",
    "defender-higher": "attacker-higher",
    "defender-much-higher": "attacker-much-higher",
}
_D2, _D10, _LOCATIONS = Dice(1, 2), Dice(1, 10), Ref("locations")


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
    if above and abs(above) >= fight.book.metres["much-higher"]:
        return "attacker-much-higher" if above > 0 else "defender-much-higher"
    if above and abs(above) >= fight.book.metres["higher"]:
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
    fight.note(None, "Position", in_words(where) + ruled, "house", Ref("position"))


def out_of_reach(fight: Fight, attacker: Fighter, defender: Fighter) -> str | None:
    board, reach = fight.board, fight.book.metres["reach"]
    if (steps := board.steps(attacker, defender)) > 1 and steps > board.cells(reach):
        return f"out of reach: {board.describe(steps)}"
    return board.out_of_height(attacker, defender, reach) or board.barrier(attacker, defender)


def cannot_be_aimed_at(defender: Fighter, aimed: BodyPart | None) -> str | None:
    return f"{defender} is an object, with no location to aim at" if aimed and defender.prop else None


def by_position(attack: str, unable: Callable[[Book, Fighter], str | None] | None = None) -> AnyFields:
    """For `action`: an attack that needs reach, an able attacker, and a position in which the chart gives it dice."""

    def why_not(fight: Fight, attacker: Fighter, defender: Fighter, options: Any) -> str | None:
        aimed = getattr(options, "aimed", None)
        if reason := (aimed and cannot_be_aimed_at(defender, aimed)) or (unable and unable(fight.book, attacker)):
            return reason
        where, sheet = position(fight, attacker, defender), attacker.sheet
        row = fight.book.positions[f"{where}-{attack}"]
        if row.dice is None:
            return f"not possible {_IN_A_REASON[where]}"
        if aimed or not options.other_dice:
            return None
        if row.other_dice is None:
            return f"there is no choice of location dice {_IN_A_REASON[where]}"
        skill = sheet.unarmed + style_modifier(fight.book, sheet, attack)
        too_green = row.other_needs_skill is not None and skill < row.other_needs_skill
        return "not skilled enough for the other location dice" if too_green else None

    def choices(fight: Fight, attacker: Fighter) -> dict[str, dict[str, str]]:
        rows = (fight.book.positions[f"{where}-{attack}"] for where in _IN_A_REASON)
        return {} if any(row.other_dice for row in rows) else {"other_dice": {}}

    return {"reach": out_of_reach, "why_not": why_not, "choices": choices}


def roll_location(fight: Fight, attacker: Fighter, defender: Fighter, row: PositionRow, other_dice: bool) -> BodyPart:
    notation, either = (row.other_dice, row.other_either) if other_dice and row.other_dice else (row.dice, row.either)
    rolled = dice(notation) if notation else _D10
    fight.note(attacker, "Location dice", lambda: str(rolled), row.origin, row.ref)
    location = roll_anywhere(fight, attacker, defender, rolled)
    if either and location.endswith(either):
        side = fight.look_up(attacker, "Side", _D2, _SIDES, row.origin, row.ref)
        return cast(BodyPart, f"{side}-{either}")
    return location


def roll_anywhere(fight: Fight, who: Fighter, target: Fighter, rolled: Dice = _D10) -> BodyPart:
    row = fight.look_up(who, "Location", rolled, fight.book.hit_scales[target.body], "base", _LOCATIONS)
    return row.id  # type: ignore[return-value]
