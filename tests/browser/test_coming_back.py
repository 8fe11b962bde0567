"""A friend on the internet, a week later: another address, and a browser that has forgotten everything."""

from playwright.async_api import expect

from tests.browser.pages.axe import faults
from tests.browser.pages.board import token
from tests.browser.pages.gm import as_host
from tests.browser.pages.mismatch import BOBBI, VIKTOR, punch_until_bobbi_is_asked
from tests.browser.pages.room import PHONE
from tests.server.tunnel import tunnel

__all__ = ["tunnel"]


async def asks_to_be_let_in(viewer, name):
    await viewer.button("I have played here before").click()
    await viewer.page.get_by_label("Your name").fill(name)
    await viewer.button("Ask to be let in").click()


async def test_a_player_who_lost_their_storage_comes_back_at_a_new_address_and_answers_the_prompt(tunnel, server, room):
    table = await server.new_table()
    host = await as_host(server)
    await host.do("server.share", on=True)
    await host.close()
    gm, first_address = await room.enter(table, "gm"), await tunnel.address()
    ana = await room.open(f"{first_address}#{table.keys['player']}", PHONE, **tunnel.browser)
    await ana.page.get_by_label("Your name").fill("Ana")
    await ana.button("Take a seat").click()
    await ana.is_live()
    await table.arrange(
        token("Bobbi", [10, 10], sheet=BOBBI, side="Party", owner=await table.id_of("seats", "Ana")),
        token("Viktor", [11, 10], sheet=VIKTOR),
        {"type": "combat.start"},
    )
    await punch_until_bobbi_is_asked(table)
    question = await ana.prompt.get_by_role("heading").inner_text()

    await ana.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    errors = list(ana.errors)
    await tunnel.die()
    await expect(ana.page.locator(".banner")).to_contain_text("ask for a new link")
    await ana.page.goto("about:blank")
    ana.errors[:] = errors  # The browser reports each try at the dead address.
    address = await tunnel.address()
    assert address != first_address
    await ana.page.goto(f"{address}#{table.keys['player']}")
    claim = gm.page.get_by_role("region", name="Ana asks to come back")

    await asks_to_be_let_in(ana, "Ana")
    await gm.uses(claim.get_by_role("button", name="Turn away"))
    await expect(ana.page.get_by_text("The GM did not let you in.")).to_be_visible()
    await ana.button("Back").click()
    await ana.button("I have played here before").click()
    await claim.wait_for()
    await ana.button("Cancel").click()
    await expect(claim).to_have_count(0)

    await ana.button("I have played here before").click()
    code = await ana.page.locator(".join-code").inner_text()
    await ana.page.reload()
    await expect(ana.page.locator(".join-code")).to_have_text(code)
    await expect(claim).to_contain_text(f"Their screen shows {code} · plays Bobbi")
    await expect(gm.page).to_have_title("● Ana is waiting · Friday night · Fracas")
    assert await faults(ana, "waiting") == []
    await gm.uses(claim.get_by_role("button", name="Let in"))

    await expect(ana.prompt.get_by_role("heading")).to_have_text(question)
    await ana.uses(ana.prompt.locator(".prompt-choice").last)
    await expect(gm.prompt).to_have_count(0)
    await ana.page.goto(f"{address}#{table.keys['player']}")
    await expect(ana.page.get_by_role("region", name="Action bar")).to_contain_text("Bobbi")
    assert await table.seat_names() == ["Ana", "GM"]
    await ana.page.close()
