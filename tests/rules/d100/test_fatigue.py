"""Fatigue, stuns, bouts, running away, and getting better."""

import pytest
from msgspec.structs import replace

from fracas_rules.d100 import RULES
from fracas_rules.engine.rules import load_rules
from fracas_rules.probability.simulation import simulate
from fracas_rules.probability.staging import face_to_face
from fracas_schema.exchanges import Bout, Intent, Marshal
from fracas_schema.values import Refusal
from tests.rules.d100.arena import HARMLESS, SWORDSMAN, blows, bout, crowd, hurt, play_round

ON = {"fatigue": True}
END = Marshal(change="end")


@pytest.mark.parametrize(("result", "points"), [("stun", 1), ("injure", 2), ("wound", 4), ("maim", 4), ("destroy", 4)])
def test_each_result_adds_its_points_only_with_the_setting_on(result, points):
    assert hurt(crowd(settings=ON), "defender", result, "left-arm").defender.state.fatigue == points
    assert hurt(crowd(), "defender", result, "left-arm").defender.state.fatigue == 0


@pytest.mark.parametrize(("stamina", "stuns"), [(15, 15 // 4), (20, 20 // 4), (0, 1)])
def test_a_fighter_is_beaten_at_a_quarter_of_stamina_until_aided_or_rested(stamina, stuns):
    fight = crowd(None, {"stamina": stamina}, settings=ON)
    for _ in range(stuns):
        assert not fight.defender.out
        hurt(fight, "defender", "stun", "torso")
    assert (fight.defender.out, fight.story[-1]) == ("Beaten", "Defender is beaten, and can fight no more")
    with pytest.raises(Refusal, match="neither unconscious"):
        fight.act("aid")
    assert (fight.run(END).defender.out, fight.defender.state.fatigue) == ("Beaten", 0)
    ended = fight.inputs
    assert not fight.edit("pass-time", "defender", options={"hours": 1}).defender.out
    fight.inputs = ended
    assert not fight.run(Intent(action="first-aid", actor="attacker", target="defender")).defender.out


def test_on_a_new_table_an_unarmed_duel_takes_six_to_ten_rounds_at_the_median():
    rules = load_rules("d100", RULES.new_table)
    lengths = simulate(rules, face_to_face(rules, rules.read_sheet({}), rules.read_sheet({})), 400, 1).lengths
    assert 6 <= [rounds for rounds, count in lengths for _ in range(count)][200] <= 10


@pytest.mark.parametrize(("strike", "parry"), [(90, 1), (70, 5)], ids=["riposte", "counter"])
def test_a_stunned_fighter_defends_but_does_not_strike_back(strike, parry):
    fight = bout(SWORDSMAN, {"weapons": [{"skill": 170}]}).impose("defender", "stunned", length=1)
    fight.act("strike", choose="parry", rolls={"strike": strike, "parry": parry})
    assert (len(fight.asked), blows(fight)) == (1, [])


def test_two_stuns_cost_one_turn():
    fight = hurt(hurt(bout(), "defender", "stun", "torso"), "defender", "stun", "torso")
    assert "stunned" not in play_round(fight).conditions("defender")


def test_a_harmless_blow_is_a_point_but_not_first_blood():
    def struck(terms, damage):
        fight = bout()
        fight.inputs = replace(fight.inputs, tracker=None)
        fight.run(Marshal(change="begin", fighters=("attacker", "defender"), bout=terms))
        return fight.act("strike", rolls={"strike": 20, **HARMLESS, "damage": damage}).tracker

    assert struck(Bout(ends="points"), 1).scores == {"Red": 1}
    assert not struck(Bout(ends="first-blood"), 1).over
    assert struck(Bout(ends="first-blood"), 11 - 3).winner == "Red"


def test_someone_prone_who_has_just_moved_can_still_run_away():
    fight = crowd(None, {"morale": 2}).set("defender", state={"posture": "prone", "moved": 5})
    assert fight.edit("morale", "defender", rolls={"morale": (9, 9)}).tracker.places["defender"].fled


def test_first_aid_revives_as_aid_does_but_only_once():
    fight = bout().run(END).edit("condition", "defender", options={"condition": "faint"})
    assert fight.run(Intent(action="first-aid", actor="attacker", target="defender")).story == [
        "Attacker revives Defender"
    ]
    assert fight.conditions("defender") == {"tended"}


@pytest.mark.parametrize(
    ("result", "rests", "healed"),
    [
        ("injure", [{"hours": 1}], True),
        ("wound", [{"days": 6, "in_bed": True}], False),
        ("wound", [{"days": 7}], True),
        ("wound", [{"days": 6, "hours": 12}, {"hours": 12}], True),
        ("maim", [{"days": 365}], False),
        ("destroy", [{"days": 365}], False),
    ],
)
def test_a_wound_heals_after_seven_days_and_worse_stays(result, rests, healed):
    fight = hurt(bout().run(END), "defender", result, "left-leg")
    for time in rests:
        fight.edit("pass-time", "defender", options=time)
    state = fight.defender.state
    assert (not state.injuries, state.posture) == (healed, "standing" if healed else "prone")
