import re

from playwright.async_api import expect

from tests.browser.pages.gm import begin_duel, button, choose, draft
from tests.browser.pages.ringside import draft_blow


def chart(viewer):
    return viewer.page.get_by_role("form", name="Hit locations")


def row(viewer, name):
    return chart(viewer).get_by_role("row", name=name)


async def test_a_house_rule_is_refused_for_a_gap_then_saved_exported_reset_and_imported(server, room):
    table = await server.new_table()
    gm, spectator = await room.enter(table, "gm"), await room.enter(table, "spectator")
    for viewer in (gm, spectator):
        await choose(viewer, "Table menu", "Rules reference")
        await viewer.page.get_by_label("Search the rules").fill("hit locations")
        await expect(row(viewer, "Abdomen")).to_contain_text("5–6")
    await expect(spectator.button("Edit")).to_have_count(0)

    await button(chart(gm), "Edit").click()
    await chart(gm).get_by_label("High of Abdomen").fill("5")
    await gm.button("Save").click()
    await expect(chart(gm).get_by_role("alert")).to_contain_text(re.compile("gap.*abdomen.*right-leg"))
    await expect(chart(gm).get_by_label("High of Abdomen")).to_have_value("5")
    await chart(gm).get_by_label("Low of Right leg").fill("6")
    await gm.uses(gm.button("Save"))
    await expect(row(spectator, "Right leg")).to_have_text("Right leg6–8Edited")

    await gm.button("This table's rules").click()
    exported = await gm.downloads(gm.button("Export").click())
    await gm.button("Hit locations 2 rows").click()
    await gm.button("Reset").click()
    await gm.uses(gm.button("Reset chart"))
    await expect(row(spectator, "Right leg")).to_have_text("Right leg7–8Base")

    await gm.button("This table's rules").click()
    chooser = gm.page.locator("[type=file]")
    await chooser.set_input_files({"name": "map.png", "mimeType": "image/png", "buffer": b"\x89PNG\r\n\x1a\n\xff"})
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("house rules file")
    await gm.does(chooser.set_input_files(exported))
    await expect(row(spectator, "Right leg")).to_have_text("Right leg6–8Edited")

    await gm.dialog.get_by_label("Edition").select_option("2.2")
    await gm.uses(gm.button("Save settings"))
    await spectator.button("This table's rules").click()
    await expect(spectator.dialog.get_by_label("Edition")).to_have_value("2.2")


async def test_a_step_opens_the_reference_at_its_row(server, room):
    table = await server.new_table()
    await begin_duel(table)
    referee = await table.referee()
    await draft_blow(referee, "punch", "Bobbi", "Viktor", {"Attack": [1], "Location": [4]})
    await referee.close()
    gm = await room.enter(table, "gm")
    location = draft(gm).get_by_role("listitem").filter(has=gm.button("Change Bobbi: Location"))
    await expect(draft(gm)).to_contain_text("in the chest")
    await location.get_by_role("button", name="Open the rule").click()
    marked = gm.dialog.locator("tr[aria-current]")
    await expect(marked).to_contain_text("Chest")
    await expect(marked).to_be_in_viewport()
