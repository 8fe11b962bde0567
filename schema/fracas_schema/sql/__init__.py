"""The SQL tables, as the latest migration leaves them."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    text,
)

metadata = MetaData()

# `created` is the time of the first entry, or else of the import that brought the table here.
tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created", BigInteger, nullable=False),
)

# Wherever there is a `body`, its `checksum` is the CRC-32 of the bytes as they are stored.
documents = Table(
    "documents",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("checksum", BigInteger, nullable=False),
)

# Only an undo, a rewind or a correction leaps: it has the top of the undo stack that it goes on from.
_LEAPS = text("leaps_to IS NOT NULL")
entries = Table(
    "entries",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("seq", BigInteger, primary_key=True, autoincrement=False),
    Column("command", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("checksum", BigInteger, nullable=False),
    Column("leaps_to", BigInteger),
    Column("rewrites_from", BigInteger),
    UniqueConstraint("table_id", "command", name="entries_command_once"),
    Index(
        "entries_leaps", "table_id", "seq", "leaps_to", "rewrites_from", sqlite_where=_LEAPS, postgresql_where=_LEAPS
    ),
)

# The log, which the entries also hold, laid out for reading a page at a time. An undone card is no longer live.
# `readers` is a label shared by the cards that the same people can read. It is empty if everyone can.
cards = Table(
    "cards",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("position", BigInteger, nullable=False),
    Column("live", Boolean, nullable=False),
    Column("ruled", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("checksum", BigInteger, nullable=False),
    Column("readers", Text, nullable=False, server_default=""),
    Index(
        "cards_live", "table_id", "readers", "position", sqlite_where=text("live = 1"), postgresql_where=text("live")
    ),
    Index("cards_ruled", "table_id", "position", sqlite_where=text("ruled = 1"), postgresql_where=text("ruled")),
)

pictures = Table(
    "pictures",
    metadata,
    Column("id", Text, primary_key=True),
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("media_type", Text, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

# `link` is "player", "spectator" or a seat's id. The host link has an empty `table_id`.
keys = Table(
    "keys",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("link", Text, primary_key=True),
    Column("key", Text, nullable=False),
    Column("joined_with", Text),
    UniqueConstraint("key", name="keys_key_once"),
)

# A table's own library. `words` is all that a search looks through. Its portraits are among the table's pictures.
library = Table(
    "library",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("rules", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("words", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Column("checksum", BigInteger, nullable=False),
)

# The tables whose libraries the host shares.
library_shares = Table(
    "library_shares",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
)
