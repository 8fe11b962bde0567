"""Bringing in maps, pictures and rosters from the page."""

import json
import re

import msgpack
from playwright.async_api import expect

from tests.browser.pages.axe import faults
from tests.browser.pages.gm import button, choose, dialog
from tests.browser.pages.room import PHONE, next_duty
from tests.browser.pages.scenes import (
    ROSTER,
    accept_import,
    banner,
    drop,
    foundry_scene,
    noise_picture,
    paste,
    pick,
    ruled_picture,
    universal_vtt,
)
from tests.server.importers.samples import ars_actor, as_bytes, compendium, foundry, profession, weapon, xlsx

CHUNK = 256 * 1024


def names(things):
    return sorted(each["name"] for each in things.values())


async def test_a_dropped_map_and_roster_are_previewed_and_then_make_a_private_scene_with_fighters(server, room):
    table = await server.new_table()
    gm = await room.enter(table, "gm")
    await drop(gm, {"guards.csv": ROSTER, "Cellar.dd2vtt": universal_vtt()})

    await expect(gm.page.get_by_role("region", name="Comes in")).to_contain_text("1 door")
    assert len((await table.arrange())["gm"]["scenes"]) == 1
    await accept_import(gm)
    await expect(gm.dialog.get_by_role("list", name="Fighters").get_by_role("listitem")).to_contain_text(
        ["Olga", "Pavel"]
    )
    await accept_import(gm)

    await expect(gm.dialog).to_have_count(0)
    await expect(banner(gm)).to_contain_text("Only GMs see “Cellar”")
    view = await table.arrange()
    assert (view["scene"]["grid"]["columns"], view["scene"]["grid"]["rows"]) == (10, 6)
    assert sorted(wall["kind"] for wall in view["walls"].values()) == ["door", "wall", "wall"]
    assert {each["name"]: each["sheet"]["values"]["str"] for each in view["tokens"].values()} == {"Olga": 9, "Pavel": 7}


async def test_a_foundry_scene_asks_for_its_picture_unless_that_was_dropped_with_it(server, room):
    table = await server.new_table()
    gm = await room.enter(table, "gm")
    await drop(gm, {"scenes.db": as_bytes(compendium(json.loads(foundry_scene()), foundry()))})
    await expect(gm.dialog).to_contain_text("This map only names its picture: boathouse.png")
    await pick(gm, gm.button("Choose the picture"), "any.png", ruled_picture(400, 250, 50))
    await accept_import(gm)
    assert (await table.arrange())["scene"]["picture"]["pixels"] == [400, 250]

    await expect(gm.dialog).to_have_count(0)
    others = {"attic.png": ruled_picture(80, 50, 10), "boathouse.png": ruled_picture(160, 100, 20)}
    await drop(gm, {**others, "scene.json": foundry_scene()})
    await accept_import(gm)
    assert (await table.arrange())["scene"]["picture"]["pixels"] == [160, 100]
    await expect(gm.dialog).to_contain_text("attic.png")


async def test_a_wrong_file_is_refused_in_the_dialog_and_leaves_nothing_behind(server, room):
    table = await server.new_table()
    before = await table.arrange()
    gm = await room.enter(table, "gm")
    wrong = {
        "cut.dd2vtt": universal_vtt()[:400],
        "cut.png": ruled_picture(400, 240, 40)[:200],
        "empty.csv": b"",
        "guards.csv": ROSTER.replace(b"Pavel,7", b'"Pavel,7'),
    }
    for name, data in wrong.items():
        await drop(gm, {name: data})
        await expect(gm.dialog.get_by_role("heading", name=name)).to_be_visible()
        await expect(gm.dialog.get_by_role("alert")).to_be_visible()
        await expect(button(gm.dialog, "Import")).to_have_count(0)
    await expect(gm.dialog.get_by_role("alert")).to_contain_text("never closed")
    assert await table.arrange() == before

    await gm.press(gm.button("Try another"))
    await gm.page.get_by_label("Or paste fighters").fill("Name\tSTR\n=Olga <b>\t9\n")
    await gm.press(gm.button("Read these cells"))
    await accept_import(gm)
    assert names((await table.arrange())["tokens"]) == ["=Olga <b>"]


async def test_an_upload_can_be_stopped_and_starts_again_after_a_lost_connection(server, room):
    table = await server.new_table()
    gm = await room.enter(table, "gm")
    offsets, sockets, holding = [], [], True

    def relay(page_side):
        server_side = page_side.connect_to_server()
        sockets.append(page_side)

        def forward(frame):
            offset = msgpack.unpackb(frame).get("offset")
            if offset is not None:
                offsets.append(offset)
            if not (holding and offset):
                server_side.send(frame)

        page_side.on_message(forward)

    await gm.page.route_web_socket("**/ws", relay)
    await gm.page.reload()
    noise = noise_picture()
    bar = gm.page.get_by_role("progressbar", name="Sending noise.png")

    await choose(gm, "Scene menu", "Import a map")
    await pick(gm, gm.button("Choose files"), "noise.png", noise)
    await expect(bar).to_have_attribute("aria-valuenow", str(round(100 * CHUNK / len(noise))))
    await gm.press(gm.button("Stop"))
    await pick(gm, gm.button("Choose files"), "noise.png", noise)
    await expect(bar).to_have_attribute("aria-valuenow", str(round(100 * CHUNK / len(noise))))
    assert len((await table.arrange())["gm"]["scenes"]) == 1

    holding = False
    await sockets[-1].close()
    await expect(gm.page.get_by_role("region", name="Comes in")).to_be_visible()
    assert offsets[-2:] == [0, CHUNK]

    # The file is lost once more, now between its preview and the click.
    await sockets[-1].close()
    await gm.press(button(gm.dialog, "Import"))
    await expect(dialog(gm, "Line up the grid")).to_be_visible()
    view = await table.arrange()
    assert (len(view["gm"]["scenes"]), view["scene"]["picture"]["pixels"]) == (2, [400, 300])


async def test_from_a_pasted_stat_block_and_a_players_own_file_to_the_first_blow(server, room):
    table = await server.new_table("adnd")
    gm = await room.enter(table, "gm", permissions=["clipboard-read", "clipboard-write"])
    ana = await room.enter(table, "player", PHONE)

    await gm.page.get_by_label("Chat", exact=True).focus()
    await paste(
        gm, 'The door sticks. Eight orcs (AC 6; MV 9"; HD 1; hp 8, 7, 6, 5,\n5, 4, 3, 2; #AT 1; D\n1-8) play dice.'
    )
    await expect(gm.dialog).to_contain_text("8 fighters will join")
    await accept_import(gm)
    orcs = sorted((await table.arrange())["tokens"].values(), key=lambda token: token["name"])
    assert [(orc["sheet"]["values"]["hp"], orc["sheet"]["weapons"][0]["summary"]) for orc in orcs] == [
        (points, "1D8 damage") for points in (8, 7, 6, 5, 5, 4, 3, 2)
    ]

    wren = ars_actor(profession("Ranger", 3), weapon("Boar spear", "1d6", "1d8"), hp=(19, 24))
    await pick(ana, ana.button("Import a file"), "wren.json", as_bytes(wren))
    await ana.uses(ana.button("Send to the GM"))
    await gm.uses(gm.button("Admit Wren"))
    await expect(ana.token("Wren")).to_be_visible()

    hers, orc = [await table.id_of("tokens", name) for name in ("Wren", "Orc 1")]
    await table.arrange(
        {"type": "token.move", "token": hers, "to": [2, 2]},
        {"type": "token.move", "token": orc, "to": [3, 2]},
        {"type": "table.control", "npc_defence": "never"},
        {"type": "combat.start", "tokens": [hers, orc]},
        {"type": "ruling.edit", "edit": "damage", "tokens": [hers], "options": {"amount": 4}},
        {"type": "ruling.turn", "token": hers},
    )
    await expect(ana.action("attack")).to_contain_text("Boar spear")
    assert await next_duty(ana) == (ana, "act")
    await ana.uses(ana.action("attack"))
    await expect(gm.log.locator(".card-action").first).to_contain_text(re.compile("Wren.*Orc 1"))

    await choose(gm, "Table menu", "Replay a fight")
    await gm.press(button(gm.dialog, "Losses"))
    await expect(gm.dialog.last).to_contain_text("Wren")
    await gm.press(gm.button("Copy"))
    await expect(gm.page.get_by_text("Copied")).to_be_visible()
    # Her blow may have cost her more than the GM's 4.
    copied = await gm.page.evaluate("navigator.clipboard.readText()")
    lost, left = re.search(r"Wren\n  Lost (\d+) hit points, and has (-?\d+) of 24", copied).groups()
    assert int(lost) + int(left) == 19


async def test_the_gm_chooses_a_sheet_maps_a_column_mends_a_row_skips_one_and_says_where_they_land(server, room):
    table = await server.new_table("adnd")
    gm = await room.enter(table, "gm")
    rows = [["Monster", "AC", "Vigour"], ["Imp", 2, 7], ["Blob", "soft", 9], ["Rat", 7, 1]]
    await drop(gm, {"keep.xlsx": xlsx({"Town": [["Name"], ["Mayor"]], "Cellar": rows})})
    await gm.dialog.get_by_label("Which part of the file").select_option("Cellar")
    await expect(gm.dialog).to_contain_text("1 row with a fault is left out")
    assert await faults(gm, "the preview of a roster") == []

    await gm.press(gm.dialog.get_by_role("tab", name="Columns"))
    await gm.dialog.get_by_label("Field for Vigour").select_option(label="Hit points")
    await gm.press(gm.dialog.get_by_role("tab", name="Fighters"))
    await expect(gm.dialog.get_by_role("listitem", name="Imp")).to_contain_text("Hit points 7")
    await gm.dialog.get_by_role("checkbox", name="Rat").uncheck()
    await gm.dialog.get_by_role("button", name="Where they gather").press("ArrowLeft")
    await gm.press(gm.dialog.get_by_role("switch", name="Hidden"))
    await gm.dialog.get_by_role("textbox", name="AC").fill("8")
    await accept_import(gm)

    tokens = await table.tokens()
    assert {
        name: (each["sheet"]["values"]["ac"], each["sheet"]["values"]["hp"], each["hidden"])
        for name, each in tokens.items()
    } == {
        "Imp": (2, 7, True),
        "Blob": (8, 9, True),
    }
    assert [24 // 2 - 1, 20 // 2] in [each["at"] for each in tokens.values()]

    def of_another_game(name, grit):
        attributes = [{"name": "grit", "current": grit, "max": ""}]
        return {"pc.json": as_bytes({"type": "character", "character": {"name": name, "attribs": attributes}})}

    await drop(gm, of_another_game("Odo", 14))
    await gm.press(gm.dialog.get_by_role("tab", name="Columns"))
    await gm.dialog.get_by_label("Field for grit").select_option(label="Hit points")
    await accept_import(gm)
    await expect(gm.dialog).to_have_count(0)
    await drop(gm, of_another_game("Una", 23))
    await gm.press(gm.dialog.get_by_role("tab", name="Fighters"))
    await expect(gm.dialog.get_by_role("listitem", name="Una")).to_contain_text("Hit points 23")
