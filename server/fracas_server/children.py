"""Child processes that work on any event loop. The one that PostgreSQL needs on Windows has none of its own."""

import asyncio
import subprocess
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any


class Child:
    """A thread reads its output. Raises OSError if it cannot be started; `options` are those of `Popen`."""

    def __init__(self, command: Sequence[str], given: bytes | None = None, **options: Any) -> None:
        """`given` is all its input, which it must read before it writes. Without that, its input stays open."""
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[bytes] = asyncio.Queue()
        self._ended = asyncio.Event()
        threading.Thread(target=self._attend, args=(given,), name="fracas-child", daemon=True).start()

    async def line(self) -> bytes:
        """The next line of its output, which is empty once it has ended."""
        return await self._lines.get()

    def close_input(self) -> None:
        assert self.process.stdin
        with suppress(OSError):
            self.process.stdin.close()

    async def wait(self) -> int:
        await self._ended.wait()
        return self.process.returncode

    def _attend(self, given: bytes | None) -> None:
        assert self.process.stdin and self.process.stdout
        if given is not None:
            with suppress(OSError):
                self.process.stdin.write(given)
            self.close_input()
        with suppress(RuntimeError), self.process.stdout as output:  # The loop has closed, so nobody is waiting.
            for line in output:
                self._loop.call_soon_threadsafe(self._lines.put_nowait, line)
            self.process.wait()
            self._loop.call_soon_threadsafe(self._lines.put_nowait, b"")
            self._loop.call_soon_threadsafe(self._ended.set)
