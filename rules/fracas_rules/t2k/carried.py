"""Reads what a roster says that a fighter carries, by the names of the stock: "Pistol, knife and smoke grenade"."""

import re
from difflib import get_close_matches

from fracas_rules.kit import Transcript, listed
from fracas_rules.t2k.book import Book
from fracas_rules.t2k.stock import STOCK

_LISTS = {"weapons": STOCK.weapons, "powers": STOCK.powers}
_STOCK = {each["name"].casefold(): (field, each) for field, items in _LISTS.items() for each in items}
_BETWEEN = re.compile(r"[,;/+&]|\band\b")
_NOTHING = {"", "none", "null", "nil", "n/a", "na", "no", "-", "–", "—", "unarmed"}


def transcribe(book: Book, row: Transcript) -> None:
    """A grenade can be named among the weapons. A cell of JSON, and a list's own columns, are left to the importer."""
    if any(row.cells.get(field, "").startswith(("[", "{")) for field in _LISTS):
        return
    figures = [key for key in row.cells if key.startswith("weapons.1.")]
    if figures and "weapons.1.name" not in figures and row.cells.get("weapon", "knife").casefold() != "knife":
        row.give("weapons.1.name", row.cells.pop("weapon"), "weapon")
    for key in ("weapon", *_LISTS):
        text = " ".join(row.cells.get(key, "").casefold().split())
        names = [name.strip() for name in _BETWEEN.split(text) if name.strip()]
        # The sheet's own `weapon` holds a knife, and a list's first item may have its figures in other columns.
        if not text or (key, text) == ("weapon", "knife") or any(each.startswith(f"{key}.1.") for each in row.cells):
            continue
        del row.cells[key]
        for name in () if text in _NOTHING else names:
            _give(row, key, name)


def _give(row: Transcript, source: str, name: str) -> None:
    if name not in _STOCK:
        likely = get_close_matches(name, _STOCK, 1)
        hint = f"The nearest is “{likely[0]}”" if likely else f"That has {listed(_STOCK)}"
        row.faults[source] = (
            f"“{name[:80]}” is not in the stock. {hint}. One of your own needs columns for its figures."
        )
        return
    field, item = _STOCK[name]
    numbers = (re.match(rf"{field}\.(\d+)", key) for key in (*row.cells, *row.values))
    row.give(f"{field}.{max((int(found[1]) for found in numbers if found), default=0) + 1}", item, source)
