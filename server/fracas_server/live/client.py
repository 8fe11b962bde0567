"""One socket. Sending never waits, so a slow reader delays nobody."""

import asyncio

from fracas_schema.messages import Refused
from fracas_schema.values import Refusal
from fracas_server.live.net.connection import Connection, framed
from fracas_server.live.net.frames import encode
from fracas_server.live.net.metrics import Metrics
from fracas_server.table.visibility.audience import SPECTATORS, Audience

DEAD_LINK = "This link does not open anything here. It may have been replaced: ask the GM for a new one."


class Client:
    __slots__ = (
        "_closing",
        "_metrics",
        "audience",
        "connection",
        "key",
        "link",
        "looking_on",
        "silent",
        "wants_presence",
    )

    def __init__(self, connection: Connection, metrics: Metrics) -> None:
        self.connection = connection
        self.link = self.key = ""
        """The link that let this client in."""
        self.audience: Audience = SPECTATORS
        self.looking_on = False
        """A GM who is viewing the table as someone else."""
        self.wants_presence = False
        self.silent = False
        """Its device has stopped answering pings."""
        self._metrics = metrics
        self._closing: asyncio.Task[None] | None = None

    @property
    def dismissed(self) -> bool:
        return self._closing is not None

    def require_seat(self) -> str:
        if self.looking_on:
            raise Refusal("forbidden", "You are only viewing the table as someone else. Go back to your own seat.")
        if self.audience.seat is None:
            raise Refusal("forbidden", "A spectator cannot change anything.")
        return self.audience.seat

    def send(self, message: object) -> None:
        self.connection.write(framed(encode(message)))

    def refuse(self, message_id: str | None, refusal: Refusal) -> None:
        self._metrics.refusals.labels(refusal.code).inc()
        self.send(Refused(id=message_id, code=refusal.code, message=refusal.message))

    def dismiss(self, code: int, reason: str) -> None:
        """Close the socket after what has been sent. Nothing more is sent, and nothing more that it sends counts."""
        if self._closing is None:
            self.connection.mute()
            self._closing = asyncio.create_task(self.connection.close(code, reason))
