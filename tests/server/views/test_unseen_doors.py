"""A door that is opened or shut out of a player's sight. What the player is shown goes by how it was last seen.

. . . . . | . . . .     The wall runs down x = 5, with a door in row 5 and a gap in row 9.
. . . . . D . . . .     Anna has seen both rooms. She now stands at (4, 1), behind a screen along y = 3,
. . . . . | . . . .     from where she cannot see the door.
"""

from contextlib import suppress

import pytest

from fracas_schema.values import Refusal
from tests.server.table.duel import sheet
from tests.server.table.rooms import Rooms
from tests.server.views.scenarios import require_no_difference, watch

BLAST = {"name": "Blast", "range": 100, "area": {"shape": "burst", "size": 10}, "damage": "1D6"}
OTHER = {"open": "closed", "closed": "open"}
BEYOND = [6, 5]


class Screened(Rooms):
    def __init__(self, last_seen, now, sight="party", fighting=False):
        super().__init__(sight=sight, door=last_seen)
        gm = self.gm
        gm.do("token.edit", token=self.anna, sheet=sheet(10, powers=[BLAST]))
        gm.do("wall.delete", walls=[self.draw((5, 9), (5, 10), kind="window", cut=True)])
        self.draw((2, 3), (5, 3))
        # Boris sees Viktor for the party, but not the door.
        self.draw((9, 0), (9, 8))
        gm.do("token.move", token=self.viktor, to=(10, 5))
        self.token("Boris", (12, 2), owner=self.alice.seat)
        for cell in [(7, 5), (3, 7), (1, 2), (4, 1)]:
            gm.do("token.move", token=self.anna, to=cell)
        if fighting:
            gm.do("combat.start")
            gm.do("ruling.turn", token=self.anna)
        if now != last_seen:
            gm.do("door.set", id="secret", wall=self.door, door=now)
        assert self.alice.view["walls"][self.door]["door"] == last_seen

    def trail(self):
        return self.archive.entries[-1].trails[0].cells


@pytest.mark.parametrize("sight", ["own", "party"])
@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("last_seen", OTHER)
def test_ways_reach_areas_and_offers_send_the_same_bytes(last_seen, fighting, sight):
    def scenario(marked):
        table = Screened(last_seen, OTHER[last_seen] if marked else last_seen, sight, fighting)
        (alice,) = watch(table.alice)
        assert ([5, 9] in alice.ask("path", token=table.anna, to=BEYOND)["cells"]) == (last_seen == "closed")
        if fighting:
            alice.ask("reach", token=table.anna)
            alice.ask("actions", token=table.anna, target=table.viktor)
            blast = alice.ask("odds", do={"type": "combat.act", "action": "power", "to": [0, 5]})
            assert ([5, 5] in blast["area"]["cells"]) == (last_seen == "open")
            with suppress(Refusal):
                alice.do("combat.act", action="move", to=[19, 0])
        return [alice]

    require_no_difference(scenario)


@pytest.mark.parametrize("fighting", [False, True])
def test_a_token_walks_up_to_a_door_that_has_been_shut_since_and_stops_there(fighting):
    table = Screened("open", "closed", fighting=fighting)
    table.alice.do("token.move", token=table.anna, to=BEYOND)
    assert table.state.tokens[table.anna].at == (4, 5)
    assert table.alice.view["walls"][table.door]["door"] == "closed"


@pytest.mark.parametrize("fighting", [False, True])
def test_a_token_takes_the_way_that_was_shown_and_not_a_door_that_has_been_opened_since(fighting):
    table = Screened("closed", "open", fighting=fighting)
    shown = table.alice.ask("path", token=table.anna, to=BEYOND)["cells"]
    table.alice.do("token.move", token=table.anna, to=BEYOND)
    assert list(map(list, table.trail())) == shown


def test_a_fighter_stops_short_of_a_large_friend_who_stands_at_the_shut_door():
    table = Screened("open", "closed", fighting=True)
    table.token("Guide", (3, 4), side="Party", size=2)
    table.gm.do("scene.edit", sight_range=2)
    table.token("Carl", (1, 4), owner=table.alice.seat)
    assert table.alice.view["walls"][table.door]["door"] == "open"
    table.alice.do("token.move", token=table.anna, to=BEYOND)
    assert table.state.tokens[table.anna].at == (2, 4)


@pytest.mark.parametrize("last_seen", OTHER)
def test_autoplay_sets_out_by_the_door_as_it_was_last_seen(last_seen):
    def scenario(marked):
        table = Screened(last_seen, OTHER[last_seen] if marked else last_seen, fighting=True)
        table.gm.do("combat.autoplay", tokens=[table.anna], span="turn")
        assert table.tick()
        return table.trail()[:5]

    assert scenario(False) == scenario(True)


def test_the_gm_is_shown_an_area_as_it_will_be():
    table = Screened("closed", "open", fighting=True)
    blast = table.gm.ask("odds", do={"type": "combat.act", "action": "power", "to": [0, 5]})
    assert [5, 5] in blast["area"]["cells"]
