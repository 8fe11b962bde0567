import re

from playwright.async_api import expect

from tests.browser.pages.gm import attack, begin_duel, button, choose, dialog

BACKGROUNDS = "[document.documentElement, document.body].map((each) => getComputedStyle(each).backgroundColor)"


async def test_the_overlay_follows_the_fight_and_the_holding_screen_hides_it(server, room):
    table = await server.new_table()
    await begin_duel(table)
    gm, spectator = await room.enter(table, "gm"), await room.enter(table, "spectator")
    overlay = await room.open(f"{server.url}?overlay#{table.keys['spectator']}")
    await expect(overlay.order).to_contain_text("Bobbi")
    for name in ("Bobbi", "Viktor"):
        await expect(overlay.page.get_by_role("region", name=name)).to_contain_text("Unhurt")
    assert await overlay.page.evaluate(BACKGROUNDS) == ["rgba(0, 0, 0, 0)"] * 2
    await attack(table, "punch")
    await gm.says("Off the record")
    await expect(spectator.log).to_contain_text("Off the record")
    await expect(overlay.page.get_by_role("article")).to_contain_text("punch")

    await gm.does(choose(gm, "GM menu", "Holding screen"))
    await expect(spectator.page.get_by_role("heading")).to_have_text("We'll be right back")
    await expect(overlay.page.locator("body")).to_have_text("")
    await attack(table, "kick")
    await gm.uses(gm.button("Off air"))
    await expect(spectator.log).to_contain_text("punch")
    await expect(overlay.page.get_by_role("article")).to_contain_text("punch")
    assert not re.search(b"kicks Viktor|kick misses", spectator.received + overlay.received)

    await overlay.page.goto(f"{server.url}?overlay#{table.keys['gm']}")
    await expect(overlay.page.get_by_role("heading")).to_have_text("This is not the overlay link")


async def test_a_spectator_steps_scrubs_and_plays_through_a_past_fight_and_exports_the_log(server, room):
    table = await server.new_table()
    await table.arrange({"type": "token.create", "name": "Lurker", "at": [12, 10], "hidden": True})
    await begin_duel(table)
    await attack(table, "punch", "kick")
    await table.arrange({"type": "combat.end"})
    spectator = await room.enter(table, "spectator")
    await choose(spectator, "Table menu", "Replay a fight")
    await spectator.page.get_by_role("button", name="No winner").click()
    replay = dialog(spectator, "Replay:")
    blows = replay.get_by_role("article").filter(has_text=re.compile("punch|kick"))
    await expect(replay.locator(".token")).to_have_count(2)
    await expect(replay.get_by_role("region", name="Turn order")).to_contain_text("Bobbi")
    await expect(blows).to_have_count(0)

    await button(replay, "Step forward").click()
    await expect(blows).to_have_text([re.compile("punch")])
    await replay.get_by_role("slider").press("End")
    await expect(blows).to_have_count(2)
    await replay.get_by_role("slider").press("Home")
    await expect(blows).to_have_count(0)
    await button(replay, "4×").click()
    await button(replay, "Play").click()
    await expect(replay.get_by_role("region", name="Turn order")).to_have_count(0)
    await expect(blows).to_have_count(2)
    assert b"Lurker" not in spectator.received

    await button(replay, "Close").click()
    await button(dialog(spectator, "Replay a fight"), "Close").click()
    async with spectator.page.expect_download() as download:
        await choose(spectator, "Table menu", "Export the log")
    saved = await download.value
    assert saved.suggested_filename.endswith(".md")
    assert re.search("punch.*kick", (await saved.path()).read_text(), re.DOTALL)
