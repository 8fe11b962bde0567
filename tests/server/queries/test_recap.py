import pytest

from tests.server.table.duel import BLOCKED, CHEST, HIT, MISS, Duel, sheet


def bobbi_acts(table):
    table.gm.do("ruling.turn", token=table.bobbi)


@pytest.fixture
def table():
    """Viktor draws first blood. Bobbi misses, is blocked, and then lands a light blow and a heavy one."""
    table = Duel()
    table.punch_back(HIT)
    table.answer("none", CHEST, 3, by=table.alice)
    bobbi_acts(table)
    table.punch(MISS)
    bobbi_acts(table)
    table.punch(HIT)
    table.answer("block", BLOCKED)
    for damage in (1, 6):
        bobbi_acts(table)
        table.land(damage)
    table.gm.do("combat.end")
    return table


def fighters(viewer):
    return {each["last_seen"]["name"]: each for each in viewer.ask("recap")["fighters"]}


def test_a_recap_counts_each_fighters_blows_and_wounds(table):
    bobbi, viktor = fighters(table.gm).values()
    assert [bobbi[count] for count in ("attacks", "landed", "dealt")] == [4, 2, 1 + 6]
    assert [viktor[count] for count in ("attacks", "landed", "dealt")] == [1, 1, 3]
    assert [(wound["location"], wound["damage"]) for wound in viktor["wounds"]] == [("chest", 1), ("chest", 6)]


def test_the_turning_point_is_the_blow_that_took_the_lead(table):
    recap = table.gm.ask("recap")
    assert recap["turning_point"] == {"text": "Bobbi punches Viktor in the chest: 6 damage", "step": 3}
    party, foes = (side["strength"] for side in recap["sides"])
    assert [ours > theirs for ours, theirs in zip(party, foes, strict=True)] == [False, False, False, True]


def test_luck_is_told_only_of_rolls_whose_chance_the_viewer_knew(table):
    of_the_gm, of_a_player = table.gm.ask("recap"), table.alice.ask("recap")
    assert [of_the_gm["luckiest"][part] for part in ("by", "total", "chance")] == [table.viktor, BLOCKED, 4 / 10]
    assert of_a_player["luckiest"] is None
    assert [of_a_player["unluckiest"][part] for part in ("by", "total", "chance")] == [table.bobbi, MISS, 8 / 10]


def test_a_recap_leaves_out_an_undone_blow(table):
    for _ in ("the end", "the last answer", "the last punch"):
        table.gm.do("ruling.undo")
    assert [fighters(table.alice)["Bobbi"][count] for count in ("attacks", "dealt")] == [3, 1]


def test_a_foe_who_stayed_hidden_is_only_in_the_gms_recap():
    table = Duel()
    table.enlist("Lurker", (9, 9), 2, hidden=True)
    table.land()
    assert [list(fighters(viewer)) for viewer in (table.gm, table.spectator)] == [
        ["Bobbi", "Viktor", "Lurker"],
        ["Bobbi", "Viktor"],
    ]


def test_with_no_fight_there_is_no_recap():
    assert Duel(start=False).gm.denied("recap").code == "not-found"


def test_a_fight_that_a_hidden_foe_kept_going_is_the_partys_as_far_as_the_players_know():
    table = Duel(start=False)
    table.token("Lurker", (1, 1), hidden=True)
    table.gm.do("combat.start")
    table.gm.do("ruling.turn", token=table.viktor)
    table.gm.do("combat.act", action="yield", token=table.viktor)
    table.gm.do("combat.end")
    assert fighters(table.alice)["Viktor"]["gave_up"] == "yielded"
    assert [each.ask("recap")["left_standing"] for each in (table.alice, table.gm)] == ["Party", None]


def test_a_rout_that_ends_the_combat_is_marked_and_is_the_turning_point():
    table = Duel(viktor={"sheet": sheet(10, morale=2)})
    table.script(10, 10)
    table.gm.do("ruling.edit", edit="morale", tokens=[table.viktor])
    assert table.gm.view["combat"] is None
    for viewer in (table.gm, table.alice):
        recap = viewer.ask("recap")
        assert [each["gave_up"] for each in fighters(viewer).values()] == [None, "fled"]
        assert (recap["rout"], recap["turning_point"]["text"]) == (True, "Viktor loses heart and runs away")
        assert [side["strength"] for side in recap["sides"]] == [[1, 1], [1, 0]]


def test_a_yielding_that_ends_the_combat_is_marked():
    table = Duel()
    table.alice.do("combat.act", action="yield")
    assert [each["gave_up"] for each in fighters(table.spectator).values()] == ["yielded", None]
    assert table.spectator.ask("recap")["rout"] is False


def test_a_hidden_foe_who_flees_is_not_told_of():
    table = Duel()
    lurker = table.token("Lurker", (9, 9), sheet=sheet(2, morale=2), hidden=True)
    table.gm.do("combat.join", token=lurker)
    table.land()
    before = table.alice.ask("recap")
    table.script(10, 10)
    table.gm.do("ruling.edit", edit="morale", tokens=[lurker])
    assert fighters(table.gm)["Lurker"]["gave_up"] == "fled"
    assert table.alice.ask("recap") | {"id": None} == before | {"id": None}


def test_an_effect_that_leaves_a_foe_helpless_is_the_turning_point():
    table = Duel()
    table.gm.do("ruling.edit", edit="effect", tokens=[table.viktor], options={"name": "Slumber", "helpless": True})
    recap = table.alice.ask("recap")
    assert [side["strength"] for side in recap["sides"]] == [[1, 1], [1, 0]]
    assert "Slumber" in recap["turning_point"]["text"]
    assert [each["helpless"] for each in fighters(table.alice)["Viktor"]["last_seen"]["conditions"]] == [True]
