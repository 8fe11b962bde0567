"""The library as a table's commands and queries see it. It is stored beside the journal, and is never undone."""

import hashlib
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from fracas_rules.interface import Rules
from fracas_schema.library import EntryKind, LibraryEntry
from fracas_schema.values import Data

DAMAGED = "It is damaged. The host can run `fracas check`, or it can be deleted."
_STOCK = "stock"


class Shelved(NamedTuple):
    id: str
    kind: EntryKind
    name: str
    entry: LibraryEntry | None
    """None if it is damaged."""
    shared_by: str | None = None
    """The name of the table that keeps it, unless that is this one."""


class Library(Protocol):
    """One table's own entries, and those of its rule set that the host shares."""

    def own(self) -> list[Shelved]: ...

    def count(self) -> int: ...

    def is_shared(self) -> bool: ...

    def get(self, rules: str, entry_id: str) -> Shelved | None: ...

    def search(self, rules: str, kind: EntryKind | None, words: Sequence[str], most: int) -> list[Shelved]:
        """The table's own first."""
        ...

    def picture(self, picture_id: str) -> bytes | None: ...


def entry_id(table_id: str, entry: LibraryEntry) -> str:
    """It follows from the kind and the name, of which a library has each pair once."""
    name = " ".join(unicodedata.normalize("NFKC", entry.name).casefold().split())
    return hashlib.sha256(f"{table_id}/{entry.kind}/{name}".encode()).hexdigest()[:16]


def group_mark(group: str) -> str:
    """It ends with a tab, which no word of a search has."""
    return f"{group}\t"


def words_of(entry: LibraryEntry) -> str:
    """What a search looks through. It begins with the name, so that entries are in order by it too."""
    carried = [item["name"] for field in ("weapons", "powers") for item in entry.data.get(field) or ()]
    words = folded(" ".join([entry.name, *entry.summary.split(), *carried]))
    return f"{words} {group_mark(entry.group)}" if entry.kind == "fighter" else words


def folded(text: str) -> str:
    """Without case, accents, or the difference between apostrophes."""
    letters = unicodedata.normalize("NFKD", text.replace("’", "'")).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def stock_of(rules: Rules) -> list[Shelved]:
    """The rule set's ready-made things, with which every library starts."""
    full = rules.full
    items: dict[EntryKind, tuple[Data, ...]] = {
        "weapon": tuple(full.stock_weapons if full else ()),
        "power": tuple(full.stock_powers if full else ()),
        "effect": tuple(rules.ruleset.stock_effects),
    }
    entries = [
        LibraryEntry(
            kind="fighter", name=c.name, summary=c.summary, data=c.sheet, group=c.kind, size=c.size, icon=c.icon
        )
        for c in rules.ruleset.stock
    ]
    entries += [LibraryEntry(kind=kind, name=data["name"], data=data) for kind in items for data in items[kind]]
    return [Shelved(f"{_STOCK}:{each.kind}:{each.name}", each.kind, each.name, each) for each in entries]


def is_stock(shelved: Shelved) -> bool:
    return shelved.id.startswith(f"{_STOCK}:")
