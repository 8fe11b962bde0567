"""Many tables fighting as fast as they can, against as many boardgame.io matches making a trivial move."""

import asyncio
import itertools
import json
import re
import time

from tests.bench.fights import Fight, QuickWire
from tests.bench.servers import Row, fracas, make_tables, peer, socket_io

WARM_UP, SECONDS = 5, 12
RULE_SETS = ("t2k", "adnd", "d100")


async def _rate(server, players, listeners, other_cpu):
    """Steps a second, and the share of a core that the server used. Each player's step returns whether it counts."""
    count = 0

    async def play(step):
        nonlocal count
        while True:
            counts = await step()
            count += counts

    async def listen(socket):
        async for _ in socket:
            pass

    tasks = [asyncio.create_task(job) for job in (*map(play, players), *map(listen, listeners))]
    await asyncio.sleep(WARM_UP)
    count, cpu, began = 0, server.cpu() + other_cpu(), time.monotonic()
    await asyncio.sleep(SECONDS)
    seconds, cpu, counted = time.monotonic() - began, server.cpu() + other_cpu() - cpu, count
    for task in tasks:
        assert task.cancel(), task.exception()
    return counted / seconds, cpu / seconds


async def of_fracas(db, tables, other_cpu=lambda: 0):
    all_keys = make_tables(db, itertools.islice(itertools.cycle(RULE_SETS), tables))
    async with fracas(db) as server:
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
        return await _rate(server, players, listeners, other_cpu)


async def of_boardgame(program, game, move_name, matches, other_cpu=lambda: 0):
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
        return await _rate(server, players, listeners, other_cpu)


async def measure(folder, scale):
    tables = round(200 * scale)
    ours, our_share = await of_fracas(folder / "throughput.db", tables)
    theirs, their_share = await of_boardgame(["counter.cjs"], "counter", "add", tables)
    # A server that the clients or the machine left waiting is credited with the whole core.
    ratio = (ours / our_share) / (theirs / their_share)
    return [
        Row(
            f"Committed combat commands a second of CPU: {tables} tables, three clients each",
            f"{ours / our_share:,.0f} ({our_share:.0%} busy)",
            f"{theirs / their_share:,.0f} ({their_share:.0%} busy, boardgame.io)",
            f"{ratio:.2f} ×",
            "at least 0.5 ×",
            ratio >= 0.5,
        )
    ]
