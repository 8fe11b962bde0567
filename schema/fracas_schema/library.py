"""The library: fighters, weapons, powers and effects that a GM keeps for any table of one rule set."""

from typing import Literal

from msgspec import Struct

from fracas_schema.values import CreatureKind, Data, IconName, Name, Reason, Size, Text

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
