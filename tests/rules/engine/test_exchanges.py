import pytest
from msgspec.structs import replace

from fracas_rules.engine.exchange import answered, run
from fracas_schema.exchanges import Adjustment, Answer, Intent
from fracas_schema.values import Refusal
from tests.rules.bout import Bout, spoken
from tests.rules.brawl import SWING, exchange, listed, piece


def landed(bout):
    """A finished exchange: a hit on a 5, not ducked, for 2 in the chest."""
    asked = run(bout.rules, exchange(bout), listed(swing=[5]))
    declined = answered(asked.exchange, asked.question.key, Answer(choice="none"))
    return run(bout.rules, declined, listed(location=[1], damage=[2]))


def ruled(bout, key, dice, face, **faces):
    return run(bout.rules, answered(landed(bout).exchange, key, Answer(dice=dice, faces=(face,))), listed(**faces))


def test_an_exchange_stops_at_a_question_with_the_turn_unspent():
    bout = Bout("tavern")
    stretch = run(bout.rules, exchange(bout), listed(swing=[5]))
    assert (stretch.question.who, [choice.id for choice in stretch.question.choices]) == ("defender", ["duck", "none"])
    assert [(spoken(card.text), card.tone) for card in stretch.cards] == [("Attacker swings at Defender", "pending")]
    assert stretch.tracker.current == "attacker"


def test_running_again_rolls_nothing_and_changes_nothing():
    bout = Bout("tavern")
    first = landed(bout)
    again = run(bout.rules, first.exchange, listed())
    assert (again.cards, again.pieces, again.tracker) == (first.cards, first.pieces, first.tracker)
    assert first.pieces["defender"].state["bruises"] == 2
    assert (bout.defender.state.bruises, bout.tracker.current) == (0, "attacker")


def test_a_card_keeps_its_id_when_its_question_is_answered():
    bout = Bout("tavern")
    assert run(bout.rules, exchange(bout), listed(swing=[5])).cards[0].id == landed(bout).cards[0].id


def test_a_ruling_keeps_the_later_answers_that_still_fit():
    stretch = ruled(Bout("tavern"), "attacker:Location:1", "1D6", 3)
    assert spoken(stretch.cards[0].text) == "Attacker hits Defender in the chest: 2 damage"


def test_a_ruling_rolls_again_where_the_dice_have_changed():
    stretch = ruled(Bout("tavern"), "attacker:Location:1", "1D6", 6, damage=[5])
    assert spoken(stretch.cards[0].text) == "Attacker hits Defender in the head: 5 damage"


def test_an_answer_that_is_not_among_the_choices_is_asked_for_again():
    bout = Bout("tavern")
    stretch = run(bout.rules, answered(landed(bout).exchange, "defender:Defence:1", Answer(choice="parry")), listed())
    assert stretch.question.key == "defender:Defence:1"


@pytest.mark.parametrize(("label", "mods"), [("Mud", [("Brawn", 6), ("Mud", 2)]), ("Brawn", [("Brawn", 2)])])
def test_a_modifier_from_the_gm_is_added_or_replaces_the_one_of_its_name(label, mods):
    bout = Bout("tavern")
    adjusted = exchange(bout, adjustments={"attacker:Swing:1": (Adjustment(label, 2),)})
    (step,) = run(bout.rules, adjusted, listed(swing=[7])).cards[0].steps
    assert [(mod.label, mod.value) for mod in step.mods] == mods
    assert (step.needs, step.result) == (("8 or less", "Success") if label == "Mud" else ("2 or less", "Failure"))


def test_a_fighter_with_physical_dice_is_asked_for_them_but_not_for_initiative():
    bout = Bout("tavern").act("pass", by="defender")
    asked = run(bout.rules, exchange(bout), listed(), physical={"attacker"})
    assert (asked.question.kind, asked.question.sides) == ("dice", (10,))
    typed = answered(asked.exchange, asked.question.key, Answer(dice="1D10", faces=(9,), physical=True))
    done = run(bout.rules, typed, listed(initiative=[1, 1]), physical={"attacker"})
    assert done.question is None and done.cards[0].steps[0].physical and done.tracker.round == 2


def test_a_chain_of_follow_ups_ends_at_twelve():
    bout = Bout("tavern").act(
        "swing", rolls={"swing": [1] * 13, "duck": [1] * 13}, choose=["duck", "swing"] * 12 + ["duck"]
    )
    assert len(bout.cards) == 13
    assert bout.story[-1] == "The chain ends here, after 12 follow-ups"


def test_attacking_reveals_a_hidden_fighter():
    bout = Bout("tavern").set("defender", hidden=True)
    assert bout.offers() == ["pass"]
    assert not bout.act("swing", by="defender", rolls={"swing": 10}).defender.hidden


def test_the_gm_can_overrule_reach():
    bout = Bout("tavern", at=(9, 5))
    with pytest.raises(Refusal, match="out of reach: 4 m"):
        bout.run(SWING)
    assert bout.run(replace(SWING, by_ruling=True), rolls={"swing": 10}).cards[0].tone == "miss"


def test_out_of_reach_the_only_offer_is_a_move_toward_each_foe():
    assert Bout("tavern", at=(15, 5), others=(piece("friend", "Blue", (5, 9)),)).offers() == ["move", "move"]


@pytest.mark.parametrize(
    ("intent", "message"),
    [
        ({"action": "swig"}, "no action “swig” in these rules. Did you mean “swing”"),
        ({"action": "swing"}, "Swing needs a target"),
        ({"action": "swing", "target": "attacker"}, "choose someone else"),
        ({"action": "swing", "target": "defender", "options": {"hard": True}}, "no field “hard”"),
        ({"action": "move"}, "choose where to go"),
        ({"action": "move", "to": (5, 5)}, "already there"),
        ({"action": "move", "to": (6, 5)}, "someone is standing there"),
        ({"action": "move", "to": (-1, 5)}, "off the board"),
        ({"action": "move", "to": (10, 5)}, "too far: 5 m, and the most is 4 m"),
    ],
)
def test_what_is_not_allowed_is_refused_with_the_reason(intent, message):
    with pytest.raises(Refusal, match=message):
        Bout("tavern").run(Intent(actor="attacker", **intent))
