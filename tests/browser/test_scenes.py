"""Scenes, lining up a picture, the roster and portraits, from the page."""

import asyncio
import codecs
import csv
import json
import math

import pytest
from playwright.async_api import expect

from tests.browser.pages.gm import begin_duel, button, choose, dialog
from tests.browser.pages.room import PHONE, Table
from tests.browser.pages.scenes import (
    accept_import,
    banner,
    drag_over_picture,
    drop,
    noise_picture,
    pick,
    ruled_picture,
    show_to_players,
)
from tests.server.importers.samples import picture
from tests.server.sockets import fracas


async def test_a_picture_is_lined_up_by_a_box_by_typing_by_keys_and_by_dragging(server, room):
    table = await server.new_table()
    gm = await room.enter(table, "gm")

    async def save():
        await gm.uses(gm.button("Save the grid"))
        scene = (await table.arrange())["scene"]
        return (scene["grid"]["columns"], scene["grid"]["rows"]), scene["picture"]["placement"]

    await drop(gm, {"yard.png": ruled_picture(600, 400, 50, corner=(20, 30))})
    await accept_import(gm)
    await drag_over_picture(gm, (220, 130), (370, 280))
    assert await save() == ((13, 9), pytest.approx({"x": 0.6, "y": 0.4, "width": 12, "height": 8}, abs=0.06))

    await choose(gm, "Scene menu", "Line up the grid")
    await gm.page.get_by_label("Cells across").fill("6")
    await gm.dialog.get_by_role("application").press("Shift+ArrowLeft")
    assert await save() == ((6, 4), {"x": 0.1, "y": 0, "width": 6, "height": 4})

    await choose(gm, "Scene menu", "Line up the grid")
    await gm.press(gm.button("Move"))
    await drag_over_picture(gm, (300, 200), (310, 200))
    await gm.press(gm.button("Stretch"))
    await drag_over_picture(gm, (390, 0), (310, 0))
    assert await save() == ((8, 5), pytest.approx({"x": 0.02, "y": 0, "width": 7.5, "height": 5}, abs=0.04))

    # A rough box is enough where the picture is a whole number of squares.
    await choose(gm, "Scene menu", "Line up the grid")
    await drag_over_picture(gm, (201, 98), (352, 252))
    assert await save() == ((12, 8), {"x": 0, "y": 0, "width": 12, "height": 8})

    await choose(gm, "Scene menu", "Line up the grid")
    await gm.dialog.get_by_role("combobox", name="Grid").select_option("hex-columns-odd")
    await drag_over_picture(gm, (265, 100), (335, 280))
    _, placement = await save()
    column = (placement["x"] + 300 / 60 - 1 / math.sqrt(3)) / (math.sqrt(3) / 2)
    row = placement["y"] + 190 / 60 - 0.5 - round(column) % 2 / 2
    assert (placement["width"], column, row) == pytest.approx((10, round(column), round(row)), abs=0.06)


async def test_the_squares_ruled_on_a_picture_are_found_and_none_are_found_in_noise(server, room):
    table = await server.new_table()
    gm = await room.enter(table, "gm")
    await drop(gm, {"yard.png": ruled_picture(700, 490, 35, corner=(14, 21))})
    await accept_import(gm)
    await gm.press(gm.button("Find the squares for me"))
    await expect(gm.dialog.get_by_role("status")).to_have_text("21 × 15 cells of 35 px")
    await gm.uses(gm.button("Save the grid"))
    placement = (await table.arrange())["scene"]["picture"]["placement"]
    assert placement == pytest.approx({"x": 0.6, "y": 0.4, "width": 20, "height": 14}, abs=0.05)

    await expect(gm.dialog).to_have_count(0)
    await drop(gm, {"noise.png": noise_picture()})
    await accept_import(gm)
    await gm.press(gm.button("Find the squares for me"))
    await expect(gm.dialog).to_contain_text("No squares stand out")


async def test_a_private_scene_is_absent_from_a_players_frames_until_it_is_shown_and_wounds_carry_over(server, room):
    table = await server.new_table()
    gm, ana = await room.enter(table, "gm"), await room.enter(table, "player")
    await begin_duel(table, player="Ana")
    bobbi, viktor = await table.id_of("tokens", "Bobbi"), await table.id_of("tokens", "Viktor")
    hurt = await table.arrange({"type": "ruling.edit", "edit": "harm", "tokens": [bobbi]})
    assert hurt["tokens"][bobbi]["sheet"]["wounds"]

    await choose(gm, "Scene menu", "All scenes")
    await gm.press(gm.button("Empty scene"))
    await dialog(gm, "New scene").get_by_label("Name").fill("Smugglers' cave")
    await gm.uses(gm.button("Create"))
    await choose(gm, "Scene menu", "Scene settings")
    await expect(gm.dialog).to_contain_text("The picture itself is not secret")
    await gm.does(pick(gm, gm.button("Choose a picture"), "cave.png", ruled_picture(400, 240, 40)))
    await gm.uses(gm.button("Save the grid"))
    await expect(gm.button("Save the grid")).to_have_count(0)
    await gm.page.keyboard.press("Escape")
    private = await table.arrange({"type": "token.create", "name": "Lookout", "at": [1, 1]})
    secrets = [b"Smugglers", b"Lookout", private["scene"]["picture"]["id"].encode()]

    await expect(banner(gm)).to_contain_text("The players are in")
    await ana.uses(ana.action("pass"))
    await expect(banner(gm)).to_be_visible()
    await table.arrange(
        {"type": "scene.prepare", "scene": None},
        {"type": "ruling.turn", "token": viktor},
        {"type": "scene.prepare", "scene": private["scene"]["id"]},
    )
    await expect(banner(gm)).to_contain_text("The table is waiting for you")
    await ana.says("Are we there yet?")
    assert [secret for secret in secrets if secret in ana.received] == []

    await show_to_players(gm)
    await expect(ana.token("Lookout")).to_be_attached()
    assert all(secret in ana.received for secret in secrets)
    shown = await table.tokens()
    assert sorted(shown) == ["Bobbi", "Lookout"]
    assert shown["Bobbi"]["sheet"]["wounds"] == hurt["tokens"][bobbi]["sheet"]["wounds"]


async def test_a_scene_is_renamed_regridded_and_deleted_on_a_phone(server, room):
    table = await server.new_table()
    await table.arrange({"type": "scene.create", "name": "Draft"})
    gm = await room.enter(table, "gm", PHONE)
    await choose(gm, "Scene menu", "Scene settings")
    await gm.dialog.get_by_label("Name").fill("Marsh")
    await gm.dialog.get_by_role("combobox", name="Grid").select_option("hex-rows-even")
    await gm.dialog.get_by_label("Columns", exact=True).fill("14")
    await gm.press(gm.button("As a party"))
    await gm.dialog.get_by_label("Range in cells").fill("9")
    await gm.uses(gm.button("Save"))
    scene = (await table.arrange())["scene"]
    assert (scene["name"], scene["sight"], scene["sight_range"]) == ("Marsh", "party", 9)
    assert (scene["grid"]["kind"], scene["grid"]["columns"]) == ("hex-rows-even", 14)

    await gm.uses(gm.button("Back to the table"))
    await choose(gm, "Scene menu", "All scenes")
    await expect(gm.page.locator('.scene-card[aria-label=Marsh] [data-grid="hex-rows-even"]')).to_be_attached()
    await choose(gm, "More for Marsh", "Delete")
    await gm.uses(gm.button("Delete scene"))
    await expect(gm.page.locator(".scene-card")).to_have_count(1)


async def test_a_player_gives_their_fighter_a_portrait_and_takes_it_away(server, room):
    table = await server.new_table()
    ana = await room.enter(table, "player")
    seat = await table.id_of("seats", "Ana")
    await table.arrange({"type": "token.create", "name": "Bobbi", "at": [3, 3], "owner": seat})
    await ana.picks("Edit…")
    await drop(ana, {"me.png": b"not a picture"})
    await ana.press(ana.button("Save"))
    await expect(ana.dialog.get_by_role("alert")).to_be_visible()
    await pick(ana, ana.button("Replace portrait"), "me.png", picture(64, 64))
    await ana.uses(ana.button("Save"))

    portrait = (await table.tokens())["Bobbi"]["portrait"]
    face = ana.page.locator(".action-bar .avatar img").first
    await expect(face).to_have_attribute("src", f"pictures/{portrait}")
    await expect(face).not_to_have_js_property("naturalWidth", 0)

    await ana.picks("Edit…")
    await ana.press(ana.button("Remove portrait"))
    await ana.uses(ana.button("Save"))
    assert (await table.tokens())["Bobbi"]["portrait"] is None


async def test_the_roster_adds_places_takes_off_deletes_and_exports_fighters(server, room):
    table = await server.new_table()
    await table.arrange({"type": "token.create", "name": "Olga", "at": [3, 3], "sheet": {"str": 9}})
    gm = await room.enter(table, "gm")
    await gm.press(gm.button("Add token"))
    (stock,) = await gm.page.get_by_label("Start from").select_option(index=1)
    await gm.page.get_by_label("Size on the board").select_option("2")
    await gm.uses(gm.button("Create"))
    await gm.press(gm.button("Roster"))
    await gm.press(gm.page.get_by_role("tab", name="Library"))
    await gm.uses(gm.button(f"Add {stock}"))
    tokens = await table.tokens()
    first, second = tokens[stock], tokens[f"{stock} 2"]
    assert (first["size"], second["size"], first["sheet"]["values"]) == (2, 1, second["sheet"]["values"])

    await gm.press(gm.page.get_by_role("tab", name="Your fighters"))
    chosen = gm.page.get_by_role("toolbar", name="Selected fighters")
    await gm.page.get_by_label("Select all").check()
    await gm.uses(button(chosen, "Take off"))
    await gm.does(choose(gm, "More for Olga", "Place hidden"))
    await gm.does(choose(gm, f"More for {stock} 2", "Delete"))
    assert [(each["name"], each["hidden"]) for each in (await table.arrange())["tokens"].values()] == [("Olga", True)]

    sheet = await gm.downloads(choose(gm, "Export", "CSV"))
    assert sheet.read_bytes().startswith(codecs.BOM_UTF8)
    rows = {row["Name"]: row for row in csv.DictReader(sheet.read_text("utf-8-sig").splitlines())}
    assert (set(rows), rows["Olga"]["Strength"]) == ({"Olga", stock}, "9")
    assert "Olga" in json.dumps(json.loads((await gm.downloads(choose(gm, "Export", "JSON"))).read_text()))

    await gm.page.keyboard.press("Escape")
    whole = await gm.downloads(choose(gm, "Table menu", "Download the whole table"))
    imported = await asyncio.to_thread(fracas, "import", whole, "--db", server.db, "--json")
    copy = Table(server, json.loads(imported.stdout)["keys"])
    assert sorted(each["name"] for each in (await copy.arrange())["gm"]["roster"].values()) == sorted(["Olga", stock])


async def test_a_fighter_who_is_not_placed_is_edited_and_one_who_is_elsewhere_is_deleted_whole(server, room):
    table = await server.new_table()
    await table.arrange({"type": "token.create", "name": "Olga", "at": [3, 3], "sheet": {"str": 9}})
    await table.arrange({"type": "scene.create", "name": "Cellar"})
    gm = await room.enter(table, "gm")
    await gm.press(gm.button("Roster"))
    await choose(gm, "More for Olga", "Edit")
    form = dialog(gm, "Edit Olga")
    await expect(form.get_by_label("Strength")).to_have_value("9")
    await form.get_by_label("Strength").fill("11")
    await gm.uses(button(form, "Save"))
    await gm.does(choose(gm, "More for Olga", "Delete"))
    assert (await table.arrange())["gm"]["roster"] == {}
    await table.arrange({"type": "ruling.undo"}, {"type": "scene.prepare", "scene": None})
    assert (await table.tokens())["Olga"]["sheet"]["values"]["str"] == 11


async def test_the_gm_chooses_in_private_where_the_party_comes_in(server, room):
    table = await server.new_table()
    gm, ana = await room.enter(table, "gm"), await room.enter(table, "player")
    seat = await table.id_of("seats", "Ana")
    party = [{"type": "token.create", "name": name, "at": [1, 1], "owner": seat} for name in ("Bobbi", "Doc")]
    await table.arrange(*party, {"type": "scene.create", "name": "Cellar"}, {"type": "scene.prepare", "scene": None})
    await choose(gm, "Scene menu", "All scenes")
    await gm.press(gm.button("Show Cellar"))
    await gm.press(gm.button("Choose where they come in"))
    await expect(gm.page.locator(".action-bar h2")).to_have_text("2 tokens")
    middle = {each["name"]: each["at"] for each in (await table.arrange())["tokens"].values()}
    await gm.drags("Bobbi", -3, 0)
    assert b"Cellar" not in ana.received
    await show_to_players(gm)
    for name, (column, row) in middle.items():
        await expect(ana.token(name)).to_have_attribute("data-cell", f"{column - 3},{row}")
