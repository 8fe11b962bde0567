"""The end of a fight, for the GM, a player on a phone, the display, and a spectator who is kept behind."""

from playwright.async_api import expect

from tests.browser.pages.axe import faults
from tests.browser.pages.gm import display_key
from tests.browser.pages.room import PHONE

CHAMPION = {"str": 10, "agl": 10, "con": 10, "unarmed": 10, "initiative": 6}
WEAKLING = {"str": 1, "agl": 1, "con": 1, "unarmed": 0, "initiative": 1}


async def test_a_fight_ends_with_a_recap_that_leads_on_to_a_replay_and_first_aid(server, room):
    table = await server.new_table()
    gm, ana = await room.enter(table, "gm"), await room.enter(table, "player", PHONE)
    spectator = await room.enter(table, "spectator")
    display = await room.open(f"{server.url}#{await display_key(table)}", {"viewport": {"width": 960, "height": 400}})
    await display.page.locator(".board").wait_for()
    await table.arrange(
        {"type": "token.create", "name": "Bobbi", "at": [5, 5], "sheet": CHAMPION, "side": "Party"},
        {"type": "token.create", "name": "Carl", "at": [4, 5], "owner": await table.id_of("seats", "Ana")},
        {"type": "token.create", "name": "Viktor", "at": [6, 5], "sheet": WEAKLING},
    )
    bobbi, carl, viktor = [await table.id_of("tokens", name) for name in ("Bobbi", "Carl", "Viktor")]
    await table.arrange(
        {"type": "ruling.edit", "edit": "damage", "tokens": [carl], "options": {"amount": 3}},
        {"type": "table.control", "delay": 300, "npc_defence": "never"},
        {"type": "combat.start", "tokens": [bobbi, viktor]},
    )
    await expect(gm.order).to_be_visible()
    await table.fight_out()

    of_the_gm, of_ana, on_air = (each.page.get_by_role("region", name="Recap") for each in (gm, ana, spectator))
    await expect(of_ana.get_by_role("heading", level=2)).to_have_text("Victory: Party")
    await expect(of_ana.get_by_role("listitem").first).to_contain_text("felled 1")
    assert await faults(ana, "the recap") == []
    on_display = display.page.get_by_role("region", name="Recap")
    await expect(on_display).to_contain_text("Victory: Party")
    await expect(on_display.locator(".panel")).to_be_in_viewport(ratio=0.99)
    await expect(on_display.get_by_role("button")).to_have_count(0)
    await expect(spectator.page.locator(".connection")).to_have_text("5 min behind")
    await expect(spectator.log.locator(".card-action")).to_have_count(0)
    await table.arrange({"type": "table.control", "delay": 0})
    await expect(on_air).to_contain_text("The turning point")

    await ana.press(of_ana.get_by_role("button", name="Replay"))
    await expect(ana.dialog.locator(".token")).to_have_count(3)
    await gm.press(of_the_gm.get_by_role("button", name="Give first aid"))
    await expect(gm.action("first-aid")).to_have_attribute("aria-disabled", "false")
    await expect(gm.page.get_by_label("Patient")).to_have_value(carl)
    await gm.press(gm.button("Recap"))
    await expect(of_the_gm).to_be_visible()
    await table.arrange({"type": "ruling.undo"})
    await expect(on_display).to_have_count(0)
