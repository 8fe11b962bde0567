"""Tables that the first release stored."""

import shutil
from pathlib import Path

import pytest

from fracas_server.store.database import open_database
from fracas_server.store.reads import TableArchive
from tests.server.table.tabletop import RULE_SETS, MemoryArchive, Tabletop

RELEASED = Path(__file__).parents[3] / "fixtures" / "format-1" / "tables.sqlite"


@pytest.fixture(params=RULE_SETS)
def table(request, tmp_path):
    """With no draft open."""
    engine = open_database(str(shutil.copy(RELEASED, tmp_path / "tables.db")))
    stored, table = TableArchive(engine, request.param), Tabletop(request.param)
    table.state, table.archive = stored.state(), MemoryArchive()
    for entry in stored.entries_after(0):
        table.archive.append(entry)
    engine.dispose()
    if table.state.draft:
        table.gm.do("ruling.undo")
    return table


def test_every_old_card_can_be_changed_by_rewinding_and_the_change_undone(table):
    cards = [card for card in table.gm.log if card["amendable"] and any(step["faces"] for step in card["steps"])]
    assert cards
    for card in cards:
        question, before = next(step["question"] for step in card["steps"] if step["faces"]), table.gm.view
        table.gm.do("ruling.change", card=card["id"], question=question, reroll=True, reason=card["id"])
        table.gm.do("ruling.accept", draft=table.state.draft.ticket)
        assert card["id"] in [ruling["reason"] for each in table.gm.log for ruling in each["rulings"]]
        assert table.gm.view["gm"]["scenes"].keys() == before["gm"]["scenes"].keys()
        table.gm.do("ruling.undo")
        assert (table.gm.view["tokens"], table.gm.log) == (before["tokens"], before["log"])


def test_the_gm_is_told_that_old_play_cannot_be_kept(table):
    oldest = next(card for card in table.gm.log if card["amendable"])
    refusal = table.gm.refused("ruling.veto", card=oldest["id"], keep=True)
    assert (refusal.code, "older release" in refusal.message) == ("limit", True)
    table.gm.do("ruling.rewind", card=oldest["id"])
    assert oldest["id"] not in [card["id"] for card in table.gm.log]
