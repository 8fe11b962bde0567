"""Armour class, THAC0, movement, size, morale and class, where more is printed than the bare figure."""

import re

from fracas_rules.adnd.printed.text import is_nothing, is_number, is_vague, quote, take, tidy, undated
from fracas_rules.adnd.sheet import CLASSES, ORDINARY_MOVE, SIZES
from fracas_rules.adnd.spelling import GROUP_OF, spell
from fracas_rules.kit import Transcript

_FIGURE = re.compile(r"(?<![\w.])[+-]?[0-9]{1,3}(?!\w|\.[0-9])")
_ONLY_WORDS = re.compile(r"(?:\([^()]*\))?")
_OTHER_SCALE = re.compile(r"[\[(] ?([+-]?[0-9]{1,2}) ?[\])]")
_SCALE_SUMS = (19, 20)
"""What an armour class and its ascending twin add up to, in one game or another."""
_PACE = re.compile(r"([0-9]{1,4}) ?(\"|'|ft\b|feet\b)?( ?\( ?[0-9]+ ?(?:'|ft)? ?\))?", re.IGNORECASE)
_FEET_TO_A_POINT = 10
_FLYING = re.compile(r"\b(?:Fl|Fly|Flying)\.? ?[0-9]|(?<=\")/[0-9]+\"", re.IGNORECASE)
_FASTEST, _SWIFT, _CRAWL = 99, 50, 3
_MORALES = {
    "unreliable": 3, "unsteady": 6, "average": 9, "steady": 11, "elite": 13, "champion": 15, "fanatic": 17,
    "fearless": 19,
}  # fmt: skip
_SIZE = re.compile(rf"\b(?:(?i:{'|'.join(SIZES)}|man)|[TSMLHG])\b")
_CELLS_ACROSS = {"large": 2, "huge": 3, "gargantuan": 4}
_INITIALS = {
    **dict.fromkeys(("f", "ftr", "pal", "r", "rgr"), "warrior"),
    **dict.fromkeys(("c", "cl", "clr", "p", "pr", "d", "dr"), "priest"),
    **dict.fromkeys(("t", "th", "thf", "a", "b"), "rogue"),
    **dict.fromkeys(("m", "mu", "m u", "w", "wiz", "i", "ill"), "wizard"),
}
_CLASS = re.compile(rf"\b({'|'.join(sorted(GROUP_OF, key=len, reverse=True))})s?\b")
_MOST_CLASSES = 3


def armour_class(row: Transcript) -> None:
    ascending, text = take(row, "printed.ascending_ac"), tidy(row.cells.get("ac", ""))
    if not text and (figure := _FIGURE.match(ascending)):
        row.give("ac", 20 - int(figure[0]), "printed.ascending_ac")
        row.remarks.append("The armour class is 20 less the ascending one.")
    elif not text and ascending:
        row.faults["printed.ascending_ac"] = f"{quote(ascending)} is not a whole number."
    elif (first := _FIGURE.match(text)) and (twin := _OTHER_SCALE.fullmatch(text[first.end() :].strip())):
        both = int(first[0]), int(twin[1])
        if sum(both) in _SCALE_SUMS and max(both) > 10:
            row.cells["ac"] = str(min(both))
        elif "[" in text:
            row.cells["ac"] = first[0]
    _first_figure(row, "ac", "Armour class")
    if re.fullmatch(r"1[1-9]|2[0-9]", read := row.cells.get("ac", "")) and (row.foreign or "hit_dice" in row.cells):
        row.faults["ac"] = f"{read} is not from -10 to 10. If higher is better, map it to “Ascending armour class”."
        del row.cells["ac"]


def thac0(row: Transcript) -> None:
    text = tidy(row.cells.get("thac0", ""))
    if bonus := re.fullmatch(r"(-?[0-9]+) ?\[ ?[+-]?[0-9]+ ?\]", text):
        row.cells["thac0"] = bonus[1]
    elif by_hit_dice := re.match(r"[^:]*\b(?:HD|hp|Hit Dice) ?: ?([0-9]+)", text, re.IGNORECASE):
        _settle(row, "thac0", "THAC0", text, by_hit_dice[1])
    _first_figure(row, "thac0", "THAC0")


def move(row: Transcript) -> None:
    """A rate of 12 is printed as 12" in the first edition, and as 120 feet in Basic and OSRIC."""
    text = tidy(row.cells.get("move", ""))
    found = _PACE.search(text)
    if not found or undated(text):
        _pass_over(row, "move", "Movement")
        return
    # A sheet has one rate, and a bat does not walk into a fight.
    if int(found[1]) <= _CRAWL and (flying := _FLYING.search(text, found.end())):
        found = _PACE.search(text, flying.start()) or found
    rate, in_feet = int(found[1]), found[2] not in (None, '"')
    # Basic's "90 (30)" is feet in a turn and in a round, but an orc's "9 (12)" is its rate without armour.
    if in_feet or (found[3] and re.search(rf"\b{rate / 3:g}\b", found[3]) and rate > ORDINARY_MOVE) or rate > _FASTEST:
        # In brackets is the distance in a round of combat, which is a third of it.
        rate = round(rate * (3 if text.startswith("(") else 1) / _FEET_TO_A_POINT)
        row.remarks.append("Movement in feet is divided by 10, since a human’s rate is 12.")
    elif rate >= _SWIFT:
        row.remarks.append(f"Movement {rate} is taken as a rate, of which a human has 12, and not as feet.")
    as_printed = rate == int(found[1])
    held = min(max(rate, 1), _FASTEST)
    if held != rate or not (is_number(text) or found[0] in (text, text.strip("()"))) or (found[3] and as_printed):
        _settle(row, "move", "Movement", text, str(held))
    elif in_feet or not is_number(text) or not as_printed:
        row.cells["move"] = str(held)


def size(row: Transcript) -> None:
    text = tidy(row.cells.get("size", ""))
    named = [each.lower()[0] for each in _SIZE.findall(text.upper() if len(text) == 1 else text.partition("(")[0])]
    if not named:
        _pass_over(row, "size", "Size")
        return
    row.cells["size"] = first = next(each for each in SIZES if each[0] == named[0])
    row.size = _CELLS_ACROSS.get(first, 1)
    if len(set(named)) > 1:
        _settle(row, "size", "Size", text, first)


def morale(row: Transcript, *, on_two_dice: bool) -> None:
    text = tidy(row.cells.get("morale", ""))
    if re.fullmatch(r"[0-9]+ ?\([0-9]+\)", text):
        return
    figures = [] if "%" in text or text.startswith(("+", "-")) else re.findall(r"[0-9]+(?:\.[0-9]+)?", text)
    if dated := undated(text):
        figures = [str(each) for each in dated]
    word = next((each for each in re.findall(r"[a-z]+", text.lower()) if each in _MORALES), None)
    if figures and 2 <= float(figures[0]) <= 20:
        row.cells["morale"] = figures[0]
        if len(figures) > 1:
            _settle(row, "morale", "Morale", text, figures[0])
        if on_two_dice:
            row.remarks.append("The morale is as printed, but Fracas checks it on 2D10, and Basic D&D on 2D6.")
    elif word:
        _settle(row, "morale", "Morale", text, str(_MORALES[word]))
    else:
        _pass_over(row, "morale", "Morale")


def exceptional_strength(row: Transcript) -> None:
    """A character's percentile may have a column of its own."""
    percent = take(row, "printed.percentile").rstrip("% ")
    if is_nothing(percent) or percent == "0":
        return
    if re.fullmatch(r"[0-9]{1,2}|100", percent) and tidy(row.cells.get("str", "")) == "18":
        row.cells["str"] = f"18/{int(percent) % 100:02}"
    else:
        row.remarks.append(f"The percentile {quote(percent)} is not used: only 01 to 00 beside a Strength of 18 is.")


def is_basic(row: Transcript) -> bool:
    """Only Basic D&D prints a movement as 120' (40')."""
    return re.search(r"\( ?[0-9]+ ?' ?\)", tidy(row.cells.get("move", ""))) is not None


def class_and_level(row: Transcript) -> None:
    """From "Fighter 5", "F/MU 4/3", "3rd-level dwarf cleric", or a class with a kit."""
    level = tidy(row.cells.get("level", ""))
    if re.fullmatch(r"[0-9]+(?:st|nd|rd|th)", level, re.IGNORECASE):
        row.cells["level"] = level[:-2]
    elif (both := re.fullmatch(r"([0-9/]+) (\D+)", level)) and _CLASS.search(both[2].lower()):
        row.cells["level"] = both[1]
        row.cells.setdefault("class", both[2])
    elif "hit_dice" in row.cells and not is_number(level):
        _pass_over(row, "level", "Level")
    text = tidy(row.cells.get("class", ""))
    if text and spell({"class": text})["class"] not in CLASSES:
        _class(row, text)
    if row.foreign and row.cells.get("level") == "0":
        _settle(row, "level", "Level", "0", "1")


def _class(row: Transcript, text: str) -> None:
    levels = re.findall(r"[0-9]+", text)
    names = [" ".join(re.findall(r"[^\W\d]+", each)) for each in re.sub(r"m-u", "mu", text.lower()).split("/")]
    groups = [found[1] if (found := _CLASS.search(name)) else name for name in names if name]
    short = _INITIALS if levels or len(groups) > 1 or "level" in row.cells else {}
    known = [GROUP_OF.get(each) or short.get(each) for each in groups]
    if levels and "level" not in row.cells:
        row.cells["level"] = "/".join(levels)
    levels = row.cells.get("level", "").replace(" ", "").split("/")
    paired = sorted(zip(known, levels, strict=False), key=lambda each: each[1].zfill(3))
    kept = [group for group in dict.fromkeys(known) if group][:_MOST_CLASSES]
    if not kept and not (row.foreign or "hit_dice" in row.cells):
        return
    if len(levels) > 1:
        highest = dict(paired) if len(levels) == len(known) else {}
        row.cells["level"] = "/".join(highest.get(group, levels[0]) for group in kept) or levels[0]
    if not known:
        del row.cells["class"]
    elif not kept:
        _pass_over(row, "class", "Class")
    # The second edition's P is a priest, and the first's a paladin.
    elif (
        kept != known
        or "p" in groups
        or (len(text) == 1)
        or any(name not in GROUP_OF and name not in _INITIALS for name in groups)
    ):
        _settle(row, "class", "Class", text, "/".join(kept))
    else:
        row.cells["class"] = "/".join(kept)


def _first_figure(row: Transcript, key: str, label: str) -> None:
    """A cell that has no figure and is no stand-in for one is left for the importer to refuse."""
    text = tidy(row.cells.get(key, ""))
    text = re.sub(r"^- (?=[0-9])", "-", text)
    # An accountant's "(2)" and "2-" are below zero.
    if undated(text) or re.fullmatch(r"|\([0-9]+\)|[0-9]+-", text):
        return
    if is_number(text):
        row.cells[key] = text
    elif (found := _FIGURE.search(text)) and not is_vague(text):
        rest = text[found.end() :].strip()
        # "5 (chain mail +1)" only says why.
        if found.start() == 0 and _ONLY_WORDS.fullmatch(rest) and not re.search(r"(?<![+\d])[0-9]", rest):
            row.cells[key] = found[0]
        else:
            _settle(row, key, label, text, found[0])
    elif is_vague(text) or is_nothing(text):
        _pass_over(row, key, label)


def _settle(row: Transcript, key: str, label: str, text: str, value: str) -> None:
    row.cells[key] = value
    row.remarks.append(f"{label} {quote(text)} is read as {value}.")


def _pass_over(row: Transcript, key: str, label: str) -> None:
    if not is_nothing(text := take(row, key)):
        row.remarks.append(f"{label} {quote(text)} cannot be used, so the default stands.")
