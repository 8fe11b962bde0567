"""The GM's side of the pages: a duel to rule on, and the ways into the GM's menus."""

import re

from playwright.async_api import Locator

from fracas_server.cli.tables import database
from fracas_server.store.reads import Catalogue
from tests.browser.pages.room import Server, Table, Viewer
from tests.server.sockets import Wire

# Bobbi acts in five phases before Viktor does, hits on 5 or less, and is far too weak to put Viktor out.
BOBBI = {"str": 4, "unarmed": 5, "initiative": 6}
VIKTOR = {"str": 15, "agl": 15, "con": 15, "initiative": 1}


async def begin_duel(table: Table, *, player=None):
    """Viktor never blocks, so each of Bobbi's attacks is one card."""
    owner = await table.id_of("seats", player) if player else None
    await table.arrange(
        {"type": "token.create", "name": "Bobbi", "at": [10, 10], "sheet": BOBBI, "owner": owner, "side": "Party"},
        {"type": "token.create", "name": "Viktor", "at": [11, 10], "sheet": VIKTOR},
    )
    viktor = await table.id_of("tokens", "Viktor")
    await table.arrange({"type": "token.orders", "token": viktor, "defend": "never"}, {"type": "combat.start"})


async def attack(table: Table, *actions):
    viktor = await table.id_of("tokens", "Viktor")
    await table.arrange(*({"type": "combat.act", "action": action, "target": viktor} for action in actions))


async def display_key(table: Table):
    gm = await table.referee()
    await gm.do("link.replace", link="display")
    links = (await gm.ask("links"))["links"]
    await gm.close()
    return next(link["key"] for link in links if link["kind"] == "display")


async def host_link(server: Server):
    with database(str(server.db)) as engine:
        return f"{server.url}#{Catalogue(engine).host_key()}"


async def as_host(server: Server) -> Wire:
    return await Wire.join(server.port, (await host_link(server)).partition("#")[2])


def draft(gm: Viewer) -> Locator:
    return gm.page.get_by_role("region", name="Draft")


def dialog(viewer: Viewer, title) -> Locator:
    return viewer.page.get_by_role("dialog", name=title)


def button(within: Locator, name) -> Locator:
    return within.get_by_role("button", name=name, exact=True)


async def choose(viewer: Viewer, menu, item):
    await viewer.press(viewer.button(menu) if isinstance(menu, str) else menu)
    await viewer.press(viewer.page.get_by_role("menu").get_by_text(item))


async def change_step(gm: Viewer, within: Locator, step=0) -> Locator:
    """Opens the form for one of the steps that can be changed."""
    await gm.press(within.get_by_role("button", name=re.compile("^Change ")).nth(step))
    return dialog(gm, re.compile("^Change "))


async def set_first_die(gm: Viewer, within: Locator, face, reason=""):
    form = await change_step(gm, within)
    await form.get_by_label("Die 1").fill(str(face))
    await form.get_by_label("Reason").fill(reason)
    await gm.uses(form.locator("[type=submit]"))


async def shown_link(viewer, name):
    await viewer.button(f"Show {name}").click()
    address = await viewer.page.locator(".link-shown code").inner_text()
    await viewer.button(f"Show {name}").click()
    return address
