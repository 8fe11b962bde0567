"""Databases that are older than ours, or not quite empty."""

import sqlite3

import pytest
from sqlalchemy import event

from fracas_schema.values import Refusal
from fracas_server.store.database import open_database
from fracas_server.store.reads import Catalogue


async def test_a_sqlite_that_takes_999_values_saves_a_large_command(served):
    served.engine.dispose()
    event.listen(served.engine, "connect", lambda raw, _: raw.setlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER, 999))
    key = served.table(demo=False)["gm"]
    gm = await served.join(key)
    segments = [{"a": [x, y], "b": [x + 0.5, y]} for x in range(20) for y in range(20)]
    await gm.do("wall.create", segments=segments)
    assert len(gm.view["walls"]) == len(segments)
    await gm.do("ruling.undo")
    assert not gm.view["walls"]
    assert Catalogue(served.engine).heads([str(number) for number in range(2500)]) == {}


def test_an_extensions_views_are_not_another_programs_data_but_other_views_are(postgres):
    monitored, taken = postgres.new_database(), postgres.new_database()
    for url in (monitored, taken):
        postgres.run("CREATE EXTENSION pg_stat_statements", url)
    engine = open_database(monitored)
    assert Catalogue(engine).listings() == []
    engine.dispose()
    postgres.run("CREATE VIEW sales AS SELECT 1", taken)
    with pytest.raises(Refusal, match="another program"):
        open_database(taken)
