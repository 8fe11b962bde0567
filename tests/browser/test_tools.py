"""The tool rail, by mouse and by touch."""

from itertools import accumulate, pairwise

import pytest
from playwright.async_api import expect

from tests.browser.pages.board import darkness, on_screen, press_at, stroke, take_tool, token, wall
from tests.browser.pages.room import DESKTOP, PHONE, eventually

SMALL = {"type": "scene.edit", "grid": {"kind": "square", "columns": 8, "rows": 8, "scale": 2, "units": "m"}}


async def small_table(server):
    table = await server.new_table()
    await table.arrange(SMALL)
    return table


async def walls_of(table):
    walls = (await table.arrange())["walls"].values()
    return {(*sorted([tuple(each["a"]), tuple(each["b"])]), each["kind"]) for each in walls}


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
async def test_the_gm_draws_and_edits_walls_and_paints_zones_and_fog(server, room, device):
    table = await small_table(server)
    gm = await room.enter(table, "gm", device)
    await gm.press(gm.button("Show the whole board"))

    await take_tool(gm, "Walls")
    await press_at(gm, 2.1, 1.9)
    await gm.does(press_at(gm, 5.9, 2.2))
    await gm.does(press_at(gm, 6.2, 5.1))
    await gm.press(gm.button("Door"))
    await stroke(gm, (3.1, 2.1), (3.9, 1.9))
    await expect(gm.page.get_by_label("Door, closed")).to_be_visible()
    rest = {((2, 2), (3, 2), "wall"), ((3, 2), (4, 2), "door"), ((4, 2), (6, 2), "wall")}
    assert await walls_of(table) == rest | {((6, 2), (6, 5), "wall")}

    await gm.press(gm.button("Edit"))
    await press_at(gm, 3.5, 2)
    await gm.uses(gm.button("Locked"))
    await gm.uses(gm.page.get_by_role("switch", name="Secret"))
    await expect(gm.page.get_by_label("Secret door, locked")).to_be_visible()
    await press_at(gm, 6, 3.5)
    await gm.uses(gm.page.get_by_role("group", name="Change to").get_by_role("button", name="Window"))
    await gm.does(stroke(gm, (6, 5), (4.9, 4.1)))
    assert await walls_of(table) == rest | {((5, 4), (6, 2), "window")}
    await gm.uses(gm.button("Delete"))
    assert await walls_of(table) == rest

    await take_tool(gm, "Zones", "Poor light", "3", "Rectangle")
    await gm.does(stroke(gm, (2.5, 3.5), (4.5, 4.5)))
    await gm.press(gm.button("Brush"))
    await gm.press(gm.page.get_by_role("switch", name="Wipe"))
    await gm.does(stroke(gm, (2.5, 4.5), (4.5, 4.5)))
    zones = list((await table.arrange())["zones"].values())
    assert zones == [{"kind": "light", "value": 3, "cells": [[2, 3], [3, 3], [4, 3]]}]
    if gm.touch:
        await gm.press(gm.button("Legend"))
    await expect(gm.page.get_by_role("list", name="Zones")).to_have_text("Poor light 3")

    await take_tool(gm, "Fog", "Cover", "Wide")
    await gm.does(press_at(gm, 2.5, 2.5))
    await eventually(lambda: darkness(gm, 2.5, 2.5), lambda dark: dark > 0)
    assert await darkness(gm, 6.5, 6.5) == 0


async def test_pings_and_drawings_reach_the_others_but_a_hidden_drawing_does_not(server, room):
    table = await small_table(server)
    gm, player = await room.enter(table, "gm"), await room.enter(table, "player", PHONE)
    for viewer in (gm, player):
        await viewer.press(viewer.button("Show the whole board"))

    pointed = expect(gm.page.locator(".board-ping")).to_have_text("Ana points here")
    await player.swipes([await on_screen(player, 3, 3)] * 2, until=pointed)
    await gm.page.keyboard.down("Alt")
    await press_at(gm, 5, 5)
    await gm.page.keyboard.up("Alt")
    ping = player.page.locator(".board-ping", has_text="GM points here").locator(".spot")
    spot = await ping.bounding_box()
    assert spot["x"] + spot["width"] / 2 == pytest.approx((await on_screen(player, 5, 5))[0], abs=2)

    await take_tool(player, "Ruler")
    await stroke(player, (2.5, 2.5), (5.5, 3.5))
    await expect(player.page.locator(".tool-ruler")).to_have_text("6 m · 3 squares")
    # The tap after a flick across the board is heard.
    await stroke(player, (1.5, 2.5), (6.5, 3.5))
    for unfolded in ("true", "false"):
        await player.press(player.button("Board tools"))
        await expect(player.button("Board tools")).to_have_attribute("aria-expanded", unfolded)
    await take_tool(player, "Draw", "Rectangle", "Red")
    await player.does(stroke(player, (2, 2), (5, 4)))
    await expect(gm.page.locator(".drawing")).to_have_count(1)

    await take_tool(gm, "Draw", "Label")
    await gm.page.get_by_role("switch", name="Hidden").click()
    await press_at(gm, 4, 6)
    await gm.dialog.get_by_label("Text").fill("<b>Trapdoor</b>")
    await gm.uses(gm.button("Add"))
    await expect(gm.page.locator(".drawing text")).to_have_text("<b>Trapdoor</b> (hidden)")
    await player.press(player.button("Erase"))
    await player.does(stroke(player, (3.5, 1), (3.5, 3)))
    await expect(gm.page.locator(".drawing")).to_have_count(1)
    assert b"Trapdoor" not in player.received


async def test_several_tokens_are_selected_moved_hidden_copied_and_deleted_as_one(server, room):
    table = await small_table(server)
    await table.arrange(token("Olga", [1, 1]), token("Pavel", [2, 2]), token("Rurik", [5, 1]), token("Sasha", [6, 6]))
    gm = await room.enter(table, "gm")
    await gm.button("Show the whole board").click()

    await gm.page.keyboard.down("Shift")
    await stroke(gm, (0.2, 0.2), (3.2, 3.2))
    await gm.token("Rurik").click()
    await gm.page.keyboard.up("Shift")
    await expect(gm.page.get_by_role("region", name="Action bar")).to_contain_text("3 tokens")
    await gm.drags("Pavel", 1, 2)
    await gm.does(gm.page.keyboard.press("ArrowLeft"))
    await gm.does(gm.picks("Hide"))
    tokens = (await table.arrange())["tokens"].values()
    assert {each["name"]: (each["at"], each["hidden"]) for each in tokens} == {
        "Olga": ([1, 3], True),
        "Pavel": ([2, 4], True),
        "Rurik": ([5, 3], True),
        "Sasha": ([6, 6], False),
    }

    await gm.does(gm.picks("Duplicate"))
    await expect(gm.page.locator(".token")).to_have_count(7)
    await gm.does(gm.page.keyboard.press("Delete"))
    await expect(gm.page.locator(".token")).to_have_count(4)
    await gm.uses(gm.button("Undo"))
    await expect(gm.page.locator(".token")).to_have_count(7)


async def test_a_door_goes_into_a_wall_that_runs_between_the_grids_lines(server, room):
    table = await small_table(server)
    await table.arrange({"type": "wall.create", "segments": [{"a": [2.4, 1], "b": [2.4, 7]}]})
    gm = await room.enter(table, "gm")
    await gm.press(gm.button("Show the whole board"))
    await take_tool(gm, "Walls", "Door")
    await gm.does(stroke(gm, (2.42, 3), (2.38, 4)))
    built = sorted(await walls_of(table))
    assert [(a[0], b[0], kind) for a, b, kind in built] == [(2.4, 2.4, kind) for kind in ("wall", "door", "wall")]


async def test_a_secret_door_is_drawn_in_a_curved_wall_and_sight_is_one_click_away(server, room):
    table = await small_table(server)
    bend = [[3, 1], [3.5, 2], [3.8, 3], [3.9, 4], [3.8, 5], [3.5, 6], [3, 7]]
    await table.arrange(*(wall(a, b) for a, b in pairwise(bend)))
    gm = await room.enter(table, "gm")
    await gm.press(gm.button("Show the whole board"))
    await take_tool(gm, "Walls", "Door")
    await gm.page.get_by_role("switch", name="Secret").click()
    await gm.does(stroke(gm, (3.8, 3), (3.8, 5)))
    await expect(gm.page.get_by_label("Secret door, closed")).to_be_visible()
    assert [kind for a, b, kind in await walls_of(table) if 3 < (a[1] + b[1]) / 2 < 5] == ["door"]

    await gm.uses(gm.button("Turn sight on"))
    await expect(gm.page.get_by_text("Sight is off")).to_have_count(0)
    assert (await table.arrange())["scene"]["sight"] == "party"


async def test_the_gm_shows_a_hidden_foes_turn_without_its_token(server, room):
    table = await small_table(server)
    await table.arrange(token("Olga", [1, 1], side="Party"), token("Ghost", [4, 4], hidden=True))
    await table.arrange({"type": "combat.start"})
    gm, player = await room.enter(table, "gm"), await room.enter(table, "player")
    await gm.page.get_by_role("region", name="Turn order").get_by_role("button", name="Ghost").click()
    assert b"Ghost" not in player.received
    await gm.does(gm.picks("Show its turn while unseen"))
    await expect(player.page.get_by_role("region", name="Turn order").get_by_label("Ghost, unseen")).to_be_visible()
    await expect(player.page.locator(".token")).to_have_count(1)


async def test_a_door_that_runs_under_a_players_token_can_be_pressed(server, room):
    table = await small_table(server)
    player = await room.enter(table, "player")
    owner = await table.id_of("seats", "Ana")
    await table.arrange(wall((3.6, 3), (3.6, 4), kind="door"), token("Olga", [3, 3], owner=owner))
    await expect(player.page.locator(".action-bar h2")).to_have_text("Olga")
    await player.press(player.button("Show the whole board"))
    await player.uses(player.button("Door, closed"))
    await expect(player.button("Door, open")).to_be_visible()


async def test_a_room_on_hexes_gets_straight_walls_and_a_floor_with_no_holes(server, room):
    table = await server.new_table("d100")
    await table.arrange(SMALL | {"grid": SMALL["grid"] | {"kind": "hex-rows-odd"}})
    gm = await room.enter(table, "gm")
    await take_tool(gm, "Walls")
    # The nearest corner to each of the next three presses would slant its wall.
    await press_at(gm, 2, 2.02)
    for press in ((5.45, 1.85), (5.35, 4.6), (2.35, 4.55), (2, 2.02)):
        await gm.does(press_at(gm, *press))
    corners = {tuple(round(along, 1) for along in each["a"]) for each in (await table.arrange())["walls"].values()}
    assert corners == {(2, 2), (5, 2), (5, 4.3), (2, 4.3)}

    await take_tool(gm, "Floors")
    await gm.does(press_at(gm, 3.5, 3.2))
    # Row 3 has the middles of its hexes 1 and 4 right under the walls.
    rows = [(2, 2, 3), (3, 1, 4), (4, 2, 3)]
    runs = (await table.arrange())["floors"]["planks"]
    edges = list(accumulate(runs))
    assert list(zip(edges[::2], edges[1::2], strict=True)) == [
        (row * 8 + first, row * 8 + first + count) for row, first, count in rows
    ]
