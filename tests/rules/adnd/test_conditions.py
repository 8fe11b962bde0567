"""What any declared condition does in these rules, and how the first release's stored states are read."""

from fractions import Fraction

import pytest

from fracas_rules.adnd.ruleset import Adnd
from fracas_rules.engine.rules import Rules
from fracas_rules.kit import ConditionRule
from fracas_schema.exchanges import Marshal
from tests.rules.adnd.ring import HIT, MISS, bout, conditions, row


def charmed(who, **effects):
    """A bout in which one fighter has a made-up condition."""
    charm = ConditionRule(id="charm", label="Charm", icon="stun", **effects)
    ruleset, fight = Adnd(), bout()
    ruleset.conditions = (*ruleset.conditions, charm)
    fight.rules = Rules(ruleset, {}, {})
    return fight.impose(who, "charm")


def charm_on(step):
    return [mod.value for mod in step.mods if mod.label == "Charm"]


@pytest.mark.parametrize(("who", "kind", "line"), [("attacker", "attack", 3), ("defender", "defence", -3)])
def test_attack_adds_to_the_attack_roll_and_the_targets_defence_comes_off_it(who, kind, line):
    fight = charmed(who, modifiers={kind: 3})
    assert fight.odds("low-kick").lands == Fraction(11 + line, 20)
    assert charm_on(fight.act("low-kick", rolls={"attack": MISS}).step("attack")) == [line]


@pytest.mark.parametrize(("who", "kind", "line"), [("defender", "attack", 3), ("attacker", "defence", -3)])
def test_a_counter_is_an_attack_roll_too(who, kind, line):
    fight = charmed(who, modifiers={kind: 3})
    fight.act("low-kick", rolls=row(1, counter=MISS, damage=1), choose="counter")
    assert (charm_on(fight.step("attack")), charm_on(fight.step("counter"))) == ([], [line])


def test_damage_goes_with_the_strength_figure_and_so_is_doubled_but_not_added_to_a_rows_own_dice():
    fight = charmed("attacker", modifiers={"damage": 2})
    assert min(fight.odds("low-kick", options={"called_shot": 2}).damage) == 1 + 2
    assert fight.act("low-kick", rolls=row(5, 5, damage=3)).defender.state.damage == 2 * (3 + 2)
    assert charm_on(fight.step("damage")) == [2]
    assert charm_on(fight.act("high-punch", rolls=row(5, 5, chart_damage=4), choose="none").step("chart damage")) == []


def test_save_helps_against_a_submission_hold():
    fight = charmed("defender", modifiers={"save": 2}).act("standing-grapple", rolls=row(6, 6, hold=1, save=10 - 2))
    assert (charm_on(fight.step("save")), conditions(fight, "defender")) == ([2], {"charm", "clinch"})


def test_initiative_comes_off_the_die_because_low_goes_first():
    fight = charmed("defender", modifiers={"initiative": 3}).act("pass")
    assert fight.act("pass", by="defender", rolls={"initiative": [4, 6]}).tracker.current == "defender"


def test_move_lengthens_both_a_run_and_the_move_that_leaves_an_action():
    fight = charmed("attacker", modifiers={"move": 2}).act("move", to=(5, 5 + 6 + 2))
    assert (fight.tracker.current, fight.fight.stride(fight.attacker)) == ("attacker", (12 + 2) - (6 + 2))


def test_a_condition_that_forbids_defence_stops_a_counter_even_a_granted_one():
    fight = charmed("defender", forbids={"defence": "charmed"}).edit("counter", "defender")
    assert not fight.act("low-kick", rolls=row(1, damage=1)).asked


def test_the_gm_can_rule_that_a_stunned_fighter_counters():
    fight = bout().impose("defender", "stunned", length=5)
    assert not fight.act("low-kick", rolls=row(1, damage=1)).asked
    assert fight.act("low-kick", situation={"stunned": False}, rolls=row(1, attack=HIT, damage=1)).asked


def test_surprise_set_by_the_gm_ends_with_the_round_whatever_the_form_says():
    fight = bout().edit("condition", "defender", options={"condition": "surprised", "rounds": 5})
    assert fight.act("pass").conditions("defender") == set()


@pytest.mark.parametrize(
    ("stored", "condition"),
    [
        ({"dead": True}, "dead"),
        ({"unconscious": True}, "unconscious"),
        ({"ruled_out": True}, "out"),
        ({"knocked_out": 2}, "knocked-out"),
        ({"stunned": 2}, "stunned"),
        ({"surprised": True}, "surprised"),
        ({"off_balance": True}, "off-balance"),
        ({"disabled": True}, "disabled"),
        ({"counter_granted": True}, "counter"),
        ({"struggled": True}, "struggled"),
        ({"ground_grapple": "attacker"}, "on-top"),
    ],
)
def test_each_field_that_the_first_release_stored_is_read_as_its_condition(stored, condition):
    assert bout().set("defender", state=stored).conditions("defender") == {condition}


def test_a_stored_hold_keeps_its_lock_and_one_on_a_missing_fighter_ends():
    fight = bout().set("attacker", state={"grip": {"on": "defender", "lock": 10}})
    assert fight.odds("break-free", by="defender").lands == Fraction(50 - 10, 100)
    fight = bout().set("attacker", state={"grip": {"on": "gone"}, "ground_grapple": "gone", "prone": True})
    assert fight.run(Marshal(change="settle")).conditions("attacker") == set()
