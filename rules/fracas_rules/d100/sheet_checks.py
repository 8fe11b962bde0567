"""How the numbers of a sheet are rolled when they are tapped."""

from fracas_rules.d100.book import Book
from fracas_rules.d100.sheet import CHARACTERISTICS
from fracas_rules.d100.state import Fighter, score
from fracas_rules.kit import Check

_BY_NAME = {name: field for field, label in CHARACTERISTICS.items() for name in (field, label)}


def sheet_check(book: Book, fighter: Fighter, about: str, number: int) -> Check:
    """A characteristic is rolled as a save against a power is: at three times what injuries have left of it."""
    if about in _BY_NAME:
        now = score(fighter, _BY_NAME[about])
        return Check("1d100", "under", 3 * now, f"3 × {now}")
    return Check("1d100", "under", number)
