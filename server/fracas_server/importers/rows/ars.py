"""Reads an actor of Foundry's ARS system, on which AD&D is played there, as a row of cells."""

import re
from collections import Counter
from typing import Any

from fracas_rules.interface import MOST_WEAPONS
from fracas_schema.validation import quoted
from fracas_schema.values import LARGEST_SIZE
from fracas_server.counting import some_of
from fracas_server.importers.json_fields import dig
from fracas_server.importers.rows.cells import Row
from fracas_server.importers.wording import as_name

Document = dict[str, Any]

_SYSTEMS = ("ars", "osric")
_UNARMED = re.compile(
    r"\W*(?:brawl|grappl|overbear|punch|pummel|wrestl|unarmed)\w*+(?! (?!attack|strike|combat|and\b|or\b)[^\W\d])",
    re.IGNORECASE,
)
"""A grappling hook and a punching dagger are weapons."""
_KINDS = {"ranged": "missile", "thrown": "thrown"}
_SAVES = ("death", "wand", "petrification", "breath", "spell")
_DEXTERITY = (
    (24, -6),
    (21, -5),
    (18, -4),
    (17, -3),
    (16, -2),
    (15, -1),
    (7, 0),
    (6, 1),
    (5, 2),
    (4, 3),
    (3, 4),
    (1, 5),
)
"""From each score up, what is added to armour class."""
_UNARMOURED = 10
_NOT_IMPORTED = ("power", "potion", "skill", "ability")


def system_id(actor: Document) -> str | None:
    named = dig(actor, "flags", "exportSource", "system") or dig(actor, "_stats", "systemId")
    return named if isinstance(named, str) else None


def is_ars(actor: Document) -> bool:
    """An old compendium does not name its system."""
    shaped = isinstance(dig(_data(actor), "attributes", "thaco"), dict) and isinstance(
        _data(actor).get("abilities"), dict
    )
    return system_id(actor) in _SYSTEMS or (system_id(actor) is None and shaped)


def ars_row(actor: Document, place: str, left_out: Counter[str]) -> Row:
    data, is_character = _data(actor), actor.get("type") == "character"
    items = [item for item in _listed(actor.get("items")) if isinstance(item, dict)]
    left_out.update(item["type"] for item in items if item.get("type") in _NOT_IMPORTED)
    remarks: list[str] = []
    cells = {"Name": as_name(_text(actor.get("name")), ""), "Side": "Party" if is_character else ""}
    cells |= _classes(items) | _scores(data)
    for heading, score in (("Str", "Strength"), ("Dex", "Dexterity")) if is_character else ():
        if not cells[heading][:1].isdigit():
            remarks.append(f"No figure is given for its {score}. Without one, it is taken to be 10.")
    cells["THAC0"] = _text(dig(data, "attributes", "thaco", "value"))
    stored = _text(dig(data, "attributes", "ac", "value"))
    cells["AC"] = _armour_class(items, _whole(stored, _UNARMOURED), cells["Dex"], remarks) if is_character else stored
    # A compendium's monster has none until it is placed.
    has_points = _whole(dig(data, "attributes", "hp", "max")) > 0
    for heading, key in (("Max HP", "max"), ("Current HP", "value")):
        cells[heading] = _text(dig(data, "attributes", "hp", key)) if has_points else ""
    movement = dig(data, "attributes", "movement")
    cells["MV"] = _text(_whole(dig(movement, "value")) or dig(movement, "text") or "")
    cells["Size"] = _text(dig(data, "attributes", "size"))
    width = _whole(dig(actor.get("prototypeToken") or actor.get("token"), "width"))
    cells["Token size"] = str(min(width, LARGEST_SIZE)) if width > 0 else ""
    saves = {f"Saves {save}": _whole(dig(data, "saves", save, "value")) for save in _SAVES}
    if len(set(saves.values())) > 1:
        cells |= {heading: str(figure) for heading, figure in saves.items() if figure > 0}
    if not is_character:
        keys = {"HD": "hitdice", "#AT": "numberAttacks", "Damage": "damage", "Morale": "morale"}
        keys |= {"Special attacks": "specialAttacks", "Special defences": "specialDefenses"}
        cells |= {heading: _text(data.get(key)) for heading, key in keys.items()}
    # Its weapons are the same attacks as its line of damage, and the line says how they add up to a round.
    if not re.search(r"[0-9]", cells.get("Damage", "")):
        cells |= _weapons(items, remarks, is_character)
    elif carried := [quoted(each.get("name")) for each in _of_type(items, "weapon")]:
        remarks.append(f"Its line of damage is read, and not its weapons: {some_of(carried, 5)}.")
    cells |= _spells(data, items, remarks)
    if changed := _effects(actor, items):
        remarks.append(f"Foundry’s active effects are not applied: {some_of(changed, 5)}.")
    return Row(place, tuple(cells.items()), tuple(remarks))


def _data(document: Document) -> Document:
    """Before Foundry v10 it was called `data`."""
    found = document.get("system") or document.get("data")
    return found if isinstance(found, dict) else {}


def _listed(value: object) -> list[Any]:
    """Foundry saves some lists as objects whose keys are numbers."""
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def _text(value: object) -> str:
    return str(value).strip() if type(value) in (str, int, float) else ""


def _whole(value: object, otherwise: int = 0) -> int:
    return int(text) if re.fullmatch(r"[+-]?[0-9]{1,6}", text := _text(value)) else otherwise


def _of_type(items: list[Document], kind: str) -> list[Document]:
    return [item for item in items if item.get("type") == kind]


def _state(item: Document) -> object:
    return dig(_data(item), "location", "state")


def _classes(items: list[Document]) -> dict[str, str]:
    classes = _of_type(items, "class")[:6]
    names = (_text(each.get("name")).replace("/", " ") for each in classes)
    levels = (str(len(_listed(_data(each).get("advancement"))) or 1) for each in classes)
    return {"Class": "/".join(names), "Level": "/".join(levels)}


def _scores(data: Document) -> dict[str, str]:
    strength, dexterity = (_text(dig(data, "abilities", key, "value")) for key in ("str", "dex"))
    percent = _whole(dig(data, "abilities", "str", "percent"))
    exceptional = f"/{percent % 100:02}" if strength == "18" and 0 < percent <= 100 else ""
    return {"Str": "" if strength == "0" else strength + exceptional, "Dex": "" if dexterity == "0" else dexterity}


def _armour_class(items: list[Document], bare: int, dexterity: str, remarks: list[str]) -> str:
    """The stored figure is that of the bare body. ARS works out the rest each time that it opens the sheet."""
    worn: dict[str, list[tuple[int, str]]] = {"armor": [], "ring": [], "other": []}
    enchanted = False
    for item in (each for each in _of_type(items, "armor") if _state(each) == "equipped"):
        protection, name = dig(_data(item), "protection"), as_name(_text(item.get("name")), "armour")
        kind, bonus = dig(protection, "type"), _whole(dig(protection, "modifier"))
        if kind in ("armor", "warding"):
            worn["armor"].append((_whole(dig(protection, "ac"), bare) - bonus, name))
            enchanted |= kind == "armor" and dig(_data(item), "attributes", "magic") is True
        else:
            bonus += _whole(dig(protection, "ac")) if kind == "shield" else 0
            worn["ring" if kind in ("ring", "cloak") else "other"].append((-bonus, name))
    base, armour = min([(bare, "no armour"), *worn["armor"]])
    terms = [*worn["other"], *([] if enchanted else sorted(worn["ring"])[:1])]
    terms.append((next((each for least, each in _DEXTERITY if _whole(dexterity) >= least), 0), "Dexterity"))
    total = min(_UNARMOURED, base + sum(points for points, _ in terms))
    working = ", ".join([f"{armour} {base}", *(f"{name} {points:+}" for points, name in terms[:12] if points)])
    idle = " A ring or cloak adds nothing to magic armour." if enchanted and worn["ring"] else ""
    if packed := [quoted(each.get("name")) for each in _of_type(items, "armor") if _state(each) != "equipped"]:
        idle += f" Not worn: {some_of(packed, 5)}."
    remarks.append(f"Armour class {total} is worked out from what is worn: {working}.{idle}")
    return str(total)


def _weapons(items: list[Document], remarks: list[str], is_character: bool) -> dict[str, str]:
    """What is in hand comes first, and a hand weapon before a bow."""
    weapons = [each for each in _of_type(items, "weapon") if not _UNARMED.match(_text(each.get("name")))]
    if stored := [quoted(each.get("name")) for each in weapons if _state(each) == "nocarried"]:
        remarks.append(f"Not carried, and so left out: {some_of(stored, 5)}.")
    weapons = [each for each in weapons if _state(each) != "nocarried"]
    weapons.sort(key=lambda each: (_state(each) != "equipped", dig(_data(each), "attack", "type") == "ranged"))
    if len(weapons) > MOST_WEAPONS:
        remarks.append(f"A sheet holds {MOST_WEAPONS} weapons, so the rest are left out.")
    mastered = [
        dig(weapon, "id")
        for skill in map(_data, _of_type(items, "proficiency"))
        if _whole(skill.get("hit")) >= 1 and _whole(skill.get("damage")) >= 2
        for weapon in _listed(skill.get("appliedto"))
    ]
    cells: dict[str, str] = {}
    for number, weapon in enumerate(weapons[:MOST_WEAPONS], 1):
        data = _data(weapon)
        kind, spent = _KINDS.get(_text(dig(data, "attack", "type")), "melee"), dig(data, "resource", "itemId")
        # A bow's damage is that of its arrows.
        arrows = next((_data(each) for each in items if spent and each.get("_id") == spent), {})
        damage = data.get("damage") if _text(dig(data, "damage", "normal")) not in ("", "0") else arrows.get("damage")
        normal, large = _text(dig(damage, "normal")), _text(dig(damage, "large"))
        parts = {
            "name": as_name(_text(weapon.get("name")), "weapon"),
            # ARS has no kind for claws and teeth, so a monster's are told by their names.
            "kind": kind if is_character or kind != "melee" else "",
            "damage": normal,
            "against large": large if normal and large not in (normal, "0") else "",
            "magic": str(_whole(dig(data, "damage", "magicBonus")) or ""),
            "specialised": "yes" if kind != "missile" and weapon.get("_id") and weapon["_id"] in mastered else "",
            "ammunition": _text(arrows.get("quantity")) if kind != "melee" else "",
        }
        cells |= {f"Weapon {number} {part}": text for part, text in parts.items() if text or part == "damage"}
    return cells


def _spells(data: Document, items: list[Document], remarks: list[str]) -> dict[str, str]:
    """Those in its slots. An actor with none there may have a whole spell book, and gets one use of each."""
    kinds = _listed(dig(data, "spellInfo", "memorization"))
    slots = [slot for kind in kinds for level in _listed(kind) for slot in _listed(level)]
    names = [name for slot in slots if (name := _text(dig(slot, "name")))]
    if not names and (names := list(dict.fromkeys(_text(each.get("name")) for each in _of_type(items, "spell")))):
        remarks.append("No spell is memorised, so it has one use of each that it knows.")
    return {"Spells memorised": "; ".join(name.replace(",", "") for name in names)} if names else {}


def _effects(actor: Document, items: list[Document]) -> list[str]:
    """The names of those that change a figure which the sheet has."""
    holders = [actor, *(each for each in items if _state(each) == "equipped")]
    effects = [each for holder in holders for each in _listed(holder.get("effects")) if isinstance(each, dict)]
    touched = re.compile(r"\.(?:ac|thaco|hp|str|dex|attack|damage)\b")
    changing = (
        quoted(_text(each.get("name") or each.get("label")))
        for each in effects
        if not each.get("disabled") and any(touched.search(_text(dig(c, "key"))) for c in _listed(each.get("changes")))
    )
    return list(dict.fromkeys(changing))
