import pytest

from tests.rules.adnd.ring import HIT, MISS, bout, row


@pytest.mark.parametrize(
    ("action", "number", "sentence"),
    [
        ("take-down", 4, "Attacker grabs Defender’s leg: 3 damage"),
        ("standing-grapple", 5, "Attacker catches Defender in an arm lock: 3 damage"),
        ("take-down", 3, "Attacker catches Defender with a slam: 3 damage"),
    ],
)
def test_a_named_row_reads_as_something_done(action, number, sentence):
    assert bout().act(action, rolls=row(number, 3, damage=3)).story[0] == sentence


@pytest.mark.parametrize(
    ("face", "more", "sentence"),
    [
        (1, {}, "Defender dodges Attacker’s low punch"),
        (5, {"chart damage": 4}, "Defender dodges Attacker’s low punch, and hits back: Attacker takes 2 damage"),
    ],
)
def test_a_counter_that_avoids_the_blow_mentions_damage_only_if_it_deals_some(face, more, sentence):
    rolls = row(1, face, counter=HIT, counter_chart=4) | more
    assert bout().act("low-punch", choose="counter", rolls=rolls).story[0] == sentence


def test_a_miss_names_the_weapon_and_the_called_shot():
    fight = bout({"weapon": "cudgel 1d6"}).act("high-punch", options={"called_shot": 6}, rolls={"attack": MISS})
    assert fight.story[0] == "Attacker’s high strike with the cudgel, a called shot, misses Defender"


def test_nobody_is_said_to_clinch_a_fighter_whom_the_head_lock_knocks_out():
    fight = bout().act("standing-grapple", rolls=row(6, 2, ko=5, rounds_out=3))
    assert fight.defender.out
    assert not any("clinch" in line for line in fight.story)


@pytest.mark.parametrize(
    ("sheet", "fields"),
    [({}, ["called_shot"]), ({"weapon": "cudgel 1d6"}, ["called_shot", "unarmed"]), ({"proficient": False}, [])],
)
def test_the_form_has_only_the_options_that_the_fighter_can_use(sheet, fields):
    assert list(bout(sheet).form("high-punch") or ()) == fields


def test_ids_have_labels_for_people():
    assert [bout().rules.ruleset.label(id) for id in ("ko", "off-balance")] == ["Knock-out", "Off balance"]


def test_a_counter_answers_a_strike_and_not_the_weapon():
    rolls = row(1, counter=HIT, counter_chart=1, damage=2)
    fight = bout({"weapon": "mace 1d6+1"}).act("high-punch", choose="counter", rolls=rolls)
    assert fight.story[0] == "Defender counters Attacker’s high strike: Attacker takes 2 damage"


def test_a_counter_says_who_is_knocked_out():
    rolls = row(1, 6, counter=HIT, counter_chart=6, ko=10, rounds_out=2)
    fight = bout().act("low-punch", choose="counter", rolls=rolls)
    assert fight.story[0] == "Defender counters Attacker’s low punch: Attacker is knocked out"


def test_a_free_attack_with_a_weapon_is_a_strike_and_each_row_worth_calling_is_listed_once():
    rolls = row(6, 3, attack=[HIT, MISS], damage=1)
    fight = bout({"weapon": "mace 1d6"}).act("low-punch", choose=["called-shot", "low-punch:2"], rolls=rolls)
    free, called = ([choice.label for choice in question.choices] for question in fight.asked)
    assert free[0] == "Low strike"
    assert called == [f"Low strike: Row {name}" for name in ("6, Groin", "5, Knee", "4, Knee", "2, normal damage")]


def test_the_form_lists_the_rows_worth_calling_and_any_other_is_still_taken():
    called = bout().form("standing-grapple")["called_shot"]
    assert called["enum"] == [None, 2, 5]
    assert called["labels"] == {"2": "Row 2, normal damage", "5": "Row 5, Arm lock"}
    fight = bout().act("high-punch", options={"called_shot": 4}, rolls={"attack": HIT, "damage": 2})
    assert fight.defender.state.damage == 2
