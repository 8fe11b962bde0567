"""A player's round trip at a quiet table, while another table of the server does the heaviest thing of each kind."""

import asyncio
import base64
import itertools
import json
import random
import statistics
import subprocess
import sys
import time
from contextlib import asynccontextmanager

from PIL import Image

from fracas_server.store.database import open_database
from fracas_server.store.reads import Catalogue
from tests.bench.fights import QuickWire
from tests.bench.servers import Row, fracas
from tests.server.importers.samples import points, saved, universal_vtt, xlsx
from tests.server.live.probes import get
from tests.server.store.large_tables import SPARRER, Campaign, Catacombs, Large, Melee, maze

LEAST_SECONDS = 1.5


class Neighbours:
    """Each public coroutine sets something up, and gives its name and a function that does it once."""

    def __init__(self, db, scale):
        engine, self.entries = open_database(str(db)), round(10_000 * scale)
        self.quiet, self.empty, self.melee = Campaign("quiet", 0), Large("empty"), Melee("melee", 100)
        self.alice = self.quiet.seat("Alice").seat
        self.anna = self.quiet.token("Anna", (0, 4), owner=self.alice)
        self.bob = self.empty.seat("Bob").seat
        self.ben = self.empty.token("Ben", (0, 0), owner=self.bob)
        for number in range(750):
            if number == 260:
                while self.melee.state.prompt:
                    self.melee.take_a_turn()
                harm = {"damage": "1D6", "location": "chest"}
                self.melee.gm.do("ruling.edit", edit="harm", tokens=self.melee.pair[:1], options=harm)
                self.harm = self.melee.gm.card
            self.melee.take_a_turn()
        self.campaign, self.catacombs = Campaign("campaign", self.entries), Catacombs("catacombs", 9700)
        (self.maze, self.lost), (self.large_maze, self.walker) = maze("maze", 250, 8), maze("large-maze", 500, 1)
        for table in [each for each in vars(self).values() if isinstance(each, Large)]:
            table.save(engine)
        self.host_key = Catalogue(engine).host_key()
        engine.dispose()

    def join(self, table, link="gm"):
        return QuickWire.join(self.port, table.keys[link])

    async def replay(self):
        watcher, other = await self.join(self.melee, "spectator"), await self.join(self.quiet, "spectator")
        self.short_replays = []

        async def once():
            long = asyncio.create_task(watcher.ask("replay", fight=self.melee.state.combat.record))
            await asyncio.sleep(0.05)
            began = time.monotonic()
            await other.ask("replay", fight=self.quiet.fight)
            self.short_replays.append(time.monotonic() - began)
            await long

        return "a spectator replays 100 tokens and 750 commands", once

    async def recap(self):
        gm = await self.join(self.melee)
        return "the GM asks for that fight’s recap", lambda: gm.ask("recap")

    async def simulation(self):
        async def once():
            gm = await self.join(self.melee)
            await gm.send({"type": "query", "id": "q", "ask": {"type": "simulate", "fights": 20_000}})
            await asyncio.sleep(2 * LEAST_SECONDS)
            await gm.close()

        return "the GM has 20,000 such fights simulated", once

    async def correction(self):
        gm, step = await self.join(self.melee), next(step for step in self.harm["steps"] if step["faces"])

        async def once():
            faces = [step["faces"][0] % 6 + 1]
            await gm.do("ruling.change", card=self.harm["id"], question=step["question"], faces=faces, keep=True)
            await gm.do("ruling.accept", draft=gm.view["gm"]["draft"]["id"])
            await gm.do("ruling.undo")

        return "the GM corrects a blow of that fight, and keeps 490 later commands", once

    async def paths(self):
        players = {token: await self.join(self.maze, seat) for seat, token in self.lost.items()}
        columns = itertools.count()

        def once():
            return asyncio.gather(*(p.ask("path", token=t, to=[next(columns) % 250, 249]) for t, p in players.items()))

        return "eight players ask the way through a 250 × 250 maze", once

    async def walk(self):
        ((seat, token),) = self.walker.items()
        player, ends = await self.join(self.large_maze, seat), itertools.cycle([[0, 499], [0, 0]])
        return "a player walks a 500 × 500 maze", lambda: player.do("token.move", token=token, to=next(ends))

    async def rewind(self):
        gm, self._watcher = await self.join(self.campaign), await self.join(self.campaign, "spectator")

        async def once():
            await gm.do("ruling.rewind", entry=self.campaign.after_the_fight)
            await gm.do("ruling.redo")

        return f"the GM rewinds {self.entries:,} entries, and redoes them", once

    async def exports(self):
        gm = await self.join(self.campaign)

        async def once():
            assert (await get(self.port, (await gm.ask("export"))["url"])).status == 200
            await gm.ask("log-export")

        return "the GM exports that table, and its log", once

    async def copy(self):
        host = await QuickWire.join(self.port, self.host_key)

        async def once():
            await host.do("table.delete", table=(await host.do("table.copy", table=self.campaign.id))["created"])

        return "the host copies it, and deletes the copy", once

    async def arrival(self):
        async def once():
            everyone = [await self.join(self.catacombs, each.link) for each in self.catacombs.viewers]
            await asyncio.gather(*(wire.close() for wire in everyone))

        return "seven people open a scene of 9,900 walls", once

    async def painting(self):
        gm, values = await self.join(self.large_maze), itertools.cycle([1, 2])
        cells = list(itertools.product(range(250), range(200)))
        return "the GM paints 50,000 cells", lambda: gm.do("zone.paint", kind="cover", value=next(values), cells=cells)

    async def portrait(self):
        player, photo = await self.join(self.empty, self.bob), saved(Image.new("RGB", (12_000, 9000), "teal"), "JPEG")

        async def once():
            await player.upload("face", photo)
            await player.do("token.portrait", token=self.ben, upload="face")

        return "a player sends a portrait of 108 megapixels", once

    async def picture(self):
        photo = Image.effect_noise((600, 500), 40).resize((12_000, 10_000), Image.Resampling.BILINEAR)
        return "the GM imports a picture of 120 megapixels", await self._importing(saved(photo, "JPEG"))

    async def walls(self):
        lines = [points((x, y), (x + 0.5, y + 0.3)) for x in range(100) for y in range(100)]
        image = base64.b64encode(saved(Image.new("RGB", (5000, 5000), "teal"), "BMP")).decode()
        file = json.dumps(universal_vtt(size=(100, 100), line_of_sight=lines, image=image)).encode()
        return "the GM imports a map of 100 MB and 10,000 walls", await self._importing(file)

    async def roster(self):
        pick = random.Random(1)
        rows = ([f"Guard {number}", *(pick.randint(2, 6) for _ in SPARRER)] for number in range(1000))
        workbook = xlsx({"Guards": [["name", *SPARRER], *rows]})
        return "the GM imports a workbook of 1,000 fighters", await self._importing(workbook, place=False)

    async def forecast(self):
        gm, turns = await self.join(self.catacombs), itertools.cycle(self.catacombs.heroes)
        await gm.do("table.control", forecast=True)
        for row in range(2, 8):
            await gm.do("token.create", name="Foe", at=[2, row], side="Foes")
        await gm.do("combat.start")

        async def once():
            await gm.do("ruling.turn", token=next(turns))
            await gm.ask("forecast")

        return "the chance of victory is worked out among 9,900 walls", once

    async def library(self):
        gm, rounds = await self.join(self.empty), itertools.count()
        portraits = [saved(Image.effect_noise((96, 96), 20 + number), "JPEG") for number in range(10)]

        async def once():
            fields = {"kind": "fighter", "data": SPARRER, "notes": f"Round {next(rounds)}"}
            faces = itertools.cycle(base64.b64encode(each).decode() for each in portraits)
            entries = [fields | {"name": f"Guard {number}", "portrait": next(faces)} for number in range(1000)]
            file = {"format": "fracas-library", "version": 1, "rules": "t2k", "entries": entries}
            await gm.upload("library", json.dumps(file).encode())
            await gm.do("library.import", upload="library", clashes="replace")
            await gm.ask("library-export")

        return "the GM imports and exports a library of 1,000 fighters", once

    async def _importing(self, file, **options):
        gm = await self.join(self.empty)

        async def once():
            await gm.upload("file", file)
            await gm.ask("import", upload="file")
            await gm.do("import.apply", upload="file", **options)
            await gm.do("ruling.undo")

        return once


KINDS = [name for name, each in vars(Neighbours).items() if asyncio.iscoroutinefunction(each) and name[0] != "_"]


@asynccontextmanager
async def _probing(*arguments):
    """Gives a list that fills with the probe's moves: when each began, and the milliseconds that it took."""
    command = sys.executable, "-m", "tests.bench.probe", *map(str, arguments)
    probe, moves = await asyncio.create_subprocess_exec(*command, stdout=subprocess.PIPE), []

    async def read():
        async for line in probe.stdout:
            began, took = map(float, line.split())
            moves.append((began, took * 1000))

    await probe.stdout.readline()
    reading = asyncio.create_task(read())
    try:
        yield moves
    finally:
        probe.terminate()
        await asyncio.gather(probe.wait(), reading)


async def _while(once, moves):
    """The 99th percentile and the worst of the round trips."""
    began = time.monotonic()
    while time.monotonic() - began < LEAST_SECONDS:
        await once()
    ended = time.monotonic()
    await asyncio.sleep(0.1)
    times = [took for at, took in moves if began <= at <= ended]
    return statistics.quantiles(times, n=100, method="inclusive")[-1], max(times)


async def measure(folder, scale, kinds=KINDS):
    tables, rows = Neighbours(db := folder / "neighbours.db", scale), []
    async with fracas(db) as server, _probing(server.port, tables.quiet.keys[tables.alice], tables.anna) as moves:
        tables.port = server.port
        idle, _ = await _while(lambda: asyncio.sleep(2 * LEAST_SECONDS), moves)
        for kind in kinds:
            name, once = await getattr(tables, kind)()
            high, worst = await _while(once, moves)
            figures = f"{high:.0f} ms (at worst {worst:.0f})", f"{idle:.0f} ms (idle)", f"{high - idle:+.0f} ms"
            work = f"A player’s round trip, at the 99th percentile, while at another table {name}"
            rows.append(Row(work if not rows else f"While {name}", *figures, "within 50 ms", high - idle <= 50))
    if "replay" in kinds:
        short = max(tables.short_replays) * 1000
        work = "A replay of 60 commands during the long one at another table, at worst"
        rows.append(Row(work, f"{short:.0f} ms", "", "", "under 500 ms", short < 500))
    return rows
