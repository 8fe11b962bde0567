"""Running at a fighter, to knock them over with the whole body."""

from math import ceil

from fracas_rules.kit import Dice, Form, Mod, Ref, action, aftermath
from fracas_rules.t2k.attack import caught_by_surprise, helpless
from fracas_rules.t2k.book import Book, Fight, Fighter, PositionRow, spoken
from fracas_rules.t2k.damage import land_blow, roll_extra_damage
from fracas_rules.t2k.holds import let_go_of_everyone
from fracas_rules.t2k.position import OtherDice, by_position, roll_anywhere, roll_location, take_position
from fracas_rules.t2k.tasks import agility_roll, style_modifier
from fracas_rules.t2k.wounds import fall

_D6, _RULE = Dice(1, 6), Ref("diving-blow")


class DivingBlowOptions(Form):
    other_dice: OtherDice = False


def run_up(fight: Fight) -> tuple[int, int]:
    """The fewest and the most cells from which a diving blow can start."""
    fewest = max(1, ceil(fight.book.metres["shortest-run-up"] / fight.board.cell_metres - 1e-9))
    return fewest, max(fewest, fight.board.cells(fight.book.metres["longest-run-up"]))


def _no_run_up(fight: Fight, attacker: Fighter, defender: Fighter) -> str | None:
    board, (fewest, most) = fight.board, run_up(fight)
    steps = board.steps(attacker, defender)
    if not fewest <= steps <= most:
        return f"needs a run-up of {board.describe(fewest)} to {board.describe(most)}, not {board.describe(steps)}"
    too_high = board.out_of_height(attacker, defender, fight.book.metres["reach"])
    if reason := too_high or board.barrier(attacker, defender):
        return reason
    way = board.approach(attacker, defender, most)
    return None if board.touching(attacker.if_at(way[-1]) if way else attacker, defender) else "there is no clear run"


def _cannot_run(book: Book, attacker: Fighter) -> str | None:
    return "not possible while prone" if attacker.state.prone else None


@action("charge", "strike", by_position("diving-blow", _cannot_run), reach=_no_run_up)
def diving_blow(fight: Fight, attacker: Fighter, defender: Fighter, options: DivingBlowOptions) -> None:
    """Run in and collide. Whoever comes off worse falls and is hurt, armour or not."""
    row = take_position(fight, attacker, defender, "diving-blow")
    if way := fight.board.approach(attacker, defender, fight.board.cells(fight.book.metres["run"])):
        fight.go(attacker, way)
        let_go_of_everyone(fight, attacker)
    able = not (caught_by_surprise(fight, attacker, defender) or helpless(fight, defender))
    style = Mod("Attacker’s style", -style_modifier(fight.book, attacker.sheet, "diving-blow"), "house", attacker.id)
    if able and agility_roll(fight, defender, "Avoid", "avoid-diving-blow", style).succeeded:
        fight.headline(f"{defender} avoids {attacker}’s diving blow", "miss")
        fall(fight, attacker, "lands prone")
        return
    fight.lands()
    _collide(fight, attacker, defender, row, options.other_dice)


@aftermath
def _collide(fight: Fight, attacker: Fighter, defender: Fighter, row: PositionRow, other_dice: bool) -> None:
    braced = Mod("Defender’s STR + CON", -(defender.sheet.str + defender.sheet.con), "base", defender.id)
    impact = fight.roll(
        attacker, "Impact", _D6, "base", _RULE, (Mod("2 × CON", 2 * attacker.sheet.con, "base"), braced)
    )
    if impact > 0:
        at = roll_location(fight, attacker, defender, row, other_dice)
        damage = impact + roll_extra_damage(fight, attacker, row)
        if bonus := attacker.bonus("damage"):
            damage += bonus
            fight.note(attacker, "Damage", str(max(0, damage)), "house", _RULE, attacker.modifiers("damage"))
        fall(fight, defender, "is knocked down")
        dived = f"{attacker} dives into {defender}’s {spoken(defender, at)}"
        land_blow(fight, attacker, defender, at, damage, lambda: dived, soak=False)
    elif impact < 0:
        at = roll_anywhere(fight, attacker, attacker)
        fall(fight, attacker, "lands prone")
        bounced = f"{attacker} bounces off {defender} and is hurt in the {spoken(attacker, at)}"
        land_blow(fight, attacker, attacker, at, -impact, lambda: bounced, soak=False)
    else:
        fight.headline(f"{attacker} slams into {defender}, and neither gives way", "stopped")
