import pytest

from fracas_server.queries.log import log_page
from fracas_server.store.database import open_database
from fracas_server.store.reads import TableArchive
from fracas_server.store.writer import commit
from tests.server.table.random_play import RandomTable
from tests.server.table.tabletop import RULE_SETS


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_database_gives_back_what_random_play_left_in_memory(empty_database, rules):
    """So what the tests without a database show holds with one."""
    engine = open_database(str(empty_database))

    class Stored(RandomTable):
        def commit(self, handled):
            commit(engine, [handled])
            super().commit(handled)

    table = Stored(rules, 200)
    for _ in range(120):
        viewer, do = table.next_command()
        viewer.attempt(**do)
    stored = TableArchive(engine, table.state.id)
    assert stored.state().documents() == table.state.documents()
    assert list(stored.entries_back(table.state.seq)) == table.archive.entries[::-1]
    for viewer in table.viewers:
        assert log_page(stored, viewer.audience) == log_page(table.archive, viewer.audience)
    assert log_page(stored, table.gm.audience, ruled=True) == log_page(table.archive, table.gm.audience, ruled=True)
    engine.dispose()
