"""Writes the pictures of the host page and of Invite: python -m tests.browser.screenshots.hosting"""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from fracas_server.live.share.sharing import Sharing
from tests.browser.chromium import launch
from tests.browser.pages.gm import host_link
from tests.browser.pages.room import NearServer, Room
from tests.browser.screenshots.pictures import save, save_dialog


async def photograph(folder):
    server = NearServer(folder / "fracas.db", sharing=Sharing("https://example.org/"))
    async with server, async_playwright() as playwright:
        room = Room(await launch(playwright))
        await server.new_table("d100", name="The long winter")
        gm = await room.enter(await server.new_table(name="Trouble at the docks"), "gm")
        await gm.button("Invite").click()
        await gm.button("Copy the GM link").wait_for()
        await save_dialog(gm, "gm-invite")
        host = await room.open(await host_link(server), {"viewport": {"width": 1200, "height": 920}})
        await host.button("Create table").wait_for()
        await save(host.page, "gm-host")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(photograph(Path(scratch)))
