"""Requests, and what each screen must not show."""

import asyncio
import re

from playwright.async_api import expect

from tests.browser.pages.gm import begin_duel, button, choose, dialog
from tests.browser.pages.room import PATIENCE, PHONE
from tests.server.sockets import Wire


async def reads(wire, words):
    await wire.until(lambda view: any(words in card["text"] for card in view["log"]))


async def test_requests_on_phones_are_one_tap_away_and_private_unless_the_player_says_otherwise(server, room):
    table = await server.new_table()
    gm, player, spectator = await room.gather(table, device=PHONE)
    await begin_duel(table, player="Ana")

    await player.press(player.button("Try something else"))
    await player.dialog.get_by_role("textbox").fill("I throw sand")
    await expect(player.dialog).to_contain_text("Only you and the GM will read this")
    await player.uses(player.button("Ask the GM"))
    await expect(gm.page.get_by_text("Ana has a request")).to_be_visible()
    await gm.press(gm.button("Requests: 1 waiting"))
    await gm.press(gm.button("Roll"))
    await gm.dialog.get_by_label("Dice").fill("1d1 + 41")
    await expect(gm.dialog).to_contain_text("Only Ana and the GMs will read the request, your words and the roll")
    await gm.uses(gm.button("Answer"))
    await player.press(player.button("Requests: 1 waiting"))
    await player.uses(button(player.dialog, "Roll 1d1 + 41"))
    await expect(player.page.locator(".side-handle")).to_contain_text("42")

    await player.press(player.button("Try something else"))
    await player.dialog.get_by_role("textbox").fill("I bar the door")
    await player.press(player.button("Everyone"))
    await expect(player.dialog).to_contain_text("every player and spectator will read this")
    await player.uses(player.button("Ask the GM"))
    await gm.press(gm.button("Requests: 1 waiting"))
    await gm.dialog.get_by_label("What happens").fill("It holds")
    await gm.uses(gm.button("Answer"))
    await expect(player.page.get_by_text("GM: It holds")).to_be_visible()
    await expect(spectator.page.locator(".side-handle")).to_contain_text("I bar the door")
    assert b"sand" not in spectator.received


async def test_a_request_is_answered_with_a_power_or_an_effect_or_dismissed(server, room):
    table = await server.new_table()
    gm, player = await asyncio.gather(room.enter(table, "gm"), room.enter(table, "player"))
    spectator = await Wire.join(server.port, table.keys["spectator"])
    await begin_duel(table, player="Ana")

    async def ask(text, kind):
        await player.button("Try something else…").click()
        await player.dialog.get_by_role("textbox").fill(text)
        await player.uses(player.button("Ask the GM"))
        await gm.button("Answer…").click()
        await button(gm.dialog, kind).click()

    await ask("I pray in my head", "Effect")
    await gm.dialog.get_by_role("list", name="Stock effects").get_by_role("button").first.click()
    await gm.uses(gm.button("Answer"))
    await reads(spectator, "Bobbi is Dazzled")

    await ask("I cut the rope", "Power")
    await gm.button("New power…").click()
    form = dialog(gm, "New power")
    await form.get_by_label("Name").fill("Falling lamp")
    await form.get_by_label("Damage").fill("2")
    await button(form, "Use it").click()
    await gm.page.get_by_label("Aimed at").select_option(label="Viktor")
    await expect(gm.dialog).to_contain_text("It is Bobbi’s turn, and this is their action")
    await gm.uses(gm.button("Answer"))
    await reads(spectator, "Bobbi uses Falling lamp on Viktor")

    await ask("I burst the sack", "Power")
    await gm.dialog.get_by_role("button", name=re.compile("^Smoke")).click()
    await gm.page.get_by_label("Aimed at").select_option(label="A cell…")
    await expect(gm.dialog).to_have_count(0)
    await gm.page.mouse.click(*await gm.point("Viktor", 1, -1))
    await expect(gm.dialog).to_contain_text("The cell is picked")
    await gm.uses(gm.button("Answer"))
    assert [ground["kind"] for ground in (await table.arrange())["grounds"]] == ["smoke"]

    await ask("I fly away", "Dismiss")
    await gm.dialog.get_by_label("Why not").fill("No wings")
    await gm.uses(gm.button("Dismiss it"))
    await expect(player.log).to_contain_text(re.compile("I fly away.*No wings.*Dismissed"))
    await spectator.sync()
    assert not re.search(b"I pray|the rope|I fly|No wings", b"".join(spectator.frames))
    await spectator.close()


async def test_the_holding_screen_closes_a_replay_that_is_on_air(server, room):
    table = await server.new_table(demo=True)
    gm, spectator = await asyncio.gather(room.enter(table, "gm"), room.enter(table, "spectator"))
    await choose(gm, "GM menu", "View as")
    for viewer, within in ((spectator, spectator.page), (gm, gm.dialog)):
        await choose(viewer, button(within, "Table menu"), "Replay a fight")
        await viewer.page.get_by_text("Still going").click()
        await expect(viewer.page.get_by_role("toolbar", name="Playback")).to_be_visible()
    for holding in (True, False):
        await table.arrange({"type": "table.control", "holding": holding})
        for viewer, dialogs in ((spectator, 0), (gm, 1)):
            await expect(viewer.page.get_by_text("We'll be right back")).to_have_count(int(holding))
            await expect(viewer.dialog).to_have_count(dialogs)


async def test_what_is_typed_on_after_an_unanswered_whisper_stays_a_whisper(server, room):
    table = await server.new_table()
    await table.arrange({"type": "seat.create", "name": "Bo Li", "role": "player"})
    player, held = await room.open("about:blank"), asyncio.Queue()

    def slow_link(page_side):
        server_side = page_side.connect_to_server()
        page_side.on_message(lambda m: held.put_nowait((server_side, m)) if b"chat.say" in m else server_side.send(m))

    await player.page.route_web_socket(re.compile(".*"), slow_link)
    await player.page.goto(table.link("gm"))
    box = player.page.get_by_label("Chat", exact=True)
    for sent, left in (("/w bo li he lies", "/w Bo Li more"), ("/gmr 1d6", "/gmr more"), ("Hello", " more")):
        await box.fill(sent)
        await box.press("Enter")
        await box.press_sequentially(" more")
        server_side, message = await asyncio.wait_for(held.get(), PATIENCE)
        server_side.send(message)
        await expect(box).to_have_value(left)


async def test_the_roster_keeps_a_hidden_fighter_hidden_and_a_co_gm_has_no_link_but_their_own(server, room):
    table = await server.new_table()
    await table.arrange(
        {"type": "token.create", "name": "Lurker", "at": [3, 3], "hidden": True},
        {"type": "seat.create", "name": "Dana", "role": "gm"},
    )
    wire = await table.referee()
    table.keys["dana"] = next(link["key"] for link in (await wire.ask("links"))["links"] if link["kind"] == "seat")
    await wire.close()
    dana, spectator = await room.enter(table, "dana"), await Wire.join(server.port, table.keys["spectator"])
    await dana.button("Roster").click()
    await dana.uses(dana.button("Take off"))
    await expect(dana.dialog.get_by_text("Hidden", exact=True)).to_be_visible()
    await dana.uses(dana.button("Place"))
    await dana.button("Close").click()
    await dana.says("Done")
    await reads(spectator, "Done")
    assert b"Lurker" not in b"".join(spectator.frames)
    await spectator.close()

    await dana.button("Invite").click()
    await dana.page.get_by_role("tab", name="Seats").click()
    await expect(dana.dialog).to_contain_text("Runs the table")
    await expect(dana.dialog.get_by_role("button", name=re.compile("^Copy"))).to_have_count(1)
    assert table.keys["gm"].encode() not in dana.received
