"""How many creatures a row stands for, where no column is headed "Count"."""

import re
from collections.abc import Sequence

from fracas_schema.documents import MOST_TOKENS
from fracas_schema.validation import quoted
from fracas_server.importers.names import singular
from fracas_server.importers.rows.cells import Rows
from fracas_server.importers.sheet_fields import is_name_heading, squeezed

_NUMBER = r"(?P<count>[1-9][0-9]{0,2})"
_TIMES = (
    re.compile(rf"(?P<name>.*?\S)(?:,? x| ?×| \*| ?[(\[][x×]) ?{_NUMBER}[)\]]?"),
    re.compile(rf"(?P<name>.*?\S) ?[(\[]{_NUMBER} ?[x×][)\]]"),
    re.compile(rf"{_NUMBER} ?(?:x |× ?)(?P<name>\S.*)"),
)
_BRACKETED = re.compile(rf"(?P<name>.*?\S) ?[(\[]{_NUMBER}[)\]]")
_BESIDE_A_PLURAL = (
    _BRACKETED,
    re.compile(rf"(?P<name>.*?\S) X ?{_NUMBER}"),
    re.compile(rf"\(?{_NUMBER}\)? (?P<name>[^\W\d].*)"),
)
_ROLLED = re.compile(r"(?:^|[(\[]| x ?)([0-9]*d[0-9]+(?:\+[0-9]+)?|[0-9]+[-–][0-9]+)(?:[)\]]?$| (?=[^\W\d].*s$))")
NUMBER_HEADINGS = ("no", "nr", "num", "number")
_LARGEST_BAND = 50


def count_in(name: str, *, of_a_kind: bool = False) -> tuple[str, int] | None:
    """The rest of a name such as "Deserter x3", "Orcs (6)" or "3 Bandits", and the number.

    "Viktor (34)" may be an age, so brackets after a singular count only where the name is known to be `of_a_kind`.
    """
    for form in (*_TIMES, *_BESIDE_A_PLURAL):
        found = form.fullmatch(" ".join(name.split()))
        sure = form in _TIMES or (of_a_kind and form is _BRACKETED)
        if found and int(found["count"]) <= MOST_TOKENS and (sure or _is_plural(found["name"])):
            return found["name"], int(found["count"])
    return None


def doubt_about(name: str) -> str:
    """For a name that `count_in` finds no number in, a remark if it may have one all the same."""
    if rolled := _ROLLED.search(name):
        return f"If {quoted(rolled[1])} is how many there are, roll it and write the name like “Orc x6”."
    if (found := _BRACKETED.fullmatch(name)) and found["count"] != "1":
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
    if not all(re.fullmatch(r"[1-9][0-9]{0,2}", text) for text in texts):
        return None
    numbers = list(map(int, texts))
    several = [_is_plural(cells.get(names) or "") for cells, number in zip(filled, numbers, strict=True) if number > 1]
    numbering = len(numbers) > 1 and sorted(numbers) == list(range(min(numbers), max(numbers) + 1))
    if numbering or not several:
        return None
    return heading if all(several) or (numbers != sorted(numbers) and max(numbers) <= _LARGEST_BAND) else None


def _is_plural(name: str) -> bool:
    return singular(name) != name
