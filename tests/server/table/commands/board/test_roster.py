from tests.server.table.duel import HIT, Duel, sheet


def with_viktor_on_two_scenes():
    """The GM is left looking at the private one."""
    table = Duel()
    viktor = table.state.tokens[table.viktor].fighter
    table.gm.do("scene.create", name="The cellar")
    table.gm.do("fighter.place", fighters=[viktor])
    return table, viktor


def test_a_fighter_with_no_token_can_be_edited_and_handed_out():
    table = Duel(start=False)
    viktor = table.state.tokens[table.viktor].fighter
    table.gm.do("token.delete", token=table.viktor, keep_fighter=True)
    table.gm.do("fighter.edit", fighter=viktor, name=" Vik ", owner=table.bob.seat, sheet=sheet(3), notes="Limps")
    got = table.gm.ask("fighter", fighter=viktor)
    assert (got["name"], got["owner"], got["sheet"]["agl"], got["notes"]) == ("Vik", table.bob.seat, 3, "Limps")
    token = table.gm.do("fighter.place", fighters=[viktor])
    assert table.bob.view["tokens"][token]["yours"]


def test_a_bad_edit_of_a_fighter_names_its_cause():
    table, viktor = with_viktor_on_two_scenes()
    assert "str" in table.gm.refused("fighter.edit", fighter=viktor, sheet={"str": "mighty"}).message
    assert "no such seat" in table.gm.refused("fighter.edit", fighter=viktor, owner="nobody").message
    assert table.gm.refused("fighter.edit", fighter="nobody").code == "not-found"
    assert table.gm.denied("fighter", fighter="nobody").code == "not-found"


def test_the_roster_waits_for_an_exchange_that_the_fighter_is_in():
    table, viktor = with_viktor_on_two_scenes()
    table.punch(HIT)
    assert table.gm.refused("fighter.edit", fighter=viktor, sheet=sheet(3)).code == "busy"
    assert table.gm.refused("fighter.delete", fighters=[viktor], with_tokens=True).code == "busy"


def test_a_fighter_is_deleted_from_every_scene_and_the_combat_as_one_undo():
    table, viktor = with_viktor_on_two_scenes()
    before = table.played()
    table.gm.do("fighter.delete", fighters=[viktor], with_tokens=True)
    assert (table.gm.view["tokens"], viktor in table.gm.view["gm"]["roster"]) == ({}, False)
    assert (list(table.alice.view["tokens"]), table.alice.view["combat"]) == ([table.bobbi], None)
    table.gm.do("ruling.undo")
    assert table.played() == before


def test_fighters_who_are_placed_at_once_stand_side_by_side():
    table = Duel(start=False)
    for number in range(6):
        table.token(f"Extra {number}", (number, 0), side=("Party", "Foes")[number % 2])
    table.gm.do("scene.create", name="The cellar")
    table.gm.do("fighter.place", fighters=list(table.gm.view["gm"]["roster"]))
    left_to_right = sorted(table.gm.view["tokens"].values(), key=lambda token: token["at"])
    assert [token["side"] for token in left_to_right] == ["Party"] * 4 + ["Foes"] * 4
