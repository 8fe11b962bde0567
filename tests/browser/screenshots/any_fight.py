"""Writes the picture of docs/any-fight.md: python -m tests.browser.screenshots.any_fight"""

import asyncio

from tests.browser.pages.room import NearServer, in_a_room
from tests.browser.pages.skirmish import tile
from tests.browser.screenshots.pictures import save
from tests.rules.adnd.encounter import FIGHTERS
from tests.server.table.tabletop import SeededChance

# Closer than in the tests, so that the tokens can be read.
PLACES = {"Goblin 1": (18, 6), "Goblin 2": (5, 6), "Goblin 4": (5, 13), "Goblin 5": (20, 11)}
PLACES |= {"Slinger 1": (17, 5), "Slinger 2": (21, 13), "Troll": (16, 8)}


async def ambush(server, room):
    """The wizard's first turn, after the others have acted in the order that the seed gives."""
    table = await server.new_table("adnd", name="Ambush at the ford")
    player = await room.enter(table, "player")
    gm, ana = await table.referee(), await table.id_of("seats", "Ana")
    for each in FIGHTERS:
        owner = ana if each["side"] == "Party" else None
        await gm.do("token.create", **each | {"at": PLACES.get(each["name"], each["at"])}, owner=owner)
    await gm.do("combat.start", share_initiative=True)
    others = [place["token"] for place in gm.view["combat"]["order"] if place["token"] != gm.token("Wizard")]
    await gm.do("combat.autoplay", tokens=others, span="fight")
    await gm.until(lambda view: view["combat"]["current"] == gm.token("Wizard"))
    await player.page.locator(".action-bar.yours h2", has_text="Wizard").wait_for()
    await tile(player, "Fireball").click()
    await player.button("Show the fighters").click()
    await player.page.mouse.move(*await player.point("Goblin 1", -1, 3))
    await save(player.page, "any-fight")
    await gm.close()


async def photograph(server, room):
    chance = SeededChance(1)
    async with NearServer(server.db.with_name("seeded.db"), chance=lambda _: chance, pace=0) as seeded:
        await ambush(seeded, room)


if __name__ == "__main__":
    asyncio.run(in_a_room(photograph))
