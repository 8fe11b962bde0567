"""A body as a row holds it: compressed if it is long, and beside the checksum of what is stored."""

import hashlib
import zlib
from typing import Any, TypeVar

import zstandard

from fracas_schema.stored import FORMAT_VERSION, Codec
from fracas_schema.values import Refusal

T = TypeVar("T")

_LONG = 4096
"""A shorter body fits in one of SQLite's pages, and is not worth the time."""
_COMPRESSED = zstandard.FRAME_HEADER
"""No msgpack map begins so."""


class Damaged(Refusal):
    def __init__(self, sign: str) -> None:
        advice = "The host can run `fracas check`, which repairs what it can"
        super().__init__("unavailable", f"This table's saved data is damaged: {sign}. {advice}.")


def sealed(data: bytes) -> tuple[int, bytes, int]:
    """The values of the columns `version`, `body` and `checksum`."""
    body = zstandard.compress(data, 1) if len(data) >= _LONG else data
    return FORMAT_VERSION, body, zlib.crc32(body)


def is_sound(body: object, checksum: object) -> bool:
    # SQLite keeps whatever it is given, so a damaged row may hold values of any type.
    return isinstance(body, bytes) and zlib.crc32(body) == checksum


def unsealed(body: bytes, checksum: int, what: str) -> bytes:
    """Raises Damaged. `what` names the body to anyone at the table."""
    if not is_sound(body, checksum):
        raise Damaged(f"{what} does not match its checksum")
    try:
        return zstandard.decompress(body) if body.startswith(_COMPRESSED) else body
    except zstandard.ZstdError:
        raise Damaged(f"{what} cannot be unpacked") from None


def opened(codec: Codec[T], row: Any) -> T:
    """From a row with the three columns. Raises a Refusal."""
    return codec.decode(row.version, unsealed(row.body, row.checksum, codec.what))


def is_the_picture(data: object, picture_id: str) -> bool:
    return isinstance(data, bytes) and hashlib.sha256(data).hexdigest() == picture_id


def whole_picture(data: bytes, picture_id: str) -> bytes:
    """Raises Damaged."""
    if not is_the_picture(data, picture_id):
        raise Damaged("a picture does not match its checksum")
    return data
