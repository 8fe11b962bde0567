"""Reads the libraries, and records which of them the host shares. A table writes its own with its entries."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sqlalchemy import ColumnElement, Engine, delete, func, insert, select

from fracas_schema import sql
from fracas_schema.answers import LibraryListing
from fracas_schema.documents import ONLY, Controls
from fracas_schema.library import EntryKind
from fracas_schema.stored import DOCUMENTS, LIBRARY
from fracas_schema.values import Refusal
from fracas_server.store.bodies import opened, whole_picture
from fracas_server.store.engines import changing, reading
from fracas_server.store.whole_tables import hold_table
from fracas_server.table.library import Shelved

_entry, _document, _SHARED = sql.library.c, sql.documents.c, select(sql.library_shares.c.table_id)


class StoredLibrary:
    def __init__(self, engine: Engine, table_id: str) -> None:
        self._engine, self._table = engine, table_id
        self._is_own = _entry.table_id == table_id

    def own(self) -> list[Shelved]:
        return self._found(self._is_own)

    def count(self) -> int:
        with reading(self._engine) as connection:
            return connection.scalar(select(func.count()).where(self._is_own)) or 0

    def is_shared(self) -> bool:
        with reading(self._engine) as connection:
            return self._table in connection.scalars(_SHARED).all()

    def get(self, rules: str, entry_id: str) -> Shelved | None:
        return next(iter(self._found(*self._open_to(rules), _entry.id == entry_id)), None)

    def search(self, rules: str, kind: EntryKind | None, words: Sequence[str], most: int) -> list[Shelved]:
        fits = [_entry.words.contains(word, autoescape=True) for word in words]
        return self._found(*self._open_to(rules), *fits, *([_entry.kind == kind] if kind else []), most=most)

    def picture(self, picture_id: str) -> bytes | None:
        with reading(self._engine) as connection:
            data = connection.scalar(select(sql.pictures.c.data).where(sql.pictures.c.id == picture_id).limit(1))
        return None if data is None else whole_picture(data, picture_id)

    def _open_to(self, rules: str) -> tuple[ColumnElement[bool], ...]:
        return self._is_own | _entry.table_id.in_(_SHARED), _entry.rules == rules

    def _found(self, *conditions: ColumnElement[bool], most: int | None = None) -> list[Shelved]:
        wanted = select(sql.library).where(*conditions).order_by(self._is_own.desc(), _entry.words, _entry.id)
        with reading(self._engine) as connection:
            rows = connection.execute(wanted.limit(most)).all()
            others = {row.table_id for row in rows} - {self._table}
            named = _document.table_id.in_(others), _document.kind == "controls", _document.id == ONLY
            controls = connection.execute(select(sql.documents).where(*named)).all() if others else []
        names = dict.fromkeys(others, "Another table") | {row.table_id: _name(row) for row in controls}
        return [_shelved(row, names.get(row.table_id)) for row in rows]


def listings(engine: Engine) -> tuple[LibraryListing, ...]:
    with reading(engine) as connection:
        shared = set(connection.scalars(_SHARED))
        counted = connection.execute(select(_entry.table_id, func.count()).group_by(_entry.table_id))
        counts = dict.fromkeys(shared, 0) | {table: count for table, count in counted.all() if count}
    return tuple(LibraryListing(table=table, entries=counts[table], shared=table in shared) for table in sorted(counts))


def share(engine: Engine, table_id: str, shared: bool) -> None:
    """Raises a Refusal."""
    with changing(engine, "The server could not save that") as connection:
        if not hold_table(connection, table_id):
            raise Refusal("not-found", "There is no such table.")
        connection.execute(delete(sql.library_shares).where(sql.library_shares.c.table_id == table_id))
        if shared:
            connection.execute(insert(sql.library_shares).values(table_id=table_id))


def _shelved(row: Any, shared_by: str | None) -> Shelved:
    """One damaged entry must not shut the library."""
    entry = None
    with suppress(Refusal):
        entry = opened(LIBRARY, row)
    return Shelved(row.id, row.kind, row.name, entry, shared_by)


def _name(row: Any) -> str:
    with suppress(Refusal):
        if isinstance(controls := opened(DOCUMENTS, row), Controls):
            return controls.name
    return "Another table"
