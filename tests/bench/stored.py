"""What a command stores, and what looking back costs, when a table has ten times as much."""

import statistics
import time
import tracemalloc

from fracas_schema.queries import AskHistory, AskReplay
from fracas_server.queries.answers import answer
from fracas_server.store.database import open_database
from tests.bench.servers import Row
from tests.server.store.large_tables import Campaign, Catacombs, Melee, counting_reads

SAMPLES = 15


def _costs(works):
    """For each, at the median: milliseconds of CPU, the kilobytes that it returns, and the most kilobytes it held."""

    def cpu_and_bytes(work):
        began, size = time.process_time(), work()
        return (time.process_time() - began) * 1000, size / 1000

    def memory(work):
        tracemalloc.start()
        work()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / 1000

    samples = zip(*([cpu_and_bytes(work) for work in works] for _ in range(SAMPLES)), strict=True)
    return [
        (*map(statistics.median, zip(*pairs, strict=True)), statistics.median(memory(work) for _ in range(3)))
        for work, pairs in zip(works, samples, strict=True)
    ]


def _row(work, costs):
    few, many = ("{:.1f} ms, {:,.1f} kB, {:,.0f} kB".format(*each) for each in costs)
    ratios = [large / small for small, large in zip(*costs, strict=True)]
    return Row(
        work, many, f"{few} (a tenth)", ", ".join(f"{each:.2f} ×" for each in ratios), "at most 2 ×", max(ratios) <= 2
    )


def _asking(table, ask):
    def work():
        with counting_reads() as read:
            answer(table.state, table.stored, table.gm.audience, ask)
        return read.bytes

    return work


def _blows(stock):
    few, many = (
        statistics.mean(table.bytes_for_a_blow(lands=lands) for lands in (True, False))
        for table in (Melee("melee", 10, stock=stock), Melee("melee", 100, stock=stock))
    )
    work = f"Bytes stored for a blow, with 100 in the combat: {'stock people of every kind' if stock else 'alike'}"
    return Row(work, f"{many:,.0f}", f"{few:,.0f} (with 10)", f"{many / few:.2f} ×", "at most 2 ×", many <= 2 * few)


async def measure(folder, scale):
    rows, halls = [_blows(stock=False), _blows(stock=True)], [Catacombs("hall", 800), Catacombs("hall", 9700)]
    for name, play in (("door", Catacombs.swing_the_door), ("step onto new ground", Catacombs.step)):
        works = [lambda hall=hall, play=play: hall.bytes_stored_by(lambda: play(hall)) for hall in halls]
        rows.append(_row(f"CPU, bytes stored and memory for a {name}, with 9,900 walls known", _costs(works)))
        for hall in halls:
            hall.gm.attempt("door.set", wall=hall.door, door="open")
    engine, entries = open_database(str(folder / "stored.db")), round(10_000 * scale)
    tables = [Campaign(f"of-{count}", count).save(engine) for count in (entries // 10, entries)]
    for name, ask in (
        ("the oldest page of History", lambda table: AskHistory(before=table.after_the_fight - 15)),
        ("the first fight’s replay", lambda table: AskReplay(fight=table.fight)),
    ):
        costs = _costs([_asking(table, ask(table)) for table in tables])
        rows.append(_row(f"CPU, bytes read and memory for {name}, after {entries:,} entries", costs))
    engine.dispose()
    return rows
