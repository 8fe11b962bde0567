"""The weapons that a fighter carries, and which of them is in hand."""

from fracas_rules import kit
from fracas_rules.adnd.book import Book
from fracas_rules.adnd.sheet import Sheet
from fracas_rules.adnd.weapons import RANGED, Weapon, halves, rate_in_words
from fracas_rules.kit import dice, first_in_hand

Arm = kit.Arm[Weapon]

_ICON_OF_KIND = {"melee": "sword", "natural": "claw", "thrown": "dart", "missile": "bow"}


def arm(book: Book, weapon: Weapon) -> Arm:
    return kit.Arm(
        name=weapon.name,
        weapon=weapon,
        icon=kit.weapon_icon(weapon.name) or _ICON_OF_KIND[weapon.kind],
        summary=_summary(book, weapon),
        ready="natural" if weapon.kind == "natural" else "stowed",
        load=weapon.ammunition,
    )


def arms(book: Book, sheet: Sheet) -> list[Arm]:
    """The sheet's `weapon` starts in hand, or else the first of its `weapons` that is held."""
    plain = (Weapon(sheet.weapon.name, sheet.weapon.damage),) if sheet.weapon else ()
    return first_in_hand([arm(book, weapon) for weapon in (*plain, *sheet.weapons)])


def _summary(book: Book, weapon: Weapon) -> str:
    terms = [f"{dice(weapon.damage)} damage"]
    if weapon.large:
        terms.append(f"{dice(weapon.large)} against large foes")
    if weapon.magic:
        terms.append(f"{weapon.magic:+} to hit and damage")
    if weapon.specialised and weapon.kind != "missile":
        terms.append("specialised")
    if weapon.kind in RANGED:
        terms.append(f"ranges {'/'.join(map(str, book.ranges(weapon)))} ft")
    if weapon.rate and halves(weapon.rate) != 2:
        terms.append(f"{rate_in_words(halves(weapon.rate))} shots a round")
    return ", ".join(terms)
