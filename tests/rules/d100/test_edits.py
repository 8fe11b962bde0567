import pytest

from fracas_rules.d100.conditions import DEAD, OUT, SHAKEN
from fracas_rules.d100.state import State
from fracas_schema.values import Refusal
from tests.rules.d100.arena import SWORD, SWORDSMAN, blows, bout, crowd, hurt


@pytest.mark.parametrize(("armour", "row"), [(True, "stun"), (False, "wound")])
def test_harm_goes_through_location_and_armour(armour, row):
    options = {"damage": "2D6+10", "armour": armour, "source": "a fall"}
    fight = bout(None, {"armour": {"legs": 6}})
    fight.edit("harm", "defender", options=options, rolls={"location": 6, "part": 5, "damage": (5, 5)})
    assert blows(fight) == [("defender", "right-leg", row)]
    assert fight.story[0].startswith("Defender is hit in the right ankle by a fall")


def test_harm_works_outside_a_combat_and_takes_a_number():
    fight = hurt(bout(), "attacker", "destroy", "head", part="skull")
    fight.edit("harm", "defender", options={"damage": 29, "location": "left-arm"}, rolls={"part": 6, "shock": 65})
    assert [(wound.label, wound.parts) for wound in fight.status("defender").wounds] == [
        ("Left hand destroyed", ("left-arm",))
    ]


@pytest.mark.parametrize(
    ("edit", "options", "reason"),
    [
        ("harm", {"damage": "lots"}, "not dice"),
        ("damage", {"location": "head", "part": "knee"}, "head has no knee"),
        ("gear", {"weapon": "mace"}, "no weapon “mace”"),
    ],
)
def test_a_mistaken_edit_is_refused(edit, options, reason):
    with pytest.raises(Refusal, match=reason):
        bout().edit(edit, "defender", options=options)


def test_healing_undoes_all_or_some():
    fight = hurt(hurt(crowd(), "defender", "maim", "left-arm"), "defender", "wound", "right-arm")
    state = fight.edit("heal", "defender", options={"location": "left-arm"}).defender.state
    assert (len(state.injuries), fight.defender.out, state.lowered) == (1, None, {"left_hand": 5})
    assert fight.edit("heal", "defender").defender.state == State(posture="prone")


@pytest.mark.parametrize("condition", [each.id for each in (*SHAKEN, OUT, DEAD)])
def test_every_condition_can_be_set_and_cleared(condition):
    fight = crowd().edit("condition", "defender", options={"condition": condition})
    status = fight.status("defender")
    assert status.out or [shown.id for shown in status.conditions] == [condition]
    status = fight.edit("condition", "defender", options={"condition": condition, "on": False}).status("defender")
    assert (status.out, status.conditions) == (None, ())


def test_clearing_out_overrules_wounds_until_the_next():
    fight = hurt(crowd(), "defender", "wound", "torso", part="chest")
    assert not fight.edit("condition", "defender", options={"condition": "out", "on": False}).status("defender").out
    assert hurt(fight, "defender", "injure", "left-arm").status("defender").out


def test_the_gm_can_mend_a_weapon_and_end_a_hold():
    fight = bout(SWORDSMAN).edit("gear", "attacker", options={"becomes": "broken"})
    assert fight.status("attacker").figures[0].value == "80%, rating 8, broken"
    assert fight.edit("gear", "attacker").attacker.gear.broken == ()
    assert "rend" in fight.edit("hold", "defender", other="attacker", options={"hold": "grasp"}).offers()
    assert "rend" not in fight.edit("hold", "defender", other="attacker", options={"hold": "none"}).offers()


def test_the_form_for_gear_lists_the_fighters_own_even_when_it_is_broken():
    fight = bout({"weapons": [SWORD, SWORD], "shield": {}}).edit("gear", "attacker", options={"becomes": "broken"})
    assert fight.form("gear")["weapon"]["enum"] == [None, "sword", "sword 2", "shield"]
    assert fight.edit("gear", "attacker", options={"weapon": "sword 2"}).attacker.gear.broken == ("sword", "shield")
    assert list(fight.form("gear", "defender")) == ["becomes"]


def test_whoever_yielded_can_be_held_once_the_combat_is_over():
    fight = bout().act("yield", by="defender").edit("hold", "defender", other="attacker")
    assert fight.attacker.grip_on(fight.defender).rule.id == "restraint"
