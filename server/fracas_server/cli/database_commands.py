"""The commands that copy a table or a whole database. A server may be running on it."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from fracas_schema.stored import is_database, is_export
from fracas_schema.values import Refusal
from fracas_server.cli.options import AsJson, Database
from fracas_server.cli.tables import database, find_table
from fracas_server.counting import counted
from fracas_server.store import database as databases
from fracas_server.store.backups import back_up, new_backup_file
from fracas_server.store.engines import shown, url_of
from fracas_server.store.files import replacing
from fracas_server.store.reads import Catalogue
from fracas_server.transfer.exports import export_table


def export(
    table: Annotated[str, typer.Argument(help="The table's id or name.")],
    file: Annotated[Path, typer.Argument(help="The file to write, such as friday.fracas.", readable=False)],
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Write one table, with its history and pictures, to a file. It holds the GM's secrets, but no link."""
    with database(db, create=False) as engine:
        found = find_table(engine, table)
        with replacing(file, engine.url) as draft:
            if is_database(_start_of(file)):
                raise Refusal("invalid", f"Cannot write {file}: it is a database. Choose another name.")
            size = draft.write_bytes(export_table(engine, found.table))
    said = f"Exported {found.name} to {file} ({size:,} bytes)."
    print(json.dumps({"table": found.table, "file": str(file), "bytes": size}) if as_json else said)


def backup(
    file: Annotated[
        Path | None,
        typer.Argument(help="The default is a dated file in the folder FRACAS_BACKUPS, or beside the database."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if there is one.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Copy the whole database, with its links, to a SQLite file."""
    engine = databases.open_database(db or databases.default_database(), create=False, upgrade=False)
    try:
        file = file or new_backup_file(engine.url)
        if file.is_file() and not force:
            raise Refusal("invalid", f"There is already a file {file}. Choose another name, or add --force.")
        back_up(engine, file)
    finally:
        engine.dispose()
    print(json.dumps({"file": str(file)}) if as_json else f"Backed up to {file}. It holds every link: keep it private.")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup, or any Fracas database in SQLite.", readable=False)],
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Fill a new database, SQLite or PostgreSQL, from a backup. The links stay the same."""
    if is_export(_start_of(file)):
        raise Refusal("invalid", f"{file} is an exported table, not a backup. Use `fracas import`.")
    where = db or databases.default_database()
    databases.restore(file, where)
    with database(where) as engine:
        tables = len(Catalogue(engine).listings())
    said = f"Restored {counted(tables, 'table')} to {shown(url_of(where))}."
    print(json.dumps({"tables": tables}) if as_json else said)


def _start_of(file: Path) -> bytes:
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as opened:
                return opened.read(16)
    return b""
