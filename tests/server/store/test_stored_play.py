import itertools
import shutil

import pytest

from fracas_server.queries.log import log_page
from fracas_server.store.database import open_database
from fracas_server.store.reads import TableArchive
from fracas_server.store.writer import commit
from tests.server.table.random_play import RandomPlay, RandomTable, explore
from tests.server.table.tabletop import RULE_SETS


class StoredTable(RandomTable):
    def __init__(self, rules, engine):
        self.engine = engine
        super().__init__(rules, 0)

    def commit(self, handled):
        commit(self.engine, [handled])
        super().commit(handled)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_database_gives_back_what_random_play_left_in_memory(migrated_database, tmp_path, rules):
    """So what the tests without a database show holds with one."""
    files = (shutil.copy(migrated_database, tmp_path / f"{run}.db") for run in itertools.count())

    class Storing(RandomPlay):
        def new_table(self, rules):
            return StoredTable(rules, open_database(str(next(files))))

        def teardown(self):
            table = self.table
            stored, gm = TableArchive(table.engine, table.state.id), table.gm.audience
            try:
                assert stored.state().documents() == table.state.documents()
                assert list(stored.entries_back(table.state.seq)) == table.archive.entries[::-1]
                for viewer in table.viewers:
                    assert log_page(stored, viewer.audience) == log_page(table.archive, viewer.audience)
                assert log_page(stored, gm, ruled=True) == log_page(table.archive, gm, ruled=True)
            finally:
                table.engine.dispose()

    explore(Storing, rules, runs=2)
