"""Making weapons, powers and effects, ruling on them, and placing objects and stock NPCs."""

import re

from playwright.async_api import expect

from tests.browser.pages.axe import faults
from tests.browser.pages.board import press_at, take_tool, token
from tests.browser.pages.gm import button, choose, dialog
from tests.browser.pages.room import PHONE
from tests.server.sockets import Wire


async def test_a_power_is_made_beside_its_preview_and_a_refusal_loses_nothing(server, room):
    table = await server.new_table("adnd")
    gm = await room.enter(table, "gm")
    await gm.button("Add token").click()
    await gm.page.get_by_label("Name", exact=True).fill("Mira")
    await gm.button("Add a power").click()
    await gm.button("New power…").click()
    form = dialog(gm, "New power")
    preview = form.get_by_role("region", name="Preview")
    await form.get_by_label("Name").fill("Hail")
    await form.get_by_label("Damage").fill("lots")
    await expect(form.get_by_label("Size (ft)")).to_have_count(0)
    await button(form, "Area").click()
    await form.get_by_label("Size (ft)").fill("5")
    await button(form, "Add to the sheet").click()
    await expect(preview.locator(".problem")).to_contain_text("“Damage”")
    await form.get_by_label("Damage").fill("2d6")
    await expect(preview).to_contain_text(re.compile("radius 5 ft.*2D6 damage.*9 cells"))
    await expect(form.get_by_label("On a save")).to_have_count(0)
    await button(form, "Save").click()
    await form.get_by_label("On a save").select_option("half")
    await button(form, "Icon: Automatic").click()
    await button(form, "Ice").click()
    assert await faults(gm, "a power's form") == []
    await button(form, "Remove save").click()
    await button(form, "Add to the sheet").click()

    for weapon in ("Long sword", "Long bow"):
        await gm.button("Add a weapon").click()
        await gm.page.get_by_role("list", name="Stock weapons").get_by_role("button", name=weapon).click()
    await choose(gm, gm.page.get_by_role("button", name="More for long bow"), "Move up")
    for number, (label, value) in enumerate((("stealth", "+4"), ("agent", "007")), 1):
        await gm.button("Add an extra").click()
        await gm.page.get_by_label(f"Label {number}").fill(label)
        await gm.page.get_by_label(f"Value {number}").fill(value)
    await gm.page.get_by_label("Strength", exact=True).fill("mighty")
    await gm.button("Create").click()
    await expect(gm.dialog.get_by_role("alert")).to_be_visible()
    await gm.page.get_by_label("Strength", exact=True).fill("12")
    await gm.uses(gm.button("Create"))

    sheet = (await table.tokens())["Mira"]["sheet"]["values"]
    (hail,) = sheet["powers"]
    assert (hail["icon"], hail["area"], hail["on_save"]) == ("ice", {"shape": "burst", "size": 5}, "none")
    assert [weapon["name"].lower() for weapon in sheet["weapons"]] == ["long bow", "long sword"]
    assert sheet["extras"] == {"stealth": 4, "agent": "007"}


async def test_five_friends_are_blessed_in_three_clicks_and_rest_after_the_combat(server, room):
    table = await server.new_table("adnd")
    friends = [f"Friend {number}" for number in range(1, 6)]
    await table.arrange(
        *(token(name, [8 + place, 10], side="Party") for place, name in enumerate(friends)),
        token("Crate", [9, 9], sheet={"body": "object"}, side="Party"),
        token("Orc", [10, 12]),
    )
    gm = await room.enter(table, "gm")
    for name in (*friends, "Crate"):
        await gm.token(name).click(modifiers=["Shift"])
    await gm.button("Rulings").click()
    await expect(gm.page.get_by_role("menu")).to_contain_text("Give an effect")
    await expect(gm.page.get_by_role("menu")).not_to_contain_text(re.compile("End an effect|Gear|morale"))
    await gm.page.get_by_role("menuitem", name="Give an effect").click()
    await gm.uses(gm.dialog.get_by_role("button", name=re.compile("^Blessing")))

    async def blessed():
        return sorted(name for name, each in (await table.tokens()).items() if each["conditions"])

    assert await blessed() == friends
    await gm.token("Friend 1").click()
    await gm.uses(gm.button("End Blessing"))
    assert await blessed() == friends[1:]

    await table.arrange({"type": "combat.start"}, {"type": "combat.end"})
    await gm.button("Pass time…").click()
    await expect(gm.dialog.get_by_role("checkbox", checked=True)).to_have_count(len(friends))
    await gm.uses(gm.button("Let it pass"))
    assert await blessed() == []
    await expect(gm.button("Pass time…")).to_have_count(0)


async def test_props_are_placed_by_touch_and_keys_in_private_and_stay_out_of_the_roster(server, room):
    table = await server.new_table("adnd")
    gm, player = await room.enter(table, "gm", PHONE), await Wire.join(server.port, table.keys["player"], name="Ana")
    await table.arrange({"type": "scene.create", "name": "Cellar"})
    await expect(gm.button("Show to players")).to_be_visible()
    await take_tool(gm, "Objects")
    await gm.press(gm.page.get_by_role("button", name=re.compile("^Barrel")))
    for column in (9, 10):
        await gm.does(press_at(gm, column + 0.5, 8.5))
    for key in (",", "ArrowDown", "ArrowDown", "ArrowDown"):
        await gm.page.keyboard.press(key)
    await gm.does(gm.page.keyboard.press("Enter"))
    await expect(gm.page.locator(".token")).to_have_count(3)
    assert await faults(gm, "the palette") == []
    await gm.press(gm.button("Done"))

    await gm.press(gm.token("Barrel 2"))
    await gm.picks("Edit…")
    await expect(gm.dialog.get_by_label("Hit points")).to_be_hidden()
    await gm.dialog.get_by_label("Cover").fill("5")
    await gm.uses(gm.button("Save"))
    await expect(gm.page.get_by_role("region", name="Action bar")).to_contain_text("Cover 5")
    await player.sync()
    assert b"Barrel 2" not in b"".join(player.frames)
    await expect(gm.page.locator('.presence[aria-label^="2 at the table"]')).to_be_attached()
    await expect(gm.page.locator(".hand-out")).to_have_count(0)
    await player.close()


async def test_stock_npcs_are_placed_several_at_a_time_at_their_size(server, room):
    table = await server.new_table("adnd")
    await table.arrange(token("Crate", [9, 9], sheet={"body": "object"}))
    gm = await room.enter(table, "gm")
    await gm.button("Roster").click()
    await gm.page.get_by_role("tab", name="Library").click()
    await gm.page.get_by_label("How many").select_option("3")
    await gm.page.get_by_role("switch", name="Roll monsters").click()
    await gm.uses(gm.button("Add 3 Troll"))
    trolls = {name: each["size"] for name, each in (await table.tokens()).items() if not each["prop"]}
    assert trolls == {"Troll": 2, "Troll 2": 2, "Troll 3": 2}
    await gm.page.get_by_role("tab", name="Your fighters").click()
    await expect(gm.dialog.get_by_role("listitem")).to_have_count(3)
    await gm.page.get_by_role("tab", name="Library").click()
    await gm.page.get_by_role("switch", name="Roll monsters").click()
    await gm.uses(gm.button("Add Cutpurse"))
