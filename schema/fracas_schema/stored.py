"""Stored bodies. Each is kept with the version of its format, and is upgraded as it is read."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import msgspec

from fracas_schema.cards import Card
from fracas_schema.documents import AnyDocument
from fracas_schema.journal import Entry
from fracas_schema.library import LibraryEntry
from fracas_schema.values import Refusal

T = TypeVar("T")

FORMAT_VERSION = 2
"""A release that stores anything new takes the next number, since an older one would silently drop a new field."""

EXPORT_SIGNATURE = b"\x89FRACAS\r\n\x1a\n"
"""How an exported table begins. As in PNG, its odd bytes show when a file has been handled as text."""


def is_export(data: bytes) -> bool:
    """Needs only a file's first 7 bytes. A damaged export is still an export, and is refused as one."""
    return data.startswith(EXPORT_SIGNATURE[:7])


def is_database(data: bytes) -> bool:
    """Whether a file is SQLite's, as a backup is. Needs only its first 16 bytes."""
    return data.startswith(b"SQLite format 3\0")


class Codec(Generic[T]):
    """`upgrades[n]` turns the plain data of version n into that of version n + 1.

    A version that has only added fields with defaults, or new kinds of document, needs none.
    """

    def __init__(
        self, shape: Any, upgrades: dict[int, Callable[[Any], Any]] | None = None, *, what: str = "a part of it"
    ) -> None:
        self.what = what
        """One such body, in a message."""
        self._shape = shape
        self._decoder: msgspec.msgpack.Decoder[T] = msgspec.msgpack.Decoder(shape)
        self._upgrades = upgrades or {}

    def encode(self, value: T) -> bytes:
        return msgspec.msgpack.encode(value)

    def decode(self, version: int, body: bytes) -> T:
        """Raises an `unavailable` Refusal for a body that is damaged, or from a newer release."""
        # SQLite keeps whatever it is given, so a damaged row may hold values of any type.
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise Refusal("unavailable", "This table was saved by a newer release of Fracas. Upgrade to open it.")
        try:
            if version < 1:
                raise TypeError(f"there is no version {version}")
            upgrades = [self._upgrades[step] for step in range(version, FORMAT_VERSION) if step in self._upgrades]
            if not upgrades:
                return self._decoder.decode(body)
            data = msgspec.msgpack.decode(body)
            for upgrade in upgrades:
                data = upgrade(data)
            upgraded: T = msgspec.convert(data, self._shape)
        except (msgspec.DecodeError, UnicodeDecodeError, KeyError, RecursionError, TypeError) as error:
            raise Refusal("unavailable", f"This table's saved data is damaged: {error}.") from error
        return upgraded


DOCUMENTS: Codec[AnyDocument] = Codec(AnyDocument, what="a part of its present state")
ENTRIES: Codec[Entry] = Codec(Entry, what="a part of its history")
CARDS: Codec[Card] = Codec(Card, what="a card of its log")
LIBRARY: Codec[LibraryEntry] = Codec(LibraryEntry, what="an entry of the library")
