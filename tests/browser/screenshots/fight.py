"""Writes the two guides' pictures of a fight: python -m tests.browser.screenshots.fight"""

import asyncio

from tests.browser.pages.room import PHONE, in_a_room, next_duty
from tests.browser.screenshots.pictures import save

FIGHTERS = [
    ("Bobbi", [10, 9], "Party", {"str": 7, "agl": 9, "con": 14, "unarmed": 8, "style": "kick-boxing"}),
    ("Viktor", [11, 9], "Foes", {"str": 8, "agl": 9, "con": 15, "unarmed": 7, "armour": "soft"}),
    ("Sgt Kaya", [12, 11], "Party", {"str": 7, "agl": 9, "con": 14, "unarmed": 7, "style": "judo"}),
    ("Dock guard", [13, 11], "Foes", {"str": 7, "agl": 9, "con": 15, "unarmed": 6, "helmet": "steel"}),
]


async def play_until(gm, player, wanted):
    while due := await next_duty(gm, player):
        if await wanted(*due):
            return
        viewer, duty = due
        await (viewer.answers() if duty == "answer" else viewer.fights())
    raise SystemExit("The dice ended the fight before the picture. Run this again.")


async def photograph(server, room):
    table = await server.new_table(name="Trouble at the docks")
    gm, player, _ = await room.gather(table)
    ana = await table.id_of("seats", "Ana")
    for name, at, side, sheet in FIGHTERS:
        token = {"name": name, "at": at, "side": side, "sheet": sheet | {"initiative": 5}}
        await table.arrange({"type": "token.create", "owner": ana if name == "Bobbi" else None, **token})
    await table.arrange({"type": "combat.start"})
    await gm.order.wait_for()
    await player.says("Keep the guard off me, Kaya!")

    async def asked(viewer, duty):
        return viewer is player and duty == "answer" and await gm.log.locator(".tone-hit").count() >= 1

    async def bobbi_acts(viewer, duty):
        return viewer is player and duty == "act"

    links = await player.page.evaluate("Object.values(sessionStorage)")
    phone = await room.open(f"{server.url}#{links[0]}", PHONE, device_scale_factor=1.5)
    await play_until(gm, player, asked)
    await phone.prompt.locator(".prompt-chance b").first.wait_for()
    await save(phone.page, "prompt")

    await play_until(gm, player, bobbi_acts)
    await phone.action("kick").wait_for()
    await save(phone.page, "phone")
    await gm.button("Show the fighters").click()
    await gm.log.locator(".tone-hit .card-text").last.click()
    await gm.action("kick").hover()
    await save(gm.page, "table")


if __name__ == "__main__":
    asyncio.run(in_a_room(photograph))
