"""A whole evening at one table, step by step, by the clicks that people would make.

The GM and Ana, who is on a phone, have pages throughout. The other players speak the wire.
"""

import math
import re

from playwright.async_api import expect

from tests.browser.pages.gm import as_host, button, change_step, choose, dialog, draft, host_link
from tests.browser.pages.room import PHONE, Room, Server, Table, Viewer
from tests.browser.pages.scenes import accept_import, banner, drop, show_to_players
from tests.server.sockets import Wire

PARTY = {"Ana": "Bobbi", "Ben": "Doc Marsh", "Cleo": "Sergeant Kaya", "Dev": "Little Tom"}
FOES = ["Viktor", "Guard 1", "Guard 2", "Guard 3", "Dock foreman", "Lurker"]
"""The last is hidden."""


def roster(headings, cells) -> bytes:
    """The ten fighters as a spreadsheet saves them. `cells` gives the columns of the sheet for a name."""
    rows = [f"Name,Side,Hidden,{headings}"]
    rows += [f"{name},Party,,{cells(name)}" for name in PARTY.values()]
    rows += [f"{name},Foes,{'yes' if name == 'Lurker' else ''},{cells(name)}" for name in FOES]
    return "\r\n".join(rows).encode("utf-8-sig")


class Evening:
    def __init__(self, server: Server, room: Room):
        self.server, self.room, self.players = server, room, {}

    async def look(self, viewer: Viewer, what):
        """Marks a screen that is worth a picture."""

    async def make_the_table(self, rules_name):
        self.gm = gm = await self.room.open(await host_link(self.server))
        await gm.page.get_by_label("Name", exact=True).fill("Friday night")
        await gm.page.get_by_role("radio", name=rules_name).check()
        await gm.page.get_by_text("An empty board").click()
        await gm.uses(gm.button("Create table"))
        await self.look(gm, "host")
        host = await as_host(self.server)
        self.table = Table(self.server, (await host.ask("tables"))["tables"][0]["keys"])
        await host.close()
        await gm.page.goto("about:blank")
        await gm.page.goto(self.table.link("gm"))
        await expect(gm.page.get_by_text("Set the scene")).to_be_visible()
        self.table.viewers.append(gm)
        self.referee = await self.table.referee()

    async def prepare(self, files):
        gm = self.gm
        await drop(gm, files)
        for what in ("map", "roster"):
            region = "Comes in" if what == "map" else "Where they land"
            await expect(gm.page.get_by_role("region", name=region)).to_be_visible()
            await self.look(gm, f"import-{what}")
            await accept_import(gm)
            await expect(gm.dialog.get_by_role("list", name="Fighters")).to_have_count(1 if what == "map" else 0)
        await expect(gm.page.locator(".token")).to_have_count(10)
        await self.look(gm, "prepared")
        await show_to_players(gm)

    async def arrive(self, name):
        if name == "Ana":
            self.ana = await self.room.enter(self.table, "player", PHONE)
            await self.look(self.ana, "no-fighter")
        else:
            self.players[name] = await Wire.join(self.server.port, self.table.keys["player"], name=name)
        await self.hand_out(name)

    async def hand_out(self, name):
        offer = self.gm.button(f"Give {PARTY[name]} to {name}")
        await expect(offer).to_be_visible()
        await self.look(self.gm, f"arrival-{name}")
        await self.gm.uses(offer)

    async def start_combat(self, without=(), surprised=None):
        gm = self.gm
        await gm.press(gm.button("Start combat"))
        for name in without:
            await gm.dialog.get_by_role("row", name=name).get_by_role("checkbox").first.uncheck()
        if surprised:
            await gm.press(button(gm.dialog, surprised))
        await self.look(gm, "muster")
        await gm.uses(gm.button("Begin"))
        await expect(self.ana.order).to_be_visible()
        await self.settle()

    async def settle(self):
        """Everyone who is asked declines, which hurts nobody further, until it is someone's turn."""
        while prompt := (await self.referee.sync())["prompt"]:
            owner = self.referee.view["seats"].get(self.referee.view["tokens"][prompt["token"]]["owner"], {})
            if owner.get("name") in self.players:
                await self.players[owner["name"]].do(**prompt["choices"][-1]["do"])
                continue
            viewer = self.ana if owner else self.gm
            await expect(viewer.prompt).to_contain_text(prompt["text"])
            await self.look(viewer, "prompt")
            await viewer.uses(viewer.prompt.locator(".prompt-choice").last)

    async def sheet_of(self, name):
        return (await self.referee.sync())["tokens"][self.referee.token(name)]["sheet"]

    def place(self, name):
        return self.gm.order.get_by_role("button", name=f"{name}, ")

    async def give_the_turn(self, name):
        gm = self.gm
        if (await self.referee.sync())["combat"]["current"] != self.referee.token(name):
            await gm.press(self.place(name))
            await choose(gm, "Rulings", "Give the turn")
            await gm.uses(gm.dialog.locator("[type=submit]"))
            await self.settle()

    async def neighbour(self, name):
        """The nearest visible foe in the combat."""
        view = await self.referee.sync()
        me = view["tokens"][self.referee.token(name)]
        fighting = [view["tokens"][place["token"]] for place in view["combat"]["order"]]
        foes = [token for token in fighting if token["side"] != me["side"] and not token["hidden"]]
        return min((math.dist(foe["at"], me["at"]), foe["name"]) for foe in foes)[1]

    async def strike(self, viewer: Viewer, name, action):
        """Two clicks: the target, and the action."""
        await expect(viewer.page.locator(".action-bar.yours h2")).to_have_text(name)
        await viewer.press(viewer.token(await self.neighbour(name)))
        await expect(viewer.action(action)).to_have_attribute("aria-disabled", "false")
        await self.look(viewer, f"turn-{name}")
        await viewer.uses(viewer.action(action))

    async def dispute(self, face):
        """The GM changes the first die of the first blow."""
        gm = self.gm
        card = gm.log.locator(".card-action").first
        await gm.press(card.locator(".card-text"))
        form = await change_step(gm, card.get_by_role("listitem").filter(has=gm.page.locator(".die")))
        await form.get_by_label("Die 1").fill(str(face))
        await form.get_by_label("Reason").fill("The die was cocked")
        await self.look(gm, "dispute")
        await gm.uses(form.locator("[type=submit]"))
        await self.look(gm, "dispute-draft")
        await gm.uses(gm.button("Accept"))
        await self.settle()

    async def veto(self, name, action):
        gm = self.gm
        await gm.does(choose(gm, "GM menu", "Review mode"))
        await self.strike(gm, name, action)
        await self.look(gm, "draft")
        await self.look(self.ana, "draft")
        await gm.press(button(draft(gm), "Veto"))
        await gm.dialog.get_by_label("Reason").fill("He is still on the ladder")
        await self.look(gm, "veto")
        await gm.uses(button(gm.dialog, "Veto"))
        await gm.uses(gm.button("Review mode"))

    async def bookmark(self, name):
        gm = self.gm
        await gm.press(gm.button("History"))
        await gm.page.get_by_label("Bookmark name").fill(name)
        await gm.uses(gm.button("Add bookmark"))
        await gm.page.keyboard.press("Escape")

    async def rewind(self, name):
        gm = self.gm
        await gm.press(gm.button("History"))
        await gm.press(gm.button(f"Rewind to “{name}”"))
        await expect(gm.page.get_by_role("list", name="What will be undone")).to_be_visible()
        await self.look(gm, "rewind")
        await gm.uses(dialog(gm, re.compile("^Rewind")).locator("[type=submit]"))
        await expect(gm.dialog).to_have_count(0)
        await self.look(self.ana, "rewound")

    async def rule(self, name, edit, **fields):
        gm = self.gm
        await gm.token(name).click(button="right")
        await choose(gm, "Rulings", f"{edit}…")
        for label, value in fields.items():
            await gm.dialog.get_by_label(label).first.fill(str(value))
        await self.look(gm, edit)
        await gm.uses(gm.button("Apply"))
        await self.settle()

    async def move_on(self, files, name):
        """Ends the fight on the way to another map, where two of the foes are waiting."""
        gm = self.gm
        await drop(gm, files)
        await accept_import(gm)
        await expect(banner(gm)).to_be_visible()
        await gm.press(gm.button("Roster"))
        for foe in FOES[:2]:
            await gm.page.get_by_label(f"Select {foe}").check()
        await self.look(gm, "roster")
        await gm.uses(button(gm.page.get_by_role("toolbar", name="Selected fighters"), "Place"))
        await gm.page.keyboard.press("Escape")
        await gm.press(button(banner(gm), "Show to players"))
        await gm.dialog.get_by_label("Name").fill(name)
        await self.look(gm, "show")
        await gm.press(gm.button("End the combat and show"))
        await expect(self.ana.page.locator(".card").last).to_contain_text(f"The scene changes to {name}")
        await self.look(gm, "second-scene")

    async def go_home(self):
        for wire in (self.referee, *self.players.values()):
            await wire.close()
