"""The server's CPU for one command at a table with ten times as much of something, with every client told of it."""

import asyncio
import statistics

from fracas_server.store.database import open_database
from tests.bench.fights import QuickWire
from tests.bench.servers import Row, fracas
from tests.server.views.growth import CASES, blow, duplicate

WARM_UP, TURNS = 2, 20


class _Seated:
    """A table on the server, with its GM, its players and a spectator connected."""

    @classmethod
    async def at(cls, server, table):
        self = cls()
        self.server, self.table = server, table
        viewers = table.gm, table.spectator, *table.players
        self.wires = {each: await QuickWire.join(server.port, table.keys[each.link]) for each in viewers}
        return self

    async def turn(self, play):
        """Milliseconds of the server's CPU."""
        spent, gm = 0, self.wires[self.table.gm]
        for viewer, do, counts in play(self.table, gm.view):
            began = self.server.cpu()
            await self.wires[viewer].do(**do)
            # The spectator is told last.
            await self.server.pause()
            spent += (self.server.cpu() - began) * counts
            await gm.ask("clock")
        return spent * 1000

    async def leave(self):
        await asyncio.gather(*(wire.close() for wire in self.wires.values()))


async def _row(server, case, tables):
    pair = [await _Seated.at(server, table) for table in tables]
    turns = TURNS // 10 if case.play is duplicate else TURNS
    spent = [[await each.turn(case.play) for each in pair] for _ in range(WARM_UP + turns)][WARM_UP:]
    # A miss costs less than a hit, so a median of blows would be one or the other.
    average = statistics.mean if case.play is blow else statistics.median
    few, many = map(average, zip(*spent, strict=True))
    for each in pair:
        await each.leave()
    figures = f"{many:.2f} ms", f"{few:.2f} ms (with {case.few:,})", f"{many / few:.2f} ×"
    target = (f"at most {case.most} ×", many <= case.most * few) if case.most else ("", None)
    return Row(case.work.format(case.many), *figures, *target)


async def measure(folder, scale):
    db, rows = folder / "growth.db", []
    engine = open_database(str(db))
    async with fracas(db) as server:
        for number, case in enumerate(CASES):
            tables = [case.build(f"table-{number}-{size}", size).save(engine) for size in (case.few, case.many)]
            rows.append(await _row(server, case, tables))
    engine.dispose()
    return rows
