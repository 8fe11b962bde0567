"""What the host link may do to whole tables and to the server."""

from fracas_schema.commands.base import Do
from fracas_schema.values import Id, Name


class TableCreate(Do, frozen=True, kw_only=True, tag="table.create"):
    """Make a table. `demo` gives it a plain duel, or `showcase` a furnished fight."""

    name: Name
    rules: Id
    demo: bool = False
    showcase: bool = False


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


class LibraryShare(Do, frozen=True, kw_only=True, tag="library.share"):
    """Let the GMs of every table with the same rule set use a table's library, or stop."""

    table: Id
    shared: bool = True


AnyHostDo = (
    TableCreate | TableRename | TableArchive | TableCopy | TableImport | TableDelete | ServerShare | LibraryShare
)
