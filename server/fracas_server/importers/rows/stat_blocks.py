"""Finds AD&D stat blocks among other prose, and gives each as a row of cells. The rule set reads the figures."""

import re

from msgspec.structs import replace

from fracas_schema.validation import quoted
from fracas_server.counting import counted, some_of
from fracas_server.importers.rows.cells import Row, Rows, require_few
from fracas_server.importers.rows.stat_columns import unstacked
from fracas_server.importers.rows.stat_labels import (
    AC,
    ATTACKS,
    CORE,
    COUNT,
    DAMAGE,
    HD,
    HP,
    NAME,
    SENTENCE_END,
    THAC0,
    Block,
    blocks_in,
    closing_bracket,
    label_of,
)
from fracas_server.importers.rows.stat_names import SHORT_CLASS, class_alone, subject_of
from fracas_server.importers.rows.stat_prose import regeneration_in, spells_in, weapons_named
from fracas_server.importers.wording import as_name

LONGEST_PROSE = 1_000_000
"""In characters."""

_ALWAYS = (AC, HD, HP, THAC0, ATTACKS, DAMAGE, "MV", "Size", "Morale")
_IF_GIVEN = ("AAC", "Weapon", "Class", "Level", "Str", "Dex", "Regen")
_MARKUP = re.compile(
    r"(?m)^[ ]*(?:(?:>|#{1,6}(?= (?!(?i:of|att|app|at\b)))|[-*•▶](?= \D))[ ]*)+"
    r"|\*\*+|__+|`+|</?(?:b|i|p|em|strong|br)/?>"
)
_STRAY = re.compile(r"[\x00-\x08\x0b\x0e-\x1f\x7f\xad\u200b\ufeff]|(?<![\w;,] )\*|\*(?!AT)|(?<!\w)_|_(?!\w)")
_UNFINISHED = re.compile(r"(?:^|[,/+&(×–-]|\b(?:or|and|by|x|plus|to|with|of))\s*$", re.IGNORECASE)
_CARRIES_ON = re.compile(
    r"\s*(?:[,;/+(]|(?:or|each|by|type|weapon|plus|hp)\b|[0-9]*d[0-9]|[0-9]+[-–][0-9]+\s*(?:[/;.)]|$))"
)
_FIGURE_FIRST = re.compile(r"([;:(]\s?|(?<![0-9]),\s)([0-9][0-9+/-]{0,5})\s?(HD|hp)\b(?=[;,.)]|\seach)")
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
"""Full-width forms, as East Asian keyboards type them."""
_OTHER_LABEL = re.compile(r"\n\s*[A-Z#%][\w /.%#'-]{1,30}:")
_PAGE_NUMBER = re.compile(r"(?<=[,;]) ?\n\n+ ?(?:Page )?[0-9]{1,3} ?\n\n+(?=[^\n.:(]{0,40};)")
"""Where a block runs over the foot of a page."""
_THEY_ARE = re.compile(r"(?:There (?:is|are) \w+ (?:here|in this \w+)|They have|Each has|It has|\A)\W*\Z")
_MARK_BETWEEN = re.compile(r"(?m)(?<=[^\s|]) ([|•·/])(?= (#?\w{1,10})(:?)|$)")
_QUOTED_CELL = re.compile(r'(?m)(?:^|(?<=";))"((?:[^"\n]|""){1,2000})"(?=;"|$)')
"""As a spreadsheet saves a line of text."""
_LATER_EDITION = re.compile(r"\bSpeed:? [0-9]+ ft")
_LONGEST_NOTES, _LONGEST_TAIL, _NEAR = 4000, 600, 40


def stat_block_rows(text: str, what: str) -> Rows | None:
    """None if the text has no stat block."""
    text = _plain(_QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), text))
    rows: list[Row] = []
    scraps, done, line, counted_to = [], 0, 1, 0
    for block in blocks_in(text, what):
        core = block.labels.keys() & set(CORE)
        start = next(iter(block.labels.values())).start
        values, end = _values(text, block)
        has_figures = any(re.search("[0-9½¼]", values[heading]) for heading in core)
        if len(core) < 2 or not (core & {AC, HD, HP} and has_figures):
            if core == {HP} and rows and (completed := _with_hit_points(rows[-1], text[done:start], values[HP])):
                rows[-1], done = completed, end
            elif core & {HD, HP} and text[max(0, start - 3) : start].rstrip().endswith(("(", "[", ":")):
                scraps.append(
                    quoted(f"{subject_of(text[done:start]).name} {' '.join(text[start:end].split())}".strip())
                )
                done = end
            continue
        line, counted_to = line + text.count("\n", counted_to, start), start
        rows.append(
            _row(f"Line {line}", text[done:start], text[start:end], text[end : end + _LONGEST_TAIL], values, block)
        )
        require_few(rows, what)
        done = end
    leaves = (f"{counted(len(scraps), 'creature')} with too few figures: {some_of(scraps)}",) if scraps else ()
    return Rows("Stat blocks", tuple(rows), "figure", "adnd", leaves, foreign=True, crowd=True) if rows else None


def _with_hit_points(row: Row, between: str, points: str) -> Row | None:
    """A block that has none may be followed by a line such as "There are 2 here [Hit points: 12, 14]"."""
    cells = dict(row.cells)
    if cells[HP] or len(between) > _LONGEST_TAIL or "\n\n" in between or not _THEY_ARE.search(between):
        return None
    remark = "The hit points are taken from the words after the figures."
    return replace(row, cells=tuple((cells | {HP: points}).items()), remarks=(*row.remarks, remark))


def _plain(text: str) -> str:
    text = re.sub(r"[\xa0\u2000-\u200a\u202f]", " ", re.sub(r"[\x0c\x85\u2028\u2029]", "\n", text))
    text = _STRAY.sub("", _MARKUP.sub("", text.translate(_NARROW)))
    text = re.sub(r"(?i)-\n(?=level|handed|headed|sized|user|at-|arms\b|orc|el[fv])", "-", text)
    text = re.sub(r"(?<=[a-z]{2})-\n(?=[a-z]{2})", "", re.sub(r"  +", " ", text))
    text = _FIGURE_FIRST.sub(r"\1\3 \2", _PAGE_NUMBER.sub("\n", text))
    return _MARK_BETWEEN.sub(_as_semicolon, "\n".join(unstacked(text.split("\n"))))


def _as_semicolon(found: re.Match[str]) -> str:
    """Some put a bar, a bullet or a stroke between the items, but a stroke also stands between attacks."""
    mark, word, colon = found.groups()
    labelled = label_of(word or "") not in (None, "Weapon", "SD")
    return ";" if labelled or mark in "•·" or (mark == "|" and (colon or not word)) else found[0]


def _values(text: str, block: Block) -> tuple[dict[str, str], int]:
    """By heading, and where the block ends."""
    labels = list(block.labels.values())
    values, end = {}, 0
    for label, following in zip(labels, [*labels[1:], None], strict=True):
        words = text[label.end : following.start if following else label.end + _LONGEST_TAIL]
        if not following:
            words = _tail(words, label.heading)
        end = label.end + len(words)
        again = next((each.start - label.end for each in block.repeated if label.end <= each.start < end), None)
        values[label.heading] = _value(words[:again], label.heading)
    # Only an armour class can be below zero, so after "HD-2" the dash of "AC-5" is no minus.
    if any(values.get(heading, "").startswith(tuple("-–")) and values[heading][1:].strip() for heading in (HD, HP)):
        values = {heading: re.sub(r"^[-–] ?(?=\S)", "", value) for heading, value in values.items()}
    return values, end


def _tail(words: str, heading: str) -> str:
    """The last value has no label after it. It ends with its bracket, its sentence or its line, unless that wraps."""
    words = words[: closing_bracket(words)]
    if stop := SENTENCE_END.search(words):
        words = words[: stop.start()]
    kept, *lines = words.split("\n")
    for line in lines:
        wraps = _UNFINISHED.search(kept[-12:]) or kept.count("(") > kept.count(")") or _CARRIES_ON.match(line)
        in_a_name = heading == DAMAGE and line[:1].islower() and not re.search("[0-9]", kept)
        if not ((wraps or in_a_name) and line.strip()):
            break
        kept += f"\n{line}"
    return kept


def _value(words: str, heading: str) -> str:
    for end in (SENTENCE_END, _OTHER_LABEL, re.compile(r"(?<=\S)\s*\n\s*\n")):
        if found := end.search(words):
            words = words[: found.start()]
    first, *rest = re.split(r";(?![^()]*\))", words)
    # "AC 2 (overall); 4 (underside)" goes on after a semicolon, where "hp 5; hates elves" does not.
    more = [each for each in rest[:3] if heading in (AC, DAMAGE) and re.match(r"\s*(?:or\b|-?[0-9])", each)]
    value = " ".join(re.sub(r"(?<=[0-9])([-–/+])\n", r"\1", ";".join([first, *more])).split()).strip(" ,;|")
    value = re.sub(r" [-–—]$", "", value)
    if heading in ("Str", "Dex") and (score := re.match(r"-?([0-9]+(?: ?[/(] ?[0-9]{2,3}\)?)?)", value)):
        return score[1]
    if heading not in (DAMAGE, ATTACKS, "Weapon", NAME, "Class", "MV", "Size"):
        words = r"[^0-9]*$" if heading == AC else r"[(\[]?[^\W\d].*"
        value = re.sub(rf", (?![^()]*\)){words}", "", value)
    return value


def _row(place: str, lead: str, printed: str, after: str, values: dict[str, str], block: Block) -> Row:
    subject = subject_of(f"{values[NAME]}:" if NAME in values else lead)
    remarks = [subject.remark] if subject.remark else []
    items = (part.strip() for part in re.split(r"[;,]", printed) if len(part) < 40)
    own_item = next(filter(None, map(class_alone, items)), "")
    if re.fullmatch(SHORT_CLASS, values.get(HD, "")):
        values["Class"] = values.pop(HD)
    if written := subject.character_class or own_item:
        values.setdefault("Class", written)
    if not subject.name:
        remarks.append("No name stands before the figures.")
    by_weapon = re.fullmatch(r"(?i)(?:(?:by|as|per) )?weapons?(?: type)?|", values.get(DAMAGE, ""))
    unnamed = by_weapon and "Weapon" not in values and not any(map(str.isalpha, values.get(ATTACKS, "")))
    if unnamed and (weapons := weapons_named(lead, after)):
        values["Weapon"] = weapons
        remarks.append(f"{quoted(weapons)} is taken from the words beside the figures.")
    if regained := regeneration_in(printed):
        values["Regen"] = regained
    if spells := spells_in(printed, after):
        values.pop("Spells", None)
    if any(not re.match(r"(?i)nil|none|no\b|\W*$", values.get(each, "")) for each in ("SA", "SD", "Spells")):
        remarks.append("Its special abilities are only in its notes, and are left to the GM.")
    if re.fullmatch(r"[2-9]|[0-9]{2,}", many := values.get("Appearing", "")) and not (
        subject.count or "," in values.get(HP, "")
    ):
        remarks.append(f"One comes in, though {many} are said to appear. To have them all, mend the count.")
    if _LATER_EDITION.search(printed + after[:_NEAR]):
        remarks.append("It looks like a later edition’s, in which a higher armour class is better. Check each figure.")
    if COUNT in values and not subject.count:
        remarks.append("Their number is taken from among the figures.")
    if "Bonus" in values and THAC0 not in values:
        remarks.append("Its figure to hit is only in its notes, since it is not called THAC0.")
    if again := sorted({each.heading for each in block.repeated} & set(CORE)):
        remarks.append(f"It has a second {' and '.join(again)}, perhaps another creature’s. The first is used.")
    cells = {NAME: as_name(subject.name, "Creature"), COUNT: subject.count or values.get(COUNT, "")}
    cells |= {heading: values.get(heading, "") for heading in _ALWAYS}
    cells |= {heading: values[heading] for heading in _IF_GIVEN if heading in values}
    cells |= {"Spells memorised": spells} if spells else {}
    notes = printed.strip() if ":" in printed[:25] and printed.count("\n") > 3 else " ".join(printed.split())
    cells["Notes"] = notes[:_LONGEST_NOTES]
    return Row(place, tuple(cells.items()), tuple(remarks))
