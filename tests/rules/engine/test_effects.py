from fractions import Fraction as F

import pytest

from fracas_rules.probability.odds import ActionOdds
from fracas_schema.exchanges import Intent, Marshal
from fracas_schema.values import Refusal
from tests.rules.skirmish import RULES, other, skirmish

BLESSED = {"name": "Blessed", "rounds": 1, "modifiers": {"attack": 2}}


def under(effect, who="attacker", **more):
    return skirmish(**more).edit("effect", who, options=effect)


def pass_the_round(bout, **answers):
    return bout.act("pass").act("pass", by="defender", **answers)


def test_a_modifier_is_a_named_line_and_counts_in_odds():
    bout = under(BLESSED)
    assert bout.odds("hit").lands == F(6 + 2, 10)
    step = bout.act("hit", rolls={"hit": 8}).step("hit")
    assert (step.result, step.mods[-1].label, step.mods[-1].value) == ("Success", "Blessed", 2)


def test_an_effect_lasts_for_the_rest_of_this_round_and_its_rounds_more():
    bout = pass_the_round(under(BLESSED))
    assert (bout.tracker.round, [each.rounds for each in bout.status("attacker").conditions]) == (2, [1])
    assert pass_the_round(bout).story[-2:] == ["Round 3 begins", "Attacker is no longer Blessed"]
    assert not bout.conditions("attacker")


def test_with_no_rounds_it_lasts_until_it_is_removed_even_past_the_combat_and_a_rest():
    bout = pass_the_round(under({"name": "Cursed"})).run(Marshal(change="end"))
    assert bout.edit("pass-time", "attacker", options={"days": 3}).conditions("attacker") == {"effect:cursed"}
    assert not bout.edit("end-effect", "attacker", options={"name": "cursed"}).conditions("attacker")


def test_two_of_one_name_do_not_stack():
    bout = under(BLESSED).edit("effect", "attacker", options=BLESSED | {"name": "blessed"})
    assert bout.odds("hit").lands == F(6 + 2, 10)
    assert bout.edit("effect", "attacker", options=BLESSED | {"name": "Brave"}).odds("hit").lands == 1


def test_a_fighter_bears_twenty_effects_and_a_further_one_is_refused():
    bout = skirmish()
    for number in range(20):
        bout.edit("effect", "attacker", options={"name": f"Mark {number}"})
    with pytest.raises(Refusal, match="20 effects"):
        bout.edit("effect", "attacker", options={"name": "One more"})
    assert len(bout.edit("effect", "attacker", options={"name": "Mark 3"}).conditions("attacker")) == 20


def test_a_helpless_fighter_loses_their_turns():
    bout = under({"name": "Asleep", "helpless": True}, "defender", others=(other("friend", "Blue", (9, 9)),))
    assert "Defender is Asleep, and loses the turn" in bout.act("pass").story
    assert bout.tracker.current == "friend"


def test_a_side_with_only_the_helpless_left_has_lost():
    assert under({"name": "Asleep", "helpless": True}, "defender").tracker.winner == "Red"


def test_damage_ends_an_effect_that_says_so_and_a_miss_does_not():
    asleep = {"name": "Asleep", "helpless": True, "ends_on_damage": True}
    bout = under(asleep, "defender", others=(other("friend", "Blue", (9, 9)),))
    assert bout.act("hit", rolls={"hit": 7}).conditions("defender")
    assert "Defender is no longer Asleep" in bout.act("hit", rolls={"hit": 6}).story


def test_damage_each_round_falls_as_the_round_ends_and_can_end_the_combat():
    bout = under({"name": "Poison", "damage_each_round": "1D6"}, "defender")
    assert "Defender takes 6 damage from “Poison”" in pass_the_round(bout, rolls={"lingering damage": 6}).story
    assert pass_the_round(bout, rolls={"lingering damage": 4}).tracker.winner == "Red"
    assert bout.tracker.round == 2


def test_initiative_puts_a_fighter_earlier_and_move_adds_cells():
    bout = under({"name": "Haste", "modifiers": {"initiative": 1, "move": 2}}, "defender")
    assert bout.fight.stride(bout.defender) == 4 + 2
    assert pass_the_round(bout).tracker.current == "defender"


def test_a_secret_effect_counts_only_in_odds_that_may_know_of_it():
    bout = under(BLESSED | {"secret": True})
    assert bout.cards[0].readers
    intent = Intent(action="hit", actor="attacker", target="defender")
    assert [ActionOdds(RULES, bout.inputs, intent, secrets=known).against().lands for known in (True, False)] == [
        F(6 + 2, 10),
        F(6, 10),
    ]


@pytest.mark.parametrize(
    ("effect", "named"),
    [
        ({}, "name"),
        ({"name": "X", "rounds": -1}, "rounds"),
        ({"name": "X", "modifiers": {"atack": 1}}, "Did you mean “attack”"),
        ({"name": "X", "modifiers": {"attack": 101}}, "modifiers.attack"),
        ({"name": "X", "damage_each_round": "lots"}, "damage_each_round"),
    ],
)
def test_a_nonsensical_effect_is_refused_with_its_field(effect, named):
    with pytest.raises(Refusal, match=named):
        under(effect)
