"""The numbers on a sheet: those that are worked out, and how one is rolled when it is tapped."""

from collections.abc import Iterator

from fracas_rules.adnd import attack_rates
from fracas_rules.adnd.attacks import wielded
from fracas_rules.adnd.book import Book, Fight
from fracas_rules.adnd.hit_dice import read_hit_dice
from fracas_rules.adnd.state import Fighter
from fracas_rules.adnd.weapons import rate_in_words
from fracas_rules.kit import Check, Dice, Figure, dice

_ADDED = ("level", "ac", "hp", "move", "regeneration", "attacks", "Attacks")


def figures(fight: Fight, fighter: Fighter) -> Iterator[Figure]:
    build = fight.book.build(fighter.sheet)
    yield Figure("THAC0", str(build.thac0))
    yield Figure("Strength to hit", f"{build.strength_row.hit:+}")
    if fighter.body == "person":
        yield from _brawling(fight, fighter)
    yield Figure("Bend bars", f"{build.strength_row.bend_bars}%")
    if fight.book.settings.extra_attacks:
        yield Figure("Attacks", rate_in_words(attack_rates.in_two_rounds(fight, fighter, *attack_rates.usual(fighter))))
    for save, (figure, _) in build.saves.items():
        yield Figure(f"Save: {save}", str(-figure.value))


def _brawling(fight: Fight, fighter: Fighter) -> Iterator[Figure]:
    book, arm = fight.book, wielded(fighter)
    build = book.build(fighter.sheet)

    def normal(rolled: Dice, more: int = 0) -> str:
        return str(Dice(rolled.count, rolled.sides, rolled.bonus + build.strength_row.damage + more))

    for kind in ("punch", "kick", "grapple"):
        yield Figure(kind.capitalize(), normal(book.dice[kind].rolled))
    if arm:
        more = arm.weapon.magic + arm.weapon.specialised * book.modifiers["specialised-damage"].value
        yield Figure("Weapon", normal(dice(arm.weapon.damage), more))
    yield Figure("KO bonus", f"+{book.numbers['ko-per-point'].value * build.strength_bonus}%")
    points = build.strength_bonus + build.dexterity_bonus
    yield Figure("Hold bonus", f"+{book.numbers['hold-per-point'].value * points}%")


def sheet_check(book: Book, fighter: Fighter, about: str, number: int) -> Check:
    """An ability check is a d20 at or under the score, and a save a d20 at or over its figure."""
    if about in ("thac0", "THAC0"):
        return Check("1d20", "plus", 0, reads=lambda total: f"Hits armour class {number - total} or worse")
    if about.startswith(("saves.", "Save: ")):
        return Check("1d20", "over", number)
    if about == "hit_dice" and fighter.sheet.hit_dice:
        hit_dice = read_hit_dice(fighter.sheet.hit_dice)
        return Check(f"{hit_dice.count}d{hit_dice.sides}", "plus", hit_dice.bonus)
    return Check("1d20", "plus" if about in _ADDED else "under", number)
