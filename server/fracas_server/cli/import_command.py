"""`fracas import`."""

import json
import random
import sys
import time
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer
from msgspec.structs import replace
from sqlalchemy import Engine

from fracas_rules.interface import Rules, load_rules
from fracas_schema.answers import ImportPreview
from fracas_schema.commands import ImportApply, ImportChoices
from fracas_schema.stored import is_export
from fracas_schema.validation import parse, quoted, suggestion
from fracas_schema.values import Refusal
from fracas_server.cli.options import DEFAULT_ADDRESS, Address, AsJson, Database
from fracas_server.cli.tables import database, describe, find_table
from fracas_server.cli.terminal import named_file, printable
from fracas_server.counting import some_of
from fracas_server.importers.files import File
from fracas_server.importers.maps.map import Map
from fracas_server.importers.previews import preview_of
from fracas_server.importers.rosters.columns import key_of
from fracas_server.importers.rosters.roster import Roster
from fracas_server.importers.uploads import LARGEST_FILE, is_roster, look_at, read_upload
from fracas_server.queries.imports import with_casting
from fracas_server.store.reads import TableArchive
from fracas_server.store.writer import Conflict, UnknownOutcome, commit
from fracas_server.table.chance import Chance
from fracas_server.table.commands.board.arrivals import arrivals
from fracas_server.table.handle import handle
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import THE_TABLE
from fracas_server.transfer.export_file import LARGEST_TABLE
from fracas_server.transfer.exports import describe_export, import_table

_ATTEMPTS = 40


def import_file(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="A map, picture, roster, workbook, stat blocks, Foundry actors or a table; - is standard input.",
        ),
    ],
    table: Annotated[
        str | None,
        typer.Option("--table", help="The id or name of the table to add to. Without it, FILE is only read."),
    ] = None,
    rules: Annotated[str | None, typer.Option("--rules", help="A roster's rule set, if there is no --table.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what would come in, and change nothing.")] = False,
    picture: Annotated[
        str | None, typer.Option("--picture", metavar="FILE", help="The picture of a map that only names it.")
    ] = None,
    part: Annotated[
        str | None,
        typer.Option("--sheet", "--scene", metavar="NAME", help="Which sheet of a workbook, or scene of a compendium."),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            "--column", metavar="HEADING=FIELD", help="Read a column into a field; with no field, leave it out."
        ),
    ] = None,
    skip_bad: Annotated[bool, typer.Option("--skip-bad", help="Leave out the rows that have a fault.")] = False,
    update: Annotated[
        bool,
        typer.Option("--update", help="Give fighters whom the table has the file's sheet. They keep their wounds."),
    ] = False,
    db: Database = None,
    url: Address = DEFAULT_ADDRESS,
    as_json: AsJson = False,
) -> None:
    """Add a map or fighters to a table, or bring in an exported table."""
    given_rules = None if rules is None else load_rules(printable(rules))
    upload = _open(file)
    if is_export(upload.data):
        if table or picture:
            raise Refusal("invalid", "An exported table comes in as a new table, so it takes no --table or --picture.")
        _import_table(upload.data, db, url, dry_run=dry_run, as_json=as_json)
        return
    under = None if picture is None else _open(picture)
    asked = {"part": part, "columns": list(map(_column, columns or ())), "skip_bad": skip_bad}
    choices = parse(asked | {"existing": "update" if update else "add"}, ImportChoices, "options")
    placed: dict[str, str] = {}
    if table is None or (dry_run and (given_rules or not is_roster(upload, choices))):
        found = _read(upload, under, given_rules, choices)
        preview = preview_of(found, upload.name)
        outcome = "Nothing was imported" + (": this is a dry run." if dry_run else ". Name a table with --table.")
    else:
        with database(db) as engine:
            listing = find_table(engine, table)
            _require_rules(listing.rules, given_rules)
            state = TableArchive(engine, listing.table).state()
            found = _read(upload, under, state.rules, choices)
            preview = _against(state, found, upload, update=update)
            outcome = "Nothing was imported: this is a dry run."
            if not dry_run:
                scene = _add(engine, listing.table, upload, under, choices)
                placed = {"table": listing.table} | ({"scene": scene} if scene else {})
                later = " The players see the scene once the GM shows it." if scene else ""
                outcome = f"Imported into {listing.name}.{later}"
    if as_json:
        notes = {"leaves": preview.leaves, "warnings": preview.warnings, "imported": bool(placed)}
        print(json.dumps(_as_json(found) | notes | placed))
        if not (placed or dry_run):
            print(f"fracas: {outcome}", file=sys.stderr)
    else:
        print(printable("\n".join([*_report(preview), outcome])))


def _column(given: str) -> dict[str, str]:
    heading, equals, field = printable(given).rpartition("=")
    if not equals:
        raise Refusal("invalid", f"Write --column as HEADING=FIELD, such as “Vitality=hp”, and not as {quoted(given)}.")
    return {"heading": heading.strip(), "field": field.strip()}


def _read(upload: File, picture: File | None, rules: Rules | None, choices: ImportChoices) -> Map | Roster:
    found = look_at(upload, picture, rules, choices)
    headings = [feed.heading for feed, _ in found.columns] if isinstance(found, Roster) else []
    if lacking := next((each.heading for each in choices.columns if each.heading not in headings), None):
        raise Refusal("invalid", f"The file has no column {quoted(lacking)}.{suggestion(lacking, headings)}")
    try:
        return read_upload(upload, picture, rules, choices)
    except Refusal as refusal:
        if isinstance(found, Roster) and found.fighters and any(each.faults for each in found.entries):
            raise Refusal(refusal.code, f"{refusal.message}\nTo bring in the other rows, give --skip-bad.") from None
        raise


def _against(state: TableState, found: Map | Roster, upload: File, *, update: bool) -> ImportPreview:
    """The preview, with what the table already has."""
    preview = preview_of(found, upload.name)
    if isinstance(found, Map):
        return with_casting(preview, state, found)
    known = [quoted(each.namesake.name) for _, made in arrivals(state, found, "keep") for each in made if each.namesake]
    if not known or (found.source.crowd and not update):
        return preview
    fate = "are updated, and keep their wounds" if update else "are added again. To update them instead, give --update"
    return replace(preview, warnings=(*preview.warnings, f"Those whom the roster has {fate}: {some_of(known)}."))


def _open(path: str) -> File:
    with named_file(path) as stream:
        start = stream.read(LARGEST_FILE + 1)
        data = start + stream.read(LARGEST_TABLE) if is_export(start) else start
    return File("" if path == "-" else printable(Path(path).name), data)


def _require_rules(table_rules: str, given: Rules | None) -> None:
    if given and given.ruleset.id != table_rules:
        raise Refusal(
            "invalid", f"That table plays {quoted(table_rules)}, not “{given.ruleset.id}”. Leave out --rules."
        )


def _add(
    engine: Engine, table_id: str, upload: File, picture: File | None, choices: ImportChoices | None = None
) -> str | None:
    """Returns the id of a new scene. A server may be writing to the same table, and the loser of a race tries again."""
    files = {"file": upload} | ({"picture": picture} if picture else {})
    do = ImportApply(upload="file", picture="picture" if picture else None, choices=choices)
    command = Chance().new_id("command")
    for attempt in range(_ATTEMPTS):
        archive = TableArchive(engine, table_id)
        handled = handle(archive.state(), THE_TABLE, command, do, Chance(), archive, files)
        try:
            commit(engine, [handled])
        except Conflict:
            time.sleep(random.uniform(0, 0.01 * attempt))
        except UnknownOutcome as error:
            raise Refusal("unavailable", f"The import may not have been saved: {error}. Look at the table.") from None
        else:
            return handled.entry.created
    raise Refusal("busy", "The table keeps changing, so nothing was imported. Drop the file on the GM's page instead.")


def _import_table(data: bytes, db: str | None, url: str, *, dry_run: bool, as_json: bool) -> None:
    if dry_run:
        summary = describe_export(data)
        counts = f"entries: {summary.entries:,}, seats: {summary.seats}, pictures: {summary.pictures}"
        words = (
            f"{summary.name}: an exported table ({summary.rules}; {counts})\nNothing was imported: this is a dry run."
        )
        print(json.dumps(msgspec.to_builtins(summary)) if as_json else printable(words))
        return
    with database(db) as engine:
        listing = import_table(engine, data)
    print(json.dumps({"table": listing.table, "keys": listing.keys}) if as_json else printable(describe(listing, url)))


def _as_json(found: Map | Roster) -> dict[str, Any]:
    if isinstance(found, Roster):
        columns = {feed.heading: key_of(feed.column.path) if feed.column else None for feed, _ in found.columns}
        return {"fighters": msgspec.to_builtins(found.fighters), "columns": columns}
    layout, place = found.layout, found.layout.placement
    grid = {"kind": layout.kind, "columns": layout.columns, "rows": layout.rows}
    return {
        "cells": _plain(place.width, place.height),
        "walls": [
            {"from": _plain(*wall.a), "to": _plain(*wall.b), "door": wall.kind == "door", "kind": wall.kind}
            | ({"state": wall.door, "secret": wall.secret, "clear": wall.clear} if wall.kind == "door" else {})
            for wall in found.walls
        ],
        "grid": grid | ({"scale": found.scale.length, "units": found.scale.units} if found.scale else {}),
        "sight": found.sight,
        "corner": _plain(place.x, place.y),
        "picture": found.picture and found.picture.pixels,
        "tokens": msgspec.to_builtins(found.tokens),
    }


def _plain(*numbers: float) -> list[float]:
    return [int(number) if number == int(number) else number for number in numbers]


def _report(preview: ImportPreview) -> list[str]:
    wanted = (
        [f"Its picture is {quoted(preview.wants_picture)}: give it with --picture."] if preview.wants_picture else []
    )
    sections = {
        "Comes in": [*preview.brings, *([some_of(preview.fighters)] if preview.fighters else [])],
        "Left out": preview.leaves,
        "Note": [*preview.warnings, *wanted],
    }
    rows = (
        f"  {'' if place else title:<10}{line}" for title, lines in sections.items() for place, line in enumerate(lines)
    )
    return [f"{preview.name} ({preview.format})", *rows]
