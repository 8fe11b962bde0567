"""Writes the picture of an import's preview: python -m tests.browser.screenshots.imports"""

import asyncio

from playwright.async_api import expect

from tests.browser.pages.room import in_a_room
from tests.browser.pages.scenes import paste
from tests.browser.screenshots.pictures import save

ADVENTURE = """12. GUARD ROOM. Eight orcs (AC 6; MV 9"; HD 1; hp 8, 7, 6, 5, 5, 4, 3, 2; #AT 1; D battle axe) play dice.
Grub the ogre: AC 5; MV 9"; HD 4+1; hp 21; #AT 1; D 1-10 (club); SZ L
Giant rats (3): AC 7; MV 12"; HD ½; #AT 1; D bite 1-3 + disease"""


async def take(server, room):
    gm = await room.enter(await server.new_table("adnd", showcase=True), "gm")
    await paste(gm, ADVENTURE)
    await expect(gm.dialog).to_contain_text("12 fighters will join")
    await save(gm.dialog, "import")


if __name__ == "__main__":
    asyncio.run(in_a_room(take))
