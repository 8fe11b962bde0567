"""Writes the pictures of the GM's dialogs and of a replay: python -m tests.browser.screenshots.guides"""

import asyncio

from tests.browser.pages.gm import button, change_step, choose, dialog, draft, set_first_die
from tests.browser.pages.room import in_a_room
from tests.browser.screenshots.pictures import save, save_dialog

BOBBI = {"str": 7, "agl": 9, "con": 12, "unarmed": 7, "initiative": 6, "style": "kick-boxing"}
VIKTOR = {"str": 9, "agl": 8, "con": 15, "unarmed": 7, "initiative": 2}


async def set_the_scene(server, room):
    table = await server.new_table(name="Trouble at the docks")
    gm, _, spectator = await room.gather(table)
    ana = await table.id_of("seats", "Ana")
    await table.arrange(
        {"type": "token.create", "name": "Bobbi", "at": [10, 10], "sheet": BOBBI, "owner": ana},
        {"type": "token.create", "name": "Viktor", "at": [11, 10], "sheet": VIKTOR},
    )
    viktor = await table.id_of("tokens", "Viktor")
    blow = {"type": "combat.act", "target": viktor}
    await table.arrange(
        {"type": "token.orders", "token": viktor, "defend": "never"},
        {"type": "bookmark.create", "name": "Before the brawl"},
        {"type": "combat.start"},
        blow | {"action": "punch"},
        blow | {"action": "punch"},
        blow | {"action": "kick", "review": True},
    )
    return gm, spectator


async def photograph(server, room):
    gm, spectator = await set_the_scene(server, room)
    await set_first_die(gm, draft(gm), 2, "Viktor slips on the wet boards")
    await change_step(gm, draft(gm).get_by_role("listitem").filter(has=gm.button("Change Bobbi: Location")))
    await save(gm.page, "gm-review")
    await gm.page.keyboard.press("Escape")
    await gm.uses(gm.button("Accept"))

    await gm.button("History").click()
    await save_dialog(gm, "gm-history")
    await choose(gm, "Table menu", "Rules reference")
    await gm.button("Hit location").click()
    chart = gm.page.get_by_role("form", name="Hit locations")
    await button(chart, "Edit").click()
    await chart.get_by_label("High of Abdomen").fill("5")
    await gm.button("Save").click()
    await save_dialog(gm, "gm-reference")

    await choose(spectator, "Table menu", "Replay a fight")
    await spectator.page.get_by_role("button", name="Still going").click()
    for _ in range(3):
        await button(dialog(spectator, "Replay:"), "Step forward").click()
    await spectator.page.mouse.move(0, 0)
    await save(spectator.page, "stream-replay")

    demo = await room.enter(await server.new_table("d100", name="The long winter", demo=True), "gm")
    await choose(demo, "GM menu", "How deadly")
    await demo.dialog.get_by_label("Win rates").wait_for(timeout=120_000)
    await save_dialog(demo, "gm-simulator")


if __name__ == "__main__":
    asyncio.run(in_a_room(photograph))
