import pytest

from fracas_schema.exchanges import Marshal
from tests.rules.d100.arena import SWORD, SWORDSMAN, blows, bout, crowd, hurt, play_round, sum_of

ARM, LEG = "shoulder,upper arm,elbow,lower arm,wrist,hand", "hip,thigh,knee,shin,ankle,foot"
BODY = {
    "head": "skull,eye,ear,nose,jaw,neck",
    "torso": "shoulder,chest,chest,abdomen,hip,groin",
    "left-arm": ARM,
    "right-arm": ARM,
    "left-leg": LEG,
    "right-leg": LEG,
}


@pytest.mark.parametrize(("first", "location"), list(enumerate(BODY, 1)))
def test_two_dice_find_the_part_and_only_four_parts_are_vital(first, location):
    for second, part in enumerate(BODY[location].split(","), 1):
        fight = bout().act("strike", rolls={"strike": 20, "location": first, "part": second, "damage": 17})
        assert (blows(fight), fight.step("part").result.lower()) == ([("defender", location, "wound")], part)
        assert bool(fight.status("defender").out) == (part in ("skull", "neck", "chest", "abdomen"))


@pytest.mark.parametrize(
    ("results", "row", "more"),
    [
        ((9, 10), "none", {}),
        ((11, 15), "stun", {}),
        ((16, 19), "injure", {"rounds useless": 3}),
        ((20, 24), "wound", {}),
        ((25, 28), "maim", {"points lost": 3, "shock": 1}),
        ((29, 30), "destroy", {"shock": 1}),
    ],
)
def test_every_row_of_the_damage_chart(results, row, more):
    for result in results:
        rating = 10 if result > 10 else 8
        rolls = {"strike": 20, "location": 2, "part": 1, "damage": result - rating, **more}
        assert blows(bout({"strength": 5 * rating}).act("strike", rolls=rolls)) == [("defender", "torso", row)]


@pytest.mark.parametrize(("face", "rating"), [(11, 8), (4, 16), (3, 32)])
def test_a_multiple_multiplies_the_rating_and_not_the_armour(face, rating):
    fight = bout(SWORDSMAN, {"armour": {"legs": 30}})
    fight.act("strike", rolls={"strike": face, "location": 5, "part": 1, "damage": 1})
    assert sum_of(fight.step("damage")) == rating - 30
    assert fight.step("damage").mods[-1].about == "defender"


@pytest.mark.parametrize(("die", "row"), [(17, "none"), (18, "stun")])
def test_a_glance_halves_the_sum_before_armour(die, row):
    fight = bout(SWORDSMAN, {"armour": {"arms": 2}})
    fight.act("strike", choose="dodge", rolls={"strike": 70, "dodge": 50, "location": 3, "part": 1, "damage": die})
    assert blows(fight) == [("defender", "left-arm", row)]


@pytest.mark.parametrize(
    ("location", "lowered"),
    list(zip(BODY, ("perception", "stamina", "left_hand", "right_hand", "agility", "agility"), strict=True)),
)
def test_a_maiming_lowers_a_characteristic(location, lowered):
    assert hurt(bout(), "defender", "maim", location, amount=7).defender.state.lowered == {lowered: 7}


def test_a_lowered_characteristic_lowers_chances():
    fight = hurt(bout(), "attacker", "maim", "head", amount=7).act("strike", rolls={"strike": 50})
    assert sum_of(fight.step("strike")) == 23


def test_a_useless_arm_drops_what_it_holds():
    sheet = {"weapons": [SWORD, SWORD | {"name": "pike", "hand": "both"}], "shield": {}}
    assert list(dict(hurt(bout(None, sheet), "defender", "injure", "left-arm").defender.gear.dropped)) == [
        "pike",
        "shield",
    ]


def test_a_useless_leg_means_prone_and_one_hex_a_round():
    fight = hurt(bout(at=(12, 5)), "attacker", "wound", "left-leg")
    assert (fight.status("attacker").posture, fight.offers()) == ("prone", ["move"])
    assert fight.act("move", to=(6, 5)).offers() == ["pass"]


def test_a_second_wound_puts_out_but_an_injury_does_not():
    fight = hurt(hurt(bout(), "defender", "wound", "left-arm"), "defender", "injure", "left-leg")
    assert fight.status("defender").out is None
    assert hurt(fight, "defender", "maim", "right-arm").tracker.winner == "Red"


def test_losing_a_vital_part_kills_and_the_dead_roll_no_shock():
    fight = bout(SWORDSMAN).act("strike", rolls={"strike": 1, "location": 1, "part": 6, "damage": 1})
    assert (fight.status("defender").out, fight.cards[0].tone) == ("Dead", "out")


@pytest.mark.parametrize(("who", "rounds_begun"), [("defender", 2), ("attacker", 3)])
def test_an_injury_spoils_exactly_as_many_turns_as_its_rounds(who, rounds_begun):
    fight = hurt(crowd().act("pass"), who, "injure", "left-arm", amount=2)
    for _ in range(rounds_begun):
        assert fight[who].state.injuries
        play_round(fight)
    assert not fight[who].state.injuries


def test_a_fighter_put_out_by_an_injury_comes_back_when_it_passes():
    fight = hurt(crowd(), "defender", "injure", "head", part="skull", amount=1)
    assert fight.status("defender").out
    assert "Defender can fight again" in play_round(fight).story


def test_wounds_outlast_the_fight_and_injuries_do_not():
    fight = hurt(hurt(bout(None, SWORDSMAN), "defender", "wound", "left-leg"), "defender", "injure", "right-arm")
    state = fight.run(Marshal(change="end")).defender.state
    assert ([injury.location for injury in state.injuries], fight.defender.gear.dropped) == (["left-leg"], ())


def test_whoever_lost_to_a_passing_injury_stays_down():
    fight = hurt(bout(), "defender", "injure", "torso", part="chest")
    assert (fight.tracker.over, fight.status("defender").out) == (True, "Unconscious")


def test_the_injury_that_put_a_fighter_out_shows_after_the_combat_until_they_come_round():
    fight = hurt(bout(), "defender", "injure", "torso", part="abdomen")
    status = fight.status("defender")
    assert fight.tracker.over and status.out == "Unconscious"
    assert status.health_detail == "Put out by an injury, but no wound"
    assert [(wound.label, wound.detail) for wound in status.wounds] == [("Abdomen injured", "Out until revived")]
    status = fight.edit("condition", "defender", options={"condition": "faint", "on": False}).status("defender")
    assert (status.health_detail, status.wounds) == ("Unhurt", ())
