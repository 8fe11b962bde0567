"""A checksum beside every body, and an index of the entries at which the history leaps back."""

import zlib
from collections.abc import Callable
from typing import Any

import msgspec
import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_ROWS_AT_A_TIME = 200
_CARD_INDEXES = (
    ("cards_live", "live", ["table_id", "readers", "position"]),
    ("cards_ruled", "ruled", ["table_id", "position"]),
)


def upgrade() -> None:
    for column in ("leaps_to", "rewrites_from"):
        op.add_column("entries", sa.Column(column, sa.BigInteger))
    for name, _, _ in _CARD_INDEXES:
        op.drop_index(name, "cards")
    _add_checksums("documents", ["table_id", "kind", "id"])
    _add_checksums("entries", ["table_id", "seq"], _leap)
    _add_checksums("cards", ["table_id", "id"])
    for name, flag, columns in _CARD_INDEXES:
        op.create_index(name, "cards", columns, sqlite_where=sa.text(f"{flag} = 1"), postgresql_where=sa.text(flag))
    leaps = sa.text("leaps_to IS NOT NULL")
    columns = ["table_id", "seq", "leaps_to", "rewrites_from"]
    op.create_index("entries_leaps", "entries", columns, sqlite_where=leaps, postgresql_where=leaps)


def _add_checksums(name: str, key: list[str], more: Callable[[bytes], dict[str, Any]] = lambda body: {}) -> None:
    op.add_column(name, sa.Column("checksum", sa.BigInteger))
    connection = op.get_bind()
    table = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
    keys = [table.c[column] for column in key]
    page = sa.select(*keys, sa.cast(table.c.body, sa.LargeBinary)).order_by(*keys).limit(_ROWS_AT_A_TIME)
    fill = table.update().where(*(column == sa.bindparam(f"key_{column.name}") for column in keys))
    rows = connection.execute(page).all()
    while rows:
        values = [
            {f"key_{column}": value for column, value in zip(key, found, strict=True)}
            | {"checksum": zlib.crc32(body), **more(body)}
            for *found, body in rows
        ]
        connection.execute(fill, values)
        rows = connection.execute(page.where(sa.tuple_(*keys) > tuple(rows[-1][:-1]))).all()
    # With no default, a server of an older release that is still running can save nothing.
    with op.batch_alter_table(name) as batch:
        batch.alter_column("checksum", existing_type=sa.BigInteger, nullable=False)


def _leap(body: bytes) -> dict[str, Any]:
    """A damaged entry must not stop the upgrade. It is marked as a rewrite of everything, which nothing leaps over."""
    try:
        entry, to, since = msgspec.msgpack.decode(body), None, None
        if rewrite := entry.get("rewrite"):
            to, since = int(rewrite["base"]), int(rewrite["since"])
        elif entry["kind"] == "rewind":
            afters = (change["after"] or {} for change in entry.get("changes", ()))
            to = next((int(each.get("top", 0)) for each in afters if each.get("kind") == "history"), None)
        elif entry["kind"] == "play" and entry.get("base") not in (None, entry.get("below", 0)):
            to = int(entry["base"])
        if not all(0 <= (number or 0) <= entry["seq"] for number in (to, since)):
            raise ValueError
    except (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        to = since = 0
    return {"leaps_to": to, "rewrites_from": since}
