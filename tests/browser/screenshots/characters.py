"""Writes the pictures of a sheet and of the library: python -m tests.browser.screenshots.characters"""

import asyncio

from PIL import Image

from fracas_rules.engine.rules import load_rules
from tests.browser.pages.room import PHONE, in_a_room
from tests.browser.screenshots.pictures import keep, save, shot

EXTRAS = {"Stealth": "+3", "Drive": "45%", "Rations": 6, "Home": "A mill near Kalisz"}
INSPIRED = {"name": "Inspired", "icon": "bless", "rounds": 3, "modifiers": {"attack": 1}}
GAP = 16


async def script(server, room):
    table = await server.new_table("t2k")
    ana = await room.enter(table, "player", PHONE)
    sheet = next(each.sheet for each in load_rules("t2k").ruleset.stock if each.name == "Rifleman") | {"extras": EXTRAS}
    zoe = {"name": "Zoë Marchand", "at": [5, 5], "sheet": sheet, "owner": await table.id_of("seats", "Ana")}
    tokens = list((await table.arrange({"type": "token.create", "icon": "rifle", **zoe}))["tokens"])
    await table.arrange(
        {"type": "ruling.edit", "edit": "damage", "tokens": tokens, "options": {"amount": 5, "location": "left-arm"}},
        {"type": "ruling.edit", "edit": "effect", "tokens": tokens, "options": INSPIRED},
    )
    await ana.press(ana.button("Sheet"))
    await ana.button("Roll Strength 8").wait_for()
    both = Image.new("RGB", (2 * 390 + GAP, 844), "#090b0f")
    both.paste(await shot(ana.page), (0, 0))
    await ana.uses(ana.button("Roll Drive 45%"))
    await ana.page.get_by_role("heading", name="Weapons").evaluate("(heading) => heading.scrollIntoView()")
    both.paste(await shot(ana.page), (390 + GAP, 0))
    keep(both, "sheet")

    table = await server.new_table("adnd")
    hag = {"name": "Bog hag", "summary": "Drags the unwary under.", "group": "monster", "data": {"hit_dice": "7"}}
    await table.arrange(
        {"type": "library.save", "kind": "fighter", **hag},
        {"type": "library.save", "kind": "weapon", "data": {"name": "Flail", "damage": "1D6+1"}},
    )
    gm = await room.enter(table, "gm")
    await gm.press(gm.button("Roster"))
    await gm.press(gm.page.get_by_role("tab", name="Library"))
    await gm.button("Add Bog hag").wait_for()
    await save(gm.dialog, "library")


if __name__ == "__main__":
    asyncio.run(in_a_room(script))
