"""How many creatures a row stands for, where no column is headed "Count"."""

import re
from collections.abc import Sequence

from fracas_schema.documents import MOST_TOKENS
from fracas_schema.validation import quoted
from fracas_server.importers.names import ROLLED, Counted, counts_after_names, is_plural
from fracas_server.importers.rows.cells import Rows
from fracas_server.importers.sheet_fields import is_name_heading, squeezed

_NUMBER = r"[1-9][0-9]{0,2}"
_COUNT_BEFORE = re.compile(
    rf"(?P<times>{_NUMBER}) ?(?:x |× ?)(?P<any>\S.*)|\(?(?P<bare>{_NUMBER})\)? (?P<plural>[^\W\d].*)"
)
_ROLLED = re.compile(rf"(?:^|[(\[]| x ?)({ROLLED})(?:[)\]]?$| (?=[^\W\d].*s$))")
NUMBER_HEADINGS = ("no", "nr", "num", "number")
_LARGEST_BAND = 50


def count_in(name: str, *, of_a_kind: bool = False) -> tuple[str, int] | None:
    """The rest of a name such as "Deserter x3", "Orcs (6)" or "3 Bandits", and the number.

    "Viktor (34)" may be an age, so brackets after a singular count only where the name is known to be `of_a_kind`.
    """
    after = _at_the_end(name)
    readings = [(each.before, each.number) for each in after if each.times]
    before = _COUNT_BEFORE.fullmatch(" ".join(name.split()))
    if before and before["times"]:
        readings.append((before["any"], before["times"]))
    readings += [(each.before, each.number) for each in after if of_a_kind or is_plural(each.before)]
    if before and before["bare"] and is_plural(before["plural"]):
        readings.append((before["plural"], before["bare"]))
    return next(((rest, int(number)) for rest, number in readings if int(number) <= MOST_TOKENS), None)


def doubt_about(name: str) -> str:
    """For a name that `count_in` finds no number in, a remark if it may have one all the same."""
    if rolled := _ROLLED.search(name):
        return f"If {quoted(rolled[1])} is how many there are, roll it and write the name like “Orc x6”."
    if any(not each.times and each.number != "1" for each in _at_the_end(name)):
        return "One comes in. If the brackets say how many there are, write the name like “Orc x6”."
    return ""


def counting_heading(found: Rows, headings: Sequence[str]) -> str | None:
    """A heading such as "No.", if its column says how many there are and cannot be numbering rows or rooms."""
    heading = next((each for each in headings if each == "#" or squeezed(each) in NUMBER_HEADINGS), None)
    names = next(filter(is_name_heading, headings), None)
    if heading is None or names is None:
        return None
    filled = [cells for cells in (dict(row.cells) for row in found.rows) if cells.get(heading)]
    texts = [re.sub(r"[.,]0+$", "", str(cells[heading])) for cells in filled]
    if not all(re.fullmatch(_NUMBER, text) for text in texts):
        return None
    numbers = list(map(int, texts))
    several = [is_plural(cells.get(names) or "") for cells, number in zip(filled, numbers, strict=True) if number > 1]
    numbering = len(numbers) > 1 and sorted(numbers) == list(range(min(numbers), max(numbers) + 1))
    if numbering or not several:
        return None
    return heading if all(several) or (numbers != sorted(numbers) and max(numbers) <= _LARGEST_BAND) else None


def _at_the_end(name: str) -> list[Counted]:
    found = counts_after_names(name)
    return [each for each in found if each.before and not each.after and re.fullmatch(_NUMBER, each.number)]
