"""A fighter who is placed again is as hidden, as large and as high as before."""

import pytest

from tests.server.table.duel import Duel

DRAGON = {"hidden": True, "size": 3, "elevation": 12.0}


def bearing(table, token):
    return {name: table.gm.view["tokens"][token][name] for name in DRAGON}


@pytest.fixture
def table():
    table = Duel(start=False)
    table.dragon = table.token("Dragon", (10, 10), **DRAGON)
    table.fighter = table.state.tokens[table.dragon].fighter
    return table


@pytest.mark.parametrize("how", ["token.delete", "tokens.delete", "scene.delete"])
def test_a_token_that_is_taken_off_comes_back_as_it_was(table, how):
    if how == "scene.delete":
        old = table.state.scene.id
        table.gm.do("scene.show", scene=table.gm.do("scene.create", name="The lair"))
        table.gm.do(how, scene=old)
    elif how == "token.delete":
        table.gm.do(how, token=table.dragon, keep_fighter=True)
    else:
        table.gm.do(how, tokens=[table.dragon], keep_fighters=True)
    table.restart()
    assert table.gm.view["gm"]["roster"][table.fighter]["hidden"]
    assert "Dragon" in table.gm.ask("roster")["text"].split("yes")[0].splitlines()[-1]
    token = table.gm.do("fighter.place", fighters=[table.fighter])
    assert bearing(table, token) == DRAGON
    assert token not in table.alice.view["tokens"]


def test_the_gm_can_place_it_in_the_open_and_it_is_then_remembered_so(table):
    table.gm.do("token.delete", token=table.dragon, keep_fighter=True)
    token = table.gm.do("fighter.place", fighters=[table.fighter], hidden=False)
    table.gm.do("token.delete", token=token, keep_fighter=True)
    assert bearing(table, table.gm.do("fighter.place", fighters=[table.fighter])) == DRAGON | {"hidden": False}


@pytest.mark.parametrize("hides", ["before", "after"])
def test_a_hidden_member_of_the_party_stays_hidden_when_placed_ahead_on_the_next_scene(table, hides):
    if hides == "before":
        table.gm.do("token.edit", token=table.bobbi, hidden=True)
    bobbi, scene = table.state.tokens[table.bobbi].fighter, table.gm.do("scene.create", name="The lair")
    token = table.gm.do("fighter.place", fighters=[bobbi])
    assert table.gm.view["tokens"][token]["hidden"] == (hides == "before")
    table.gm.do("scene.prepare", scene=None)
    table.gm.do("token.edit", token=table.bobbi, hidden=True)
    table.gm.do("scene.show", scene=scene)
    assert (list(table.alice.view["tokens"]), table.bob.view["tokens"]) == ([token], {})
