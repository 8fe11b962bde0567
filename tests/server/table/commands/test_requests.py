"""Who reads a request, and what it can be answered with. See also the same-bytes tests."""

import pytest

from tests.server.table.duel import CHEST, Duel, blows

SAND = {"name": "Sand", "range": 2, "effect": {"name": "Blinded", "rounds": 1, "modifiers": {"attack": -2}}}
LAMP = {"name": "Falling lamp", "range": 2, "damage": "1D6", "uses": 1}
BLESSED = {"name": "Blessed", "rounds": 2, "modifiers": {"attack": 1}}
EVERYONE, IN_PRIVATE = {"gm", "dana", "alice", "bob", "spectator"}, {"gm", "dana", "alice"}


@pytest.fixture
def table():
    table = Duel()
    table.dana = table.seat("Dana", "gm")
    return table


def ask(table, **fields):
    return table.alice.do("request.make", text="I swing from the lamp", **fields)


def readers(table, words="swing"):
    return {name for name in EVERYONE if words in str(getattr(table, name).log)}


def conditions(table, token):
    return [condition["label"] for condition in table.bob.view["tokens"][token]["conditions"]]


@pytest.mark.parametrize("answer", [{}, {"roll": "1d6"}, {"power": SAND}, {"effect": BLESSED}], ids=str)
@pytest.mark.parametrize(("asked", "answered"), [(False, False), (True, False), (False, True)])
def test_the_words_are_public_only_if_both_the_request_and_the_answer_are(table, answer, asked, answered):
    request = ask(table, private=asked)
    assert table.gm.view["requests"][request]["private"] == asked
    target = {"target": table.viktor} if "power" in answer else {}
    table.gm.do("request.answer", request=request, text="It creaks", private=answered, **answer, **target)
    if "roll" in answer:
        assert table.alice.view["requests"][request]["private"] == (asked or answered)
        table.alice.do("request.roll", request=request)
    assert readers(table) == readers(table, "creaks") == (IN_PRIVATE if asked or answered else EVERYONE)
    assert table.gm.view["requests"] == {}


def test_a_dismissal_is_told_to_the_asker_and_a_withdrawal_to_nobody(table):
    table.alice.do("request.drop", request=ask(table))
    assert readers(table) == set()
    table.gm.do("request.drop", request=ask(table), reason="There is no lamp")
    assert readers(table) == IN_PRIVATE
    assert (table.alice.card["lines"], table.alice.card["rulings"][0]["summary"]) == (["There is no lamp"], "Dismissed")


def test_a_roll_that_the_gm_makes_for_a_player_is_the_players(table):
    request = ask(table, private=True)
    table.gm.do("request.answer", request=request, roll="1d6 + @agl")
    table.script(4)
    table.dana.do("request.roll", request=request)
    card = table.alice.card
    assert (card["speaker"], card["text"]) == ("Alice", f"Alice rolls 1d6 + @agl: {4 + 12}")
    assert "Dana rolled this for Alice." in card["lines"]


def test_a_power_is_used_once_as_the_askers_action_and_stays_off_the_sheet(table):
    sheet = table.gm.view["tokens"][table.bobbi]["sheet"]["values"]
    table.script(3, CHEST)
    table.gm.do("request.answer", request=ask(table, private=True), power=LAMP, target=table.viktor)
    card = table.bob.card
    assert (card["actor"], [damage for _, damage in blows(card)]) == (table.bobbi, [3])
    assert table.gm.view["combat"]["clock"] == "Turn 1, phase 5", (
        "Bobbi has acted, and Viktor’s wound costs him phase 6"
    )
    assert table.gm.view["tokens"][table.bobbi]["sheet"]["values"] == sheet


def test_a_power_out_of_turn_and_out_of_range_ends_nobodys_turn(table):
    table.gm.do("token.move", token=table.viktor, to=(12, 5))
    table.alice.do("combat.act", action="pass")
    table.gm.do("request.answer", request=ask(table), power=SAND, target=table.viktor)
    assert (table.current, conditions(table, table.viktor)) == (table.viktor, ["Blinded"])


def test_an_area_is_aimed_at_a_cell(table):
    smoke = {"name": "Flour", "range": 10, "area": {"size": 2}, "ground": {"kind": "smoke"}}
    table.gm.do("request.answer", request=ask(table), power=smoke, to=(9, 9))
    assert [9, 9] in table.bob.view["grounds"][0]["cells"]


def test_a_power_that_was_an_answer_can_be_corrected_after_a_restart(table):
    table.script(3, CHEST)
    table.gm.do("request.answer", request=ask(table), power=LAMP, target=table.viktor)
    table.restart()
    card = table.gm.card
    table.gm.do("ruling.change", card=card["id"], question=card["steps"][0]["question"], faces=[5])
    table.accept()
    assert [damage for _, damage in blows(table.bob.card)] == [5]


def test_an_effect_goes_to_the_askers_token_or_to_those_named_and_is_one_undo(table):
    table.gm.do("request.answer", request=ask(table), effect=BLESSED)
    table.gm.do("request.answer", request=ask(table), effect=BLESSED, tokens=[table.viktor])
    assert conditions(table, table.bobbi) == conditions(table, table.viktor) == ["Blessed"]
    table.gm.do("ruling.undo")
    assert (conditions(table, table.bobbi), conditions(table, table.viktor)) == (["Blessed"], [])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"roll": "1d6", "effect": BLESSED}, "at most one"),
        ({"power": {"name": "Nothing"}}, "does nothing"),
        ({"power": LAMP}, "needs a target"),
        ({"effect": {"name": "Odd", "rounds": -1}}, "rounds"),
        ({"text": "Yes", "to": (1, 1)}, "go with a power"),
        ({"text": "Yes", "tokens": ["a"]}, "goes with an effect"),
    ],
)
def test_a_bad_answer_names_its_cause_and_leaves_the_request_waiting(table, answer, cause):
    request = ask(table)
    assert cause in table.gm.refused("request.answer", request=request, **answer).message
    assert (list(table.gm.view["requests"]), readers(table)) == ([request], set())


def test_the_gm_must_say_which_token_if_the_asker_has_not_exactly_one(table):
    request = table.bob.do("request.make", text="I pray")
    assert "Bob has no tokens" in table.gm.refused("request.answer", request=request, effect=BLESSED).message
