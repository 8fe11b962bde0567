import re

from playwright.async_api import expect

from tests.browser.pages.brawl import a_miss_becomes_a_knockout, a_round_of_misses, fight_of_four
from tests.browser.pages.gm import begin_duel, button, choose, dialog, draft

LINE = {"type": "drawing.create", "shape": "line", "points": [[1, 1], [3, 3]]}


async def test_an_early_blow_is_corrected_after_a_scene_was_prepared_and_a_rule_edited(server, room):
    table = await server.new_table()
    tokens = await fight_of_four(table)
    await a_round_of_misses(table, tokens)
    gm, player, spectator = viewers = await room.gather(table)
    before = await table.arrange(
        {"type": "token.edit", "token": tokens["Bobbi"], "owner": await table.id_of("seats", "Ana")},
        {"type": "scene.create", "name": "The cellar"},
        {"type": "token.create", "name": "Rat", "at": [1, 1]},
        {"type": "scene.prepare", "scene": None},
        {"type": "rules.set", "settings": {"edition": "2.2"}},
    )
    await a_miss_becomes_a_knockout(gm)
    await expect(draft(gm).get_by_label("What can no longer happen")).to_contain_text("Viktor is out by then")
    await expect(draft(gm).get_by_label("What comes out the same")).to_contain_text(re.compile("Carl.*Yuri"))
    await expect(draft(gm).get_by_label("What is left alone")).to_contain_text(re.compile("cellar.*Rat.*settings"))
    await gm.does(gm.button("Accept").dblclick())

    told = [re.compile(each) for each in ("Bobbi punches Viktor in the chest", "Carl.*Yuri", "Yuri.*Bobbi")]
    for viewer in viewers:
        await expect(viewer.log).to_contain_text("Taken back: Viktor’s action (punch)")
        cards = viewer.log.get_by_role("article").filter(has_text="punch").filter(has_not_text="The GM corrects")
        await expect(cards).to_have_text(told)
        await expect(viewer.token("Viktor")).not_to_have_accessible_name(re.compile("Unhurt"))
        await expect(viewer.order.locator('[aria-current="true"]')).to_contain_text("Bobbi")
    await expect(player.action("punch")).to_be_visible()
    await expect(gm.page.get_by_text("changed, published or dropped")).to_have_count(0)
    after = await table.arrange()
    assert (after["gm"]["scenes"], after["table"]) == (before["gm"]["scenes"], before["table"])
    assert "Rat" in [fighter["name"] for fighter in after["gm"]["roster"].values()]
    assert b"cellar" not in player.received + spectator.received

    await gm.does(gm.page.keyboard.press("Control+z"))
    for viewer in viewers:
        await expect(viewer.token("Viktor")).to_have_accessible_name(re.compile("Unhurt"))
        await expect(viewer.log.get_by_role("article").filter(has_text="punch")).to_have_count(4)
    await choose(gm, "GM menu", "All rulings")
    await expect(dialog(gm, "Rulings")).to_contain_text("Undone")


async def test_ctrl_z_takes_back_what_each_person_did_where_they_are(server, room):
    table = await server.new_table()
    gm, player = await room.enter(table, "gm"), await room.enter(table, "player")
    await begin_duel(table, player="Ana")
    await expect(player.action("move")).to_be_enabled()
    await player.drags("Bobbi", 0, -1)
    await player.does(player.page.keyboard.press("Control+z"))
    await expect(player.page.get_by_text("Undone: Bobbi’s move")).to_be_visible()

    await table.arrange({"type": "scene.create", "name": "The cellar"}, LINE)
    await player.uses(player.action("punch"))
    await expect(gm.page.locator(".drawing")).to_have_count(1)
    await gm.button("Roster").click()
    await gm.does(gm.page.keyboard.press("Control+z"))
    await expect(gm.page.get_by_text("Undone: GM draws")).to_be_visible()
    await expect(player.log).to_contain_text("punch")


async def test_a_bookmark_ahead_can_be_reached_and_a_change_of_rules_warns_of_an_open_blow(server, room):
    table = await server.new_table()
    gm = await room.enter(table, "gm")
    tokens = await fight_of_four(table)
    sure = {"modifiers": {f"{tokens['Bobbi']}:Attack:1": [{"label": "Sure", "value": 20}]}}
    await table.arrange(
        {"type": "table.control", "npc_defence": "ask"},
        {"type": "combat.act", "action": "punch", "target": tokens["Yuri"], **sure},
        {"type": "bookmark.create", "name": "Ahead"},
        {"type": "ruling.undo"},
    )
    await gm.button("History").click()
    await gm.button("Rewind to “Ahead”").click()
    await expect(gm.page.get_by_label("What will come back")).to_contain_text("Yuri")
    await gm.uses(button(dialog(gm, "Rewind to"), "Rewind"))
    await expect(gm.prompt).to_be_visible()

    await choose(gm, "Table menu", "Rules reference")
    await gm.button("This table's rules").click()
    await gm.dialog.get_by_label("Edition").select_option("2.2")
    await gm.button("Save settings").click()
    await button(dialog(gm, "Cancel the open exchange?"), "Cancel").click()
    assert (await table.arrange())["prompt"]
