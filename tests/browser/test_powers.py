"""Weapons, powers, objects and bouts, as they are played at the table."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.pages.axe import faults
from tests.browser.pages.board import on_screen, press_at, token
from tests.browser.pages.gm import choose
from tests.browser.pages.room import PHONE
from tests.browser.pages.skirmish import FRIENDS, Clicks, give_turn, muster, tile


async def test_a_draw_an_extra_attack_and_a_blessing_each_take_at_most_three_clicks(server, room):
    table = await server.new_table("adnd")
    player = await room.enter(table, "player")
    referee = await muster(table, await table.id_of("seats", "Ana"))
    await referee.do("token.move", token=referee.token("Goblin 1"), to=[10, 10])
    await referee.do("combat.start")
    await give_turn(referee)
    bar = player.page.get_by_role("region", name="Action bar")
    await expect(tile(player, "Powers")).to_contain_text("20 of 20 ready")
    assert await bar.locator(".action").count() <= 12

    async with Clicks(player) as drawing:
        await tile(player, "Draw").click()
        await player.uses(tile(player, "Draw the lance"))
    await expect(player.log).to_contain_text("draws the lance")

    await give_turn(referee)
    await expect(bar).to_contain_text("2 attacks left")
    await expect(player.action("attack")).to_contain_text(re.compile(r"lance.*damage.*\d+%"))
    await player.uses(player.action("attack"))
    await expect(bar).to_contain_text("1 attack left")
    async with Clicks(player) as attacking_again:
        await player.uses(player.action("attack"))

    await give_turn(referee)
    async with Clicks(player) as blessing:
        await tile(player, "Powers").click()
        await tile(player, "Bless").hover()
        await expect(player.page.locator(".area-caught")).to_have_count(1 + len(FRIENDS))
        await player.uses(tile(player, "Bless"))
    blessed = re.compile(r"Blessed \(6 rounds left\)")
    for friend in FRIENDS:
        await expect(player.token(friend)).to_have_attribute("aria-label", blessed)
    await expect(player.order.get_by_role("button", name=blessed)).to_have_count(1 + len(FRIENDS))
    await expect(player.page.locator(".area")).to_have_count(0)
    assert (drawing.count, attacking_again.count, blessing.count) == (2, 1, 2)
    await referee.close()


async def test_an_area_shows_whom_it_will_catch_and_its_card_has_a_row_for_each(server, room):
    table = await server.new_table("adnd")
    gm, player = await asyncio.gather(room.enter(table, "gm"), room.enter(table, "player"))
    referee = await muster(table, await table.id_of("seats", "Ana"))
    await referee.do("tokens.hide", tokens=[referee.token("Goblin 3")], hidden=True)
    await referee.do("combat.start")
    await give_turn(referee)
    keys, aiming = player.page.keyboard, player.page.get_by_role("region", name="Aiming")

    async def take_up_the_ball():
        await keys.press(await tile(player, "Powers").get_attribute("aria-keyshortcuts"))
        await keys.press(await tile(player, "Ball of fire").get_attribute("aria-keyshortcuts"))

    await take_up_the_ball()
    await expect(aiming).to_contain_text("Catches Goblin 1 and Goblin 2")
    await keys.press("ArrowLeft")
    await expect(aiming).to_contain_text("Catches Goblin 1Endangers Finn")
    await expect(player.page.locator(".area-caught.endangered")).to_have_count(1)
    assert not await faults(player, "aiming")
    # Its range of 30 feet is six cells, and this is the seventh.
    for _ in range(4):
        await keys.press("ArrowRight")
    await expect(aiming).to_contain_text("Out of range")
    await keys.press("Enter")
    await expect(aiming.get_by_role("button", name="Confirm")).to_be_disabled()
    await keys.press("Escape")
    await expect(player.page.locator(".area")).to_have_count(0)

    await take_up_the_ball()
    await aiming.wait_for()
    await player.page.mouse.move(*await on_screen(player, 14.5, 10.5))
    await expect(aiming).to_contain_text("Catches Goblin 2 and Goblin 1")
    await player.does(press_at(player, 14.5, 10.5))
    await expect(player.page.locator(".card-row")).to_have_count(2)
    await expect(gm.page.locator(".card-row")).to_have_count(3)

    row = gm.page.locator(".card-row", has_text="Goblin 1")
    await row.get_by_role("button").click()
    await row.get_by_role("button", name=re.compile("^Change .*sav", re.IGNORECASE)).click()
    await gm.page.get_by_label("Die 1").fill("20")
    await gm.uses(gm.button("Preview"))
    await expect(gm.page.locator(".draft .card-row", has_text="Goblin 1")).to_contain_text("for half")
    await gm.uses(gm.button("Accept"))
    await expect(player.page.locator(".card-row", has_text="Goblin 1")).to_contain_text("for half")
    await referee.close()


async def test_a_first_tap_only_aims_even_if_the_target_is_out_of_range(server, room):
    table = await server.new_table("adnd")
    player = await room.enter(table, "player", PHONE)
    referee = await muster(table, await table.id_of("seats", "Ana"))
    await referee.do("token.move", token=referee.token("Mira"), to=[6, 10])
    await referee.do("combat.start")
    await give_turn(referee)
    aiming = player.page.get_by_role("region", name="Aiming")
    await player.press(tile(player, "Powers"))
    await player.press(tile(player, "Ball of fire"))
    await expect(aiming).to_contain_text("Out of range")
    await press_at(player, 12.5, 11.5)
    await expect(aiming).to_contain_text("Catches Goblin 1 and Goblin 3")
    await player.uses(player.button("Confirm"))
    await expect(player.page.locator(".side-handle")).to_contain_text(re.compile(r"Ball of fire\. Goblin"))
    await referee.close()


async def test_objects_smoke_and_dropped_weapons_are_on_the_board_and_in_its_replay(server, room):
    table = await server.new_table("adnd")
    gm = await room.enter(table, "gm")
    referee = await muster(table)
    await referee.do("token.create", name="Crate", at=[10, 10], sheet={"body": "object", "prop": {"icon": "crate"}})
    await gm.token("Crate").wait_for()
    await gm.button("Start combat").click()
    await expect(gm.dialog).not_to_contain_text("Crate")
    await gm.dialog.get_by_role("switch", name="share an initiative").click()
    await gm.uses(gm.button("Begin"))
    await gm.order.get_by_role("button", name="Goblin ×3").click()
    await expect(gm.order.get_by_role("button", name=re.compile(r"^Goblin \d"))).to_have_count(3)

    await give_turn(referee)
    await expect(gm.page.locator(".action-bar h2")).to_have_text("Mira")
    target = gm.page.get_by_label("Target", exact=True)
    await expect(target).to_have_value(referee.token("Goblin 1"))
    await gm.token("Crate").click()
    await expect(target).to_have_value(referee.token("Crate"))
    await referee.do("combat.act", action="drop")
    await referee.do("combat.act", action="power", options={"power": "Smoke"}, to=[11, 12])
    litter = re.compile(r"^(Sword, on the ground|Smoke, 3 rounds left)$")
    await expect(gm.page.get_by_role("img", name=litter)).to_have_count(2)
    assert not await faults(gm, "board")

    await choose(gm, "Table menu", "Replay a fight")
    await gm.dialog.get_by_role("listitem").get_by_role("button").click()
    await gm.dialog.get_by_label("Position").press("End")
    await expect(gm.dialog.get_by_role("img", name=litter)).to_have_count(2)
    await expect(gm.dialog.locator(".token.object")).to_have_count(1)
    await referee.close()


async def test_a_bout_shows_its_score_and_afterwards_the_wounds_are_treated_or_wiped(server, room):
    table = await server.new_table("adnd")
    gm = await room.enter(table, "gm")
    referee = await muster(table)
    await gm.token("Goblin 3").wait_for()
    await gm.button("Start combat").click()
    await gm.dialog.get_by_label("Fought as").select_option(label="A bout to a number of points")
    await gm.dialog.get_by_label("Points", exact=True).fill("2")
    await gm.uses(gm.button("Begin"))
    await expect(gm.order).to_contain_text("First to 2 pointsParty 0Foes 0")

    async def trick():
        await give_turn(referee)
        await referee.do("combat.act", action="power", options={"power": "Trick 1"}, target=referee.token("Goblin 1"))

    await trick()
    await expect(gm.order).to_contain_text("Party 1Foes 0")
    await referee.do("ruling.edit", edit="harm", tokens=[referee.token("Bran")], options={"damage": 20})
    await trick()
    await gm.button("Back to the board").click()
    await gm.token("Mira").click()
    await gm.page.get_by_label("Patient").select_option(referee.token("Bran"))
    await gm.uses(tile(gm, "First aid"))
    await expect(gm.log).to_contain_text(re.compile("Mira .* Bran"))
    await gm.uses(gm.button("Wipe the wounds"))
    await expect(gm.token("Goblin 1")).to_have_attribute("aria-label", re.compile("Unhurt"))
    await expect(gm.button("Wipe the wounds")).to_have_count(0)
    await referee.close()


async def test_a_roll_in_the_chat_reads_the_sheet_of_the_selected_token(server, room):
    table = await server.new_table("adnd")
    gm = await room.enter(table, "gm")
    await table.arrange({"type": "token.create", "name": "Mira", "at": [9, 10], "sheet": {"extras": {"stealth": 41}}})
    await gm.token("Mira").click()
    await gm.says("/r 1d1+@stealth")
    await expect(gm.log.locator(".formula-total")).to_have_text("42")


async def test_blows_that_are_out_of_reach_never_take_a_second_row_of_the_bar(server, room):
    table = await server.new_table("t2k")
    gm = await room.enter(table, "gm")
    grenade = {"name": "Grenade", "range": 30, "area": {"size": 2}, "damage": "1D6"}
    await table.arrange(
        token("Bobbi", [4, 10], side="Party", sheet={"initiative": 6}),
        token("Viktor", [14, 10], sheet={"initiative": 1}),
        {"type": "combat.start"},
    )
    labels = gm.page.locator('.actions[aria-busy="false"] .action-label')
    await expect(labels).to_have_text(["Approach", "Punch", "Kick", "Headbutt", "Diving blow", "Grapple", "Strangle"])
    sheet = {"initiative": 6, "powers": [grenade]}
    await table.arrange({"type": "token.edit", "token": await table.id_of("tokens", "Bobbi"), "sheet": sheet})
    await expect(labels).to_have_text(["Approach", "Grenade", "Punch", "Diving blow"])
