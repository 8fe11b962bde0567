"""The weapons that a fighter carries, and which of them an action can use."""

from fracas_rules import kit
from fracas_rules.adnd.book import Book
from fracas_rules.adnd.sheet import Sheet
from fracas_rules.adnd.weapons import RANGED, Arm, PlainWeapon, Weapon, halves, rate_in_words
from fracas_rules.kit import Rack, dice, first_in_hand

FOR_MELEE = Rack[Weapon]("weapon for melee", lambda weapon: weapon.kind != "missile")
FOR_SHOTS = Rack[Weapon]("missile or thrown weapon", lambda weapon: weapon.kind in RANGED)

_ICON_OF_KIND = {"melee": "sword", "natural": "claw", "thrown": "dart", "missile": "bow"}


def arm(book: Book, weapon: Weapon) -> Arm:
    terms = (
        f"{dice(weapon.damage)} damage",
        weapon.large and f"{dice(weapon.large)} against large foes",
        weapon.magic and f"{weapon.magic:+} to hit and damage",
        weapon.specialised and weapon.kind != "missile" and "specialised",
        weapon.kind in RANGED and f"ranges {'/'.join(map(str, book.ranges(weapon)))} ft",
        weapon.rate and halves(weapon.rate) != 2 and f"{rate_in_words(halves(weapon.rate))} shots a round",
    )
    return kit.Arm(
        name=weapon.name,
        weapon=weapon,
        icon=kit.weapon_icon(weapon.name) or _ICON_OF_KIND[weapon.kind],
        summary=", ".join(str(term) for term in terms if term),
        ready="natural" if weapon.kind == "natural" else "stowed",
        load=weapon.ammunition,
    )


def arms(book: Book, sheet: Sheet) -> list[Arm]:
    """The sheet's `weapon` starts in hand, or else the first of its `weapons` that is held."""
    plain = (Weapon(sheet.weapon.name, sheet.weapon.damage),) if sheet.weapon else ()
    return first_in_hand([arm(book, weapon) for weapon in (*plain, *sheet.weapons)])


def disguise(sheet: Sheet) -> Sheet:
    """Someone who has already taken more than an average fighter's hit points must not drop at a touch."""
    plain = PlainWeapon(sheet.weapon.name) if sheet.weapon else None
    others = tuple(Weapon(weapon.name, kind=weapon.kind) for weapon in sheet.weapons)
    body = sheet.body or ("object" if sheet.prop else None)
    return Sheet(hp=999, weapon=plain, weapons=others, size=sheet.size, body=body)
