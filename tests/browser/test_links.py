import re

from playwright.async_api import expect

from tests.browser.pages.gm import begin_duel, button, choose, dialog, host_link, shown_link
from tests.browser.pages.room import Table


async def test_the_host_page_creates_a_table_and_shows_no_key_until_asked(server, room):
    host = await room.open(await host_link(server), permissions=["clipboard-read", "clipboard-write"])
    await host.page.get_by_label("Name", exact=True).fill("<i>Docks</i>")
    await host.page.get_by_label("Twilight: 2000").check()
    await host.uses(host.button("Create table"))
    listed = host.page.get_by_role("listitem").filter(has_text="<i>Docks</i>")
    await button(listed, "Links").click()
    await expect(host.dialog).to_contain_text("--host 0.0.0.0")
    unasked = await host.page.content() + host.page.url

    links = {name: await shown_link(host, f"the {name} link") for name in ("GM", "player", "spectator", "overlay")}
    keys = {name.lower(): address.partition("#")[2] for name, address in links.items()}
    assert not any(key in unasked for key in keys.values())
    assert links["overlay"] == f"{server.url}?overlay#{keys['spectator']}"
    await host.button("Copy the player link").click()
    await expect(host.page.get_by_text("Copied the player link")).to_be_visible()
    assert await host.page.evaluate("navigator.clipboard.readText()") == Table(server, keys).link("player")

    await host.page.keyboard.press("Escape")
    async with host.page.context.expect_page() as opening:
        await button(listed, "Open as GM").click()
    table = await opening.value
    await expect(table.get_by_role("toolbar", name="GM tools")).to_be_visible()
    await expect(table.get_by_role("region", name="Turn order")).to_contain_text("Bobbi")
    assert table.url == server.url


async def test_a_replaced_link_or_a_removed_seat_drops_whoever_is_on_it(server, room):
    table = await server.new_table()
    gm, player, spectator = await room.gather(table)
    await gm.button("Invite").click()
    await gm.button("Replace the spectator link").click()
    await gm.uses(gm.button("Replace link"))
    await expect(spectator.page.get_by_text("If the table has moved to a new one")).to_be_visible()
    await spectator.page.goto(await shown_link(gm, "the spectator link"))
    await spectator.is_live()

    await gm.button("Replace the GM link").click()
    await gm.uses(gm.button("Replace link"))
    await gm.page.reload()
    await choose(gm, "GM menu", "Seats")
    await choose(player, "Table menu", "Your seat")
    assert await shown_link(player, "your seat link") == await shown_link(gm, "the link of Ana")

    await gm.button("Add a co-GM").click()
    await dialog(gm, "New seat").get_by_label("Name").fill("Cy")
    await gm.uses(gm.button("Add seat"))
    await spectator.page.goto(await shown_link(gm, "the link of Cy"))
    await expect(spectator.button("Invite")).to_be_visible()

    await choose(gm, "More for Ana", "Remove seat")
    await gm.uses(gm.button("Remove seat"))
    await expect(player.page.get_by_text("This link does not work")).to_be_visible()


async def test_viewing_as_a_player_shows_only_what_they_see_and_changes_nothing(server, room):
    table = await server.new_table()
    await table.arrange(
        {"type": "seat.create", "name": "Ana", "role": "player"},
        {"type": "token.create", "name": "Lurker", "at": [12, 10], "hidden": True},
    )
    await begin_duel(table)
    gm = await room.enter(table, "gm")
    await choose(gm, "GM menu", "Seats")
    await choose(gm, "More for Ana", "Assign tokens")
    await gm.uses(gm.page.get_by_role("switch", name="Bobbi"))
    await gm.page.keyboard.press("Escape")
    await expect(dialog(gm, "Invite")).to_contain_text("Plays Bobbi")
    await expect(gm.token("Lurker")).to_have_count(1)

    await choose(gm, "More for Ana", "View as Ana")
    borrowed = dialog(gm, "Viewing as Ana")
    await expect(borrowed.locator(".token")).to_have_count(2)
    await expect(borrowed).not_to_contain_text("Lurker")
    await expect(borrowed.get_by_role("textbox")).to_have_count(0)
    await expect(borrowed.get_by_role("button", name=re.compile("Punch|Invite"))).to_have_count(0)

    await table.arrange({"type": "table.control", "holding": True})
    await borrowed.get_by_role("combobox").select_option("spectator")
    await expect(dialog(gm, "Viewing as a spectator")).to_contain_text("right back")
    await gm.button("Back to GM").click()
    await expect(dialog(gm, "Viewing as")).to_have_count(0)
