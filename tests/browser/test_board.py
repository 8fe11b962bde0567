"""What the board shows: maps, doors, fog, paths and large tokens."""

import re

from playwright.async_api import expect

from fracas_rules.board.grid import distance, point, token_centre
from fracas_schema.exchanges import Grid
from tests.browser.pages.board import darkness, hold_and_drag, import_map, on_screen, stroke, take_tool, token, wall
from tests.browser.pages.gm import begin_duel
from tests.browser.pages.ringside import deal
from tests.browser.pages.room import eventually
from tests.browser.pages.scenes import show_to_players, universal_vtt

KINDS = ("square", "hex-rows-odd", "hex-rows-even", "hex-columns-odd", "hex-columns-even")


async def test_a_player_opens_a_door_and_sees_a_foe_who_was_until_then_absent_from_their_frames(server, room):
    table = await server.new_table()
    gm, player = await room.enter(table, "gm"), await room.enter(table, "player")
    await import_map(table, universal_vtt(), "Cellar.dd2vtt")
    ana = await table.id_of("seats", "Ana")
    await table.arrange(token("Olga", [7, 2]), token("Pavel", [5, 5]), token("Bobbi", [4, 2], owner=ana))
    olga = await table.id_of("tokens", "Olga")
    await expect(gm.token("Bobbi")).to_be_attached()
    await take_tool(gm, "Fog")
    await gm.uses(gm.button("Each their own"))
    await show_to_players(gm)

    await expect(player.page.locator(".token")).to_have_count(1)
    picture = await player.page.locator(".board-picture").bounding_box()
    corner = [picture["x"] + picture["width"], picture["y"] + picture["height"]]
    assert max(abs(a - b) for a, b in zip(corner, await on_screen(player, 10, 6), strict=True)) < 1
    assert (await darkness(player, 2.5, 2.5), await darkness(player, 7.5, 2.5)) == (0, 1)
    await eventually(lambda: darkness(gm, 7.5, 2.5), lambda dark: 0 < dark < 0.5)
    assert b"Olga" not in player.received and olga.encode() not in player.received

    await player.uses(player.button("Door, closed"))
    await expect(player.token("Olga")).to_be_visible()
    assert await darkness(player, 7.5, 2.5) == 0
    await player.uses(player.button("Door, open"))
    await expect(player.token("Olga")).to_have_count(0)
    assert 0 < await darkness(player, 7.5, 2.5) < 1
    assert b"Pavel" not in player.received


async def test_a_drag_shows_the_way_round_a_wall_and_what_is_too_far_and_others_see_it_walked(server, room):
    table = await server.new_table()
    player = await room.enter(table, "player")
    spectator = await room.enter(table, "spectator", reduced_motion="no-preference")
    await table.arrange(
        wall((3, 0), (3, 3)),
        token("Bobbi", [2, 1], owner=await table.id_of("seats", "Ana")),
        token("Viktor", [0, 0]),
        {"type": "combat.start"},
    )
    await table.arrange({"type": "ruling.turn", "token": await table.id_of("tokens", "Bobbi")})
    await expect(player.action("move")).to_be_enabled()
    await player.button("Show the whole board").click()
    tag, too_far = player.page.locator(".board-route .board-tag"), player.page.locator(".beyond > .board-line")

    await hold_and_drag(player, (2.5, 1.5), (22.5, 18.5))
    await expect(tag).to_have_text(re.compile(r"m of 30 m · too far"))
    await expect(too_far.first).to_be_attached()
    await player.page.mouse.move(*await on_screen(player, 3.5, 1.5))
    # Two cells down, one across and two up, as no step cuts the corner of a wall.
    await expect(tag).to_have_text("10 m of 30 m")
    await expect(too_far).to_have_count(0)

    # The GM moves the token while the player holds it, and it still lands where the player lets go.
    await table.arrange({"type": "token.move", "token": await table.id_of("tokens", "Bobbi"), "to": [2, 2]})
    await expect(tag).to_have_text("8 m of 30 m")
    await spectator.token("Bobbi").evaluate("(g) => { g.animate = ({ transform }) => { g.dataset.way = transform } }")
    await player.does(player.page.mouse.up())
    await expect(spectator.token("Bobbi")).to_have_attribute("data-way", re.compile(r"250px, 350px.*350px, 350px"))
    await expect(tag).to_have_count(0)
    for viewer in (player, spectator):
        await expect(viewer.token("Bobbi")).to_have_attribute("data-cell", "3,1")


async def test_on_every_grid_large_tokens_drags_and_the_ruler_agree_with_the_server(server, room):
    table = await server.new_table()
    gm = await room.enter(table, "gm")
    await table.arrange(token("Bear", [2, 3], size=2), token("Ogre", [7, 2], size=3))
    for kind in KINDS:
        shape = {"kind": kind, "columns": 10 + KINDS.index(kind), "rows": 8, "scale": 2, "units": "m"}
        grid, bear = Grid(**shape), await table.id_of("tokens", "Bear")
        await table.arrange({"type": "token.move", "token": bear, "to": [2, 3]}, {"type": "scene.edit", "grid": shape})
        await expect(gm.page.locator(".board-ground")).to_have_attribute("width", _width(grid))
        await gm.page.keyboard.press("b")
        for name, at, size in (("Bear", (2, 3), 2), ("Ogre", (7, 2), 3)):
            drawn, due = await gm.point(name), await on_screen(gm, *token_centre(grid, at, size))
            assert max(abs(a - b) for a, b in zip(drawn, due, strict=True)) < 1, (kind, name)

        await gm.does(stroke(gm, token_centre(grid, (2, 3), 2), token_centre(grid, (3, 4), 2)))
        await expect(gm.token("Bear")).to_have_attribute("data-cell", "3,4")
        await gm.page.keyboard.press("r")
        await expect(gm.page.locator(".using-ruler")).to_be_attached()
        await stroke(gm, point(grid, (1, 1)), point(grid, (6, 6)))
        await expect(gm.page.locator(".tool-ruler")).to_contain_text(f"{2 * distance(grid, (1, 1), (6, 6))} m")
        await gm.page.keyboard.press("Escape")


async def test_a_hold_is_drawn(server, room):
    table = await server.new_table()
    player = await room.enter(table, "player")
    await begin_duel(table, player="Ana")
    gm = await table.referee()
    await deal(gm, "grapple", "Bobbi", "Viktor", {"Attack": [1]})
    await gm.close()
    await expect(player.page.locator(".board-hold")).to_contain_text("Bobbi holds Viktor")


async def test_a_barred_door_is_drawn_as_bars_and_is_seen_through_but_not_walked_through(server, room):
    table = await server.new_table()
    player = await room.enter(table, "player")
    await table.arrange(
        wall((11, 0), (11, 10)),
        wall((11, 10), (11, 11), kind="door", clear=True),
        wall((11, 11), (11, 20)),
        {"type": "scene.edit", "sight": "party"},
        token("Bobbi", [10, 10], owner=await table.id_of("seats", "Ana")),
        token("Viktor", [12, 10]),
    )
    bars, leaf = player.page.locator(".board-walls .leaf.barred"), player.page.locator(".board-walls .leaf")
    await expect(player.token("Viktor")).to_be_visible()
    await expect(bars).not_to_have_css("stroke-dasharray", "none")
    await expect(player.page.locator(".action-bar h2")).to_have_text("Bobbi")
    await player.page.keyboard.press("ArrowRight")
    await expect(player.page.locator(".toast-error")).to_be_visible()

    await player.uses(player.button("Door, closed"))
    await expect(player.button("Door, open")).to_be_visible()
    await expect(bars).to_have_count(1)
    await player.uses(player.button("Door, open"))
    (door,) = [key for key, each in (await table.arrange())["walls"].items() if each["door"]]
    await table.arrange({"type": "wall.edit", "walls": [door], "clear": False})
    await expect(player.token("Viktor")).to_have_count(0)
    await expect(leaf).to_have_css("stroke-dasharray", "none")
    await expect(player.token("Bobbi")).to_have_attribute("data-cell", "10,10")


def _width(grid):
    """The start of the board's width in its own units, by which a test knows that the new grid has come."""
    across = grid.columns * 3**0.5 / 2 + 3**-0.5 / 2 if "columns" in grid.kind else grid.columns
    return re.compile(f"^{int(100 * (across + 0.5 * ('rows' in grid.kind)))}")
