"""What holds after every command of random play."""

import pytest

from fracas_server.table.history.timeline import acts_since
from tests.server.sockets import apply_update
from tests.server.table.random_play import RandomPlay, explore, played
from tests.server.table.tabletop import RULE_SETS

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)


class Undoing(RandomPlay):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.latest, self.befores = played(self.table), {}

    def accepted(self, do):
        table, before = self.table, self.latest
        entry, after = table.archive.entries[-1], played(table)
        self.befores[entry.seq], self.latest = before, after
        if entry.kind == "aside":
            assert after == before, f"{do} changed play, and cannot be undone"
        elif entry.kind == "play" and not table.state.draft:
            since = acts_since(table.archive, entry.seq, entry.first or entry.seq)
            # What was prepared or corrected while an exchange was open is not undone with it.
            alone = all(act.first == since[-1].first and not act.entry.corrects for act in since[:-1])
            first = entry.first or entry.seq
            table.gm.do("ruling.undo")
            assert not alone or played(table) == self.befores[first], do
            table.gm.do("ruling.redo")
            assert played(table) == after, do


class Following(RandomPlay):
    """The snapshots come from the stored documents, so nothing that memory has worked out can go stale unseen."""

    def accepted(self, do):
        table, in_memory = self.table, self.table.state
        table.restart()
        for viewer in table.viewers:
            fresh, followed = viewer.view, viewer.followed
            assert followed | {"log": followed["log"][-50:]} == fresh, (viewer.link, do)
        table.state = in_memory
        view = table.gm.followed
        if view["combat"]:
            assert view["offers"], f"Nobody can fight on after {do}"

    def teardown(self):
        for viewer in (self.table.gm, self.table.alice):
            for fight in viewer.ask("fights")["fights"]:
                replay = viewer.ask("replay", fight=fight["fight"])
                for frame in replay["frames"]:
                    apply_update(replay["start"], frame)
                assert (replay["start"]["combat"] is None) == fight["over"]


def test_undo_restores_the_state_after_any_play_and_redo_puts_it_back(rules):
    explore(Undoing, rules, runs=3)


def test_a_client_that_applies_every_update_has_the_view_of_a_fresh_snapshot(rules):
    explore(Following, rules, runs=3)
