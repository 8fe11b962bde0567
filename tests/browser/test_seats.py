"""A seat belongs to a person, whatever becomes of their link, their browser or their connection."""

import io

from PIL import Image
from playwright.async_api import expect

from tests.browser.pages.gm import choose, dialog, shown_link
from tests.browser.pages.room import PHONE, Table
from tests.server.sockets import Wire


async def replace_link(table, link):
    """Gives the table with its links as they then are."""
    gm = await table.referee()
    await gm.do("link.replace", link=link)
    links = (await gm.ask("links"))["links"]
    await gm.close()
    return Table(table.server, {each["link"]: each["key"] for each in links})


async def test_a_browser_keeps_its_seat_through_new_links_a_namesake_and_a_merge(server, room):
    first = await server.new_table()
    before = await Wire.join(server.port, first.keys["player"], name="Ana")
    await before.close()
    as_released = [{"name": f"fracas:/:seat:{first.keys['player']}", "value": before.welcome["key"]}]
    storage = {"cookies": [], "origins": [{"origin": server.url.rstrip("/"), "localStorage": as_released}]}
    table = await replace_link(first, "player")
    ana = await room.open(table.link("player"), storage_state=storage)
    await ana.is_live()

    await choose(ana, "Table menu", "Your seat")
    await ana.button("Replace your seat link").click()
    await ana.uses(ana.button("Replace link"))
    await expect(ana.page.locator(".toast")).to_have_text(["Replaced your seat link"])
    await ana.page.goto(first.link("player"))
    await ana.is_live()
    assert await table.seat_names() == ["Ana", "GM"]

    await ana.page.goto((await server.new_table(name="Sunday")).link("gm"))
    await expect(ana.button("Invite")).to_be_visible()
    await choose(ana, "Table menu", "Your tables")
    await ana.page.reload()
    known = ana.page.get_by_role("listitem")
    await expect(known).to_contain_text(["SundayAs the GM", "Friday nightAs Ana"])
    await ana.button("Forget Sunday").click()
    await ana.button("Forget").click()
    await expect(known).to_have_count(1)
    await known.get_by_text("As Ana").click()
    await ana.is_live()

    phone = await room.open(server.url, PHONE)
    await phone.page.get_by_label("Paste a link").fill(f"Join us! {table.link('player')} ")
    await phone.button("Open").click()
    await phone.page.get_by_label("Your name").fill("Ana")
    await expect(phone.page.get_by_role("status")).to_have_text("Ana already has a seat here. Is that you?")
    await phone.button("Take a seat").click()
    await expect(phone.page.locator(".toast")).to_have_text("You are seated as Ana-2.")

    await table.arrange(*({"type": "seat.create", "name": name, "role": "player"} for name in ("Ana Maria", "GM Sam")))
    chat = phone.page.get_by_label("Chat", exact=True)
    await phone.button("Log and chat").click()
    for hint, hearer in (("[Ana]", "Ana"), ("[Ana Maria]", "Ana Maria"), ("[GM Sam]", "GM Sam")):
        await chat.fill("/w ")
        await phone.page.locator(".chat-hints").get_by_text(f"/w {hint}", exact=True).click()
        await phone.says(await chat.input_value() + "Maria is the spy")
        await expect(phone.log.locator(".badge.secret").last).to_have_text(f"Whisper to {hearer}")

    gm = await room.enter(table, "gm")
    await choose(gm, "GM menu", "Seats")
    await choose(gm, "More for Ana-2", "Merge into another seat")
    await gm.uses(gm.button("Merge seats"))
    await expect(dialog(gm, "Invite")).not_to_contain_text("Ana-2")
    await expect(ana.log.locator(".badge.secret")).to_have_count(3)
    await phone.says("One of me")
    await expect(ana.log.locator(".card").last.locator(".card-speaker > b")).to_have_text("Ana")

    await gm.page.goto(f"{server.url}?overlay#{table.keys['spectator']}")
    await gm.page.locator(".overlay").wait_for(state="attached")
    await replace_link(table, "spectator")
    await expect(gm.page.locator(".overlay")).to_have_count(0)
    on_air = Image.open(io.BytesIO(await gm.page.screenshot(omit_background=True))).convert("RGBA")
    assert on_air.getbbox() is None


async def test_a_phone_catches_up_when_it_wakes_and_opens_no_socket_until_the_server_is_back(server, room):
    table = await server.new_table()
    ana, sockets, dead = await room.enter(table, "player", PHONE), [], []

    def relay(page_side):
        sockets.append(page_side)
        page_side.connect_to_server().on_message(lambda frame: page_side in dead or page_side.send(frame))

    tools = await ana.page.context.new_cdp_session(ana.page)
    manifest = await tools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], server.url)
    for icon in manifest["manifest"]["icons"]:
        picture = Image.open(io.BytesIO(await (await ana.page.request.get(icon["url"])).body()))
        assert "{}x{}".format(*picture.size) == icon["sizes"]

    await ana.page.clock.install()
    await ana.page.route_web_socket("**/ws", relay)
    await ana.page.reload()
    await ana.is_live()
    dead += sockets
    await table.arrange({"type": "chat.say", "text": "While you slept"})
    await ana.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    async with ana.page.expect_request("**/healthz", timeout=5000):
        await ana.page.clock.run_for(3500)
    await expect(ana.page.locator(".side-handle")).to_contain_text("While you slept")

    await choose(ana, "Table menu", "Your seat")
    link, opened = await shown_link(ana, "your seat link"), len(sockets)
    await ana.page.keyboard.press("Escape")
    await server.kill()
    await sockets[-1].close(code=1001)
    for _ in range(2):
        await ana.page.wait_for_event("requestfailed", lambda request: request.url.endswith("/healthz"))
    await choose(ana, "Table menu", "Your seat")
    assert (await shown_link(ana, "your seat link"), len(sockets)) == (link, opened)
    await server.start()
    await ana.page.evaluate("dispatchEvent(new Event('online'))")
    await ana.is_live()
