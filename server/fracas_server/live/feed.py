"""Keeps the clients of one audience up to date, with each update worked out and encoded once."""

import asyncio
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fracas_schema.journal import Entry
from fracas_schema.messages import Update
from fracas_schema.views import CardView, View
from fracas_server.live.client import Client
from fracas_server.live.net.connection import Connections, framed
from fracas_server.live.net.frames import encode
from fracas_server.table.state import TableState
from fracas_server.table.visibility.audience import SPECTATORS, Audience
from fracas_server.views.updates import update
from fracas_server.views.view import view, whole_view

# Between two slices of a crowd the loop is free, so the players never wait for all of it.
SLICE, _MOST_SLICES = 64, 80
# Writing costs the same for one update as for ten, so a crowd is written to in rounds, the further apart the larger
# it is. The longest gap and the round after it come to less than a quarter of a second.
_GAP_A_SPECTATOR, _LONGEST_GAP = 40e-6, 0.15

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
        self._connections, self._failed = connections, failed
        self._view = view(state, audience)
        self._state = state
        self._entries: list[Entry] = []
        self._outbox: list[tuple[bytes, bool]] = []
        """Frames, each with whether it is a notice."""
        self._groups: dict[tuple[int, bool], dict[asyncio.Transport, None]] = {}
        """The clients, by how many frames of the outbox came before they did, and by whether they want notices."""
        self._pump: asyncio.Task[None] | None = None
        self._foreseen: _Foreseen | None = None

    def join(self, client: Client, log: Log) -> View:
        """The view that the client's later updates will follow from."""
        self._cut()
        self.clients[client] = None
        self._groups.setdefault((len(self._outbox), client.wants_presence), {})[client.connection.transport] = None
        self.log = log
        return whole_view(self._view, log)

    def leave(self, client: Client) -> None:
        del self.clients[client]
        for group in self._groups.values():
            group.pop(client.connection.transport, None)
        if self._pump and not self.clients:
            self._pump.cancel()

    def advance(
        self, state: TableState, entries: Sequence[Entry], new_log: Log | None = None, page: Log | None = None
    ) -> None:
        """A few clients get the update at once. For a crowd, all that happens during one round goes in the next.

        A `new_log` is sent whole. The latest `page` is sent only if the changes to the cards would not lead to it.
        """
        self._state = state
        self._entries += entries
        if new_log is not None or any(entry.cards or entry.retracted for entry in entries):
            self.log = None
        if new_log is not None or page is not None or not self._is_crowd:
            self._cut(new_log, page)
        self._send()

    def foresee(self, state: TableState, entries: Sequence[Entry], page: Log | None) -> Callable[[], None]:
        """Gives work for a thread, after which an `advance` to the same state has only to send."""
        self._cut()
        self._send()
        old = self._view

        def work() -> None:
            self._foreseen = _Foreseen(old, state, *self._step(old, state, entries, None, page))

        return work

    def notify(self, notice: object) -> None:
        """Send a notice to those who asked for presence."""
        if self.wants_presence:
            self._outbox.append((framed(encode(notice)), True))
            self._send()

    @property
    def wants_presence(self) -> bool:
        """Whether any of its clients does, as a browser at the table does and a bot seldom."""
        return any(notices and group for (_, notices), group in self._groups.items())

    @property
    def _is_crowd(self) -> bool:
        return self._pump is not None or (len(self.clients) > SLICE and self.audience == SPECTATORS)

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
            self._outbox.append((frame, False))

    def _step(
        self, old: View, state: TableState, entries: Sequence[Entry], new_log: Log | None, page: Log | None
    ) -> tuple[View, bytes | None]:
        new = view(state, self.audience)
        change = update(old, new, entries if new_log is None else (), self.audience, page)
        if new_log is not None:
            change = change or Update()
            change = replace(change, set=(*change.set, (("log",), new_log)))
        return new, framed(encode(change)) if change else None

    def _send(self) -> None:
        if self._is_crowd:
            self._pump = self._pump or asyncio.create_task(self._serve_the_crowd())
        elif self._outbox:
            frame, is_notice = self._outbox.pop()
            for client in self.clients:
                if client.wants_presence or not is_notice:
                    client.connection.write(frame)

    async def _serve_the_crowd(self) -> None:
        try:
            while self._outbox or self._entries:
                began = time.monotonic()
                self._cut()
                if self._outbox:
                    await self._round()
                    gap = min(_LONGEST_GAP, _GAP_A_SPECTATOR * len(self.clients))
                    await asyncio.sleep(began + gap - time.monotonic())
        except Exception:
            self._failed()
        finally:
            self._pump = None

    async def _round(self) -> None:
        """One write to each client. Whoever joined part of the way through the outbox gets only the rest of it."""
        outbox, self._outbox = self._outbox, []
        groups = [(terms, list(group)) for terms, group in self._groups.items()]
        for skipped, notices in [terms for terms in self._groups if terms[0]]:
            self._groups.setdefault((0, notices), {}).update(self._groups.pop((skipped, notices)))
        for (skipped, notices), transports in groups:
            frames = b"".join([frame for frame, is_notice in outbox[skipped:] if notices or not is_notice])
            size = max(SLICE, len(transports) // _MOST_SLICES)
            for start in range(0, len(transports) if frames else 0, size):
                self._connections.write_to(transports[start : start + size], frames)
                await asyncio.sleep(0)
