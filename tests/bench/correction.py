"""Correcting the first blow of a fight and keeping 200 later commands, while another table talks."""

import asyncio
import itertools
import statistics
import time

from tests.bench.servers import Row, fracas, make_tables
from tests.server.sockets import Wire

LATER, SAMPLES = 200, 5
# They hit on 5 or less, and do too little damage for the fight to end.
SHEET = {"str": 2, "agl": 10, "con": 15, "unarmed": 5, "initiative": 4}


async def _timed(work):
    began = time.perf_counter()
    await work
    return (time.perf_counter() - began) * 1000


async def _fight(gm):
    """Returns a card of harm to one fighter, and the milliseconds that the commands after it took to play."""
    await gm.do("rules.set", settings={"beaten": "nobody", "morale": False})
    places = {"Ann": (5, 5), "Ben": (6, 5), "Cal": (5, 6), "Dee": (6, 6)}
    for name, at in places.items():
        await gm.do("token.create", name=name, at=at, sheet=SHEET, side="Party" if at[0] == 5 else "Foes")
    await gm.do("combat.start")
    await gm.do("ruling.edit", edit="harm", tokens=[gm.token("Ben")], options={"damage": "1D6", "location": "chest"})
    card, took = gm.view["log"][-1], 0
    for _ in range(LATER):
        offers = [offer["do"] for offer in gm.view["offers"]]
        took += await _timed(gm.do(**next((do for do in offers if do.get("action") == "punch"), offers[-1])))
    return card, took


async def _talk(wire, waits):
    for number in itertools.count():
        waits.append(await _timed(wire.do("chat.say", text=str(number))))
        await asyncio.sleep(0.01)


async def measure(folder, scale):
    db = folder / "correction.db"
    keys = make_tables(db, ["t2k", "t2k"], demo=False)
    async with fracas(db) as server:
        gm, other = [await Wire.join(server.port, each["gm"]) for each in keys]
        card, played = await _fight(gm)
        step = next(step for step in card["steps"] if step["faces"])
        change = {"card": card["id"], "question": step["question"], "faces": [step["faces"][0] % 6 + 1], "keep": True}
        waits, previews, accepts = [], [], []
        talking = asyncio.create_task(_talk(other, waits))
        await asyncio.sleep(1)
        idle = list(waits)
        for _ in range(SAMPLES):
            previews.append(await _timed(gm.do("ruling.change", **change)))
            draft = gm.view["gm"]["draft"]
            accepts.append(await _timed(gm.do("ruling.accept", draft=draft["id"])))
            await gm.do("ruling.undo")
        talking.cancel()
        await asyncio.gather(gm.close(), other.close())
    assert sum(each["fate"] != "dropped" for each in draft["outcomes"]) > LATER / 2, "Too little was kept to measure"
    rows, busy = [], waits[len(idle) :]
    for name, samples in (("Previewing", previews), ("Accepting", accepts)):
        took = statistics.median(samples)
        figures = f"{took:.0f} ms", f"{played:.0f} ms (playing them)", f"{took / played:.2f} ×", "under 1,000 ms"
        rows.append(Row(f"{name} a correction that keeps {LATER} later commands", *figures, took < 1000))
    during, alone = statistics.median(busy), statistics.median(idle)
    figures = f"{during:.1f} ms (at worst {max(busy):.0f})", f"{alone:.1f} ms (idle)", f"{during / alone:.1f} ×"
    return [*rows, Row("A command at another table meanwhile, at the median", *figures, "under 50 ms", during < 50)]
