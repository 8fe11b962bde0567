import pytest

from fracas_rules.d100 import RULES
from fracas_rules.engine.offers import offers
from fracas_rules.probability.odds import ActionOdds
from fracas_rules.probability.policy import autoplay
from fracas_schema.exchanges import Intent, Marshal
from fracas_schema.values import Refusal
from tests.rules.bout import spoken
from tests.rules.d100.arena import CARBINE, KNIFE, PISTOL, SWORD, SWORDSMAN, bout, chance, crowd, hurt, third

STOWED = {"stowed": True}
CHAIR = next(prop.sheet for prop in RULES.stock_props if prop.name == "Chair")


def in_hand(fighter):
    return [arm.name for arm in fighter.gear.in_hand]


def test_every_weapon_that_is_not_stowed_is_in_hand_and_has_a_button():
    fight = bout({"weapons": [SWORD, PISTOL, CARBINE, KNIFE, SWORD | STOWED | {"name": "axe"}]}).fight
    labels = [spoken(label).split(":")[0] for label, _ in offers(fight, fight.fighters["attacker"])]
    assert [label for label in labels if " the " in label] == [
        "Strike with the sword",
        "Shoot the pistol",
        "Shoot the carbine on automatic",
        "Spray with the carbine",
        "Hurl the knife",
        "Draw the axe",
    ]


@pytest.mark.parametrize(
    ("hand", "then"),
    [("right", ["pistol", "axe", "shield"]), ("left", ["sword", "axe"]), ("both", ["axe"])],
)
def test_drawing_puts_away_what_was_in_that_hand(hand, then):
    weapons = [SWORD, PISTOL | {"hand": "left"}, STOWED | {"name": "axe", "hand": hand}]
    fight = bout({"weapons": weapons, "shield": {}})
    with pytest.raises(Refusal, match="the axe is not in hand"):
        fight.act("strike", options={"weapon": "axe"})
    assert in_hand(fight.act("draw").attacker) == then


def test_a_useless_arm_drops_only_what_is_in_hand():
    fight = hurt(crowd(None, {"weapons": [SWORD, PISTOL | STOWED]}), "defender", "injure", "right-arm")
    assert fight.defender.gear.dropped == (("sword", (6, 5)),)


def test_ammunition_comes_back_when_the_combat_ends():
    fight = bout({"weapons": [PISTOL | {"ammunition": 2}]}).act("shoot", rolls={"shoot": 90})
    assert fight.attacker.gear.spent == (("pistol", 1),)
    assert fight.run(Marshal(change="end")).attacker.gear.spent == ()


def test_a_stored_state_keeps_what_was_dropped_broken_and_spent():
    stored = {"dropped": {"sword": [4, 5]}, "broken": ["shield"], "spent": {"pistol": 2}}
    fight = bout({"weapons": [SWORD, PISTOL | {"ammunition": 6}], "shield": {}}).set("attacker", state=stored)
    gear = fight.act("pass").attacker.gear
    assert (gear.dropped, gear.broken, gear.spent) == ((("sword", (4, 5)),), ("shield",), (("pistol", 2),))
    assert list(fight.inputs.pieces[0].state) == ["engine"]


def test_a_fallen_foe_s_weapon_is_taken_and_used_with_one_s_own_skill():
    fight = crowd({"brawling": 7}, SWORDSMAN | {"shield": {}})
    fight.edit("condition", "defender", options={"condition": "out"})
    assert fight.form("pick-up")["weapon"]["enum"] == [None, "sword"]
    assert autoplay(fight.rules, fight.run(Marshal(change="turn", fighters=("attacker",))).inputs).action == "pick-up"
    assert fight.act("pick-up").story[0] == "Attacker picks up the sword"
    hand, perception, accuracy, brawling = 15, 15, 10, 7
    assert chance(fight, "strike") == hand + perception + accuracy + brawling


def test_a_chair_is_picked_up_and_swung():
    fight = bout(others=(third((5, 6), sheet=CHAIR, name="chair"),)).act("pick-up")
    assert (
        fight.act("strike", rolls={"strike": 80}).story[0] == "Attacker strikes at Defender with the chair and misses"
    )


def test_the_last_of_a_stowed_bundle_can_be_thrown_again():
    fight = bout({"weapons": [KNIFE | STOWED | {"ammunition": 1}]}).act("draw").act("hurl", rolls={"hurl": 90})
    assert "hurl" in fight.act("pick-up").offers()


def test_autoplay_draws_a_gun_for_a_foe_who_is_far_off():
    fight = bout({"weapons": [SWORD, PISTOL | STOWED]}, at=(16, 5))
    assert autoplay(fight.rules, fight.inputs).action == "draw"


def test_autoplay_does_not_put_its_sword_away_for_an_empty_gun():
    fight = bout({"weapons": [SWORD, PISTOL | STOWED | {"ammunition": 1}]}, at=(16, 5))
    fight.set("attacker", state={"spent": {"pistol": 1}})
    assert autoplay(fight.rules, fight.inputs).action == "move"


@pytest.mark.parametrize(
    ("kind", "action", "situation", "lands"),
    [
        ("artillery", "shoot", {"adjusting": 1, "cover": -40}, 15 + 15 + 55 + 20 - 40),
        ("ranged", "hurl", {}, 15 + 15 - 5),
    ],
)
def test_a_disguised_gun_is_still_the_kind_of_gun_that_it_is(kind, action, situation, lands):
    fight = bout({"weapons": [PISTOL | {"kind": kind}]})
    intent = Intent(action=action, actor="attacker", target="defender", situation=situation)
    assert ActionOdds(fight.rules, fight.inputs, intent, disguised=("attacker",)).against().lands * 100 == lands


def test_a_spray_at_a_lone_target_is_a_burst():
    rolls = {"spray": 50, "hits": 2, "location": [2, 2], "part": [1, 1], "damage": [1, 1]}
    fight = bout({"weapons": [CARBINE]}, at=(9, 5)).act("spray", rolls=rolls)
    assert (fight.step("hits").dice, fight.story[1]) == ("1D3", "The burst hits twice")


@pytest.mark.parametrize(
    ("sheet", "field"),
    [
        ({"weapons": [{"kind": "natural", "stowed": True}]}, "stowed"),
        ({"weapons": [{"kind": "natural", "ammunition": 3}]}, "ammunition"),
        ({"prop": {"weapon": {"kind": "natural"}}}, "kind"),
        ({"weapons": [{}] * 21}, "weapons"),
        ({"powers": [{"name": "Bolt", "damage": 3, "save": "luck"}]}, "save"),
    ],
)
def test_nonsense_is_refused_with_the_field_named(sheet, field):
    with pytest.raises(Refusal, match=field):
        bout(sheet)


def test_kinds_and_sizes_are_read_in_any_case():
    sheet = bout({"size": "Horse and Rider", "weapons": [{"kind": "RANGED"}]}).attacker.sheet
    assert (sheet.size, sheet.weapons[0].kind) == ("horse-and-rider", "ranged")
