"""Fracas and boardgame.io doing like work, each saving every command in PostgreSQL."""

import os

import msgspec
import psutil

from fracas_schema.documents import FighterDocument
from tests.bench import throughput
from tests.bench.servers import CORES, Row
from tests.server.postgres import Cluster
from tests.server.table.tabletop import Tabletop


def _a_table_as_json():
    """The documents of a demo fight after a few commands, and its latest card."""
    table = Tabletop("t2k", demo=True)
    for _ in range(3):
        table.gm.do(**table.gm.view["offers"][0]["do"])
    fighters = list(table.state.all(FighterDocument).values())
    others = [each for each in table.state.documents().values() if each not in fighters]
    card = next(card for card in table.archive.cards_back() if card.kind == "action")
    return msgspec.json.encode({"fighters": fighters, "documents": others, "card": card}).decode()


def _cpu_of(postmaster):
    """Seconds, with those of its children that have ended."""
    return sum(sum(each.cpu_times()[:4]) for each in (postmaster, *postmaster.children()))


async def measure(folder, scale):
    tables, cluster, own_cores = round(200 * scale), Cluster(durable=True), os.sched_getaffinity(0)
    try:
        # The database shares the servers' core, and its CPU is counted with theirs.
        os.sched_setaffinity(0, CORES[:1])
        postmaster = psutil.Process(cluster.start().pid)
        os.sched_setaffinity(0, own_cores)
        server = "fight.cjs", cluster.new_database(), _a_table_as_json()
        async with (
            throughput.of_fracas(cluster.new_database(), tables) as fracas,
            throughput.of_boardgame(server, "fight", "strike", tables) as boardgame,
        ):
            ours, theirs = await throughput.rates(fracas, boardgame, other_cpu=lambda: _cpu_of(postmaster))
    finally:
        cluster.remove()
    ratio = ours / theirs
    return [
        Row(
            "Committed combat commands a second of CPU on PostgreSQL, its own included, beside like work",
            f"{ours:,.0f}",
            f"{theirs:,.0f} (boardgame.io with bgio-postgres)",
            f"{ratio:.2f} ×",
            "at least 1.5 ×",
            ratio >= 1.5,
        )
    ]
