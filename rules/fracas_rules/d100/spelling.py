"""How people write a sheet: other spellings, and weapons by the stock's names, as in "Spear, sling"."""

import re

from fracas_rules.d100.book import Book
from fracas_rules.d100.sheet import STOCK, Sheet
from fracas_rules.kit import Data, Transcript, spell_choices

_STOCK = {each["name"].casefold(): each for each in STOCK.weapons}
_NAME = re.compile(r"weapons(?:\.([0-9]+)(?:\.name)?)?")
_BETWEEN = re.compile(r"\s*(?:[,;/+&]|\band\b)\s*")
_SPELLINGS = {"co_ordination": "coordination", "armor": "armour", "defense": "defence"}
_AFTER_THE_OTHERS = 1000


def transcribe(book: Book, row: Transcript) -> None:
    """A cell of JSON, and a weapon that has any figure of its own, are left to the importer."""
    for key, text in list(row.cells.items()):
        if not (found := _NAME.fullmatch(key)) or text.startswith(("[", "{")) or text.casefold() == "none":
            continue
        weapon = f"weapons.{found[1] or 1}"
        if any(each != key and each.startswith(f"{weapon}.") for each in row.cells):
            continue
        names = _BETWEEN.split(" ".join(text.split()))
        if not all(name.casefold() in _STOCK for name in names):
            row.remarks.append(f"“{text[:80]}” has no figures and is not in the stock, so its damage rating is 0.")
            continue
        del row.cells[key]
        for name in names:
            row.give(weapon, _STOCK[name.casefold()] | {"name": name}, key)
            weapon = f"weapons.{_AFTER_THE_OTHERS + len(row.values)}"
        row.remarks.append(f"The figures for “{text[:80]}” are the stock’s, and so is the skill.")


def spell(sheet: Data) -> Data:
    """With American and hyphenated field names put right. A field that is given twice is left to be refused."""
    return spell_choices(_renamed(sheet), Sheet)


def _renamed(fields: Data) -> Data:
    spelt: Data = {}
    for field, value in fields.items():
        name = field.replace("-", "_") if isinstance(field, str) else field
        name = _SPELLINGS.get(name, name)
        value = _renamed(value) if field == "shield" and isinstance(value, dict) else value
        spelt[field if name in fields or name in spelt else name] = value
    return spelt
