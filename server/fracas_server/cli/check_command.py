"""`fracas check`: finds damage in a database, and repairs what it can. A server may be running on it."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated, Any

import typer
from sqlalchemy import Engine

from fracas_server.cli.options import AsJson, Database
from fracas_server.cli.tables import database
from fracas_server.counting import counted
from fracas_server.store.backups import back_up, new_backup_file
from fracas_server.store.database import open_database
from fracas_server.store.reads import Catalogue
from fracas_server.transfer.repair import Finding, Survey, repair, survey

_MOST_LISTED = 50
_SOURCES = {"history": "the history", "backup": "the backup"}


def check(
    backup: Annotated[
        Path | None,
        typer.Option(
            help="A backup, for what the history cannot repair: its own entries, and pictures.", readable=False
        ),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report, and repair nothing.")] = False,
    db: Database = None,
    as_json: AsJson = False,
) -> None:
    """Look for damage in all that is stored, and repair what can be. Exits with 1 if any damage is left."""
    with database(db, create=False) as engine, ExitStack() as stack:
        spare = open_database(backup, create=False, upgrade=False) if backup else None
        if spare:
            stack.callback(spare.dispose)
        found = survey(engine, spare)
        rows, repaired, copy = found.rows, list[Finding](), None
        # An entry that comes back from the backup can vouch for more.
        for _ in range(0 if dry_run else 2):
            if mendable := [finding for finding in found.findings if finding.source]:
                copy = copy or _copied(engine)
                repair(engine, found)
                repaired, found = repaired + mendable, survey(engine, spare)
        names = {table.table: table.name for table in Catalogue(engine).listings()}
    faults = [*(_fault(each, names, True) for each in repaired), *(_fault(each, names) for each in found.findings)]
    if as_json:
        print(json.dumps({"tables": len(found.heads), "rows": rows, "faults": faults, "backup": copy and str(copy)}))
    else:
        print("\n".join(_report(faults, found, rows, copy)))
    if found.findings:
        raise typer.Exit(1)


def _copied(engine: Engine) -> Path:
    back_up(engine, file := new_backup_file(engine.url, "-before-repair"))
    return file


def _fault(finding: Finding, names: dict[str, str], repaired: bool = False) -> dict[str, Any]:
    place = finding.place
    table = place.pop("table_id", None)
    match finding.table.name:
        case "documents":
            part = f"the {place['kind']} {place['id']}"
        case "entries":
            part = f"entry {place['seq']} of the history"
        case "cards":
            part = f"the card {place['id']}"
        case "pictures":
            part = f"the picture {place['id'][:12]}"
        case "library":
            part = f"the entry {place['id']} of its library"
        case other:
            part = f"{' '.join(map(str, place.values()))} in “{other}”"
    fields = {"part": part, "fault": finding.fault, "source": finding.source, "repaired": repaired}
    return {"table": table, "name": names.get(table or ""), **fields}


def _report(faults: list[dict[str, Any]], found: Survey, rows: int, copy: Path | None) -> Iterator[str]:
    for fault in sorted(faults, key=lambda fault: fault["repaired"])[:_MOST_LISTED]:
        where = f"{fault['name']} (table {fault['table']}): " if fault["name"] else ""
        source = _SOURCES.get(fault["source"])
        if fault["repaired"]:
            yield f"{where}{fault['part']} was {fault['fault']}, and has been repaired from {source}."
        else:
            hope = f"can be repaired from {source}" if source else "cannot be repaired from the history"
            yield f"{where}{fault['part']} is {fault['fault']}, and {hope}."
    if len(faults) > _MOST_LISTED:
        yield f"There are {len(faults) - _MOST_LISTED:,} more, which --json lists."
    tables, left = counted(len(found.heads), "table"), len(found.findings)
    verdict = f"{len(faults) - left:,} repaired, {left:,} still damaged" if faults else "all is sound"
    yield f"Checked {rows:,} stored parts of {tables}: {verdict}."
    if copy:
        yield f"The database was first copied to {copy}."
    if any(finding.source is None for finding in found.findings):
        yield "A backup may have the rest. Try `fracas check --backup FILE`, or restore one."
