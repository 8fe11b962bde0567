"""One socket's life: the hello, and then its messages in the order sent.

A query that takes a while is left to finish beside the later messages. A command that does holds up only those that
could depend on it.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from msgspec import Struct, to_builtins
from websockets.exceptions import ConnectionClosed

from fracas_schema.answers import ClockAnswer
from fracas_schema.commands import AnyHostDo
from fracas_schema.documents import Seat
from fracas_schema.messages import (
    CLOSE_BAD_KEY,
    CLOSE_REOPEN,
    ClientMessage,
    Command,
    Done,
    Hello,
    HostWelcome,
    Invitation,
    Ping,
    Query,
    Upload,
)
from fracas_schema.queries import AskAddress, AskClock, AskLinks, AskSimulate, AskTables
from fracas_schema.values import Refusal
from fracas_server.importers.files import NO_FILES
from fracas_server.live.admission import Crowded
from fracas_server.live.client import DEAD_LINK, Client
from fracas_server.live.heavy import Line
from fracas_server.live.hosting import Hosting
from fracas_server.live.hub import Hub
from fracas_server.live.net.connection import Connection
from fracas_server.live.net.frames import Unreadable, decode
from fracas_server.live.net.pacing import Allowance
from fracas_server.live.queries import AnswerFields, QueryScheduler
from fracas_server.live.room import Room
from fracas_server.live.uploads import UploadBudgets, Uploads
from fracas_server.queries import answers
from fracas_server.store.reads import Link
from fracas_server.store.writer import UnknownOutcome
from fracas_server.table.visibility.audience import DISPLAY_LINK, PLAYER_LINK, SPECTATOR_LINK
from fracas_server.table.weight import is_quick

_BYTES_A_MESSAGE = 1024
"""A long frame counts as several messages, since it takes as long to check."""
_ANSWERS_IN_ORDER = 0.05
"""The seconds for which a query keeps its place, so that quick answers come in the order of their questions."""
_LONG_FRAME = 32 * 1024
_FRAMES, _OTHER_FRAMES = Line("seats’ long frames"), Line("other long frames")
_FAULT = "The server met a fault, and has logged it."
_ONLY_THE_HOST = "The host link only looks after tables. Open one with its GM link to play."


class Session:
    def __init__(
        self, hub: Hub, queries: QueryScheduler, budgets: UploadBudgets, hosting: Hosting, connection: Connection
    ) -> None:
        self._hosting = hosting
        self._hub, self._queries, self._budgets, self._services = hub, queries, budgets, hub.services
        self._client = Client(connection, hub.services.metrics)
        self._room: Room | None = None
        self._uploads: Uploads | None = None
        self._latest: dict[str, tuple[str, asyncio.Task[None]]] = {}
        """Of each kind of query that a socket has only one of at a time: its id, and the work on it."""
        self._asking: set[asyncio.Task[None]] = set()
        self._doing: asyncio.Task[None] | None = None
        self._allowance = Allowance(hub.services.limits.other_messages)
        self._held_back = 0.0

    async def run(self) -> None:
        client = self._client
        try:
            with suppress(ConnectionClosed):
                await self._admit()
                while True:
                    # A dismissed client is still read, or its answer to the close would never come.
                    await self._take(await client.connection.take())
        finally:
            for query in (*self._asking, *(task for _, task in self._latest.values())):
                query.cancel()
            if self._doing:
                await asyncio.wait([self._doing])
            if self._uploads:
                self._uploads.clear()
            if self._room:
                self._room.presence.leave(client)

    async def _admit(self) -> None:
        client, limits = self._client, self._services.limits
        patience = limits.hello_seconds
        try:
            while not client.dismissed:
                async with asyncio.timeout(patience):
                    frame = await client.connection.take()
                if not isinstance(hello := decode(frame), Hello):
                    raise Refusal("invalid", "The first message must be a hello with a key.")
                if (link := await self._hub.link(hello.key)) is None:
                    raise Refusal("forbidden", DEAD_LINK)
                if not hello.peek:
                    await self._welcome(link, hello)
                    return
                client.send(await self._invitation(link))
                patience = limits.naming_seconds
                await self._pace(len(frame))
        except TimeoutError:
            self._drop("silent", f"No hello came within {patience:g} seconds.")
        except UnknownOutcome:
            client.dismiss(CLOSE_REOPEN, "Connect again")
        except Refusal as refusal:
            client.refuse(None, refusal)
            # A browser forgets a key after 4401, which it must not do because the database was away.
            passing = refusal.code == "unavailable" or isinstance(refusal, Crowded)
            client.dismiss(CLOSE_REOPEN if passing else CLOSE_BAD_KEY, "The hello was refused")
        except ConnectionClosed:
            raise
        except Exception:
            self._services.fault("A hello failed")
            client.refuse(None, Refusal("unavailable", _FAULT))
            client.dismiss(CLOSE_REOPEN, "The hello was refused")

    async def _invitation(self, link: Link) -> Invitation:
        if not link.table:
            return Invitation(opens="host", table=None, name=None)
        state = (await self._hub.admission(link.table)).room.state
        name = state.controls.name
        if link.link == PLAYER_LINK:
            players = sorted({seat.name for seat in state.all(Seat).values() if seat.role == "player"})
            return Invitation(opens="join", table=link.table, name=name, players=tuple(players))
        if link.link == DISPLAY_LINK:
            return Invitation(opens="display", table=link.table, name=name)
        return Invitation(opens="spectator" if link.link == SPECTATOR_LINK else "seat", table=link.table, name=name)

    async def _welcome(self, link: Link, hello: Hello) -> None:
        if link.table:
            admission = await self._hub.admission(link.table)
            self._room = admission.room
            await admission.enter(self._client, link, hello)
        else:
            self._client.key = link.key
            self._client.send(HostWelcome())
        if link.link != SPECTATOR_LINK:
            self._allowance = Allowance(self._services.limits.seat_messages)

    async def _take(self, frame: bytes | str) -> None:
        client, weight = self._client, len(frame)
        if client.dismissed:
            return
        try:
            message = decode(frame) if weight < _LONG_FRAME else await self._decoded(frame)
        except Unreadable as unreadable:
            client.refuse(unreadable.id, unreadable)
        else:
            if self._doing and not _stands_alone(message):
                await asyncio.wait([self._doing])
                self._doing = None
            match message:
                case _ if client.dismissed:
                    return
                case Command() if self._room and not is_quick(self._room.state, message.do):
                    self._doing = self._beside(message.id, partial(self._command, message))
                case Command():
                    await self._guarded(message.id, self._command(message))
                case Query(ask=AskClock() | AskSimulate() | AskLinks()):
                    await self._guarded(message.id, self._query(message))
                case Query():
                    await self._ask(message)
                case Upload():
                    await self._guarded(message.id, self._upload(message))
                    weight -= len(message.data) if self._uploads else 0
                case Ping():
                    await self._guarded(None, self._ping(message))
                case Hello():
                    client.refuse(None, Refusal("invalid", "This socket has already said hello."))
        await self._pace(weight)

    async def _decoded(self, frame: bytes | str) -> ClientMessage:
        """A spectator's frames have a line to themselves, since anyone may be one."""
        table, line = (
            self._room.state.id if self._room else "",
            _FRAMES if self._client.audience.seat else _OTHER_FRAMES,
        )
        try:
            return await self._services.heavy.run(table, partial(decode, frame), line)
        except Refusal as refusal:
            raise refusal if isinstance(refusal, Unreadable) else Unreadable(refusal) from None

    async def _pace(self, weight: int) -> None:
        """A client that is too quick is read more slowly. Only one that then still does not wait for us is a flood."""
        wait, backlog = self._allowance.spend(1 + weight // _BYTES_A_MESSAGE), self._client.connection.backlog
        self._held_back = self._held_back + wait if backlog else 0.0
        if self._held_back > self._services.limits.flood_seconds:
            self._drop("flood", "This socket is sending too much too fast. Wait for the answers before sending more.")
        elif wait or backlog:
            # Taking a message that has already come would not let anyone else run.
            await asyncio.sleep(wait)

    def _drop(self, reason: str, message: str) -> None:
        self._services.metrics.dropped.labels(reason).inc()
        self._client.refuse(None, Refusal("limit", message))
        self._client.dismiss(CLOSE_REOPEN, "A limit was broken")

    async def _guarded(self, message_id: str | None, job: Awaitable[None]) -> None:
        """Whatever goes wrong, the client hears of it and nobody else does."""
        try:
            await job
        except Refusal as refusal:
            self._client.refuse(message_id, refusal)
        except UnknownOutcome:
            self._client.dismiss(CLOSE_REOPEN, "Connect again")
        except Exception:
            self._services.fault("A request failed")
            self._client.refuse(message_id, Refusal("unavailable", _FAULT))

    def _beside(self, message_id: str, job: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        async def guarded() -> None:
            await self._guarded(message_id, job())

        return self._services.start(guarded())

    async def _ask(self, query: Query) -> None:
        while len(self._asking) >= self._services.limits.queries_a_socket:
            await asyncio.wait(self._asking, return_when=asyncio.FIRST_COMPLETED)
        patience = 0 if self._asking else _ANSWERS_IN_ORDER
        self._asking.add(task := self._beside(query.id, partial(self._query, query)))
        task.add_done_callback(self._asking.discard)
        # Even with no patience the query begins here, and so takes the table and the uploads as they are now.
        await asyncio.wait([task], timeout=patience)

    def _table(self) -> Room:
        if self._room is None:
            raise Refusal("forbidden", _ONLY_THE_HOST)
        return self._room

    async def _command(self, command: Command) -> None:
        client, began = self._client, time.monotonic()
        files = self._uploads.files if self._uploads else NO_FILES
        if self._room is None and isinstance(command.do, AnyHostDo):
            client.send(Done(id=command.id, created=await self._hosting.do(client.key, command.id, command.do, files)))
        else:
            await self._table().command(client, command.id, command.do, files)
        self._services.metrics.commands.observe(time.monotonic() - began)

    async def _upload(self, chunk: Upload) -> None:
        if self._room:
            self._client.require_seat()
        self._uploads = self._uploads or Uploads(self._budgets.of(self._client.audience if self._room else None))
        self._uploads.take(chunk)
        self._client.send(Done(id=chunk.id))

    async def _ping(self, ping: Ping) -> None:
        self._table().presence.ping(self._client.require_seat(), ping.at)

    async def _query(self, query: Query) -> None:
        ask, client, began = query.ask, self._client, time.monotonic()
        match ask:
            case AskClock():
                self._table()
                self._answer(query.id, ClockAnswer(now=self._services.chance(query.id).now))
            case AskAddress():
                if self._room:
                    answers.require_right(self._room.state, client.audience, ask)
                self._supersede("query", query.id, partial(self._services.sharing.after, ask.after))
            case AskSimulate():
                room = self._table()
                answers.require_right(room.state, client.audience, ask)
                self._supersede("simulation", query.id, partial(self._queries.simulate, room, client, query.id, ask))
            case AskTables() if self._room is None:
                self._answer(query.id, await self._hosting.tables())
            case _:
                files = dict(self._uploads.files) if self._uploads else NO_FILES
                self._answer(query.id, await self._queries.answer(self._table(), client, ask, files))
                self._services.metrics.queries.observe(time.monotonic() - began)

    def _supersede(self, kind: str, query_id: str, job: Callable[[], Awaitable[Struct]]) -> None:
        """The job runs beside the socket's later messages, until it ends or another of its kind is asked for."""
        if (earlier := self._latest.get(kind)) and earlier[1].cancel():
            self._client.refuse(earlier[0], Refusal("stale", f"A newer {kind} has taken this one's place."))

        async def answer() -> None:
            self._answer(query_id, await job())

        self._latest[kind] = query_id, self._beside(query_id, answer)

    def _answer(self, query_id: str, answer: AnswerFields | Struct) -> None:
        fields = answer if isinstance(answer, dict) else to_builtins(answer)
        self._client.send({"type": "answer", "id": query_id} | fields)


def _stands_alone(message: ClientMessage) -> bool:
    """Whether no earlier command could change what comes of it."""
    return isinstance(message, Ping) or (isinstance(message, Query) and isinstance(message.ask, AskClock))
