"""How the numbers of a sheet are rolled when they are tapped."""

from fracas_rules.kit import Check
from fracas_rules.t2k.book import Book, Fighter
from fracas_rules.t2k.sheet import SKILL_NAMES
from fracas_rules.t2k.tasks import plain_skill


def sheet_check(book: Book, fighter: Fighter, about: str, number: int) -> Check:
    """A task at the difficulty that neither doubles nor halves the rating, on the edition's die."""
    edition, working = book.edition, ""
    if skill := next((skill for skill in SKILL_NAMES if skill == about), None):
        terms = plain_skill(book, fighter.sheet, skill)
        number = sum(term.value for term in terms)
        working = " + ".join(f"{term.value} ({term.label})" for term in terms) if len(terms) > 1 else ""
    if edition.naturals and number >= edition.die:
        number, working = edition.die - 1, f"{edition.die} always fails"
    return Check(f"1d{edition.die}", "under", number, working)
