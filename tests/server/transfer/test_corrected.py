"""A journal with corrections in it, as an import checks it."""

import pytest
from msgspec.structs import replace

from fracas_schema.stored import ENTRIES, FORMAT_VERSION
from fracas_schema.values import Refusal
from fracas_server.transfer.audit import Audit
from tests.server.table.history.brawl import Brawl


@pytest.fixture
def table():
    table = Brawl()
    first = table.hit(table.bobbi, table.yuri, 1)
    table.prepare()
    second = table.hit(table.viktor, table.bobbi, 1)
    table.correct(first, "Damage", 3)
    table.alice.do("seat.undo")
    table.correct(second, "Damage", 2)
    return table


def audited(entries):
    audit = Audit()
    for entry in entries:
        audit.take(ENTRIES.decode(FORMAT_VERSION, ENTRIES.encode(entry)))
    return audit.table("table")


def test_it_leads_to_the_same_table(table):
    assert audited(table.archive.entries).documents() == table.state.documents()


@pytest.mark.parametrize("forged", [{"base": 10**6}, {"kept": ((1, 1),)}, {"since": 0}])
def test_a_correction_that_rests_on_play_that_is_not_there_is_refused(table, forged):
    *earlier, last = table.archive.entries
    with pytest.raises(Refusal, match="not there"):
        audited([*earlier, replace(last, rewrite=replace(last.rewrite, **forged))])
