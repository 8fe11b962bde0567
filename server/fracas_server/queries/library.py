"""For the GM: searching the library, and its file."""

from collections.abc import Mapping

from fracas_rules.interface import Rules, creature_icon
from fracas_schema.answers import EntryView, FileAnswer, LibraryAnswer, LibraryPreview
from fracas_schema.library import LibraryEntry
from fracas_schema.queries import AskLibrary
from fracas_schema.values import Refusal
from fracas_server.importers.files import File
from fracas_server.importers.own_files.library import library_text
from fracas_server.queries.descriptions import stock
from fracas_server.queries.filenames import filename
from fracas_server.table.commands.library import compare_file
from fracas_server.table.library import DAMAGED, Library, Shelved, folded, group_mark, is_stock, stock_of, words_of
from fracas_server.table.state import TableState
from fracas_server.views.tokens import prop_view

MOST_LISTED = 200
"""Besides the stock."""


def search(state: TableState, library: Library, ask: AskLibrary) -> LibraryAnswer:
    words = [*folded(ask.search).split(), *([group_mark(ask.group)] if ask.group else [])]
    kept = library.search(state.settings.rules, ask.kind, words, MOST_LISTED + 1)
    ready_made = [
        each
        for each in (stock_of(state.rules) if ask.stock else ())
        if each.entry and ask.kind in (None, each.kind) and all(word in words_of(each.entry) for word in words)
    ]
    return LibraryAnswer(
        entries=tuple(_view(state.rules, each) for each in (*kept[:MOST_LISTED], *ready_made)),
        more=len(kept) > MOST_LISTED,
        own=library.count(),
        shared=library.is_shared(),
    )


def library_file(state: TableState, library: Library) -> FileAnswer:
    own = library.own()
    if damaged := next((each for each in own if each.entry is None), None):
        raise Refusal("unavailable", f"Cannot export the library while “{damaged.name}” is in it. {DAMAGED}")
    if not own:
        raise Refusal("illegal", "This table has saved nothing to its library yet. Every table has the stock.")
    text = library_text(state.rules, (each.entry for each in own if each.entry), library.picture)
    return FileAnswer(filename=filename(state.controls.name, "library.json"), text=text)


def preview(state: TableState, library: Library, files: Mapping[str, File], upload: str) -> LibraryPreview:
    found = compare_file(state, library, files, upload)
    new, clashes = (tuple(each.entry.name for each in some) for some in (found.new, found.clashes))
    return LibraryPreview(new=new, same=len(found.same), clashes=clashes)


def _view(rules: Rules, shelved: Shelved) -> EntryView:
    entry = shelved.entry or LibraryEntry(kind=shelved.kind, name=shelved.name, data={})
    icon, words, problem = None, "", None if shelved.entry else DAMAGED
    try:
        icon, words = _described(rules, entry) if shelved.entry else (None, "")
    except Refusal as refusal:
        problem = refusal.message
    return EntryView(
        id=shelved.id,
        source="stock" if is_stock(shelved) else "own" if shelved.shared_by is None else "shared",
        table=shelved.shared_by,
        kind=entry.kind,
        name=entry.name,
        summary=entry.summary,
        words=words,
        icon=icon,
        portrait=entry.portrait,
        group=entry.group,
        size=entry.size,
        notes=entry.notes,
        data=entry.data,
        problem=problem,
    )


def _described(rules: Rules, entry: LibraryEntry) -> tuple[str | None, str]:
    """Its icon, and what it carries or does. Raises a Refusal if these rules no longer take it."""
    if entry.kind != "fighter":
        (item,) = stock(rules, entry.kind, [entry.data])
        return item.icon, item.summary
    fighter = rules.lone_fighter(entry.data)
    if prop := prop_view(fighter):
        return prop.icon, "An object"
    carried = [*(arm.name for arm in fighter.gear.arms), *(each["name"] for each in entry.data.get("powers") or ())]
    return entry.icon or creature_icon(entry.name), ", ".join(carried) or "Unarmed"
