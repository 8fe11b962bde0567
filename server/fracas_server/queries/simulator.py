"""Runs simulations in child processes of the lowest priority, so that they never delay play.

The child is this module, run as a program. It reads one `_Job` and writes a line of JSON for each `_Report`.
"""

import asyncio
import contextlib
import itertools
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence

import msgspec
from msgspec import Struct

from fracas_rules.interface import load_rules, simulate
from fracas_schema.answers import Simulation
from fracas_schema.documents import Settings
from fracas_schema.exchanges import Inputs
from fracas_schema.values import Code, Data, Refusal
from fracas_server.children import Child

MOST_AT_ONCE = 2
MOST_SECONDS = 120
ENOUGH_SECONDS = 100.0
"""The child then answers with the fights that it has played."""

_running = 0


class _Job(Struct, frozen=True):
    ruleset_id: str
    settings: Data
    house: Mapping[str, Sequence[Data]]
    inputs: Inputs
    fights: int
    seed: int
    seconds: float
    least: int = 0
    """It plays at least so many fights, however long they take."""


class _Report(Struct, frozen=True, omit_defaults=True):
    done: int = 0
    result: Simulation | None = None
    refusal: tuple[Code, str] | None = None


async def simulate_apart(
    ruleset_id: str,
    settings: Data,
    house: Mapping[str, Sequence[Data]],
    inputs: Inputs,
    fights: int,
    seed: int,
    progress: Callable[[int, int], None],
) -> Simulation:
    """`progress` is given the fights done and the fights in all. Cancelling this kills the child.

    Raises a Refusal: the simulation's own, `busy` if too many are running, `limit` if it takes too long, or
    `unavailable` if the child fails.
    """
    global _running
    if _running >= MOST_AT_ONCE:
        raise Refusal("busy", "Other simulations are running. Try again in a moment.")
    _running += 1
    try:
        return await _run(_Job(ruleset_id, settings, house, inputs, fights, seed, ENOUGH_SECONDS), progress)
    finally:
        _running -= 1


async def simulate_briefly(settings: Settings, inputs: Inputs, fights: int, seed: int, seconds: float) -> Simulation:
    """It stops after `seconds`, once it has played a fifth of the fights. Raises a Refusal.

    It takes none of the places of `simulate_apart`.
    """
    job = _Job(settings.rules, settings.values, settings.house, inputs, fights, seed, seconds, least=fights // 5)
    return await _run(job, lambda done, total: None)


async def _run(job: _Job, progress: Callable[[int, int], None]) -> Simulation:
    try:
        async with asyncio.timeout(MOST_SECONDS):
            return await _in_a_child(job, progress)
    except TimeoutError:
        raise Refusal("limit", f"The simulation took over {MOST_SECONDS} seconds. Ask for fewer fights.") from None


async def _in_a_child(job: _Job, progress: Callable[[int, int], None]) -> Simulation:
    try:
        # -P keeps the server's working folder off the child's import path.
        child = Child(
            (sys.executable, "-P", "-m", __name__),
            msgspec.msgpack.encode(job),
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
    except OSError as error:
        raise Refusal("unavailable", f"The simulation could not be started: {error.strerror}.") from None
    try:
        if sys.platform != "win32":
            # Set from here, so that the child's imports already run at this priority.
            with contextlib.suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, child.process.pid, 19)
        while (line := await child.line()).endswith(b"\n"):
            report = msgspec.json.decode(line, type=_Report)
            if report.refusal:
                raise Refusal(*report.refusal)
            if report.result:
                return report.result
            progress(report.done, job.fights)
        raise Refusal("unavailable", "The simulation stopped unexpectedly. The server’s output may say why.")
    finally:
        child.process.kill()
        await child.wait()


def _work() -> None:
    # Ctrl-C reaches the whole process group, and the server is the one to act on it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # Should the server die, the next report ends this process without a traceback.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr

    def send(report: _Report) -> None:
        pipe.write(msgspec.json.encode(report) + b"\n")
        pipe.flush()

    job = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=_Job)
    try:
        rules = load_rules(job.ruleset_id, job.settings, job.house)
        until = time.monotonic() + job.seconds
        played = itertools.count(1)

        def enough() -> bool:
            return next(played) >= job.least and time.monotonic() > until

        result = simulate(rules, job.inputs, job.fights, job.seed, lambda done: send(_Report(done)), enough)
        send(_Report(result=result))
    except Refusal as refusal:
        send(_Report(refusal=(refusal.code, refusal.message)))


if __name__ == "__main__":
    _work()
