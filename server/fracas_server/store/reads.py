"""Reading the database. All of it blocks, so the server calls it from a thread."""

import heapq
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct
from sqlalchemy import (
    ColumnElement,
    Engine,
    Executable,
    ScalarSelect,
    bindparam,
    func,
    insert,
    select,
)
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from fracas_schema import sql
from fracas_schema.answers import TableListing
from fracas_schema.cards import Card
from fracas_schema.documents import ONLY, Controls, Settings
from fracas_schema.journal import Entry
from fracas_schema.stored import CARDS, DOCUMENTS, ENTRIES
from fracas_schema.values import Refusal
from fracas_server.breaks import take_a_break
from fracas_server.store.bodies import Damaged, opened, unsealed, whole_picture
from fracas_server.store.card_labels import may_read
from fracas_server.store.engines import StoreFault, reading, writing
from fracas_server.store.libraries import StoredLibrary
from fracas_server.table.chance import Chance
from fracas_server.table.founding import BY_THE_HOST
from fracas_server.table.history.leaps import Leap
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import GM_SEAT, PLAYER_LINK, SPECTATOR_LINK, Audience

HOST_LINK = "host"
TABLE_LINKS = (GM_SEAT, PLAYER_LINK, SPECTATOR_LINK)
UNREADABLE = "(cannot be read)"
"""Stands in a listing for the name of a table that is damaged, or from a newer release."""

SHOWN = sql.tables.c.created >= 0
"""Leaves out a table that is on its way in or out."""

_ROWS_AT_A_TIME = 64
_TABLES_AT_A_TIME = 900
_ABOVE_ALL = 2**63 - 1


class Link(Struct, frozen=True):
    """What a key opens. The host link belongs to no table."""

    table: str
    link: str
    key: str


def _rows(engine: Engine, statement: Executable, **values: object) -> Sequence[Any]:
    # PostgreSQL takes no NUL in text, not even to look for it.
    if any(isinstance(value, str) and "\0" in value for value in values.values()):
        return ()
    with reading(engine) as connection:
        return connection.execute(statement, values).all()


def _head(table_id: ColumnElement[str]) -> ScalarSelect[Any]:
    return select(func.max(_entry.seq)).where(_entry.table_id == table_id).scalar_subquery()


def _labels() -> Executable:
    """Each label among a table's live cards, and its top position. It hops along the index from one to the next."""
    live = (_card.table_id == _TABLE, _card.live)
    lowest = select(_card.readers).where(*live).order_by(_card.readers).limit(1)
    hops = select(lowest.scalar_subquery().label("label")).cte("hops", recursive=True)
    following = lowest.where(_card.readers > hops.c.label).scalar_subquery()
    hops = hops.union_all(select(following).where(hops.c.label.is_not(None)))
    top = select(func.max(_card.position)).where(*live, _card.readers == hops.c.label).scalar_subquery()
    return select(hops.c.label, top).where(hops.c.label.is_not(None))


# Building a statement costs more than running it, so each is built once.
_entry, _card, _key, _document = sql.entries.c, sql.cards.c, sql.keys.c, sql.documents.c
_TABLE: ColumnElement[str] = bindparam("table")
_WHICH: ColumnElement[str] = bindparam("which")

_LINK = select(sql.keys).where(_key.key == _WHICH)
_KEYS = select(sql.keys).where(_key.table_id == _TABLE).order_by(_key.link)
_JOINED = _KEYS.where(_key.joined_with == _WHICH)
_PICTURE = select(sql.pictures.c.media_type, sql.pictures.c.data).where(sql.pictures.c.id == _WHICH).limit(1)
_HEADS = select(sql.tables.c.id, _head(sql.tables.c.id)).where(sql.tables.c.id.in_(bindparam("tables")), SHOWN)
_STATE = select(_document.version, _document.body, _document.checksum, _head(_TABLE).label("head")).where(
    _document.table_id == _TABLE
)
_JOURNAL = select(_entry.version, _entry.body, _entry.checksum).where(_entry.table_id == _TABLE)
_ENTRY_OF = _JOURNAL.where(_entry.command == _WHICH)
_ENTRIES = _JOURNAL.where(_entry.seq.between(bindparam("low"), bindparam("high"))).order_by(_entry.seq)
_LEAPS = (
    select(_entry.seq, _entry.leaps_to, _entry.rewrites_from)
    .where(_entry.table_id == _TABLE, _entry.leaps_to.is_not(None))
    .where(_entry.seq > bindparam("low"), _entry.seq <= bindparam("high"))
    .order_by(_entry.seq.desc())
)
_LOG = select(_card.position, _card.live, _card.version, _card.body, _card.checksum).where(_card.table_id == _TABLE)
_CARD = _LOG.where(_card.id == _WHICH)
_PAGE = _LOG.where(_card.position < bindparam("below")).order_by(_card.position.desc()).limit(_ROWS_AT_A_TIME)
_LIVE_PAGE = _PAGE.where(_card.live, _card.readers == bindparam("label"))
_RULED_PAGE = _PAGE.where(_card.ruled)
_LABELS = _labels()


class Catalogue:
    """The server's tables and keys."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    def link(self, key: str) -> Link | None:
        return _link(_rows(self._engine, _LINK, which=key))

    def joined(self, table_id: str, joined_with: str) -> Link | None:
        return _link(_rows(self._engine, _JOINED, table=table_id, which=joined_with))

    def keys(self, table_id: str) -> dict[str, str]:
        return {row.link: row.key for row in _rows(self._engine, _KEYS, table=table_id)}

    def picture(self, picture_id: str) -> tuple[str, bytes] | None:
        """Its media type and bytes. Raises Damaged."""
        found = _rows(self._engine, _PICTURE, which=picture_id)
        return (found[0].media_type, whole_picture(found[0].data, picture_id)) if found else None

    def host_key(self) -> str:
        """Made when it is first asked for."""
        if not self.keys(""):
            new = insert(sql.keys).values(table_id="", link=HOST_LINK, key=Chance().new_key(HOST_LINK))
            try:
                with writing(self._engine).begin() as connection:
                    connection.execute(new)
            except IntegrityError:
                pass  # Another process has just made it.
            except SQLAlchemyError as error:
                raise StoreFault("Cannot write to the database", error) from None
        return self.keys("")[HOST_LINK]

    def heads(self, table_ids: Collection[str]) -> dict[str, int]:
        ids = list(table_ids)
        parts = (ids[start : start + _TABLES_AT_A_TIME] for start in range(0, len(ids), _TABLES_AT_A_TIME))
        return {row[0]: row[1] or 0 for part in parts for row in _rows(self._engine, _HEADS, tables=part)}

    def listings(self) -> list[TableListing]:
        """The most lately played first. A table that cannot be read is listed too, under the name `UNREADABLE`."""
        table = sql.tables.c.id
        times = select(_entry.at).where(_entry.table_id == table)
        played = times.where(~_entry.command.startswith(BY_THE_HOST)).order_by(_entry.seq.desc()).limit(1)
        imported = func.nullif(sql.tables.c.created, times.where(_entry.seq == 1).scalar_subquery())
        keys = [select(_key.key).where(_key.table_id == table, _key.link == link) for link in TABLE_LINKS]
        bodies = [
            select(column).where(_document.table_id == table, _document.kind == kind, _document.id == ONLY)
            for kind in ("controls", "settings")
            for column in (_document.version, _document.body, _document.checksum)
        ]
        wanted = select(table, *(each.scalar_subquery() for each in (played, *bodies, *keys)), imported).where(SHOWN)
        return sorted(map(_listing, _rows(self._engine, wanted)), key=lambda each: (-each.played, each.table))


def _link(found: Sequence[Any]) -> Link | None:
    return Link(found[0].table_id, found[0].link, found[0].key) if found else None


def _listing(row: Sequence[Any]) -> TableListing:
    name, rules, archived = UNREADABLE, "", False
    with suppress(Refusal):
        controls, settings = (DOCUMENTS.decode(row[at], unsealed(row[at + 1], row[at + 2], "")) for at in (2, 5))
        if isinstance(controls, Controls) and isinstance(settings, Settings):
            name, rules, archived = controls.name, settings.rules, controls.archived
    keys = {link: key or "" for link, key in zip(TABLE_LINKS, row[-4:-1], strict=True)}
    return TableListing(
        table=row[0], name=name, rules=rules, played=row[1] or 0, keys=keys, archived=archived, imported=row[-1]
    )


class TableArchive:
    """One table's documents, journal and log. It remembers the entries that it has read, so make one for each job."""

    def __init__(self, engine: Engine, table_id: str) -> None:
        self._engine = engine
        self._table = table_id
        self._entries: dict[int, Entry] = {}

    def __del__(self) -> None:
        # Letting go of a long history in one step would hold up every other thread. A correction holds one too.
        left = [*self._entries.values()]
        self._entries.clear()
        while left:
            if rewrite := left.pop().rewrite:
                left += rewrite.entries
                del rewrite

    def state(self) -> TableState:
        """One statement, so that the documents and the head belong together."""
        rows = self._rows(_STATE)
        if not rows:
            raise Refusal("not-found", "There is no such table.")
        state = TableState.of(self._table, rows[0].head, (opened(DOCUMENTS, row) for row in rows))
        if not (state.seq and state.get(Settings) and state.get(Controls)):
            raise Damaged("a part of it is missing")
        return state

    def entry(self, seq: int) -> Entry:
        if seq not in self._entries:
            # Whoever reads one entry goes on to those just below it. Damage to one of those matters only then.
            for row in self._rows(_ENTRIES, low=seq - 7, high=seq):
                with suppress(Refusal):
                    entry = opened(ENTRIES, row)
                    self._entries[entry.seq] = entry
        if seq not in self._entries:
            self._between(seq, seq)
            raise Damaged("a part of its history is missing")
        return self._entries[seq]

    def library(self) -> StoredLibrary:
        return StoredLibrary(self._engine, self._table)

    def entry_of(self, command: str) -> Entry | None:
        return next((opened(ENTRIES, row) for row in self._rows(_ENTRY_OF, which=command)), None)

    def entries_after(self, seq: int) -> list[Entry]:
        return self._between(seq + 1, _ABOVE_ALL)

    def entries_back(self, start: int) -> Iterator[Entry]:
        for high in range(start, 0, -_ROWS_AT_A_TIME):
            yield from (opened(ENTRIES, row) for row in reversed(self._run(max(1, high - _ROWS_AT_A_TIME + 1), high)))

    def entries_through(self, end: int) -> Iterator[Entry]:
        for low in range(1, end + 1, _ROWS_AT_A_TIME):
            yield from (opened(ENTRIES, row) for row in self._run(low, min(end, low + _ROWS_AT_A_TIME - 1)))

    def leaps(self, after: int, through: int) -> list[Leap]:
        return [Leap(*row) for row in self._rows(_LEAPS, low=after, high=through)] if after < through else []

    def live_card(self, card_id: str) -> Card | None:
        return next((opened(CARDS, r) for r in self._rows(_CARD, which=card_id) if r.live), None)

    def cards_back(
        self, before: str | None = None, *, ruled: bool = False, reader: Audience | None = None
    ) -> Iterator[Card]:
        """Given a `reader`, it passes over most of the live cards that they cannot see, without reading them."""
        below = _ABOVE_ALL if before is None else next((row.position for row in self._rows(_CARD, which=before)), 0)
        if ruled:
            piles = [self._pile(_RULED_PAGE, below)]
        else:
            piles = [
                self._pile(_LIVE_PAGE, min(below, top + 1), label=label)
                for label, top in self._rows(_LABELS)
                if reader is None or may_read(reader, label)
            ]
        for _, row in heapq.merge(*piles, key=lambda pair: pair[0], reverse=True):
            if row:
                yield opened(CARDS, row)

    def _pile(self, page: Executable, below: int, **values: object) -> Iterator[tuple[int, Any]]:
        """Positions and rows, newest first. A bare position comes first, so a merge reads only the piles it reaches."""
        yield below - 1, None
        while True:
            rows = self._rows(page, below=below, **values)
            yield from ((row.position, row) for row in rows)
            if len(rows) < _ROWS_AT_A_TIME:
                return
            below = rows[-1].position

    def _run(self, low: int, high: int) -> Sequence[Any]:
        rows = self._rows(_ENTRIES, low=low, high=high)
        if len(rows) != high - low + 1:
            raise Damaged("a part of its history is missing")
        return rows

    def _between(self, low: int, high: int) -> list[Entry]:
        return [opened(ENTRIES, row) for row in self._rows(_ENTRIES, low=low, high=high)]

    def _rows(self, statement: Executable, **values: object) -> Sequence[Any]:
        take_a_break()
        return _rows(self._engine, statement, table=self._table, **values)
