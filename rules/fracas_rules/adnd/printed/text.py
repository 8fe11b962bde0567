"""What all printed figures have in common: their typography, and what a spreadsheet does to them."""

import re
from unicodedata import normalize

from fracas_rules.kit import Transcript

LONGEST = 400
"""No more of a cell than this is read."""

_TYPE = str.maketrans(
    dict.fromkeys("−–—\u2010\u2011\u2012", "-")
    | dict.fromkeys("”“\u2033", '"')
    | dict.fromkeys("’\u2018\u2032", "'")
    | {"×": " x ", "½": " 1/2", "¼": " 1/4", "\u2044": "/", "*": None, "†": None, "\xad": None, "\u200b": None}
)
_NUMBER = re.compile(r"'?[+-]?[0-9]+(?:[.,][0-9]*)?(?:e[+-]?[0-9]+)?", re.IGNORECASE)
_NOTHING = re.compile(r"|-+|nil|none|n/?a|no|null", re.IGNORECASE)
_VAGUE = re.compile(r"\?|(?:var|special|see |unknown|as |by |per |any\b|same|all |depend|tbd)", re.IGNORECASE)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = "|".join(_MONTHS)
_DATES = (
    re.compile(r"[12][0-9]{3}-([0-9]{2})-([0-9]{2})(?:[ T]00:00:00)?"),
    re.compile(r"([0-9]{1,2})[/.]([0-9]{1,2})[/.][12][0-9]{3}"),
    re.compile(rf"([0-9]{{1,2}})[-. ]+({_MONTH})", re.IGNORECASE),
    re.compile(rf"({_MONTH})[- ]([0-9]{{1,2}})", re.IGNORECASE),
)


def tidy(text: str) -> str:
    """On one line, with one kind of dash and of quotation mark, and without footnote marks or a full stop."""
    return " ".join(normalize("NFKC", text[:LONGEST].translate(_TYPE)).replace("''", '"').split()).rstrip(".;,")


def is_number(text: str) -> bool:
    """The importer reads these itself, and knows 8.0 from 1.000."""
    return _NUMBER.fullmatch(text) is not None


def is_nothing(text: str) -> bool:
    return _NOTHING.fullmatch(text) is not None


def is_vague(text: str) -> bool:
    """Words that stand in for a figure: "Varies", "See below"."""
    return _VAGUE.match(text) is not None


def undated(text: str) -> tuple[int, int] | None:
    """The two numbers that a spreadsheet has turned into a date, the smaller first: 1-8 becomes 8-Jan or 1-Aug."""
    for date in _DATES:
        if found := date.fullmatch(text):
            low, high = sorted(int(n) if n.isdigit() else _MONTHS.index(n.lower()) + 1 for n in found.groups())
            return low, high
    return None


def quote(text: str) -> str:
    return f"“{text if len(text) <= 60 else text[:60] + '…'}”"


def take(row: Transcript, key: str) -> str:
    """A cell's text, which the importer then does not read. It is empty if there is no such cell."""
    return tidy(row.cells.pop(key, ""))
