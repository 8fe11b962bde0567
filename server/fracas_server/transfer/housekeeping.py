"""Copying, importing and deleting whole tables for the host. All of it blocks."""

from functools import partial
from itertools import count
from pathlib import Path

from sqlalchemy import Engine, func, select

from fracas_schema import sql
from fracas_schema.library import LibraryEntry
from fracas_schema.values import LONGEST_NAME, Refusal
from fracas_server.importers.own_files.library import library_text
from fracas_server.store.backups import back_up, new_backup_file
from fracas_server.store.engines import changing
from fracas_server.store.files import replacing
from fracas_server.store.reads import Catalogue, TableArchive
from fracas_server.store.whole_tables import hold_table, remove_table, sweep
from fracas_server.transfer.exports import describe_export, export_table, import_table


def copy_table(engine: Engine, source: str, table_id: str, name: str | None) -> None:
    # The library is read first, so that the export has all its portraits.
    library, data = _library(engine, source), export_table(engine, source)
    import_table(engine, data, table_id, partial(_name, engine, name, "copy"), copy=True, library=library)


def bring_in(engine: Engine, data: bytes, table_id: str, name: str | None) -> None:
    import_table(engine, data, table_id, partial(_name, engine, name, "imported"))


def _name(engine: Engine, chosen: str | None, why: str, name: str) -> str:
    """Unless one is chosen, a table keeps its name, with an ending if another table has that."""
    taken = {table.name.casefold() for table in Catalogue(engine).listings()}
    endings = ("" if n == 0 else f" ({why})" if n == 1 else f" ({why} {n})" for n in count())
    names = (name[: LONGEST_NAME - len(ending)] + ending for ending in endings)
    return chosen or next(each for each in names if each.casefold() not in taken)


def delete_table(engine: Engine, table_id: str) -> Path | None:
    """Returns its backup, or None if there is no such table. Raises a Refusal, and has then deleted nothing."""
    head = Catalogue(engine).heads([table_id]).get(table_id)
    if head is None:
        return None
    try:
        backup = _back_up(engine, table_id)
    except Refusal as refusal:
        raise Refusal("unavailable", f"The table was not deleted, since it could not be backed up. {refusal}") from None
    entries = sql.entries.c
    with changing(engine, "The table could not be deleted") as connection:
        hold_table(connection, table_id)
        if (connection.scalar(select(func.max(entries.seq)).where(entries.table_id == table_id)) or 0) != head:
            raise Refusal("busy", "The table was not deleted, since someone played at it during the backup.")
        remove_table(connection, table_id)
    sweep(engine)
    return backup


def _back_up(engine: Engine, table_id: str) -> Path:
    """An export that is known to import. For a table that gives none, a copy of the whole database."""
    note = f"-deleted-{table_id}"
    try:
        describe_export(data := export_table(engine, table_id))
    except Refusal:
        back_up(engine, file := new_backup_file(engine.url, note))
    else:
        with replacing(file := new_backup_file(engine.url, note, ".fracas"), engine.url) as draft:
            draft.write_bytes(data)
        _back_up_library(engine, table_id, file.with_name(f"{file.stem}-library.json"))
    return file


def _back_up_library(engine: Engine, table_id: str, file: Path) -> None:
    """An export leaves the library out, since that has a file of its own."""
    if entries := _library(engine, table_id):
        archive = TableArchive(engine, table_id)
        with replacing(file, engine.url) as draft:
            draft.write_text(library_text(archive.state().rules, entries, archive.library().picture), "utf-8")


def _library(engine: Engine, table_id: str) -> list[LibraryEntry]:
    return [each.entry for each in TableArchive(engine, table_id).library().own() if each.entry]
