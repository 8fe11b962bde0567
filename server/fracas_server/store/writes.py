"""The rows that entries come to, and the few statements that save them.

Each statement takes many rows. With `executemany`, SQLite's driver would give up the interpreter's lock at every row,
and wait for a busy event loop to give it back.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from msgspec import Raw
from msgspec.structs import replace
from sqlalchemy import Connection, LargeBinary, Table
from sqlalchemy.dialects import postgresql

from fracas_schema import sql
from fracas_schema.journal import Entry
from fracas_schema.library import LibraryEntry
from fracas_schema.pictures import Picture
from fracas_schema.stored import CARDS, DOCUMENTS, ENTRIES, LIBRARY
from fracas_server.breaks import with_breaks
from fracas_server.store.bodies import sealed
from fracas_server.store.card_labels import label_of
from fracas_server.table.history.leaps import leap_of
from fracas_server.table.library import words_of
from fracas_server.table.shelves import key_of
from fracas_server.table.transaction import Handled, KeyChange

CARDS_AN_ENTRY = 1 << 20
"""A card's position is the number of the entry that told it times this, plus its place in that entry.

One that is taken back goes to the upper half of the entry that took it, so that no two share a position.
"""

_ROWS_A_STATEMENT = 500
_SQLITE_VALUES = 999
"""The most that one statement takes before SQLite 3.32."""
_BYTES_A_STATEMENT = 8 << 20
_BYTES_COLUMN = {
    table: place
    for table in sql.metadata.tables.values()
    for place, column in enumerate(table.columns)
    if isinstance(column.type, LargeBinary)
}

Row = tuple[Any, ...]
"""A value for each column of a SQL table, in order."""


class _CardColumns(NamedTuple):
    table_id: str
    id: str
    position: int
    live: bool
    ruled: bool
    version: int
    body: bytes
    checksum: int
    readers: str


@dataclass
class Rows:
    """What one transaction writes. Those that can be written twice are kept by key, and None deletes the row."""

    tables: list[Row] = field(default_factory=list)
    entries: list[Row] = field(default_factory=list)
    documents: dict[Row, Row | None] = field(default_factory=dict)
    cards: dict[Row, _CardColumns] = field(default_factory=dict)
    pictures: dict[Row, Row] = field(default_factory=dict)
    keys: dict[Row, Row | None] = field(default_factory=dict)
    library: dict[Row, Row | None] = field(default_factory=dict)

    @classmethod
    def of(cls, handled: Handled) -> "Rows":
        rows, table_id = cls(), handled.state.id
        rows.add_entry(table_id, handled.entry)
        rows.add_pictures(table_id, handled.pictures)
        rows.add_keys(table_id, handled.keys)
        rows.add_library(table_id, handled.state.settings.rules, handled.library)
        return rows

    @property
    def are_many(self) -> bool:
        return bool(self.pictures) or len(self.documents) + len(self.cards) + len(self.library) > _ROWS_A_STATEMENT

    def add(self, other: "Rows") -> None:
        self.tables += other.tables
        self.entries += other.entries
        self.documents |= other.documents
        self.cards |= other.cards
        self.pictures |= other.pictures
        self.keys |= other.keys
        self.library |= other.library

    def add_entry(self, table_id: str, entry: Entry) -> None:
        """Either the table's one entry in this transaction, or the next of its whole journal."""
        if entry.seq == 1:
            self.tables.append((table_id, entry.at))
        leap = leap_of(entry) or (None, None, None)
        self.entries.append((table_id, entry.seq, entry.command, entry.at, *sealed(_encoded(entry)), *leap[1:]))
        self.add_outcome(table_id, entry)

    def add_outcome(self, table_id: str, entry: Entry) -> None:
        """The documents and cards as the entry leaves them."""
        for change in entry.changes:
            kind, document_id = key_of(change)
            key = (table_id, kind.__struct_config__.tag, document_id)
            self.documents[key] = (*key, *sealed(DOCUMENTS.encode(change.after))) if change.after else None
        told = {card.id for card in entry.cards}
        taken = [card for card in entry.retracted if card.id not in told]
        for place, card in enumerate(with_breaks((*entry.cards, *taken))):
            live, ruled, body = card.id in told, bool(card.rulings), sealed(CARDS.encode(card))
            seq, place = (card.told or (entry.seq, place)) if live else (entry.seq, CARDS_AN_ENTRY // 2 + place)
            position = seq * CARDS_AN_ENTRY + place
            self.cards[table_id, card.id] = _CardColumns(
                table_id, card.id, position, live, ruled, *body, label_of(card)
            )

    def add_pictures(self, table_id: str, pictures: Iterable[Picture]) -> None:
        for picture in pictures:
            self.pictures[picture.id, table_id] = (picture.id, table_id, picture.media_type, picture.data)

    def add_library(self, table_id: str, rules: str, entries: Mapping[str, LibraryEntry | None]) -> None:
        for entry_id, entry in entries.items():
            key = (table_id, entry_id)
            self.library[key] = (
                (*key, rules, entry.kind, entry.name, words_of(entry), *sealed(LIBRARY.encode(entry)))
                if entry
                else None
            )

    def add_keys(self, table_id: str, changes: Iterable[KeyChange]) -> None:
        for change in changes:
            row = (table_id, change.link, change.key, change.joined_with)
            self.keys[table_id, change.link] = None if change.key is None else row


def _encoded(entry: Entry) -> bytes:
    """A long correction is encoded an act at a time, so that other threads can run in between."""
    if rewrite := entry.rewrite:
        acts = tuple([Raw(ENTRIES.encode(act)) for act in with_breaks(rewrite.entries)])
        entry = replace(entry, rewrite=replace(rewrite, entries=acts)) if acts else entry
    return ENTRIES.encode(entry)


def write(connection: Connection, rows: Rows) -> None:
    """Raises IntegrityError if a `seq` or a command's id is taken. The entries go early, since they decide a race."""
    _insert(connection, sql.tables, rows.tables)
    _insert(connection, sql.entries, rows.entries)
    _put(connection, sql.documents, rows.documents)
    _insert(connection, sql.cards, list(rows.cards.values()))
    _insert(connection, sql.pictures, list(rows.pictures.values()))
    _put(connection, sql.keys, rows.keys)
    _put(connection, sql.library, rows.library)


def _put(connection: Connection, table: Table, rows: dict[Row, Row | None]) -> None:
    _insert(connection, table, [row for row in rows.values() if row])
    _run(connection, table, [key for key, row in rows.items() if row is None], deleting=True)


def _insert(connection: Connection, table: Table, rows: Sequence[Row]) -> None:
    _run(connection, table, rows, deleting=False)


def _run(connection: Connection, table: Table, rows: Sequence[Row], *, deleting: bool) -> None:
    if not rows:
        return
    sqlite = connection.dialect.name == "sqlite"
    most = _SQLITE_VALUES // len(rows[0]) if sqlite else _ROWS_A_STATEMENT
    for part in _parts(rows, most, None if deleting else _BYTES_COLUMN.get(table)):
        if sqlite:
            connection.exec_driver_sql(_statement(table, deleting, len(part)), tuple(chain.from_iterable(part)))
        else:
            connection.exec_driver_sql(_statement(table, deleting, None), tuple(map(list, zip(*part, strict=True))))


def _parts(rows: Sequence[Row], most: int, column: int | None) -> Iterator[Sequence[Row]]:
    start = size = 0
    for end, row in enumerate(rows, 1):
        size += 0 if column is None else len(row[column])
        if end == len(rows) or end - start == most or size >= _BYTES_A_STATEMENT:
            yield rows[start:end]
            start, size = end, 0


@lru_cache(maxsize=1024)
def _statement(table: Table, deleting: bool, sqlite_rows: int | None) -> str:
    """SQLite takes the rows one after another. PostgreSQL takes an array for each column, so its text never varies."""
    columns = list(table.primary_key if deleting else table.columns)
    names = ", ".join(column.name for column in columns)
    if sqlite_rows is None:
        dialect = postgresql.dialect()  # type: ignore[no-untyped-call]
        source = f"SELECT * FROM unnest({', '.join(f'%b::{column.type.compile(dialect)}[]' for column in columns)})"
    else:
        source = "VALUES " + ", ".join([f"({', '.join('?' * len(columns))})"] * sqlite_rows)
    if deleting:
        # Given a bare VALUES list, SQLite would scan the whole table.
        return f"DELETE FROM {table.name} WHERE ({names}) IN (SELECT * FROM ({source}) AS gone)"
    return f"INSERT INTO {table.name} ({names}) {source}{_on_conflict(table)}"


def _on_conflict(table: Table) -> str:
    if table is sql.tables or table is sql.entries:
        return ""
    if table is sql.pictures:
        # The same picture, sent again, takes the place of a damaged one.
        return " ON CONFLICT (id, table_id) DO UPDATE SET data = excluded.data WHERE pictures.data <> excluded.data"
    new = {column.name: f"excluded.{column.name}" for column in table.columns if not column.primary_key}
    key = ", ".join(column.name for column in table.primary_key)
    return f" ON CONFLICT ({key}) DO UPDATE SET {', '.join(f'{name} = {value}' for name, value in new.items())}"
