"""What each query costs must not grow with a table's history. Cost is counted in the database's own steps or pages."""

from contextlib import contextmanager
from itertools import islice

from sqlalchemy import event

from fracas_schema.cards import Card, Ruling
from fracas_schema.documents import Bookmark
from fracas_schema.journal import Change, Entry
from fracas_server.store.reads import Catalogue, TableArchive
from fracas_server.store.writer import commit_rows
from fracas_server.store.writes import Rows
from fracas_server.table.visibility.audience import SPECTATORS, Audience
from tests.server.store.campaign import Saved

LONG = 6000
MOST_STEPS = 3000
"""Of SQLite's virtual machine. Passing over one row of an index takes two or more."""
MOST_ROWS = 300


def long_table(engine):
    """A few public cards, and then thousands that were undone or are private. Other tables have many documents."""
    rows, table = Rows(), Saved(engine, demo=True)
    for seq in range(2, LONG + 1):
        card = Card(id=f"c{seq}", at=0, kind="chat", text="Hello", rulings=(Ruling(summary="So"),) * (seq == 2))
        secret = Card(id=card.id, at=0, kind="chat", text="Psst", readers=("every-gm", f"seat{seq % 3}"))
        cards = {"cards": (card,)} if seq < 100 else {"cards": (secret,)} if seq % 2 else {"retracted": (card,)}
        rows.add_entry("table", Entry(seq=seq, at=0, command=f"gm/{seq}", seat=None, label="", kind="aside", **cards))
    changes = tuple(Change(None, Bookmark(id=str(n), name="", at=0, top=0)) for n in range(LONG))
    rows.add_entry("other", Entry(seq=1, at=0, command="x", seat=None, label="", kind="aside", changes=changes))
    commit_rows(engine, rows)
    table.state = table.stored.state()
    return table


@contextmanager
def recording(engine):
    statements = []

    def record(connection, cursor, statement, values, *_):
        if not statement.startswith("BEGIN"):
            statements.append((statement, values))

    event.listen(engine, "before_cursor_execute", record)
    yield statements
    event.remove(engine, "before_cursor_execute", record)


def steps(connection, statement, values):
    counted = []
    connection.set_progress_handler(lambda: counted.append(10), 10)
    connection.execute(statement, values).fetchall()
    connection.set_progress_handler(None, 0)
    return sum(counted)


def rows_touched(connection, statement, values):
    def count(node):
        own = (node["Actual Rows"] + node.get("Rows Removed by Filter", 0)) * node["Actual Loops"]
        return max([own, *map(count, node.get("Plans", ()))])

    return count(connection.execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {statement}", values).fetchone()[0][0]["Plan"])


def test_no_query_reads_more_because_a_table_is_old(engine):
    table, catalogue = long_table(engine), Catalogue(engine)
    if engine.name == "postgresql":
        # As autovacuum would have done by now.
        with engine.begin() as connection:
            connection.exec_driver_sql("ANALYZE")
    stored = table.stored
    with recording(engine) as statements:
        catalogue.link(table.keys["gm"]), catalogue.keys("table"), catalogue.joined("table", "x")
        catalogue.picture("x"), catalogue.heads(["table"]), catalogue.listings()
        stored.state(), stored.entry(50), stored.entry_of("gm/7"), stored.entries_after(LONG - 1)
        stored.live_card("c50"), next(stored.entries_back(LONG))
        assert len(list(stored.cards_back(ruled=True))) == 1
        for reader, newest in ((SPECTATORS, "c99"), (Audience("player", "seat1"), "c5995"), (None, "c5999")):
            page = list(islice(stored.cards_back(reader=reader), 51))
            assert (page[0].id, len(page)) == (newest, 51)
            assert next(stored.cards_back("c60", reader=reader)).id == "c59"
        table.gm.do("seat.remove", seat=table.seat("Alice").seat)
    raw = engine.raw_connection()
    cost, most = (steps, MOST_STEPS) if engine.name == "sqlite" else (rows_touched, MOST_ROWS)
    costs = [(s, cost(raw.driver_connection, s, v)) for s, v in statements if not s.startswith("INSERT")]
    raw.close()
    assert [pair for pair in costs if pair[1] > most] == []
    assert 25 <= len(costs) <= 50


async def test_opening_an_old_table_and_acting_takes_a_few_statements(served):
    table = long_table(served.engine)
    with recording(served.engine) as statements:
        spectator, gm = await served.join(table.keys["spectator"]), await served.join(table.keys["gm"])
        await gm.do("chat.say", text="At last")
    assert [card["id"] for card in spectator.view["log"]] == [f"c{seq}" for seq in range(50, 100)]
    assert len(statements) < 30
    assert TableArchive(served.engine, "table").state().seq == LONG + 1
