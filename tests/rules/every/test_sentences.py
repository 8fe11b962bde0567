"""What cards say of effects, powers, natural weapons and flight, in every rule set."""

import pytest

from fracas_rules.engine.offers import options_form
from fracas_schema.exchanges import Bout as Terms
from tests.rules.bout import Bout

RULE_SETS = ["adnd", "d100", "t2k"]


@pytest.mark.parametrize(
    ("effect", "begins", "ends"),
    [
        ({"name": "Dazzled"}, "is Dazzled", "is no longer Dazzled"),
        ({"name": "Pinned down", "rounds": 2}, "is Pinned down for 2 rounds", "is no longer Pinned down"),
        ({"name": "Blessing"}, "gains “Blessing”", "loses “Blessing”"),
        ({"name": "Speed"}, "gains “Speed”", "loses “Speed”"),
        ({"name": "Blessed blade"}, "gains “Blessed blade”", "loses “Blessed blade”"),
        ({"name": "Curse", "modifiers": {"attack": -1}}, "suffers “Curse”", "is free of “Curse”"),
    ],
)
def test_an_effect_is_a_state_or_a_thing_by_its_name(effect, begins, ends):
    bout = Bout("adnd")
    assert bout.edit("effect", "defender", options=effect).story == [f"Defender {begins}"]
    assert bout.edit("end-effect", "defender").story == [f"Defender {ends}"]


def end_the_round(bout, rolls):
    """Nobody has an initiative above 1, so two passes do it."""
    bout.act("pass", by=bout.tracker.current)
    return bout.act("pass", by=bout.tracker.current, rolls=rolls)


def test_a_vest_does_not_stop_bleeding():
    bout = Bout("t2k", {"initiative": 1}, {"initiative": 1, "armour": "kevlar"})
    bout.edit("effect", "defender", options={"name": "Bleeding", "damage_each_round": 1})
    assert "Defender is hurt in the chest by Bleeding: 1 damage" in end_the_round(bout, {"location": 4}).story
    assert bout.defender.state.wounds == {"chest": 1}


@pytest.mark.parametrize(
    ("damage", "sentence"),
    [
        (10, "Defender is none the worse for being Envenomed"),
        (11, "Defender is hurt in the chest by being Envenomed: enough to stun"),
    ],
)
def test_plate_does_not_stop_venom(damage, sentence):
    bout = Bout("d100", {}, {"armour": {"torso": 11}})
    bout.edit("effect", "defender", options={"name": "Envenomed", "damage_each_round": damage})
    assert sentence in end_the_round(bout, {"location": 2, "part": 3}).story


def test_dice_mention_a_floor_only_if_they_could_fall_under_it():
    bout = Bout("adnd").edit("effect", "defender", options={"name": "Poison", "damage_each_round": "1d4"})
    assert end_the_round(bout, {"lingering damage": 2}).step("lingering damage").dice == "1D4"


def test_a_save_for_half_is_told_before_what_the_half_does_and_shows_its_working():
    bolt = {"name": "Bolt", "range": 60, "damage": "5d6", "save": "spell", "on_save": "half"}
    bout = Bout("adnd", {"powers": [bolt]}).act("power", rolls={"damage": (5, 4, 4, 4, 4), "save": 20})
    assert bout.story[1:4] == [
        "Defender takes 10 damage",
        "Defender saves, for half damage",
        "Defender falls unconscious",
    ]
    assert bout.step("half damage").result == "Half of 21: 10"


def test_a_stray_grenade_says_which_way_it_went_and_why_no_further():
    smoke = {"name": "Smoke", "range": 20, "area": {"size": 2}, "roll": "thrown", "ground": {"kind": "smoke"}}
    bout = Bout("t2k", {"powers": [smoke]})
    bout.act("power", to=(9, 5), rolls={"attack": 10, "cells astray": 5, "direction": 2})
    assert bout.story[0] == "Attacker’s Smoke goes 4 m astray"
    assert bout.step("strays").result == "To the south; 4 m at most, which is half as far as it was sent"


@pytest.mark.parametrize(("damage", "winner"), [(10, None), (11, "Red")])
def test_a_power_that_does_no_harm_draws_no_first_blood(damage, winner):
    bout = Bout("d100", {"powers": [{"name": "Zap", "damage": damage}]}, bout=Terms(ends="first-blood"))
    assert bout.act("power", rolls={"location": 2, "part": 3}).tracker.winner == winner


@pytest.mark.parametrize(
    ("name", "misses", "hits"),
    [
        ("fists", "swings at Defender", "pummels Defender"),
        ("tusks", "lunges at Defender", "gores Defender"),
        ("trunk", "strikes at Defender with the trunk", "hits Defender with the trunk"),
        ("attack", "strikes at Defender", "hits Defender"),
    ],
)
def test_a_natural_weapon_has_verbs_that_fit_its_name(name, misses, hits):
    bout = Bout("adnd", {"weapons": [{"name": name, "kind": "natural"}]})
    assert bout.act("attack", rolls={"attack": 1}).story[0] == f"Attacker {misses}, and misses"
    assert bout.act("attack", rolls={"attack": 20, "damage": 2}).story[0] == f"Attacker {hits}: 2 damage"


def test_t2k_has_the_same_verbs():
    boar = {"body": "animal", "weapons": [{"name": "tusks", "kind": "natural", "damage": "1d6"}]}
    bout = Bout("t2k", boar)
    assert bout.act("strike", rolls={"attack": 10}).story[0] == "Attacker lunges at Defender, and misses"
    bout.act("strike", rolls={"attack": 1, "location": 4, "damage": 2})
    assert bout.story[0] == "Attacker gores Defender in the chest: 2 damage"


@pytest.mark.parametrize(("action", "low"), [("attack", ""), ("high-punch", ""), ("low-punch", " low")])
def test_a_plain_blow_with_a_sword_simply_hits(action, low):
    bout = Bout("adnd", {"proficient": False, "weapons": [{"name": "sword", "large": "1d12"}]}, {"size": "large"})
    missed = bout.act(action, rolls={"attack": 1}).story[0]
    assert missed == f"Attacker strikes{low} at Defender with the sword, and misses"
    bout.act(action, rolls={"attack": 20, "damage": 7})
    assert bout.story[0] == f"Attacker hits Defender{low} with the sword: 7 damage"
    assert bout.step("large target").result == "1D12 in place of 1D6"


def test_picking_a_weapon_up_tells_of_the_one_that_is_put_away():
    bout = Bout("adnd", {"weapons": [{"name": "sword"}]}, {"weapons": [{"name": "club"}]}).act("drop", by="defender")
    assert bout.act("pick-up").story[:2] == ["Attacker picks up the club", "Attacker puts away the sword"]


def test_healing_says_why_it_gives_less_than_was_rolled():
    bout = Bout("adnd", {"powers": [{"name": "Cure", "range": 0, "heal": "1d8"}]})
    bout.edit("damage", "attacker", options={"amount": 2}).act("power", rolls={"healing": 6})
    assert bout.story[1:3] == ["Attacker is healed of 2 damage", "Attacker is now unhurt"]
    assert "Attacker has no wound to heal" in bout.act("power", rolls={"healing": 6}).story


@pytest.mark.parametrize("rules", RULE_SETS)
def test_whoever_runs_away_gets_up_to_do_it(rules):
    bout = Bout(rules, {}, {"morale": 2}).edit("condition", "defender", options={"condition": "prone"})
    bout.edit("morale", "defender", rolls={"morale": (9, 9)})
    assert (bout.story[0], bout.status("defender").posture) == ("Defender loses heart and runs away", "standing")


def test_someone_with_a_useless_leg_crawls_away():
    bout = Bout("d100", {}, {"morale": 2}, settings={"morale": False})
    bout.edit("damage", "defender", options={"location": "left-leg"})
    assert bout.edit("morale", "defender", rolls={"morale": (9, 9)}).story[0] == "Defender loses heart and crawls away"


def test_a_stun_that_beats_a_fighter_does_not_also_cost_the_next_action():
    bout = Bout("d100", {}, {"stamina": 4}, settings={"fatigue": True})
    bout.edit("damage", "defender", options={"result": "stun"})
    assert bout.cards[0].lines == (f"{bout.defender} is beaten, and can fight no more",)
    assert bout.step("fatigue").result == "1 point, making 1; beaten at 1"


@pytest.mark.parametrize(("rules", "action"), [("d100", "strike"), ("t2k", "punch")])
def test_the_form_for_aiming_at_an_animal_has_its_forelegs(rules, action):
    fight = Bout(rules, {}, {"body": "animal"}).fight
    form = options_form(fight, fight.rules.actions[action], *fight.fighters.values())
    labels = form["properties"]["aimed"]["anyOf"][0]["labels"]
    assert (labels["left-arm"], labels["right-leg"], labels["head"]) == ("Left foreleg", "Right hind leg", "Head")


def test_healing_that_is_too_little_for_a_wound_says_what_it_would_take():
    bout = Bout("d100", {"powers": [{"name": "Salve", "range": 0, "heal": "1d4"}]})
    assert "Attacker has no wound to heal" in bout.act("power", rolls={"healing": 4}).story
    bout.edit("damage", "attacker", options={"result": "wound", "location": "torso", "part": "hip"})
    assert "Attacker is no better for the healing" in bout.act("power", rolls={"healing": 4}).story
    assert bout.step("hip").result == "Needs 5 points, with 4 to spend"
