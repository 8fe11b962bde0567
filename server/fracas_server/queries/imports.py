"""For the GM: what an upload would bring in."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from fracas_rules.interface import Rules
from fracas_schema.answers import ImportCell, ImportColumn, ImportField, ImportPreview, ImportRow, RosterPreview
from fracas_schema.queries import AskImport
from fracas_schema.validation import quoted
from fracas_server.breaks import with_breaks
from fracas_server.counting import counted, some_of
from fracas_server.importers.files import File, uploaded
from fracas_server.importers.maps.map import NO_SHEETS, Map
from fracas_server.importers.previews import preview_of
from fracas_server.importers.rosters.columns import AN_EXTRA, Feed, key_of, label_of, likely_fields, offered_fields
from fracas_server.importers.rosters.roster import AS_IT_IS, ReadRow, Roster
from fracas_server.importers.rosters.sheet_facts import facts
from fracas_server.importers.rows.cells import MOST_COLUMNS
from fracas_server.importers.sheet_fields import EXTRAS, SHEET
from fracas_server.importers.uploads import faulty_first_parts, look_at, part_of, parts_of, read_upload
from fracas_server.table.commands.board.arrivals import Arrival, Existing, arrivals, cast, what_becomes_of_namesakes
from fracas_server.table.state import TableState

_LONGEST_SAMPLE, _LONGEST_CELL = 60, 4000
_FAULTY_PARTS_TOLD = 3


def preview(state: TableState, files: Mapping[str, File], ask: AskImport) -> ImportPreview:
    """It may decode a large picture, so call it from a thread."""
    file, picture = uploaded(files, ask.upload), None if ask.picture is None else uploaded(files, ask.picture)
    choices = ask.choices or AS_IT_IS
    found = (read_upload if ask.choices is None else look_at)(file, picture, state.rules, choices)
    seen, parts = preview_of(found, file.name), parts_of(file)
    seen = replace(seen, parts=parts, part=part_of(file, choices) if parts else None)
    if choices.part is None:
        seen = replace(seen, leaves=(*faulty_first_parts(file)[:_FAULTY_PARTS_TOLD], *seen.leaves))
    if isinstance(found, Map):
        return with_casting(seen, state, found)
    if ask.choices is None:
        return seen
    existing = what_becomes_of_namesakes(found, choices)
    rows = tuple(_row(state.rules, *each, existing) for each in with_breaks(arrivals(state, found, existing)))
    names = tuple(name for row in rows if not row.skipped for name in row.names)
    return replace(seen, fighters=names, roster=_roster(state.rules, found, rows, existing))


def with_casting(seen: ImportPreview, state: TableState, found: Map) -> ImportPreview:
    """Says whose sheets a scene's tokens get."""
    castings = cast(state, [token.name for token in found.tokens])
    copies = sum(each.copied for each in castings)
    own = sum(each.fighter is not None for each in castings) - copies
    brings = [f"{counted(own, 'fighter')} of the roster, for tokens of the same name"] * bool(own)
    brings += [f"{counted(copies, 'new fighter')} with the sheet of a namesake in the roster"] * bool(copies)
    others = tuple(each for each in seen.warnings if each != NO_SHEETS)
    strangers = list(
        dict.fromkeys(quoted(t.name) for t, each in zip(found.tokens, castings, strict=True) if not each.fighter)
    )
    fix = "Import the actors first, and tokens of the same names will use them"
    lacking = [f"The default sheet stands in for {some_of(strangers, 5)}, whom the roster lacks. {fix}."] * bool(
        strangers
    )
    return replace(seen, brings=(*seen.brings, *brings), warnings=(*others, *lacking))


def _roster(rules: Rules, found: Roster, rows: tuple[ImportRow, ...], existing: Existing) -> RosterPreview:
    fields = offered_fields(rules.ruleset)
    unused = [feed.heading for feed, text in found.columns if text and not feed.column]
    likely = likely_fields(rules.ruleset, unused[:MOST_COLUMNS]) if found.source.unmapped else {}
    taken = {_field(feed) for feed, _ in found.columns}
    columns = []
    for feed, text in sorted(found.columns, key=lambda each: len(found.columns) > MOST_COLUMNS and not each[0].column):
        if feed.column:
            fields.setdefault(_field(feed), label_of(rules.ruleset, feed.column.path))
        guess = likely.get(feed.heading, "")
        sample = " ".join(text[:_LONGEST_SAMPLE].split())
        columns.append(
            ImportColumn(
                heading=feed.heading, sample=sample, field=_field(feed), likely="" if guess in taken else guess
            )
        )
    return RosterPreview(
        columns=tuple(columns[:MOST_COLUMNS]),
        fields=tuple(ImportField(field=field, label=label) for field, label in fields.items()),
        rows=rows,
        existing=existing,
        unmapped=found.source.unmapped,
    )


def _field(feed: Feed) -> str:
    if feed.column is None:
        return ""
    return AN_EXTRA if feed.column.path == (SHEET, EXTRAS, feed.heading) else key_of(feed.column.path)


def _row(rules: Rules, entry: ReadRow, made: Sequence[Arrival], existing: Existing) -> ImportRow:
    known = [each.namesake for each in made if each.namesake]
    was = made[0].namesake if made and existing != "add" else None
    state = was.state if was else made[0].fighter.state if made else None
    faults = dict(entry.faults)
    return ImportRow(
        place=entry.place,
        name=entry.name,
        names=tuple(each.fighter.name for each in made),
        known=len(known),
        facts=tuple(
            facts(rules, [each.fighter.sheet for each in made], entry.fields, was.sheet if was else None, state)
        ),
        cells=tuple(
            ImportCell(heading=cell.heading, text=(cell.text or "")[:_LONGEST_CELL], fault=faults.get(cell.heading))
            for cell in entry.cells
        ),
        remarks=entry.remarks,
        faults=tuple(_faults(entry)),
        skipped=entry.skipped,
    )


def _faults(entry: ReadRow) -> Iterator[str]:
    for heading, cause in entry.faults:
        yield f"{heading}: {cause}" if heading else cause[0].upper() + cause[1:]
