"""Many tables fighting as fast as they can, beside the released commit and boardgame.io making a trivial move."""

import asyncio
import itertools
import json
import re
import time
from contextlib import asynccontextmanager
from typing import NamedTuple

from tests.bench.fights import Fight, QuickWire
from tests.bench.released import RELEASED, unpack
from tests.bench.servers import Row, fracas, make_tables, peer, socket_io

WARM_UP, TURNS, SECONDS = 2, 7, 0.8
RULE_SETS = ("t2k", "adnd", "d100")


class Load(NamedTuple):
    """A server, and a player for each of its tables whose step returns whether it counts."""

    server: object
    players: list


async def rates(*loads, other_cpu=lambda: 0):
    """Steps a second of CPU. The servers take short turns, so that all meet the same machine."""

    async def play(step, until):
        count = 0
        while time.monotonic() < until:
            count += await step()
        return count

    async def turn(load):
        cpu, until = load.server.cpu() + other_cpu(), time.monotonic() + SECONDS
        counts = await asyncio.gather(*(play(step, until) for step in load.players))
        await load.server.pause()
        return sum(counts), load.server.cpu() + other_cpu() - cpu

    turns = [[await turn(load) for load in loads] for _ in range(WARM_UP + TURNS)][WARM_UP:]
    return [sum(count for count, _ in own) / sum(cpu for _, cpu in own) for own in zip(*turns, strict=True)]


@asynccontextmanager
async def _reading(sockets):
    async def read(socket):
        async for _ in socket:
            pass

    tasks = [asyncio.create_task(read(socket)) for socket in sockets]
    yield
    for task in tasks:
        assert task.cancel(), task.exception()


@asynccontextmanager
async def of_fracas(db, tables, tree=None):
    all_keys = make_tables(db, itertools.islice(itertools.cycle(RULE_SETS), tables), tree=tree)
    async with fracas(db, tree) as server:
        players, listeners = [], []
        for seed, keys in enumerate(all_keys):
            gm, player, watcher = [await QuickWire.join(server.port, keys[k]) for k in ("gm", "player", "spectator")]
            fight = Fight(gm, seed)
            await fight.hand_out(player.seat, 1)

            async def step(fight=fight):
                offer = fight.offer(fight.gm.view)
                await (fight.gm.do(**offer) if offer else fight.do_a_chore())
                return bool(offer)

            players.append(step)
            listeners += [player.socket, watcher.socket]
        async with _reading(listeners):
            yield Load(server, players)


@asynccontextmanager
async def of_boardgame(program, game, move_name, matches):
    def event(*arguments):
        return f"42/{game},{json.dumps(arguments)}"

    async with peer(*program) as server:
        players, listeners = [], []
        for match in map(str, range(matches)):
            mover, *others = sockets = [await socket_io(server.port, f"/{game},") for _ in range(3)]
            for socket, player in zip(sockets, ("0", "1", None), strict=True):
                await socket.send(event("sync", match, player, None, 2))
                while not (await socket.recv()).startswith(f'42/{game},["sync"'):
                    pass

            async def step(mover=mover, match=match, states=itertools.count()):  # noqa: B008
                move, state = (
                    {"type": "MAKE_MOVE", "payload": {"type": move_name, "args": [], "playerID": "0"}},
                    next(states),
                )
                await mover.send(event("update", move, state, match, "0"))
                while not re.search(f'"count":{state + 1}[,}}]', await mover.recv()):
                    pass
                return True

            players.append(step)
            listeners += others
        async with _reading(listeners):
            yield Load(server, players)


async def measure(folder, scale):
    tables = round(200 * scale)
    async with (
        of_fracas(folder / "throughput.db", tables) as now,
        of_fracas(folder / "released.db", tables, unpack(folder / "released")) as then,
        of_boardgame(["counter.cjs"], "counter", "add", tables) as counter,
    ):
        ours, released, trivial = await rates(now, then, counter)
    work = f"Committed combat commands a second of CPU: {tables} tables, three clients each"
    return [
        Row(
            work,
            f"{ours:,.0f}",
            f"{released:,.0f} (`{RELEASED}`)",
            f"{ours / released:.2f} ×",
            "at least 2 ×",
            ours >= 2 * released,
        ),
        Row(
            "The same, beside a move that adds 1 in memory",
            f"{ours:,.0f}",
            f"{trivial:,.0f} (boardgame.io)",
            f"{ours / trivial:.2f} ×",
            "",
            None,
        ),
    ]
