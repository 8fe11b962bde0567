"""What a condition from outside the rule set does to its rolls, and states that hold conditions as fields."""

from fractions import Fraction

import pytest

from fracas_rules.engine.rules import Rules
from fracas_rules.kit import ConditionRule
from fracas_rules.t2k.conditions import ACTION_SPENT, CONDITIONS
from fracas_rules.t2k.ruleset import T2k
from tests.rules.t2k.sparring import bout, hits_on, holding

HIT = {"attack": 1, "location": 4, "damage": 3}
SOFT_ARMOUR = 2


def charmed(fight, who, **effects):
    ruleset = T2k()
    ruleset.conditions = (*CONDITIONS, ConditionRule(id="charmed", label="Charmed", icon="stun", **effects))
    fight.rules = Rules(ruleset, {}, {})
    return fight.impose(who, "charmed")


def line(step):
    return [mod.value for mod in step.mods if mod.label == "Charmed"]


@pytest.mark.parametrize(("action", "target"), [("punch", 8 - 2), ("grapple", 8 - 2), ("throw", (8 - 2) // 2)])
def test_an_attack_modifier_goes_on_the_skill_before_the_difficulty(action, target):
    fight = charmed(bout(), "attacker", modifiers={"attack": -2})
    assert fight.odds(action).lands == Fraction(target, 10)
    assert line(fight.act(action, rolls={"attack": 10}).step("attack")) == [-2]


def test_a_defence_modifier_goes_on_the_block_skill():
    fight = charmed(bout(defender={"unarmed": 6}), "defender", modifiers={"defence": 4})
    assert fight.odds("punch", "block").lands == Fraction(8, 10) * (1 - Fraction((6 + 4) // 2, 10))
    assert {figure.label: figure.value for figure in fight.status("defender").figures}["Block"] == "5 or less"


@pytest.mark.parametrize(("bonus", "wounds"), [(2, {"chest": 3 + 2 - SOFT_ARMOUR}), (-5, {})])
def test_a_damage_modifier_counts_before_armour_and_never_heals(bonus, wounds):
    fight = charmed(bout(defender={"armour": "soft"}), "attacker", modifiers={"damage": bonus}).act("punch", rolls=HIT)
    assert (fight.defender.state.wounds, line(fight.step("damage"))) == (wounds, [bonus])


def test_a_damage_modifier_adds_to_a_diving_blow_that_wins():
    fight = charmed(bout(at=(9, 5)), "attacker", modifiers={"damage": 2})
    fight.act("diving-blow", rolls={"avoid": 10, "impact": 1, "location": 4})
    assert sum(fight.defender.state.wounds.values()) == 1 + 2 * 6 - (6 + 6) + 2
    assert line(fight.step("damage")) == [2]


def test_a_damage_modifier_adds_no_controlling_hits():
    fight = charmed(bout(), "attacker", modifiers={"damage": 2})
    assert hits_on(fight.act("grapple", rolls={"attack": 1, "controlling hits": 3}).defender) == {"attacker": 3}


def test_a_save_modifier_goes_on_the_attribute():
    fight = charmed(bout(at=(9, 5)), "defender", modifiers={"save": 2})
    assert fight.odds("diving-blow").lands == 1 - Fraction(6 + 2, 10)


def test_initiative_and_move_modifiers_count():
    fight = charmed(bout(), "attacker", modifiers={"initiative": 2, "move": 3}).fight
    attacker, defender = fight.fighters.values()
    assert (fight.initiative(attacker), fight.stride(attacker)) == (3 + 2, fight.stride(defender) + 3)


def test_with_defence_forbidden_there_is_no_block_no_avoiding_and_no_resisting_a_throw():
    def asleep(**more):
        return charmed(bout(**more), "defender", forbids={"defence": "asleep"})

    assert asleep().act("punch", rolls=HIT).asked == []
    assert asleep(at=(9, 5)).odds("diving-blow").lands == 1
    assert sum(asleep().act("throw", rolls=HIT).defender.state.wounds.values()) == 3


@pytest.mark.parametrize("hinder", [holding, lambda fight: fight.impose("defender", "stunned")])
def test_the_controlled_and_the_stunned_still_roll_to_keep_their_feet(hinder):
    assert not hinder(bout()).act("throw", rolls={"attack": 1, "keep feet": 1}).defender.state.prone


def test_a_state_with_conditions_and_holds_as_fields_is_read():
    held_by = {"attacker": {"hits": 6, "control": True, "crushed": "head"}, "gone": {"hits": 2}}
    fight = bout().set("defender", state={"stunned": True, "surprised": True, "actions_spent": 2, "held_by": held_by})
    assert fight.conditions("defender") == {"stunned", "surprised", "action-spent", "controlled", "held"}
    assert (fight.defender.left(ACTION_SPENT), hits_on(fight.defender)) == (2, {"attacker": 6, "gone": 2})
    assert fight.attacker.holding[0].location == "head"
    assert bout().set("defender", state={"out": "dead"}).status("defender").out == "Dead"
