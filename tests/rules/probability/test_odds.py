from fractions import Fraction as F

import pytest

from fracas_rules.engine.exchange import answered, run
from fracas_rules.kit import Action, Choice, dice
from fracas_rules.probability.odds import ActionOdds
from fracas_rules.probability.policy import best_answer
from fracas_rules.probability.prompt_odds import answer_odds
from fracas_schema.exchanges import Adjustment, Answer
from fracas_schema.values import Refusal
from tests.rules.bout import Bout
from tests.rules.brawl import SWING, exchange, listed, varied


def swinging(resolve):
    """A bout in which the swing is this rule."""
    action = Action(id="swing", label="Swing", icon="", group="", summary="", resolve=resolve)
    return varied(Bout("tavern"), actions=(action,))


def asked(bout, *choices):
    """The exchange and its open question after these choices, with every die a 1."""
    stretch = run(bout.rules, exchange(bout), lambda key, dice: (1,))
    for choice in choices:
        stretch = run(
            bout.rules, answered(stretch.exchange, stretch.question.key, Answer(choice=choice)), lambda key, dice: (1,)
        )
    return bout.rules, stretch.exchange, stretch.question


def chances(rules, open_exchange, question, disguised=()):
    found = answer_odds(rules, open_exchange, question, disguised)
    return {choice: odds.chance_for(question.who) for choice, odds in found.items()}


def test_the_odds_of_a_swing_leave_out_the_swing_back():
    odds = Bout("tavern").odds("swing", "duck")
    assert odds.lands == F(6, 10) * F(7, 10)
    assert odds.location == {"chest": F(1, 2), "abdomen": F(1, 3), "head": F(1, 6)}
    low, middle, high = F(1, 4) + F(1, 12) + F(1, 36), F(1, 12) + F(1, 36), F(1, 36)
    assert odds.damage == {1: low, 2: low, 3: middle, 4: middle, 5: high, 6: high}
    assert odds.effects == {"dazed": F(1, 6)}


def test_the_odds_list_the_rolls_that_decide_and_the_best_defence():
    bout = Bout("tavern").impose("attacker", "dazed")
    odds = ActionOdds(bout.rules, bout.inputs, SWING)
    assert odds.best_defence().id == "duck"
    assert [(c.label, c.needs) for c in odds.against("duck").checks] == [("Swing", "4 or less"), ("Duck", "3 or less")]


def test_what_cannot_land_has_no_location_or_damage():
    odds = Bout("tavern", defender={"wits": 10}).odds("swing", "duck")
    assert (odds.lands, odds.location, odds.damage, odds.effects) == (0, {}, {}, {})


def test_a_disguised_sheet_counts_as_an_average_one():
    bout = Bout("tavern", defender={"wits": 9})
    assert ActionOdds(bout.rules, bout.inputs, SWING, disguised={"defender"}).against("duck").lands == F(42, 100)


def test_the_gms_modifiers_count_on_the_rolls_that_decide():
    bout = Bout("tavern")
    adjustments = {"attacker:Swing:1": (Adjustment("Mud", -5),)}
    odds = ActionOdds(bout.rules, bout.inputs, SWING, adjustments).against()
    assert (odds.lands, odds.checks[0].key, odds.checks[0].needs) == (F(1, 10), "attacker:Swing:1", "1 or less")


def test_a_tail_is_worked_out_once_for_each_state_that_it_starts_from():
    starts = []

    def bruise(fight, target):
        starts.append(target.state.bruises)
        target.state.bruises += fight.roll(target, "Damage", dice("1D2"), "house")
        fight.blow(target, None, target.state.bruises)

    def swing(fight, attacker, defender, options):
        fight.lands()
        defender.state.bruises = 10 * (fight.roll(attacker, "Swing", dice("1D100"), "house") > 75)
        fight.tail(bruise, defender)

    assert swinging(swing).odds("swing").damage == {1: F(3, 8), 2: F(3, 8), 11: F(1, 8), 12: F(1, 8)}
    assert starts == [0, 0, 10, 10]


def test_the_damage_of_tails_within_and_after_tails_adds_up():
    def blow(fight, target, more):
        fight.blow(target, None, fight.roll(target, "Damage", dice("1D2"), "house"))
        if more:
            fight.tail(blow, target, False)

    def swing(fight, attacker, defender, options):
        fight.lands()
        fight.tail(blow, defender, True)
        fight.tail(blow, defender, False)
        fight.tail(blow, attacker, False)

    assert swinging(swing).odds("swing").damage == {3: F(1, 8), 4: F(3, 8), 5: F(3, 8), 6: F(1, 8)}


def test_an_amount_is_not_followed_but_too_many_rolls_are_refused():
    def swing_with(ask):
        def swing(fight, attacker, defender, options):
            for _ in range(3):
                getattr(fight, ask)(attacker, "Rounds", dice("1D100"), "house")
            fight.lands()

        return swinging(swing)

    assert swing_with("amount").odds("swing").lands == 1
    with pytest.raises(Refusal, match="too many ways"):
        swing_with("roll").odds("swing")


def test_the_odds_of_a_defence_take_the_roll_to_hit_as_made():
    question = asked(Bout("tavern"))
    assert chances(*question) == {"duck": F(3, 10), "none": 0}
    assert best_answer(*question) == "duck"


@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        (["duck"], {"swing": F(8, 10), "decline": 0}),
        (["duck", "swing"], {"duck": F(2, 10), "none": 0}),
        (["duck", "swing", "duck"], {"swing": F(4, 10), "decline": 0}),
        (["duck", "swing"] * 5, {"duck": F(2, 10), "none": 0}),
        (["duck", "swing"] * 6, {"duck": F(5, 10), "none": 0}),
    ],
)
def test_deep_in_a_chain_the_odds_are_those_of_the_attack_in_question(choices, expected):
    question = asked(Bout("tavern", {"brawn": 4, "wits": 2}, {"brawn": 8, "wits": 5}), *choices)
    assert chances(*question) == expected
    assert best_answer(*question) == next(iter(expected))


def test_a_disguise_changes_the_odds_of_an_answer_but_not_what_has_already_happened():
    def swing(fight, attacker, defender, options):
        if fight.roll(attacker, "Swing", dice("1D10"), "house") <= attacker.sheet.brawn:
            fight.defend(defender, "", [Choice("duck", "Duck")])
            fight.lands()
            fight.blow(defender, None, attacker.sheet.brawn)

    bout = swinging(swing).set("attacker", sheet={"brawn": 10})
    stretch = run(bout.rules, exchange(bout), listed(swing=[9]))
    odds = answer_odds(bout.rules, stretch.exchange, stretch.question, {"attacker"})["none"]
    assert (odds.lands, odds.damage) == (1, {6: 1})
