"""Writes the picture of a correction: python -m tests.browser.screenshots.correction"""

import asyncio

from tests.browser.pages.brawl import a_miss_becomes_a_knockout, a_round_of_misses, fight_of_four
from tests.browser.pages.room import in_a_room
from tests.browser.screenshots.pictures import save


async def photograph(server, room):
    table = await server.new_table(name="Trouble at the docks")
    gm = await room.enter(table, "gm")
    await a_round_of_misses(table, await fight_of_four(table))
    await table.arrange({"type": "scene.create", "name": "The cellar"}, {"type": "scene.prepare", "scene": None})
    await a_miss_becomes_a_knockout(gm)
    await gm.page.locator(".draft-cards").evaluate("cards => cards.scrollTo(0, 0)")
    await save(gm.page, "gm-correction")


if __name__ == "__main__":
    asyncio.run(in_a_room(photograph))
