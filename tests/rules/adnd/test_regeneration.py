from fracas_rules.adnd import RULES
from fracas_schema.exchanges import Marshal, Piece
from tests.rules.bout import Bout

TROLL = next(each.sheet for each in RULES.stock if each.name == "Troll")


def hurt_troll(damage):
    """The defender has 33 hit points, and a friend who keeps the combat going."""
    friend = Piece(id="friend", side="Blue", sheet={}, state={}, at=(9, 9))
    bout = Bout("adnd", {}, TROLL, settings={"death": "at-minus-ten", "morale": False}, others=[friend])
    return bout.edit("damage", "defender", options={"amount": damage})


def end_the_round(bout):
    while bout.tracker.round == 1:
        bout.act("pass", by=bout.tracker.current)
    return bout.story


def test_a_troll_regains_three_hit_points_as_a_round_ends():
    bout = hurt_troll(10)
    assert "Defender regenerates 3 hit points" in end_the_round(bout)
    assert bout.defender.state.damage == 10 - 3


def test_it_regains_no_more_than_it_has_lost():
    assert "Defender regenerates 2 hit points, and is now unhurt" in end_the_round(hurt_troll(2))


def test_a_fallen_troll_comes_round():
    assert end_the_round(hurt_troll(33 + 2))[-2:] == ["Defender regenerates 3 hit points", "Defender comes round"]


def test_a_dead_troll_stays_dead():
    bout = hurt_troll(33 + 10)
    assert end_the_round(bout)[-1] == "Round 2 begins"
    assert (bout.defender.out, bout.defender.state.damage) == ("Dead", 33 + 10)


def test_an_hour_makes_it_whole():
    bout = hurt_troll(35).run(Marshal(change="end")).edit("pass-time", "defender", options={"hours": 1})
    assert (bout.defender.out, bout.defender.state.damage) == (None, 0)
