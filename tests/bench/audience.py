"""One fight before a large audience, against a bare socket.io relay of the same updates."""

import asyncio
import itertools
import json
import statistics
import time
from typing import NamedTuple

from tests.bench.crowd import Crowd
from tests.bench.fights import Fight, QuickWire
from tests.bench.servers import Row, fracas, make_tables, peer, socket_io

APART, RUSHED = 0.3, 0.05
"""The seconds between two updates: one at a time, and twenty a second."""
FEW, MANY = 24, 120
"""The updates of each kind."""


class Phase(NamedTuple):
    cpu: float
    """Microseconds for each update and each spectator."""
    round_trip: float
    heard: list


async def _phase(server, crowds, size, gap, updates, step):
    """`step` causes one update, and returns whether its time is a player's round trip."""
    await server.settle()
    for crowd in crowds:
        crowd.report()
    cpu, began, trips = server.cpu(), time.monotonic(), []
    for number in range(updates):
        await asyncio.sleep(began + number * gap - time.monotonic())
        if gap == APART:
            # On a slow machine the last update may still be going out.
            await server.pause()
        sent = time.monotonic()
        if await step():
            trips.append(time.monotonic() - sent)
    await server.settle()
    spent = (server.cpu() - cpu) / updates / size * 1e6
    return Phase(spent, statistics.median(trips or [0]) * 1000, [heard for crowd in crowds for heard in crowd.report()])


async def _fracas(db, size):
    (keys,) = make_tables(db, ["t2k"])
    async with fracas(db) as server:
        gm, player = [await QuickWire.join(server.port, keys[link]) for link in ("gm", "player")]
        fight, sent_at = Fight(gm, seed=1), {}
        await fight.hand_out(player.seat, 2)
        await player.sync()

        async def step():
            sent, offer = time.monotonic(), fight.offer(player.view)
            if offer:
                await player.do(**offer)
                for card in player.latest_cards:
                    sent_at.setdefault(card["id"], sent)
            else:
                await gm.sync()
                await fight.do_a_chore()
                await player.sync()
            return bool(offer)

        for _ in range(30):
            await step()
        before = server.memory()
        with Crowd(server.port, size, keys["spectator"]) as crowd:
            await server.settle()
            memory = (server.memory() - before) / size / 1024
            earlier = set(sent_at)
            rushed = await _phase(server, [crowd], size, RUSHED, MANY, step)
            with Crowd(server.port, size, keys["spectator"]) as more:
                apart = await _phase(server, [crowd, more], 2 * size, APART, FEW, step)
    # Two commands that came close together reach the crowd as one update, which is one delivery.
    apart = apart._replace(cpu=apart.cpu * FEW / len(apart.heard[0]))
    lags = []
    for heard in rushed.heard:
        first = {card["id"]: at for at, update in reversed(heard) for card in update.get("cards", ())}
        lags += [(at - sent_at[card]) * 1000 for card, at in first.items() if card in sent_at and card not in earlier]
    return apart, rushed, memory, max(lags)


async def _relay(size, updates):
    async with peer("relay.cjs") as server:
        socket = await socket_io(server.port)
        frames = (f"421{json.dumps(['update', update], separators=(',', ':'))}" for update in itertools.cycle(updates))

        async def exchange():
            await socket.send(next(frames))
            return await socket.recv()

        for _ in range(1000):
            await exchange()
        before = server.memory()
        with Crowd(server.port, size) as crowd:
            await server.settle()
            memory = (server.memory() - before) / size / 1024
            round_trip = (await _phase(server, [crowd], size, APART, 7, exchange)).round_trip
            with Crowd(server.port, size) as more:
                apart = await _phase(server, [crowd, more], 2 * size, APART, FEW, exchange)
            rushed = await _phase(server, [crowd], size, RUSHED, MANY, lambda: socket.send(next(frames)))
    assert len(rushed.heard[-1]) == MANY
    return apart, rushed, memory, round_trip


async def measure(folder, scale):
    size = round(5000 * scale)
    apart, rushed, memory, lag = await _fracas(folder / "audience.db", size)
    their_apart, their_rushed, their_memory, their_trip = await _relay(size, [update for _, update in apart.heard[0]])

    def row(work, ours, theirs, unit, most):
        ratio = ours / theirs
        figures = f"{ours:.1f} {unit}", f"{theirs:.1f} {unit} (socket.io)", f"{ratio:.2f} ×", f"at most {most} ×"
        return Row(work, *figures, ratio <= most)

    return [
        row(f"CPU a delivery to {2 * size:,} spectators, one update at a time", apart.cpu, their_apart.cpu, "µs", 0.5),
        row(f"The same to {size:,}, at 20 updates a second", rushed.cpu, their_rushed.cpu, "µs", 0.33),
        Row("The furthest that a spectator was then behind", f"{lag:.0f} ms", "", "", "at most 250 ms", lag <= 250),
        row(f"A player's median round trip while {size:,} watch", rushed.round_trip, their_trip, "ms", 0.25),
        Row(
            "Memory for each idle spectator",
            f"{memory:.1f} KiB",
            f"{their_memory:.1f} KiB (socket.io)",
            "",
            "at most 25 KiB",
            memory <= 25,
        ),
    ]
