"""Frame times while panning and zooming a crowded board, against an empty one: python -m tests.bench.panning"""

import asyncio
import random
import statistics

from tests.browser.pages.board import token
from tests.browser.pages.room import in_a_room

SIDE, WALLS, DOORS, TOKENS = 70, 2000, 100, 100
FRAMES, ROUNDS = 90, 3
GRID = {"kind": "square", "columns": SIDE, "rows": SIDE, "scale": 2, "units": "m"}

# One event a frame, made in the page, so that the driver's round trips are not measured.
GESTURE = """async ([zooming, frames]) => {
    const surface = document.querySelector(".board-surface");
    const at = (step) => ({
        clientX: 520 + 200 * Math.sin(step / 12), clientY: 420 + 120 * Math.sin(step / 6), bubbles: true, view: window,
    });
    const [world, times, places] = [surface.firstElementChild, [], new Set()];
    if (!zooming) surface.dispatchEvent(new MouseEvent("mousedown", at(0)));
    for (let step = 0; step <= frames; step++) {
        const deltaY = step < frames / 2 ? -12 : 12;
        surface.dispatchEvent(
            zooming ? new WheelEvent("wheel", { ...at(0), deltaY }) : new MouseEvent("mousemove", at(step)),
        );
        await new Promise(requestAnimationFrame);
        times.push(performance.now());
        places.add(world.style.transform);
    }
    if (places.size < frames / 4) throw new Error("The board did not move.");
    surface.dispatchEvent(new MouseEvent("mouseup", at(0)));
    return times.slice(1).map((time, index) => time - times[index]);
}"""


async def crowd(table, sparing=()):
    chance, cells = random.Random(1), [(x, y) for x in range(SIDE) for y in range(SIDE) if (x, y) not in sparing]
    sides = [{"a": (x, y), "b": (x + across, y + 1 - across)} for x, y in cells for across in (0, 1)]
    walls, gm = chance.sample(sides, WALLS), await table.id_of("seats", "GM")
    await table.arrange(
        {"type": "wall.create", "segments": walls[DOORS:]},
        {"type": "wall.create", "segments": walls[:DOORS], "kind": "door"},
        *(token(f"Guard {n}", at, owner=gm if n < 6 else None) for n, at in enumerate(chance.sample(cells, TOKENS))),
        {"type": "scene.edit", "sight": "party"},
    )


async def measure(server, room):
    viewers = {}
    for name in ("empty", "crowded"):
        table = await server.new_table(name=name)
        await table.arrange({"type": "scene.edit", "grid": GRID})
        if name == "crowded":
            await crowd(table)
        viewers[name] = await room.enter(table, "gm")
        await viewers[name].page.keyboard.press("b")
    assert await viewers["crowded"].page.locator(".token").count() == TOKENS
    print(f"{SIDE} x {SIDE} squares, with {WALLS} walls, {TOKENS} tokens and fog or with nothing; ms a frame")
    print(f"{'':22}{'empty':>14}{'crowded':>14}{'ratio':>8}\n{'':22}{'mean / p95':>14}{'mean / p95':>14}")
    for label, zooming, closer in (("pan, whole board", False, 0), ("zoom", True, 0), ("pan, close up", False, 5)):
        times = {name: [] for name in viewers}
        for viewer in viewers.values():
            for _ in range(closer):
                await viewer.page.keyboard.press("+")
        for _ in range(ROUNDS):
            for name, viewer in viewers.items():
                await asyncio.sleep(0.4)
                times[name] += await viewer.page.evaluate(GESTURE, [zooming, FRAMES])
        means = {name: statistics.mean(each) for name, each in times.items()}
        cells = [f"{means[name]:.1f} / {statistics.quantiles(each, n=20)[-1]:.1f}" for name, each in times.items()]
        print(f"{label:22}{cells[0]:>14}{cells[1]:>14}{means['crowded'] / means['empty']:8.2f}")


if __name__ == "__main__":
    asyncio.run(in_a_room(measure))
