"""Hit dice and hit points: one figure, one for each creature, or the dice to roll."""

import re
from fractions import Fraction
from itertools import cycle, islice

from fracas_rules.adnd.printed.text import is_nothing, is_number, is_vague, quote, take, tidy, undated
from fracas_rules.adnd.spelling import as_dice
from fracas_rules.kit import Transcript

_DICE = re.compile(r"([0-9]{0,2})d([0-9]{1,3})(?: ?([+-]) ?([0-9]{1,3})(?![0-9]*d))?", re.IGNORECASE)
_POINTS = r"(?:hps?|h\.p|hit points?)\b"
_POINTS_BESIDE = re.compile(rf"[(,] ?(?:([0-9][0-9, /]*) ?{_POINTS}|{_POINTS}:? ?([0-9][0-9, ]*))[^()]*\)?", re.I)
_ONLY_POINTS = re.compile(
    rf"([0-9]{{0,2}}d[0-9]{{1,3}}(?:[+-][0-9]+)?|[0-9]{{1,3}}(?:-[0-9]{{1,3}})?) ?{_POINTS}", re.I
)
_RANGED_BONUS = re.compile(r"([0-9]{1,2}) ?\+ ?([0-9]{1,2}-[0-9]{1,2}|[0-9]?d[0-9]{1,2}(?:\+[0-9])?)\b", re.IGNORECASE)
_HIT_DICE = re.compile(r"([0-9]{1,2})(?![0-9])(?: ?([+-]) ?([0-9]{1,2})(?![0-9]))?")
_FRACTION = re.compile(r"1 ?/ ?([2-9]|10)\b|0?[.,]([0-9]{1,4})\b")
_ONE_OF_MANY = re.compile(r"([0-9]{1,3})(?: ?([x@]) ?([0-9]{1,3}))?")
_MEAN_OF_A_DIE = 4.5
_MOST_CREATURES = 500


def hit_dice(row: Transcript) -> None:
    written = text = tidy(row.cells.get("hit_dice", ""))
    bonus = take(row, "printed.hd_bonus")
    if is_nothing(text):
        row.cells.pop("hit_dice", None)
        return
    if re.fullmatch(r"[+-]?[1-9][0-9]?", bonus) and text.isdecimal():
        written = text = f"{text}{int(bonus):+}"
    elif not is_nothing(bonus) and bonus != "0":
        row.remarks.append(f"The bonus {quote(bonus)} cannot be added to the hit dice {quote(text)}.")
    if beside := _POINTS_BESIDE.search(text):
        _give_points(row, (beside[1] or beside[2]).strip())
        written = text = text.replace(beside[0], "").strip()
    if dated := undated(text):
        text = {(1, 1): "1-1", (1, 2): "1/2", (1, 4): "1/4"}.get(dated, str(dated[0]))
        row.remarks.append(f"A spreadsheet has turned the hit dice into the date {quote(written)}: read as {text}.")
        written = text
    read, exact = _read_hit_dice(row, re.sub(r" ?(?:HD|hit dice)$", "", text, flags=re.IGNORECASE))
    if read is None:
        del row.cells["hit_dice"]
        row.remarks.append(f"Hit dice {quote(written)} cannot be used.")
        return
    row.cells["hit_dice"] = read
    if not exact:
        row.remarks.append(f"Hit dice {quote(written)} are read as {read}.")


def hit_points(row: Transcript) -> None:
    """Beside a column for the most, plain hit points are those that are left."""
    most, left = take(row, "printed.most_hp"), take(row, "printed.hp_left")
    source = "printed.most_hp" if most else "hp"
    if hit := take(row, "printed.hit"):
        if hit.startswith(("+", "-")) or row.headed & {"hp", "printed.most_hp"}:
            row.remarks.append("“Hit” is taken for a bonus to hit, and is not used.")
        else:
            most, source = hit, "printed.hit"
    if most:
        left = left or take(row, "hp")
        row.cells.pop("hp", None)
    text = most or tidy(row.cells.get("hp", "")) or left
    if text and text == left and not (most or "hp" in row.cells):
        row.remarks.append("Only the hit points that are left are given, so those are taken for the full number.")
    if not most and (pair := re.fullmatch(r"([0-9]+) ?(?:/|of) ?([0-9]+)", text)) and row.count != 2:
        left, text = sorted(pair.groups(), key=int)
        row.remarks.append(f"Hit points {quote(pair[0])} are read as {left} left of {text}.")
    if not text:
        return
    points = _read_points(row, text)
    if points is None and source == "hp" and "hp" in row.cells:
        return
    row.cells.pop("hp", None)
    if points is None:
        row.faults[source] = f"{quote(text)} is not a number of hit points."
    elif points:
        row.give("hp", points[0], source)
        if len(points) > 1:
            row.each = [{"hp": each} for each in _one_for_each(row, points)]
        if re.fullmatch(r"-?[0-9]{1,3}(?:\.0+)?", left):
            if (lost := points[0] - int(float(left))) > 0:
                row.state = {"lasting": lost}
        elif not is_nothing(left):
            row.remarks.append(f"The hit points that are left, {quote(left)}, cannot be used.")


def _read_hit_dice(row: Transcript, text: str) -> tuple[str | None, bool]:
    """As the sheet writes them, and whether that is just what was printed."""
    if points := _ONLY_POINTS.match(text):
        mean = _mean(points[1])
        _give_points(row, points[1])
        return _worth(mean), False
    if rolled := _DICE.match(text):
        count, bonus = int(rolled[1] or 1), "".join(part or "" for part in rolled.groups()[2:])
        if rolled[2] != "8":
            _give_points(row, rolled[0])
        if count == 1 and int(rolled[2]) < 8:
            return _worth(_mean(rolled[0])), False
        return f"{count}{bonus}", rolled[0] == text and rolled[2] == "8"
    if part := _FRACTION.match(text):
        share = Fraction(1, int(part[1])) if part[1] else Fraction(f"0.{part[2]}")
        read = "1/4" if share <= Fraction(1, 3) else "1/2" if share < Fraction(3, 4) else "1-1"
        return read, part[0] == text and share in (Fraction(1, 2), Fraction(1, 4))
    if ranged := _RANGED_BONUS.match(text):
        return f"{ranged[1]}+{_mean(ranged[2])}", False
    if re.match(r"0\b|< ?1|less than (?:1|one)", text, re.IGNORECASE):
        return "1-1", False
    found = None if is_vague(text) else _HIT_DICE.search(text)
    if not found or not int(found[1]):
        return None, False
    # 1-1 is one die less a point, but 3-8 is three to eight dice.
    if found[2] == "-" and int(found[3]) > int(found[1]):
        return str(int(found[1])), False
    bonus = found[2] + found[3] if found[2] and int(found[3]) else ""
    return f"{int(found[1])}{bonus}", re.sub(r"[.,]0+$", "", text) == found[0]


def _read_points(row: Transcript, text: str) -> list[int] | None:
    """None if the text is no hit points of any kind that books print."""
    if is_number(text) and not ("," in text and (row.count or 1) > 1):
        return [int(whole[1])] if (whole := re.fullmatch(r"([1-9][0-9]{0,2})(?:[.,]00?)?", text)) else None
    if undated(text):
        return None
    if is_nothing(text) or is_vague(text):
        if not is_nothing(text):
            row.remarks.append(f"Hit points {quote(text)} cannot be used.")
        return []
    bare = re.sub(rf"\b(?:each|ea|apiece|respectively)\b\.?|{_POINTS}", "", text, flags=re.IGNORECASE)
    bare = re.sub(r"\( ?(x ?[0-9]+) ?\)", r"\1", bare)
    glosses = re.findall(r"\(([^()]*)\)", bare)
    bare = re.sub(r"\([^()]*\)", "", bare).strip(" ,")
    if _DICE.fullmatch(bare) or re.fullmatch(r"[0-9]{1,3} ?- ?[0-9]{1,3}", bare):
        row.remarks.append(f"Hit points {quote(text)} are read as their mean, {_mean(bare)}.")
        return [_mean(bare)]
    listed = re.match(r"[0-9](?:[0-9, /&@]|and\b|x(?= ?[0-9]))*(?![\w.])", bare)
    if not listed:
        return None
    groups = _ONE_OF_MANY.findall(listed[0])
    # Some modules print "3x5" for three with 5, and some "5x3". The number of creatures tells which.
    first = [int(b or a) for a, _, b in groups for _ in range(int(a) if b else 1)]
    last = [int(a) for a, _, b in groups for _ in range(int(b or 1))]
    settled = first == last or row.count in (len(first), len(last)) or "@" in listed[0]
    points = first if "@" in listed[0] else min(first, last, key=lambda each: abs(len(each) - (row.count or 0)))
    numbered = any(re.search(r"[0-9]", each) and not _DICE.fullmatch(each) for each in glosses)
    # A PDF may have put a space into one number.
    settled &= row.count is not None or not re.search(r"[0-9] [0-9]", listed[0])
    if not settled or numbered or bare[listed.end() :].strip():
        row.remarks.append(f"Hit points {quote(text)} are read as {', '.join(map(str, points[:12]))}.")
    if "each" in text.lower() and row.count is None and len(points) == 1:
        row.remarks.append("It does not say how many there are, so one comes in.")
    return points if 0 < len(points) <= _MOST_CREATURES else None


def _one_for_each(row: Transcript, points: list[int]) -> list[int]:
    if row.count in (None, len(points)):
        return points
    outcome = "the list is used again" if len(points) < row.count else "the first are used"
    row.remarks.append(f"The number of creatures is {row.count}, and of hit points {len(points)}: {outcome}.")
    return list(islice(cycle(points), row.count))


def _give_points(row: Transcript, text: str) -> None:
    if is_nothing(tidy(row.cells.get("hp", ""))) and "printed.most_hp" not in row.cells:
        row.cells["hp"] = text


def _mean(figure: str) -> int:
    """Of dice, a range or a number, rounded down."""
    if rolled := _DICE.fullmatch(as_dice(figure)):
        bonus = int(rolled[3] + rolled[4]) if rolled[3] else 0
        return max(1, int(rolled[1] or 1) * (int(rolled[2]) + 1) // 2 + bonus)
    return max(1, int(figure.partition("-")[0]))


def _worth(points: int) -> str:
    """The hit dice whose mean is nearest."""
    return {1: "1/4", 2: "1/2", 3: "1-1"}.get(points) or str(min(99, round(points / _MEAN_OF_A_DIE)))
