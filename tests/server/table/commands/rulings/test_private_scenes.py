"""Direct edits on a scene that the GM is preparing."""

import pytest

from tests.server.table.rooms import Rooms
from tests.server.table.tabletop import RULE_SETS


def preparing(rules="t2k", held=True):
    """Anna and Viktor are fighting, while the GM lays out a cellar with a rat and a second token for Anna."""
    rooms = Rooms(rules, sight="off")
    rooms.gm.do("token.move", token=rooms.viktor, to=[3, 5])
    rooms.gm.do("combat.start")
    if held:
        rooms.gm.do("ruling.edit", edit="hold", tokens=[rooms.anna], other=rooms.viktor)
    rooms.gm.do("scene.create", name="Cellar")
    rooms.rat = rooms.token("Rat", (2, 2))
    rooms.anna_below = rooms.gm.do("fighter.place", fighters=[rooms.state.tokens[rooms.anna].fighter])
    return rooms


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_token_in_private_is_harmed_at_once_and_nothing_reaches_the_players(rules):
    rooms = preparing(rules)
    rooms.gm.do("table.control", review=True, open_rolls=True)
    watchers, before = (rooms.alice.connect(), rooms.spectator.connect()), rooms.played()
    rooms.gm.do("ruling.edit", edit="harm", tokens=[rooms.rat], options={"damage": "1d6+20"})
    assert rooms.gm.view["tokens"][rooms.rat]["health"] < 1
    assert "Rat" in rooms.gm.card["text"]
    assert [len(viewer.frames) for viewer in watchers] == [1, 1]
    assert [viewer.snapshot() for viewer in watchers] == [viewer.frames[0] for viewer in watchers]
    rooms.gm.do("ruling.undo")
    assert rooms.played() == before


def test_a_fighter_who_is_on_both_scenes_is_ruled_on_in_the_open():
    rooms = preparing()
    rooms.gm.do("ruling.edit", edit="harm", tokens=[rooms.anna_below], options={"damage": "2", "location": "chest"})
    assert rooms.alice.view["tokens"][rooms.anna]["health"] < 1
    assert any(card["target"] == rooms.anna for card in rooms.alice.log[-2:] if card["blows"])
    both = rooms.gm.refused("ruling.edit", edit="heal", tokens=[rooms.rat, rooms.anna_below])
    assert both.message.startswith("Anna is also on the scene that is shown")


def test_a_ruling_in_private_leaves_an_open_prompt_alone():
    rooms = preparing(held=False)
    rooms.script(1)
    rooms.gm.do("combat.act", action="punch", token=rooms.viktor, target=rooms.anna, ruling=True)
    prompt = rooms.alice.view["prompt"]
    rooms.gm.do("ruling.edit", edit="harm", tokens=[rooms.rat], options={"damage": "2"})
    assert rooms.alice.view["prompt"] == prompt is not None
