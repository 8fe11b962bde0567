"""The dice behind a range such as 2-8, which is how the older books print a roll."""

import re

_RANGE = re.compile(r"([0-9]{1,3}) ?[–-] ?([0-9]{1,3})(?: ?([+-]) ?([0-9]{1,2}))?")
_REAL_DICE = (4, 6, 8, 10, 12, 20)


def as_dice(figure: str) -> str:
    """2-8 is 2d4, and 2-7 is 1d6+1. The dice always have the range's least, most and mean. Other text is unchanged."""
    found = _RANGE.fullmatch(figure)
    if not found or int(found[2]) <= int(found[1]):
        return figure
    least, most = int(found[1]), int(found[2])
    count, sides = _dice(least, most)
    bonus = least - count + (int(found[3] + found[4]) if found[3] else 0)
    return f"{count}d{sides}{bonus:+}" if bonus else f"{count}d{sides}"


def _dice(least: int, most: int) -> tuple[int, int]:
    """Dice with no bonus if there are such, and otherwise as few as will do."""
    if least and most / least in _REAL_DICE:
        return least, most // least
    spread = most - least
    counts = (count for count in range(1, least + 1) if spread / count + 1 in (3, *_REAL_DICE))
    count = next(counts, 1)
    return count, spread // count + 1
