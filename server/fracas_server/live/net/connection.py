"""A connection that is written to without waiting, and is cut if its other end stops reading."""

import asyncio
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.server import Server, ServerConnection
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.http11 import Request, Response
from websockets.protocol import OPEN, Event
from websockets.server import ServerProtocol

from fracas_server.live.net.limits import Limits
from fracas_server.live.net.metrics import Metrics

_CHUNK = 1 << 17


def framed(message: bytes) -> bytes:
    """A message as it goes on the wire. A server's frames are not masked, so one serves every client."""
    return Frame(Opcode.BINARY, message).serialize(mask=False)


@dataclass
class Connections:
    """Every connection of one server, from the moment that it is accepted."""

    limits: Limits
    metrics: Metrics
    by_transport: dict[asyncio.Transport, "Connection"] = field(default_factory=dict)
    clear: dict[asyncio.Transport, int] = field(default_factory=dict)
    """The file descriptors of those that are open, are not encrypted and have nothing waiting to be written."""

    @property
    def full(self) -> bool:
        return len(self.by_transport) > self.limits.connections

    def cut_all(self) -> None:
        for transport in list(self.by_transport):
            transport.abort()

    def write_to(self, transports: Iterable[asyncio.Transport], frames: bytes) -> None:
        """A crowd's objects do not fit in the processor's cache, so this touches as few of them as it can."""
        clear, size = self.clear, len(frames)
        for transport in transports:
            try:
                sent = os.write(clear[transport], frames)
            except (KeyError, OSError):
                # The transport will meet the same error, and knows what to do about it.
                sent = 0
            if sent < size and (connection := self.by_transport.get(transport)):
                connection.write(frames[sent:])


class Connection(ServerConnection):
    """Once its request has come, it is `paused` whenever anything is waiting to be written."""

    def __init__(self, connections: Connections, protocol: ServerProtocol, server: Server, **options: Any) -> None:
        super().__init__(protocol, server, **options)
        self.backlog = 0
        """Messages that have come and have not been taken."""
        self.most_unread = connections.limits.spectator_unread
        self._muted = False
        self._connections = connections
        self._deadline: asyncio.TimerHandle | None = None
        self._owed = self._longest = 0

    def write(self, frames: bytes) -> None:
        if not self._muted and (not self.paused or self._has_room(len(frames))):
            self.transport.write(frames)

    def mute(self) -> None:
        """Write nothing more."""
        self._muted = True
        self._connections.clear.pop(self.transport, None)

    async def take(self) -> bytes | str:
        message = await self.recv()
        self.backlog -= 1
        return message

    async def deliver(self, response: Response, body: bytes) -> None:
        """Answer a plain HTTP request and close. It may take as long as the other end keeps reading."""
        self.transport.write(response.serialize())
        for start in range(0, len(body), _CHUNK):
            if self.transport.is_closing():
                break
            self.transport.write(body[start : start + _CHUNK])
            try:
                await self.drain()
            except OSError:
                break
        self.transport.close()
        await self.wait_closed()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._connections.by_transport[self.transport] = self
        self._deadline = self.loop.call_later(self._connections.limits.request_seconds, self._cut, "silent")

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        del self._connections.by_transport[self.transport]
        self.mute()
        self._relax()

    def send_data(self) -> None:
        super().send_data()
        # Every closing handshake passes through here, and no message may follow one.
        if self.protocol.state > OPEN:
            self.mute()

    def process_event(self, event: Event) -> None:
        super().process_event(event)
        if isinstance(event, Request):
            # A TLS transport pauses at its limit and a plain one above it. Before now, TLS had its own things to send.
            self.transport.set_write_buffer_limits(1 if self.transport.get_extra_info("sslcontext") else 0, 0)
            self._relax()
            self._note_clear()
        elif isinstance(event, Frame):
            if event.opcode in DATA_OPCODES:
                self.backlog += event.fin
            elif self.paused and event.opcode is Opcode.PING:
                # The library has written a pong, which the other end is not reading either.
                self._has_room(len(event.data) + 2)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._longest = self.transport.get_write_buffer_size()
        self._expect_progress()
        self._connections.clear.pop(self.transport, None)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._relax()
        self._note_clear()

    def _note_clear(self) -> None:
        # On Windows a socket is no file.
        if os.name == "posix" and not (self._muted or self.paused or self.transport.get_extra_info("sslcontext")):
            self._connections.clear[self.transport] = self.transport.get_extra_info("socket").fileno()

    def _has_room(self, length: int) -> bool:
        # One long answer is not held against a client that is busy reading it.
        if self.transport.get_write_buffer_size() > self.most_unread + self._longest:
            self._cut("behind")
            return False
        self._owed += length
        self._longest = max(self._longest, length)
        return True

    def _expect_progress(self) -> None:
        self._relax()
        self._owed = self.transport.get_write_buffer_size()
        self._deadline = self.loop.call_later(self._connections.limits.stall_seconds, self._check_progress)

    def _check_progress(self) -> None:
        if self.transport.get_write_buffer_size() < self._owed:
            self._expect_progress()
        else:
            self._cut("stalled")

    def _relax(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None

    def _cut(self, reason: str) -> None:
        """A polite close would wait behind all that has not been read."""
        if not self.transport.is_closing():
            self._connections.metrics.dropped.labels(reason).inc()
        self.mute()
        self.transport.abort()
