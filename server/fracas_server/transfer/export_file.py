"""The bytes of an exported table: a signature, a version, and then one gzip stream of records.

A record is its length in four bytes and then a msgpack map. gzip's checksum and the last record give away damage.
"""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct

from fracas_schema.stored import EXPORT_SIGNATURE, is_export
from fracas_schema.values import Refusal
from fracas_server.breaks import with_breaks

EXPORT_VERSION = 1

LARGEST_TABLE = 1 << 30
"""In bytes, unpacked."""
LARGEST_RECORD = 128 << 20


class Heading(Struct, frozen=True, tag="heading", tag_field="record"):
    """The first record."""

    exported: int


class StoredEntry(Struct, frozen=True, tag="entry", tag_field="record"):
    version: int
    body: bytes


class StoredPicture(Struct, frozen=True, tag="picture", tag_field="record"):
    id: str
    data: bytes


class End(Struct, frozen=True, tag="end", tag_field="record"):
    """The last record."""

    entries: int
    pictures: int


Record = Heading | StoredEntry | StoredPicture | End
_DECODER: msgspec.msgpack.Decoder[Record] = msgspec.msgpack.Decoder(Record)


def damaged(cause: str) -> Refusal:
    return Refusal("invalid", f"That exported table is damaged: {cause.rstrip('.')}.")


def pack(records: Iterable[Record]) -> bytes:
    file, size = io.BytesIO(), 0
    file.write(EXPORT_SIGNATURE + EXPORT_VERSION.to_bytes(2))
    with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=6, mtime=0) as stream:
        for record in with_breaks(records):
            body = msgspec.msgpack.encode(record)
            size += len(body)
            if size > LARGEST_TABLE or len(body) > LARGEST_RECORD:
                raise Refusal("limit", "This table is too large to export. Copy the database with `fracas backup`.")
            stream.write(len(body).to_bytes(4) + body)
    return file.getvalue()


def unpack(data: bytes) -> Iterator[Record]:
    """Raises a Refusal where it meets a fault, which may be after the last record."""
    if not is_export(data):
        raise Refusal("invalid", "That is not a table exported by Fracas.")
    file = io.BytesIO(data)
    signature, version = file.read(len(EXPORT_SIGNATURE)), file.read(2)
    if len(version) < 2:
        raise damaged("it is cut short")
    if signature != EXPORT_SIGNATURE:
        raise damaged("it has been changed as if it were text")
    if int.from_bytes(version) > EXPORT_VERSION:
        raise Refusal("invalid", "That table was exported by a newer release of Fracas. Upgrade to import it.")
    if int.from_bytes(version) < 1:
        raise damaged("there is no version 0")
    try:
        with gzip.GzipFile(fileobj=file) as stream:
            yield from with_breaks(_records(stream))
    except EOFError:
        raise damaged("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise damaged("its contents do not match their checksum") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise damaged("a part of it cannot be read") from None


def _records(stream: gzip.GzipFile) -> Iterator[Record]:
    size = 0
    while prefix := stream.read(4):
        length = int.from_bytes(prefix)
        size += length
        if length > LARGEST_RECORD:
            raise damaged(f"a part of it claims to be larger than {LARGEST_RECORD >> 20} MiB")
        if size > LARGEST_TABLE:
            raise Refusal("limit", f"That exported table is too large: it unpacks to over {LARGEST_TABLE >> 20} MiB.")
        body = stream.read(length)
        if len(prefix) < 4 or len(body) < length:
            raise EOFError
        yield _DECODER.decode(body)
