"""Reads one imported row, and says what it had to assume."""

from contextlib import suppress
from typing import Annotated

from msgspec import Meta, Struct

from fracas_rules.adnd.book import Book
from fracas_rules.adnd.hit_dice import read_hit_dice
from fracas_rules.adnd.printed import figures
from fracas_rules.adnd.printed.attacks import attacks
from fracas_rules.adnd.printed.beasts import body
from fracas_rules.adnd.printed.hit_points import hit_dice, hit_points
from fracas_rules.adnd.printed.spells import spells
from fracas_rules.adnd.printed.text import is_nothing, tidy
from fracas_rules.adnd.sheet import Sheet
from fracas_rules.adnd.spelling import spell
from fracas_rules.kit import Transcript, headed

_DAMAGE = headed("Dmg", "Dam", "Damage/attack", "Damage per attack", "Dmg/att", "Dam/att", "Dmg/atk", "Dmg S-M")
_MOST_HP = headed("Max HP", "HP max", "Maximum HP", "Total HP", "Max hit points", "Hit points max")
_HP_LEFT = headed("Current HP", "HP current", "Cur HP", "Current hit points", "Hit points current")
_HD_BONUS = headed("HD bonus", "HD mod", "HD modifier", "HD plus", "Hit dice bonus", "Hit dice modifier")
_PERCENTILE = headed("Str%", "Strength%", "Str percent", "Strength percent", "Percentile", "Exceptional", "Ex Str")
_STRONG = 16
"""The least Strength that adds to damage."""


class Attack(Struct):
    name: Annotated[str, headed("Type", "Weapon")] = ""
    number: Annotated[str, headed("Number of attacks", "No. of attacks", "Count", "#AT")] = ""
    damage: Annotated[str, _DAMAGE] = ""


class Printed(Struct):
    damage: Annotated[tuple[str, ...], _DAMAGE] = ()
    attack: Annotated[tuple[Attack, ...], headed("Attacks", "Atk", "Att")] = ()
    large_damage: Annotated[str, Meta(title="Damage against large foes"), headed("Dmg L", "Dam L", "Damage L")] = ""
    least_damage: Annotated[
        str, Meta(title="Least damage"), headed("Min dmg", "Min damage", "Dmg min", "Damage min")
    ] = ""
    most_damage: Annotated[str, Meta(title="Most damage"), headed("Max dmg", "Max damage", "Dmg max", "Damage max")] = (
        ""
    )
    hd_bonus: Annotated[str, Meta(title="Bonus to the hit dice"), _HD_BONUS] = ""
    percentile: Annotated[str, Meta(title="Exceptional Strength"), _PERCENTILE] = ""
    most_hp: Annotated[str, Meta(title="Full hit points"), _MOST_HP] = ""
    hp_left: Annotated[str, Meta(title="Hit points left"), _HP_LEFT] = ""
    hit: Annotated[str, Meta(title="Hit points, unless it is a bonus")] = ""
    ascending_ac: Annotated[str, Meta(title="Ascending armour class"), headed("AAC")] = ""
    spells: Annotated[str, Meta(title="Spells, by name"), headed("Spells memorized", "Spells memorised")] = ""


def transcribe(book: Book, row: Transcript) -> None:
    is_monster = row.foreign or "hit_dice" in row.cells
    for key in ("str", "dex", "level", "class") if is_monster else ():
        if is_nothing(tidy(row.cells.get(key, ""))):
            row.cells.pop(key, None)
    if "saves" in row.cells and not row.cells["saves"].startswith("{"):
        del row.cells["saves"]
        row.remarks.append("Saving throws in one cell are not read: it saves by its hit dice, or class and level.")
    figures.morale(row, on_two_dice=figures.is_basic(row))
    for read in (figures.armour_class, figures.thac0, figures.move, figures.size, figures.class_and_level):
        read(row)
    figures.exceptional_strength(row)
    hit_dice(row)
    hit_points(row)
    attacks(row)
    spells(row)
    body(row)
    given = {key.partition(".")[0] for key in (*row.cells, *row.values)}
    if "hit_dice" in row.cells:
        _from_hit_dice(book, row, given)
    if is_monster:
        _say_what_is_missing(row, given)
    _warn_of_strength(row)


def _from_hit_dice(book: Book, row: Transcript, given: set[str]) -> None:
    if "proficient" not in given:
        row.give("proficient", False, "hit_dice")
    # Hit dice that cannot be read are refused when the sheet is validated.
    with suppress(ValueError):
        if "hp" not in given:
            row.give("hp", read_hit_dice(row.cells["hit_dice"]).mean, "hit_dice")
            row.remarks.append("No hit points are given, so they are the mean of the hit dice.")
        if "thac0" not in row.headed or (row.foreign and "thac0" not in given):
            row.give("thac0", book.build(Sheet(hit_dice=row.cells["hit_dice"])).thac0, "hit_dice")


def _say_what_is_missing(row: Transcript, given: set[str]) -> None:
    usual = Sheet()
    if "ac" not in given:
        row.remarks.append(f"No armour class is given: {usual.ac} stands in.")
    if not given & {"hp", "hit_dice"}:
        row.remarks.append(f"No hit points or hit dice are given: {usual.hp} hit points stand in.")
    if not given & {"thac0", "hit_dice", "level"}:
        row.remarks.append("No THAC0, hit dice or level is given, so it fights as a warrior of level 1.")
    elif not given & {"hit_dice", "level", "saves"}:
        row.remarks.append("No hit dice or level is given, so it saves as a warrior of level 1.")
    if not given & {"weapon", "weapons"} and not row.headed & {"weapon", "weapons"}:
        row.remarks.append("No weapon or damage is given, so it fights unarmed.")


def _warn_of_strength(row: Transcript) -> None:
    """Books print damage with the bonus for Strength in it, and Fracas adds that bonus itself."""
    strength = spell({"str": row.cells.get("str")})["str"]
    printed = [value for value, source in row.values.values() if source.startswith("printed.damage")]
    if (isinstance(strength, str) or (strength or 0) >= _STRONG) and any("+" in each["damage"] for each in printed):
        row.remarks.append("Strength is added to the printed damage. If that already has the bonus, take it off.")
