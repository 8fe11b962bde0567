"""Keeps the clients of one audience up to date, with each update worked out and encoded once."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fracas_schema.journal import Entry
from fracas_schema.messages import Update
from fracas_schema.views import CardView, View
from fracas_server.live.client import Client
from fracas_server.live.net.connection import Connections, framed
from fracas_server.live.net.frames import encode
from fracas_server.live.net.rota import ROW, Rota
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import SPECTATORS, Audience
from fracas_server.views.updates import update
from fracas_server.views.view import view, whole_view

Log = tuple[CardView, ...]


class _Foreseen(NamedTuple):
    old: View
    state: TableState
    new: View
    frame: bytes | None


class Feed:
    def __init__(
        self, audience: Audience, state: TableState, connections: Connections, failed: Callable[[], None]
    ) -> None:
        self.audience = audience
        self.clients: dict[Client, None] = {}
        self.log: Log | None = None
        """The latest page of the log, while it is known to be current."""
        self._rota, self._failed = Rota(connections), failed
        self._view = view(state, audience)
        self._state = state
        self._entries: list[Entry] = []
        self._pump: asyncio.Task[None] | None = None
        self._foreseen: _Foreseen | None = None

    def join(self, client: Client, log: Log) -> View:
        """The view that the client's later updates will follow from."""
        self._cut()
        self.clients[client] = None
        self._rota.join(client.connection.transport, wants_notices=client.wants_presence)
        self.log = log
        return whole_view(self._view, log)

    def leave(self, client: Client) -> None:
        del self.clients[client]
        self._rota.leave(client.connection.transport)
        if self._pump and not self.clients:
            self._pump.cancel()

    def advance(
        self, state: TableState, entries: Sequence[Entry], new_log: Log | None = None, page: Log | None = None
    ) -> None:
        """A few clients get the update at once. For a crowd, it is worked out at the next row's turn.

        A `new_log` is sent whole. The latest `page` is sent only if the changes to the cards would not lead to it.
        """
        self._state = state
        self._entries += entries
        if new_log is not None or any(entry.cards or entry.retracted for entry in entries):
            self.log = None
        if new_log is not None or page is not None or not self._is_crowd:
            self._cut(new_log, page)
        else:
            self._start_the_pump()

    def foresee(self, state: TableState, entries: Sequence[Entry], page: Log | None) -> Callable[[], None]:
        """Gives work for a thread, after which an `advance` to the same state has only to send."""
        self._cut()
        old = self._view

        def work() -> None:
            self._foreseen = _Foreseen(old, state, *self._step(old, state, entries, None, page))

        return work

    def notify(self, notice: object) -> None:
        """Send a notice to those who asked for presence."""
        if self.wants_presence:
            self._send(framed(encode(notice)), is_notice=True)

    @property
    def wants_presence(self) -> bool:
        """Whether any of its clients does, as a browser at the table does and a bot seldom."""
        return self._rota.wants_notices

    @property
    def _is_crowd(self) -> bool:
        return self._pump is not None or (len(self.clients) > ROW and self.audience == SPECTATORS)

    def _cut(self, new_log: Log | None = None, page: Log | None = None) -> None:
        """Turn what has happened since the last cut into one frame."""
        if not self._entries:
            return
        entries, self._entries = self._entries, []
        ready, self._foreseen = self._foreseen, None
        if ready and ready.old is self._view and ready.state is self._state and new_log is None:
            self._view, frame = ready.new, ready.frame
        else:
            self._view, frame = self._step(self._view, self._state, entries, new_log, page)
        if frame:
            self._send(frame, is_notice=False)

    def _step(
        self, old: View, state: TableState, entries: Sequence[Entry], new_log: Log | None, page: Log | None
    ) -> tuple[View, bytes | None]:
        new = view(state, self.audience)
        change = update(old, new, entries if new_log is None else (), self.audience, page)
        if new_log is not None:
            change = change or Update()
            change = replace(change, set=(*change.set, (("log",), new_log)))
        return new, framed(encode(change)) if change else None

    def _send(self, frame: bytes, *, is_notice: bool) -> None:
        if self._is_crowd:
            self._rota.post(frame, is_notice=is_notice)
            self._start_the_pump()
        else:
            for client in self.clients:
                if client.wants_presence or not is_notice:
                    client.connection.write(frame)

    def _start_the_pump(self) -> None:
        self._pump = self._pump or asyncio.create_task(self._serve_the_crowd())

    async def _serve_the_crowd(self) -> None:
        try:
            while self._entries or self._rota.owes:
                await self._rota.next_turn()
                self._cut()
                if self._rota.owes:
                    self._rota.serve()
        except Exception:
            self._failed()
        finally:
            self._pump = None
