"""The first minute, a board with no picture, and the display."""

from itertools import pairwise

from playwright.async_api import expect

from tests.browser.pages.axe import faults
from tests.browser.pages.board import press_at, token
from tests.browser.pages.gm import as_host, host_link
from tests.browser.pages.room import PHONE
from tests.server.tunnel import tunnel

__all__ = ["tunnel"]


def art(viewer, name):
    """The outline on a token, once it has been fetched."""
    return viewer.token(name).locator(".token-face [data-art]:has(path)")


async def test_hints_lead_from_a_showcases_first_blow_to_a_ruling_and_the_invitation(server, room):
    table = await server.new_table(showcase=True)
    await table.arrange({"type": "table.control", "npc_defence": "never"})
    host_key = (await host_link(server)).partition("#")[2]
    gm = await room.open(f"{table.link('gm')}&host={host_key}")
    hint = gm.page.get_by_role("complementary", name="Hint")
    await expect(hint).to_contain_text("it is Bobbi’s turn")
    await expect(art(gm, "Guard dog")).to_have_attribute("data-art", "hound")
    await expect(gm.token("Truck").locator("[data-drawing=truck]")).to_be_visible()
    assert await faults(gm, "a showcase") == []

    await gm.uses(gm.page.locator("[data-hinted]"))
    await expect(hint).to_contain_text("You have the last word")
    await gm.page.locator("[data-hinted] .card-text").click()
    await gm.log.get_by_role("button", name="Change Bobbi: Attack").first.click()
    await expect(gm.page.get_by_label("Die 1")).to_be_visible()
    await gm.page.keyboard.press("Escape")
    await gm.uses(hint.get_by_role("button", name="Next"))

    await expect(hint).to_contain_text("Bring in your players")
    await gm.uses(gm.button("Invite"))
    await expect(gm.dialog).to_be_visible()
    await gm.page.keyboard.press("Escape")
    assert (await table.arrange())["gm"]["hints"] == []

    ana = await room.enter(table, "player", PHONE)
    await gm.uses(gm.button("Give Bobbi to Ana"))
    await expect(ana.page.locator(".action-bar")).to_contain_text("Bobbi")
    await expect(ana.token("The Major")).to_have_count(0)

    assert gm.page.url == server.url
    await gm.button("Table menu").click()
    await gm.page.get_by_role("menuitem", name="Host page").click()
    await expect(gm.button("Create table")).to_be_visible()


async def test_a_sketch_gets_floors_icons_and_colours_and_a_display_shows_it_as_directed(tunnel, server, room):
    table = await server.new_table("adnd")
    corners = [[9, 8], [14, 8], [14, 12], [9, 12], [9, 8]]
    view = await table.arrange(
        {"type": "wall.create", "segments": [{"a": a, "b": b} for a, b in pairwise(corners)]},
        token("Maren", [10, 9], owner="gm"),
        token("Goblin", [12, 10]),
        token("Goblin slinger 2", [12, 10]),
        token("Cook", [10, 11], side="Neutral"),
        token("Troll", [20, 3]),
        {"type": "scene.edit", "sight": "party"},
    )
    gm = await room.enter(table, "gm")
    await gm.button("Floors").click()
    await gm.button("Tiles").click()
    await press_at(gm, 14.5, 8.5)
    await expect(gm.page.get_by_text("No walls close this place in")).to_be_visible()
    await gm.does(press_at(gm, 13.5, 8.5))
    columns = view["scene"]["grid"]["columns"]
    assert (await table.arrange())["floors"] == {"tiles": [8 * columns + 9, 5, *[columns - 5, 5] * 3]}
    found = await faults(gm, "floors")
    await gm.button("Done").click()
    await gm.page.keyboard.press("Control+a")
    await expect(gm.page.get_by_text("Selected: 5 tokens")).to_be_attached()
    await gm.page.keyboard.press("Escape")

    await gm.token("Maren").click()
    await gm.picks("Edit or assign…")
    await gm.button("Pick an icon").click()
    await gm.page.get_by_label("Find an icon").fill("sword wo")
    found += await faults(gm, "icons")
    await gm.button("Swordwoman").click()
    await gm.button("Colour of Party: automatic").click()
    await gm.uses(gm.button("Red"))
    await gm.uses(gm.button("Save"))

    await gm.button("Invite").click()
    await gm.button("Set up a display").click()
    await gm.uses(gm.button("Make its link"))
    async with gm.page.context.expect_page() as opened:
        await gm.button("Open the display in a new tab").click()
    found += await faults(gm, "the display's link")
    await gm.page.keyboard.press("Escape")
    address = (await opened.value).url.partition("#")[0]
    await (await opened.value).close()
    wire = await table.referee()
    key = next(link["key"] for link in (await wire.ask("links"))["links"] if link["kind"] == "display")
    await wire.close()
    display = await room.open(f"{address}#{key}")

    await expect(art(display, "Maren")).to_have_attribute("data-art", "swordwoman")
    await expect(display.page.locator("[data-floor=tiles]")).to_be_visible()
    await expect(display.token("Goblin slinger 2").locator(".token-name")).to_have_text("Gobl…2")
    await expect(display.token("Troll")).to_have_count(0)
    await expect(display.log).to_have_count(0)
    colours = [
        await display.token(name).evaluate("token => token.style.getPropertyValue('--side')")
        for name in ("Maren", "Goblin", "Cook")
    ]
    red, green, sand = "#ff7a70", "#5fd39a", "#cbb894"
    assert colours == [red, green, sand], "The foes give up the red that the party has taken"

    async def direct(item):
        await gm.button("Display").click()
        await gm.uses(gm.page.get_by_role("menu").get_by_text(item))

    maren = display.token("Maren")
    await expect(maren).to_be_in_viewport()
    await table.arrange({"type": "display.set", "camera": [[16, 0], [24, 5]]})
    await expect(maren).not_to_be_in_viewport()
    await gm.button("Show the fighters").click()
    await direct("Hold on what I see")
    await expect(maren).to_be_in_viewport()

    await direct("QR code for players")
    await expect(display.page.get_by_role("region", name="Invitation")).to_contain_text("Phones cannot reach")
    host = await as_host(server)
    await host.do("server.share", on=True)
    await expect(display.page.get_by_role("img", name="QR code of the player link")).to_be_visible()
    await host.close()
    assert found + await faults(display, "the display") == []


async def test_the_tool_rail_covers_nothing_of_the_action_bar_on_a_laptop_or_a_tablet(server, room):
    table = await server.new_table("adnd", showcase=True)
    gm = await room.enter(table, "gm")
    for width, height in ((1280, 720), (1366, 650), (1536, 730), (1024, 768), (800, 700), (1440, 900)):
        await gm.page.set_viewport_size({"width": width, "height": height})
        rail, bar = [await gm.page.locator(part).bounding_box() for part in (".tool-rail", ".action-bar")]
        assert rail["x"] + rail["width"] <= bar["x"] or rail["y"] + rail["height"] <= bar["y"], (width, height)
