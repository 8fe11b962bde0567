"""Commands on a table's library."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from fracas_schema.commands.base import Do, Ids
from fracas_schema.library import EntryKind
from fracas_schema.values import Cell, CreatureKind, Data, IconName, Id, Name, Reason, Size, Text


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
