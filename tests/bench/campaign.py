"""Opening a table and acting, after a long history and after a short one."""

import statistics
import time

from fracas_schema.commands import ChatSay, TableCreate, TokenCreate, TokenMove
from fracas_server.cli.tables import create_table
from fracas_server.live.server import serving
from fracas_server.store.database import open_database
from fracas_server.store.reads import TableArchive
from fracas_server.store.writer import commit
from fracas_server.table.chance import Chance
from fracas_server.table.handle import handle
from fracas_server.table.visibility.audience import GM_SEAT, audience_of
from tests.bench.servers import Row
from tests.server.sockets import Wire

SAMPLES = 21


def _table_with(db, entries):
    """A demo fight, beside which the GM has talked and moved a bystander about."""
    engine = open_database(str(db))
    table = create_table(engine, TableCreate(name="Campaign", rules="t2k", demo=True))
    archive = TableArchive(engine, table.table)
    state, batch, bystander = archive.state(), [], None
    while state.seq < entries:
        if bystander is None:
            do = TokenCreate(name="Bystander", at=(0, 1))
        elif state.seq % 2:
            do = ChatSay(text=f"Line {state.seq}")
        else:
            do = TokenMove(token=bystander, to=(state.seq % 4, 0))
        batch.append(handle(state, audience_of(state, GM_SEAT), str(state.seq), do, Chance(), archive))
        state, bystander = batch[-1].state, bystander or batch[-1].entry.created
        if len(batch) == 1000 or state.seq == entries:
            commit(engine, batch)
            batch = []
    return engine, table.keys["gm"]


async def _open_and_act(engine, key):
    """On a new server, so that the table is not in memory. The action is undone afterwards."""
    async with serving(engine, "127.0.0.1", 0) as port:
        began = time.perf_counter()
        gm = await Wire.join(port, key)
        await gm.do(**gm.view["offers"][0]["do"])
        took = time.perf_counter() - began
        await gm.do("ruling.undo")
        await gm.close()
    return took * 1000


async def measure(folder, scale):
    many = round(100_000 * scale)
    tables = _table_with(folder / "long.db", many), _table_with(folder / "short.db", 1000)
    samples = [[await _open_and_act(*table) for table in tables] for _ in range(SAMPLES)]
    long, short = map(statistics.median, zip(*samples, strict=True))
    figures = f"{long:.1f} ms", f"{short:.1f} ms (after 1,000)", f"{long / short:.2f} ×", "at most 1.5 ×"
    return [Row(f"Opening a table and acting, after {many:,} entries", *figures, long / short <= 1.5)]
