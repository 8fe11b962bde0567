"""A blow as it is acted out on the board, and as the overlay tells it."""

import re

from playwright.async_api import expect

from fracas_server.live import forecasts
from tests.browser.pages.axe import faults
from tests.browser.pages.gm import BOBBI, begin_duel, button, choose, dialog
from tests.browser.pages.ringside import LANDED_MS, MOVING, PUNCH, deal, freeze, show_frame
from tests.browser.pages.room import DESKTOP

ANIMATED = """() => [...new Set(document.getAnimations()
    .filter((each) => each.effect.target.closest(".board-blows") || each.effect.target.dataset.token)
    .flatMap((each) => each.effect.getKeyframes().flatMap(Object.keys)))]"""
OF_ANY_KEYFRAME = {"offset", "computedOffset", "easing", "composite"}
TOKENS_UNDER_CALLOUTS = """() => [...document.querySelectorAll(".token")].filter((token) => {
    const { x, y } = new DOMPoint().matrixTransform(token.getScreenCTM());
    const boxes = [...document.querySelectorAll(".callout")].map((each) => each.getBoundingClientRect());
    return boxes.some((box) => box.left < x && x < box.right && box.top < y && y < box.bottom);
}).map((token) => token.ariaLabel)"""
COUNT_SOUNDS = """() => {
    window.sounds = 0;
    const { start } = AudioScheduledSourceNode.prototype;
    AudioScheduledSourceNode.prototype.start = function (at) { sounds++; start.call(this, at); };
}"""


async def test_a_blow_is_acted_out_in_order_holds_nothing_up_and_catches_up(server, room):
    table = await server.new_table()
    player = await room.enter(table, "player", **MOVING)
    await begin_duel(table, player="Ana")
    still, gm, page = await room.enter(table, "spectator"), await table.referee(), player.page
    blow, viktor = page.locator(".blow"), player.token("Viktor")
    column, row = gm.view["tokens"][gm.token("Viktor")]["at"]
    await gm.do("token.create", name="Onlooker", at=[column, row - 1])
    await page.evaluate(COUNT_SOUNDS)
    await viktor.click()
    await expect(player.action("kick")).to_be_enabled()
    await freeze(player)

    await deal(gm, "punch", "Bobbi", "Viktor", PUNCH)
    await expect(blow.locator(".dice")).to_have_text(f"3Attack Successneeds {BOBBI['unarmed']} or less")
    await expect(blow.locator(".verdict")).to_have_css("opacity", "0")
    await expect(player.log).to_contain_text("Bobbi punches Viktor in the chest")
    await expect(viktor).to_have_attribute("aria-label", re.compile("Unhurt"))
    await expect(still.token("Viktor")).to_have_attribute("aria-label", re.compile("Bruised"))
    await expect(still.page.locator(".blow")).to_have_count(0)
    assert set(await page.evaluate(ANIMATED)) - OF_ANY_KEYFRAME == {"transform", "opacity"}
    assert await page.evaluate("sounds") > 0
    await player.uses(player.action("pass"))

    await page.clock.run_for(LANDED_MS)
    await show_frame(player, 1500)
    await expect(viktor).to_have_attribute("aria-label", re.compile("Bruised"))
    await expect(blow.locator(".verdict")).to_have_css("opacity", "1")
    await expect(blow.locator("[data-parts]")).to_have_attribute("data-parts", "chest")
    assert await page.evaluate(TOKENS_UNDER_CALLOUTS) == []
    for _ in ("the pass", "the punch"):
        await gm.do("ruling.undo")
    await expect(viktor).to_have_attribute("aria-label", re.compile("Unhurt"))
    await page.clock.run_for(200)
    await expect(blow).to_have_count(0)

    await choose(player, "Table menu", "Sounds")
    await page.evaluate("sounds = 0")
    for _ in range(6):
        await deal(gm, "kick", "Bobbi", "Viktor", {"Attack": [10]})
    await deal(gm, "grapple", "Bobbi", "Viktor", {"Attack": [1]})
    await expect(player.log).to_contain_text("Bobbi grapples Viktor")
    await expect(blow.locator(".verdict")).to_have_text("Miss")
    await expect(page.locator(".board-hold")).to_have_count(0)
    # One after another at their usual pace, the seven would take over ten seconds.
    await page.clock.run_for(4000)
    await expect(blow).to_have_attribute("data-manner", "hold")
    await expect(page.locator(".board-hold")).to_have_count(1)
    assert await page.evaluate("sounds") == 0

    await page.clock.resume()
    await choose(player, "Table menu", "Replay a fight")
    await page.get_by_role("button", name="Still going").click()
    replay = dialog(player, "Replay:")
    await replay.locator(".board-blows").wait_for(state="attached")
    while not await replay.get_by_role("article").filter(has_text="kick misses").count():
        await button(replay, "Step forward").click()
    await expect(replay.locator(".blow .verdict")).to_have_text("Miss")
    await gm.close()


async def test_the_overlay_tells_a_bout_from_its_tape_to_its_winner_as_the_gm_laid_it_out(server, room, monkeypatch):
    monkeypatch.setattr(forecasts, "FIGHTS", 5)
    table = await server.new_table()
    host = await room.enter(table, "gm", permissions=["clipboard-read", "clipboard-write"])
    await begin_duel(table, player="GM")
    gm = await table.referee()
    await gm.do("combat.end")
    await host.press(host.button("Invite"))
    await host.press(host.button("Set up the overlay"))
    setup = dialog(host, "Stream overlay")
    await setup.get_by_label("Place of: The blow").select_option("bottom-right")
    await setup.get_by_role("switch", name="Turn order").click()
    await host.uses(setup.get_by_role("switch", name="Show the chance of victory"))
    await expect(setup.locator('[data-place="bottom-right"]')).to_contain_text("Bobbi kicks Viktor")
    found = await faults(host, "setup")
    await button(setup, "Copy the link").click()
    link = await host.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{server.url}?overlay&order=off&blow=bottom-right#{table.keys['spectator']}"

    overlay = await room.open(link.replace("&order", "&dice=off&order"), DESKTOP)
    page = overlay.page
    await expect(page.get_by_role("alert")).to_contain_text("There is no part “dice”")
    await page.goto(link)
    await page.locator(".broadcast").wait_for()
    await page.clock.install()
    await gm.do("combat.start", bout={"ends": "points", "points": 2})
    part = {name: page.get_by_role("region", name=name, exact=True) for name in ("Tale of the tape", "Score", "Result")}
    await expect(part["Tale of the tape"]).to_contain_text(re.compile(r"First to 2 points.*Armed withUnarmed\?"))
    await expect(page.get_by_role("region", name="Chance of victory")).to_contain_text("hints at the sheets")
    await expect(overlay.order).to_have_count(0)
    found += await faults(overlay, "opening")

    await deal(gm, "punch", "Bobbi", "Viktor", PUNCH)
    story = page.locator('[data-place="bottom-right"]').get_by_role("article")
    await expect(story).to_contain_text(re.compile("BobbiPunch.*Viktor50% to make the roll.*5 or less.*in the chest"))
    await expect(part["Tale of the tape"]).to_have_count(0)
    await expect(part["Score"].get_by_role("listitem").first).to_have_text("Party 1")
    while gm.view["combat"]["round"] == 1:
        await gm.do("combat.act", action="pass")
    await gm.do("chat.say", text="Off the record")
    await expect(page.get_by_role("list", name="Notes")).to_contain_text("Turn 2 begins")
    await expect(story).to_contain_text("in the chest")
    found += await faults(overlay, "a blow")

    await deal(gm, "kick", "Bobbi", "Viktor", {"Attack": [1]})
    await expect(page.get_by_role("region", name="Chance of victory")).to_have_count(0)
    await page.clock.run_for(5000)
    await expect(part["Result"]).to_contain_text(re.compile("WinnerBobbi.*by 2 points to 0"))
    assert not [*found, *await faults(overlay, "the winner")]
    await gm.close()
