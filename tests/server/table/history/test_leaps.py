"""Leaping to old play gives what walking back to it does."""

import random

import pytest

from fracas_server.queries import history, replay
from fracas_server.table.history.leaps import earliest_top, state_at
from fracas_server.table.history.timeline import moments, standing
from tests.server.table.random_play import RandomTable, play_at_random


def tangled(rules, seed):
    """Random play, with fights that end, and rewinds to anywhere: also onto branches that were undone."""
    table, pick = RandomTable(rules, seed), random.Random(seed)
    for part in range(8):
        play_at_random(table, seed * 100 + part, 20)
        table.gm.attempt("combat.end" if table.state.combat else "combat.start")
        if part % 2:
            plays = [entry.seq for entry in table.archive.entries[-45:] if entry.kind == "play"]
            table.gm.attempt("ruling.rewind", entry=pick.choice(plays), spare=pick.random() < 0.5)
    table.gm.do("table.control", holding=False)
    return table


@pytest.mark.parametrize(("rules", "seed"), [("t2k", 1), ("adnd", 2), ("d100", 3)])
def test_every_page_of_history_and_every_replay_is_the_same_as_by_the_long_way(rules, seed, monkeypatch):
    table = tangled(rules, seed)
    archive, state = table.archive, table.state
    acts = list(standing(archive, state.history.top))
    assert len(archive.leaps(0, state.seq)) >= 5
    then = state
    for seq in range(state.seq, 0, -1):
        leapt = standing(archive, earliest_top(archive, state.history.top, seq), seq + 1)
        assert [act.entry for act in leapt] == [act.entry for act in acts if act.seq <= seq]
        older = [each for each in moments(acts) if each.entry < seq]
        assert list(history.moments_page(state, archive, seq).moments) == older[:50]
        assert state_at(archive, state, seq).documents() == then.documents()
        then = then.before(archive.entry(seq))

    def replays():
        return [each.ask("replay", fight=f["fight"]) for each in table.viewers for f in each.ask("fights")["fights"]]

    quickly = replays()
    monkeypatch.setattr(replay, "earliest_top", lambda *_: state.seq)
    assert quickly and quickly == replays()
