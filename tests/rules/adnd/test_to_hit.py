from fractions import Fraction

import pytest

from fracas_schema.exchanges import Piece
from fracas_schema.values import Refusal
from tests.rules.adnd.ring import HIT, MISS, bout, row


def needs(fight, **how):
    return 21 - 20 * fight.odds("high-punch", **how).lands


def test_an_attack_hits_when_it_reaches_thac0_less_armour_class():
    fight = bout({"level": 4, "str": 17}, {"ac": 5})
    assert fight.act("high-kick", rolls={"attack": 10}).story[0] == "Attacker’s high kick misses Defender"
    fight.act("high-kick", rolls=row(2, attack=11, damage=3))
    assert fight.story[0] == "Attacker lands a high kick on Defender: 4 damage"


def test_a_natural_20_hits_and_a_natural_1_misses():
    assert bout({}, {"ac": -10}).odds("low-kick").lands == Fraction(1, 20)
    assert bout({"level": 30}).odds("low-kick").lands == Fraction(19, 20)


@pytest.mark.parametrize(
    ("state", "needed"),
    [
        ({"surprised": True}, 9),
        ({"off_balance": True}, 8),
        ({"prone": True}, 6),
        ({"stunned": True}, 6),
        ({"prone": True, "stunned": True}, 6),
        ({"prone": True, "off_balance": True, "surprised": True}, 3),
    ],
)
def test_a_target_at_a_disadvantage_is_easier_to_hit(state, needed):
    assert needs(bout(), situation=state) == needed
    fight = bout().set("defender", state={"prone": "prone" in state})
    fight.impose("defender", *(name.replace("_", "-") for name in state if name != "prone"))
    assert needs(fight) == needed
    assert needs(fight, situation=dict.fromkeys(state, False)) == 10


def test_prone_gives_nothing_when_both_are_on_the_ground():
    assert needs(bout().edit("take-down", "defender", other="attacker")) == 10


def test_higher_ground_comes_from_elevation_and_the_gm_can_overrule_it():
    assert needs(bout().set("attacker", elevation=5.0)) == 9
    assert needs(bout().set("defender", elevation=5.0)) == 10
    assert needs(bout().set("attacker", elevation=5.0), situation={"higher_ground": False}) == 10
    assert needs(bout(), situation={"higher_ground": True}) == 9


def test_the_attackers_situation_does_not_help_the_counter():
    fight = bout().set("defender", elevation=5.0)
    rolls = row(1, counter=MISS, damage=1)
    assert fight.act("low-kick", rolls=rolls, choose="counter").step("counter").needs == "9 or more"
    fight.act("low-kick", situation={"higher_ground": True, "modifier": 3}, rolls=rolls, choose="counter")
    assert (fight.step("attack").needs, fight.step("counter").needs) == ("6 or more", "10 or more")


def test_armour_class_is_marked_as_the_targets_secret_even_at_0():
    step = bout({}, {"ac": 0}).act("low-kick", rolls={"attack": MISS}).step("attack")
    assert [(mod.label, mod.value) for mod in step.mods if mod.about == "defender"] == [("Armour class", 0)]


def test_a_called_shot_is_4_harder_and_picks_the_row():
    fight = bout().act("high-punch", options={"called_shot": 5}, rolls={"attack": 14, "second d6": 2, "damage": 3})
    assert fight.step("attack").needs == "14 or more"
    assert fight.story[0] == "Attacker punches Defender in the chest: 1 damage"


def test_a_head_lock_can_be_called_only_on_a_free_standing_grapple():
    with pytest.raises(Refusal, match="only a free standing grapple"):
        bout().act("standing-grapple", options={"called_shot": 6})
    rolls = row(4, [6, 2], attack=[HIT, 14], ko=100)
    fight = bout().act("high-kick", rolls=rolls, choose=["called-shot", "standing-grapple:6"])
    assert "Attacker catches Defender in a head lock: no damage" in fight.story
    assert fight.cards[1].steps[0].needs == "14 or more"


def test_without_the_proficiency_a_hit_has_its_plain_effect_and_no_shot_is_called():
    fight = bout({"proficient": False}).act("take-down", rolls={"attack": HIT, "damage": 2})
    assert (fight.defender.state.damage, fight.defender.state.prone) == (2, True)
    with pytest.raises(Refusal, match="Proficiency"):
        fight.act("low-punch", options={"called_shot": 5})


def test_reach_is_one_square():
    with pytest.raises(Refusal, match="out of reach: 10 ft"):
        bout(at=(7, 5)).act("high-kick")


@pytest.mark.parametrize(("setting", "in_melee", "shot"), [(True, 1, 20 - 2 - 4), (False, 20 - 2, 20 - 2)])
def test_a_helpless_target_is_hit_without_a_roll_in_melee_if_the_table_says_so(setting, in_melee, shot):
    hold = {"name": "Hold", "effect": {"name": "Paralysis", "helpless": True}}
    sheet = {"powers": [hold], "weapons": [{"name": "bow", "kind": "missile"}]}
    friend = Piece(id="friend", side="Blue", sheet={}, state={}, at=(9, 9))
    fight = bout(sheet, {"ac": 2}, settings={"hit_helpless": setting}, others=[friend])
    fight.act("power", options={"power": "Hold"})
    assert needs(fight) == in_melee
    assert 21 - 20 * fight.odds("shoot").lands == shot
