import asyncio
import contextlib
import re

import pytest
from playwright.async_api import expect

MARKUP = '<img src=x onerror="alert(1)"> & [[1d6]]'


async def add_token(gm, name, **choices):
    await gm.dialog.get_by_label("Name", exact=True).fill(name)
    for label, choice in choices.items():
        await gm.dialog.get_by_label(label).select_option(label=choice)
    await gm.uses(gm.button("Create"))


async def test_the_gm_makes_moves_hides_and_deletes_tokens_and_sets_up_a_combat(server, room):
    table = await server.new_table()
    gm, player = await room.enter(table, "gm"), await room.enter(table, "player")
    await gm.button("Add token").click()
    await add_token(gm, "Bobbi", **{"Played by": "Ana"})
    await expect(player.token("Bobbi")).to_have_attribute("data-cell", "12,10")
    await gm.page.mouse.dblclick(*await gm.point("Bobbi", 2, 0))
    await add_token(gm, "Viktor", Style="Judo")
    await expect(player.token("Viktor")).to_have_attribute("data-cell", "14,10")

    await gm.drags("Viktor", -1, 1)
    await expect(player.token("Viktor")).to_have_attribute("data-cell", "13,11")
    await player.drags("Bobbi", 0, -1)
    await player.does(player.page.keyboard.press("ArrowRight"))
    await expect(gm.token("Bobbi")).to_have_attribute("data-cell", "13,9")

    await gm.token("Viktor").click()
    await gm.picks("Edit or assign…")
    await expect(gm.dialog.get_by_label("Style")).to_have_value("judo")
    await gm.dialog.get_by_label("Alias").fill("The stranger")
    await gm.dialog.get_by_label("Strength").fill("12")
    await gm.uses(gm.button("Save"))
    await expect(player.token("The stranger")).to_be_visible()
    await gm.button("Sheet").click()
    await expect(gm.dialog).to_contain_text("Strength12")
    await gm.page.keyboard.press("Escape")

    await gm.does(gm.picks("Hide"))
    await expect(player.page.locator(".token")).to_have_count(1)
    await gm.does(gm.picks("Reveal"))
    await gm.does(gm.picks("Delete"))
    await expect(gm.page.locator(".token")).to_have_count(1)
    await gm.uses(gm.button("Undo"))
    await expect(player.token("The stranger")).to_have_attribute("data-cell", "13,11")

    await gm.button("Start combat").click()
    await gm.dialog.get_by_label("Side of Viktor").fill("Party")
    await expect(gm.button("Begin")).to_be_disabled()
    await gm.dialog.get_by_label("Side of Viktor").fill("Smugglers")
    await gm.dialog.get_by_label("Viktor is surprised").check()
    await gm.uses(gm.button("Begin"))
    await expect(
        player.order.get_by_role("button", name=re.compile("The stranger, Smugglers.*Surprised"))
    ).to_be_visible()
    await table.arrange({"type": "ruling.turn", "token": await table.id_of("tokens", "Bobbi")})
    await expect(player.action("punch")).to_contain_text(re.compile("out of reach: 4 m", re.IGNORECASE))
    await player.drags("Bobbi", 0, 1)
    await expect(gm.log).to_contain_text(re.compile(r"Bobbi \w+ 2 m"))

    await gm.button("End combat").click()
    await gm.uses(gm.dialog.get_by_role("button", name="End combat"))
    await expect(player.order).to_have_count(0)


async def test_markup_stays_text_and_a_refused_line_stays_in_the_chat_box(server, room):
    table = await server.new_table(name=MARKUP)
    player = await room.enter(table, "player", name=MARKUP)
    await table.arrange(
        {"type": "token.create", "name": MARKUP, "at": [1, 1], "owner": await table.id_of("seats", MARKUP)},
        {"type": "token.create", "name": "Viktor", "at": [2, 1], "side": MARKUP},
        {"type": "combat.start"},
    )
    await player.says("<b>bold</b>")
    await expect(player.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    await expect(player.order).to_contain_text(MARKUP)
    await expect(player.log.locator(".card-chat")).to_contain_text(MARKUP)
    await expect(player.log.locator(".card-chat .card-text")).to_have_text("<b>bold</b>")
    await expect(player.page.locator('img[src="x"]')).to_have_count(0)

    chat = player.page.get_by_label("Chat", exact=True)
    await chat.fill("/r 2d6+")
    await chat.press("Enter")
    await expect(player.page.locator(".chat").get_by_role("alert")).to_be_visible()
    await expect(chat).to_have_value("/r 2d6+")

    await table.arrange(*({"type": "chat.say", "text": f"Line {number}."} for number in range(70)))
    await player.page.reload()
    await expect(player.log.locator(".card")).to_have_count(50)
    await player.log.hover()
    await player.page.mouse.wheel(0, -100_000)
    await expect(player.log).to_contain_text("<b>bold</b>")


@pytest.mark.own_process
async def test_a_key_leaves_the_address_bar_and_still_opens_the_same_seat(server, room):
    table = await server.new_table()
    viewer = await room.open(server.url)
    page = viewer.page
    await expect(page.get_by_role("heading", level=1)).to_have_text("You need a link to get in")
    await page.goto(f"{server.url}#no-such-key")
    await expect(page.get_by_role("heading", level=1)).to_have_text("This link does not work")

    await page.goto(table.link("player"))
    await page.get_by_label("Your name").fill("Ana")
    await viewer.button("Take a seat").click()
    await expect(page.get_by_text("no fighter yet")).to_be_visible()
    await page.goto(table.link("gm"))
    await expect(viewer.button("Add token")).to_be_visible()
    await page.reload()
    await expect(viewer.button("Add token")).to_be_visible()
    assert page.url == server.url
    shown = await page.content()
    assert [role for role, key in table.keys.items() if key in shown] == []

    await page.goto(table.link("player"))
    await expect(page.get_by_text("no fighter yet")).to_be_visible()
    assert await table.seat_names() == ["Ana", "GM"]

    await table.arrange({"type": "seat.remove", "seat": await table.id_of("seats", "Ana")})
    await expect(page.get_by_role("heading", level=1)).to_have_text("This link does not work")
    await page.goto(table.link("player"))
    await expect(page.get_by_label("Your name")).to_have_value("Ana")

    await server.kill()
    await page.goto(table.link("spectator"))
    await expect(page.get_by_role("heading", level=1)).to_have_text("Cannot reach the table")


async def relay(source, sink):
    """One direction of a proxy that serves Fracas under /games/fracas/, and nothing outside that."""
    with contextlib.suppress(ConnectionError), contextlib.closing(sink):
        while data := await source.read(65536):
            if data.startswith(b"GET /") and not data.startswith(b"GET /games/fracas/"):
                return
            sink.write(data.replace(b"GET /games/fracas/", b"GET /", 1))


async def test_the_table_works_under_a_proxys_sub_path(server, room):
    async def forward(browser_in, browser_out):
        server_in, server_out = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(relay(browser_in, server_out), relay(server_in, browser_out))

    table = await server.new_table(demo=True)
    async with await asyncio.start_server(forward, "127.0.0.1", 0) as proxy:
        address = f"http://127.0.0.1:{proxy.sockets[0].getsockname()[1]}/games/fracas/"
        spectator = await room.open(f"{address}#{table.keys['spectator']}")
        await expect(spectator.order).to_contain_text("Bobbi")
        assert spectator.page.url == address
        await spectator.page.context.close()


async def test_a_page_that_is_only_waiting_notices_that_its_socket_has_gone_silent(server, room):
    table = await server.new_table()
    ana, silent = await room.enter(table, "player"), False

    def relay(page_side):
        server_side = page_side.connect_to_server()
        server_side.on_message(lambda frame: silent or page_side.send(frame))

    await ana.page.clock.install()
    await ana.page.route_web_socket("**/ws", relay)
    await ana.page.reload()
    await ana.is_live()
    silent = True
    await ana.page.clock.run_for(19_000)
    await expect(ana.page.get_by_text("Connection lost. Trying again…")).to_be_visible()
    silent = False
    await ana.page.clock.run_for(20_000)
    await ana.is_live()
