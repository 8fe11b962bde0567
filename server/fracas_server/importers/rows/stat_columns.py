"""A monster book sets kindred creatures side by side. Each column becomes a page of its own."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from fracas_server.importers.rows.stat_labels import AC, ATTACKS, CORE, DAMAGE, HD, NAME, THAC0, label_of

_MOST_COLUMNS = 30
_BETWEEN_VALUES = re.compile(r"(?<![,/+])(?<!\bor)(?<!\bto)(?<!\b[A-Z][a-z]) (?![(\[/+]|or\b|to\b)(?![^()]*\))")
"""A space that is not inside one value, as those of "9, Fl 18 (C)" and "3 or 1" are."""
_LONGEST_LINE = 300
_SHAPES = {
    **dict.fromkeys((AC, HD, THAC0, "MV"), r"[-−–]?[0-9½¼]|Fl|Sw"),
    ATTACKS: r"[0-9](?![0-9]*[-–d][0-9])",
    DAMAGE: r".*(?:[0-9][-–d][0-9]|(?i:weapon|special|nil|see ))|1$",
    **dict.fromkeys(("AL", "Int", "Frequency", "Size"), "[A-Za-z]"),
}


def has_labels_down_the_side(lines: Sequence[Sequence[str]]) -> bool:
    return len({label_of(line[0]) for line in lines[:200] if len(line) > 1} & set(CORE)) > 2


def unstacked(lines: list[str]) -> Iterator[str]:
    for is_table, run in groupby(
        _with_tabs(list(_beside_their_labels(lines))), lambda line: "\t" in line or "|" in line
    ):
        lines = list(run)
        table = [[cell.strip() for cell in re.split(r"[\t|]", line.strip(" ").removeprefix("|"))] for line in lines]
        if not (is_table and has_labels_down_the_side(table)):
            yield from lines
            continue
        names = table.pop(0) if label_of(table[0][0]) in (None, NAME) and ":" not in table[0][0][:-1] else []
        table = [row for row in table if any(map(str.isalnum, row[0]))]
        filled = [
            place
            for place in range(1, min(_MOST_COLUMNS, max(map(len, table))))
            if any("".join(row[place : place + 1]) for row in table)
        ]
        for place in filled:
            # The row of names may lack its empty first cell.
            name = names[place - 1 : place] if len(names) == len(filled) else names[place : place + 1]
            if len(filled) > 1 or names:
                yield f"\n{''.join(name) or ''.join(names[:1])}"
            yield from (f"{row[0].rstrip(':')}: {''.join(row[place : place + 1])}" for row in table)


def _beside_their_labels(lines: list[str]) -> Iterator[str]:
    """Text from a PDF may have a page's column of labels first, and then its column of values."""
    place = 0
    for are_labels, run in groupby(range(len(lines)), lambda at: _is_labelled(lines[at]) and lines[at].endswith(":")):
        numbers = [at for at in run if at >= place]
        if are_labels and len({label_of(lines[at]) for at in numbers} & set(CORE)) > 2:
            start = numbers[-1] + 1 + (lines[numbers[-1] + 1 : numbers[-1] + 2] == [""])
            pairs = list(zip((lines[at] for at in numbers), lines[start : start + len(numbers)], strict=False))
            # A value that is missing, or that takes two lines, would put the others beside the wrong labels.
            if len(pairs) == len(numbers) and all(_fits(label_of(label), value) for label, value in pairs):
                yield from (f"{label} {value}" for label, value in pairs)
                place = start + len(numbers)
                continue
        yield from (lines[at] for at in numbers)


def _fits(heading: str | None, value: str) -> bool:
    shape = _SHAPES.get(heading or "", r"\S")
    return re.match(shape, value) is not None and not _is_labelled(value)


def _with_tabs(lines: list[str]) -> list[str]:
    """Text from a PDF has only spaces between the columns. Armour class and hit dice tell how many there are."""
    result: list[str] = []
    for is_page, run in groupby(lines, _is_labelled):
        page = list(run)
        rows = [(label, value.strip()) for label, _, value in (line.partition(":") for line in page)] if is_page else []
        figures = {label_of(label): _BETWEEN_VALUES.split(value) for label, value in rows}
        classes, dice = figures.get(AC, []), figures.get(HD, [])
        if 1 < len(classes) == len(dice) and all(re.match(r"[-−–]?[0-9½¼]", each) for each in classes + dice):
            title = result.pop() if result else ""
            page = [
                "\t".join(("", *_names(title, len(dice)))),
                *(line for row in rows for line in _cells(*row, len(dice))),
            ]
        result += page
    return result


def _is_labelled(line: str) -> bool:
    label, colon, _ = line.partition(":")
    return bool(colon) and len(line) < _LONGEST_LINE and not {"\t", "|"} & set(line) and label_of(label) is not None


def _names(title: str, count: int) -> list[str]:
    for names in (title.split(), re.split(r" (?=[A-Z])", title.strip())):
        if len(names) == count:
            return names
    return [f"{title.strip()[:40] or 'Creature'} {chr(ord('A') + place)}" for place in range(count)]


def _cells(label: str, value: str, count: int) -> list[str]:
    """A line that does not fall into one value for each creature goes to them all, whole."""
    values = _BETWEEN_VALUES.split(value)
    if len(values) != count or label == "Notes":
        if re.fullmatch(rf"(.+)(?: \1){{{count - 1}}}", value):
            value = value[: len(value) // count]
        elif label_of(label) == DAMAGE and len(values) > 1:
            return [*_cells(label, "none", count), *_cells("Notes", f"between them, they do ({value})", count)]
        values = [value] * count
    return ["\t".join((f"{label.strip()}:", *values))]
