"""Writes to a crowd a row at a time, each row in its turn.

A write costs about the same for one update as for ten, so a row rests after its turn, the longer the larger the crowd.
It then gets all that has happened up to that moment, so nobody is much further behind than one rest.
"""

import asyncio
import math
import time
from collections import deque
from dataclasses import dataclass, field

from fracas_server.live.net.connection import Connections

ROW = 64
"""Between two rows the loop is free, so the players never wait for all of a crowd."""

_MOST_TURNS = 80
"""Past so many rows, several share a turn. On a busy server each turn waits behind all other work."""

_REST_A_SPECTATOR = 40e-6
_LONGEST_REST = 0.19
"""With the command before it and the write after it, this stays under a quarter of a second."""


@dataclass(eq=False)
class _Row:
    wants_notices: bool
    transports: dict[asyncio.Transport, None] = field(default_factory=dict)
    owed: list[bytes] = field(default_factory=list)
    served: float = -math.inf


class Rota:
    def __init__(self, connections: Connections) -> None:
        self._connections = connections
        self._rows: deque[_Row] = deque()
        self._size = 0

    @property
    def owes(self) -> bool:
        return any(row.owed for row in self._rows)

    @property
    def wants_notices(self) -> bool:
        return any(row.wants_notices for row in self._rows)

    def join(self, transport: asyncio.Transport, *, wants_notices: bool) -> None:
        """It gets only what is posted from now on."""
        self._size += 1
        self._seat(_Row(wants_notices, {transport: None}))

    def leave(self, transport: asyncio.Transport) -> None:
        row = next(row for row in self._rows if transport in row.transports)
        del row.transports[transport]
        self._size -= 1
        if not row.transports:
            self._rows.remove(row)

    def post(self, frame: bytes, *, is_notice: bool) -> None:
        for row in self._rows:
            if row.wants_notices or not is_notice:
                row.owed.append(frame)

    async def next_turn(self) -> None:
        """Let other work go on, until the first row has rested."""
        rest = min(_LONGEST_REST, _REST_A_SPECTATOR * self._size)
        await asyncio.sleep(self._rows[0].served + rest - time.monotonic())

    def serve(self) -> None:
        """One write to each socket whose turn it is."""
        for _ in range(math.ceil(len(self._rows) / _MOST_TURNS)):
            row = self._rows.popleft()
            if row.owed:
                self._connections.write_to(row.transports, b"".join(row.owed))
            row.owed, row.served = [], time.monotonic()
            self._seat(row)

    def _seat(self, row: _Row) -> None:
        """Put a row that is owed nothing last. One that is half empty joins another, or rows would only get shorter."""
        room = ROW - len(row.transports)
        for other in reversed(self._rows) if room >= ROW // 2 else ():
            if len(other.transports) <= room and other.wants_notices == row.wants_notices and not other.owed:
                other.transports |= row.transports
                return
        self._rows.append(row)
