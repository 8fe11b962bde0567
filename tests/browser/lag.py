"""A pytest plugin that puts every page at the end of an uneven line: `./run test -p tests.browser.lag tests/browser`.

A test that passes only because the server is quick then fails. Nothing is lost or reordered.
"""

import asyncio
import random
from collections import deque
from contextlib import suppress

import pytest
from websockets.http11 import Request

from fracas_server.live.net.connection import Connection

LONGEST = 0.25
"""In seconds."""


class Line:
    """Makes calls in the order in which they came, each at once or after a pause."""

    def __init__(self, pauses: random.Random):
        self._pauses, self._waiting = pauses, deque()

    def carrying(self, function):
        def late(*arguments):
            self._waiting.append((function, arguments))
            if len(self._waiting) == 1:
                self._pause()

        return late

    def _pause(self):
        pause = self._pauses.choice((0, self._pauses.uniform(0, LONGEST))) / len(self._waiting)
        asyncio.get_running_loop().call_later(pause, self._call)

    def _call(self):
        function, arguments = self._waiting.popleft()
        if self._waiting:
            self._pause()
        # The connection may have been cut meanwhile.
        with suppress(RuntimeError):
            function(*arguments)


@pytest.fixture(autouse=True)
def lag(monkeypatch):
    pauses, process_event = random.Random(), Connection.process_event

    def slow_down(connection, event):
        process_event(connection, event)
        if isinstance(event, Request) and "Mozilla" in event.headers.get("User-Agent", ""):
            down, transport = Line(pauses), connection.transport
            for name in ("write", "write_eof", "close"):
                setattr(transport, name, down.carrying(getattr(transport, name)))
            connection.data_received = Line(pauses).carrying(connection.data_received)

    monkeypatch.setattr(Connection, "process_event", slow_down)
    # Otherwise a crowd's frames are written past the transport.
    monkeypatch.setattr(Connection, "_note_clear", lambda connection: None)
