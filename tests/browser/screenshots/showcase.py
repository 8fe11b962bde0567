"""Writes the README's picture and those of the board's looks: python -m tests.browser.screenshots.showcase"""

import asyncio
import re

from tests.browser.pages.gm import display_key
from tests.browser.pages.ringside import MOVING, freeze, show_frame
from tests.browser.pages.room import in_a_room
from tests.browser.screenshots.pictures import save

TELEVISION = {"viewport": {"width": 1440, "height": 810}}
MOST_TRIES = 300
LANDED_MS = 1300
"""The dice have settled and the damage shows."""


async def showcase(server, rules):
    table = await server.new_table(rules, showcase=True, name="Friday night")
    gm = await table.referee()
    await gm.do("table.control", hints=[], npc_defence="always", open_rolls=True)
    return table, gm


async def a_hard_blow_drafted(gm, target):
    """The dice are the server's, so it is struck in review and undone until it hurts and leads to a free attack."""
    for _ in range(MOST_TRIES):
        offer = next(each["do"] for each in gm.view["offers"] if each["do"].get("target") == gm.token(target))
        await gm.do(**offer | {"review": True})
        draft = gm.view["gm"]["draft"]
        card = draft["cards"][0]
        if re.search(r": ([7-9]|\d\d) damage", card["text"]) and any("free" in line for line in card["lines"]):
            return draft["id"]
        await gm.do("ruling.undo")
    raise SystemExit("The dice gave no such blow. Run this again.")


async def a_blow(server, room):
    table, gm = await showcase(server, "adnd")
    draft = await a_hard_blow_drafted(gm, "Orc raider")
    viewer = await room.enter(table, "gm", **MOVING)
    await viewer.button("Accept").wait_for()
    await asyncio.sleep(2)
    await freeze(viewer)
    await gm.do("ruling.accept", draft=draft)
    for _ in range(10):
        await asyncio.sleep(0.2)
        await viewer.page.clock.run_for(LANDED_MS // 10)
    await viewer.log.locator(".card-action .card-text").last.dispatch_event("click")
    await viewer.page.clock.run_for(20)
    await show_frame(viewer, LANDED_MS)
    await save(viewer.page, "showcase")
    await gm.close()


async def the_display(server, room, rules, name, **orders):
    table, gm = await showcase(server, rules)
    key = await display_key(table)
    await gm.do("display.set", **orders)
    display = await room.open(f"{server.url}#{key}", TELEVISION)
    await display.page.locator(".display:not(.stirred)").wait_for()
    await save(display.page, name)
    await gm.close()


async def photograph(server, room):
    await a_blow(server, room)
    await the_display(server, room, "t2k", "looks", camera="board")
    await the_display(server, room, "d100", "display", camera="action")


if __name__ == "__main__":
    asyncio.run(in_a_room(photograph))
