"""Copies of a whole database, keys included. Whatever it was taken from, a backup is a SQLite file."""

import os
import sqlite3
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, MetaData, insert, select
from sqlalchemy.exc import SQLAlchemyError

from fracas_schema.sql.migrate import migrate, revision_of
from fracas_schema.values import Refusal
from fracas_server.store.engines import cause_of, file_of, outside_transaction, sqlite_engine, writing
from fracas_server.store.files import replacing

_ROWS_AT_A_TIME = 500


def backup_folder(url: URL) -> Path:
    file = file_of(url)
    usual = (file.parent if file else user_data_path("fracas", appauthor=False)) / "backups"
    return Path(os.environ.get("FRACAS_BACKUPS") or usual).expanduser()


def new_backup_file(url: URL, note: str = "", ending: str = ".db") -> Path:
    """An unused name in the folder for backups, which this makes if need be."""
    file, folder = file_of(url), backup_folder(url)
    stem = f"{file.stem if file else 'postgresql'}-{datetime.now(UTC):%Y%m%d-%H%M%S}{note}"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal("unavailable", f"Cannot make {folder}: {cause_of(error)}. See FRACAS_BACKUPS.") from None
    names = (folder / (f"{stem}-{n}{ending}" if n > 1 else f"{stem}{ending}") for n in count(1))
    return next(name for name in names if not name.exists())


def back_up(engine: Engine, file: Path) -> None:
    """Saves the database as it is at one moment, at any revision, without holding up a server. Raises a Refusal."""
    try:
        with replacing(file, engine.url) as draft:
            if engine.name == "sqlite":
                outside_transaction(engine, "VACUUM INTO CAST(? AS TEXT)", os.fsencode(draft))
            else:
                _copy_postgresql(engine, draft)
    except (SQLAlchemyError, sqlite3.Error) as error:
        raise Refusal("unavailable", f"Cannot write the backup {file}: {cause_of(error)}.") from None


def copy_database(source: Connection, target: Connection) -> None:
    """Gives an empty database the source's revision and rows, inside the caller's transactions."""
    revision = revision_of(source)
    if revision is None:
        return
    migrate(target, revision)
    shape = MetaData()
    shape.reflect(target, only=lambda name, _: name != "alembic_version")
    for table in shape.sorted_tables:
        at_a_time = 1 if table.name == "pictures" else _ROWS_AT_A_TIME
        with source.execute(select(table).execution_options(yield_per=at_a_time)) as found:
            for rows in found.mappings().partitions():
                target.execute(insert(table), [dict(row) for row in rows])


def _copy_postgresql(engine: Engine, file: Path) -> None:
    copy = sqlite_engine(file)
    try:
        with engine.connect() as source, writing(copy).begin() as target:
            copy_database(source.execution_options(isolation_level="REPEATABLE READ"), target)
    finally:
        copy.dispose()
