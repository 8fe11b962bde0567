"""The tables that are open on this server."""

import asyncio
import logging
import time
from functools import partial

from fracas_schema.values import Refusal
from fracas_server.live.admission import Admission
from fracas_server.live.downloads import Downloads
from fracas_server.live.heavy import PLAY
from fracas_server.live.net.pacing import Lane
from fracas_server.live.peers import Attending, Fetched, News, Pointed
from fracas_server.live.room import Room
from fracas_server.live.services import Services
from fracas_server.store import notices
from fracas_server.store.engines import StoreFault
from fracas_server.store.reads import Link, TableArchive
from fracas_server.store.writer import UnknownOutcome
from fracas_server.table.state import TableState

log = logging.getLogger(__name__)

_PATIENCE = 3
"""The seconds that a health check, or stopping, waits for the database."""


class Hub:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.downloads = Downloads(services)
        self._tables: dict[str, Admission] = {}
        self._last_used: dict[str, float] = {}
        self._keys, self._health = (Lane(1, services.limits.connections) for _ in range(2))
        self._closed = self._keys_failing = False
        services.metrics.tables.set_function(lambda: len(self._tables))
        services.start(self._keep_watch())
        if services.peers.possible:
            services.start(self._listen())
            services.start(services.peers.keep_telling())

    async def link(self, key: str) -> Link | None:
        try:
            link = await self._keys.run(key, partial(self.services.read, self.services.catalogue.link, key))
        except StoreFault as fault:
            # The client is not told the cause, and a crowd that keeps trying must not flood the log with it.
            log.log(logging.DEBUG if self._keys_failing else logging.ERROR, "%s", fault)
            self._keys_failing = True
            raise
        self._keys_failing = False
        return link

    async def admission(self, table_id: str) -> Admission:
        """The way into a table, which is read from its documents if it is not in memory."""
        while not self.room(table_id):
            await self._open(table_id)
        self._last_used[table_id] = time.monotonic()
        return self._tables[table_id]

    async def healthy(self) -> bool:
        """Whether the database answers."""
        try:
            async with asyncio.timeout(_PATIENCE):
                await self._health.run(None, partial(self.services.read, self.services.catalogue.heads, [""]))
        except (Refusal, TimeoutError):
            return False
        return True

    async def close(self) -> None:
        """A command that is being saved gets its `done` first."""
        self._closed = True

        async def close(room: Room) -> None:
            try:
                async with asyncio.timeout(_PATIENCE):
                    await room.lock.acquire()
                room.lock.release()
            except TimeoutError:
                log.warning("Table %s is closing with a command unanswered", room.state.id)
            room.close(1001, "The server is stopping")

        await asyncio.gather(*(close(admission.room) for admission in self._tables.values()))

    def room(self, table_id: str) -> Room | None:
        """If it is in memory."""
        admission = self._tables.get(table_id)
        return admission.room if admission and not admission.room.closed else None

    async def _open(self, table_id: str) -> None:
        def read() -> TableState | None:
            if self.room(table_id):
                return None
            state = TableArchive(self.services.engine, table_id).state()
            # The first table of a rule set imports it.
            _ = state.rules
            return state

        state = await self.services.heavy.run(table_id, read, PLAY, same="opening")
        if self._closed:
            raise UnknownOutcome
        if state and not self.room(table_id):
            self._tables[table_id] = Admission(self.services, Room(self.services, state))
            self._last_used[table_id] = time.monotonic()

    async def _keep_watch(self) -> None:
        failing = False
        while True:
            await asyncio.sleep(self.services.limits.poll_seconds)
            try:
                self._tick()
                await self._poll()
                failing = False
            except Refusal as refusal:
                log.log(logging.DEBUG if failing else logging.ERROR, "%s", refusal)
                failing = True
            except Exception:
                self.services.fault("Could not poll the open tables")

    def _tick(self) -> None:
        """A table that nobody is at leaves memory. What it would have done by itself waits until it is next opened."""
        now = time.monotonic()
        self.services.heavy.tidy()
        for table_id, admission in list(self._tables.items()):
            room = admission.room
            room.presence.tick()
            if room.presence.feeds or admission.busy:
                self._last_used[table_id] = now
            elif room.closed or now - self._last_used[table_id] > self.services.limits.idle_seconds:
                room.close()
                del self._tables[table_id], self._last_used[table_id]

    async def _poll(self) -> None:
        """This covers a lost notice, and the command line writing to SQLite."""
        rooms = {table_id: (room, room.state.seq) for table_id in self._tables if (room := self.room(table_id))}
        heads = await self.services.read(self.services.catalogue.heads, list(rooms)) if rooms else {}
        for table_id, (room, seq) in rooms.items():
            if table_id not in heads:
                room.close_as_deleted()
            elif heads[table_id] < seq:
                log.warning("The database has gone back on table %s, which will be read again", table_id)
                room.close()
            else:
                room.hear_of(heads[table_id])

    async def _listen(self) -> None:
        async for notice in notices.listen(self.services.engine):
            if isinstance(notice, notices.Committed) and (room := self.room(notice.table)):
                room.hear_of(notice.seq)
            elif isinstance(notice, notices.Told):
                for node, news in self.services.peers.read(notice.payload):
                    self._hear(node, news)

    def _hear(self, node: str, news: News) -> None:
        match news:
            case Fetched(ticket):
                self.downloads.spend(ticket)
            case Attending(table, presence) if room := self.room(table):
                room.presence.hear(node, presence)
            case Pointed(table, ping) if room := self.room(table):
                room.presence.show(ping)
