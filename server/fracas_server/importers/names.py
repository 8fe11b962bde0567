"""Names for the creatures of a group: three "Marsh raiders" are "Marsh raider 1" to "Marsh raider 3".

Rosters and stat blocks both read a number after a name here.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

_LONGEST_STEM = 74
# The first that fits is used.
_PLURALS = (
    (r"(zombie|pixie|nixie|brownie|faerie|valkyrie|kelpie|selkie|genie)s", r"\1"),
    (r"(wi|kni)ves", r"\1fe"),
    (r"(thie|[lr])ves", r"\1f"),
    (r"(m)en", r"\1an"),
    (r"\b([ml])ice", r"\1ouse"),
    (r"(child)ren", r"\1"),
    (r"(ox)en", r"\1"),
    (r"(\w[^aeiou])ies", r"\1y"),
    (r"(ss|x|ch|sh|hero|octopus|fungus|mantis)es", r"\1"),
    (r"(medusa|larva|hydra|chimera)e", r"\1"),
    (r"(fung|octop|succub)i", r"\1us"),
    (r"(?<!cyclo)(?<!cerato)(?<!mant)([^su'’])s", r"\1"),
)
ROLLED = r"[0-9]*d[0-9]+(?:\+[0-9]+)?|[0-9]+[-–][0-9]+"
"""A number of creatures that is left to the dice: "2d6", "2-8"."""
_COUNT_AFTER = re.compile(
    rf" ?[(\[] ?(?P<times>[x×])? ?(?P<bracketed>[0-9]{{1,4}}|{ROLLED}) ?"
    r"(?:(?P<times_after>[x×])|total|in all|of them|men[\w-]*)? ?[)\]]"
    r"|(?:,? (?P<letter>[xX])|,? ?×| \*(?= ?[0-9]+$)) ?(?P<bare>[0-9]{1,3})\b"
)


class Counted(NamedTuple):
    before: str
    number: str
    """Digits, or what `ROLLED` matches."""
    after: str
    times: bool
    """Whether a sign of multiplication leaves no doubt that it is a count, as brackets alone do."""


def counts_after_names(text: str) -> Iterator[Counted]:
    """Each number such as that of "Orc x6" or "Orcs (6)". "Unit X3" has none, though "Orcs X3" has."""
    text = " ".join(text.split())
    for found in _COUNT_AFTER.finditer(text):
        before, times = text[: found.start()], bool(found["bare"] or found["times"] or found["times_after"])
        if found["letter"] != "X" or is_plural(before):
            yield Counted(before, found["bracketed"] or found["bare"], text[found.end() :], times)


def same_name(name: str) -> str:
    """What two spellings of one name have in common."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".")


def stem_of(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)[:_LONGEST_STEM]


def singular(name: str) -> str:
    """The noun is the word before any comma, "of" or "at": "Rats, giant", "Men-at-arms"."""
    head = re.split(r",| \(| of |[- ]at[- ]", name, maxsplit=1)[0]
    for plural, one in _PLURALS:
        if re.search(f"(?:{plural})$", head, re.IGNORECASE):
            return re.sub(f"(?:{plural})$", one, head, flags=re.IGNORECASE) + name[len(head) :]
    return name


def is_plural(name: str) -> bool:
    return singular(name) != name


class Numbering:
    """Hands out names that nobody has."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = set(map(same_name, taken))
        self._next: dict[str, count[int]] = {}

    def numbered(self, name: str) -> str:
        stem = stem_of(name)
        numbers = self._next.setdefault(same_name(stem), count(2 if same_name(stem) in self._taken else 1))
        return self._take(next(each for n in numbers if same_name(each := f"{stem} {n}") not in self._taken))

    def distinct(self, name: str) -> str:
        return self.numbered(name) if same_name(name) in self._taken else self._take(name)

    def _take(self, name: str) -> str:
        self._taken.add(same_name(name))
        return name
