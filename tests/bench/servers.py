"""The servers under test, each in a process of its own on one core, and what the benchmarks report."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import psutil
from websockets.asyncio.client import connect

from fracas_schema.commands import TableCreate
from fracas_server.cli.tables import create_table
from fracas_server.store.database import open_database

HERE = Path(__file__).parent
CORES = sorted(os.sched_getaffinity(0))
SOCKET_IO = "/socket.io/?EIO=4&transport=websocket"


class Row(NamedTuple):
    work: str
    ours: str
    theirs: str
    result: str
    target: str
    met: bool | None
    """None where there is no target."""


class Running(NamedTuple):
    port: int
    process: psutil.Process

    def cpu(self):
        """Seconds, in the kernel and out, over all its threads."""
        # This is the clock that clock_getcpuclockid(3) gives on Linux. /proc counts only in hundredths.
        return time.clock_gettime(~self.process.pid << 3 | 2)

    def memory(self):
        return self.process.memory_info().rss

    async def settle(self):
        """Returns once it has nothing left to do."""
        while True:
            before = self.cpu()
            await asyncio.sleep(0.3)
            if self.cpu() - before < 0.01:
                return

    async def pause(self):
        """Returns once its event loop is waiting."""
        while self.process.status() == psutil.STATUS_RUNNING:  # noqa: ASYNC110
            await asyncio.sleep(0.001)


def _environment(tree):
    path = tree and os.pathsep.join(str(tree / package) for package in ("schema", "rules", "server"))
    return os.environ | ({"PYTHONPATH": path} if path else {})


@asynccontextmanager
async def _running(*command, tree=None):
    process = await asyncio.create_subprocess_exec(
        *command,
        stdout=subprocess.PIPE,
        env=_environment(tree) | {"NODE_ENV": "production"},
        preexec_fn=lambda: os.sched_setaffinity(0, CORES[:1]),
    )
    try:
        greeting = (await asyncio.wait_for(process.stdout.readline(), 60)).decode()
        yield Running(int(re.search(r"127\.0\.0\.1:(\d+)", greeting)[1]), psutil.Process(process.pid))
    finally:
        process.terminate()
        await process.wait()


def fracas(db, tree=None):
    """`tree` is another checkout to run."""
    options = "--db", db, "--port=0", "--no-browser", "--no-links"
    return _running(sys.executable, "-m", "fracas_server", "serve", *options, tree=tree)


def peer(script, *arguments):
    return _running("node", HERE / script, *arguments)


def make_tables(db, rule_sets, *, demo=True, tree=None):
    """The keys of one new table for each rule set named."""
    if tree:
        call = f"make_tables({str(db)!r}, {list(rule_sets)}, demo={demo})"
        program = f"import json; from tests.bench.servers import make_tables; print(json.dumps({call}))"
        return json.loads(subprocess.check_output([sys.executable, "-c", program], cwd=tree, env=_environment(tree)))
    engine = open_database(str(db))
    try:
        return [create_table(engine, TableCreate(name="Bench", rules=rules, demo=demo)).keys for rules in rule_sets]
    finally:
        engine.dispose()


async def socket_io(port, namespace=""):
    """A plain websocket that has joined a namespace. It costs the client no more than one of Fracas's does."""
    socket = await connect(f"ws://127.0.0.1:{port}{SOCKET_IO}", proxy=None, compression=None, ping_interval=None)
    await socket.recv()
    await socket.send(f"40{namespace}")
    await socket.recv()
    return socket
