"""Carries one table, whole, from a database to a file and into another. All of it blocks.

A file holds the journal and the pictures. The documents and the log follow from the journal, and are rebuilt from it.
"""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import Connection, Engine, select

from fracas_schema import sql
from fracas_schema.answers import TableListing
from fracas_schema.documents import Claim, Seat
from fracas_schema.library import LibraryEntry
from fracas_schema.stored import ENTRIES, FORMAT_VERSION
from fracas_schema.values import Refusal
from fracas_server.store.bodies import Damaged, unsealed, whole_picture
from fracas_server.store.engines import reading
from fracas_server.store.reads import TABLE_LINKS
from fracas_server.store.whole_tables import add_table
from fracas_server.store.writer import Conflict, UnknownOutcome
from fracas_server.store.writes import Rows
from fracas_server.table.chance import Chance
from fracas_server.table.founding import relisted
from fracas_server.table.library import entry_id
from fracas_server.table.state import TableState
from fracas_server.table.transaction import KeyChange
from fracas_server.table.visibility.audience import PLAYER_LINK, SPECTATOR_LINK
from fracas_server.transfer.audit import Audit, checked_picture
from fracas_server.transfer.export_file import End, Heading, Record, StoredEntry, StoredPicture, damaged, pack, unpack

_ENTRIES_AT_A_TIME = 200


class ExportSummary(Struct, frozen=True, kw_only=True):
    name: str
    rules: str
    played: int
    """When anything last happened, in milliseconds since 1970."""
    entries: int
    pictures: int
    seats: int


def export_table(engine: Engine, table_id: str) -> bytes:
    """The table at one moment, also while it is being played. Raises a Refusal."""
    with reading(engine, snapshot=True) as connection:
        return pack(_records(connection, table_id))


def describe_export(data: bytes) -> ExportSummary:
    """Checks all that an import would, and writes nothing. Raises a Refusal."""
    return _read(data, "")[0]


def import_table(
    engine: Engine,
    data: bytes,
    table_id: str | None = None,
    naming: Callable[[str], str] = lambda name: name,
    *,
    copy: bool = False,
    library: Iterable[LibraryEntry] = (),
) -> TableListing:
    """Adds a new table, with a new key for every link and seat, whole or not at all. Raises a Refusal.

    `naming` turns the name in the file into the new table's. Unless it is a `copy`, it is listed as imported.
    A file holds the pictures of a table's `library`, but not its entries.
    """
    chance = Chance()
    summary, state, rows = _read(data, table_id or chance.new_id("table"))
    name, imported = naming(summary.name).strip(), None if copy else chance.now
    if name != summary.name or state.controls.archived or state.all(Claim):
        rows.add_entry(state.id, relisted(state, state.id, chance, name, archived=False, anew=True).entry)
    rows.add_library(state.id, summary.rules, {entry_id(state.id, entry): entry for entry in library})
    if imported:
        rows.tables = [(state.id, imported)]
    keys = {link: chance.new_key(link) for link in (*state.all(Seat), PLAYER_LINK, SPECTATOR_LINK)}
    rows.add_keys(state.id, [KeyChange(link, key) for link, key in keys.items()])
    try:
        add_table(engine, rows)
    except Conflict:
        raise Refusal("unavailable", "The table could not be saved, so nothing has changed. Try again.") from None
    except UnknownOutcome as error:
        raise Refusal("unavailable", f"The table may not have been saved: {error}. See `fracas links`.") from None
    links = {link: keys[link] for link in TABLE_LINKS}
    return TableListing(
        table=state.id, name=name, rules=summary.rules, played=summary.played, keys=links, imported=imported
    )


def _records(connection: Connection, table_id: str) -> Iterator[Record]:
    yield Heading(exported=Chance().now)
    entries, pictures, count = sql.entries.c, sql.pictures.c, 0
    journal = (
        select(entries.version, entries.body, entries.checksum)
        .where(entries.table_id == table_id)
        .order_by(entries.seq)
    )
    while page := connection.execute(journal.where(entries.seq > count).limit(_ENTRIES_AT_A_TIME)).all():
        for version, stored, checksum in page:
            count, body = count + 1, unsealed(stored, checksum, f"entry {count + 1} of its history")
            # Better to say so now than when the file is all that is left.
            if ENTRIES.decode(version, body).seq != count:
                raise Damaged(f"entry {count} is missing")
            yield StoredEntry(version, body)
    if not count:
        raise Refusal("not-found", "There is no such table.")
    ours = pictures.table_id == table_id
    ids = connection.scalars(select(pictures.id).where(ours).order_by(pictures.id)).all()
    for picture_id in ids:
        data = connection.scalars(select(pictures.data).where(ours, pictures.id == picture_id)).one()
        yield StoredPicture(picture_id, whole_picture(data, picture_id))
    yield End(entries=count, pictures=len(ids))


def _read(data: bytes, table_id: str) -> tuple[ExportSummary, TableState, Rows]:
    audit, rows, records, end = Audit(), Rows(), unpack(data), None
    if not isinstance(next(records, None), Heading):
        raise damaged("it has no heading")
    for record in records:
        if end is not None or isinstance(record, Heading):
            raise damaged("its parts are out of order")
        if isinstance(record, StoredEntry):
            _take_entry(record, table_id, audit, rows)
        elif isinstance(record, StoredPicture):
            rows.add_pictures(table_id, [checked_picture(record)])
        else:
            end = record
    if end != End(entries=len(rows.entries), pictures=len(rows.pictures)) or audit.last is None:
        raise damaged("a part of it is missing")
    if any((picture_id, table_id) not in rows.pictures for picture_id in audit.pictures):
        raise damaged("a picture is missing")
    state = audit.table(table_id)
    summary = ExportSummary(
        name=state.controls.name,
        rules=state.settings.rules,
        played=audit.last.at,
        entries=state.seq,
        pictures=len(rows.pictures),
        seats=len(state.all(Seat)),
    )
    return summary, state, rows


def _take_entry(record: StoredEntry, table_id: str, audit: Audit, rows: Rows) -> None:
    if record.version > FORMAT_VERSION:
        raise Refusal("invalid", "That table was exported by a newer release of Fracas. Upgrade to import it.")
    try:
        entry = ENTRIES.decode(record.version, record.body)
    except Refusal:
        raise damaged(f"entry {len(rows.entries) + 1} of its history cannot be read") from None
    audit.take(entry)
    rows.add_entry(table_id, replace(entry, created=table_id) if entry.seq == 1 else entry)
