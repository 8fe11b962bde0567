"""A view that is kept from one state to the next is the one that a full rebuild gives, for every audience."""

import random

import pytest

from fracas_rules.interface import Standstill, offers
from fracas_schema.documents import Seat
from fracas_server.live.net.frames import encode
from fracas_server.table.state import TableState
from fracas_server.table.visibility.acting import inputs_of, standstill_of
from fracas_server.table.visibility.audience import DISPLAY_LINK, GM_SEAT, SPECTATOR_LINK, audience_of
from fracas_server.table.visibility.sight import new_memories
from fracas_server.views.view import view, whole_view
from tests.server.table.random_play import RandomPlay, RandomTable, explore
from tests.server.table.tabletop import RULE_SETS


def rebuilt(state):
    """The same documents, with nothing kept."""
    return TableState.of(state.id, state.seq, state.documents().values())


def sent(state, audience):
    return encode(whole_view(view(state, audience), ()))


def audiences(state):
    links = [*state.all(Seat), SPECTATOR_LINK, DISPLAY_LINK]
    return [audience_of(state, link, onlooker) for link in links for onlooker in (None, GM_SEAT)]


class Kept(RandomPlay):
    """Each audience follows every state. A GM who views the table as one of them looks in only now and then."""

    def new_table(self, rules):
        table = RandomTable(rules, 0)
        table.gm.do("scene.edit", sight="own", sight_range=3)
        table.gm.do("wall.create", segments=[{"a": [10, 9], "b": [10, 12]}, {"a": [13, 8], "b": [13, 10]}])
        table.gm.do("wall.create", segments=[{"a": [13, 10], "b": [13, 12]}], kind="door")
        table.gm.do("drawing.create", shape="ellipse", points=[[7, 6], [16, 13]])
        table.gm.do("zone.paint", kind="cover", value=1, cells=[[x, 9] for x in range(20)])
        self.past, self.rng = [], random.Random(0)
        return table

    def accepted(self, do):
        state, fresh = self.table.state, rebuilt(self.table.state)
        for audience in audiences(state):
            if audience.onlooker is None or self.rng.random() < 0.1:
                assert sent(state, audience) == sent(fresh, audience), (do, audience)
        assert new_memories(state) == new_memories(fresh)
        self._check_the_rules(state)
        self.past.append(state)
        if self.rng.random() < 0.1:
            self._look_back(self.rng.choice(self.past))

    def _check_the_rules(self, state):
        """Against a fight that reads every fighter anew, and is told nothing of what has been kept."""
        plain = Standstill(state.rules, state.inputs)
        assert state.statuses == {each.id: plain.status(each) for each in plain.fighters.values()}
        if actor := state.combat and state.combat.tracker.current:
            fights = standstill_of(state, actor), Standstill(state.rules, inputs_of(state, actor))
            kept, read = (offers(fight, fight.fighters[actor]) for fight in fights)
            assert kept == read

    def _look_back(self, then):
        """An earlier state that shares what the table has kept, as in a correction, and so displaces it."""
        state = self.table.state
        earlier = state.with_documents(dict.fromkeys(state.documents()), 0).with_documents(then.documents(), then.seq)
        for audience in audiences(earlier)[::2]:
            assert sent(earlier, audience) == sent(rebuilt(earlier), audience), audience


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_kept_view_equals_a_full_rebuild(rules):
    explore(Kept, rules, runs=2)
