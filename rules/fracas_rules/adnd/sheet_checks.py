"""How the numbers of a sheet are rolled when they are tapped."""

from fracas_rules.adnd.book import Book
from fracas_rules.adnd.hit_dice import read_hit_dice
from fracas_rules.adnd.state import Fighter
from fracas_rules.kit import Check

_ADDED = ("level", "ac", "hp", "move", "regeneration", "attacks", "Attacks")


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
