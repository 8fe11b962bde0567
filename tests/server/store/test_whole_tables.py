"""On SQLite a long history goes in and out in pieces, and nobody sees a part of a table."""

import pytest

from fracas_schema.values import Refusal
from fracas_server.store import whole_tables
from fracas_server.store.reads import Catalogue
from fracas_server.store.writer import Unsaved
from fracas_server.transfer.exports import export_table, import_table
from fracas_server.transfer.housekeeping import delete_table
from fracas_server.transfer.repair import survey
from tests.server.store.campaign import Resumed, Saved, contents, play_campaign


class Crash(BaseException):
    pass


@pytest.fixture
def original(sqlite, monkeypatch, tmp_path):
    monkeypatch.setenv("FRACAS_BACKUPS", str(tmp_path / "backups"))
    monkeypatch.setattr(whole_tables, "ROWS_A_PIECE", 10)
    play_campaign(table := Saved(sqlite, demo=True))
    return table


def between_pieces(monkeypatch, act):
    monkeypatch.setattr(whole_tables, "sleep", lambda seconds: act())


def test_other_tables_save_between_the_pieces_and_see_nothing_of_them(original, sqlite, monkeypatch):
    file, other, pauses = export_table(sqlite, "table"), Saved(sqlite, table_id="other"), []

    def play_on():
        pauses.append(other.gm.do("chat.say", text="Playing on"))
        assert {each.table for each in Catalogue(sqlite).listings()} == {"table", "other"}
        assert (Catalogue(sqlite).heads(["new"]), Catalogue(sqlite).keys("new")) == ({}, {})

    between_pieces(monkeypatch, play_on)
    import_table(sqlite, file, "new", copy=True)
    assert Resumed(sqlite, "new").gm.view == original.gm.view and survey(sqlite).findings == []
    coming_in = len(pauses)
    delete_table(sqlite, "new")
    assert len(pauses) > coming_in > original.state.seq // 10
    assert not [row for rows in contents(sqlite).values() for row in rows if "new" in row]


def test_an_import_that_fails_or_is_cut_off_leaves_no_table_and_can_be_sent_again(original, sqlite, monkeypatch):
    file, before, faults = export_table(sqlite, "table"), contents(sqlite), []

    def fail():
        if faults:
            raise faults.pop()

    between_pieces(monkeypatch, fail)
    faults.append(Unsaved("the disk is full"))
    with pytest.raises(Refusal, match="the disk is full"):
        import_table(sqlite, file, "new")
    assert contents(sqlite) == before
    faults.append(Crash())
    with pytest.raises(Crash):
        import_table(sqlite, file, "new")
    assert (len(Catalogue(sqlite).listings()), survey(sqlite).findings) == (1, [])
    import_table(sqlite, file, "new")
    assert Resumed(sqlite, "new").gm.view == original.gm.view
