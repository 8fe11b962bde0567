"""Finds damaged rows, and repairs those that the history or a backup can vouch for. All of it blocks.

A table's documents and cards follow from its entries, so they can be made again. Nothing else can, but a backup may
have the same entry, or a copy that matches the stored checksum.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Engine, LargeBinary, Select, Table, cast, inspect, select, tuple_, update

from fracas_schema import sql
from fracas_schema.journal import Entry
from fracas_schema.stored import CARDS, DOCUMENTS, ENTRIES, FORMAT_VERSION
from fracas_schema.values import Refusal
from fracas_server.store.bodies import is_sound, is_the_picture, opened, unsealed
from fracas_server.store.engines import changing, reading
from fracas_server.store.reads import SHOWN, TableArchive
from fracas_server.store.whole_tables import hold_table
from fracas_server.store.writes import Row, Rows, write
from fracas_server.table.history.leaps import leap_of

_ROWS_AT_A_TIME = 100

Fault = Literal["damaged", "missing", "at odds with the history"]


class _Copy(NamedTuple):
    """What a backup has in the place of a damaged row."""

    body: bytes
    version: int
    """Of its format, which may be older than this release's."""


@dataclass
class Finding:
    table: Table
    key: Row
    fault: Fault
    source: Literal["history", "backup"] | None = None
    """What it can be repaired from."""
    copy: _Copy | None = None
    seq: int = 0
    """The entry that last wrote the document or card."""

    @property
    def place(self) -> dict[str, Any]:
        return dict(zip(self.table.primary_key.columns.keys(), self.key, strict=True))


@dataclass
class Survey:
    findings: list[Finding] = field(default_factory=list)
    rows: int = 0
    heads: dict[str, int] = field(default_factory=dict)


class _Written(NamedTuple):
    seq: int
    checksum: int | None
    """None if the entry removed it."""


def survey(engine: Engine, backup: Engine | None = None) -> Survey:
    """Reads every body and picture as of one moment, and changes nothing. Raises a Refusal."""
    with reading(engine, snapshot=True) as connection:
        surveyor = _Surveyor(connection, backup)
        for table_id in connection.scalars(select(sql.tables.c.id).where(SHOWN).order_by(sql.tables.c.id)).all():
            surveyor.look_at_table(table_id)
        surveyor.look_at_the_rest()
    return surveyor.found


def repair(engine: Engine, found: Survey) -> None:
    """In one transaction, beside any server. Raises a Refusal."""
    with changing(engine, "Nothing was repaired") as connection:
        for finding in found.findings:
            if finding.copy:
                _put_back(connection, finding.table, finding.key, finding.copy)
        for table_id, head in found.heads.items():
            if ours := [f for f in found.findings if f.source == "history" and f.key[0] == table_id]:
                _make_again(connection, TableArchive(engine, table_id), table_id, head, ours)


class _Surveyor:
    def __init__(self, connection: Connection, backup: Engine | None) -> None:
        self.found = Survey()
        self._connection, self._backup = connection, backup

    def look_at_table(self, table_id: str) -> None:
        written: dict[Table, dict[Row, _Written]] = {sql.documents: {}, sql.cards: {}}
        head = unknown = 0
        for key, row in self._rows(sql.entries, table_id):
            if row.seq != head + 1:
                self.found.findings.append(Finding(sql.entries, (table_id, head + 1), "missing"))
                unknown = row.seq - 1
            head = row.seq
            if (entry := self._entry(key, row)) is None:
                unknown = head
                continue
            for table, rows in _outcome(table_id, entry).items():
                checksum = table.columns.keys().index("checksum")
                written[table] |= {key: _Written(head, each and each[checksum]) for key, each in rows.items()}
        self.found.heads[table_id] = head
        for table, expected in written.items():
            self._compare(table, table_id, expected, unknown)

    def look_at_the_rest(self) -> None:
        for key, row in self._rows(sql.pictures):
            if not is_the_picture(row.body, row.id):
                self._damaged(sql.pictures, key, row)
        for table in sql.metadata.sorted_tables:
            if "checksum" in table.c and table not in (sql.entries, sql.documents, sql.cards):
                for key, row in self._rows(table):
                    if not is_sound(row.body, row.checksum):
                        self._damaged(table, key, row)

    def _compare(self, table: Table, table_id: str, expected: dict[Row, _Written], unknown: int) -> None:
        """`unknown` is the last entry that cannot be read, and so may have written anything."""
        for key, row in self._rows(table, table_id):
            last = expected.pop(key, _Written(0, None))
            certain, same = last.seq > unknown or not unknown, last.checksum == row.checksum
            if (stored := _read(table, row)) is None:
                if certain or same or last.checksum == zlib.crc32(row.body):
                    self.found.findings.append(Finding(table, key, "damaged", "history", seq=last.seq))
                else:
                    self._damaged(table, key, row)
            # An older release may have written the same thing in other bytes.
            elif certain and not same and stored != self._as_written(table, key, last):
                self.found.findings.append(Finding(table, key, "at odds with the history", "history", seq=last.seq))
        for key, last in expected.items():
            if last.checksum is not None and last.seq > unknown:
                self.found.findings.append(Finding(table, key, "missing", "history", seq=last.seq))

    def _as_written(self, table: Table, key: Row, last: _Written) -> object:
        if last.checksum is None:
            return None
        row = self._connection.execute(_bodies(sql.entries).where(*_at(sql.entries, (key[0], last.seq)))).one()
        values = _outcome(key[0], opened(ENTRIES, row))[table][key]
        made = dict(zip(table.columns.keys(), values, strict=True))
        return _CODECS[table].decode(made["version"], unsealed(made["body"], made["checksum"], ""))

    def _entry(self, key: Row, row: Any) -> Entry | None:
        entry = _read(sql.entries, row)
        if isinstance(entry, Entry) and entry.seq == row.seq and all(c.before or c.after for c in entry.changes):
            return entry
        self._damaged(sql.entries, key, row)
        return None

    def _damaged(self, table: Table, key: Row, row: Any) -> None:
        finding = Finding(table, key, "damaged")
        if (copy := self._copy(table, key)) is not None:
            if table is sql.pictures:
                fits = is_the_picture(copy.body, row.id)
            elif table is sql.entries:
                fits = _entry_in(copy, row) is not None
            else:
                # The damage may be to the checksum.
                same = is_sound(copy.body, row.checksum) or copy.body == row.body
                fits = same and not is_sound(row.body, row.checksum)
            if fits:
                finding.source, finding.copy = "backup", copy
        self.found.findings.append(finding)

    def _copy(self, table: Table, key: Row) -> _Copy | None:
        if self._backup is None:
            return None
        with reading(self._backup) as connection:
            # It may be from before the SQL table, or its checksums.
            if not inspect(connection).has_table(table.name):
                return None
            columns = {column["name"] for column in inspect(connection).get_columns(table.name)}
            beside = [table.c[name] for name in ("version", "checksum") if name in columns]
            row = connection.execute(select(_body(table), *beside).where(*_at(table, key))).first()
        if row is None or ("checksum" in columns and not is_sound(row.body, row.checksum)):
            return None
        return _Copy(row.body, row.version if "version" in columns else FORMAT_VERSION)

    def _rows(self, table: Table, table_id: str | None = None) -> Iterator[tuple[Row, Any]]:
        keys = list(table.primary_key)
        page = _bodies(table).order_by(*keys).limit(1 if table is sql.pictures else _ROWS_AT_A_TIME)
        page = page if table_id is None else page.where(table.c.table_id == table_id)
        rows = self._connection.execute(page).all()
        while rows:
            self.found.rows += len(rows)
            yield from ((tuple(row[: len(keys)]), row) for row in rows)
            rows = self._connection.execute(page.where(tuple_(*keys) > tuple(rows[-1][: len(keys)]))).all()


_CODECS: dict[Table, Any] = {sql.documents: DOCUMENTS, sql.entries: ENTRIES, sql.cards: CARDS}


def _read(table: Table, row: Any) -> object:
    with suppress(Refusal):
        return opened(_CODECS[table], row)
    return None


def _entry_in(copy: _Copy, row: Any) -> Entry | None:
    """An entry never changes, and no other has its number and its command."""
    with suppress(Refusal):
        entry = ENTRIES.decode(copy.version, unsealed(copy.body, zlib.crc32(copy.body), ""))
        return entry if (entry.seq, entry.command) == (row.seq, row.command) else None
    return None


def _body(table: Table) -> Any:
    """As bytes, whatever SQLite now takes it for."""
    return cast(table.c.data if table is sql.pictures else table.c.body, LargeBinary).label("body")


def _bodies(table: Table) -> Select[Any]:
    more = (table.c[name] for name in ("version", "checksum", "command") if name in table.c)
    return select(*table.primary_key, _body(table), *more)


def _at(table: Table, key: Row) -> list[Any]:
    return [column == value for column, value in zip(table.primary_key, key, strict=True)]


def _outcome(table_id: str, entry: Entry) -> dict[Table, dict[Row, Any]]:
    rows = Rows()
    rows.add_outcome(table_id, entry)
    return {sql.documents: rows.documents, sql.cards: rows.cards}


def _put_back(connection: Connection, table: Table, key: Row, copy: _Copy) -> None:
    here = _at(table, key)
    if (row := connection.execute(_bodies(table).where(*here).with_for_update()).first()) is None:
        return
    change, whole = update(table).where(*here), {"body": copy.body, "checksum": zlib.crc32(copy.body)}
    if table is sql.pictures:
        connection.execute(change.values(data=copy.body))
    elif table is sql.entries and (entry := _entry_in(copy, row)):
        _, to, since = leap_of(entry) or (None, None, None)
        connection.execute(change.values(**whole, version=copy.version, leaps_to=to, rewrites_from=since))
    # A server may have replaced the row since.
    elif not is_sound(row.body, row.checksum):
        connection.execute(change.values(whole))


def _make_again(connection: Connection, archive: TableArchive, table_id: str, head: int, ours: list[Finding]) -> None:
    hold_table(connection, table_id)
    since, rows, outcomes = Rows(), Rows(), {}
    for entry in archive.entries_after(head):
        since.add_outcome(table_id, entry)
    for finding in ours:
        if finding.key in (since.documents if finding.table is sql.documents else since.cards):
            continue
        if not finding.seq:
            connection.execute(finding.table.delete().where(*_at(finding.table, finding.key)))
            continue
        if finding.seq not in outcomes:
            outcomes[finding.seq] = _outcome(table_id, archive.entry(finding.seq))
        made: dict[Row, Any] = rows.documents if finding.table is sql.documents else rows.cards
        made[finding.key] = outcomes[finding.seq][finding.table][finding.key]
    write(connection, rows)
