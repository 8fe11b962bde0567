"""Makes a sheet's weapons and attacks a round of the columns that a file has for them."""

import re
from dataclasses import replace

from fracas_rules.adnd.printed.armoury import is_natural, look_up
from fracas_rules.adnd.printed.blows import FIGURE, Blow, Routine, christened, routines
from fracas_rules.adnd.printed.text import is_nothing, is_number, quote, take, tidy, undated
from fracas_rules.adnd.spelling import as_dice
from fracas_rules.kit import Data, Transcript

_DICE = re.compile(r"[0-9]{0,3} ?d ?[0-9]{1,4}(?: ?[+-] ?[0-9]{1,3})?|[0-9]{1,3}", re.IGNORECASE)
_RATE = re.compile(r"(?:[0-9]{1,2} ?/ ?[12]|[0-9]{1,2}(?:[.,][05]0?)?)(?![0-9d])")
_MISTYPED = re.compile(r"\b(?:[0-9]+[dDwW][0-9lIO]*|[lI][dD-][0-9]+)\b|[0-9]-(?![a-z0-9])|^[0-9]+ [0-9 ]+$")
_ONE_OF_SEVERAL = re.compile(r"[0-9d+-]+(?:, [0-9d+-]+)+,? or [0-9d+-]+")
"""As a creature that grows has it: "2-16, 3-18, or 4-24"."""
_MAGIC = re.compile(r"(?<![0-9])([+-][0-9])(?![0-9])")
_MADE_TO_BE_THROWN = ("dart", "javelin")
_USUAL_DAMAGE = "1D6"
_MOST_ATTACKS, _MOST_WEAPONS, _LONGEST_NAME, _MOST_WORDS = 10, 20, 80, 4
_AFTER_THE_OTHERS = 1000
"""A heading numbers a weapon with three digits at most."""


def attacks(row: Transcript) -> None:
    passed_over: list[str] = []
    _gather_damage(row)
    listed = sorted({int(key.split(".")[1]) for key in row.cells if key.startswith("weapons.")})
    for number in listed:
        _listed_weapon(row, f"weapons.{number}", passed_over)
    source = next((key for key in row.cells if key.startswith(("weapon.damage", "printed.damage", "printed.att"))), "")
    rates, named = _rates(row, passed_over)
    in_hand = "weapons" not in row.cells and any(key.startswith("weapon") for key in row.cells.keys() - _parts(row))
    source = source or next((key for key in ("weapon", "weapons", "weapon.name") if key in row.cells), "attacks")
    found = [each for each in _routines(row, named, passed_over) if not listed or each != [Blow("weapon")]]
    weapons, natural_ones, usual = _weapons(row, found, rates, held=in_hand)
    _against_large(row, weapons)
    if in_hand and weapons and weapons[0].keys() == {"name", "damage"}:
        row.give("weapon", weapons.pop(0), source)
    if len(weapons) > (room := max(0, _MOST_WEAPONS - len(listed))):
        row.remarks.append(f"A sheet holds {_MOST_WEAPONS} weapons, so the rest are left out.")
    for place, weapon in enumerate(weapons[:room]):
        row.give(f"weapons.{0 if in_hand and not place else _AFTER_THE_OTHERS + place}", weapon, source)
    # In "#AT 1 or 2; D sword or bow", the 2 is the bow's own rate.
    if rates[:1] == ["1"] and rates[1:] and set(rates[1:]) <= {str(each.get("rate")) for each in weapons}:
        rates, usual = [], 1
    _attacks_a_round(row, rates, natural_ones, usual)
    if passed_over := [each for each in dict.fromkeys(passed_over) if each]:
        row.remarks.append(f"Left to the GM: {', '.join(map(quote, passed_over))}.")


def _gather_damage(row: Transcript) -> None:
    """From columns that hold only a part of it: the ends of its range, or one attack's."""
    least, most = take(row, "printed.least_damage"), take(row, "printed.most_damage")
    if (
        not any(key.startswith(("weapon.damage", "printed.damage")) for key in row.cells)
        and least.isdecimal()
        and most.isdecimal()
    ):
        row.cells["printed.damage"] = most if least == most else f"{least}-{most}"
    elif not (is_nothing(least) and is_nothing(most)):
        row.remarks.append(f"The least and most damage, {quote(least)} and {quote(most)}, are not used.")
    for key in [key for key in row.cells if re.fullmatch(r"printed\.damage\.[0-9]+", key)]:
        attack = key.replace("damage", "attack")
        if attack in row.cells and f"{attack}.damage" not in row.cells:
            row.cells[f"{attack}.damage"] = row.cells.pop(key)


def _against_large(row: Transcript, weapons: list[Data]) -> None:
    """A column of its own is for the first weapon."""
    if is_nothing(large := take(row, "printed.large_damage")):
        return
    if weapons and _DICE.fullmatch(rolled := as_dice(_damage(row, large))):
        weapons[0] = weapons[0] | {"large": rolled}
    else:
        row.remarks.append(f"The damage against large foes, {quote(large)}, is not used.")


def _parts(row: Transcript) -> set[str]:
    return {key for key in row.cells if key.startswith("weapons.")}


def _rates(row: Transcript, passed_over: list[str]) -> tuple[list[str], list[Routine]]:
    """The numbers of attacks that are printed, and any attacks that are named there: "2 claws/1 bite"."""
    text = _plain_number(tidy(row.cells.get("attacks", "")))
    if is_nothing(text) or text == "0":
        row.cells.pop("attacks", None)
        return [], []
    if re.fullmatch(r"[0-9](?:/[0-9]){2,}", text):
        return [str(sum(map(int, text.split("/"))))], []
    if text.startswith("+"):
        row.remarks.append(f"Attacks {quote(text)} look like a bonus to hit, and are not used.")
        return [], []
    if bonus := re.fullmatch(r"([0-9/]+) (?:at|@|with) ?([+-] ?[0-9]+)(?: to hit)?", text):
        text = bonus[1]
        passed_over.append(f"{bonus[2]} to hit")
    text = re.sub(r"\b([0-9]+)/1\b(?![/ ])", r"\1", text) if text.count("/") == 1 else text
    if dated := undated(text):
        text = "3/2" if dated == (2, 3) else str(dated[0])
        row.remarks.append(f"A spreadsheet has turned the number of attacks into a date: read as {text}.")
    if re.fullmatch(r"(?:[0-9 /,.+-]|or|to)+(?:\([^()]*\))?", text) and not re.search(r"\(.*[0-9][d-]", text):
        rates = [re.sub(r" |[.,]0+$", "", each) for each in _RATE.findall(text.partition("(")[0]) if each != "0"]
        if not _RATE.fullmatch(text) and len(rates) < 2:
            row.remarks.append(f"Attacks {quote(text)} are read as {rates[0] if rates else 'one a round'}.")
        return rates, []
    named = routines(text, passed_over, counts=True)
    blows = [blow for routine in named for blow in routine]
    if not (
        text[0].isdigit() or any(each.figures or _is_a_weapon(each.name) or is_natural(each.name) for each in blows)
    ):
        rates = _RATE.findall(text)[:1]
        row.remarks.append(f"Attacks {quote(text)} are read as {rates[0] if rates else 'one a round'}.")
        return rates, []
    return [str(sum(blow.times for blow in routine)) for routine in named], named


def _routines(row: Transcript, named: list[Routine], passed_over: list[str]) -> list[Routine]:
    """From whichever columns there are, with the names of one joined to the figures of another."""
    name, damage = row.cells.get("weapon.name", ""), tidy(row.cells.get("weapon.damage", ""))
    if row.cells.get("weapon", "").startswith("{") or (name and _DICE.fullmatch(damage)):
        return []
    lists = [key for key in ("weapon", "weapon.name", "weapons") if not row.cells.get(key, "[").startswith(("[", "{"))]
    carried = [routine for key in lists for routine in _carried(row.cells.pop(key), passed_over)]
    written = [key for key in row.cells if key.startswith(("weapon.damage", "printed.damage"))]
    text = "/".join(each for key in written if not is_nothing(each := _damage(row, take(row, key))) and each != "0")
    if _ONE_OF_SEVERAL.fullmatch(text):
        row.remarks.append(f"Of the damage {quote(text)}, the first is used.")
        text = text.partition(",")[0]
    found = routines(text, passed_over)
    if _is_no_damage(row, [blow for routine in found for blow in routine], beside_a_weapon=bool(carried)):
        row.faults[written[0]] = (
            f"{quote(text)} is not damage. Write it like 1d8, 2-7, or 1-3/1-3/1-6 for three attacks."
        )
    if len(carried) == 1 and _DICE.fullmatch(text):
        carried[0][0].figures.clear()
    for names in (carried, named):
        if len(names) == len(found) or (len(found) == 1 and names is named):
            found = [
                christened(routine, its) for routine, its in zip(found, [*names, *[[]] * len(found)], strict=False)
            ]
        elif len(found) == 1 and names:
            whole = christened(found[0], [blow for routine in names for blow in routine])
            found = [whole if whole is not found[0] else christened(found[0], names[0])]
    if itemised := _itemised(row, passed_over):
        found.append(itemised)
    used = {blow.name for routine in found for blow in routine}
    spare = [routine for routine in carried if routine[0].name not in used]
    spare += [routine for routine in named if not found or (all(blow.figures for blow in routine) and not text)]
    if spare or len(found) > 1:
        # "By weapon type" adds nothing to a weapon that is named, or to one whose damage is printed.
        found = [routine for routine in found if routine != [Blow("weapon")]] or ([] if spare else found)
        for blow in (routine[0] for routine in found if len(routine) == 1 and len(routine[0].figures) == 1):
            blow.name = blow.name or "weapon"
    return [*found, *spare]


def _is_no_damage(row: Transcript, blows: list[Blow], *, beside_a_weapon: bool) -> bool:
    """Dice that are mistyped; or, on a sheet that the GM wrote, words that name no weapon."""
    if any(_MISTYPED.search(blow.name) for blow in blows):
        return True
    senseless = any(not (each.figures or _is_a_weapon(each.name)) for each in blows)
    return senseless and beside_a_weapon and not (row.foreign or "hit_dice" in row.cells) and len(blows) == 1


def _is_a_weapon(name: str) -> bool:
    return name.startswith("weapon") or look_up(name) is not None


def _carried(cell: str, passed_over: list[str]) -> list[Routine]:
    """A column of weapons, in which a name may well have a comma or a number: "Sword, long", "Axe of 7 stars"."""
    text = tidy(cell)
    figures = list(FIGURE.finditer(text))
    if is_nothing(text):
        return []
    if not figures:
        names = [each.strip() for each in re.split(r"[,;/&]| and | or ", text)]
        several = sum(look_up(each) is not None for each in names) > 1
        return [[Blow(name)] for name in (filter(None, names) if several else [cell.strip()])]
    if text[: figures[0].start()].strip() and re.fullmatch(
        r"[ /)]*(?:\([a-z ]+\))?", FIGURE.sub("", text[figures[0].start() :])
    ):
        name = text[: figures[0].start()].rstrip(" ,:(-")
        if "/" not in name and not re.match(r"[0-9] [^h]", name):
            return [[Blow(name, [as_dice(each[0]) for each in figures])]]
    return [[blow] for routine in routines(text, passed_over) for blow in routine]


def _itemised(row: Transcript, passed_over: list[str]) -> Routine:
    """A JSON list's attacks, each with its own name, number and damage."""
    found = []
    for number in sorted({int(key.split(".")[2]) for key in row.cells if key.startswith("printed.attack.")}):
        whole, name, times, damage = (take(row, f"printed.attack.{number}{part}") for part in _PARTS_OF_AN_ATTACK)
        read = routines(f"{whole} {'' if is_nothing(damage) else _damage(row, damage)}", passed_over)
        if len(read) > 1:
            row.remarks.append(f"Of the damage {quote(damage or whole)}, the first is used.")
        for blow in read[0] if read else [Blow()]:
            count = min(int(times), _MOST_WEAPONS) if times.isdecimal() and len(blow.figures) < 2 else 1
            if name or blow.name or blow.figures:
                found.append(replace(blow, name=name or blow.name, times=max(blow.times, count)))
    return found


_PARTS_OF_AN_ATTACK = ("", ".name", ".number", ".damage")


def _damage(row: Transcript, text: str) -> str:
    if dated := undated(text):
        row.remarks.append(f"A spreadsheet has turned the damage into a date: read as {dated[0]}-{dated[1]}.")
        return f"{dated[0]}-{dated[1]}"
    return _plain_number(text)


def _plain_number(text: str) -> str:
    """A spreadsheet may write 2 as "2,0" or as "2E+00"."""
    if not is_number(text) or text.startswith("+"):
        return text
    return format(float(text.lstrip("'").replace(",", ".")), "g")


def _weapons(row: Transcript, found: list[Routine], rates: list[str], *, held: bool) -> tuple[list[Data], int, int]:
    """The weapons; how many are natural, if one routine has all those; and the attacks of the first routine."""
    weapons: list[Data] = []
    sizes, naturals = [], []
    for routine in found:
        blows = [each for blow in routine for each in _apart(row, blow, rates, held=held)]
        made = [(weapon, blow.times) for blow in blows if (weapon := _weapon(row, blow, len(blows), held=held))]
        for weapon, times in made:
            if weapon.get("kind") == "natural" and len(made) > 1:
                weapons += [weapon] * times
            elif weapon not in weapons:
                weapons.append(weapon)
        sizes.append(sum(times for _, times in made))
        naturals += [len(made) > 1 and all(weapon.get("kind") == "natural" for weapon, _ in made)]
    count = sum(weapon.get("kind") == "natural" for weapon in weapons)
    whole = any(size == count and only for size, only in zip(sizes, naturals, strict=True))
    return weapons, count if whole else 0, next(filter(None, sizes), 0)


def _apart(row: Transcript, blow: Blow, rates: list[str], *, held: bool) -> list[Blow]:
    """Several figures are several attacks, unless they are one weapon's against man-sized and large foes."""
    if len(blow.figures) == 2:
        unnamed = blow.name in ("", "weapon")
        if not unnamed and not is_natural(blow.name) and (look_up(blow.name) or "2" not in rates):
            return [blow]
        if unnamed and (rates == ["1"] or (held and not rates)) and blow.figures[0] != blow.figures[1]:
            row.remarks.append(
                f"With one attack, {'/'.join(blow.figures)} is read as against man-sized and large foes."
            )
            return [replace(blow, name="weapon")]
    names = blow.name.split(" or ") if len(blow.figures) == 1 else [blow.name]
    if len(names) > 1:
        row.remarks.append(f"Of {quote(blow.name)}, the first is used.")
    return [Blow(names[0], [figure], blow.times) for figure in blow.figures] or [blow]


def _weapon(row: Transcript, blow: Blow, among: int, *, held: bool) -> Data | None:
    name = blow.name[:_LONGEST_NAME].strip()
    if blow.figures and not held and len(name.split()) > _MOST_WORDS:
        row.remarks.append(f"Left to the GM: {quote(name)}.")
        name = ""
    if natural := is_natural(name) if name else not held and (among > 1 or "hit_dice" in row.cells):
        name = re.sub(r"(?i)(?<![su])s$", "", re.sub(r"(?i)hooves$", "hoof", name)) or "attack"
    known, exact = (None if natural else look_up(name)) or ({}, False)
    magic = int(found[1]) if (found := _MAGIC.search(name)) else 0
    if natural and magic:
        row.remarks.append(f"The bonus of {quote(name)} is taken to be in its THAC0.")
        name, magic = _MAGIC.sub("", name).strip() or "attack", 0
    if among > 1 and blow.name and not (natural or known) and "".join(blow.figures).isdecimal():
        row.remarks.append(f"{quote(f'{name} {blow.figures[0]}')} is not taken for an attack.")
        return None
    weapon: Data = {"name": name or "weapon"} | ({"kind": "natural"} if natural else {})
    if blow.figures:
        if blow.figures[0] == "0":
            return None
        if blow.figures[0].isdecimal() and not (blow.name or held or row.foreign or "hit_dice" in row.cells):
            row.remarks.append("“Damage” is read as what its weapon deals, and not as what it has taken.")
        weapon |= dict(zip(("damage", "large"), blow.figures, strict=False))
        if known.get("kind") == "missile" or known.get("name") in _MADE_TO_BE_THROWN:
            weapon |= {key: known[key] for key in ("kind", "ranges", "rate", "ammunition") if key in known}
        # The 1d6+1 of a mace has no magic in it.
        if magic and re.search(r"[+-]", blow.figures[0]) and blow.figures[0].upper() != known.get("damage"):
            row.remarks.append(f"The bonus of {quote(name)} is taken to be in its printed damage and THAC0.")
            magic = 0
    elif known:
        weapon = known | weapon
        if weapon.get("large") == weapon["damage"]:
            del weapon["large"]
        if not exact:
            row.remarks.append(f"No damage is given for {quote(name)}: it is taken for a {known['name']}.")
    elif name.startswith("weapon"):
        weapon = {"name": "weapon", "damage": _USUAL_DAMAGE + (f"{magic:+}" if magic else "")}
        row.remarks.append(f"The damage is by weapon, and none is named: {weapon['damage']} stands in.")
        return weapon
    elif held or (natural and among == 1):
        weapon["damage"] = _USUAL_DAMAGE
        row.remarks.append(f"No damage is given for {quote(name)}: {_USUAL_DAMAGE} stands in.")
    else:
        row.remarks.append(f"No damage is given for {quote(name)}, so it is left to the GM.")
        return None
    return weapon | ({"magic": magic} if magic else {})


def _listed_weapon(row: Transcript, key: str, passed_over: list[str]) -> None:
    """One of the sheet's `weapons`, whose other parts are in cells of their own and stay there."""
    whole, name = row.cells.get(key, ""), row.cells.get(f"{key}.name", "")
    damage = _damage(row, tidy(row.cells.get(f"{key}.damage", "")))
    if f"{key}.large" in row.cells:
        row.cells[f"{key}.large"] = as_dice(_damage(row, tidy(row.cells[f"{key}.large"])))
    if whole.startswith("{") or (name and _DICE.fullmatch(damage) and not row.foreign):
        return
    blows = [blow for routine in routines("" if is_nothing(damage) else damage, passed_over) for blow in routine]
    figures = [figure for blow in blows for figure in blow.figures]
    carried = [[Blow(name)]] if name else _carried(whole, passed_over)
    if not (figures or is_nothing(damage) or (blows and blows[0].name.startswith("weapon"))) and not row.foreign:
        return
    row.cells.pop(key, None)
    row.cells.pop(f"{key}.damage", None)
    if not (carried or figures):
        return
    blow = carried[0][0] if carried else Blow("weapon")
    passed_over += [*figures[2:], *(routine[0].name for routine in carried[1:])]
    weapon = _weapon(row, replace(blow, figures=figures[:2] or blow.figures), 1, held=True) or {"damage": "0"}
    if (kind := row.cells.get(f"{key}.kind", "").lower()) and kind != weapon.get("kind"):
        weapon = {part: weapon[part] for part in ("name", "damage", "large", "magic") if part in weapon}
    row.give(key, weapon, f"{key}.damage" if figures else key if whole else f"{key}.name")


def _attacks_a_round(row: Transcript, rates: list[str], natural_ones: int, usual: int) -> None:
    """A creature with a natural weapon for each attack needs no number, and then cannot use one of them twice."""
    row.cells.pop("attacks", None)
    if natural_ones and (not rates or str(natural_ones) in rates):
        return
    rate = rates[0] if rates else str(usual) if usual > 1 else None
    if len(set(rates)) > 1:
        row.remarks.append(f"Of {' or '.join(dict.fromkeys(rates))} attacks a round, it has {rate}.")
    if rates and usual > 1 and str(usual) not in rates:
        row.remarks.append(f"Its attacks a round are {rate}, but damage is printed for {usual}.")
    if rate and rate.isdecimal() and int(rate) > _MOST_ATTACKS:
        row.remarks.append(f"A fighter has {_MOST_ATTACKS} attacks a round at most, and not {rate}.")
        rate = str(_MOST_ATTACKS)
    if rate:
        row.give("attacks", float(rate.replace(",", ".")) if re.search("[.,]", rate) else rate, "attacks")
