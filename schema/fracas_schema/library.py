"""The library: fighters, weapons, powers and effects that a GM keeps for any table of one rule set."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from fracas_schema.do import Do, Ids
from fracas_schema.values import Cell, CreatureKind, Data, IconName, Id, Name, Reason, Size, Text

MOST_ENTRIES = 1000
"""In one table's library."""

EntryKind = Literal["fighter", "weapon", "power", "effect"]


class LibraryEntry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """As it is stored. `data` is a fighter's sheet, or the thing itself. The fields after `summary` are a fighter's."""

    kind: EntryKind
    name: Name
    data: Data
    summary: Reason = ""
    group: CreatureKind = "person"
    size: Size = 1
    icon: IconName | None = None
    portrait: str | None = None
    alias: Name | None = None
    notes: Text = ""


class LibrarySave(Do, frozen=True, kw_only=True, tag="library.save"):
    """Keep a `fighter` of the roster, an `entry` of any library, or `data` of a `kind`. The other fields go on top.

    An entry of this table's own is changed, and any other copied. One of the same kind and name needs `replace`.
    """

    fighter: Id | None = None
    entry: Id | None = None
    kind: EntryKind | None = None
    data: Data | UnsetType = UNSET
    name: Name | UnsetType = UNSET
    summary: Reason | UnsetType = UNSET
    group: CreatureKind | UnsetType = UNSET
    size: Size | UnsetType = UNSET
    icon: IconName | UnsetType | None = UNSET
    notes: Text | UnsetType = UNSET
    replace: bool = False


class LibraryDelete(Do, frozen=True, kw_only=True, tag="library.delete"):
    """Remove entries of this table's own, for good."""

    entries: Ids


class LibraryImport(Do, frozen=True, kw_only=True, tag="library.import"):
    """Add an exported library. If it has other versions of entries that are here, `clashes` says which stand."""

    upload: Id
    clashes: Literal["replace", "keep"] | None = None


class LibraryPlace(Do, frozen=True, kw_only=True, tag="library.place"):
    """Make `count` fighters from an entry, numbered, on the free cells nearest to `at` or to the middle."""

    entry: Id
    count: Annotated[int, Meta(ge=1, le=50)] = 1
    at: Cell | None = None
    side: Name | None = None
    hidden: bool = False
    roll_hit_points: bool = False


class LibraryShare(Do, frozen=True, kw_only=True, tag="library.share"):
    """For the host link: let the GMs of every table with the same rule set use a table's library, or stop."""

    table: Id
    shared: bool = True


AnyLibraryDo = LibrarySave | LibraryDelete | LibraryImport | LibraryPlace


class EntryView(Struct, frozen=True, kw_only=True):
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


class LibraryAnswer(Struct, frozen=True, kw_only=True):
    """This table's own first, then the shared ones, then the stock."""

    entries: tuple[EntryView, ...]
    more: bool
    """Some that match are left out. A longer search finds them."""
    own: int
    """How many this table keeps in all."""
    shared: bool
    """The host shares them with other tables."""


class LibraryPreview(Struct, frozen=True, kw_only=True):
    new: tuple[str, ...]
    same: int
    clashes: tuple[str, ...]
    """Those that differ from an entry of the same kind and name."""


class LibraryListing(Struct, frozen=True, kw_only=True):
    """For the host: one table's library."""

    table: str
    entries: int
    shared: bool
