"""The host page, and the tunnel as a GM meets it."""

import asyncio

from playwright.async_api import expect

from tests.browser.pages.gm import button, choose, host_link
from tests.browser.pages.room import PHONE
from tests.server.tunnel import tunnel

__all__ = ["tunnel"]


async def test_the_host_shares_and_the_gm_invites_by_each_address_of_the_tunnel(tunnel, server, room):
    table = await server.new_table(demo=True)
    host, gm = await asyncio.gather(room.open(await host_link(server)), room.enter(table, "gm"))
    state, shown = gm.page.locator(".tunnel"), gm.page.locator(".link-shown code")
    await gm.button("Invite").click()
    await gm.button("Show the player link").click()
    await expect(gm.dialog).to_contain_text("this computer only")
    await expect(gm.page.get_by_role("img", name="QR code")).to_have_count(0)

    await host.uses(host.page.get_by_role("switch", name="Share on the internet"))
    await expect(state).to_have_text("Shared")
    await gm.button("Show the player link").click()
    await expect(shown).to_have_text(f"{await tunnel.address()}#{table.keys['player']}")
    await expect(gm.page.get_by_role("img", name="QR code of the player link")).to_be_visible()
    player = await room.open(await shown.inner_text(), PHONE, **tunnel.browser)
    await player.page.get_by_label("Your name").fill("Ana")
    await player.press(player.button("Take a seat"))
    await player.is_live()
    await player.page.close()
    await gm.button("Close").click()

    tunnel.refusal = "failed to request quick Tunnel: no such host"
    await tunnel.die()
    await expect(state).to_have_text("Tunnel down")
    await expect(host.page.get_by_role("region", name="Sharing")).to_contain_text("no such host")
    tunnel.refusal = None
    await expect(state).to_have_text("New address")
    await gm.button("Invite").click()
    await gm.button("Show the player link").click()
    await expect(shown).to_have_text(f"{await tunnel.address()}#{table.keys['player']}")
    await expect(state).to_have_text("Shared")

    await host.page.get_by_role("switch", name="Share on the internet").click()
    await host.uses(host.button("Stop sharing"))
    await expect(state).to_have_count(0)
    await expect(gm.dialog).to_contain_text("this computer only")


async def test_a_table_is_renamed_copied_archived_deleted_and_brought_back_from_its_backup(server, room):
    await server.new_table(demo=True, name="Docks")
    host = await room.open(await host_link(server))
    names = host.page.locator(".host-table h3:visible")
    await choose(host, "More for Docks", "Rename")
    await host.dialog.get_by_label("Name").fill("<i>Pit</i>")
    await host.uses(host.button("Rename"))
    await host.does(choose(host, "More for <i>Pit</i>", "Make a copy"))
    await expect(names).to_have_count(2)
    await host.does(choose(host, "More for <i>Pit</i> (copy)", "Archive"))
    await expect(names).to_have_text(["<i>Pit</i>"])
    await host.page.get_by_text("Archived (1)").click()
    await host.does(choose(host, "More for <i>Pit</i> (copy)", "Bring back"))
    await expect(host.page.get_by_text("Archived")).to_have_count(0)

    await choose(host, "More for <i>Pit</i>", "Delete")
    await host.uses(host.button("Back up and delete"))
    await expect(names).to_have_text(["<i>Pit</i> (copy)"])
    backup = await host.page.get_by_role("status").filter(has_text="Deleted").locator("code").inner_text()
    picker = host.page.locator("input[type=file]")
    await picker.set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": b"\x89PNG"})
    await expect(host.page.get_by_role("alert")).to_contain_text("not an exported table")
    await picker.set_input_files([backup, backup])
    await expect(names).to_have_text(["<i>Pit</i> (imported)", "<i>Pit</i>", "<i>Pit</i> (copy)"])
    imported = host.page.get_by_role("listitem").filter(has=host.page.locator(".badge", has_text="Imported"))
    await expect(imported).to_have_count(2)
    async with host.page.context.expect_page() as opening:
        await button(imported.first, "Open as GM").click()
    at_the_table = await opening.value
    await expect(at_the_table.get_by_role("region", name="Turn order")).to_contain_text("Bobbi")
    await choose(host, "More for <i>Pit</i> (imported)", "Delete")
    await host.uses(host.button("Back up and delete"))
    await expect(at_the_table.get_by_role("main")).to_contain_text("This table has been deleted.")
