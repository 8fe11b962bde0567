"""What the host link may do to whole tables and to the server, and where the server can be reached."""

from typing import Literal

from msgspec import Struct

from fracas_schema.do import Do
from fracas_schema.library import LibraryShare
from fracas_schema.values import Id, Name


class TableRename(Do, frozen=True, kw_only=True, tag="table.rename"):
    table: Id
    name: Name


class TableArchive(Do, frozen=True, kw_only=True, tag="table.archive"):
    """Put a table away, or bring it back. Its links work either way."""

    table: Id
    archived: bool = True


class TableCopy(Do, frozen=True, kw_only=True, tag="table.copy"):
    """A new table with the same history, and new links."""

    table: Id
    name: Name | None = None


class TableImport(Do, frozen=True, kw_only=True, tag="table.import"):
    """A new table from an uploaded export."""

    upload: Id
    name: Name | None = None


class TableDelete(Do, frozen=True, kw_only=True, tag="table.delete"):
    """Back a table up, and then delete it. `created` is the backup's path on the server."""

    table: Id


class ServerShare(Do, frozen=True, kw_only=True, tag="server.share"):
    """Start or stop the tunnel."""

    on: bool


AnyHostDo = TableRename | TableArchive | TableCopy | TableImport | TableDelete | ServerShare | LibraryShare

TunnelState = Literal["off", "starting", "up", "down"]


class AddressAnswer(Struct, frozen=True, kw_only=True):
    stamp: str
    """Changes whenever the rest does."""
    public: str | None
    """The tunnel's address while it is up, or else the one that the host has given."""
    local: str | None
    """On the local network. Neither address is ever on loopback."""
    tunnel: TunnelState
    problem: str | None
    """Why the tunnel is down. The server keeps trying."""


class BackupsView(Struct, frozen=True, kw_only=True):
    folder: str
    automatic: bool
    latest: int | None
    """When the newest automatic one was taken."""
    problem: str | None
