import pytest

from fracas_schema.values import Refusal
from tests.rules.d100.arena import GUNMAN, GUNNER, HARMLESS, KNIFE, PISTOL, SWORD, blows, bout, sum_of, third


def harmless(hits):
    return {label: [face] * hits for label, face in HARMLESS.items()}


def test_a_dodge_takes_agility_off_the_chance_and_keeps_it_secret():
    fight = bout(GUNMAN, {"agility": 27}, at=(9, 5)).act("shoot", choose="dodge", rolls={"shoot": 54})
    step = fight.step("shoot")
    assert [choice.id for choice in fight.asked[0].choices] == ["dodge", "none"]
    assert (sum_of(step), step.result, step.mods[-1].about, step.ref.row) == (53, "Miss", "defender", None)


def test_strength_adds_to_a_hurled_weapon_and_not_to_a_shot():
    sheet = {"strength": 34, "weapons": [PISTOL, KNIFE]}
    assert sum_of(bout(sheet).act("shoot", rolls={"shoot": 50, **HARMLESS}).step("damage")) == 8
    assert sum_of(bout(sheet).act("hurl", rolls={"hurl": 50, **HARMLESS}).step("damage")) == 2 + 6


def test_nothing_is_shot_beyond_extreme_range():
    assert "shoot" in bout(GUNMAN, at=(17, 5)).offers()
    with pytest.raises(Refusal, match="out of range: 13 m"):
        bout(GUNMAN, at=(18, 5)).act("shoot")


def test_an_empty_weapon_must_be_reloaded():
    fight = bout({"weapons": [PISTOL | {"ammunition": 2}]})
    assert "shoot" in fight.act("shoot", rolls={"shoot": 90}).offers()
    assert "shoot" not in fight.act("shoot", rolls={"shoot": 90}).offers()
    assert "shoot" in fight.act("reload").offers()


def test_the_last_thrown_weapon_lies_in_the_target_s_hex():
    fight = bout({"weapons": [KNIFE | {"ammunition": 2}]}, at=(8, 5))
    assert fight.act("hurl", rolls={"hurl": 90}).attacker.gear.dropped == ()
    assert dict(fight.act("hurl", rolls={"hurl": 90}).attacker.gear.dropped) == {"knife": (8, 5)}
    assert "hurl" not in fight.offers()
    assert "hurl" in fight.set("attacker", at=(7, 5)).act("pick-up").offers()


@pytest.mark.parametrize(("column", "dice", "hits"), [(6, "1D6", 6), (7, "1D3", 3), (10, "1D3", 2), (11, "1", 1)])
def test_a_burst_hits_less_often_further_off(column, dice, hits):
    rolls = {"shoot": 50, **harmless(hits)} | ({"hits": hits} if hits > 1 else {})
    fight = bout(GUNNER, at=(column, 5)).act("shoot", rolls=rolls)
    assert (fight.step("hits").dice, len(blows(fight))) == (dice, hits)


def test_only_the_first_hit_of_a_burst_is_multiplied():
    fight = bout(GUNNER, {"armour": {"torso": 30}}).act("shoot", rolls={"shoot": 1, "hits": 2, **harmless(2)})
    assert [sum_of(s) for card in fight.cards for s in card.steps if s.label.endswith("Damage")] == [2, -22]


@pytest.mark.parametrize(("die", "struck"), [(6, {"defender", "friend", "dog"}), (1, {"defender"})])
def test_a_spray_covers_three_hexes_friends_included_at_the_worst_chance_and_once_each(die, struck):
    others = (
        third((9, 4), "Red", name="friend"),
        third((9, 6), sheet={"size": "dog", "armour": {"torso": 9}}, name="dog"),
        third((10, 5), name="behind"),
    )
    fight = bout(GUNNER, at=(9, 5), others=others).act(
        "spray", rolls={"spray": 70, "hits": die, **harmless(len(struck))}
    )
    assert sum_of(fight.step("spray")) == 70
    assert sorted(who for who, *_ in blows(fight)) == sorted(struck)


@pytest.mark.parametrize(
    ("die", "line"),
    [
        (5, "Nobody in a spread is hit twice, so 3 of the 5 hits go wide"),
        (1, "The hits run out before they reach Third"),
    ],
)
def test_a_spray_accounts_for_its_hits(die, line):
    fight = bout(GUNNER, at=(9, 5), others=(third((9, 4)),))
    assert line in fight.act("spray", rolls={"spray": 70, "hits": die, **harmless(min(die, 2))}).story


def test_a_hurled_gun_is_an_object_loaded_or_not():
    fight = bout({"weapons": [PISTOL | {"ammunition": 0}]}, at=(7, 5)).act("hurl", rolls={"hurl": 15, **HARMLESS})
    # The hand and Perception, less 5 for each of two hexes; and Strength / 5.
    assert (sum_of(fight.step("hurl")), sum_of(fight.step("damage"))) == (20, 3)
    assert dict(fight.attacker.gear.dropped) == {"pistol": (7, 5)}


def test_a_hurled_rifle_does_not_carry_as_far_as_its_bullets():
    with pytest.raises(Refusal, match="out of range: 21 m"):
        bout({"weapons": [PISTOL | {"extreme": 80}]}, at=(22, 5)).set("attacker", at=(1, 5)).act("hurl")


@pytest.mark.parametrize(
    ("weapons", "hurled"),
    [
        ([PISTOL, SWORD, KNIFE], "knife"),
        ([PISTOL, SWORD], "sword"),
        ([KNIFE | {"ammunition": 0}, PISTOL], "pistol"),
    ],
)
def test_a_fighter_hurls_what_is_best_made_for_it(weapons, hurled):
    story = bout({"weapons": weapons}).act("hurl", rolls={"hurl": 85}).story
    assert story[0] == f"Attacker hurls the {hurled} at Defender and misses"


@pytest.mark.parametrize(
    ("weapons", "offers"),
    [([SWORD], ["move", "hurl"]), ([PISTOL], ["shoot", "steady", "move", "hurl"]), ([SWORD, KNIFE], ["hurl", "move"])],
)
def test_throwing_a_weapon_away_is_the_last_offer(weapons, offers):
    assert bout({"weapons": weapons}, at=(9, 5)).offers() == offers
