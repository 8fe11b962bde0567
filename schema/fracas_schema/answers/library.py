"""What a library holds, and what a library file would add."""

from typing import Literal

from fracas_schema.library import EntryKind
from fracas_schema.values import CreatureKind, Data
from fracas_schema.views import Shape


class EntryView(Shape, frozen=True, kw_only=True):
    id: str
    source: Literal["own", "shared", "stock"]
    table: str | None
    """For a shared one: the name of the table that keeps it."""
    kind: EntryKind
    name: str
    summary: str
    """What its GM wrote, if anything."""
    words: str
    """What it carries or does."""
    icon: str | None
    portrait: str | None
    group: CreatureKind
    size: int
    notes: str
    data: Data
    problem: str | None
    """Why it cannot be used."""


class LibraryAnswer(Shape, frozen=True, kw_only=True):
    """This table's own first, then the shared ones, then the stock."""

    entries: tuple[EntryView, ...]
    more: bool
    """Some that match are left out. A longer search finds them."""
    own: int
    """How many this table keeps in all."""
    shared: bool
    """The host shares them with other tables."""


class LibraryPreview(Shape, frozen=True, kw_only=True):
    new: tuple[str, ...]
    same: int
    clashes: tuple[str, ...]
    """Those that differ from an entry of the same kind and name."""


class LibraryListing(Shape, frozen=True, kw_only=True):
    """For the host: one table's library."""

    table: str
    entries: int
    shared: bool
