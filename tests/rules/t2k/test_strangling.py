from fractions import Fraction

from tests.rules.t2k.sparring import PLAIN, bout, hits_on, holding, scenario


def test_a_strangle_builds_hits_as_a_grapple_does_and_control_leaves_the_target_unconscious():
    fight = bout().act("strangle", rolls={"attack": 8, "controlling hits": 5})
    assert (hits_on(fight.defender), fight.defender.out) == ({"attacker": 5}, None)
    fight.act("strangle", rolls={"attack": 8, "controlling hits": 1})
    assert fight.story[0] == "Attacker strangles Defender unconscious"
    assert (fight.defender.out, fight.defender.state.wounds, fight.defender.held_by) == ("Unconscious", {}, ())


def test_a_strangle_takes_the_styles_grapple_modifier_and_only_some_styles_block_it():
    assert scenario("strangle", {"unarmed": 4, "style": "judo"}).lands == Fraction(4 + 3, 10)
    assert scenario("strangle", PLAIN, PLAIN, defence="block").lands == Fraction(8, 10)
    unblocked = Fraction(10 - (8 + 2) // 2, 10)
    assert (
        scenario("strangle", PLAIN, PLAIN | {"style": "aikido"}, defence="block").lands == Fraction(8, 10) * unblocked
    )


def test_a_controlled_fighter_is_strangled_by_any_success():
    assert holding(bout()).odds("strangle").effects["unconscious"] == 1


def test_surprise_doubles_a_strangles_hits_and_the_target_makes_no_sound():
    assert scenario("strangle").effects["unconscious"] == Fraction(1, 6)
    assert scenario("strangle", surprised=True).effects["unconscious"] == Fraction(4, 6)
    fight = bout(surprised=("defender",)).act("strangle", rolls={"controlling hits": 3})
    assert "Defender makes no sound" in fight.story


def test_surprise_doubles_an_aimed_blow_before_armour_and_no_other():
    chest, vest = {"aimed": "chest"}, {"armour": "soft"}
    assert set(scenario("punch", PLAIN, vest, options=chest, surprised=True).damage) == {2 * n - 2 for n in range(1, 7)}
    assert max(scenario("punch", surprised=True).damage) == max(scenario("punch", options=chest).damage) == 6
    assert scenario("grapple", surprised=True).effects["controlled"] == Fraction(1, 6)
    axe = {"str": 8, "weapons": [{"name": "axe"}]}
    fight = bout(axe, surprised=("defender",)).act("strike", options=chest, rolls={"damage": 1})
    assert fight.defender.state.wounds == {"chest": 2 * (1 + 8)}
    assert "Defender makes no sound" in fight.story
