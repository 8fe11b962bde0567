"""Everyone can play: by keyboard alone, by touch alone, and with nothing that axe-core calls serious."""

import re

from playwright.async_api import expect

from tests.browser.pages.axe import faults
from tests.browser.pages.board import inn, press_at, show_map, take_tool, token, wall
from tests.browser.pages.gm import choose
from tests.browser.pages.mismatch import BOBBI, VIKTOR, punch_until_bobbi_is_asked
from tests.browser.pages.room import PHONE, next_duty


async def begin_behind_a_door(table):
    """It is Bobbi's turn, two cells from Viktor with a shut door between."""
    await table.arrange(
        wall((11, 0), (11, 10)),
        wall((11, 10), (11, 11), kind="door"),
        token("Bobbi", [10, 10], sheet=BOBBI | {"str": 15}, owner=await table.id_of("seats", "Ana")),
        token("Viktor", [12, 10], sheet=VIKTOR),
        {"type": "combat.start"},
    )
    await table.arrange({"type": "ruling.turn", "token": await table.id_of("tokens", "Bobbi")})


async def fight_to_the_end(table, player, act, answer):
    """Viktor lands one punch, which the player answers, and from then on passes."""
    await punch_until_bobbi_is_asked(table)
    await player.prompt.wait_for()
    await player.does(answer())
    gm = await table.referee()
    await gm.do("token.orders", token=gm.token("Viktor"), defend="never")
    for _ in range(200):
        if not (view := await gm.sync())["combat"]:
            break
        if view["combat"]["current"] == gm.token("Viktor") and not view["prompt"]:
            await gm.do("combat.act", action="pass")
        else:
            _, duty = await next_duty(player)
            await player.does(answer() if duty == "answer" else act())
    await gm.close()
    await expect(player.token("Viktor")).to_have_attribute("aria-label", re.compile("Beaten|Unconscious|Dead"))


async def test_a_whole_fight_is_played_by_keyboard_alone(server, room):
    table = await server.new_table()
    player = await room.enter(table, "player")
    keys, said = player.page.keyboard, player.page.locator(".stage > [role=status]")
    await begin_behind_a_door(table)
    await expect(player.action("move")).to_be_enabled()

    await keys.press("?")
    await expect(player.dialog).to_contain_text("Open or close the nearest door")
    await keys.press("Escape")
    await expect(player.dialog).to_have_count(0)
    await keys.press("c")
    await keys.type("Open up, Viktor")
    await player.does(keys.press("Enter"))
    await expect(player.log).to_contain_text("Open up, Viktor")
    await keys.press("Escape")
    await keys.press("n")
    await keys.press("t")
    await expect(said).to_contain_text("Selected: BobbiTarget: Viktor")

    await player.does(keys.press("o"))
    await keys.press("ArrowRight")
    await expect(said).to_contain_text("2 m of 30 m")
    await player.does(keys.press("Enter"))
    await expect(player.token("Bobbi")).to_have_attribute("data-cell", "11,10")

    async def act():
        allowed = player.page.locator('.action-button[aria-disabled="false"]')
        await keys.press(await allowed.first.get_attribute("aria-keyshortcuts") if await allowed.count() else "e")

    await fight_to_the_end(table, player, act, lambda: keys.press("1"))


async def test_a_whole_fight_is_played_by_touch_on_a_phone(server, room):
    table = await server.new_table()
    player = await room.enter(table, "player", PHONE)
    await begin_behind_a_door(table)
    await expect(player.action("move")).to_be_enabled()

    await player.uses(player.button("Door, closed"))
    await player.press(player.action("move"))
    await expect(player.page.locator(".board.picking")).to_be_visible()
    await press_at(player, 10.5, 11.5)
    await expect(player.page.locator(".board-route .board-tag")).to_have_text("2 m of 30 m")
    await press_at(player, 11.5, 10.5)
    await player.uses(player.button("Go"))
    await expect(player.token("Bobbi")).to_have_attribute("data-cell", "11,10")
    await player.press(player.token("Viktor"))

    async def act():
        allowed = player.page.locator('.action-button[aria-disabled="false"]')
        await player.press(allowed.first if await allowed.count() else player.action("pass"))

    await fight_to_the_end(table, player, act, lambda: player.press(player.prompt.locator(".prompt-choice").first))


async def faults_in_dialog(viewer, screen, opening):
    await opening
    await viewer.dialog.wait_for()
    found = await faults(viewer, screen)
    await viewer.page.keyboard.press("Escape")
    await expect(viewer.dialog).to_have_count(0)
    return found


async def faults_in_library(gm):
    await gm.button("Roster").click()
    await gm.page.get_by_role("tab", name="Library").click()
    await gm.page.get_by_label("Search the library").fill("pistol")
    await expect(gm.button("Add Conscript")).to_have_count(0)
    await gm.button("Add Medic").wait_for()
    found = await faults(gm, "library")
    await gm.button("More for Medic").click()
    await gm.page.get_by_role("menuitem", name="Save a changed copy…").click()
    await gm.button("Save to the library").wait_for()
    found += await faults(gm, "library entry")
    await gm.button("Cancel").click()
    await gm.button("Close").click()
    return found


async def faults_in_proposal(player, gm):
    await choose(player, "Table menu", "Bring a character…")
    await player.dialog.get_by_label("Name").fill("Olga")
    found = await faults(player, "new character")
    await player.uses(player.button("Send to the GM"))
    await gm.button("Look at Olga").wait_for()
    found += await faults(gm, "proposals") + await faults(player, "proposals")
    await gm.button("Look at Olga").click()
    await gm.dialog.get_by_text("Scores").wait_for()
    found += await faults(gm, "proposal")
    await gm.uses(gm.button("Send back"))
    return found


async def test_axe_finds_nothing_serious_for_the_gm_a_player_or_a_spectator(server, room):
    table = await server.new_table()
    door = await room.open(table.link("player"))
    await door.page.get_by_label("Your name").wait_for()
    found = await faults(door, "joining")
    gm, player = await room.enter(table, "gm"), await room.enter(table, "player", PHONE)
    await show_map(table, inn())
    await table.arrange(
        {"type": "zone.paint", "kind": "cover", "value": 2, "cells": [[3, 3]]},
        token("Bobbi", [10, 3], sheet=BOBBI, owner=await table.id_of("seats", "Ana")),
        token("Viktor", [9, 3], sheet=VIKTOR),
        {"type": "combat.start"},
    )
    bobbi = await table.id_of("tokens", "Bobbi")
    await table.arrange({"type": "chat.say", "text": "/r 2d6"}, {"type": "ruling.turn", "token": bobbi})
    await door.page.goto(table.link("spectator"))
    await door.order.wait_for()
    await expect(player.action("punch")).to_be_enabled()
    for viewer, screen in ((gm, "GM"), (player, "player"), (door, "spectator")):
        found += await faults(viewer, screen)

    found += await faults_in_dialog(player, "sheet", player.press(player.button("Sheet")))
    found += await faults_in_dialog(door, "reference", choose(door, "Table menu", "Rules reference"))
    found += await faults_in_dialog(gm, "shortcuts", gm.page.keyboard.press("?"))
    for name in ("Add token", "Options for Punch", "Invite", "Roster", "Import", "History"):
        found += await faults_in_dialog(gm, name, gm.button(name).click())
    for menu, item in (("GM menu", "Table settings…"), ("Scene menu", "Scene settings…")):
        found += await faults_in_dialog(gm, item, choose(gm, menu, item))
    for tool in ("Draw", "Zones"):
        await take_tool(gm, tool)
        found += await faults(gm, tool)

    found += await faults_in_library(gm) + await faults_in_proposal(player, gm)

    await punch_until_bobbi_is_asked(table)
    await player.prompt.wait_for()
    found += await faults(player, "prompt")
    assert not found, "\n".join(found)


async def test_a_shortcut_pressed_the_instant_that_a_dialog_shuts_is_not_lost(server, room):
    player = await room.enter(await server.new_table(), "player")
    await player.page.keyboard.press("?")
    await player.dialog.evaluate(
        """(dialog) => {
            dialog.close();
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "c", bubbles: true }));
        }"""
    )
    await expect(player.page.locator("dialog")).to_have_count(0)
    await expect(player.page.get_by_label("Chat", exact=True)).to_be_focused()
