"""A real server, and the pages of those who sit at its tables."""

import asyncio
import copy
import os
import re
import tempfile
import time
import uuid
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path

import msgpack
from playwright.async_api import Browser, Locator, Page, async_playwright, expect

from fracas_schema.commands import TableCreate
from fracas_server.live.server import serving
from fracas_server.store.database import open_database
from fracas_server.store.writer import commit
from fracas_server.table.chance import Chance
from fracas_server.table.founding import found
from tests.browser.chromium import launch
from tests.server.sockets import ServerProcess, Wire
from tests.server.table.tabletop import SeededChance

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 844, "height": 390}}
PATIENCE = 15
SEED = int(os.environ.get("FRACAS_SEED", 0))
NOTE_TAPS = "addEventListener('pointerup', (event) => { window.lastTap = event }, true)"
UNTIL_A_SINGLE_TAP = """(control) => {
    const { left, top, right, bottom } = control.getBoundingClientRect();
    const { x, y, timeStamp } = window.lastTap ?? {};
    const near = Math.hypot(x - (left + right) / 2, y - (top + bottom) / 2) < 100;
    return near ? Math.min(450, 450 - (performance.now() - timeStamp)) / 1000 : 0;
}"""
"""In seconds. Two taps that are close in place and time are one double tap, whose second half the page ignores."""
DRAWN = """() => new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve();
    port2.postMessage(null);
})"""
"""The page takes in its frames on a channel, so this comes after it has drawn all that have arrived."""
NOTE_SOCKETS = """{
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (frame) { (window.sockets ??= new Set()).add(this); send.call(this, frame) };
}"""
ROUND_TRIP = f"""async ([query, id]) => {{
    for (const socket of window.sockets ?? []) {{
        if (socket.readyState !== WebSocket.OPEN) continue;
        await new Promise((resolve) => {{
            const hear = ({{ data }}) => new TextDecoder().decode(data).includes(id) && resolve();
            socket.addEventListener("message", hear);
            socket.addEventListener("close", resolve);
            socket.send(new Uint8Array(query));
        }});
    }}
    await ({DRAWN})();
}}"""
"""A query on the page's own sockets, whose answer comes after all that the server has already sent there."""

expect.set_options(timeout=PATIENCE * 1000)


class Server(ServerProcess):
    def chance(self, command_id) -> Chance:
        return Chance()

    async def new_table(self, rules="t2k", *, demo=False, showcase=False, name="Friday night"):
        engine = open_database(str(self.db))
        do = TableCreate(name=name, rules=rules, demo=demo, showcase=showcase)
        chance = self.chance("new table")
        made = found(chance.new_id("table"), do, chance)
        await asyncio.to_thread(commit, engine, [made])
        engine.dispose()
        return Table(self, {change.link: change.key for change in made.keys})


class NearServer(Server):
    """The same server inside the test's process, which saves starting another. `options` go to `serving`.

    Its clock is real. Its dice and ids are seeded, so that a test plays the same fight every time.
    """

    def __init__(self, db, **options):
        super().__init__(db)
        self._seeded, self._options = SeededChance(SEED), {"chance": self.chance} | options

    def chance(self, command_id):
        chance = copy.copy(self._seeded)
        chance.now = Chance().now
        return chance

    async def start(self):
        engine, self._running = open_database(str(self.db)), AsyncExitStack()
        self._running.callback(engine.dispose)
        self.port = await self._running.enter_async_context(serving(engine, "127.0.0.1", self.port, **self._options))
        return self

    async def kill(self):
        await self._running.aclose()


class Referee(Wire):
    """A socket of the GM's, with no page. A command is done once the table's pages show it."""

    table: "Table"

    async def do(self, type, id=None, **fields):
        done = await super().do(type, id, **fields)
        await self.table.is_shown()
        return done


@dataclass
class Table:
    server: Server
    keys: dict[str, str]
    viewers: list["Viewer"] = field(default_factory=list)

    def link(self, role):
        return f"{self.server.url}#{self.keys[role]}"

    async def wire(self) -> Wire:
        """A socket of the GM's that waits for no page."""
        return await Wire.join(self.server.port, self.keys["gm"])

    async def referee(self) -> Referee:
        referee = await Referee.join(self.server.port, self.keys["gm"])
        referee.table = self
        return referee

    async def is_shown(self):
        """Waits until the pages show all that has been done. A press before that would be on the table as it was."""
        await asyncio.gather(*(viewer.catches_up() for viewer in self.viewers if not viewer.page.is_closed()))

    async def arrange(self, *commands):
        """Sends commands as the GM, without a page, and gives the GM's view once the pages show them."""
        wire = await self.wire()
        for do in commands:
            await wire.do(**do)
        await wire.close()
        if commands:
            await self.is_shown()
        return wire.view

    async def id_of(self, kind, name):
        """The id of one of the "seats" or "tokens"."""
        return next(key for key, each in (await self.arrange())[kind].items() if each["name"] == name)

    async def tokens(self):
        """By name, as the GM has them."""
        return {each["name"]: each for each in (await self.arrange())["tokens"].values()}

    async def seat_names(self):
        return sorted(seat["name"] for seat in (await self.arrange())["seats"].values())

    async def fight_out(self):
        """Without a page, everyone takes the first offer until the combat is over."""
        wire = await self.wire()
        while wire.view["combat"]:
            await wire.do(**wire.view["offers"][0]["do"])
        await wire.close()
        await self.is_shown()


class Viewer:
    """One person's page. It notes every error in the console, and the server's word on each command."""

    def __init__(self, page: Page, *, touch: bool):
        self.page, self.touch = page, touch
        self.errors, self.received = [], b""
        self._commands, self._replies, self._news = [], {}, asyncio.Event()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("console", self._logged)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("websocket", self._listen)
        self.log = page.get_by_role("region", name="Log", exact=True)
        self.order = page.get_by_role("region", name="Turn order")
        self.prompt = page.get_by_role("region", name="Prompt")
        self.dialog = page.locator("dialog[open]")

    def _logged(self, message):
        # The browser asks for the tab's icon again at each new address, even when the server is gone.
        url = message.location["url"]
        lost_icon = re.search(r"icon[-\d]*\.\w+$|webmanifest$", url) and "CONNECTION_REFUSED" in message.text
        # It also notes each time that the page asks in vain whether the server is back.
        if message.type == "error" and not (lost_icon or url.endswith("/healthz")):
            self.errors.append(message.text)

    def _listen(self, wire):
        wire.on("framesent", self._sent)
        wire.on("framereceived", self._heard)

    def _sent(self, frame):
        if (message := msgpack.unpackb(frame))["type"] == "command" and message["id"] not in self._commands:
            self._commands.append(message["id"])

    def _heard(self, frame):
        self.received += frame
        self._news.set()
        if (message := msgpack.unpackb(frame)).get("id") in self._commands:
            self._replies[message["id"]] = message

    async def _until(self, holds, complaint):
        """Waits for a frame after which this holds, and for the page to draw it."""
        try:
            async with asyncio.timeout(PATIENCE):
                while not holds():
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise AssertionError(complaint()) from None
        await self.page.evaluate(DRAWN)

    def button(self, name) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def token(self, name) -> Locator:
        return self.page.locator(".token").and_(self.page.get_by_label(f"{name}, "))

    def action(self, action) -> Locator:
        return self.page.locator(f'[data-action="{action}"]')

    async def is_live(self):
        await expect(self.page.locator(".connection")).to_have_text("Live")

    async def hears(self, text):
        """Waits for a frame that has this in it."""
        await self._until(lambda: text.encode() in self.received, lambda: f"No frame had {text!r} in it.")

    async def catches_up(self):
        query = {"type": "query", "id": uuid.uuid4().hex, "ask": {"type": "clock"}}
        async with asyncio.timeout(PATIENCE):
            await self.page.evaluate(ROUND_TRIP, [list(msgpack.packb(query)), query["id"]])

    async def press(self, control: Locator):
        if self.touch:
            await asyncio.sleep(await control.evaluate(UNTIL_A_SINGLE_TAP))
        await (control.tap() if self.touch else control.click())

    async def does(self, gesture):
        """Makes a gesture that sends one command, and waits until the page shows that the server has done it."""
        earlier = len(self._commands)
        await gesture
        await self._until(
            lambda: self._commands[earlier:] and self._commands[earlier] in self._replies,
            lambda: "The command was not answered." if self._commands[earlier:] else "The gesture sent no command.",
        )
        reply = self._replies[self._commands[earlier]]
        assert reply["type"] == "done", reply

    async def uses(self, control: Locator):
        await self.does(self.press(control))

    async def downloads(self, gesture) -> Path:
        async with self.page.expect_download() as download:
            await gesture
        return await (await download.value).path()

    async def says(self, text):
        await self.page.get_by_label("Chat", exact=True).fill(text)
        await self.does(self.page.keyboard.press("Enter"))

    async def picks(self, item):
        """From the menu of the selected tokens."""
        await self.press(self.button("Token menu"))
        await self.press(self.page.get_by_role("menu").get_by_text(item, exact=True))

    async def point(self, token, columns=0, rows=0):
        """Where on the screen the cell lies that is so many squares from a token."""
        await self.token(token).wait_for()
        return await self.token(token).evaluate(
            "(g, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(g.getScreenCTM()); return [p.x, p.y] }",
            [columns * 100, rows * 100],
        )

    async def drags(self, token, columns, rows):
        start, end = await self.point(token), await self.point(token, columns, rows)
        await self.page.mouse.move(*start)
        await self.page.mouse.down()
        await self.page.mouse.move(*end, steps=3)
        await self.does(self.page.mouse.up())

    async def swipes(self, *fingers, until=None):
        """Each finger flicks from one point of the screen to another, and rests there `until` a wait is over."""
        screen = await self.page.context.new_cdp_session(self.page)
        began = time.time()

        async def send(kind, touches, after):
            """The stated time makes the flick as quick on a busy machine as on an idle one."""
            event = {"type": kind, "touchPoints": touches, "timestamp": began + after}
            await screen.send("Input.dispatchTouchEvent", event)

        for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            points = [{"x": a[0] + (b[0] - a[0]) * share, "y": a[1] + (b[1] - a[1]) * share} for a, b in fingers]
            await send(kind, [{"id": finger, **point} for finger, point in enumerate(points)], 0.02 * share)
        if until:
            await until
        await send("touchEnd", [], time.time() - began if until else 0.03)

    async def duty(self):
        """What the table is waiting for this viewer to do: answer, act or None."""
        return await self.page.evaluate(
            """() => document.querySelector('.prompt.yours:not(:has([aria-busy=true]))') ? 'answer'
                : document.querySelector('.action-bar.yours .actions[aria-busy="false"]') ? 'act' : null"""
        )

    async def answers(self):
        await self.uses(self.prompt.locator(".prompt-choice").first)

    async def fights(self):
        """Takes the first action that is allowed, at the cell that it suggests, or else passes."""
        allowed = self.page.locator('.action-button[aria-disabled="false"]')
        await self.does(self._take(allowed.first if await allowed.count() else self.action("pass")))

    async def _take(self, action):
        await self.press(action)
        if await self.page.locator(".board.picking").count():
            await self.page.keyboard.press("Enter")


class Room:
    """Opens pages, each in a browser profile of its own."""

    def __init__(self, browser: Browser):
        self.browser, self.viewers = browser, []

    async def open(self, link, device=DESKTOP, **options) -> Viewer:
        context = await self.browser.new_context(**{"reduced_motion": "reduce", **device, **options})
        viewer = Viewer(await context.new_page(), touch=device.get("has_touch", False))
        self.viewers.append(viewer)
        await context.add_init_script(f"{NOTE_TAPS}; {NOTE_SOCKETS}")
        await viewer.page.goto(link)
        return viewer

    async def enter(self, table: Table, role, device=DESKTOP, name="Ana", **options) -> Viewer:
        viewer = await self.open(table.link(role), device, **options)
        if role == "player":
            await viewer.page.get_by_label("Your name").fill(name)
            await viewer.press(viewer.button("Take a seat"))
        await viewer.is_live()
        table.viewers.append(viewer)
        return viewer

    async def gather(self, table: Table, **options):
        """The GM, a player called Ana, and a spectator."""
        return await asyncio.gather(*(self.enter(table, role, **options) for role in ("gm", "player", "spectator")))

    def errors(self):
        """But for the browser's own note that a socket found no server, which no page can prevent."""
        unreachable = re.compile(r"WebSocket connection to .* failed")
        return [error for viewer in self.viewers for error in viewer.errors if not unreachable.match(error)]


async def eventually(read, holds):
    """Reads a page until what it reads holds, where `expect` has no way to wait for that."""
    deadline = time.monotonic() + PATIENCE
    while not holds(value := await read()):
        assert time.monotonic() < deadline, value
        await asyncio.sleep(0.05)


async def next_duty(*viewers: Viewer):
    """Who must do what now; None once the combat is over."""
    async with asyncio.timeout(PATIENCE):
        while await viewers[0].order.count():
            for viewer in viewers:
                if duty := await viewer.duty():
                    return viewer, duty
            await asyncio.sleep(0.01)
    return None


async def play_out(*viewers: Viewer, most=300):
    """Everyone attacks and defends until the combat is over."""
    for _ in range(most):
        if not (due := await next_duty(*viewers)):
            return
        viewer, duty = due
        await (viewer.answers() if duty == "answer" else viewer.fights())
    raise AssertionError(f"The combat is not over after {most} moves.")


async def in_a_room(script):
    """Gives a script what the fixtures give a test."""
    with tempfile.TemporaryDirectory() as folder:
        async with Server(Path(folder) / "fracas.db") as server, async_playwright() as playwright:
            await script(server, Room(await launch(playwright)))
