"""Finds who a stat block is about, and how many they are, in the words that come before it."""

import re
from dataclasses import dataclass

from fracas_schema.validation import quoted
from fracas_server.importers.names import ROLLED, counts_after_names, is_plural, singular
from fracas_server.importers.rows.stat_labels import SENTENCE_END

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_NUMBERS = {
    **{word: number for number, word in enumerate(_UNITS.split(), 1)},
    **{word: 10 * tens for tens, word in enumerate(("twenty", "thirty", "forty", "fifty", "sixty"), 2)},
    **{"pair": 2, "trio": 3, "dozen": 12, "half-dozen": 6},
}
_COUNTED = re.compile(r"[0-9]{1,2} [^\W\d]{3}[^.]*$")
_CLASSES = (
    "fighter|warrior|paladin|ranger|cleric|priest(?:ess)?|druid|monk|thief|thieves|rogue|assassin|bard|magic-user"
    "|magic user|mage|wizard|illusionist|necromancer"
)
_NTH_LEVEL = r"([0-9]{1,2}(?:/[0-9]{1,2})*)(?:st|nd|rd|th|d)?[- ]level|(?:level|lvl)\.? ?([0-9]{1,2}(?:/[0-9]{1,2})*)"
_LEVEL = re.compile(rf"\b(?:{_NTH_LEVEL})\b|(?:{_CLASSES})s? ([0-9]{{1,2}}(?:/[0-9]{{1,2}})*)\s*(?=\)|,|$)", re.I)
_CLASS = re.compile(rf"\b({_CLASSES})s?\b", re.IGNORECASE)
SHORT_CLASS = re.compile(
    r"(?<![\w/#])((?:(?:F|Ftr|Pal|P|R|C|Cl|Clr|Pr|T|Th|Thf|M|MU|M-U|W|Wiz|Ill)/?){1,3} ?[0-9]{1,2}(?:/[0-9]{1,2}){0,2}"
    rf"|(?i:{_CLASSES}) [0-9]{{1,2}})(?=\s*(?:[;,)]|$| of [A-Z]))"
)
"""A class and level as one item: "F3", "MU 5", "F/T 4/5"."""
_ARTICLES = {"a", "an", "the", "this", "these", "their", "his", "her", "its", "some", "several", "another"}
_LINKS = {
    *("is", "are", "was", "were", "has", "have", "will", "who", "which", "that", "here", "there", "and", "with", "by"),
    *("in", "on", "at", "to", "for", "from", "inside", "behind", "under", "near", "named", "called", "as", "armed"),
    *("lives", "lairs", "lurks", "sleeps", "waits", "sits", "stands", "hides", "lies", "holds", "contains", "attacks"),
}
_MEASURES = {
    "feet",
    "foot",
    "ft",
    "yards",
    "rounds",
    "turns",
    "days",
    "hours",
    "gp",
    "sp",
    "level",
    "doors",
    "hd",
    "gold",
}
_NUMBERED_TITLE = re.compile(r"[A-Z]\w*\.?(?: [A-Z#][\w.]*)? ?[:#]? ?(?<![0-9])[0-9]+")
_LONGEST_TITLE = 60


@dataclass
class Subject:
    name: str = ""
    count: str = ""
    character_class: str = ""
    remark: str = ""


def subject_of(lead: str) -> Subject:
    """`lead` is all the text since the block before."""
    lead = lead[-1500:]
    on_its_own_line = bool(re.search(r"\n[\s(]*\Z", lead))
    lines = [line for each in lead.split("\n") if (line := each.rstrip(" \t:([,;—–-").lstrip(" \t:,;—–-"))]
    if not lines:
        return Subject()
    paragraph = next(each for each in reversed(re.split(r"\n\s*\n", lead)) if each.strip(" \t\n:([,;—–-"))
    # A name with a capital does not go on from the paragraph before, even if that lacks its full stop.
    begins_anew = "\n" not in paragraph.strip() and lines[-1][0].isupper()
    words = _last_words(lines[-1:] if begins_anew else lines)
    if on_its_own_line and not lead.rstrip().endswith((":", "(")) and not _is_title(lines[-1]):
        # A heading, then a description, and then the figures.
        titles = (line for line in reversed(lines) if (_is_title(line) and line[0].isupper()) or _COUNTED.match(line))
        if not any(counts_after_names(words)):
            subject = _read(next(titles, words))
            subject.remark = "The name is taken from a line above the figures."
            return subject
    subject = _read(words)
    if len(lines) > 1 and _LEVEL.match(words) and _is_title(lines[-2]):
        subject.name = _read(lines[-2]).name
    return subject


def class_alone(item: str) -> str:
    """The class and level, if an item of a stat block gives those and no figure: "MU 5", "3rd-level cleric"."""
    if short := SHORT_CLASS.match(item):
        return short[1]
    level = _LEVEL.match(item)
    return _read(item).character_class if level and level[1] else ""


def _is_title(line: str) -> bool:
    return len(line) <= _LONGEST_TITLE and len(line.split()) <= 7 and not line.endswith((".", "!", "?"))


def _last_words(lines: list[str]) -> str:
    """The last sentence, even if a page's column has wrapped it."""
    words = lines[-1]
    for line in lines[-2:-6:-1]:
        runs_on = (not _is_title(line) and line[-1].isalnum()) or line.split()[-1].lower() in _ARTICLES | _LINKS
        counts = _number(line.split()[-1]) or (_number(line.split()[0]) and not words[0].isdigit())
        # A heading such as "Encounter 12" does not count those under it, though "Guards: 12" may.
        may_count = ":" in line and any(map(is_plural, words.split()))
        if _NUMBERED_TITLE.fullmatch(line) and words[0].isupper() and not may_count:
            break
        if line.endswith((".", "!", "?")) or not (runs_on or counts or not (words[0].isupper() or words[0].isdigit())):
            break
        words = f"{line} {words}"
    return next((each.strip() for each in reversed(SENTENCE_END.split(words)) if any(map(str.isalpha, each))), "")


def _read(words: str) -> Subject:
    subject = Subject()
    words = re.sub(r"^(?:[0-9]{1,3}[a-z]?|[a-zA-Z])[.)]\s+", "", words.rstrip("."))
    words = words.replace('"', "") if words.count('"') % 2 else words
    if counted := next(counts_after_names(words), None):
        subject.count, words = counted.number, counted.before + counted.after
    if level := _LEVEL.search(words):
        levels = "/".join(next(filter(None, each.groups())) for each in _LEVEL.finditer(words))
        classes = [re.sub("thieves", "thief", each.lower()).removesuffix("ess") for each in _CLASS.findall(words)]
        subject.character_class = f"{'/'.join(dict.fromkeys(classes))} {levels}".strip()
        start = max(words.rfind(mark, 0, level.start()) for mark in (",", "(", " - ", ":"))
        words = words[:start] if start > 0 else _LEVEL.sub(lambda each: "" if not each[3] else each[0], words)
    elif short := SHORT_CLASS.search(words):
        subject.character_class, words = (
            short[1],
            re.sub(r", [a-z -]*$", "", words[: short.start()]).rstrip(" ,(") or words,
        )
    words = re.sub(r"[(\[][^()\[\]]*[)\]]|[(\[].*", "", words)
    words = re.split(r"[:)\]]", words)[-1]
    words = re.sub(r"^[ ,]*(?:and|or|plus|with) ", "", words)
    name, count, cut = _noun(words.strip(" .,;—–-").split(), plural=subject.count not in ("", "1"))
    subject.count = subject.count or count
    subject.name = name.capitalize() if name.isupper() else name[:1].upper() + name[1:]
    if subject.count and not subject.count.isdecimal():
        subject.remark, subject.count = f"Their number is rolled, {quoted(subject.count)}, so set it yourself.", ""
        subject.name = singular(subject.name)
    elif cut and name:
        subject.remark = f"The name{' and number are' if count else ' is'} taken from the sentence before the figures."
    return subject


def _noun(words: list[str], *, plural: bool) -> tuple[str, str, bool]:
    """The name, any number before it, and whether they had to be cut out of a sentence."""
    bare = [word.lower().strip(",;") for word in words]
    numbers = [
        place
        for place, word in enumerate(bare[:-1])
        if (_number(word) or re.fullmatch(ROLLED, word)) and bare[place + 1] not in _MEASURES | _LINKS
        if word != "one" or words[place + 1].islower()
        if not place or bare[place - 1] not in ("room", "area", "level", "type", "table")
    ]
    links = [place for place, word in enumerate(bare) if word in _LINKS and place]
    count, start = "", 0
    if numbers and not plural:
        start = numbers[-1] + 1 + (bare[numbers[-1] + 1] in ("of", "x", "×"))
        number = _number(bare[numbers[-1]])
        if number == 12 and numbers[-1]:
            number = 6 if "half" in bare[: numbers[-1]][-2:] else 12 * (_number(bare[numbers[-1] - 1]) or 1)
        count = str(number or bare[numbers[-1]])
    elif links or len(words) > 6 or (bare and bare[0] in _ARTICLES):
        # "A room is guarded by an ogre", but "An ogre sleeps in the corner".
        leading = [place for place, word in enumerate(bare[:-1]) if word in ("a", "an", "by", "is", "are", "named")]
        # "…(AC 5; HD 1) sit here with their leader": the sentence's own subject had the block before.
        goes_on = words[0].islower() and bare[0] not in _ARTICLES
        leading += [place for place, word in enumerate(bare[:-1]) if goes_on and word in _ARTICLES][-1:]
        leading.sort()
        if leading or (bare[0] in _ARTICLES and links):
            start = leading[-1] + 1 if leading else 0
        while start < len(bare) - 1 and bare[start] in _ARTICLES:
            start += 1
    end = next((place for place in links if place > start), len(words))
    if count not in ("", "1"):
        last = next((place for place in range(start, end) if re.search(r"(?:[^su']s|men)$", bare[place])), end)
        end = min(end, last + 1) if "of" not in bare[last + 1 : last + 2] else end
    if not count and not start and len(words) <= 5 and words and words[-1][0].isupper():
        end = len(words)
    cut = start > 2 or end < len(words) or (start == 2 and not count) or end - start > 5
    return " ".join(words[start:end]).strip(",;"), count, cut


def _number(word: str) -> int | None:
    word = word.lower().rstrip("x×") if word[:1].isdigit() else word.lower()
    if word.isdecimal():
        return int(word) if len(word) < 5 else None
    tens, _, units = word.partition("-")
    return _NUMBERS.get(word) or (_NUMBERS[tens] + _NUMBERS[units] if {tens, units} <= _NUMBERS.keys() else None)
