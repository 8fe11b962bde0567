"""What a condition does to percentile rolls, and how states that were stored with their own conditions are read."""

from fractions import Fraction

import pytest

from fracas_rules.d100.ruleset import D100
from fracas_rules.engine.rules import Rules
from fracas_rules.kit import ConditionRule
from fracas_schema.values import Refusal
from tests.rules.d100.arena import GUNMAN, SWORDSMAN, blows, bout, chance, close_combat, crowd, hurt, sum_of

FIST, SWORD_OR_PISTOL, WRESTLING, AGILITY = 30, 80, 45, 15


def charmed(fight, who, **effects):
    class WithCharm(D100):
        conditions = (*D100.conditions, ConditionRule(id="charm", label="Charm", icon="stun", **effects))

    fight.rules = Rules(WithCharm(), {}, {})
    return fight.impose(who, "charm")


@pytest.mark.parametrize(
    ("sheet", "action", "plain"),
    [({}, "strike", FIST), ({}, "push", WRESTLING), (GUNMAN, "shoot", SWORD_OR_PISTOL)],
)
def test_an_attack_modifier_is_a_named_line_and_counts_in_odds(sheet, action, plain):
    fight = charmed(bout(sheet), "attacker", modifiers={"attack": 7})
    assert fight.odds(action).checks[0].mods[-1].label == "Charm"
    assert chance(fight, action) == plain + 7


@pytest.mark.parametrize(
    ("action", "defence", "plain"),
    [("strike", "parry", FIST // 2), ("strike", "dodge", 30), ("close", "retreat", 30), ("push", "none", WRESTLING)],
)
def test_a_defence_modifier_adds_to_the_defences_chance(action, defence, plain):
    fight = charmed(bout(), "defender", modifiers={"defence": 7})
    assert sum_of(fight.odds(action, defence).checks[-1]) == plain + 7


def test_a_defence_modifier_helps_to_dodge_a_shot():
    fight = charmed(bout(GUNMAN), "defender", modifiers={"defence": 7})
    assert chance(fight, "shoot", defence="dodge") == SWORD_OR_PISTOL - AGILITY - 7


def test_a_damage_modifier_is_added_to_the_sum_and_is_not_doubled():
    fight = charmed(bout(), "attacker", modifiers={"damage": 4})
    fight.act("strike", rolls={"strike": 2, "location": 2, "part": 1, "damage": 1})
    assert sum_of(fight.step("damage")) == 2 * 3 + 4
    assert blows(fight) == [("defender", "torso", "stun")]


def test_a_move_modifier_counts_once_in_a_round():
    fight = charmed(bout(at=(15, 5)), "attacker", modifiers={"move": 2}).act("move", to=(9, 5)).fight
    assert fight.stride(fight.fighters["attacker"]) == AGILITY // 3 + 2 - 4


def test_an_initiative_modifier_adds_to_the_die_and_agility():
    fight = charmed(bout(), "defender", modifiers={"initiative": 3}).fight
    assert fight.initiative(fight.fighters["defender"]) == 1 + AGILITY + 3


@pytest.mark.parametrize(("action", "plain"), [("strike", FIST), ("throw", WRESTLING), ("bear-hug", WRESTLING)])
def test_whoever_may_not_defend_neither_dodges_nor_resists(action, plain):
    fight = charmed(close_combat(), "defender", forbids={"defence": "charmed"})
    assert fight.odds(action, "dodge").lands == Fraction(plain, 100)


def test_a_restraint_gives_its_own_reason_against_a_move():
    fight = bout().edit("hold", "defender", other="attacker")
    with pytest.raises(Refusal, match="in close combat: withdraw first"):
        fight.act("move", by="defender", to=(8, 5))


def test_the_gm_can_stand_up_someone_who_is_lame():
    fight = hurt(bout(), "defender", "wound", "left-leg")
    assert fight.edit("condition", "defender", options={"condition": "standing"}).defender.state.posture == "standing"


def test_stored_conditions_keep_their_turns_and_their_source():
    stored = {"conditions": {"nausea": 3, "berserk": 0}, "berserk_at": "attacker"}
    cases = crowd().set("defender", state=stored).defender.conditions
    assert [(each.id, case.left, case.source) for each, case in cases.items()] == [
        ("nausea", 3, None),
        ("berserk", 0, "attacker"),
    ]


def test_a_stored_fighter_is_still_incapacitated():
    stored = {"out": "Incapacitated", "injuries": [{"location": "head", "part": "skull", "severity": "wound"}]}
    assert crowd().set("defender", state=stored).status("defender").out == "Incapacitated"


@pytest.mark.parametrize(("held", "holds"), [("defender", ["Restraint", "Throttle"]), ("long gone", [])])
def test_stored_holds_are_read_if_the_other_fighter_is_there(held, holds):
    stored = {"restrains": held, "grasp": {"on": held, "location": "head", "part": "neck"}}
    fight = close_combat(SWORDSMAN).set("attacker", state=stored)
    assert [hold.label for hold in fight.status("attacker").holds] == holds
