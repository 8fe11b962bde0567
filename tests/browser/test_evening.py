"""One evening from an empty server to a second fight. No assertion depends on how the dice fall."""

import base64
import json
import re

from playwright.async_api import expect

from tests.browser.pages.evening import FOES, Evening, roster
from tests.browser.pages.gm import button, choose
from tests.browser.pages.scenes import ruled_picture

# Viktor acts in five phases before anyone else does.
GANG = roster("STR,CON,Unarmed,Initiative", lambda name: f"6,12,5,{6 if name == 'Viktor' else 1}")
OVERFLOW = "list => list.scrollWidth - list.clientWidth"


def hall(shut_off=2) -> bytes:
    """12 x 9 squares, of which a wall shuts off the first columns."""
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 12, "y": 9}, "pixels_per_grid": 20}
    wall = [{"x": shut_off, "y": 0}, {"x": shut_off, "y": 9}]
    picture = base64.b64encode(ruled_picture(240, 180, 20)).decode()
    return json.dumps({"format": 0.3, "resolution": resolution, "line_of_sight": [wall], "image": picture}).encode()


async def gather(evening):
    await evening.make_the_table("Twilight: 2000")
    await evening.prepare({"Warehouse.dd2vtt": hall(), "gang.csv": GANG})
    for name in ("Ana", "Ben", "Cleo"):
        await evening.arrive(name)
    await evening.start_combat(without=["Little Tom"])
    await expect(evening.ana.page.locator(".token")).to_have_count(9)


def first_die(view):
    blow = next(card for card in view["log"] if card["kind"] == "action")
    return next(step["faces"][0] for step in blow["steps"] if step["faces"])


async def rule_on_two_blows(evening):
    gm, ana = evening.gm, evening.ana
    await evening.strike(gm, "Viktor", "punch")
    await evening.settle()
    # A ruling that changes nothing leaves no mark, so the die must not be a 10 already.
    while first_die(await evening.referee.sync()) == 10:
        await evening.referee.do("ruling.undo")
        await expect(gm.log.locator(".card-action")).to_have_count(0)
        await evening.strike(gm, "Viktor", "punch")
        await evening.settle()
    await evening.dispute(face=10)
    blows = ana.page.locator(".card-action")
    await expect(blows).to_have_text([re.compile("Viktor’s punch misses.*The die was cocked")])
    await evening.veto("Viktor", "kick")
    await expect(ana.page.locator(".card").last).to_contain_text("He is still on the ladder")
    await expect(blows).to_have_count(1)


async def seat_a_latecomer(evening):
    gm = evening.gm
    await evening.arrive("Dev")
    await gm.token("Little Tom").click(button="right")
    await gm.uses(gm.button("Join"))
    for viewer, places in ((gm, 10), (evening.ana, 9)):
        await expect(viewer.order.get_by_role("listitem")).to_have_count(places)
        assert await viewer.order.get_by_role("list").evaluate(OVERFLOW) == 0


async def pause_and_play_on(evening):
    gm, ana = evening.gm, evening.ana
    await evening.give_the_turn("Bobbi")
    await expect(ana.page.get_by_label("Target", exact=True).locator(":checked")).to_contain_text("Viktor")
    await gm.uses(gm.button("Pause"))
    await expect(ana.action("punch")).to_contain_text("The table is paused")
    await choose(gm, "GM menu", "Table settings")
    await gm.dialog.get_by_label("Table name").fill("Trouble at the docks")
    await gm.does(gm.page.keyboard.press("Enter"))
    await gm.page.keyboard.press("Escape")
    await expect(ana.page.get_by_role("heading", name="Trouble at the docks")).to_be_visible()
    await gm.uses(gm.button("Pause"))
    await evening.strike(ana, "Bobbi", "punch")
    await evening.settle()


async def look_in(evening):
    for query in ("", "?overlay"):
        viewer = await evening.room.open(f"{evening.server.url}{query}#{evening.table.keys['spectator']}")
        await expect(viewer.order.get_by_role("listitem")).to_have_count(9)
        latest = viewer.page.locator(".on-air-blow" if query else ".card").last
        await expect(latest).to_contain_text(re.compile("Bobbi|Viktor"))
        assert b"Lurker" not in viewer.received
        await viewer.page.context.close()


async def take_it_back(evening):
    ana = evening.ana
    await expect(ana.page.locator(".card-action").nth(1)).to_contain_text("Bobbi")
    await evening.rewind("Before Bobbi")
    await expect(ana.page.get_by_text("The GM took back")).to_be_visible()
    await expect(ana.page.locator(".card-action")).to_have_count(1)


async def heal_while_ana_is_away(evening):
    ana, sockets, away = evening.ana, [], False

    async def relay(page_side):
        if away:
            await page_side.close()
        else:
            sockets.append(page_side)
            page_side.connect_to_server()

    await ana.page.route_web_socket("**/ws", relay)
    await ana.page.reload()
    await expect(ana.order).to_be_visible()
    away = True
    await sockets[-1].close()
    await expect(ana.page.get_by_text("Connection lost. Trying again…")).to_be_visible()
    await evening.rule("Bobbi", "Damage", Amount=5)
    await evening.rule("Bobbi", "Heal", Amount=2)
    away = False
    await ana.is_live()
    await expect(ana.page.locator(".card").last).to_contain_text(re.compile("Bobbi.*heal"))


async def fight_again(evening):
    gm, ana = evening.gm, evening.ana
    # The party would come in out of the foes' sight, if there were such a place.
    await evening.move_on({"ambush v2.dd2vtt": hall(shut_off=0)}, "Quay")
    await gm.press(gm.button("Scenes: Quay"))
    await choose(gm, "More for Warehouse", "Rename")
    await gm.dialog.get_by_label("Name", exact=True).fill("Burnt warehouse")
    await gm.uses(button(gm.dialog, "Rename"))
    await expect(gm.dialog.get_by_role("listitem", name="Burnt warehouse")).to_have_attribute("aria-current", "false")
    await gm.page.keyboard.press("Escape")
    await evening.start_combat(surprised="Foes")
    await expect(ana.order.get_by_role("listitem")).to_have_count(6)
    await expect(gm.order.get_by_role("button", name="Surprised")).to_have_count(len(FOES[:2]))


async def test_an_evening_runs_from_an_empty_server_to_a_second_fight(server, room):
    evening = Evening(server, room)
    await gather(evening)
    await rule_on_two_blows(evening)
    await seat_a_latecomer(evening)
    await evening.bookmark("Before Bobbi")
    await pause_and_play_on(evening)
    await look_in(evening)
    await take_it_back(evening)
    await heal_while_ana_is_away(evening)
    bobbi = await evening.sheet_of("Bobbi")
    await fight_again(evening)

    assert (await evening.sheet_of("Bobbi"))["wounds"] == bobbi["wounds"] != []
    assert b"Lurker" not in evening.ana.received
    await evening.go_home()
