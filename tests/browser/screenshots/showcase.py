"""Writes the README's picture and those of the board's looks: python -m tests.browser.screenshots.showcase"""

import asyncio

from tests.browser.pages.ringside import MOVING, freeze, show_frame
from tests.browser.pages.room import in_a_room
from tests.browser.screenshots.pictures import save

TELEVISION = {"viewport": {"width": 1440, "height": 810}}
MOST_TRIES = 30
LANDED_MS = 1300
"""The dice have settled and the damage shows."""


async def showcase(server, rules):
    table = await server.new_table(rules, showcase=True, name="Friday night")
    gm = await table.referee()
    await gm.do("table.control", hints=[], npc_defence="always", open_rolls=True)
    return table, gm


async def strike(gm, target):
    """Takes the first offer against a foe, and gives whether it hurt them."""
    offer = next(each["do"] for each in gm.view["offers"] if each["do"].get("target") == gm.token(target))
    await gm.do(**offer)
    return any(not blow["harmless"] for card in gm.view["log"][-3:] for blow in card["blows"])


async def a_blow(server, room):
    """The dice are the server's, so the blow is struck and undone until it lands."""
    table, gm = await showcase(server, "adnd")
    viewer = await room.enter(table, "gm", **MOVING)
    await viewer.page.locator(".action-figures").first.wait_for()
    await asyncio.sleep(2)
    await freeze(viewer)
    for _ in range(MOST_TRIES):
        if await strike(gm, "Orc raider"):
            break
        await gm.do("ruling.undo")
        await asyncio.sleep(0.5)
        await viewer.page.clock.run_for(10_000)
    for _ in range(10):
        await asyncio.sleep(0.2)
        await viewer.page.clock.run_for(LANDED_MS // 10)
    await viewer.log.locator(".card-action .card-text").last.dispatch_event("click")
    await viewer.page.clock.run_for(20)
    await show_frame(viewer, LANDED_MS)
    await save(viewer.page, "showcase")
    await gm.close()


async def the_display(server, room, rules, name, **orders):
    _, gm = await showcase(server, rules)
    await gm.do("link.replace", link="display")
    await gm.do("display.set", **orders)
    key = next(link["key"] for link in (await gm.ask("links"))["links"] if link["kind"] == "display")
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
