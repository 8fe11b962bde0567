"""Keeping things in the library, and placing its fighters."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from fracas_schema.commands import LibraryDelete, LibraryImport, LibraryPlace, LibrarySave, TokenCreate
from fracas_schema.documents import FighterDocument
from fracas_schema.library import MOST_ENTRIES, LibraryEntry
from fracas_schema.validation import quoted
from fracas_schema.values import CreatureKind, Refusal
from fracas_server.counting import counted
from fracas_server.importers.files import File, uploaded
from fracas_server.importers.own_files.library import Found, checked, read_library
from fracas_server.importers.pictures import read_picture
from fracas_server.importers.uploads import called
from fracas_server.table.commands.board import tokens
from fracas_server.table.commands.board.bearings import bearing_of
from fracas_server.table.commands.board.placing import free_cells
from fracas_server.table.commands.board.roster import find_fighters
from fracas_server.table.guards import require_on_board, with_given
from fracas_server.table.library import DAMAGED, Library, entry_id, stock_of
from fracas_server.table.state import TableState
from fracas_server.table.transaction import Transaction


class Compared(NamedTuple):
    """A file's entries, against those that the library has."""

    new: list[Found]
    same: list[Found]
    clashes: list[Found]


def save(transaction: Transaction, do: LibrarySave) -> None:
    state, library = transaction.state, transaction.past.library()
    if [do.fighter, do.entry, do.kind].count(None) != 2:
        raise Refusal("invalid", "Give one of “fighter”, “entry” and “kind”.")
    if do.fighter is not None:
        start = _of_fighter(state, *find_fighters(state, (do.fighter,)))
    elif do.kind is None:
        start = _usable(state, library, do.entry or "")
    else:
        start = LibraryEntry(kind=do.kind, name="", data={})
    entry = with_given(start, do, "data", "name", "summary", "group", "size", "icon", "notes")
    if entry.kind != "fighter" and do.name is UNSET and isinstance(name := entry.data.get("name"), str):
        entry = replace(entry, name=name)
    if not entry.name.strip():
        raise Refusal("invalid", f"The {entry.kind} needs a “name”.")
    entry = checked(state.rules, entry, "sheet" if entry.kind == "fighter" else entry.kind)
    new_id, renamed = entry_id(state.id, entry), do.entry == entry_id(state.id, start)
    there = library.get(state.settings.rules, new_id)
    if there and not (do.replace or do.entry == new_id or there.entry == entry):
        raise Refusal("illegal", f"The library already has another {entry.kind} called {quoted(there.name)}.")
    _require_room(library, not (there or renamed))
    transaction.library |= {do.entry: None} if renamed and do.entry else {}
    transaction.library[new_id] = entry
    _take_portrait(transaction, entry if do.entry else None)
    transaction.label, transaction.created = "Save to the library", new_id


def delete(transaction: Transaction, do: LibraryDelete) -> None:
    if not {each.id for each in transaction.past.library().own()}.issuperset(do.entries):
        raise Refusal("not-found", "This table’s own library has no such entry.")
    transaction.library |= dict.fromkeys(do.entries)
    transaction.label = "Delete from the library"


def bring_in(transaction: Transaction, do: LibraryImport) -> None:
    state, library = transaction.state, transaction.past.library()
    found = compare_file(state, library, transaction.files, do.upload)
    if found.clashes and do.clashes is None:
        first, count = found.clashes[0].entry.name, counted(len(found.clashes), "name")
        cause = f"The library already has other entries under {count} of that file, such as {quoted(first)}"
        raise Refusal("illegal", f"{cause}. Say whether to “replace” or “keep” them.")
    for each in found.new + (found.clashes if do.clashes == "replace" else []):
        transaction.library[entry_id(state.id, each.entry)] = each.entry
        transaction.pictures += [each.picture] if each.picture else []
    transaction.label = "Import a library"


def compare_file(state: TableState, library: Library, files: Mapping[str, File], upload: str) -> Compared:
    """Raises a Refusal."""
    file, own = uploaded(files, upload), {each.id: each.entry for each in library.own()}
    result, seen = Compared([], [], []), set()
    for each in read_library(file, state.rules, called(file)):
        if (key := entry_id(state.id, each.entry)) in seen:
            cause = f"it has two {each.entry.kind}s called {quoted(each.entry.name)}. Rename one"
            raise Refusal("invalid", f"Cannot import {called(file)}: {cause}.")
        seen.add(key)
        same = own.get(key) in (each.entry, replace(each.entry, portrait=each.exported_as))
        (result.same if same else result.clashes if key in own else result.new).append(each)
    _require_room(library, len(result.new))
    return result


def place(transaction: Transaction, do: LibraryPlace) -> None:
    state = transaction.state
    entry = _usable(state, transaction.past.library(), do.entry)
    if entry.kind != "fighter":
        raise Refusal("illegal", f"{entry.name} is no fighter. Put it on a sheet, or give it with ruling.edit.")
    if do.at is not None:
        require_on_board(state, do.at)
    before = state.all(FighterDocument)
    like = FighterDocument(id="", name=entry.name, alias=entry.alias or "", side="", sheet={}, state={})
    taken = any(fighter.name == entry.name for fighter in before.values())
    name, alias = tokens.next_names(state, like) if taken else (like.name, like.alias)
    (at,) = free_cells(state, do.at, 1, entry.size, past_hidden=not do.hidden)
    create = TokenCreate(
        name=name, alias=alias or None, at=at, sheet=entry.data, notes=entry.notes, size=entry.size, icon=entry.icon
    )
    tokens.create(transaction, with_given(create, do, "count", "side", "hidden", "roll_hit_points"))
    if _take_portrait(transaction, entry):
        made = (each for each in transaction.state.all(FighterDocument).values() if each.id not in before)
        transaction.put(*(replace(each, portrait=entry.portrait) for each in made))


def _usable(state: TableState, library: Library, wanted: str) -> LibraryEntry:
    """One that the host does not share is refused as one that does not exist."""
    stock = (each for each in stock_of(state.rules) if each.id == wanted)
    found = next(stock, None) or library.get(state.settings.rules, wanted)
    if found is None:
        raise Refusal("not-found", "That is no longer in the library.")
    if found.entry is None:
        raise Refusal("unavailable", f"Cannot use {quoted(found.name)}. {DAMAGED}")
    return found.entry


def _of_fighter(state: TableState, fighter: FighterDocument) -> LibraryEntry:
    """Unhurt, and with no player or side."""
    is_animal = state.rules.lone_fighter(fighter.sheet).body == "animal"
    alike = (each.kind for each in state.rules.ruleset.stock if fighter.name.startswith(each.name))
    group: CreatureKind = next(alike, "animal" if is_animal else "person")
    return LibraryEntry(
        kind="fighter",
        name=fighter.name,
        data=fighter.sheet,
        group=group,
        size=bearing_of(state, fighter).size,
        icon=fighter.icon,
        portrait=fighter.portrait,
        alias=fighter.alias or None,
        notes=fighter.notes,
    )


def _take_portrait(transaction: Transaction, entry: LibraryEntry | None) -> bool:
    """This table gets its own copy, which outlasts the table that it came from."""
    data = transaction.past.library().picture(entry.portrait) if entry and entry.portrait else None
    transaction.pictures += [read_picture(data)] if data else []
    return data is not None


def _require_room(library: Library, more: int) -> None:
    if more and library.count() + more > MOST_ENTRIES:
        raise Refusal("limit", f"A table’s library holds at most {MOST_ENTRIES:,} entries. Delete some first.")
