"""Adds and removes whole tables. All of it blocks.

SQLite has one writer at a time, so there a long history goes in or out a piece at a time, and other tables save in
between. The table is hidden meanwhile: it has no documents and no keys, and its `created` is negative.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from time import sleep, time_ns
from typing import TypeVar

from sqlalchemy import Connection, Delete, Engine, delete, select, tuple_, update
from sqlalchemy.exc import SQLAlchemyError

from fracas_schema import sql
from fracas_server.store.engines import writing
from fracas_server.store.writer import Conflict, UnknownOutcome, Unsaved, commit_rows
from fracas_server.store.writes import Rows

T = TypeVar("T")

ROWS_A_PIECE = 300
_PAUSE = 0.02
"""In seconds. A writer that finds SQLite locked sleeps for up to about this long before it tries again."""
_ABANDONED_AFTER = 86_400_000

_id, _created = sql.tables.c.id, sql.tables.c.created


def add_table(engine: Engine, rows: Rows) -> None:
    """The table appears whole or not at all. Raises as `commit_rows` does."""
    ((table_id, created),) = rows.tables
    sweep(engine, table_id)
    if engine.name != "sqlite" or len(rows.entries) + len(rows.cards) <= ROWS_A_PIECE:
        commit_rows(engine, rows)
        return
    pieces = [
        *(Rows(entries=list(part)) for part in _parts(rows.entries)),
        *(Rows(cards=dict(part)) for part in _parts(list(rows.cards.items()))),
        *(Rows(pictures={key: picture}) for key, picture in rows.pictures.items()),
    ]
    commit_rows(engine, Rows(tables=[(table_id, -_now())]))
    try:
        for piece in pieces:
            commit_rows(engine, piece)
            sleep(_PAUSE)
        show = update(sql.tables).where(_id == table_id).values(created=created)
        commit_rows(engine, replace(rows, tables=[], entries=[], cards={}, pictures={}), show)
    except (Conflict, UnknownOutcome, Unsaved):
        sweep(engine, table_id)
        raise


def hold_table(connection: Connection, table_id: str) -> bool:
    """Waits for an entry that is being saved, and holds back any other. False if there is no such table.

    On SQLite, a transaction that writes has already done both.
    """
    return connection.scalar(select(_id).where(_id == table_id).with_for_update()) is not None


def remove_table(connection: Connection, table_id: str) -> None:
    """It is gone once the caller commits. Call `sweep` afterwards."""
    if connection.dialect.name != "sqlite":
        _delete_all(connection, table_id)
        return
    for table in (sql.keys, sql.documents):
        connection.execute(delete(table).where(table.c.table_id == table_id))
    connection.execute(update(sql.tables).where(_id == table_id).values(created=-1))


def sweep(engine: Engine, also: str = "") -> None:
    """Clears away the hidden tables that nobody is still adding. What it cannot clear waits for the next time."""
    with suppress(SQLAlchemyError):
        with engine.connect() as connection:
            left = select(_id).where(_created < 0, (_created > _ABANDONED_AFTER - _now()) | (_id == also))
            table_ids = connection.scalars(left).all()
        for table_id in table_ids:
            for table, size in ((sql.pictures, 1), (sql.cards, ROWS_A_PIECE), (sql.entries, ROWS_A_PIECE)):
                piece = select(*table.primary_key).where(table.c.table_id == table_id).limit(size)
                while _deleted(engine, delete(table).where(tuple_(*table.primary_key).in_(piece))) == size:
                    sleep(_PAUSE)
            with writing(engine).begin() as connection:
                _delete_all(connection, table_id)


def _deleted(engine: Engine, statement: Delete) -> int:
    with writing(engine).begin() as connection:
        return connection.execute(statement).rowcount


def _delete_all(connection: Connection, table_id: str) -> None:
    for table in reversed(sql.metadata.sorted_tables):
        if "table_id" in table.c:
            connection.execute(delete(table).where(table.c.table_id == table_id))
    connection.execute(delete(sql.tables).where(_id == table_id))


def _parts(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    return (rows[start : start + ROWS_A_PIECE] for start in range(0, len(rows), ROWS_A_PIECE))


def _now() -> int:
    return time_ns() // 1_000_000
