"""Finds the labels of AD&D stat blocks in a text, and says which of them belong together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from fracas_schema.values import Refusal
from fracas_server.breaks import with_breaks

AC, HD, HP, THAC0, ATTACKS, DAMAGE, NAME, COUNT = "AC", "HD", "hp", "THAC0", "#AT", "Damage", "Name", "Count"
CORE = (AC, HD, HP, THAC0, ATTACKS, DAMAGE)

# By heading: the spellings that can hardly be anything else, and those that are also plain words or letters.
_SPELLINGS = {
    AC: (r"armou?r class|a\.c\.|ac", ""),
    "AAC": ("aac", ""),
    HD: (r"hit dice|hit die|h\.d\.|hd", ""),
    HP: (r"hit points|h\.p\.|hps?|htk", "hits"),
    THAC0: (r"thac[0oø]|to hit ac ?0", ""),
    ATTACKS: (
        r"(?:no\.?|number|#) ?(?:of )?attacks?|[#*] ?at(?:t|k|ts|ks)?|attacks/round",
        r"attacks?|atts?\.?|atks?|(?-i:AT)",
    ),
    DAMAGE: (r"damage ?(?:/|per) ?attacks?|dmg\.?", r"damage|dam\.?|(?-i:Dm|DM|Dg|DG|D)|(?<=[;,] )d(?= [0-9b])"),
    "Weapon": ("", "weapons?"),
    "MV": (r"mv\.?", r"movement rate|movement|move"),
    "Size": ("sz", "size"),
    "Morale": ("ml", "morale"),
    "Class": ("", r"class ?/ ?level|class"),
    "Level": ("lvl", "level"),
    "Str": ("str", r"strength|(?-i:S)(?= ?[0-9]{1,2}(?:/[0-9]{2})?[,;]? [ID] ?[0-9])"),
    "Dex": ("dex", "dexterity"),
    NAME: ("", "name"),
    COUNT: ("", r"(?:number(?: present)?|quantity|qty|count|no\.?|#)(?= ?[:=])"),
    # The rest are kept only in the notes, but they end the value before them.
    "SA": ("special attacks?|(?-i:SA)", ""),
    "SD": ("special defen[sc]es?|(?-i:SD)", "special(?: abilities)?"),
    "Spells": ("", "spells|equipment|gear|notes?"),
    "MR": ("magic resistance|(?-i:MR)", ""),
    "Save": ("saving throws?|(?-i:SV)", "save as|saves?"),
    "Int": ("", r"intelligence|int\.?"),
    "Wis": ("", "wisdom|wis"),
    "Con": ("", "constitution|con"),
    "Cha": ("", "charisma|cha|chr"),
    "AL": ("(?-i:AL)", "alignment|align|aln?"),
    "XP": (r"level ?/ ?x\.?p\.?(?: value)?|x\.?p\.?(?: value)?", "exp|experience"),
    "Treasure": ("treasure type|(?-i:TT)", "treasure"),
    "Appearing": (r"(?:no\.?|number|#) ?(?:appearing|encountered|enc\.?|app\.?)|(?-i:NA)", ""),
    "Bonus": (r"attack bonus|(?-i:AB|BtH)", r"(?<![0-9] )to hit"),
    "Initiative": ("", "init(?:iative)?"),
    "Lair": ("% ?in lair|lair probability", ""),
    "Frequency": ("", "frequency"),
    "Climate": ("climate ?/ ?terrain", ""),
    "Organization": ("", "organi[sz]ation"),
    "Activity": ("activity cycle", ""),
    "Diet": ("", "diet"),
    "Race": ("", "race|species|type|category"),
    "Sex": ("", "sex|gender"),
    "Habitat": ("", "habitat|terrain|environment|rarity|source|player"),
    "Psionics": ("psionic ability", ""),
}
_HEADINGS = [(heading, plain) for plain in (False, True) for heading, each in _SPELLINGS.items() if each[plain]]
_LABEL = re.compile(
    r"(?<![\w/'’#-])(?:"
    + "|".join(f"({_SPELLINGS[heading][plain]})" for heading, plain in _HEADINGS)
    .replace(" ?", r"\s?")
    .replace(" ", r"\s")
    + r")(?![^\W\d]|['’/])(?P<colon>\.?[ \t]*[:=]|\.(?=\s?[0-9]))?",
    re.IGNORECASE,
)
_NUMBERED = (AC, "AAC", HD, HP, THAC0, "Level", "Str", "Dex", "Wis", "Con", "Cha")
_A_FIGURE = re.compile(r"\s*(?:[-−–<(]? ?[0-9½¼]|var|see |nil|n/a|(?-i:[lIO][0-9O]|[lIO](?=[;,+-])))", re.IGNORECASE)
"""A scan may have a letter for a digit. That is still a figure, so that it is refused and not passed over."""
_A_VALUE = re.compile(r"\t|\s*(?:[0-9½(]|(?:by|as|per)\sweapon|[TSMLHG]\b)")
_IN_WORDS = ("SA", "SD", "Spells")
"""Their values are sentences, which may mention an armour class or damage."""
_SCORES = re.compile(r"\b(?:I|W|Int|Wis) ?[0-9]{1,2}[,;]?\s*$")
SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)(?<!\bea)(?<!\bno)(?<!\bin)(?<!\bSt)[.!?]+[\"”’]?(?=\s+[^\sa-z(]|\s*\Z)")
_INTRODUCED = re.compile(r"[^\W\d]{2}[^;:]{0,100}?(?::|\(|\[|[—–]| -)\s*\Z")
_BRACKET = re.compile(r"[()\[\]]")
_LONGEST_GAP, _LONGEST_WORDS, _MOST_LABELS = 200, 1200, 30_000


@dataclass(frozen=True)
class Label:
    heading: str
    start: int
    end: int
    plain: bool
    """It is spelt like a common word."""
    colon: bool


@dataclass
class Block:
    labels: dict[str, Label] = field(default_factory=dict)
    """In the order of the text."""
    repeated: list[Label] = field(default_factory=list)
    last: Label | None = None


def label_of(cell: str) -> str | None:
    """The heading, if a cell of a table holds a label and no more."""
    found = _LABEL.fullmatch(cell.strip()) if len(cell) < 40 else None
    return _heading(found)[0] if found else None


def blocks_in(text: str, what: str) -> Iterator[Block]:
    """Every run of labels, however short."""
    block = Block()
    labels = list(islice(with_breaks(_LABEL.finditer(text)), _MOST_LABELS + 1))
    if len(labels) > _MOST_LABELS:
        raise Refusal(
            "limit", f"Cannot import {what}: it has over {_MOST_LABELS:,} figures. Paste the part that you need."
        )
    for found in with_breaks(labels):
        heading, plain = _heading(found)
        label = Label(heading, found.start(), found.end(), plain, bool(found["colon"]))
        if not _has_its_value(text, label):
            continue
        last = block.last
        gap = text[max(last.end, label.start - _LONGEST_WORDS - 1) : label.start] if last else ""
        if heading == DAMAGE and found[0] == "D" and last and (last.heading == "Str" or _SCORES.search(gap)):
            label = Label("Dex", label.start, label.end, plain, label.colon)
        if last is None or _begins_another(text, block, label, gap):
            if not _may_begin(text, label):
                continue
            if block.labels:
                yield block
            block = Block()
        elif _depth(gap) > 0 or not _stands_apart(text, last, label, gap):
            continue
        elif label.heading in block.labels:
            block.repeated.append(label)
            continue
        block.labels[label.heading] = block.last = label
    if block.labels:
        yield block


def closing_bracket(text: str) -> int | None:
    """Where a bracket closes that was opened before the text."""
    depth = 0
    for found in _BRACKET.finditer(text):
        depth += 1 if found[0] in "([" else -1
        if depth < 0:
            return found.start()
    return None


def _heading(found: re.Match[str]) -> tuple[str, bool]:
    return next(each for each, matched in zip(_HEADINGS, found.groups(), strict=False) if matched)


def _has_its_value(text: str, label: Label) -> bool:
    if label.heading == COUNT:
        # "Room No: 12" counts nobody.
        before = text[max(0, label.start - 3) : label.start].rstrip(" ")
        return before.endswith(tuple("\n;,:(")) and re.match(r" *[0-9]", text[label.end : label.end + 5]) is not None
    if label.colon or text[label.end : label.end + 1] == "\t":
        return label.colon or label.heading not in _NUMBERED or _A_FIGURE.match(text, label.end) is not None
    if label.heading in (NAME, "Class", "Spells", "Frequency", "Organization", "Diet", "Race", "Sex", "Habitat"):
        return False
    if label.heading == "Weapon":
        return text[label.start] == "W" and text[max(0, label.start - 2) : label.start].rstrip(" ").endswith(
            (";", "\n")
        )
    return label.heading not in _NUMBERED or _A_FIGURE.match(text, label.end) is not None


def _may_begin(text: str, label: Label) -> bool:
    """A common word begins a block only if it looks like a label."""
    opens = label.heading in ("Int", "AL", "Initiative") and text[
        max(0, label.start - 2) : label.start
    ].rstrip().endswith(("(", ":"))
    return not label.plain or label.colon or opens or _A_VALUE.match(text, label.end) is not None


def _depth(gap: str) -> int:
    return gap.count("(") - gap.count(")")


def _begins_another(text: str, block: Block, label: Label, gap: str) -> bool:
    assert block.last
    wordy = block.last.heading in _IN_WORDS
    on_a_page = label.colon and gap.rstrip(" ").endswith("\n")
    if len(gap) > (_LONGEST_WORDS if wordy else _LONGEST_GAP) or closing_bracket(gap) is not None:
        return True
    if _depth(gap) > 0:
        # "AC 5 (AC 4 with shield)" is a gloss, but "led by an ogre (AC 5; HD 4+1; hp 20)" is another creature.
        inside = text[label.start : label.start + _LONGEST_GAP]
        inside = inside[: closing_bracket(inside)]
        is_block = len({_heading(each)[0] for each in _LABEL.finditer(inside)} & set(CORE)) > 1
        return (is_block and gap.rstrip().endswith("(")) or bool(re.search(r"\n\s*\n", gap)) or on_a_page
    breaks = re.search(r"\n", gap) or SENTENCE_END.search(gap)
    again = label.heading in block.labels and (on_a_page or not label.plain)
    if label.heading == NAME or (
        again and (_introduces(gap) or (breaks and _stands_apart(text, block.last, label, gap)))
    ):
        return True
    if _introduces(gap) and label.heading in (*CORE, "AL", "Int", "MV") and not (wordy and not breaks):
        return True
    # After a full stop or an empty line, words come between two blocks, but not between two labels of one.
    after = re.split(rf"\n\s*\n|{SENTENCE_END.pattern}", gap.lstrip())[1:]
    return any(map(str.isalpha, "".join(after))) and (again or not wordy) and (label.heading in CORE or not on_a_page)


def _introduces(gap: str) -> bool:
    """Whether the text before a label ends like "Orcs (4):"."""
    return _INTRODUCED.search(gap[-120:]) is not None


def _stands_apart(text: str, last: Label, label: Label, gap: str) -> bool:
    """Whether a label is the next item of the block, and not a word in the value before it."""
    before = gap.rstrip(" \t")
    if before.endswith(";") or (before.endswith("\n") and (label.colon or before.rstrip().endswith((";", ",")))):
        return True
    if before.endswith("\n") and text[last.start - 1] == "\n" and text[label.start].isupper():
        return True
    if last.heading in _IN_WORDS:
        return before.endswith((",", "\n", ".")) and not (label.plain and label.heading in CORE and not label.colon)
    if before.endswith(",") or label.colon:
        return True
    if not gap.strip():
        return False
    words = re.findall(r"[^\W\d]{3,}", re.sub(r"\([^()]*\)", "", gap))
    named = label.heading in (DAMAGE, ATTACKS) and not words and text[label.start].isupper()
    return len(words) <= 4 and (not label.plain or named or _A_VALUE.match(text, label.end) is not None)
