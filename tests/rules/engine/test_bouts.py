import pytest

from fracas_schema.exchanges import Bout
from tests.rules.skirmish import other, skirmish

HIT, MISS = {"hit": 1}, {"hit": 10}
FOIL = {"weapons": [{"damage": 0}]}


def test_first_blood_is_the_first_blow_that_does_damage():
    bout = skirmish(FOIL, bout=Bout(ends="first-blood"))
    assert bout.story == ["A bout begins, to first blood"]
    assert not bout.act("hit", rolls=HIT).tracker.over
    assert bout.act("hit", by="defender", rolls=HIT).story[-1] == "The bout is over: victory for Blue, by first blood"


def test_each_blow_that_lands_is_a_point_whatever_it_does():
    bout = skirmish(FOIL, bout=Bout(ends="points", points=2)).act("hit", rolls=HIT).act("hit", by="defender", rolls=HIT)
    assert not bout.act("hit", rolls=MISS).tracker.over
    assert bout.act("hit", rolls=HIT).story[-1] == "The bout is over: victory for Red, by 2 points to 1"


@pytest.mark.parametrize(
    ("reply", "ending"), [(MISS, "victory for Red, by 1 point to 0"), (HIT, "a draw, at 1 point each")]
)
def test_the_most_points_after_some_rounds_win(reply, ending):
    bout = skirmish(bout=Bout(ends="rounds", rounds=2)).act("pass").act("pass", by="defender").act("hit", rolls=HIT)
    assert bout.act("hit", by="defender", rolls=reply).story[-1] == f"The bout is over: {ending}"
    assert bout.tracker.round == 2


def test_a_firm_hold_is_a_submission_only_in_a_bout_that_says_so():
    assert skirmish(bout=Bout(ends="knock-out")).act("pin").story[1:] == [
        "Defender submits",
        "The bout is over: victory for Red",
    ]
    assert not skirmish().act("pin").tracker.over


def test_a_band_rolls_once_for_initiative_and_keeps_together_in_a_tie():
    others = (other("lone", "Blue", (9, 9)), other("twin", "Blue", (9, 8)))
    bout = skirmish(others=others, bands={"defender": "orcs", "twin": "orcs"}, rolls={"initiative": [1, 4, 4]})
    assert [bout.tracker.current, bout.act("pass", by="defender").tracker.current] == ["defender", "twin"]
