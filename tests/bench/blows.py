"""Frames a second while blows play on a crowded board, against an empty one: python -m tests.bench.blows"""

import asyncio
import statistics
import sys

from tests.bench.panning import GRID, SIDE, TOKENS, WALLS, crowd
from tests.browser.pages.board import token
from tests.browser.pages.gm import BOBBI, VIKTOR
from tests.browser.pages.ringside import MOVING, deal
from tests.browser.pages.room import in_a_room

ROUNDS, TARGET = 3, 57
"""The browser draws 60 frames a second at most, and may drop one as an update comes in."""
GRENADE = {"name": "Grenade", "range": 30, "area": {"size": 2}, "damage": "1d2", "affects": "foes"}
KINDS = {
    "a punch that lands": {"action": "punch", "on": "Viktor", "faces": {"Attack": [1]}},
    "an area": {"action": "power", "to": [36, 35]},
}

# From the frame in which the blow appears, through its dice and its impact, to the rest after it.
WATCH = """() => { window.played = new Promise((resolve) => {
    const times = [];
    const tick = () => {
        const now = performance.now();
        if (!times.length && !document.querySelector(".blow")) return requestAnimationFrame(tick);
        times.push(now);
        if (now - times[0] < 1800) requestAnimationFrame(tick);
        else resolve(times.slice(1).map((time, index) => time - times[index]));
    };
    tick();
}); }"""


async def ring(server, room, name):
    table = await server.new_table(name=name)
    await table.arrange({"type": "scene.edit", "grid": GRID})
    pair = {"sheet": BOBBI | {"powers": [GRENADE]}, "owner": await table.id_of("seats", "GM")}
    await table.arrange(token("Bobbi", [35, 35], **pair), token("Viktor", [36, 35], sheet=VIKTOR))
    if name == "crowded":
        await crowd(table, sparing=[(35, 35), (36, 35)])
    gm = await table.wire()
    await gm.do("table.control", npc_defence="never")
    await gm.do("combat.start", tokens=[gm.token("Bobbi"), gm.token("Viktor")])
    return gm, (await room.enter(table, "gm", **MOVING)).page


async def frames(gm, page, blow):
    await page.evaluate(WATCH)
    await deal(gm, by="Bobbi", **blow)
    gaps = await page.evaluate("played")
    await page.locator(".blow").wait_for(state="detached")
    await gm.do("ruling.undo")
    await asyncio.sleep(0.8)
    return gaps


async def measure(server, room):
    rings = {name: await ring(server, room, name) for name in ("empty", "crowded")}
    print(f"{SIDE} x {SIDE} squares, with {WALLS} walls, {TOKENS} more tokens and fog, or with two fighters alone")
    print(f"{'':36}{'empty':>16}{'crowded':>16}{'ratio':>8}\n{'':36}{'fps / p95 ms':>16}{'fps / p95 ms':>16}")
    slowest = 60.0
    for framing in ("close up", "whole board"):
        for _, page in rings.values() if framing == "whole board" else ():
            await page.get_by_role("button", name="Show the whole board").click()
        for kind, blow in KINDS.items():
            gaps = {name: [] for name in rings}
            await asyncio.sleep(1)
            for _ in range(ROUNDS):
                for name, (gm, page) in rings.items():
                    gaps[name] += await frames(gm, page, blow)
            rates = {name: 1000 / statistics.mean(each) for name, each in gaps.items()}
            cells = [f"{rates[name]:.1f} / {statistics.quantiles(each, n=20)[-1]:.1f}" for name, each in gaps.items()]
            print(f"{f'{kind}, {framing}':36}{cells[0]:>16}{cells[1]:>16}{rates['crowded'] / rates['empty']:8.2f}")
            slowest = min(slowest, rates["crowded"])
    for gm, _ in rings.values():
        await gm.close()
    if slowest < TARGET:
        sys.exit(f"The crowded board fell to {slowest:.1f} frames a second, where the target is {TARGET}.")


if __name__ == "__main__":
    asyncio.run(in_a_room(measure))
