"""How people write a sheet: other spellings, and gear by the stock's names, as in "Pistol and smoke grenade"."""

import re
from difflib import get_close_matches

from fracas_rules.kit import Data, Transcript, listed, spell_choices
from fracas_rules.t2k.book import Book
from fracas_rules.t2k.sheet import Sheet
from fracas_rules.t2k.weapons import STOCK, STOCK_WEAPONS

_OTHER_SPELLINGS = {
    "fairburn": "fairbairn",
    "fairburn close combat training": "fairbairn",
    "jui-jitsu": "jiu-jitsu",
    "kajukembo": "kajukenbo",
    "kung fu (northern tradition)": "kung-fu-northern",
    "kung fu (southern tradition)": "kung-fu-southern",
    "linear infighting neuraloverride engagement (line)": "line",
    "mixed martial arts": "mma",
    "sambo (military style)": "sambo-military",
    "sambo (sport style)": "sambo-sport",
}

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
        own = "One of your own needs columns for its figures"
        row.faults[source] = f"“{name[:80]}” is not in the stock. {hint}. {own}."
        return
    field, item = _STOCK[name]
    numbers = (re.match(rf"{field}\.(\d+)", key) for key in (*row.cells, *row.values))
    row.give(f"{field}.{max((int(found[1]) for found in numbers if found), default=0) + 1}", item, source)


def spell(sheet: Data) -> Data:
    """Styles are also taken as the source spells them."""
    spelt = spell_choices(sheet, Sheet, _OTHER_SPELLINGS)
    if isinstance(weapons := spelt.get("weapons"), list):
        spelt["weapons"] = list(map(_with_stock_kind, weapons))
    return spelt


def _with_stock_kind(weapon: object) -> object:
    """A "pistol" that states no kind and no damage is the stock's firearm, and not a club of that name."""
    if not isinstance(weapon, dict) or "kind" in weapon or weapon.get("damage") is not None:
        return weapon
    stock = STOCK_WEAPONS.get(str(weapon.get("name")).strip().casefold())
    return weapon | {"kind": "firearm"} if stock and stock["kind"] == "firearm" else weapon
