"""Makes fighters of a roster's rows, for any rule set."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from fracas_rules.interface import Rules, plain
from fracas_schema.commands import ImportChoices
from fracas_schema.validation import quoted
from fracas_schema.values import Data, Refusal
from fracas_server.breaks import with_breaks
from fracas_server.counting import counted, some_of
from fracas_server.importers.names import Numbering, singular
from fracas_server.importers.rosters.columns import Feed, feeds, with_hint
from fracas_server.importers.rosters.counts import counting_heading
from fracas_server.importers.rosters.row_sheets import Cell, read_row
from fracas_server.importers.rows.cells import MOST_ROWS, Row, Rows, require_few
from fracas_server.importers.sheet_fields import PRINTED, SHEET

AS_IT_IS = ImportChoices()

_NO_NAME = "it has no name."
_FAULTS_TOLD, _REMARKS_TOLD, _COLUMNS_TOLD = 5, 200, 40


class RosterFighter(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    side: str | None = None
    alias: str = ""
    notes: str = ""
    hidden: bool = False
    sheet: Data
    state: Data | None = None
    """If the file says that they are hurt."""


class ReadRow(Struct, frozen=True, kw_only=True):
    """What has become of one row."""

    place: str
    name: str
    cells: tuple[Cell, ...]
    """Those that feed a field, as the GM has mended them."""
    fighters: tuple[RosterFighter, ...]
    """None if it has a fault. A row that is skipped still has them, to show what it would be."""
    fields: frozenset[str]
    """Those of the sheet that it fills."""
    headed: frozenset[str]
    """Those for which it has a cell, even an empty one."""
    size: int
    remarks: tuple[str, ...]
    faults: tuple[tuple[str, str], ...]
    """Each cause, after the heading of its cell, which is "" for the row as a whole."""
    skipped: bool


class Roster(Struct, frozen=True, kw_only=True):
    format: str
    fighters: tuple[RosterFighter, ...]
    """One for each creature that comes in."""
    leaves: tuple[str, ...]
    warnings: tuple[str, ...]
    """Among them, the remarks on the rows."""
    entries: tuple[ReadRow, ...]
    columns: tuple[tuple[Feed, str], ...]
    """Each with the first text that it has."""
    source: Rows


def read_roster(found: Rows, rules: Rules, what: str, choices: ImportChoices = AS_IT_IS) -> Roster:
    """A bad row is an entry with faults. Raises a Refusal only for what is wrong with the whole file."""
    ruleset = rules.ruleset
    if found.rules not in (None, ruleset.id):
        cause = f"it is for the rules {quoted(found.rules)}, not “{ruleset.id}”"
        raise Refusal("invalid", f"Cannot import {what}: {cause}.")
    if not found.rows:
        raise Refusal("invalid", f"Cannot import {what}: it lists no fighters.")
    require_few(found.rows, what)
    chosen = {each.heading: each.field for each in choices.columns}
    counting = counting_heading(found, _headings(found.rows[0]))
    layouts = {
        each: feeds(found, ruleset, each, chosen, counting) for each in dict.fromkeys(map(_headings, found.rows))
    }
    columns = _columns(found, layouts)
    if found.lone and not any(
        feed.column and feed.column.path[0] in (SHEET, PRINTED) and text for feed, text in columns
    ):
        cause = f"it is not a map, and not a fighter with any field of the {ruleset.name} sheet"
        raise Refusal("invalid", f"Cannot import {what}: {cause}.")
    entries = tuple(_entries(found, layouts, rules, choices, what))
    coming = [entry for entry in entries if not entry.skipped]
    taken = [feed.heading for feed, _ in columns if feed.heading == counting and feed.column and counting not in chosen]
    guesses = (f"{quoted(each)} is read as how many there are. If it is not, leave that column out." for each in taken)
    return Roster(
        format=found.format,
        fighters=tuple(fighter for entry in coming for fighter in entry.fighters),
        leaves=(*found.leaves, *_left_out(found, columns, chosen, rules), *_skipped(entries, found.part)),
        warnings=(*guesses, *_warnings(found, coming)),
        entries=entries,
        columns=columns,
        source=found,
    )


def require_sound(roster: Roster, what: str) -> None:
    """Raises an `invalid` Refusal that names the first bad cells by row and column."""
    if not any(feed.column and feed.column.path == ("name",) for feed, _ in roster.columns):
        cause = "a roster needs a row of headings, one of them “name”, or a column that is mapped to the name"
        raise Refusal("invalid", f"Cannot import {what}: {cause}.")
    faults = [line for each in roster.entries if not each.skipped for line in _faults(each, roster.source.part)]
    if faults:
        more = [f"And {counted(len(faults) - _FAULTS_TOLD, 'more fault')}."] if len(faults) > _FAULTS_TOLD else []
        raise Refusal("invalid", "\n".join([f"Nothing was imported from {what}.", *faults[:_FAULTS_TOLD], *more]))
    if not roster.fighters:
        raise Refusal("invalid", f"Nothing was imported from {what}: every row is skipped.")


def _headings(row: Row) -> tuple[str, ...]:
    return tuple(heading for heading, _ in row.cells)


def _columns(found: Rows, layouts: dict[tuple[str, ...], list[Feed]]) -> tuple[tuple[Feed, str], ...]:
    columns: dict[str, tuple[Feed, str]] = {}
    for row in found.rows:
        for feed, (_, text) in zip(layouts[_headings(row)], row.cells, strict=True):
            if feed.heading not in columns or (text and not columns[feed.heading][1]):
                columns[feed.heading] = feed, text or ""
    return tuple(columns.values())


def _entries(
    found: Rows, layouts: dict[tuple[str, ...], list[Feed]], rules: Rules, choices: ImportChoices, what: str
) -> Iterator[ReadRow]:
    mends: dict[int, dict[str, str]] = {}
    for mend in choices.mends:
        mends.setdefault(mend.row, {})[mend.heading] = mend.text.strip()
    skip, numbering, total = set(choices.skip), Numbering(), 0
    for number, row in enumerate(with_breaks(found.rows)):
        mended = mends.get(number, {})
        cells = tuple(
            Cell(feed.heading, mended.get(feed.heading, text), feed.column)
            for feed, (_, text) in zip(layouts[_headings(row)], row.cells, strict=True)
            if feed.column
        )
        reading = read_row(cells, rules, foreign=found.foreign)
        own, transcript = reading.own, reading.transcript
        name, side, alias = (own.get(key, "").strip() for key in ("name", "side", "alias"))
        faults = [("", row.fault)] if row.fault and not mended else reading.faults
        if not (name or faults):
            faults = [(next((cell.heading for cell in cells if cell.column.path == ("name",)), ""), _NO_NAME)]
        sheets = [] if faults else reading.sheets
        skipped = number in skip or (choices.skip_bad and bool(faults))
        if (total := total + len(sheets) * (not skipped)) > MOST_ROWS:
            raise Refusal("limit", f"Cannot import {what}: a roster lists at most {MOST_ROWS:,} fighters.")
        if len(sheets) > 1:
            numbers, one = Numbering() if skipped else numbering, singular(name)
            names = [numbers.numbered(one) for _ in sheets]
        else:
            names = [numbering.distinct(name) if found.crowd and sheets and not skipped else name] * len(sheets)
        state = plain(rules.ruleset.state()) | transcript.state if transcript.state else None
        common = {"side": side or None, "alias": alias, "notes": own.get("notes", ""), "state": state}
        yield ReadRow(
            place=row.place,
            name=name,
            cells=cells,
            fighters=tuple(
                RosterFighter(name=each, sheet=sheet, hidden=own.get("hidden", False), **common)
                for each, sheet in zip(names, sheets, strict=True)
            ),
            fields=reading.fields,
            headed=frozenset(key.partition(".")[0] for key in transcript.headed),
            size=own.get("tokensize", transcript.size),
            remarks=tuple(dict.fromkeys((*row.remarks, *(() if faults else transcript.remarks)))),
            faults=tuple(faults),
            skipped=skipped,
        )


def _faults(entry: ReadRow, part: str) -> Iterator[str]:
    for heading, cause in entry.faults:
        if cause == _NO_NAME:
            yield f"{entry.place} has no name."
        elif heading:
            yield f"{entry.place}, {part} {quoted(heading)}: {cause}"
        else:
            yield f"{entry.place} does not fit: {cause}"


def _left_out(found: Rows, columns: Sequence[tuple[Feed, str]], chosen: dict[str, str], rules: Rules) -> Iterator[str]:
    unused = [feed for feed, text in columns if text and feed.column is None and feed.heading not in chosen]
    if unused and found.unmapped:
        yield f"{counted(len(unused), found.part)} that you have not mapped"
    elif unused:
        named = [with_hint(feed, rules.ruleset) for feed in unused[:_COLUMNS_TOLD]] + [""] * (
            len(unused) - _COLUMNS_TOLD
        )
        lacks = f"{counted(len(unused), found.part)} that the {rules.ruleset.name} sheet lacks"
        yield f"{lacks}: {some_of(named, _COLUMNS_TOLD)}"


def _skipped(entries: Sequence[ReadRow], part: str) -> Iterator[str]:
    if faults := [line for each in entries if each.skipped for line in list(_faults(each, part))[:1]]:
        yield from (f"Skipped: {line}" for line in faults[:_FAULTS_TOLD])
        yield from [f"Skipped: {counted(len(faults) - _FAULTS_TOLD, 'more bad row')}"] * (len(faults) > _FAULTS_TOLD)


def _warnings(found: Rows, entries: Sequence[ReadRow]) -> Iterator[str]:
    if found.unmapped:
        yield "Its figures are another game’s or another sheet’s, so only the name is taken until you map them."
    if bare := [quoted(each.name) for each in entries if each.fighters and not each.fields]:
        yield f"No field of the sheet is given for {some_of(bare)}: the default sheet stands in."
    about: dict[str, list[str]] = {}
    for entry in entries:
        for remark in entry.remarks:
            about.setdefault(remark, []).append(quoted(entry.name))
    yield from (f"{some_of(names, 3)}: {remark}" for remark, names in list(about.items())[:_REMARKS_TOLD])
    if len(about) > _REMARKS_TOLD:
        yield f"And {counted(len(about) - _REMARKS_TOLD, 'more remark')}, which the preview on the GM's page shows."
