"""Players make, read, roll, change and carry their characters, and GMs keep a library."""

from playwright.async_api import expect

from tests.browser.pages.gm import host_link
from tests.browser.pages.room import PHONE
from tests.browser.pages.scenes import pick


async def values_of(table, name):
    return (await table.tokens())[name]["sheet"]["values"]


async def declines_to_discard(viewer):
    question = viewer.page.get_by_role("dialog", name="Discard what you typed?")
    await viewer.press(question.get_by_role("button", name="Cancel"))


async def test_a_player_makes_a_character_rolls_from_it_changes_it_beside_the_gm_and_takes_it_on(server, room):
    table = await server.new_table("adnd")
    await table.arrange({"type": "token.create", "name": "Orc", "at": [2, 2]})
    gm, ana = await room.enter(table, "gm"), await room.enter(table, "player", PHONE | {"has_touch": False})
    hit_points = ana.dialog.get_by_label("Hit points")

    await ana.press(ana.button("Make a character"))
    await ana.page.get_by_label("Start from").select_option("Priest")
    await ana.dialog.get_by_label("Name").fill("Olga")
    await hit_points.fill("99")
    await ana.page.get_by_label("Start from").select_option("Wizard")
    await declines_to_discard(ana)
    for _ in range(2):
        await ana.page.keyboard.press("Escape")
        await declines_to_discard(ana)
    await expect(ana.page.get_by_label("Start from")).to_have_value("Priest")
    await ana.page.reload()
    await ana.press(ana.button("Make a character"))
    await ana.uses(ana.button("Send to the GM"))
    await gm.press(gm.button("Look at Olga"))
    await expect(gm.dialog).to_contain_text("99 of 99 hit points")
    await gm.page.get_by_label("Why it goes back").fill("Too tough")
    await gm.uses(gm.button("Send back"))
    await expect(ana.page.get_by_role("region", name="Waiting for the GM")).to_contain_text("Too tough")
    await ana.press(ana.button("Change"))
    await hit_points.fill("30")
    await ana.uses(ana.button("Send to the GM"))
    await gm.uses(gm.button("Admit Olga"))

    await ana.press(ana.button("Sheet"))
    await ana.uses(ana.button("Roll Strength 14"))
    await expect(ana.dialog.get_by_role("status").first).to_contain_text("needed 14 or less")
    await ana.press(ana.button("Easier"))
    await ana.uses(ana.button("Again"))
    await expect(gm.log).to_contain_text("needed 15 or less")
    await ana.press(ana.button("Put the dice away"))
    notes = ana.dialog.get_by_role("textbox", name="Notes")
    await table.arrange({"type": "character.notes", "token": await table.id_of("tokens", "Olga"), "text": "Cursed"})
    await expect(notes).to_have_value("Cursed")
    await notes.fill("Owes the abbot <b>5</b>")
    await ana.uses(ana.button("Save the notes"))
    await expect(ana.button("Save the notes")).to_have_count(0)

    await ana.press(ana.button("Edit"))
    await gm.token("Olga").click()
    await gm.picks("Edit or assign…")
    await gm.dialog.get_by_label("Armour class").fill("2")
    await hit_points.fill("31")
    await ana.uses(ana.button("Save"))
    await gm.uses(gm.button("Save"))
    sheet = await values_of(table, "Olga")
    assert (sheet["ac"], sheet["hp"]) == (2, 31)
    await expect(gm.log).to_contain_text("Hit points: 30 → 31")

    await table.arrange({"type": "combat.start"})
    await ana.press(ana.button("Sheet"))
    olga = (await ana.downloads(ana.press(ana.button("Download the character")))).read_bytes()
    await ana.press(ana.button("Ask for a change"))
    await hit_points.fill("32")
    await ana.uses(ana.button("Send to the GM"))
    await gm.uses(gm.button("Approve the change to Olga"))
    assert (await values_of(table, "Olga"))["hp"] == 32

    await table.arrange({"type": "seat.remove", "seat": await table.id_of("seats", "Ana")})
    ben = await room.enter(table, "player", name="Ben")
    await expect(gm.button("Give Olga to Ben")).to_be_visible()
    await pick(ben, ben.button("Import a file"), "olga.json", olga)
    await expect(ben.dialog.get_by_label("Hit points")).to_have_value("31")
    await ben.dialog.get_by_label("Name").fill("Olga’s twin")
    await ben.uses(ben.button("Send to the GM"))
    await gm.uses(gm.button("Admit Olga’s twin"))
    await ben.press(ben.button("Sheet"))
    await expect(ben.dialog.get_by_role("textbox", name="Notes")).to_have_value("Owes the abbot <b>5</b>")
    await gm.press(gm.button("Roster"))
    await gm.press(gm.dialog.get_by_role("button", name="Import"))
    await pick(gm, gm.button("Choose files"), "olga.json", olga)
    await gm.uses(gm.button("Bring in"))


async def test_a_gm_saves_to_the_library_and_another_uses_it_once_it_is_shared_or_imported(server, room):
    ours, theirs = await server.new_table("adnd", name="Ours"), await server.new_table("adnd", name="Theirs")
    gm = await room.enter(ours, "gm")
    await gm.press(gm.button("Add token"))
    await gm.dialog.get_by_label("Name", exact=True).fill("Bog hag 2")
    await gm.dialog.get_by_label("Hit points").fill("41")
    await gm.page.keyboard.press("Escape")
    await declines_to_discard(gm)
    await gm.page.get_by_label("Start from").select_option("Orc")
    await declines_to_discard(gm)
    await gm.uses(gm.button("Create"))
    await gm.token("Bog hag 2").click()
    await gm.does(gm.picks("Save to the library"))
    await gm.press(gm.button("Roster"))
    await gm.press(gm.page.get_by_role("tab", name="Library"))
    await gm.page.get_by_label("Search the library").fill("long sword")
    await gm.press(gm.button("More for long sword"))
    await gm.press(gm.page.get_by_role("menuitem", name="Save a changed copy…"))
    await gm.page.get_by_role("textbox", name="Name").fill("Hag’s sword")
    await gm.uses(gm.button("Save to the library"))
    await gm.page.get_by_label("Search the library").fill("hag")
    await gm.uses(gm.button("Give Hag’s sword to Bog hag 2"))
    assert [weapon["name"] for weapon in (await values_of(ours, "Bog hag 2"))["weapons"]] == ["Hag’s sword"]
    exported = (await gm.downloads(gm.press(gm.button("Export")))).read_bytes()

    host = await room.open(await host_link(server))
    await host.uses(host.page.get_by_role("region", name="Libraries").get_by_role("switch", name="Ours"))
    other = await room.enter(theirs, "gm", PHONE | {"has_touch": False})
    await other.press(other.button("Scene menu"))
    await other.press(other.page.get_by_role("menuitem", name="Roster…"))
    await other.press(other.page.get_by_role("tab", name="Library"))
    await expect(other.page.get_by_role("region", name="Shared by Ours").get_by_role("listitem")).to_have_count(2)
    await other.page.get_by_label("How many").select_option("3")
    await other.uses(other.button("Add 3 Bog hag"))
    assert (await values_of(theirs, "Bog hag 3"))["hp"] == 41
    await expect(other.page.locator(".action-bar")).to_contain_text("3 tokens")
    await pick(other, other.button("Import").last, "ours.json", exported)
    await other.uses(other.button("Add to the library"))
    await expect(other.page.get_by_role("region", name="Saved at this table").get_by_role("listitem")).to_have_count(2)
