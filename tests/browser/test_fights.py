import re

import msgpack
import pytest
from playwright.async_api import expect

from tests.browser.pages.gm import begin_duel
from tests.browser.pages.mismatch import begin_mismatch, punch_until_bobbi_is_asked
from tests.browser.pages.room import PHONE, eventually, next_duty, play_out

# The dice set no bound on the length of an even fight.
MOVES_BEFORE_YIELDING = 10


async def punch_until_the_player_is_asked(gm, player):
    await expect(gm.order).to_be_visible()
    for _ in range(60):
        viewer, duty = await next_duty(gm, player)
        if duty == "answer":
            assert viewer is player
            return
        if viewer is gm:
            await gm.token("Bobbi").click()
        await viewer.uses(viewer.action("punch" if viewer is gm else "pass"))
    raise AssertionError("No punch ever landed.")


async def test_three_pages_see_a_fight_from_the_first_punch_to_a_knock_out(server, room):
    table = await server.new_table()
    everyone = gm, player, spectator = await room.gather(table)
    await expect(player.page.get_by_text("no fighter yet")).to_be_visible()
    await expect(gm.button("2 at the table, 1 watching")).to_be_visible()
    await table.arrange({"type": "table.control", "prompt_seconds": 600})
    await begin_mismatch(table)

    await punch_until_the_player_is_asked(gm, player)
    block = player.prompt.get_by_role("button", name="Block")
    await expect(block).to_contain_text(re.compile(r"\d+%.*next action"))
    await expect(player.page).to_have_title(re.compile("Your answer"))
    await expect(player.prompt.get_by_role("timer")).to_have_text(re.compile(r"^5\d\d s$"))
    await expect(gm.prompt).to_contain_text("you may answer for Ana")
    await expect(spectator.page.locator(".banner")).to_contain_text(re.compile("Bobbi|Ana"))
    await expect(spectator.prompt).to_have_count(0)
    await player.uses(block)
    await expect(spectator.log).to_contain_text(re.compile("Bobbi (blocks|tries to block)"))

    await play_out(gm, player)
    for viewer in everyone:
        await expect(viewer.token("Viktor")).to_have_attribute("aria-label", re.compile("Beaten|Unconscious"))
        await expect(viewer.log.locator(".tone-end")).to_contain_text(re.compile("Party|Bobbi"))
    await spectator.log.get_by_role("button", name="Bobbi punches Viktor").last.click()
    await expect(spectator.log.locator(".step", has_text="Attack").first).to_contain_text("1D10")


@pytest.mark.own_process
async def test_a_prompt_outlives_a_killed_server_and_every_page_comes_back_by_itself(server, room):
    table = await server.new_table()
    everyone = gm, player, spectator = await room.gather(table)
    await begin_mismatch(table)
    await punch_until_bobbi_is_asked(table)
    await expect(player.prompt).to_be_visible()

    await server.kill()
    for viewer in everyone:
        await expect(viewer.page.locator(".connection")).to_have_text("Reconnecting…")
    await gm.page.get_by_label("Chat", exact=True).fill("Said while it was down")
    await gm.page.keyboard.press("Enter")
    await server.start()
    for viewer in everyone:
        await viewer.is_live()
        await expect(viewer.log.get_by_text("Said while it was down")).to_have_count(1)

    await player.does(player.page.keyboard.press("1"))
    await expect(spectator.log).to_contain_text(re.compile("Bobbi (blocks|tries to block)"))
    await table.fight_out()
    await expect(spectator.log.locator(".tone-end")).to_be_visible()


@pytest.mark.parametrize("rules", ["t2k", "adnd", "d100"])
async def test_the_demo_fight_of_each_rule_set_is_played_to_its_end(server, room, rules):
    table = await server.new_table(rules, demo=True)
    gm = await room.enter(table, "gm")
    attack = gm.page.locator('.action-button[aria-disabled="false"]', has_text="%").first
    await attack.hover()
    await expect(gm.page.get_by_role("tooltip")).to_contain_text("to succeed")

    for _ in range(MOVES_BEFORE_YIELDING):
        if due := await next_duty(gm):
            await (gm.answers() if due[1] == "answer" else gm.fights())
    await expect(gm.log.locator(".card-action").first).to_be_attached()
    while due := await next_duty(gm):
        if due[1] == "answer":
            await gm.answers()
        else:
            await gm.action("yield").click()
            await gm.uses(gm.dialog.get_by_role("button", name="Yield"))
    await expect(gm.log.locator(".tone-end")).to_be_visible()
    await expect(gm.order).to_have_count(0)


async def test_a_turn_is_played_by_touch_on_a_phone(server, room):
    table = await server.new_table()
    player = await room.enter(table, "player", PHONE)
    await begin_mismatch(table)
    bobbi = await table.id_of("tokens", "Bobbi")
    await table.arrange(
        {"type": "token.orders", "token": await table.id_of("tokens", "Viktor"), "defend": "never"},
        {"type": "ruling.turn", "token": bobbi},
    )

    await player.token("Viktor").tap()
    await expect(player.action("kick")).to_be_enabled()
    kick = await player.action("kick").bounding_box()
    tip = player.page.get_by_role("tooltip")
    await player.swipes([(kick["x"] + 20, kick["y"] + 20)] * 2, until=tip.wait_for())
    await expect(tip).to_contain_text("Defence unknown")
    await player.uses(player.action("punch"))
    await expect(player.page.locator(".side-handle")).to_contain_text(
        re.compile("Bobbi(’s punch misses| punches) Viktor")
    )

    await table.arrange({"type": "ruling.turn", "token": bobbi})
    await player.press(player.action("move"))
    await expect(player.page.locator(".board-reach")).to_be_visible()
    await player.page.touchscreen.tap(*await player.point("Bobbi", 0, -1))
    await player.uses(player.button("Go"))
    await expect(player.token("Bobbi")).to_have_attribute("data-cell", "10,9")

    await table.arrange({"type": "ruling.turn", "token": bobbi})
    await expect(player.action("move")).to_be_enabled()
    await player.does(player.swipes((await player.point("Bobbi"), await player.point("Bobbi", 0, 1))))
    await expect(player.token("Bobbi")).to_have_attribute("data-cell", "10,10")
    before = await player.token("Viktor").bounding_box()
    await player.swipes(((40, 200), (140, 200)), ((280, 200), (180, 200)))
    await eventually(player.token("Viktor").bounding_box, lambda box: box["width"] < before["width"] / 2)

    await player.button("Log and chat").tap()
    await player.says("/r 2d6+100")
    await expect(player.log.locator(".formula-total")).to_have_text(re.compile(r"^1(0[2-9]|1[0-2])$"))
    assert await player.page.evaluate("document.documentElement.scrollWidth") == 390


async def test_the_odds_follow_the_gms_modifiers_and_a_player_types_in_physical_dice(server, room):
    table = await server.new_table()
    gm, player = await room.enter(table, "gm"), await room.enter(table, "player")
    await begin_mismatch(table)
    bobbi, viktor = await table.id_of("tokens", "Bobbi"), await table.id_of("tokens", "Viktor")
    await table.arrange({"type": "table.control", "physical_dice": True}, {"type": "ruling.turn", "token": viktor})
    await player.does(player.picks("Type in physical dice"))
    await gm.does(gm.picks("Never defend"))

    await gm.order.get_by_role("button", name="Bobbi").click()
    await gm.button("Out of turn").click()
    await expect(gm.action("punch")).to_contain_text("someone else")
    await gm.action("punch").click(force=True)
    await gm.dialog.get_by_role("switch", name="Do it anyway").click()
    await gm.dialog.get_by_role("group", name="Attack").get_by_label("Unarmed skill").fill("4")
    await expect(gm.dialog.locator(".action-outlook")).to_contain_text("40%")
    await gm.uses(gm.dialog.get_by_role("button", name="Punch"))

    await player.prompt.get_by_label("Die 1").fill("5")
    await player.uses(player.button("Use these dice"))
    await player.log.get_by_role("button", name="Bobbi’s punch misses Viktor").click()
    await expect(player.log.locator(".card-action")).to_contain_text(re.compile("by ruling.*Physical dice"))

    await table.arrange({"type": "ruling.turn", "token": bobbi})
    await expect(player.action("move")).to_be_enabled()
    await player.page.keyboard.press("ArrowUp")
    await player.does(player.page.keyboard.press("Enter"))
    await expect(gm.token("Bobbi")).to_have_attribute("data-cell", "10,9")


async def test_a_key_is_heard_while_the_buttons_are_being_brought_up_to_date(server, room):
    table = await server.new_table()
    await begin_duel(table)
    gm, slow = await room.open("about:blank"), False

    def lose_answers(page_side):
        server_side = page_side.connect_to_server()
        server_side.on_message(lambda m: (slow and msgpack.unpackb(m)["type"] == "answer") or page_side.send(m))

    await gm.page.route_web_socket("**/ws", lose_answers)
    await gm.page.goto(table.link("gm"))
    await expect(gm.action("punch")).to_be_enabled()
    slow = True
    await table.arrange({"type": "token.create", "name": "Onlooker", "at": [3, 3]})
    await expect(gm.page.locator(".actions")).to_have_attribute("aria-busy", "true")
    await gm.does(gm.page.keyboard.press("1"))
    await expect(gm.log).to_contain_text("punch")
    # These buttons are those of the turn that is over.
    await expect(gm.action("punch")).to_be_disabled()


async def test_the_gm_gives_a_new_player_a_fighter_with_one_click_or_one_who_is_not_on_the_scene(server, room):
    table = await server.new_table(demo=True)
    gm, player = await room.enter(table, "gm"), await room.enter(table, "player")
    played = player.page.get_by_role("region", name="Action bar").get_by_role("heading")
    await gm.uses(gm.button("Give Bobbi to Ana"))
    await expect(played).to_have_text("Bobbi")
    await expect(gm.page.get_by_text("has no fighter yet")).to_have_count(0)

    bobbi = await table.id_of("tokens", "Bobbi")
    await table.arrange(
        {"type": "combat.end"},
        {"type": "token.edit", "token": bobbi, "owner": None, "side": "Party"},
        {"type": "tokens.delete", "tokens": [bobbi], "keep_fighters": True},
    )
    await expect(gm.token("Bobbi")).to_have_count(0)
    await expect(played).to_have_count(0)
    await gm.button("Choose one").click()
    await gm.page.get_by_role("menuitem", name="Bobbi").click()
    await expect(played).to_have_text("Bobbi")


async def test_an_npc_aims_at_the_nearest_foe_and_approaches_with_one_click(server, room):
    table = await server.new_table()
    gm = await room.enter(table, "gm")
    await table.arrange(
        {"type": "token.create", "name": "Viktor", "at": [10, 10], "sheet": {"initiative": 6}},
        {"type": "token.create", "name": "Far", "at": [2, 10], "sheet": {"initiative": 2}, "side": "Party"},
        {"type": "token.create", "name": "Near", "at": [13, 10], "sheet": {"initiative": 1}, "side": "Party"},
        {"type": "combat.start"},
    )
    await expect(gm.action("approach")).to_contain_text("Near")
    await gm.uses(gm.action("approach"))
    await expect(gm.token("Viktor")).to_have_attribute("data-cell", re.compile("^12,"))
    await expect(gm.action("punch")).to_have_attribute("aria-disabled", "false")
    await expect(gm.action("approach")).to_have_count(0)
