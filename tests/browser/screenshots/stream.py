"""Writes the pictures of a blow and of the overlay: python -m tests.browser.screenshots.stream"""

import asyncio

from tests.browser.pages.ringside import MOVING, freeze, show_frame
from tests.browser.pages.room import in_a_room
from tests.browser.screenshots.pictures import save

STAND_IN_FOR_VIDEO = "document.documentElement.style.background = '#46566b'"
LANDED_MS = 1210


async def photograph(server, room):
    table = await server.new_table(showcase=True)
    gm = await table.referee()
    await gm.do("table.control", open_rolls=True, forecast=True, npc_defence="always")
    spectator = await room.enter(table, "spectator", **MOVING)
    await spectator.page.locator(".board-blows").wait_for(state="attached")
    await asyncio.sleep(2)
    for _ in range(50):
        await gm.do("combat.act", action="kick", target=gm.token("Viktor"), review=True)
        draft = gm.view["gm"]["draft"]
        card = draft["cards"][0]
        # The word for a knock-down would still be fading in.
        if any(not blow["harmless"] for blow in card["blows"]) and "knocked" not in " ".join(card["lines"]):
            break
        await gm.do("ruling.undo")
    await freeze(spectator)
    await gm.do("ruling.accept", draft=draft["id"])
    await spectator.page.locator(".blow").wait_for(state="attached")
    await spectator.page.clock.run_for(LANDED_MS)
    await show_frame(spectator, LANDED_MS + 110)
    x, y = await spectator.point("Viktor")
    around = {"x": x - 400, "y": y - 290, "width": 720, "height": 420}
    await save(spectator.page, "stream-blow", clip=around)

    overlay = await room.open(
        f"{server.url}?overlay#{table.keys['spectator']}", {"viewport": {"width": 1280, "height": 720}}
    )
    await overlay.page.get_by_role("region", name="Chance of victory").wait_for()
    await overlay.page.evaluate(STAND_IN_FOR_VIDEO)
    await save(overlay.page, "stream-overlay")
    await gm.close()


if __name__ == "__main__":
    asyncio.run(in_a_room(photograph))
